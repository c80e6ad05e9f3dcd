//! Keeps a copy of some of a grid's cells on the device, to be put back later.

use glam::UVec2;

use crate::gpu::grid::{array_extent, texel_at};
use crate::gpu::{Area, Batch, Gpu, Grid};
use crate::units::Bytes;

/// The cells of an area, widened to whole texels. It fits only grids of the size it was made for.
#[derive(Clone)]
pub struct Snapshot {
    texture: wgpu::Texture,
    /// Where its first texel lies in the grid's texture.
    corner: wgpu::Origin3d,
    layers: u32,
}

/// A copy between a grid and a snapshot, a few layers at a time.
pub struct CopyJob {
    snapshot: Snapshot,
    restores: bool,
    layers_done: u32,
}

impl Snapshot {
    /// Allocates a snapshot for an area. `None` if the device has no room for it.
    pub fn new(gpu: &Gpu, grid: &Grid, area: Area) -> Option<Self> {
        let (corner, [width, rows, layers]) = Self::layout(grid, area);
        let extent = array_extent(width, rows, layers);
        let usage = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        let format = wgpu::TextureFormat::Rgba32Uint;
        let texture = gpu.try_allocate(|| gpu.texture("snapshot", extent, format, usage))?;
        Some(Self { texture, corner, layers })
    }

    pub fn memory_for(grid: &Grid, area: Area) -> Bytes {
        Bytes(16 * Self::layout(grid, area).1.map(u64::from).iter().product::<u64>())
    }

    pub fn memory(&self) -> Bytes {
        Bytes(16 * self.layer_texels() * u64::from(self.layers))
    }

    /// The box of the texture array that holds an area: its corner and its size. An area that spans
    /// layers takes all their rows, so that it is one box.
    fn layout(grid: &Grid, area: Area) -> (wgpu::Origin3d, [u32; 3]) {
        let layer_rows = 1 << grid.layer_shift();
        let blocks = area.in_blocks(UVec2::new(Grid::TEXEL_CELLS, layer_rows));
        let (y, rows) = match blocks.size().y {
            1 => (area.min.y % layer_rows, area.size().y),
            _ => (0, layer_rows),
        };
        let corner = wgpu::Origin3d { x: blocks.min.x, y, z: blocks.min.y };
        (corner, [blocks.size().x, rows, blocks.size().y])
    }

    fn layer_texels(&self) -> u64 {
        u64::from(self.texture.width()) * u64::from(self.texture.height())
    }

    pub fn take(&self) -> CopyJob {
        CopyJob { snapshot: self.clone(), restores: false, layers_done: 0 }
    }

    pub fn restore(&self) -> CopyJob {
        CopyJob { restores: true, ..self.take() }
    }
}

impl CopyJob {
    /// Whether it goes from the snapshot to the grid.
    pub fn restores(&self) -> bool {
        self.restores
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.layers_done) / f64::from(self.snapshot.layers)
    }

    /// Copies as much as the batch has room for, and says whether that was all.
    pub fn advance(&mut self, batch: &mut Batch, grid: &mut Grid) -> bool {
        let Snapshot { ref texture, corner, layers } = self.snapshot;
        while self.layers_done < layers && batch.has_room() {
            let cost = |layers| Batch::PASS_COST + u64::from(layers) * self.snapshot.layer_texels();
            let count = batch.afford(layers - self.layers_done, cost);
            // wgpu 30 panics over a copy of several layers that were last used in different ways.
            for z in self.layers_done..self.layers_done + count {
                let kept = texel_at(texture, wgpu::Origin3d { x: 0, y: 0, z });
                let live =
                    texel_at(&grid.front().texture, wgpu::Origin3d { z: corner.z + z, ..corner });
                let (from, to) = if self.restores { (kept, live) } else { (live, kept) };
                batch.commands().copy_texels(from, to, [texture.width(), texture.height()]);
            }
            self.layers_done += count;
        }
        if self.restores {
            grid.forget_flags();
        }
        self.layers_done == layers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::{Download, Pacer, Query, SoupJob};
    use crate::life::{Density, Size, Soup};

    #[test]
    fn a_whole_grid_is_kept_in_the_batch_that_has_kept_parts_of_it() {
        let (gpu, size) = (Gpu::for_tests(), Size::new(100, 500));
        let (mut grid, mut pacer) = (Grid::new(&gpu, size).unwrap(), Pacer::for_tests());
        let soups = [1, 2].map(|seed| Soup::new(seed, Density::HALF, size));
        let whole = Snapshot::new(&gpu, &grid, grid.whole()).unwrap();
        let mut batch = pacer.batch();
        assert!(SoupJob::new(&gpu, &grid, size.centred(), soups[0]).advance(&mut batch, &mut grid));
        crate::gpu::CountQuery::new(&gpu, 0).encode(&mut batch, &grid);
        for top in [70, 200, 330] {
            let area = Area { min: UVec2::new(0, top), max: UVec2::new(9, top + 9) };
            assert!(
                Snapshot::new(&gpu, &grid, area).unwrap().take().advance(&mut batch, &mut grid)
            );
        }
        assert!(whole.take().advance(&mut batch, &mut grid));
        assert!(SoupJob::new(&gpu, &grid, size.centred(), soups[1]).advance(&mut batch, &mut grid));
        assert!(whole.restore().advance(&mut batch, &mut grid));
        pacer.submit(batch);
        let mut download = Download::new(size.centred(), size.centred(), Bytes::UNLIMITED);
        let cells = pacer.block_on(|batch| {
            download.encode(batch, &grid);
            download.try_take().unwrap()
        });
        assert_eq!(cells, Some(soups[0].to_pattern()));
    }
}
