//! What skipping settled regions gains and costs, and the speed of sowing.

use anyhow::{Context, ensure};

use super::runner::{ensure_same, on_cpu, soup};
use super::{Report, Samples, time};
use crate::engine::EngineFactory;
use crate::gpu::Gpu;
use crate::library;
use crate::life::{Density, Origin, Setup, Size, Topology};
use crate::world::World;

fn stepping_seconds(world: &mut World, generations: u64) -> anyhow::Result<f64> {
    world.advance(generations);
    Ok(time(|| world.finish())?)
}

pub fn measure(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    const SIZE: Size = Size::square(16384);
    const ACORN_GENERATIONS: u64 = 5206;
    const TURNS: u64 = 6;
    let rounds = report.rounds();
    let turn = if gpu.is_software() { 12 } else { 120 };
    report.say(format_args!("\nA {SIZE} torus; {rounds} rounds"))?;
    let mut plain = gpu.clone();
    plain.skips_tiles = false;
    let [skipping, plain] = &[gpu.clone(), plain].map(EngineFactory::Gpu);
    let acorn = library::find("acorn").context("the library has no acorn")?.placed(Some(SIZE))?;
    let acorn = Setup::life(Origin::Pattern(acorn), Topology::Torus(SIZE));
    let fresh = soup(SIZE, Density::DEFAULT);
    let stirred = on_cpu(&fresh, TURNS * turn)?.0.download()?;
    let ash = on_cpu(&acorn, ACORN_GENERATIONS)?.0.download()?;

    let [mut sowing, mut dense, mut loss, mut sparse] = <[Samples; 4]>::default();
    for _ in 0..rounds {
        let mut world = World::new(skipping, fresh.clone())?;
        sowing.0.push(time(|| world.finish())?);
        world.warm_up(turn)?;
        let mut twin = World::new(plain, fresh.clone())?;
        twin.warm_up(turn)?;
        // The difference is smaller than the machine's drift in speed, so the two take short turns.
        let mut seconds = 0.0;
        for _ in 0..TURNS {
            let with_bookkeeping = stepping_seconds(&mut world, turn)?;
            loss.0.push(100.0 * (1.0 - stepping_seconds(&mut twin, turn)? / with_bookkeeping));
            seconds += with_bookkeeping;
        }
        dense.0.push((TURNS * turn) as f64 / seconds);
        let same = world.count_now()? == twin.count_now()?;
        ensure!(same, "skipping changed the result: the driver or the kernel is faulty");
        ensure_same("fresh soup", &world.download()?, &stirred)?;

        world = World::new(skipping, acorn.clone())?;
        world.warm_up(ACORN_GENERATIONS)?;
        let seconds = stepping_seconds(&mut world, ACORN_GENERATIONS)?;
        sparse.0.push(ACORN_GENERATIONS as f64 / seconds);
        ensure_same("acorn", &world.download()?, &ash)?;
    }
    report.add_samples("fresh soup", &dense, "generations/s")?;
    report.add_samples("acorn, to generation 5206", &sparse, "generations/s")?;
    report.add_ratio("acorn against fresh soup", &sparse, &dense)?;
    report.add_samples("fresh soup, lost to bookkeeping", &loss, "%")?;
    let sowing = sowing.over(&dense.map(f64::recip));
    Ok(report.add_samples("allocating and sowing", &sowing, "generations")?)
}
