//! `lifescope run`

mod driver;
mod report;
mod safety;
mod stats;
mod verify;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::device::DeviceArgs;
use super::engine::{Engine, EngineChoice, Machine};
use super::failure::{Interrupted, bad_input, bad_place, is_closed_pipe};
use super::files::PatternOutput;
use super::setup::{DEFAULT_SIZE, Plan, WorldArgs};
use super::terminal::{Stdout, note, print_json, progress_bar, warn};
use super::{interrupt, values};
use crate::formats::PatternFile;
use crate::gpu::GpuError;
use crate::life::Rule;
use crate::store::{check_writable, is_same_place, is_standard_output};
use crate::world::{Setup, WorldError};
use driver::Driver;
use report::{Report, Stability};
use safety::{SafetyCopy, Snapshot};

#[derive(clap::Args)]
pub struct Args {
    /// How many generations to advance; with --until-stable, the most
    #[arg(long, short = 'n', value_name = "N", required_unless_present = "until_stable", allow_hyphen_values = true, value_parser = values::whole)]
    generations: Option<u64>,
    /// Stop when the whole grid repeats, and report the cycle
    #[arg(long)]
    until_stable: bool,
    /// Save the result, in the format of the file's extension. - is RLE on standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write generation, population, births and deaths as CSV
    #[arg(long, value_name = "FILE.csv")]
    stats: Option<PathBuf>,
    /// Generations between rows of --stats
    #[arg(long, value_name = "N", default_value = "1", requires = "stats", allow_hyphen_values = true, value_parser = values::positive)]
    stats_every: u64,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// What computes the generations
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    /// Repeat the run on the CPU, and fail unless every cell is the same
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Args {
    /// Finds out now, and not after a long run, whether the results can be written.
    fn prepare_output(&self) -> anyhow::Result<Option<PatternOutput>> {
        if let Some(stats) = &self.stats {
            if stats.as_os_str() == "-"
                || self.output.as_ref().is_some_and(|it| is_same_place(it, stats))
            {
                return Err(bad_input(anyhow!(
                    "--stats needs a file of its own, such as stats.csv"
                )));
            }
            check_writable(stats)
                .map_err(|error| bad_place(format!("--stats {}", stats.display()), &error))?;
        }
        let output = self.output.as_deref().map(PatternOutput::prepare).transpose()?;
        if self.json && output.as_ref().is_some_and(PatternOutput::is_stdout) {
            return Err(bad_input(anyhow!(
                "--json and --output - both need standard output. Save the pattern to a file"
            )));
        }
        Ok(output)
    }
}

pub fn execute(args: Args) -> anyhow::Result<()> {
    let mut plan = args.world.plan()?;
    let output = args.prepare_output()?;
    let setup = plan.setup(DEFAULT_SIZE);
    let (rule, seed, first) =
        (setup.rule, setup.origin.soup().map(|soup| soup.seed), setup.generation);
    let most = u64::MAX - first;
    let limit = args.generations.unwrap_or(most);
    if limit > most {
        return Err(bad_input(anyhow!(
            "the file is at generation {first}, so --generations can be {most} at most"
        )));
    }
    let machine = args.engine.open(&args.device)?;

    let to_verify = args.verify.then(|| setup.clone());
    let mut setup = Some(setup);
    let start = || -> anyhow::Result<Box<dyn Engine>> {
        // A pattern can be gigabytes, so it is kept only if the run may have to start over.
        let setup = if args.until_stable { setup.clone() } else { setup.take() }
            .context("the run cannot start over")?;
        machine.start(setup, plan.when_full, limit)
    };
    let safety = (output.is_some() && matches!(machine, Machine::Gpu(_))).then(SafetyCopy::default);
    let mut driver =
        Driver::new(Box::new(start), progress_bar(args.generations, "generations"), safety);
    driver.engine().map_err(|error| plan.blame_size(error))?;
    interrupt::catch();
    let mut run = Run {
        args: &args,
        plan: &plan,
        machine: &machine,
        output,
        driver,
        rule,
        seed,
        first,
        last_row: None,
    };
    match run.complete(limit, to_verify) {
        Err(error) if error.is::<GpuError>() || error.is::<WorldError>() => Err(run.salvage(error)),
        outcome => outcome,
    }
}

/// A run that has started.
struct Run<'a> {
    args: &'a Args,
    plan: &'a Plan,
    machine: &'a Machine,
    output: Option<PatternOutput>,
    driver: Driver<'a>,
    rule: Rule,
    seed: Option<u64>,
    /// The generation that was loaded.
    first: u64,
    /// The generation of the last row of `--stats`, once that file is saved.
    last_row: Option<u64>,
}

impl Run<'_> {
    fn complete(&mut self, limit: u64, to_verify: Option<Setup>) -> anyhow::Result<()> {
        let Self { args, machine, first, .. } = *self;
        let cycle = if args.until_stable { self.driver.find_cycle(limit)? } else { None };
        let goal = cycle.map_or(limit, |cycle| cycle.start + cycle.period);
        let rows = args.stats.as_deref().map_or(Ok(Ok(())), |path| self.write_stats(path, goal))?;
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
        rows.and(printed)
    }

    /// An inner error is one to end with, after the run has gone on for the sake of its other results.
    fn write_stats(&mut self, path: &Path, goal: u64) -> anyhow::Result<anyhow::Result<()>> {
        let stats::Outcome { file, engine } =
            stats::write(&mut self.driver, path, self.first, goal, self.args.stats_every);
        self.last_row = file.as_ref().ok().copied().flatten();
        engine?;
        let Err(error) = file.map_err(anyhow::Error::from) else { return Ok(Ok(())) };
        match (is_closed_pipe(&error), self.output.is_some()) {
            (true, has_output) if has_output || !is_standard_output(path) => Ok(Ok(())),
            (false, true) => {
                warn(format_args!("{error}. The run goes on, for --output"));
                Ok(Err(error))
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
