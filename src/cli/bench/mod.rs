//! `lifescope bench`, which measures this machine. `docs/performance.md` gives the methods.
//!
//! Each [`Part`] has a file that takes [`Samples`] and adds them to the [`Report`]. Rivals take
//! turns, so that a busy spell slows both, and no rate is given for cells that a second engine does
//! not confirm. It may use all the engines, the renderer, the timeline and the window's player.

mod analysis;
mod atlas;
mod dense;
mod engines;
mod frames;
mod golly;
mod hashlife;
mod picture;
mod reading;
mod recording;
mod report;
mod rules;
mod runner;
mod samples;
mod skipping;
mod timeline;

use std::process::Command;
use std::time::Instant;

use super::device::{DeviceArgs, no_display, tuning};
use super::terminal::print_json;
use crate::cpu::dense::Method;
use crate::engine::EngineChoice;
use report::Report;
use samples::{Samples, median};

/// The parts that run when none is named. In their brief form they take a few minutes on two
/// cores with no GPU.
const DEFAULT_PARTS: [Part; 8] = [
    Part::Step,
    Part::Shapes,
    Part::Scale,
    Part::Skip,
    Part::Frames,
    Part::Picture,
    Part::Read,
    Part::Record,
];

#[derive(clap::Args)]
pub struct Args {
    /// Run only these parts, at full length [default: all but rules, back, engines, analysis, atlas, hashlife and film, briefly]
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    only: Vec<Part>,
    /// Run every part, at full length
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Both engines on a dense soup, by rule, width and edges, beside bgolly if it is installed
    Step,
    /// Each shape of the step kernel
    Shapes,
    /// The CPU engine under each named rule, beside Life
    Rules,
    /// Both engines on a 65536x65536 soup
    Scale,
    /// What skipping settled regions gains and costs, and the cost of sowing
    Skip,
    /// A step back, beside 50 steps forward
    Back,
    /// Step, draw and frame times at 1920x1080
    Frames,
    /// Seeing all of a large soup against a corner, the glow, and memory at 100000x100000
    Picture,
    /// Reading a 10 MB and a 100 MB pattern file, beside bgolly if it is installed
    Read,
    /// Recording PNG frames, beside ffmpeg if it is installed
    Record,
    /// The CPU engine against the GPU engine, in a recording and as the window plays them
    Engines,
    /// The classroom's searches, the census, and identify beside bgolly if it is installed
    Analysis,
    /// All 262,144 rules on one soup, on both engines
    Atlas,
    /// HashLife, beside bgolly on Golly's own patterns if they are installed
    Hashlife,
    /// The film of Life in Life, at 1280x720
    Film,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let mut gpu = args.device.open(no_display(), EngineChoice::Gpu)?;
    if args.device.kernel.is_none() {
        (gpu, _) = tuning::thoroughly(&gpu)?;
    }
    let mut report = Report {
        adapter: gpu.name(),
        software: gpu.is_software(),
        kernel: gpu.shape().name,
        cpu: Method::fastest().describe(),
        brief: args.only.is_empty() && !args.all,
        results: Vec::new(),
        json: args.json,
    };
    let kind = if report.software { " (software: these are not a GPU's figures)" } else { "" };
    report.say(format_args!("Adapter: {}{kind}", report.adapter))?;
    report.say(format_args!("Kernel: {}\nCPU engine: {}", gpu.shape(), report.cpu))?;
    report.say("Figures are medians, with the least and the greatest in brackets")?;
    let parts = if args.only.is_empty() { &DEFAULT_PARTS[..] } else { &args.only };
    for &part in <Part as clap::ValueEnum>::value_variants() {
        if args.all || parts.contains(&part) {
            match part {
                Part::Step => dense::engines(&gpu, &mut report)?,
                Part::Shapes => dense::shapes(&gpu, &mut report)?,
                Part::Rules => rules::measure(&mut report)?,
                Part::Scale => dense::scale(&gpu, &mut report)?,
                Part::Skip => skipping::measure(&gpu, &mut report)?,
                Part::Back => timeline::measure(&gpu, &mut report)?,
                Part::Frames => frames::measure(&gpu, &mut report)?,
                Part::Picture => picture::measure(&gpu, &mut report)?,
                Part::Record => recording::measure(&args.device.to_arguments(), &mut report)?,
                Part::Engines => engines::measure(&gpu, &args.device.to_arguments(), &mut report)?,
                Part::Analysis => analysis::measure(&mut report)?,
                Part::Atlas => atlas::measure(&gpu, &mut report)?,
                Part::Hashlife => hashlife::measure(&mut report)?,
                Part::Film => hashlife::film(&args.device.to_arguments(), &mut report)?,
                Part::Read => reading::measure(&mut report)?,
            }
        }
    }
    if args.json {
        print_json(&report)?;
    }
    Ok(())
}

/// The wall-clock seconds that `work` takes.
fn time<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, E> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

/// This program, to be run as a user would.
fn lifescope() -> std::io::Result<Command> {
    std::env::current_exe().map(Command::new)
}

/// The wall seconds of a whole command, which must succeed.
fn command_seconds(command: &mut Command) -> anyhow::Result<f64> {
    time(|| {
        let output = command.output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        anyhow::ensure!(output.status.success(), "{command:?}: {said}");
        Ok(())
    })
}
