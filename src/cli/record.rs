//! `lifescope record`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use glam::DVec2;

use super::failure::{Interrupted, bad_input};
use super::look_args::LookArgs;
use super::world_args::{self, DEFAULT_SIZE, WorldArgs};
use super::{interrupt, progress_bar, values};
use crate::gpu::{Gpu, Pacer};
use crate::life::Size;
use crate::record::{PngFolder, Ramp, Schedule, Shoot, Zoom};
use crate::render::{Mode, Offscreen};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for frame_000000.png, frame_000001.png, …
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// How many frames to record
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::frame_count)]
    frames: u32,
    /// Generations to advance before the first frame
    #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true, value_parser = values::whole)]
    start: u64,
    /// Generations a frame. A:B moves from A at the first frame to B at the last
    #[arg(long, value_name = "K[:K]", default_value = "1", allow_hyphen_values = true, value_parser = values::step)]
    step: Ramp<f64>,
    /// The size of a frame, in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", allow_hyphen_values = true, value_parser = values::size)]
    resolution: Size,
    /// Pixels a cell, or fit
    #[arg(long, value_name = "Z[:Z]", default_value = "fit", allow_hyphen_values = true, value_parser = values::zoom)]
    zoom: Ramp<Zoom>,
    /// The point in the middle of the frame [default: the middle of the grid or the pattern]
    #[arg(long, alias = "centre", value_name = "X,Y[:X,Y]", allow_hyphen_values = true, value_parser = values::center)]
    center: Option<Ramp<DVec2>>,
    /// Replace the frames of an earlier recording in the folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    look: LookArgs,
}

pub fn execute(args: Args) -> anyhow::Result<()> {
    let Args { frames, start, step, resolution, zoom, center, .. } = args;
    let schedule = Schedule { frames, start, step, resolution, zoom, center };
    let mut plan = args.world.plan()?;
    check_is_no_film(&args.output)?;
    PngFolder::check(&args.output, args.force).map_err(bad_input)?;
    let setup = plan.setup(DEFAULT_SIZE);
    if setup.generation.saturating_add(schedule.generations_before(frames - 1)) == u64::MAX {
        return Err(bad_input(anyhow!(
            "the last frame's generation does not fit in 64 bits. Lower --start or --step"
        )));
    }
    let gpu = pollster::block_on(Gpu::headless())?;
    let max_side = Offscreen::max_side(&gpu);
    if resolution.width.max(resolution.height) > max_side {
        return Err(bad_input(anyhow!(
            "--resolution {resolution} is too big for {}, which draws {max_side} pixels a side at most",
            gpu.name()
        )));
    }
    let (mut world, mut pacer) = (world_args::start(&gpu, setup)?, Pacer::for_throughput(&gpu));
    let folder = PngFolder::create(&args.output, args.force).map_err(bad_input)?;

    let mut look = args.look.look();
    // Plain frames are data: white is alive.
    look.flash |= look.mode == Mode::Plain;
    interrupt::catch();
    let bar = progress_bar(frames.into(), "frames");
    let mut shoot = Shoot::new(&mut world, &mut pacer, &schedule, look);
    let mut filming = Ok(());
    for index in bar.wrap_iter(0..frames) {
        let frame = shoot.frame(index, |world| {
            plan.when_full.apply(world);
            if interrupt::is_requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        match frame.map(|frame| frame.is_some_and(|frame| folder.push(frame))) {
            Ok(true) => {}
            ended => {
                filming = ended.map(drop);
                break;
            }
        }
    }
    drop(bar);
    let written = folder.finish()?;
    let kept = format!(
        "{written} {} in {}",
        if written == 1 { "frame is" } else { "frames are" },
        args.output.display()
    );
    filming
        .map_err(anyhow::Error::from)
        .and_then(|()| world_args::check_room(&world))
        .map_err(|error| anyhow!("{error}. {kept}"))?;
    if written < frames {
        return Err(Interrupted(kept).into());
    }
    Ok(writeln!(io::stdout(), "{kept}")?)
}

/// A folder named `soup.mp4` would be a surprise.
fn check_is_no_film(output: &Path) -> anyhow::Result<()> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if output == Path::new("-")
        || (["mp4", "webm", "gif", "png", "mov", "avi", "mkv"].contains(&&*extension)
            && !output.is_dir())
    {
        return Err(bad_input(anyhow!(
            "record writes a folder of PNG frames, not {}. Give a folder, such as --output frames",
            output.display()
        )));
    }
    Ok(())
}
