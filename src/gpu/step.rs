//! Advances a grid, in bands, and skips the tiles that cannot change.

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;

use super::forecast::{FLAGS_COST, Forecast};
use super::kernel::{Kernel, Slot, bind, shader};
use super::stream::tile_cost;
use super::{Batch, Call, Gpu, GpuError, Grid, Law};

/// The generations that one dispatch can advance. Each divides the one before it, and the long
/// ones are multiples of the periods 2 and 3, so that ash comes out as it went in.
const LENGTHS: [u32; 4] = [12, 6, 3, 1];
/// With these, an even advance passes through even generations only, so that B0 does not flash.
const B0_LENGTHS: [u32; 4] = [12, 6, 2, 1];

/// With fewer tiles than this, the passes that skip some cost more than they save.
const MIN_TILES_TO_SKIP: u64 = 64;

/// Keeps a dispatch within 65,535 workgroups, even of 8 invocations.
const MAX_BAND_TILES: u32 = 8 * 65_535;

const QUEUE_SLOTS: &[Slot] = &[Slot::WriteBuffer; 3];
const STEP_SLOTS: &[Slot] =
    &[Slot::WriteCells, Slot::WriteBuffer, Slot::ReadBuffer, Slot::ReadBuffer];
const CONFIRM_SLOTS: &[Slot] =
    &[Slot::ReadCells, Slot::WriteBuffer, Slot::ReadBuffer, Slot::ReadBuffer];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Band {
    first_tile: u32,
    tile_count: u32,
    wake_flags: u32,
    head: u32,
    rule: u32,
}

/// Steps one grid under one law.
pub struct Stepper {
    law: Law,
    lengths: [u32; 4],
    /// One for each length, compiled when first needed.
    step_pipelines: [OnceCell<wgpu::ComputePipeline>; 4],
    queue_pipeline: wgpu::ComputePipeline,
    confirm_pipeline: wgpu::ComputePipeline,
    /// For writing to each side of the grid.
    groups: [Groups; 2],
    heads: wgpu::Buffer,
    head: u32,
    forecast: Forecast,
    unfinished: Option<Step>,
    may_skip: bool,
}

struct Groups {
    queue: wgpu::BindGroup,
    step: wgpu::BindGroup,
    confirm: wgpu::BindGroup,
}

#[derive(Clone, Copy)]
struct Step {
    /// An index into the lengths.
    kind: usize,
    next_tile_row: u32,
}

impl Stepper {
    /// Advancing by multiples of this is fastest.
    pub const LONGEST_STEP: u64 = LENGTHS[0] as u64;

    pub fn new(gpu: &Gpu, grid: &Grid, law: Law) -> Self {
        let queue_bytes = 4 * grid.tile_count().min(MAX_BAND_TILES.into());
        let queue = gpu.buffer("tile queue", queue_bytes, wgpu::BufferUsages::STORAGE);
        let heads = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("tile queue heads"),
            contents: bytemuck::bytes_of(&[[0u32, 1, 1, 0]; 2]),
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT,
        });
        let groups = grid.sides().each_ref().map(|side| Groups {
            queue: bind(gpu, QUEUE_SLOTS, &[&side.tiles, &queue, &heads]),
            step: bind(gpu, STEP_SLOTS, &[&side.cells, &side.tiles, &queue, &heads]),
            confirm: bind(gpu, CONFIRM_SLOTS, &[&side.cells, &side.tiles, &queue, &heads]),
        });
        let plain = |label, files, slots| {
            gpu.pipeline(Kernel { label, generated: String::new(), files, slots })
        };
        Self {
            law,
            lengths: lengths(law),
            step_pipelines: Default::default(),
            queue_pipeline: plain(
                "queue tiles",
                &[shader!("tile_queue"), shader!("queue_tiles")],
                QUEUE_SLOTS,
            ),
            confirm_pipeline: plain(
                "confirm tiles",
                &[shader!("tile_queue"), shader!("take_tile"), shader!("confirm_tiles")],
                CONFIRM_SLOTS,
            ),
            groups,
            heads,
            head: 0,
            forecast: Forecast::new(gpu),
            unfinished: None,
            may_skip: grid.tile_count() >= MIN_TILES_TO_SKIP,
        }
    }

    pub fn law(&self) -> Law {
        self.law
    }

    pub fn set_law(&mut self, grid: &mut Grid, law: Law) {
        self.interrupt(grid);
        (self.law, self.lengths, self.step_pipelines) = (law, lengths(law), Default::default());
    }

    /// Must come before the cells are changed by other means. A half-done step is given up.
    pub fn interrupt(&mut self, grid: &mut Grid) {
        self.unfinished = None;
        self.forecast.forget();
        grid.forget_flags();
    }

    /// Steps every tile from now on, so that a benchmark can price the bookkeeping.
    pub fn never_skip(&mut self) {
        self.may_skip = false;
        self.step_pipelines = Default::default();
    }

    /// About how many tiles hold cells or lie next to some.
    pub fn tiles_in_use(&self, grid: &Grid) -> u64 {
        let known = grid.has_flags() && !self.law.rule.has_b0();
        self.forecast.tiles_awake(grid, if known { Grid::CHANGED | Grid::OCCUPIED } else { 0 })
    }

    /// Has the driver compile the kernels for an advance of `generations` now, and not in the
    /// middle of it. Some drivers wait for the first dispatch, hence the empty bands.
    pub fn warm_up(&self, batch: &mut Batch, grid: &Grid, mut generations: u64) {
        let groups = &self.groups[grid.back_index()];
        let gpu = batch.gpu().clone();
        let mut calls =
            vec![(&self.queue_pipeline, &groups.queue), (&self.confirm_pipeline, &groups.confirm)];
        for (kind, length) in self.lengths.map(u64::from).into_iter().enumerate() {
            if generations >= length {
                calls.push((self.step_pipeline(&gpu, grid, kind), &groups.step));
                generations %= length;
            }
        }
        for (pipeline, own) in calls {
            let band = Band { head: self.head, ..Band::zeroed() };
            batch.dispatch(Call { pipeline, grid: grid.group(), own }, &band, 1, 1);
        }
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
        if self.unfinished.take_if(|step| u64::from(self.lengths[step.kind]) > wanted).is_some() {
            // The front is untouched, but the back no longer is what the flags say.
            grid.forget_flags();
        }
        let mut done = 0;
        // Keep dispatches for whoever draws in this batch.
        while batch.has_room_after(256) {
            let fitting =
                self.lengths.iter().position(|&length| u64::from(length) <= wanted - done);
            let fresh = fitting.map(|kind| Step { kind, next_tile_row: 0 });
            let Some(mut step) = self.unfinished.take().or(fresh) else { break };
            step.next_tile_row += self.encode_band(batch, grid, step);
            if step.next_tile_row < grid.tiles().y {
                self.unfinished = Some(step);
                continue;
            }
            let length = self.lengths[step.kind];
            grid.swap(Some(length));
            self.forecast.note_step(length);
            done += u64::from(length);
        }
        if done > 0 && self.may_skip {
            self.forecast.survey(batch, grid);
        }
        Ok(done)
    }

    /// Gives the number of tile rows that it took.
    fn encode_band(&mut self, batch: &mut Batch, grid: &Grid, step: Step) -> u32 {
        let (length, tiles) = (self.lengths[step.kind], grid.tiles());
        let skips = self.may_skip && !self.forecast.is_all_busy(grid);
        let wake_flags = if skips { self.law.wake_flags(grid, length) } else { 0 };
        let awake = self.forecast.tiles_awake(grid, wake_flags);
        let rows =
            batch.afford((tiles.y - step.next_tile_row).min(MAX_BAND_TILES / tiles.x), |rows| {
                let count = u64::from(rows * tiles.x);
                count * FLAGS_COST + count.min(awake) * tile_cost(grid, length)
            });
        if wake_flags != 0 && !self.forecast.is_reliable_for(grid, wake_flags, rows) {
            batch.note_overcharge();
        }

        let head = self.head;
        let band = Band {
            first_tile: step.next_tile_row * tiles.x,
            tile_count: rows * tiles.x,
            wake_flags,
            head,
            rule: self.law.rule.bits(),
        };
        let groups = &self.groups[grid.back_index()];
        let call = |pipeline, own| Call { pipeline, grid: grid.group(), own };
        let stepping = call(self.step_pipeline(batch.gpu(), grid, step.kind), &groups.step);
        let confirming = call(&self.confirm_pipeline, &groups.confirm);
        if wake_flags == 0 {
            batch.dispatch(stepping, &band, band.tile_count, 1);
            if self.may_skip {
                batch.dispatch(confirming, &band, band.tile_count, 1);
            }
        } else {
            batch.dispatch(call(&self.queue_pipeline, &groups.queue), &band, band.tile_count, 1);
            batch.dispatch_indirect(stepping, &band, &self.heads, u64::from(head) * 16);
            batch.dispatch_indirect(confirming, &band, &self.heads, u64::from(head) * 16);
            self.head = 1 - head;
        }
        rows
    }

    fn step_pipeline(&self, gpu: &Gpu, grid: &Grid, kind: usize) -> &wgpu::ComputePipeline {
        self.step_pipelines[kind].get_or_init(|| {
            gpu.pipeline(step_kernel(
                self.law,
                grid.size().width,
                self.lengths[kind],
                self.may_skip,
            ))
        })
    }
}

fn lengths(law: Law) -> [u32; 4] {
    if law.rule.has_b0() { B0_LENGTHS } else { LENGTHS }
}

fn step_kernel(law: Law, width: u32, generations: u32, track_tiles: bool) -> Kernel {
    Kernel {
        label: "step",
        generated: law.wgsl(width, generations) + &format!("const TRACK_TILES = {track_tiles};"),
        files: &[shader!("stream"), shader!("tile_queue"), shader!("take_tile"), shader!("step")],
        slots: STEP_SLOTS,
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::assert_same_layout;
    use super::*;
    use crate::life::Rule;

    #[test]
    fn the_band_matches_the_shader() {
        let source =
            step_kernel(Law { rule: Rule::LIFE, wraps: true, is_compiled: false }, 1000, 12, true)
                .source(64);
        assert_same_layout!(source, Band { first_tile, tile_count, wake_flags, head, rule });
    }
}
