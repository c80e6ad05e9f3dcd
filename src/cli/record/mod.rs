//! `lifescope record`, which draws a film with no window.
//!
//! Its [`Args`] become a film and a [`Destination`]. A [`FilmRenderer`] then draws each frame into a
//! [`Sink`]. The work itself is done by [`crate::record`].

mod args;

use std::error::Error;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::anyhow;

use super::device::no_display;
use super::failure::{Interrupted, bad_input, bad_place, cannot_write};
use super::interrupt;
use super::remedy::explained;
use super::setup::{WhenFull, room};
use super::terminal::{Stdout, escaped, note, progress_bar, warn};
use crate::disk::{check_writable, is_same_place, is_standard_output, is_stream, write_atomically};
use crate::gpu::Gpu;
use crate::record::{
    Destination, Existing, FilmRenderer, Format, Manifest, RecordError, Recording, Sink,
    few_players_take,
};
use crate::render::Offscreen;
use crate::world::{World, WorldError};
pub use args::Args;
use args::Job;

pub fn execute(mut args: Args) -> anyhow::Result<()> {
    let format = args.format();
    let destination =
        Destination::check(&args.output, args.existing(), format.rate).map_err(classify)?;
    args.check(&destination)?;
    args.subtitles.as_deref().map(|path| check_subtitles(path, &args)).transpose()?;
    args.world.prefer_seed(destination.earlier.as_ref().and_then(Manifest::seed));
    let Job { film, recipes, frames, plan } = args.job()?;
    let still = destination.is_still().then(|| args.still_frame(frames)).transpose()?;
    let planned = if still.is_some() { 1 } else { frames };

    let choice = args.device.engine(args.engine)?.unwrap_or_default();
    let gpu = args.device.tuned_for(&args.device.open(no_display(), choice)?, choice);
    check_picture(&gpu, &destination, format)?;
    let engines = choice.engines(&gpu, args.world.when_full == WhenFull::Dead);
    let mut renderer = FilmRenderer::new(&film, &gpu, engines.clone(), format)
        .map_err(room::classify)
        .map_err(|error| match &plan {
            Some(plan) => plan.blame_size(error),
            None => error,
        })?;
    let engine = renderer.worlds().next().map_or(&engines.dense, World::factory);
    log::info!("recording on {engine}");
    let recording = Recording {
        film: Some((&film, planned)),
        shows_figures: args.caption,
        has_motion_blur: args.motion_blur,
        is_reversed: args.reverse,
        first_number: args.first_number,
        ..Recording::plain(&recipes, engine, format, args.look())
    };
    let can_resume = destination.is_folder() || destination.is_video() && !is_stream(&args.output);
    let is_outdated = destination.earlier.as_ref().is_some_and(|it| !it.has_present_look());
    let sink =
        Sink::open(&gpu, destination, Manifest::new(&recording, gpu.name())).map_err(classify)?;
    if is_outdated {
        note("The look has changed since the earlier frames were drawn, so all are drawn again");
    }

    interrupt::catch();
    // After a kill, it is too late to say where the film is.
    if let Some(partial) = sink.partial_path() {
        note(format_args!("Until it is finished, the film is in {}", partial.display()));
    }
    let wanted = match still {
        Some(frame) => frame..frame + 1,
        None if args.reverse => 0..frames.saturating_sub(sink.first_frame()),
        None => sink.first_frame()..frames,
    };
    let (first, bar) = (wanted.start, progress_bar(Some(wanted.end.into()), "frames"));
    let go_on = async |world: &mut World, index: u32| {
        sink.note_engine(world.factory());
        bar.set_position(index.into());
        if index == first {
            bar.reset_eta();
        }
        args.world.when_full.apply(world);
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let filming =
        pollster::block_on(renderer.run(wanted.clone(), go_on, async |frame| sink.push(frame)));
    let (written, writing) = sink.close();
    log::info!("{} frames took {:.2?}", wanted.len(), bar.elapsed());
    drop(bar);
    if let Some(path) = args.subtitles.as_deref().filter(|_| written > 0) {
        let text = film.subtitles(format.language, format.rate, frames, args.reverse);
        if text.is_empty() {
            warn(format_args!("the film has no captions, so {} is empty", path.display()));
        }
        let saved = write_atomically(path, |out| out.write_all(text.as_bytes()));
        saved.map_err(|error| cannot_write(path.display(), &error))?;
    }
    // The device's own error says more than that of a frame that did not arrive.
    let filming = filming.and(gpu.check().map_err(WorldError::from));
    let outcome = Outcome { output: &args.output, written, planned, can_resume };
    outcome.report(filming, writing, renderer.worlds())
}

fn check_subtitles(path: &Path, args: &Args) -> anyhow::Result<()> {
    if is_same_place(path, &args.output) {
        return Err(bad_input(anyhow!(
            "--subtitles and --output are the same file. Give another, such as film.srt"
        )));
    } else if !is_stream(path) && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("srt"))
    {
        return Err(bad_input(anyhow!(
            "--subtitles writes SRT. Give it a name that ends in .srt, such as film.srt"
        )));
    } else if args.existing() == Existing::Refuse && path.is_file() && !is_stream(path) {
        return Err(classify(RecordError::Exists(path.to_owned())));
    }
    check_writable(path).map_err(|error| bad_place(path.display(), &error))
}

fn check_picture(gpu: &Gpu, destination: &Destination, format: Format) -> anyhow::Result<()> {
    let (resolution, max_side, adapter) = (format.resolution, Offscreen::max_side(gpu), gpu.name());
    if resolution.width.max(resolution.height) > max_side {
        return Err(bad_input(anyhow!(
            "--resolution {resolution} is too big for {adapter}, which draws {max_side} pixels a side at most"
        )));
    }
    if destination.is_mp4() && few_players_take(resolution, format.rate) {
        warn(
            "few players take an MP4 beyond 4096x2304 at 56 frames a second. Lower --resolution or --fps, or record to .webm or to a folder",
        );
    }
    let earlier =
        destination.earlier.as_ref().filter(|it| it.has_present_look() && it.adapter != adapter);
    earlier.inspect(|it| {
        warn(format_args!(
            "the earlier frames were drawn by {}, so shades may differ slightly",
            it.adapter
        ))
    });
    Ok(())
}

/// How far a recording has come.
struct Outcome<'a> {
    output: &'a Path,
    written: u32,
    planned: u32,
    can_resume: bool,
}

impl Outcome<'_> {
    /// Says where the frames are, or why some are missing and how to get them.
    fn report<'a>(
        self,
        filming: Result<(), WorldError>,
        writing: Result<(), RecordError>,
        worlds: impl Iterator<Item = &'a World>,
    ) -> anyhow::Result<()> {
        let kept = match self.written {
            0 => format!("No frame was written to {}", self.output.display()),
            1 => format!("1 frame is in {}", self.output.display()),
            written => format!("{written} frames are in {}", self.output.display()),
        };
        let advice = if self.can_resume { ". Add --resume to go on from there" } else { "" };
        let failed =
            |error: &(dyn Error + 'static)| anyhow!("{}. {kept}{advice}", explained(error));
        if let Err(unfinished @ RecordError::Unfinished { .. }) = writing {
            return Err(anyhow!("{unfinished}{advice}"));
        }
        filming.map_err(|error| failed(&error))?;
        match writing {
            Err(error) if error.is_closed_pipe() => return Ok(()),
            writing => writing.map_err(|error| failed(&error))?,
        }
        for world in worlds {
            let advice = match self.can_resume {
                _ if world.is_on_hashlife() => "",
                true => ". With either change, add --resume to go on from there",
                false => ". With either change, add --force to record it again",
            };
            room::check_room(world).map_err(|error| anyhow!("{error}. {kept}{advice}"))?;
        }
        if self.written < self.planned {
            return Err(Interrupted(kept + advice).into());
        }
        if is_standard_output(self.output) {
            note(kept);
            return Ok(());
        }
        Ok(writeln!(Stdout, "{}", escaped(kept))?)
    }
}

fn classify(error: RecordError) -> anyhow::Error {
    if error.is_about_arguments() { bad_input(error) } else { error.into() }
}
