//! Advances a grid, a band of rows at a time, and skips the tiles that cannot change.
//!
//! The [`Stepper`] chooses the length of each step and the size of each band. [`StepPipelines`]
//! compiles a kernel for each length, of the [`Shape`](shape::Shape) that suits the adapter, and
//! uses none before it has passed a [self-test](self_test). [`Passes`] encodes a band, and a
//! [`TileForecast`] estimates its cost. `docs/engines.md` explains the kernel. This folder may use
//! the rest of `gpu`.

pub mod circuit;
pub mod config;
mod forecast;
mod passes;
mod pipelines;
pub mod self_test;
pub mod shape;

use crate::gpu::kernel::Kernel;
use crate::gpu::{Batch, Gpu, GpuError, Grid, Shape, StepConfig};
use crate::life::Rule;
use circuit::Gates;
use config::tile_cost;
use forecast::{FLAGS_COST, TileForecast};
use passes::{Passes, StepPipeline, Variant};
use pipelines::{LENGTHS, StepPipelines};

/// Steps one grid, under one rule and one kind of edges.
pub struct Stepper {
    config: StepConfig,
    pipelines: StepPipelines,
    passes: Passes,
    forecast: TileForecast,
    unfinished: Option<Step>,
}

/// A step that has not reached the bottom of the grid yet.
struct Step {
    pipeline: StepPipeline,
    next_tile_row: u32,
}

impl Step {
    fn length(&self) -> u32 {
        self.pipeline.variant.generations
    }
}

/// The kernel of a shape's longest step under B3/S23, on a large torus.
pub fn life_kernel(shape: Shape, gates: Gates) -> Kernel {
    let config = StepConfig { rule: Rule::LIFE, wraps: true, is_compiled: true };
    let generations = shape.generations;
    Variant { config, shape, gates, width: 1 << 16, generations, tracks_tiles: true }.step_kernel()
}

impl Stepper {
    /// Advancing by multiples of this is fastest.
    pub const LONGEST_STEP: u64 = LENGTHS[0] as u64;

    pub fn new(gpu: &Gpu, grid: &Grid, config: StepConfig) -> Self {
        Self {
            config,
            pipelines: StepPipelines::new(gpu, grid, config),
            passes: Passes::new(gpu, grid),
            forecast: TileForecast::new(gpu),
            unfinished: None,
        }
    }

    pub fn config(&self) -> StepConfig {
        self.config
    }

    pub fn set_config(&mut self, grid: &mut Grid, config: StepConfig) {
        self.interrupt(grid);
        self.config = config;
        self.pipelines.set_config(config);
    }

    /// All that it would step with under another configuration.
    pub fn kernels_for(&self, config: StepConfig) -> Vec<Kernel> {
        self.pipelines.kernels_for(config)
    }

    /// Must come before the cells are changed by other means. A half-done step is given up.
    pub fn interrupt(&mut self, grid: &mut Grid) {
        self.unfinished = None;
        self.forecast.forget();
        grid.forget_flags();
    }

    /// About how many tiles hold cells or lie next to some.
    pub fn tiles_in_use(&self, grid: &Grid) -> u64 {
        let known = grid.has_flags() && !self.config.rule.has_b0();
        self.forecast.tiles_awake(grid, if known { Grid::CHANGED | Grid::OCCUPIED } else { 0 })
    }

    /// Compiles and self-tests the kernels for an advance of `generations` now, and not in the
    /// middle of it. Says whether they are all ready.
    pub fn warm_up(
        &mut self,
        batch: &mut Batch,
        grid: &Grid,
        mut generations: u64,
    ) -> Result<bool, GpuError> {
        while generations > 0 {
            let Some(pipeline) = self.pipelines.pipeline(batch, generations)? else {
                return Ok(false);
            };
            // Some drivers compile again at the first dispatch on another texture, hence an empty band.
            for wake_flags in [0, Grid::CHANGED] {
                self.passes.encode(batch, grid, &pipeline, 0..0, 1, wake_flags);
            }
            generations %= u64::from(pipeline.variant.generations);
        }
        Ok(true)
    }

    /// Encodes up to `wanted` generations, as far as the batch has room, and says how many it
    /// completed. A step that is left half done goes on in the next call.
    pub fn advance(
        &mut self,
        batch: &mut Batch,
        grid: &mut Grid,
        wanted: u64,
    ) -> Result<u64, GpuError> {
        self.forecast.collect()?;
        if self.unfinished.take_if(|step| u64::from(step.length()) > wanted).is_some() {
            // The front is untouched, but the back no longer is what the flags say.
            grid.forget_flags();
        }
        let mut done = 0;
        // Keep dispatches for whoever draws in this batch.
        while done < wanted && batch.has_room_after(256) {
            let mut step = match self.unfinished.take() {
                Some(step) => step,
                None => match self.pipelines.pipeline(batch, wanted - done)? {
                    Some(pipeline) => Step { pipeline, next_tile_row: 0 },
                    None => break,
                },
            };
            step.next_tile_row = self.encode_band(batch, grid, &step);
            if step.next_tile_row < grid.tiles().y {
                self.unfinished = Some(step);
                continue;
            }
            grid.swap(Some(step.length()));
            self.forecast.note_step(step.length());
            done += u64::from(step.length());
        }
        if done > 0 && self.pipelines.may_skip() {
            self.forecast.survey(batch, grid);
        }
        Ok(done)
    }

    /// Encodes as many rows of tiles as the batch has room for, and gives the first row that is
    /// left.
    fn encode_band(&mut self, batch: &mut Batch, grid: &Grid, step: &Step) -> u32 {
        let (variant, tiles, first) = (step.pipeline.variant, grid.tiles(), step.next_tile_row);
        let skips = variant.tracks_tiles && !self.forecast.is_all_busy(grid);
        let wake_flags = if skips { self.config.wake_flags(grid, step.length()) } else { 0 };
        // Skipping wants small strips.
        let tallest = variant.shape.strip_rows_on(batch.gpu(), grid.size()) / grid.tile_rows();
        let strip_height = if wake_flags == 0 { tallest } else { 1 };

        let awake = self.forecast.tiles_awake(grid, wake_flags);
        let rows_of = |strips: u32| (strips * strip_height).min(tiles.y - first);
        let most = (tiles.y - first).div_ceil(strip_height).min(variant.max_strips_down(grid));
        let rows = rows_of(batch.afford(most, |strips| {
            let count = u64::from(rows_of(strips)) * u64::from(tiles.x);
            count * FLAGS_COST + count.min(awake) * tile_cost(grid, step.length())
        }));
        if wake_flags != 0 && !self.forecast.is_reliable_for(grid, wake_flags, rows) {
            batch.note_overcharge();
        }
        let band = first..first + rows;
        self.passes.encode(batch, grid, &step.pipeline, band, strip_height, wake_flags);
        first + rows
    }
}
