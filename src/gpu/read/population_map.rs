//! Makes a coarse [`PopulationMap`] of a grid, on the device.
//!
//! Its cost hardly grows with the grid: a sparse world's empty tiles are skipped, and of a crowded
//! one only a sample of the rows is read.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::{Area, Batch, GpuError, Grid, Query, Readback, Shader};
use crate::life::{Block, MapPlan, PopulationMap, Rect};

/// The most texels that are read in full when empty tiles cannot be told by their flags.
const MAX_READS_WITHOUT_FLAGS: u64 = 1 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MapLayout {
    first_block: [u32; 2],
    columns: u32,
    block_shift: u32,
    row_stride: u32,
    trust_flags: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BlockTotals {
    population: u32,
    near_corner: [u16; 2],
    far_corner: [u16; 2],
}

pub struct PopulationMapQuery {
    plan: MapPlan,
    /// In units of blocks, from the grid's corner.
    blocks: Area,
    readback: Option<Readback>,
}

impl PopulationMapQuery {
    /// `place` is where the grid lies.
    pub fn new(place: Rect, plan: MapPlan) -> Self {
        let area =
            Area::of(plan.region, place).unwrap_or(Area { min: UVec2::ZERO, max: UVec2::ONE });
        Self { plan, blocks: area.in_blocks(UVec2::splat(plan.block_side as u32)), readback: None }
    }

    /// One row in how many is read, and about how many texels and flags that takes.
    fn sampling(&self, grid: &Grid) -> (u32, u64) {
        let texels_a_block =
            self.plan.block_side.div_ceil(Grid::TEXEL_CELLS.into()) * self.plan.block_side;
        let texels = self.blocks.count() * texels_a_block;
        let tile_rows = u64::from(grid.tile_rows());
        match (self.plan.is_sparse(), grid.has_flags()) {
            (true, true) => {
                (1, texels / tile_rows + texels.min(self.plan.population as u64 * tile_rows))
            }
            (true, false) if texels <= MAX_READS_WITHOUT_FLAGS => (1, texels),
            _ => {
                let stride = self.plan.sampling_stride();
                (stride as u32, texels / stride)
            }
        }
    }

    pub fn cost(&self, grid: &Grid) -> u64 {
        3 * self.sampling(grid).1
    }

    fn to_map(&self, totals: &[BlockTotals]) -> PopulationMap {
        let (MapPlan { region, block_side, .. }, size) = (self.plan, self.blocks.size());
        let (Rect { left, top, .. }, side) = (region, block_side as i64);
        let lattice = Rect::between(0, 0, size.x.into(), size.y.into());
        let occupied = lattice.cells().zip(totals).filter(|(_, totals)| totals.population > 0);
        let blocks = occupied.map(|((column, row), totals)| {
            let [[x0, y0], [x1, y1]] =
                [totals.near_corner, totals.far_corner].map(|corner| corner.map(i64::from));
            let bounds = Rect::between(x0, y0, x1, y1);
            Block {
                population: totals.population.into(),
                bounds: bounds.translated(left + side * column, top + side * row),
            }
        });
        PopulationMap { region, block_side, blocks: blocks.collect() }
    }
}

impl Query for PopulationMapQuery {
    type Answer = PopulationMap;

    /// One batch always takes all of it, so a running world never has to hold still.
    fn encode(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        if self.readback.is_some() {
            return true;
        }
        let gpu = batch.gpu().clone();
        let bytes = self.blocks.count() * size_of::<BlockTotals>() as u64;
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let totals = gpu.buffer("population map", bytes, usage);
        let layout = MapLayout {
            first_block: self.blocks.min.to_array(),
            columns: self.blocks.size().x,
            block_shift: self.plan.block_side.ilog2(),
            row_stride: self.sampling(grid).0,
            trust_flags: grid.has_flags().into(),
        };
        batch.spend(self.cost(grid));
        batch.dispatch(&kernel().bind(&gpu, &[&totals]), grid, &layout, self.blocks.size());
        self.readback = Some(Readback::of_buffer(batch.commands(), &totals));
        true
    }

    fn try_take(&mut self) -> Result<Option<PopulationMap>, GpuError> {
        let Some(readback) = &self.readback else { return Ok(None) };
        Ok(readback.try_take()?.map(|bytes| self.to_map(&bytemuck::pod_collect_to_vec(&bytes))))
    }
}

fn kernel() -> Kernel {
    Kernel { shader: Shader::new("read::population_map"), bindings: &[Binding::WriteBuffer] }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader::assert_same_layout;

    #[test]
    fn the_structs_match_the_shader() {
        let source = kernel().shader;
        assert_same_layout!(
            source,
            MapLayout { first_block, columns, block_shift, row_stride, trust_flags }
        );
        assert_same_layout!(source, BlockTotals { population, near_corner, far_corner });
    }
}
