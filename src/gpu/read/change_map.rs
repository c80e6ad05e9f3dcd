//! Remembers when each block of a grid last changed. Trails, ages and the history are drawn from it.
//!
//! A *check* compares each block with a signature from the check before, and gives a *stamp* to
//! those that differ. `shaders/common/stamps.wgsl` has the formats. The map stays on the device.

use bytemuck::{Pod, Zeroable};
use glam::{I64Vec2, UVec2};
use wgpu::{BufferUsages, TextureUsages};

use crate::gpu::grid::texel_at;
use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Area, Batch, Gpu, Grid, Shader};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
const BINDINGS: &[Binding] = &[Binding::Write(FORMAT), Binding::WriteBuffer, Binding::WriteBuffer];
/// The most blocks in a map of a whole grid. Its texture then takes 32 MiB.
const MAX_BLOCKS: u64 = 1 << 22;
/// With these, the coarsest blocks are 128 times as wide as the finest.
const LAYERS: u32 = 8;

/// When a block changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// Leaves a block's stamp as it is.
    pub const NONE: Self = Self(0);
    /// The most generations that a stamp can count.
    pub const MAX_AGE: u64 = 1 << 30;

    /// For a change that was seen so many generations after the map began.
    pub fn after(generations: u64) -> Self {
        Self(2 * (generations as u32 + 1))
    }

    /// The same time, for a change that the rule did not make.
    pub fn guessed(self) -> Self {
        Self(self.0 | 1)
    }

    pub fn bits(self) -> u32 {
        self.0
    }
}

/// As in `shaders/read/stamp_changes.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Check {
    first: [u32; 2],
    shift: [u32; 2],
    map_size: [u32; 2],
    width: u32,
    stamp: u32,
    number: u32,
    trust_flags: u32,
    layer_width: u32,
    first_stamp: u32,
}

pub struct ChangeMap {
    /// A block has `1 << level` cells a side.
    pub level: u32,
    pub layers: u32,
    /// In strips.
    pub size: UVec2,
    /// Added to a strip of the grid, it gives that strip's place in the map.
    pub shift: UVec2,
    /// The number of the latest check.
    pub number: u32,
    pub stamps: wgpu::TextureView,
    pub tags: wgpu::Buffer,
    kernel: BoundKernel,
}

impl ChangeMap {
    /// A map of a whole grid, in as small blocks as are cheap to check. `None` if the device cannot
    /// hold one.
    pub fn of_blocks(gpu: &Gpu, grid: &Grid) -> Option<Self> {
        let finest = if grid.size().area() <= MAX_BLOCKS { 1 } else { 2 };
        let mut levels = finest..=Grid::TEXEL_CELLS.ilog2();
        levels.find_map(|level| {
            let blocks = grid.whole().in_blocks(UVec2::splat(1 << level)).count();
            let is_last = 1 << level == Grid::TEXEL_CELLS;
            let size = grid.whole().in_blocks(strip_size(level)).max;
            (blocks <= MAX_BLOCKS || is_last).then(|| Self::new(gpu, level, LAYERS, size))?
        })
    }

    /// A map of single cells, which wraps around and can follow an area of this size.
    pub fn of_cells(gpu: &Gpu, cells: UVec2) -> Option<Self> {
        Self::new(gpu, 0, 1, Area { min: UVec2::ZERO, max: cells }.in_blocks(strip_size(0)).max)
    }

    fn new(gpu: &Gpu, level: u32, layers: u32, size: UVec2) -> Option<Self> {
        let width = layer_width(size, level) * layers.min(2);
        let height = (size.y * strip_size(level).y) >> level;
        let strips = u64::from(size.x) * u64::from(size.y);
        let signature_bytes = 16 * strips * u64::from(strip_size(level).y / fold(level));
        let limits = gpu.device.limits();
        if width.max(height) > limits.max_texture_dimension_2d
            || signature_bytes > limits.max_storage_buffer_binding_size
        {
            return None;
        }
        let usage = TextureUsages::STORAGE_BINDING
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let (texture, tags, signatures) = gpu.try_allocate(|| {
            (
                gpu.texture("stamps", [width, height, 1], FORMAT, usage),
                gpu.buffer("strip tags", 8 * strips, BufferUsages::STORAGE),
                gpu.buffer("signatures", signature_bytes, BufferUsages::STORAGE),
            )
        })?;
        let stamps = texture.create_view(&Default::default());
        let kernel = kernel(level, layers).bind(gpu, &[&stamps, &tags, &signatures]);
        // A tag of zeros must not pass for that of the last check.
        Some(Self { level, layers, size, shift: UVec2::ZERO, number: 1, stamps, tags, kernel })
    }

    /// In cells.
    pub fn strip_size(&self) -> UVec2 {
        strip_size(self.level)
    }

    /// The first column of a layer in the texture.
    pub fn layer_origin(&self, layer: u32) -> u32 {
        let all = 2 * layer_width(self.size, self.level);
        all - (all >> layer)
    }

    /// The blocks of a layer, across and down.
    pub fn layer_size(&self, layer: u32) -> UVec2 {
        let cells = Area { min: UVec2::ZERO, max: self.size * self.strip_size() };
        cells.in_blocks(UVec2::splat(1 << (self.level + layer))).max
    }

    /// The cost of checking these strips, in a grid that has about `tiles_in_use`.
    pub fn cost(&self, grid: &Grid, strips: Area, tiles_in_use: u64) -> u64 {
        let rows = u64::from(self.strip_size().y);
        let read = (strips.count() * rows).min(tiles_in_use * u64::from(grid.tile_rows()));
        let blocks = (read * u64::from(Grid::TEXEL_CELLS)) >> (2 * self.level);
        8 * strips.count() + 2 * read + 4 * read / u64::from(fold(self.level)) + blocks
    }

    /// Encodes part of the check [`number`](Self::number). Blocks that have changed get `stamp`. A
    /// strip that the check before left out gets `first_stamp` all over.
    pub fn check(&self, batch: &mut Batch, grid: &Grid, strips: Area, stamps: [Stamp; 2]) {
        let [stamp, first_stamp] = stamps.map(Stamp::bits);
        let check = Check {
            first: strips.min.into(),
            shift: self.shift.into(),
            map_size: self.size.into(),
            width: strips.size().x,
            stamp,
            number: self.number,
            trust_flags: grid.has_flags().into(),
            layer_width: layer_width(self.size, self.level),
            first_stamp,
        };
        batch.dispatch(&self.kernel, grid, &check, strips.size());
    }

    /// Copies the stamps from the map of another grid, whose corner is at the cell `corner` of this
    /// map's. Blocks that do not line up go to the nearest.
    pub fn inherit(&self, batch: &mut Batch, old: &Self, corner: I64Vec2) {
        for layer in 0..self.layers {
            let level = self.level + layer;
            let Some(source) = level.checked_sub(old.level).filter(|&it| it < old.layers) else {
                continue;
            };
            let offset: I64Vec2 = (corner + (1 << level >> 1)) >> level;
            let min = offset.max(I64Vec2::ZERO);
            let max = (offset + old.layer_size(source).as_i64vec2())
                .min(self.layer_size(layer).as_i64vec2());
            if min.cmplt(max).all() {
                let origin = |block: I64Vec2, left: u32| wgpu::Origin3d {
                    x: left + block.x as u32,
                    y: block.y as u32,
                    z: 0,
                };
                let [width, height] = (max - min).as_uvec2().into();
                batch.encoder().copy_texture_to_texture(
                    texel_at(old.stamps.texture(), origin(min - offset, old.layer_origin(source))),
                    texel_at(self.stamps.texture(), origin(min, self.layer_origin(layer))),
                    wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                );
            }
        }
    }
}

/// A strip holds at least four rows of blocks, so that it can stamp the coarser layers seldom.
fn strip_size(level: u32) -> UVec2 {
    UVec2::new(Grid::TEXEL_CELLS, (4 << level).max(16))
}

/// The rows of cells in a row of signatures. A block's signature is its cells, or at least 16 bits.
fn fold(level: u32) -> u32 {
    match level {
        0..=2 => 1,
        3 => 4,
        _ => 1 << level,
    }
}

/// The width of the first layer, which every later layer halves exactly.
fn layer_width(size: UVec2, level: u32) -> u32 {
    ((size.x * Grid::TEXEL_CELLS) >> level).next_multiple_of(1 << (LAYERS - 1))
}

fn kernel(level: u32, layers: u32) -> Kernel {
    let shader = Shader::new("read::stamp_changes")
        .with_number("LEVEL", level)
        .with_number("LAYERS", layers)
        .with_number("STRIP_ROWS", strip_size(level).y)
        .with_number("FOLD", fold(level));
    Kernel { shader, bindings: BINDINGS }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::gpu::shader::assert_same_layout;
    use crate::gpu::{GpuError, Pacer, Readback, Upload};
    use crate::life::{Pattern, Rect, Size};

    /// Between two checks, lone cells and 2×2 blocks are flipped here and there in a soup.
    #[test]
    fn every_layer_stamps_just_the_blocks_that_hold_a_change() {
        let (size, gpu) = (Size::new(1100, 700), &Gpu::for_tests());
        let (place, pacer) = (Rect::between(0, 0, 1100, 700), &mut Pacer::for_throughput(gpu));
        let mut rng = fastrand::Rng::with_seed(2);
        let mut cell = || (rng.i64(0..1099), rng.i64(0..699));
        let before = HashSet::from_iter((0..9000).map(|_| cell()));
        let square = |(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let mut changes = HashSet::<_>::from_iter((0..12).flat_map(|_| square(cell())));
        changes.extend((0..12).map(|_| cell()));
        let grids = [before.clone(), &before ^ &changes].map(|cells| {
            let mut grid = Grid::new(gpu, size).unwrap();
            let mut upload = Upload::new(place, Pattern::from_iter(cells));
            let job = |batch: &mut Batch| Ok(upload.advance(batch, &mut grid).then_some(()));
            pacer.block_on::<_, GpuError>(job).map(|()| grid).unwrap()
        });
        for level in 1..=7 {
            let strips = grids[0].whole().in_blocks(strip_size(level));
            let mut map = ChangeMap::new(gpu, level, LAYERS, strips.max).unwrap();
            let (mut batch, texture) = (pacer.batch(), map.stamps.texture().clone());
            for (grid, stamp) in grids.iter().zip([Stamp::NONE, Stamp::after(6)]) {
                map.number += 1;
                map.check(&mut batch, grid, strips, [stamp, Stamp::NONE]);
            }
            let extent = [texture.width(), texture.height()];
            let read = Readback::of_texels(&mut batch, &texture, wgpu::Origin3d::ZERO, extent);
            pacer.submit(batch);
            gpu.wait().unwrap();
            let stamps: Vec<u32> = bytemuck::pod_collect_to_vec(&read.try_take().unwrap().unwrap());
            let stamped = (0..).zip(stamps).filter(|(_, stamp)| *stamp == Stamp::after(6).bits());
            let stamped = stamped.map(|(index, _)| (index % extent[0], index / extent[0]));
            let expected = (0..LAYERS).flat_map(|layer| {
                let (left, shift) = (map.layer_origin(layer), level + layer);
                changes.iter().map(move |&(x, y)| (left + (x >> shift) as u32, (y >> shift) as u32))
            });
            assert_eq!(BTreeSet::from_iter(stamped), expected.collect(), "level {level}");
        }
    }

    #[test]
    fn the_check_matches_the_shader() {
        assert_same_layout!(
            kernel(3, LAYERS).shader,
            Check {
                first,
                shift,
                map_size,
                width,
                stamp,
                number,
                trust_flags,
                layer_width,
                first_stamp
            }
        );
    }
}
