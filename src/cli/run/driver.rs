//! Takes an engine where `run` needs it: to a generation, or to its first repeat.

use std::time::Instant;

use indicatif::ProgressBar;

use super::safety::{SafetyCopy, Snapshot};
use crate::analysis::cycle::{self, Cycle};
use crate::cli::engine::Engine;
use crate::cli::interrupt;

type Starter<'a> = Box<dyn FnMut() -> anyhow::Result<Box<dyn Engine>> + 'a>;

pub struct Driver<'a> {
    /// `None` only while it is being started over, so that two grids never exist at once.
    engine: Option<Box<dyn Engine>>,
    start: Starter<'a>,
    bar: ProgressBar,
    safety: Option<SafetyCopy>,
    /// Of stepping alone.
    pub seconds: f64,
}

impl<'a> Driver<'a> {
    pub fn new(start: Starter<'a>, bar: ProgressBar, safety: Option<SafetyCopy>) -> Self {
        Self { engine: None, start, bar, safety, seconds: 0.0 }
    }

    pub fn engine(&mut self) -> anyhow::Result<&mut dyn Engine> {
        let engine = self.engine.take().map_or_else(&mut self.start, Ok)?;
        Ok(&mut **self.engine.insert(engine))
    }

    /// Goes to so many generations after the setup, from the start again if need be. Says whether
    /// it got there.
    pub fn go_to(&mut self, goal: u64) -> anyhow::Result<bool> {
        if interrupt::is_requested() {
            return Ok(false);
        }
        self.engine.take_if(|engine| engine.done() > goal);
        let engine = self.engine.take().map_or_else(&mut self.start, Ok)?;
        let engine = &mut **self.engine.insert(engine);
        while engine.done() < goal {
            if let Some(safety) = self.safety.as_mut().filter(|it| it.next_stop == engine.done()) {
                safety.stop(engine)?;
            }
            let stop = self.safety.as_ref().map_or(goal, |safety| goal.min(safety.next_stop));
            let started = Instant::now();
            engine.advance(stop - engine.done(), &self.bar)?;
            self.seconds += started.elapsed().as_secs_f64();
            if engine.done() < stop {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn find_cycle(&mut self, limit: u64) -> anyhow::Result<Option<Cycle>> {
        cycle::find(limit, |generation| {
            let arrived = self.go_to(generation)?;
            arrived.then(|| self.engine()?.fingerprint()).transpose()
        })
    }

    pub fn take_safety_copy(&mut self) -> Option<Snapshot> {
        self.safety.take()?.latest
    }

    /// Frees the grid and the copy, and clears the progress bar.
    pub fn release(&mut self) {
        (self.engine, self.safety) = (None, None);
        self.bar.finish_and_clear();
    }
}
