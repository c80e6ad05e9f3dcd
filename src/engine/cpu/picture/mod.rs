//! The CPU engine's side of the picture. It counts cells on all cores while its worker rests, and
//! uploads the counts.
//!
//! The texels come from `engine/raster/`, and `block_map.rs` keeps the change map of the whole grid.

mod block_map;

use std::time::Duration;

use glam::UVec2;

use super::CpuEngine;
use super::queue::Task;
use crate::cpu::dense::{Bitmap, DenseGrid, Method, Outlook, Tile};
use crate::engine::raster::{self, CellMap, Raster};
use crate::engine::{
    BlockCheck, CellSource, CountRequest, CountTarget, StampMap, StampRequest, Texels,
};
use crate::gpu::{Area, CellCheck, Gpu, StampLayout};
use crate::life::Rect;
use block_map::BlockMap;

/// What these cost, in generations of the same cells.
const OUTLOOK_COST: u64 = 32;
const ROWS_COST: u64 = 12;
const CHECK_COST: u64 = 48;

/// The worker's two change maps.
#[derive(Default)]
pub struct ChangeMaps {
    blocks: Option<BlockMap>,
    cells: Option<CellMap>,
}

/// The copy on the device of the whole grid's change map.
pub struct StampTexture {
    layout: StampLayout,
    /// Where the grid lay that it maps.
    place: Rect,
    texture: Option<wgpu::TextureView>,
    /// For each layer: the blocks that have been uploaded since the last check.
    fresh: Vec<Option<Area>>,
}

impl Raster for DenseGrid {
    fn method(&self) -> Method {
        self.method()
    }

    fn unfold(&self, tile: Tile, bitmap: &mut Bitmap) -> bool {
        self.unfold(tile, bitmap)
    }

    fn look_ahead(&self, tile: Tile, outlook: &mut Outlook) -> bool {
        self.look_ahead(tile, outlook)
    }
}

impl CellSource for CpuEngine {
    fn is_ready(&mut self) -> bool {
        // A small grid has no placeholders to show meanwhile, and its jobs are short.
        let is_small = OUTLOOK_COST * self.queue.forecast.cost_in_use() < self.queue.pace() / 2;
        self.queue.wait(if is_small { Duration::MAX } else { self.queue.slice_time * 3 / 2 })
    }

    fn works_apart(&self) -> bool {
        self.queue.has_thread()
    }

    fn cost(&self, request: CountRequest) -> u64 {
        let looks_ahead = request.finds_activity || matches!(request.texels, Texels::Cells(_));
        let reading = if looks_ahead { OUTLOOK_COST } else { ROWS_COST };
        reading * self.cost_of_cells(request.cells.area()) + request.texel_count()
    }

    fn count_into(&mut self, request: CountRequest, target: CountTarget) {
        let state = self.queue.state();
        let Some(cells) = request.cells.intersection(state.place) else { return };
        let (corner, map) = ((state.place.left, state.place.top), state.maps.cells.as_ref());
        let (size, words) =
            raster::count(&state.grid, corner, map, CountRequest { cells, ..request });
        let min = target.corner / UVec2::new(request.texels.blocks_a_texel(), 1);
        target.gpu.upload(
            target.texture,
            Area { min, max: min + size },
            bytemuck::cast_slice(&words),
        );
    }

    fn map_blocks(&mut self, layout: Option<StampLayout>) -> bool {
        let Some(layout) = layout else { return false };
        let (place, fresh) = (self.place, vec![None; layout.layers as usize]);
        self.stamps = Some(StampTexture { layout, place, texture: None, fresh });
        self.queue.push(Task::whole(
            layout.texture_size().element_product().into(),
            move |state| {
                state.maps.blocks = Some(BlockMap::new(layout, place, state.maps.blocks.take()));
            },
        ));
        true
    }

    fn check_blocks(&mut self, check: BlockCheck) {
        let Some(stamps) = &mut self.stamps else { return };
        stamps.fresh.fill(None);
        let bands = (self.place.height as usize).div_ceil(Tile::MAX_ROWS);
        let cost = CHECK_COST * self.queue.forecast.cost_in_use();
        self.queue.push(Task::in_parts(cost, bands, move |state, bands| {
            if let Some(map) = &mut state.maps.blocks {
                map.check(&state.grid, bands, check.stamp());
            }
        }));
    }

    fn check_cells(&mut self, check: CellCheck) -> bool {
        let cells = check.strips.count() * u64::from(check.layout.strip_size().element_product());
        self.queue.push(Task::whole(cells / 2, move |state| {
            CellMap::check(&mut state.maps.cells, &state.grid, check);
        }));
        true
    }

    fn forget_changes(&mut self) {
        self.stamps = None;
        self.queue.push(Task::whole(0, |state| state.maps = ChangeMaps::default()));
    }

    fn stamps(&mut self, gpu: &Gpu, request: StampRequest) -> Option<StampMap> {
        let StampTexture { layout, place, ref fresh, .. } = *self.stamps.as_ref()?;
        let first_layer =
            (request.level as u32).saturating_sub(layout.level).min(layout.layers - 1);
        let cells = Area::of(request.cells, place).filter(|_| {
            layout.texture_size().max_element() <= gpu.device.limits().max_texture_dimension_2d
        });
        let stale = Vec::from_iter((first_layer..layout.layers).filter_map(|layer| {
            let blocks = stamps_under(layout, layer, cells?);
            let is_fresh = fresh[layer as usize].is_some_and(|fresh| fresh.union(blocks) == fresh);
            (!is_fresh).then_some((layer, blocks))
        }));
        if !stale.is_empty() && !self.queue.has_tasks() && self.is_ready() {
            let (state, stamps) = (self.queue.state(), self.stamps.as_mut()?);
            let format = wgpu::TextureFormat::R32Uint;
            let texture = stamps
                .texture
                .get_or_insert_with(|| gpu.canvas("stamps", layout.texture_size(), format));
            for (layer, blocks) in stale {
                let [min, max] =
                    [blocks.min, blocks.max].map(|corner| corner + layout.layer_origin(layer));
                let texels = Area { min, max };
                gpu.upload(
                    texture,
                    texels,
                    bytemuck::cast_slice(&state.maps.blocks.as_ref()?.read(texels)),
                );
                stamps.fresh[layer as usize] = Some(blocks);
            }
        }
        Some(StampMap::of_grid(
            self.stamps.as_ref()?.texture.clone()?,
            layout,
            place,
            request.elapsed,
        ))
    }
}

/// The blocks of a layer that a filter reads for these cells, rounded out so that a pan seldom
/// changes them.
fn stamps_under(layout: StampLayout, layer: u32, cells: Area) -> Area {
    const PAGE: u32 = 64;
    let blocks = cells.in_blocks(UVec2::splat(1 << (layout.level + layer)));
    let padded = Area { min: blocks.min.saturating_sub(UVec2::splat(2)), max: blocks.max + 2 };
    let pages = padded.in_blocks(UVec2::splat(PAGE));
    Area { min: pages.min * PAGE, max: (pages.max * PAGE).min(layout.layer_size(layer)) }
}
