//! `lifescope identify`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::listing::picture;
use super::{Output, ending, place, refused};
use crate::analysis::wording::scope;
use crate::analysis::{self, Fate, Identification, Refusal};
use crate::cli::failure::{bad_input, message};
use crate::cli::files::{load_pattern, rule_to_run};
use crate::cli::interrupt;
use crate::cli::terminal::{Stdout, escaped, note, print_json};
use crate::cli::values::{self, one_of};
use crate::life::{Cell, Edges, Pattern, Rule, Size, Topology};
use crate::locale::Language;
use crate::start::values::EDGES;

#[derive(clap::Args)]
pub struct Args {
    /// Files in any format, - for standard input, built-in patterns or apgcodes
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,
    /// Such as B36/S23 or highlife [default: the file's, or Life]
    #[arg(long)]
    rule: Option<Rule>,
    /// The most generations to run
    #[arg(long, visible_alias = "generations", value_name = "N",
          default_value_t = analysis::DEFAULT_LIMIT, value_parser = values::whole)]
    limit: u64,
    /// Run it on a grid of N or WxH cells [default: the file's grid; with --edges, its box]
    #[arg(long, value_parser = values::size)]
    size: Option<Size>,
    /// What lies beyond the border [default: the file's; torus with --size; else open]
    #[arg(long, value_parser = one_of(&EDGES))]
    edges: Option<Edges>,
    #[command(flatten)]
    output: Output,
}

#[derive(serde::Serialize)]
pub struct FateReport<'a> {
    class: &'static str,
    period: Option<u64>,
    displacement: Option<Cell>,
    speed: Option<String>,
    settles_at: Option<u64>,
    final_population: Option<u64>,
    objects: BTreeMap<&'a str, u64>,
    seen_until: Option<u64>,
}

impl<'a> From<&'a Fate> for FateReport<'a> {
    fn from(fate: &'a Fate) -> Self {
        Self {
            class: fate.class.id(),
            period: fate.period,
            displacement: fate.displacement,
            speed: fate.speed().map(|speed| speed.to_string()),
            settles_at: fate.settles_at,
            final_population: fate.final_population,
            objects: fate.objects.iter().map(|object| (&*object.name.id, object.count)).collect(),
            seen_until: fate.seen.map(|seen| seen.generation),
        }
    }
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    fate: FateReport<'a>,
    file: String,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    bounding_box: Option<(u64, u64)>,
    envelope: Option<(u64, u64)>,
    heat: Option<f64>,
    rule: String,
    edges: String,
    population: u64,
    groups: Option<u64>,
    last_generation: u64,
    last_population: u64,
}

/// One pattern, and what became of it.
struct Answer<'a> {
    path: &'a Path,
    cells: Pattern,
    rule: Rule,
    topology: Topology,
    found: Identification,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let (language, json) = (args.output.language(), args.output.json);
    if let [path] = &args.patterns[..] {
        let answer = Answer::find(path, args)?;
        if json {
            print_json(&answer.report())?
        } else {
            answer.describe(language)?
        }
        return ending();
    }
    // One bad file does not keep the others from being identified.
    let (mut reports, mut failures) = (Vec::new(), 0);
    for path in args.patterns.iter().take_while(|_| !interrupt::is_requested()) {
        match Answer::find(path, args) {
            Ok(answer) if json => reports.push(serde_json::to_value(answer.report())?),
            Ok(answer) => {
                writeln!(Stdout, "{}:", escaped(path.display()))?;
                answer.describe(language)?;
                writeln!(Stdout)?;
            }
            Err(error) => {
                let (name, message) = (format!("{}: ", path.display()), message(&error));
                note(format_args!("error: {name}{}", message.trim_start_matches(&name)));
                failures += 1;
            }
        }
    }
    if json {
        print_json(&reports)?;
    }
    ending()?;
    let total = args.patterns.len();
    match failures {
        0 => Ok(()),
        _ => Err(bad_input(anyhow!("{failures} of the {total} patterns could not be identified"))),
    }
}

impl<'a> Answer<'a> {
    fn find(path: &'a Path, args: &Args) -> anyhow::Result<Self> {
        let file = load_pattern(path)?;
        let (rule, own_edges) = (rule_to_run(&file, args.rule)?, file.edges());
        let usual = if args.size.is_some() { Edges::Torus } else { Edges::Open };
        let (cells, topology) = place(file, args.edges.or(own_edges).unwrap_or(usual), args.size)?;
        let search = analysis::identify(&cells, rule, topology, args.limit).map_err(|refusal| {
            let remedy = match refusal {
                Refusal::B0OnOpenPlane(_) => {
                    "Give it a bounded grid, with --edges torus or dead and a --size"
                }
                _ => "Identify a part of it, or use `lifescope run --until-stable`",
            };
            refused(refusal, remedy)
        })?;
        let found = args.output.finish(search, "progress-generations", None);
        Ok(Self { path, cells, rule, topology, found })
    }

    fn report(&self) -> Report<'_> {
        let (found, profile) = (&self.found, self.found.profile.as_ref());
        Report {
            fate: (&found.fate).into(),
            file: self.path.display().to_string(),
            name: found.name.as_ref().map(|name| &*name.id),
            apgcode: profile.and_then(|it| it.apgcode.as_deref()),
            bounding_box: found.bounds.map(|live| (live.width, live.height)),
            envelope: profile.map(|it| it.envelope),
            heat: profile.map(|it| it.heat),
            rule: self.rule.to_string(),
            edges: self.topology.edges().to_string(),
            population: self.cells.population(),
            groups: found.groups,
            last_generation: found.last_generation,
            last_population: found.last_population,
        }
    }

    fn describe(&self, language: Language) -> io::Result<()> {
        let Self { ref cells, rule, topology, ref found, .. } = *self;
        let mut out = Stdout;
        let frames = [topology.grid(), cells.bounds()].into_iter().flatten();
        if let Some(frame) = { frames }.find(|frame| frame.width <= 78 && frame.height <= 24) {
            writeln!(out, "{}\n", picture(cells, frame).join("\n"))?;
        }
        let heading = found.heading(cells.population(), language);
        writeln!(out, "{heading} ({})", scope(rule, topology, language))?;
        if let Some(figures) = found.figures(language) {
            writeln!(out, "{figures}")?;
        }
        writeln!(out, "{}. {}", found.fate.title(language), found.story(0, language))?;
        if found.name.is_none() || found.fate.settles_at != Some(0) {
            for object in &found.fate.objects {
                let (count, name) = (language.count(object.count), object.name.text(language));
                writeln!(out, "{count:>7} × {name}")?;
            }
        }
        Ok(())
    }
}
