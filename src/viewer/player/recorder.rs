//! Records what the window shows, without its panels, as PNG frames.

use std::path::Path;
use std::time::Duration;

use super::Speed;
use crate::gpu::{Batch, Gpu};
use crate::life::Size;
use crate::record::{Film, Manifest, Recipe, RecordError, Shot};
use crate::render::{Camera, Caption, Look, Offscreen, View};
use crate::viewer::platform::Reel;
use crate::world::World;
use crate::world::timeline::Timeline;

pub const FPS: u32 = 30;

pub struct Recorder {
    reel: Reel,
    offscreen: Offscreen,
    /// That of the window when the recording began.
    size: Size,
    frames: u32,
    next_frame_at: Duration,
    /// The epoch, revision and view of the last frame.
    last: Option<(u64, u64, View)>,
    /// A frame for which the encoders had no room yet.
    waiting: Option<Shot>,
    /// Generations that are due, which it lets through a frame at a time.
    unrecorded: f64,
}

impl Recorder {
    /// On a desktop, it starts in a new folder within `parent`.
    pub fn start(
        gpu: &Gpu,
        parent: &Path,
        recipe: &Recipe,
        (size, look): (Size, Look),
    ) -> Result<Self, RecordError> {
        let film =
            Film { recipe, schedule: None, resolution: size, look, caption: false, fps: FPS };
        let reel = Reel::open(gpu, parent, Manifest::new(&film, gpu.name()))?;
        Ok(Self {
            reel,
            offscreen: Offscreen::new(gpu, size),
            size,
            frames: 0,
            next_frame_at: Duration::ZERO,
            last: None,
            waiting: None,
            unrecorded: 0.0,
        })
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn has_ended(&self) -> bool {
        self.reel.has_ended()
    }

    pub fn let_through(&mut self, generations: u64) {
        self.unrecorded += generations as f64;
    }

    pub fn drop_backlog(&mut self) {
        self.unrecorded = 0.0;
    }

    pub fn has_work(&self, world: &World, view: &View) -> bool {
        (self.unrecorded >= 1.0 && world.no_room().is_none()) || !self.is_up_to_date(world, view)
    }

    /// Films the frame if one is due. The world then moves on by one stride at most. `pace` is
    /// the speed and the stride of a running world.
    pub fn direct(
        &mut self,
        batch: &mut Batch,
        timeline: &mut Timeline,
        view: &View,
        pace: Option<(Speed, u64)>,
        now: Duration,
    ) {
        if !timeline.is_settled() {
            return;
        }
        batch.allow(batch.budget());
        let has_filmed = self.film(batch, timeline.world(), view, pace.is_some(), now);
        if let Some((speed, stride)) = pace.filter(|_| has_filmed) {
            self.unrecorded = (self.unrecorded + speed.rate() / f64::from(FPS)).min(stride as f64);
        }
        let step = pace.map_or(1, |(_, stride)| stride);
        if self.unrecorded > step as f64 - 1e-6
            && timeline.owed() == 0
            && self.has_filmed(timeline.world())
        {
            self.unrecorded -= step as f64;
            timeline.advance(step);
        }
    }

    /// Whether the world may move on.
    fn has_filmed(&self, world: &World) -> bool {
        self.last.is_some_and(|(epoch, revision, _)| {
            (epoch, revision) == (world.epoch(), world.revision())
        })
    }

    /// Whether it has all that there is to film. A paused, untouched window adds no frames.
    fn is_up_to_date(&self, world: &World, view: &View) -> bool {
        self.waiting.is_none() && self.last == Some((world.epoch(), world.revision(), *view))
    }

    /// Takes a frame if one is due and can be finished in this batch. Says whether it did.
    fn film(
        &mut self,
        batch: &mut Batch,
        world: &World,
        view: &View,
        running: bool,
        now: Duration,
    ) -> bool {
        self.waiting = self.waiting.take().and_then(|shot| self.reel.offer(shot));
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

    /// The reel, and the frame that it has not taken yet.
    pub fn unload(self) -> (Reel, Option<Shot>) {
        (self.reel, self.waiting)
    }
}
