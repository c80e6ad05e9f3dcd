//! Plays a world: carries out commands, and shares each frame's device time between stepping,
//! counting and painting.

use std::time::Duration;

use web_time::Instant;

use super::clock::{Clock, RateMeter};
use super::lull::Lull;
use super::rig::{Rig, Scene};
use super::{Command, Playback, Summary};
use crate::gpu::{Batch, Gpu, Pacer};
use crate::life::{Edges, Rect, Size, Soup};
use crate::render::{Frame, Renderer, View};
use crate::world::{Origin, Setup, World, WorldError};

const COUNT_INTERVAL: Duration = Duration::from_millis(150);

pub struct Player {
    world: World,
    /// How to sow another soup, if the world is one.
    soup_setup: Option<Setup>,
    first_extent: Rect,
    playback: Playback,
    pacer: Pacer,
    renderer: Renderer,
    rig: Rig,
    clock: Clock,
    meter: RateMeter,
    lull: Lull,
    started: Instant,
    /// The time of the latest frame, since the start.
    now: Duration,
    next_count: Duration,
    picture_is_exact: bool,
}

impl Player {
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        setup: Setup,
        playback: Playback,
    ) -> Result<Self, WorldError> {
        // A GPU must leave time for the rest of a frame at 60 Hz. A software adapter is far slower.
        let batch_time = Duration::from_millis(if gpu.is_software() { 25 } else { 10 });
        Ok(Self {
            soup_setup: setup.origin.soup().map(|_| setup.clone()),
            first_extent: setup.origin.extent(),
            world: World::new(gpu, setup)?,
            playback,
            pacer: Pacer::new(gpu, batch_time),
            renderer: Renderer::new(gpu, format),
            rig: Rig::new(),
            clock: Clock::new(playback.speed),
            meter: RateMeter::default(),
            lull: Lull::default(),
            started: Instant::now(),
            now: Duration::ZERO,
            next_count: Duration::ZERO,
            picture_is_exact: false,
        })
    }

    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    pub fn apply(&mut self, command: Command) -> Result<(), WorldError> {
        match command {
            Command::ToggleRunning => self.set_running(!self.playback.running),
            Command::Step => {
                if self.playback.running {
                    self.set_running(false);
                }
                self.world.advance(1);
            }
            Command::SetSpeed(speed) => {
                self.clock = Clock::new(speed);
                self.set_running(self.playback.running);
            }
            Command::NewSoup => self.sow_again()?,
            Command::CloseEdges => self.world.close_edges(),
            Command::Fit => self.rig.fit(),
            Command::Pan(pixels) => self.rig.pan(pixels),
            Command::Zoom { factor, at } => self.rig.zoom(factor, at),
            Command::SetLook(look) => self.playback.look = look,
            Command::SetFullscreen(_) | Command::ShowHelp(_) => {}
        }
        Ok(())
    }

    fn set_running(&mut self, running: bool) {
        self.playback.running = running;
        self.world.stop();
        self.meter = RateMeter::default();
        // The time spent paused earns no generations.
        self.now = self.started.elapsed();
    }

    fn sow_again(&mut self) -> Result<(), WorldError> {
        let Some(Setup { origin: Origin::Soup(soup), .. }) = &mut self.soup_setup else {
            return Ok(());
        };
        soup.seed = Soup::random_seed();
        if let Some(setup) = self.soup_setup.clone() {
            self.world.restart(self.pacer.gpu(), setup)?;
        }
        if self.world.edges() == Edges::Open {
            self.rig.fit();
        }
        (self.meter, self.lull) = Default::default();
        Ok(())
    }

    /// Submits one frame's work. With no viewport, as when the window is hidden, it only steps.
    /// There is no frame while the world loads.
    pub fn play(&mut self, viewport: Option<Size>) -> Result<Option<Frame>, WorldError> {
        self.pacer.gpu().poll()?;
        let now = self.started.elapsed();
        let elapsed = now - std::mem::replace(&mut self.now, now);
        self.order_work(elapsed)?;

        let mut batch = self.pacer.batch();
        let view = viewport.map(|size| {
            self.rig.update(elapsed, size, self.scene());
            View { camera: self.rig.camera(), size, look: self.playback.look }
        });
        let frame = match view {
            Some(view) if self.world.is_loaded() => Some(self.step_and_paint(&mut batch, &view)?),
            _ => {
                self.world.work(&mut batch)?;
                self.picture_is_exact = view.is_none();
                view.filter(|_| self.world.is_loaded())
                    .map(|view| self.step_and_paint(&mut batch, &view))
                    .transpose()?
            }
        };
        let is_over = self.playback.looping
            && self.playback.running
            && self.lull.watch(&mut batch, &self.world, now)?;
        self.pacer.submit(batch);
        if self.playback.running {
            self.meter.note(now, self.world.generation());
        }
        if is_over {
            self.sow_again()?;
        }
        Ok(frame)
    }

    fn order_work(&mut self, elapsed: Duration) -> Result<(), WorldError> {
        if self.world.no_room().is_some() {
            if self.playback.close_when_full {
                self.world.close_edges();
            } else if self.playback.looping {
                self.sow_again()?;
            }
        }
        // A new world is shown before it moves.
        if self.is_advancing() && self.world.count().is_some() {
            self.world.advance(self.clock.generations_due(elapsed, self.world.owed()));
        }
        let at_rest =
            !self.is_advancing() && (self.world.owed() == 0 || self.world.no_room().is_some());
        if self.world.current_count().is_none() && (at_rest || self.now >= self.next_count) {
            self.world.request_count();
            // Counting a huge grid takes several frames, and must not crowd out the stepping.
            let frames = self.world.count_cost() / self.pacer.budget();
            self.next_count = self.now + COUNT_INTERVAL * (1 + 2 * frames.min(100) as u32);
        }
        Ok(())
    }

    fn step_and_paint(&mut self, batch: &mut Batch, view: &View) -> Result<Frame, WorldError> {
        // The room is zero while the device is still busy with earlier frames.
        let (budget, room) = (batch.budget(), batch.room());
        let painting = self.renderer.refresh_cost(&self.world, view);
        // A picture is painted in one go if at all possible, so that it shows one generation.
        let in_one_go = painting <= 2 * budget;
        let stepping = if in_one_go {
            budget.saturating_sub(painting).max(painting.min(budget))
        } else if self.renderer.shows_stand_ins() {
            // Someone is waiting to see where they have gone.
            budget / 8
        } else {
            budget / 2
        };
        batch.allow(stepping.min(room));
        self.world.work(batch)?;

        let left = |batch: &Batch| room.saturating_sub(batch.spent());
        batch.allow(if in_one_go {
            u64::MAX
        } else {
            left(batch).max(room / 2) + if self.renderer.shows_stand_ins() { room / 2 } else { 0 }
        });
        self.picture_is_exact = self.renderer.refresh(batch, &self.world, view);
        if self.picture_is_exact {
            batch.allow(if self.is_advancing() { left(batch).min(room / 8) } else { left(batch) });
            self.picture_is_exact = self.renderer.refresh_stand_ins(batch, &self.world, view);
        }
        Ok(self.renderer.frame(batch, &self.world, view))
    }

    fn scene(&self) -> Scene {
        match self.world.edges() {
            Edges::Open => Scene::Cells(
                self.world.count().map_or(Some(self.first_extent), |count| count.bounds),
            ),
            _ => Scene::Grid(self.world.place()),
        }
    }

    fn is_advancing(&self) -> bool {
        self.playback.running && self.world.no_room().is_none()
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let uncounted = self.world.current_count().is_none();
        if self.world.has_work() || self.rig.is_moving() || !self.picture_is_exact || uncounted {
            Some(Duration::ZERO)
        } else {
            self.is_advancing().then(|| self.clock.until_next())
        }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            generation: self.world.generation(),
            population: self.world.count().map(|count| count.population),
            generations_per_sec: self.meter.rate(),
            running: self.playback.running,
            loading: self.world.loading_progress(),
            speed: self.clock.speed,
            rule: self.world.law().rule,
            size: self.world.grid().size(),
            edges: self.world.edges(),
            soup: self.soup_setup.as_ref().and_then(|setup| setup.origin.soup()),
            zoom: self.rig.camera().zoom,
            look: self.playback.look,
            no_room: self.world.no_room(),
        }
    }
}

#[cfg(test)]
mod tests;
