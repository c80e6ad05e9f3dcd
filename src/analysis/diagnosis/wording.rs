//! Explains a square and a diagnosis, for the command and for the lesson alike.

use super::fault::Fault;
use super::{Diagnosis, Generation, Step};
use crate::analysis::{Board, Change, Square};
use crate::life::Rule;
use crate::locale::{Language, tr};

impl Diagnosis {
    /// One sentence: that all the grids are right, or which is the first that is not.
    pub fn verdict(&self, grids: &[Generation], language: Language) -> String {
        match &self.mistake {
            Some((index, step)) => step.verdict(grids[*index].number, language),
            None => {
                let [first, last] = [0, grids.len() - 1].map(|index| grids[index].number);
                tr!(language, "diagnosis-right", first, last)
            }
        }
    }

    /// A heading and a paragraph for each cause, or else what to try next. `wraps` says which edges
    /// the program should have.
    pub fn advice(&self, wraps: bool, language: Language) -> Vec<String> {
        if self.mistake.is_none() {
            return Vec::from_iter(
                self.is_inconclusive.then(|| tr!(language, "diagnosis-too-simple")),
            );
        }
        if self.causes.is_empty() && !self.is_thorough {
            return vec![tr!(language, "diagnosis-too-long")];
        }
        let heading = tr!(language, "diagnosis-causes", count = self.causes.len());
        let causes = self.causes.iter().map(|faults| {
            let texts = faults.iter().map(|fault| fault.text(self.rule, wraps, language));
            let both = |first: String, second: String| {
                tr!(language, "diagnosis-two-faults", first, second)
            };
            format!("• {}", texts.reduce(both).unwrap_or_default())
        });
        [heading].into_iter().chain(causes).collect()
    }
}

impl Step {
    /// Whether the grid of this generation follows from the one before, and if not, where it differs.
    pub fn verdict(&self, generation: u64, language: Language) -> String {
        let Some(&square) = self.wrong.first() else {
            return tr!(language, "diagnosis-step-right", generation);
        };
        let (name, count) = (square.to_string(), self.wrong.len());
        let cell = match self.expected.is_alive(square) {
            true => tr!(language, "diagnosis-should-live", square = name),
            false => tr!(language, "diagnosis-should-be-dead", square = name),
        };
        tr!(language, "diagnosis-wrong", generation, count, cell)
    }
}

impl Fault {
    /// What the program does, and how to mend it. `rule` and `wraps` are what it should follow.
    pub fn text(self, rule: Rule, wraps: bool, language: Language) -> String {
        let (id, meant) = (format!("fault-{}", self.id()), if wraps { "torus" } else { "dead" });
        match self {
            Self::SomeEdges(sides) => {
                let names = sides.names().map(|side| tr!(language, format!("fault-side-{side}")));
                tr!(language, format!("{id}-{meant}"), sides = Vec::from_iter(names).join(", "))
            }
            Self::OtherEdges => tr!(language, format!("{id}-{meant}")),
            Self::MissesNeighbour(index) => {
                tr!(language, id, place = tr!(language, format!("fault-neighbour-{index}")))
            }
            Self::OtherRule(other) => {
                let digits =
                    [false, true].into_iter().flat_map(|it| (0..=8u32).map(move |n| (it, n)));
                let differing = digits.filter(|&(it, n)| other.next(it, n) != rule.next(it, n));
                let cases = differing.map(|(alive, count)| {
                    let id = match (alive, other.next(alive, count)) {
                        (false, false) => "fault-stays-dead",
                        (false, true) => "fault-is-born",
                        (true, false) => "fault-dies",
                        (true, true) => "fault-survives",
                    };
                    tr!(language, id, count)
                });
                tr!(language, id, other, rule, cases = Vec::from_iter(cases).join(" "))
            }
            _ => tr!(language, id),
        }
    }
}

/// Such as "A1 has 3 neighbours: B1, A2, B2."
pub fn explain_neighbours(board: &Board, square: Square, language: Language) -> String {
    let names = Vec::from_iter(board.neighbours(square).map(|neighbour| neighbour.to_string()));
    let (square, count) = (square.to_string(), names.len());
    tr!(language, "lesson-neighbours", square, count, names = names.join(", "))
}

/// Such as "A1 is dead and has 3 live neighbours, so it is born."
pub fn explain_change(board: &Board, square: Square, rule: Rule, language: Language) -> String {
    let needed = list_counts(rule, board.is_alive(square), language);
    let id = match (board.change(square, rule), needed.is_empty()) {
        (Change::Birth, _) => "lesson-birth",
        (Change::Survival, _) => "lesson-survival",
        (Change::StaysDead, false) => "lesson-stays-dead",
        (Change::StaysDead, true) => "lesson-never-born",
        (Change::Isolation, _) => "lesson-isolation",
        (Change::Overcrowding, _) => "lesson-overcrowding",
        (Change::OtherDeath, false) => "lesson-other-death",
        (Change::OtherDeath, true) => "lesson-never-survives",
    };
    tr!(language, id, square = square.to_string(), count = board.live_neighbours(square), needed)
}

/// The counts that leave a cell alive, such as "2 or 3". Empty if there are none.
fn list_counts(rule: Rule, alive: bool, language: Language) -> String {
    let mut counts = Vec::from_iter(rule.counts(alive).map(|n| n.to_string()));
    let last = counts.pop().unwrap_or_default();
    match counts.is_empty() {
        true => last,
        false => tr!(language, "lesson-or", first = counts.join(", "), last),
    }
}
