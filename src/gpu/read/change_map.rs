//! Keeps a change map on the device. `gpu/stamps.rs` describes such maps.

use bytemuck::{Pod, Zeroable};
use glam::{I64Vec2, UVec2};
use wgpu::{BufferUsages, TextureUsages};

use crate::gpu::grid::texel_at;
use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Area, Batch, Gpu, Grid, Shader, Stamp, StampLayout};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
const BINDINGS: &[Binding] = &[Binding::Write(FORMAT), Binding::WriteBuffer, Binding::WriteBuffer];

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
    pub layout: StampLayout,
    /// Added to a strip of the grid, it gives that strip's place in the map.
    pub shift: UVec2,
    /// The number of the latest check.
    pub number: u32,
    pub stamps: wgpu::TextureView,
    pub tags: wgpu::Buffer,
    kernel: BoundKernel,
}

impl ChangeMap {
    /// `None` if the device cannot hold it.
    pub fn new(gpu: &Gpu, layout: StampLayout) -> Option<Self> {
        let [width, height] = layout.texture_size().into();
        let strips = Area::at_origin(layout.size).count();
        let signature_bytes = 16 * strips * u64::from(layout.strip_size().y / layout.fold());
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
        let kernel = kernel(layout).bind(gpu, &[&stamps, &tags, &signatures]);
        // A tag of zeros must not pass for that of the last check.
        Some(Self { layout, shift: UVec2::ZERO, number: 1, stamps, tags, kernel })
    }

    /// The cost of checking these strips, in a grid that has about `tiles_in_use`.
    pub fn cost(&self, grid: &Grid, strips: Area, tiles_in_use: u64) -> u64 {
        let rows = u64::from(self.layout.strip_size().y);
        let read = (strips.count() * rows).min(tiles_in_use * u64::from(grid.tile_rows()));
        let blocks = (read * u64::from(Grid::TEXEL_CELLS)) >> (2 * self.layout.level);
        8 * strips.count() + 2 * read + 4 * read / u64::from(self.layout.fold()) + blocks
    }

    /// Encodes part of the check [`number`](Self::number). Blocks that have changed get `stamp`. A
    /// strip that the check before left out gets `first_stamp` all over.
    pub fn check(&self, batch: &mut Batch, grid: &Grid, strips: Area, stamps: [Stamp; 2]) {
        let [stamp, first_stamp] = stamps.map(Stamp::bits);
        let check = Check {
            first: strips.min.into(),
            shift: self.shift.into(),
            map_size: self.layout.size.into(),
            width: strips.size().x,
            stamp,
            number: self.number,
            trust_flags: grid.has_flags().into(),
            layer_width: self.layout.layer_width(),
            first_stamp,
        };
        batch.dispatch(&self.kernel, grid, &check, strips.size());
    }

    /// Copies the stamps from the map of another grid, whose corner is at the cell `corner` of this
    /// map's.
    pub fn inherit(&self, batch: &mut Batch, old: &Self, corner: I64Vec2) {
        let origin = |texel: UVec2| wgpu::Origin3d { x: texel.x, y: texel.y, z: 0 };
        for (from, to) in self.layout.inherited(old.layout, corner) {
            batch.commands().copy_texels(
                texel_at(old.stamps.texture(), origin(from.min)),
                texel_at(self.stamps.texture(), origin(to)),
                from.size().into(),
            );
        }
    }
}

fn kernel(layout: StampLayout) -> Kernel {
    let shader = Shader::new("read::stamp_changes")
        .with_number("LEVEL", layout.level)
        .with_number("LAYERS", layout.layers)
        .with_number("STRIP_ROWS", layout.strip_size().y)
        .with_number("FOLD", layout.fold());
    Kernel { shader, bindings: BINDINGS }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::gpu::shader::assert_same_layout;
    use crate::gpu::{Pacer, Readback, Upload};
    use crate::life::{Pattern, Rect, Size};

    /// Between two checks, lone cells and 2×2 blocks are flipped here and there in a soup.
    #[test]
    fn every_layer_stamps_just_the_blocks_that_hold_a_change() {
        let (size, gpu) = (Size::new(1100, 700), &Gpu::for_tests());
        let (place, pacer) = (Rect::between(0, 0, 1100, 700), &mut Pacer::for_tests());
        let mut rng = fastrand::Rng::with_seed(2);
        let mut cell = || (rng.i64(0..1099), rng.i64(0..699));
        let before = HashSet::from_iter((0..9000).map(|_| cell()));
        let square = |(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let mut changes = HashSet::<_>::from_iter((0..12).flat_map(|_| square(cell())));
        changes.extend((0..12).map(|_| cell()));
        let grids = [before.clone(), &before ^ &changes].map(|cells| {
            let mut grid = Grid::new(gpu, size).unwrap();
            let mut upload = Upload::new(place, Pattern::from_iter(cells));
            pacer.block_on(|batch| upload.advance(batch, &mut grid).then_some(()));
            grid
        });
        for level in 1..=7 {
            let layout = StampLayout::new(level, 8, grids[0].whole().max);
            let (strips, mut map) =
                (Area::at_origin(layout.size), ChangeMap::new(gpu, layout).unwrap());
            let (mut batch, texture) = (pacer.batch(), map.stamps.texture().clone());
            for (grid, stamp) in grids.iter().zip([Stamp::NONE, Stamp::after(6)]) {
                map.number += 1;
                map.check(&mut batch, grid, strips, [stamp, Stamp::NONE]);
            }
            let extent = [texture.width(), texture.height()];
            let read =
                Readback::of_texels(batch.commands(), &texture, wgpu::Origin3d::ZERO, extent);
            pacer.submit(batch);
            gpu.wait().unwrap();
            let stamps: Vec<u32> = bytemuck::pod_collect_to_vec(&read.try_take().unwrap().unwrap());
            let stamped = (0..).zip(stamps).filter(|(_, stamp)| *stamp == Stamp::after(6).bits());
            let stamped = stamped.map(|(index, _)| (index % extent[0], index / extent[0]));
            let expected = (0..layout.layers).flat_map(|layer| {
                let (left, shift) = (layout.layer_origin(layer).x, level + layer);
                changes.iter().map(move |&(x, y)| (left + (x >> shift) as u32, (y >> shift) as u32))
            });
            assert_eq!(BTreeSet::from_iter(stamped), expected.collect(), "level {level}");
        }
    }

    #[test]
    fn the_check_matches_the_shader() {
        assert_same_layout!(
            kernel(StampLayout::of_cells(UVec2::ONE)).shader,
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
