//! Estimates how many tiles the coming steps will work on, so that batches can be sized to them.
//!
//! Only speed depends on this. Which tiles are skipped is decided on the device.

use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Batch, Gpu, GpuError, Grid, Readback, Shader};

/// The cost of looking at the flags around one tile.
pub(in crate::gpu) const FLAGS_COST: u64 = 8;

const BINDINGS: &[Binding] = &[Binding::WriteBuffer];

pub(in crate::gpu) struct TileForecast {
    kernel: BoundKernel,
    counts: wgpu::Buffer,
    latest: Option<TileCounts>,
    pending: Option<(Readback, TileCounts)>,
}

#[derive(Clone, Copy)]
struct TileCounts {
    near_change: u32,
    near_cells: u32,
    /// The length of the step that set the flags.
    step: u32,
    /// The generations that have been stepped since the count.
    age: u32,
}

impl TileForecast {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::BufferUsages as Usage;
        let counts =
            gpu.buffer("tile survey", 8, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST);
        let kernel = Kernel { shader: Shader::new("step::survey_tiles"), bindings: BINDINGS };
        Self { kernel: kernel.bind(gpu, &[&counts]), counts, latest: None, pending: None }
    }

    /// At most about this many tiles have one of `wake_flags` around them.
    pub fn tiles_awake(&self, grid: &Grid, wake_flags: u32) -> u64 {
        let Some(survey) = self.latest.filter(|_| wake_flags != 0) else {
            return grid.tile_count();
        };
        let same_rhythm = grid.last_step().is_some_and(|last| last.is_multiple_of(survey.step));
        let count = if wake_flags == Grid::CHANGED && same_rhythm {
            survey.near_change
        } else {
            survey.near_cells
        };
        // As if those tiles were a square that has grown at the speed of light since.
        let tile_side = f64::from(grid.tile_size().element_product()).sqrt();
        let side = f64::from(count).sqrt() + 2.0 * f64::from(survey.age) / tile_side;
        ((side * side) as u64).min(grid.tile_count())
    }

    /// Whether so few tiles were at rest that picking them out would cost more than it saves.
    pub fn is_all_busy(&self, grid: &Grid) -> bool {
        let nearly_all =
            |survey: TileCounts| u64::from(survey.near_change) * 100 >= grid.tile_count() * 97;
        self.latest.is_some_and(nearly_all)
    }

    /// Whether the forecast is near the truth for a band of this many tile rows. A part of a
    /// sparse grid is priced as if all the work lay in it.
    pub fn is_reliable_for(&self, grid: &Grid, wake_flags: u32, rows: u32) -> bool {
        let dense = self.tiles_awake(grid, wake_flags) > grid.tile_count() / 2;
        self.latest.is_some() && (dense || rows == grid.tiles().y)
    }

    /// Drops all that is known, for when the cells are about to be replaced or edited.
    pub fn forget(&mut self) {
        (self.latest, self.pending) = (None, None);
    }

    pub fn note_step(&mut self, generations: u32) {
        for survey in self.latest.iter_mut().chain(self.pending.as_mut().map(|(_, survey)| survey))
        {
            survey.age = survey.age.saturating_add(generations);
        }
    }

    /// Collects the last survey if it has arrived.
    pub fn collect(&mut self) -> Result<(), GpuError> {
        if let Some((readback, survey)) = &self.pending
            && let Some([near_change, near_cells]) = readback.try_value::<[u32; 2]>()?
        {
            self.latest = Some(TileCounts { near_change, near_cells, ..*survey });
            self.pending = None;
        }
        Ok(())
    }

    /// Starts a survey, unless one is on its way or the last is recent.
    pub fn survey(&mut self, batch: &mut Batch, grid: &Grid) {
        let Some(step) = grid.last_step() else { return };
        if self.pending.is_some() || self.latest.is_some_and(|survey| survey.age < 48) {
            return;
        }
        batch.encoder().clear_buffer(&self.counts, 0, None);
        batch.spend(FLAGS_COST * grid.tile_count());
        let tiles = grid.tiles();
        batch.dispatch(&self.kernel, grid, &0u32, tiles.with_y(tiles.y.min(u16::MAX.into())));
        let survey = TileCounts { near_change: 0, near_cells: 0, step, age: 0 };
        self.pending = Some((Readback::of_buffer(batch.commands(), &self.counts), survey));
    }
}
