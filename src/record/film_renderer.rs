//! Draws the frames of a schedule, in order.

use std::ops::ControlFlow;

use super::framing::Framing;
use super::{PendingFrame, Schedule};
use crate::gpu::{GpuError, Pacer, PopulationMapQuery, Query};
use crate::life::Edges;
use crate::render::{Caption, Offscreen};
use crate::view::{Camera, Look, Mode, View};
use crate::world::World;

/// The age mode remembers this many drawn generations.
const AGE_HISTORY: u64 = 15;

pub struct FilmRenderer<'a> {
    world: &'a mut World,
    pacer: &'a mut Pacer,
    schedule: &'a Schedule,
    look: Look,
    /// Whether frames show their generation and population.
    caption: bool,
    offscreen: Offscreen,
    framing: Framing,
    subject_framing: Framing,
    last_zoom: Option<f64>,
    first_generation: u64,
}

impl<'a> FilmRenderer<'a> {
    pub fn new(
        world: &'a mut World,
        pacer: &'a mut Pacer,
        schedule: &'a Schedule,
        look: Look,
        caption: bool,
    ) -> Self {
        let offscreen = Offscreen::new(pacer.gpu(), schedule.resolution);
        let first_generation = world.generation();
        Self {
            world,
            pacer,
            schedule,
            look,
            caption,
            offscreen,
            framing: Framing::default(),
            subject_framing: Framing::default(),
            last_zoom: None,
            first_generation,
        }
    }

    /// Hands over the frames from `first` on, until `take` declines one, `go_on` breaks or the
    /// world runs out of room. Earlier frames are computed and not kept, as the camera and the ages
    /// of cells depend on them.
    pub fn run(
        &mut self,
        first: u32,
        mut go_on: impl FnMut(&mut World, u32) -> ControlFlow<()>,
        mut take: impl FnMut(PendingFrame) -> bool,
    ) -> Result<(), GpuError> {
        let first_drawn = self.first_to_draw(first);
        for index in 0..self.schedule.frames {
            let goal = self.goal(index);
            // Without a run-up, the first frame would show no ages.
            let run_up = if index == 0 && self.look.mode == Mode::Age { AGE_HISTORY } else { 0 };
            let stride = self.look.stride(self.world.config().rule);
            for steps_left in (0..=run_up.min((goal - self.world.generation()) / stride)).rev() {
                let generation = goal - steps_left * stride;
                if !self.advance_to(generation, |world| go_on(world, index))? {
                    return Ok(());
                }
                let view = self.view(index)?;
                if generation == goal && index >= first {
                    if !take(self.capture(index, &view)?) {
                        return Ok(());
                    }
                } else if index >= first_drawn {
                    self.offscreen.draw(self.pacer, self.world, &view)?;
                }
            }
        }
        Ok(())
    }

    /// The generation that a frame shows.
    fn goal(&self, frame: u32) -> u64 {
        let advance = self.schedule.generations_before(frame);
        let since_first_frame = advance - self.schedule.generations_before(0);
        self.first_generation + advance
            - since_first_frame % self.look.stride(self.world.config().rule)
    }

    /// The earliest frame that can affect the picture of this one.
    fn first_to_draw(&self, frame: u32) -> u32 {
        let mut changes_left = if self.look.mode == Mode::Age { AGE_HISTORY + 2 } else { 0 };
        let mut first = frame;
        while changes_left > 0 && first > 0 {
            changes_left -= u64::from(self.goal(first - 1) != self.goal(first));
            first -= 1;
        }
        first
    }

    /// Says whether the world got there.
    fn advance_to(
        &mut self,
        generation: u64,
        mut go_on: impl FnMut(&mut World) -> ControlFlow<()>,
    ) -> Result<bool, GpuError> {
        self.world.advance(generation - self.world.generation());
        let mut stopped = false;
        self.world.submit_all(self.pacer, |world| {
            if go_on(world).is_break() {
                world.stop();
                stopped = true;
            }
        })?;
        Ok(!stopped && self.world.generation() == generation)
    }

    fn view(&mut self, index: u32) -> Result<View, GpuError> {
        let size = self.schedule.resolution;
        let mut aim = if self.schedule.follow {
            self.framing.follow(self.world.count_now(self.pacer)?.bounds, size, self.last_zoom)
        } else if self.world.edges() == Edges::Open {
            self.framing.contain(self.world.count_now(self.pacer)?.bounds, size)
        } else {
            self.framing.hold(self.world.place(), size)
        };
        let grid = Some(self.world.place()).filter(|_| self.world.edges() != Edges::Open);
        aim.fill = grid.map(|grid| Camera::filling(grid, size));
        if self.schedule.frames_subject() {
            // The room around a subject is no reason to show more than a whole grid.
            let least_zoom = grid.map_or(0.0, |grid| Camera::fitting(grid, size).zoom);
            aim.subject = Some(self.frame_subject()?).filter(|camera| camera.zoom > least_zoom);
        }
        let camera = self.schedule.camera(index, aim);
        self.last_zoom = Some(camera.zoom);
        Ok(View { camera, size, look: self.look })
    }

    /// The camera that frames the live cells, without the spaceships that have flown away.
    fn frame_subject(&mut self) -> Result<Camera, GpuError> {
        let (count, place) = (self.world.count_now(self.pacer)?, self.world.place());
        let query = PopulationMapQuery::new(place, count.bounds.unwrap_or(place), count.population);
        let subject = query.wait(self.pacer, self.world.grid())?.subject();
        // Before the first step nothing can have flown away: a far glider is there on purpose.
        let subject = subject.filter(|_| count.generation > 0).or(count.bounds);
        let size = self.schedule.resolution;
        Ok(match self.schedule.follow {
            true => self.subject_framing.follow(subject, size, self.last_zoom).fit,
            false => self.subject_framing.contain(subject, size).fit,
        })
    }

    fn capture(&mut self, index: u32, view: &View) -> Result<PendingFrame, GpuError> {
        let figures = self.caption.then(|| self.world.count_now(self.pacer)).transpose()?;
        let caption = Caption { title: self.schedule.title(index).map(str::to_owned), figures };
        let capture = self.pacer.submit_all(|batch| {
            Ok::<_, GpuError>(self.offscreen.try_capture(batch, self.world, view))
        })?;
        Ok(PendingFrame { index, capture, caption })
    }
}
