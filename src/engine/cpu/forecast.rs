//! Estimates what work on a dense grid will cost, from what the last finished job saw.
//!
//! Only speed depends on this. Which blocks are skipped is decided by the grid.

use crate::budget::Budget;
use crate::cpu::dense::Fold;

/// What it costs to share a step out among the cores.
const STEP_COST: u64 = 5000;
/// The cost of looking at a block's flags.
const FLAGS_COST: u64 = 8;

/// What a job has seen of the grid.
#[derive(Clone, Copy)]
pub struct Survey {
    /// The blocks that may hold live cells.
    pub in_use: usize,
    /// The length of the last step and the blocks that it computed, unless cells were written since.
    pub awake: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub struct Forecast {
    pub fold: Fold,
    pub survey: Survey,
}

impl Forecast {
    pub fn of_empty(fold: Fold) -> Self {
        Self { fold, survey: Survey { in_use: 0, awake: None } }
    }

    /// Notes that cells are about to be written to so many blocks.
    pub fn note_write(&mut self, blocks: usize) {
        self.survey =
            Survey { in_use: self.fold.blocks().min(self.survey.in_use + blocks), awake: None };
    }

    /// The cost of one generation of so many blocks.
    pub fn cost_of(self, blocks: usize) -> u64 {
        blocks as u64 * 8 * self.fold.block_bytes() / Budget::UNIT_CELLS
    }

    /// The cost of one generation of the blocks that are in use.
    pub fn cost_in_use(self) -> u64 {
        self.cost_of(self.survey.in_use.max(1))
    }

    /// About how many blocks a step of this length will compute, `lag` generations after the survey.
    pub fn awake(self, length: usize, lag: u64) -> usize {
        let surveyed = match self.survey.awake {
            Some((last, awake)) if length.is_multiple_of(last) => awake,
            _ => 9 * self.survey.in_use,
        };
        // As if they were a square that grows as fast as gliders fly.
        let side = (surveyed as f64).sqrt() + lag as f64 / 256.0;
        ((side * side).round() as usize).min(self.fold.blocks())
    }

    /// The cost of a step, or of a part of one, that computes so many blocks.
    pub fn step_cost(self, length: usize, awake: usize) -> u64 {
        STEP_COST
            + FLAGS_COST * self.fold.blocks() as u64
            + self.cost_of(awake) * (length as u64 + 2)
    }
}
