//! `lifescope convert`.

use std::path::PathBuf;

use anyhow::anyhow;

use super::{PatternOutput, load_pattern, rule_to_run};
use crate::analysis::{self, Identification};
use crate::cli::failure::bad_input;
use crate::cli::values::one_of;
use crate::formats::{OutputFormat, PatternFile};
use crate::life::Rule;
use crate::life::Transform::{self, FlipAcross, FlipDown, Turn};
use crate::locale::Language;
use crate::units::grouped;

const APGCODE: &str = "apgcode";
/// Each name, with the extension that it stands for. The longer names are those of `info --json`.
const FORMATS: [(&str, &str); 10] = [
    ("rle", "rle"),
    ("cells", "cells"),
    ("lif", "lif"),
    ("mc", "mc"),
    ("csv", "csv"),
    ("json", "json"),
    (APGCODE, APGCODE),
    ("plaintext", "cells"),
    ("life-1.06", "lif"),
    ("macrocell", "mc"),
];
const TURNS: [(&str, usize); 5] = [("0", 0), ("90", 1), ("180", 2), ("270", 3), ("-90", 3)];
const FLIPS: [(&str, &[Transform]); 3] =
    [("horizontal", &[FlipAcross]), ("vertical", &[FlipDown]), ("diagonal", &[Turn, FlipAcross])];
/// The most live cells that are turned or flipped, which is done one by one.
const MAX_TRANSFORMED_CELLS: u64 = 20_000_000;
/// An object that has not come back after this many generations gets no apgcode.
const MAX_GENERATIONS: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, - for standard input, a built-in pattern or an apgcode
    pattern: PathBuf,
    /// The file to write or replace: .rle, .cells, .lif (Life 1.06), .mc, .csv or .json, with .gz
    /// added to compress it, or .apgcode; or - for standard output
    #[arg(default_value = "-")]
    out: PathBuf,
    /// The format to write [default: the extension's, or RLE on standard output]
    #[arg(long, value_parser = one_of(&FORMATS))]
    format: Option<&'static str>,
    /// Turn the pattern clockwise, with its grid
    #[arg(long, visible_alias = "rotate", value_name = "DEGREES", value_parser = one_of(&TURNS))]
    #[arg(allow_negative_numbers = true)]
    turn: Option<usize>,
    /// After any turn, swap left and right, top and bottom, or rows and columns
    #[arg(long, value_parser = one_of(&FLIPS))]
    flip: Option<&'static [Transform]>,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let has_extension = args.out.extension().is_some_and(|it| it.eq_ignore_ascii_case(APGCODE));
    let name = args.out.to_string_lossy();
    let given = args.format.map(|it| OutputFormat::of_extension(it).map(|it| it.for_name(&name)));
    let named = OutputFormat::from_name(&name);
    // With `convert *.rle --format F`, the second pattern would be lost.
    if given.is_some_and(|it| it != named)
        && (named.is_some() || has_extension)
        && args.out.is_file()
    {
        return Err(bad_input(anyhow!(
            "{} would be replaced by a file of another format than its name says. convert takes \
             one pattern, and then the file to write: name a new file, or none to print the result",
            args.out.display()
        )));
    }
    if args.format.map_or(has_extension, |format| format == APGCODE) {
        let output = PatternOutput::prepare_as(&args.out, Some(OutputFormat::RLE))?;
        // Every orientation has the same code.
        let code = apgcode(&load_pattern(&args.pattern)?)?;
        return output.write_with(|out| writeln!(out, "{code}"));
    }
    let output =
        PatternOutput::prepare_as(&args.out, args.format.and_then(OutputFormat::of_extension))?;
    let transforms = [&vec![Turn; args.turn.unwrap_or(0)], args.flip.unwrap_or_default()].concat();
    let file = load_pattern(&args.pattern)?;
    if !transforms.is_empty() && file.cells.population() > MAX_TRANSFORMED_CELLS {
        return Err(bad_input(anyhow!(
            "{} live cells are too many to turn or flip: the most is {}. Golly can turn it",
            grouped(file.cells.exact_population()),
            grouped(MAX_TRANSFORMED_CELLS)
        )));
    }
    output.write(&transforms.into_iter().fold(file, PatternFile::transformed))
}

/// As Catagolue writes it, with the rule after a slash unless that is Life.
fn apgcode(file: &PatternFile) -> anyhow::Result<String> {
    let rule = rule_to_run(file, None)?;
    let refused = |why: String| {
        bad_input(anyhow!(
            "{why} Only a still life, an oscillator or a spaceship of up to 40x40 cells has an \
             apgcode, and only if it does not depend on a grid's edges: write RLE instead"
        ))
    };
    let search = analysis::identify(&file.cells, rule, file.topology, MAX_GENERATIONS);
    let Identification { profile, fate, .. } =
        search.map_err(|why| refused(format!("{why}.")))?.finish_while(|_| true);
    let code = profile.and_then(|profile| profile.apgcode);
    let code = code.ok_or_else(|| {
        refused(format!("the pattern has no apgcode. {}", fate.story(Language::English)))
    })?;
    Ok(match rule {
        Rule::LIFE => code,
        _ => format!("{code}/{}", rule.to_string().replace('/', "").to_lowercase()),
    })
}
