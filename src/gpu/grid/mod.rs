//! The cells on the device: two textures that swap roles with each step.
//!
//! A [`Grid`] owns the textures and each tile's flags, and an [`Area`] is a rectangle within it.
//! `shaders/common/grid.wgsl` describes the layout, one bit a cell. This folder uses only the
//! device.

pub mod area;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::{BufferUsages, TextureUsages};

use crate::gpu::kernel::{Binding, bind};
use crate::gpu::{Area, Gpu, GpuError};
use crate::life::Size;
use crate::units::Bytes;

pub struct Grid {
    layout: Layout,
    sides: [Side; 2],
    front: usize,
    /// How many generations the last step advanced. `None` if anything else has written to the grid
    /// since, which leaves the tiles' flags out of date.
    last_step: Option<u32>,
}

/// One of the grid's two textures, with its tiles' flags. The front holds the present generation,
/// and the next step writes the back.
pub(in crate::gpu) struct Side {
    pub texture: wgpu::Texture,
    pub cells: wgpu::TextureView,
    pub tiles: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

/// The uniform that `shaders/common/grid.wgsl` calls `Grid`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layout {
    width: u32,
    height: u32,
    width_texels: u32,
    height_tiles: u32,
    layer_shift: u32,
    tile_shift: u32,
    repeat: u32,
    repeat_tail: u32,
}

impl Layout {
    fn new(gpu: &Gpu, Size { width, height }: Size) -> Self {
        let width_texels = width.div_ceil(Grid::TEXEL_CELLS);
        // Tall tiles waste least on their halo, but the device needs enough tiles to be busy.
        let (tallest, enough_tiles) = if gpu.is_software() { (7, 32) } else { (6, 1 << 15) };
        let is_enough =
            |shift: &u32| u64::from(width_texels) * u64::from(height >> shift) >= enough_tiles;
        let tile_shift = (4..=tallest).rev().find(is_enough).unwrap_or(4);
        // Many layers keep the unused end of the last one small.
        let layer_rows = (height.next_power_of_two() / 128).max(64);
        let (repeat, repeat_tail) = match width {
            ..16 => (
                (0..32).step_by(width as usize).map(|bit| 1 << bit).sum(),
                (16 * width - 16) % width,
            ),
            _ => (1, 0),
        };
        let (height_tiles, layer_shift) = (height.div_ceil(1 << tile_shift), layer_rows.ilog2());
        Self {
            width,
            height,
            width_texels,
            height_tiles,
            layer_shift,
            tile_shift,
            repeat,
            repeat_tail,
        }
    }

    fn texture_bytes(self) -> u64 {
        16 * self.extent().map(u64::from).iter().product::<u64>()
    }

    fn extent(self) -> [u32; 3] {
        let rows = 1 << self.layer_shift;
        array_extent(self.width_texels, rows, self.height.div_ceil(rows))
    }
}

/// The size of a texture that has at least these layers. OpenGL takes one layer for a plain
/// texture, and square layers in sixes for cubes.
pub(in crate::gpu) fn array_extent(width: u32, rows: u32, layers: u32) -> [u32; 3] {
    [width, rows, layers.max(2) + u32::from(width == rows && layers.is_multiple_of(6))]
}

impl Grid {
    pub const TEXEL_CELLS: u32 = 128;
    /// Bind group 1 of every shader.
    pub const BINDINGS: &[Binding] = &[Binding::Uniform, Binding::ReadCells, Binding::ReadBuffer];
    pub(in crate::gpu) const CHANGED: u32 = 1;
    pub(in crate::gpu) const OCCUPIED: u32 = 2;

    /// An empty grid.
    pub fn new(gpu: &Gpu, size: Size) -> Result<Self, GpuError> {
        let max_side = Self::max_side(gpu);
        if size.width.max(size.height) > max_side {
            return Err(GpuError::SideTooLong { size, max_side, adapter: gpu.name() });
        }
        let layout = Layout::new(gpu, size);
        let needed = Bytes(2 * layout.texture_bytes());
        let too_big = |available: Option<Bytes>| {
            let needed = available.map_or(needed, |limit| needed.shown_above(limit));
            GpuError::GridTooBig { size, needed, available, adapter: gpu.name() }
        };
        if let Some(limit) = Self::max_memory(gpu).filter(|&limit| needed > limit) {
            return Err(too_big(Some(limit)));
        }
        let uniform =
            gpu.buffer_of("grid layout", bytemuck::bytes_of(&layout), BufferUsages::UNIFORM);
        let side = || Side::new(gpu, layout, &uniform).ok_or_else(|| too_big(None));
        Ok(Self { layout, sides: [side()?, side()?], front: 0, last_step: None })
    }

    pub fn max_side(gpu: &Gpu) -> u32 {
        gpu.device.limits().max_texture_dimension_2d.min(32768) * Self::TEXEL_CELLS
    }

    /// `None` if only the device's memory limits a grid's area.
    pub fn max_cells(gpu: &Gpu) -> Option<u64> {
        Self::max_memory(gpu).map(|limit| limit.0 * 4)
    }

    /// Each of the two textures is one allocation. Some Vulkan drivers limit those, and wgpu checks
    /// only buffers against that. Lavapipe's textures are sound up to 2 GiB.
    fn max_memory(gpu: &Gpu) -> Option<Bytes> {
        let info = gpu.adapter.get_info();
        let allocation = match info.backend {
            _ if gpu.is_software() => 1 << 31,
            // For Mesa, wgpu reports less than the drivers allow.
            wgpu::Backend::Vulkan if info.driver_info.starts_with("Mesa") => (1 << 32) - 4,
            // wgpu lowers 2 GiB by one byte, for the sake of buffers.
            wgpu::Backend::Vulkan => gpu.adapter.limits().max_buffer_size.next_multiple_of(2),
            _ => return None,
        };
        (allocation < 1 << 36).then(|| Bytes(2 * allocation))
    }

    /// The height that the tiles of such a grid have.
    pub(in crate::gpu) fn tile_rows_for(gpu: &Gpu, size: Size) -> u32 {
        1 << Layout::new(gpu, size).tile_shift
    }

    pub fn size(&self) -> Size {
        Size::new(self.layout.width, self.layout.height)
    }

    pub fn whole(&self) -> Area {
        Area::at_origin(UVec2::new(self.layout.width, self.layout.height))
    }

    /// The device memory that the grid takes.
    pub fn memory(&self) -> Bytes {
        Bytes(2 * (self.layout.texture_bytes() + self.front().tiles.size()))
    }

    /// Tiles across and down.
    pub fn tiles(&self) -> UVec2 {
        UVec2::new(self.layout.width_texels, self.layout.height_tiles)
    }

    pub fn tile_count(&self) -> u64 {
        u64::from(self.layout.width_texels) * u64::from(self.layout.height_tiles)
    }

    pub fn tile_rows(&self) -> u32 {
        1 << self.layout.tile_shift
    }

    pub fn tile_size(&self) -> UVec2 {
        UVec2::new(Self::TEXEL_CELLS, self.tile_rows())
    }

    /// The bind group through which a shader reads the present generation.
    pub fn group(&self) -> &wgpu::BindGroup {
        &self.front().group
    }

    /// Whether shaders can tell empty tiles by their flags.
    pub fn has_flags(&self) -> bool {
        self.last_step.is_some()
    }

    /// Each layer of the textures holds `1 << layer_shift` rows.
    pub(in crate::gpu) fn layer_shift(&self) -> u32 {
        self.layout.layer_shift
    }

    pub(in crate::gpu) fn last_step(&self) -> Option<u32> {
        self.last_step
    }

    pub(in crate::gpu) fn front(&self) -> &Side {
        &self.sides[self.front]
    }

    pub(in crate::gpu) fn back(&self) -> &Side {
        &self.sides[self.back_index()]
    }

    pub(in crate::gpu) fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    pub(in crate::gpu) fn back_index(&self) -> usize {
        1 - self.front
    }

    /// Makes the back the front. `step` is the number of generations by which a step has advanced
    /// it, or `None` if something else wrote it.
    pub(in crate::gpu) fn swap(&mut self, step: Option<u32>) {
        self.front = self.back_index();
        self.last_step = step;
    }

    /// Marks the tiles' flags as out of date. It must follow any write that is not a whole step,
    /// and any change of rule or edges.
    pub fn forget_flags(&mut self) {
        self.last_step = None;
    }

    /// Finds rows in the texture array. Gives the place of the first, and how many of them lie in
    /// the same layer.
    pub(in crate::gpu) fn locate(&self, rows: Range<u32>) -> (wgpu::Origin3d, u32) {
        let layer_rows = 1 << self.layout.layer_shift;
        let origin =
            wgpu::Origin3d { x: 0, y: rows.start % layer_rows, z: rows.start / layer_rows };
        (origin, (layer_rows - origin.y).min(rows.end - rows.start))
    }
}

/// Names the texel at `origin` as one end of a copy.
pub(in crate::gpu) fn texel_at(
    texture: &wgpu::Texture,
    origin: wgpu::Origin3d,
) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
}

impl Side {
    fn new(gpu: &Gpu, layout: Layout, uniform: &wgpu::Buffer) -> Option<Self> {
        let usage = TextureUsages::STORAGE_BINDING
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let texture = gpu.try_allocate(|| {
            gpu.texture("cells", layout.extent(), wgpu::TextureFormat::Rgba32Uint, usage)
        })?;
        let tile_bytes = 4 * u64::from(layout.width_texels) * u64::from(layout.height_tiles);
        let tiles =
            gpu.try_allocate(|| gpu.buffer("tile flags", tile_bytes, BufferUsages::STORAGE))?;
        let cells = texture.create_view(&Default::default());
        let group = bind(gpu, Grid::BINDINGS, &[uniform, &cells, &tiles]);
        Some(Self { texture, cells, tiles, group })
    }
}

#[cfg(test)]
mod tests {
    use super::Layout as Grid;
    use crate::gpu::shader::assert_same_layout;

    #[test]
    fn the_layout_matches_the_shader() {
        assert_same_layout!(
            crate::gpu::Shader::new("read::count"),
            Grid {
                width,
                height,
                width_texels,
                height_tiles,
                layer_shift,
                tile_shift,
                repeat,
                repeat_tail
            }
        );
    }
}
