//! Takes a run to its end, and delivers its results, or what is left of them after a failure.

use std::io::{self, Write};
use std::path::Path;

use anyhow::anyhow;

use super::driver::{Driver, Reached};
use super::report::{Report, Stability};
use super::safety::Snapshot;
use super::stable::{Ending, StabilitySearch};
use super::stats::{self, Rows, Spool};
use super::twin::Twin;
use super::{Args, verify};
use crate::cli::failure::{Interrupted, is_closed_pipe};
use crate::cli::files::PatternOutput;
use crate::cli::setup::Plan;
use crate::cli::terminal::{Stdout, note, print_json, warn};
use crate::disk::is_standard_output;
use crate::engine::EngineFactory;
use crate::formats::PatternFile;
use crate::gpu::GpuError;
use crate::life::{Rule, Setup};
use crate::locale::Language;
use crate::world::WorldError;

/// A run that has started.
pub struct Run<'a> {
    pub args: &'a Args,
    pub plan: &'a Plan,
    pub output: Option<PatternOutput>,
    pub driver: Driver<'a>,
    pub twin: Option<Twin<'a>>,
    pub rule: Rule,
    pub seed: Option<u64>,
    /// The generation that was loaded.
    pub first: u64,
    /// The generation of the last row of `--stats`, once that file is saved.
    pub last_row: Option<u64>,
}

/// Where a run has ended, before anything but its statistics is saved.
struct Outcome {
    reached: Reached,
    /// Whether an interruption or a full grid has ended it early.
    is_cut_short: bool,
    stability: Option<Stability>,
    /// The failure of `--stats`, if the run went on for the sake of `--output`.
    postponed: Option<anyhow::Error>,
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
        let Self { args, first, .. } = *self;
        let Outcome { reached, is_cut_short, stability, postponed } =
            if args.until_stable { self.until_stable(limit)? } else { self.advance(limit)? };
        let Reached { done, population, bounds, edges, place, ref factory, snapshot, room } =
            reached;
        let differing =
            self.twin.as_mut().map(|it| it.differing(&mut self.driver, done)).transpose()?;
        let room = room.and(self.twin.take().map_or(Ok(()), |twin| twin.check_room()));
        let seconds = self.driver.seconds;
        log::info!("reached generation {} after {seconds:.3} s of stepping", first + done);
        self.driver.release();
        // Wrong cells are never saved. Ctrl+C leaves them unchecked, and the exit status says so.
        let verifier = match to_verify.zip(snapshot.as_ref()) {
            Some((setup, end)) => verify::repeat(factory, setup, self.driver.closing(), end)?,
            None => None,
        };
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
            bounding_box: bounds.map(|live| (live.width, live.height)),
            top_left: bounds.map(|live| (live.left, live.top)),
            differing,
            engine: factory.name(),
            adapter: factory.gpu().map(|gpu| gpu.name()),
            seconds,
            seed: self.seed,
            verified_by: verifier.as_ref().map(EngineFactory::name),
            stability,
        };
        // A reader that has left does not make a failure a success, so this is returned last.
        let printed = self.print(&report, &report.text(factory, verifier.as_ref()));
        let unverified = if args.verify && verifier.is_none() { " but not verified" } else { "" };
        if is_cut_short || differing == Some(None) || !unverified.is_empty() {
            room?;
            let saved = if self.output.is_some() { ", which was saved" } else { "" };
            let kept = format!("stopped at generation {}{saved}{unverified}", first + done);
            return Err(Interrupted(kept).into());
        }
        postponed.map_or(printed, Err)
    }

    fn wants_cells(&self) -> bool {
        self.output.is_some() || self.args.verify
    }

    fn advance(&mut self, goal: u64) -> anyhow::Result<Outcome> {
        let mut postponed = None;
        if let Some(path) = &self.args.stats {
            // Whatever stops the engine, the rows so far are kept.
            let (mut rows, mut engine) = (Rows::every(self.args.stats_every), Ok(()));
            let next = || {
                let line = rows.next_or_last(&mut self.driver, goal).and_then(|row| {
                    let Some(row) = row else { return Ok(None) };
                    let differing =
                        self.twin.as_mut().map(|it| it.differing(&mut self.driver, row.done));
                    Ok(Some((row, differing.transpose()?)))
                });
                line.map_err(|error| engine = Err(error)).ok().flatten().map(Ok)
            };
            let file = stats::write(path, self.first, std::iter::from_fn(next));
            self.last_row = file.as_ref().ok().copied().flatten();
            engine?;
            postponed = self.postpone(path, file)?;
        }
        self.driver.go_to(goal)?;
        let reached = self.driver.reached(self.wants_cells())?;
        Ok(Outcome { is_cut_short: reached.done != goal, reached, stability: None, postponed })
    }

    fn until_stable(&mut self, limit: u64) -> anyhow::Result<Outcome> {
        let (args, first, wants_cells) = (self.args, self.first, self.wants_cells());
        let mut spool = args.stats.as_ref().map(|_| Spool::new());
        let stats = spool.as_mut().map(|spool| (Rows::every(args.stats_every), spool));
        let limit = (limit, args.generations.is_some());
        let ending =
            StabilitySearch::new(&mut self.driver, stats, limit, wants_cells).run(self.rule);
        let Some((path, spool)) = args.stats.as_ref().zip(spool) else {
            return Ok(self.outcome_of(ending?, None));
        };
        // The first pass may have gone beyond the last row. If the engine failed, all rows are kept.
        let last = ending.as_ref().ok().and_then(|ending| ending.last_row);
        let file = spool.into_rows().and_then(|rows| {
            let is_over = |row: &stats::Row| last.is_some_and(|last| row.done >= last.done);
            let rows = rows.take_while(|row| !row.as_ref().is_ok_and(is_over));
            stats::write(path, first, rows.chain(last.map(Ok)).map(|row| Ok((row?, None))))
        });
        self.last_row = file.as_ref().ok().copied().flatten();
        let ending = ending?;
        Ok(self.outcome_of(ending, self.postpone(path, file)?))
    }

    fn outcome_of(&self, ending: Ending, postponed: Option<anyhow::Error>) -> Outcome {
        let Ending { reached, is_cut_short, cycle, fate, .. } = ending;
        let settles_at = fate.as_ref().and_then(|found| found.fate.settles_at);
        let stability = Stability {
            cycle_start: cycle.map(|cycle| self.first + cycle.start),
            period: cycle.map(|cycle| cycle.period),
            fate: fate.as_ref().map(|found| found.fate.class.id()),
            settles_at: settles_at.map(|done| self.first.saturating_add(done)),
            story: fate.map(|found| found.story(self.first, Language::English)),
        };
        Outcome { reached, is_cut_short, stability: Some(stability), postponed }
    }

    /// Takes what became of the file of `--stats`. Gives its error, if the run should first go on
    /// for the sake of `--output`.
    fn postpone(
        &self,
        path: &Path,
        file: io::Result<Option<u64>>,
    ) -> anyhow::Result<Option<anyhow::Error>> {
        let Err(error) = file.map_err(anyhow::Error::from) else { return Ok(None) };
        match (is_closed_pipe(&error), self.output.is_some()) {
            (true, has_output)
                if has_output || !(self.args.prints_stats() || is_standard_output(path)) =>
            {
                Ok(None)
            }
            (false, true) => {
                warn(format_args!("{error}. The run goes on, for --output"));
                Ok(Some(error))
            }
            _ => Err(error),
        }
    }

    fn print(&self, report: &Report, text: &str) -> anyhow::Result<()> {
        if self.args.json {
            print_json(report)
        } else if self.args.prints_stats()
            || self.output.as_ref().is_some_and(PatternOutput::is_stdout)
        {
            text.lines().for_each(note);
            Ok(())
        } else {
            Ok(writeln!(Stdout, "{text}")?)
        }
    }

    fn file_of(&self, Snapshot { done, topology, cells }: Snapshot) -> PatternFile {
        PatternFile::positioned(cells, self.rule, topology, self.first + done)
            .described_as(&self.plan.notes)
    }

    /// After the device has failed: saves what there is, and adds that to the error.
    fn salvage(mut self, error: anyhow::Error) -> anyhow::Error {
        let mut message = crate::cli::failure::message(&error);
        if let Some((path, generation)) = self.args.stats.as_ref().zip(self.last_row) {
            message +=
                &format!(". The rows up to generation {generation} are in {}", path.display());
        }
        let file = self.driver.safety.take().and_then(|it| it.latest).map(|it| self.file_of(it));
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
