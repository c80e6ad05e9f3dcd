//! A world on any engine: its cells, their generation, and the work that has been asked of it.
//!
//! Callers say what they want ([`World::advance`], [`World::edit`], [`World::request_count`]), and
//! then call [`World::work`] and [`World::submit`] for one slice after another until it is done. On
//! the open plane, the world moves and grows its engine's grid so that no cell ever feels the border,
//! or goes over to HashLife.
//! It can [`Watch`] where cells change, for the picture, [`timeline`] adds a history to it, and [`ensemble`]
//! other worlds that keep in step with it. What waits for the engine is in `blocking.rs`, or says so.
//!
//! This folder may use `life`, `engine` and the cycle detection of `analysis`.

mod blocking;
mod checkpoint;
mod counts;
mod edit;
mod engine_switch;
pub mod ensemble;
mod error;
#[cfg(test)]
mod hashlife_tests;
#[cfg(test)]
mod machine_tests;
#[cfg(feature = "gpu")]
mod memory;
mod open_plane;
mod series;
#[cfg(test)]
pub mod tests;
pub mod timeline;
mod travel;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

pub use counts::Count;
pub use edit::Edit;
pub use error::WorldError;
#[cfg(feature = "gpu")]
pub use memory::Watch;
pub use series::Series;

use crate::budget::Budget;
#[cfg(feature = "gpu")]
use crate::engine::CellSource;
use crate::engine::{CellReader, DeviceError, Engine, EngineFactory, Engines, Pacing, Wait};
use crate::life::{Edges, NoRoom, Rect, Rule, Setup, Size, Topology};
use crate::units::Bytes;
use counts::Counts;
use engine_switch::Switch;
use open_plane::load;
use travel::Travel;

pub struct World {
    engines: Engines,
    pacing: Pacing,
    switch: Switch,
    /// The kind of `engine`.
    factory: EngineFactory,
    engine: Box<dyn Engine>,
    rule: Rule,
    topology: Topology,
    /// How far the grid of an open world may grow.
    max_memory: Bytes,
    lineage: u64,
    epoch: u64,
    revision: u64,
    /// Rises with each edit or restore, and never with a step.
    edit_revision: u64,
    is_loaded: bool,
    generation: u64,
    /// The generation to stop at.
    target: u64,
    /// For an open world: a rectangle that held all live cells, and the generation at which it did.
    live: (Option<Rect>, u64),
    no_room: Option<NoRoom>,
    /// For a torus that [travels](Self::travel).
    travel: Option<Travel>,
    counts: Counts,
    #[cfg(feature = "gpu")]
    memory: Option<memory::Memory>,
    /// Whether stepping waits for each count to come back. Where an open grid lies then depends on
    /// no timing, so a recording is the same every time.
    lockstep: bool,
}

impl World {
    /// A world for a caller that waits for it.
    pub fn new(engines: impl Into<Engines>, setup: Setup) -> Result<Self, WorldError> {
        Self::paced(engines, Pacing::Throughput, setup)
    }

    pub fn paced(
        engines: impl Into<Engines>,
        pacing: Pacing,
        setup: Setup,
    ) -> Result<Self, WorldError> {
        let Setup { rule, topology, generation, max_memory, .. } = setup;
        let engines = engines.into();
        let (engine, factory) = engine_switch::choose(&engines, &setup, |factory| {
            Ok((load(&setup, &factory, |load| factory.start(pacing, load))?, factory))
        })?;
        Ok(Self {
            engines,
            pacing,
            switch: Switch::new(&setup),
            factory,
            engine,
            rule,
            topology,
            max_memory,
            lineage: new_epoch(),
            epoch: new_epoch(),
            revision: 0,
            edit_revision: 0,
            is_loaded: false,
            generation,
            target: generation,
            live: (Some(setup.origin.extent()), generation),
            no_room: None,
            travel: None,
            counts: Counts::default(),
            #[cfg(feature = "gpu")]
            memory: None,
            lockstep: false,
        })
    }

    /// Replaces this world by another. After an error nothing has changed.
    pub fn restart(&mut self, setup: &Setup) -> Result<(), WorldError> {
        engine_switch::choose(&self.engines.clone(), setup, |factory| {
            if factory.name() == self.factory.name() {
                return load(setup, &factory, |load| self.engine.load(load));
            }
            let engine = load(setup, &factory, |load| factory.start(self.pacing, load))?;
            self.set_engine(factory, engine);
            Ok(())
        })?;
        self.switch = Switch::new(setup);
        (self.rule, self.topology) = (setup.rule, setup.topology);
        (self.generation, self.max_memory) = (setup.generation, setup.max_memory);
        self.set_live(Some(setup.origin.extent()));
        self.note_change();
        self.note_new_grid();
        (self.counts, self.lineage) = (Counts::default(), new_epoch());
        Ok(())
    }

    /// The new grid counts as not loaded until the engine's tasks are done.
    fn note_new_grid(&mut self) {
        (self.epoch, self.is_loaded) = (new_epoch(), false);
    }

    /// Must come with any change that is not a step. The generations that were owed are dropped.
    fn note_change(&mut self) {
        (self.counts.pending, self.counts.is_outdated, self.no_room) = (None, true, None);
        (self.target, self.switch.handover) = (self.generation, None);
        self.travel.iter_mut().for_each(|travel| travel.next_look = 0);
        self.revision += 1;
        self.edit_revision += 1;
    }

    pub fn engines(&self) -> &Engines {
        &self.engines
    }

    /// The kind of its present engine.
    pub fn factory(&self) -> &EngineFactory {
        &self.factory
    }

    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// For questions about the cells, while the world is not [busy](Self::is_busy).
    /// [`finish_tasks`](Self::finish_tasks) carries them out.
    pub fn reader(&mut self) -> &mut dyn CellReader {
        &mut *self.engine
    }

    /// For the picture. `None` if the engine cannot be drawn.
    #[cfg(feature = "gpu")]
    pub fn source(&mut self) -> Option<&mut dyn CellSource> {
        self.engine.source_mut()
    }

    /// See [`Engine::budget`].
    pub fn budget(&mut self) -> &mut Budget {
        self.engine.budget()
    }

    /// See [`Engine::set_slice_time`].
    pub fn set_slice_time(&mut self, time: Duration) {
        self.engine.set_slice_time(time);
    }

    /// Ends the present slice.
    pub fn submit(&mut self) {
        self.engine.submit();
    }

    /// See [`Engine::poll`].
    pub fn poll(&mut self, wait: Wait) -> Result<(), DeviceError> {
        self.engine.poll(wait)
    }

    /// Where the grid lies on the plane.
    pub fn place(&self) -> Rect {
        self.engine.place()
    }

    /// That of the grid. HashLife has none.
    pub fn size(&self) -> Option<Size> {
        self.place().size()
    }

    /// The grid, or on HashLife the rectangle of the live cells as they were last counted.
    pub fn extent(&self) -> Rect {
        match self.is_on_hashlife() {
            true => self.live.0.unwrap_or(Rect::centred(0, 0)),
            false => self.place(),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn edges(&self) -> Edges {
        self.topology.edges()
    }

    /// Identifies the grid and its place. It changes when the world gets another grid, and no two
    /// worlds share one.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Identifies a run. It changes when all cells are replaced or moved, and no two worlds share one.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    /// Rises whenever the cells or the rule change, within an epoch.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The generation that work asked for from now on will see.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether the grid is fit to be drawn.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether cells are still on their way into the grid.
    pub fn is_busy(&self) -> bool {
        !self.is_loaded || self.engine.writing().is_some()
    }

    /// The share of loading that is done, from 0 to 1. `None` once the world is loaded.
    pub fn loading_progress(&self) -> Option<f64> {
        self.engine.writing().filter(|_| !self.is_loaded)
    }

    /// Generations that were asked for and are not done yet.
    pub fn owed(&self) -> u64 {
        self.target - self.generation
    }

    pub fn advance(&mut self, generations: u64) {
        self.target = self.target.saturating_add(generations);
    }

    /// Drops the generations that are still owed.
    pub fn stop(&mut self) {
        self.target = self.generation;
    }

    /// Whether more slices would change anything.
    pub fn has_work(&self) -> bool {
        let stepping = self.owed() > 0 && self.no_room().is_none();
        let counting = self.counts.pending.is_some() || self.counts.is_requested;
        stepping
            || counting
            || self.switch.handover.is_some()
            || !self.is_loaded
            || self.engine.has_tasks()
    }

    /// Does as much of the owed work as the budget has room for.
    pub fn work(&mut self) -> Result<(), DeviceError> {
        if !self.finish_tasks()? {
            return Ok(());
        }
        self.collect_count();
        if !self.consider_hashlife() {
            return self.finish_tasks().map(drop);
        }
        self.start_count();
        let mut may_step = !(self.lockstep && self.counts.pending.is_some());
        loop {
            let until_check = self.remember();
            if !(self.finish_tasks()? && may_step) {
                return Ok(());
            }
            let free = self.generations_to_travel();
            if free == 0 && self.owed() > 0 {
                return self.finish_tasks().map(drop);
            }
            let done = self.engine.advance(self.safe_generations().min(until_check).min(free))?;
            self.generation += done;
            self.revision += u64::from(done > 0);
            may_step = done == until_check;
            self.consider_dense_engine();
        }
    }

    /// Works on loads, edits and questions, and says whether the budget had room for all of them.
    pub fn finish_tasks(&mut self) -> Result<bool, DeviceError> {
        // Whatever was drawn of a half-done edit must be drawn again.
        self.revision += u64::from(self.engine.writing().is_some());
        let is_done = self.engine.work()?;
        self.is_loaded |= is_done;
        Ok(is_done)
    }

    /// With no picture there is nothing to remember, and no check to stop for.
    #[cfg(not(feature = "gpu"))]
    fn remember(&mut self) -> u64 {
        u64::MAX
    }
}

fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
