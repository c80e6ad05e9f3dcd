//! Keeps the grid of an open world ahead of its cells, for the engines whose grids have bounds.
//!
//! Such a world steps no further than the margin that was last measured around its cells. Counts
//! measure it again, and the grid moves or grows before it runs out.

use super::{Count, World, WorldError, new_epoch};
use crate::engine::{EngineError, EngineFactory, LONGEST_STEP, Load};
use crate::life::{Edges, NoRoom, Rect, Setup, Topology, growth};
use crate::units::Bytes;

impl World {
    /// A rectangle that is sure to hold all live cells. `None` if there are sure to be none.
    pub fn live(&self) -> Option<Rect> {
        let (rect, generation) = self.live;
        let lag = self.generation - generation;
        match self.edges() {
            Edges::Open => rect.map(|rect| growth::reach(rect, lag, self.place())),
            _ => self.current_count().map_or(Some(self.place()), |count| count.bounds),
        }
    }

    pub(super) fn set_live(&mut self, rect: Option<Rect>) {
        self.live = (rect, self.generation);
    }

    /// Why the world has stopped, at the last generation that is sure to be right.
    pub fn no_room(&self) -> Option<NoRoom> {
        let is_last = (self.generation == u64::MAX).then_some(NoRoom::LastGeneration);
        self.no_room.or(self.engine.no_room()).or(is_last)
    }

    /// Lets an open world go on within the grid that it has, with dead edges.
    pub fn close_edges(&mut self) {
        if let Some(size) = self.size() {
            (self.topology, self.no_room) = (Topology::Dead(size), None);
        }
    }

    /// The generations that are known to be out of reach of an open world's border.
    pub fn margin(&self) -> u64 {
        let live = self.live().filter(|_| self.has_border_to_avoid());
        live.map_or(u64::MAX, |live| growth::margin(live, self.place()))
    }

    fn has_border_to_avoid(&self) -> bool {
        self.topology.is_open() && self.factory.max_side().is_some()
    }

    /// How many of the owed generations can be stepped now, with no cell reaching the border.
    pub(super) fn safe_generations(&self) -> u64 {
        let safe = self.margin();
        if self.owed() <= safe {
            self.owed()
        } else if safe < LONGEST_STEP && self.current_count().is_some() {
            safe
        } else {
            // A count will bring more room. Until then take only full-length steps, after which ash
            // is unchanged and can be skipped.
            safe - safe % LONGEST_STEP
        }
    }

    /// Whether the margin must be measured again, for the steps that are owed.
    pub(super) fn needs_bounds(&self) -> bool {
        let safe = self.margin();
        let is_low = if self.lockstep {
            safe < LONGEST_STEP && safe < self.owed()
        } else {
            // Bounds come back late, so ask for them when half of the margin is used up.
            let since_count =
                self.count().map_or(u64::MAX, |count| self.generation.abs_diff(count.generation));
            safe <= since_count.max(LONGEST_STEP)
        };
        self.has_border_to_avoid() && self.owed() > 0 && is_low
    }

    pub(super) fn keep_clear_of_border(&mut self, count: Count) {
        let Some((counted, live)) = count.bounds.zip(self.live()) else { return };
        if self.has_border_to_avoid() && growth::margin(counted, self.place()) < growth::LOW_MARGIN
        {
            let (margin, is_current) = (self.margin(), count.generation == self.generation);
            match self.grow_around(live, margin) {
                Err(WorldError::NoRoom(reason)) if margin == 0 && is_current => {
                    self.no_room = Some(reason)
                }
                _ => {}
            }
        }
    }

    /// Moves the grid to where it has more than `old_margin` around `live`.
    pub(super) fn grow_around(&mut self, live: Rect, old_margin: u64) -> Result<(), WorldError> {
        around(live, old_margin, self.max_memory, &self.factory, |place| self.engine.grow(place))?;
        self.set_live(Some(live));
        (self.counts.pending, self.epoch) = (None, new_epoch());
        Ok(())
    }
}

/// Offers `start` the cells of a setup: on its bounded grid, or on each place that would do for the
/// open plane until one is taken.
pub(super) fn load<T>(
    setup: &Setup,
    factory: &EngineFactory,
    mut start: impl FnMut(Load) -> Result<T, EngineError>,
) -> Result<T, WorldError> {
    let Setup { ref origin, rule, topology, max_memory, .. } = *setup;
    let mut start_at =
        |place| start(Load { origin, place, rule, edges: topology.edges(), max_memory });
    match topology.grid() {
        Some(place) => Ok(start_at(place)?),
        None => around(origin.extent(), 0, max_memory, factory, start_at),
    }
}

/// Offers places with more than `old_margin` around `live` to `take`, until that finds the memory for
/// one.
pub(super) fn around<T>(
    live: Rect,
    old_margin: u64,
    limit: Bytes,
    factory: &EngineFactory,
    mut take: impl FnMut(Rect) -> Result<T, EngineError>,
) -> Result<T, WorldError> {
    Ok(match factory.max_side() {
        Some(max_side) => {
            growth::allocate_around(live, old_margin, limit, max_side, |place| take(place).ok())?
        }
        None => take(live)?,
    })
}
