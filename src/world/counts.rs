//! Counts a world's live cells, and keeps the latest count.

use super::World;
use crate::engine::{Answer, CellCount};
use crate::life::Rect;

/// The live cells at one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub generation: u64,
    pub population: u128,
    pub bounds: Option<Rect>,
}

/// The latest count and the one that is under way.
#[derive(Default)]
pub(super) struct Counts {
    /// The count, and the revision that it is of.
    pub latest: Option<(Count, u64)>,
    /// The answer, and the revision and the generation that it counts.
    pub pending: Option<(Answer<CellCount>, u64, u64)>,
    pub is_requested: bool,
    /// Whether the world has been changed by other means than stepping since the latest.
    pub is_outdated: bool,
}

impl World {
    /// Asks for a count of the generation that the world is at when it next works.
    pub fn request_count(&mut self) {
        self.counts.is_requested = true;
    }

    /// The latest count, which may be of an earlier state.
    pub fn count(&self) -> Option<Count> {
        self.counts.latest.map(|(count, _)| count)
    }

    /// Whether only steps lie between the latest count and now.
    pub fn count_is_of_this_run(&self) -> bool {
        !self.counts.is_outdated
    }

    /// The latest count, if the cells have not changed since.
    pub fn current_count(&self) -> Option<Count> {
        self.counts.latest.filter(|latest| latest.1 == self.revision).map(|(count, _)| count)
    }

    /// Starts a count, if one is wanted.
    pub(super) fn start_count(&mut self) {
        if self.counts.pending.is_none() {
            let is_wanted = std::mem::take(&mut self.counts.is_requested) || self.needs_bounds();
            if is_wanted && self.current_count().is_none() {
                self.counts.pending = Some((self.engine.count(), self.revision, self.generation));
            }
        }
    }

    pub(super) fn collect_count(&mut self) {
        let Some((answer, revision, generation)) = &self.counts.pending else { return };
        let Some(CellCount { population, bounds }) = answer.try_take() else { return };
        let count = Count { generation: *generation, population, bounds };
        (self.counts.latest, self.counts.pending) = (Some((count, *revision)), None);
        (self.live, self.counts.is_outdated) = ((bounds, count.generation), false);
        self.keep_clear_of_border(count);
    }
}
