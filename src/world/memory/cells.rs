//! The change map of the single cells in a close-up. It wraps around, and follows the view.

use glam::UVec2;

use crate::gpu::{Area, CellCheck, Grid, Stamp, StampLayout};
use crate::life::Rect;
use crate::world::World;

pub struct CellMemory {
    pub layout: StampLayout,
    /// The number of the latest check.
    number: u32,
    latest: Option<Check>,
    /// Whether the world has moved since the latest check, with no close-up to check.
    has_gap: bool,
    /// Whether the engine has had no room for the map.
    is_refused: bool,
}

/// The state of the world that a check saw, and the strips that it covered.
#[derive(Clone, Copy, PartialEq)]
struct Check {
    revision: u64,
    edit_revision: u64,
    epoch: u64,
    place: Rect,
    strips: Area,
}

impl CellMemory {
    pub fn new(layout: StampLayout) -> Self {
        // A new map's tags are zero, and must not pass for those of the last check.
        Self { layout, number: 1, latest: None, has_gap: false, is_refused: false }
    }

    /// Whether the map is up to date.
    pub fn is_current(&self, world: &World) -> bool {
        let is_current = |it: Check| (it.revision, it.epoch) == (world.revision, world.epoch);
        !self.is_refused && self.latest.is_some_and(is_current)
    }

    /// In place of a check, while there is no close-up.
    pub fn skip(&mut self, world: &World) {
        self.has_gap |= self.latest.is_some_and(|latest| latest.revision != world.revision);
    }

    /// Checks the cells of `rect` unless that is done already, and says whether it did. A close-up is
    /// small, so the budget's room does not matter.
    pub fn check(&mut self, world: &mut World, rect: Rect, now: Stamp) -> bool {
        // With no grid, the close-up itself stands for one.
        let stand_in = rect.aligned(Grid::TEXEL_CELLS.into()).intersection(world.place());
        let (layout, place) =
            (self.layout, stand_in.filter(|_| world.is_on_hashlife()).unwrap_or(world.place()));
        let Some(area) = Area::of(rect, place).filter(|_| !self.is_refused) else { return false };
        // Whole squares of a texel's width, so that a pan seldom changes them.
        let squares = area.in_blocks(UVec2::splat(Grid::TEXEL_CELLS));
        let [min, max] = [squares.min, squares.max].map(|corner| corner * Grid::TEXEL_CELLS);
        let strips =
            Area { min, max: max.min(Area::whole(place).max) }.in_blocks(layout.strip_size());
        let strips = Area { max: strips.max.min(strips.min + layout.size), ..strips };
        let World { revision, edit_revision, epoch, .. } = *world;
        let check = Check { revision, edit_revision, epoch, place, strips };
        let before = self.latest.replace(check);
        if before == Some(check) {
            return false;
        }
        // Skipping a number makes every strip unknown.
        let has_moved = before.is_none_or(|before| before.revision != revision);
        self.number += u32::from(has_moved) + u32::from(std::mem::take(&mut self.has_gap));
        let is_edited = before.is_some_and(|before| before.edit_revision != edit_revision);
        let stamps = [if is_edited { now.guessed() } else { now }, now.guessed()];
        let check = CellCheck { layout, strips, place, number: self.number, stamps };
        self.is_refused = !world.source().is_some_and(|source| source.check_cells(check));
        true
    }
}
