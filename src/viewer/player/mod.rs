//! Plays a timeline, one frame at a time.
//!
//! The [`Player`] owns the [`Timeline`], the [`Painter`] and the [`CameraController`]. In each frame
//! it steps the world at the chosen [`Speed`], counts it, paints it, and serves any [`WorldReadback`]
//! or [`Recorder`], all within one slice of its engine; `frame.rs` has the order. Its [`Companions`]
//! keep in step, as a twin or in panes of their own. This folder may use `world`, `engine`, `gpu`,
//! `render` and `record`, and knows nothing of egui or of commands.

mod annotations;
mod camera_controller;
mod companions;
mod frame;
mod frame_timer;
mod leap_clock;
mod mapper;
mod painter;
mod pane_layout;
mod photographer;
mod population;
mod readback;
mod recorder;
mod rule_compiler;
mod running;
mod settle_detector;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
pub mod trial;

use std::time::Duration;

use glam::DVec2;
use web_time::Instant;

use crate::engine::{EngineFactory, Engines, Pacing};
use crate::gpu::Gpu;
use crate::life::{Cell, Pattern, Rect};
use crate::render::Overlay;
use crate::view::{Look, View};
use crate::world::WorldError;
use crate::world::timeline::{Moment, Timeline};
use annotations::Annotations;
use companions::Companions;
use frame::slice_time;
use frame_timer::FrameTimer;
use mapper::Mapper;
use painter::Painter;
use pane_layout::PaneLayout;
use population::PopulationHistory;
use rule_compiler::RuleCompiler;
use running::RunState;
use settle_detector::SettleDetector;

pub use camera_controller::{CameraController, Extents, Fit, Screen, Viewpoint};
pub use frame_timer::FrameTimes;
pub use readback::{CellQuery, ReadbackResult, WorldReadback};
pub use recorder::{FPS, Recorder};
pub use running::Speed;

/// The device to draw with, and the format of the texture that the window shows.
pub type Target<'a> = (&'a Gpu, wgpu::TextureFormat);

pub struct Player {
    /// Edits may be made on it directly. Seeks, undo and opening another world must go through
    /// [`Self::navigate`].
    pub timeline: Timeline,
    pub companions: Companions,
    pub annotations: Annotations,
    /// With several panes, it takes the first for the uncovered part of the window.
    pub camera: CameraController,
    pub look: Look,
    pub readback: Option<WorldReadback>,
    pub recorder: Option<Recorder>,
    /// While the user draws, a standstill is no reason to pause.
    pub is_being_drawn_on: bool,
    pub compiler: RuleCompiler,
    pub running: RunState,
    pub frame_timer: FrameTimer,
    /// Whether a paused world's backlog comes from presses of Step alone, and not from a seek.
    is_stepping: bool,
    pub population: PopulationHistory,
    pub mapper: Mapper,
    /// `None` unless it [is looping](Self::set_looping).
    settle_detector: Option<SettleDetector>,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    painter: Painter,
    started: Instant,
    /// The time of the latest frame, since the start.
    now: Duration,
    /// Whether the frame before wanted the next at once.
    was_busy: bool,
    /// For a film that drives the world: the share that has passed of the generation, and its length
    /// in seconds.
    pub film_time: Option<(f64, f64)>,
    /// The view of the latest frame.
    view: Option<View>,
    pub layout: PaneLayout,
}

impl Player {
    /// It starts paused.
    pub fn new(
        target: Target,
        engines: Engines,
        moment: Moment,
        speed: Speed,
        look: Look,
    ) -> Result<Self, WorldError> {
        let (gpu, format) = target;
        let frame_timer = FrameTimer::default();
        let pacing = Pacing::Frames(slice_time(gpu, &frame_timer));
        log::info!("playing on {}", engines.dense);
        Ok(Self {
            camera: CameraController::new(&moment.start().setup),
            timeline: Timeline::new(engines, pacing, moment)?,
            companions: Companions::default(),
            annotations: Annotations::default(),
            look,
            readback: None,
            recorder: None,
            is_being_drawn_on: false,
            compiler: RuleCompiler::default(),
            running: RunState::new(speed),
            frame_timer,
            is_stepping: false,
            population: PopulationHistory::default(),
            mapper: Mapper::default(),
            settle_detector: None,
            gpu: gpu.clone(),
            format,
            painter: Painter::new(gpu, format),
            started: Instant::now(),
            now: Duration::ZERO,
            was_busy: false,
            film_time: None,
            view: None,
            layout: PaneLayout::default(),
        })
    }

    /// A paused player on the tests' device, set to the greatest speed.
    #[cfg(test)]
    pub fn for_tests(setup: crate::life::Setup) -> Self {
        let target = (&Gpu::for_tests(), wgpu::TextureFormat::Rgba8Unorm);
        let moment = Moment::first(setup.into());
        Self::new(target, EngineFactory::engines_for_tests(), moment, Speed::Max, Look::default())
            .unwrap()
    }

    /// Has it seem to have started so much earlier.
    #[cfg(test)]
    pub fn add_age(&mut self, age: Duration) {
        self.started = self.started.checked_sub(age).unwrap_or(self.started);
    }

    /// Carries on from a player on another engine, or whose device has failed. See [`Timeline::take_over`].
    pub fn take_over(&mut self, old: Self, backup: Option<(Moment, Pattern)>) {
        let [new_engines, old_engines] = [&*self, &old].map(|it| it.timeline.world().engines());
        match (&new_engines.dense, &old_engines.dense) {
            // The CPU engine loses nothing with the device but its part of the picture.
            (EngineFactory::Cpu { max_side, .. }, EngineFactory::Cpu { max_side: before, .. })
                if max_side >= before && new_engines.hashlife == old_engines.hashlife =>
            {
                self.timeline = old.timeline;
                self.timeline.world_mut().watch(None);
            }
            _ => self.timeline.take_over(old.timeline, backup),
        }
        self.set_looping(old.settle_detector.is_some());
        (self.camera, self.population, self.layout) = (old.camera, old.population, old.layout);
        self.companions = old.companions;
        self.companions.restart(self.timeline.world());
        // The recorder has times by the old clock.
        self.started = old.started;
        self.set_running(old.running.is_on());
        (self.is_stepping, self.recorder, self.view) = (old.is_stepping, old.recorder, old.view);
    }

    /// A looping world never pauses by itself, and each frame reports whether it has settled.
    pub fn set_looping(&mut self, is_on: bool) {
        self.settle_detector = is_on.then(SettleDetector::default);
    }

    pub fn is_looping(&self) -> bool {
        self.settle_detector.is_some()
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn target(&self) -> Target<'_> {
        (&self.gpu, self.format)
    }

    pub fn engine(&self) -> &EngineFactory {
        self.timeline.world().factory()
    }

    /// The view of the latest frame, with any colours that have been chosen since.
    pub fn view(&self) -> Option<View> {
        self.view.map(|view| View { look: self.look, ..view })
    }

    /// The view for a screenshot or a recording, which is centred on the uncovered area.
    pub fn export_view(&self) -> Option<View> {
        self.view().map(|view| moved(view, self.camera.offset()))
    }

    /// The latest view, moved so that it is right for the pane that the pointer works in.
    pub fn pointed_view(&self) -> Option<View> {
        self.view().map(|view| moved(view, -self.layout.pointer_shift))
    }

    /// What the experiments draw over the latest frame, and the pixel at which that begins.
    pub fn overlay(&self) -> Option<(Overlay, DVec2)> {
        let (layout, worlds) = (self.layout, (&self.companions.ensemble, self.timeline.world()));
        let overlay = self.annotations.overlay(worlds, layout.panes, &layout.crop(self.view()?));
        Some((overlay, layout.corner))
    }

    /// The cell under a pixel of the window, once there has been a frame.
    pub fn cell_at(&self, pixel: DVec2) -> Option<Cell> {
        let pixel = pixel - self.layout.pointer_shift;
        let cell = self.camera.current().cell_from_pixel(pixel, self.view?.size).cell();
        Rect::of_cell(cell).moved_into(Rect::REACH).map(|nearest| (nearest.left, nearest.top))
    }

    pub fn speed(&self) -> Speed {
        self.running.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.running.speed = speed;
        if self.is_running() {
            self.set_running(true);
        }
    }

    /// Goes to the next speed up or down. Beyond the slider's, HashLife has the powers of two.
    pub fn change_speed(&mut self, is_faster: bool) {
        let (speed, measured) = (self.speed(), self.running.meter.rate());
        let doubled = speed
            .by_power_of_two(is_faster, measured)
            .filter(|_| self.timeline.world().is_on_hashlife());
        self.set_speed(doubled.unwrap_or(if is_faster { speed.faster() } else { speed.slower() }));
    }

    pub fn is_running(&self) -> bool {
        self.running.is_on() && self.timeline.world().no_room().is_none()
    }

    pub fn set_running(&mut self, is_on: bool) {
        self.running.set(&mut self.timeline, is_on);
        self.is_stepping = false;
        // The time spent paused earns no generations.
        self.now = self.started.elapsed();
    }

    /// Pauses, and moves along the timeline.
    pub fn navigate<T>(&mut self, go: impl FnOnce(&mut Timeline) -> T) -> T {
        self.set_running(false);
        let before = self.timeline.now();
        let outcome = go(&mut self.timeline);
        let now = self.timeline.now();
        self.camera.follow_change(&before, &now);
        if !now.shares_start(&before) {
            self.set_looping(self.is_looping());
        }
        outcome
    }

    /// Pauses, and advances. Every press counts, however far behind the engine is.
    pub fn step(&mut self, generations: u64) {
        if self.running.is_on() {
            self.set_running(false);
        }
        self.is_stepping |= !self.is_behind();
        self.timeline.go_to(self.timeline.target().saturating_add(generations));
    }

    /// Whether a paused world has yet to reach the generation that was asked for.
    pub fn is_behind(&self) -> bool {
        let can_go_on = self.timeline.world().no_room().is_none();
        !self.running.is_on() && self.timeline.owed() > 0 && can_go_on
    }

    /// Whether it is behind only because of [`Self::step`], and not because of a seek.
    pub fn owes_steps(&self) -> bool {
        self.is_stepping && self.is_behind()
    }

    /// For a film, which gives each frame's generation, and may go back.
    pub fn head_for(&mut self, generation: u64) {
        if generation < self.timeline.target() {
            self.timeline.stop();
        }
        match generation.checked_sub(self.timeline.target()) {
            Some(generations) => self.timeline.advance(generations),
            None => self.timeline.go_to(generation),
        }
    }

    /// Below 1, its frames are blended with what was painted before them.
    pub fn set_opacity(&mut self, opacity: f64) {
        self.painter.set_opacity(opacity);
    }
}

fn moved(mut view: View, pixels: DVec2) -> View {
    view.camera.center += pixels / view.camera.zoom;
    view
}
