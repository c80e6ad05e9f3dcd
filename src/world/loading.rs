//! Brings a world's first cells into its grid, a batch at a time.

use super::Origin;
use crate::gpu::transfer::{Clearing, Upload};
use crate::gpu::{Batch, Gpu, Grid, Sowing};
use crate::life::Rect;

pub struct Loading {
    clearing: Clearing,
    filling: Filling,
}

enum Filling {
    Soup(Sowing),
    Pattern(Upload),
}

impl Loading {
    /// `place` is where the grid lies.
    pub fn new(gpu: &Gpu, grid: &Grid, place: Rect, origin: Origin) -> Self {
        let filling = match origin {
            Origin::Soup(soup) => Filling::Soup(Sowing::new(gpu, grid, place, soup)),
            Origin::Pattern(pattern) => Filling::Pattern(Upload::new(place, pattern)),
        };
        Self { clearing: Clearing::default(), filling }
    }

    /// Says whether all cells are in.
    pub fn advance(&mut self, batch: &mut Batch, grid: &mut Grid) -> bool {
        self.clearing.advance(batch, grid)
            && match &mut self.filling {
                Filling::Soup(sowing) => sowing.advance(batch, grid),
                Filling::Pattern(upload) => upload.advance(batch, grid),
            }
    }

    /// From 0 to 1.
    pub fn progress(&self, grid: &Grid) -> f64 {
        match &self.filling {
            Filling::Soup(sowing) => sowing.progress(),
            Filling::Pattern(upload) => upload.progress(grid),
        }
    }
}
