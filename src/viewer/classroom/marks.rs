//! What is written on a board's squares, on the screen and on paper.

use eframe::egui::Color32;

use super::ink::{FOCUS, RIGHT, WRONG};
use crate::analysis::Change;
use crate::locale::{Language, tr};

/// A letter says what happens to a cell, so that colour is only a help.
#[derive(Clone, Copy)]
pub struct Mark {
    id: &'static str,
    pub colour: Color32,
}

impl Mark {
    pub const ALL: [Self; 3] = [
        Self { id: "birth", colour: RIGHT },
        Self { id: "survival", colour: FOCUS },
        Self { id: "death", colour: WRONG },
    ];

    pub fn of(change: Change) -> Option<Self> {
        match change {
            Change::StaysDead => None,
            Change::Birth => Some(Self::ALL[0]),
            Change::Survival => Some(Self::ALL[1]),
            Change::Isolation | Change::Overcrowding | Change::OtherDeath => Some(Self::ALL[2]),
        }
    }

    pub fn letter(self, language: Language) -> String {
        tr!(language, format!("lesson-mark-{}", self.id))
    }

    /// Such as "B: birth".
    pub fn legend(self, language: Language) -> String {
        tr!(language, format!("lesson-legend-{}", self.id), letter = self.letter(language))
    }
}

/// Whether squares show their neighbour counts, and their marks.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    pub counts: bool,
    pub marks: bool,
}
