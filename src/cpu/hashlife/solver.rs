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
//! Nearly all the time goes into waiting for memory. So leaps are computed in batches, stage by stage,
//! which lets the cache misses of a batch overlap.
//!
//! The recursion can stop at any point. All that it has finished is remembered, so to ask again is to go on.

use std::hint::black_box;

use web_time::Instant;

use super::leaf::{Kernel, Leaf, Query};
use super::nodes::{Id, Nodes};

/// So many answers are computed between two looks at the clock and the memory.
const WORK_A_LOOK: u64 = 64;
/// The most leaps that are computed side by side.
const BATCH: usize = 16;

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
    /// The answer about the middle of a branch. A future must be nearer than its leap.
    pub fn answer(&mut self, id: Id, level: u32, query: Query) -> Result<Id, Pause> {
        if id.is_empty() {
            return Ok(id);
        } else if let Some(&answer) = self.nodes.answers.get(&(id, query)) {
            return Ok(answer);
        }
        self.check_limits()?;
        let quarters = self.nodes.quarters(id);
        let answer = if level == Leaf::LEVEL + 1 {
            self.on_leaves(quarters, query)
        } else {
            let middles = self.nine(quarters).map(|square| self.nodes.middle(square));
            let mut four: [Id; 4] = self.nodes.join_all(&four(middles));
            if query == Query::Future(level as u8 - 3) {
                self.learn_leaps(&four, level - 1)?;
                four = four.map(|id| self.leap(id));
            } else {
                let squares = four;
                for index in 0..4 {
                    let answer = self.answer(four[index], level - 1, query);
                    four[index] = answer
                        .inspect_err(|_| self.in_progress.extend([squares, four].concat()))?;
                }
            }
            self.nodes.join(four)
        };
        self.nodes.answers.insert((id, query), answer);
        self.computed += 1;
        Ok(answer)
    }

    /// The empty branch has the empty leap.
    #[inline(always)]
    fn leap(&self, id: Id) -> Id {
        self.nodes.branches[id.0].leap
    }

    /// Sees to it that the leaps of some branches are known.
    fn learn_leaps(&mut self, ids: &[Id], level: u32) -> Result<(), Pause> {
        let (mut batch, mut count) = ([Id::EMPTY; BATCH], 0);
        for (index, &id) in ids.iter().enumerate() {
            let branch = &mut self.nodes.branches[id.0];
            if branch.leap != Id::UNKNOWN || batch.contains(&id) {
                branch.uses = branch.uses.saturating_add(1);
            } else {
                batch[count] = id;
                count += 1;
            }
            if count == BATCH || (count > 0 && index + 1 == ids.len()) {
                self.compute_leaps(&batch[..count], level).inspect_err(|_| self.hold(ids))?;
                count = 0;
            }
        }
        Ok(())
    }

    fn compute_leaps(&mut self, batch: &[Id], level: u32) -> Result<(), Pause> {
        self.check_limits()?;
        let leaps = match level == Leaf::LEVEL + 1 {
            true => self.leaps_of_leaves(batch),
            false => self.leaps_of_branches(batch, level)?,
        };
        batch.iter().zip(leaps).for_each(|(id, leap)| self.nodes.branches[id.0].leap = leap);
        self.computed += batch.len() as u64;
        Ok(())
    }

    fn leaps_of_leaves(&mut self, batch: &[Id]) -> [Id; BATCH] {
        let leaves = batch.iter().flat_map(|&id| self.nodes.leaves_of(self.nodes.quarters(id)));
        black_box(leaves.fold(0, |any, leaf| any | leaf.words()[0] | leaf.words()[15]));
        let mut leaps = [Id::EMPTY; BATCH];
        for (leap, &id) in leaps.iter_mut().zip(batch) {
            *leap = self.on_leaves(self.nodes.quarters(id), Query::Future(Leaf::LEVEL as u8 - 1));
        }
        leaps
    }

    fn leaps_of_branches(&mut self, batch: &[Id], level: u32) -> Result<[Id; BATCH], Pause> {
        // Four of the nine squares are the branch's own quarters, and five lie between those.
        let (count, mut between) = (batch.len(), [[[Id::EMPTY; 4]; 5]; BATCH]);
        for (squares, &id) in between.iter_mut().zip(batch) {
            let [_, north, _, west, middle, east, _, south, _] = self.nine(self.nodes.quarters(id));
            *squares = [north, west, middle, east, south];
        }
        let between: [Id; 5 * BATCH] = self.nodes.join_all(between[..count].as_flattened());
        let mut nines = [[Id::EMPTY; 9]; BATCH];
        for ((nine, &id), &between) in nines.iter_mut().zip(batch).zip(between.as_chunks().0) {
            let ([nw, ne, sw, se], [north, west, middle, east, south]) =
                (self.nodes.quarters(id), between);
            *nine = [nw, north, ne, west, middle, east, sw, south, se];
        }
        let nines = &nines[..count];
        self.learn_leaps(nines.as_flattened(), level - 1)?;

        let mut halfway = [[[Id::EMPTY; 4]; 4]; BATCH];
        for (squares, nine) in halfway.iter_mut().zip(nines) {
            *squares = four(nine.map(|id| self.leap(id)));
        }
        let mut fours: [Id; 4 * BATCH] = self.nodes.join_all(halfway[..count].as_flattened());
        let fours = &mut fours[..4 * count];
        self.learn_leaps(fours, level - 1).inspect_err(|_| self.hold(nines.as_flattened()))?;

        fours.iter_mut().for_each(|id| *id = self.leap(*id));
        Ok(self.nodes.join_all(fours.as_chunks().0))
    }

    /// At a pause: notes some branches, and those of their leaps that are known.
    fn hold(&mut self, ids: &[Id]) {
        let leaps =
            Vec::from_iter(ids.iter().map(|&id| self.leap(id)).filter(|&leap| leap != Id::UNKNOWN));
        self.in_progress.extend(ids.iter().chain(&leaps));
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

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Pause> {
        if self.computed < self.checked + WORK_A_LOOK {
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
