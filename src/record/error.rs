//! Why a recording cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

use crate::disk::explain;
use crate::gpu::GpuError;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0} already holds frames")]
    HoldsFrames(PathBuf),
    #[error("{0} already exists")]
    Exists(PathBuf),
    #[error("{0} is a file")]
    IsFile(PathBuf),
    #[error("cannot record to {0}")]
    UnknownFormat(PathBuf),
    #[error("only a video or a folder of PNG frames can be resumed, and {0} is neither")]
    ResumesNoFile(PathBuf),
    #[error("cannot resume {path}: {reason}")]
    CannotResume { path: PathBuf, reason: String },
    #[error("browsers play a GIF at 50 frames a second at most")]
    GifTooFast,
    #[error("MP4 and WebM need ffmpeg, which would not start ({0})")]
    NoFfmpeg(io::Error),
    #[error("this ffmpeg was built without {encoder}, the encoder for .{extension}")]
    NoEncoder {
        encoder: &'static str,
        extension: &'static str,
        /// The extension of the other kind of video, if it can write that.
        other: Option<&'static str>,
    },
    #[error("ffmpeg failed, and said: {0}")]
    Ffmpeg(String),
    #[error("cannot write {path}: {}", explain(.cause))]
    CannotWrite { path: PathBuf, cause: io::Error },
    /// A film in one file has stopped early.
    #[error("{cause}. The film plays up to there, and is kept as {kept}")]
    Unfinished { cause: Box<RecordError>, kept: PathBuf },
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

impl RecordError {
    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::CannotWrite { path: path.to_owned(), cause }
    }

    /// Whether the film went to a pipe whose reader has had enough.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::CannotWrite { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Whether other arguments would have worked.
    pub fn is_about_arguments(&self) -> bool {
        match self {
            Self::NoFfmpeg(_)
            | Self::NoEncoder { .. }
            | Self::Ffmpeg(_)
            | Self::Unfinished { .. }
            | Self::Gpu(_) => false,
            Self::CannotWrite { cause, .. } => {
                use io::ErrorKind::*;
                matches!(cause.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename)
            }
            _ => true,
        }
    }
}
