//! A scene that is being recorded: takes its worlds to each frame, has them remember what that needs, and
//! draws it.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Format;
use super::frame::PendingLayer;
use crate::engine::{Engines, LONGEST_STEP, Pacing, Wait};
use crate::film::{Layer, Legend, Page, Scene, TICKS_A_SECOND, Take};
use crate::gpu::{Commands, Gpu, GpuError};
use crate::life::Size;
use crate::render::{Capture, Lighting, Offscreen, watch_for};
use crate::view::{Mode, Panes, View};
use crate::world::ensemble::Ensemble;
use crate::world::timeline::{Moment, Timeline};
use crate::world::{Watch, World, WorldError};

/// So many generations before the first frame of a close-up are stepped one by one, so that it shows
/// the age of each cell.
const RUN_UP: u64 = 24;
/// The most generations that motion blur blends into a frame.
const BLUR_SAMPLES: u64 = 8;
/// About so often, a twin is compared on the way to the first frame.
const GRAPH_SAMPLES: u64 = 150;

/// A scene that is being recorded.
pub(super) struct Stage<'a> {
    pub index: usize,
    scene: &'a Scene,
    /// That of a pane.
    size: Size,
    pub world: World,
    ensemble: Ensemble,
    /// The start of the history that the ensemble follows.
    first: Moment,
    take: Take,
    /// One for each pane.
    offscreens: Vec<Offscreen>,
    /// Whether its world has come to the frame before, and not from the start.
    is_under_way: bool,
}

/// Is asked between slices of work whether to go on. A page has its turn meanwhile.
pub(super) trait Turn: AsyncFnMut(&mut World) -> ControlFlow<()> {}
impl<F: AsyncFnMut(&mut World) -> ControlFlow<()>> Turn for F {}

/// Why a frame was not finished.
pub(super) enum Halt {
    /// It was told to stop, or the world has run out of room.
    Stopped,
    Failed(WorldError),
}

impl<E: Into<WorldError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) fn start(scene: &Scene, engines: &Engines) -> Result<World, WorldError> {
    // A page's own frames must come between the slices.
    let in_page = Pacing::Frames(Duration::from_millis(10));
    let pacing = if cfg!(target_family = "wasm") { in_page } else { Pacing::Throughput };
    World::paced(engines.clone(), pacing, scene.setup.clone())
}

impl<'a> Stage<'a> {
    /// `index` is the scene's place in its film.
    pub fn new(
        index: usize,
        scene: &'a Scene,
        (gpu, engines): (&Gpu, &Engines),
        resolution: Size,
    ) -> Result<Self, WorldError> {
        let mut world = start(scene, engines)?;
        Take::prepare(scene, &mut world);
        world.expect(scene.generation(scene.length - 1.0));
        let (first, mut ensemble) =
            (Moment::first(scene.setup.clone().into()), Ensemble::default());
        scene.variations.iter().try_for_each(|&it| ensemble.add(it, (&world, &first), None))?;
        let Panes { size, .. } = Panes::new(resolution, ensemble.panes());
        let offscreens = (0..ensemble.panes()).map(|_| Offscreen::new(gpu, size)).collect();
        let take = Take::default();
        Ok(Self {
            index,
            scene,
            size,
            world,
            ensemble,
            first,
            take,
            offscreens,
            is_under_way: false,
        })
    }

    /// A frame that is not kept has no pictures, but may have to be metered.
    pub async fn frame(
        &mut self,
        layer: Layer,
        format: Format,
        (is_kept, is_metered): (bool, bool),
        turn: &mut impl Turn,
    ) -> Result<PendingLayer, Halt> {
        let (scene, time) = (self.scene, layer.time);
        self.offscreens.iter_mut().for_each(|it| it.lighting = Lighting::Film(duration(time)));
        let panes = Panes::new(format.resolution, self.offscreens.len());
        let mut captures = Vec::new();
        let mut view = None;
        for generation in self.generations(time) {
            self.reach(generation, time, turn).await?;
            let shown = *view.insert(self.aim(time, turn).await?);
            self.watch(watch_for(&shown, Watch::SHORTEST_INTERVAL));
            self.advance(0, turn).await?;
            if is_kept {
                let frames =
                    self.draw(turn, |it, commands, world| it.try_capture(commands, world, &shown));
                captures.push(Capture::side_by_side(frames.await?, panes));
            } else if is_metered {
                self.draw(turn, |it, commands, world| it.try_meter(commands, world, &shown))
                    .await?;
            }
        }
        self.is_under_way = true;
        let view = view.ok_or(Halt::Stopped)?;
        let whole = View { size: format.resolution, ..view };
        let legend =
            Legend { panes, unit: Page::new(&whole, false).unit, language: format.language };
        let languages = Vec::from_iter(format.draws_captions.then_some(format.language));
        loop {
            let words = (format.language, &*languages);
            match self.take.overlay((scene, layer), (&mut self.world, &whole), words) {
                (words, true) => {
                    let mut overlay = legend.overlay(&self.ensemble, &self.world, &view);
                    overlay.0.extend(words.0);
                    return Ok(PendingLayer {
                        captures,
                        overlay,
                        opacity: layer.opacity,
                        look: scene.look,
                    });
                }
                _ => self.await_answers(turn).await?,
            }
        }
    }

    /// The generations whose pictures make up a frame, in order.
    fn generations(&self, time: f64) -> Vec<u64> {
        let (last, stride) = (self.scene.generation(time), self.scene.stride());
        let is_blurred = self.scene.has_motion_blur && self.is_under_way;
        let strides = if is_blurred { last.abs_diff(self.world.generation()) / stride } else { 0 };
        let strides = strides.min((last - self.scene.setup.generation) / stride + 1);
        let samples = strides.clamp(1, BLUR_SAMPLES);
        // An odd spacing catches a blinker in both its phases.
        let spacing = ((strides / samples).max(1) - 1) | 1;
        (0..samples).rev().map(|back| last - back * spacing * stride).collect()
    }

    /// Life cannot be stepped backwards, so for an earlier generation the world starts again.
    async fn reach(
        &mut self,
        generation: u64,
        time: f64,
        turn: &mut impl Turn,
    ) -> Result<(), Halt> {
        if generation < self.world.generation() {
            self.world.restart(&self.scene.setup)?;
            self.is_under_way = false;
        }
        while self.world.generation() < generation {
            // A twin's graph needs samples of the generations before the first frame too.
            if self.ensemble.twin().is_some() && self.world.generation() == self.first.generation {
                self.advance(0, turn).await?;
            }
            let view = match self.take.view(self.scene, time, self.size) {
                Some(view) if self.is_under_way => view,
                _ => self.aim(time, turn).await?,
            };
            let generations = self.plan_leg(generation - self.world.generation(), time, view);
            self.advance(generations.min(self.sample_interval(generation)), turn).await?;
        }
        Ok(())
    }

    /// The most generations between two samples of a twin's graph, on the way to a generation.
    fn sample_interval(&self, goal: u64) -> u64 {
        match (goal - self.first.generation) / GRAPH_SAMPLES {
            _ if self.ensemble.twin().is_none() || self.is_under_way => u64::MAX,
            few @ ..LONGEST_STEP => few.max(1) * self.scene.stride(),
            many => many.next_multiple_of(LONGEST_STEP),
        }
    }

    fn watch(&mut self, watch: Option<Watch>) {
        self.world.watch(watch);
        let shown = self.ensemble.timelines().take(self.offscreens.len() - 1);
        shown.for_each(|timeline| timeline.world_mut().watch(watch));
    }

    async fn aim(&mut self, time: f64, turn: &mut impl Turn) -> Result<View, Halt> {
        while !self.take.aim(self.scene, &mut self.world, time, self.size) {
            self.await_answers(turn).await?;
        }
        self.take.view(self.scene, time, self.size).ok_or(Halt::Stopped)
    }

    /// Says what the world is to remember on the next part of the generations that are `left` before a
    /// frame, and gives the length of that part.
    fn plan_leg(&mut self, left: u64, time: f64, view: View) -> u64 {
        // A glider moves a cell in four generations, and its trail must have no gaps in the closest
        // view that will still show it. The history's trails are the thinner.
        let soon = (0..2 * TICKS_A_SECOND as u32).map(|ticks| time + f64::from(ticks));
        let soon = soon.filter(|&it| it < self.scene.length);
        let views = soon.filter_map(|time| self.take.view(self.scene, time, self.size));
        let zoom = views.map(|view| view.camera.zoom).fold(view.camera.zoom, f64::max);
        let gapless = if view.look.mode == Mode::History { 2.0 } else { 6.0 } / zoom;
        // On HashLife a short step can cost as much as a long one.
        let least = if self.world.is_on_hashlife() && self.is_under_way { left / 2 } else { 0 };
        let watch = watch_for(&view, Watch::interval_within(left.min(gapless as u64).max(least)));
        self.watch(watch);
        // Single steps cost several times as much, which only ages are worth on a huge grid.
        let is_worth_it = view.look.mode == Mode::Age
            || self.world.is_on_hashlife()
            || self.world.place().area() < 1 << 26;
        let is_close_up = watch.is_some_and(|watch| watch.close_up.is_some());
        match left {
            _ if self.is_under_way || watch.is_none() => left,
            // Stop to see where the camera will be.
            _ if left > 2 * Watch::CLOSE_UP_MEMORY => {
                (left - 2 * Watch::CLOSE_UP_MEMORY).next_multiple_of(LONGEST_STEP)
            }
            _ if !(is_close_up && is_worth_it) => left,
            _ if left > RUN_UP => left - RUN_UP,
            _ => self.scene.stride().min(left),
        }
    }

    async fn advance(&mut self, generations: u64, turn: &mut impl Turn) -> Result<(), Halt> {
        let goal = self.world.generation() + generations;
        self.world.advance(generations);
        loop {
            self.world.submit_slice(|_| {})?;
            if turn(&mut self.world).await.is_break() {
                self.world.stop();
                return Err(Halt::Stopped);
            } else if !self.world.has_work() {
                let has_arrived = self.world.generation() == goal;
                return if has_arrived { self.gather(turn).await } else { Err(Halt::Stopped) };
            }
        }
    }

    /// Brings the companions to the world's generation, and has them all counted or compared.
    async fn gather(&mut self, turn: &mut impl Turn) -> Result<(), Halt> {
        if self.ensemble.is_empty() {
            return Ok(());
        }
        self.ensemble.follow(&self.first.at(self.world.generation()));
        loop {
            let is_uncounted = self.ensemble.panes() > 1 && self.world.current_count().is_none();
            if is_uncounted {
                self.world.request_count();
                self.world.submit_slice(|_| {})?;
            }
            let has_work = self.ensemble.submit_slice(&mut self.world)? || is_uncounted;
            if let Some(error) = self.ensemble.take_failure() {
                return Err(error.into());
            } else if !has_work {
                return Ok(());
            } else if turn(&mut self.world).await.is_break() {
                return Err(Halt::Stopped);
            }
        }
    }

    async fn await_answers(&mut self, turn: &mut impl Turn) -> Result<(), Halt> {
        self.advance(0, turn).await?;
        Ok(self.world.poll(Wait::UntilIdle.unless_in_page())?)
    }

    /// Does a job for each pane, and gives their results.
    async fn draw<T>(
        &mut self,
        turn: &mut impl Turn,
        job: impl Fn(&mut Offscreen, &mut Commands, &mut World) -> Result<Option<T>, GpuError>,
    ) -> Result<Vec<T>, Halt> {
        let mut results = Vec::new();
        while let Some(offscreen) = self.offscreens.get_mut(results.len()) {
            let companion =
                results.len().checked_sub(1).and_then(|it| self.ensemble.timelines().nth(it));
            match offscreen
                .submit_slice(companion.map_or(&mut self.world, Timeline::world_mut), &job)?
            {
                Some(result) => results.push(result),
                None if turn(&mut self.world).await.is_break() => return Err(Halt::Stopped),
                None => {}
            }
        }
        Ok(results)
    }
}

pub(super) fn duration(ticks: f64) -> Duration {
    Duration::from_secs_f64(ticks.max(0.0)) / TICKS_A_SECOND as u32
}
