//! Finds the very generation from which a running world no longer changes.
//!
//! A probe asks whether the next generation would differ. Answers come late and the world runs on
//! meanwhile, so the first "no" starts a search between it and the last "yes". What has stopped
//! stays stopped, so each round of probes narrows the range.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Moment, Timeline};
use crate::engine::{Answer, DeviceError};

const PROBES_A_ROUND: u64 = 16;

/// Watches a timeline from the moment at which it was set running. Make another after any jump.
pub struct StandstillDetector {
    /// The first moment that is not known to change.
    first: Moment,
    /// A generation that is known to be still, once there is one.
    still: Option<u64>,
    /// The generations that this round has yet to probe.
    planned: VecDeque<u64>,
    /// With their generations, in order.
    probes: VecDeque<(Answer<bool>, u64)>,
}

impl StandstillDetector {
    pub fn new(from: Moment) -> Self {
        Self { first: from, still: None, planned: VecDeque::new(), probes: VecDeque::new() }
    }

    /// Whether it has taken over the timeline, which must then not be advanced.
    pub fn is_searching(&self) -> bool {
        self.still.is_some()
    }

    pub fn has_work(&self) -> bool {
        self.is_searching() || !self.probes.is_empty()
    }

    /// Takes the place of [`Timeline::work`], and probes if `is_worth_it`. Says whether the
    /// timeline is now heading for the first generation of a standstill.
    pub fn work(
        &mut self,
        timeline: &mut Timeline,
        is_worth_it: bool,
    ) -> Result<bool, DeviceError> {
        let now = timeline.now();
        if !now.shares_entry(&self.first) {
            *self = Self::new(now.at(now.entry.first_generation()));
        }
        self.collect();
        if let (Some(still), true) = (self.still, self.planned.is_empty() && self.probes.is_empty())
        {
            self.planned = spread(self.first.generation..=still);
            if self.planned.is_empty() {
                timeline.seek(now.at(still));
                timeline.work()?;
                return Ok(true);
            }
        }
        loop {
            // Ending each round where it began keeps the search off the screen.
            let goal = self.planned.front().copied().or(self.still);
            if let Some(goal) = goal.filter(|&goal| goal != timeline.target) {
                timeline.seek(now.at(goal));
            }
            timeline.work()?;
            let generation = timeline.position.generation;
            let is_wanted = match self.still {
                Some(_) => self.planned.front() == Some(&generation),
                None => {
                    is_worth_it && self.probes.is_empty() && generation >= self.first.generation
                }
            };
            if !is_wanted || !timeline.is_settled() {
                break;
            }
            self.probes.push_back((timeline.world.reader().is_still(), generation));
            self.planned.pop_front();
            if self.still.is_none() {
                // Stepping may have used up the budget, and a small probe should not cost a frame.
                let budget = timeline.world.budget();
                budget.allow(budget.room().max(budget.total() / 4));
            }
        }
        Ok(false)
    }

    fn collect(&mut self) {
        self.probes.retain(|(probe, _)| !probe.is_lost());
        while let Some((probe, generation)) = self.probes.front()
            && let Some(is_still) = probe.try_take()
        {
            match is_still {
                true => self.still = Some(self.still.unwrap_or(u64::MAX).min(*generation)),
                false => self.first.generation = generation.saturating_add(1),
            }
            self.probes.pop_front();
        }
    }
}

/// Generations spread over a range, short of its end.
fn spread(range: RangeInclusive<u64>) -> VecDeque<u64> {
    let (first, still) = range.into_inner();
    let step = (still - first).div_ceil(PROBES_A_ROUND).max(1);
    (first..still).step_by(step as usize).collect()
}
