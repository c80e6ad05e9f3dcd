//! `lifescope bench`. `docs/performance.md` gives the methods.

mod analysis;
mod frames;
mod golly;
mod reading;
mod recording;
mod stepping;

use std::io::{self, Write};
use std::time::Instant;

use serde::Serialize;

use crate::gpu::Gpu;

#[derive(clap::Args)]
pub struct Args {
    /// Run only these parts
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    only: Vec<Part>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Cell updates a second on a dense soup, beside bgolly if it is installed
    Step,
    /// What skipping settled regions gains and costs, and the cost of sowing
    Skip,
    /// Step, draw and frame times at 1920x1080
    Frames,
    /// Reading a 10 MB and a 100 MB pattern file, beside bgolly if it is installed
    Read,
    /// Recording PNG frames, beside ffmpeg if it is installed
    Record,
    /// The classroom's searches, and identify beside bgolly if it is installed
    Analysis,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    /// Whether the adapter is a program on the CPU, whose figures are not a GPU's.
    software: bool,
    results: Vec<Measurement>,
    #[serde(skip)]
    json: bool,
}

#[derive(Serialize)]
struct Measurement {
    name: String,
    value: f64,
    unit: &'static str,
}

impl Report {
    /// Prints a line at once, unless the report is JSON.
    fn say(&self, line: impl std::fmt::Display) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(io::stdout(), "{line}") }
    }

    fn add(&mut self, name: impl Into<String>, value: f64, unit: &'static str) -> io::Result<()> {
        let name = name.into();
        let shown =
            if value >= 1e6 { format!("{:.2}e9", value / 1e9) } else { format!("{value:.2}") };
        self.say(format_args!("  {name:<48}{shown:>12} {unit}"))?;
        self.keep(name, value, unit);
        Ok(())
    }

    /// Adds a measurement that the caller prints in a table of its own.
    fn keep(&mut self, name: String, value: f64, unit: &'static str) {
        self.results.push(Measurement { name, value, unit });
    }
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let gpu = pollster::block_on(Gpu::headless())?;
    let mut report = Report {
        adapter: gpu.name(),
        software: gpu.is_software(),
        results: Vec::new(),
        json: args.json,
    };
    let kind = if report.software { " (software: these are not a GPU's figures)" } else { "" };
    report.say(format_args!("Adapter: {}{kind}", report.adapter))?;
    for &part in <Part as clap::ValueEnum>::value_variants() {
        if args.only.is_empty() || args.only.contains(&part) {
            match part {
                Part::Step => stepping::dense(&gpu, &mut report)?,
                Part::Skip => stepping::skipping(&gpu, &mut report)?,
                Part::Frames => frames::measure(&gpu, &mut report)?,
                Part::Record => recording::measure(&mut report)?,
                Part::Analysis => analysis::measure(&mut report)?,
                Part::Read => reading::measure(&mut report)?,
            }
        }
    }
    if args.json {
        super::print_json(&report)?;
    }
    Ok(())
}

/// Wall seconds.
fn time<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, E> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

/// The wall seconds of a whole command, which must succeed.
fn command_seconds(command: &mut std::process::Command) -> anyhow::Result<f64> {
    time(|| {
        let output = command.output()?;
        anyhow::ensure!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    })
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
