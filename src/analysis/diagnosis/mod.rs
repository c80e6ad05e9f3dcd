//! Finds where a Life program of one's own goes wrong, from the grids that it printed.
//!
//! [`diagnose`] compares each [`Generation`] with what follows from the one before it. For the first
//! that differs it looks for a cause: it simulates programs that have a usual [`Fault`], or two, and
//! names only those that would have printed every one of the grids. `wording.rs` explains the result.

mod fault;
mod grids;
mod program;
#[cfg(test)]
mod tests;
mod wording;

pub use fault::Fault;
pub use grids::{Generation, Unusable, generations_of};
pub use wording::{explain_change, explain_neighbours};

use super::{Board, Square};
use crate::life::Rule;
use program::Program;

/// Each of some 200 programs has to take the wrong step. If that has more cell updates than this, only
/// those with the commonest faults are tried.
const LONGEST_SEARCHED_STEP: u64 = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub rule: Rule,
    /// The first step that is wrong, and the index of the grid that it leads to.
    pub mistake: Option<(usize, Step)>,
    /// The explanations that fit. Each is one fault, or several together.
    pub causes: Vec<Vec<Fault>>,
    /// Whether every usual fault has been tried.
    pub is_thorough: bool,
    /// Whether the grids are right, and yet a program with a usual fault would print them too.
    pub is_inconclusive: bool,
}

/// One of the program's grids, beside the right one.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The generation just before it. If that was not printed, it is computed from the last that was.
    pub before: Board,
    pub expected: Board,
    /// The squares in which the program's grid differs, in reading order.
    pub wrong: Vec<Square>,
}

impl Step {
    pub fn between(from: &Generation, to: &Generation, rule: Rule) -> Self {
        let before = (from.number + 1..to.number).fold(from.board.clone(), |it, _| it.next(rule));
        let expected = before.next(rule);
        let differs = |&square: &Square| expected.is_alive(square) != to.board.is_alive(square);
        Self { wrong: expected.squares().filter(differs).collect(), before, expected }
    }
}

/// There must be two grids or more, in order, and of one size and kind of edges.
pub fn diagnose(grids: &[Generation], rule: Rule) -> Diagnosis {
    let steps = grids.windows(2).map(|pair| Step::between(&pair[0], &pair[1], rule));
    let mistake = (1..).zip(steps).find(|(_, step)| !step.wrong.is_empty());
    let right = Program::right(rule, grids[0].board.wraps);
    // Most programs fail at the wrong step, so that is tried first.
    let first = mistake.as_ref().map_or(1, |(index, _)| *index);
    let fits = |faults: &[Fault]| {
        let program = right.with(faults);
        (first..grids.len()).chain(1..first).all(|it| program.prints(&grids[it - 1], &grids[it]))
    };
    let generations = grids[first].number - grids[first - 1].number;
    let is_thorough = grids[0].board.size().area() * generations <= LONGEST_SEARCHED_STEP;
    let commonest = || Fault::COMMONEST.into_iter().map(|it| vec![it]).filter(|it| fits(it));
    let causes = match (&mistake, is_thorough) {
        (None, _) => Vec::new(),
        (Some(_), true) => find_causes(grids, right, fits),
        (Some(_), false) => commonest().collect(),
    };
    let is_inconclusive = mistake.is_none() && commonest().next().is_some();
    Diagnosis { rule, mistake, causes, is_thorough, is_inconclusive }
}

/// For grids whose edges are not known. It gives them those that explain them best, and dead ones
/// if both do as well.
pub fn diagnose_with_any_edges(grids: &mut [Generation], rule: Rule) -> Diagnosis {
    let set_edges = |grids: &mut [Generation], wraps| {
        grids.iter_mut().for_each(|grid| grid.board.wraps = wraps);
    };
    let [dead, torus] = [false, true].map(|wraps| {
        set_edges(grids, wraps);
        diagnose(grids, rule)
    });
    let wraps = torus.doubt() < dead.doubt();
    set_edges(grids, wraps);
    if wraps { torus } else { dead }
}

impl Diagnosis {
    /// How far the grids are from right. With a cause, it is the number of its faults. With none,
    /// it is less the later the mistake comes, and the fewer cells it has.
    fn doubt(&self) -> (usize, usize, usize) {
        match (&self.mistake, self.causes.first()) {
            (None, _) => (0, 0, 0),
            (_, Some(faults)) => (faults.len(), 0, 0),
            (Some((index, step)), None) => (usize::MAX, usize::MAX - index, step.wrong.len()),
        }
    }
}

/// The simplest explanations: a usual fault, or else another rule, or else two faults at once.
fn find_causes(
    grids: &[Generation],
    right: Program,
    fits: impl Fn(&[Fault]) -> bool,
) -> Vec<Vec<Fault>> {
    let usual = Fault::usual();
    let with_own_rule = |faults: &[Fault]| {
        let rule = right.with(faults).rule_behind(grids)?;
        Some([faults, &[Fault::OtherRule(rule)]].concat())
    };
    let singles = usual.iter().map(|&fault| vec![fault]).collect();
    let other_rule = Vec::from_iter(with_own_rule(&[]));
    let other_edges_and_rule = Vec::from_iter(with_own_rule(&[Fault::OtherEdges]));
    let pairs = Fault::COMMONEST.iter().flat_map(|&first| {
        let others = usual.iter().filter(move |other| first.goes_with(**other));
        others.map(move |&other| vec![first, other])
    });
    for candidates in [singles, other_rule, other_edges_and_rule, pairs.collect()] {
        let mut causes: Vec<Vec<Fault>> = Vec::new();
        for faults in candidates {
            // Of the variants of one fault, the first that fits is enough.
            let has_id = |fault: &Fault| faults.iter().any(|it| it.id() == fault.id());
            if !causes.iter().any(|known| known.iter().all(has_id)) && fits(&faults) {
                causes.push(faults);
            }
        }
        if !causes.is_empty() {
            return causes;
        }
    }
    Vec::new()
}
