//! Step, draw and frame times, offscreen, in the default colours, with the camera always moving.

use anyhow::ensure;
use glam::DVec2;

use super::runner::{on_cpu, soup};
use super::{Report, median, time};
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, GpuError};
use crate::life::{Density, Size};
use crate::render::{Offscreen, watch_for};
use crate::view::{Camera, Look, View};
use crate::world::{Count, Watch, World};

pub const SCREEN: Size = Size::new(1920, 1080);
const SIDES: [u32; 4] = [1000, 4096, 16384, 65536];
const CLOSE_ZOOM: f64 = 4.0;
/// One loop of the camera's path.
const FRAMES: u32 = 60;

pub struct FrameBench {
    pub look: Look,
    pub offscreen: Offscreen,
    world: World,
}

pub fn measure(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    report.say(format_args!(
        "\nMean milliseconds a frame at {SCREEN}, and as multiples of a bare pass"
    ))?;
    report.say(format_args!(
        "  {:<26}{:>7}{:>16}{:>9}{:>18}",
        "", "bare", "paused draw", "step", "whole frame"
    ))?;
    for side in SIDES {
        let size = Size::square(side);
        let Some(mut stage) = FrameBench::new(gpu, report, size)? else { continue };
        let frames = if report.brief { FRAMES / 6 } else { FRAMES };
        let fit = Camera::fitting(size.centred(), SCREEN);
        let close = Camera { zoom: CLOSE_ZOOM, ..fit };
        stage.row(report, &format!("{size}, zoomed in"), frames, true, &|frame| {
            wander(close, frame)
        })?;
        stage.row(report, &format!("{size}, fitted"), frames, true, &|frame| wander(fit, frame))?;
        // From the whole grid in to single cells and out again, at an octave in ten frames.
        let half = (10.0 * (16.0 / fit.zoom).log2()) as u32;
        let dive = |frame: u32| {
            let depth = 1.0 - f64::from((frame % (2 * half)).abs_diff(half)) / f64::from(half);
            wander(fit.towards(Camera { zoom: 16.0, ..fit }, depth), frame)
        };
        // A brief run takes only the way in.
        let frames = if report.brief { half } else { 2 * half };
        stage.row(report, &format!("{size}, all zooms"), frames, false, &dive)?;

        let Count { generation, population, .. } = stage.world.count_now()?;
        drop(stage);
        let expected = on_cpu(&soup(size, Density::DEFAULT), generation)?.0.count_now()?.population;
        ensure!(
            population == expected,
            "{size}: the CPU engine has another population. Run `lifescope doctor`"
        );
    }
    Ok(())
}

/// Pans by ten pixels a frame round a circle, while the zoom swings by 2 %.
pub fn wander(camera: Camera, frame: u32) -> Camera {
    let angle = std::f64::consts::TAU * f64::from(frame) / f64::from(FRAMES);
    Camera {
        center: camera.center + DVec2::from_angle(angle) * 100.0 / camera.zoom,
        zoom: camera.zoom * (1.0 + 0.02 * angle.sin()),
    }
}

impl FrameBench {
    /// A fresh soup. If the adapter cannot hold it, that is reported.
    pub fn new(gpu: &Gpu, report: &Report, size: Size) -> anyhow::Result<Option<Self>> {
        let mut world =
            match World::new(&EngineFactory::Gpu(gpu.clone()), soup(size, Density::DEFAULT)) {
                Err(error) if error.is_about_size() => {
                    report.say(format_args!("  {size} is too big for this adapter"))?;
                    return Ok(None);
                }
                world => world?,
            };
        let offscreen = Offscreen::new(gpu, SCREEN);
        world.warm_up(1)?;
        Ok(Some(Self { look: Look::default(), offscreen, world }))
    }

    /// The seconds that a picture takes. From then on the world remembers what this view needs.
    pub fn draw(&mut self, camera: Camera) -> Result<f64, GpuError> {
        let view = View::new(camera, SCREEN, self.look);
        self.world.watch(watch_for(&view, Watch::SHORTEST_INTERVAL));
        time(|| {
            self.world.submit_all(|_| {})?;
            self.offscreen.draw(&mut self.world, &view)
        })
    }

    pub fn step(&mut self) -> Result<f64, GpuError> {
        self.world.advance(1);
        time(|| self.world.finish())
    }

    /// The median time of a bare pass and the mean time of a paused frame, taken in turns. Only one
    /// frame in `stride` has a bare pass and an untimed warm-up.
    fn paused(
        &mut self,
        frames: u32,
        path: &dyn Fn(u32) -> Camera,
        stride: u32,
    ) -> Result<(f64, f64), GpuError> {
        // One untimed loop compiles the shaders. The step then makes all that it painted stale.
        for frame in (0..frames).step_by(stride as usize) {
            self.draw(path(frame))?;
        }
        self.step()?;
        self.draw(path(0))?;
        let (mut bare, mut drawing) = (Vec::new(), 0.0);
        for frame in 1..=frames {
            if frame % stride == 0 {
                bare.push(time(|| self.offscreen.draw_bare())?);
            }
            drawing += self.draw(path(frame))?;
        }
        Ok((median(bare), drawing / f64::from(frames)))
    }

    fn row(
        &mut self,
        report: &mut Report,
        name: &str,
        frames: u32,
        running: bool,
        path: &dyn Fn(u32) -> Camera,
    ) -> anyhow::Result<()> {
        // Frames that step are timed for at most about so many seconds.
        let (stride, running_secs) = if report.brief { (3, 0.4) } else { (1, 3.0) };
        let (bare, paused) = self.paused(frames, path, stride)?;
        let mut times = vec![("bare pass", bare), ("paused draw", paused)];
        let mut line =
            format!("  {name:<26}{:>7.1}{:>9.1} {:>5.1}×", 1e3 * bare, 1e3 * paused, paused / bare);
        if running {
            let (mut stepping, mut whole, mut count) = (0.0, 0.0, 0);
            while count < frames && whole < running_secs {
                let step = self.step()?;
                (stepping, whole, count) =
                    (stepping + step, whole + step + self.draw(path(count))?, count + 1);
            }
            let (step, whole) = (stepping / f64::from(count), whole / f64::from(count));
            times.extend([("step", step), ("whole frame", whole)]);
            line += &format!("{:>9.1}{:>10.1} {:>6.1}×", 1e3 * step, 1e3 * whole, whole / bare);
        }
        for (what, seconds) in times {
            report.keep(format!("{name}, {what}"), 1e3 * seconds, "ms");
        }
        Ok(report.say(line)?)
    }
}
