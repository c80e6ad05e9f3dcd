//! The HashLife engine: a [`Universe`], which has the open plane itself.
//!
//! All its work is done at once on the caller's thread, except that a step pauses when the slice's
//! time is up. So the unit of its budget is a nanosecond. `stride.rs` chooses the steps, `reader.rs`
//! answers questions, and `picture.rs` and `stamps.rs` serve the picture. This folder may use `cpu`.

#[cfg(feature = "gpu")]
mod picture;
mod reader;
#[cfg(feature = "gpu")]
mod stamps;
mod stride;

use std::time::Duration;

use web_time::Instant;

use super::{BlockCheck, DeviceError, Engine, EngineError, Load, Pacing, Snapshot, TooBig, Wait};
use crate::budget::Budget;
use crate::cpu::hashlife::{Id, PLANE, Query, Stop, Universe};
use crate::life::{Edges, Ink, NoRoom, Pattern, Rect, Rule, Soup};
use crate::units::Bytes;
use stride::Stride;

/// Under a window, garbage is first collected at this size, so that it seldom holds up a frame for long.
const WINDOW_COLLECTS_AT: u64 = 128 << 20;
/// Every system has this much to spare, and asking it takes longer than a small run.
const SURELY_FREE: u64 = 128 << 20;
/// About how long one of HashLife's answers takes, in nanoseconds.
const ANSWER_COST: u64 = 100;
/// After so many answers, it compares itself with a dense engine.
const TRIAL_WORK: u64 = 1 << 19;
/// A dense engine updates well over this many cells in the time of one answer.
const DENSE_UPDATES: u128 = 1 << 16;

pub struct HashLifeEngine {
    universe: Universe<BlockCheck>,
    /// Whether its limit on memory has been lowered to what the system has free.
    knows_free_memory: bool,
    slice_time: Duration,
    budget: Option<Budget>,
    stride: Stride,
    no_room: Option<NoRoom>,
    /// The work of steps and their generations, since it last compared itself with a dense engine.
    trial: (u64, u64),
    is_outpaced: bool,
    /// The work of steps since the last snapshot of the whole plane, and what that snapshot took.
    since_snapshot: (u64, Bytes),
    #[cfg(feature = "gpu")]
    picture: picture::Maps,
}

/// The cells of a rectangle.
struct Patch(Rect, Pattern);

impl HashLifeEngine {
    pub fn new(pacing: Pacing, load: Load) -> Result<Self, EngineError> {
        let (slice_time, collect_at) = match pacing {
            Pacing::Frames(time) => (time, WINDOW_COLLECTS_AT),
            Pacing::Throughput => (Duration::from_millis(80), u64::MAX),
        };
        let mut engine = Self {
            universe: Universe::new(load.rule, load.max_memory.0, collect_at),
            knows_free_memory: false,
            slice_time,
            budget: None,
            stride: Stride::default(),
            no_room: None,
            trial: (0, 0),
            is_outpaced: false,
            since_snapshot: (0, Bytes(0)),
            #[cfg(feature = "gpu")]
            picture: Default::default(),
        };
        engine.load(load)?;
        Ok(engine)
    }

    /// For any change that is not a step.
    fn set_cells(&mut self, plane: Id) {
        (self.universe.cells, self.universe.previous) = (plane, None);
        (self.no_room, self.is_outpaced) = (None, false);
        self.stride.abandon_step();
    }

    fn out_of_memory(&self) -> NoRoom {
        NoRoom::TooManyNodes { limit: Bytes(self.universe.max_bytes()) }
    }

    fn import(&mut self, cells: &Pattern) -> Result<Id, TooBig> {
        if !cells.is_within_reach() {
            return Err(TooBig::Plane(NoRoom::EdgeOfPlane));
        }
        self.universe.import(cells).map_err(|_| TooBig::Plane(self.out_of_memory()))
    }

    /// Puts some cells in place of all that a rectangle holds.
    fn replace(&mut self, rect: Rect, cells: &Pattern) {
        let new = self.universe.import_anyway(cells);
        let Universe { nodes, cells: plane, .. } = &mut self.universe;
        let old = nodes.cropped(*plane, rect);
        let cleared = nodes.stamped(*plane, old, Ink::Dead);
        let plane = nodes.stamped(cleared, new, Ink::Live);
        self.set_cells(plane);
    }

    fn cells_in(&mut self, rect: Rect) -> Pattern {
        let plane = self.universe.nodes.cropped(self.universe.cells, rect);
        self.universe.nodes.export(plane)
    }

    /// Works on a step of 2^`power` generations.
    fn step(&mut self, power: u8, deadline: Instant) -> Result<(), Stop> {
        let universe = &mut self.universe;
        if !self.knows_free_memory && universe.nodes.bytes() > SURELY_FREE {
            let free = super::free_memory().map_or(u64::MAX, |free| free / 4 * 3);
            universe.set_max_bytes(universe.max_bytes().min(free.saturating_add(SURELY_FREE)));
            self.knows_free_memory = true;
        }
        let before = universe.work;
        let outcome = universe.answer(universe.cells, Query::Future(power), Some(deadline));
        let work = universe.work - before;
        self.stride.note_work(work);
        (self.trial.0, self.since_snapshot.0) = (self.trial.0 + work, self.since_snapshot.0 + work);
        let plane = outcome?;
        if !universe.nodes.is_within_reach(plane) {
            return Err(Stop::OffThePlane);
        }
        universe.previous = (power == 0).then_some(universe.cells);
        universe.cells = plane;
        self.trial.1 = self.trial.1.saturating_add(1 << power);
        if self.trial.0 >= TRIAL_WORK {
            let (work, generations) = std::mem::take(&mut self.trial);
            let area = universe.nodes.bounds(plane, PLANE).map_or(0, Rect::area);
            self.is_outpaced =
                u128::from(work) * DENSE_UPDATES > u128::from(area) * u128::from(generations);
        }
        Ok(())
    }
}

impl Engine for HashLifeEngine {
    fn budget(&mut self) -> &mut Budget {
        let pace = self.pace();
        self.budget.get_or_insert(Budget::new(pace))
    }

    fn pace(&self) -> u64 {
        (self.slice_time.as_nanos() as u64).max(1)
    }

    fn set_slice_time(&mut self, time: Duration) {
        self.slice_time = time;
    }

    fn work(&mut self) -> Result<bool, DeviceError> {
        Ok(true)
    }

    fn advance(&mut self, generations: u64) -> Result<u64, DeviceError> {
        let (mut done, started) = (0, Instant::now());
        let room = self.budget().room().min(self.pace());
        let deadline = started + Duration::from_nanos(room);
        self.is_outpaced &= generations == 0;
        let mut has_time = room > 0;
        while done < generations && has_time && self.no_room.is_none() && !self.is_outpaced {
            let power = self.stride.next_power(generations - done);
            match self.step(power, deadline) {
                Ok(()) => {
                    done += 1 << power;
                    self.stride.finish_step();
                }
                Err(Stop::TimeIsUp) => {}
                Err(stop) if power > 0 => self.stride.shorten(stop == Stop::MemoryIsFull),
                Err(Stop::MemoryIsFull) => self.no_room = Some(self.out_of_memory()),
                Err(Stop::OffThePlane) => self.no_room = Some(NoRoom::EdgeOfPlane),
            }
            has_time = Instant::now() < deadline;
        }
        let took = started.elapsed().as_nanos() as u64;
        self.budget().spend(if generations == 0 { 0 } else { took.max(1) });
        Ok(done)
    }

    fn submit(&mut self) {
        self.budget = None;
    }

    fn poll(&mut self, _: Wait) -> Result<(), DeviceError> {
        Ok(())
    }

    fn has_tasks(&self) -> bool {
        false
    }

    fn writing(&self) -> Option<f64> {
        None
    }

    fn place(&self) -> Rect {
        PLANE
    }

    /// What it has learnt under the same rule stays, so a second run is far quicker.
    fn load(&mut self, load: Load) -> Result<(), EngineError> {
        let limit = load.max_memory;
        if load.edges != Edges::Open {
            return Err(TooBig::Bounded.into());
        }
        if load.origin.soup().is_some_and(|soup| soup.size.area() / 8 > limit.0) {
            return Err(TooBig::Plane(NoRoom::TooManyNodes { limit }).into());
        }
        let old_limit = self.universe.max_bytes();
        self.universe.set_max_bytes(limit.0);
        let plane = self.import(&load.origin.clone().into_pattern());
        let plane = plane.inspect_err(|_| self.universe.set_max_bytes(old_limit))?;
        self.universe.set_rule(load.rule);
        (self.stride, self.trial, self.knows_free_memory) = Default::default();
        self.set_cells(plane);
        Ok(())
    }

    /// It has no grid, so no cell is left out.
    fn reshape(&mut self, _: Rect, (dx, dy): (i64, i64)) -> Result<(), EngineError> {
        let moved = self.cells_in(PLANE).translated(dx, dy);
        let plane = self.import(&moved)?;
        self.set_cells(plane);
        Ok(())
    }

    fn grow(&mut self, _: Rect) -> Result<(), EngineError> {
        Err(TooBig::Plane(NoRoom::EdgeOfPlane).into())
    }

    fn set_rule(&mut self, rule: Rule, _: Edges) {
        self.universe.set_rule(rule);
        self.set_cells(self.universe.cells);
    }

    fn stamp(&mut self, cells: Pattern, ink: Ink) {
        let stamp = self.universe.import_anyway(&cells);
        let plane = self.universe.nodes.stamped(self.universe.cells, stamp, ink);
        self.set_cells(plane);
    }

    fn fill(&mut self, rect: Rect, soup: Soup) {
        let (dx, dy) = rect.shift_to_centre();
        let sown = (!soup.is_empty()).then(|| soup.to_pattern().translated(-dx, -dy));
        self.replace(rect, &sown.unwrap_or_default());
    }

    /// It is a copy, so it takes nothing from the memory of the nodes, and outlasts the engine.
    fn snapshot(&mut self, rect: Rect, _: Option<Snapshot>) -> Option<Snapshot> {
        let cells = self.cells_in(rect);
        let memory = Bytes(cells.bytes());
        if rect == PLANE {
            self.since_snapshot = (0, memory);
        }
        Some(Snapshot::new(memory, Patch(rect, cells)))
    }

    fn snapshot_memory(&self, rect: Rect) -> Bytes {
        Bytes(self.since_snapshot.1.0.min(rect.area()))
    }

    fn snapshot_spacing(&self) -> super::Spacing {
        let (work, Bytes(memory)) = self.since_snapshot;
        super::Spacing::IsDue(work > (memory / 2).max(1 << 17))
    }

    fn restore(&mut self, snapshot: &Snapshot, _: Rect) -> Result<(), EngineError> {
        let Patch(rect, cells) = &*snapshot.cells();
        self.replace(*rect, cells);
        Ok(())
    }

    fn no_room(&self) -> Option<NoRoom> {
        self.no_room
    }

    fn is_outpaced(&self) -> bool {
        self.is_outpaced
    }

    #[cfg(feature = "gpu")]
    fn source(&self) -> Option<&dyn super::CellSource> {
        Some(self)
    }

    #[cfg(feature = "gpu")]
    fn source_mut(&mut self) -> Option<&mut dyn super::CellSource> {
        Some(self)
    }
}
