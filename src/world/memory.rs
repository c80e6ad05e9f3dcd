//! What a world remembers for its picture: when each place last changed.
//!
//! It keeps two [`ChangeMap`]s. One covers the whole grid in blocks, and is checked a multiple of six
//! generations apart, so that blinkers and pulsars leave no mark. The other covers the single cells
//! of a close-up, and is checked whenever they may be drawn. Nothing is kept until a front end asks,
//! with a [`Watch`].

use glam::{I64Vec2, UVec2};

use super::World;
use crate::gpu::{Area, Batch, ChangeMap, Grid, Stamp, Stepper};
use crate::life::{Rect, Size};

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
    blocks: Option<Blocks>,
    cells: Option<Cells>,
    /// Whether the world had reached its target when it last worked.
    was_at_rest: bool,
    /// Rises whenever a map is written.
    version: u64,
}

struct Blocks {
    /// `None` if the device has no room for it.
    map: Option<ChangeMap>,
    place: Rect,
    /// The generation and the edit revision of the latest check.
    checked: Option<(u64, u64)>,
    /// The generation of the next check, once that is planned.
    due: Option<u64>,
    /// For a check that is under way: its stamp, and the first row of strips that is left.
    unfinished: Option<(Stamp, u32)>,
}

struct Cells {
    map: Option<ChangeMap>,
    size: UVec2,
    /// The world's revision and edit revision at the latest check, and the strips that it covered.
    checked: Option<(u64, u64, Area, Rect)>,
    /// Whether the world has moved since then, with no close-up to check.
    has_gap: bool,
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
        if let Some(blocks) = &mut memory.blocks {
            blocks.due.take_if(|_| watch.interval != memory.watch.interval);
        }
        memory.watch = watch;
    }

    /// `None` if nothing is remembered of the way to this generation.
    pub fn recall(&self) -> Option<Recall<'_>> {
        let memory = self.memory.as_ref().filter(|memory| memory.is_about(self))?;
        let blocks = memory.blocks.as_ref();
        let checked = blocks.and_then(|it| it.checked).map_or(self.generation, |it| it.0);
        let is_current = |cells: &&Cells| {
            cells.checked.is_some_and(|it| (it.0, it.3) == (self.revision, self.place))
        };
        Some(Recall {
            blocks: blocks.and_then(|it| Some((it.map.as_ref()?, it.place))),
            cells: memory.cells.as_ref().filter(is_current).and_then(|it| it.map.as_ref()),
            elapsed: self.generation - memory.origin,
            elapsed_in_blocks: self.generation.min(checked.saturating_add(PERIOD)) - memory.origin,
            version: memory.version,
        })
    }

    /// Encodes the checks that are due. Gives the generations that may be stepped before the next,
    /// or `None` while one is unfinished.
    pub(super) fn remember(&mut self, batch: &mut Batch) -> Option<u64> {
        let Some(mut memory) = self.memory.take() else { return Some(u64::MAX) };
        if !memory.is_about(self) {
            let fresh = Memory::new(memory.watch, self.lineage, self.generation);
            memory = Memory { version: memory.version + 1, ..fresh };
        }
        let free = memory.check(batch, self);
        self.memory = Some(memory);
        free
    }

    pub(super) fn is_remembering(&self) -> bool {
        let blocks = self.memory.as_ref().and_then(|memory| memory.blocks.as_ref());
        blocks.is_some_and(|blocks| blocks.unfinished.is_some())
    }
}

impl Memory {
    fn new(watch: Watch, lineage: u64, origin: u64) -> Self {
        Self { watch, lineage, origin, blocks: None, cells: None, was_at_rest: true, version: 0 }
    }

    /// Whether the world has come from where this began. Going back to there forgets everything.
    fn is_about(&self, world: &World) -> bool {
        let has_stamps =
            self.blocks.as_ref().and_then(|it| it.checked).is_some_and(|it| it.0 > self.origin);
        let elapsed = world.generation.checked_sub(self.origin);
        self.lineage == world.lineage
            && elapsed.is_some_and(|it| (u64::from(has_stamps)..Stamp::MAX_AGE).contains(&it))
    }

    fn check(&mut self, batch: &mut Batch, world: &World) -> Option<u64> {
        let now = Stamp::after(world.generation - self.origin);
        let was_at_rest = std::mem::replace(&mut self.was_at_rest, world.owed() == 0);
        // The blocks are not needed before the first step, and a world that is being drawn on may be
        // edited many times before its next.
        if world.owed() > 0 && self.blocks.as_ref().is_none_or(|it| it.place != world.place) {
            self.blocks = Some(Blocks::new(batch, world, self.blocks.take()));
        }
        let mut is_planned_stop = was_at_rest || world.owed() == 0;
        let mut free = Some(u64::MAX);
        if let Some(blocks) = self.blocks.as_mut().filter(|it| it.place == world.place) {
            is_planned_stop |= blocks.begin_check(world, now, was_at_rest);
            self.version += u64::from(blocks.unfinished.is_some() && batch.has_room());
            free = blocks.advance(batch, world).then(|| blocks.plan(world, self.watch.interval));
        }
        // A recording must not depend on where its batches happen to end.
        if is_planned_stop || !world.lockstep {
            self.check_cells(batch, world, now);
        }
        free
    }

    fn check_cells(&mut self, batch: &mut Batch, world: &World, now: Stamp) {
        let Some((rect, size)) = self.watch.close_up else {
            if let Some(cells) = &mut self.cells {
                cells.has_gap |= cells.checked.is_some_and(|it| it.0 != world.revision);
            }
            return;
        };
        let bound = world.topology.size().unwrap_or(size);
        let size = UVec2::new(size.width.min(bound.width), size.height.min(bound.height));
        self.cells.take_if(|cells| cells.size != size);
        let cells = self.cells.get_or_insert_with(|| Cells {
            map: ChangeMap::of_cells(batch.gpu(), size),
            size,
            checked: None,
            has_gap: false,
        });
        self.version += u64::from(cells.check(batch, world, rect, now));
    }
}

impl Blocks {
    fn new(batch: &mut Batch, world: &World, old: Option<Self>) -> Self {
        let (map, place) = (ChangeMap::of_blocks(batch.gpu(), &world.grid), world.place);
        if let (Some(map), Some(Self { map: Some(old), place: from, .. })) = (&map, &old) {
            map.inherit(batch, old, I64Vec2::new(from.left - place.left, from.top - place.top));
        }
        Self { map, place, checked: None, due: None, unfinished: None }
    }

    /// Begins a check if one is due, and says whether it did.
    fn begin_check(&mut self, world: &World, now: Stamp, was_at_rest: bool) -> bool {
        let owed = world.owed();
        let stamp = match self.checked {
            None => Stamp::NONE,
            Some((_, edits)) if edits != world.edit_revision && owed > 0 => now.guessed(),
            Some((_, edits)) if edits != world.edit_revision => {
                self.unfinished = None;
                return false;
            }
            Some(_) if self.due == Some(world.generation) => now,
            Some((generation, _)) => {
                // A stop for the next check would break up long steps, or show a generation that
                // flashes. Taking new signatures here avoids it, and misses little.
                let lag = (world.generation - generation) % PERIOD;
                let would_flash = world.config().rule.has_b0() && lag % 2 == 1 && owed >= 2;
                if !(was_at_rest && lag > 0 && owed >= PERIOD || would_flash) {
                    return false;
                }
                Stamp::NONE
            }
        };
        (self.checked, self.due) = (Some((world.generation, world.edit_revision)), None);
        if let Some(map) = &mut self.map {
            (map.number, self.unfinished) = (map.number + 1, Some((stamp, 0)));
        }
        true
    }

    /// Encodes as much of the check as the batch has room for, and says whether none is left.
    fn advance(&mut self, batch: &mut Batch, world: &World) -> bool {
        while let (Some(map), Some((stamp, top))) = (&self.map, self.unfinished) {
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

    /// The generations until the next check.
    fn plan(&mut self, world: &World, interval: u64) -> u64 {
        let Some((checked, _)) = self.checked.filter(|_| world.owed() > 0) else { return u64::MAX };
        let due = self.due.take().filter(|&due| due > world.generation).unwrap_or_else(|| {
            let since = world.generation - checked;
            let wait = interval.saturating_sub(since).max(1);
            let wait = match since.is_multiple_of(PERIOD) && world.owed() >= Stepper::LONGEST_STEP {
                true => wait.next_multiple_of(Stepper::LONGEST_STEP),
                false => (since + wait).next_multiple_of(PERIOD) - since,
            };
            world.generation.saturating_add(wait)
        });
        *self.due.insert(due) - world.generation
    }
}

impl Cells {
    /// Checks the cells of `rect` unless that is done already, and says whether it did.
    fn check(&mut self, batch: &mut Batch, world: &World, rect: Rect, now: Stamp) -> bool {
        let Some((map, area)) = self.map.as_mut().zip(Area::of(rect, world.place)) else {
            return false;
        };
        // Whole squares of a texel's width, so that a pan seldom changes them.
        let squares = area.in_blocks(UVec2::splat(Grid::TEXEL_CELLS));
        let [min, max] = [squares.min, squares.max].map(|corner| corner * Grid::TEXEL_CELLS);
        let strips = Area { min, max: max.min(world.grid.whole().max) }.in_blocks(map.strip_size());
        let strips = Area { max: strips.max.min(strips.min + map.size), ..strips };
        let state = (world.revision, world.edit_revision, strips, world.place);
        let Some(before) = self
            .checked
            .replace(state)
            .or(Some((0, 0, strips, Rect::centred(0, 0))))
            .filter(|&before| before != state)
        else {
            return false;
        };
        // An open grid moves by whole strips, and the map stays where it is on the plane.
        let corner = I64Vec2::new(world.place.left, world.place.top);
        let strip = corner.div_euclid(map.strip_size().as_i64vec2());
        map.shift = strip.rem_euclid(map.size.as_i64vec2() << 8).as_uvec2();
        map.number += u32::from(before.0 != state.0) + u32::from(std::mem::take(&mut self.has_gap));
        map.number = map.number.max(2);
        let stamp = if before.1 == state.1 { now } else { now.guessed() };
        batch.spend(map.cost(&world.grid, strips, world.tiles_in_use()));
        map.check(batch, &world.grid, strips, [stamp, now.guessed()]);
        true
    }
}
