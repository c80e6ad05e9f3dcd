//! What is done under each rule, and what is measured afterwards.

use bytemuck::{Pod, Zeroable};

use crate::life::reference::Reference;
use crate::life::{Density, Edges, Pattern, Rule, Size, Soup};
use crate::units::grouped;

/// A soup that fills a torus, and the generations for which it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Experiment {
    soup: Soup,
    generations: u32,
}

/// An experiment that would take many hours under all the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooMuch {
    #[error("a {0} soup is too large for an atlas: the most is {most} cells a side", most = Experiment::MAX_SIDE)]
    Size(Size),
    #[error("an atlas of a {size} soup can run for {} generations at most", grouped(*most))]
    Generations { size: Size, most: u32 },
}

/// The last generation under one rule, in numbers of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Reading {
    pub population: u32,
    /// Those that the last step changed.
    pub changed: u32,
    /// Those that differ from two steps before, or from the soup if there were fewer. Blinkers and a
    /// flashing background do not count here.
    pub active: u32,
}

impl Experiment {
    pub const DEFAULT_SIZE: Size = Size::square(64);
    pub const DEFAULT_GENERATIONS: u32 = 100;
    pub const MAX_SIDE: u32 = 1024;
    /// The most words of 64 cells that are stepped under one rule.
    const MAX_WORDS: u32 = 1 << 24;

    pub fn new(soup: Soup, generations: u64) -> Result<Self, TooMuch> {
        let size = soup.size;
        if size.width.max(size.height) > Self::MAX_SIDE {
            return Err(TooMuch::Size(size));
        }
        // A generation of a tiny soup has a fixed cost too.
        let most = Self::MAX_WORDS / (size.width.div_ceil(64) * size.height).max(64);
        let generations = u32::try_from(generations).ok().filter(|&count| count <= most);
        Ok(Self { soup, generations: generations.ok_or(TooMuch::Generations { size, most })? })
    }

    /// The one with the default size, density and generations.
    pub fn with_seed(seed: u64) -> Self {
        let soup = Soup::new(seed, Density::DEFAULT, Self::DEFAULT_SIZE);
        Self { soup, generations: Self::DEFAULT_GENERATIONS }
    }

    pub fn soup(&self) -> Soup {
        self.soup
    }

    pub fn generations(&self) -> u32 {
        self.generations
    }

    /// The cells of the torus.
    pub fn area(&self) -> u32 {
        self.soup.size.width * self.soup.size.height
    }

    /// Runs it on the naive engine, which the kernels are checked against.
    pub(super) fn on_reference(&self, rule: Rule) -> Reading {
        let first = self.soup.to_pattern();
        let mut engine = Reference::new(rule, Edges::Torus, self.soup.size.centred(), &first);
        let mut recent = [first.clone(), first.clone(), first];
        for left in (0..self.generations).rev() {
            engine.step();
            if left < 3 {
                recent.rotate_right(1);
                recent[0] = engine.to_pattern();
            }
        }
        let [last, previous, before] = &recent;
        Reading {
            population: last.population() as u32,
            changed: differing(last, previous),
            active: differing(last, before),
        }
    }
}

/// The number of cells that are alive in just one of two patterns.
fn differing(one: &Pattern, other: &Pattern) -> u32 {
    one.symmetric_difference(other).population() as u32
}
