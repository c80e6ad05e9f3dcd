//! Writes frames as numbered PNG files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::store::{check_writable, write_atomically};

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{} already holds frames. Choose another folder, or replace them with --force", .0.display())]
    HoldsFrames(PathBuf),
    #[error("{} is a file. Give a folder for the frames", .0.display())]
    IsFile(PathBuf),
    #[error("cannot write {}: {cause}. Check the folder's permissions and free space", .path.display())]
    CannotWrite { path: PathBuf, cause: io::Error },
}

/// Encodes on a thread of its own, while the next frame is drawn.
pub struct PngFolder {
    queue: SyncSender<RgbImage>,
    writer: JoinHandle<Result<u32, FolderError>>,
}

impl PngFolder {
    /// Checks that recording would lose nothing, and changes nothing.
    pub fn check(folder: &Path, force: bool) -> Result<(), FolderError> {
        if folder.exists() && !folder.is_dir() {
            Err(FolderError::IsFile(folder.to_owned()))
        } else if !force && frames_in(folder).next().is_some() {
            Err(FolderError::HoldsFrames(folder.to_owned()))
        } else {
            Ok(())
        }
    }

    /// Makes the folder. With `force`, it removes earlier frames and nothing else.
    pub fn create(folder: &Path, force: bool) -> Result<Self, FolderError> {
        Self::check(folder, force)?;
        fs::create_dir_all(folder)
            .and_then(|()| check_writable(&frame_path(folder, 0)))
            .map_err(cannot_write(folder))?;
        for path in frames_in(folder) {
            fs::remove_file(&path).map_err(cannot_write(&path))?;
        }
        let (queue, frames) = sync_channel::<RgbImage>(2);
        let folder = folder.to_owned();
        let writer = thread::spawn(move || {
            frames.into_iter().try_fold(0, |index, frame| {
                let path = frame_path(&folder, index);
                write_png(&path, &frame).map(|()| index + 1).map_err(cannot_write(&path))
            })
        });
        Ok(Self { queue, writer })
    }

    /// Says whether the writer is still at work. If not, [`finish`](Self::finish) says why.
    pub fn push(&self, frame: RgbImage) -> bool {
        self.queue.send(frame).is_ok()
    }

    /// Waits for the frames that were pushed, and gives their number.
    pub fn finish(self) -> Result<u32, FolderError> {
        drop(self.queue);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn write_png(path: &Path, frame: &RgbImage) -> io::Result<()> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive);
    frame.write_with_encoder(encoder).map_err(io::Error::other)?;
    write_atomically(path, |file| file.write_all(&bytes))
}

fn frame_path(folder: &Path, index: u32) -> PathBuf {
    folder.join(format!("frame_{index:06}.png"))
}

fn frames_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_frame = |name: &str| {
        let number = name.strip_prefix("frame_").and_then(|rest| rest.strip_suffix(".png"));
        number.is_some_and(|digits| {
            digits.len() >= 6 && digits.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_frame))
        .map(|entry| entry.path())
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> FolderError {
    move |cause| FolderError::CannotWrite { path: path.to_owned(), cause }
}
