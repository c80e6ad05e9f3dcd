//! Counts the population of every generation as it goes by, for the graph of a small, slow world.

use std::collections::VecDeque;

use crate::engine::{Answer, CellCount};
use crate::world::World;

#[derive(Default)]
pub struct PopulationSampler {
    /// Whether the timeline takes one step at a time, and has each counted.
    pub are_wanted: bool,
    pending: VecDeque<(u64, Answer<CellCount>)>,
}

impl PopulationSampler {
    pub(super) fn count(&mut self, world: &mut World) {
        self.pending.push_back((world.generation(), world.reader().count()));
    }

    pub(super) fn forget(&mut self) {
        self.pending.clear();
    }

    /// The next generation whose count has arrived, and its population.
    pub fn try_take(&mut self) -> Option<(u64, u128)> {
        self.pending.retain(|(_, answer)| !answer.is_lost());
        let (generation, answer) = self.pending.front()?;
        let sample = (*generation, answer.try_take()?.population);
        self.pending.pop_front();
        Some(sample)
    }
}
