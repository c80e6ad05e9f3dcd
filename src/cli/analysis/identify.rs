//! `lifescope identify`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::listing::picture;
use super::{Output, ending, place, refused};
use crate::analysis::wording::scope;
use crate::analysis::{self, Fate, Identification, Refusal};
use crate::cli::files::{load_pattern, rule_to_run};
use crate::cli::terminal::{Stdout, print_json};
use crate::cli::values::{self, one_of};
use crate::life::{Cell, Edges, Pattern, Rule, Size, Topology};
use crate::locale::Language;
use crate::start::values::EDGES;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, - for standard input, a built-in pattern or an apgcode
    pattern: PathBuf,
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
    name: Option<&'a str>,
    rule: String,
    edges: String,
    population: u64,
    groups: Option<u64>,
    last_generation: u64,
    last_population: u64,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let file = load_pattern(&args.pattern)?;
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
    if args.output.json {
        print_json(&Report {
            fate: (&found.fate).into(),
            name: found.name.as_ref().map(|name| &*name.id),
            rule: rule.to_string(),
            edges: topology.edges().to_string(),
            population: cells.population(),
            groups: found.groups,
            last_generation: found.last_generation,
            last_population: found.last_population,
        })?;
    } else {
        describe(&cells, rule, topology, &found, args.output.language())?;
    }
    ending()
}

fn describe(
    cells: &Pattern,
    rule: Rule,
    topology: Topology,
    found: &Identification,
    language: Language,
) -> io::Result<()> {
    let mut out = Stdout;
    let frames = [topology.grid(), cells.bounds()].into_iter().flatten();
    if let Some(frame) = { frames }.find(|frame| frame.width <= 78 && frame.height <= 24) {
        writeln!(out, "{}\n", picture(cells, frame).join("\n"))?;
    }
    let summary = found.summary(cells.population(), language);
    writeln!(out, "{summary} ({})", scope(rule, topology, language))?;
    writeln!(out, "{}. {}", found.fate.title(language), found.story(0, language))?;
    if found.name.is_none() || found.fate.settles_at != Some(0) {
        for object in &found.fate.objects {
            writeln!(out, "{:>7} × {}", language.count(object.count), object.name.text(language))?;
        }
    }
    Ok(())
}
