//! Sorts readings into a few outcomes, and gives them colours and words.

use super::Reading;
use crate::locale::{Phrase, phrase};

/// Below this share of active cells, a world has nearly come to rest.
const LIVELY_FROM: f32 = 0.01;
/// From this share on, it is noise. In pure noise, up to half the cells are active.
const BOILS_FROM: f32 = 0.15;

/// What a soup has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No cell is left, or comes back.
    Dies,
    /// Every cell is alive, and stays so.
    Fills,
    /// Little moves, or it only blinks in place.
    Freezes,
    /// It is nearly the same every other generation, but most cells change at each step.
    Flashes,
    /// Some of it keeps changing, and the rest is calm.
    Lively,
    /// It changes everywhere.
    Boils,
}

impl Outcome {
    pub const ALL: [Self; 6] =
        [Self::Dies, Self::Fills, Self::Freezes, Self::Flashes, Self::Lively, Self::Boils];

    /// `area` is the number of cells of the torus.
    pub fn of(Reading { population, changed, active }: Reading, area: u32) -> Self {
        match active as f32 / area as f32 {
            _ if changed == 0 && population == 0 => Self::Dies,
            _ if changed == 0 && population == area => Self::Fills,
            BOILS_FROM.. => Self::Boils,
            _ if 2 * changed > area => Self::Flashes,
            LIVELY_FROM.. => Self::Lively,
            _ => Self::Freezes,
        }
    }

    pub fn id(self) -> &'static str {
        ["dies", "fills", "freezes", "flashes", "lively", "boils"][self as usize]
    }

    /// A word, such as "Freezes".
    pub fn title(self) -> Phrase {
        phrase!(format!("outcome-{}", self.id()))
    }

    /// What that means, in a few words.
    pub fn meaning(self) -> Phrase {
        phrase!(format!("outcome-{}-meaning", self.id()))
    }

    /// Its typical colour, in sRGB.
    pub fn colour(self) -> [u8; 3] {
        self.shade(0.5)
    }

    /// The colour for live cells that have had this outcome, on a dark ground.
    pub fn brightest(self) -> [u8; 3] {
        self.shade(if matches!(self, Self::Lively | Self::Boils) { 0.0 } else { 1.0 })
    }

    /// Its colours on the map, for `level` from 0 to 1.
    pub fn shade(self, level: f32) -> [u8; 3] {
        let [from, to]: [[u8; 3]; 2] = match self {
            Self::Dies => [[6, 8, 18]; 2],
            Self::Fills => [[176, 214, 232]; 2],
            Self::Freezes => [[16, 46, 104], [84, 176, 220]],
            Self::Flashes => [[72, 54, 140], [150, 110, 210]],
            Self::Lively => [[255, 240, 170], [250, 160, 44]],
            Self::Boils => [[196, 78, 46], [44, 12, 36]],
        };
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * level;
        std::array::from_fn(|channel| mix(from[channel], to[channel]).round() as u8)
    }
}

/// The colour of a tile. A frozen world is the lighter the fuller it is, and the others vary with
/// their activity.
pub fn shade(reading: Reading, area: u32) -> [u8; 3] {
    let outcome = Outcome::of(reading, area);
    let [alive, active] = [reading.population, reading.active].map(|it| it as f32 / area as f32);
    let level = match outcome {
        Outcome::Dies | Outcome::Fills | Outcome::Freezes => alive,
        Outcome::Flashes => (active / BOILS_FROM).sqrt(),
        Outcome::Lively => (active - LIVELY_FROM) / (BOILS_FROM - LIVELY_FROM),
        Outcome::Boils => ((active - BOILS_FROM) / (0.5 - BOILS_FROM)).powf(0.7),
    };
    outcome.shade(level.clamp(0.0, 1.0))
}
