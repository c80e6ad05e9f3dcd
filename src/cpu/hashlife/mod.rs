//! HashLife, Bill Gosper's algorithm, which steps a regular pattern by millions of generations at once.
//!
//! Space is a quadtree in which equal squares are one node, and a node remembers its own future. A
//! square of *level* n is 2^n cells wide, and a *plane* is the square of all coordinates. A
//! [`Universe`] holds the present plane and its [`Nodes`], within a limit on memory.
//!
//! | File | Its job |
//! |---|---|
//! | `table.rs`, `nodes.rs` | Finding a node by its contents |
//! | `leaf.rs` | The smallest nodes, and the vector code that steps them |
//! | `solver.rs` | The recursion |
//! | `garbage.rs` | Making room |
//! | `shapes.rs`, `patterns.rs` | Editing, measuring, loading and saving |

mod garbage;
mod leaf;
mod nodes;
mod patterns;
mod shapes;
mod solver;
mod table;
#[cfg(test)]
mod tests;

use web_time::Instant;

pub use leaf::{Leaf, Query};
pub use nodes::{Id, Nodes};
pub use shapes::{quarters_of, visit};

use crate::life::{Pattern, Rect, Rule};
use leaf::Kernel;
use solver::{Pause, Solver};

/// A collection that leaves over half the memory in use keeps no futures, and without them the work grows
/// exponentially. A query is given up after so many of those.
const MOST_STARVED_COLLECTIONS: u32 = 200;
const PLANE_LEVEL: u32 = PLANE.width.ilog2();
/// Where a plane lies.
pub const PLANE: Rect = Rect::around_origin(Rect::MAX_COORDINATE);

pub struct Universe<Label = ()> {
    pub nodes: Nodes,
    /// The present plane.
    pub cells: Id,
    /// Another plane to keep.
    pub previous: Option<Id>,
    /// More of them, which go when memory is short.
    pub past: Vec<(Label, Id)>,
    /// The answers that have been computed so far, which is a measure of time on any machine.
    pub work: u64,
    rule: Rule,
    kernel: Kernel,
    max_bytes: u64,
    /// Garbage is collected at this size, if it is the lesser. It rises when too little comes free.
    collect_at: u64,
    /// What an unfinished query needs to go on.
    in_progress: Vec<Id>,
    /// How many of its collections have kept no futures.
    starved: u32,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// To ask again is to go on.
    TimeIsUp,
    MemoryIsFull,
    /// Cells would leave the plane.
    OffThePlane,
}

impl<Label> Universe<Label> {
    /// An empty one. The rule must not have B0. Its garbage is first collected at `collect_at` bytes.
    pub fn new(rule: Rule, max_bytes: u64, collect_at: u64) -> Self {
        Self {
            nodes: Nodes::new(),
            cells: Id::EMPTY,
            previous: None,
            past: Vec::new(),
            work: 0,
            rule,
            kernel: Kernel::new(rule),
            max_bytes: max_bytes.min(Nodes::MAX_BYTES),
            collect_at,
            in_progress: Vec::new(),
            starved: 0,
        }
    }

    pub fn max_bytes(&self) -> u64 {
        self.max_bytes
    }

    pub fn set_max_bytes(&mut self, bytes: u64) {
        self.max_bytes = bytes.min(Nodes::MAX_BYTES);
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if std::mem::replace(&mut self.rule, rule) != rule {
            self.kernel = Kernel::new(rule);
            self.nodes.forget_answers();
        }
    }

    /// The plane of a pattern. Garbage may be collected, which changes all ids.
    pub fn import(&mut self, cells: &Pattern) -> Result<Id, Stop> {
        self.nodes.import(cells, self.max_bytes).or_else(|_| {
            self.in_progress.clear();
            self.collect(&mut [], 0);
            self.nodes.import(cells, self.max_bytes)
        })
    }

    /// The same, even if that takes more memory than it may. The next step then stops.
    pub fn import_anyway(&mut self, cells: &Pattern) -> Id {
        self.import(cells).or_else(|_| self.nodes.import(cells, u64::MAX)).unwrap_or_default()
    }

    /// The plane that answers a query about another. Garbage may be collected, which changes all ids.
    pub fn answer(
        &mut self,
        plane: Id,
        query: Query,
        deadline: Option<Instant>,
    ) -> Result<Id, Stop> {
        // Cells spread by one a generation, and the answer must hold them all.
        let reach = if let Query::Future(power) = query { u32::from(power) + 1 } else { 0 };
        let (mut square, mut level) = (plane, PLANE_LEVEL);
        while level > reach.max(Leaf::LEVEL + 1)
            && let Some(trimmed) = self.nodes.trimmed(square)
        {
            (square, level) = (trimmed, level - 1);
        }
        let wanted = level.max(reach) + 2;
        square = (level..wanted).fold(square, |square, _| self.nodes.padded(square));
        let answer = self.solve(square, wanted, query, deadline)?;
        let padded = (wanted - 1..PLANE_LEVEL).fold(answer, |square, _| self.nodes.padded(square));
        (PLANE_LEVEL..wanted - 1)
            .try_fold(padded, |square, _| self.nodes.trimmed(square))
            .ok_or(Stop::OffThePlane)
    }

    /// The answers to several queries about one plane. One that is left out, or has no room, is empty.
    pub fn answer_all<const N: usize>(
        &mut self,
        plane: Id,
        queries: [Option<Query>; N],
    ) -> [Id; N] {
        let first = self.in_progress.len();
        self.in_progress.push(plane);
        for query in queries {
            let answer =
                query.and_then(|query| self.answer(self.in_progress[first], query, None).ok());
            self.in_progress.push(answer.unwrap_or_default());
        }
        let held = self.in_progress.split_off(first);
        std::array::from_fn(|index| held[1 + index])
    }

    fn solve(
        &mut self,
        mut square: Id,
        level: u32,
        query: Query,
        deadline: Option<Instant>,
    ) -> Result<Id, Stop> {
        // A query that has to wait, such as a long step, loses nothing to the quick ones between.
        let waiting = if deadline.is_some() { 0 } else { self.in_progress.len() };
        let mut starved = if deadline.is_some() { std::mem::take(&mut self.starved) } else { 0 };
        loop {
            if self.nodes.bytes() > self.threshold() {
                self.make_room(&mut square, &mut starved)
                    .inspect_err(|_| self.in_progress.truncate(waiting))?;
            }
            self.in_progress.truncate(waiting);
            let max_bytes = self.threshold();
            let Self { nodes, kernel, in_progress, .. } = self;
            let mut solver =
                Solver { nodes, kernel, in_progress, deadline, max_bytes, computed: 0, checked: 0 };
            let outcome = solver.answer(square, level, query);
            self.work += solver.computed;
            match outcome {
                Ok(answer) => {
                    self.in_progress.truncate(waiting);
                    return Ok(answer);
                }
                Err(Pause::TimeIsUp) => {
                    self.starved = starved;
                    return Err(Stop::TimeIsUp);
                }
                Err(Pause::MemoryIsFull) => {}
            }
        }
    }

    fn threshold(&self) -> u64 {
        self.collect_at.min(self.max_bytes)
    }

    /// Fails if so little comes free that it would soon have to be done again, or if the query has
    /// `starved` too often.
    fn make_room(&mut self, square: &mut Id, starved: &mut u32) -> Result<(), Stop> {
        self.collect(&mut [square], self.threshold() / 2);
        if self.nodes.bytes() > self.max_bytes / 3 * 2 && !std::mem::take(&mut self.past).is_empty()
        {
            self.collect(&mut [square], 0);
        }
        self.collect_at = self.collect_at.max(self.nodes.bytes() / 2 * 3);
        *starved += u32::from(self.nodes.bytes() > self.max_bytes / 2);
        if self.nodes.bytes() > self.max_bytes / 8 * 7 || *starved > MOST_STARVED_COLLECTIONS {
            return Err(Stop::MemoryIsFull);
        }
        Ok(())
    }

    fn collect(&mut self, others: &mut [&mut Id], room: u64) {
        let (before, past) = (self.nodes.bytes(), self.past.iter_mut().map(|(_, plane)| plane));
        let roots =
            past.chain(&mut self.in_progress).chain(&mut self.previous).chain([&mut self.cells]);
        self.nodes
            .collect(&mut Vec::from_iter(roots.chain(others.iter_mut().map(|id| &mut **id))), room);
        log::debug!("HashLife has kept {} of {before} bytes", self.nodes.bytes());
    }
}
