//! Which rules take one grid to another.

use crate::analysis::{self, Board};
use crate::api::Error;
use crate::api::pattern::{Pattern, Space};
use crate::api::rule::Rule;
use crate::life::{Rect, Size};

/// What two grids show about the rule between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInference {
    /// How many of the 2^18 rules fit.
    pub count: u32,
    /// The rule that fits and differs from Life in the fewest digits.
    pub nearest_to_life: Option<Rule>,
    /// What is known of births.
    pub birth: RuleDigits,
    /// What is known of survival.
    pub survival: RuleDigits,
    /// If no rule fits: two cells, as (x, y), with the same state and count that go different ways.
    pub contradiction: Option<[(i64, i64); 2]>,
}

/// Counts of live neighbours, ascending. Those in neither list are free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleDigits {
    /// A rule must have these.
    pub required: Vec<u32>,
    /// A rule must not have these.
    pub forbidden: Vec<u32>,
}

/// Finds the rules under which `before` becomes `after` in one step, on a grid. Their own rules and
/// edges play no part.
///
/// Cells that have a position keep it. A file that gives none must draw a grid of just this size,
/// blank rows and columns included. Nothing is centred, since that would change the answer.
///
/// # Errors
/// If the space is open or has over 2^24 cells, or a pattern does not lie on it in one of these ways.
pub fn infer_rule(before: &Pattern, after: &Pattern, space: Space) -> Result<RuleInference, Error> {
    let (size, wraps) = space.bounded("inferring a rule")?;
    let (before, after) = (board(before, size, wraps)?, board(after, size, wraps)?);
    let found = analysis::infer_rule(&before, &after).map_err(Error::refusal)?;
    let digits = |analysis::Digits { required, forbidden }| RuleDigits { required, forbidden };
    Ok(RuleInference {
        count: found.count(),
        nearest_to_life: found.nearest_to_life().map(Rule),
        contradiction: found.contradiction.map(|both| both.map(|it| before.cell_at(it.square))),
        birth: digits(found.birth),
        survival: digits(found.survival),
    })
}

fn board(Pattern { file }: &Pattern, size: Size, wraps: bool) -> Result<Board, Error> {
    let cells = if file.has_position {
        file.cells.clone()
    } else if file.drawn_grid().and_then(Rect::size) == Some(size) {
        file.clone().placed_as_drawn(size).map_err(Error::invalid)?
    } else {
        return Err(Error::invalid(format!(
            "a pattern gives no position and draws no {size} grid. Write out its blank rows and columns"
        )));
    };
    Board::new(size, wraps, &cells).map_err(Error::refusal)
}
