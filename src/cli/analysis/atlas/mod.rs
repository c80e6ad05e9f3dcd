//! `lifescope atlas`, which runs a [`Survey`] to its end, and saves it as CSV or as a picture.
//!
//! `poster.rs` draws the picture. This folder may use `atlas`, and the overlays of `render`.

mod poster;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::anyhow;

use crate::analysis::wording::percentage;
use crate::atlas::{Atlas, Experiment, Outcome, Reading, Survey, Tile, TooMuch};
use crate::cli::device::{DeviceArgs, HeadlessEngine};
use crate::cli::failure::{Interrupted, bad_input, bad_place, conflicting};
use crate::cli::files::write_to;
use crate::cli::interrupt;
use crate::cli::terminal::{Stdout, note, progress_bar};
use crate::cli::values::{self, DensityChoice, one_of};
use crate::disk;
use crate::life::{Rule, Size, Soup};
use crate::locale::{Language, tr};
use crate::record::png_bytes;
use crate::start::WorldOptions;

/// How often Ctrl+C is noticed, and how long a GPU is busy at a time.
const SLICE: Duration = Duration::from_millis(80);

#[derive(clap::Args)]
pub struct Args {
    /// The map as FILE.png, or a row for each rule as FILE.csv. - is CSV on standard output
    #[arg(long, short, value_name = "FILE", value_parser = values::output_path())]
    output: PathBuf,
    /// The torus: N or WxH cells
    #[arg(long, default_value_t = Experiment::DEFAULT_SIZE, value_parser = values::size)]
    size: Size,
    /// The share of live cells: 0.25, 25%, or LEFT:RIGHT for a gradient [default: 25%]
    #[arg(long, value_parser = values::density)]
    density: Option<DensityChoice>,
    /// The same seed, size and density give the same soup everywhere [default: drawn, and shown]
    #[arg(long, value_parser = values::whole)]
    seed: Option<u64>,
    /// How many generations to run under each rule
    #[arg(long, short = 'n', value_name = "N", value_parser = values::whole,
          default_value_t = Experiment::DEFAULT_GENERATIONS.into())]
    generations: u64,
    /// What computes the generations. hashlife cannot, as it has no torus
    #[arg(long, default_value = "auto")]
    engine: HeadlessEngine,
    /// The language of the picture and of the summary [default: the system's]
    #[arg(long, value_parser = one_of(&Language::ALL))]
    lang: Option<Language>,
    #[command(flatten)]
    device: DeviceArgs,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Csv,
    Png,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let (path, language) = (&args.output, args.lang.unwrap_or_else(Language::of_system));
    let (experiment, format) = (args.experiment()?, Format::of(path)?);
    if args.engine == HeadlessEngine::Hashlife {
        return Err(bad_input(anyhow!(
            "--engine hashlife has only the open plane, and an atlas runs on a torus. Use --engine auto"
        )));
    }
    let engine = args.engine.open(&args.device, false)?.dense;
    if args.seed.is_none() {
        note(format_args!("For this soup again, add: --seed {}", experiment.soup().seed));
    }
    let mut survey = Survey::new(experiment, &engine)?;
    finish(&mut survey, language)?;
    let atlas = survey.atlas();
    let write = |out: &mut dyn Write| match format {
        Format::Csv => write_csv(atlas, out),
        Format::Png => out.write_all(&png_bytes(&poster::draw(atlas, language))?),
    };
    let file = Some(path.as_path()).filter(|&path| path != Path::new("-"));
    write_to(file, write)?;
    if file.is_some_and(|path| !disk::is_standard_output(path)) {
        summarise(atlas, language)?;
    }
    Ok(())
}

impl Args {
    fn experiment(&self) -> anyhow::Result<Experiment> {
        let Self { size, density, seed, .. } = *self;
        let options = WorldOptions { density, seed, ..WorldOptions::default() };
        let setup = options.with_soup(Soup::random_seed(), size).map_err(conflicting)?;
        let soup = setup.origin.soup().expect("the options describe a soup");
        Experiment::new(soup, self.generations).map_err(|error| {
            bad_input(match error {
                TooMuch::Size(_) => anyhow!("{error}. Give a smaller --size"),
                TooMuch::Generations { .. } => anyhow!("{error}. Give fewer --generations"),
            })
        })
    }
}

impl Format {
    /// It also checks that the place can be written, so that no work is done in vain.
    fn of(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Csv);
        }
        disk::check_writable(path).map_err(|error| bad_place(path.display(), &error))?;
        match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("csv") => Ok(Self::Csv),
            _ if disk::is_stream(path) => Ok(Self::Csv),
            _ => Err(bad_input(anyhow!(
                "{}: an atlas is a picture or a table. Give --output a name that ends in .png or .csv",
                path.display()
            ))),
        }
    }
}

fn finish(survey: &mut Survey, language: Language) -> anyhow::Result<()> {
    interrupt::catch();
    log::info!("running every rule");
    let bar = progress_bar(Some(Tile::COUNT as u64), &tr!(language, "progress-rules"));
    let started = Instant::now();
    while !survey.atlas().is_complete() {
        if interrupt::is_requested() {
            return Err(Interrupted("the atlas is unfinished, so nothing was saved".into()).into());
        }
        survey.wait()?;
        survey.work(SLICE)?;
        bar.set_position(survey.atlas().done() as u64);
    }
    log::info!("ran every rule in {:.3?}, on the {} engine", started.elapsed(), survey.engine());
    Ok(())
}

/// The rows are in the order of the rules' own numbers, which does not depend on the map.
fn write_csv(atlas: &Atlas, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rule,population,changed")?;
    for rule in (0..512).flat_map(|birth| (0..512).map(move |it| Rule::from_masks(birth, it))) {
        let Reading { population, changed, .. } = atlas.reading(rule).expect("it is complete");
        writeln!(out, "{rule},{population},{changed}")?;
    }
    Ok(())
}

fn summarise(atlas: &Atlas, language: Language) -> io::Result<()> {
    writeln!(Stdout, "{}", poster::caption(atlas, language))?;
    for (outcome, count) in Outcome::ALL.into_iter().zip(atlas.totals()) {
        let share = percentage(count.into(), Tile::COUNT as u64, language);
        let [title, meaning] = [outcome.title(), outcome.meaning()].map(|it| language.say(&it));
        writeln!(Stdout, "{:>7}  {share:>8}  {title:10}  {meaning}", language.count(count))?;
    }
    Ok(())
}
