//! Takes frames that are still on their way from the device, and encodes them on other threads.
//!
//! A [`Destination`] is checked before any work. The [`Sink`] then feeds a short queue, from which
//! workers write a folder of PNG files, a still, a GIF, or a video through ffmpeg. Whatever stops them,
//! what was written stays usable. This folder may use `disk` and the manifest.

mod container;
mod destination;
mod ffmpeg;
mod film_file;
mod frames;
mod gif;
mod h264;
mod pieces;
mod png_folder;
mod spool;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Manifest, PendingFrame, RecordError, png_bytes};
use crate::disk::{folder_of, is_stream, write_atomically};
use crate::engine::EngineFactory;
use crate::gpu::Gpu;
use destination::Container;
pub use destination::{Destination, Existing};
use film_file::FilmFile;
use frames::Frames;
pub use h264::few_players_take;

/// Frames that wait for an encoder. Being bounded keeps memory the same for any length of film.
const QUEUE: usize = 2;
const MAX_PNG_THREADS: usize = 6;

pub struct Sink {
    queue: SyncSender<PendingFrame>,
    workers: Vec<JoinHandle<()>>,
    state: Arc<State>,
    first_frame: u32,
    /// For a recording to a folder.
    folder: Option<PathBuf>,
    partial_path: Option<PathBuf>,
}

/// What the sink shares with its workers.
struct State {
    written: Mutex<Written>,
    /// The first failure of any of them.
    failure: Mutex<Option<RecordError>>,
    manifest: Mutex<Manifest>,
    manifest_path: PathBuf,
}

impl State {
    fn fail(&self, error: RecordError) {
        locked(&self.failure).get_or_insert(error);
    }

    /// For a film in one file, which is complete and has so many frames.
    fn finish_file(&self, frames: u32) -> Result<(), RecordError> {
        locked(&self.written).first_missing = frames;
        if frames == 0 { Ok(()) } else { locked(&self.manifest).write(&self.manifest_path) }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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

impl Sink {
    pub fn open(
        gpu: &Gpu,
        destination: Destination,
        manifest: Manifest,
    ) -> Result<Self, RecordError> {
        let (queue, pending) = sync_channel(QUEUE);
        let state = Arc::new(State {
            written: Mutex::default(),
            failure: Mutex::default(),
            manifest: Mutex::new(manifest.clone()),
            manifest_path: destination.manifest_path(),
        });
        let mut frames = Frames::new(pending, gpu, state.clone());
        let (workers, first_frame, folder, partial_path) = Default::default();
        let mut sink = Self { queue, workers, state, first_frame, folder, partial_path };
        let Destination { path, container, existing, rate, mut pieces, earlier } = destination;
        if let Some(earlier) = &earlier {
            let is_other_rate = container != Container::Folder && earlier.fps != manifest.fps;
            let other_rate =
                is_other_rate.then(|| format!("it has {} frames a second", earlier.fps));
            if let Some(reason) = earlier.difference(&manifest).or(other_rate) {
                return Err(RecordError::CannotResume { path, reason });
            }
            pieces.retain(|_| earlier.has_present_look());
        }
        sink.first_frame = match container {
            Container::Folder => png_folder::prepare(&path, existing, earlier, &manifest)?,
            _ => pieces.iter().map(|piece| piece.frames).sum(),
        };
        locked(&sink.state.written).first_missing = sink.first_frame;
        if let Some(count) = manifest.frames.filter(|_| manifest.is_reversed()) {
            // The usual temporary folder may lie in memory, so it serves only a pipe.
            let beside = if container == Container::Folder { &path } else { folder_of(&path) };
            let folder = if is_stream(&path) { &std::env::temp_dir() } else { beside };
            frames.reverse(folder, sink.first_frame..count)?;
        }
        match container {
            Container::Folder => sink.write_folder(path, frames, manifest.numbers().start),
            Container::Still => sink.spawn(move |state| {
                let Some((_, image)) = frames.last() else { return Ok(()) };
                let written = write_atomically(&path, |out| out.write_all(&png_bytes(&image)?));
                written.map_err(RecordError::writing(&path)).and_then(|()| state.finish_file(1))
            }),
            Container::Gif | Container::Video(_) => {
                let codec =
                    if let Container::Video(codec) = container { Some(codec) } else { None };
                let film = FilmFile::create(path, (codec, rate), pieces, manifest)?;
                sink.partial_path = film.partial_path().map(Path::to_owned);
                sink.spawn(move |state| {
                    state.finish_file(film.write(frames.map(|it| it.1.into_rgb8()))?)
                });
            }
        }
        Ok(sink)
    }

    fn write_folder(&mut self, folder: PathBuf, frames: Frames, first_number: u64) {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MAX_PNG_THREADS) {
            let (folder, mut frames) = (folder.clone(), frames.clone());
            self.spawn(move |state| {
                frames.try_for_each(|(index, image)| {
                    png_folder::write(&folder, first_number + u64::from(index), &image)?;
                    locked(&state.written).add(index);
                    Ok(())
                })
            });
        }
        self.folder = Some(folder);
    }

    fn spawn(&mut self, work: impl FnOnce(&State) -> Result<(), RecordError> + Send + 'static) {
        let state = self.state.clone();
        self.workers
            .push(thread::spawn(move || work(&state).unwrap_or_else(|error| state.fail(error))));
    }

    /// Has the manifest name the latest engine, since a world can change it.
    pub fn note_engine(&self, engine: &EngineFactory) {
        let mut manifest = locked(&self.state.manifest);
        if manifest.set_engine(engine) && self.folder.is_some() {
            // The one on the disk is still whole, and all that a resume needs.
            _ = manifest
                .write(&self.state.manifest_path)
                .inspect_err(|error| log::warn!("{error}"));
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
        locked(&self.state.failure).is_some()
    }

    /// Waits for room in the queue, and says whether the sink is still at work.
    pub fn push(&self, frame: PendingFrame) -> bool {
        !self.has_failed() && self.queue.send(frame).is_ok()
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
        for worker in self.workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        let (written, first) =
            (locked(&self.state.written), locked(&self.state.manifest).numbers().start);
        if let Some(folder) = &self.folder {
            written
                .beyond_gap
                .iter()
                .for_each(|&it| png_folder::discard(folder, first + u64::from(it)));
        }
        (written.first_missing, locked(&self.state.failure).take().map_or(Ok(()), Err))
    }

    /// Like [`Self::close`], for a caller that learns of the device's faults by itself.
    pub fn finish(self) -> Result<u32, RecordError> {
        match self.close() {
            (frames, Ok(()) | Err(RecordError::Gpu(_))) => Ok(frames),
            (_, Err(error)) => Err(error),
        }
    }
}
