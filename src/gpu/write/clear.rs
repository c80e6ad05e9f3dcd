//! Empties a new grid, in bands.

use crate::gpu::grid::texel_at;
use crate::gpu::{Batch, Grid};

/// Clears a new grid, one layer at a time.
///
/// wgpu clears a texture when it is first used, which for gigabytes would be one long submission.
/// Writing a single texel to a layer makes it clear that layer alone.
#[derive(Default)]
pub struct ClearJob {
    layers_done: u32,
}

impl ClearJob {
    const TEXEL_COST: u64 = 4;

    /// For a grid that is in use already.
    pub fn done(grid: &Grid) -> Self {
        Self { layers_done: 2 * grid.front().texture.depth_or_array_layers() }
    }

    /// Clears as much as the batch has room for, and says whether the grid may be used.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid) -> bool {
        let wgpu::Extent3d { width, height, depth_or_array_layers: layers } =
            grid.front().texture.size();
        let layer_cost = Self::TEXEL_COST * u64::from(width) * u64::from(height);
        if layer_cost * u64::from(layers) < batch.total() {
            self.layers_done = 2 * layers;
        }
        while self.layers_done < 2 * layers && batch.has_room() {
            let texture = &grid.sides()[self.layers_done as usize % 2].texture;
            let origin = wgpu::Origin3d { x: 0, y: 0, z: self.layers_done / 2 };
            let (layout, one_texel) = Default::default();
            batch.gpu().queue.write_texture(texel_at(texture, origin), &[0; 16], layout, one_texel);
            batch.spend(layer_cost);
            batch.note_overcharge();
            self.layers_done += 1;
        }
        self.layers_done == 2 * layers
    }
}
