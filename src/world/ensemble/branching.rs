//! A companion's history: the lead's up to a *fork*, then its variation, and then the lead's later edits.

use super::Variation;
use crate::world::timeline::Moment;
use crate::world::{Edit, WorldError};

pub(super) struct Branching {
    pub variation: Variation,
    /// The lead's moment at which the variation is made.
    pub fork: Moment,
    /// The id of each entry of the lead's history from the fork's on, and the first moment of the
    /// companion's own. They are kept, as checkpoints belong to entries.
    entries: Vec<(u64, Moment)>,
}

impl Branching {
    /// A twin forks `now`, and a rule at the start.
    pub fn new(variation: Variation, now: &Moment) -> Result<Self, WorldError> {
        let fork = match variation {
            Variation::Twin(_) => now.clone(),
            Variation::Rule(_) => now.beginning(),
        };
        let entries = vec![(fork.entry.id, fork.edited(variation.edit())?)];
        Ok(Self { variation, fork, entries })
    }

    pub fn has_forked(&self, now: &Moment) -> bool {
        now.has_come_from(&self.fork)
    }

    /// Whether an edit since the fork has given the cells other coordinates.
    pub fn has_moved_cells(&self, now: &Moment) -> bool {
        now.edits_missing_from(&self.fork).any(|(_, edit)| matches!(edit, Edit::Reshape { .. }))
    }

    /// The companion's moment that goes with the lead's. Before the fork, it waits there. `None` if the
    /// lead will never come to the fork.
    pub fn counterpart(&mut self, now: &Moment) -> Result<Option<Moment>, WorldError> {
        let has_own_rule = matches!(self.variation, Variation::Rule(_));
        if self.entries.last().is_none_or(|(id, _)| *id != now.entry.id)
            || now.generation < self.fork.generation
        {
            if has_own_rule && !self.has_forked(now) {
                *self = Self::new(self.variation, now)?;
            } else if !self.has_forked(now) {
                return Ok(self.fork.has_come_from(now).then(|| self.entries[0].1.clone()));
            }
            self.copy_edits(now, has_own_rule)?;
        }
        Ok(self.entries.last().map(|(_, own)| Moment { generation: now.generation, ..own.clone() }))
    }

    fn copy_edits(&mut self, now: &Moment, has_own_rule: bool) -> Result<(), WorldError> {
        let count = now.entry.depth - self.fork.entry.depth + 1;
        let mut theirs = Vec::from_iter(now.history().take(count).map(|end| &end.entry));
        theirs.reverse();
        let known = theirs.iter().zip(&self.entries).take_while(|(it, own)| it.id == own.0).count();
        self.entries.truncate(known);
        for entry in &theirs[known..] {
            let Some(((before, edit), (_, own))) = entry.parent.as_ref().zip(self.entries.last())
            else {
                break;
            };
            let own = Moment { generation: before.generation, ..own.clone() };
            let is_skipped = has_own_rule && matches!(edit, Edit::Rule(_));
            self.entries.push((entry.id, if is_skipped { own } else { own.edited(edit.clone())? }));
        }
        Ok(())
    }
}
