//! A running world: a grid on the device, its generation, and the work that it is owed.
//!
//! Callers say what they want ([`World::advance`], [`World::request_count`]) and then lend batches
//! to [`World::work`] until it is done. Only `blocking.rs` waits for the device.

mod blocking;
mod error;
mod growth;
mod loading;
mod setup;
#[cfg(test)]
pub mod tests;

use std::sync::atomic::{AtomicU64, Ordering};

pub use error::{NoRoom, WorldError};
pub use setup::{Origin, Setup, Space};

use crate::gpu::transfer;
use crate::gpu::{Batch, Counting, Gpu, GpuError, Grid, Law, Stepper};
use crate::life::{Edges, Rect, Rule};
use crate::units::Bytes;
use loading::Loading;

pub struct World {
    grid: Grid,
    stepper: Stepper,
    /// Where the grid lies on the plane.
    place: Rect,
    rule: Rule,
    space: Space,
    epoch: u64,
    loading: Option<Loading>,
    generation: u64,
    /// The generation to stop at.
    target: u64,
    /// The last generation that is known to be out of reach of an open world's border.
    safe_until: u64,
    no_room: Option<NoRoom>,
    count: Option<Count>,
    /// A count in progress, with its generation.
    counting: Option<(Counting, u64)>,
    count_requested: bool,
    /// Whether stepping waits for each count. Where an open grid lies then depends on no timing.
    lockstep: bool,
}

/// The live cells at one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub generation: u64,
    pub population: u64,
    pub bounds: Option<Rect>,
}

impl World {
    pub fn new(gpu: &Gpu, setup: Setup) -> Result<Self, WorldError> {
        let Setup { origin, rule, space, generation } = setup;
        let (grid, place, margin) = match space {
            Space::Torus(size) | Space::Dead(size) => {
                (Grid::new(gpu, size)?, size.centred(), u64::MAX)
            }
            Space::Open { max_memory } => {
                let (grid, place) = growth::grid_around(gpu, origin.extent(), 0, max_memory)
                    .map_err(WorldError::NoRoom)?;
                (grid, place, growth::margin(origin.extent(), place))
            }
        };
        let loading = Loading::new(gpu, &grid, place, origin);
        Ok(Self {
            stepper: Stepper::new(gpu, &grid, Law { rule, wraps: space.edges() == Edges::Torus }),
            grid,
            place,
            rule,
            space,
            epoch: new_epoch(),
            loading: Some(loading),
            generation,
            target: generation,
            safe_until: generation.saturating_add(margin),
            no_room: None,
            count: None,
            counting: None,
            count_requested: false,
            lockstep: false,
        })
    }

    /// Becomes another world. A soup that fills the same grid is sown over the old cells, so the
    /// device needs no room for two grids.
    pub fn restart(&mut self, gpu: &Gpu, setup: Setup) -> Result<(), WorldError> {
        let same_law = (setup.space, setup.rule) == (self.space, self.rule);
        match setup.origin.soup() {
            Some(soup)
                if same_law
                    && Some(soup.size) == self.space.size()
                    && soup.density.threshold() > 0 =>
            {
                self.loading = Some(Loading::new(gpu, &self.grid, self.place, setup.origin));
                self.stepper = Stepper::new(gpu, &self.grid, self.law());
                (self.generation, self.target) = (setup.generation, setup.generation);
                (self.count, self.counting, self.epoch) = (None, None, new_epoch());
            }
            _ => *self = Self::new(gpu, setup)?,
        }
        Ok(())
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn place(&self) -> Rect {
        self.place
    }

    pub fn law(&self) -> Law {
        Law { rule: self.rule, wraps: self.edges() == Edges::Torus }
    }

    pub fn edges(&self) -> Edges {
        self.space.edges()
    }

    /// Differs between worlds, and changes when a world gets another grid.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// The generation that work encoded from now on will see.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn is_loaded(&self) -> bool {
        self.loading.is_none()
    }

    /// From 0 to 1, while the world is not loaded.
    pub fn loading_progress(&self) -> Option<f64> {
        self.loading.as_ref().map(|loading| loading.progress(&self.grid))
    }

    /// About how many of the grid's tiles hold cells or lie next to some.
    pub fn tiles_in_use(&self) -> u64 {
        self.stepper.tiles_in_use(&self.grid)
    }

    /// Steps every tile of this grid, so that a benchmark can price the bookkeeping.
    pub fn never_skip(&mut self) {
        self.stepper.never_skip();
    }

    /// Generations that were asked for and are not done yet.
    pub fn owed(&self) -> u64 {
        self.target - self.generation
    }

    pub fn advance(&mut self, generations: u64) {
        self.target = self.target.saturating_add(generations);
    }

    /// Drops the generations that are still owed.
    pub fn stop(&mut self) {
        self.target = self.generation;
    }

    /// Asks for a count of the generation that the world is at when it next works.
    pub fn request_count(&mut self) {
        self.count_requested = true;
    }

    /// The latest count, which may be of an earlier generation.
    pub fn count(&self) -> Option<Count> {
        self.count
    }

    pub fn current_count(&self) -> Option<Count> {
        self.count.filter(|count| count.generation == self.generation)
    }

    /// What a count would cost now.
    pub fn count_cost(&self) -> u64 {
        Counting::cost(&self.grid, self.grid.tile_count(), self.tiles_in_use())
    }

    /// Why an open world has stopped, at the last generation that it can vouch for.
    pub fn no_room(&self) -> Option<NoRoom> {
        self.no_room
    }

    /// Lets an open world go on within the grid that it has, with dead edges.
    pub fn close_edges(&mut self) {
        self.space = Space::Dead(self.grid.size());
        self.safe_until = u64::MAX;
        self.no_room = None;
    }

    /// Whether more batches would change anything.
    pub fn has_work(&self) -> bool {
        let stepping = self.owed() > 0 && self.no_room.is_none();
        stepping || self.loading.is_some() || self.counting.is_some() || self.count_requested
    }

    /// Encodes as much of the owed work as the batch has room for.
    pub fn work(&mut self, batch: &mut Batch) -> Result<(), GpuError> {
        if self.loading.as_mut().is_some_and(|loading| !loading.advance(batch, &mut self.grid)) {
            return Ok(());
        }
        self.loading = None;
        self.collect_count(batch)?;
        if self.encode_count(batch) && !(self.lockstep && self.counting.is_some()) {
            let wanted = self.safe_generations();
            self.generation += self.stepper.advance(batch, &mut self.grid, wanted)?;
        }
        Ok(())
    }

    fn safe_generations(&self) -> u64 {
        let safe = self.safe_until - self.generation;
        if self.owed() <= safe {
            self.owed()
        } else if safe < Stepper::LONGEST_STEP && self.current_count().is_some() {
            safe
        } else {
            // A count will bring more room. Until then, keep to the steps under which ash rests.
            safe - safe % Stepper::LONGEST_STEP
        }
    }

    /// Says whether the grid is free to step.
    fn encode_count(&mut self, batch: &mut Batch) -> bool {
        let safe = self.safe_until - self.generation;
        let margin_is_low = if self.lockstep {
            safe < Stepper::LONGEST_STEP && safe < self.owed()
        } else {
            // Bounds come back late, so ask for them when half of the margin is used up.
            let since_count =
                self.count.map_or(u64::MAX, |count| self.generation - count.generation);
            safe <= since_count.max(Stepper::LONGEST_STEP)
        };
        let needs_bounds = self.edges() == Edges::Open && self.owed() > 0 && margin_is_low;
        if self.counting.is_none() {
            let requested = std::mem::take(&mut self.count_requested);
            if (requested || needs_bounds) && self.current_count().is_none() {
                self.counting = Some((Counting::new(batch.gpu()), self.generation));
            }
        }
        let tiles_in_use = self.tiles_in_use();
        self.counting
            .as_mut()
            .is_none_or(|(counting, _)| counting.advance(batch, &self.grid, tiles_in_use))
    }

    fn collect_count(&mut self, batch: &mut Batch) -> Result<(), GpuError> {
        let Some((counting, generation)) = &self.counting else { return Ok(()) };
        let Some(tally) = counting.try_take()? else { return Ok(()) };
        let bounds = tally.bounds.map(|area| {
            let (min, max) = (area.min.as_i64vec2(), area.max.as_i64vec2());
            Rect::between(min.x, min.y, max.x, max.y).translated(self.place.left, self.place.top)
        });
        let count = Count { generation: *generation, population: tally.population, bounds };
        (self.count, self.counting) = (Some(count), None);
        if let Space::Open { max_memory } = self.space {
            self.keep_clear_of_border(batch, count, max_memory);
        }
        Ok(())
    }

    fn keep_clear_of_border(&mut self, batch: &mut Batch, count: Count, max_memory: Bytes) {
        let Some(counted) = count.bounds else {
            self.safe_until = u64::MAX;
            return;
        };
        let lag = self.generation - count.generation;
        let live = growth::reach(counted, lag, self.place);
        if growth::margin(counted, self.place) < growth::LOW_MARGIN {
            let margin = growth::margin(live, self.place);
            match growth::grid_around(batch.gpu(), live, margin, max_memory) {
                Ok((mut grid, place)) => {
                    transfer::copy_overlap(batch, (&self.grid, self.place), (&mut grid, place));
                    self.stepper = Stepper::new(batch.gpu(), &grid, self.law());
                    (self.grid, self.place, self.epoch) = (grid, place, new_epoch());
                }
                Err(reason) if margin == 0 && lag == 0 => self.no_room = Some(reason),
                Err(_) => {}
            }
        }
        self.safe_until = self.generation.saturating_add(growth::margin(live, self.place));
    }
}

fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
