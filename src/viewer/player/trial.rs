//! Plays a world at top speed as a window would, but into a texture, for the benchmark.

use std::time::{Duration, Instant};

use super::{Player, Screen, Speed};
use crate::engine::EngineChoice;
use crate::gpu::{Commands, Gpu};
use crate::life::{Setup, Size};
use crate::view::Look;
use crate::world::timeline::Moment;
use crate::world::{Count, WorldError};

/// What a trial reached.
pub struct Trial {
    pub generations_per_sec: f64,
    pub frames_per_sec: f64,
    /// The last count, by which the cells can be checked.
    pub count: Option<Count>,
}

/// A soup is fresh for about so many generations. Later, more and more of it is ash, which is skipped.
const FRESH_GENERATIONS: u64 = 2000;
/// No screen shows frames any faster.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_667);

/// Plays the first generations of a fitted soup, in the default colours and with no panels, again and
/// again for a `length` of time. Loading is not timed, and nor is a first such spell, in which kernels
/// are compiled and the pace settles.
pub fn trial(
    gpu: &Gpu,
    engine: EngineChoice,
    setup: &Setup,
    size: Size,
    length: Duration,
) -> Result<Trial, WorldError> {
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let target = gpu
        .texture("trial", [size.width, size.height, 1], format, usage)
        .create_view(&Default::default());
    let start = || Moment::first(setup.clone().into());
    let mut player = Player::new(
        (gpu, format),
        engine.engines(gpu, false),
        start(),
        Speed::Max,
        Look::default(),
    )?;
    let show_frame = |player: &mut Player| {
        let (started, mut commands) = (Instant::now(), Commands::new(gpu));
        player
            .play(Some(Screen::bare(size)))?
            .frames
            .iter()
            .for_each(|it| it.draw_into(&mut commands, &target));
        commands.submit();
        gpu.wait()?;
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(started.elapsed()));
        Ok::<_, WorldError>(player.timeline.world().generation())
    };
    let mut spell = || {
        let (mut time, mut frames, mut generations) = (Duration::ZERO, 0, 0);
        while time < length {
            player.navigate(|timeline| timeline.open(start(), None));
            while show_frame(&mut player)? > 0 {}
            player.set_running(true);
            let mut generation = 0;
            while generation == 0 {
                generation = show_frame(&mut player)?;
            }
            let (started, first) = (Instant::now(), generation);
            while generation < FRESH_GENERATIONS.max(first + 1) {
                (generation, frames) = (show_frame(&mut player)?, frames + 1);
            }
            (time, generations) = (time + started.elapsed(), generations + generation - first);
        }
        Ok::<_, WorldError>([frames, generations].map(|count| count as f64 / time.as_secs_f64()))
    };
    spell()?;
    let [frames_per_sec, generations_per_sec] = spell()?;
    Ok(Trial { generations_per_sec, frames_per_sec, count: player.timeline.world().count() })
}
