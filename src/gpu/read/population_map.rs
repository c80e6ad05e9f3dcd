//! Makes a coarse [`PopulationMap`] of a grid, on the device.
//!
//! Its cost hardly grows with the grid: a sparse world's empty tiles are skipped, and of a crowded
//! one only a sample of the rows is read.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::{Area, Batch, GpuError, Grid, Query, Readback, Shader};
use crate::life::{Block, PopulationMap, Rect};

/// The most blocks across or down.
const MAX_BLOCKS: u32 = 128;
/// The texels that are read of each block, in a world that is sampled.
const SAMPLES_A_BLOCK: u32 = 16;
/// Up to this population a missed glider would show, so every row is read.
const SPARSE_POPULATION: u64 = 20_000;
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
    /// Where the grid lies on the plane.
    place: Rect,
    /// In units of blocks.
    blocks: Area,
    block_side: u32,
    population: u64,
    readback: Option<Readback>,
}

impl PopulationMapQuery {
    /// Maps `region` of a grid that lies at `place`. `population` is about how many cells are
    /// alive, and decides whether a sample will do.
    pub fn new(place: Rect, region: Rect, population: u64) -> Self {
        let area = Area::of(region, place).unwrap_or(Area { min: UVec2::ZERO, max: UVec2::ONE });
        let blocks_of = |side| area.in_blocks(UVec2::splat(side));
        let mut block_side = 1;
        while blocks_of(block_side).size().max_element() > MAX_BLOCKS {
            block_side *= 2;
        }
        Self { place, blocks: blocks_of(block_side), block_side, population, readback: None }
    }

    /// One row in how many is read, and about how many texels and flags that takes.
    fn sampling(&self, grid: &Grid) -> (u32, u64) {
        let texels_a_block = self.block_side.div_ceil(Grid::TEXEL_CELLS) * self.block_side;
        let texels = self.blocks.count() * u64::from(texels_a_block);
        let tile_rows = u64::from(grid.tile_rows());
        match (self.population <= SPARSE_POPULATION, grid.has_flags()) {
            (true, true) => (1, texels / tile_rows + texels.min(self.population * tile_rows)),
            (true, false) if texels <= MAX_READS_WITHOUT_FLAGS => (1, texels),
            _ => {
                let stride = (texels_a_block / SAMPLES_A_BLOCK).clamp(1, self.block_side);
                (stride, texels / u64::from(stride))
            }
        }
    }

    pub fn cost(&self, grid: &Grid) -> u64 {
        3 * self.sampling(grid).1
    }

    fn to_map(&self, totals: &[BlockTotals]) -> PopulationMap {
        let (side, first, size) = (i64::from(self.block_side), self.blocks.min, self.blocks.size());
        let left = self.place.left + side * i64::from(first.x);
        let top = self.place.top + side * i64::from(first.y);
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
        let (width, height) = (lattice.width * side as u64, lattice.height * side as u64);
        let region = Rect { left, top, width, height };
        PopulationMap { region, block_side: side as u64, blocks: blocks.collect() }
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
            block_shift: self.block_side.ilog2(),
            row_stride: self.sampling(grid).0,
            trust_flags: grid.has_flags().into(),
        };
        batch.spend(self.cost(grid));
        batch.dispatch(&kernel().bind(&gpu, &[&totals]), grid, &layout, self.blocks.size());
        self.readback = Some(Readback::of_buffer(batch, &totals));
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
