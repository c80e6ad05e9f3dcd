//! The window's settings. `docs/state.md` describes version 1.

use serde::{Deserialize, Serialize};

use super::versioned::{self, Unreadable, ensure, named};
use crate::engine::EngineChoice;
use crate::life::Density;
use crate::locale::Language;
use crate::view::{Look, Mode, Palette};

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    /// Infinite for as fast as the engine goes.
    pub generations_per_sec: f64,
    /// The look as it was chosen: see [`Self::shown_look`]. Flashing is never kept, and must be
    /// asked for each time.
    pub look: Look,
    /// The user's own colours. They are kept while a named palette is in use.
    pub own_palette: Option<Palette>,
    /// The Paper mode's own colours. Those for a dark background would not suit it.
    pub paper_palette: Palette,
    /// The density of a random fill.
    pub density: Density,
    pub has_seen_hint: bool,
    /// Whether the lesson view fills the window.
    pub shows_lesson: bool,
    pub engine: EngineChoice,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    language: Option<String>,
    speed: Option<f64>,
    colors: String,
    palette: String,
    grid_lines: bool,
    glow: Option<f32>,
    density: f64,
    hint_seen: bool,
    own_palette: Option<String>,
    paper_palette: Option<String>,
    #[serde(default)]
    lesson_shown: bool,
    engine: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            generations_per_sec: 60.0,
            look: Look::default(),
            own_palette: None,
            paper_palette: Palette::default(),
            density: Density::DEFAULT,
            has_seen_hint: false,
            shows_lesson: false,
            engine: EngineChoice::Auto,
        }
    }
}

impl Settings {
    /// How the world is drawn.
    pub fn shown_look(&self) -> Look {
        match self.look.mode {
            Mode::Paper => Look { palette: self.paper_palette, ..self.look },
            _ => self.look,
        }
    }

    /// Draws the present mode in these colours, and keeps them if they are the user's own.
    pub fn set_palette(&mut self, palette: Palette) {
        match self.look.mode {
            Mode::Paper => self.paper_palette = palette,
            _ if palette.name().is_some() => self.look.palette = palette,
            _ => (self.look.palette, self.own_palette) = (palette, Some(palette)),
        }
    }

    /// The palettes that have an effect in the present mode, with their names. Plain and Paper
    /// ignore the named ones, and Paper has a pair of colours of its own.
    pub fn palettes(&self) -> Vec<(&'static str, Palette)> {
        let own = self.own_palette.map(|palette| ("own", palette));
        match self.look.mode {
            Mode::Paper => Vec::new(),
            Mode::Plain => Vec::from_iter(own),
            _ => Palette::NAMED.into_iter().chain(own).collect(),
        }
    }

    /// Goes on to the next of [`Self::palettes`], and from the last back to the default.
    pub fn next_palette(&mut self) {
        let all = self.palettes();
        let next = all.iter().position(|it| it.1 == self.look.palette).map_or(0, |index| index + 1);
        self.look.palette = all.get(next).map(|it| it.1).unwrap_or_default();
    }

    /// These settings, with what has changed from `old` to `new`. So an option on the command
    /// line is not kept, and two windows do not undo each other's choices.
    pub fn with_changes(self, old: Self, new: Self) -> Self {
        macro_rules! merged {
            ($($field:ident).+) => {
                if old.$($field).+ == new.$($field).+ { self.$($field).+ } else { new.$($field).+ }
            };
        }
        Self {
            language: merged!(language),
            generations_per_sec: merged!(generations_per_sec),
            look: Look {
                mode: merged!(look.mode),
                palette: merged!(look.palette),
                grid_lines: merged!(look.grid_lines),
                glow: merged!(look.glow),
                flash: false,
                is_bare: false,
            },
            own_palette: merged!(own_palette),
            paper_palette: merged!(paper_palette),
            density: merged!(density),
            shows_lesson: merged!(shows_lesson),
            has_seen_hint: merged!(has_seen_hint),
            engine: merged!(engine),
        }
    }

    pub(super) fn write(self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let stored = Stored {
            version: VERSION,
            language: self.language.map(|language| language.code().to_owned()),
            speed: Some(self.generations_per_sec).filter(|rate| rate.is_finite()),
            colors: self.look.mode.name().to_owned(),
            palette: self.look.palette.to_string(),
            grid_lines: self.look.grid_lines,
            glow: Some(self.look.glow),
            density: self.density.fraction(),
            hint_seen: self.has_seen_hint,
            own_palette: self.own_palette.map(|palette| palette.to_string()),
            paper_palette: Some(self.paper_palette.to_string()),
            lesson_shown: self.shows_lesson,
            engine: Some(self.engine.name().to_owned()),
        };
        writeln!(out, "{}", serde_json::to_string_pretty(&stored)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let stored: Stored = versioned::parse(bytes, VERSION)?;
        ensure(stored.speed.is_none_or(|rate| (0.01..=1e9).contains(&rate)))?;
        let (mode, palette) = (named(&Mode::ALL, &stored.colors)?, stored.palette.parse()?);
        let glow = stored.glow.unwrap_or(Look::default().glow);
        ensure(Look::GLOWS.contains(&glow))?;
        let parse = |text: Option<String>| text.map(|text| text.parse::<Palette>()).transpose();
        // Older files have only `palette`. If that is not a named one, it is the user's own.
        let own = Some(palette).filter(|palette: &Palette| palette.name().is_none());
        let on_paper = own.filter(|_| mode == Mode::Paper);
        Ok(Self {
            language: stored.language.map(|code| named(&Language::ALL, &code)).transpose()?,
            generations_per_sec: stored.speed.unwrap_or(f64::INFINITY),
            look: Look {
                mode,
                palette,
                grid_lines: stored.grid_lines,
                glow,
                flash: false,
                is_bare: false,
            },
            own_palette: parse(stored.own_palette)?.or(own),
            paper_palette: parse(stored.paper_palette)?.or(on_paper).unwrap_or_default(),
            shows_lesson: stored.lesson_shown,
            density: Density::new(stored.density).ok_or(Unreadable::Damaged)?,
            has_seen_hint: stored.hint_seen,
            engine: stored
                .engine
                .map_or(Ok(EngineChoice::Auto), |name| named(&EngineChoice::ALL, &name))?,
        })
    }
}
