//! `lifescope info`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::load_pattern;
use crate::cli::terminal::{Stdout, print_json};
use crate::formats::PatternFile;
use crate::life::{Rect, named_rules};

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, - for standard input, a built-in pattern or an apgcode
    pattern: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    format: &'a str,
    rule: String,
    population: u128,
    width: u64,
    height: u64,
    generation: u64,
    top_left: Option<[i64; 2]>,
    grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn_grid: Option<[u32; 2]>,
    name: Option<&'a str>,
    author: Option<&'a str>,
    comments: &'a [String],
}

#[derive(serde::Serialize)]
struct Grid {
    edges: String,
    width: u32,
    height: u32,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let file = load_pattern(&args.pattern)?;
    if args.json { print_json(&report(&file)) } else { Ok(describe(&file, &mut Stdout)?) }
}

fn report(file: &PatternFile) -> Report<'_> {
    let live = file.cells.bounds();
    Report {
        format: file.format.id(),
        rule: file.rule_or_life().to_string(),
        population: file.cells.exact_population(),
        width: live.map_or(0, |live| live.width),
        height: live.map_or(0, |live| live.height),
        generation: file.generation,
        top_left: live.map(|live| [live.left, live.top]),
        grid: file.topology.size().map(|size| Grid {
            edges: file.topology.edges().to_string(),
            width: size.width,
            height: size.height,
        }),
        drawn_grid: drawn_grid(file),
        name: file.name.as_deref(),
        author: file.author.as_deref(),
        comments: &file.comments,
    }
}

/// The width and height that `--edges` would take from a file whose rule names no grid.
fn drawn_grid(file: &PatternFile) -> Option<[u32; 2]> {
    file.size_for_edges().filter(|_| file.topology.is_open()).map(|size| [size.width, size.height])
}

fn describe(file: &PatternFile, out: &mut impl Write) -> io::Result<()> {
    let rule = file.rule_or_life();
    let rule = match named_rules::name_of(rule) {
        _ if file.rule.is_none() => format!("{rule} (Life, since the file names none)"),
        Some(name) => format!("{rule} ({name})"),
        None => rule.to_string(),
    };
    let size =
        |Rect { left, top, width, height }| format!("{width}x{height}, from ({left}, {top})");
    let edges = file.topology.edges();
    let rows = [
        ("Name", file.name.clone()),
        ("Author", file.author.clone()),
        ("Format", Some(file.format.to_string())),
        ("Rule", Some(rule)),
        ("Grid", file.topology.size().map(|size| format!("{size}, {edges} edges"))),
        ("Drawn grid", drawn_grid(file).map(|[width, height]| format!("{width}x{height}"))),
        ("Population", Some(file.cells.exact_population().to_string())),
        ("Size", file.cells.bounds().map(size)),
        ("Generation", Some(file.generation.to_string())),
    ];
    for (label, value) in rows {
        value.map_or(Ok(()), |value| writeln!(out, "{label:<12}{value}"))?;
    }
    if !file.comments.is_empty() {
        writeln!(out, "\n{}", file.comments.join("\n"))?;
    }
    Ok(())
}
