//! The one door through which the picture sees an engine's cells.
//!
//! The renderer asks for counts of live and active cells by blocks, into textures of its own. Trails
//! and ages come from the engine's two change maps, whose format is in `gpu/stamps.rs`.

use glam::UVec2;
use wgpu::TextureFormat;

use super::BlockCheck;
use crate::gpu::{CellCheck, Gpu, Stamp, StampLayout};
use crate::life::Rect;

pub trait CellSource {
    /// Whether counts can be had now. An engine on another thread must first finish what it was
    /// given, and this waits for that, but no longer than a frame can afford.
    fn is_ready(&mut self) -> bool;

    /// Whether it works while its caller draws. Long work is then best given to it after the counts.
    fn works_apart(&self) -> bool;

    /// What a request would cost, in the units of the engine's budget.
    fn cost(&self, request: CountRequest) -> u64;

    /// Fills texels with counts, by the end of the present slice. The caller charges the budget.
    fn count_into(&mut self, request: CountRequest, target: CountTarget);

    /// Makes a change map of the whole grid, with the stamps that the last one had for the same
    /// cells. Says whether there was room for it. An engine with no grid needs no layout.
    fn map_blocks(&mut self, layout: Option<StampLayout>) -> bool;

    /// Adds a task that stamps each block that has changed since the last such check.
    fn check_blocks(&mut self, check: BlockCheck);

    /// Checks the change map of single cells, which is made anew for another layout. It takes no more
    /// than the present slice. Says whether there was room for the map.
    fn check_cells(&mut self, check: CellCheck) -> bool;

    /// Drops both maps.
    fn forget_changes(&mut self);

    /// The map of the whole grid. It is up to date in the part that is asked for.
    fn stamps(&mut self, gpu: &Gpu, request: StampRequest) -> Option<StampMap>;
}

#[derive(Clone, Copy)]
pub struct StampRequest {
    pub cells: Rect,
    /// No smaller blocks than those of this level will be read.
    pub level: f64,
    /// The generations since the map began.
    pub elapsed: u64,
    /// Whether the oldest stamps must be told apart, and not only the latest.
    pub spans_history: bool,
}

/// A change map in a texture. Its layers lie side by side, as in a [`StampLayout`].
#[derive(Clone)]
pub struct StampMap {
    pub texture: wgpu::TextureView,
    /// The cells that it maps.
    pub place: Rect,
    /// That of the first layer's blocks.
    pub level: u32,
    pub layers: u32,
    pub layer_width: u32,
    /// The stamp of the present, and the generations that a stamp counts as one.
    pub now: Stamp,
    pub tick: u64,
    /// The generations between the last two checks, if that can be far more than a trail lasts.
    pub interval: u64,
}

impl StampMap {
    /// For the map of a grid that lies at `place`.
    pub(super) fn of_grid(
        texture: wgpu::TextureView,
        layout: StampLayout,
        place: Rect,
        elapsed: u64,
    ) -> Self {
        let (StampLayout { level, layers, .. }, layer_width) = (layout, layout.layer_width());
        Self {
            texture,
            place,
            level,
            layers,
            layer_width,
            now: Stamp::after(elapsed),
            tick: 1,
            interval: 0,
        }
    }

    pub fn first_column(&self, layer: u32) -> u32 {
        2 * self.layer_width - ((2 * self.layer_width) >> layer)
    }
}

#[derive(Clone, Copy)]
pub struct CountRequest {
    /// Within the grid. To be counted, it must start at a multiple of 128 cells from the grid's
    /// corner, and texels are written up to the next such multiple on the right.
    pub cells: Rect,
    /// A block has `1 << level` cells a side. In a grid that is 128 at most.
    pub level: u32,
    pub texels: Texels,
    /// Otherwise no cell counts as active, which is far cheaper.
    pub finds_activity: bool,
}

/// What a texel holds.
#[derive(Clone, Copy)]
pub enum Texels {
    /// For level 0: eight cells, as `shaders/read/pack_cells.wgsl` describes.
    Bits,
    /// For level 0: one cell, as `shaders/read/count_cells.wgsl` describes.
    Cells(CellDetail),
    /// For levels 1 to 3: the shares of a block that are live and active, in eight bits each.
    Bytes,
    /// From level 4 on: the same shares times [`Self::FULL_FLOAT`], in half floats.
    Floats,
    /// From level 4 on: the two counts, as `shaders/common/totals.wgsl` describes.
    Totals,
}

#[derive(Clone, Copy)]
pub struct CellDetail {
    /// The stamp of the present generation.
    pub now: Stamp,
    /// Whether the change map of single cells is up to date.
    pub remembers: bool,
    /// Whether a cell counts as active by how young it is.
    pub shows_age: bool,
    /// How far the cells are on their way to the next generation, from 0 to 1.
    pub transition: f32,
}

/// Where counts go.
#[derive(Clone, Copy)]
pub struct CountTarget<'a> {
    pub gpu: &'a Gpu,
    /// A [canvas](Gpu::canvas) of the [format](Texels::format) that is asked for.
    pub texture: &'a wgpu::TextureView,
    /// Where the first block goes, in blocks.
    pub corner: UVec2,
}

impl Texels {
    /// Floats are scaled up, so that a glider in a block of millions of cells is not rounded to
    /// nothing.
    pub const FULL_FLOAT: f32 = 16384.0;

    /// Beyond this level, a block's first few active cells count for as much as they would at it.
    /// Otherwise a lone glider would be lost in a half float.
    pub const FAINTEST_LEVEL: u32 = 12;

    pub fn format(self) -> TextureFormat {
        match self {
            Self::Bits | Self::Totals => TextureFormat::R32Uint,
            Self::Cells(_) | Self::Bytes => TextureFormat::Rgba8Unorm,
            Self::Floats => TextureFormat::Rgba16Float,
        }
    }

    pub fn blocks_a_texel(self) -> u32 {
        if matches!(self, Self::Bits) { 8 } else { 1 }
    }
}

impl CountRequest {
    /// About how many texels it writes.
    pub(super) fn texel_count(self) -> u64 {
        let [across, down] =
            [self.cells.width, self.cells.height].map(|side| side.div_ceil(1 << self.level));
        across.div_ceil(self.texels.blocks_a_texel().into()) * down
    }
}
