//! Checks a step kernel against the reference engine, before it is used on a user's cells.
//!
//! Drivers do miscompile, and say nothing. A self-test runs the very pipelines that will be used,
//! on a small grid of an awkward size. It is encoded and collected like any other work, so nothing
//! waits for it.

use super::passes::{Passes, StepPipeline, Variant};
use crate::gpu::{
    Area, Batch, CountQuery, Download, Gpu, GpuError, Grid, Query, SoupJob, StepConfig,
};
use crate::life::reference::evolve;
use crate::life::{Density, Difference, Edges, Pattern, Rule, Size, Soup};
use crate::units::Bytes;

/// The rule on which a kernel for any rule is tested. Its soups stay active, and adjacent neighbour
/// counts have different outcomes, so any miscount shows.
const LIVELY: Rule = Rule::from_masks(0b1_0010_1010, 0b0_1001_0101);

/// What a self-test found wrong.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// With the driver's words.
    #[error("it would not compile: {0}")]
    Compilation(String),
    #[error("{0}")]
    Cells(Difference),
    /// An open world and a saved one rely on the bounds, and would lose cells.
    #[error("the cells were miscounted")]
    Count,
}

pub(in crate::gpu) struct SelfTest {
    variant: Variant,
    grid: Grid,
    soup: Soup,
    /// `None` once the steps are encoded too.
    sowing: Option<SoupJob>,
    count: CountQuery,
    download: Download,
    cells: Option<Pattern>,
}

impl SelfTest {
    pub fn new(gpu: &Gpu, mut variant: Variant) -> Result<Self, GpuError> {
        if !variant.config.is_compiled {
            variant.config = StepConfig { rule: LIVELY, ..variant.config };
        }
        // Slivers of tiles at the right and the bottom, and rows in two layers of the texture.
        let row = variant.shape.rows.texels() * Grid::TEXEL_CELLS;
        let is_even = variant.config.wraps && variant.width.is_multiple_of(row);
        let size = Size::new(if is_even { 5 * row } else { 4 * row + 5 }, 69);
        // The size is none of the user's choosing.
        let grid = Grid::new(gpu, size).map_err(|_| GpuError::OutOfMemory)?;
        let soup = Soup::new(1, Density::HALF, size);
        let sowing = Some(SoupJob::new(gpu, &grid, size.centred(), soup));
        let count = CountQuery::new(gpu, grid.tile_count());
        let download = Download::new(size.centred(), size.centred(), Bytes::UNLIMITED);
        Ok(Self { variant, grid, soup, sowing, count, download, cells: None })
    }

    /// Encodes what the batch has room for. Gives `None` until the test is over, and then the
    /// fault, if there is one.
    pub fn advance(&mut self, batch: &mut Batch) -> Result<Option<Option<Fault>>, GpuError> {
        if let Some(sowing) = &mut self.sowing {
            if let Err(error) =
                self.variant.kernels().try_for_each(|it| batch.gpu().try_pipeline(it))
            {
                log::debug!("{error}");
                let last_line = error.lines().rfind(|line| !line.trim().is_empty());
                return Ok(Some(Some(Fault::Compilation(last_line.unwrap_or("").trim().into()))));
            }
            if !sowing.advance(batch, &mut self.grid) {
                return Ok(None);
            }
            self.sowing = None;
            self.step_twice(batch, &self.variant.compile(batch.gpu()));
        }
        self.count.encode(batch, &self.grid);
        if self.cells.is_none() {
            self.download.encode(batch, &self.grid);
            self.cells = self.download.try_take()?.flatten();
        }
        let Some(cells) = &self.cells else { return Ok(None) };
        let Some(counted) = self.count.try_take()? else { return Ok(None) };

        let Variant { config, generations, .. } = self.variant;
        let edges = if config.wraps { Edges::Torus } else { Edges::Dead };
        let (place, first) = (self.soup.size.centred(), self.soup.to_pattern());
        let expected = evolve(config.rule, edges, place, &first, 2 * u64::from(generations));
        let bounds = expected.bounds().and_then(|live| Area::of(live, place));
        let miscounted = (counted.population, counted.bounds) != (expected.population(), bounds);
        let wrong_cells = Difference::between(cells, &expected).map(Fault::Cells);
        Ok(Some(wrong_cells.or(miscounted.then_some(Fault::Count))))
    }

    /// Steps once over all tiles in tall strips, and once through the queue, so that both ways are
    /// tested.
    fn step_twice(&mut self, batch: &mut Batch, pipeline: &StepPipeline) {
        let mut passes = Passes::new(batch.gpu(), &self.grid);
        for (strip_height, wake_flags) in [(2, 0), (1, Grid::CHANGED)] {
            let rows = 0..self.grid.tiles().y;
            passes.encode(batch, &self.grid, pipeline, rows, strip_height, wake_flags);
            self.grid.swap(Some(self.variant.generations));
        }
    }
}
