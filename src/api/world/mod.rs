//! The public [`World`], which runs on a [`Device`] from a pattern or a [`Soup`].
//!
//! It wraps [`crate::world::World`], and waits for its engine in every call.

mod device;
mod soup;

use std::fmt;

pub use device::{Device, Engine};
pub use soup::Soup;

use super::Error;
use super::pattern::Pattern;
use super::rule::Rule;
use crate::gpu::Gpu;
use crate::life::{Origin, Setup, Size, Topology};
use crate::render::Offscreen;
use crate::world::WorldError;

/// Cells in a device's [`Engine`], at some generation. Every call returns when its work is done.
///
/// ```
/// use lifescope::{Device, Pattern, World};
///
/// let mut world = World::new(&Device::open()?, &Pattern::built_in("r-pentomino")?)?;
/// world.advance(1103)?;
/// assert_eq!(world.population()?, 116);
/// # Ok::<(), lifescope::Error>(())
/// ```
pub struct World {
    pub(super) running: crate::world::World,
    pub(super) gpu: Gpu,
    /// What the last picture was drawn with, and its size.
    pub(super) canvas: Option<(Size, Offscreen)>,
}

impl World {
    /// Starts from a pattern, with its rule, space and generation.
    ///
    /// # Errors
    /// If the grid is too large for the engine, a rule with B0 is on the open plane, or the
    /// pattern has [boundary cells](Pattern::with_rule).
    pub fn new(device: &Device, pattern: &Pattern) -> Result<Self, Error> {
        let origin = Origin::Pattern(pattern.file.cells.clone());
        let rule = pattern.rule_to_run()?;
        Self::start(device, origin, rule, pattern.file.topology, pattern.generation())
    }

    /// Starts from a soup, which the engine makes.
    ///
    /// # Errors
    /// As for [`Self::new`], or if the soup has a side of 0, a density outside 0 to 1, or a grid
    /// smaller than itself.
    pub fn from_soup(device: &Device, soup: &Soup) -> Result<Self, Error> {
        let (cells, topology) = soup.checked()?;
        Self::start(device, Origin::Soup(cells), soup.rule, topology, 0)
    }

    fn start(
        device: &Device,
        origin: Origin,
        Rule(rule): Rule,
        topology: Topology,
        generation: u64,
    ) -> Result<Self, Error> {
        if rule.has_b0() && topology == Topology::Open {
            return Err(Error::world(WorldError::Flooded(rule)));
        }
        let setup = Setup { origin, rule, topology, generation, max_memory: device.max_memory };
        let mut running =
            crate::world::World::new(device.engines.clone(), setup).map_err(Error::world)?;
        running.finish().map_err(Error::gpu)?;
        Ok(Self { running, gpu: device.gpu.clone(), canvas: None })
    }

    /// Runs so many generations. Multiples of 12 are fastest, and a world that repeats jumps ahead.
    ///
    /// # Errors
    /// [`TooLarge`](super::ErrorKind::TooLarge) if a world on the open plane outgrows
    /// [its memory](Device::with_max_memory). It then stays at the last generation that is sure to
    /// be right, and can still be read and drawn.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let most = u64::MAX - self.generation();
        if generations > most {
            return Err(Error::too_large(format!(
                "this world has {most} generations left at most"
            )));
        }
        self.running.advance(generations);
        self.running.finish_with_jump().map_err(Error::gpu)?;
        let no_room = self.running.no_room().filter(|_| self.running.owed() > 0);
        self.running.stop();
        no_room.map_or(Ok(()), |reason| Err(Error::world(WorldError::NoRoom(reason))))
    }

    /// The engine that it is on just now.
    pub fn engine(&self) -> Engine {
        Engine::of(self.running.factory())
    }

    /// The generation that it is at.
    pub fn generation(&self) -> u64 {
        self.running.generation()
    }

    /// Counts the live cells, without fetching them.
    ///
    /// # Errors
    /// If the device fails, or they are so many that only [`Self::exact_population`] can tell.
    pub fn population(&mut self) -> Result<u64, Error> {
        let count = self.exact_population()?;
        count
            .try_into()
            .map_err(|_| Error::too_large(format!("{count} live cells do not fit in 64 bits")))
    }

    /// The same, for any world.
    ///
    /// # Errors
    /// If the device fails.
    pub fn exact_population(&mut self) -> Result<u128, Error> {
        Ok(self.running.count_now().map_err(Error::gpu)?.population)
    }

    /// Fetches the cells. [`Self::new`] carries on the same run from them.
    ///
    /// # Errors
    /// If the device fails.
    pub fn to_pattern(&mut self) -> Result<Pattern, Error> {
        let cells = self.running.download().map_err(Error::gpu)?;
        Ok(Pattern::placed(cells, self.running.rule(), self.running.topology(), self.generation()))
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("generation", &self.generation()).finish_non_exhaustive()
    }
}
