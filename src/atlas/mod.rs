//! The atlas of rules: what each of the 262,144 B/S rules makes of one soup.
//!
//! A [`Survey`] runs an [`Experiment`] under every rule, a slice at a time, with the kernel of
//! `cpu.rs` or of `gpu.rs`. It fills an [`Atlas`] with a [`Reading`] for each rule, which decides its
//! [`Outcome`] and its colour. [`Tile`] is a rule's place on the map. A [`Specimen`] is one rule's
//! torus, for watching, and a [`Surprise`] looks for a rule that is worth that. This folder may use
//! `life`, `locale`, `cpu`, `gpu` and `engine`.

mod cpu;
mod experiment;
mod gpu;
mod layout;
mod outcome;
mod specimen;
mod surprise;
mod survey;
#[cfg(test)]
mod tests;

pub use experiment::{Experiment, Reading, TooMuch};
pub use layout::{Axis, Tile};
pub use outcome::Outcome;
pub use specimen::Specimen;
pub use surprise::Surprise;
pub use survey::Survey;

use crate::life::Rule;

/// The readings of a survey, as far as it has come.
#[derive(Clone)]
pub struct Atlas {
    pub experiment: Experiment,
    /// Of the first tiles of the map, in reading order.
    readings: Vec<Reading>,
}

impl Atlas {
    /// How many rules have been run. They are the tiles with an [index](Tile::index) below this.
    pub fn done(&self) -> usize {
        self.readings.len()
    }

    pub fn is_complete(&self) -> bool {
        self.done() == Tile::COUNT
    }

    /// `None` if the survey has not come to it.
    pub fn reading(&self, rule: Rule) -> Option<Reading> {
        self.readings.get(Tile::of(rule).index()).copied()
    }

    pub fn outcome(&self, rule: Rule) -> Option<Outcome> {
        self.reading(rule).map(|reading| Outcome::of(reading, self.experiment.area()))
    }

    /// The sRGB colours of the tiles from this index on, in reading order, as far as they are known.
    pub fn colours(&self, first: usize) -> impl Iterator<Item = [u8; 3]> {
        let area = self.experiment.area();
        self.readings.iter().skip(first).map(move |&reading| outcome::shade(reading, area))
    }

    /// How many rules have had each outcome, in the order of [`Outcome::ALL`].
    pub fn totals(&self) -> [u32; Outcome::ALL.len()] {
        let mut totals = [0; Outcome::ALL.len()];
        for &reading in &self.readings {
            totals[Outcome::of(reading, self.experiment.area()) as usize] += 1;
        }
        totals
    }
}
