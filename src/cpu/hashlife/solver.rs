//! Gosper's recursion: the future of a square's middle, from the futures of smaller squares.
//!
//! A branch of level n knows its middle up to 2^(n−2) generations on, which is its *leap*. Its 4×4
//! grandchildren make nine overlapping squares. Their middles make four squares, and the middles of
//! those make the answer:
//!
//! ```text
//! . . . .
//! . . . .   →   a b c   →   A B
//! . . . .       d e f       C D
//! . . . .       g h i
//! ```
//!
//! In a leap, both arrows take half of the generations. For any other query, the first takes none.
//!
//! The recursion can stop at any point. All that it has finished is remembered, so to ask again is to go on.

use web_time::Instant;

use super::leaf::{Kernel, Leaf, Query};
use super::nodes::{Id, Nodes, REUSED, UNKNOWN};

/// So many answers are computed between two looks at the clock and the memory.
const BATCH: u64 = 64;

/// Why the recursion has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    TimeIsUp,
    MemoryIsFull,
}

pub struct Solver<'a> {
    pub nodes: &'a mut Nodes,
    pub kernel: &'a Kernel,
    /// After a pause: the squares and the answers of the unfinished calls.
    pub in_progress: &'a mut Vec<Id>,
    pub deadline: Option<Instant>,
    pub max_bytes: u64,
    /// The answers that have been computed, as opposed to looked up.
    pub computed: u64,
    /// The value of `computed` at the last look at the limits.
    pub checked: u64,
}

impl Solver<'_> {
    /// The answer about the middle of a branch. A future must be within its leap.
    #[inline(always)]
    pub fn answer(&mut self, id: Id, level: u32, query: Query) -> Result<Id, Pause> {
        if query == Query::Future(level as u8 - 2) {
            return self.leap(id, level);
        }
        if id.is_empty() {
            return Ok(id);
        }
        match self.nodes.answers.get(&(id, query)) {
            Some(&answer) => Ok(answer),
            None => self.compute_answer(id, level, query),
        }
    }

    #[inline(always)]
    fn leap(&mut self, id: Id, level: u32) -> Result<Id, Pause> {
        // The empty branch has the empty leap.
        let known = &mut self.nodes.branches[id.0].leap;
        if *known == UNKNOWN {
            return self.compute_leap(id, level);
        }
        *known |= REUSED;
        Ok(Id(*known & !REUSED))
    }

    fn compute_leap(&mut self, id: Id, level: u32) -> Result<Id, Pause> {
        self.check_limits()?;
        let quarters @ [nw, ne, sw, se] = self.nodes.quarters(id);
        let leap = if level == Leaf::LEVEL + 1 {
            self.on_leaves(quarters, Query::Future(level as u8 - 2))
        } else {
            let [_, north, _, west, middle, east, _, south, _] = self.nine(quarters);
            let [north, west, middle, east, south] =
                self.nodes.join_all([north, west, middle, east, south]);
            let nine = [nw, north, ne, west, middle, east, sw, south, se];
            let halfway = self.each(nine, &[], |this, id| this.leap(id, level - 1))?;
            let four = self.nodes.join_all(four(halfway));
            let done = [nine, halfway];
            let quarters =
                self.each(four, done.as_flattened(), |this, id| this.leap(id, level - 1))?;
            self.nodes.join(quarters)
        };
        self.nodes.branches[id.0].leap = leap.0;
        self.computed += 1;
        Ok(leap)
    }

    fn compute_answer(&mut self, id: Id, level: u32, query: Query) -> Result<Id, Pause> {
        self.check_limits()?;
        let quarters = self.nodes.quarters(id);
        let answer = if level == Leaf::LEVEL + 1 {
            self.on_leaves(quarters, query)
        } else {
            let middles = self.nine(quarters).map(|square| self.nodes.middle(square));
            let four = self.nodes.join_all(four(middles));
            let quarters = self.each(four, &[], |this, id| this.answer(id, level - 1, query))?;
            self.nodes.join(quarters)
        };
        self.nodes.answers.insert((id, query), answer);
        self.computed += 1;
        Ok(answer)
    }

    #[inline(always)]
    fn on_leaves(&mut self, leaves: [Id; 4], query: Query) -> Id {
        let middle = self.kernel.answer(self.nodes.leaves_of(leaves), query);
        self.nodes.add_leaf(&middle)
    }

    /// The quarters of the nine overlapping squares of a branch, in reading order.
    #[inline(always)]
    fn nine(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 9] {
        let nodes = &*self.nodes;
        let (nw, ne, sw, se) =
            (nodes.quarters(nw), nodes.quarters(ne), nodes.quarters(sw), nodes.quarters(se));
        let north = [nw[1], ne[0], nw[3], ne[2]];
        let west = [nw[2], nw[3], sw[0], sw[1]];
        let middle = [nw[3], ne[2], sw[1], se[0]];
        let east = [ne[2], ne[3], se[0], se[1]];
        let south = [sw[1], se[0], sw[3], se[2]];
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    /// Asks about each square. At a pause it notes them, their answers so far, and what was `done` before.
    #[inline(always)]
    fn each<const N: usize>(
        &mut self,
        squares: [Id; N],
        done: &[Id],
        ask: impl Fn(&mut Self, Id) -> Result<Id, Pause>,
    ) -> Result<[Id; N], Pause> {
        let mut answers = [Id::EMPTY; N];
        for index in 0..N {
            match ask(self, squares[index]) {
                Ok(answer) => answers[index] = answer,
                Err(pause) => {
                    self.in_progress.extend([done, &squares, &answers].concat());
                    return Err(pause);
                }
            }
        }
        Ok(answers)
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Pause> {
        if self.computed < self.checked + BATCH {
            return Ok(());
        }
        self.checked = self.computed;
        if self.nodes.bytes() > self.max_bytes {
            return Err(Pause::MemoryIsFull);
        }
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late { Err(Pause::TimeIsUp) } else { Ok(()) }
    }
}

/// The quarters of the four overlapping squares of a 3×3 arrangement.
#[inline(always)]
fn four([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [[Id; 4]; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
