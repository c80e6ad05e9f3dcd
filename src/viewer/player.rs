//! Plays a world: carries out commands, and orders each frame's work.

use std::path::PathBuf;
use std::time::Duration;

use web_time::Instant;

use super::clock::{Clock, RateMeter};
use super::lull::Lull;
use super::recorder::{self, Recorder};
use super::rig::{Rig, Scene};
use super::share::step_and_paint;
use super::{Command, Playback, Summary};
use crate::gpu::{Batch, Gpu, Pacer};
use crate::life::{Edges, Rect, Size, Soup};
use crate::record::Recipe;
use crate::render::{Camera, Frame, Mode, Renderer, View};
use crate::world::{Origin, Setup, World, WorldError};

const COUNT_INTERVAL: Duration = Duration::from_millis(150);

/// What the window opens with.
pub enum Opening {
    World(Setup, Box<Recipe>),
    /// With the size of its large soup.
    Tour(Size),
}

pub struct Player {
    world: World,
    /// How to sow another soup, if the world is one.
    soup_setup: Option<Setup>,
    recipe: Recipe,
    first_extent: Rect,
    /// Whether the camera keeps to the cells of a small patch, and not to the whole grid.
    close_up: bool,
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
    /// That of the latest frame.
    view: Option<View>,
    recorder: Option<Recorder>,
    /// Generations that are due, which a recording lets through a frame at a time.
    unrecorded: f64,
    /// Where recordings go.
    folder: PathBuf,
    /// Something to tell the user.
    message: Option<String>,
}

impl Player {
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        setup: Setup,
        recipe: Recipe,
        playback: Playback,
    ) -> Result<Self, WorldError> {
        // A GPU must leave time for the rest of a frame at 60 Hz. A software adapter is far slower.
        let batch_time = Duration::from_millis(if gpu.is_software() { 25 } else { 10 });
        Ok(Self {
            soup_setup: setup.origin.soup().map(|_| setup.clone()),
            first_extent: setup.origin.extent(),
            close_up: is_patch(&setup),
            clock: Clock::new(playback.speed, playback.look.stride(setup.rule)),
            recipe,
            world: World::new(gpu, setup)?,
            playback,
            pacer: Pacer::new(gpu, batch_time),
            renderer: Renderer::new(gpu, format),
            rig: Rig::new(),
            meter: RateMeter::default(),
            lull: Lull::default(),
            started: Instant::now(),
            now: Duration::ZERO,
            next_count: Duration::ZERO,
            picture_is_exact: false,
            view: None,
            recorder: None,
            unrecorded: 0.0,
            folder: PathBuf::new(),
            message: None,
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
                match self.recorder {
                    Some(_) => self.unrecorded += 1.0,
                    None => self.world.advance(1),
                }
            }
            Command::SetSpeed(speed) => {
                self.clock = Clock::new(speed, self.stride());
                self.set_running(self.playback.running);
            }
            Command::NewSoup => self.sow_again()?,
            Command::CloseEdges => {
                self.world.close_edges();
                self.recipe.close_when_full = true;
                self.set_running(true);
            }
            Command::Fit => {
                self.close_up = false;
                self.rig.fit();
            }
            Command::Pan(pixels) => self.rig.pan(pixels),
            Command::Zoom { factor, at } => self.rig.zoom(factor, at),
            Command::SetLook(look) => self.playback.look = look,
            Command::ToggleRecording => self.toggle_recording(),
            Command::CopyRecordLine | Command::SetFullscreen(_) | Command::ShowHelp(_) => {}
        }
        Ok(())
    }

    /// Starts on another world, for a tour.
    pub fn put_on(&mut self, setup: Setup, mode: Mode) -> Result<(), WorldError> {
        self.playback.look.mode = mode;
        self.world.restart(self.pacer.gpu(), setup)
    }

    /// Heads for a generation, under a camera that someone else moves.
    pub fn show(&mut self, generation: u64, camera: Camera) {
        self.world.advance(generation.saturating_sub(self.world.generation() + self.world.owed()));
        self.rig.place(camera);
    }

    /// The `record` command that starts from the present view.
    pub fn command_line(&self) -> Option<String> {
        let step = self.clock.speed.rate().min(3600.0) / f64::from(recorder::FPS);
        self.view.map(|view| self.recipe.command(self.world.generation(), &view, step))
    }

    pub fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }

    pub fn stop_recording(&mut self) {
        self.message = self.recorder.take().map(Recorder::finish).or(self.message.take());
    }

    fn toggle_recording(&mut self) {
        self.set_running(self.playback.running);
        match (&self.recorder, self.view) {
            (None, Some(view)) => {
                match Recorder::start(self.pacer.gpu(), &self.folder, &self.recipe, &view) {
                    Ok(recorder) => self.recorder = Some(recorder),
                    Err(error) => self.message = Some(format!("Cannot record: {error}")),
                }
            }
            _ => self.stop_recording(),
        }
    }

    /// Films the frame if one is due. The world then moves on by one generation at most.
    fn film(&mut self, batch: &mut Batch) {
        let (running, stride) = (self.is_advancing(), self.stride() as f64);
        let (Some(recorder), Some(view), true) =
            (&mut self.recorder, self.view, self.world.is_loaded())
        else {
            return;
        };
        batch.allow(batch.budget());
        if recorder.film(batch, &self.world, &view, running, self.now) && running {
            self.unrecorded =
                (self.unrecorded + self.clock.speed.rate() / f64::from(recorder::FPS)).min(stride);
        }
        let step = if running { stride } else { 1.0 };
        if self.unrecorded > step - 1e-6
            && self.world.owed() == 0
            && recorder.has_filmed(&self.world)
        {
            self.unrecorded -= step;
            self.world.advance(step as u64);
        }
    }

    fn stride(&self) -> u64 {
        self.playback.look.stride(self.world.law().rule)
    }

    fn set_running(&mut self, running: bool) {
        self.playback.running = running;
        self.world.stop();
        self.unrecorded = 0.0;
        self.meter = RateMeter::default();
        // The time spent paused earns no generations.
        self.now = self.started.elapsed();
    }

    fn sow_again(&mut self) -> Result<(), WorldError> {
        let Some(Setup { origin: Origin::Soup(soup), .. }) = &mut self.soup_setup else {
            return Ok(());
        };
        soup.seed = Soup::random_seed();
        self.recipe.soup = Some(*soup);
        if let Some(setup) = self.soup_setup.clone() {
            self.close_up = is_patch(&setup);
            self.world.restart(self.pacer.gpu(), setup)?;
        }
        if self.world.edges() == Edges::Open || self.close_up {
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
        self.view = view.or(self.view);
        if view.is_none() || !self.world.is_loaded() {
            self.world.work(&mut batch)?;
        }
        let running = self.is_advancing();
        let shown = view.filter(|_| self.world.is_loaded());
        let painted = shown
            .map(|view| {
                step_and_paint(&mut batch, &mut self.world, &mut self.renderer, &view, running)
            })
            .transpose()?;
        let (frame, done) = painted.unzip();
        self.picture_is_exact = done.unwrap_or(view.is_none());
        self.film(&mut batch);
        let is_over = self.playback.looping
            && self.playback.running
            && self.lull.watch(&mut batch, &self.world, now)?;
        self.pacer.submit(batch);
        if self.playback.running {
            self.meter.note(now, self.world.generation());
        }
        if self.recorder.as_ref().is_some_and(Recorder::has_failed) {
            self.stop_recording();
        }
        if is_over {
            self.sow_again()?;
        }
        Ok(frame)
    }

    fn order_work(&mut self, elapsed: Duration) -> Result<(), WorldError> {
        if self.world.no_room().is_some() {
            if self.recipe.close_when_full {
                self.world.close_edges();
            } else if self.playback.looping {
                self.sow_again()?;
            }
        }
        // A new world is shown before it moves.
        if self.is_advancing() && self.world.count().is_some() && self.recorder.is_none() {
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

    fn scene(&self) -> Scene {
        let live = self.world.count().map_or(Some(self.first_extent), |count| count.bounds);
        match self.world.edges() {
            Edges::Open => Scene::Cells(live),
            _ if self.close_up => Scene::CellsIn(live, self.world.place()),
            _ => Scene::Grid(self.world.place()),
        }
    }

    fn is_advancing(&self) -> bool {
        self.playback.running && self.world.no_room().is_none()
    }

    /// How soon there is more to do or to show. `None` if only input can change anything.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let uncounted = self.world.current_count().is_none();
        let unfilmed = self.recorder.as_ref().zip(self.view).is_some_and(|(recorder, view)| {
            self.is_advancing()
                || (self.unrecorded >= 1.0 && self.world.no_room().is_none())
                || !recorder.is_up_to_date(&self.world, &view)
        });
        if unfilmed
            || self.world.has_work()
            || self.rig.is_moving()
            || !self.picture_is_exact
            || uncounted
        {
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
            running: self.is_advancing(),
            loading: self.world.loading_progress(),
            speed: self.clock.speed,
            rule: self.world.law().rule,
            size: self.world.grid().size(),
            edges: self.world.edges(),
            soup: self.soup_setup.as_ref().and_then(|setup| setup.origin.soup()),
            zoom: self.rig.camera().zoom,
            look: self.playback.look,
            no_room: self.world.no_room(),
            recorded: self.recorder.as_ref().map(Recorder::frames),
        }
    }
}

fn is_patch(setup: &Setup) -> bool {
    setup
        .origin
        .soup()
        .zip(setup.space.size())
        .is_some_and(|(soup, grid)| 4 * soup.size.area() < grid.area())
}

#[cfg(test)]
mod tests;
