//! The recipe of a random world.

use crate::api::Error;
use crate::api::pattern::{Space, size};
use crate::api::rule::Rule;
use crate::life::{self, Density, Topology};

/// A rectangle of random cells, centred on the origin.
///
/// The same seed, size and density give the same cells on every machine and in every release, and
/// the same as the command line does. [`World::from_soup`](super::World::from_soup) checks the numbers.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Soup {
    seed: u64,
    width: u32,
    height: u32,
    density: f64,
    pub(super) rule: Rule,
    space: Space,
}

impl Soup {
    /// A soup that fills a torus, with a quarter of its cells alive, under Life.
    pub fn new(seed: u64, width: u32, height: u32) -> Self {
        let (density, space) = (Density::DEFAULT.fraction(), Space::Torus(width, height));
        Self { seed, width, height, density, rule: Rule::LIFE, space }
    }

    /// Sets the share of live cells, from 0 to 1.
    pub fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets the space. The soup keeps its size, and lies in the middle.
    pub fn with_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    pub(super) fn checked(&self) -> Result<(life::Soup, Topology), Error> {
        let (size, topology) = (size("soup", self.width, self.height)?, self.space.topology()?);
        let density = Density::new(self.density).ok_or_else(|| {
            Error::invalid(format!("a density lies from 0 to 1, and {} does not", self.density))
        })?;
        match topology.size().filter(|grid| !grid.centred().contains(size.centred())) {
            Some(grid) => Err(Error::invalid(format!(
                "a {size} soup does not fit a {grid} grid. Give it a larger space"
            ))),
            None => Ok((life::Soup::new(self.seed, density, size), topology)),
        }
    }
}
