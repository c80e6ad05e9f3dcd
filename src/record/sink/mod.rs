//! Takes frames that are still on their way from the device, and encodes them on other threads.

mod destination;
mod ffmpeg;
mod gif;
mod png_folder;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use image::RgbImage;

use super::{Manifest, RecordError, Shot};
use crate::gpu::{Gpu, GpuError};
use destination::Format;
pub use destination::{Destination, Existing};

/// Frames that wait for an encoder. Being bounded keeps memory the same for any length of film.
const QUEUE: usize = 2;
const MAX_PNG_THREADS: usize = 6;

pub struct Sink {
    queue: SyncSender<Shot>,
    workers: Vec<JoinHandle<Result<(), RecordError>>>,
    state: Arc<State>,
    first_frame: u32,
}

/// What the workers tell.
#[derive(Default)]
struct State {
    /// Frames that are safely on the disk.
    written: AtomicU32,
    has_failed: AtomicBool,
    /// Why a frame did not come back from the device.
    lost: OnceLock<GpuError>,
}

/// A worker's end of the queue. It gives finished pictures, until the film ends or the device fails.
#[derive(Clone)]
struct Frames {
    shots: Arc<Mutex<Receiver<Shot>>>,
    gpu: Gpu,
    state: Arc<State>,
}

impl Iterator for Frames {
    type Item = (u32, RgbImage);

    fn next(&mut self) -> Option<Self::Item> {
        let shot = self.shots.lock().ok()?.recv().ok()?;
        let mut image =
            shot.capture.wait(&self.gpu).map_err(|error| self.state.lost.set(error)).ok()?;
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
        let state = Arc::<State>::default();
        let frames =
            Frames { shots: Arc::new(Mutex::new(shots)), gpu: gpu.clone(), state: state.clone() };
        let mut sink = Self { queue, workers: Vec::new(), state, first_frame: 0 };
        let manifest_path = destination.manifest_path();
        let Destination { path, format, existing, fps, earlier } = destination;
        if format == Format::Folder {
            sink.first_frame = png_folder::prepare(&path, existing, earlier, &manifest)?;
            for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MAX_PNG_THREADS)
            {
                let (path, mut frames) = (path.clone(), frames.clone());
                sink.spawn(move |written| {
                    frames.try_for_each(|(index, image)| {
                        png_folder::write(&path, index, &image)?;
                        written.fetch_add(1, Ordering::Relaxed);
                        Ok(())
                    })
                });
            }
        } else {
            sink.spawn(move |written| {
                let mut count = 0;
                let mut images = frames.map(|(_, image)| image).inspect(|_| count += 1).peekable();
                // With no frame there is no film, and an earlier one stays.
                let Some(size) = images.peek().map(RgbImage::dimensions) else { return Ok(()) };
                match format {
                    Format::Video(codec) => ffmpeg::write(&path, codec, size, fps, images)?,
                    _ => gif::write(&path, fps, images).map_err(RecordError::writing(&path))?,
                }
                written.store(count, Ordering::Relaxed);
                manifest.write(&manifest_path)
            });
        }
        Ok(sink)
    }

    fn spawn(&mut self, work: impl FnOnce(&AtomicU32) -> Result<(), RecordError> + Send + 'static) {
        let state = self.state.clone();
        self.workers.push(thread::spawn(move || {
            work(&state.written).inspect_err(|_| state.has_failed.store(true, Ordering::Relaxed))
        }));
    }

    /// The frames before this one are there from an earlier run.
    pub fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// If so, [`finish`](Self::finish) says why.
    pub fn has_failed(&self) -> bool {
        self.state.has_failed.load(Ordering::Relaxed)
    }

    /// Waits for room in the queue, and says whether the sink is still at work.
    pub fn push(&self, shot: Shot) -> bool {
        !self.has_failed() && self.state.lost.get().is_none() && self.queue.send(shot).is_ok()
    }

    /// Gives the shot back if the queue is full.
    pub fn offer(&self, shot: Shot) -> Option<Shot> {
        match self.queue.try_send(shot) {
            Err(TrySendError::Full(shot)) => Some(shot),
            _ => None,
        }
    }

    /// Waits for the frames that were pushed. Gives the number that the recording now has, and
    /// what kept any from it.
    pub fn close(self) -> (u32, Result<(), RecordError>) {
        drop(self.queue);
        let join = |worker: JoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let mut outcomes: Vec<_> = self.workers.into_iter().map(join).collect();
        outcomes.extend(self.state.lost.get().map(|error| Err(error.clone().into())));
        (
            self.first_frame + self.state.written.load(Ordering::Relaxed),
            outcomes.into_iter().collect(),
        )
    }

    /// The same for a caller that learns of the device's faults by itself.
    pub fn finish(self) -> Result<u32, RecordError> {
        match self.close() {
            (frames, Ok(()) | Err(RecordError::Gpu(_))) => Ok(frames),
            (_, Err(error)) => Err(error),
        }
    }
}
