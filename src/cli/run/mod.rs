//! `lifescope run`, which advances a world with no display, and reports or saves it.
//!
//! A [`Driver`] takes a world to any generation. A [`Run`] uses it to reach the end, takes the
//! rows of `--stats` on the way, and delivers the results. This folder may use `world` and
//! `analysis`.

pub mod driver;
mod report;
mod results;
mod safety;
mod stable;
mod stats;
mod twin;
mod verify;

use std::path::PathBuf;

use anyhow::anyhow;
use indicatif::ProgressBar;

use super::device::{DeviceArgs, HeadlessEngine};
use super::failure::{bad_input, bad_place};
use super::files::PatternOutput;
use super::setup::{WhenFull, WorldArgs};
use super::terminal::progress_bar;
use super::{experiment_args, interrupt, values};
use crate::disk::{check_writable, is_same_place};
use crate::life::Cell;
use crate::start::DEFAULT_SIZE;
use crate::world::ensemble::Variation;
use driver::{Driver, RunPlan};
use results::Run;
use safety::SafetyCopy;
use twin::Twin;

#[derive(clap::Args)]
pub struct Args {
    /// How many generations to advance; with --until-stable, the most
    #[arg(long, short = 'n', value_name = "N", required_unless_present = "until_stable",
          value_parser = values::whole)]
    generations: Option<u64>,
    /// Stop when the whole grid repeats, or only spaceships still move away, and report that
    #[arg(long)]
    until_stable: bool,
    /// Save the result, in the format of the file's extension. - is RLE on standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write generation, population, births and deaths as CSV. - is standard output
    #[arg(long, value_name = "FILE.csv")]
    stats: Option<PathBuf>,
    /// Generations between rows of --stats
    #[arg(long, value_name = "N", default_value = "1", requires = "stats",
          value_parser = values::positive)]
    stats_every: u64,
    /// Run a second world with this one cell toggled, and count the cells in which the two differ
    #[arg(long, value_name = "X,Y", conflicts_with = "until_stable", value_parser = values::cell)]
    twin: Option<Cell>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// What computes the generations
    #[arg(long, default_value = "auto")]
    engine: HeadlessEngine,
    /// Repeat the run on the CPU, and fail unless every cell is the same
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Args {
    fn prints_stats(&self) -> bool {
        self.stats.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// Finds out now, and not after a long run, whether the results can be written.
    fn prepare_output(&self) -> anyhow::Result<Option<PatternOutput>> {
        if let Some(stats) = self.stats.as_ref().filter(|_| !self.prints_stats()) {
            if self.output.as_ref().is_some_and(|it| is_same_place(it, stats)) {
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
        if self.prints_stats()
            && (self.json || output.as_ref().is_some_and(PatternOutput::is_stdout))
        {
            let other = if self.json { "--json" } else { "--output -" };
            return Err(bad_input(anyhow!(
                "{other} and --stats - both need standard output. Give --stats a file, such as stats.csv"
            )));
        }
        Ok(output)
    }
}

pub fn execute(args: Args) -> anyhow::Result<()> {
    let mut plan = args.world.plan()?;
    if args.engine == HeadlessEngine::Hashlife {
        plan.check_for_hashlife()?;
    }
    let output = args.prepare_output()?;
    let setup = plan.setup(DEFAULT_SIZE);
    let (rule, seed, first) =
        (setup.rule, setup.origin.soup().map(|soup| soup.seed), setup.generation);
    let limit = RunPlan::limit_from(first, args.generations)?;
    let variations = Vec::from_iter(args.twin.map(Variation::Twin));
    experiment_args::check(&variations, Some(setup.topology), plan.when_full)?;
    // These need a grid, or one engine's hashes from start to end.
    let may_switch = !(args.verify || args.until_stable || plan.when_full == WhenFull::Dead);
    let engines = args.engine.open(&args.device, may_switch)?;

    let to_verify = args.verify.then(|| setup.clone());
    let run_plan = RunPlan {
        limit,
        when_full: plan.when_full,
        goes_back: args.until_stable,
        reads_changes: args.stats.is_some(),
    };
    let twin = args.twin.map(|cell| {
        let run_plan = RunPlan { reads_changes: false, ..run_plan };
        // With statistics the two advance together, and one bar will do.
        let bar = match args.stats {
            Some(_) => ProgressBar::hidden(),
            None => progress_bar(args.generations, "generations of the twin"),
        };
        let driver = Driver::start(&engines, setup.clone(), run_plan, bar);
        Twin::new(driver.map_err(|error| plan.blame_size(error))?, cell)
    });
    let twin = twin.transpose()?;
    let bar = progress_bar(args.generations, "generations");
    let mut driver =
        Driver::start(&engines, setup, run_plan, bar).map_err(|error| plan.blame_size(error))?;
    log::info!("running {rule} on {}", driver.world()?.factory());
    if output.is_some() && engines.dense.gpu().is_some() {
        driver.safety = Some(SafetyCopy::default());
    }
    interrupt::catch();
    let run =
        Run { args: &args, plan: &plan, output, driver, twin, rule, seed, first, last_row: None };
    run.finish(limit, to_verify)
}
