//! The commands that answer questions about patterns, worlds and rules.
//!
//! Each has a module with its `Args` and its `execute`. They share the `Output` options, which also
//! run a [`Search`] under a progress bar. The work itself is done by [`crate::analysis`] and
//! [`crate::atlas`].

mod atlas;
mod census;
mod enumerate;
mod identify;
mod infer_rule;
mod listing;
mod predecessors;

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::failure::{Interrupted, bad_input};
use super::files::on_grid;
use super::interrupt;
use super::terminal::progress_bar;
use super::values::one_of;
use crate::analysis::{Refusal, Search};
use crate::formats::PatternFile;
use crate::life::{Edges, Pattern, Rect, Size, Topology};
use crate::locale::{Language, tr};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what becomes of a pattern: still life, oscillator, spaceship, gun, its final objects...
    #[command(after_help = "Examples:\n  lifescope identify r-pentomino\n  \
                            lifescope identify glider pulsar --json")]
    Identify(identify::Args),
    /// Name and count the objects of a world: its blocks, blinkers, gliders...
    #[command(
        after_help = "Examples:\n  lifescope census --size 1024 --seed 1 --generations 20000\n  \
                            lifescope census acorn --generations 5206 --json"
    )]
    Census(census::Args),
    /// List all small groups of cells with their fates, or all still lifes of a small grid
    #[command(after_help = "Examples:\n  lifescope enumerate --cells 4\n  \
                            lifescope enumerate --still-lifes --size 4x4 --merge-symmetric")]
    Enumerate(enumerate::Args),
    /// List what becomes a pattern in one step, the smallest first
    #[command(after_help = "Example:\n  lifescope predecessors block --max-cells 4")]
    Predecessors(predecessors::Args),
    /// Find the rules that take one grid to another in one step
    #[command(after_help = "Example:\n  lifescope infer-rule before.cells after.cells")]
    InferRule(infer_rule::Args),
    /// Run one soup under all 262,144 B/S rules, and map what becomes of it
    #[command(after_help = "Examples:\n  lifescope atlas --seed 1 --output atlas.png\n  \
                            lifescope atlas --size 32 --density 50% --output atlas.csv")]
    Atlas(atlas::Args),
}

pub fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Identify(args) => identify::execute(&args),
        Command::Census(args) => census::execute(&args),
        Command::Atlas(args) => atlas::execute(&args),
        Command::Enumerate(args) => enumerate::execute(&args),
        Command::Predecessors(args) => predecessors::execute(&args),
        Command::InferRule(args) => infer_rule::execute(&args),
    }
}

const BOUNDED_EDGES: [(&str, Edges); 2] = [("dead", Edges::Dead), ("torus", Edges::Torus)];

#[derive(clap::Args)]
struct Output {
    /// The language of the answer [default: the system's]
    #[arg(long, value_parser = one_of(&Language::ALL))]
    lang: Option<Language>,
    /// Print JSON, in English
    #[arg(long)]
    json: bool,
}

impl Output {
    fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::of_system)
    }

    /// Works on a search until it ends, or is stopped by Ctrl+C or by the timeout.
    fn finish<T>(&self, search: Search<T>, unit: &str, timeout: Option<Duration>) -> T {
        const SHOWN_AFTER: Duration = Duration::from_millis(200);
        interrupt::catch();
        let (started, mut bar) = (Instant::now(), None);
        search.finish_while(|progress| {
            let elapsed = started.elapsed();
            if elapsed > SHOWN_AFTER {
                bar.take_if(|(total, _)| *total != progress.total);
                let new =
                    || (progress.total, progress_bar(progress.total, &tr!(self.language(), unit)));
                bar.get_or_insert_with(new).1.set_position(progress.done);
            }
            !interrupt::is_requested() && timeout.is_none_or(|timeout| elapsed <= timeout)
        })
    }
}

/// The outcome of a command that has printed what it found: an error only if it was interrupted.
fn ending() -> anyhow::Result<()> {
    match interrupt::is_requested() {
        true => Err(Interrupted("the answer holds what was found so far".to_owned()).into()),
        false => Ok(()),
    }
}

fn refused(refusal: Refusal, remedy: &str) -> anyhow::Error {
    bad_input(anyhow!("{refusal}. {remedy}"))
}

/// Puts a file's cells where the edges and the size say. Bounded edges with no size take the grid
/// that the file draws.
fn place(
    file: PatternFile,
    edges: Edges,
    size: Option<Size>,
) -> anyhow::Result<(Pattern, Topology)> {
    if edges == Edges::Open {
        return Ok((file.cells, Topology::Open));
    }
    let size = size.or(file.drawn_grid().and_then(Rect::size)).ok_or_else(|| {
        bad_input(anyhow!("--edges {edges} needs a grid: add a size, such as --size 8"))
    })?;
    Ok((on_grid(file, size)?, Topology::new(edges, size)))
}
