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
    let generations = if gpu.is_software() { 48 } else { 480 };
    report.say(format_args!("\nA {SIZE} torus; median of {ROUNDS}"))?;
    let pacer = &mut Pacer::for_throughput(gpu);
    let acorn = library::find("acorn").context("the library has no acorn")?.placed(Some(SIZE))?;
    let [mut sowing, mut skipping, mut plain, mut sparse] = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        let mut world = World::new(gpu, soup(SIZE, Density::DEFAULT))?;
        sowing.push(time(|| world.finish(pacer))?);
        world.warm_up(pacer, generations)?;
        skipping.push(stepping_seconds(pacer, &mut world, generations)?);
        let count = world.count_now(pacer)?;

        world = World::new(gpu, soup(SIZE, Density::DEFAULT))?;
        world.never_skip();
        world.warm_up(pacer, generations)?;
        plain.push(stepping_seconds(pacer, &mut world, generations)?);
        ensure!(
            world.count_now(pacer)? == count,
            "skipping changed the result: the driver or the kernel is faulty"
        );

        world = ready(
            pacer,
            Setup::life(Origin::Pattern(acorn.clone()), Space::Torus(SIZE)),
            ACORN_GENERATIONS,
        )?;
        sparse.push(stepping_seconds(pacer, &mut world, ACORN_GENERATIONS)?);
    }
    let [sowing, skipping, plain, sparse] = [sowing, skipping, plain, sparse].map(median);
    let (soup_rate, acorn_rate) =
        (generations as f64 / skipping, ACORN_GENERATIONS as f64 / sparse);
    report.add("fresh soup", soup_rate, "generations/s")?;
    report.add("acorn, to generation 5206", acorn_rate, "generations/s")?;
    report.add("acorn against fresh soup", acorn_rate / soup_rate, "times")?;
    report.add("fresh soup, lost to bookkeeping", 100.0 * (1.0 - plain / skipping), "%")?;
    Ok(report.add("sowing", sowing * soup_rate, "generations")?)
}
