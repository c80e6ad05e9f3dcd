//! Measures how much is still going on in the middle of a grid.

use glam::UVec2;

use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::step::config::tile_cost;
use crate::gpu::{Area, Batch, GpuError, Grid, Query, Readback, StepConfig};
use crate::life::Activity;

const BINDINGS: &[Binding] = &[Binding::WriteBuffer];

pub struct ActivityQuery {
    config: StepConfig,
    readback: Option<Readback>,
}

impl ActivityQuery {
    pub fn new(config: StepConfig) -> Self {
        Self { config, readback: None }
    }

    /// For a grid of this `width`.
    pub fn kernel(config: StepConfig, width: u32) -> Kernel {
        Kernel { shader: config.looking_ahead("read::activity", width), bindings: BINDINGS }
    }
}

impl Query for ActivityQuery {
    type Answer = Activity;

    /// The sample is small, so one batch always takes all of it.
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        if self.readback.is_some() {
            return true;
        }
        let gpu = batch.gpu().clone();
        let size = grid.whole().size().min(UVec2::splat(Activity::SAMPLE_SIDE));
        let min = (grid.whole().size() - size) / 2 / Grid::TEXEL_CELLS * Grid::TEXEL_CELLS;
        let area = Area { min, max: min + size };
        let totals =
            gpu.buffer("activity", 8, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
        let kernel = Self::kernel(self.config, grid.size().width).bind(&gpu, &[&totals]);
        let tiles = area.in_blocks(grid.tile_size());
        let parameters = [tiles.min.x, tiles.min.y, tiles.size().x, self.config.rule.bits()];
        batch.spend(tiles.count() * tile_cost(grid, 4));
        batch.dispatch(&kernel, grid, &parameters, tiles.size());
        self.readback = Some(Readback::of_buffer(batch.commands(), &totals));
        true
    }

    fn try_take(&mut self) -> Result<Option<Activity>, GpuError> {
        let Some(readback) = &self.readback else { return Ok(None) };
        Ok(readback.try_value()?.map(|[live, active]: [u32; 2]| Activity { live, active }))
    }
}
