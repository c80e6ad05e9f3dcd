//! Measures the rates of stepping and of drawing, in a few seconds.

use std::time::Duration;

use web_time::Instant;

use super::Doctor;
use crate::engine::{EngineChoice, EngineFactory, LONGEST_STEP};
use crate::gpu::{Commands, Gpu};
use crate::life::{Density, Setup, Size, Soup};
use crate::render::{Lighting, Offscreen, Reading, watch_for};
use crate::view::{Camera, Look, View};
use crate::world::{Watch, World};

pub const SCREEN: Size = Size::new(1920, 1080);
/// Each figure comes from a run of at least this long.
const ENOUGH: Duration = Duration::from_millis(700);

/// How fast one engine is on a fresh soup.
pub struct Speed {
    pub engine: &'static str,
    pub size: Size,
    pub cell_updates_per_second: f64,
    /// Frames of [`SCREEN`] that show all of the soup, a generation apart. `None` with no adapter.
    pub frames_per_second: Option<f64>,
}

impl<P: AsyncFn()> Doctor<P> {
    /// Measures each engine that this device allows, or with no device the CPU engine alone.
    pub async fn measure(&self, gpu: Option<&Gpu>) -> anyhow::Result<Vec<Speed>> {
        let on_gpu = gpu.filter(|gpu| gpu.can_compute()).map(|gpu| EngineChoice::Gpu.on(gpu));
        let mut speeds = Vec::new();
        for engine in on_gpu.into_iter().chain([EngineFactory::cpu()]) {
            // A smaller soup would leave most of a GPU idle.
            let is_on_hardware = engine.gpu().is_some_and(|gpu| !gpu.is_software());
            let size = Size::square(if is_on_hardware { 16384 } else { 4096 });
            let soup = Setup::torus_of(Soup::new(1, Density::HALF, size));
            let mut world = World::new(&engine, soup.clone())?;
            let generations_per_second = self.stepping_rate(&mut world, &soup).await?;
            let frames_per_second = match gpu {
                Some(gpu) => Some(self.frame_rate(gpu, &mut world).await?),
                None => None,
            };
            let cell_updates_per_second = generations_per_second * size.area() as f64;
            speeds.push(Speed {
                engine: engine.name(),
                size,
                cell_updates_per_second,
                frames_per_second,
            });
        }
        Ok(speeds)
    }

    /// The best rate of ever longer runs. The first compiles the kernels.
    async fn stepping_rate(&self, world: &mut World, soup: &Setup) -> anyhow::Result<f64> {
        let mut best = 0.0f64;
        // Further on, the soup would have settled enough to be skipped.
        for generations in [1, 4, 16, 64, 128].map(|steps| steps * LONGEST_STEP) {
            world.restart(soup)?;
            self.count(world).await?;
            let started = Instant::now();
            world.advance(generations);
            self.count(world).await?;
            let took = started.elapsed();
            best = best.max(generations as f64 / took.as_secs_f64());
            if took > ENOUGH && generations > LONGEST_STEP {
                break;
            }
        }
        Ok(best)
    }

    async fn frame_rate(&self, gpu: &Gpu, world: &mut World) -> anyhow::Result<f64> {
        let view = View::new(Camera::fitting(world.place(), SCREEN), SCREEN, Look::default());
        let mut offscreen = Offscreen::new(gpu, SCREEN);
        // As in the window, no frame waits for the light meter.
        offscreen.lighting = Lighting::Given(Reading::default());
        world.watch(watch_for(&view, Watch::SHORTEST_INTERVAL));
        let mut frames = 4;
        self.draw(&mut offscreen, world, &view, frames).await?;
        loop {
            let started = Instant::now();
            self.draw(&mut offscreen, world, &view, frames).await?;
            if started.elapsed() > ENOUGH {
                return Ok(f64::from(frames) / started.elapsed().as_secs_f64());
            }
            frames *= 2;
        }
    }

    /// Steps and draws so many times, and reads the last frame back, so as to know that all are done.
    async fn draw(
        &self,
        offscreen: &mut Offscreen,
        world: &mut World,
        view: &View,
        frames: u32,
    ) -> anyhow::Result<()> {
        let (gpu, mut drawn, mut last) = (offscreen.gpu().clone(), 0, None);
        world.advance(1);
        while last.is_none() {
            let mut commands = Commands::new(&gpu);
            world.work()?;
            if world.owed() == 0 && drawn + 1 == frames {
                last = offscreen.try_capture(&mut commands, world, view)?;
            } else if world.owed() == 0 && offscreen.try_draw(&mut commands, world, view)?.is_some()
            {
                drawn += 1;
                world.advance(1);
            }
            world.submit();
            commands.submit();
            self.submit(world).await?;
        }
        while last.as_ref().map(|frame| frame.try_take()).transpose()?.flatten().is_none() {
            gpu.poll()?;
            (self.0)().await;
        }
        Ok(())
    }
}
