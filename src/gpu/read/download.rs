//! Brings the cells of a rectangle from a grid to the CPU, a band of rows at a time.

use std::collections::VecDeque;
use std::ops::Range;

use glam::UVec2;

use crate::gpu::write::upload::BAND_TEXELS;
use crate::gpu::{Area, Batch, GpuError, Grid, Query, Readback};
use crate::life::{Pattern, PatternBuilder, Rect};
use crate::units::Bytes;

pub struct Download {
    place: Rect,
    /// What is still to be asked for.
    rest: Area,
    rows: u32,
    /// The bands that were asked for, each with its rows.
    pending: VecDeque<(Range<u32>, Readback)>,
    builder: PatternBuilder,
    limit: Bytes,
}

impl Download {
    /// `place` is where the grid lies, and `limit` the most memory that the cells may take.
    pub fn new(place: Rect, wanted: Rect, limit: Bytes) -> Self {
        let nothing = Area { min: UVec2::ZERO, max: UVec2::ZERO };
        let rest = Area::of(wanted, place).unwrap_or(nothing);
        let rows = rest.size().y;
        Self {
            place,
            rest,
            rows,
            pending: VecDeque::new(),
            builder: PatternBuilder::default(),
            limit,
        }
    }

    fn is_encoded(&self) -> bool {
        self.rest.size().y == 0
    }

    /// The columns of texels that hold the rectangle.
    fn texels(&self) -> Area {
        self.rest.in_blocks(UVec2::new(Grid::TEXEL_CELLS, 1))
    }

    /// Says whether a band had arrived. Its rows start at column `left` of the grid.
    fn collect_band(&mut self, left: u32) -> Result<bool, GpuError> {
        let Some((rows, readback)) = self.pending.front() else { return Ok(false) };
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
        self.pending.pop_front_if(|_| has_arrived);
        Ok(has_arrived)
    }
}

impl Query for Download {
    /// `None` if the cells are over the limit.
    type Answer = Option<Pattern>;

    /// Only so many rows are on their way at once, so a large rectangle needs
    /// [`try_take`](Self::try_take) between two calls.
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        let texels = self.texels();
        // Rows are padded to 16 texels on their way.
        let most_rows = BAND_TEXELS / texels.size().x.max(16);
        let mut rows_pending =
            self.pending.front().map_or(0, |band| self.rest.min.y - band.0.start);
        while !self.is_encoded() && rows_pending < most_rows {
            let top = self.rest.min.y;
            let (origin, rows) =
                grid.locate(top..self.rest.max.y.min(top + most_rows - rows_pending));
            let origin = wgpu::Origin3d { x: texels.min.x, ..origin };
            let size = [texels.size().x, rows];
            let band = Readback::of_texels(batch.commands(), &grid.front().texture, origin, size);
            self.pending.push_back((top..top + rows, band));
            self.rest.min.y += rows;
            rows_pending += rows;
        }
        self.is_encoded()
    }

    fn try_take(&mut self) -> Result<Option<Self::Answer>, GpuError> {
        while self.collect_band(self.texels().min.x * Grid::TEXEL_CELLS)? {}
        if self.builder.bytes() > self.limit.0 {
            return Ok(Some(None));
        }
        let is_complete = self.is_encoded() && self.pending.is_empty();
        Ok(is_complete.then(|| Some(std::mem::take(&mut self.builder).finish())))
    }

    fn progress(&self) -> f64 {
        1.0 - f64::from(self.rest.size().y) / f64::from(self.rows.max(1))
    }
}
