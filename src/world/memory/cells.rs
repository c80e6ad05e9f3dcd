//! The change map of the single cells in a close-up. It wraps around, and follows the view.

use glam::{I64Vec2, UVec2};

use crate::gpu::{Area, Batch, ChangeMap, Gpu, Grid, Stamp};
use crate::life::Rect;
use crate::world::World;

pub struct CellMemory {
    /// `None` if the device has no room for it.
    map: Option<ChangeMap>,
    /// In cells.
    pub size: UVec2,
    latest: Option<Check>,
    /// Whether the world has moved since the latest check, with no close-up to check.
    has_gap: bool,
}

/// The state of the world that a check saw, and the strips that it covered.
#[derive(Clone, Copy, PartialEq)]
struct Check {
    revision: u64,
    edit_revision: u64,
    place: Rect,
    strips: Area,
}

impl CellMemory {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self { map: ChangeMap::of_cells(gpu, size), size, latest: None, has_gap: false }
    }

    /// The map, if it is up to date.
    pub fn map(&self, world: &World) -> Option<&ChangeMap> {
        let is_current = |it: Check| (it.revision, it.place) == (world.revision, world.place);
        self.map.as_ref().filter(|_| self.latest.is_some_and(is_current))
    }

    /// In place of a check, while there is no close-up.
    pub fn skip(&mut self, world: &World) {
        self.has_gap |= self.latest.is_some_and(|latest| latest.revision != world.revision);
    }

    /// Checks the cells of `rect` unless that is done already, and says whether it did. A close-up is
    /// small, so the batch's room does not matter.
    pub fn check(&mut self, batch: &mut Batch, world: &World, rect: Rect, now: Stamp) -> bool {
        let Some((map, area)) = self.map.as_mut().zip(Area::of(rect, world.place)) else {
            return false;
        };
        // Whole squares of a texel's width, so that a pan seldom changes them.
        let squares = area.in_blocks(UVec2::splat(Grid::TEXEL_CELLS));
        let [min, max] = [squares.min, squares.max].map(|corner| corner * Grid::TEXEL_CELLS);
        let strips = Area { min, max: max.min(world.grid.whole().max) }.in_blocks(map.strip_size());
        let strips = Area { max: strips.max.min(strips.min + map.size), ..strips };
        let World { revision, edit_revision, place, .. } = *world;
        let check = Check { revision, edit_revision, place, strips };
        let before = self.latest.replace(check);
        if before == Some(check) {
            return false;
        }
        // An open grid moves by whole strips, and the map stays where it is on the plane. The shift
        // keeps many laps of the map, so that tags can tell them apart.
        let corner = I64Vec2::new(place.left, place.top).div_euclid(map.strip_size().as_i64vec2());
        map.shift = corner.rem_euclid(map.size.as_i64vec2() * 256).as_uvec2();
        // Skipping a number makes every strip unknown.
        let has_moved = before.is_none_or(|before| before.revision != revision);
        map.number += u32::from(has_moved) + u32::from(std::mem::take(&mut self.has_gap));
        let is_edited = before.is_some_and(|before| before.edit_revision != edit_revision);
        let stamp = if is_edited { now.guessed() } else { now };
        batch.spend(map.cost(&world.grid, strips, world.tiles_in_use()));
        map.check(batch, &world.grid, strips, [stamp, now.guessed()]);
        true
    }
}
