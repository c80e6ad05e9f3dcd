//! Takes an engine where `run` needs it: to a generation, to its first repeat, or there by rows of
//! statistics.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use indicatif::ProgressBar;

use super::engine::Engine;
use crate::analysis::cycle::{self, Cycle};
use crate::cli::interrupt;
use crate::store::write_atomically;

type Starter<'a> = Box<dyn FnMut() -> anyhow::Result<Box<dyn Engine>> + 'a>;

pub struct Driver<'a> {
    /// `None` only while it is being started over, so that two grids never exist at once.
    engine: Option<Box<dyn Engine>>,
    start: Starter<'a>,
    bar: ProgressBar,
    /// Of stepping alone.
    pub seconds: f64,
}

impl<'a> Driver<'a> {
    pub fn new(start: Starter<'a>, bar: ProgressBar) -> Self {
        Self { engine: None, start, bar, seconds: 0.0 }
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
        let bar = self.bar.clone();
        let engine = self.engine()?;
        let started = Instant::now();
        engine.advance(goal - engine.done(), &bar)?;
        let arrived = engine.done() == goal;
        self.seconds += started.elapsed().as_secs_f64();
        Ok(arrived)
    }

    pub fn find_cycle(&mut self, limit: u64) -> anyhow::Result<Option<Cycle>> {
        cycle::find(limit, |generation| {
            let arrived = self.go_to(generation)?;
            arrived.then(|| self.engine()?.fingerprint()).transpose()
        })
    }

    /// Goes from the start to `goal`, with a row of CSV every `interval` generations and at the end.
    pub fn write_stats(
        &mut self,
        path: &Path,
        first_generation: u64,
        goal: u64,
        interval: u64,
    ) -> anyhow::Result<()> {
        // Whatever stops the engine, the rows so far are kept.
        let mut outcome = Ok(());
        let write = |file: &mut dyn Write| -> io::Result<()> {
            writeln!(file, "generation,population,births,deaths")?;
            let rows = std::iter::successors(Some(0), |&done| {
                (done < goal).then(|| goal.min(done.saturating_add(interval)))
            });
            for done in rows {
                match self.figures_at(done) {
                    Ok(Some([population, births, deaths])) => writeln!(
                        file,
                        "{},{population},{births},{deaths}",
                        first_generation + done
                    )?,
                    ended => {
                        outcome = ended.map(drop);
                        break;
                    }
                }
            }
            Ok(())
        };
        write_atomically(path, write)
            .with_context(|| format!("cannot write {}", path.display()))?;
        outcome
    }

    fn figures_at(&mut self, done: u64) -> anyhow::Result<Option<[u64; 3]>> {
        // The last step is a single one, so that the engine still has the generation before.
        if !(self.go_to(done.saturating_sub(1))? && self.go_to(done)?) {
            return Ok(None);
        }
        let engine = self.engine()?;
        let (births, deaths) =
            if done == 0 { (0, 0) } else { engine.changes()?.context("the last step was lost")? };
        Ok(Some([engine.population()?, births, deaths]))
    }
}
