//! Takes a run to its end, and delivers its results, or what is left of them after a failure.

use std::io::Write;
use std::path::Path;

use anyhow::anyhow;

use super::driver::Driver;
use super::report::{Report, Stability};
use super::safety::Snapshot;
use super::{Args, stats, verify};
use crate::cli::engine::Machine;
use crate::cli::failure::{Interrupted, is_closed_pipe};
use crate::cli::files::PatternOutput;
use crate::cli::setup::Plan;
use crate::cli::terminal::{Stdout, note, print_json, warn};
use crate::formats::PatternFile;
use crate::gpu::GpuError;
use crate::life::Rule;
use crate::store::is_standard_output;
use crate::world::{Setup, WorldError};

/// A run that has started.
pub struct Run<'a> {
    pub args: &'a Args,
    pub plan: &'a Plan,
    pub machine: &'a Machine,
    pub output: Option<PatternOutput>,
    pub driver: Driver<'a>,
    pub rule: Rule,
    pub seed: Option<u64>,
    /// The generation that was loaded.
    pub first: u64,
    /// The generation of the last row of `--stats`, once that file is saved.
    pub last_row: Option<u64>,
}

impl Run<'_> {
    /// Advances by `limit` generations at most. `to_verify` is the start of a second run.
    pub fn finish(mut self, limit: u64, to_verify: Option<Setup>) -> anyhow::Result<()> {
        match self.complete(limit, to_verify) {
            Err(error) if error.is::<GpuError>() || error.is::<WorldError>() => {
                Err(self.salvage(error))
            }
            outcome => outcome,
        }
    }

    fn complete(&mut self, limit: u64, to_verify: Option<Setup>) -> anyhow::Result<()> {
        let Self { args, machine, first, .. } = *self;
        let cycle = if args.until_stable { self.driver.find_cycle(limit)? } else { None };
        let goal = cycle.map_or(limit, |cycle| cycle.start + cycle.period);
        let stats = args.stats.as_deref().map(|path| self.write_stats(path, goal));
        let postponed = stats.transpose()?.flatten();
        self.driver.go_to(goal)?;

        let seconds = self.driver.seconds;
        let engine = self.driver.engine()?;
        let (done, population, (edges, place)) =
            (engine.done(), engine.population()?, engine.grid());
        let has_room = engine.check_room();
        // Wrong cells are never saved. Ctrl+C leaves them unchecked, and the exit status says so.
        let verifier = match to_verify {
            Some(setup) => verify::repeat(machine, engine, setup, self.plan.when_full)?,
            None => None,
        };
        let snapshot = self.output.is_some().then(|| Snapshot::of(engine)).transpose()?;
        self.driver.release();
        if let Some((output, snapshot)) = self.output.as_ref().zip(snapshot) {
            output.write_or_rescue(&self.file_of(snapshot))?;
        }

        let report = Report {
            generation: first + done,
            population,
            rule: self.rule.to_string(),
            edges: edges.to_string(),
            width: place.width,
            height: place.height,
            engine: machine.name(),
            adapter: machine.adapter(),
            seconds,
            seed: self.seed,
            verified_by: verifier.as_ref().map(Machine::name),
            stability: args.until_stable.then(|| Stability {
                cycle_start: cycle.map(|cycle| first + cycle.start),
                period: cycle.map(|cycle| cycle.period),
            }),
        };
        // A reader that has left does not make a failure a success, so this is returned last.
        let printed = self.print(&report, verifier.as_ref());
        let unverified = if args.verify && verifier.is_none() { " but not verified" } else { "" };
        if done != goal || !unverified.is_empty() {
            has_room?;
            let saved = if self.output.is_some() { ", which was saved" } else { "" };
            return Err(Interrupted(format!(
                "stopped at generation {}{saved}{unverified}",
                first + done
            ))
            .into());
        }
        postponed.map_or(printed, Err)
    }

    /// Gives the file's error, if the run should first go on for the sake of `--output`.
    fn write_stats(&mut self, path: &Path, goal: u64) -> anyhow::Result<Option<anyhow::Error>> {
        let stats::Outcome { file, engine } =
            stats::write(&mut self.driver, path, self.first, goal, self.args.stats_every);
        self.last_row = file.as_ref().ok().copied().flatten();
        engine?;
        let Err(error) = file.map_err(anyhow::Error::from) else { return Ok(None) };
        match (is_closed_pipe(&error), self.output.is_some()) {
            (true, has_output) if has_output || !is_standard_output(path) => Ok(None),
            (false, true) => {
                warn(format_args!("{error}. The run goes on, for --output"));
                Ok(Some(error))
            }
            _ => Err(error),
        }
    }

    fn print(&self, report: &Report, verifier: Option<&Machine>) -> anyhow::Result<()> {
        let text = report.text(self.machine, verifier);
        if self.args.json {
            print_json(report)
        } else if self.output.as_ref().is_some_and(PatternOutput::is_stdout) {
            text.lines().for_each(note);
            Ok(())
        } else {
            Ok(writeln!(Stdout, "{text}")?)
        }
    }

    fn file_of(&self, Snapshot { done, grid, cells }: Snapshot) -> PatternFile {
        let PatternFile { name, author, comments, .. } = self.plan.notes.clone();
        PatternFile {
            name,
            author,
            comments,
            ..PatternFile::positioned(cells, self.rule, grid, self.first + done)
        }
    }

    /// After the device has failed: saves what there is, and adds that to the error.
    fn salvage(mut self, error: anyhow::Error) -> anyhow::Error {
        let mut message = error.to_string();
        if let Some((path, generation)) = self.args.stats.as_ref().zip(self.last_row) {
            message +=
                &format!(". The rows up to generation {generation} are in {}", path.display());
        }
        let file = self.driver.take_safety_copy().map(|snapshot| self.file_of(snapshot));
        if let Some((output, file)) = self.output.zip(file)
            && let Some(path) = output.save_aside(&file)
        {
            let unverified = if self.args.verify { ", unverified," } else { "" };
            message += &format!(
                ". Generation {} was saved{unverified} as {}: run that file to go on from there",
                file.generation,
                path.display()
            );
        }
        anyhow!(message)
    }
}
