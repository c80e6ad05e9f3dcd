//! Several worlds that share a clock, for experiments that change one thing and watch what follows.
//!
//! The *lead* is the world that the user has, and stays the caller's own. An [`Ensemble`] holds its
//! *companions*, each of which differs from it by one [`Variation`]. A companion is a timeline that
//! [follows](Ensemble::follow) the lead wherever that goes, with the same edits, and the lead
//! [waits](Ensemble::step_limit) for the slowest. For a twin, a [`Divergence`] finds the cells that
//! differ. This folder may use `timeline`, `world` and all below them.

mod branching;
mod divergence;
#[cfg(test)]
mod tests;

use std::fmt;

pub use divergence::Divergence;

use super::timeline::{Moment, Timeline};
use super::{Edit, World, WorldError};
use crate::engine::{DeviceError, LONGEST_STEP, Pacing, Wait};
use crate::life::{Cell, Ink, Pattern, Rule};
use crate::units::Bytes;
use branching::Branching;

/// The most worlds side by side, with the lead.
pub const MAX_PANES: usize = 4;
/// The least that the lead may step ahead. It is even, as a rule with B0 shows every other generation.
const SHORTEST_LEG: u64 = 2;
/// The most memory for the cells of a world that are compared for a picture.
const MAX_COMPARED: Bytes = Bytes(if cfg!(target_family = "wasm") { 16 << 20 } else { 256 << 20 });

/// How a companion differs from the lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variation {
    /// This cell is toggled. The twin is not shown, but its differences are.
    Twin(Cell),
    /// It runs under this rule from the start, and is shown beside the lead.
    Rule(Rule),
}

impl Variation {
    pub fn edit(self) -> Edit {
        match self {
            Self::Twin(cell) => Edit::Stamp(Pattern::from_iter([cell]), Ink::Toggle),
            Self::Rule(rule) => Edit::Rule(rule),
        }
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Twin(_) => f.write_str("the twin"),
            Self::Rule(rule) => write!(f, "the world under {rule}"),
        }
    }
}

/// Either one twin, or some rules.
#[derive(Default)]
pub struct Ensemble {
    companions: Vec<Companion>,
    divergence: Option<Divergence>,
    /// The lead's moment, as it was last followed.
    followed: Option<Moment>,
    /// How far the lead may step ahead of the others, and the generation that this last allowed.
    leg: (u64, u64),
    /// Why companions could not go on, and have been taken out.
    failures: Vec<WorldError>,
}

struct Companion {
    branching: Branching,
    timeline: Timeline,
    /// The lead's cells at the fork, which spare a replay of all that came before.
    first_cells: Option<Pattern>,
}

impl Companion {
    /// It runs on the same kinds of engine as the lead.
    fn start(
        branching: Branching,
        first_cells: Option<Pattern>,
        lead: &World,
    ) -> Result<Self, WorldError> {
        let fork = branching.fork.clone();
        let mut timeline = Timeline::new(lead.engines.clone(), lead.pacing, fork.clone())?;
        timeline.open(fork, first_cells.clone());
        // Only a window goes back, and only a window may depend on timing.
        let is_watched = lead.pacing != Pacing::Throughput;
        (timeline.keeps_checkpoints, timeline.world_mut().lockstep) = (is_watched, !is_watched);
        Ok(Self { branching, timeline, first_cells })
    }
}

impl Ensemble {
    /// Adds a companion to a lead that is at `now`. A twin parts from it there, and replaces all other
    /// companions. A rule replaces a twin. `cells` are the lead's, if they are at hand.
    pub fn add(
        &mut self,
        variation: Variation,
        (lead, now): (&World, &Moment),
        cells: Option<Pattern>,
    ) -> Result<(), WorldError> {
        let companion = Companion::start(Branching::new(variation, now)?, cells, lead)?;
        if self.twin().is_some() || matches!(variation, Variation::Twin(_)) {
            *self = Self::default();
        }
        if let Variation::Twin(cell) = variation {
            self.divergence = Some(Divergence::new(now.generation, cell));
        }
        self.companions.push(companion);
        self.follow(now);
        Ok(())
    }

    pub fn remove(&mut self, variation: Variation) {
        self.companions.retain(|it| it.branching.variation != variation);
        self.divergence.take_if(|_| self.companions.is_empty());
    }

    /// Starts each companion again, for a lead that has moved to another engine or device.
    pub fn restart(&mut self, lead: &World) {
        for Companion { branching, first_cells, .. } in std::mem::take(&mut self.companions) {
            let variation = branching.variation;
            match Companion::start(branching, first_cells, lead) {
                Ok(companion) => self.companions.push(companion),
                Err(error) => self.fail(variation, error),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.companions.is_empty()
    }

    pub fn variations(&self) -> impl Iterator<Item = Variation> {
        self.companions.iter().map(|it| it.branching.variation)
    }

    /// The lead's moment at which each companion parted from it.
    pub fn forks(&self) -> impl Iterator<Item = &Moment> {
        self.companions.iter().map(|it| &it.branching.fork)
    }

    /// The toggled cell, the lead's moment at which it was toggled, and what has come of it.
    pub fn twin(&self) -> Option<(Cell, &Moment, &Divergence)> {
        let Branching { variation, fork, .. } = &self.companions.first()?.branching;
        let Variation::Twin(cell) = variation else { return None };
        Some((*cell, fork, self.divergence.as_ref()?))
    }

    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        self.companions.iter().map(|it| it.timeline.world())
    }

    /// For their budgets and their pictures.
    pub fn timelines(&mut self) -> impl Iterator<Item = &mut Timeline> {
        self.companions.iter_mut().map(|it| &mut it.timeline)
    }

    /// The number of worlds that are shown side by side: the lead, and then the first companions.
    pub fn panes(&self) -> usize {
        if self.divergence.is_some() { 1 } else { 1 + self.companions.len() }
    }

    pub fn take_failure(&mut self) -> Option<WorldError> {
        self.failures.pop()
    }

    fn fail(&mut self, variation: Variation, error: WorldError) {
        self.remove(variation);
        self.failures.push(WorldError::Companion(variation, error.into()));
    }

    /// Has each companion head for its counterpart of the lead's moment. A twin ends when the lead
    /// has left the history that the two shared.
    pub fn follow(&mut self, now: &Moment) {
        let before = self.followed.take();
        for index in (0..self.companions.len()).rev() {
            let Companion { branching, timeline, .. } = &mut self.companions[index];
            let variation = branching.variation;
            match branching.counterpart(now) {
                Ok(Some(goal)) => timeline.head_for(goal),
                Ok(None) => self.remove(variation),
                Err(error) => self.fail(variation, error),
            }
        }
        if let Some((before, divergence)) = before.zip(self.divergence.as_mut())
            && !(before.shares_entry(now) && before.generation <= now.generation)
        {
            // What was found before the two histories part is still true.
            let edits = before.edits_missing_from(now).chain(now.edits_missing_from(&before));
            let parting = edits.map(|(generation, _)| generation).fold(now.generation, u64::min);
            divergence.go_back(parting, self.companions[0].branching.has_moved_cells(now));
        }
        self.followed = (!self.is_empty()).then(|| now.clone());
    }

    /// Whether all have reached the moment that was last followed.
    pub fn is_in_step(&self) -> bool {
        self.companions.iter().all(|it| it.timeline.is_settled() && it.timeline.owed() == 0)
    }

    /// The generation beyond which a lead must not step in this frame. Its leg grows for as long as the
    /// others keep up, and shrinks while it waits for them.
    pub fn step_limit(&mut self, lead: u64) -> Option<u64> {
        let ((leg, last_limit), is_in_step) = (self.leg, self.is_in_step());
        let leg = match (is_in_step, lead >= last_limit) {
            (true, true) if last_limit > 0 => leg.saturating_mul(2).max(LONGEST_STEP / 2),
            (true, _) => leg.max(SHORTEST_LEG),
            (false, _) if leg < LONGEST_STEP => SHORTEST_LEG,
            (false, _) => leg / 2,
        };
        let limit = if is_in_step { lead.saturating_add(leg) } else { lead };
        self.leg = (leg, if is_in_step { limit } else { 0 });
        (!self.is_empty()).then_some(limit)
    }

    /// Brings each companion as far as its budget goes.
    pub fn work(&mut self) -> Result<(), DeviceError> {
        for index in (0..self.companions.len()).rev() {
            let Companion { branching, timeline, .. } = &mut self.companions[index];
            timeline.work()?;
            let world = timeline.world();
            let may_compile =
                world.pacing == Pacing::Throughput || !world.engine.stalls_to_specialise();
            if may_compile && timeline.is_on_course() && !world.engine.is_specialised() {
                timeline.compile_rule();
            }
            let no_room = timeline.world().no_room().map(WorldError::NoRoom);
            if let Some(error) = timeline.take_error().or(no_room) {
                let variation = branching.variation;
                self.fail(variation, error);
            }
        }
        Ok(())
    }

    /// Works on finding where a twin differs. The lead must be settled at the moment that was last
    /// followed, or this only collects earlier answers.
    pub fn compare(&mut self, lead: Option<&mut World>) {
        let is_in_step = self.is_in_step();
        let Some(divergence) = &mut self.divergence else { return };
        divergence.collect();
        if let Some((lead, now)) = lead.zip(self.followed.as_ref()).filter(|_| is_in_step) {
            let Companion { branching, timeline, .. } = &mut self.companions[0];
            match branching.has_forked(now) {
                true => divergence.ask(now.generation, [lead, timeline.world_mut()], MAX_COMPARED),
                false => divergence.note_none(now.generation),
            }
        }
    }

    /// Has the shown companions counted, where their counts are out of date.
    pub fn request_counts(&mut self) {
        let shown = self.panes() - 1;
        for world in self.timelines().take(shown).map(Timeline::world_mut) {
            if world.current_count().is_none() {
                world.request_count();
            }
        }
    }

    /// Whether more slices would change anything.
    pub fn has_work(&self) -> bool {
        let generation = self.followed.as_ref().map_or(0, |now| now.generation);
        self.companions.iter().any(|it| it.timeline.has_work())
            || self.worlds().take(self.panes() - 1).any(|it| it.current_count().is_none())
            || self.divergence.as_ref().is_some_and(|it| !it.is_known(generation))
    }

    /// Ends the present slice of each companion.
    pub fn submit(&mut self) {
        self.timelines().for_each(|it| it.world_mut().submit());
    }

    pub fn poll(&mut self, wait: Wait) -> Result<(), DeviceError> {
        self.timelines().try_for_each(|it| it.world_mut().poll(wait))
    }

    /// One slice, for a caller that waits until all is known of the moment that was last followed. The
    /// lead must be there. Says whether there is more to do.
    pub fn submit_slice(&mut self, lead: &mut World) -> Result<bool, DeviceError> {
        let is_in_step = self.is_in_step();
        if is_in_step {
            self.request_counts();
            self.compare(Some(lead));
        }
        let wait = if is_in_step { Wait::UntilIdle } else { Wait::ForRoom }.unless_in_page();
        lead.finish_tasks()?;
        lead.submit();
        self.work()?;
        self.submit();
        lead.poll(wait)?;
        self.poll(wait)?;
        Ok(self.has_work())
    }
}
