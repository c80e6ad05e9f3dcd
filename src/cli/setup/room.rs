//! What the commands do about a world that is too big, at its start or as it grows.

use crate::cli::failure::bad_input;
use crate::cli::remedy::explained;
use crate::cli::terminal::warn;
use crate::engine::Engines;
use crate::life::{NoRoom, Setup, Size};
use crate::world::{World, WorldError};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum WhenFull {
    Stop,
    Dead,
}

/// Starts a world. One that is too big is the input's fault.
pub fn start(engines: impl Into<Engines>, setup: Setup) -> anyhow::Result<World> {
    World::new(engines, setup).map_err(classify)
}

pub fn classify(error: WorldError) -> anyhow::Error {
    if error.is_about_size() { bad_input(error) } else { error.into() }
}

impl WhenFull {
    /// To be called between slices.
    pub fn apply(self, world: &mut World) {
        if let (Self::Dead, Some(reason), Some(size)) = (self, world.no_room(), world.size()) {
            warn_of_dead_edges(world.generation(), size, reason);
            world.close_edges();
        }
    }
}

pub fn warn_of_dead_edges(generation: u64, size: Size, reason: NoRoom) {
    warn(format_args!(
        "from generation {generation} the edges are dead, on a {size} grid, as the pattern has outgrown it: {}",
        explained(&reason)
    ));
}

/// Fails if an open world has stopped for want of room.
pub fn check_room(world: &World) -> anyhow::Result<()> {
    let Some(reason) = world.no_room().filter(|_| world.owed() > 0) else { return Ok(()) };
    Err(Outgrown { generation: world.generation(), reason }.into())
}

/// An open world has stopped for want of room.
#[derive(Debug, thiserror::Error)]
#[error("stopped at generation {generation}, the last that is sure to be right. {}", outgrown(.reason))]
pub struct Outgrown {
    pub generation: u64,
    pub reason: NoRoom,
}

fn outgrown(reason: &NoRoom) -> String {
    match (reason.has_grid(), explained(reason)) {
        (true, why) => format!(
            "The pattern has outgrown its grid: {why}. To go on with dead edges instead, add --when-full dead"
        ),
        (false, why) => format!("The pattern can go no further: {why}"),
    }
}
