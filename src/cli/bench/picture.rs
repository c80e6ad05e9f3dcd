//! What the picture costs: seeing all of a large soup, the glow, and memory.

use super::frames::{FrameBench, SCREEN, wander};
use super::{Report, Samples};
use crate::gpu::Gpu;
use crate::life::Size;
use crate::render::GlowResolution;
use crate::view::{Camera, Look};

/// Enough for two checks of the world's memory, whose cost is then shared as it is in use.
const FRAMES: u32 = 12;

pub fn measure(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    report.say(format_args!("\nWhole frames at {SCREEN}, each one generation and its picture"))?;
    whole_and_corner(gpu, report)?;
    glow(gpu, report)?;
    memory(gpu, report)
}

/// The mean milliseconds of some frames.
fn frame_millis(bench: &mut FrameBench, camera: Camera) -> anyhow::Result<f64> {
    let frames = (0..FRAMES).map(|frame| Ok(bench.step()? + bench.draw(wander(camera, frame))?));
    Ok(1e3 * frames.sum::<anyhow::Result<f64>>()? / f64::from(FRAMES))
}

fn whole_and_corner(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let size = Size::square(16384);
    let Some(mut bench) = FrameBench::new(gpu, report, size)? else { return Ok(()) };
    let fit = Camera::fitting(size.centred(), SCREEN);
    let cameras = [fit, Camera { zoom: 4.0, ..fit }];
    let mut samples = [Samples::default(), Samples::default()];
    // The first round compiles the shaders.
    for round in 0..=report.rounds() {
        for (camera, samples) in cameras.into_iter().zip(&mut samples) {
            samples.0.extend(Some(frame_millis(&mut bench, camera)?).filter(|_| round > 0));
        }
    }
    let [whole, corner] = &samples;
    report.add_samples(format!("{size}, all of it"), whole, "ms")?;
    report.add_samples(format!("{size}, a corner"), corner, "ms")?;
    Ok(report.add_ratio(format!("{size}, all of it against a corner"), whole, corner)?)
}

fn glow(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let Some(mut bench) = FrameBench::new(gpu, report, SCREEN)? else { return Ok(()) };
    let camera = Camera { zoom: 2.0, ..Camera::fitting(SCREEN.centred(), SCREEN) };
    let levels = Vec::from_iter((0..=GlowResolution::MAX_HALVINGS).map(Some).chain([None]));
    let mut samples = Vec::from_iter(levels.iter().map(|_| Samples::default()));
    for round in 0..=report.rounds() {
        for (halvings, samples) in levels.iter().zip(&mut samples) {
            bench.look = Look { glow: halvings.map_or(0.0, |_| 1.0), ..Look::default() };
            bench.offscreen.halve_glow(halvings.unwrap_or(0));
            samples.0.extend(Some(frame_millis(&mut bench, camera)?).filter(|_| round > 0));
        }
    }
    for (halvings, samples) in levels.iter().zip(&samples) {
        let glow = halvings.map_or("no glow".into(), |it| format!("glow halved {it} times"));
        report.add_samples(format!("{SCREEN}, {glow}"), samples, "ms")?;
    }
    Ok(())
}

/// All that the device has allocated, once a huge soup has been seen from far off and close up.
fn memory(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let size = Size::square(if report.brief { 50_000 } else { 100_000 });
    let Some(mut bench) = FrameBench::new(gpu, report, size)? else { return Ok(()) };
    let fit = Camera::fitting(size.centred(), SCREEN);
    for zoom in [4.0, 0.7, 0.09, fit.zoom] {
        bench.draw(Camera { zoom, ..fit })?;
        if zoom == 4.0 {
            bench.step()?;
        }
    }
    let Some(allocations) = gpu.device.generate_allocator_report() else {
        return Ok(report.say("  This backend does not report its memory")?);
    };
    let bits = 8.0 * allocations.total_allocated_bytes as f64 / size.area() as f64;
    Ok(report.add(format!("{size}, memory on the device"), bits, "bits a cell")?)
}
