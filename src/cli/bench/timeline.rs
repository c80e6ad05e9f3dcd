//! The cost of a step back.

use anyhow::ensure;

use super::runner::soup;
use super::{Report, median, time};
use crate::engine::{EngineFactory, Pacing};
use crate::gpu::Gpu;
use crate::life::{Density, Size};
use crate::world::World;
use crate::world::timeline::{Moment, Timeline};

const SIZE: Size = Size::square(1000);
const GENERATIONS: u64 = 3000;
const STEPS_BACK: u64 = 1000;
const STEPS_FORWARD: u64 = 50;
const ROUNDS: usize = 3;

pub fn measure(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    report.say(format_args!(
        "\nA {SIZE} soup, {STEPS_BACK} steps back from generation {GENERATIONS}; medians of {ROUNDS} rounds"
    ))?;
    let (factory, setup) = (&EngineFactory::Gpu(gpu.clone()), soup(SIZE, Density::DEFAULT));
    let mut backward = vec![Vec::new(); STEPS_BACK as usize];
    let (mut one_by_one, mut at_once) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut timeline =
            Timeline::new(factory, Pacing::Throughput, Moment::first(setup.clone().into()))?;
        timeline.advance(GENERATIONS);
        timeline.finish()?;
        for (back, samples) in (1..).zip(&mut backward) {
            samples.push(time(|| {
                timeline.go_to(GENERATIONS - back);
                timeline.finish()
            })?);
        }
        timeline.world_mut().request_count();
        timeline.finish()?;

        let mut twin = World::new(factory, setup.clone())?;
        twin.advance(GENERATIONS - STEPS_BACK);
        let is_same = timeline.world().current_count() == Some(twin.count_now()?);
        ensure!(is_same, "stepping back gave other cells: the driver or the timeline is faulty");
        // Beyond the checkpoints, on the same kernels.
        timeline.go_to(GENERATIONS);
        timeline.finish()?;
        let mut forward = |generations| {
            timeline.advance(generations);
            time(|| timeline.finish())
        };
        for _ in 0..STEPS_BACK / STEPS_FORWARD / 2 {
            one_by_one.push((0..STEPS_FORWARD).map(|_| forward(1)).sum::<Result<f64, _>>()?);
            at_once.push(forward(STEPS_FORWARD)?);
        }
    }
    let backward: Vec<_> = backward.into_iter().map(median).collect();
    let slowest = backward.iter().copied().fold(0.0, f64::max);
    let one_by_one = median(one_by_one);
    report.add("step back, median", 1e3 * median(backward), "ms")?;
    report.add("step back, slowest", 1e3 * slowest, "ms")?;
    report.add("50 steps forward, one by one", 1e3 * one_by_one, "ms")?;
    report.add("50 generations forward, at once", 1e3 * median(at_once), "ms")?;
    Ok(report.add("slowest step back", STEPS_FORWARD as f64 * slowest / one_by_one, "steps")?)
}
