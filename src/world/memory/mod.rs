//! What a world remembers for its picture: when each place last changed.
//!
//! Its engine keeps two change maps. One covers the whole grid in blocks, and is checked a multiple of six
//! generations apart, so that blinkers and pulsars leave no mark. The other covers the single cells
//! of a close-up, and is checked whenever they may be drawn. Nothing is kept until a front end asks,
//! with a [`Watch`].
//!
//! [`BlockMemory`] and [`CellMemory`] each say when their map is checked, and a [`Recall`] tells the
//! renderer how to read them. This folder may use `world`, `engine` and the maps' format in `gpu`.

mod blocks;
mod cells;

use glam::UVec2;

use super::World;
use crate::engine::LONGEST_STEP;
use crate::gpu::{Stamp, StampLayout};
use crate::life::{Rect, Size};
use blocks::BlockMemory;
use cells::CellMemory;

/// Every oscillator of period 2 or 3 comes back to itself after this.
const PERIOD: u64 = 6;

/// What is to be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    /// The least generations between two checks of the whole grid.
    pub interval: u64,
    /// The cells to remember one by one, and the largest size that this rectangle will have.
    pub close_up: Option<(Rect, Size)>,
}

impl Watch {
    pub const SHORTEST_INTERVAL: u64 = PERIOD;

    /// A close-up's trails and ages fade within so many generations.
    pub const CLOSE_UP_MEMORY: u64 = 96;

    /// The longest interval of at most `generations` that suits the engines' steps.
    pub fn interval_within(generations: u64) -> u64 {
        match generations / LONGEST_STEP {
            0 => Self::SHORTEST_INTERVAL,
            steps => LONGEST_STEP << steps.ilog2(),
        }
    }
}

pub struct Memory {
    watch: Watch,
    lineage: u64,
    /// The generation at which it began.
    origin: u64,
    /// The latest generation that it has seen.
    furthest: u64,
    blocks: Option<BlockMemory>,
    cells: Option<CellMemory>,
    /// Whether the world had reached its target when it last worked.
    was_at_rest: bool,
    /// Rises with each check.
    version: u64,
}

/// A world's memory, as the renderer reads it.
#[derive(Clone, Copy)]
pub struct Recall {
    /// Whether there is a map of the whole grid.
    pub has_blocks: bool,
    /// Whether the map of a close-up is wanted, and up to date.
    pub has_cells: bool,
    /// The generations since the memory began.
    pub elapsed: u64,
    /// The same, but standing still while the next check of the blocks is overdue.
    pub elapsed_in_blocks: u64,
    /// Differs whenever the maps do.
    pub version: u64,
}

impl World {
    /// Starts, changes or ends what is remembered. It takes effect when the world next works.
    pub fn watch(&mut self, watch: Option<Watch>) {
        let Some(watch) = watch else {
            if self.memory.take().is_some() {
                self.source().into_iter().for_each(|source| source.forget_changes());
            }
            return;
        };
        let memory = self.memory.get_or_insert(Memory::new(watch, self.lineage, self.generation));
        if let Some(blocks) =
            memory.blocks.as_mut().filter(|_| watch.interval != memory.watch.interval)
        {
            blocks.forget_plan();
        }
        memory.watch = watch;
    }

    /// `None` if nothing is remembered of the way to this generation.
    pub fn recall(&self) -> Option<Recall> {
        let memory = self.memory.as_ref().filter(|memory| memory.is_about(self))?;
        let blocks = memory.blocks.as_ref();
        let checked_at = blocks.and_then(|it| it.checked_at).unwrap_or(self.generation);
        Some(Recall {
            has_blocks: blocks.is_some_and(|it| it.is_mapped),
            has_cells: memory.watch.close_up.is_some()
                && memory.cells.as_ref().is_some_and(|cells| cells.is_current(self)),
            elapsed: self.generation - memory.origin,
            elapsed_in_blocks: self.generation.min(checked_at.saturating_add(PERIOD))
                - memory.origin,
            // A long check is one of the engine's tasks until it ends.
            version: 2 * memory.version + u64::from(self.engine.has_tasks()),
        })
    }

    /// Begins the checks that are due, and gives the generations that may be stepped before the next.
    pub(super) fn remember(&mut self) -> u64 {
        let Some(mut memory) = self.memory.take() else { return u64::MAX };
        if !memory.is_about(self) {
            memory = memory.forgotten(self);
        }
        let free = memory.check(self);
        self.memory = Some(memory);
        free
    }

    /// For a new engine, which has no maps.
    pub(super) fn forget_past(&mut self) {
        self.memory = self.memory.take().map(|memory| memory.forgotten(self));
    }

    /// Must come before an edit. If the world has gone back, that makes the later generations which
    /// it remembers untrue.
    pub(super) fn forget_future(&mut self) {
        let knows_future =
            |it: &mut Memory| it.lineage == self.lineage && it.furthest > self.generation;
        if let Some(memory) = self.memory.take_if(knows_future) {
            self.memory = Some(memory.forgotten(self));
        }
    }
}

impl Memory {
    fn new(watch: Watch, lineage: u64, origin: u64) -> Self {
        Self {
            watch,
            lineage,
            origin,
            furthest: origin,
            blocks: None,
            cells: None,
            was_at_rest: true,
            version: 0,
        }
    }

    /// A memory that begins where the world is.
    fn forgotten(self, world: &mut World) -> Self {
        world.source().into_iter().for_each(|source| source.forget_changes());
        Self { version: self.version + 1, ..Self::new(self.watch, world.lineage, world.generation) }
    }

    /// Whether the world has come from where this began.
    fn is_about(&self, world: &World) -> bool {
        let elapsed = world.generation.checked_sub(self.origin);
        self.lineage == world.lineage
            && elapsed.is_some_and(|it| it < Stamp::MAX_AGE || world.is_on_hashlife())
    }

    fn check(&mut self, world: &mut World) -> u64 {
        let elapsed = world.generation - self.origin;
        self.furthest = self.furthest.max(world.generation);
        let was_at_rest = std::mem::replace(&mut self.was_at_rest, world.owed() == 0);
        // The blocks are not needed before the first step.
        if world.owed() > 0 && self.blocks.as_ref().is_none_or(|it| it.place != world.place()) {
            self.blocks = Some(BlockMemory::new(world));
        }
        let mut is_planned_stop = was_at_rest || world.owed() == 0;
        let mut free = u64::MAX;
        if let Some(blocks) = self.blocks.as_mut().filter(|it| it.place == world.place()) {
            let is_checked = blocks.begin_check(world, elapsed, was_at_rest);
            (is_planned_stop, self.version) =
                (is_planned_stop || is_checked, self.version + u64::from(is_checked));
            free = blocks.plan(world, self.watch.interval);
        }
        // A recording must not depend on where its slices happen to end.
        if !world.lockstep || (is_planned_stop && world.owed() <= Watch::CLOSE_UP_MEMORY) {
            self.check_cells(world, Stamp::after(elapsed));
        } else if let Some(cells) = self.cells.as_mut().filter(|_| is_planned_stop) {
            cells.skip(world);
        }
        free
    }

    fn check_cells(&mut self, world: &mut World, now: Stamp) {
        let Some((rect, size)) = self.watch.close_up else {
            if let Some(cells) = &mut self.cells {
                cells.skip(world);
            }
            return;
        };
        let bound = world.topology.size().unwrap_or(size);
        let size = UVec2::new(size.width.min(bound.width), size.height.min(bound.height));
        let layout = StampLayout::of_cells(size);
        self.cells.take_if(|cells| cells.layout != layout);
        let cells = self.cells.get_or_insert_with(|| CellMemory::new(layout));
        self.version += u64::from(cells.check(world, rect, now));
    }
}
