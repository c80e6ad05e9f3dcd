//! Copies the cells off the device now and then, so that losing it does not lose a long run.

use std::time::{Duration, Instant};

use crate::life::{Pattern, Topology};
use crate::world::World;

/// A multiple of every length of step, so that a stop needs no other kernel.
const SHORTEST_LEG: u64 = 120;
/// The run stops for a copy each time that it has gone this much further: one part in 32. That is
/// the most that a failure loses.
const LEGS_SO_FAR: u64 = 32;
/// A copy waits until stepping has taken this many times as long as it will.
const PATIENCE: u32 = 50;

/// The cells of a world, as a file holds them.
pub struct Snapshot {
    /// Generations since the setup.
    pub done: u64,
    pub topology: Topology,
    pub cells: Pattern,
}

impl Snapshot {
    pub fn of(world: &mut World, done: u64) -> anyhow::Result<Self> {
        Ok(Self { done, topology: world.topology(), cells: world.download()? })
    }
}

pub struct SafetyCopy {
    pub latest: Option<Snapshot>,
    /// Where the engine is to stop next. That depends on no timing, as the place of an open grid must not.
    pub next_stop: u64,
    /// When the last copy ended.
    since: Instant,
    /// How long the last copy took.
    cost: Option<Duration>,
}

impl Default for SafetyCopy {
    fn default() -> Self {
        Self { latest: None, next_stop: SHORTEST_LEG, since: Instant::now(), cost: None }
    }
}

impl SafetyCopy {
    /// To be called when the run has reached [`Self::next_stop`], or has jumped over it.
    pub fn stop(&mut self, world: &mut World, done: u64) -> anyhow::Result<()> {
        let leg = (done / LEGS_SO_FAR + 1).next_multiple_of(SHORTEST_LEG);
        self.next_stop = done.saturating_add(leg);
        // A count can move an open grid, so there is one at every stop, copy or not.
        world.count_now()?;
        let cost = self.cost.unwrap_or(Duration::from_nanos(world.place().area()));
        if self.since.elapsed() >= PATIENCE * cost {
            let started = Instant::now();
            self.latest = Some(Snapshot::of(world, done)?);
            (self.cost, self.since) = (Some(started.elapsed()), Instant::now());
        }
        Ok(())
    }
}
