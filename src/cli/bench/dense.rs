//! Cell updates a second on dense soups: by engine, rule, edge, kernel shape and size.

use std::time::Instant;

use anyhow::ensure;

use super::runner::{Runner, ensure_same, on_cpu, save, soup};
use super::{Report, Samples, golly};
use crate::cli::failure::message;
use crate::engine::EngineFactory;
use crate::gpu::{COSTLIEST_RULE, Gpu, Grid, Shape};
use crate::life::{Density, Pattern, Setup, Size, Topology};

const SIZE: Size = Size::square(4096);
const GENERATIONS: u64 = 1024;
const RATE: &str = "cell updates/s";

/// Both engines on Life's torus and on three harder worlds, beside QuickLife.
pub fn engines(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let rounds = report.rounds();
    report.say(format_args!(
        "\nA {SIZE} soup at 50 %, B3/S23, {GENERATIONS} generations; {rounds} rounds"
    ))?;
    let life = soup(SIZE, Density::HALF);
    let worlds = [
        ("torus".to_owned(), life.clone()),
        (COSTLIEST_RULE.to_string(), Setup { rule: COSTLIEST_RULE, ..life.clone() }),
        ("4097x4095".to_owned(), soup(Size::new(4097, 4095), Density::HALF)),
        ("dead edges".to_owned(), Setup { topology: Topology::Dead(SIZE), ..life.clone() }),
    ];
    let factories =
        [("lifescope", EngineFactory::Gpu(gpu.clone())), ("CPU engine", EngineFactory::cpu())];
    let peer = golly::is_installed().then(|| Peer::new(&life)).transpose()?;

    let (mut rates, mut theirs) = (<[[Samples; 4]; 2]>::default(), Samples::default());
    // All take turns, so that a busy spell of the machine slows them alike.
    for _ in 0..rounds {
        let mut results = Vec::new();
        for (index, ((_, factory), rates)) in factories.iter().zip(&mut rates).enumerate() {
            // Idle cores and GPUs are slow at first, hence this untimed run.
            Runner::ready(factory, &life, GENERATIONS)?.rate(GENERATIONS / 4)?;
            for ((_, setup), rates) in worlds.iter().zip(rates) {
                let (rate, cells) = sample(factory, setup)?;
                rates.0.push(rate);
                results.push(cells);
            }
            theirs.0.extend(peer.as_ref().filter(|_| index == 0).map(Peer::rate).transpose()?);
        }
        let (shader, processor) = results.split_at(worlds.len());
        for ((name, _), (a, b)) in worlds.iter().zip(shader.iter().zip(processor)) {
            ensure_same(name, a, b)?;
        }
    }

    match peer {
        Some(_) => report.add_samples("bgolly QuickLife, open plane", &theirs, RATE)?,
        None => report.say("  bgolly is not installed, so there is nothing to compare with")?,
    }
    for ((engine, _), [life, others @ ..]) in factories.iter().zip(&rates) {
        report.add_samples(format!("{engine}, torus"), life, RATE)?;
        report.add_ratio(format!("{engine} against bgolly"), life, &theirs)?;
        for ((name, _), rates) in worlds[1..].iter().zip(others) {
            report.add_samples(format!("{engine}, {name}"), rates, RATE)?;
            report.add_ratio(format!("{engine}, {name}, against torus"), rates, life)?;
        }
        let name = format!("{engine}, {COSTLIEST_RULE}, against bgolly");
        report.add_ratio(name, &others[0], &theirs)?;
    }
    let bits = 8.0 * Grid::new(gpu, SIZE)?.memory().0 as f64;
    Ok(report.add("grid memory", bits / SIZE.area() as f64, "bits/cell")?)
}

/// The rate of whole runs that together are long enough to time well, and the cells that they give.
fn sample(factory: &EngineFactory, setup: &Setup) -> anyhow::Result<(f64, Pattern)> {
    const SECONDS: f64 = 0.3;
    let (started, mut rates) = (Instant::now(), Vec::new());
    loop {
        let mut runner = Runner::ready(factory, setup, GENERATIONS)?;
        rates.push(runner.rate(GENERATIONS)?);
        if started.elapsed().as_secs_f64() >= SECONDS {
            let mean = rates.len() as f64 / rates.iter().map(|rate| rate.recip()).sum::<f64>();
            return Ok((mean, runner.0.download()?));
        }
    }
}

/// The soup in a file for bgolly, and the population that it must reach on the open plane.
struct Peer {
    file: tempfile::TempPath,
    population: u128,
}

impl Peer {
    fn new(life: &Setup) -> anyhow::Result<Self> {
        let file = tempfile::Builder::new().suffix(".rle").tempfile()?.into_temp_path();
        save(on_cpu(life, 0)?.0.download()?, &file)?;
        let open = Setup { topology: Topology::Open, ..life.clone() };
        Ok(Self { file, population: on_cpu(&open, GENERATIONS)?.0.count_now()?.population })
    }

    fn rate(&self) -> anyhow::Result<f64> {
        let (seconds, population) = golly::step(&self.file, GENERATIONS)?;
        ensure!(
            u128::from(population) == self.population,
            "bgolly ends with {population} cells and the CPU engine with {}. Run `lifescope doctor`",
            self.population
        );
        Ok((SIZE.area() * GENERATIONS) as f64 / seconds)
    }
}

/// Every shape of kernel that the adapter might be given.
pub fn shapes(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    let rounds = report.rounds();
    let (size, turn) = if gpu.is_software() { (SIZE, 48) } else { (Size::square(16384), 120) };
    report.say(format_args!(
        "\nKernel shapes on a {size} torus; {rounds} rounds of {turn} generations"
    ))?;
    let shapes = [Shape::candidates(gpu.is_software()), &[Shape::SIMPLE]].concat();
    let setup = soup(size, Density::HALF);
    let ready = |&shape| Runner::ready(&EngineFactory::Gpu(gpu.forcing(shape)), &setup, turn);
    let mut runners = shapes.iter().map(ready).collect::<anyhow::Result<Vec<_>>>()?;
    let mut rates = vec![Samples::default(); shapes.len()];
    for _ in 0..rounds {
        for (runner, rates) in runners.iter_mut().zip(&mut rates) {
            rates.0.push(runner.rate(turn)?);
        }
    }
    let expected = on_cpu(&setup, turn * rounds)?.0.download()?;
    for ((shape, mut runner), rates) in shapes.iter().zip(runners).zip(rates) {
        ensure_same(shape.name, &runner.0.download()?, &expected)?;
        report.add_samples(format!("kernel {}", shape.name), &rates, RATE)?;
    }
    Ok(())
}

/// A grid far beyond any cache, beside the small one.
pub fn scale(gpu: &Gpu, report: &mut Report) -> anyhow::Result<()> {
    const LARGE: Size = Size::square(65536);
    let rounds = report.rounds();
    let turn = if gpu.is_software() { 12 } else { 96 };
    report.say(format_args!("\nA {LARGE} torus at 50 %; {rounds} rounds of {turn} generations"))?;
    let (small, large) = (soup(SIZE, Density::HALF), soup(LARGE, Density::HALF));
    let (mut results, mut populations, mut rates) = (Vec::new(), Vec::new(), Vec::new());
    for (engine, factory) in
        [("lifescope", EngineFactory::Gpu(gpu.clone())), ("CPU engine", EngineFactory::cpu())]
    {
        let mut runner = match Runner::ready(&factory, &large, turn) {
            Ok(runner) => runner,
            Err(error) => return Ok(report.say(format_args!("  {}", message(&error)))?),
        };
        // The first step touches memory that the system has yet to hand over.
        runner.rate(turn)?;
        let (mut on_large, mut on_small, mut small_cells) =
            (Vec::new(), Vec::new(), Pattern::default());
        for _ in 0..rounds {
            on_large.push(runner.rate(turn)?);
            let rate;
            (rate, small_cells) = sample(&factory, &small)?;
            on_small.push(rate);
        }
        // Fetching half a gigabyte takes seconds, so a brief run compares only the populations.
        let cells = if report.brief { Pattern::default() } else { runner.0.download()? };
        results.push([cells, small_cells]);
        populations.push(runner.0.count_now()?.population);
        rates.push((engine, Samples(on_large), Samples(on_small)));
    }
    ensure!(
        populations[0] == populations[1],
        "{LARGE}: the engines count {populations:?} cells. Run `lifescope doctor`"
    );
    for (size, (a, b)) in [LARGE, SIZE].into_iter().zip(results[0].iter().zip(&results[1])) {
        ensure_same(&size.to_string(), a, b)?;
    }
    for (engine, on_large, on_small) in rates {
        report.add_samples(format!("{engine}, {LARGE}"), &on_large, RATE)?;
        report.add_ratio(format!("{engine}, {LARGE} against {SIZE}"), &on_large, &on_small)?;
    }
    Ok(())
}
