//! What a world remembers for its picture: when each place last changed.
//!
//! It keeps two [`ChangeMap`]s. One covers the whole grid in blocks, and is checked a multiple of six
//! generations apart, so that blinkers and pulsars leave no mark. The other covers the single cells
//! of a close-up, and is checked whenever they may be drawn. Nothing is kept until a front end asks,
//! with a [`Watch`].
//!
//! [`BlockMemory`] and [`CellMemory`] each say when their map is checked, and the renderer reads both
//! through a [`Recall`]. This folder may use `world` and `gpu`.

mod blocks;
mod cells;

use glam::UVec2;

use super::World;
use crate::gpu::{Batch, ChangeMap, Stamp, Stepper};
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

    /// The longest interval of at most `generations` that suits the kernels' steps.
    pub fn interval_within(generations: u64) -> u64 {
        match generations / Stepper::LONGEST_STEP {
            0 => Self::SHORTEST_INTERVAL,
            steps => Stepper::LONGEST_STEP << steps.ilog2(),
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
    /// Rises whenever a map is written.
    version: u64,
}

/// A world's memory, as the renderer reads it.
#[derive(Clone, Copy)]
pub struct Recall<'a> {
    /// The map of the whole grid, and where on the plane that grid lay.
    pub blocks: Option<(&'a ChangeMap, Rect)>,
    /// The map of a close-up, if it is up to date.
    pub cells: Option<&'a ChangeMap>,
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
        let Some(watch) = watch else { return self.memory = None };
        let memory = self.memory.get_or_insert(Memory::new(watch, self.lineage, self.generation));
        if let Some(blocks) =
            memory.blocks.as_mut().filter(|_| watch.interval != memory.watch.interval)
        {
            blocks.forget_plan();
        }
        memory.watch = watch;
    }

    /// `None` if nothing is remembered of the way to this generation.
    pub fn recall(&self) -> Option<Recall<'_>> {
        let memory = self.memory.as_ref().filter(|memory| memory.is_about(self))?;
        let blocks = memory.blocks.as_ref();
        let checked_at = blocks.and_then(|it| it.checked_at).unwrap_or(self.generation);
        Some(Recall {
            blocks: blocks.and_then(|it| Some((it.map.as_ref()?, it.place))),
            cells: memory.cells.as_ref().and_then(|cells| cells.map(self)),
            elapsed: self.generation - memory.origin,
            elapsed_in_blocks: self.generation.min(checked_at.saturating_add(PERIOD))
                - memory.origin,
            version: memory.version,
        })
    }

    /// Encodes the checks that are due. Gives the generations that may be stepped before the next,
    /// or `None` while one is unfinished.
    pub(super) fn remember(&mut self, batch: &mut Batch) -> Option<u64> {
        let Some(mut memory) = self.memory.take() else { return Some(u64::MAX) };
        if !memory.is_about(self) {
            memory = memory.forgotten(self);
        }
        let free = memory.check(batch, self);
        self.memory = Some(memory);
        free
    }

    /// Whether the world has gone back from generations that it remembers. An edit would make those
    /// untrue.
    pub(super) fn remembers_future(&self) -> bool {
        self.memory
            .as_ref()
            .is_some_and(|it| it.lineage == self.lineage && it.furthest > self.generation)
    }

    pub(super) fn is_remembering(&self) -> bool {
        let blocks = self.memory.as_ref().and_then(|memory| memory.blocks.as_ref());
        blocks.is_some_and(|blocks| blocks.place == self.place && blocks.is_checking())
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
    pub(super) fn forgotten(self, world: &World) -> Self {
        Self { version: self.version + 1, ..Self::new(self.watch, world.lineage, world.generation) }
    }

    /// Whether the world has come from where this began.
    fn is_about(&self, world: &World) -> bool {
        let elapsed = world.generation.checked_sub(self.origin);
        self.lineage == world.lineage && elapsed.is_some_and(|it| it < Stamp::MAX_AGE)
    }

    fn check(&mut self, batch: &mut Batch, world: &World) -> Option<u64> {
        let now = Stamp::after(world.generation - self.origin);
        self.furthest = self.furthest.max(world.generation);
        let was_at_rest = std::mem::replace(&mut self.was_at_rest, world.owed() == 0);
        // The blocks are not needed before the first step.
        if world.owed() > 0 && self.blocks.as_ref().is_none_or(|it| it.place != world.place) {
            self.blocks = Some(BlockMemory::new(batch, world, self.blocks.take()));
        }
        let mut is_planned_stop = was_at_rest || world.owed() == 0;
        let mut free = Some(u64::MAX);
        if let Some(blocks) = self.blocks.as_mut().filter(|it| it.place == world.place) {
            is_planned_stop |= blocks.begin_check(world, now, was_at_rest);
            self.version += u64::from(blocks.is_checking() && batch.has_room());
            free = blocks.advance(batch, world).then(|| blocks.plan(world, self.watch.interval));
        }
        // A recording must not depend on where its batches happen to end.
        if !world.lockstep || (is_planned_stop && world.owed() <= Watch::CLOSE_UP_MEMORY) {
            self.check_cells(batch, world, now);
        } else if let Some(cells) = self.cells.as_mut().filter(|_| is_planned_stop) {
            cells.skip(world);
        }
        free
    }

    fn check_cells(&mut self, batch: &mut Batch, world: &World, now: Stamp) {
        let Some((rect, size)) = self.watch.close_up else {
            if let Some(cells) = &mut self.cells {
                cells.skip(world);
            }
            return;
        };
        let bound = world.topology.size().unwrap_or(size);
        let size = UVec2::new(size.width.min(bound.width), size.height.min(bound.height));
        self.cells.take_if(|cells| cells.size != size);
        let cells = self.cells.get_or_insert_with(|| CellMemory::new(batch.gpu(), size));
        self.version += u64::from(cells.check(batch, world, rect, now));
    }
}
