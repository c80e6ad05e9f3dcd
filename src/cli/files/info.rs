//! `lifescope info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;

use super::load_pattern;
use crate::cli::failure::{bad_input, message};
use crate::cli::terminal::{Stdout, escaped, note, print_json};
use crate::formats::PatternFile;
use crate::life::{Rect, named_rules};

#[derive(clap::Args)]
pub struct Args {
    /// Files in any format, - for standard input, built-in patterns or apgcodes
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,
    /// Print one JSON object, or for several patterns a list of them
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    /// Only among several.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    format: &'static str,
    rule: String,
    population: u128,
    width: u64,
    height: u64,
    generation: u64,
    top_left: Option<[i64; 2]>,
    grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn_grid: Option<[u32; 2]>,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

#[derive(serde::Serialize)]
struct Grid {
    edges: String,
    width: u32,
    height: u32,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    if let [path] = &args.patterns[..] {
        let file = load_pattern(path)?;
        return if args.json {
            print_json(&report(&file))
        } else {
            Ok(describe(&file, &mut Stdout)?)
        };
    }
    // One bad file does not keep the others from being described.
    let (mut reports, mut failures) = (Vec::new(), 0);
    for path in &args.patterns {
        match load_pattern(path) {
            Ok(file) if args.json => {
                let file_name = Some(path.to_string_lossy().into_owned());
                reports.push(Report { file: file_name, ..report(&file) });
            }
            Ok(file) => {
                writeln!(Stdout, "{}:", escaped(path.display()))?;
                describe(&file, &mut Stdout)?;
                writeln!(Stdout)?;
            }
            Err(error) => {
                note(format_args!("error: {}", message(&error)));
                failures += 1;
            }
        }
    }
    if args.json {
        print_json(&reports)?;
    }
    match failures {
        0 => Ok(()),
        _ => Err(bad_input(anyhow!(
            "{failures} of the {} patterns could not be read",
            args.patterns.len()
        ))),
    }
}

fn report(file: &PatternFile) -> Report {
    let live = file.cells.bounds();
    Report {
        file: None,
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
        name: file.name.clone(),
        author: file.author.clone(),
        comments: file.comments.clone(),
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
