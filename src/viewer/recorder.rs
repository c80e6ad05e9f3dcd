//! Records what the window shows, without its panels, to a folder of PNG frames.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::gpu::{Batch, Gpu};
use crate::life::Size;
use crate::record::{Destination, Existing, Film, Manifest, Recipe, RecordError, Shot, Sink};
use crate::render::{Camera, Caption, Offscreen, View};
use crate::world::World;

pub const FPS: u32 = 30;

pub struct Recorder {
    folder: PathBuf,
    sink: Sink,
    offscreen: Offscreen,
    /// That of the window when the recording began.
    size: Size,
    frames: u32,
    next_frame_at: Duration,
    /// The epoch, revision and view of the last frame.
    last: Option<(u64, u64, View)>,
    /// A frame for which the encoders had no room yet.
    waiting: Option<Shot>,
}

impl Recorder {
    /// Starts in a new folder within `parent`.
    pub fn start(
        gpu: &Gpu,
        parent: &Path,
        recipe: &Recipe,
        view: &View,
    ) -> Result<Self, RecordError> {
        let names =
            (1..u32::MAX).map(|number| parent.join(format!("lifescope-recording-{number}")));
        let folder = names.into_iter().find(|folder| !folder.exists()).unwrap_or_default();
        let destination = Destination::check(&folder, Existing::Refuse, FPS)?;
        let film = Film {
            recipe,
            schedule: None,
            resolution: view.size,
            look: view.look,
            caption: false,
            fps: FPS,
        };
        let sink = Sink::open(gpu, destination, Manifest::new(&film, gpu.name()))?;
        let (offscreen, size) = (Offscreen::new(gpu, view.size), view.size);
        Ok(Self {
            folder,
            sink,
            offscreen,
            size,
            frames: 0,
            next_frame_at: Duration::ZERO,
            last: None,
            waiting: None,
        })
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn has_failed(&self) -> bool {
        self.sink.has_failed()
    }

    /// Whether the world may move on.
    pub fn has_filmed(&self, world: &World) -> bool {
        self.last.is_some_and(|(epoch, revision, _)| {
            (epoch, revision) == (world.epoch(), world.revision())
        })
    }

    /// Whether it has all that there is to film. A paused, untouched window adds no frames.
    pub fn is_up_to_date(&self, world: &World, view: &View) -> bool {
        self.waiting.is_none() && self.last == Some((world.epoch(), world.revision(), *view))
    }

    /// Takes a frame if one is due and can be finished in this batch. Says whether it did.
    pub fn film(
        &mut self,
        batch: &mut Batch,
        world: &World,
        view: &View,
        running: bool,
        now: Duration,
    ) -> bool {
        self.waiting = self.waiting.take().and_then(|shot| self.sink.offer(shot));
        if self.waiting.is_some()
            || now < self.next_frame_at
            || (!running && self.is_up_to_date(world, view))
        {
            return false;
        }
        // If the window has been resized, the frame keeps its size and shows no less than it.
        let scale = view.size.scale_to_fit(self.size);
        let framed = View {
            camera: Camera { zoom: view.camera.zoom * scale, ..view.camera },
            size: self.size,
            ..*view
        };
        let Some(capture) = self.offscreen.try_capture(batch, world, &framed) else { return false };
        // It is handed over in the next call, when its batch has been submitted.
        self.waiting = Some(Shot { index: self.frames, capture, caption: Caption::default() });
        self.last = Some((world.epoch(), world.revision(), *view));
        self.frames += 1;
        let interval = Duration::from_secs(1) / FPS;
        self.next_frame_at = (self.next_frame_at + interval).max(now + interval / 2);
        true
    }

    /// Waits for the last few frames, and says how it went.
    pub fn finish(self) -> String {
        self.waiting.map(|shot| self.sink.push(shot));
        let folder = std::path::absolute(&self.folder).unwrap_or(self.folder);
        match self.sink.finish() {
            Ok(frames) => format!("Recorded {frames} frames in {}", folder.display()),
            Err(error) => format!("The recording stopped: {error}"),
        }
    }
}
