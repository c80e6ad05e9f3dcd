//! Collects garbage: drops the nodes that are not needed, and numbers the others anew.
//!
//! A branch is always younger than its quarters, so one pass from the youngest to the oldest marks all
//! that a marked branch holds.

use super::nodes::{Id, Nodes, REUSED, UNKNOWN};

/// For each branch and each leaf: 0 if it goes. Otherwise it is 1, and later its new id.
struct Marks([Vec<u32>; 2]);

impl Marks {
    fn of(&mut self, id: Id) -> &mut u32 {
        &mut self.0[usize::from(id.is_leaf())][id.number() as usize]
    }

    /// Once the marks are ids. `None` for a node that goes.
    fn renamed(&mut self, id: Id) -> Option<Id> {
        Some(Id(*self.of(id))).filter(|new| id.is_empty() || !new.is_empty())
    }
}

impl Nodes {
    /// Keeps what `roots` hold, and gives those their new ids. If all that fits in `room`, it also keeps
    /// the leaps that were of use since the last collection.
    pub(super) fn collect(&mut self, roots: &mut [&mut Id], room: u64) {
        self.forget_populations();
        let mut marks = self.mark(roots, true);
        let [branches, leaves] = marks.0.each_ref().map(|it| it.iter().sum::<u32>() as usize);
        if Self::bytes_of(branches, leaves, 0) > room {
            drop(marks);
            marks = self.mark(roots, false);
        }
        for (marks, first) in marks.0.iter_mut().zip([1, Id::LEAF + 1]) {
            marks[0] = 0;
            marks
                .iter_mut()
                .filter(|mark| **mark != 0)
                .zip(first..)
                .for_each(|(mark, id)| *mark = id);
        }
        self.leaves.retain(|number, _| marks.0[1][number] != 0);
        self.branches.retain(|number, branch| {
            let is_kept = marks.0[0][number] != 0;
            if is_kept {
                branch.quarters = branch.quarters.map(|id| Id(*marks.of(id)));
                let leap = (branch.leap != UNKNOWN).then_some(Id(branch.leap & !REUSED));
                branch.leap = leap.and_then(|id| marks.renamed(id)).map_or(UNKNOWN, |id| id.0);
            }
            is_kept
        });
        let answers = std::mem::take(&mut self.answers).into_iter();
        self.answers.extend(answers.filter_map(|((id, query), answer)| {
            Some(((marks.renamed(id)?, query), marks.renamed(answer)?))
        }));
        roots.iter_mut().for_each(|root| **root = Id(*marks.of(**root)));
    }

    fn mark(&self, roots: &[&mut Id], keeps_reused: bool) -> Marks {
        let branches = self.branches.entries();
        let mut marks =
            Marks([branches.len(), self.leaves.entries().len()].map(|count| vec![0; count]));
        roots.iter().for_each(|root| *marks.of(**root) = 1);
        for (number, branch) in branches.iter().enumerate() {
            if keeps_reused && branch.leap != UNKNOWN && branch.leap & REUSED != 0 {
                marks.0[0][number] = 1;
                *marks.of(Id(branch.leap & !REUSED)) = 1;
            }
        }
        for (number, branch) in branches.iter().enumerate().rev() {
            if marks.0[0][number] != 0 {
                branch.quarters.into_iter().for_each(|quarter| *marks.of(quarter) = 1);
            }
        }
        marks
    }
}
