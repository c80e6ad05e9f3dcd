//! The kernels that count cells, into a clipmap level or the base of the count pyramid.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::clipmap_level::{ClipmapLevel, Content};
use super::count_pyramid::CountPyramid;
use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::{Area, Batch, ChangeMap, Grid, Shader, Stamp, StepConfig};
use crate::view::Mode;
use crate::world::World;

const BYTES: Binding = Binding::Write(wgpu::TextureFormat::Rgba8Unorm);
const INTEGERS: Binding = Binding::Write(wgpu::TextureFormat::R32Uint);
const FLOATS: Binding = Binding::Write(wgpu::TextureFormat::Rgba16Float);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Region {
    corner: [u32; 2],
    size: [u32; 2],
    target_corner: [u32; 2],
    target_size: [u32; 2],
    trust_flags: u32,
    rule: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cells {
    region: Region,
    map_shift: [u32; 2],
    map_size: [u32; 2],
    check: u32,
    now: u32,
    transition: f32,
    padding: u32,
}

/// Counts what a mode needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LodKernels {
    activity: bool,
    ages: bool,
}

impl LodKernels {
    pub fn new(mode: Mode) -> Self {
        Self { activity: mode.shows_activity(), ages: mode == Mode::Age }
    }

    /// The cost of counting these cells at a level, for some content.
    pub fn cost(self, world: &World, cells: Area, level: u32, content: Content) -> u64 {
        let grid = world.grid();
        let tiles = cells.in_blocks(grid.tile_size()).count().min(world.tiles_in_use());
        let texels = tiles * u64::from(grid.tile_rows());
        let blocks = cells.in_blocks(UVec2::splat(1 << level)).count();
        let written = if level == 0 && content.detail.is_none() { blocks / 8 } else { blocks };
        texels * if self.activity { 8 } else { 2 } + 2 * written
    }

    pub fn paint(self, batch: &mut Batch, world: &World, cells: Area, target: &ClipmapLevel) {
        let (grid, level, gpu) = (world.grid(), target.level, &batch.gpu().clone());
        let (region, threads) = (region(world, cells, level, target.size), threads(cells, level));
        let (config, width) = (world.config(), grid.size().width);
        let Some(detail) = target.content.detail else {
            let kernel = match level {
                0 => self.packing_kernel(config, width),
                _ => self.blocks_kernel(config, width, level, Some(target.full())),
            };
            return batch.dispatch(&kernel.bind(gpu, &[&target.texture]), grid, &region, threads);
        };
        let recall = world.recall().filter(|_| detail.memory.is_some());
        let map = recall.and_then(|recall| recall.cells);
        let parameters = Cells {
            region,
            map_shift: map.map_or(UVec2::ZERO, |map| map.shift).into(),
            map_size: map.map_or(UVec2::ONE, |map| map.size).into(),
            check: map.map_or(0, |map| map.number),
            now: Stamp::after(recall.map_or(0, |recall| recall.elapsed)).bits(),
            transition: detail.transition,
            padding: 0,
        };
        let kernel = self.cells_kernel(config, width, map);
        let kernel = match map {
            Some(map) => kernel.bind(gpu, &[&target.texture, &map.stamps, &map.tags]),
            None => kernel.bind(gpu, &[&target.texture]),
        };
        batch.dispatch(&kernel, grid, &parameters, threads);
    }

    pub fn count(self, batch: &mut Batch, world: &World, cells: Area, pyramid: &CountPyramid) {
        let (grid, level) = (world.grid(), pyramid.base);
        let kernel = self.blocks_kernel(world.config(), grid.size().width, level, None);
        let kernel = kernel.bind(batch.gpu(), &[pyramid.finest()]);
        let region = region(world, cells, level, UVec2::MAX);
        batch.dispatch(&kernel, grid, &region, threads(cells, level));
    }

    /// A shader that imports `region.wgsl`.
    fn shader(self, name: &'static str, config: StepConfig, width: u32, level: u32) -> Shader {
        let looks_ahead = self.activity;
        // The finest levels spend their time on writing. Reading the rule at run time costs them
        // little, and saves compiling them for each rule.
        let is_compiled = config.is_compiled && looks_ahead && level >= 2;
        let wraps = config.wraps && looks_ahead;
        StepConfig { is_compiled, wraps, ..config }
            .looking_ahead(name, width)
            .with_number("STRIP_ROWS", strip_rows(level))
            .with_flag("LOOKS_AHEAD", looks_ahead)
    }

    /// `full` is that of a clipmap level. Without it, the counts go to the pyramid.
    fn blocks_kernel(
        self,
        config: StepConfig,
        width: u32,
        level: u32,
        full: Option<f32>,
    ) -> Kernel {
        let has_floats = level >= ClipmapLevel::FIRST_FLOAT_LEVEL;
        let shader = self
            .shader("render::count_blocks", config, width, level)
            .with_number("LEVEL", level)
            .with_number("FULL", full.unwrap_or(1.0) as u32)
            .with_flag("HAS_FLOATS", has_floats)
            .with_flag("TO_PYRAMID", full.is_none());
        let bindings: &[Binding] = match (full, has_floats) {
            (None, _) => &[INTEGERS],
            (_, true) => &[FLOATS],
            (_, false) => &[BYTES],
        };
        Kernel { shader, bindings }
    }

    fn packing_kernel(self, config: StepConfig, width: u32) -> Kernel {
        Kernel {
            shader: self.shader("render::pack_cells", config, width, 0),
            bindings: &[INTEGERS],
        }
    }

    fn cells_kernel(self, config: StepConfig, width: u32, map: Option<&ChangeMap>) -> Kernel {
        // Motion needs the next generation, in every mode that has it.
        let shader = Self { activity: true, ..self }
            .shader("render::count_cells", config, width, 0)
            .with_number("MAP_STRIP_ROWS", map.map_or(1, |map| map.strip_size().y))
            .with_flag("REMEMBERS", map.is_some())
            .with_flag("SHOWS_AGE", self.ages);
        let bindings: &[Binding] = match map {
            Some(_) => &[BYTES, Binding::ReadIntegers, Binding::ReadBuffer],
            None => &[BYTES],
        };
        Kernel { shader, bindings }
    }
}

/// Tall strips waste least on their lead-in, but a fine level must spread its writing over many
/// invocations.
fn strip_rows(level: u32) -> u32 {
    (8 << level).min(Grid::TEXEL_CELLS)
}

fn threads(cells: Area, level: u32) -> UVec2 {
    cells.in_blocks(UVec2::new(Grid::TEXEL_CELLS, strip_rows(level))).size()
}

fn region(world: &World, cells: Area, level: u32, target_size: UVec2) -> Region {
    let texels = cells.in_blocks(UVec2::new(Grid::TEXEL_CELLS, 1));
    let rule = world.config().rule;
    Region {
        corner: texels.min.into(),
        size: texels.size().into(),
        target_corner: ((cells.min >> level) % target_size).into(),
        target_size: target_size.into(),
        // Under B0, empty space does not stay empty.
        trust_flags: (world.grid().has_flags() && !rule.has_b0()).into(),
        rule: rule.bits(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader::assert_same_layout;
    use crate::life::Rule;

    #[test]
    fn the_parameters_match_the_shaders() {
        let config = StepConfig { rule: Rule::LIFE, wraps: false, is_compiled: true };
        let shader = LodKernels::new(Mode::Age).cells_kernel(config, 100, None).shader;
        assert_same_layout!(
            shader,
            Region { corner, size, target_corner, target_size, trust_flags, rule }
        );
        assert_same_layout!(shader, Cells { region, map_shift, map_size, check, now, transition });
    }
}
