//! `lifescope record`, which draws a film with no window.
//!
//! Its `Args` become a [`Schedule`] and a [`Destination`]. A [`FilmRenderer`] then draws each frame
//! into a [`Sink`]. The work itself is done by [`crate::record`].

mod keyframes;

use std::error::Error;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::anyhow;

use super::device::{DeviceArgs, drawn_engines, no_display};
use super::failure::{Interrupted, bad_input};
use super::look_args::LookArgs;
use super::setup::{DEFAULT_SIZE, WhenFull, WorldArgs, room};
use super::terminal::{Stdout, escaped, note, progress_bar, warn};
use super::{interrupt, values};
use crate::cli::remedy::explained;
use crate::disk::is_standard_output;
use crate::engine::EngineChoice;
use crate::life::Size;
use crate::record::{
    Destination, Existing, Film, FilmRenderer, Keyframes, Manifest, Motion, Ramp, RecordError,
    Schedule, Sink, Zoom,
};
use crate::render::Offscreen;
use crate::view::{Mode, Point};
use crate::world::World;

#[derive(clap::Args)]
pub struct Args {
    /// A folder for numbered PNG frames, or a file that ends in .mp4, .webm or .gif
    #[arg(long, short, value_name = "DIR|FILE",
          allow_hyphen_values = true, value_parser = values::output_path())]
    output: PathBuf,
    /// How many frames to record
    #[arg(long, value_name = "N", required_unless_present_any = ["keyframes", "resume"],
          value_parser = values::within(1..=u32::MAX))]
    frames: Option<u32>,
    /// Generations to advance before the first frame
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::whole)]
    start: u64,
    /// Generations a frame. A:B moves from A at the first frame to B at the last
    #[arg(long, value_name = "K[:K]", default_value = "1", value_parser = values::step)]
    step: Ramp<f64>,
    /// The size of a frame, in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = values::size)]
    resolution: Size,
    /// Pixels a cell; fit for everything; fill for no bands; subject to leave out stray gliders
    #[arg(long, value_name = "Z[:Z]", default_value = "fit", value_parser = values::zoom)]
    zoom: Ramp<Zoom>,
    /// The point in the middle of the frame [default: the middle of the grid or the pattern]
    #[arg(long, alias = "centre", value_name = "X,Y[:X,Y]", value_parser = values::center)]
    center: Option<Ramp<Point>>,
    /// Move the camera with the live cells
    #[arg(long, conflicts_with = "center")]
    follow: bool,
    /// Take generations, camera moves and titles from a TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["step", "zoom", "center"])]
    keyframes: Option<PathBuf>,
    /// Write the generation and the population on each frame
    #[arg(long)]
    caption: bool,
    /// Frames a second of a video or GIF, as a whole number
    #[arg(long, value_name = "N", default_value = "30", value_parser = values::fps)]
    fps: u32,
    /// Go on with an unfinished folder of frames: add it to the command that began them
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Replace an earlier recording
    #[arg(long)]
    force: bool,
    /// What computes the generations [default: auto]
    #[arg(long, value_parser = drawn_engines())]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Args {
    fn schedule(&self) -> anyhow::Result<Schedule> {
        let Self { start, step, resolution, zoom, center, follow, .. } = *self;
        let keys = self.keyframes.as_deref().map(|path| keyframes::read(path, self.frames));
        let keys = keys.transpose().map_err(bad_input)?;
        let frames = self.frames.or(keys.as_ref().map(Keyframes::frames));
        // clap lets only --resume come this far without either.
        let frames = frames.ok_or_else(|| {
            bad_input(anyhow!(
                "--resume does not recall the options of a recording. Repeat the whole command \
                 that began {}, with its --frames or --keyframes, and add --resume",
                self.output.display()
            ))
        })?;
        let motion = keys.map_or(Motion::Ramps { step, zoom, center }, Motion::Keyframes);
        Ok(Schedule { frames, start, resolution, motion, follow, focus: None })
    }

    fn existing(&self) -> Existing {
        match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        }
    }
}

pub fn execute(mut args: Args) -> anyhow::Result<()> {
    let mut schedule = args.schedule()?;
    let destination =
        Destination::check(&args.output, args.existing(), args.fps).map_err(classify)?;
    args.world.prefer_seed(destination.earlier.as_ref().and_then(Manifest::seed));
    let mut plan = args.world.plan()?;
    if args.engine == Some(EngineChoice::HashLife) {
        plan.check_for_hashlife()?;
    }
    schedule.focus = plan.focus.map(Point::of_cell);
    let setup = plan.setup(DEFAULT_SIZE);
    if setup.generation.saturating_add(schedule.generations_before(schedule.frames - 1)) == u64::MAX
    {
        return Err(bad_input(anyhow!(
            "the last frame's generation does not fit in 64 bits. Lower --start or --step"
        )));
    }
    let choice = args.device.engine(args.engine)?.unwrap_or_default();
    let gpu = args.device.tuned_for(&args.device.open(no_display(), choice)?, choice);
    let engines = choice.engines(&gpu, plan.when_full == WhenFull::Dead);
    let (resolution, max_side) = (schedule.resolution, Offscreen::max_side(&gpu));
    if resolution.width.max(resolution.height) > max_side {
        let adapter = gpu.name();
        return Err(bad_input(anyhow!(
            "--resolution {resolution} is too big for {adapter}, which draws {max_side} pixels a side at most"
        )));
    }
    if let Some(earlier) =
        destination.earlier.as_ref().filter(|it| it.has_present_look() && it.adapter != gpu.name())
    {
        warn(format_args!(
            "the earlier frames were drawn by {}, so shades may differ slightly",
            earlier.adapter
        ));
    }

    let mut look = args.look.look();
    // Plain frames are data: white is alive.
    look.flash |= look.mode == Mode::Plain;
    let recipe = &plan.recipe(&setup);
    let mut world = room::start(engines, setup).map_err(|error| plan.blame_size(error))?;
    log::info!("recording on {}", world.factory());
    let film = Film {
        recipe,
        engine: world.factory(),
        schedule: Some(&schedule),
        resolution,
        look,
        caption: args.caption,
        fps: args.fps,
    };
    let is_folder = destination.is_folder();
    let advice = if is_folder { ". Add --resume to go on from there" } else { "" };
    let is_outdated = destination.earlier.as_ref().is_some_and(|it| !it.has_present_look());
    let sink = Sink::open(&gpu, destination, Manifest::new(&film, gpu.name())).map_err(classify)?;
    if is_outdated {
        note("The look has changed since the earlier frames were drawn, so all are drawn again");
    }

    interrupt::catch();
    // After a kill, it is too late to say where the film is.
    if let Some(partial) = sink.partial_path() {
        note(format_args!("Until it is finished, the film is in {}", partial.display()));
    }
    let (first, bar) = (sink.first_frame(), progress_bar(Some(schedule.frames.into()), "frames"));
    let go_on = |world: &mut World, index: u32| {
        sink.note_engine(world.factory());
        bar.set_position(index.into());
        if index == first {
            bar.reset_eta();
        }
        plan.when_full.apply(world);
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut renderer = FilmRenderer::new(&mut world, &gpu, &schedule, look, args.caption);
    let filming = if first < schedule.frames {
        renderer.run(first, go_on, |frame| sink.push(frame))
    } else {
        Ok(())
    };
    let (written, writing) = sink.close();
    log::info!("{} frames took {:.2?}", written - first, bar.elapsed());
    drop(bar);

    let kept = match written {
        0 => format!("No frame was written to {}", args.output.display()),
        1 => format!("1 frame is in {}", args.output.display()),
        _ => format!("{written} frames are in {}", args.output.display()),
    };
    let failed = |error: &(dyn Error + 'static)| anyhow!("{}. {kept}{advice}", explained(error));
    if let Err(unfinished @ RecordError::Unfinished { .. }) = writing {
        return Err(unfinished.into());
    }
    // The device's own error comes first, as it says more than that of a frame that did not arrive.
    filming.and(gpu.check()).map_err(|error| failed(&error))?;
    match writing {
        Err(error) if error.is_closed_pipe() => return Ok(()),
        writing => writing.map_err(|error| failed(&error))?,
    }
    let room_advice = match is_folder {
        _ if world.is_on_hashlife() => "",
        true => ". With either change, add --resume to go on from there",
        false => ". With either change, add --force to record it again",
    };
    room::check_room(&world).map_err(|error| anyhow!("{error}. {kept}{room_advice}"))?;
    if written < schedule.frames {
        return Err(Interrupted(kept + advice).into());
    }
    if is_standard_output(&args.output) {
        note(kept);
        return Ok(());
    }
    Ok(writeln!(Stdout, "{}", escaped(kept))?)
}

fn classify(error: RecordError) -> anyhow::Error {
    if error.is_about_arguments() { bad_input(error) } else { error.into() }
}
