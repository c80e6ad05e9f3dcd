//! `lifescope run`

mod choice;
mod driver;
mod engine;
mod sliced;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use serde::Serialize;

use super::device::DeviceArgs;
use super::failure::{Interrupted, bad_input, note};
use super::files::PatternOutput;
use super::world_args::{DEFAULT_SIZE, WorldArgs};
use super::{interrupt, progress_bar, values};
use crate::formats::PatternFile;
use crate::life::{Edges, Rule, Size};
use crate::store::check_writable;
use crate::units::grouped;
use choice::EngineChoice;
pub use choice::Machine;
use driver::Driver;
pub use engine::Engine;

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

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u64,
    rule: String,
    edges: String,
    width: u64,
    height: u64,
    engine: &'static str,
    adapter: Option<String>,
    seconds: f64,
    seed: Option<u64>,
    /// The engine that gave the same cells, with `--verify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<&'static str>,
    #[serde(flatten)]
    stability: Option<Stability>,
}

/// Both are `None` if the grid did not repeat.
#[derive(Serialize)]
struct Stability {
    cycle_start: Option<u64>,
    period: Option<u64>,
}

impl Args {
    /// Finds out now, and not after a long run, whether the results can be written.
    fn prepare_output(&self) -> anyhow::Result<Option<PatternOutput>> {
        if let Some(stats) = &self.stats {
            if stats.as_os_str() == "-" || self.output.as_ref() == Some(stats) {
                return Err(bad_input(anyhow!(
                    "--stats needs a file of its own, such as stats.csv"
                )));
            }
            check_writable(stats)
                .with_context(|| format!("cannot write --stats {}", stats.display()))
                .map_err(bad_input)?;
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
    let (rule, soup, first) = (setup.rule, setup.origin.soup(), setup.generation);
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
    let mut driver = Driver::new(Box::new(start), progress_bar(args.generations, "generations"));
    driver.engine()?;
    interrupt::catch();
    let cycle = if args.until_stable { driver.find_cycle(limit)? } else { None };
    let goal = cycle.map_or(limit, |cycle| cycle.start + cycle.period);
    match &args.stats {
        Some(path) => driver.write_stats(path, first, goal, args.stats_every)?,
        None => drop(driver.go_to(goal)?),
    }

    let seconds = driver.seconds;
    let engine = driver.engine()?;
    let (generation, (edges, place)) = (first + engine.done(), engine.grid());
    // Wrong cells are never saved. Ctrl+C leaves them unchecked, and the exit status says so.
    let verifier = match to_verify {
        Some(setup) => verify::repeat(&machine, engine, setup, plan.when_full)?,
        None => None,
    };
    if let Some(output) = &output {
        let PatternFile { name, author, comments, .. } = plan.notes.clone();
        output.write(&PatternFile {
            name,
            author,
            comments,
            ..saved(engine, rule, generation)?
        })?;
    }
    let report = Report {
        generation,
        population: engine.population()?,
        rule: rule.to_string(),
        edges: edges.to_string(),
        width: place.width,
        height: place.height,
        engine: machine.name(),
        adapter: machine.adapter(),
        seconds,
        seed: soup.map(|soup| soup.seed),
        verified_by: verifier.as_ref().map(Machine::name),
        stability: args.until_stable.then(|| Stability {
            cycle_start: cycle.map(|c| first + c.start),
            period: cycle.map(|c| c.period),
        }),
    };
    let unverified = if args.verify && verifier.is_none() { " but not verified" } else { "" };
    let ending = match engine.done() {
        done if done == goal && unverified.is_empty() => Ok(()),
        _ => engine.check_room().and_then(|()| {
            let saved = if output.is_some() { ", which was saved" } else { "" };
            Err(Interrupted(format!("stopped at generation {generation}{saved}{unverified}"))
                .into())
        }),
    };
    drop(driver);
    let text = report.text(&machine, verifier.as_ref());
    if args.json {
        super::print_json(&report)?;
    } else if output.as_ref().is_some_and(PatternOutput::is_stdout) {
        note(text);
    } else {
        writeln!(io::stdout(), "{text}")?;
    }
    ending
}

fn saved(engine: &mut dyn Engine, rule: Rule, generation: u64) -> anyhow::Result<PatternFile> {
    let (edges, place) = engine.grid();
    // A bounded grid is centred in a file, also one that was open and had moved.
    let size = (edges != Edges::Open).then(|| Size::new(place.width as u32, place.height as u32));
    let home = size.map_or(place, Size::centred);
    let cells = engine.cells()?.translated(home.left - place.left, home.top - place.top);
    Ok(PatternFile::positioned(cells, rule, size.map(|size| (edges, size)), generation))
}

impl Report {
    fn text(&self, machine: &Machine, verifier: Option<&Machine>) -> String {
        let Self { rule, edges, width, height, seconds, .. } = self;
        let verified =
            verifier.map_or(String::new(), |other| format!("\nEvery cell is the same on {other}"));
        let (generation, population) = (grouped(self.generation), grouped(self.population));
        let stability = match self.stability {
            Some(Stability { cycle_start: Some(start), period: Some(period) }) => {
                format!(
                    "The grid repeats from generation {}, with period {}\n",
                    grouped(start),
                    grouped(period)
                )
            }
            Some(_) => "The grid has not repeated\n".to_owned(),
            None => String::new(),
        };
        format!(
            "Generation {generation}: population {population}\n{stability}{rule}, {width}x{height}, {edges} edges; {seconds:.3} s on {machine}{verified}"
        )
    }
}
