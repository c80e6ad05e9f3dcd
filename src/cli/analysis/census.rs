//! `lifescope census`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Output, ending, refused};
use crate::analysis::wording::scope;
use crate::analysis::{self, Census, Kind, MAX_CENSUS_POPULATION, Refusal};
use crate::cli::device::{DeviceArgs, HeadlessEngine};
use crate::cli::failure::Interrupted;
use crate::cli::run::driver::{Driver, RunPlan};
use crate::cli::setup::{WhenFull, WorldArgs};
use crate::cli::terminal::{Stdout, print_json, progress_bar};
use crate::cli::{interrupt, values};
use crate::life::{Cell, Pattern, Rule, Topology};
use crate::locale::{Language, tr};
use crate::start::DEFAULT_SIZE;

/// The text lists this many kinds, and only counts the rest. Life's ash rarely has more.
const MAX_LISTED: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// How many generations to advance first
    #[arg(long, short = 'n', value_name = "N", default_value = "0", value_parser = values::whole)]
    generations: u64,
    /// What computes those generations
    #[arg(long, default_value = "auto")]
    engine: HeadlessEngine,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

/// The world at the generation that is to be counted.
struct Subject {
    cells: Pattern,
    rule: Rule,
    topology: Topology,
    generation: u64,
    seed: Option<u64>,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    generation: u64,
    population: u64,
    objects: BTreeMap<&'a str, u64>,
    unsettled: u64,
    unexamined: u64,
    kinds: Vec<KindReport<'a>>,
    rule: String,
    edges: String,
    seed: Option<u64>,
}

#[derive(serde::Serialize)]
struct KindReport<'a> {
    name: &'a str,
    count: u64,
    population: u64,
    class: Option<&'static str>,
    period: Option<u64>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    example_at: Option<Cell>,
}

impl<'a> From<&'a Kind> for KindReport<'a> {
    fn from(kind: &'a Kind) -> Self {
        let profile = kind.profile.as_ref();
        Self {
            name: &kind.object.name.id,
            count: kind.object.count,
            population: kind.population,
            class: profile.map(|it| it.class.id()),
            period: profile.map(|it| it.period),
            speed: profile.and_then(|it| Some(it.speed?.to_string())),
            apgcode: profile.and_then(|it| it.apgcode.as_deref()),
            example_at: kind.places.first().map(|place| (place.left, place.top)),
        }
    }
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let subject = advance(args)?;
    let Subject { ref cells, rule, topology, generation, seed } = subject;
    let search = analysis::census(cells, rule, topology).map_err(too_large)?;
    let census = args.output.finish(search, "progress-cells", None);
    if args.output.json {
        let kinds = Vec::from_iter(census.kinds.iter().map(KindReport::from));
        print_json(&Report {
            generation,
            population: cells.population(),
            objects: kinds.iter().map(|kind| (kind.name, kind.count)).collect(),
            unsettled: census.unsettled.population(),
            unexamined: census.unexamined,
            kinds,
            rule: rule.to_string(),
            edges: topology.edges().to_string(),
            seed,
        })?;
    } else {
        let language = args.output.language();
        describe(&subject, &census, language)?;
        let is_mostly_unsettled = 2 * census.unsettled.population() > cells.population();
        if args.generations == 0 && is_mostly_unsettled && !rule.has_b0() {
            writeln!(Stdout, "{}", tr!(language, "census-let-settle"))?;
        }
    }
    ending()
}

fn too_large(refusal: Refusal) -> anyhow::Error {
    refused(refusal, "Count a smaller world, or a generation at which it has fewer cells")
}

/// Runs the world as `lifescope run` would.
fn advance(args: &Args) -> anyhow::Result<Subject> {
    let mut plan = args.world.plan()?;
    if args.engine == HeadlessEngine::Hashlife {
        plan.check_for_hashlife()?;
    }
    let setup = plan.setup(DEFAULT_SIZE);
    let (rule, seed, first) =
        (setup.rule, setup.origin.soup().map(|soup| soup.seed), setup.generation);
    let (limit, when_full) = (RunPlan::limit_from(first, Some(args.generations))?, plan.when_full);
    let engines = args.engine.open(&args.device, when_full != WhenFull::Dead)?;
    let run_plan = RunPlan { limit, when_full, goes_back: false, reads_changes: false };
    let bar = progress_bar(Some(limit), &tr!(args.output.language(), "progress-generations"));
    let mut driver =
        Driver::start(&engines, setup, run_plan, bar).map_err(|error| plan.blame_size(error))?;
    interrupt::catch();
    if !driver.go_to(limit)? {
        driver.check_room()?;
        let generation = first + driver.done();
        return Err(Interrupted(format!("stopped at generation {generation}, uncounted")).into());
    }
    // The cells of a world that is too large to count may be too large to fetch.
    let world = driver.world()?;
    Refusal::check_population(world.count_now()?.population, MAX_CENSUS_POPULATION)
        .map_err(too_large)?;
    let (cells, topology) = (world.download()?, world.topology());
    driver.release();
    Ok(Subject { cells, rule, topology, generation: first + limit, seed })
}

fn describe(subject: &Subject, census: &Census, language: Language) -> io::Result<()> {
    let Subject { ref cells, rule, topology, generation, .. } = *subject;
    let (mut out, scope) = (Stdout, scope(rule, topology, language));
    let (generation, population) = (generation.to_string(), cells.population());
    writeln!(out, "{}", tr!(language, "census-world", generation, population, scope))?;
    if rule.has_b0() {
        return writeln!(out, "{}", tr!(language, "census-b0"));
    }
    writeln!(out, "{}", census.lines(language).join(" "))?;
    let rows = Vec::from_iter(census.kinds.iter().take(MAX_LISTED).map(|kind| {
        let (name, profile) = (&kind.object.name, kind.profile.as_ref());
        let apgcode = profile.and_then(|it| it.apgcode.clone());
        // An object with no name is called by its apgcode, which has a column of its own.
        let is_named = apgcode.as_ref() != Some(&name.id);
        [
            language.count(kind.object.count),
            kind.share(census, language),
            if is_named { name.text(language) } else { "–".to_owned() },
            profile.map(|it| it.nature(language)).unwrap_or_default(),
            apgcode.unwrap_or_default(),
        ]
    }));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [a, b, c, d] = [0, 1, 2, 3].map(|column| width(column).unwrap_or(0));
    if !rows.is_empty() {
        writeln!(out)?;
    }
    for [count, share, name, nature, apgcode] in &rows {
        let line = format!("{count:>a$}  {share:>b$}  {name:c$}  {nature:d$}  {apgcode}");
        writeln!(out, "{}", line.trim_end())?;
    }
    if let count @ 1.. = census.kinds.len() - rows.len() {
        writeln!(out, "{} (--json)", tr!(language, "census-others", count))?;
    }
    Ok(())
}
