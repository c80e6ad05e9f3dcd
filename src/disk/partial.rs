//! A long file, such as a video, that is worth keeping even if it is never finished.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::draft::create_like;
use super::place::follow_links;

/// A file with a name like `clip.partial.mp4`, beside the `clip.mp4` that it will replace.
///
/// Unlike a draft, it is not hidden, and nothing removes it after a failure or a kill.
pub struct Partial {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Partial {
    /// An empty file for the one that `path` leads to. It never takes the place of an earlier
    /// partial file.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (target, old) = (follow_links(path), fs::metadata(path).ok());
        for path in names(path) {
            match create_like(&path, old.as_ref()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => return Ok(Self { file: file?, path, target }),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// The partial files that earlier runs have left for the one that `path` leads to.
    pub fn left_beside(path: &Path) -> impl Iterator<Item = PathBuf> {
        // The user may have removed some, so a gap is not the end.
        names(path).take(1000).filter(|path| path.is_file())
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Renames the finished file to its target.
    pub fn commit(&self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)
    }

    /// Removes the file. One that cannot be removed does no harm.
    pub fn discard(self) {
        drop(self.file);
        let _ = fs::remove_file(self.path);
    }
}

fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let (target, extension) = (follow_links(path), path.extension().unwrap_or_default());
    (1..).map(move |number| {
        let mark = if number == 1 { "partial".into() } else { format!("partial-{number}") };
        target.with_extension(mark).with_added_extension(extension)
    })
}
