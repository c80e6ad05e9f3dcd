//! Takes a world to any generation of a run.
//!
//! The driver does what goes beyond stepping. It jumps over the laps of a
//! world that repeats, gives a full open grid dead edges, and starts again to go back in time.
//! Generations are counted from the start of the run.

use std::time::Instant;

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;

use super::safety::{SafetyCopy, Snapshot};
use crate::analysis::cycle::LapFinder;
use crate::cli::failure::bad_input;
use crate::cli::interrupt;
use crate::cli::setup::{WhenFull, room};
use crate::engine::{EngineFactory, Engines, Wait};
use crate::life::{Edges, NoRoom, Origin, Pattern, Rect, Rule, Setup, Topology};
use crate::world::{Count, World};

/// A callback that is told now and then how many generations are done, and says whether to go on.
type GoOn<'a> = &'a dyn Fn(u64) -> bool;

/// What a run will ask of its driver.
#[derive(Clone, Copy)]
pub struct RunPlan {
    /// The most generations that it will advance.
    pub limit: u64,
    pub when_full: WhenFull,
    /// Whether it may go back to an earlier generation. Such a run never jumps.
    pub goes_back: bool,
    /// Whether it reads births and deaths, which engines know only after a step of one generation.
    pub reads_changes: bool,
}

impl RunPlan {
    /// The limit of a run that starts at generation `first`: the value of `--generations`, if it was
    /// given, and else the most that can be counted.
    pub fn limit_from(first: u64, generations: Option<u64>) -> anyhow::Result<u64> {
        let most = u64::MAX - first;
        Some(generations.unwrap_or(most)).filter(|&limit| limit <= most).ok_or_else(|| {
            bad_input(anyhow!(
                "the file is at generation {first}, so --generations can be {most} at most"
            ))
        })
    }
}

/// The moment at which a full open grid was given dead edges.
pub struct EdgesClosed {
    pub done: u64,
    /// The cells, where they lay on the open plane.
    pub cells: Pattern,
    /// The same cells on the bounded grid, which is centred like any other.
    pub setup: Setup,
}

/// A generation that was reached, kept apart from the engine.
pub struct Reached {
    pub done: u64,
    pub population: u128,
    pub bounds: Option<Rect>,
    pub edges: Edges,
    /// See [`World::extent`].
    pub place: Rect,
    pub factory: EngineFactory,
    pub snapshot: Option<Snapshot>,
    /// An error if the world can go no further, for want of room.
    pub room: anyhow::Result<()>,
}

pub struct Driver<'a> {
    engines: &'a Engines,
    run_plan: RunPlan,
    rule: Rule,
    first_generation: u64,
    /// A pattern can be gigabytes, so it is kept only if the run may go back.
    start: Option<Setup>,
    closing: Option<EdgesClosed>,
    /// `None` only while it is being replaced, so that two grids never exist at once.
    world: Option<World>,
    /// The generations that this world did not step: those before its start, and those jumped over.
    skipped: u64,
    /// Why the world stopped short of its last leg, if that was for want of room.
    outgrown: Option<NoRoom>,
    laps: Option<LapFinder>,
    bar: ProgressBar,
    /// Says no from the moment that the run is interrupted.
    pub go_on: GoOn<'a>,
    pub safety: Option<SafetyCopy>,
    /// The time spent on stepping alone.
    pub seconds: f64,
}

impl<'a> Driver<'a> {
    pub fn start(
        engines: &'a Engines,
        setup: Setup,
        run_plan: RunPlan,
        bar: ProgressBar,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            engines,
            run_plan,
            rule: setup.rule,
            first_generation: setup.generation,
            start: run_plan.goes_back.then(|| setup.clone()),
            closing: None,
            world: Some(start_world(engines, setup, run_plan.limit)?),
            skipped: 0,
            outgrown: None,
            laps: LapFinder::for_run(run_plan.limit).filter(|_| !run_plan.goes_back),
            bar,
            go_on: &|_| !interrupt::is_requested(),
            safety: None,
            seconds: 0.0,
        })
    }

    /// It counts only the generations that it has stepped.
    pub fn world(&mut self) -> anyhow::Result<&mut World> {
        self.world.as_mut().context("the engine has stopped")
    }

    pub fn done(&self) -> u64 {
        self.skipped + self.world.as_ref().map_or(0, World::generation)
    }

    pub fn is_interrupted(&self) -> bool {
        !(self.go_on)(self.done())
    }

    /// A multiple of the world's period, once it has been seen to repeat.
    pub fn lap(&self) -> Option<u64> {
        self.laps.as_ref()?.lap()
    }

    pub fn closing(&self) -> Option<&EdgesClosed> {
        self.closing.as_ref()
    }

    /// Says whether it got there. It stops short when it is interrupted, or has no more room.
    pub fn go_to(&mut self, goal: u64) -> anyhow::Result<bool> {
        self.travel(goal, self.go_on)
    }

    /// Like [`Self::go_to`], but even after an interruption, for the few steps that make the
    /// results agree.
    pub fn catch_up(&mut self, goal: u64) -> anyhow::Result<bool> {
        self.travel(goal, &|_| true)
    }

    pub fn reached(&mut self, with_cells: bool) -> anyhow::Result<Reached> {
        let (done, room, world) = (self.done(), self.check_room(), self.world()?);
        let (Count { population, bounds, .. }, edges, place) =
            (world.count_now()?, world.edges(), world.extent());
        let snapshot = with_cells.then(|| Snapshot::of(world, done)).transpose()?;
        Ok(Reached {
            done,
            population,
            bounds,
            edges,
            place,
            factory: world.factory().clone(),
            snapshot,
            room,
        })
    }

    /// Fails if the world has stopped for want of room.
    pub fn check_room(&self) -> anyhow::Result<()> {
        let generation = self.first_generation + self.done();
        self.outgrown.map_or(Ok(()), |reason| Err(room::Outgrown { generation, reason }.into()))
    }

    /// Frees the grid and the safety copy, and clears the progress bar.
    pub fn release(&mut self) {
        (self.world, self.safety) = (None, None);
        self.bar.finish_and_clear();
    }

    fn travel(&mut self, goal: u64, go_on: GoOn) -> anyhow::Result<bool> {
        while self.done() != goal {
            if !go_on(self.done()) {
                return Ok(false);
            }
            if self.restart_for(goal)? {
                continue;
            }
            self.look_around()?;
            if let Some(lap) = self.lap() {
                log::trace!("the world repeats every {lap} generations");
                // The last generation is always stepped, so that its births and deaths are known.
                self.skipped += (goal - self.done() - 1) / lap * lap;
            }
            let leg = self.next_leg(goal)?;
            let (stop, skipped, bar) = (self.done() + leg, self.skipped, self.bar.clone());
            let (started, world) = (Instant::now(), self.world()?);
            world.expect(goal - skipped);
            world.advance(leg);
            world.submit_all(|world| {
                bar.set_position(skipped + world.generation());
                if !go_on(skipped + world.generation()) {
                    world.stop();
                }
            })?;
            world.poll(Wait::UntilIdle)?;
            let outgrown = world.no_room().filter(|_| world.owed() > 0);
            world.stop();
            self.outgrown = outgrown;
            self.seconds += started.elapsed().as_secs_f64();
            if self.done() < stop && !self.close_edges_if_full()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Starts another world if this one cannot step to `goal`, and says whether it did.
    fn restart_for(&mut self, goal: u64) -> anyhow::Result<bool> {
        let (is_past, is_open) = (self.done() > goal, self.world()?.edges() == Edges::Open);
        // Where a grid lies when it is full depends on where the run has paused. So every pass goes
        // on from the grid that the first one closed.
        let (done, setup) = match self.closing.as_ref().filter(|closing| closing.done < goal) {
            Some(closing) if is_past || is_open => (closing.done, closing.setup.clone()),
            None if is_past => (0, self.start.clone().context("this run cannot go back")?),
            _ => return Ok(false),
        };
        (self.world, self.outgrown) = (None, None);
        self.world =
            Some(start_world(self.engines, setup, self.run_plan.limit.saturating_sub(done))?);
        self.skipped = done;
        Ok(true)
    }

    /// Compares the world with earlier ones and copies it, if either is due.
    fn look_around(&mut self) -> anyhow::Result<()> {
        let done = self.done();
        let world = self.world.as_mut().context("the engine has stopped")?;
        // HashLife needs neither, and would lose its long steps to the stops.
        if world.is_on_hashlife() {
            (self.laps, self.safety) = (None, None);
        }
        if let Some(laps) = self.laps.as_mut().filter(|laps| laps.next_look() == Some(done)) {
            laps.note(world.ask(|cells| cells.fingerprint())?);
        }
        if let Some(safety) = self.safety.as_mut().filter(|safety| safety.next_stop <= done) {
            safety.stop(world, done)?;
        }
        Ok(())
    }

    /// The generations to step without a pause.
    fn next_leg(&mut self, goal: u64) -> anyhow::Result<u64> {
        let done = self.done();
        let look = self.laps.as_ref().and_then(LapFinder::next_look);
        let copy = self.safety.as_ref().map(|safety| safety.next_stop);
        let pauses = [look, copy].into_iter().flatten().filter(|&pause| pause > done);
        let leg = pauses.fold(goal, u64::min) - done;
        if !self.run_plan.reads_changes {
            return Ok(leg);
        }
        // The run may end at the goal, or where the room does. Either is reached by a single step.
        let to_end = (goal - done).min(self.world()?.margin());
        Ok(leg.min(to_end.saturating_sub(1)).max(1))
    }

    /// Says whether the run can go on, on a grid with dead edges.
    fn close_edges_if_full(&mut self) -> anyhow::Result<bool> {
        let (done, when_full) = (self.done(), self.run_plan.when_full);
        let (rule, generation) = (self.rule, self.first_generation + done);
        let (Some(reason), WhenFull::Dead) = (self.outgrown, when_full) else { return Ok(false) };
        let world = self.world()?;
        let (cells, place) = (world.download()?, world.place());
        let size = place.size().context("the grid is too large")?;
        let (dx, dy) = place.shift_to_centre();
        let origin = Origin::Pattern(cells.clone().translated(dx, dy));
        let setup = Setup { rule, generation, ..Setup::life(origin, Topology::Dead(size)) };
        if self.closing.replace(EdgesClosed { done, cells, setup }).is_none() {
            room::warn_of_dead_edges(generation, size, reason);
        }
        // What came back on the open plane need not come back between dead edges.
        self.laps.iter_mut().for_each(LapFinder::forget);
        Ok(true)
    }
}

/// A world that counts from generation 0, and is ready for an advance of `generations`.
fn start_world(engines: &Engines, setup: Setup, generations: u64) -> anyhow::Result<World> {
    let mut world = room::start(engines.clone(), Setup { generation: 0, ..setup })?;
    world.warm_up(generations)?;
    Ok(world)
}
