//! `lifescope view`, which is also what `lifescope` alone does.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::device::DeviceArgs;
use super::failure::{bad_input, note};
use super::look_args::LookArgs;
use super::values;
use super::world_args::{self, WorldArgs};
use crate::gpu::{Gpu, GpuError, Pacer};
use crate::life::{Density, Size, Soup};
use crate::viewer::{Opening, Playback, Speed, Window, WindowError, WindowOptions};
use crate::world::{Origin, Setup, Space, World};

pub const EXAMPLES: &str = "Examples:
  lifescope
  lifescope --tour
  lifescope gosper-glider-gun
  lifescope --size 16384 --rule highlife --fullscreen --loop";

#[derive(clap::Args)]
pub struct Args {
    /// Start in fullscreen
    #[arg(long)]
    fullscreen: bool,
    /// The monitor to open on: its number from 1, or a part of its name
    #[arg(long, value_name = "N|NAME")]
    monitor: Option<String>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second, or max
    #[arg(long, value_name = "N", default_value = "60", allow_hyphen_values = true, value_parser = values::speed)]
    speed: Speed,
    /// Sow a new soup whenever activity dies down, and keep the screen awake
    #[arg(long = "loop")]
    looping: bool,
    /// Play a captioned tour of Life, in fullscreen, until the window is closed
    #[arg(long, conflicts_with_all = ["WorldArgs", "paused", "speed", "looping", "colors"])]
    tour: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

pub fn execute(args: Args) -> anyhow::Result<()> {
    let mut plan = args.world.plan()?;
    if args.looping && !plan.is_soup() {
        return Err(bad_input(anyhow!(
            "--loop sows random soups, and a pattern was given. Leave out one or the other"
        )));
    }
    let playback = Playback {
        running: !args.paused && !args.tour,
        speed: args.speed,
        look: args.look.look(),
        looping: args.looping,
    };
    let title = plan
        .notes
        .name
        .as_ref()
        .map_or("Lifescope".to_owned(), |name| format!("{name} – Lifescope"));
    let options = WindowOptions {
        title,
        fullscreen: args.fullscreen || args.tour,
        monitor: args.monitor,
        playback,
    };

    let window = Window::connect(|descriptor| args.device.open(descriptor))?;
    let _awake = (args.looping || args.tour).then(keep_screen_awake);
    let shown = window.show(options, |gpu, screen| {
        let size =
            if plan.needs_size() { smooth_size(screen, cells_per_frame(gpu)?) } else { screen };
        if args.tour {
            return Ok(Opening::Tour(size));
        }
        let setup = plan.setup(size);
        let recipe = Box::new(plan.recipe(&setup));
        Ok(Opening::World(setup, recipe))
    });
    shown.map_err(|error| match error {
        WindowError::World(error) => world_args::classify(error),
        WindowError::NoSuchMonitor { .. } => bad_input(error),
        _ => error.into(),
    })
}

fn keep_screen_awake() -> Option<keepawake::KeepAwake> {
    let awake = keepawake::Builder::default()
        .display(true)
        .reason("Showing Life")
        .app_name("Lifescope")
        .app_reverse_domain("lifescope")
        .create();
    awake.inspect_err(|error| note(format_args!("warning: cannot keep the screen awake ({error}). Turn off screen blanking in the desktop's settings"))).ok()
}

/// How many cells the adapter can step and paint in a frame, by a short trial.
fn cells_per_frame(gpu: &Gpu) -> Result<f64, GpuError> {
    const TRIAL: Duration = Duration::from_millis(60);
    /// Stepping and painting a frame costs about as much as this many single generations.
    const GENERATIONS_A_FRAME: f64 = 5.0;
    let (side, frame_secs) = if gpu.is_software() { (2048, 0.014) } else { (8192, 0.006) };
    let size = Size::square(side);
    let setup = Setup::life(Origin::Soup(Soup::new(0, Density::DEFAULT, size)), Space::Torus(size));
    let Ok(mut world) = World::new(gpu, setup) else { return Ok(0.0) };
    let pacer = &mut Pacer::for_throughput(gpu);
    world.warm_up(pacer, 1)?;
    let started = Instant::now();
    while started.elapsed() < TRIAL {
        world.advance(1);
        world.finish(pacer)?;
    }
    let cells_per_sec = (size.area() * world.generation()) as f64 / started.elapsed().as_secs_f64();
    Ok(cells_per_sec * frame_secs / GENERATIONS_A_FRAME)
}

/// The screen's size times a power of two, so that in fullscreen each pixel has whole cells.
fn smooth_size(screen: Size, cells: f64) -> Size {
    // Beyond this a fitted soup is an even glow, however fast the GPU is.
    const MAX_CELLS: f64 = 1.5e8;
    let scale =
        (cells.min(MAX_CELLS) / screen.area() as f64).sqrt().log2().floor().max(-1.0).exp2();
    let side = |pixels: u32| (f64::from(pixels) * scale) as u32;
    Size::new(side(screen.width), side(screen.height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_soup_is_shaped_like_the_screen_and_sized_to_the_adapter() {
        let sizes = [0.0, 3e6, 9e6, 1e12].map(|cells| smooth_size(Size::new(1920, 1080), cells));
        assert_eq!(
            sizes,
            [
                Size::new(960, 540),
                Size::new(1920, 1080),
                Size::new(3840, 2160),
                Size::new(15360, 8640)
            ]
        );
    }
}
