//! `lifescope doctor`, which lists the adapters and checks that the engines give the right cells
//! here.
//!
//! The [`Report`] is printed line by line, or as JSON at the end. `conformance.rs` has the worlds
//! that are compared with the reference engine. It may use the device options and the engines.

mod adapters;
mod conformance;

use std::io::{self, Write};

use anyhow::ensure;
use serde::Serialize;

use super::device::{DeviceArgs, no_display, tuning};
use super::terminal::{Stdout, print_json};
use crate::cli::failure::message;
use crate::cpu::dense::Method;
use crate::engine::{EngineChoice, EngineFactory};
use crate::gpu::{Gpu, GpuError, Grid, Shape, adapter};
use crate::units::grouped;
use adapters::Adapter;
use conformance::{check, edges_and_skipping, rules, soups_and_growth};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceArgs,
}

#[derive(Default, Serialize)]
struct Report {
    adapters: Vec<Adapter>,
    /// The name of the adapter that was checked.
    adapter: Option<String>,
    largest_grid: Option<LargestGrid>,
    kernel: Option<&'static str>,
    /// The shapes that were measured.
    kernels: Vec<Rate>,
    cpu: String,
    checks: Vec<Check>,
    ok: bool,
    #[serde(skip)]
    json: bool,
}

#[derive(Serialize)]
struct LargestGrid {
    side: u32,
    /// `None` if only the device's memory limits it, which cannot be asked.
    cells: Option<u64>,
}

#[derive(Serialize)]
struct Rate {
    name: &'static str,
    cell_updates_per_second: f64,
}

#[derive(Serialize)]
struct Check {
    name: String,
    /// `None` if it passed.
    failure: Option<String>,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let opened = match args.device.open(no_display(), EngineChoice::Gpu) {
        Err(error) if !error.is::<GpuError>() => return Err(error),
        opened => opened,
    };
    let method = Method::fastest();
    let mut report = Report { json: args.json, cpu: method.describe(), ..Report::default() };
    let instance = match &opened {
        Ok(gpu) => gpu.instance.clone(),
        Err(_) => args.device.choice().instance(no_display()),
    };
    report.adapters = adapters::of(&instance);
    report.say(if report.adapters.is_empty() { "Adapters: none" } else { "Adapters:" })?;
    report.adapters.iter().try_for_each(|adapter| report.say(adapter))?;
    if let Ok(gpu) = &opened {
        report.examine(gpu, args.device.kernel.is_some())?;
    }
    report.say(format_args!("\nCPU engine: {}", report.cpu))?;
    let cases = [edges_and_skipping(), rules(), soups_and_growth()].into_iter().flatten();
    report.note_check("the CPU engine", check(&EngineFactory::cpu_by(method), cases.collect()))?;

    let failures = report.checks.iter().filter(|check| check.failure.is_some()).count();
    report.ok = failures == 0 && opened.is_ok();
    // A reader that has left does not make a failed check a success.
    let printed = if args.json { print_json(&report) } else { Ok(()) };
    opened?;
    ensure!(
        report.ok,
        "{failures} of {} checks failed. Update the graphics driver, choose another --adapter or \
         --backend, or use an engine that passed",
        report.checks.len()
    );
    printed?;
    Ok(report.say("\nAll checks passed")?)
}

impl Report {
    /// Prints a line at once, unless the report is JSON.
    fn say(&self, line: impl std::fmt::Display) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(Stdout, "{line}") }
    }

    fn note_check(&mut self, name: &str, outcome: anyhow::Result<()>) -> io::Result<()> {
        let failure = outcome.err().map(|error| message(&error));
        match &failure {
            None => self.say(format_args!("  ok      {name}"))?,
            Some(failure) => self.say(format_args!("  FAILED  {name}: {failure}"))?,
        }
        self.checks.push(Check { name: name.to_owned(), failure });
        Ok(())
    }

    fn examine(&mut self, gpu: &Gpu, is_shape_given: bool) -> io::Result<()> {
        self.say(format_args!("\nChosen: {}", adapter::describe(&gpu.adapter)))?;
        self.adapter = Some(gpu.name());
        let (side, cells) = (Grid::max_side(gpu), Grid::max_cells(gpu));
        let area = cells.map_or("as many as its memory holds at 2 bits each".to_owned(), |cells| {
            format!("{} in all, such as {1}x{1}", grouped(cells), cells.isqrt())
        });
        self.say(format_args!("Largest grid: {} cells a side, and {area}", grouped(side.into())))?;
        self.largest_grid = Some(LargestGrid { side, cells });

        let (mut gpu, mut shapes) = (gpu.clone(), vec![gpu.shape()]);
        let mut measuring = Ok(());
        if !is_shape_given {
            shapes = [Shape::candidates(gpu.is_software()), &[Shape::SIMPLE]].concat();
            measuring = tuning::thoroughly(&gpu).map(|(tuned, rates)| {
                let rate = |(shape, rate): (Shape, f64)| Rate {
                    name: shape.name,
                    cell_updates_per_second: rate,
                };
                (gpu, self.kernels) = (tuned, rates.into_iter().map(rate).collect());
            });
        }
        self.kernel = Some(gpu.shape().name);
        self.say(format_args!("Kernel: {}", gpu.shape()))?;
        for Rate { name, cell_updates_per_second: rate } in &self.kernels {
            self.say(format_args!("  {name:<12}{:>10.1}e9 cell updates/s", rate / 1e9))?;
        }

        self.say("Against the reference engine:")?;
        if measuring.is_err() {
            self.note_check("measuring the kernels", measuring)?;
        }
        for shape in shapes {
            let outcome = check(&EngineFactory::Gpu(gpu.forcing(shape)), edges_and_skipping());
            self.note_check(&format!("edges and skipping, kernel {}", shape.name), outcome)?;
        }
        let forced = gpu.forcing(gpu.shape());
        self.note_check("other rules", check(&EngineFactory::Gpu(forced.clone()), rules()))?;
        self.note_check("changes of rule", conformance::check_rule_changes(&forced))?;
        let outcome = check(&EngineFactory::Gpu(gpu.clone()), soups_and_growth());
        self.note_check("soups, long grids and growth", outcome)?;
        let failed = gpu.failed_self_tests();
        let self_tests =
            (failed == 0).then_some(()).ok_or_else(|| anyhow::anyhow!("{failed} gave wrong cells"));
        self.note_check("the self-test of each kernel", self_tests)
    }
}
