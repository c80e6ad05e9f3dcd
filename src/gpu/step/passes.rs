//! Encodes the three passes that step one band of a grid.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::circuit::Gates;
use super::shape::Rows;
use crate::gpu::kernel::{Binding, BoundKernel, Kernel, bind};
use crate::gpu::{Batch, Gpu, Grid, Shader, Shape, StepConfig};

const QUEUE_BINDINGS: &[Binding] = &[Binding::WriteBuffer; 3];
const STEP_BINDINGS: &[Binding] =
    &[Binding::WriteCells, Binding::WriteBuffer, Binding::ReadBuffer, Binding::ReadBuffer];
const CONFIRM_BINDINGS: &[Binding] =
    &[Binding::ReadCells, Binding::WriteBuffer, Binding::ReadBuffer, Binding::ReadBuffer];

const MAX_WORKGROUPS: u32 = 65_535;
/// The length of the queue.
const MAX_STRIPS: u32 = 1 << 21;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Band {
    first_row: u32,
    end_row: u32,
    strip_width: u32,
    strip_height: u32,
    wake_flags: u32,
    head: u32,
    rule: u32,
}

/// All that a step kernel is compiled for.
#[derive(Clone, Copy)]
pub(in crate::gpu) struct Variant {
    pub config: StepConfig,
    pub shape: Shape,
    pub gates: Gates,
    /// The grid's width. It matters only whether it is a multiple of the width of a row.
    pub width: u32,
    pub generations: u32,
    /// Whether tiles get true flags, by which they can be skipped.
    pub tracks_tiles: bool,
}

impl Variant {
    pub fn step_kernel(self) -> Kernel {
        let Self { config, shape, gates, width, generations, .. } = self;
        // That saves AMD's GPUs their moves between registers. Other compilers make worse code of it,
        // and so would AMD's of a kernel that had no registers to spare.
        let takes_two_rows =
            gates == Gates::Fused && shape.rows == Rows::Narrow && generations <= 6;
        let shader = config
            .specialise("step::advance", (shape.rows, gates), width, generations)
            .with_number("ROWS_A_TURN", if takes_two_rows { 2 } else { 1 })
            .with_number("WORKGROUP", shape.workgroup)
            .with_flag("TRACK_TILES", self.tracks_tiles);
        Kernel { shader, bindings: STEP_BINDINGS }
    }

    /// The kernels that queue strips before the step and confirm tiles after it, if tiles are
    /// skipped at all.
    pub fn skipping_kernels(self) -> Option<[Kernel; 2]> {
        let kernel = |(name, bindings)| Kernel {
            shader: Shader::new(name).with_number("WORKGROUP", self.shape.workgroup),
            bindings,
        };
        let passes =
            [("step::queue_tiles", QUEUE_BINDINGS), ("step::confirm_tiles", CONFIRM_BINDINGS)];
        self.tracks_tiles.then(|| passes.map(kernel))
    }

    pub fn kernels(self) -> impl Iterator<Item = Kernel> {
        [self.step_kernel()].into_iter().chain(self.skipping_kernels().into_iter().flatten())
    }

    pub fn compile(self, gpu: &Gpu) -> StepPipeline {
        let skipping = self.skipping_kernels().map(|kernels| kernels.map(|k| gpu.pipeline(k)));
        StepPipeline { variant: self, step: gpu.pipeline(self.step_kernel()), skipping }
    }

    pub fn strips_across(self, grid: &Grid) -> u32 {
        grid.tiles().x.div_ceil(self.shape.rows.texels())
    }

    /// The most rows of strips that a band can have.
    pub fn max_strips_down(self, grid: &Grid) -> u32 {
        MAX_STRIPS.min(MAX_WORKGROUPS * self.shape.workgroup) / self.strips_across(grid)
    }
}

#[derive(Clone)]
pub(in crate::gpu) struct StepPipeline {
    pub variant: Variant,
    step: wgpu::ComputePipeline,
    skipping: Option<[wgpu::ComputePipeline; 2]>,
}

/// The buffers and bind groups with which one grid is stepped.
pub(in crate::gpu) struct Passes {
    /// The bind groups of the three passes, for each side of the grid that they can write to.
    groups: [[wgpu::BindGroup; 3]; 2],
    heads: wgpu::Buffer,
    head: u32,
}

impl Passes {
    pub fn new(gpu: &Gpu, grid: &Grid) -> Self {
        let queue_bytes = 4 * grid.tile_count().min(MAX_STRIPS.into());
        let queue = gpu.buffer("tile queue", queue_bytes, wgpu::BufferUsages::STORAGE);
        let heads = gpu.buffer_of(
            "tile queue heads",
            bytemuck::bytes_of(&[[0u32, 1, 1, 0]; 2]),
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT,
        );
        let groups = grid.sides().each_ref().map(|side| {
            [
                bind(gpu, QUEUE_BINDINGS, &[&side.tiles, &queue, &heads]),
                bind(gpu, STEP_BINDINGS, &[&side.cells, &side.tiles, &queue, &heads]),
                bind(gpu, CONFIRM_BINDINGS, &[&side.cells, &side.tiles, &queue, &heads]),
            ]
        });
        Self { groups, heads, head: 0 }
    }

    /// Steps these rows of tiles, in strips that are `strip_height` tiles tall. If there are
    /// `wake_flags`, strips with none of them around are skipped.
    pub fn encode(
        &mut self,
        batch: &mut Batch,
        grid: &Grid,
        pipeline: &StepPipeline,
        rows: Range<u32>,
        strip_height: u32,
        wake_flags: u32,
    ) {
        let Variant { shape, config, .. } = pipeline.variant;
        let strips =
            pipeline.variant.strips_across(grid) * (rows.end - rows.start).div_ceil(strip_height);
        let workgroups = strips.div_ceil(shape.workgroup).max(1);
        let band = Band {
            first_row: rows.start,
            end_row: rows.end,
            strip_width: shape.rows.texels(),
            strip_height,
            wake_flags: if pipeline.skipping.is_some() { wake_flags } else { 0 },
            head: self.head,
            rule: config.rule.bits(),
        };
        let [queue_group, step_group, confirm_group] = &self.groups[grid.back_index()];
        let bound = |pipeline: &wgpu::ComputePipeline, group: &wgpu::BindGroup| BoundKernel {
            pipeline: pipeline.clone(),
            group: group.clone(),
        };
        let stepping = bound(&pipeline.step, step_group);
        match &pipeline.skipping {
            Some([queue, confirm]) if wake_flags != 0 => {
                batch
                    .bind(&bound(queue, queue_group), grid, &band)
                    .dispatch_workgroups(workgroups, 1, 1);
                for pass in [stepping, bound(confirm, confirm_group)] {
                    batch
                        .bind(&pass, grid, &band)
                        .dispatch_workgroups_indirect(&self.heads, u64::from(self.head) * 16);
                }
                self.head = 1 - self.head;
            }
            skipping => {
                let confirming = skipping.iter().map(|[_, confirm]| bound(confirm, confirm_group));
                for pass in [stepping].into_iter().chain(confirming) {
                    batch.bind(&pass, grid, &band).dispatch_workgroups(workgroups, 1, 1);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader::assert_same_layout;
    use crate::life::Rule;

    #[test]
    fn the_band_matches_the_shader() {
        let config = StepConfig { rule: Rule::LIFE, wraps: true, is_compiled: false };
        let variant = Variant {
            config,
            shape: Shape::SIMPLE,
            gates: Gates::Binary,
            width: 1000,
            generations: 1,
            tracks_tiles: true,
        };
        assert_same_layout!(
            variant.step_kernel().shader,
            Band { first_row, end_row, strip_width, strip_height, wake_flags, head, rule }
        );
    }
}
