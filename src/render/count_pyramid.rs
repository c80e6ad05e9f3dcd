//! Counts of live and active cells for the whole grid, from 16×16 blocks up to a single one.
//!
//! Far views are painted from it, so that zooming and panning need not read the cells again. The
//! engine fills its base, and fragment passes make the other levels when they are needed.

use glam::{UVec2, Vec2};

use super::clipmap_level::ClipmapLevel;
use super::levels::top_level;
use super::pages::Pages;
use super::quad::{Program, Quad};
use super::sampling::pair;
use crate::engine::Texels;
use crate::gpu::kernel::Binding::ReadIntegers;
use crate::gpu::{Area, Commands, Gpu, Grid, Shader};

pub struct CountPyramid {
    /// The finest level: 4, unless the grid is too long for that to fit in a texture.
    pub base: u32,
    pub pages: Pages,
    /// From the base up. Each has the cells whose counts have not been carried to the next yet.
    levels: Vec<(wgpu::TextureView, Option<Area>)>,
    quad: Quad,
}

impl CountPyramid {
    pub fn new(gpu: &Gpu, whole: Area) -> Self {
        let top = top_level(whole.max);
        // The engine writes the blocks of whole runs of 128 cells.
        let whole =
            Area::at_origin(whole.max.with_x(whole.max.x.next_multiple_of(Grid::TEXEL_CELLS)));
        let blocks = |level: u32| whole.in_blocks(UVec2::splat(1 << level)).max;
        let max_side = gpu.device.limits().max_texture_dimension_2d;
        let base = (4..7).find(|&level| blocks(level).max_element() <= max_side).unwrap_or(7);
        // Painting a level also reads the one two above it.
        let levels = (base..=top.max(base) + 2)
            .map(|level| (gpu.canvas("counts", blocks(level), Texels::Totals.format()), None));
        Self {
            base,
            pages: Pages::new(base, blocks(base)),
            levels: levels.collect(),
            quad: Quad::new(gpu),
        }
    }

    /// The texture that the counts of these cells must now be written to.
    pub fn base_for(&mut self, cells: Area) -> &wgpu::TextureView {
        self.note_change(0, cells);
        &self.levels[0].0
    }

    fn note_change(&mut self, index: usize, cells: Area) {
        let changed = &mut self.levels[index].1;
        *changed = Some(changed.map_or(cells, |earlier| earlier.union(cells)));
    }

    /// Carries new counts up to the level of this index.
    fn reduce(&mut self, commands: &mut Commands, last: usize) {
        for index in 0..last {
            let Some(cells) = self.levels[index].1.take() else { continue };
            self.note_change(index + 1, cells);
            let (fine, coarse) = (&self.levels[index].0, &self.levels[index + 1].0);
            let shader = Shader::new("render::reduce_pyramid");
            let program = Program { shader, parameters: &[], textures: &[(ReadIntegers, fine)] };
            let blocks = cells.in_blocks(UVec2::splat(2 << (self.base + index as u32)));
            self.quad.patch(commands, program, coarse, [blocks]);
        }
    }

    /// Fills the `parts` of a clipmap level that show some of the `visible` cells. That level must be
    /// no finer than the base.
    pub fn paint(
        &mut self,
        commands: &mut Commands,
        target: &ClipmapLevel,
        visible: Area,
        parts: &[Area],
    ) {
        let (level, index) = (target.level, (target.level - self.base) as usize);
        self.reduce(commands, index + 2);
        let first = (visible.min / Pages::side(level) * Pages::side(level)) >> level;
        let parameters = &[
            pair(first.as_vec2(), (first % target.size).as_vec2()),
            pair(target.size.as_vec2(), Vec2::new(4f32.powi(level as i32), target.full())),
        ];
        let textures = &[index, index + 2].map(|index| (ReadIntegers, &self.levels[index].0));
        let program =
            Program { shader: Shader::new("render::paint_from_pyramid"), parameters, textures };
        let texels = parts.iter().flat_map(|&cells| target.pieces(cells)).map(|(_, texels)| texels);
        target.quad.patch(commands, program, &target.texture, texels);
    }
}
