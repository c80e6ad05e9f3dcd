//! The change map of the whole grid, and when to check it.
//!
//! Two checks that are compared lie a multiple of [`PERIOD`] apart. The world's steps stop there, and
//! wait for the check, which can take several slices.

use super::{PERIOD, Watch};
use crate::engine::{BlockCheck, Cause, LONGEST_STEP};
use crate::gpu::{Area, StampLayout};
use crate::life::Rect;
use crate::world::World;

/// Far from its goal, a world that nobody sees on its way is checked about this often while the
/// distance halves. What it stamps there will be old by then, and need not be timed closely.
const CHECKS_ON_THE_WAY: u64 = 256;
/// The same for HashLife, where a short step can cost as much as a long one.
const CHECKS_BETWEEN_LEAPS: u64 = 2;

pub struct BlockMemory {
    /// Whether the engine has had room for the map.
    pub is_mapped: bool,
    /// Where the grid that it maps lies on the plane.
    pub place: Rect,
    /// The generation of the latest check.
    pub checked_at: Option<u64>,
    /// The world's edit revision at that check.
    edit_revision: u64,
    /// The generation of the next check, once that is planned.
    due_at: Option<u64>,
}

impl BlockMemory {
    /// For the world's present grid. It keeps the stamps that an earlier one had for the same cells.
    pub fn new(world: &mut World) -> Self {
        let place = world.place();
        let layout = world.size().and_then(|_| StampLayout::of_blocks(Area::whole(place).size()));
        let is_mapped = world.source().is_some_and(|source| source.map_blocks(layout));
        Self { is_mapped, place, checked_at: None, edit_revision: 0, due_at: None }
    }

    pub fn forget_plan(&mut self) {
        self.due_at = None;
    }

    /// Begins a check if one is due, and says whether it did. `was_at_rest` says that the world is
    /// setting out from a generation that was asked for.
    pub fn begin_check(&mut self, world: &mut World, elapsed: u64, was_at_rest: bool) -> bool {
        let is_edited = self.edit_revision != world.edit_revision;
        let cause = match self.checked_at {
            None => Cause::Unknown,
            // A world that is being drawn on may be edited many times before its next step.
            Some(_) if is_edited && world.owed() == 0 => return false,
            Some(_) if is_edited => Cause::Other,
            Some(_) if self.due_at == Some(world.generation) => Cause::Steps,
            Some(checked_at) => {
                // A stop for the next check would break up long steps, or show a generation that
                // flashes. Taking new signatures here avoids it, and misses little.
                let lag = (world.generation - checked_at) % PERIOD;
                let breaks_steps =
                    was_at_rest && lag > 0 && world.owed() >= PERIOD && !world.is_on_hashlife();
                let flashes = world.rule.has_b0() && lag % 2 == 1 && world.owed() >= 2;
                if !(breaks_steps || flashes) {
                    return false;
                }
                Cause::Unknown
            }
        };
        (self.checked_at, self.edit_revision) = (Some(world.generation), world.edit_revision);
        self.due_at = None;
        if let Some(source) = world.source().filter(|_| self.is_mapped) {
            source.check_blocks(BlockCheck { elapsed, cause });
        }
        true
    }

    /// The generations until the next check, which is at least `interval` after the last.
    pub fn plan(&mut self, world: &World, interval: u64) -> u64 {
        let Some(checked_at) = self.checked_at.filter(|_| world.owed() > 0) else {
            return u64::MAX;
        };
        let due_at = self.due_at.filter(|&due_at| due_at > world.generation).unwrap_or_else(|| {
            let unseen = match (world.is_on_hashlife(), world.lockstep) {
                (true, _) => world.owed() / CHECKS_BETWEEN_LEAPS,
                (false, true) => world.owed() / CHECKS_ON_THE_WAY,
                (false, false) => 0,
            };
            let since = world.generation - checked_at;
            let wait = interval.max(Watch::interval_within(unseen)).saturating_sub(since).max(1);
            let wait = match since.is_multiple_of(PERIOD) && world.owed() >= LONGEST_STEP {
                true => wait.next_multiple_of(LONGEST_STEP),
                false => (since + wait).next_multiple_of(PERIOD) - since,
            };
            world.generation.saturating_add(wait)
        });
        *self.due_at.insert(due_at) - world.generation
    }
}
