//! Counts the live cells and finds their bounds, on the device.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::kernel::{Kernel, Slot, bind, shader};
use super::{Area, Batch, Call, Gpu, GpuError, Grid, Readback};

const SLOTS: &[Slot] = &[Slot::WriteBuffer];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TallyBand {
    first_tile_row: u32,
    trust_flags: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Totals {
    population_low: u32,
    population_high: u32,
    inverted_left: u32,
    inverted_top: u32,
    right: u32,
    bottom: u32,
}

pub struct Tally {
    pub population: u64,
    pub bounds: Option<Area>,
}

/// A count in progress. The grid must not step until it is all encoded.
pub struct Counting {
    pipeline: wgpu::ComputePipeline,
    totals: wgpu::Buffer,
    group: wgpu::BindGroup,
    next_tile_row: u32,
    readback: Option<Readback>,
}

impl Counting {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let totals = gpu.buffer("tally", size_of::<Totals>() as u64, usage);
        let group = bind(gpu, SLOTS, &[&totals]);
        Self { pipeline: gpu.pipeline(kernel()), totals, group, next_tile_row: 0, readback: None }
    }

    /// The cost of counting `tiles` tiles, of which at most `in_use` hold cells.
    pub fn cost(grid: &Grid, tiles: u64, in_use: u64) -> u64 {
        8 * tiles + tiles.min(in_use) * 2 * u64::from(grid.tile_rows())
    }

    /// Encodes as much as the batch has room for, and says whether that was all.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid, tiles_in_use: u64) -> bool {
        let tiles = grid.tiles();
        while self.readback.is_none() && batch.has_room() {
            let cost = |rows| Self::cost(grid, u64::from(rows) * u64::from(tiles.x), tiles_in_use);
            let rows = batch.afford((tiles.y - self.next_tile_row).min(u16::MAX.into()), cost);
            if rows < tiles.y && grid.has_flags() {
                batch.note_overcharge();
            }
            let band = TallyBand {
                first_tile_row: self.next_tile_row,
                trust_flags: grid.has_flags().into(),
            };
            batch.dispatch(
                Call { pipeline: &self.pipeline, grid: grid.group(), own: &self.group },
                &band,
                tiles.x,
                rows,
            );
            self.next_tile_row += rows;
            if self.next_tile_row == tiles.y {
                self.readback = Some(Readback::of_buffer(batch, &self.totals));
            }
        }
        self.readback.is_some()
    }

    /// The result, if it has arrived.
    pub fn try_take(&self) -> Result<Option<Tally>, GpuError> {
        let Some(readback) = &self.readback else { return Ok(None) };
        Ok(readback.try_take()?.map(|bytes| {
            let totals: Totals = bytemuck::pod_read_unaligned(&bytes);
            let population =
                u64::from(totals.population_high) << 32 | u64::from(totals.population_low);
            let min = UVec2::new(!totals.inverted_left, !totals.inverted_top);
            let bounds = (population > 0)
                .then_some(Area { min, max: UVec2::new(totals.right, totals.bottom) });
            Tally { population, bounds }
        }))
    }
}

fn kernel() -> Kernel {
    Kernel { label: "tally", generated: String::new(), files: &[shader!("tally")], slots: SLOTS }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::assert_same_layout;
    use super::*;

    #[test]
    fn the_structs_match_the_shader() {
        let source = kernel().source(64);
        assert_same_layout!(source, TallyBand { first_tile_row, trust_flags });
        assert_same_layout!(
            source,
            Totals { population_low, population_high, inverted_left, inverted_top, right, bottom }
        );
    }
}
