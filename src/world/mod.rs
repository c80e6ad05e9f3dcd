//! A world on the GPU: a grid, its generation, and the work that has been asked of it.
//!
//! Callers say what they want ([`World::advance`], [`World::edit`], [`World::request_count`]), and
//! then pass batches to [`World::work`] until it is done. On the open plane, the world moves and
//! grows its grid so that no cell ever feels the border. It can [`Watch`] where cells change, for the
//! picture, and [`timeline`] adds a history to it. Only `blocking.rs` waits for the device.
//!
//! This folder may use `life`, `gpu` and the cycle detection of `analysis`.

mod blocking;
mod checkpoint;
mod counts;
mod edit;
mod error;
mod memory;
mod task;
#[cfg(test)]
pub mod tests;
pub mod timeline;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

pub use counts::Count;
pub use edit::Edit;
pub use error::WorldError;
pub use memory::Watch;

use crate::gpu::{Batch, ClearJob, Gpu, GpuError, Grid, SoupJob, StampJob, StepConfig, Stepper};
use crate::life::{Density, Edges, Ink, NoRoom, Origin, Rect, Rule, Setup, Soup, Topology, growth};
use crate::units::Bytes;
use counts::Counts;
use memory::Memory;
use task::Task;

pub struct World {
    grid: Grid,
    clearing: ClearJob,
    stepper: Stepper,
    /// Where the grid lies on the plane.
    place: Rect,
    topology: Topology,
    /// How far the grid of an open world may grow.
    max_memory: Bytes,
    /// The rule that is compiled into the kernels. Any other runs on kernels that read it at run
    /// time.
    compiled_rule: Option<Rule>,
    lineage: u64,
    epoch: u64,
    revision: u64,
    /// Rises with each edit or restore, and never with a step.
    edit_revision: u64,
    /// Loads, edits and copies. They are finished before any step or count.
    tasks: VecDeque<Task>,
    is_loaded: bool,
    generation: u64,
    /// The generation to stop at.
    target: u64,
    /// For an open world: a rectangle that held all live cells, and the generation at which it did.
    live: (Option<Rect>, u64),
    no_room: Option<NoRoom>,
    counts: Counts,
    memory: Option<Memory>,
    /// Whether stepping waits for each count to come back. Where an open grid lies then depends on
    /// no timing, so a recording is the same every time.
    lockstep: bool,
}

impl World {
    pub fn new(gpu: &Gpu, setup: Setup) -> Result<Self, WorldError> {
        let Setup { origin, rule, topology, generation, max_memory } = setup;
        let (grid, place) = match topology.size() {
            Some(size) => (Grid::new(gpu, size)?, size.centred()),
            None => grid_around(gpu, origin.extent(), 0, max_memory)?,
        };
        let config = StepConfig { rule, wraps: topology.wraps(), is_compiled: true };
        Ok(Self {
            stepper: Stepper::new(gpu, &grid, config),
            live: (Some(origin.extent()), generation),
            tasks: [Task::load(gpu, &grid, place, origin)].into(),
            grid,
            clearing: ClearJob::default(),
            place,
            topology,
            max_memory,
            compiled_rule: Some(rule),
            lineage: new_epoch(),
            epoch: new_epoch(),
            revision: 0,
            edit_revision: 0,
            is_loaded: false,
            generation,
            target: generation,
            no_room: None,
            counts: Counts::default(),
            memory: None,
            lockstep: false,
        })
    }

    /// Replaces this world by another. A full soup or a small pattern on a grid of the same size
    /// overwrites the old cells, so the device needs no room for two grids.
    pub fn restart(&mut self, gpu: &Gpu, setup: Setup) -> Result<(), WorldError> {
        const SMALL_PATTERN_BYTES: u64 = 1 << 20;
        let size = self.grid.size();
        let is_same_grid = setup.topology.size() == Some(size) && self.place == size.centred();
        let sow = |soup| Task::Soup(SoupJob::new(gpu, &self.grid, self.place, soup));
        self.tasks = match &setup.origin {
            Origin::Soup(soup) if is_same_grid && soup.size == size => [sow(*soup)].into(),
            Origin::Pattern(cells) if is_same_grid && cells.bytes() < SMALL_PATTERN_BYTES => {
                let stamp = StampJob::new(self.place, cells.clone(), Ink::Live);
                [sow(Soup::new(0, Density::EMPTY, size)), Task::Stamp(stamp)].into()
            }
            _ => {
                let old = std::mem::replace(self, Self::new(gpu, setup)?);
                self.set_compiled_rule(old.compiled_rule);
                self.memory = old.memory;
                return Ok(());
            }
        };
        (self.generation, self.max_memory) = (setup.generation, setup.max_memory);
        self.set_live(None);
        self.set_config(setup.rule, setup.topology);
        self.note_change();
        (self.counts, self.is_loaded, self.epoch) = (Counts::default(), false, new_epoch());
        self.lineage = new_epoch();
        Ok(())
    }

    /// Takes a new grid and gives back the old one. The new one counts as not loaded until the
    /// tasks that follow are done.
    fn replace_grid(&mut self, gpu: &Gpu, grid: Grid, place: Rect) -> Grid {
        self.stepper = Stepper::new(gpu, &grid, self.config());
        (self.place, self.epoch) = (place, new_epoch());
        (self.clearing, self.is_loaded) = (ClearJob::default(), false);
        std::mem::replace(&mut self.grid, grid)
    }

    /// Must come with any change that is not a step. The generations that were owed are dropped.
    fn note_change(&mut self) {
        self.stepper.interrupt(&mut self.grid);
        (self.counts.pending, self.counts.is_outdated, self.no_room) = (None, true, None);
        self.target = self.generation;
        self.revision += 1;
        self.edit_revision += 1;
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn place(&self) -> Rect {
        self.place
    }

    pub fn config(&self) -> StepConfig {
        self.stepper.config()
    }

    pub fn edges(&self) -> Edges {
        self.topology.edges()
    }

    /// Identifies the grid and its place. It changes when the world gets another grid, and no two
    /// worlds share one.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Identifies a run. It changes when all cells are replaced or moved, and no two worlds share one.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    /// Rises whenever the cells or the rule change, within an epoch.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The generation that work encoded from now on will see.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether the grid is fit to be drawn.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether cells are still on their way into or out of the grid.
    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// The share of loading that is done, from 0 to 1. `None` once the world is loaded.
    pub fn loading_progress(&self) -> Option<f64> {
        self.tasks.front().filter(|_| !self.is_loaded).map(|task| task.progress(&self.grid))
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

    /// Why an open world has stopped, at the last generation that is sure to be right.
    pub fn no_room(&self) -> Option<NoRoom> {
        self.no_room
    }

    /// Lets an open world go on within the grid that it has, with dead edges.
    pub fn close_edges(&mut self) {
        self.topology = Topology::Dead(self.grid.size());
        self.no_room = None;
    }

    /// Whether more batches would change anything.
    pub fn has_work(&self) -> bool {
        let stepping = self.owed() > 0 && self.no_room.is_none();
        let counting = self.counts.pending.is_some() || self.counts.is_requested;
        stepping || counting || self.is_busy() || self.is_remembering()
    }

    /// Encodes as much of the owed work as the batch has room for.
    pub fn work(&mut self, batch: &mut Batch) -> Result<(), GpuError> {
        if !self.finish_tasks(batch) {
            return Ok(());
        }
        self.collect_count(batch)?;
        let mut may_step =
            self.encode_count(batch) && !(self.lockstep && self.counts.pending.is_some());
        while let Some(until_check) = self.remember(batch).filter(|_| may_step) {
            let wanted = self.safe_generations().min(until_check);
            let done = self.stepper.advance(batch, &mut self.grid, wanted)?;
            self.generation += done;
            self.revision += u64::from(done > 0);
            may_step = done == until_check;
        }
        Ok(())
    }

    /// Encodes the pending tasks, and says whether the batch had room for all of them.
    fn finish_tasks(&mut self, batch: &mut Batch) -> bool {
        while let Some(task) = self.tasks.front_mut() {
            let is_done =
                self.clearing.advance(batch, &self.grid) && task.advance(batch, &mut self.grid);
            // Whatever was drawn of a half-done edit must be drawn again.
            self.revision += u64::from(task.writes());
            if !is_done {
                return false;
            }
            self.tasks.pop_front();
        }
        self.is_loaded = true;
        true
    }
}

/// An empty grid for an open world, with more than `old_margin` around `live`, and its place.
fn grid_around(
    gpu: &Gpu,
    live: Rect,
    old_margin: u64,
    limit: Bytes,
) -> Result<(Grid, Rect), NoRoom> {
    const { assert!(growth::ALIGNMENT == Grid::TEXEL_CELLS) };
    let new_grid = |size| Grid::new(gpu, size).ok();
    growth::allocate_around(live, old_margin, limit, Grid::max_side(gpu), new_grid)
}

fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
