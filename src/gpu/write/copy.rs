//! Copies cells within a grid, or from one to another.

use glam::UVec2;

use crate::gpu::grid::texel_at;
use crate::gpu::{Area, Batch, Grid};
use crate::life::Rect;

/// Copies the texels under an area from the back of a grid to its front.
pub(in crate::gpu) fn bring_to_front(batch: &mut Batch, grid: &mut Grid, area: Area) {
    let mut texels = area.in_blocks(UVec2::new(Grid::TEXEL_CELLS, 1));
    batch.spend(texels.count());
    while texels.size().y > 0 {
        let (origin, height) = grid.locate(texels.min.y..texels.max.y);
        let origin = wgpu::Origin3d { x: texels.min.x, ..origin };
        let [from, to] = [grid.back(), grid.front()].map(|side| texel_at(&side.texture, origin));
        batch.commands().copy_texels(from, to, [texels.size().x, height]);
        texels.min.y += height;
    }
    grid.forget_flags();
}

/// Copies the cells that two grids have in common into the second, which must be empty. Each grid
/// comes with its place on the plane. Their left edges and their widths must be whole texels.
pub fn copy_overlap(batch: &mut Batch, from: (&Grid, Rect), to: (&mut Grid, Rect)) {
    let ((source, old), (target, new)) = (from, to);
    let (left, right) = (old.left.max(new.left), old.right().min(new.right()));
    let (mut y, bottom) = (old.top.max(new.top), old.bottom().min(new.bottom()));
    let texels = |cells: i64| cells as u32 / Grid::TEXEL_CELLS;
    while y < bottom && left < right {
        let locate = |grid: &Grid, place: Rect| {
            let (origin, rows) = grid.locate((y - place.top) as u32..(bottom - place.top) as u32);
            (wgpu::Origin3d { x: texels(left - place.left), ..origin }, rows)
        };
        let ((source_origin, source_rows), (target_origin, target_rows)) =
            (locate(source, old), locate(target, new));
        let (width, height) = (texels(right - left), source_rows.min(target_rows));
        batch.commands().copy_texels(
            texel_at(&source.front().texture, source_origin),
            texel_at(&target.front().texture, target_origin),
            [width, height],
        );
        batch.spend(u64::from(width) * u64::from(height));
        y += i64::from(height);
    }
    target.forget_flags();
}
