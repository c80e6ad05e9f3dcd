//! Finds out whether the next generation would be the same as this one, without stepping the grid.

use super::scan::Scan;
use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::step::circuit::Gates;
use crate::gpu::step::config::tile_cost;
use crate::gpu::step::shape::Rows;
use crate::gpu::{Batch, Gpu, GpuError, Grid, Query, StepConfig};

pub struct StillQuery {
    scan: Scan,
    config: StepConfig,
    tiles_in_use: u64,
}

impl StillQuery {
    /// `tiles_in_use` is about how many tiles hold cells. It only serves to estimate the cost.
    pub fn new(gpu: &Gpu, grid: &Grid, config: StepConfig, tiles_in_use: u64) -> Self {
        let any_rule = StepConfig { is_compiled: false, ..config };
        let shader =
            any_rule.specialise("read::still", (Rows::Narrow, Gates::Binary), grid.size().width, 1);
        let kernel = Kernel { shader, bindings: &[Binding::WriteBuffer] };
        Self { scan: Scan::new(gpu, kernel, &[], 4), config, tiles_in_use }
    }
}

impl Query for StillQuery {
    /// Whether no cell would change.
    type Answer = bool;

    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        let cost = |tiles: u64| 8 * tiles + tiles.min(self.tiles_in_use) * tile_cost(grid, 1);
        let (wake_flags, rule) = (self.config.wake_flags(grid, 1), self.config.rule.bits());
        let spent = batch.spent();
        let is_encoded = self.scan.encode(batch, grid, cost, |row| [row, wake_flags, rule]);
        // The kernel ends at the first change that it meets, so it may cost far less than that.
        if batch.spent() - spent > batch.total() / 8 {
            batch.note_overcharge();
        }
        is_encoded
    }

    fn try_take(&mut self) -> Result<Option<bool>, GpuError> {
        Ok(self.scan.try_take::<u32>()?.map(|changes| changes == 0))
    }
}
