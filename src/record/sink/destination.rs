//! Where a recording goes, and whether it may.

use std::path::{Path, PathBuf};

use super::ffmpeg::{self, Codec};
use super::{gif, png_folder};
use crate::record::{Manifest, RecordError};
use crate::store::{check_writable, is_stream};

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
    /// Of the recording that is to be resumed.
    pub earlier: Option<Manifest>,
}

impl Destination {
    /// Leaves any earlier recording as it is.
    pub fn check(path: &Path, existing: Existing, fps: u32) -> Result<Self, RecordError> {
        let format = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if path == Path::new("-") => return Err(RecordError::UnknownFormat(path.to_owned())),
            _ if path.is_dir() => Format::Folder,
            "gif" => Format::Gif,
            "mp4" => Format::Video(Codec::H264),
            "webm" => Format::Video(Codec::Vp9),
            "png" | "jpg" | "webp" | "apng" | "mov" | "avi" | "mkv" => {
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

    /// For a film in one file.
    pub(super) fn manifest_path(&self) -> PathBuf {
        self.path.with_added_extension("json")
    }
}
