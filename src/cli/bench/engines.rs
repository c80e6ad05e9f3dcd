//! The two engines in use: under a recording, and under the window.

use std::time::Duration;

use anyhow::{Context, ensure};

use super::runner::{on_cpu, soup};
use super::{Report, Samples, command_seconds, lifescope};
use crate::engine::EngineChoice;
use crate::gpu::Gpu;
use crate::life::{Density, Size};
use crate::viewer::trial;

const ENGINES: [EngineChoice; 2] = [EngineChoice::Gpu, EngineChoice::Cpu];
const RECORD: &str =
    "record --size 8192 --seed 1 --rule B34/S34 --frames 12 --step 240 --resolution 320x200";
const SOUP: Size = Size::square(4096);
const WINDOW: Size = Size::new(1280, 720);
const LENGTH: Duration = Duration::from_secs(2);

/// `device` are the options that choose the adapter.
pub fn measure(gpu: &Gpu, device: &[String], report: &mut Report) -> anyhow::Result<()> {
    recording(device, report)?;
    window(gpu, report)
}

fn recording(device: &[String], report: &mut Report) -> anyhow::Result<()> {
    let (folder, rounds) = (tempfile::tempdir()?, report.rounds());
    report.say(format_args!("\n`{RECORD}`, as a whole command; {rounds} rounds"))?;
    let mut seconds = <[Samples; 2]>::default();
    for _ in 0..rounds {
        for (engine, seconds) in ENGINES.into_iter().zip(&mut seconds) {
            let device = device
                .iter()
                .filter(|it| engine == EngineChoice::Gpu || !it.starts_with("--kernel"));
            let mut command = lifescope()?;
            command.args(RECORD.split(' ')).args(device).current_dir(folder.path());
            command.args(["--force", "--engine", engine.name(), "--output", engine.name()]);
            seconds.0.push(command_seconds(&mut command)?);
        }
    }
    let last_frame = |engine: EngineChoice| {
        image::open(folder.path().join(engine.name()).join("frame_000011.png"))
    };
    let [shader, processor] =
        [last_frame(ENGINES[0])?, last_frame(ENGINES[1])?].map(|it| it.into_rgb8());
    let difference: u64 =
        shader.iter().zip(processor.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    ensure!(
        difference <= shader.len() as u64,
        "the engines' last frames differ. Run `lifescope doctor`"
    );
    for (engine, seconds) in ENGINES.into_iter().zip(&seconds) {
        report.add_samples(format!("recording on {}", engine.name()), seconds, "s")?;
    }
    Ok(report.add_ratio("recording, speed of cpu against gpu", &seconds[0], &seconds[1])?)
}

fn window(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let (setup, rounds) = (soup(SOUP, Density::DEFAULT), report.rounds());
    report.say(format_args!(
        "\nA fresh, fitted {SOUP} soup at top speed, as a {WINDOW} window plays it; {rounds} rounds"
    ))?;
    let (mut speeds, mut frame_rates) = <([Samples; 2], [Samples; 2])>::default();
    for round in 0..rounds {
        for (index, engine) in ENGINES.into_iter().enumerate() {
            let reached = trial(gpu, engine, &setup, WINDOW, LENGTH)?;
            speeds[index].0.push(reached.generations_per_sec);
            frame_rates[index].0.push(reached.frames_per_sec);
            let count = reached.count.context("the world was never counted")?;
            let is_right = round > 0 || on_cpu(&setup, count.generation)?.0.count_now()? == count;
            ensure!(
                is_right,
                "the window has other cells than the CPU engine alone. Run `lifescope doctor`"
            );
        }
    }
    for (index, engine) in ENGINES.map(EngineChoice::name).into_iter().enumerate() {
        report.add_samples(
            format!("window on {engine}, speed"),
            &speeds[index],
            "generations/s",
        )?;
        report.add_samples(
            format!("window on {engine}, frame rate"),
            &frame_rates[index],
            "frames/s",
        )?;
    }
    Ok(report.add_ratio("window, speed of cpu against gpu", &speeds[1], &speeds[0])?)
}
