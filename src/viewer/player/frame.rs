//! One frame of the player: the order in which it steps, paints and records, and when the next is due.

use std::time::Duration;

use super::frame_timer::FrameTimer;
use super::painter::Turn;
use super::photographer::Subject;
use super::recorder::Pace;
use super::{Player, ReadbackResult, Screen};
use crate::engine::{LONGEST_STEP, Wait};
use crate::gpu::{Commands, Gpu, GpuError};
use crate::render::Frame;
use crate::view::View;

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
pub(super) fn slice_time(gpu: &Gpu, timer: &FrameTimer) -> Duration {
    if gpu.is_software() { Duration::from_millis(25) } else { timer.slice_time() }
}
