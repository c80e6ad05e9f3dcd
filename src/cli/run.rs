//! `lifescope run`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;
use indicatif::ProgressBar;
use serde::Serialize;

use super::failure::{Interrupted, bad_input, note};
use super::files::PatternOutput;
use super::world_args::{self, DEFAULT_SIZE, WhenFull, WorldArgs};
use super::{interrupt, progress_bar, values};
use crate::formats::PatternFile;
use crate::gpu::{Gpu, Pacer};
use crate::life::reference::Reference;
use crate::life::{Edges, Pattern, Rect, Size};
use crate::units::grouped;
use crate::world::Setup;

/// The reference engine takes two bytes a cell.
const MAX_REFERENCE_CELLS: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// How many generations to advance
    #[arg(long, short = 'n', value_name = "N", allow_hyphen_values = true, value_parser = values::whole)]
    generations: u64,
    /// Save the result, in the format of the file's extension. - is RLE on standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// What computes the generations
    #[arg(long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The fastest one at hand
    Auto,
    /// The compute shader
    Gpu,
    /// The naive and slow CPU engine that the shader is tested against
    Reference,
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
}

/// Where an engine got to.
struct Outcome {
    generation: u64,
    population: u64,
    edges: Edges,
    place: Rect,
    /// `None` for the reference engine.
    adapter: Option<String>,
    seconds: f64,
    /// Empty unless they were asked for.
    cells: Pattern,
    /// Why it stopped early, if it was not interrupted.
    ending: anyhow::Result<()>,
}

pub fn execute(args: Args) -> anyhow::Result<()> {
    let mut plan = args.world.plan()?;
    let output = args.output.as_deref().map(PatternOutput::prepare).transpose()?;
    let to_stdout = output.as_ref().is_some_and(PatternOutput::is_stdout);
    if to_stdout && args.json {
        return Err(bad_input(anyhow!(
            "--json and --output - both need standard output. Save the pattern to a file"
        )));
    }
    let setup = plan.setup(DEFAULT_SIZE);
    let (rule, soup) = (setup.rule, setup.origin.soup());
    let goal = setup.generation.checked_add(args.generations).ok_or_else(|| {
        bad_input(anyhow!(
            "the file is at generation {}, so --generations can be {} at most",
            setup.generation,
            u64::MAX - setup.generation
        ))
    })?;

    let bar = progress_bar(args.generations, "generations");
    let outcome = match args.engine {
        Engine::Auto | Engine::Gpu => {
            on_gpu(setup, args.generations, plan.when_full, output.is_some(), bar)?
        }
        Engine::Reference => on_reference(setup, args.generations, bar)?,
    };
    let Outcome { generation, place, edges, .. } = outcome;
    if let Some(output) = &output {
        // A bounded grid is centred in a file, also one that was open and had moved.
        let size =
            (edges != Edges::Open).then(|| Size::new(place.width as u32, place.height as u32));
        let home = size.map_or(place, Size::centred);
        let cells = outcome.cells.translated(home.left - place.left, home.top - place.top);
        let PatternFile { name, author, comments, .. } = plan.notes;
        let file = PatternFile::positioned(cells, rule, size.map(|size| (edges, size)), generation);
        output.write(&PatternFile { name, author, comments, ..file })?;
    }
    let report = Report {
        generation,
        population: outcome.population,
        rule: rule.to_string(),
        edges: edges.to_string(),
        width: place.width,
        height: place.height,
        engine: if outcome.adapter.is_some() { "gpu" } else { "reference" },
        adapter: outcome.adapter,
        seconds: outcome.seconds,
        seed: soup.map(|soup| soup.seed),
    };
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&report)?)?;
    } else if to_stdout {
        note(report.text());
    } else {
        writeln!(io::stdout(), "{}", report.text())?;
    }
    outcome.ending?;
    if generation < goal {
        let saved = if output.is_some() { ", which was saved" } else { "" };
        return Err(Interrupted(format!("stopped at generation {generation}{saved}")).into());
    }
    Ok(())
}

impl Report {
    fn text(&self) -> String {
        let Self { rule, edges, width, height, seconds, .. } = self;
        let engine = self
            .adapter
            .as_ref()
            .map_or("the reference engine".to_owned(), |name| format!("the GPU engine, {name}"));
        let (generation, population) = (grouped(self.generation), grouped(self.population));
        format!(
            "Generation {generation}: population {population}\n{rule}, {width}x{height}, {edges} edges; {seconds:.3} s on {engine}"
        )
    }
}

fn on_gpu(
    setup: Setup,
    generations: u64,
    when_full: WhenFull,
    fetch_cells: bool,
    bar: ProgressBar,
) -> anyhow::Result<Outcome> {
    let gpu = pollster::block_on(Gpu::headless())?;
    let (mut world, pacer) = (world_args::start(&gpu, setup)?, &mut Pacer::for_throughput(&gpu));
    world.warm_up(pacer, generations)?;
    interrupt::catch();

    let (first, started) = (world.generation(), Instant::now());
    world.advance(generations);
    world.finish_with(pacer, |world| {
        bar.set_position(world.generation() - first);
        when_full.apply(world);
        if interrupt::is_requested() {
            world.stop();
        }
    })?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(Outcome {
        generation: world.generation(),
        population: world.count_now(pacer)?.population,
        edges: world.edges(),
        place: world.place(),
        adapter: Some(gpu.name()),
        seconds,
        cells: if fetch_cells { world.download(pacer)? } else { Pattern::default() },
        ending: world_args::check_room(&world),
    })
}

fn on_reference(setup: Setup, generations: u64, bar: ProgressBar) -> anyhow::Result<Outcome> {
    let check_size = |Rect { width, height, .. }| match width.checked_mul(height) {
        Some(..=MAX_REFERENCE_CELLS) => Ok(()),
        _ => Err(anyhow!(
            "the reference engine holds {} cells at most, not {width}x{height}. Use --engine gpu",
            grouped(MAX_REFERENCE_CELLS)
        )),
    };
    let (edges, rect) =
        (setup.space.edges(), setup.space.size().map_or(setup.origin.extent(), Size::centred));
    check_size(rect).map_err(bad_input)?;
    let mut engine = Reference::new(setup.rule, edges, rect, &setup.origin.into_pattern());
    interrupt::catch();

    let (mut done, started) = (0, Instant::now());
    while done < generations && !interrupt::is_requested() && check_size(engine.rect()).is_ok() {
        engine.step();
        done += 1;
        bar.set_position(done);
    }
    let (seconds, cells) = (started.elapsed().as_secs_f64(), engine.to_pattern());
    Ok(Outcome {
        generation: setup.generation + done,
        population: cells.population(),
        edges,
        place: engine.rect(),
        adapter: None,
        seconds,
        cells,
        ending: if done < generations { check_size(engine.rect()) } else { Ok(()) },
    })
}
