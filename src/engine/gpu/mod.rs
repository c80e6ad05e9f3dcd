//! The GPU engine. Its cells lie in a [`Grid`] of storage textures, and never leave the device to be
//! stepped, edited or drawn.
//!
//! A slice is one [`Batch`], and each [`Task`] encodes kernels into as many of those as it needs.
//! `reader.rs` asks the questions, and `source.rs` serves the picture. This folder may use `gpu`.

mod lod_kernels;
mod reader;
mod source;
mod task;

use std::collections::VecDeque;
use std::time::Duration;

use super::{CellSource, Engine, EngineError, LONGEST_STEP, Load, Pacing, Snapshot, Wait};
use crate::budget::Budget;
use crate::gpu::kernel::Kernel;
use crate::gpu::{
    self, Area, BackgroundCompiler, Batch, ChangeMap, ClearJob, Gpu, GpuError, Grid, Pacer,
    ShiftJob, SoupJob, StampJob, StepConfig, Stepper, Upload, copy_overlap,
};
use crate::life::{Density, Edges, Ink, Origin, Pattern, Rect, Rule, Size, Soup, growth};
use crate::units::Bytes;
use reader::Question;
use task::Task;

const _: () =
    assert!(growth::ALIGNMENT == Grid::TEXEL_CELLS && LONGEST_STEP == Stepper::LONGEST_STEP);

pub struct GpuEngine {
    gpu: Gpu,
    slices: Slices,
    grid: Grid,
    place: Rect,
    clearing: ClearJob,
    stepper: Stepper,
    /// The rule that is compiled into the kernels. Any other runs on kernels that read it at run time.
    compiled_rule: Option<Rule>,
    /// With one, that rule too runs on the general kernels until its own are ready.
    compiler: Option<BackgroundCompiler>,
    /// The kernels that it is waiting for.
    pending_kernels: Vec<Kernel>,
    tasks: VecDeque<Task>,
    /// The questions that are encoded, and whose answers are on their way.
    awaited: Vec<Box<dyn Question>>,
    /// With the place of the grid that it maps.
    block_map: Option<(ChangeMap, Rect)>,
    cell_map: Option<ChangeMap>,
}

/// The pacer, and the batch of the present slice once that has begun.
struct Slices(Pacer, Option<Batch>);

impl Slices {
    fn batch(&mut self) -> &mut Batch {
        self.1.get_or_insert_with(|| self.0.batch())
    }
}

impl GpuEngine {
    pub fn new(gpu: &Gpu, pacing: Pacing, load: Load) -> Result<Self, GpuError> {
        let batch_time = match pacing {
            Pacing::Frames(time) => time,
            // A software adapter has no watchdog, and longer batches keep its threads busier.
            Pacing::Throughput => Duration::from_millis(if gpu.is_software() { 80 } else { 25 }),
        };
        let grid = grid_at(gpu, load.place)?;
        let config =
            StepConfig { rule: load.rule, wraps: load.edges == Edges::Torus, is_compiled: true };
        let mut engine = Self {
            gpu: gpu.clone(),
            slices: Slices(Pacer::new(gpu, batch_time), None),
            stepper: Stepper::new(gpu, &grid, config),
            grid,
            place: load.place,
            clearing: ClearJob::default(),
            compiled_rule: Some(load.rule),
            compiler: (pacing != Pacing::Throughput).then(|| BackgroundCompiler::of(gpu)).flatten(),
            pending_kernels: Vec::new(),
            tasks: VecDeque::new(),
            awaited: Vec::new(),
            block_map: None,
            cell_map: None,
        };
        engine.write_first_cells(load.origin);
        Ok(engine)
    }

    /// For an empty grid, or one that the soup covers.
    fn write_first_cells(&mut self, origin: &Origin) {
        self.write(match origin {
            Origin::Soup(soup) => {
                Task::Soup(SoupJob::new(&self.gpu, &self.grid, self.place, *soup))
            }
            Origin::Pattern(cells) => Task::Upload(Upload::new(self.place, cells.clone())),
        });
    }

    fn write(&mut self, task: Task) {
        self.stepper.interrupt(&mut self.grid);
        self.tasks.push_back(task);
    }

    /// Takes an empty grid, and gives back the old one.
    fn replace_grid(&mut self, place: Rect) -> Result<Grid, GpuError> {
        let grid = grid_at(&self.gpu, place)?;
        self.stepper = Stepper::new(&self.gpu, &grid, self.stepper.config());
        (self.place, self.clearing) = (place, ClearJob::default());
        let old = std::mem::replace(&mut self.grid, grid);
        // Another size may need other kernels.
        self.reconfigure();
        Ok(old)
    }

    fn configure(&mut self, rule: Rule, wraps: bool) {
        let mut config = StepConfig { rule, wraps, is_compiled: self.compiled_rule == Some(rule) };
        self.pending_kernels.clear();
        if let Some(compiler) = &mut self.compiler {
            compiler.cancel();
            self.pending_kernels.extend(
                config.is_compiled.then(|| self.stepper.kernels_for(config)).into_iter().flatten(),
            );
            self.pending_kernels.retain(|kernel| !compiler.is_ready(kernel));
            config.is_compiled &= self.pending_kernels.is_empty();
        }
        self.stepper.set_config(&mut self.grid, config);
    }

    fn reconfigure(&mut self) {
        let StepConfig { rule, wraps, .. } = self.stepper.config();
        self.configure(rule, wraps);
    }

    /// Switches to the rule's own kernels, if the last of them has just been compiled.
    fn collect_kernels(&mut self) {
        if let Some(compiler) = &mut self.compiler
            && self.pending_kernels.last().is_some_and(|kernel| compiler.is_ready(kernel))
        {
            self.reconfigure();
        }
    }

    /// About how many of the grid's tiles hold cells or lie next to some.
    fn tiles_in_use(&self) -> u64 {
        self.stepper.tiles_in_use(&self.grid)
    }

    /// The configuration for a kernel that reads the cells. `kernel` makes that, and until it has been
    /// compiled for the rule, its general form serves.
    fn config_for(&mut self, kernel: impl FnOnce(StepConfig) -> Kernel) -> StepConfig {
        let config = self.stepper.config();
        let is_ready = |compiler: &mut BackgroundCompiler| compiler.is_ready(&kernel(config));
        let is_compiled = config.is_compiled && self.compiler.as_mut().is_none_or(is_ready);
        StepConfig { is_compiled, ..config }
    }

    fn deliver_answers(&mut self) -> Result<(), GpuError> {
        self.awaited.iter_mut().try_for_each(|question| question.deliver())?;
        self.awaited.retain(|question| question.is_awaited());
        Ok(())
    }
}

fn grid_at(gpu: &Gpu, place: Rect) -> Result<Grid, GpuError> {
    Grid::new(gpu, Size::new(place.width as u32, place.height as u32))
}

impl Engine for GpuEngine {
    fn budget(&mut self) -> &mut Budget {
        let batch = self.slices.batch();
        // Its dispatches may have run out before its budget.
        if !batch.has_room() {
            batch.allow(0);
        }
        &mut batch.budget
    }

    fn pace(&self) -> u64 {
        self.slices.0.budget().total()
    }

    fn set_slice_time(&mut self, time: Duration) {
        self.slices.0.set_target(time);
    }

    fn work(&mut self) -> Result<bool, GpuError> {
        self.deliver_answers()?;
        while self.has_tasks() {
            let (tiles_in_use, batch) = (self.tiles_in_use(), self.slices.batch());
            let map = self.block_map.as_ref().map(|(map, _)| map);
            if !(self.clearing.advance(batch, &self.grid)
                && self.tasks[0].advance(batch, &mut self.grid, map, tiles_in_use)?)
            {
                return Ok(false);
            }
            if let Some(Task::Question(question)) = self.tasks.pop_front() {
                self.awaited.push(question);
            }
        }
        Ok(true)
    }

    fn advance(&mut self, generations: u64) -> Result<u64, GpuError> {
        if generations > 0 {
            self.collect_kernels();
        }
        self.stepper.advance(self.slices.batch(), &mut self.grid, generations)
    }

    fn submit(&mut self) {
        if let Some(batch) = self.slices.1.take() {
            self.slices.0.submit(batch);
        }
    }

    fn poll(&mut self, wait: Wait) -> Result<(), GpuError> {
        match wait {
            Wait::Never => self.gpu.poll()?,
            Wait::ForRoom => self.slices.0.wait()?,
            Wait::UntilIdle => self.gpu.wait()?,
        }
        self.deliver_answers()
    }

    fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    fn writing(&self) -> Option<f64> {
        self.tasks.iter().find_map(|task| task.writing(&self.grid))
    }

    fn place(&self) -> Rect {
        self.place
    }

    /// A full soup or a small pattern overwrites a grid that lies at the same place, so the device
    /// needs no room for two.
    fn load(&mut self, Load { origin, place, rule, edges, .. }: Load) -> Result<(), EngineError> {
        const SMALL_PATTERN_BYTES: u64 = 1 << 20;
        let (size, is_same_grid) = (self.grid.size(), place == self.place && edges != Edges::Open);
        let is_full_soup = origin.soup().is_some_and(|soup| soup.size == size);
        match origin {
            Origin::Pattern(cells) if is_same_grid && cells.row_bytes() < SMALL_PATTERN_BYTES => {
                self.tasks.clear();
                self.write_first_cells(&Origin::Soup(Soup::new(0, Density::EMPTY, size)));
                self.stamp(cells.clone(), Ink::Live);
            }
            _ => {
                if !(is_same_grid && is_full_soup) {
                    self.replace_grid(place)?;
                }
                self.tasks.clear();
                self.write_first_cells(origin);
            }
        }
        self.set_rule(rule, edges);
        Ok(())
    }

    fn reshape(&mut self, place: Rect, (dx, dy): (i64, i64)) -> Result<(), EngineError> {
        let from = self.place.translated(dx, dy);
        if from != place {
            let old = self.replace_grid(place)?;
            self.write(Task::Shift(Box::new(ShiftJob::new(old, from, place))));
        }
        self.place = place;
        Ok(())
    }

    fn grow(&mut self, place: Rect) -> Result<(), EngineError> {
        let (from, old) = (self.place, self.replace_grid(place)?);
        copy_overlap(self.slices.batch(), (&old, from), (&mut self.grid, place));
        self.clearing = ClearJob::done(&self.grid);
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule, edges: Edges) {
        self.configure(rule, edges == Edges::Torus);
    }

    fn stamp(&mut self, cells: Pattern, ink: Ink) {
        self.write(Task::Stamp(StampJob::new(self.place, cells, ink)));
    }

    fn fill(&mut self, rect: Rect, soup: Soup) {
        let Some(area) = Area::of(rect, self.place) else { return };
        self.write(Task::Soup(SoupJob::in_rect(&self.gpu, &self.grid, area.min, soup)));
    }

    fn snapshot(&mut self, rect: Rect, spare: Option<Snapshot>) -> Option<Snapshot> {
        let snapshot = spare.or_else(|| {
            let texture = gpu::Snapshot::new(&self.gpu, &self.grid, Area::of(rect, self.place)?)?;
            Some(Snapshot::new(texture.memory(), texture))
        })?;
        self.tasks.push_back(Task::Copy(snapshot.cells::<gpu::Snapshot>().take()));
        Some(snapshot)
    }

    fn snapshot_memory(&self, rect: Rect) -> Bytes {
        Area::of(rect, self.place)
            .map_or(Bytes(0), |area| gpu::Snapshot::memory_for(&self.grid, area))
    }

    /// A copy costs the same however little there is to step.
    fn snapshot_spacing(&self) -> super::Spacing {
        let sparseness = self.grid.tile_count() / self.tiles_in_use().max(1);
        super::Spacing::Generations(8 * LONGEST_STEP * sparseness.clamp(1, 32))
    }

    fn restore(&mut self, snapshot: &Snapshot, place: Rect) -> Result<(), EngineError> {
        if place != self.place {
            self.replace_grid(place)?;
        }
        self.write(Task::Copy(snapshot.cells::<gpu::Snapshot>().restore()));
        Ok(())
    }

    fn specialise(&mut self, rule: Option<Rule>) {
        self.compiled_rule = rule;
        self.reconfigure();
    }

    fn stalls_to_specialise(&self) -> bool {
        // Lavapipe does most of its compiling in a kernel's first dispatch.
        self.compiler.is_none() || self.gpu.is_software()
    }

    fn is_specialised(&self) -> bool {
        self.compiled_rule == Some(self.stepper.config().rule)
    }

    fn warm_up(&mut self, generations: u64) -> Result<bool, GpuError> {
        self.stepper.warm_up(self.slices.batch(), &self.grid, generations)
    }

    fn source(&self) -> Option<&dyn CellSource> {
        Some(self)
    }

    fn source_mut(&mut self) -> Option<&mut dyn CellSource> {
        Some(self)
    }
}
