//! Plays a timeline: orders each frame's stepping, counting, fetching, painting and filming.

mod clock;
mod compiling;
mod fetch;
mod lull;
mod population;
mod recorder;
mod rig;
mod running;
mod share;
#[cfg(test)]
mod tests;

use std::time::Duration;

use web_time::Instant;

pub use clock::Speed;
pub use fetch::{Fetch, Fetched, Order};
pub use recorder::{FPS, Recorder};
pub use rig::{Rig, Screen};

use crate::gpu::{Batch, Gpu, GpuError, Pacer};
use crate::life::Edges;
use crate::render::{Camera, Frame, Look, Renderer, View};
use crate::world::timeline::{Moment, Timeline};
use crate::world::{Setup, WorldError};
use compiling::Compiling;
use lull::Lull;
use population::Population;
use rig::Scene;
use running::Running;

pub struct Player {
    /// It may be edited directly. Anything else goes through [`travel`](Self::travel).
    pub timeline: Timeline,
    pub rig: Rig,
    pub look: Look,
    pub fetch: Option<Fetch>,
    pub recorder: Option<Recorder>,
    /// Whether the camera keeps to the live cells of a bounded grid, and not to the whole of it.
    pub close_up: bool,
    /// While the user draws, a standstill is no reason to pause.
    pub is_being_drawn_on: bool,
    pub compiling: Compiling,
    running: Running,
    population: Population,
    /// `None` unless lulls are looked for.
    lull: Option<Lull>,
    pacer: Pacer,
    renderer: Renderer,
    started: Instant,
    /// The time of the latest frame, since the start.
    now: Duration,
    picture_is_exact: bool,
    /// That of the latest frame.
    view: Option<View>,
}

/// What came of one frame's work.
#[derive(Default)]
pub struct Played {
    /// There is none while the world loads.
    pub frame: Option<Frame>,
    pub fetched: Option<Fetched>,
    /// Whether activity has died down.
    pub is_lull: bool,
}

impl Player {
    /// It starts paused.
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        moment: Moment,
        (speed, look): (Speed, Look),
    ) -> Result<Self, WorldError> {
        // A GPU must leave time for the rest of a frame at 60 Hz. A software adapter is far slower.
        let batch_time = Duration::from_millis(if gpu.is_software() { 25 } else { 10 });
        Ok(Self {
            close_up: is_patch(&moment.start().setup),
            timeline: Timeline::new(gpu, moment)?,
            rig: Rig::new(),
            look,
            fetch: None,
            recorder: None,
            is_being_drawn_on: false,
            compiling: Compiling::default(),
            running: Running::new(speed, true),
            population: Population::default(),
            lull: None,
            pacer: Pacer::new(gpu, batch_time),
            renderer: Renderer::new(gpu, format),
            started: Instant::now(),
            now: Duration::ZERO,
            picture_is_exact: false,
            view: None,
        })
    }

    /// For a show: it never pauses by itself, and reports lulls.
    pub fn look_for_lulls(&mut self) {
        (self.lull, self.running.may_halt) = (Some(Lull::default()), false);
    }

    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    pub fn view(&self) -> Option<View> {
        self.view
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

    pub fn is_running(&self) -> bool {
        self.running.is_on() && self.timeline.world().no_room().is_none()
    }

    pub fn set_running(&mut self, is_on: bool) {
        self.running.set(&mut self.timeline, is_on);
        self.recorder.iter_mut().for_each(Recorder::drop_backlog);
        // The time spent paused earns no generations.
        self.now = self.started.elapsed();
    }

    /// Whether it has paused by itself at the present moment.
    pub fn has_halted(&self) -> bool {
        self.running.has_halted(&self.timeline)
    }

    pub fn generations_per_sec(&self) -> f64 {
        self.running.generations_per_sec()
    }

    /// Generations and their populations, in order.
    pub fn populations(&self) -> &[(u64, u64)] {
        self.population.samples()
    }

    /// Pauses, and moves along the timeline.
    pub fn travel(&mut self, go: impl FnOnce(&mut Timeline)) {
        self.set_running(false);
        let before = self.timeline.now();
        go(&mut self.timeline);
        let now = self.timeline.now();
        if now.chapter.space.size() != before.chapter.space.size() {
            self.fit(false);
        }
        if !now.shares_start(&before) {
            self.lull = self.lull.take().map(|_| Lull::default());
            if is_patch(&now.start().setup) {
                self.fit(true);
            }
        }
    }

    /// Pauses, and advances. Every press counts, however far behind the device is.
    pub fn step(&mut self, generations: u64) {
        if self.running.is_on() {
            self.set_running(false);
        }
        match &mut self.recorder {
            Some(recorder) => recorder.let_through(generations),
            None => self.timeline.go_to(self.timeline.target().saturating_add(generations)),
        }
    }

    pub fn fit(&mut self, close_up: bool) {
        self.close_up = close_up;
        self.rig.fit();
    }

    /// Heads for a generation, under a camera that someone else moves.
    pub fn show(&mut self, generation: u64, camera: Camera) {
        self.timeline.advance(generation.saturating_sub(self.timeline.target()));
        self.rig.place(camera);
    }

    /// Submits one frame's work. With no screen, as when the window is hidden, it does not paint.
    pub fn play(&mut self, screen: Option<Screen>) -> Result<Played, GpuError> {
        self.pacer.gpu().poll()?;
        let now = self.started.elapsed();
        let elapsed = now - std::mem::replace(&mut self.now, now);
        let view = screen.map(|screen| {
            self.rig.update(elapsed, screen, self.scene());
            View { camera: self.rig.camera(), size: screen.size, look: self.look }
        });
        self.view = view.or(self.view);

        let (mut batch, mut played) = (self.pacer.batch(), Played::default());
        let room = batch.room();
        self.compiling.consider(&mut batch, &mut self.timeline, elapsed)?;
        let is_held = self.advance_fetch(&mut batch, &mut played)?;
        let is_advancing = self.running.is_advancing(&self.timeline);
        // A new world is shown before it moves.
        let is_shown = self.timeline.world().count().is_some() && self.timeline.is_on_course();
        if is_advancing && is_shown && !is_held && self.recorder.is_none() {
            let stride = self.stride();
            self.running.tick(&mut self.timeline, elapsed, stride);
        }
        let is_moving = is_advancing || self.timeline.journey().is_some();
        let is_slow = !self.running.is_on() || self.running.speed.stride() == 1;
        self.population.follow(&mut self.timeline, now, self.pacer.budget(), is_moving, is_slow)?;

        let may_be_still = self.population.may_be_still() && !self.is_being_drawn_on;
        let work = |batch: &mut Batch, timeline: &mut Timeline| match is_held {
            true => Ok(()),
            false => self.running.work(batch, timeline, may_be_still),
        };
        let shown = view.map(|view| (&mut self.renderer, view));
        let painted =
            share::step_and_paint(&mut batch, room, &mut self.timeline, work, shown, is_moving)?;
        self.picture_is_exact = painted.as_ref().map_or(view.is_none(), |(_, is_exact)| *is_exact);
        played.frame = painted.map(|(frame, _)| frame);

        let pace = is_advancing.then_some((self.running.speed, self.stride()));
        if let Some((recorder, view)) = self.recorder.as_mut().zip(self.view) {
            recorder.direct(&mut batch, &mut self.timeline, &view, pace, now);
        }
        if let Some(lull) = self.lull.as_mut().filter(|_| self.running.is_on()) {
            played.is_lull = lull.watch(&mut batch, self.timeline.world(), now)?;
        }
        self.pacer.submit(batch);
        self.running.note_frame(now, self.timeline.world().generation());
        Ok(played)
    }

    /// Says whether the world must stay as it is in this frame.
    fn advance_fetch(&mut self, batch: &mut Batch, played: &mut Played) -> Result<bool, GpuError> {
        let Some(fetch) = &mut self.fetch else { return Ok(false) };
        played.fetched = fetch.advance(batch, &mut self.timeline)?;
        let is_held = fetch.holds(&self.timeline);
        self.fetch.take_if(|_| played.fetched.is_some());
        Ok(is_held)
    }

    fn stride(&self) -> u64 {
        self.look.stride(self.timeline.rule())
    }

    fn scene(&self) -> Scene {
        let (world, now) = (self.timeline.world(), self.timeline.now());
        let counted = world.count().filter(|_| self.timeline.is_on_course());
        let live = counted.map_or(Some(now.start().setup.origin.extent()), |count| count.bounds);
        match now.chapter.space.size() {
            None => Scene::Cells(live),
            Some(size) if self.close_up => Scene::CellsIn(live, size.centred()),
            Some(size) => Scene::Grid(size.centred()),
        }
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let world = self.timeline.world();
        let is_unfilmed =
            self.recorder.as_ref().zip(self.view).is_some_and(|(recorder, view)| {
                self.is_running() || recorder.has_work(world, &view)
            });
        let is_busy = is_unfilmed
            || self.timeline.has_work()
            || self.compiling.has_work(&self.timeline)
            || self.fetch.is_some()
            || self.rig.is_moving()
            || !self.population.is_up_to_date(world)
            || !self.picture_is_exact
            || world.current_count().is_none();
        let next_tick = self.running.next_tick_in(&self.timeline, self.stride());
        if is_busy { Some(Duration::ZERO) } else { next_tick }
    }
}

/// Whether it is a soup with much empty space around it.
fn is_patch(setup: &Setup) -> bool {
    setup.origin.soup().is_some_and(|soup| match setup.space.size() {
        Some(grid) => 4 * soup.size.area() < grid.area(),
        None => setup.space.edges() == Edges::Open,
    })
}
