//! The GPU engine's side of the picture: kernels write the counts and the change maps.

use glam::I64Vec2;

use super::task::Task;
use super::{GpuEngine, lod_kernels};
use crate::engine::{
    BlockCheck, CellSource, CountRequest, CountTarget, StampMap, StampRequest, Texels,
};
use crate::gpu::{Area, CellCheck, ChangeMap, Gpu, StampLayout};

impl CellSource for GpuEngine {
    fn is_ready(&mut self) -> bool {
        true
    }

    fn works_apart(&self) -> bool {
        false
    }

    fn cost(&self, request: CountRequest) -> u64 {
        let Some(cells) = Area::of(request.cells, self.place) else { return 0 };
        let tiles = cells.in_blocks(self.grid.tile_size()).count().min(self.tiles_in_use());
        let read = tiles * u64::from(self.grid.tile_rows());
        read * if request.finds_activity { 8 } else { 2 } + 2 * request.texel_count()
    }

    fn count_into(&mut self, request: CountRequest, target: CountTarget) {
        let Some(cells) = Area::of(request.cells, self.place) else { return };
        let is_sparse = self.grid.has_flags() && self.tiles_in_use() < self.grid.tile_count() / 2;
        let width = self.grid.size().width;
        let config = match request.texels {
            Texels::Bits | Texels::Cells(_) => self.stepper.config(),
            _ => self.config_for(|config| lod_kernels::kernel(request, config, width, None)),
        };
        let batch = self.slices.batch();
        if is_sparse {
            batch.note_overcharge();
        }
        lod_kernels::encode(
            batch,
            (&self.grid, config),
            self.cell_map.as_ref(),
            (request, cells),
            target,
        );
    }

    fn map_blocks(&mut self, layout: Option<StampLayout>) -> bool {
        let (map, place) = (layout.and_then(|it| ChangeMap::new(&self.gpu, it)), self.place);
        if let (Some(map), Some((old, from))) = (&map, &self.block_map) {
            let corner = I64Vec2::new(from.left - place.left, from.top - place.top);
            map.inherit(self.slices.batch(), old, corner);
        }
        self.block_map = map.map(|map| (map, place));
        self.block_map.is_some()
    }

    fn check_blocks(&mut self, check: BlockCheck) {
        if let Some((map, _)) = &mut self.block_map {
            map.number += 1;
            self.tasks.push_back(Task::Check { stamp: check.stamp(), top: 0 });
        }
    }

    fn check_cells(
        &mut self,
        CellCheck { layout, strips, place, number, stamps }: CellCheck,
    ) -> bool {
        let (kept, tiles_in_use) =
            (self.cell_map.take().filter(|map| map.layout == layout), self.tiles_in_use());
        self.cell_map = kept.or_else(|| ChangeMap::new(&self.gpu, layout));
        let Some(map) = &mut self.cell_map else { return false };
        // The shift keeps many laps of the map, so that tags can tell them apart.
        let first = layout.first_strip((place.left, place.top));
        let shift = first.rem_euclid(layout.size.as_i64vec2() * 256).as_uvec2();
        (map.shift, map.number) = (shift, number);
        let batch = self.slices.batch();
        batch.spend(map.cost(&self.grid, strips, tiles_in_use));
        map.check(batch, &self.grid, strips, stamps);
        true
    }

    fn forget_changes(&mut self) {
        (self.block_map, self.cell_map) = (None, None);
    }

    fn stamps(&mut self, _: &Gpu, request: StampRequest) -> Option<StampMap> {
        let (map, place) = self.block_map.as_ref()?;
        Some(StampMap::of_grid(map.stamps.clone(), map.layout, *place, request.elapsed))
    }
}
