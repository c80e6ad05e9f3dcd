//! Draws the frames of a schedule, in order, and has the world remember what they need.

use std::ops::ControlFlow;
use std::time::Duration;

use super::film_camera::FilmCamera;
use super::framing::Aim;
use super::{PendingFrame, Schedule};
use crate::engine::LONGEST_STEP;
use crate::gpu::{Gpu, GpuError};
use crate::render::{Adaptation, Caption, Lighting, Offscreen, watch_for};
use crate::view::{Look, Mode, View};
use crate::world::{Watch, World};

/// The exposure and the cells' motion are timed for this rate, so that `--fps` changes no frame.
const FPS: u32 = 30;
/// So many generations before the first frame of a close-up are stepped one by one, so that it shows
/// the age of each cell.
const RUN_UP: u64 = 24;

pub struct FilmRenderer<'a> {
    world: &'a mut World,
    schedule: &'a Schedule,
    look: Look,
    /// Whether frames show their generation and population.
    caption: bool,
    offscreen: Offscreen,
    camera: FilmCamera,
    first_generation: u64,
}

impl<'a> FilmRenderer<'a> {
    pub fn new(
        world: &'a mut World,
        gpu: &Gpu,
        schedule: &'a Schedule,
        look: Look,
        caption: bool,
    ) -> Self {
        let offscreen = Offscreen::new(gpu, schedule.resolution);
        let (camera, first_generation) = (FilmCamera::default(), world.generation());
        Self { world, schedule, look, caption, offscreen, camera, first_generation }
    }

    /// Hands over the frames from `first` on, until `take` declines one, `go_on` breaks or the
    /// world runs out of room. Earlier frames are computed and not kept, as the camera, the world's
    /// memory and the exposure depend on them.
    pub fn run(
        &mut self,
        first: u32,
        mut go_on: impl FnMut(&mut World, u32) -> ControlFlow<()>,
        mut take: impl FnMut(PendingFrame) -> bool,
    ) -> Result<(), GpuError> {
        let mut last_aim = None;
        self.world.expect(self.goal(self.schedule.frames - 1));
        for index in 0..self.schedule.frames {
            while self.world.generation() < self.goal(index) {
                let aim = match last_aim {
                    Some(aim) => aim,
                    None => self.camera.clone().aim(self.world, self.schedule, index)?,
                };
                let generations = self.plan_leg(index, aim);
                if !self.advance(generations, |world| go_on(world, index))? {
                    return Ok(());
                }
            }
            let aim = *last_aim.insert(self.camera.aim(self.world, self.schedule, index)?);
            let view = self.view(index, aim);
            self.world.watch(watch_for(&view, Watch::SHORTEST_INTERVAL));
            if !self.advance(0, |world| go_on(world, index))? {
                return Ok(());
            }
            self.offscreen.lighting = Lighting::Film(time_of(index));
            if index >= first {
                if !take(self.capture(index, &view)?) {
                    return Ok(());
                }
            } else if time_of(first - index) <= Adaptation::TIME {
                self.offscreen.meter(self.world, &view)?;
            }
        }
        Ok(())
    }

    fn stride(&self) -> u64 {
        self.look.stride(self.world.rule())
    }

    /// The generation that a frame shows.
    fn goal(&self, frame: u32) -> u64 {
        let [first, present] = [0, frame].map(|frame| self.schedule.generations_before(frame));
        self.first_generation + present - (present - first) % self.stride()
    }

    /// Says what the world is to remember on the next part of its way to a frame, and gives the
    /// length of that part.
    fn plan_leg(&mut self, index: u32, aim: Aim) -> u64 {
        let (left, view) = (self.goal(index) - self.world.generation(), self.view(index, aim));
        // A glider moves a cell in four generations, and its trail must have no gaps in the closest
        // view that will still show it. The history's trails are the thinner.
        let soon = index..self.schedule.frames.min(index.saturating_add(2 * FPS));
        let zoom = soon.map(|frame| self.schedule.camera(frame, aim).zoom).fold(0.0, f64::max);
        let gapless = if self.look.mode == Mode::History { 2.0 } else { 6.0 } / zoom;
        // On HashLife a short step can cost as much as a long one.
        let least = if self.world.is_on_hashlife() && index > 0 { left / 2 } else { 0 };
        let watch = watch_for(&view, Watch::interval_within(left.min(gapless as u64).max(least)));
        self.world.watch(watch);
        // Single steps cost several times as much, which only ages are worth on a huge grid.
        let is_worth_it = self.look.mode == Mode::Age
            || self.world.is_on_hashlife()
            || self.world.place().area() < 1 << 26;
        let is_close_up = watch.is_some_and(|watch| watch.close_up.is_some());
        match left {
            _ if index > 0 || watch.is_none() => left,
            // Stop to see where the camera will be.
            _ if left > 2 * Watch::CLOSE_UP_MEMORY => {
                (left - 2 * Watch::CLOSE_UP_MEMORY).next_multiple_of(LONGEST_STEP)
            }
            _ if !(is_close_up && is_worth_it) => left,
            _ if left > RUN_UP => left - RUN_UP,
            _ => self.stride().min(left),
        }
    }

    /// Says whether the world got that far.
    fn advance(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(&mut World) -> ControlFlow<()>,
    ) -> Result<bool, GpuError> {
        let goal = self.world.generation() + generations;
        self.world.advance(generations);
        let mut stopped = false;
        self.world.submit_all(|world| {
            if go_on(world).is_break() {
                world.stop();
                stopped = true;
            }
        })?;
        Ok(!stopped && self.world.generation() == goal)
    }

    fn view(&self, index: u32, aim: Aim) -> View {
        let view = View::new(self.schedule.camera(index, aim), self.schedule.resolution, self.look);
        // Under B0, one generation can be the negative of the next, and nothing may pulse.
        let slow_motion = self.schedule.slow_motion(index).filter(|_| !self.world.rule().has_b0());
        slow_motion.map_or(view, |(share, frames)| view.during(share, frames / f64::from(FPS)))
    }

    fn capture(&mut self, index: u32, view: &View) -> Result<PendingFrame, GpuError> {
        let figures = self.caption.then(|| self.world.count_now()).transpose()?;
        let caption = Caption { title: self.schedule.title(index).map(str::to_owned), figures };
        let capture = self.offscreen.capture(self.world, view)?;
        Ok(PendingFrame { index, capture, caption })
    }
}

fn time_of(frame: u32) -> Duration {
    Duration::from_secs(frame.into()) / FPS
}
