//! Times an engine, and compares its cells with another engine's.

use std::io;
use std::path::Path;

use anyhow::bail;

use super::time;
use crate::cli::failure::cannot_write;
use crate::disk::write_atomically;
use crate::engine::EngineFactory;
use crate::formats::{OutputFormat, PatternFile};
use crate::life::{Density, Difference, Pattern, Rule, Setup, Size, Soup, Topology};
use crate::world::World;

pub fn soup(size: Size, density: Density) -> Setup {
    Setup::torus_of(Soup::new(1, density, size))
}

/// A loaded world whose kernels are compiled and self-tested, so that only stepping is timed.
pub struct Runner(pub World);

impl Runner {
    pub fn ready(factory: &EngineFactory, setup: &Setup, generations: u64) -> anyhow::Result<Self> {
        let mut world = World::new(factory, setup.clone())?;
        world.warm_up(generations)?;
        Ok(Self(world))
    }

    /// Advances, and gives the cell updates a second.
    pub fn rate(&mut self, generations: u64) -> anyhow::Result<f64> {
        self.0.advance(generations);
        let seconds = time(|| self.0.finish())?;
        Ok(self.0.place().area() as f64 * generations as f64 / seconds)
    }
}

/// Saves cells of Life on the open plane as RLE, for another command to read.
pub fn save(cells: Pattern, path: &Path) -> io::Result<()> {
    let file = PatternFile::positioned(cells, Rule::LIFE, Topology::Open, 0);
    write_atomically(path, |out| OutputFormat::RLE.write(&file, out))
        .map_err(|error| cannot_write(path.display(), &error))
}

/// The world after some generations, by the CPU engine.
pub fn on_cpu(setup: &Setup, generations: u64) -> anyhow::Result<Runner> {
    let mut runner = Runner::ready(&EngineFactory::cpu(), setup, generations)?;
    runner.rate(generations)?;
    Ok(runner)
}

pub fn ensure_same(name: &str, cells: &Pattern, others: &Pattern) -> anyhow::Result<()> {
    let Some(difference) = Difference::between(cells, others) else { return Ok(()) };
    bail!(
        "{name}: the shader and the CPU engine disagree ({difference}), so no rate is given. Run \
         `lifescope doctor` to find the one at fault"
    )
}
