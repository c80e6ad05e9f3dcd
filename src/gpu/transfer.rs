//! Moves patterns to and from the device, in bands.

use std::collections::VecDeque;
use std::ops::Range;

use glam::UVec2;

use crate::gpu::{Area, Batch, GpuError, Grid, Readback};
use crate::life::{Pattern, PatternBuilder, Rect};

/// The most texels that cross to or from the device in one piece: 16 MiB.
const BAND_TEXELS: u32 = 1 << 20;
const TEXEL_COST: u64 = 2;

/// A pattern on its way into an empty grid.
pub struct Upload {
    pattern: Pattern,
    next_row: u32,
}

impl Upload {
    /// `place` is where the grid lies, and must hold the pattern.
    pub fn new(place: Rect, pattern: Pattern) -> Self {
        Self { pattern: pattern.translated(-place.left, -place.top), next_row: 0 }
    }

    /// From 0 to 1.
    pub fn progress(&self, grid: &Grid) -> f64 {
        f64::from(self.next_row) / f64::from(grid.size().height)
    }

    /// Sends a band, and says whether the pattern is complete.
    pub fn advance(&mut self, batch: &mut Batch, grid: &mut Grid) -> bool {
        let (width, height) = (grid.tiles().x, grid.size().height);
        let mut texels_left = BAND_TEXELS;
        grid.forget_flags();
        // Rows with no cells are passed over.
        while let Some(first) = self.pattern.words(self.next_row.into()..height.into()).next() {
            if !batch.has_room() || texels_left < width {
                return false;
            }
            let top = first.y as u32;
            let (origin, rows) = grid.locate(top..height.min(top + texels_left / width));
            let row_words = 2 * width as usize;
            let mut band = vec![0u64; row_words * rows as usize];
            for word in self.pattern.words(first.y..first.y + i64::from(rows)) {
                let row = &mut band[(word.y - first.y) as usize * row_words..][..row_words];
                let (index, shift) = (word.x >> 6, (word.x & 63) as u32);
                for (index, bits) in
                    [(index, word.bits << shift), (index + 1, word.bits.unbounded_shr(64 - shift))]
                {
                    // A word can overhang the grid, but its live cells cannot.
                    if bits != 0 {
                        row[index as usize] |= bits;
                    }
                }
            }
            batch.gpu().queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..grid.front().texture.as_image_copy() },
                bytemuck::cast_slice(&band),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(16 * width),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
            batch.spend(TEXEL_COST * u64::from(width * rows));
            batch.note_overcharge();
            texels_left -= width * rows;
            self.next_row = top + rows;
        }
        true
    }
}

/// The cells of a rectangle on their way into a pattern. The grid must not change until it is
/// all encoded.
pub struct Download {
    place: Rect,
    /// What is still to be asked for.
    rest: Area,
    rows: u32,
    /// The bands that were asked for, each with its rows.
    coming: VecDeque<(Range<u32>, Readback)>,
    builder: PatternBuilder,
}

impl Download {
    /// `place` is where the grid lies.
    pub fn new(place: Rect, wanted: Option<Rect>) -> Self {
        let nothing = Area { min: UVec2::ZERO, max: UVec2::ZERO };
        let rest = wanted.and_then(|rect| Area::of(rect, place)).unwrap_or(nothing);
        Self {
            place,
            rest,
            rows: rest.size().y,
            coming: VecDeque::new(),
            builder: PatternBuilder::default(),
        }
    }

    pub fn is_encoded(&self) -> bool {
        self.rest.size().y == 0
    }

    /// The memory that the cells take so far.
    pub fn bytes(&self) -> u64 {
        self.builder.bytes()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        1.0 - f64::from(self.rest.size().y) / f64::from(self.rows.max(1))
    }

    /// Collects the bands that have arrived and asks for more. Gives the pattern once it is complete.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid) -> Result<Option<Pattern>, GpuError> {
        let texels = self.rest.in_blocks(UVec2::new(Grid::TEXEL_CELLS, 1));
        while self.collect_band(texels.min.x * Grid::TEXEL_CELLS)? {}
        // Rows are padded to 16 texels on their way.
        let most_rows = BAND_TEXELS / texels.size().x.max(16);
        let mut rows_coming = self.coming.front().map_or(0, |band| self.rest.min.y - band.0.start);
        while !self.is_encoded() && rows_coming < most_rows {
            let top = self.rest.min.y;
            let (origin, rows) =
                grid.locate(top..self.rest.max.y.min(top + most_rows - rows_coming));
            let origin = wgpu::Origin3d { x: texels.min.x, ..origin };
            let size = [texels.size().x, rows];
            let band = Readback::of_texels(batch, &grid.front().texture, origin, size);
            self.coming.push_back((top..top + rows, band));
            self.rest.min.y += rows;
            rows_coming += rows;
        }
        Ok(self.coming.is_empty().then(|| std::mem::take(&mut self.builder).finish()))
    }

    /// Says whether a band had arrived. Its rows start at column `left` of the grid.
    fn collect_band(&mut self, left: u32) -> Result<bool, GpuError> {
        let Some((rows, readback)) = self.coming.front() else { return Ok(false) };
        let below = |end: u32, x: u32| !u64::MAX.unbounded_shl(end.saturating_sub(x));
        let mut y = self.place.top + i64::from(rows.start);
        let has_arrived = readback.try_read(|row| {
            for (x, word) in (left..).step_by(64).zip(row.as_chunks().0) {
                let wanted = below(self.rest.max.x, x) & !below(self.rest.min.x, x);
                let bits = u64::from_le_bytes(*word) & wanted;
                self.builder.push_word(self.place.left + i64::from(x), y, bits);
            }
            y += 1;
        })?;
        self.coming.pop_front_if(|_| has_arrived);
        Ok(has_arrived)
    }
}
