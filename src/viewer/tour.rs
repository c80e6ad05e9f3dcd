//! The tour, which plays the films of `films/` one after another.
//!
//! It has a [`Player`] of its own, so the user's world, with its history and its view, is there as
//! it was when the tour ends.

use std::time::Duration;

use super::player::{Player, Speed, Target};
use super::session::empty_world;
use crate::engine::{EngineChoice, Engines, HashLifeUse};
use crate::library::{self, metapixel::LifeInLife};
use crate::life::{Density, Origin, Setup, Size, Soup, Topology, named_rules};
use crate::locale::{Phrase, phrase};
use crate::record::{Aim, Keyframes};
use crate::view::{Camera, Look, Mode};
use crate::world::WorldError;
use crate::world::timeline::Moment;

/// The films are timed for this rate, and framed for a picture of this size.
const FPS: f64 = 30.0;
const FILM_SIZE: Size = Size::new(1920, 1080);
const SMALL_SOUP: Size = Size::new(960, 540);
/// On a real GPU, the soup of the pull-back is so many times as wide and as high.
const LARGE_SOUP_SCALE: u32 = 6;

enum Subject {
    Pattern(&'static str),
    /// Life, on a large grid.
    Soup,
    /// A small soup under a named rule.
    Rule(&'static str),
    /// A pattern on a square grid of this side, in metapixels.
    LifeInLife(&'static str, u32),
}

macro_rules! film {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/films/", $name, ".toml")))
    };
}

/// A film's name, and its keyframes.
type Film = (&'static str, &'static str);

const SCENES: [(Subject, Film, Mode); 9] = [
    (Subject::Pattern("pi-heptomino"), film!("rule"), Mode::Density),
    (Subject::Pattern("glider"), film!("glider"), Mode::Age),
    (Subject::Pattern("gosper-glider-gun"), film!("gun"), Mode::Activity),
    (Subject::Pattern("acorn"), film!("methuselah"), Mode::Activity),
    (Subject::Soup, film!("pull-back"), Mode::Activity),
    (Subject::Rule("Day & Night"), film!("other-rule"), Mode::Activity),
    (Subject::Rule("Maze"), film!("other-rule"), Mode::Activity),
    (Subject::Rule("Coral"), film!("other-rule"), Mode::Activity),
    (Subject::LifeInLife("pulsar", 17), film!("life-in-life"), Mode::Activity),
];

struct Scene {
    setup: Setup,
    keys: Keyframes,
    mode: Mode,
    film: &'static str,
    /// For a film that has no captions of its own.
    caption: Option<Phrase>,
}

impl Scene {
    /// `large_soup` is the size of the grid that Life fills. `None` if the built-in data is broken,
    /// which a test rules out.
    fn new(
        (subject, (film, keys), mode): &(Subject, Film, Mode),
        large_soup: Size,
    ) -> Option<Self> {
        let (setup, caption) = match subject {
            Subject::Pattern(name) => {
                let cells = library::find(name)?.placed(None).ok()?;
                (Setup::life(Origin::Pattern(cells), Topology::Open), None)
            }
            &Subject::LifeInLife(name, side) => {
                let cells = library::find(name)?.placed(Some(Size::square(side))).ok()?;
                let small = Setup::life(Origin::Pattern(cells), Topology::Dead(Size::square(side)));
                (LifeInLife::of(small).ok()?.setup, None)
            }
            Subject::Soup => {
                // The film starts zoomed in on the middle cell, so that cell must be alive.
                let mut soups = (0..1000).map(|seed| Soup::new(seed, Density::DEFAULT, large_soup));
                let (x, y) = (large_soup.width / 2, large_soup.height / 2);
                (Setup::torus_of(soups.find(|soup| soup.is_alive(x, y))?), None)
            }
            Subject::Rule(name) => {
                let rule = named_rules::find(name)?;
                let soup = Soup::new(7, named_rules::soup_density(rule)?, SMALL_SOUP);
                let description = phrase!(named_rules::of(rule)?.description_id());
                let caption = phrase!("tour-other-rule", name = *name, rule, description);
                (Setup { rule, ..Setup::torus_of(soup) }, Some(caption))
            }
        };
        Some(Self { setup, keys: keys.parse().ok()?, mode: *mode, film, caption })
    }

    fn caption(&self, frame: f64) -> Option<Phrase> {
        let number = self.keys.caption_number(frame);
        let own = number.map(|number| phrase!(format!("tour-{}-{number}", self.film)));
        own.or(self.caption.clone())
    }
}

pub struct Tour {
    pub player: Player,
    scenes: Vec<Scene>,
    /// The index of the scene that is playing. `None` before the first.
    current: Option<usize>,
    /// The time within the scene, in frames of its film.
    frame: f64,
    /// Whether it starts again after the last scene.
    repeats: bool,
    pub paused: bool,
}

impl Tour {
    pub fn new(
        target: Target,
        engine: EngineChoice,
        look: Look,
        repeats: bool,
    ) -> Result<Self, WorldError> {
        let is_on_real_gpu = engine.on(target.0).gpu().is_some_and(|gpu| !gpu.is_software());
        let times = if is_on_real_gpu { LARGE_SOUP_SCALE } else { 1 };
        let large_soup = Size::new(SMALL_SOUP.width * times, SMALL_SOUP.height * times);
        // Life in Life needs HashLife, whatever the choice.
        let engines = Engines { dense: engine.on(target.0), hashlife: HashLifeUse::WhenBetter };
        let blank = Moment::first(empty_world(Setup::DEFAULT_MAX_MEMORY));
        Ok(Self {
            player: Player::new(target, engines, blank, Speed::Max, look)?,
            scenes: SCENES.iter().filter_map(|scene| Scene::new(scene, large_soup)).collect(),
            current: None,
            frame: 0.0,
            repeats,
            paused: false,
        })
    }

    /// Starts the present scene again on another device or engine, after this one has failed.
    pub fn move_to(&mut self, target: Target, engine: EngineChoice) -> Result<(), WorldError> {
        let (current, paused) = (self.current, self.paused);
        *self = Self { paused, ..Self::new(target, engine, self.player.look, self.repeats)? };
        current.into_iter().for_each(|index| self.open(index));
        Ok(())
    }

    pub fn skip_scene(&mut self) {
        self.frame = f64::INFINITY;
    }

    pub fn caption(&self) -> Option<Phrase> {
        self.scenes[self.current?].caption(self.frame)
    }

    /// Whether a tour that does not repeat has played its last scene.
    pub fn has_ended(&self) -> bool {
        let last = self.scenes.len() - 1;
        !self.repeats && self.current == Some(last) && self.is_over(last)
    }

    fn is_over(&self, index: usize) -> bool {
        self.frame >= f64::from(self.scenes[index].keys.frames())
    }

    fn open(&mut self, index: usize) {
        let (scene, player) = (&self.scenes[index], &mut self.player);
        player.look.mode = scene.mode;
        player.timeline.open(Moment::first(scene.setup.clone().into()), None);
        player.timeline.forget_undo();
        (self.current, self.frame) = (Some(index), 0.0);
    }

    /// Moves on by `elapsed`, and tells the player what to show.
    pub fn update(&mut self, elapsed: Duration, viewport: Size) {
        let index = match self.current {
            Some(index) if !self.is_over(index) => index,
            ended => {
                let next = ended.map_or(0, |index| (index + 1) % self.scenes.len());
                self.open(next);
                next
            }
        };
        let (Scene { keys, setup, .. }, player) = (&self.scenes[index], &mut self.player);
        // On a slow device the film slows down, and stays in step with its captions.
        let (world, half_a_second_ago) =
            (player.timeline.world(), (self.frame - FPS / 2.0).max(0.0));
        if !self.paused
            && world.is_loaded()
            && player.timeline.is_on_course()
            && world.generation() >= keys.generation(half_a_second_ago)
        {
            self.frame += elapsed.as_secs_f64().min(0.2) * FPS;
        }
        // On an upright screen, a film's square middle is what must stay in view.
        let scale = Size::square(FILM_SIZE.height).scale_to_fit(viewport);
        let widest = match setup.topology.grid() {
            Some(grid) => Camera::filling(grid, viewport),
            None => Camera::framing(Some(setup.origin.extent()), viewport),
        };
        let aim = Aim::new(Camera { zoom: widest.zoom / scale, ..widest }, widest.center);
        let camera = keys.camera(self.frame, aim);
        let slow_motion = keys.slow_motion(self.frame).filter(|_| !self.paused);
        let time = slow_motion.map(|(share, frames)| (share, frames / FPS));
        player.show(
            keys.generation(self.frame),
            time,
            Camera { zoom: camera.zoom * scale, ..camera },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locale::Language;

    #[test]
    fn every_scene_loads_and_has_a_caption_throughout() {
        for scene in &SCENES {
            let scene = Scene::new(scene, SMALL_SOUP).unwrap();
            for frame in 0..scene.keys.frames() {
                let [english, french] =
                    Language::ALL.map(|known| known.1.say(&scene.caption(frame.into()).unwrap()));
                assert_ne!(english, french);
                let own = scene.keys.caption(frame.into());
                assert!(own.is_none_or(|own| own == english));
            }
        }
    }
}
