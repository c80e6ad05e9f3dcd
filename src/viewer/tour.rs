//! Plays the films of `films/`, one after another, for ever.

use std::time::Duration;

use super::player::Player;
use crate::library;
use crate::life::{Density, Origin, Setup, Size, Soup, Topology, named_rules};
use crate::locale::{Phrase, phrase};
use crate::record::{Aim, Keyframes};
use crate::view::{Camera, Mode};
use crate::world::timeline::Moment;

/// The films are timed for this rate, and framed for a picture of this size.
const FPS: f64 = 30.0;
const FILM_SIZE: Size = Size::new(1920, 1080);

enum Subject {
    Pattern(&'static str),
    /// Life, on as large a grid as runs smoothly.
    Soup,
    /// A small soup under a named rule.
    Rule(&'static str),
}

macro_rules! film {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/films/", $name, ".toml")))
    };
}

/// A film's name, and its keyframes.
type Film = (&'static str, &'static str);

const SCENES: [(Subject, Film, Mode); 8] = [
    (Subject::Pattern("pi-heptomino"), film!("rule"), Mode::Density),
    (Subject::Pattern("glider"), film!("glider"), Mode::Age),
    (Subject::Pattern("gosper-glider-gun"), film!("gun"), Mode::Activity),
    (Subject::Pattern("acorn"), film!("methuselah"), Mode::Activity),
    (Subject::Soup, film!("pull-back"), Mode::Activity),
    (Subject::Rule("Day & Night"), film!("other-rule"), Mode::Activity),
    (Subject::Rule("Maze"), film!("other-rule"), Mode::Activity),
    (Subject::Rule("Coral"), film!("other-rule"), Mode::Activity),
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
    /// `None` if the built-in data is broken, which a test rules out.
    fn new((subject, (film, keys), mode): &(Subject, Film, Mode), soup_size: Size) -> Option<Self> {
        let filled = |soup: Soup| Setup::life(Origin::Soup(soup), Topology::Torus(soup.size));
        let (setup, caption) = match subject {
            Subject::Pattern(name) => {
                let cells = library::find(name)?.placed(None).ok()?;
                (Setup::life(Origin::Pattern(cells), Topology::Open), None)
            }
            Subject::Soup => {
                // The film starts zoomed in on the middle cell, so that cell must be alive.
                let mut soups = (0..1000).map(|seed| Soup::new(seed, Density::DEFAULT, soup_size));
                let (x, y) = (soup_size.width / 2, soup_size.height / 2);
                (filled(soups.find(|soup| soup.is_alive(x, y))?), None)
            }
            Subject::Rule(name) => {
                let rule = named_rules::find(name)?;
                let size = Size::new(soup_size.width * 540 / soup_size.height, 540);
                let soup = Soup::new(7, named_rules::soup_density(rule)?, size);
                let description = phrase!(named_rules::of(rule)?.description_id());
                let caption = phrase!("tour-other-rule", name = *name, rule, description);
                (Setup { rule, ..filled(soup) }, Some(caption))
            }
        };
        Some(Self { setup, keys: keys.parse().ok()?, mode: *mode, film, caption })
    }
}

pub struct Tour {
    scenes: Vec<Scene>,
    /// The index of the scene that is playing. `None` before the first.
    current: Option<usize>,
    /// The time within the scene, in frames of its film.
    frame: f64,
    pub paused: bool,
}

impl Tour {
    pub fn new(soup_size: Size) -> Self {
        let scenes = SCENES.iter().filter_map(|scene| Scene::new(scene, soup_size)).collect();
        Self { scenes, current: None, frame: 0.0, paused: false }
    }

    pub fn skip_scene(&mut self) {
        self.frame = f64::INFINITY;
    }

    pub fn caption(&self) -> Option<Phrase> {
        let scene = &self.scenes[self.current?];
        let number = scene.keys.caption_number(self.frame);
        let own = number.map(|number| phrase!(format!("tour-{}-{number}", scene.film)));
        own.or(scene.caption.clone())
    }

    /// Moves on by `elapsed`, and tells the player what to show.
    pub fn update(&mut self, player: &mut Player, elapsed: Duration, viewport: Size) {
        let is_over = |index: usize| self.frame >= f64::from(self.scenes[index].keys.frames());
        let index = match self.current {
            Some(index) if !is_over(index) => index,
            ended => {
                let next = ended.map_or(0, |index| (index + 1) % self.scenes.len());
                player.look.mode = self.scenes[next].mode;
                player.timeline.open(Moment::first(self.scenes[next].setup.clone().into()), None);
                player.timeline.forget_undo();
                (self.current, self.frame) = (Some(next), 0.0);
                next
            }
        };
        let Scene { keys, setup, .. } = &self.scenes[index];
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
        let scale = FILM_SIZE.scale_to_fit(viewport);
        let fit = match setup.topology.size() {
            Some(size) => Camera::fitting(size.centred(), viewport),
            None => Camera::framing(Some(setup.origin.extent()), viewport),
        };
        let aim = Aim::new(Camera { zoom: fit.zoom / scale, ..fit }, fit.center);
        let camera = keys.camera(self.frame, aim);
        player.show(keys.generation(self.frame), Camera { zoom: camera.zoom * scale, ..camera });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locale::Language;

    #[test]
    fn every_scene_loads_and_has_a_caption_throughout() {
        let mut tour = Tour::new(Size::new(3840, 2160));
        assert_eq!(tour.scenes.len(), SCENES.len());
        for index in 0..SCENES.len() {
            for frame in 0..tour.scenes[index].keys.frames() {
                (tour.current, tour.frame) = (Some(index), frame.into());
                let [english, french] =
                    Language::ALL.map(|known| known.1.say(&tour.caption().unwrap()));
                assert_ne!(english, french);
                let own = tour.scenes[index].keys.caption(frame.into());
                assert!(own.is_none_or(|own| own == english));
            }
        }
    }
}
