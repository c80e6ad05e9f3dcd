//! The checkpoints of a timeline: copies of the grid, so that going back need not replay from the
//! start.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::{Branch, HistoryEntry, Moment};
use crate::engine::{LONGEST_STEP, Spacing};
use crate::units::Bytes;
use crate::world::checkpoint::Checkpoint;
use crate::world::{Edit, World};

/// The most memory for copies of the whole grid, and the most copies. A page has less to spare.
const BUDGET: (Bytes, usize) =
    (Bytes(if cfg!(target_family = "wasm") { 128 } else { 512 } << 20), 96);
/// The same limits for patches, which are copies of just the cells that an edit has overwritten.
const PATCH_BUDGET: (Bytes, usize) = (Bytes(64 << 20), 2048);
/// Generations or edits between two checkpoints of a small grid.
const SPACING: u64 = 2 * LONGEST_STEP;
const SMALL_GRID: Bytes = Bytes(1 << 20);
/// Checkpoints that are at most this many generations old are the last to be thinned out.
const RECENT: u64 = 1000 + 3 * SPACING;
/// The most checkpoints to keep of histories that were left, for undo and redo.
const MAX_ABANDONED: usize = 8;

#[derive(Default)]
pub struct CheckpointCache {
    /// The oldest first.
    whole: Vec<(Moment, Checkpoint)>,
    /// What each of the latest edits has overwritten.
    patches: VecDeque<(Arc<HistoryEntry>, Checkpoint)>,
    /// The epoch of a grid that the engine had no room to copy.
    refused: Option<u64>,
}

impl CheckpointCache {
    /// The last checkpoint that `branch` passes on its way to `goal`.
    pub fn before(&self, branch: &Branch, goal: &Moment) -> Option<&(Moment, Checkpoint)> {
        self.whole
            .iter()
            .filter(|kept| branch.leads(&kept.0, goal))
            .max_by_key(|kept| kept.0.rank())
    }

    /// How many generations from `position` the next checkpoint is due, if any can be taken.
    /// `distance` is how far the world is sure to go on, since what it leaves far behind needs few
    /// checkpoints.
    pub fn due_in(
        &self,
        world: &World,
        branch: &Branch,
        position: &Moment,
        distance: u64,
    ) -> Option<u64> {
        let memory = world.checkpoint_memory(Some(world.place()));
        if memory > BUDGET.0 || self.refused == Some(world.epoch()) {
            return None;
        }
        let usual = match world.engine.snapshot_spacing() {
            Spacing::IsDue(is_due) => {
                let is_new = self.before(branch, position).is_none_or(|last| last.0 != *position);
                return (is_due && is_new).then_some(0);
            }
            Spacing::Generations(_) if memory <= SMALL_GRID => SPACING,
            Spacing::Generations(generations) => generations,
        };
        let spacing = usual.max((distance / 48).min(100 * SPACING));
        let (generation, depth) = match self.before(branch, position) {
            Some((last, _)) => last.rank(),
            None if memory <= SMALL_GRID => return Some(0),
            None => (position.start().setup.generation, 0),
        };
        let since = position.generation - generation + (position.entry.depth - depth) as u64;
        // Other lengths of step would wake settled regions.
        Some(spacing.saturating_sub(since).next_multiple_of(LONGEST_STEP))
    }

    pub fn take(&mut self, world: &mut World, branch: &Branch, position: &Moment) {
        let (rect, mut spare) = (Some(world.place()), None);
        let room = BUDGET.0.0 - world.checkpoint_memory(rect).0;
        while self.whole.len() >= BUDGET.1 || memory(&self.whole) > room {
            spare = Some(self.whole.remove(self.least_useful(branch, position)).1);
        }
        match world.checkpoint(rect, spare) {
            Some(kept) => self.whole.push((position.clone(), kept)),
            None => self.refused = Some(world.epoch()),
        }
    }

    fn least_useful(&self, branch: &Branch, position: &Moment) -> usize {
        let (mut passed, abandoned): (Vec<_>, Vec<_>) =
            (0..self.whole.len()).partition(|&index| branch.passes(&self.whole[index].0));
        if abandoned.len() > MAX_ABANDONED.min(passed.len() / 4) {
            return abandoned[0];
        }
        passed.sort_by_key(|&index| self.whole[index].0.rank());
        let generation = |place: usize| self.whole[passed[place]].0.generation;
        // A checkpoint is worth more the larger the gap that its loss would leave, and the nearer
        // it is.
        let worth = |&place: &usize| {
            let before = place.checked_sub(1).map_or(position.start().setup.generation, generation);
            let after =
                if place + 1 < passed.len() { generation(place + 1) } else { position.generation };
            let (gap, age) =
                (after.abs_diff(before), generation(place).abs_diff(position.generation));
            (age <= RECENT && gap > SPACING, u128::from(gap) * 1024 / u128::from(age + SPACING))
        };
        (0..passed.len()).min_by_key(worth).map_or(0, |place| passed[place])
    }

    /// Copies the cells that an entry's edit is about to overwrite, unless there are too many.
    pub fn take_patch(&mut self, world: &mut World, entry: &Arc<HistoryEntry>) {
        let Some((_, edit)) = &entry.parent else { return };
        let needed = world.checkpoint_memory(edit.extent());
        if matches!(edit, Edit::Reshape { .. }) || needed > PATCH_BUDGET.0 {
            return;
        }
        while self.patches.len() >= PATCH_BUDGET.1
            || memory(&self.patches) + needed.0 > PATCH_BUDGET.0.0
        {
            self.patches.pop_front();
        }
        let patch = world.checkpoint(edit.extent(), None);
        self.patches.extend(patch.map(|patch| (entry.clone(), patch)));
    }

    /// The patch that takes back the edit of a moment's entry, if no step has followed that edit.
    pub fn patch(&self, world: &World, moment: &Moment) -> Option<&Checkpoint> {
        let (_, patch) = self.patches.iter().rfind(|kept| Arc::ptr_eq(&kept.0, &moment.entry))?;
        (moment.generation == moment.entry.first_generation() && patch.fits(world)).then_some(patch)
    }

    /// Frees the engine's memory, and says whether there was any to free.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(self).whole.is_empty()
    }

    /// Lets go of the histories that nothing else holds on to.
    pub fn keep_only(&mut self, is_wanted: impl Fn(&Moment) -> bool) {
        self.whole.retain(|(moment, _)| is_wanted(moment));
        let first = |entry: &Arc<HistoryEntry>| Moment { entry: entry.clone(), generation: 0 };
        self.patches.retain(|(entry, _)| is_wanted(&first(entry)));
    }
}

fn memory<'a, T: 'a>(kept: impl IntoIterator<Item = &'a (T, Checkpoint)>) -> u64 {
    kept.into_iter().map(|(_, checkpoint)| checkpoint.memory().0).sum()
}
