//! Checks that the engines give the right cells on this machine, measures them, and reports on it.
//!
//! A [`Doctor`] runs the worlds of `conformance.rs` and the measurements of `speeds.rs`. Its findings
//! go into a [`Report`], which is JSON, or the Markdown page of `page.rs`. Its functions are `async`,
//! since a web page must not block. Elsewhere they never yield. This folder may use `world`,
//! `render`, `locale` and all below them.

pub mod adapters;
mod conformance;
mod page;
mod speeds;

use serde::{Serialize, Serializer};

use crate::cpu::dense::Method;
use crate::engine::{Answer, CellReader, EngineFactory, Wait};
use crate::gpu::{Gpu, GpuError, Grid, Shape};
use crate::locale::{Language, Phrase, phrase};
use crate::world::{Count, World};
use adapters::Adapter;
use conformance::{edges_and_skipping, rules, soups_and_growth};

#[derive(Default, Serialize)]
pub struct Report {
    pub adapters: Vec<Adapter>,
    /// The name of the adapter that was checked.
    pub adapter: Option<String>,
    pub largest_grid: Option<LargestGrid>,
    pub kernel: Option<&'static str>,
    /// The shapes that were measured.
    pub kernels: Vec<KernelRate>,
    pub cpu: String,
    pub checks: Vec<Check>,
    pub ok: bool,
    /// The rest is only for the Markdown page, and holds nothing that names a user.
    #[serde(skip)]
    pub system: String,
    #[serde(skip)]
    pub backend: Option<wgpu::Backend>,
    #[serde(skip)]
    pub speeds: Vec<speeds::Speed>,
}

#[derive(Serialize)]
pub struct LargestGrid {
    pub side: u32,
    /// `None` if only the device's memory limits it, which cannot be asked.
    pub cells: Option<u64>,
}

#[derive(Serialize)]
pub struct KernelRate {
    pub name: &'static str,
    pub cell_updates_per_second: f64,
}

#[derive(Serialize)]
pub struct Check {
    #[serde(serialize_with = "in_english")]
    pub name: Phrase,
    /// `None` if it passed.
    pub failure: Option<String>,
}

fn in_english<S: Serializer>(phrase: &Phrase, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&Language::English.say(phrase))
}

impl Check {
    pub fn new(name: Phrase, outcome: anyhow::Result<()>) -> Self {
        Self { name, failure: outcome.err().map(|error| format!("{error:#}")) }
    }
}

impl Report {
    /// A report with no checks yet, on this device if there is one.
    pub fn new(system: String, gpu: Option<&Gpu>) -> Self {
        let computing = gpu.filter(|gpu| gpu.can_compute());
        let largest = |gpu| LargestGrid { side: Grid::max_side(gpu), cells: Grid::max_cells(gpu) };
        Self {
            system,
            adapter: gpu.map(Gpu::name),
            backend: gpu.map(|gpu| gpu.adapter.get_info().backend),
            largest_grid: computing.map(largest),
            kernel: computing.map(|gpu| gpu.shape().name),
            cpu: Method::fastest().describe(),
            ..Self::default()
        }
    }

    pub fn failures(&self) -> usize {
        self.checks.iter().filter(|check| check.failure.is_some()).count()
    }
}

/// `P` is awaited between two slices of work, and lets a page have its turn.
pub struct Doctor<P>(pub P);

#[cfg(not(target_family = "wasm"))]
pub fn blocking() -> Doctor<impl AsyncFn()> {
    Doctor(async || {})
}

impl<P: AsyncFn()> Doctor<P> {
    /// Checks the GPU engine with each of some `shapes`, and in more depth with the device's own.
    pub async fn check_gpu(&self, gpu: &Gpu, shapes: &[Shape], mut note: impl FnMut(Check)) {
        let engine = |gpu| EngineFactory::Gpu(gpu);
        for &shape in shapes {
            let outcome = self.compare(&engine(gpu.forcing(shape)), edges_and_skipping()).await;
            note(Check::new(phrase!("check-edges", kernel = shape.name), outcome));
        }
        let forced = gpu.forcing(gpu.shape());
        let outcome = self.compare(&engine(forced.clone()), rules()).await;
        note(Check::new(phrase!("check-rules"), outcome));
        note(Check::new(phrase!("check-rule-changes"), self.check_rule_changes(&forced).await));
        let outcome = self.compare(&engine(gpu.clone()), soups_and_growth()).await;
        note(Check::new(phrase!("check-soups"), outcome));
        let failed = gpu.failed_self_tests();
        let failure = (failed > 0).then(|| format!("{failed} failed"));
        note(Check { name: phrase!("check-self-tests"), failure });
    }

    pub async fn check_cpu(&self) -> Check {
        let cases = [edges_and_skipping(), rules(), soups_and_growth()].into_iter().flatten();
        Check::new(phrase!("check-cpu"), self.compare(&EngineFactory::cpu(), cases.collect()).await)
    }

    /// Ends a slice, and gives the engine time for it.
    async fn submit(&self, world: &mut World) -> Result<(), GpuError> {
        world.submit();
        (self.0)().await;
        world.poll(Wait::ForRoom.unless_in_page())
    }

    /// Counts the cells, once all that is owed is done.
    async fn count(&self, world: &mut World) -> Result<Count, GpuError> {
        loop {
            if !world.has_work() {
                match world.current_count() {
                    Some(count) => return Ok(count),
                    None => world.request_count(),
                }
            }
            world.work()?;
            self.submit(world).await?;
        }
    }

    async fn ask<T>(
        &self,
        world: &mut World,
        question: impl FnOnce(&mut dyn CellReader) -> Answer<T>,
    ) -> Result<T, GpuError> {
        let answer = question(world.reader());
        loop {
            world.finish_tasks()?;
            self.submit(world).await?;
            if let Some(answer) = answer.try_take() {
                return Ok(answer);
            }
        }
    }
}
