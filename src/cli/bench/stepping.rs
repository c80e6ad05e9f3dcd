//! The speed of stepping and sowing, and the grid's memory.

use anyhow::{Context, ensure};

use super::{Report, golly, median, time};
use crate::formats::{PatternFile, write_rle};
use crate::gpu::{Gpu, Pacer};
use crate::life::{Density, Rule, Size, Soup};
use crate::world::{Origin, Setup, Space, World};
use crate::{library, store};

const ROUNDS: usize = 5;

pub fn soup(size: Size, density: Density) -> Setup {
    Setup::life(Origin::Soup(Soup::new(1, density, size)), Space::Torus(size))
}

/// A loaded world whose kernels are compiled.
fn ready(pacer: &mut Pacer, setup: Setup, generations: u64) -> anyhow::Result<World> {
    let mut world = World::new(pacer.gpu(), setup)?;
    world.warm_up(pacer, generations)?;
    Ok(world)
}

fn stepping_seconds(pacer: &mut Pacer, world: &mut World, generations: u64) -> anyhow::Result<f64> {
    world.advance(generations);
    Ok(time(|| world.finish(pacer))?)
}

pub fn dense(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    const SIZE: Size = Size::square(4096);
    const GENERATIONS: u64 = 1024;
    report.say(format_args!(
        "\nA {SIZE} soup at 50 %, B3/S23, {GENERATIONS} generations; median of {ROUNDS}"
    ))?;
    let pacer = &mut Pacer::for_throughput(gpu);
    let mut world = ready(pacer, soup(SIZE, Density::HALF), 0)?;
    let folder = tempfile::tempdir()?;
    let file = golly::is_installed().then(|| folder.path().join("soup.rle"));
    if let Some(file) = &file {
        let pattern = PatternFile::positioned(world.download(pacer)?, Rule::LIFE, None, 0);
        store::write_atomically(file, |mut out| write_rle(&pattern, &mut out))?;
    }
    // The two take turns, so that a busy spell of the machine slows both.
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        // A software adapter's threads are slow at first after a sleep, hence this untimed run.
        stepping_seconds(pacer, &mut world, GENERATIONS)?;
        world = ready(pacer, soup(SIZE, Density::HALF), GENERATIONS)?;
        ours.push(stepping_seconds(pacer, &mut world, GENERATIONS)?);
        theirs.extend(
            file.as_ref().map(|file| golly::stepping_seconds(file, GENERATIONS)).transpose()?,
        );
    }
    let rate = |seconds| (SIZE.area() * GENERATIONS) as f64 / median(seconds);
    let ours = rate(ours);
    report.add("lifescope, torus", ours, "cell updates/s")?;
    if theirs.is_empty() {
        report.say("  bgolly is not installed, so there is nothing to compare with")?;
    } else {
        let theirs = rate(theirs);
        report.add("bgolly QuickLife, open plane", theirs, "cell updates/s")?;
        report.add("lifescope against bgolly", ours / theirs, "times")?;
    }
    Ok(report.add(
        "grid memory",
        8.0 * world.grid().memory().0 as f64 / SIZE.area() as f64,
        "bits/cell",
    )?)
}

pub fn skipping(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    const SIZE: Size = Size::square(16384);
    const ACORN_GENERATIONS: u64 = 5206;
    const TURNS: usize = 8;
    let turn = if gpu.is_software() { 24 } else { 120 };
    report.say(format_args!("\nA {SIZE} torus; medians of {ROUNDS} rounds"))?;
    let pacer = &mut Pacer::for_throughput(gpu);
    let acorn = library::find("acorn").context("the library has no acorn")?.placed(Some(SIZE))?;
    let [mut sowing, mut dense, mut loss, mut sparse] = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        let mut world = World::new(gpu, soup(SIZE, Density::DEFAULT))?;
        sowing.push(time(|| world.finish(pacer))?);
        world.warm_up(pacer, turn)?;
        let mut twin = World::new(gpu, soup(SIZE, Density::DEFAULT))?;
        twin.never_skip();
        twin.warm_up(pacer, turn)?;
        // The difference is smaller than the machine's moods, so the two take short turns.
        for _ in 0..TURNS {
            let with_bookkeeping = stepping_seconds(pacer, &mut world, turn)?;
            loss.push(1.0 - stepping_seconds(pacer, &mut twin, turn)? / with_bookkeeping);
            dense.push(with_bookkeeping / turn as f64);
        }
        let same = world.count_now(pacer)? == twin.count_now(pacer)?;
        ensure!(same, "skipping changed the result: the driver or the kernel is faulty");

        world = ready(
            pacer,
            Setup::life(Origin::Pattern(acorn.clone()), Space::Torus(SIZE)),
            ACORN_GENERATIONS,
        )?;
        sparse.push(
            stepping_seconds(pacer, &mut world, ACORN_GENERATIONS)? / ACORN_GENERATIONS as f64,
        );
    }
    let [sowing, dense, loss, sparse] = [sowing, dense, loss, sparse].map(median);
    report.add("fresh soup", 1.0 / dense, "generations/s")?;
    report.add("acorn, to generation 5206", 1.0 / sparse, "generations/s")?;
    report.add("acorn against fresh soup", dense / sparse, "times")?;
    report.add("fresh soup, lost to bookkeeping", 100.0 * loss, "%")?;
    Ok(report.add("allocating and sowing", sowing / dense, "generations")?)
}
