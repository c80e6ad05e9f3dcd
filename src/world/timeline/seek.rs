//! Plans the shortest way to a moment, and takes the world along it.

use std::sync::Arc;

use super::Timeline;
use super::history::{Branch, HistoryEntry, Moment};
use crate::engine::DeviceError;
use crate::life::Setup;
use crate::world::WorldError;
use crate::world::checkpoint::Checkpoint;

/// One step on the way to a moment.
#[derive(Clone)]
pub(super) enum SeekStep {
    /// Loads the cells of a moment.
    Restart(Moment, Setup),
    /// Restores a checkpoint, or the patch that takes back one edit.
    Restore(Moment, Checkpoint),
    /// Steps to the generation at which an entry begins, and makes its edit.
    Edit(Arc<HistoryEntry>),
}

/// The first moment of a history, and its cells.
pub(super) fn beginning(moment: &Moment) -> (Moment, Setup) {
    (moment.beginning(), moment.start().setup.clone())
}

impl Timeline {
    /// Heads for a moment, and leaves undo alone.
    pub(super) fn seek(&mut self, goal: Moment) {
        self.sampler.forget();
        if !goal.shares_entry(&self.wanted) {
            self.branch = Branch::of(&goal);
        }
        let leads_there = |from: &Moment| self.branch.leads(from, &goal);
        let restart =
            |(from, setup): (Moment, Setup)| (from.clone(), vec![SeekStep::Restart(from, setup)]);
        let checkpoint = self.checkpoints.before(&self.branch, &goal).cloned();
        // Of two ways from the same moment, the later in this list is the cheaper.
        let ways = [
            Some(restart(beginning(&goal))),
            self.stored.clone().filter(|(from, _)| leads_there(from)).map(restart),
            checkpoint.map(|(from, kept)| (from.clone(), vec![SeekStep::Restore(from, kept)])),
            self.unwind(leads_there),
        ];
        let Some((from, steps)) = ways.into_iter().flatten().max_by_key(|way| way.0.rank()) else {
            return;
        };
        let edits = self.branch.after(&from).iter().cloned().map(SeekStep::Edit);
        self.route = steps.into_iter().chain(edits).collect();
        (self.seek_from, self.target) = (Some(from.generation), goal.generation);
        self.wanted = goal;
    }

    /// The way that starts from the world's position, by taking back the edits that do not lead to
    /// the goal. `None` if a patch for one of them is missing.
    fn unwind(&self, leads_there: impl Fn(&Moment) -> bool) -> Option<(Moment, Vec<SeekStep>)> {
        let (mut from, mut steps) = (self.position.clone(), Vec::new());
        while !leads_there(&from) {
            let patch = self.checkpoints.patch(&self.world, &from)?.clone();
            from = from.entry.parent.as_ref()?.0.clone();
            steps.push(SeekStep::Restore(from.clone(), patch));
        }
        Some((from, steps))
    }

    /// Goes as much of the way as the budget has room for.
    pub fn work(&mut self) -> Result<(), DeviceError> {
        loop {
            // Nobody waits for cells that are about to be replaced.
            let is_superseded = !self.world.is_loaded()
                && matches!(self.route.front(), Some(SeekStep::Restart(..)));
            let end = match self.route.front() {
                Some(SeekStep::Edit(entry)) => entry.first_generation(),
                Some(_) => self.position.generation,
                None => {
                    let reached = self.wanted.generation.max(self.position.generation);
                    self.step_limit
                        .map_or(self.target, |step_limit| self.target.min(step_limit.max(reached)))
                }
            };
            let takes_seek_step = end == self.position.generation && !self.route.is_empty();
            // Nor does anybody wait for a count of them.
            self.world.counts.pending.take_if(|_| takes_seek_step);
            if !is_superseded && !self.world.finish_tasks()? {
                return Ok(());
            }
            // A patch fits only the grid that it was planned for, so nothing comes between.
            let is_on_line = self.is_on_course();
            let distance =
                self.seek_from.map_or(0, |_| self.target.saturating_sub(self.position.generation));
            let due_in = (is_on_line && self.keeps_checkpoints)
                .then(|| {
                    self.checkpoints.due_in(&self.world, &self.branch, &self.position, distance)
                })
                .flatten();
            if due_in == Some(0) {
                self.checkpoints.take(&mut self.world, &self.branch, &self.position);
            } else if takes_seek_step {
                let is_ready = match self.route.front() {
                    Some(SeekStep::Edit(entry)) => {
                        entry.parent.iter().all(|it| self.world.is_ready_for(&it.1))
                    }
                    _ => true,
                };
                if !(is_ready && self.world.budget().has_room()) {
                    return self.world.finish_tasks().map(drop);
                }
                self.take_seek_step();
            } else {
                let is_sampled = self.sampler.are_wanted && self.is_settled();
                let most = if is_sampled { 1 } else { due_in.unwrap_or(u64::MAX) };
                let generations = (end - self.position.generation).min(most);
                self.world.stop();
                self.world.expect(if self.is_racing { u64::MAX } else { end });
                self.world.advance(generations);
                self.world.work()?;
                if is_sampled && self.position.generation != self.world.generation() {
                    self.sampler.count(&mut self.world);
                }
                self.position.generation = self.world.generation();
                if self.world.no_room().is_some() && self.position != self.now() {
                    self.stay_at_position();
                }
                if self.route.is_empty() && self.position.generation == self.target {
                    self.seek_from = None;
                }
                if generations == 0 || self.world.owed() > 0 {
                    return Ok(());
                }
            }
        }
    }

    fn take_seek_step(&mut self) {
        let Some(step) = self.route.pop_front() else { return };
        let mut outcome = self.try_seek_step(&step);
        // The checkpoints may be what the engine's memory is full of.
        if outcome.as_ref().is_err_and(WorldError::is_about_memory) && self.checkpoints.clear() {
            outcome = self.try_seek_step(&step);
        }
        match outcome {
            Ok(reached) => self.position = reached,
            Err(error) => {
                self.error = Some(error);
                self.undo.retract_from(&self.position);
                self.stay_at_position();
            }
        }
    }

    fn try_seek_step(&mut self, step: &SeekStep) -> Result<Moment, WorldError> {
        match step {
            SeekStep::Restart(moment, setup) => self.world.restart(setup).map(|()| moment.clone()),
            SeekStep::Restore(moment, kept) => self.world.restore(kept).map(|()| moment.clone()),
            SeekStep::Edit(entry) => {
                if let Some((_, edit)) = &entry.parent {
                    self.world.make_room(edit)?;
                    self.checkpoints.take_patch(&mut self.world, entry);
                    self.world.edit(edit)?;
                }
                Ok(Moment { entry: entry.clone(), generation: self.position.generation })
            }
        }
    }

    fn stay_at_position(&mut self) {
        self.seek(self.position.clone());
    }
}
