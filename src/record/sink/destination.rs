//! Where a recording goes, and whether it may.

use std::path::{Path, PathBuf};

use super::ffmpeg::{self, Codec};
use super::pieces::{self, Piece};
use super::{gif, png_folder};
use crate::disk::{check_writable, is_stream};
use crate::film::FrameRate;
use crate::record::{Manifest, RecordError};

/// What to do with an earlier recording in the same place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
    Resume,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Folder,
    Still,
    Gif,
    Video(Codec),
}

/// A place for a recording, checked before any work.
pub struct Destination {
    pub(super) path: PathBuf,
    pub(super) container: Container,
    pub(super) existing: Existing,
    pub(super) rate: FrameRate,
    /// The files that hold the first frames of a video that is to be resumed.
    pub(super) pieces: Vec<Piece>,
    /// The manifest of the recording that is to be resumed.
    pub earlier: Option<Manifest>,
}

impl Destination {
    /// Checks that a recording can go to `path`. Any earlier recording is left as it is.
    pub fn check(path: &Path, existing: Existing, rate: FrameRate) -> Result<Self, RecordError> {
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let container =
            match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
                _ if path == Path::new("-") => {
                    return Err(RecordError::UnknownFormat(path.to_owned()));
                }
                _ if path.is_dir() || ends_in_slash => Container::Folder,
                "png" => Container::Still,
                "gif" => Container::Gif,
                "mp4" => Container::Video(Codec::H264),
                "webm" => Container::Video(Codec::Vp9),
                other if names_a_file_type(other) => {
                    return Err(RecordError::UnknownFormat(path.to_owned()));
                }
                _ => Container::Folder,
            };
        let (pieces, earlier) = Default::default();
        let mut destination =
            Self { path: path.to_owned(), container, existing, rate, pieces, earlier };
        if container == Container::Folder {
            destination.earlier = png_folder::check(path, existing)?;
            return Ok(destination);
        }
        if existing == Existing::Resume && (is_stream(path) || !destination.is_video()) {
            return Err(RecordError::ResumesNoFile(path.to_owned()));
        }
        for path in [path.to_owned(), destination.manifest_path()] {
            if existing == Existing::Refuse && path.is_file() && !is_stream(&path) {
                return Err(RecordError::Exists(path));
            }
            check_writable(&path).map_err(RecordError::writing(&path))?;
        }
        match container {
            Container::Gif if rate.per_second() > gif::MAX_FPS => {
                return Err(RecordError::GifTooFast);
            }
            Container::Video(codec) => {
                ffmpeg::check(codec)?;
                if existing == Existing::Resume {
                    (destination.pieces, destination.earlier) = pieces::find(path, codec)?;
                }
            }
            _ => {}
        }
        Ok(destination)
    }

    pub fn is_folder(&self) -> bool {
        self.container == Container::Folder
    }

    pub fn is_still(&self) -> bool {
        self.container == Container::Still
    }

    pub fn is_video(&self) -> bool {
        matches!(self.container, Container::Video(_))
    }

    pub fn is_mp4(&self) -> bool {
        self.container == Container::Video(Codec::H264)
    }

    pub(super) fn manifest_path(&self) -> PathBuf {
        match self.is_folder() {
            true => self.path.join(png_folder::MANIFEST),
            false => pieces::manifest_of(&self.path),
        }
    }
}

/// Whether what follows the last dot of a name looks like `m4v` or `jpeg`. In `soup-0.25` and
/// `take.number-2` it does not.
fn names_a_file_type(extension: &str) -> bool {
    extension.len() <= 5
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && extension.bytes().any(|byte| byte.is_ascii_alphabetic())
}
