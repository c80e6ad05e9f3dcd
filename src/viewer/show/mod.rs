//! What takes the window over for a time: the tour, a film, the preview of a composed one, or the wall.
//!
//! A [`Show`] says what is wanted, and a [`Screening`] plays it. It has players of its own, so the user's
//! world, with its history and its view, is there as it was when the show ends. `film.rs` plays a film by
//! its schedule, and `wall.rs` one soup after another under the director. This folder may use `film` and
//! the `player`, and knows nothing of egui.

mod film;
mod playlist;
mod visitor;
mod wall;

use std::sync::Arc;

use glam::DVec2;

use super::Command;
use super::player::{Player, Screen, Speed, Target};
use crate::engine::{EngineChoice, Engines, HashLifeUse};
use crate::film::Film;
use crate::gpu::Gpu;
use crate::life::{Setup, Size};
use crate::locale::Language;
use crate::render::{Frame, Overlay};
use crate::view::{Look, pixels};
use crate::world::WorldError;
use crate::world::timeline::Moment;
use film::FilmShow;
pub use playlist::{Playlist, Worlds};
use wall::Wall;

#[derive(Clone)]
pub struct Show {
    pub programme: Programme,
    /// Whether a film starts again at its end.
    pub repeats: bool,
    /// Whether only the keeper can leave it.
    pub is_locked: bool,
    /// Whether captions are in both languages.
    pub is_bilingual: bool,
}

#[derive(Clone)]
pub enum Programme {
    /// In these colours.
    Tour(Look),
    Film(Arc<Film>),
    /// The film that is being composed. It waits at its end.
    Preview(Arc<Film>),
    Wall(Playlist),
}

impl Show {
    /// As the window's own controls start one.
    pub fn once(programme: Programme) -> Self {
        Self { programme, repeats: false, is_locked: false, is_bilingual: false }
    }
}

pub struct Screening {
    pub show: Show,
    pub is_paused: bool,
    projector: Projector,
    playing: Playing,
}

enum Playing {
    Film(FilmShow),
    Wall(Box<Wall>),
}

/// What the panels show of a screening.
#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub show: &'a Show,
    pub is_paused: bool,
    /// A film, and the time in it.
    pub film: Option<(&'a Film, f64)>,
    /// For a wall that is being touched: whether a drag paints.
    pub visitor_paints: Option<bool>,
}

/// What a frame of the window gives a show.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The seconds since the frame before, and on the window's clock.
    pub elapsed: f64,
    pub now: f64,
    pub screen: Screen,
    /// The size of the film's frame, which lies in the middle of the uncovered area.
    pub frame: Size,
    pub language: Language,
}

impl Turn {
    /// The top-left corner of the film's frame.
    pub fn corner(self) -> DVec2 {
        self.screen.middle() - pixels(self.frame) / 2.0
    }
}

/// A world's part in a frame. Each is painted over the one before.
pub struct Picture {
    /// `None` while the world is loading.
    pub frame: Option<Frame>,
    pub overlay: Overlay,
    pub opacity: f64,
}

/// Starts players.
struct Projector {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    engines: Engines,
}

impl Projector {
    fn new((gpu, format): Target, engine: EngineChoice) -> Self {
        Self { gpu: gpu.clone(), format, engines: engines_for_films(gpu, engine) }
    }

    fn player(&self, setup: &Setup, look: Look) -> Result<Player, WorldError> {
        let (target, start) = ((&self.gpu, self.format), Moment::first(setup.clone().into()));
        let mut player = Player::new(target, self.engines.clone(), start, Speed::Max, look)?;
        player.mapper.is_minimap_hidden = true;
        Ok(player)
    }
}

/// Life in Life needs HashLife, whatever the choice.
pub fn engines_for_films(gpu: &Gpu, engine: EngineChoice) -> Engines {
    Engines { dense: engine.on(gpu), hashlife: HashLifeUse::WhenBetter }
}

impl Screening {
    pub fn new(target: Target, engine: EngineChoice, show: Show) -> Self {
        let projector = Projector::new(target, engine);
        let playing = match &show.programme {
            Programme::Tour(look) => {
                let is_on_real_gpu =
                    projector.engines.dense.gpu().is_some_and(|it| !it.is_software());
                Playing::Film(FilmShow::new(Arc::new(film::tour(*look, is_on_real_gpu))))
            }
            Programme::Film(film) | Programme::Preview(film) => {
                Playing::Film(FilmShow::new(film.clone()))
            }
            Programme::Wall(playlist) => Playing::Wall(Box::new(Wall::new(playlist.clone()))),
        };
        Self { show, is_paused: false, projector, playing }
    }

    /// Goes on with another device or engine, after this one has failed.
    pub fn move_to(&mut self, target: Target, engine: EngineChoice) {
        self.projector = Projector::new(target, engine);
        match &mut self.playing {
            Playing::Film(film) => film.drop_players(),
            Playing::Wall(wall) => wall.drop_players(),
        }
    }

    pub fn film(&self) -> Option<&Arc<Film>> {
        if let Playing::Film(show) = &self.playing { Some(&show.film) } else { None }
    }

    pub fn is_preview(&self) -> bool {
        matches!(self.show.programme, Programme::Preview(_))
    }

    /// For a preview whose film has been edited.
    pub fn follow(&mut self, film: &Arc<Film>) {
        if let Playing::Film(show) = &mut self.playing {
            show.replace(film);
        }
    }

    pub fn status(&self) -> Status<'_> {
        let (film, visitor_paints) = match &self.playing {
            Playing::Film(show) => (Some((&*show.film, show.time)), None),
            Playing::Wall(wall) => (None, wall.is_visited().then_some(wall.visitor.paints)),
        };
        Status { show: &self.show, is_paused: self.is_paused, film, visitor_paints }
    }

    /// The player of the uppermost picture.
    pub fn player(&self) -> Option<&Player> {
        match &self.playing {
            Playing::Film(film) => film.player(),
            Playing::Wall(wall) => wall.player(),
        }
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused ^= true;
        if let Playing::Film(film) = &mut self.playing
            && film.is_over()
        {
            film.seek(0.0);
        }
    }

    pub fn skip_scene(&mut self) {
        match &mut self.playing {
            Playing::Film(film) => film.skip_scene(),
            Playing::Wall(wall) => wall.skip(),
        }
    }

    /// Pauses a film at an instant.
    pub fn scrub(&mut self, time: f64) {
        if let Playing::Film(film) = &mut self.playing {
            self.is_paused = true;
            film.seek(time.clamp(0.0, (film.film.length() - 0.01).max(0.0)));
        }
    }

    /// Gives the wall what a visitor does with the pointer. A film takes no notice.
    pub fn visit(&mut self, command: &Command, now: f64) {
        if let Playing::Wall(wall) = &mut self.playing {
            wall.visit(command, now);
        }
    }

    /// Whether a film that is played once has come to its end.
    pub fn has_ended(&self) -> bool {
        let is_over = matches!(&self.playing, Playing::Film(film) if film.is_over());
        is_over && !self.show.repeats && !self.is_preview()
    }

    /// Does a frame's work. Also says whether the next frame would differ.
    pub fn play(&mut self, turn: Turn) -> Result<(Vec<Picture>, bool), WorldError> {
        let other = Language::ALL.into_iter().map(|it| it.1).filter(|&it| it != turn.language);
        let languages = Vec::from_iter(
            [turn.language].into_iter().chain(other.filter(|_| self.show.is_bilingual)),
        );
        let is_preview = self.is_preview();
        // A longer frame is a stall, and must not skip part of a move.
        let turn =
            Turn { elapsed: if self.is_paused { 0.0 } else { turn.elapsed.min(0.2) }, ..turn };
        match &mut self.playing {
            Playing::Film(film) => {
                if film.is_over() && self.show.repeats {
                    film.seek(0.0);
                }
                let (pictures, has_work) = film.play(&self.projector, turn, &languages)?;
                self.is_paused |= is_preview && film.is_over();
                Ok((pictures, has_work || !self.is_paused))
            }
            Playing::Wall(wall) => {
                let manner = (self.is_paused, self.show.is_locked);
                Ok((wall.play(&self.projector, turn, &languages, manner)?, true))
            }
        }
    }
}
