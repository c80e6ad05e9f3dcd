//! The time that an atlas of all the rules takes, on the CPU and on the GPU.

use std::time::Duration;

use anyhow::ensure;

use super::{Report, time};
use crate::atlas::{Experiment, Survey, Tile};
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, GpuError};

const SLICE: Duration = Duration::from_millis(80);

pub fn measure(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let experiment = Experiment::with_seed(1);
    let (size, generations) = (experiment.soup().size, experiment.generations());
    report.say(format_args!("\nAll the rules, on a {size} torus for {generations} generations"))?;
    let mut results = Vec::new();
    for engine in [EngineFactory::cpu(), EngineFactory::Gpu(gpu.clone())] {
        let mut survey = Survey::new(experiment, &engine)?;
        let seconds = time(|| {
            while !survey.atlas().is_complete() {
                survey.wait()?;
                survey.work(SLICE)?;
            }
            Ok::<_, GpuError>(())
        })?;
        results.push((survey, seconds));
    }
    for rule in (0..Tile::COUNT).map(|index| Tile::at(index).rule()) {
        let [on_cpu, on_gpu] = [0, 1].map(|engine| results[engine].0.atlas().reading(rule));
        ensure!(on_cpu == on_gpu, "the engines disagree under {rule}");
    }
    for (survey, seconds) in results {
        report.add(format!("atlas, {} engine", survey.engine()), seconds, "s")?;
    }
    Ok(())
}
