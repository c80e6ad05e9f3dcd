//! The reasons why an analysis is refused before any work is done.

use crate::life::{Pattern, Rule, Size, Topology};
use crate::units::grouped;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} has B0, so it would fill the endless open plane at once")]
    B0OnOpenPlane(Rule),
    #[error("the pattern does not fit the {0} grid")]
    OutsideGrid(Size),
    #[error("{} live cells are too many to analyse: the most is {}", grouped(*cells), grouped(*most))]
    TooManyCells { cells: u128, most: u64 },
    #[error(
        "{width}x{height} cells are too many to search: the most is {} cells",
        grouped(*most)
    )]
    TooLarge { width: u64, height: u64, most: u64 },
    #[error("the live cells are spread over too large an area to analyse")]
    TooScattered,
    #[error("groups of {cells} cells cannot be listed: they can have from 1 to {most} cells")]
    GroupSize { cells: u32, most: u32 },
    #[error("the pattern is empty, so there is no box to put a margin around")]
    EmptyOnOpenPlane,
    #[error("the grids are {0} and {1}, and must be of one size")]
    DifferentSizes(Size, Size),
}

impl Refusal {
    pub fn check_population(cells: u128, most: u64) -> Result<(), Self> {
        (cells <= most.into()).then_some(()).ok_or(Self::TooManyCells { cells, most })
    }
}

/// Checks that the cells fit the grid, and that a rule with B0 has a bounded one.
pub(super) fn check_world(rule: Rule, topology: Topology, cells: &Pattern) -> Result<(), Refusal> {
    match (topology.size(), cells.bounds()) {
        (None, _) if rule.has_b0() => Err(Refusal::B0OnOpenPlane(rule)),
        (Some(size), Some(live)) if !size.centred().contains(live) => {
            Err(Refusal::OutsideGrid(size))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_area(width: u64, height: u64, most: u64) -> Result<(), Refusal> {
    let fits = width.saturating_mul(height) <= most;
    fits.then_some(()).ok_or(Refusal::TooLarge { width, height, most })
}
