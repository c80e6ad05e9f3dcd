//! Collects garbage: drops the nodes that are not needed, and numbers the others anew.
//!
//! A branch is always younger than its quarters, so one pass from the youngest to the oldest marks all
//! that a marked branch holds.

use super::nodes::{Id, Nodes};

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
    /// Keeps what `roots` hold, and gives those their new ids. It also keeps the most used leaps, as far as
    /// all that fits in `room`.
    pub(super) fn collect(&mut self, roots: &mut [&mut Id], room: u64) {
        self.forget_populations();
        let mut least_uses = if room == 0 { u64::MAX } else { self.least_uses(room) };
        let mut marks = loop {
            let marks = self.mark(roots, least_uses);
            let [branches, leaves] = marks.0.each_ref().map(|it| it.iter().sum::<u32>() as usize);
            if Self::bytes_of(branches, leaves, 0) <= room || least_uses == u64::MAX {
                break marks;
            }
            least_uses = if least_uses < 256 { 4 * least_uses } else { u64::MAX };
        };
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
                let leap = Some(branch.leap).filter(|&leap| leap != Id::UNKNOWN);
                branch.leap = leap.and_then(|id| marks.renamed(id)).unwrap_or(Id::UNKNOWN);
                branch.uses /= 2;
            }
            is_kept
        });
        let answers = std::mem::take(&mut self.answers).into_iter();
        self.answers.extend(answers.filter_map(|((id, query), answer)| {
            Some(((marks.renamed(id)?, query), marks.renamed(answer)?))
        }));
        roots.iter_mut().for_each(|root| **root = Id(*marks.of(**root)));
    }

    /// The fewest uses for which the leaps will probably fit in `room`, with the nodes that they hold.
    fn least_uses(&self, room: u64) -> u64 {
        let mut by_uses = [0; 256];
        self.branches
            .entries()
            .iter()
            .for_each(|branch| by_uses[branch.uses.min(255) as usize] += 1);
        let mut branches = 0;
        let too_few = (1..256).rfind(|&uses| {
            branches += by_uses[uses];
            Self::bytes_of(2 * branches, 0, 0) > room
        });
        too_few.map_or(1, |uses| uses as u64 + 1)
    }

    fn mark(&self, roots: &[&mut Id], least_uses: u64) -> Marks {
        let branches = self.branches.entries();
        let mut marks =
            Marks([branches.len(), self.leaves.entries().len()].map(|count| vec![0; count]));
        roots.iter().for_each(|root| *marks.of(**root) = 1);
        for (number, branch) in branches.iter().enumerate() {
            if u64::from(branch.uses) >= least_uses && branch.leap != Id::UNKNOWN {
                marks.0[0][number] = 1;
                *marks.of(branch.leap) = 1;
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
