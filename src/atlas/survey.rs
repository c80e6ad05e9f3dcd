//! Runs an experiment under every rule, a slice at a time.

use std::time::Duration;

use fearless_simd::Level;
use web_time::Instant;

use super::cpu::CpuSweep;
use super::gpu::GpuSweep;
use super::{Atlas, Experiment, Reading, Tile};
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, GpuError, Pacer};
use crate::life::{Density, Rule, Size, Soup};

/// An atlas in the making. Dropping it cancels it.
pub struct Survey {
    atlas: Atlas,
    worker: Worker,
}

enum Worker {
    Reference,
    Cpu(CpuSweep),
    Gpu(Box<GpuWorker>),
    /// The atlas is complete, and the worker's memory is freed. It keeps the engine's name.
    Done(&'static str),
}

struct GpuWorker {
    gpu: Gpu,
    pacer: Pacer,
    sweep: GpuSweep,
    /// Until it has passed, `sweep` is its own.
    self_test: Option<SelfTest>,
}

/// Drivers do miscompile, and say nothing. So the kernel first runs a small soup of an awkward size
/// under a sample of the rules, and must agree with the reference engine.
struct SelfTest {
    experiment: Experiment,
    rules: Vec<Rule>,
    readings: Vec<Reading>,
}

impl Survey {
    /// HashLife has no torus, so the CPU stands in for it.
    pub fn new(experiment: Experiment, engine: &EngineFactory) -> Result<Self, GpuError> {
        let worker = match engine {
            EngineFactory::Gpu(gpu) => Worker::Gpu(Box::new(GpuWorker::new(gpu)?)),
            EngineFactory::Reference => Worker::Reference,
            _ => Worker::Cpu(CpuSweep::new(&experiment, Level::new())),
        };
        Ok(Self { atlas: Atlas { experiment, readings: Vec::with_capacity(Tile::COUNT) }, worker })
    }

    /// What is known so far.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The name of the engine. It is the CPU's once the GPU's kernel has failed its self-test.
    pub fn engine(&self) -> &'static str {
        match self.worker {
            Worker::Reference => "reference",
            Worker::Cpu(_) => "cpu",
            Worker::Gpu(_) => "gpu",
            Worker::Done(name) => name,
        }
    }

    /// Does about so much work, and at least a little. On the CPU that takes this long. A GPU is only
    /// given the work, and the readings arrive with later calls.
    pub fn work(&mut self, slice: Duration) -> Result<(), GpuError> {
        let (Atlas { experiment, readings }, started) = (&mut self.atlas, Instant::now());
        while readings.len() < Tile::COUNT {
            let done = readings.len();
            match &mut self.worker {
                Worker::Reference => readings.push(experiment.on_reference(Tile::at(done).rule())),
                Worker::Cpu(sweep) => {
                    readings.extend(sweep.run(done..Tile::COUNT.min(done + sweep.batch())));
                }
                Worker::Gpu(worker) => {
                    if !worker.work(experiment, readings, slice)? {
                        self.worker = Worker::Cpu(CpuSweep::new(experiment, Level::new()));
                    }
                    break;
                }
                Worker::Done(_) => break,
            }
            if started.elapsed() >= slice {
                break;
            }
        }
        if self.atlas.is_complete() {
            self.worker = Worker::Done(self.engine());
        }
        Ok(())
    }

    /// Blocks until the device can take more work, or has done the last. A window must not call it.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        match &mut self.worker {
            Worker::Gpu(worker) if worker.sweep.is_encoded() => worker.gpu.wait(),
            Worker::Gpu(worker) => worker.pacer.wait(),
            _ => Ok(()),
        }
    }
}

impl GpuWorker {
    fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let soup = Soup::new(1, Density::HALF, Size::new(69, 7));
        let experiment = Experiment::new(soup, 4).expect("it is small");
        // An odd multiplier scatters these over all the rules.
        let rules =
            Vec::from_iter((1..=70).map(|index| Tile::at(index * 162_013 % Tile::COUNT).rule()));
        Ok(Self {
            gpu: gpu.clone(),
            pacer: Pacer::new(gpu, Duration::ZERO),
            sweep: GpuSweep::new(gpu, &experiment, &rules)?,
            self_test: Some(SelfTest { experiment, rules, readings: Vec::new() }),
        })
    }

    /// Submits a batch if the device has room for one. Says whether the kernel can be trusted.
    fn work(
        &mut self,
        experiment: &Experiment,
        readings: &mut Vec<Reading>,
        slice: Duration,
    ) -> Result<bool, GpuError> {
        self.gpu.poll()?;
        self.sweep.collect(self.self_test.as_mut().map_or(readings, |test| &mut test.readings))?;
        if let Some(test) = self.self_test.take_if(|it| it.readings.len() == it.rules.len()) {
            if !test.has_passed() {
                let adapter = self.gpu.name();
                (self.gpu.on_warning)(&format!(
                    "the driver of {adapter} miscompiles the kernel of the atlas, so the CPU makes it"
                ));
                return Ok(false);
            }
            let rules = Vec::from_iter((0..Tile::COUNT).map(|index| Tile::at(index).rule()));
            self.sweep = GpuSweep::new(&self.gpu, experiment, &rules)?;
        }
        self.pacer.set_target(slice);
        if !self.sweep.is_encoded() && self.pacer.budget().has_room() {
            self.gpu.guard(|| {
                let mut batch = self.pacer.batch();
                self.sweep.encode(&mut batch);
                self.pacer.submit(batch);
            })?;
        }
        Ok(true)
    }
}

impl SelfTest {
    fn has_passed(&self) -> bool {
        let expected = self.rules.iter().map(|&rule| self.experiment.on_reference(rule));
        expected.eq(self.readings.iter().copied())
    }
}
