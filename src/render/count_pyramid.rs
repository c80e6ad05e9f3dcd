//! Counts of live and active cells for the whole grid, from 16×16 blocks up to a single one.
//!
//! Far views are painted from it, so that zooming and panning need not read the cells again.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::clipmap_level::ClipmapLevel;
use super::levels::top_level;
use super::pages::Pages;
use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Area, Batch, Gpu, Grid, Shader};
use crate::life::Rect;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
/// Texels that one invocation writes, down a column.
const ROWS: u32 = 16;
const REDUCE_BINDINGS: &[Binding] = &[Binding::ReadIntegers, Binding::Write(FORMAT)];
const PAINT_BINDINGS: &[Binding] = &[
    Binding::ReadIntegers,
    Binding::ReadIntegers,
    Binding::Write(wgpu::TextureFormat::Rgba16Float),
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Blocks {
    corner: [u32; 2],
    size: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fill {
    corner: [u32; 2],
    size: [u32; 2],
    target_corner: [u32; 2],
    block_cells: f32,
    full: f32,
}

pub struct CountPyramid {
    /// The finest level: 4, unless the grid is too long for that to fit in a texture.
    pub base: u32,
    pub pages: Pages,
    /// From the base up.
    levels: Vec<wgpu::TextureView>,
    /// Each reads one level and writes the next.
    reductions: Vec<BoundKernel>,
}

impl CountPyramid {
    pub fn new(gpu: &Gpu, grid: &Grid, place: Rect) -> Self {
        let blocks = |level: u32| grid.whole().in_blocks(UVec2::splat(1 << level)).max;
        let max_side = gpu.device.limits().max_texture_dimension_2d;
        let base = (4..7).find(|&level| blocks(level).max_element() <= max_side).unwrap_or(7);
        // The kernel that counts writes the blocks of whole texels of cells.
        let base_size = UVec2::new((grid.tiles().x * Grid::TEXEL_CELLS) >> base, blocks(base).y);
        // Painting a level also reads the one two above it.
        let levels: Vec<_> = (base..=top_level(place).max(base) + 2)
            .map(|level| {
                gpu.canvas("counts", if level == base { base_size } else { blocks(level) }, FORMAT)
            })
            .collect();
        let reductions = levels
            .windows(2)
            .map(|pair| reduce_kernel().bind(gpu, &[&pair[0], &pair[1]]))
            .collect();
        Self { base, pages: Pages::new(base, base_size), levels, reductions }
    }

    pub fn finest(&self) -> &wgpu::TextureView {
        &self.levels[0]
    }

    /// Carries new counts of these cells from the finest level up to all others.
    pub fn reduce(&self, batch: &mut Batch, grid: &Grid, cells: Area) {
        for (level, kernel) in (self.base + 1..).zip(&self.reductions) {
            let area = cells.in_blocks(UVec2::splat(1 << level));
            let blocks = Blocks { corner: area.min.into(), size: area.size().into() };
            batch.dispatch(kernel, grid, &blocks, threads(area));
        }
    }

    /// Fills the part of a clipmap level that shows these cells. It must be no finer than the base.
    pub fn paint(&self, batch: &mut Batch, grid: &Grid, target: &ClipmapLevel, cells: Area) {
        let level = target.level;
        let index = (level - self.base) as usize;
        let (counts, surroundings) = (&self.levels[index], &self.levels[index + 2]);
        let kernel = paint_kernel().bind(batch.gpu(), &[counts, surroundings, &target.texture]);
        let texels = cells.in_blocks(UVec2::splat(1 << target.level));
        let fill = Fill {
            corner: texels.min.into(),
            size: texels.size().into(),
            target_corner: (texels.min % target.size).into(),
            block_cells: 4f32.powi(level as i32),
            full: target.full(),
        };
        batch.spend(2 * texels.count());
        batch.dispatch(&kernel, grid, &fill, threads(texels));
    }
}

fn threads(texels: Area) -> UVec2 {
    texels.size().with_y(texels.size().y.div_ceil(ROWS))
}

fn reduce_kernel() -> Kernel {
    let shader = Shader::new("render::reduce_pyramid").with_number("ROWS", ROWS);
    Kernel { shader, bindings: REDUCE_BINDINGS }
}

fn paint_kernel() -> Kernel {
    let shader = Shader::new("render::paint_from_pyramid").with_number("ROWS", ROWS);
    Kernel { shader, bindings: PAINT_BINDINGS }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader::assert_same_layout;

    #[test]
    fn the_parameters_match_the_shaders() {
        assert_same_layout!(reduce_kernel().shader, Blocks { corner, size });
        let source = paint_kernel().shader;
        assert_same_layout!(source, Fill { corner, size, target_corner, block_cells, full });
    }
}
