//! A world with a history: it can be edited, go back, undo and redo.
//!
//! A [`Moment`] names a generation within a history of edits. The [`Timeline`]'s commands only say
//! which moment is wanted, and take effect at once as far as callers can tell. [`Timeline::work`]
//! then brings the world there from the nearest of: where it is, a checkpoint, or the
//! start. This folder may use `world` and `engine`.

mod checkpoint_cache;
mod history;
#[cfg(test)]
mod reference;
mod sampler;
mod seek;
mod standstill;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::VecDeque;

pub use history::{Moment, Start};
#[cfg(test)]
pub use reference::replay;
pub use standstill::StandstillDetector;

use super::{Edit, World, WorldError};
use crate::engine::{DeviceError, Engines, Pacing};
use crate::life::{Pattern, Rect, Rule, Setup, Topology};
use checkpoint_cache::CheckpointCache;
use history::Branch;
use sampler::PopulationSampler;
use seek::SeekStep;
use undo::{UNDO_BUDGET, Undo};

pub struct Timeline {
    pub sampler: PopulationSampler,
    /// The world steps no further than this generation, except to replay its way to a moment that
    /// it has jumped to. A recording raises the limit frame by frame.
    pub step_limit: Option<u64>,
    /// Whether it will run on for as long as it is let, and fast. That may decide its engine.
    pub is_racing: bool,
    /// Without them, going back is a replay from the start.
    pub keeps_checkpoints: bool,
    world: World,
    /// The moment that the world is at, once its tasks are done.
    position: Moment,
    /// The steps that lead from `position` to the wanted entry of the history.
    route: VecDeque<SeekStep>,
    /// The wanted entry of the history, and the generation that the world must reach even if it is
    /// stopped.
    wanted: Moment,
    branch: Branch,
    /// The generation to run on to, once `wanted` is reached.
    target: u64,
    /// The generation at which the present seek began, for showing its progress. `None` while the
    /// world just runs.
    seek_from: Option<u64>,
    /// A moment whose cells are known without a replay.
    stored: Option<(Moment, Setup)>,
    checkpoints: CheckpointCache,
    undo: Undo,
    error: Option<WorldError>,
}

/// Whether an edit is undone alone, or together with the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Alone,
    WithLast,
}

impl Timeline {
    /// The world starts on its engine's general code, which needs no compiling for the rule.
    pub fn new(
        engines: impl Into<Engines>,
        pacing: Pacing,
        moment: Moment,
    ) -> Result<Self, WorldError> {
        let (position, setup) = seek::beginning(&moment);
        let mut timeline = Self {
            world: World::paced(engines, pacing, setup)?,
            branch: Branch::of(&position),
            wanted: position.clone(),
            target: position.generation,
            position,
            route: VecDeque::new(),
            seek_from: None,
            sampler: PopulationSampler::default(),
            step_limit: None,
            is_racing: false,
            keeps_checkpoints: true,
            stored: None,
            checkpoints: CheckpointCache::default(),
            undo: Undo::default(),
            error: None,
        };
        timeline.world.engine.specialise(None);
        timeline.seek(moment);
        Ok(timeline)
    }

    /// Carries on from a timeline on another engine, or on a device that has failed. Its checkpoints
    /// cannot come along, so the replay begins at `backup` if that is part of the history.
    pub fn take_over(&mut self, old: Self, backup: Option<(Moment, Pattern)>) {
        let now = old.now();
        let backup = backup.filter(|(moment, _)| old.has_come_from(moment));
        let backup = backup.map(|(moment, cells)| (moment.clone(), moment.setup(cells)));
        (self.stored, self.undo) = (backup.or(old.stored), old.undo);
        self.seek(now);
        self.target = old.target;
    }

    /// Lets go of the cells that were given with a moment, so that only a replay leads there.
    pub fn forget_given_cells(&mut self) {
        self.stored = None;
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For its budget, its picture and questions about its cells. Only the timeline may step or edit it.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The present moment, which the next edit would follow. The engine may not have reached it
    /// yet.
    pub fn now(&self) -> Moment {
        let reached = if self.route.is_empty() { self.position.generation } else { 0 };
        Moment { generation: self.wanted.generation.max(reached), ..self.wanted.clone() }
    }

    /// Whether the history of [`now`](Self::now) passes through a moment.
    pub fn has_come_from(&self, moment: &Moment) -> bool {
        self.branch.leads(moment, &self.now())
    }

    pub fn rule(&self) -> Rule {
        self.wanted.entry.rule
    }

    pub fn topology(&self) -> Topology {
        self.wanted.entry.topology
    }

    /// Whether the world's cells are those of [`now`](Self::now).
    pub fn is_settled(&self) -> bool {
        self.route.is_empty() && !self.world.is_busy() && self.position == self.now()
    }

    /// Whether the world is on the wanted history, with only edits and steps ahead of it.
    pub fn is_on_course(&self) -> bool {
        self.route.front().is_none_or(|step| matches!(step, SeekStep::Edit(_)))
    }

    /// Whether more slices would change anything.
    pub fn has_work(&self) -> bool {
        let is_behind = !self.is_settled() || self.owed() > 0;
        self.world.has_work()
            || !self.route.is_empty()
            || (is_behind && self.world.no_room().is_none())
    }

    /// Counts the cells of a settled timeline, and does not step.
    pub fn count_in_place(&mut self) -> Result<(), DeviceError> {
        self.world.stop();
        self.world.request_count();
        self.world.work()
    }

    /// Compiles and tests the engine's general code before it is needed. Says whether it is ready.
    pub fn warm_up(&mut self) -> Result<bool, DeviceError> {
        self.world.engine.warm_up(3)
    }

    /// Has code compiled for the present rule. It then runs faster.
    pub fn compile_rule(&mut self) {
        self.world.engine.specialise(Some(self.world.rule));
    }

    /// The generation that it is heading for.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// Generations that were asked for and are not done yet.
    pub fn owed(&self) -> u64 {
        self.target - self.now().generation
    }

    pub fn advance(&mut self, generations: u64) {
        self.seek_from
            .take_if(|_| self.route.is_empty() && self.position.rank() >= self.wanted.rank());
        self.target = self.target.saturating_add(generations);
    }

    /// Drops the generations that are still owed.
    pub fn stop(&mut self) {
        self.target = self.now().generation;
        self.seek_from
            .take_if(|_| self.route.is_empty() && self.position.generation == self.target);
    }

    /// The generation that a seek leads to, and the share of the way that is done, from 0 to 1.
    pub fn seek_progress(&self) -> Option<(u64, f64)> {
        let from = self.seek_from?;
        let done = self.position.generation.clamp(from, self.target) - from;
        Some((self.target, done as f64 / (self.target - from).max(1) as f64))
    }

    #[cfg(test)]
    pub fn seek_start(&self) -> Option<u64> {
        self.seek_from
    }

    /// Ends a seek where it is. If that leaves edits behind, undo takes it up again.
    pub fn cancel_seek(&mut self) {
        self.jump(self.position.clone());
    }

    /// Goes to a generation of the present history. Edits that were made after it are left behind,
    /// and undo brings them back.
    pub fn go_to(&mut self, generation: u64) {
        let (now, goal) = (self.now(), self.now().at(generation));
        let shortcut =
            self.checkpoints.before(&self.branch, &goal).filter(|_| self.step_limit.is_none());
        if generation > now.generation && shortcut.is_none_or(|kept| kept.0.rank() <= now.rank()) {
            (self.target, self.seek_from) = (generation, self.seek_from.or(Some(now.generation)));
        } else {
            self.jump(goal);
        }
    }

    /// Goes to a moment of any history, and leaves undo alone. It is cheap to call in every frame.
    pub fn head_for(&mut self, goal: Moment) {
        let now = self.now();
        if !(goal.shares_entry(&now) && goal.generation >= now.generation) {
            self.seek(goal);
            return self.drop_unreachable();
        }
        self.stop();
        self.advance(goal.generation - now.generation);
    }

    /// Returns to the cells as they were before the first step. The rule, the edges and the size
    /// stay as they are now, so that one start can be tried under several. Says whether the grid
    /// holds all those cells.
    pub fn rewind(&mut self) -> bool {
        let (rule, topology, mut first) = (self.rule(), self.topology(), self.now().at(0));
        let fits = |cells| topology.contains(cells);
        let extent = first.drawn_extent().filter(|_| topology != first.entry.topology);
        // On the open plane they may lie anywhere. On a grid they keep their place.
        let astray = extent.filter(|&cells| first.entry.topology.size().is_none() && !fits(cells));
        let shift = astray.map_or((0, 0), Rect::shift_to_centre);
        let max_memory = self.now().max_memory();
        let mut edits = [
            (topology != first.entry.topology).then_some(Edit::Reshape {
                topology,
                shift,
                max_memory,
            }),
            (rule != first.entry.rule).then_some(Edit::Rule(rule)),
        ];
        // The open plane never has a rule with B0, not even between two edits.
        if topology.size().is_none() {
            edits.reverse();
        }
        for edit in edits.into_iter().flatten() {
            first = first.edited(edit).unwrap_or(first);
        }
        self.jump(first);
        extent.is_none_or(|cells| fits(cells.translated(shift.0, shift.1)))
    }

    /// Puts another world in this one's place. If the moment's `cells` are given, it needs no
    /// replay.
    pub fn open(&mut self, moment: Moment, cells: Option<Pattern>) {
        if let Some(cells) = cells {
            self.stored = Some((moment.clone(), moment.setup(cells)));
        }
        self.jump(moment);
    }

    pub fn edit(&mut self, edit: Edit, grouping: Grouping) -> Result<(), WorldError> {
        let now = self.now();
        let after = now.edited(edit)?;
        if after.entry.edit_bytes > UNDO_BUDGET.0 {
            return Err(WorldError::TooManyEdits(UNDO_BUDGET));
        }
        if grouping == Grouping::Alone {
            self.note(now, &after);
        }
        self.sampler.forget();
        // The way there is the old one, and then this.
        self.branch.push(after.entry.clone());
        self.route.push_back(SeekStep::Edit(after.entry.clone()));
        (self.target, self.wanted) = (after.generation, after);
        self.seek_from = self.seek_from.map(|from| from.min(self.target));
        Ok(())
    }

    pub fn undo(&mut self) {
        self.undo.undo(self.now()).into_iter().for_each(|before| self.seek(before));
    }

    pub fn redo(&mut self) {
        self.undo.redo(self.now()).into_iter().for_each(|after| self.seek(after));
    }

    /// Takes the last edit back as if it had never been made, so that redo is as it was before.
    pub fn retract(&mut self) {
        self.undo.retract().into_iter().for_each(|before| self.seek(before));
    }

    /// Forgets all that could be undone, as a show does with each soup.
    pub fn forget_undo(&mut self) {
        self.undo = Undo::default();
        self.drop_unreachable();
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    /// Why the engine could not do what was wanted. The world has stayed as it was.
    pub fn take_error(&mut self) -> Option<WorldError> {
        self.error.take()
    }

    /// Seeks a moment. If that is in another entry of the history, the move can be undone.
    fn jump(&mut self, goal: Moment) {
        let now = self.now();
        self.seek(goal.clone());
        if !now.shares_entry(&goal) {
            self.note(now, &goal);
        }
    }

    fn note(&mut self, from: Moment, to: &Moment) {
        if self.undo.can_redo() | self.undo.note(from, to) {
            self.drop_unreachable();
        }
    }

    fn drop_unreachable(&mut self) {
        let is_wanted =
            |moment: &Moment| moment.shares_start(&self.wanted) || self.undo.has_start_of(moment);
        self.stored.take_if(|(moment, _)| !is_wanted(moment));
        self.checkpoints.keep_only(is_wanted);
    }
}
