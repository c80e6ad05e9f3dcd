//! Takes frames that are still on their way from the device, and encodes them on other threads.
//!
//! A [`Destination`] is checked before any work. The [`Sink`] then feeds a short queue, from which
//! workers write a folder of PNG files, a GIF, or a video through ffmpeg. Whatever stops them, what
//! was written stays usable. This folder may use `disk` and the manifest.

mod container;
mod destination;
mod ffmpeg;
mod film_file;
mod gif;
mod png_folder;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

use image::RgbImage;

use super::{Manifest, PendingFrame, RecordError};
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, GpuError};
use destination::Format;
pub use destination::{Destination, Existing};
use film_file::FilmFile;

/// Frames that wait for an encoder. Being bounded keeps memory the same for any length of film.
const QUEUE: usize = 2;
const MAX_PNG_THREADS: usize = 6;

pub struct Sink {
    queue: SyncSender<PendingFrame>,
    workers: Vec<JoinHandle<Result<(), RecordError>>>,
    state: Arc<State>,
    first_frame: u32,
    /// For a recording to a folder.
    folder: Option<PathBuf>,
    partial_path: Option<PathBuf>,
    /// With its place.
    manifest: Arc<(Mutex<Manifest>, PathBuf)>,
}

/// What the workers report back to the sink.
#[derive(Default)]
struct State {
    written: Mutex<Written>,
    has_failed: AtomicBool,
    /// Why a frame did not come back from the device.
    lost: OnceLock<GpuError>,
}

impl State {
    fn written(&self) -> MutexGuard<'_, Written> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The frames that are safely on the disk. Several threads write them, so not in their order.
#[derive(Default)]
struct Written {
    /// Every frame before this one is there.
    first_missing: u32,
    beyond_gap: BTreeSet<u32>,
}

impl Written {
    fn add(&mut self, frame: u32) {
        self.beyond_gap.insert(frame);
        while self.beyond_gap.remove(&self.first_missing) {
            self.first_missing += 1;
        }
    }
}

/// A worker's end of the queue. It gives finished pictures, until the film ends or the device fails.
#[derive(Clone)]
struct Frames {
    pending: Arc<Mutex<Receiver<PendingFrame>>>,
    gpu: Gpu,
    state: Arc<State>,
}

impl Iterator for Frames {
    type Item = (u32, RgbImage);

    fn next(&mut self) -> Option<Self::Item> {
        let frame = self.pending.lock().ok()?.recv().ok()?;
        let mut image =
            frame.capture.wait(&self.gpu).map_err(|error| self.state.lost.set(error)).ok()?;
        frame.caption.draw(&mut image);
        Some((frame.index, image))
    }
}

impl Sink {
    pub fn open(
        gpu: &Gpu,
        destination: Destination,
        manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let (queue, pending) = sync_channel(QUEUE);
        let state = Arc::<State>::default();
        let pending = Arc::new(Mutex::new(pending));
        let frames = Frames { pending, gpu: gpu.clone(), state: state.clone() };
        let workers = Vec::new();
        let kept = Arc::new((Mutex::new(manifest.clone()), destination.manifest_path()));
        let (folder, partial_path) = (None, None);
        let mut sink = Self {
            queue,
            workers,
            state,
            first_frame: 0,
            folder,
            partial_path,
            manifest: kept.clone(),
        };
        let Destination { path, format, existing, fps, earlier } = destination;
        if format == Format::Folder {
            sink.first_frame = png_folder::prepare(&path, existing, earlier, &manifest)?;
            sink.state.written().first_missing = sink.first_frame;
            for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MAX_PNG_THREADS)
            {
                let (path, mut frames) = (path.clone(), frames.clone());
                sink.spawn(move |state| {
                    frames.try_for_each(|(index, image)| {
                        png_folder::write(&path, index, &image)?;
                        state.written().add(index);
                        Ok(())
                    })
                });
            }
            sink.folder = Some(path);
        } else {
            let codec = if let Format::Video(codec) = format { Some(codec) } else { None };
            let film = FilmFile::create(path, codec, fps)?;
            sink.partial_path = film.partial_path().map(Path::to_owned);
            sink.spawn(move |state| {
                let mut count = 0;
                film.write(frames.map(|(_, image)| image).inspect(|_| count += 1))?;
                state.written().first_missing = count;
                let manifest = kept.0.lock().unwrap_or_else(PoisonError::into_inner);
                if count == 0 { Ok(()) } else { manifest.write(&kept.1) }
            });
        }
        Ok(sink)
    }

    fn spawn(&mut self, work: impl FnOnce(&State) -> Result<(), RecordError> + Send + 'static) {
        let state = self.state.clone();
        self.workers.push(thread::spawn(move || {
            work(&state).inspect_err(|_| state.has_failed.store(true, Ordering::Relaxed))
        }));
    }

    /// Has the manifest name the latest engine, since a world can change it.
    pub fn note_engine(&self, engine: &EngineFactory) {
        let mut manifest = self.manifest.0.lock().unwrap_or_else(PoisonError::into_inner);
        if manifest.set_engine(engine) && self.folder.is_some() {
            // The one on the disk is still whole, and all that a resume needs.
            _ = manifest.write(&self.manifest.1).inspect_err(|error| log::warn!("{error}"));
        }
    }

    /// The frames before this one are there from an earlier run.
    pub fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// For a film in one file: where it is until it is finished, and where it stays after a kill.
    pub fn partial_path(&self) -> Option<&Path> {
        self.partial_path.as_deref()
    }

    /// Whether a worker has failed. [`finish`](Self::finish) then says why.
    pub fn has_failed(&self) -> bool {
        self.state.has_failed.load(Ordering::Relaxed)
    }

    /// Waits for room in the queue, and says whether the sink is still at work.
    pub fn push(&self, frame: PendingFrame) -> bool {
        !self.has_failed() && self.state.lost.get().is_none() && self.queue.send(frame).is_ok()
    }

    /// Gives the frame back if the queue is full.
    pub fn offer(&self, frame: PendingFrame) -> Option<PendingFrame> {
        match self.queue.try_send(frame) {
            Err(TrySendError::Full(frame)) => Some(frame),
            _ => None,
        }
    }

    /// Waits for the frames that were pushed. Gives the number that the recording now has with
    /// no gap among them, and what kept any from it.
    pub fn close(self) -> (u32, Result<(), RecordError>) {
        drop(self.queue);
        let join = |worker: JoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let mut outcomes: Vec<_> = self.workers.into_iter().map(join).collect();
        outcomes.extend(self.state.lost.get().map(|error| Err(error.clone().into())));
        let written = self.state.written();
        if let Some(folder) = &self.folder {
            written.beyond_gap.iter().for_each(|&index| png_folder::discard(folder, index));
        }
        (written.first_missing, outcomes.into_iter().collect())
    }

    /// Like [`Self::close`], for a caller that learns of the device's faults by itself.
    pub fn finish(self) -> Result<u32, RecordError> {
        match self.close() {
            (frames, Ok(()) | Err(RecordError::Gpu(_))) => Ok(frames),
            (_, Err(error)) => Err(error),
        }
    }
}
