//! What a user of the command line can do about each error.
//!
//! The errors of the other folders only state facts, since the window and the library show them too.
//! The advice that names options and commands is here.

use std::error::Error;

use crate::engine::TooBig;
use crate::film::FilmError;
use crate::formats::{Cause, ReadError};
use crate::gpu::GpuError;
use crate::life::NoRoom;
use crate::life::rule_text::{Problem, RuleError};
use crate::record::RecordError;
use crate::viewer::WindowError;
use crate::world::WorldError;

const SMALLER: &str = "Choose a smaller --size";

/// The error's own text, followed by its remedy if it has one.
pub fn explained(error: &(dyn Error + 'static)) -> String {
    with_remedy(error.to_string(), remedy(error))
}

pub fn with_remedy(fact: String, remedy: Option<String>) -> String {
    let stop = if fact.ends_with('?') { "" } else { "." };
    remedy.map_or(fact.clone(), |remedy| format!("{fact}{stop} {remedy}"))
}

pub fn remedy(error: &(dyn Error + 'static)) -> Option<String> {
    None.or_else(|| error.downcast_ref().map(for_gpu))
        .or_else(|| for_world(error.downcast_ref()?))
        .or_else(|| for_room(error.downcast_ref()?))
        .or_else(|| for_recording(error.downcast_ref()?))
        .or_else(|| for_window(error.downcast_ref()?))
        .or_else(|| for_rule(error.downcast_ref()?))
        .or_else(|| for_file(error.downcast_ref()?))
        .or_else(|| for_film(error.downcast_ref()?))
}

fn for_film(error: &FilmError) -> Option<String> {
    match error {
        FilmError::IsFilm => Some("Give it to --film".into()),
        FilmError::IsKeyframes => Some("Give it to `lifescope record --keyframes`".into()),
        _ => None,
    }
}

fn for_gpu(error: &GpuError) -> String {
    match error {
        GpuError::NoAdapter => {
            "Install your GPU's Vulkan driver, or a software one (on Debian or Ubuntu: apt install \
             mesa-vulkan-drivers), and check WGPU_BACKEND if it is set"
        }
        GpuError::NoBackend(_) => {
            "Leave out --backend, or see `lifescope doctor` for those that there are"
        }
        GpuError::NoCompute(_) => "Use --engine cpu, or install your GPU's Vulkan driver",
        GpuError::NoSuchAdapter { offered, .. } => {
            return format!("Give --adapter a number or a part of a name from: {offered}");
        }
        GpuError::Miscompiles { .. } => {
            "Update the driver, choose another --adapter or --backend, or use --engine cpu"
        }
        GpuError::NoDevice { .. } => "Try updating its driver",
        GpuError::SideTooLong { .. } | GpuError::GridTooBig { .. } => SMALLER,
        GpuError::OutOfMemory => "Close other programs, or choose a smaller --size or picture",
        GpuError::Lost => {
            "Try again, and if it goes on, update the driver or choose another --adapter"
        }
        GpuError::Failed(_) => "If this happens again, try updating its driver",
    }
    .into()
}

fn for_world(error: &WorldError) -> Option<String> {
    match error {
        WorldError::Device(error) => Some(for_gpu(error)),
        WorldError::TooBig(TooBig::Cells { .. }) => Some("Use --engine gpu or cpu".into()),
        WorldError::TooBig(TooBig::Plane(reason)) => for_room(reason),
        WorldError::TooBig(_) => Some(SMALLER.into()),
        WorldError::NoRoom(reason) => for_room(reason),
        WorldError::Flooded(_) => Some("Choose a torus or dead edges".into()),
        WorldError::TooManyEdits(_) => Some("Save it to a file, and open that".into()),
        WorldError::Companion(_, cause) => for_world(cause),
    }
}

fn for_room(reason: &NoRoom) -> Option<String> {
    match reason {
        NoRoom::OverLimit { .. } | NoRoom::TooManyNodes { .. } => Some("Raise --max-memory".into()),
        NoRoom::TooLong { .. } => Some("Use --engine hashlife, which needs no grid".into()),
        _ => None,
    }
}

fn for_recording(error: &RecordError) -> Option<String> {
    let remedy = match error {
        RecordError::HoldsFrames(_) => {
            "Choose another folder, go on with --resume, or replace them with --force"
        }
        RecordError::Exists(_) => "Choose another name, or replace it with --force",
        RecordError::IsFile(_) => {
            "Give a folder for PNG frames, or a name that ends in .mp4, .webm, .gif or .png"
        }
        RecordError::UnknownFormat(_) => {
            "Give a name that ends in .mp4, .webm, .gif or .png, or in / for a folder of PNG frames"
        }
        RecordError::ResumesNoFile(_) => "Record it again with --force",
        RecordError::CannotResume { .. } => "Repeat its first command, or start again with --force",
        RecordError::GifTooFast => "Lower --fps, or record to .mp4",
        RecordError::NoFfmpeg(_) => {
            "Install it (on Debian or Ubuntu: apt install ffmpeg), or give --output a folder for \
             PNG frames"
        }
        RecordError::NoEncoder { other, .. } => {
            let other = other.map_or(String::new(), |other| format!("record to .{other}, "));
            return Some(format!(
                "Install a full build (on Debian or Ubuntu: apt install ffmpeg), {other}or give \
                 --output a folder for PNG frames"
            ));
        }
        RecordError::Gpu(error) => return Some(for_gpu(error)),
        RecordError::Ffmpeg(_)
        | RecordError::CannotWrite { .. }
        | RecordError::Unfinished { .. } => {
            return None;
        }
    };
    Some(remedy.into())
}

fn for_window(error: &WindowError) -> Option<String> {
    Some(match error {
        WindowError::NoDisplay => {
            "Start it from a desktop, or use `lifescope record` or `lifescope run`, which need none"
                .into()
        }
        WindowError::NoSuchMonitor { known, .. } => format!("Give --monitor one of: {known}"),
        WindowError::Disconnected => "Start Lifescope again to go on".into(),
        WindowError::Failed(_) => "`lifescope record` makes pictures without one".into(),
        WindowError::World(error) => return for_world(error),
    })
}

fn for_rule(error: &RuleError) -> Option<String> {
    match error.problem {
        Problem::UnwantedSuffix => Some("Leave it off, and use --size and --edges".into()),
        Problem::Mistyped(_) | Problem::Name => Some("`lifescope rules` lists the names".into()),
        _ => None,
    }
}

fn for_file(error: &ReadError) -> Option<String> {
    match &error.cause {
        Cause::Rule(error) => for_rule(error),
        Cause::OtherKind { what, .. } if what.ends_with("(PNG)") || what.ends_with("(JPG)") => {
            Some("To start from the picture itself, give it to --image".into())
        }
        _ => None,
    }
}
