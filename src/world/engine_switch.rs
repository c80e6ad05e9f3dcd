//! Chooses between a dense engine and HashLife, and moves a running world from one to the other.
//!
//! HashLife takes a world on the open plane whose grid would be mostly empty, is full, or has very far
//! to go. Whether a pattern is regular enough shows only by trying, so a world goes back when its engine
//! finds itself [outpaced](crate::engine::Engine::is_outpaced). Every choice depends on counts and not
//! on timing, so a run is the same each time.

use super::{Count, Edit, World, WorldError, new_epoch, open_plane};
use crate::engine::{Answer, Engine, EngineFactory, Engines, HashLifeUse, Load, Pacing};
use crate::life::{NoRoom, Origin, Pattern, Rect, Setup};
use crate::units::Bytes;

/// A grid of fewer cells is cheap, however empty it is.
const LARGE_AREA: u64 = 1 << 26;
/// Cells are *sparse* if each has this much area to itself, and *crowded* if it has less than the second
/// figure, as in Life's ash.
const SPARSE_AREA: u128 = 1024;
const CROWDED_AREA: u128 = 50;
/// From so many generations on, a run is worth a try on HashLife.
const FAR: u64 = 1 << 16;
/// More cells than this take too long to try, if they are crowded.
const MANY_CELLS: u128 = 1 << 22;

#[derive(Default)]
pub(super) struct Switch {
    /// The generation that the world is expected to reach, though it may be asked in short legs.
    pub horizon: u64,
    is_soup: bool,
    first_generation: u64,
    /// HashLife has lost a trial, and gets the next at this generation.
    next_trial: u64,
    /// The cells on their way out of a dense engine, and why that can go no further, if so.
    pub handover: Option<(Answer<Option<Pattern>>, Option<NoRoom>)>,
    /// Whether HashLife has had no memory for the cells, which are only likely to get more.
    is_refused: bool,
}

impl Switch {
    pub fn new(setup: &Setup) -> Self {
        Self {
            is_soup: setup.origin.soup().is_some(),
            first_generation: setup.generation,
            ..Self::default()
        }
    }
}

/// The engines that may take a setup, the best first.
fn candidates(engines: &Engines, setup: &Setup) -> Vec<EngineFactory> {
    let (dense, hashlife) = (engines.dense.clone(), EngineFactory::HashLife);
    let extent = setup.origin.extent();
    match (engines.hashlife, &setup.origin) {
        _ if !setup.topology.is_open() => vec![dense],
        (HashLifeUse::Never, _) | (HashLifeUse::WhenBetter, Origin::Soup(_)) => vec![dense],
        (HashLifeUse::OnOpenPlane, _) => vec![hashlife],
        (_, Origin::Pattern(cells)) if is_sparse_or_regular(cells) => vec![hashlife, dense],
        // Only HashLife stops at the end of the plane.
        _ if !Rect::around_origin(1 << 59).contains(extent) => vec![hashlife, dense],
        (_, Origin::Pattern(_)) => vec![dense, hashlife],
    }
}

/// Whether it is large, and has few cells for that or takes a small part of the memory that a grid would.
fn is_sparse_or_regular(cells: &Pattern) -> bool {
    let area = cells.bounds().map_or(0, Rect::area);
    area >= LARGE_AREA && cells.bytes().min(cells.population()) <= area / 128
}

/// Offers each candidate to `take` until one is taken. The error is that of the best.
pub(super) fn choose<T>(
    engines: &Engines,
    setup: &Setup,
    mut take: impl FnMut(EngineFactory) -> Result<T, WorldError>,
) -> Result<T, WorldError> {
    let mut others = candidates(engines, setup);
    take(others.remove(0)).or_else(|error| {
        let other = others.pop().filter(|_| error.is_about_size());
        other.and_then(|other| take(other).ok()).ok_or(error)
    })
}

impl World {
    pub fn is_on_hashlife(&self) -> bool {
        matches!(self.factory, EngineFactory::HashLife)
    }

    /// Says how far it will go in all, which may decide its engine.
    pub fn expect(&mut self, generation: u64) {
        self.switch.horizon = generation;
    }

    /// Whether it is on HashLife, or would be tried there if it were expected to go very far.
    pub fn may_leap(&self) -> bool {
        self.is_on_hashlife()
            || (self.may_leave_dense_engine()
                && self.count().is_none_or(|it| self.is_worth_a_try(it)))
    }

    fn may_leave_dense_engine(&self) -> bool {
        let is_allowed = self.engines.hashlife != HashLifeUse::Never && !self.switch.is_refused;
        is_allowed && self.topology.is_open() && !self.is_on_hashlife()
    }

    fn is_worth_a_try(&self, count: Count) -> bool {
        let is_hard = self.switch.is_soup || (count.population > MANY_CELLS && is_crowded(count));
        !is_hard && count.generation >= self.switch.next_trial
    }

    /// Moves the world to HashLife, if that is due. Says whether it may step meanwhile.
    pub(super) fn consider_hashlife(&mut self) -> bool {
        if self.switch.handover.is_none() && self.may_leave_dense_engine() {
            if self.wants_hashlife() {
                self.begin_handover();
            } else if self.is_far_from_goal() && self.count().is_none() && !self.switch.is_soup {
                self.request_count();
            }
        }
        self.finish_handover()
    }

    fn wants_hashlife(&self) -> bool {
        if self.engines.hashlife == HashLifeUse::OnOpenPlane {
            return true;
        }
        let Some(count) = self.count().filter(|_| self.count_is_of_this_run() && self.owed() > 0)
        else {
            return false;
        };
        let area = count.bounds.map_or(0, Rect::area);
        let is_sparse = area >= LARGE_AREA && count.population * SPARSE_AREA <= area.into();
        (self.no_room.is_some() && !is_crowded(count))
            || (is_sparse && count.generation >= self.switch.next_trial)
            || (self.is_far_from_goal() && self.is_worth_a_try(count))
    }

    fn is_far_from_goal(&self) -> bool {
        self.owed() > 0 && self.target.max(self.switch.horizon) - self.generation >= FAR
    }

    fn begin_handover(&mut self) {
        let cells = self.engine.read(self.live().unwrap_or(Rect::centred(1, 1)), self.max_memory);
        self.switch.handover = Some((cells, self.no_room.take()));
    }

    /// Says whether no handover is left under way.
    fn finish_handover(&mut self) -> bool {
        let Some((answer, no_room)) = &self.switch.handover else { return true };
        let (Some(cells), no_room) = (answer.try_take(), *no_room) else { return false };
        self.switch.handover = None;
        if cells.is_none_or(|cells| self.move_to(EngineFactory::HashLife, cells).is_err()) {
            (self.switch.is_refused, self.no_room) = (true, no_room);
        }
        true
    }

    /// To be called after steps. Moves the world back, if HashLife is too slow or out of memory.
    pub(super) fn consider_dense_engine(&mut self) {
        let is_full = matches!(self.engine.no_room(), Some(NoRoom::TooManyNodes { .. }));
        if self.engines.hashlife != HashLifeUse::WhenBetter
            || !(is_full || self.engine.is_outpaced())
        {
            return;
        }
        // A grid takes four cells a byte. To be worth the move, it must have room to grow.
        let most_area = self.max_memory.0.saturating_mul(if is_full { 4 } else { 1 });
        let bounds = self.engine.count().try_take().and_then(|count| count.bounds);
        let Some(bounds) = bounds.filter(|bounds| bounds.area() <= most_area) else { return };
        let cells = self.engine.read(bounds, Bytes::UNLIMITED).try_take().flatten();
        if cells.is_some_and(|cells| self.move_to(self.engines.dense.clone(), cells).is_ok()) {
            self.switch.is_refused = is_full;
            let age = self.generation - self.switch.first_generation;
            self.switch.next_trial = self.generation.saturating_add(age.saturating_mul(7));
        }
    }

    /// Goes on with the same cells on another engine. After an error nothing has changed.
    fn move_to(&mut self, factory: EngineFactory, cells: Pattern) -> Result<(), WorldError> {
        let Self { rule, topology, generation, max_memory, .. } = *self;
        let setup =
            Setup { origin: Origin::Pattern(cells), rule, topology, generation, max_memory };
        let engine = open_plane::load(&setup, &factory, |load| factory.start(self.pacing, load))?;
        log::info!("from generation {generation} on, the world runs on {factory}");
        self.set_engine(factory, engine);
        self.set_live(Some(setup.origin.extent()));
        Ok(())
    }

    pub(super) fn set_engine(&mut self, factory: EngineFactory, engine: Box<dyn Engine>) {
        (self.factory, self.engine, self.counts.pending) = (factory, engine, None);
        if self.pacing != Pacing::Throughput {
            self.engine.specialise(None);
        }
        (self.epoch, self.is_loaded) = (new_epoch(), !self.engine.has_tasks());
        #[cfg(feature = "gpu")]
        self.forget_past();
    }

    /// Starts the kind of engine that a checkpoint or a bounded grid needs, with some cells.
    pub(super) fn change_engine(
        &mut self,
        to_hashlife: bool,
        load: Load,
    ) -> Result<(), WorldError> {
        let factory =
            if to_hashlife { EngineFactory::HashLife } else { self.engines.dense.clone() };
        let engine = factory.start(self.pacing, load)?;
        self.set_engine(factory, engine);
        Ok(())
    }

    /// To be called before an edit, until it says yes. One that would leave a grid far too large goes to
    /// HashLife, which takes some slices.
    pub fn is_ready_for(&mut self, edit: &Edit) -> bool {
        let extent =
            edit.extent().filter(|_| matches!(edit, Edit::Stamp(..)) && !edit.only_kills());
        let area =
            extent.map_or(0, |rect| self.live().map_or(rect, |live| live.union(rect)).area());
        let is_far_out = area >= LARGE_AREA.max(self.place().area().saturating_mul(16));
        if is_far_out && self.switch.handover.is_none() && self.may_leave_dense_engine() {
            self.begin_handover();
        }
        self.finish_handover()
    }
}

fn is_crowded(count: Count) -> bool {
    count.population * CROWDED_AREA > count.bounds.map_or(0, Rect::area).into()
}
