//! The entries of the GPU engine's queue. Each takes one batch or several.

use super::reader::Question;
use crate::gpu::{
    Area, Batch, ChangeMap, CopyJob, GpuError, Grid, ShiftJob, SoupJob, Stamp, StampJob, Upload,
};

pub enum Task {
    Soup(SoupJob),
    Upload(Upload),
    Stamp(StampJob),
    Shift(Box<ShiftJob>),
    Copy(CopyJob),
    Question(Box<dyn Question>),
    /// A check of the whole grid's change map, from a row of strips on.
    Check {
        stamp: Stamp,
        top: u32,
    },
}

impl Task {
    /// Encodes as much as the batch has room for, and says whether the task is done. `tiles_in_use`
    /// only serves to estimate costs.
    pub fn advance(
        &mut self,
        batch: &mut Batch,
        grid: &mut Grid,
        block_map: Option<&ChangeMap>,
        tiles_in_use: u64,
    ) -> Result<bool, GpuError> {
        Ok(match self {
            Self::Soup(sowing) => sowing.advance(batch, grid),
            Self::Upload(upload) => upload.advance(batch, grid),
            Self::Stamp(stamping) => stamping.advance(batch, grid),
            Self::Shift(shifting) => shifting.advance(batch, grid),
            Self::Copy(copying) => copying.advance(batch, grid),
            Self::Question(question) => {
                question.deliver()?;
                !question.is_awaited() || question.encode(batch, grid)
            }
            Self::Check { stamp, top } => {
                let Some(map) = block_map else { return Ok(true) };
                let size = map.layout.size;
                // Keep dispatches for whoever draws in this batch.
                while *top < size.y && batch.has_room_after(256) {
                    let band = |rows| Area { min: [0, *top].into(), max: size.with_y(*top + rows) };
                    let cost = |rows| map.cost(grid, band(rows), tiles_in_use);
                    let strips = band(batch.afford(size.y - *top, cost));
                    map.check(batch, grid, strips, [*stamp, Stamp::NONE]);
                    *top = strips.max.y;
                }
                *top == size.y
            }
        })
    }

    /// For a task that changes cells: the share that is done, from 0 to 1.
    pub fn writing(&self, grid: &Grid) -> Option<f64> {
        match self {
            Self::Soup(sowing) => Some(sowing.progress()),
            Self::Upload(upload) => Some(upload.progress(grid)),
            Self::Stamp(_) => Some(1.0),
            Self::Shift(shifting) => Some(shifting.progress()),
            Self::Copy(copying) => copying.restores().then(|| copying.progress()),
            Self::Question(_) | Self::Check { .. } => None,
        }
    }
}
