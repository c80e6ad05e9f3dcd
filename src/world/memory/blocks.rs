//! The change map of the whole grid, and when to check it.
//!
//! Two checks that are compared lie a multiple of [`PERIOD`] apart. The world's steps stop there, and
//! wait for the check, which can take several batches.

use glam::{I64Vec2, UVec2};

use super::{PERIOD, Watch};
use crate::gpu::{Area, Batch, ChangeMap, Stamp, Stepper};
use crate::life::Rect;
use crate::world::World;

/// Far from its goal, a world that nobody sees on its way is checked about this often while the
/// distance halves. What it stamps there will be old by then, and need not be timed closely.
const CHECKS_ON_THE_WAY: u64 = 256;

pub struct BlockMemory {
    /// `None` if the device has no room for it.
    pub map: Option<ChangeMap>,
    /// Where the grid that it maps lies on the plane.
    pub place: Rect,
    /// The generation of the latest check.
    pub checked_at: Option<u64>,
    /// The world's edit revision at that check.
    edit_revision: u64,
    /// The generation of the next check, once that is planned.
    due_at: Option<u64>,
    /// For a check that is under way: its stamp, and the first row of strips that is left.
    unfinished: Option<(Stamp, u32)>,
}

impl BlockMemory {
    /// For the world's present grid, with the stamps that `old` has for the same cells.
    pub fn new(batch: &mut Batch, world: &World, old: Option<Self>) -> Self {
        let (map, place) = (ChangeMap::of_blocks(batch.gpu(), &world.grid), world.place);
        if let (Some(map), Some(Self { map: Some(old), place: from, .. })) = (&map, &old) {
            map.inherit(batch, old, I64Vec2::new(from.left - place.left, from.top - place.top));
        }
        Self { map, place, checked_at: None, edit_revision: 0, due_at: None, unfinished: None }
    }

    pub fn is_checking(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn forget_plan(&mut self) {
        self.due_at = None;
    }

    /// Begins a check if one is due, and says whether it did. `was_at_rest` says that the world is
    /// setting out from a generation that was asked for.
    pub fn begin_check(&mut self, world: &World, now: Stamp, was_at_rest: bool) -> bool {
        let is_edited = self.edit_revision != world.edit_revision;
        let stamp = match self.checked_at {
            None => Stamp::NONE,
            // A world that is being drawn on may be edited many times before its next step.
            Some(_) if is_edited && world.owed() == 0 => {
                self.unfinished = None;
                return false;
            }
            Some(_) if is_edited => now.guessed(),
            Some(_) if self.due_at == Some(world.generation) => now,
            Some(checked_at) => {
                // A stop for the next check would break up long steps, or show a generation that
                // flashes. Taking new signatures here avoids it, and misses little.
                let lag = (world.generation - checked_at) % PERIOD;
                let breaks_steps = was_at_rest && lag > 0 && world.owed() >= PERIOD;
                let flashes = world.config().rule.has_b0() && lag % 2 == 1 && world.owed() >= 2;
                if !(breaks_steps || flashes) {
                    return false;
                }
                Stamp::NONE
            }
        };
        (self.checked_at, self.edit_revision) = (Some(world.generation), world.edit_revision);
        self.due_at = None;
        if let Some(map) = &mut self.map {
            (map.number, self.unfinished) = (map.number + 1, Some((stamp, 0)));
        }
        true
    }

    /// Encodes as much of the check as the batch has room for, and says whether none is left.
    pub fn advance(&mut self, batch: &mut Batch, world: &World) -> bool {
        while let (Some(map), Some((stamp, top))) = (&self.map, self.unfinished) {
            // Keep dispatches for whoever draws in this batch.
            if !batch.has_room_after(256) {
                return false;
            }
            let band = |rows| Area { min: UVec2::new(0, top), max: map.size.with_y(top + rows) };
            let cost = |rows| map.cost(&world.grid, band(rows), world.tiles_in_use());
            let strips = band(batch.afford(map.size.y - top, cost));
            map.check(batch, &world.grid, strips, [stamp, Stamp::NONE]);
            self.unfinished = (strips.max.y < map.size.y).then_some((stamp, strips.max.y));
        }
        true
    }

    /// The generations until the next check, which is at least `interval` after the last.
    pub fn plan(&mut self, world: &World, interval: u64) -> u64 {
        let Some(checked_at) = self.checked_at.filter(|_| world.owed() > 0) else {
            return u64::MAX;
        };
        let due_at = self.due_at.filter(|&due_at| due_at > world.generation).unwrap_or_else(|| {
            let unseen = if world.lockstep { world.owed() / CHECKS_ON_THE_WAY } else { 0 };
            let since = world.generation - checked_at;
            let wait = interval.max(Watch::interval_within(unseen)).saturating_sub(since).max(1);
            let wait = match since.is_multiple_of(PERIOD) && world.owed() >= Stepper::LONGEST_STEP {
                true => wait.next_multiple_of(Stepper::LONGEST_STEP),
                false => (since + wait).next_multiple_of(PERIOD) - since,
            };
            world.generation.saturating_add(wait)
        });
        *self.due_at.insert(due_at) - world.generation
    }
}
