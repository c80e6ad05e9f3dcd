//! Finds the shape of kernel that is fastest on an adapter.
//!
//! A driver can take any time to compile a kernel, and cannot be interrupted. So at start-up the
//! measurement is a process of its own. If it is late, the program starts with the usual shape, and
//! the measurement goes on for the next start. It ends with the program.

use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::no_display;
use crate::cli::terminal::warn;
use crate::engine::{EngineFactory, LONGEST_STEP};
use crate::gpu::adapter::{self, AdapterChoice};
use crate::gpu::{Gpu, Shape};
use crate::life::{Density, Setup, Size, Soup};
use crate::process::{exit_at_once, own_program};
use crate::store::{CacheEntry, KernelCache};
use crate::units::parse_whole;
use crate::world::World;

/// The command that measures. It is kept from clap, and so from the help and the completions.
pub const COMMAND: &str = "measure-kernels";
/// How long a start waits for the measurement.
const PATIENCE: Duration = Duration::from_millis(900);
const MAX_ATTEMPTS: u32 = 4;

const ROUNDS: usize = 5;
const TURN: Duration = Duration::from_millis(8);

/// The key of the cache, which holds all that the best shape depends on.
fn key(adapter: &wgpu::Adapter) -> String {
    let wgpu::AdapterInfo { vendor, device, driver, driver_info, .. } = adapter.get_info();
    let (name, version) = (adapter::describe(adapter), env!("CARGO_PKG_VERSION"));
    format!("{name}, {vendor:04x}:{device:04x}, {driver} {driver_info}, lifescope {version}")
}

/// How long a start may spend on measuring: `LIFESCOPE_TUNING_MS`, or else [`PATIENCE`].
fn patience() -> Duration {
    let given = std::env::var("LIFESCOPE_TUNING_MS").ok().and_then(|text| parse_whole(&text));
    given.map_or(PATIENCE, Duration::from_millis)
}

/// The device with the shape that is remembered, or can be measured in time, or else the usual one.
pub fn quickly(gpu: &Gpu) -> Gpu {
    let (started, patience, key) = (Instant::now(), patience(), key(&gpu.adapter));
    let Some(cache) = KernelCache::of_user() else { return gpu.clone() };
    let remembered = || cache.get(&key).fastest.and_then(|name| Shape::named(&name));
    let measured = || {
        let attempts = cache.get(&key).attempts.checked_add(1).filter(|&n| n <= MAX_ATTEMPTS)?;
        // With nowhere to keep the result, every start would pay for it.
        cache.set(&key, CacheEntry { fastest: None, attempts }).ok()?;
        let mut child = own_program()
            .ok()?
            .args([COMMAND, &key])
            .env("WGPU_BACKEND", gpu.adapter.get_info().backend.to_str())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        while started.elapsed() < patience && matches!(child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(5));
        }
        // The system closes this pipe when the program ends, however it does.
        let lifeline = child.stdin.take();
        std::thread::spawn(move || (child.wait(), lifeline));
        remembered()
    };
    remembered().or_else(measured).map_or(gpu.clone(), |shape| gpu.preferring(shape))
}

/// The hidden command that measures, in a process of its own.
pub fn execute(wanted: &str) -> anyhow::Result<()> {
    std::thread::spawn(|| {
        _ = std::io::stdin().read(&mut [0]);
        exit_at_once();
    });
    let instance = AdapterChoice::default().instance(no_display());
    let adapters = pollster::block_on(adapter::list(&instance));
    let adapter =
        adapters.into_iter().find(|adapter| key(adapter) == wanted).context("no such adapter")?;
    let limits = adapter::limits(&adapter);
    thoroughly(&pollster::block_on(Gpu::on(instance, adapter, limits))?).map(drop)
}

/// Measures however long it takes, and remembers the fastest shape. Gives the device with that
/// shape, and the cell updates a second of each shape that passed its self-test.
pub fn thoroughly(gpu: &Gpu) -> anyhow::Result<(Gpu, Vec<(Shape, f64)>)> {
    let rates = measure(gpu)?;
    for (shape, rate) in &rates {
        log::debug!("the kernel {} does {rate:.3e} cell updates a second", shape.name);
    }
    // The choice matters on large grids, whose taller strips lose less to their halo.
    let on_large_grid = |&(shape, rate): &(Shape, f64)| {
        let measured_rows = shape.strip_rows_on(gpu, test_size(gpu));
        rate * shape.useful_share(shape.strip_rows) / shape.useful_share(measured_rows)
    };
    let fastest = rates.iter().max_by(|a, b| on_large_grid(a).total_cmp(&on_large_grid(b)));
    let fastest = fastest.map(|&(shape, _)| shape);
    let Some(fastest) = fastest else { return Ok((gpu.clone(), rates)) };
    if let Some(cache) = KernelCache::of_user() {
        let entry = CacheEntry { fastest: Some(fastest.name.to_owned()), attempts: 0 };
        if let Err(error) = cache.set(&key(&gpu.adapter), entry) {
            warn(format_args!(
                "cannot remember the fastest kernel in {} ({error}). Set LIFESCOPE_CACHE_DIR to a \
                 folder that can be written",
                cache.path().display()
            ));
        }
    }
    Ok((gpu.preferring(fastest), rates))
}

/// Enough cells to fill the device, and to spill from its cache.
fn test_size(gpu: &Gpu) -> Size {
    match gpu.adapter.get_info().device_type {
        // The size is no power of two, at which lavapipe would compile again what it has just
        // compiled for the self-test.
        wgpu::DeviceType::Cpu => Size::new(3072, 1024),
        wgpu::DeviceType::DiscreteGpu => Size::new(32768, 16384),
        _ => Size::new(16384, 8192),
    }
}

fn measure(gpu: &Gpu) -> anyhow::Result<Vec<(Shape, f64)>> {
    let size = test_size(gpu);
    let setup = Setup::torus_of(Soup::new(1, Density::HALF, size));
    let mut runners = Vec::new();
    for &shape in Shape::candidates(gpu.is_software()) {
        let (mut world, failed) = (
            World::new(&EngineFactory::Gpu(gpu.forcing(shape)), setup.clone())?,
            gpu.failed_self_tests(),
        );
        world.warm_up(LONGEST_STEP)?;
        if gpu.failed_self_tests() == failed {
            runners.push((shape, world, LONGEST_STEP, 0.0f64));
        }
    }
    // They take turns, as clocks ramp up and other programs come and go. Each keeps its best.
    for _ in 0..ROUNDS {
        for (_, world, generations, best) in &mut runners {
            let started = Instant::now();
            world.advance(*generations);
            world.finish()?;
            let took = started.elapsed();
            *best = best.max((size.area() * *generations) as f64 / took.as_secs_f64());
            // Further on, the soup would have settled enough to be skipped.
            *generations = (*generations * TURN.div_duration_f64(took).max(1.0) as u64).min(240);
        }
    }
    Ok(runners.into_iter().map(|(shape, .., rate)| (shape, rate)).collect())
}
