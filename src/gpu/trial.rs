//! Tries a step kernel against the reference engine, before it is let near a user's cells.
//!
//! Drivers do miscompile, and say nothing. A trial runs the very pipelines that will be used, on a
//! small awkward grid. It is encoded and collected like any other work, so nothing waits for it.

use super::passes::{Passes, Program, Variant};
use super::transfer::Download;
use super::{Batch, Gpu, GpuError, Grid, Law, Sowing};
use crate::life::reference::evolve;
use crate::life::{Density, Difference, Edges, Rule, Size, Soup};

/// For a kernel that takes any rule. It stays lively, and neighbouring sums have other fates.
const LIVELY: Rule = Rule::from_masks(0b1_0010_1010, 0b0_1001_0101);

pub(super) struct Trial {
    variant: Variant,
    grid: Grid,
    soup: Soup,
    /// `None` once the steps are encoded too.
    sowing: Option<Sowing>,
    download: Download,
}

impl Trial {
    pub fn new(gpu: &Gpu, mut variant: Variant) -> Result<Self, GpuError> {
        if !variant.law.is_compiled {
            variant.law = Law { rule: LIVELY, ..variant.law };
        }
        // Slivers of tiles at the right and the bottom, and rows in two layers of the texture.
        let row = variant.shape.rows.texels() * Grid::TEXEL_CELLS;
        let is_even = variant.law.wraps && variant.width.is_multiple_of(row);
        let size = Size::new(if is_even { 5 * row } else { 4 * row + 5 }, 69);
        let (grid, soup) = (Grid::new(gpu, size)?, Soup::new(1, Density::HALF, size));
        let sowing = Some(Sowing::new(gpu, &grid, size.centred(), soup));
        let download = Download::new(size.centred(), Some(size.centred()));
        Ok(Self { variant, grid, soup, sowing, download })
    }

    /// Encodes what the batch has room for. In the end it gives the cells that were wrong, if any.
    pub fn advance(&mut self, batch: &mut Batch) -> Result<Option<Option<Difference>>, GpuError> {
        if let Some(sowing) = &mut self.sowing {
            if !sowing.advance(batch, &mut self.grid) {
                return Ok(None);
            }
            self.sowing = None;
            self.step_twice(batch, &self.variant.compile(batch.gpu()));
        }
        let Some(cells) = self.download.advance(batch, &self.grid)? else { return Ok(None) };
        let Variant { law, generations, .. } = self.variant;
        let edges = if law.wraps { Edges::Torus } else { Edges::Dead };
        let (place, first) = (self.soup.size.centred(), self.soup.to_pattern());
        let expected = evolve(law.rule, edges, place, &first, 2 * u64::from(generations));
        Ok(Some(Difference::between(&cells, &expected)))
    }

    /// First all at once in tall strips, and then through the queue.
    fn step_twice(&mut self, batch: &mut Batch, program: &Program) {
        let mut passes = Passes::new(batch.gpu(), &self.grid);
        for (strip_height, wake_flags) in [(2, 0), (1, Grid::CHANGED)] {
            passes.encode(
                batch,
                &self.grid,
                program,
                0..self.grid.tiles().y,
                strip_height,
                wake_flags,
            );
            self.grid.swap(Some(self.variant.generations));
        }
    }
}
