//! Records the window, without its panels.
//!
//! While it records, it sets the pace in place of the clock. The world advances only when its
//! present generation has had all its frames, so none is skipped and all last equally long.

use std::path::Path;
use std::time::Duration;

use glam::DVec2;

use super::photographer::{Photographer, Subject};
use super::{CameraController, Speed, moved};
use crate::engine::EngineFactory;
use crate::film::FrameRate;
use crate::gpu::{Commands, Gpu, GpuError};
use crate::life::Size;
use crate::locale::Language;
use crate::record::{Format, Manifest, PendingFrame, Recipe, RecordError, Recording};
use crate::view::{Camera, Look, View};
use crate::viewer::platform::FrameSink;
use crate::viewer::studio::Output;
use crate::world::World;
use crate::world::timeline::{Moment, Timeline};

pub const FPS: u32 = 30;

pub struct Recorder {
    frame_sink: FrameSink,
    photographer: Photographer,
    /// The size of the frames, which is that of the window when the recording began.
    size: Size,
    frames: u32,
    next_frame_at: Duration,
    last: Option<LastFrame>,
    /// A frame for which the encoders had no room yet.
    waiting: Option<PendingFrame>,
    /// See [`CameraController::offset`].
    offset: Option<DVec2>,
}

struct LastFrame {
    moment: Moment,
    /// How many frames its generation has had.
    count: u32,
    /// The world's epoch and revision, and the view.
    picture: (u64, u64, View),
}

/// How the world is meant to move.
#[derive(Clone, Copy)]
pub struct Pace {
    /// `None` while it is paused.
    pub speed: Option<Speed>,
    /// Generations from one that is shown to the next.
    pub stride: u64,
}

impl Pace {
    /// The frames that each shown generation gets.
    fn frames(self) -> u32 {
        let exact = self.speed.map_or(1.0, |it| f64::from(FPS) * self.stride as f64 / it.rate());
        exact.round().max(1.0) as u32
    }
}

impl Recorder {
    /// On a desktop, it starts under a new name within `folder`.
    pub fn start(
        (gpu, engine): (&Gpu, &EngineFactory),
        (folder, output): (&Path, Output),
        recipe: &Recipe,
        (size, look): (Size, Look),
    ) -> Result<Self, RecordError> {
        let (language, rate) = (Language::default(), FrameRate::whole(FPS));
        let format = Format { resolution: size, rate, language, draws_captions: true };
        let recording = Recording::plain(std::slice::from_ref(recipe), engine, format, look);
        let manifest = Manifest::new(&recording, gpu.name());
        let frame_sink =
            FrameSink::open(gpu, (folder, "lifescope-recording"), (output, rate), manifest)?;
        Ok(Self {
            frame_sink,
            photographer: Photographer::default(),
            size,
            frames: 0,
            next_frame_at: Duration::ZERO,
            last: None,
            waiting: None,
            offset: None,
        })
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn has_ended(&self) -> bool {
        self.frame_sink.has_ended()
    }

    /// Updates the offset that centres the frames. A view that was placed by hand keeps its first
    /// offset, so that the recording does not jump when a panel opens. A fitted one moves with the
    /// panels.
    pub fn follow(&mut self, camera: &CameraController) {
        if self.offset.is_none() || camera.fixed_goal().is_none() {
            self.offset = Some(camera.offset());
        }
    }

    /// Limits the world to the next generation to be recorded, and advances a running world to it.
    pub fn limit_steps(&self, timeline: &mut Timeline, pace: Pace) {
        let now = timeline.now();
        let next = self.next_generation(&now, pace).unwrap_or(now.generation);
        timeline.step_limit = Some(next);
        if pace.speed.is_some() {
            timeline.advance(next.saturating_sub(timeline.target()));
        }
    }

    /// The generation that comes after the last frame's, once that has had all its frames. `None`
    /// until then, and after an edit or a jump.
    fn next_generation(&self, now: &Moment, pace: Pace) -> Option<u64> {
        let last = self.last.as_ref().filter(|last| last.count >= pace.frames())?;
        let next = last.moment.generation.saturating_add(pace.stride);
        let is_on_the_way = (last.moment.generation..=next).contains(&now.generation);
        (is_on_the_way && last.moment.shares_entry(now)).then_some(next)
    }

    /// Whether the last frame still shows this world and view. A paused, untouched window adds no
    /// frames.
    pub fn is_up_to_date(&self, world: &World, view: View) -> bool {
        let picture = (world.epoch(), world.revision(), view);
        self.waiting.is_none() && self.last.as_ref().is_some_and(|last| last.picture == picture)
    }

    /// Takes a frame if one is due and can be finished in this slice. The view is the window's.
    pub fn capture(
        &mut self,
        commands: &mut Commands,
        subject: Subject,
        view: View,
        pace: Pace,
        time: Duration,
    ) -> Result<(), GpuError> {
        self.waiting = self.waiting.take().and_then(|frame| self.frame_sink.offer(frame));
        let timeline = &*subject.timeline;
        let (world, now) = (timeline.world(), timeline.now());
        let is_moving = pace.speed.is_some() || timeline.owed() > 0;
        let is_wanted = match is_moving {
            true => self.next_generation(&now, pace).is_none_or(|next| next == now.generation),
            false => !self.is_up_to_date(world, view),
        };
        let is_ready = self.waiting.is_none() && time >= self.next_frame_at;
        if !(is_wanted && is_ready && timeline.is_settled()) {
            return Ok(());
        }
        // If the window has been resized, the frame keeps its size and shows no less than it.
        let camera = moved(view, self.offset.unwrap_or_default()).camera;
        let zoom = camera.zoom * view.size.scale_to_fit(self.size);
        let framed = View { camera: Camera { zoom, ..camera }, size: self.size, ..view };
        let earlier = self.last.as_ref().filter(|last| last.moment.generation == now.generation);
        let (earlier, frames) = (earlier.map_or(0, |earlier| earlier.count), pace.frames());
        let moves = earlier < frames && !timeline.rule().has_b0();
        let share = if moves { f64::from(earlier) / f64::from(frames) } else { 0.0 };
        let framed = framed.during(share, f64::from(frames) / f64::from(FPS));
        let picture = (world.epoch(), world.revision(), view);
        let Some(mut frame) = self.photographer.try_take(commands, subject, framed)? else {
            return Ok(());
        };
        frame.index = self.frames;
        // It is handed over in the next call, when its commands have been submitted.
        self.waiting = Some(frame);
        self.last = Some(LastFrame { count: earlier + 1, moment: now, picture });
        self.frames += 1;
        let interval = Duration::from_secs(1) / FPS;
        self.next_frame_at = (self.next_frame_at + interval).max(time + interval / 2);
        Ok(())
    }

    /// Ends the recording. Returns the sink, and the last frame if the sink has not taken it yet.
    pub fn unload(self) -> (FrameSink, Option<PendingFrame>) {
        (self.frame_sink, self.waiting)
    }
}
