//! Plays a timeline, one frame at a time.
//!
//! The [`Player`] owns the [`Timeline`], the [`Painter`] and the [`CameraController`]. In each frame
//! it steps the world at the chosen [`Speed`], counts it, paints it, and serves any [`WorldReadback`]
//! or [`Recorder`], all within one slice of its engine; [`Player::play`] has the order. Its [`Companions`]
//! keep in step, as a twin or in panes of their own. This folder may use `world`, `engine`, `gpu`, `render` and `record`, and knows nothing of egui or of commands.

mod annotations;
mod camera_controller;
mod companions;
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

use crate::engine::{EngineFactory, Engines, LONGEST_STEP, Pacing, Wait};
use crate::gpu::{Commands, Gpu, GpuError};
use crate::life::{Cell, Pattern, Rect};
use crate::render::{Frame, Overlay};
use crate::view::{Look, View};
use crate::world::WorldError;
use crate::world::timeline::{Moment, Timeline};
use annotations::Annotations;
use companions::Companions;
use frame_timer::FrameTimer;
use mapper::Mapper;
use painter::{Painter, Turn};
use pane_layout::PaneLayout;
use photographer::Subject;
use population::PopulationHistory;
use recorder::Pace;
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

/// The results of one frame's work.
#[derive(Default)]
pub struct FrameOutput {
    /// One for each pane whose world has loaded. There is none while the window is hidden.
    pub frames: Vec<Frame>,
    pub readback: Option<ReadbackResult>,
    /// Whether activity has died down.
    pub has_settled: bool,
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

    /// Submits one frame's work. With no screen, as when the window is hidden, it does not paint.
    pub fn play(&mut self, screen: Option<Screen>) -> Result<FrameOutput, GpuError> {
        self.gpu.poll()?;
        self.timeline.world_mut().poll(Wait::Never)?;
        let now = self.started.elapsed();
        let elapsed = now - std::mem::replace(&mut self.now, now);
        self.companions.ensemble.poll(Wait::Never)?;
        let view = screen.map(|screen| self.aim(screen, elapsed));
        if screen.is_none() {
            self.camera.skip_easing();
        }
        if let Some(view) = &view {
            self.painter.watch(&mut self.timeline, view, self.running.is_on());
            if self.was_busy {
                self.painter.note_frame_time(elapsed);
                self.frame_timer.note(elapsed);
                self.companions.painters().for_each(|it| it.note_frame_time(elapsed));
                let time = self.companions.share_slice(slice_time(&self.gpu, &self.frame_timer));
                self.timeline.world_mut().set_slice_time(time);
            }
        }

        self.timeline.step_limit.take_if(|_| self.recorder.is_none());
        let (mut commands, mut output) = (Commands::new(&self.gpu), FrameOutput::default());
        let room = self.timeline.world_mut().budget().room();
        self.compiler.consider(&mut self.timeline, elapsed)?;
        let mut waits_for_readback = false;
        if let Some(readback) = &mut self.readback {
            let lighting = self.painter.lighting();
            let Self { timeline, companions, annotations, .. } = self;
            let subject = Subject { timeline, companions, annotations, lighting };
            output.readback = readback.advance(&mut commands, subject)?;
            waits_for_readback = readback.holds(&self.timeline);
            self.readback.take_if(|_| output.readback.is_some());
        }
        let is_advancing = self.running.is_advancing(&self.timeline);
        // A new world is shown before it moves.
        let is_shown = self.timeline.world().count().is_some() && self.timeline.is_on_course();
        let pace =
            Pace { speed: is_advancing.then_some(self.running.speed), stride: self.stride() };
        match &self.recorder {
            Some(recorder) => recorder.limit_steps(&mut self.timeline, pace),
            None if is_advancing && is_shown && !waits_for_readback => {
                self.running.tick(&mut self.timeline, self.frame_timer.steady(elapsed), pace.stride)
            }
            None => {}
        }
        self.companions.begin_frame(&mut self.timeline, (&self.gpu, self.format));
        // The others may live on when the lead has stopped.
        self.running.may_auto_pause = !self.is_looping() && self.companions.ensemble.is_empty();
        let is_moving = is_advancing || self.timeline.seek_progress().is_some();
        let is_slow = !self.running.is_on() || self.running.speed.stride() == 1;
        self.population.follow(&mut self.timeline, now, is_moving, is_slow);

        // An engine on another thread gets a long run once the picture has been counted, and does it
        // while that is drawn.
        let works_apart =
            self.timeline.world().engine().source().is_some_and(|it| it.works_apart());
        let steps_last = works_apart && self.timeline.owed() >= LONGEST_STEP / 2;
        if !steps_last {
            self.step_worlds(view, room, waits_for_readback)?;
        }
        self.companions.compare(&mut self.timeline)?;
        match view.filter(|_| self.timeline.world().is_loaded()) {
            Some(view) => {
                let (view, turn) = (self.in_motion(view), Turn { room, now, is_moving });
                let world = self.timeline.world_mut();
                output.frames.push(self.painter.paint(&mut commands, world, &view, turn)?);
                output.frames.extend(self.companions.paint(
                    &mut commands,
                    self.layout,
                    &view,
                    turn,
                )?);
            }
            None => {
                let painters = self.companions.painters().chain([&mut self.painter]);
                painters.for_each(|painter| painter.skip(view.is_some()));
            }
        }

        // The search for the generation of a standstill steps back and forth, which must not be
        // recorded.
        let is_searching = self.running.is_on() && !is_advancing;
        if let Some((recorder, view)) = self.recorder.as_mut().zip(self.view) {
            recorder.follow(&self.camera);
            if !is_searching {
                let lighting = self.painter.lighting();
                let Self { timeline, companions, annotations, .. } = self;
                let subject = Subject { timeline, companions, annotations, lighting };
                recorder.capture(&mut commands, subject, view, pace, now)?;
            }
        }
        if let Some(detector) = self.settle_detector.as_mut().filter(|_| self.running.is_on()) {
            output.has_settled = detector.watch(self.timeline.world_mut(), now);
        }
        if room > 0 {
            self.mapper.follow(&mut self.timeline, &self.camera, now);
        }
        if steps_last {
            self.step_worlds(view, room, waits_for_readback)?;
            self.painter.note_late_steps();
        }
        self.companions.ensemble.submit();
        self.companions.ensemble.compare(None);
        self.timeline.world_mut().submit();
        commands.submit();
        if self.running.is_on() {
            self.running.meter.note(now, self.timeline.world().generation());
        }
        self.was_busy = self.next_frame_in() == Some(Duration::ZERO);
        Ok(output)
    }

    /// Moves the camera on, and gives the view to paint: that of the window, or of each of its panes.
    fn aim(&mut self, screen: Screen, elapsed: Duration) -> View {
        let first_pane = self.layout.divide(screen, self.companions.ensemble.panes());
        self.camera.update(elapsed, first_pane, self.mapper.extents(&self.timeline));
        let view = *self.view.insert(View::new(self.camera.current(), screen.size, self.look));
        self.painter.set_corner(self.layout.corner_of(0));
        if self.layout.corner_of(0).is_some() { self.layout.crop(view) } else { view }
    }

    /// While the lead `is_held`, the others still catch up with it.
    fn step_worlds(
        &mut self,
        view: Option<View>,
        room: u64,
        is_held: bool,
    ) -> Result<(), GpuError> {
        if !is_held {
            self.step_lead(view, room)?;
        }
        self.companions.step(&self.timeline, view)
    }

    /// Works on the timeline, with the part of the frame's `room` that painting this view leaves.
    fn step_lead(&mut self, view: Option<View>, room: u64) -> Result<(), GpuError> {
        let world = self.timeline.world_mut();
        let shown = view.filter(|_| world.is_loaded());
        let stepping = shown.map_or(room, |view| self.painter.stepping_budget(world, &view));
        world.budget().allow(stepping.min(room));
        let spent = world.budget().spent();
        let may_be_still = self.population.may_be_still() && !self.is_being_drawn_on;
        self.running.work(&mut self.timeline, may_be_still)?;
        // A change of engine brings another budget.
        self.painter
            .note_stepping(self.timeline.world_mut().budget().spent().saturating_sub(spent));
        Ok(())
    }

    /// In slow motion: the share that has passed of the generation, and its length in seconds.
    /// Under B0 there is none, as nothing may pulse.
    fn slow_motion(&self) -> Option<(f64, f64)> {
        let is_clocked = self.recorder.is_none() && self.running.is_advancing(&self.timeline);
        let clocked = is_clocked.then(|| self.running.slow_motion()).flatten();
        // While the engine lags, the cells wait as those of the generation that is owed.
        let lags = self.timeline.owed() > 0;
        self.film_time
            .or(clocked)
            .filter(|_| !self.timeline.rule().has_b0())
            .map(|(share, secs)| (if lags { 1.0 } else { share }, secs))
    }

    fn in_motion(&self, view: View) -> View {
        self.slow_motion().map_or(view, |(share, secs)| view.during(share, secs))
    }

    fn stride(&self) -> u64 {
        self.look.stride(self.timeline.rule())
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let world = self.timeline.world();
        let recorder = self.recorder.as_ref().filter(|_| world.no_room().is_none());
        let needs_frame = recorder.zip(self.view).is_some_and(|(recorder, view)| {
            self.is_running() || !recorder.is_up_to_date(world, view)
        });
        let is_busy = needs_frame
            || self.timeline.has_work()
            || self.compiler.has_work(&self.timeline)
            || self.readback.is_some()
            || self.camera.is_moving()
            || !self.population.is_up_to_date(world)
            || self.painter.has_work()
            || self.companions.has_work()
            || world.current_count().is_none();
        let next_tick = self.running.next_tick_in(&self.timeline, self.stride());
        // Cells begin to swell and fade some time before their generation ends.
        let moves = self.view.is_some_and(|view| view.during(1.0, 1.0).shown_transition() > 0.0);
        let lead =
            if moves && self.slow_motion().is_some() { View::TRANSITION } else { Duration::ZERO };
        let next_tick = next_tick.map(|delay| delay.saturating_sub(lead));
        if is_busy {
            Some(Duration::ZERO)
        } else {
            next_tick.into_iter().chain(self.mapper.next_frame_in()).min()
        }
    }
}

/// A software adapter keeps up with no display, and gains more from long slices.
fn slice_time(gpu: &Gpu, timer: &FrameTimer) -> Duration {
    if gpu.is_software() { Duration::from_millis(25) } else { timer.slice_time() }
}

fn moved(mut view: View, pixels: DVec2) -> View {
    view.camera.center += pixels / view.camera.zoom;
    view
}
