//! Picks rules at random that neither die nor boil.
//!
//! Each candidate runs a soup, and is looked at a few times. It passes if each look shows both
//! places that keep changing and places that are calm. Nearly all fail within a few dozen generations.

use std::time::Duration;

use web_time::Instant;

use super::Specimen;
use crate::life::{Density, Pattern, Rule, Size, Soup};

/// The torus of the first trial, and that of the second. Under many rules, boiling patches stay
/// small on a small torus, and on a large one they meet and take over.
const SIZES: [Size; 2] = [Size::new(64, 128), Size::square(256)];
/// The side of the squares that count as moving or as calm.
const SQUARE: usize = 8;
/// A square moves if it differs after this many generations, by which most oscillators are back.
const INTERVAL: u32 = 24;
/// The generations before each look, and the greatest share of the squares that may then move. All
/// may at first, since even Life takes a while to calm down.
const LOOKS: [(u32, f32); 4] = [(12, 1.0), (24, 0.97), (120, 0.85), (360, 0.75)];
const LEAST_MOVING: f32 = 0.08;
/// The greatest share of the cells that one step may change.
const MOST_CHANGED: f32 = 0.25;
/// Only some dozens of rules pass, so this many of the latest picks are not picked again.
const REMEMBERED: usize = 12;

/// An endless search for rules that are worth watching on a soup of the default density.
pub struct Surprise {
    random: fastrand::Rng,
    soups: [Pattern; 2],
    /// The latest picks, the newest first.
    recent: Vec<Rule>,
}

impl Surprise {
    /// The same seed gives the same rules.
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), soups: sow(seed), recent: Vec::new() }
    }

    /// Tries rules for about so long, and at least one. Gives the first that passes, unless it is Life.
    pub fn work(&mut self, slice: Duration) -> Option<Rule> {
        let started = Instant::now();
        loop {
            // B0 makes the background flash, and B1 leaves no empty space. Nor does B2, but it makes
            // fine mazes, so it gets a few turns.
            let unwanted = if self.random.u8(..4) == 0 { 0b011 } else { 0b111 };
            let rule = Rule::from_masks(self.random.u16(..) & !unwanted, self.random.u16(..));
            if rule != Rule::LIFE && !self.recent.contains(&rule) && self.passes(rule) {
                self.recent.insert(0, rule);
                self.recent.truncate(REMEMBERED);
                // Rules that are on the brink pass on some soups only.
                self.soups = sow(self.random.u64(..));
                return Some(rule);
            }
            if started.elapsed() >= slice {
                return None;
            }
        }
    }

    fn passes(&self, rule: Rule) -> bool {
        let mut trials = self.soups.iter().zip(SIZES);
        trials.all(|(soup, size)| stays_lively(Specimen::of_cells(soup, size, rule)))
    }
}

fn stays_lively(mut specimen: Specimen) -> bool {
    let width = specimen.size().width as usize;
    LOOKS.into_iter().all(|(wait, most_moving)| {
        specimen.advance(wait);
        if specimen.is_at_rest() {
            return false;
        }
        let before = specimen.cells();
        specimen.advance(1);
        if changed_share(&before, &specimen.cells(), width, 1) > MOST_CHANGED {
            return false;
        }
        specimen.advance(INTERVAL - 1);
        let moving = changed_share(&before, &specimen.cells(), width, SQUARE);
        (LEAST_MOVING..=most_moving).contains(&moving)
    })
}

fn sow(seed: u64) -> [Pattern; 2] {
    SIZES.map(|size| Soup::new(seed, Density::DEFAULT, size).to_pattern())
}

/// The share of the squares of this side in which over a tenth of the cells differ. Fewer may be
/// only a small oscillator.
fn changed_share(before: &[bool], after: &[bool], width: usize, side: usize) -> f32 {
    let area = side * side;
    let mut squares = vec![0; before.len() / area];
    for index in (0..before.len()).filter(|&index| before[index] != after[index]) {
        squares[index / width / side * (width / side) + index % width / side] += 1;
    }
    squares.iter().filter(|&&count| count > area / 10).count() as f32 / squares.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn life_passes_and_rules_that_die_freeze_or_boil_do_not() {
        let passes = |rule: &str| Surprise::new(1).passes(rule.parse().unwrap());
        assert!(passes("life"));
        assert!(!["B/S", "B3/S2", "maze", "vote", "seeds", "34 life"].into_iter().any(passes));
    }

    #[test]
    fn a_pick_has_no_b0_and_stays_lively_on_another_soup() {
        let mut surprise = Surprise::new(1);
        for _ in 0..4 {
            let rule =
                std::iter::repeat_with(|| surprise.work(Duration::ZERO)).flatten().next().unwrap();
            let mut specimen =
                Specimen::new(Soup::new(9, Density::DEFAULT, Size::square(192)), rule);
            specimen.advance(300);
            let before = specimen.cells();
            specimen.advance(2);
            let active = before.iter().zip(specimen.cells()).filter(|(a, b)| **a != *b).count();
            assert!(!rule.has_b0() && (50..before.len() / 3).contains(&active), "{rule}: {active}");
        }
    }
}
