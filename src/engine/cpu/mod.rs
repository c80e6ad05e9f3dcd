//! The CPU engine: a [`DenseGrid`] that is stepped on all cores.
//!
//! The grid belongs to a worker, which is a thread of its own under a window, and otherwise the
//! caller's. The [`CpuEngine`] only plans: it prices work by a [`Forecast`], and sends jobs through a
//! [`JobQueue`]. `reader.rs` asks the questions, and `picture/` serves the picture. This folder may
//! use `cpu`.

mod allocator;
mod forecast;
#[cfg(feature = "gpu")]
mod picture;
mod queue;
mod reader;
mod worker;

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use super::{DeviceError, Engine, EngineError, LONGEST_STEP, Load, Snapshot, TooBig, Wait};
use crate::budget::Budget;
use crate::cpu::dense::{BlockCopy, DenseGrid};
use crate::life::{Edges, Ink, Origin, Pattern, Rect, Rule, Soup};
use crate::units::Bytes;
pub use allocator::Allocator;
use forecast::Forecast;
use queue::{Job, JobQueue, Task};

const _: () = assert!(LONGEST_STEP == DenseGrid::LONGEST_STEP);

/// What these jobs cost, in generations of the same cells.
const SOWING_COST: u64 = 64;
const STAMPING_COST: u64 = 32;
const COPYING_COST: u64 = 4;

pub struct CpuEngine {
    allocator: Allocator,
    queue: JobQueue,
    // The next three are as they will be when all tasks are done.
    place: Rect,
    rule: Rule,
    edges: Edges,
    /// For a step that is half done: its length, and the first block that is left.
    unfinished: Option<(usize, usize)>,
    #[cfg(feature = "gpu")]
    stamps: Option<picture::StampTexture>,
}

/// What the worker owns.
pub struct State {
    grid: DenseGrid,
    place: Rect,
    /// The length of the last step, and the blocks that were awake for it.
    last_step: Option<(usize, usize)>,
    #[cfg(feature = "gpu")]
    maps: picture::ChangeMaps,
}

impl CpuEngine {
    pub fn new(allocator: Allocator, load: Load) -> Result<Self, TooBig> {
        let Load { origin, place, rule, edges, .. } = load;
        let state = State {
            grid: allocator.allocate(load)?,
            place,
            last_step: None,
            #[cfg(feature = "gpu")]
            maps: Default::default(),
        };
        let mut engine = Self {
            allocator,
            queue: JobQueue::new(state, allocator.pacing),
            place,
            rule,
            edges,
            unfinished: None,
            #[cfg(feature = "gpu")]
            stamps: None,
        };
        engine.write_first_cells(origin);
        Ok(engine)
    }

    fn write_first_cells(&mut self, origin: &Origin) {
        match origin {
            Origin::Soup(soup) => self.fill(origin.extent(), *soup),
            Origin::Pattern(cells) => self.stamp(cells.clone(), Ink::Live),
        }
        // A large pattern takes a while, and the world counts as loading until it is in.
        self.queue.push(Task::fence().writing());
    }

    /// Adds a task that writes to so many blocks.
    fn write(&mut self, blocks: usize, task: Task) {
        self.unfinished = None;
        self.queue.forecast.note_write(blocks);
        self.queue.push(task.writing());
    }

    /// An empty grid at a place, for the cells that there are.
    fn allocate(&self, place: Rect) -> Result<DenseGrid, TooBig> {
        let origin = &Origin::Pattern(Pattern::default());
        let Self { rule, edges, .. } = *self;
        self.allocator.allocate(Load { origin, place, rule, edges, max_memory: Bytes::UNLIMITED })
    }

    /// Gives a task that puts an empty grid in the old one's place. If `from` is given, the cells of
    /// the old one are taken to lie there, and are kept.
    fn replace_grid(&mut self, grid: DenseGrid, place: Rect, from: Option<Rect>) -> Task {
        let old = std::mem::replace(&mut self.queue.forecast, Forecast::of_empty(grid.fold()));
        (self.place, self.unfinished) = (place, None);
        // Another layout spreads the same cells over more blocks.
        self.queue.forecast.note_write(from.map_or(0, |_| 4 * old.survey.in_use));
        Task::whole(from.map_or(0, |_| STAMPING_COST * old.cost_in_use()), move |state| {
            let old = std::mem::replace(&mut state.grid, grid);
            (state.place, state.last_step) = (place, None);
            from.inspect(|&from| state.grid.add(place, &old, from));
        })
    }

    fn blocks_under(&self, rect: Rect) -> Vec<usize> {
        self.queue.forecast.fold.blocks_under(rect.translated(-self.place.left, -self.place.top))
    }

    /// Plans steps, each with the blocks that it covers, and charges them to the budget.
    fn plan_steps(&mut self, generations: u64) -> (Vec<(usize, Range<usize>)>, Job) {
        let (forecast, lag) = (self.queue.forecast, self.queue.lag());
        let (budget, blocks) = (self.queue.budget(), forecast.fold.blocks());
        let (mut steps, mut done, spent) = (Vec::new(), 0, budget.spent());
        self.unfinished.take_if(|(length, _)| *length as u64 > generations);
        while done < generations && budget.has_room() {
            let longest = self.allocator.method.longest_step().min(generations - done);
            let (length, first) = self.unfinished.take().unwrap_or((longest as usize, 0));
            let awake =
                if self.rule.has_b0() { blocks } else { forecast.awake(length, lag + done) };
            let cost = |count: u32| forecast.step_cost(length, awake.min(count as usize));
            let end = first + budget.afford((blocks - first) as u32, cost) as usize;
            steps.push((length, first..end));
            match end < blocks {
                true => self.unfinished = Some((length, end)),
                false => done += length as u64,
            }
        }
        (steps, Job { cost: budget.spent() - spent, generations: done, writes: false })
    }
}

impl State {
    /// Gives the true cost of the steps.
    fn step(&mut self, steps: Vec<(usize, Range<usize>)>) -> u64 {
        let forecast = Forecast::of_empty(self.grid.fold());
        let step = |(length, blocks): (usize, Range<usize>)| {
            let (awake, in_all) = self.grid.step(length, blocks);
            self.last_step = Some((length, in_all));
            forecast.step_cost(length, awake)
        };
        // Running the loop on a pool thread avoids putting this one to sleep at every step.
        rayon::scope(|_| steps.into_iter().map(step).sum())
    }
}

impl Engine for CpuEngine {
    fn budget(&mut self) -> &mut Budget {
        self.queue.budget()
    }

    fn pace(&self) -> u64 {
        self.queue.pace()
    }

    fn set_slice_time(&mut self, time: Duration) {
        self.queue.slice_time = time;
    }

    fn work(&mut self) -> Result<bool, DeviceError> {
        Ok(self.queue.work())
    }

    fn advance(&mut self, generations: u64) -> Result<u64, DeviceError> {
        let (steps, job) = self.plan_steps(generations);
        if !steps.is_empty() {
            self.queue.send(job, |state| Some(state.step(steps)));
        }
        Ok(job.generations)
    }

    fn submit(&mut self) {
        self.queue.end_slice();
    }

    fn poll(&mut self, wait: Wait) -> Result<(), DeviceError> {
        self.queue.wait(if wait == Wait::Never { Duration::ZERO } else { Duration::MAX });
        Ok(())
    }

    fn has_tasks(&self) -> bool {
        self.queue.has_tasks()
    }

    fn writing(&self) -> Option<f64> {
        self.queue.writing()
    }

    fn place(&self) -> Rect {
        self.place
    }

    fn load(&mut self, load: Load) -> Result<(), EngineError> {
        let grid = self.allocator.allocate(load)?;
        (self.rule, self.edges) = (load.rule, load.edges);
        self.queue.clear_tasks();
        let task = self.replace_grid(grid, load.place, None);
        self.write(0, task);
        self.write_first_cells(load.origin);
        Ok(())
    }

    fn reshape(&mut self, place: Rect, (dx, dy): (i64, i64)) -> Result<(), EngineError> {
        let from = self.place.translated(dx, dy);
        let task = match from == place {
            true => Task::whole(0, move |state| state.place = place),
            false => self.replace_grid(self.allocate(place)?, place, Some(from)),
        };
        self.place = place;
        self.write(0, task);
        Ok(())
    }

    fn grow(&mut self, place: Rect) -> Result<(), EngineError> {
        let task = self.replace_grid(self.allocate(place)?, place, Some(self.place));
        self.queue.push(task);
        self.queue.work();
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule, edges: Edges) {
        (self.rule, self.edges) = (rule, edges);
        self.write(
            0,
            Task::whole(0, move |state| state.grid.set_rule(rule, edges == Edges::Torus)),
        );
    }

    fn stamp(&mut self, cells: Pattern, ink: Ink) {
        let blocks = cells.bounds().map_or(0, |bounds| self.blocks_under(bounds).len());
        let (blocks, cost) = (
            blocks.min(cells.population() as usize),
            STAMPING_COST * (cells.row_bytes() / 16).min(self.place.area()),
        );
        self.write(
            blocks,
            Task::whole(cost, move |state| state.grid.stamp(state.place, &cells, ink)),
        );
    }

    fn fill(&mut self, rect: Rect, soup: Soup) {
        let (blocks, forecast) = (self.blocks_under(rect).len(), self.queue.forecast);
        let cost = match soup.is_empty() {
            true => COPYING_COST * forecast.cost_of(blocks),
            false => SOWING_COST * rect.area() / Budget::UNIT_CELLS,
        };
        let fill = move |state: &mut State, part| state.grid.fill(state.place, rect, soup, part);
        self.write(blocks, Task::in_parts(cost, forecast.fold.blocks(), fill));
    }

    fn snapshot(&mut self, rect: Rect, _: Option<Snapshot>) -> Option<Snapshot> {
        let snapshot = Snapshot::new(self.snapshot_memory(rect), OnceLock::<BlockCopy>::new());
        let (copy, blocks) = (snapshot.cells::<OnceLock<BlockCopy>>(), self.blocks_under(rect));
        let cost = COPYING_COST * snapshot.memory.0 / 16;
        self.queue.push(Task::whole(cost, move |state| _ = copy.set(state.grid.copy(&blocks))));
        Some(snapshot)
    }

    /// Empty blocks take only their place in a list.
    fn snapshot_memory(&self, rect: Rect) -> Bytes {
        let (Forecast { fold, survey }, is_whole) =
            (self.queue.forecast, rect.contains(self.place));
        let blocks = if is_whole { fold.blocks() } else { self.blocks_under(rect).len() };
        Bytes(blocks.min(survey.in_use) as u64 * fold.block_bytes() + 24 * blocks as u64)
    }

    fn snapshot_spacing(&self) -> super::Spacing {
        super::Spacing::Generations(32 * LONGEST_STEP)
    }

    fn restore(&mut self, snapshot: &Snapshot, place: Rect) -> Result<(), EngineError> {
        if place != self.place {
            let task = self.replace_grid(self.allocate(place)?, place, None);
            self.write(0, task);
        }
        let (copy, bytes) = (snapshot.cells::<OnceLock<BlockCopy>>(), snapshot.memory.0);
        let restore =
            move |state: &mut State| _ = copy.get().inspect(|copy| state.grid.restore(copy));
        let blocks = bytes / self.queue.forecast.fold.block_bytes();
        self.write(blocks as usize, Task::whole(COPYING_COST * bytes / 16, restore));
        Ok(())
    }

    #[cfg(feature = "gpu")]
    fn source(&self) -> Option<&dyn super::CellSource> {
        Some(self)
    }

    #[cfg(feature = "gpu")]
    fn source_mut(&mut self) -> Option<&mut dyn super::CellSource> {
        Some(self)
    }
}
