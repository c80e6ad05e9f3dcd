//! The worlds that a wall shows, one after another, without end.

use crate::film::Words;
use crate::library::scenes::{self, Cells, Scene};
use crate::life::{Setup, Size, Soup, named_rules};
use crate::locale::phrase;
use crate::start::WorldOptions;
use crate::view::{Look, Mode, Palette};
use crate::viewer::SceneStyle;

#[derive(Clone)]
pub struct Playlist {
    pub worlds: Worlds,
    /// Its mode and its palette count only for soups.
    pub look: Look,
    /// These hold for every world, in place of its own.
    pub mode: Option<Mode>,
    pub palette: Option<Palette>,
    pub speed: Option<f64>,
}

#[derive(Clone, Copy)]
pub enum Worlds {
    /// Each scene in turn.
    Gallery,
    Scene(&'static Scene),
    /// On a bounded grid, of this size if the options give none. The palettes take turns.
    Soups(WorldOptions, Size),
}

/// One world of a wall.
pub(super) struct Exhibit {
    pub setup: Setup,
    pub look: Look,
    /// Generations a second.
    pub speed: f64,
    /// The seconds that it needs to look its best.
    pub ripens: f64,
    pub caption: Words,
}

impl Playlist {
    pub fn gallery() -> Self {
        Self {
            worlds: Worlds::Gallery,
            look: Look::default(),
            mode: None,
            palette: None,
            speed: None,
        }
    }

    pub(super) fn exhibit(&self, index: usize) -> Exhibit {
        let own = match self.worlds {
            Worlds::Gallery => self.of_scene(&scenes::ALL[index % scenes::ALL.len()]),
            Worlds::Scene(scene) => self.of_scene(scene),
            Worlds::Soups(options, size) => self.of_soup(options, size, index),
        };
        let (mode, palette) =
            (self.mode.unwrap_or(own.look.mode), self.palette.unwrap_or(own.look.palette));
        Exhibit {
            look: Look { mode, palette, ..own.look },
            speed: self.speed.unwrap_or(own.speed),
            ..own
        }
    }

    fn of_scene(&self, scene: &Scene) -> Exhibit {
        // The seed of a small patch was chosen for what grows from it, and another might die out.
        let is_large = match scene.cells {
            Cells::Soup { patch, .. } => patch.is_none_or(|side| side > 100),
            Cells::Pattern(_) => false,
        };
        let SceneStyle { mode, palette, .. } = SceneStyle::of(scene);
        let (title, text) = (phrase!(scene.title_id()), phrase!(scene.description_id()));
        Exhibit {
            setup: scene.setup_with_seed(is_large.then(Soup::random_seed)),
            look: Look { mode, palette, ..self.look },
            speed: scene.speed,
            ripens: (scene.pictured_at as f64 / scene.speed).clamp(12.0, 22.0),
            caption: Words::of(&phrase!("scene-opened", title, text)),
        }
    }

    fn of_soup(&self, options: WorldOptions, size: Size, index: usize) -> Exhibit {
        let options = WorldOptions { seed: options.seed.filter(|_| index == 0), ..options };
        let setup =
            options.with_soup(Soup::random_seed(), size).expect("the options have been checked");
        let rule = setup.rule;
        let caption = match named_rules::of(rule).zip(named_rules::name_of(rule)) {
            Some((named, name)) => phrase!(
                "wall-named-rule",
                name,
                rule,
                description = phrase!(named.description_id())
            ),
            None => phrase!("wall-rule", rule),
        };
        let look = Look { palette: Palette::NAMED[index % Palette::NAMED.len()].1, ..self.look };
        Exhibit { setup, look, speed: 60.0, ripens: 15.0, caption: Words::of(&caption) }
    }
}
