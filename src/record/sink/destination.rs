//! Where a recording goes, and whether it may.

use std::path::{Path, PathBuf};

use super::ffmpeg::{self, Codec};
use super::{gif, png_folder};
use crate::disk::{check_writable, is_stream};
use crate::record::{Manifest, RecordError};

/// What to do with an earlier recording in the same place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
    Resume,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Folder,
    Gif,
    Video(Codec),
}

/// A place for a recording, checked before any work.
pub struct Destination {
    pub(super) path: PathBuf,
    pub(super) format: Format,
    pub(super) existing: Existing,
    pub(super) fps: u32,
    /// The manifest of the recording that is to be resumed.
    pub earlier: Option<Manifest>,
}

impl Destination {
    /// Checks that a recording can go to `path`. Any earlier recording is left as it is.
    pub fn check(path: &Path, existing: Existing, fps: u32) -> Result<Self, RecordError> {
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let format = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if path == Path::new("-") => return Err(RecordError::UnknownFormat(path.to_owned())),
            _ if path.is_dir() || ends_in_slash => Format::Folder,
            "gif" => Format::Gif,
            "mp4" => Format::Video(Codec::H264),
            "webm" => Format::Video(Codec::Vp9),
            other if names_a_file_type(other) => {
                return Err(RecordError::UnknownFormat(path.to_owned()));
            }
            _ => Format::Folder,
        };
        let mut destination = Self { path: path.to_owned(), format, existing, fps, earlier: None };
        if format == Format::Folder {
            destination.earlier = png_folder::check(path, existing)?;
            return Ok(destination);
        }
        if existing == Existing::Resume {
            return Err(RecordError::ResumesNoFile(path.to_owned()));
        }
        for path in [path.to_owned(), destination.manifest_path()] {
            if existing == Existing::Refuse && path.is_file() && !is_stream(&path) {
                return Err(RecordError::Exists(path));
            }
            check_writable(&path).map_err(RecordError::writing(&path))?;
        }
        match format {
            Format::Gif if fps > gif::MAX_FPS => Err(RecordError::GifTooFast),
            Format::Video(_) => ffmpeg::check().map(|()| destination),
            _ => Ok(destination),
        }
    }

    pub fn is_folder(&self) -> bool {
        self.format == Format::Folder
    }

    /// Where the manifest of a film in one file goes.
    pub(super) fn manifest_path(&self) -> PathBuf {
        match self.is_folder() {
            true => self.path.join(png_folder::MANIFEST),
            false => self.path.with_added_extension("json"),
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
