//! `run --twin`: a second world with one cell toggled, which keeps in step with the first.

use anyhow::Context;

use super::driver::Driver;
use crate::cli::setup::room;
use crate::life::Cell;
use crate::world::ensemble::{Divergence, Variation};

pub struct Twin<'a> {
    /// It has its own, so that it jumps over its laps as the first world does.
    driver: Driver<'a>,
    divergence: Divergence,
}

impl<'a> Twin<'a> {
    /// The driver must be at the start.
    pub fn new(mut driver: Driver<'a>, cell: Cell) -> anyhow::Result<Self> {
        let toggled = driver.world()?.edit_now(&Variation::Twin(cell).edit());
        toggled.map_err(room::classify).context("--twin")?;
        Ok(Self { driver, divergence: Divergence::new(0, cell) })
    }

    /// The cells that differ after so many generations, which the first world must be able to reach.
    /// `None` if the twin is interrupted on its way there, or runs out of room.
    pub fn differing(&mut self, first: &mut Driver, done: u64) -> anyhow::Result<Option<u128>> {
        if !(self.driver.go_to(done)? && first.catch_up(done)?) {
            return Ok(None);
        }
        let mut worlds = [first.world()?, self.driver.world()?];
        worlds.iter_mut().try_for_each(|world| world.count_now().map(drop))?;
        Ok(Some(self.divergence.count_now(done, worlds)?))
    }

    /// Fails if it has stopped for want of room.
    pub fn check_room(&self) -> anyhow::Result<()> {
        self.driver.check_room().context("--twin")
    }
}
