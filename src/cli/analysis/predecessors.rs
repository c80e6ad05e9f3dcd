//! `lifescope predecessors`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;

use super::listing::{self, SelectionArgs};
use super::{Output, ending, place, refused};
use crate::analysis::wording::Question;
use crate::analysis::{self, Coverage, Refusal, Selection};
use crate::cli::failure::bad_input;
use crate::cli::files::{load_pattern, rule_to_run};
use crate::cli::terminal::warn;
use crate::cli::values::{self, one_of};
use crate::life::{Edges, Rule, Size};
use crate::start::values::EDGES;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, - for standard input, a built-in pattern or an apgcode
    pattern: PathBuf,
    /// How far beyond the pattern's bounding box a predecessor may reach [default: 1]
    #[arg(long, value_name = "M", value_parser = values::within(0..=u32::MAX))]
    margin: Option<u32>,
    /// Search the states of a grid of N or WxH cells [default with --edges: the file's grid or box]
    #[arg(long, value_parser = values::size)]
    size: Option<Size>,
    /// What lies beyond the border [default: the file's; torus with --size; else open]
    #[arg(long, value_parser = one_of(&EDGES))]
    edges: Option<Edges>,
    /// Such as B36/S23 or highlife [default: the file's, or Life]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// When there are more than the limit, go on until no smaller one can exist
    #[arg(long)]
    prove_smallest: bool,
    /// Give up after so many seconds, or never with 0
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = values::whole)]
    timeout: u64,
    #[command(flatten)]
    output: Output,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let file = load_pattern(&args.pattern)?;
    let rule = rule_to_run(&file, args.rule)?;
    let usual = if args.size.is_some() { Edges::Torus } else { Edges::Open };
    let edges = args.edges.or(file.edges()).unwrap_or(usual);
    if edges != Edges::Open && args.margin.is_some() {
        return Err(bad_input(anyhow!(
            "--margin is for the open plane, and this pattern is on a bounded grid, all of which is \
             searched. Leave it out, or add --edges open"
        )));
    }
    let (target, topology) = place(file, edges, args.size)?;
    let margin = args.margin.unwrap_or(1);
    let selection = Selection { prove_smallest: args.prove_smallest, ..args.selection.selection() };
    let search = analysis::predecessors(&target, rule, topology, margin, selection);
    let search = search.map_err(|refusal| {
        let remedy = match refusal {
            Refusal::TooLarge { .. } if edges == Edges::Open => {
                "Take a smaller pattern or --margin"
            }
            Refusal::TooLarge { .. } => "Give a smaller --size, or --edges open",
            _ => "Give it a bounded grid, such as --size 4 --edges dead",
        };
        refused(refusal, remedy)
    })?;
    let timeout = (args.timeout > 0).then(|| Duration::from_secs(args.timeout));
    let listing = args.output.finish(search, "progress-found", timeout);
    let margin = (edges == Edges::Open).then_some(margin);
    let question = Question { subject: "predecessors", rule, topology, margin, selection };
    listing::print(&listing, &question, &args.output)?;
    ending()?;
    if listing.coverage == Coverage::GaveUp {
        warn(format_args!(
            "gave up after {} s. To search for longer, raise --timeout",
            args.timeout
        ));
    }
    Ok(())
}
