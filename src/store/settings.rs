//! The window's settings. `docs/state.md` describes version 1.

use serde::{Deserialize, Serialize};

use super::versioned::{self, Unreadable, ensure, named};
use crate::life::Density;
use crate::locale::Language;
use crate::render::{Look, Mode};

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    /// Infinite for as fast as the device goes.
    pub generations_per_sec: f64,
    /// Flashing is never kept: it must be asked for each time.
    pub look: Look,
    /// That of a random fill.
    pub density: Density,
    pub has_seen_hint: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    language: Option<String>,
    speed: Option<f64>,
    colors: String,
    palette: String,
    grid_lines: bool,
    density: f64,
    hint_seen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            generations_per_sec: 60.0,
            look: Look::default(),
            density: Density::DEFAULT,
            has_seen_hint: false,
        }
    }
}

impl Settings {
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
                flash: false,
            },
            density: merged!(density),
            has_seen_hint: merged!(has_seen_hint),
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
            density: self.density.fraction(),
            hint_seen: self.has_seen_hint,
        };
        writeln!(out, "{}", serde_json::to_string_pretty(&stored)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let stored: Stored = versioned::parse(bytes, VERSION)?;
        ensure(stored.speed.is_none_or(|rate| (0.01..=1e9).contains(&rate)))?;
        Ok(Self {
            language: stored.language.map(|code| named(&Language::ALL, &code)).transpose()?,
            generations_per_sec: stored.speed.unwrap_or(f64::INFINITY),
            look: Look {
                mode: named(&Mode::ALL, &stored.colors)?,
                palette: stored.palette.parse()?,
                grid_lines: stored.grid_lines,
                flash: false,
            },
            density: Density::new(stored.density).ok_or(Unreadable::Damaged)?,
            has_seen_hint: stored.hint_seen,
        })
    }
}
