//! The options of `lifescope record`, and the film that they describe.

use std::path::PathBuf;

use anyhow::anyhow;

use crate::cli::device::{DeviceArgs, drawn_engines};
use crate::cli::experiment_args::{self, ExperimentArgs};
use crate::cli::failure::bad_input;
use crate::cli::film_files::{read_film, read_keyframes};
use crate::cli::look_args::LookArgs;
use crate::cli::setup::{Plan, WhenFull, WorldArgs};
use crate::cli::values;
use crate::engine::EngineChoice;
use crate::film::{Film, FrameRate, Motion, Ramp, Scene, Schedule, Zoom, is_toml};
use crate::life::Size;
use crate::locale::Language;
use crate::record::{Destination, Existing, Format, Recipe};
use crate::start::DEFAULT_SIZE;
use crate::view::{Look, Mode, Point};

#[derive(clap::Args)]
pub struct Args {
    /// A folder for numbered PNG frames, or a file that ends in .mp4, .webm, .gif or .png
    #[arg(long, short, value_name = "DIR|FILE",
          allow_hyphen_values = true, value_parser = values::output_path())]
    pub output: PathBuf,
    /// How many frames to record [default: all of a film or of its keyframes]
    #[arg(long, value_name = "N",
          value_parser = values::within(1..=u32::MAX))]
    frames: Option<u32>,
    /// Generations to advance before the first frame
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::whole)]
    start: u64,
    /// Generations a frame. A:B moves from A at the first frame to B at the last
    #[arg(long, value_name = "K[:K]", default_value = "1", value_parser = values::step)]
    step: Ramp<f64>,
    /// The size of a frame, in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = values::size)]
    resolution: Size,
    /// Pixels a cell; fit for everything; fill for no bands; subject to leave out stray gliders
    #[arg(long, value_name = "Z[:Z]", default_value = "fit", value_parser = values::zoom)]
    zoom: Ramp<Zoom>,
    /// The point in the middle of the frame [default: the middle of the grid or the pattern]
    #[arg(long, alias = "centre", value_name = "X,Y[:X,Y]", value_parser = values::center)]
    center: Option<Ramp<Point>>,
    /// Move the camera with the live cells
    #[arg(long, conflicts_with = "center")]
    follow: bool,
    /// Take generations, camera moves and titles from a TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["step", "zoom", "center"])]
    keyframes: Option<PathBuf>,
    /// Record a film file: several scenes, each with its own world, look, camera and captions
    #[arg(long, value_name = "FILE", conflicts_with_all = WorldArgs::OF_ONE_WORLD,
          conflicts_with_all = ["keyframes", "start", "step", "zoom", "center", "follow", "experiments"])]
    film: Option<PathBuf>,
    /// The instant of a film or of keyframes that a still shows [default: 0]
    #[arg(long, value_name = "SECONDS", conflicts_with = "frames", value_parser = seconds)]
    at: Option<f64>,
    /// The same frames, last first
    #[arg(long)]
    pub reverse: bool,
    /// Blend the generations that pass between two frames
    #[arg(long)]
    pub motion_blur: bool,
    /// Give PNG frames a transparent background
    #[arg(long)]
    transparent: bool,
    /// The number in the name of a folder's first frame
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::within(0..=u32::MAX))]
    pub first_number: u32,
    /// The language of captions and figures
    #[arg(long, value_name = "LANGUAGE", default_value = "en", value_parser = values::one_of(&Language::ALL))]
    lang: Language,
    /// Write the captions to this SRT file, and not on the frames
    #[arg(long, value_name = "FILE", value_parser = values::output_path())]
    pub subtitles: Option<PathBuf>,
    /// Write the generation and the population on each frame
    #[arg(long)]
    pub caption: bool,
    /// Frames a second of a video, a GIF or a film, such as 25 or 29.97
    #[arg(long, value_name = "N", default_value = "30")]
    fps: FrameRate,
    /// Go on with an unfinished video or folder: add it to the command that began it
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Replace an earlier recording
    #[arg(long)]
    force: bool,
    /// What computes the generations [default: auto]
    #[arg(long, value_parser = drawn_engines())]
    pub engine: Option<EngineChoice>,
    #[command(flatten)]
    pub world: WorldArgs,
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    pub device: DeviceArgs,
}

/// A film, with all that a recording must know of it.
pub struct Job {
    pub film: Film,
    pub recipes: Vec<Recipe>,
    pub frames: u32,
    /// `None` for a film file.
    pub plan: Option<Plan>,
}

impl Args {
    pub fn existing(&self) -> Existing {
        match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        }
    }

    pub fn format(&self) -> Format {
        let (resolution, rate, language) = (self.resolution, self.fps, self.lang);
        Format { resolution, rate, language, draws_captions: self.subtitles.is_none() }
    }

    pub fn look(&self) -> Look {
        as_data(Look { is_bare: self.transparent, ..self.look.look() })
    }

    /// Refuses the options that this kind of output cannot honour.
    pub fn check(&self, destination: &Destination) -> anyhow::Result<()> {
        let (is_still, is_folder) = (destination.is_still(), destination.is_folder());
        let has_length =
            is_still || self.frames.is_some() || self.keyframes.is_some() || self.film.is_some();
        let problem = if !has_length && self.resume {
            &format!(
                "--resume does not recall the options of a recording. Repeat the whole command that began \
                 {}, with its --frames, --keyframes or --film, and add --resume",
                self.output.display()
            )
        } else if !has_length && self.world.pattern.as_deref().is_some_and(is_toml) {
            "a .toml file is no pattern. Give it to --film, or to --keyframes"
        } else if !has_length {
            "a recording needs a length. Give --frames, such as --frames 300, or --keyframes or --film"
        } else if is_still && (self.frames > Some(1) || self.reverse || self.subtitles.is_some()) {
            "a .png file holds one frame. Leave out --frames, --reverse and --subtitles, or give --output a \
             folder. To choose the frame, give --start, or --at for a film"
        } else if self.at.is_some() && self.film.is_none() && self.keyframes.is_none() {
            "--at is an instant of --film or --keyframes. To choose a generation, give --start"
        } else if self.at.is_some() && !is_still {
            "--at chooses the frame of a still. Give --output a name that ends in .png"
        } else if self.transparent && !(is_still || is_folder) {
            "--transparent needs PNG. Give --output a folder, or a name that ends in .png"
        } else if self.first_number > 0 && !is_folder {
            "--first-number numbers the frames of a folder. Give --output one, or leave it out"
        } else {
            return Ok(());
        };
        Err(bad_input(anyhow!("{problem}")))
    }

    pub fn job(&self) -> anyhow::Result<Job> {
        let mut job = match &self.film {
            Some(path) => {
                let film = read_film(path, self.look(), self.lang, self.world.max_memory)?;
                let closes = self.world.when_full == WhenFull::Dead;
                let recipes =
                    film.scenes.iter().map(|it| Recipe::new(&it.setup, None, closes)).collect();
                let frames =
                    self.frames.map_or(film.frames(self.fps), |it| it.min(film.frames(self.fps)));
                Job { recipes, frames, film, plan: None }
            }
            None => self.job_of_one_world()?,
        };
        for scene in &mut job.film.scenes {
            scene.look = as_data(Look { flash: self.look.look().flash, ..scene.look });
            scene.shows_figures |= self.caption;
            scene.has_motion_blur |= self.motion_blur;
            let last = scene.schedule.progress((scene.length - 1.0).max(0.0)).generations;
            if scene.setup.generation.saturating_add(last) == u64::MAX {
                return Err(bad_input(anyhow!(
                    "the last frame's generation does not fit in 64 bits. Lower --start or --step"
                )));
            }
        }
        Ok(job)
    }

    fn job_of_one_world(&self) -> anyhow::Result<Job> {
        let Self { start, step, zoom, center, follow, .. } = *self;
        let keys =
            self.keyframes.as_deref().map(|path| read_keyframes(path, self.frames)).transpose()?;
        let frames = self.frames.or(keys.as_ref().map(|keys| keys.frames)).unwrap_or(1);
        let (motion, captions) = match keys {
            Some(keys) => (Motion::Track(keys.track), keys.captions),
            None => (Motion::Ramps { frames, step, zoom, center }, Vec::new()),
        };
        let mut plan = self.world.plan()?;
        if self.engine == Some(EngineChoice::HashLife) {
            plan.check_for_hashlife()?;
        }
        let schedule = Schedule {
            start,
            motion,
            follow,
            focus: plan.focus.map(Point::of_cell),
            is_scaled: false,
        };
        let mut scene = Scene::new(plan.setup(DEFAULT_SIZE), self.look(), schedule, frames.into());
        scene.captions = captions;
        scene.variations = self.experiment.variations();
        experiment_args::check(&scene.variations, Some(scene.setup.topology), plan.when_full)?;
        let mut recipes = vec![plan.recipe(&scene.setup)];
        recipes[0].variations = scene.variations.clone();
        Ok(Job { film: Film { scenes: vec![scene] }, recipes, frames, plan: Some(plan) })
    }

    /// The frame that a still shows, among so many.
    pub fn still_frame(&self, frames: u32) -> anyhow::Result<u32> {
        let (seconds, length) = (self.at.unwrap_or(0.0), self.fps.duration(frames, 1.0));
        if seconds > length {
            return Err(bad_input(anyhow!(
                "--at {seconds} lies beyond the film, which lasts {length:.2} seconds"
            )));
        }
        Ok(((seconds * self.fps.per_second()).round() as u32).min(frames - 1))
    }
}

/// Plain frames are data: white is alive, in every generation.
fn as_data(look: Look) -> Look {
    Look { flash: look.flash || look.mode == Mode::Plain, ..look }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    values::decimal(text).filter(|&seconds| seconds >= 0.0).ok_or("expected seconds, such as 12.5")
}
