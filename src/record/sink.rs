//! Takes frames that are still on their way from the device, and encodes them on other threads.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use image::RgbImage;

use super::ffmpeg::{self, Codec};
use super::{Manifest, RecordError, gif, png_folder};
use crate::gpu::Gpu;
use crate::render::{Caption, Capture};
use crate::store::check_writable;

/// Frames that wait for an encoder. Being bounded keeps memory the same for any length of film.
const QUEUE: usize = 2;
const MAX_PNG_THREADS: usize = 6;

pub struct Shot {
    pub index: u32,
    pub capture: Capture,
    pub caption: Caption,
}

/// What to do with an earlier recording in the same place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
    Resume,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Folder,
    Gif,
    Video(Codec),
}

/// A place for a recording, checked before any work.
pub struct Destination {
    path: PathBuf,
    format: Format,
    existing: Existing,
    fps: u32,
    /// Of the recording that is to be resumed.
    pub earlier: Option<Manifest>,
}

impl Destination {
    /// Changes nothing on disk.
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
            if existing == Existing::Refuse && path.is_file() {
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
    fn manifest_path(&self) -> PathBuf {
        self.path.with_added_extension("json")
    }
}

pub struct Sink {
    queue: SyncSender<Shot>,
    /// Each gives the number of frames that it wrote.
    workers: Vec<JoinHandle<Result<u32, RecordError>>>,
    failed: Arc<AtomicBool>,
    first_frame: u32,
}

/// A worker's end of the queue. It gives finished pictures, until the film ends or the device fails.
#[derive(Clone)]
pub(super) struct Frames {
    shots: Arc<Mutex<Receiver<Shot>>>,
    gpu: Gpu,
}

impl Iterator for Frames {
    type Item = (u32, RgbImage);

    fn next(&mut self) -> Option<Self::Item> {
        let shot = self.shots.lock().ok()?.recv().ok()?;
        let mut image = shot.capture.wait(&self.gpu).ok()?;
        shot.caption.draw(&mut image);
        Some((shot.index, image))
    }
}

impl Sink {
    pub fn open(
        gpu: &Gpu,
        destination: Destination,
        manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let (queue, shots) = sync_channel(QUEUE);
        let frames = Frames { shots: Arc::new(Mutex::new(shots)), gpu: gpu.clone() };
        let mut sink = Self { queue, workers: Vec::new(), failed: Arc::default(), first_frame: 0 };
        let manifest_path = destination.manifest_path();
        let Destination { path, format, existing, fps, earlier } = destination;
        if format == Format::Folder {
            sink.first_frame = png_folder::prepare(&path, existing, earlier, &manifest)?;
            for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MAX_PNG_THREADS)
            {
                let (path, frames) = (path.clone(), frames.clone());
                sink.spawn(move || png_folder::write(&path, frames));
            }
        } else {
            sink.spawn(move || {
                let mut images = frames.map(|(_, image)| image).peekable();
                // With no frame there is no film, and an earlier one stays.
                let Some(size) = images.peek().map(RgbImage::dimensions) else { return Ok(0) };
                let written = match format {
                    Format::Video(codec) => ffmpeg::write(&path, codec, size, fps, images)?,
                    _ => gif::write(&path, fps, images).map_err(RecordError::writing(&path))?,
                };
                manifest.write(&manifest_path).map(|()| written)
            });
        }
        Ok(sink)
    }

    fn spawn(&mut self, work: impl FnOnce() -> Result<u32, RecordError> + Send + 'static) {
        let failed = self.failed.clone();
        self.workers.push(thread::spawn(move || {
            work().inspect_err(|_| failed.store(true, Ordering::Relaxed))
        }));
    }

    /// The frames before this one are there from an earlier run.
    pub fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// If so, [`finish`](Self::finish) says why.
    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    /// Waits for room in the queue, and says whether the sink is still at work.
    pub fn push(&self, shot: Shot) -> bool {
        !self.has_failed() && self.queue.send(shot).is_ok()
    }

    /// Gives the shot back if the queue is full.
    pub fn offer(&self, shot: Shot) -> Option<Shot> {
        match self.queue.try_send(shot) {
            Err(TrySendError::Full(shot)) => Some(shot),
            _ => None,
        }
    }

    /// Waits for the frames that were pushed, and gives the number that the recording now has.
    pub fn finish(self) -> Result<u32, RecordError> {
        drop(self.queue);
        let join = |worker: JoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let outcomes: Vec<_> = self.workers.into_iter().map(join).collect();
        Ok(self.first_frame + outcomes.into_iter().sum::<Result<u32, _>>()?)
    }
}
