//! `lifescope doctor`, which lists the adapters and checks that the engines give the right cells here.
//!
//! The findings are printed line by line, or as JSON at the end.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use pollster::block_on;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use super::device::{DeviceArgs, no_display, tuning};
use super::failure::{bad_input, bad_place, cannot_write};
use super::terminal::{Stdout, note, print_json};
use super::values::one_of;
use crate::disk::{check_writable, write_atomically};
use crate::doctor::{self, Check, KernelRate, LargestGrid, Report, adapters};
use crate::gpu::{Gpu, GpuError, Shape, adapter};
use crate::locale::{Language, phrase};
use crate::units::{Bytes, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Also measure stepping and drawing, and write it all as one Markdown page, over this file or to -
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The language of that page [default: the system's]
    #[arg(long, value_name = "LANGUAGE", requires = "report", value_parser = one_of(&Language::ALL))]
    lang: Option<Language>,
    #[command(flatten)]
    device: DeviceArgs,
}

/// A report that is printed as it grows.
struct Examination {
    report: Report,
    is_silent: bool,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let prints_page = args.report.as_deref() == Some("-".as_ref());
    if prints_page && args.json {
        return Err(bad_input(anyhow!(
            "--json and --report - would both print. Give --report a file"
        )));
    }
    if let Some(path) = args.report.as_ref().filter(|_| !prints_page) {
        check_writable(path).map_err(|error| bad_place(path.display(), &error))?;
    }
    let opened = match args.device.open(no_display(), args.device.engine(None)?.unwrap_or_default())
    {
        Err(error) if !error.is::<GpuError>() => return Err(error),
        opened => opened,
    };
    let report = Report::new(describe_system(), opened.as_ref().ok());
    let mut examination = Examination { report, is_silent: args.json || prints_page };
    examination.list_adapters(&match &opened {
        Ok(gpu) => gpu.instance.clone(),
        Err(_) => args.device.choice().instance(no_display()),
    })?;
    let gpu =
        opened.as_ref().ok().map(|gpu| examination.examine(gpu, args.device.kernel)).transpose()?;
    examination.say(format_args!("\nCPU engine: {}", examination.report.cpu))?;
    examination.note_check(block_on(doctor::blocking().check_cpu()))?;

    if let Some(path) = &args.report {
        if let Err(error) = &opened {
            let failure = Some(error.to_string());
            examination.note_check(Check { name: phrase!("check-adapter"), failure })?;
        }
        match block_on(doctor::blocking().measure(gpu.as_ref())) {
            Ok(speeds) => examination.report.speeds = speeds,
            Err(error) => {
                examination.note_check(Check::new(phrase!("check-speeds"), Err(error)))?
            }
        }
        let page = examination.report.to_markdown(args.lang.unwrap_or_else(Language::of_system));
        if prints_page {
            write!(Stdout, "{page}")?;
        } else {
            write_atomically(path, |out| out.write_all(page.as_bytes()))
                .map_err(|error| cannot_write(path.display(), &error))?;
            note(format_args!("Wrote {}", path.display()));
        }
    }
    let report = &mut examination.report;
    report.ok = report.failures() == 0 && opened.is_ok();
    // A reader that has left does not make a failed check a success.
    let printed = if args.json { print_json(report) } else { Ok(()) };
    opened?;
    ensure!(
        report.ok,
        "{} of {} checks failed. Update the graphics driver, choose another --adapter or \
         --backend, or use an engine that passed",
        report.failures(),
        report.checks.len()
    );
    printed?;
    Ok(examination.say("\nAll checks passed")?)
}

/// The operating system, the processor and the memory.
fn describe_system() -> String {
    let wanted = RefreshKind::nothing()
        .with_cpu(CpuRefreshKind::nothing())
        .with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(wanted).ok();
    let processor =
        system.as_ref().and_then(|it| Some(it.cpus().first()?.brand().trim().to_owned()));
    let memory = system.map(|it| format!("RAM {}", Bytes(it.total_memory())));
    let parts =
        [System::long_os_version().ok(), Some(std::env::consts::ARCH.into()), processor, memory];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

impl Examination {
    fn say(&self, line: impl Display) -> io::Result<()> {
        if self.is_silent { Ok(()) } else { writeln!(Stdout, "{line}") }
    }

    fn note_check(&mut self, check: Check) -> io::Result<()> {
        let name = Language::English.say(&check.name);
        let line = match &check.failure {
            None => format!("  ok      {name}"),
            Some(failure) => format!("  FAILED  {name}: {failure}"),
        };
        self.report.checks.push(check);
        self.say(line)
    }

    fn list_adapters(&mut self, instance: &wgpu::Instance) -> io::Result<()> {
        self.report.adapters = adapters::described(block_on(adapter::list(instance)));
        self.say(if self.report.adapters.is_empty() { "Adapters: none" } else { "Adapters:" })?;
        self.report.adapters.iter().try_for_each(|adapter| self.say(adapter))
    }

    /// Checks the shape that is `given`, or else measures and checks them all. Returns the device with
    /// the fastest.
    fn examine(&mut self, gpu: &Gpu, given: Option<Shape>) -> io::Result<Gpu> {
        self.say(format_args!("\nChosen: {}", adapter::describe(&gpu.adapter)))?;
        let Some(LargestGrid { side, cells }) = self.report.largest_grid else {
            return Ok(gpu.clone());
        };
        let area = cells.map_or("as many as its memory holds at 2 bits each".to_owned(), |cells| {
            format!("{} in all, such as {1}x{1}", grouped(cells), cells.isqrt())
        });
        self.say(format_args!("Largest grid: {} cells a side, and {area}", grouped(side)))?;

        let (mut gpu, mut shapes, mut measuring) = (gpu.clone(), Vec::from_iter(given), Ok(()));
        if given.is_none() {
            shapes = [Shape::candidates(gpu.is_software()), &[Shape::SIMPLE]].concat();
            measuring = tuning::thoroughly(&gpu).map(|(tuned, rates)| {
                let rate = |(shape, cell_updates_per_second): (Shape, f64)| KernelRate {
                    name: shape.name,
                    cell_updates_per_second,
                };
                (gpu, self.report.kernels) = (tuned, rates.into_iter().map(rate).collect());
            });
        }
        self.report.kernel = Some(gpu.shape().name);
        self.say(format_args!("Kernel: {}", gpu.shape()))?;
        for KernelRate { name, cell_updates_per_second: rate } in &self.report.kernels {
            self.say(format_args!("  {name:<12}{:>10.1}e9 cell updates/s", rate / 1e9))?;
        }

        self.say("Against the reference engine:")?;
        if measuring.is_err() {
            self.note_check(Check::new(phrase!("check-measuring"), measuring))?;
        }
        let mut printed = Ok(());
        block_on(doctor::blocking().check_gpu(&gpu, &shapes, |check| {
            printed = std::mem::replace(&mut printed, Ok(())).and(self.note_check(check));
        }));
        printed.map(|()| gpu)
    }
}
