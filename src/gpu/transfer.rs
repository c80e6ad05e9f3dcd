//! Moves cells into, out of and between grids, in bands.

use super::{Batch, GpuError, Grid, Readback};
use crate::life::{Pattern, PatternBuilder, Rect};

/// The most texels that cross to or from the device in one piece: 16 MiB.
const BAND_TEXELS: u32 = 1 << 20;
const TEXEL_COST: u64 = 2;

/// A new grid on its way to being empty.
///
/// wgpu clears a texture when it is first used, which for gigabytes would be one long submission.
/// Writing a texel to a layer has it clear that layer alone.
#[derive(Default)]
pub struct Clearing {
    layers_done: u32,
}

impl Clearing {
    const TEXEL_COST: u64 = 4;

    /// Clears as much as the batch has room for, and says whether the grid may be used.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        let wgpu::Extent3d { width, height, depth_or_array_layers: layers } =
            grid.front().texture.size();
        let layer_cost = Self::TEXEL_COST * u64::from(width) * u64::from(height);
        if layer_cost * u64::from(layers) < batch.budget() {
            self.layers_done = 2 * layers;
        }
        while self.layers_done < 2 * layers && batch.has_room() {
            let texture = &grid.sides()[self.layers_done as usize % 2].texture;
            let origin = wgpu::Origin3d { x: 0, y: 0, z: self.layers_done / 2 };
            let texel = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
            batch.gpu().queue.write_texture(
                texel,
                &[0; 16],
                Default::default(),
                Default::default(),
            );
            batch.spend(layer_cost);
            batch.note_overcharge();
            self.layers_done += 1;
        }
        self.layers_done == 2 * layers
    }
}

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

/// A grid's cells on their way into a pattern. The grid must not step meanwhile.
pub struct Download {
    place: Rect,
    /// The rows that are still to be asked for.
    rows: std::ops::Range<u32>,
    /// The band that was asked for last, with its first row.
    coming: Option<(u32, Readback)>,
    builder: PatternBuilder,
}

impl Download {
    /// `place` is where the grid lies. Only the rows of `live` are fetched.
    pub fn new(place: Rect, live: Option<Rect>) -> Self {
        let rows = live
            .map_or(0..0, |live| (live.top - place.top) as u32..(live.bottom() - place.top) as u32);
        Self { place, rows, coming: None, builder: PatternBuilder::default() }
    }

    /// Collects a band and asks for the next. Gives the pattern once it is complete.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid) -> Result<Option<Pattern>, GpuError> {
        let width = grid.tiles().x;
        if let Some((top, readback)) = &self.coming {
            let Some(bytes) = readback.try_take()? else { return Ok(None) };
            for (y, row) in
                (self.place.top + i64::from(*top)..).zip(bytes.chunks(16 * width as usize))
            {
                for (x, word) in (self.place.left..).step_by(64).zip(row.as_chunks().0) {
                    self.builder.push_word(x, y, u64::from_le_bytes(*word));
                }
            }
            self.coming = None;
        }
        if self.rows.is_empty() {
            return Ok(Some(std::mem::take(&mut self.builder).finish()));
        }
        let top = self.rows.start;
        let (origin, rows) = grid.locate(top..self.rows.end.min(top + BAND_TEXELS / width));
        self.coming =
            Some((top, Readback::of_rows(batch, &grid.front().texture, origin.z, origin.y, rows)));
        self.rows.start += rows;
        Ok(None)
    }
}

/// Copies the cells that two grids have in common into the second, which must be empty. Their
/// places must be a whole number of texels apart, and so must their widths be.
pub fn copy_overlap(batch: &mut Batch, from: (&Grid, Rect), to: (&mut Grid, Rect)) {
    let ((source, old), (target, new)) = (from, to);
    let (left, right) = (old.left.max(new.left), old.right().min(new.right()));
    let (mut y, bottom) = (old.top.max(new.top), old.bottom().min(new.bottom()));
    let texels = |cells: i64| cells as u32 / Grid::TEXEL_CELLS;
    while y < bottom && left < right {
        let locate = |grid: &Grid, place: Rect| {
            let (origin, rows) = grid.locate((y - place.top) as u32..(bottom - place.top) as u32);
            (wgpu::Origin3d { x: texels(left - place.left), ..origin }, rows)
        };
        let ((source_origin, source_rows), (target_origin, target_rows)) =
            (locate(source, old), locate(target, new));
        let (width, height) = (texels(right - left), source_rows.min(target_rows));
        batch.encoder().copy_texture_to_texture(
            wgpu::TexelCopyTextureInfo {
                origin: source_origin,
                ..source.front().texture.as_image_copy()
            },
            wgpu::TexelCopyTextureInfo {
                origin: target_origin,
                ..target.front().texture.as_image_copy()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        batch.spend(u64::from(width) * u64::from(height));
        y += i64::from(height);
    }
    target.forget_flags();
}
