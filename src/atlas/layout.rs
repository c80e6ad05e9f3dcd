//! Where each rule lies on the map.
//!
//! Nine of a rule's 18 digits decide its row, and the other nine its column. Both run through a Gray
//! code, so tiles that share a side differ in just one digit. The digits that matter most change
//! least often, which gathers like rules into continents. With all births on one axis and all
//! survivals on the other, those would be drawn out into stripes.

use std::fmt;

use crate::life::Rule;
use Digit::{Birth, Survival};

/// A place on the map, counted from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub x: u32,
    pub y: u32,
}

/// A number of neighbours that a rule may list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digit {
    Birth(u32),
    Survival(u32),
}

impl Digit {
    /// Its place in [`Rule::bits`].
    fn bit(self) -> u32 {
        match self {
            Birth(neighbours) => neighbours,
            Survival(neighbours) => 9 + neighbours,
        }
    }

    pub fn is_in(self, rule: Rule) -> bool {
        (rule.bits() >> self.bit()) & 1 == 1
    }
}

/// Such as `B3` or `S2`.
impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Birth(neighbours) => write!(f, "B{neighbours}"),
            Survival(neighbours) => write!(f, "S{neighbours}"),
        }
    }
}

/// The digits that change along one side of the map, starting with the one that changes only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis(pub [Digit; 9]);

impl Axis {
    /// The odd births and the even survivals.
    #[rustfmt::skip]
    pub const ACROSS: Self = Self([
        Survival(6), Survival(8), Birth(1), Birth(3), Survival(4), Birth(5), Survival(2), Birth(7), Survival(0),
    ]);
    /// The even births and the odd survivals.
    #[rustfmt::skip]
    pub const DOWN: Self = Self([
        Survival(5), Survival(7), Birth(2), Birth(0), Birth(4), Birth(6), Survival(3), Survival(1), Birth(8),
    ]);

    /// The digits of a row or a column, as a part of [`Rule::bits`].
    fn bits_at(self, position: u32) -> u32 {
        let gray = position ^ (position >> 1);
        let digits = self.0.iter().rev().enumerate();
        digits.map(|(place, digit)| ((gray >> place) & 1) << digit.bit()).sum()
    }

    fn position_of(self, rule: Rule) -> u32 {
        // Each bit of a position is the parity of the Gray code's bits up to there.
        self.0
            .iter()
            .fold(0, |high, digit| (high << 1) | ((high & 1) ^ u32::from(digit.is_in(rule))))
    }
}

impl Tile {
    /// The tiles across the map, and down it.
    pub const SIDE: u32 = 512;
    pub const COUNT: usize = (Self::SIDE * Self::SIDE) as usize;

    pub fn of(rule: Rule) -> Self {
        Self { x: Axis::ACROSS.position_of(rule), y: Axis::DOWN.position_of(rule) }
    }

    pub fn rule(self) -> Rule {
        let bits = Axis::ACROSS.bits_at(self.x) | Axis::DOWN.bits_at(self.y);
        Rule::from_masks(bits as u16, (bits >> 9) as u16)
    }

    /// Its number in reading order.
    pub fn index(self) -> usize {
        (self.y * Self::SIDE + self.x) as usize
    }

    pub fn at(index: usize) -> Self {
        Self { x: index as u32 % Self::SIDE, y: index as u32 / Self::SIDE }
    }

    /// The tile so far to the right and down. Opposite borders differ in one digit too, so it wraps.
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        let wrap = |position: u32, step| position.wrapping_add_signed(step) % Self::SIDE;
        Self { x: wrap(self.x, dx), y: wrap(self.y, dy) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_one_tile_and_differs_from_its_neighbours_in_one_digit() {
        for (index, tile) in (0..Tile::COUNT).map(Tile::at).enumerate() {
            assert_eq!(Tile::of(tile.rule()).index(), index);
            for other in [tile.moved(-1, 0), tile.moved(0, 1)] {
                assert_eq!((tile.rule().bits() ^ other.rule().bits()).count_ones(), 1);
            }
        }
    }
}
