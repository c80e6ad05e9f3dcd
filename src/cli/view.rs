//! `lifescope view`, which is also what `lifescope` alone does.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::device::{DeviceArgs, drawn_engines};
use super::experiment_args::{self, ExperimentArgs};
use super::failure::{Interrupted, bad_input};
use super::look_args::LookArgs;
use super::setup::{WhenFull, WorldArgs, room};
use super::show_args::ShowArgs;
use super::terminal::note;
use super::{interrupt, values};
use crate::disk::is_stream;
use crate::engine::EngineChoice;
use crate::film::Zoom;
use crate::gpu::{Gpu, GpuError};
use crate::library::scenes::{self, Scene};
use crate::life::{Density, Setup, Size, Soup};
use crate::locale::Language;
use crate::store::{Notes, Settings, StateStore};
use crate::view::Look;
use crate::viewer::{
    Opening, Preferences, SceneStyle, Speed, Window, WindowError, WindowOptions, is_exercise,
    prefers_reduced_motion, scene_start,
};
use crate::world::World;
use crate::world::timeline::Start;

pub const EXAMPLES: &str = "Examples:
  lifescope
  lifescope --scene coral
  lifescope --tour
  lifescope --film films/emergence.toml
  lifescope --kiosk --bilingual
  lifescope --lesson
  lifescope gosper-glider-gun
  lifescope --size 600 --twin 0,0
  lifescope --compare highlife --compare maze
  lifescope --size 16384 --rule highlife --fullscreen --loop";

#[derive(clap::Args)]
pub struct Args {
    /// Start in fullscreen
    #[arg(long)]
    fullscreen: bool,
    /// The monitor to open on: its number from 1, or a part of its name
    #[arg(long, value_name = "N|NAME", allow_negative_numbers = true)]
    monitor: Option<String>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second, or max [default: as last time, or 60]
    #[arg(long, value_name = "N", value_parser = values::speed)]
    speed: Option<Speed>,
    /// Pixels a cell; fit for everything; fill for no bands; subject to leave out stray gliders
    #[arg(long, value_name = "Z", value_parser = values::single_zoom)]
    zoom: Option<Zoom>,
    /// The window's language [default: as last chosen, or the system's]
    #[arg(long, value_name = "LANGUAGE", value_parser = values::one_of(&Language::ALL))]
    lang: Option<Language>,
    /// Open with a new soup and the usual settings, and remember nothing
    #[arg(long)]
    fresh: bool,
    /// Open the lesson view: a small grid that explains each cell [default: the last one, or 4x4]
    #[arg(long, conflicts_with_all = ["tour", "looping", "film", "director", "kiosk", "text", "image", "density", "seed", "patch", "symmetry", "metapixel", "experiments"])]
    lesson: bool,
    /// Sow a new soup whenever activity dies down, and keep the screen awake
    #[arg(long = "loop")]
    looping: bool,
    /// Open a scene of the gallery. `lifescope scenes` lists them
    #[arg(long, value_name = "NAME", value_parser = super::scenes::parser(), hide_possible_values = true,
          conflicts_with_all = ["WorldArgs", "lesson", "tour"])]
    scene: Option<&'static Scene>,
    #[command(flatten)]
    show: ShowArgs,
    /// What computes the generations [default: as last chosen in the window, or auto]
    #[arg(long, value_parser = drawn_engines())]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

pub fn execute(mut args: Args) -> anyhow::Result<()> {
    #[cfg(windows)]
    super::console::leave_if_alone();
    let names_a_board = args.lesson && args.world.names_a_world();
    let board = names_a_board.then(|| super::lesson::take(&mut args.world)).transpose()?;
    let names_a_world = args.world.names_a_world();
    let variations = args.experiment.variations();
    let is_named = names_a_world || args.looping || args.scene.is_some() || !variations.is_empty();
    let is_large = !names_a_world && !args.lesson;
    // A soup that waits behind the lesson or a show is not worth announcing.
    args.world.prefer_seed((args.lesson || args.show.is_any()).then(Soup::random_seed));
    args.world.prefer_own_density();
    let mut plan = args.world.plan()?;
    let scene_start = args.scene.map(scene_start);
    let is_soup =
        scene_start.as_ref().map_or(plan.is_soup(), |it| it.setup.origin.soup().is_some());
    if args.looping && !is_soup {
        return Err(bad_input(anyhow!(
            "--loop sows random soups, and a pattern was given. Leave out one or the other"
        )));
    }
    if args.engine == Some(EngineChoice::HashLife) && names_a_world {
        plan.check_for_hashlife()?;
    }
    let topology = scene_start.as_ref().map(|it| it.setup.topology).or(plan.topology());
    experiment_args::check(&variations, topology, plan.when_full)?;
    args.engine = args.device.engine(args.engine)?;
    args.lesson |= is_exercise(&plan.notes);
    let preferences = preferences(&args, plan.when_full);
    let language = preferences.settings.language.unwrap_or_else(Language::of_system);
    let show = args.show.show(
        (&args.world, names_a_world),
        &plan,
        (args.scene, args.speed),
        (&args.look, language),
    )?;
    let mut window = Window::connect(|it| args.device.open(it, args.engine.unwrap_or_default()))?;
    let notes = Notes::of(&plan.notes);
    let mut preferences =
        Preferences { show, board, notes, variations, focus: plan.focus, ..preferences };
    let engine = preferences.settings.engine;
    window.adjust_device(|gpu| args.device.tuned_for(gpu, engine));
    let store = preferences.store.as_ref().filter(|_| !is_named);
    let remembered = store.and_then(|store| store.last_world(&mut preferences.set_aside));
    let first_name =
        remembered.as_ref().and_then(|(_, world)| world.moment.start().name.as_deref());
    let scene = args.scene.or(scenes::of_world(first_name));
    preferences.first_style = scene.map(|scene| style(&args, scene));
    preferences.plays_intro = !is_named && !args.paused && !prefers_reduced_motion();
    let options = WindowOptions {
        is_large,
        fullscreen: args.fullscreen || args.show.fills_screen(),
        is_unattended: args.show.kiosk,
        monitor: args.monitor,
        preferences,
    };

    interrupt::catch_and(window.closer());
    let _awake = (args.looping || args.show.is_any()).then(keep_screen_awake);
    let shown = window.show(options, |gpu, screen| {
        if let Some((slot, world)) = remembered {
            return Ok(Opening::Remembered(slot, world));
        }
        if let Some(start) = scene_start {
            return Ok(Opening::Given(start));
        }
        let size = if plan.needs_size {
            smooth_size(screen, cells_per_frame(gpu, engine)?)
        } else {
            screen
        };
        let size = plan.symmetric_size(size);
        let source =
            plan.source.take().filter(|source| can_be_read_again(source) && plan.focus.is_none());
        let start = Start { setup: plan.setup(size), name: plan.notes.name, source };
        Ok(if is_named { Opening::Given(start) } else { Opening::Usual(start) })
    });
    shown.map_err(|error| match error {
        WindowError::World(error) => room::classify(error),
        WindowError::NoSuchMonitor { .. } => bad_input(error),
        _ => error.into(),
    })?;
    match interrupt::is_requested() {
        true => Err(Interrupted("the window was closed".into()).into()),
        false => Ok(()),
    }
}

/// Whether another command could name the same pattern. Standard input and pipes give it only once.
fn can_be_read_again(pattern: &Path) -> bool {
    pattern != Path::new("-") && !is_stream(pattern)
}

/// The saved settings, overridden by those of the command line.
fn preferences(args: &Args, when_full: WhenFull) -> Preferences {
    let (store, mut set_aside) = (StateStore::usual().filter(|_| !args.fresh), Vec::new());
    let saved = store.as_ref().map(|store| store.settings(&mut set_aside)).unwrap_or_default();
    let mut settings = Settings {
        language: args.lang.or(saved.language),
        generations_per_sec: args.speed.map_or(saved.generations_per_sec, Speed::rate),
        look: args.look.over(saved.look),
        engine: args.engine.unwrap_or(saved.engine),
        ..saved
    };
    args.look.palette.into_iter().for_each(|palette| settings.set_palette(palette));
    Preferences {
        settings,
        is_paused: args.paused,
        is_looping: args.looping,
        max_memory: args.world.max_memory,
        closes_when_full: when_full == WhenFull::Dead,
        store,
        set_aside,
        shows_lesson: args.lesson,
        board: None,
        zoom: args.zoom,
        focus: None,
        races_metapixels: args.world.metapixel
            && args.speed.is_none()
            && args.zoom.is_none_or(|it| it.name().is_some()),
        first_style: None,
        plays_intro: false,
        notes: Default::default(),
        show: None,
        variations: Vec::new(),
    }
}

/// A scene's colours and speed, overridden by those of the command line.
fn style(args: &Args, scene: &Scene) -> SceneStyle {
    let own = SceneStyle::of(scene);
    let Look { mode, palette, .. } = args.look.over(own.applied_to(Settings::default()).look);
    SceneStyle { mode, palette, speed: args.speed.unwrap_or(own.speed) }
}

fn keep_screen_awake() -> Option<keepawake::KeepAwake> {
    let awake = keepawake::Builder::default()
        .display(true)
        .reason("Showing Life")
        .app_name("Lifescope")
        .app_reverse_domain("lifescope")
        .create();
    awake.inspect_err(|error| note(format_args!("warning: cannot keep the screen awake ({error}). Turn off screen blanking in the desktop's settings"))).ok()
}

/// How many cells can be stepped and painted in a frame, by a short measurement.
fn cells_per_frame(gpu: &Gpu, engine: EngineChoice) -> Result<f64, GpuError> {
    const SELF_TEST: Duration = Duration::from_millis(60);
    /// Stepping and painting a frame costs about as much as this many single generations.
    const GENERATIONS_A_FRAME: f64 = 5.0;
    const FRAME_SECS: f64 = 0.006;
    // Shading a large window leaves a software adapter no time for more than the smallest soup.
    if gpu.is_software() {
        return Ok(0.0);
    }
    let size = Size::square(8192);
    let setup = Setup::torus_of(Soup::new(0, Density::DEFAULT, size));
    let Ok(mut world) = World::new(&engine.on(gpu), setup) else { return Ok(0.0) };
    world.warm_up(1)?;
    let started = Instant::now();
    while started.elapsed() < SELF_TEST {
        world.advance(1);
        world.finish()?;
    }
    let cells_per_sec = (size.area() * world.generation()) as f64 / started.elapsed().as_secs_f64();
    Ok(cells_per_sec * FRAME_SECS / GENERATIONS_A_FRAME)
}

/// The screen's size times a power of two, so that in fullscreen each pixel has whole cells.
fn smooth_size(screen: Size, cells: f64) -> Size {
    // Beyond this a fitted soup is an even glow, however fast the GPU is.
    const MAX_CELLS: f64 = 1.5e8;
    let scale =
        (cells.min(MAX_CELLS) / screen.area() as f64).sqrt().log2().floor().max(-1.0).exp2();
    let side = |pixels: u32| (f64::from(pixels) * scale) as u32;
    Size::new(side(screen.width), side(screen.height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_command_is_offered_for_a_pattern_that_came_through_a_stream() {
        let is_repeatable = |pattern: &str| can_be_read_again(pattern.as_ref());
        assert!(is_repeatable("glider") && is_repeatable(file!()) && !is_repeatable("-"));
        assert!(cfg!(not(unix)) || !is_repeatable("/dev/null"));
    }

    #[test]
    fn the_soup_is_shaped_like_the_screen_and_sized_to_the_adapter() {
        let sizes = [0.0, 3e6, 9e6, 1e12].map(|cells| smooth_size(Size::new(1920, 1080), cells));
        let expected = ["960x540", "1920x1080", "3840x2160", "15360x8640"];
        assert_eq!(sizes.map(|size| size.to_string()), expected);
    }
}
