//! Films: what is shown at each instant, and where the camera is.
//!
//! A [`Film`] is a list of [`Scene`]s, each a world with a look and a [`Schedule`]. It comes from a
//! [`Script`], which is a film file, or has one scene that the options of `record` describe. A [`Take`]
//! plays a scene: it places the camera, and lays out the captions and the marks of the rule. The recorder
//! and the window both play films through it, and differ only in whether they wait for its questions to
//! be answered. The [`Director`] moves the camera where there is no schedule.
//!
//! Time is counted in *ticks*, of which a second has thirty. Nothing here blocks or draws. This folder
//! may use `start`, `render`, `world` and all below them.

mod camera;
mod caption;
mod director;
mod experiment;
mod frame_rate;
mod framing;
mod keyframes;
mod marks;
mod question;
mod schedule;
mod scout;
mod script;
mod subtitles;
mod take;
mod toml_file;
mod track;

pub use caption::{Caption, Captioner, Page, Words};
pub use director::Director;
pub use experiment::Legend;
pub use frame_rate::FrameRate;
pub use keyframes::Keyframes;
pub use marks::Mark;
pub use schedule::{Motion, Ramp, Schedule, Zoom};
pub use script::{Context, KeyframeTable, SceneTable, Script};
pub use take::Take;
pub use toml_file::{FilmError, is_toml};

use crate::life::{Setup, Size};
use crate::view::Look;
use crate::world::ensemble::Variation;
use marks::Explanation;

pub const TICKS_A_SECOND: f64 = 30.0;
/// The zooms of a film file are for a frame whose shorter side has so many pixels.
pub const REFERENCE_FRAME: Size = Size::square(1080);

#[derive(Clone)]
pub struct Film {
    /// At least one.
    pub scenes: Vec<Scene>,
}

#[derive(Clone)]
pub struct Scene {
    pub setup: Setup,
    pub look: Look,
    pub schedule: Schedule,
    /// Until the next scene begins.
    pub length: f64,
    /// How long it takes to cover the scene before it, which plays on meanwhile.
    pub fade: f64,
    pub captions: Vec<Caption>,
    explanations: Vec<Explanation>,
    /// Whether it shows the generation and the population.
    pub shows_figures: bool,
    /// Whether a recorded frame blends the generations since the one before.
    pub has_motion_blur: bool,
    /// Its twin, or the rules that are shown beside it. A film file has none.
    pub variations: Vec<Variation>,
}

/// A scene's part in the picture of one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub scene: usize,
    /// Since the scene began.
    pub time: f64,
    pub opacity: f64,
}

impl Scene {
    /// A scene that begins with a cut, and has nothing written on it.
    pub fn new(setup: Setup, look: Look, schedule: Schedule, length: f64) -> Self {
        let (fade, captions, explanations, shows_figures, has_motion_blur) = Default::default();
        Self {
            setup,
            look,
            schedule,
            length,
            fade,
            captions,
            explanations,
            shows_figures,
            has_motion_blur,
            variations: Vec::new(),
        }
    }

    /// The generations between two that it may show. See [`Look::stride`].
    pub fn stride(&self) -> u64 {
        self.look.stride(self.setup.rule)
    }

    /// The generation that it shows at a time.
    pub fn generation(&self, time: f64) -> u64 {
        let [first, present] = [0.0, time].map(|time| self.schedule.progress(time).generations);
        let lag = present.abs_diff(first) % self.stride();
        let shown = if present < first { present + lag } else { present - lag };
        self.setup.generation.saturating_add(shown)
    }
}

impl Film {
    /// Whether it is timed in seconds and framed for any size. Otherwise it has a frame for each tick,
    /// whatever the frame rate.
    pub fn is_scripted(&self) -> bool {
        self.scenes[0].schedule.is_scaled
    }

    pub fn length(&self) -> f64 {
        self.beginning(self.scenes.len())
    }

    pub fn beginning(&self, scene: usize) -> f64 {
        self.scenes[..scene].iter().map(|scene| scene.length).fold(0.0, |sum, it| sum + it)
    }

    pub fn time_of(&self, frame: u32, rate: FrameRate) -> f64 {
        match self.is_scripted() {
            true => rate.ticks(frame),
            false => frame.into(),
        }
    }

    pub fn frames(&self, rate: FrameRate) -> u32 {
        ((self.length() / self.time_of(1, rate)).round() as u32).max(1)
    }

    /// The scene of an instant. The last goes on beyond the film's end.
    pub fn scene_at(&self, time: f64) -> usize {
        let mut end = 0.0;
        let is_under_way = |scene: &Scene| {
            end += scene.length;
            // A sum of decimal seconds is not exact.
            time < end - 1e-6
        };
        self.scenes.iter().position(is_under_way).unwrap_or(self.scenes.len() - 1)
    }

    /// The scene of an instant, after the one that it is still fading in over, if any.
    pub fn layers(&self, time: f64) -> Vec<Layer> {
        let layer = |scene, opacity| Layer {
            scene,
            time: (time - self.beginning(scene)).max(0.0),
            opacity,
        };
        let top = layer(self.scene_at(time), 1.0);
        let fade = self.scenes[top.scene].fade;
        if top.time >= fade {
            return vec![top];
        }
        let below = top.scene.checked_sub(1).map(|scene| layer(scene, 1.0));
        below.into_iter().chain([Layer { opacity: eased(top.time / fade), ..top }]).collect()
    }
}

/// From 0 to 1 as `time` is, but starting and stopping gently.
pub fn eased(time: f64) -> f64 {
    let time = time.clamp(0.0, 1.0);
    time * time * (3.0 - 2.0 * time)
}
