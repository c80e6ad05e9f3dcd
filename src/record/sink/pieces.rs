//! Finds the files that hold the first frames of a video that was cut short.
//!
//! After Ctrl+C that is the video itself, and after a kill or a full disk its partial file. A resumed run
//! writes a partial file of its own, whose manifest says where it starts, and joins them all at its end. If
//! it is killed as well, the next run finds one piece more.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::container::playable_length;
use super::ffmpeg::{self, Codec};
use crate::disk::Partial;
use crate::record::{Manifest, RecordError};

pub(super) struct Piece {
    pub path: PathBuf,
    pub frames: u32,
    /// False for the video itself.
    pub is_partial: bool,
}

impl Piece {
    /// For when its frames are in the finished video.
    pub fn discard(&self) {
        if self.is_partial {
            _ = fs::remove_file(&self.path).and(fs::remove_file(manifest_of(&self.path)));
        }
    }
}

pub(super) fn manifest_of(film: &Path) -> PathBuf {
    film.with_added_extension("json")
}

/// The pieces of the latest recording to `video`, in order, and its manifest.
pub(super) fn find(
    video: &Path,
    codec: Codec,
) -> Result<(Vec<Piece>, Option<Manifest>), RecordError> {
    let cannot_resume = |reason| RecordError::CannotResume { path: video.to_owned(), reason };
    let mut files = Vec::new();
    for path in Partial::left_beside(video).chain(video.is_file().then(|| video.to_owned())) {
        let written = manifest_of(&path).metadata().and_then(|file| file.modified()).ok();
        let manifest = Manifest::read(&manifest_of(&path)).map_err(cannot_resume)?;
        files.extend(manifest.map(|manifest| (written, path, manifest)));
    }
    files.sort_by_key(|(written, ..)| *written);
    let Some(first) = files.iter().rposition(|(.., manifest)| manifest.starts_at.is_none()) else {
        return match video.exists() {
            true => Err(cannot_resume(format!("it has no {}", manifest_of(video).display()))),
            false => Ok((Vec::new(), None)),
        };
    };
    let (mut pieces, mut frames, earlier) = (Vec::new(), 0, files[first].2.clone());
    for (_, path, manifest) in files.split_off(first) {
        if manifest.starts_at.unwrap_or(0) == frames && earlier.difference(&manifest).is_none() {
            let is_partial = path != video;
            let own = whole_frames(&path, codec, is_partial)
                .map_err(|it| cannot_resume(it.to_string()))?;
            frames += own;
            pieces.push(Piece { path, frames: own, is_partial });
        }
    }
    Ok((pieces, Some(earlier)))
}

/// A power cut can leave a partial file with half a group of frames, which is taken off.
fn whole_frames(path: &Path, codec: Codec, is_partial: bool) -> std::io::Result<u32> {
    let file = File::options().read(true).write(is_partial).open(path)?;
    let length = playable_length(&file, codec)?;
    if length == 0 {
        return Ok(0);
    } else if is_partial {
        file.set_len(length)?;
    }
    ffmpeg::count_frames(path)
}
