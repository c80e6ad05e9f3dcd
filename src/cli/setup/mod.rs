//! From options to a world that runs.

mod args;
mod plan;
pub mod room;

pub use args::{EDGES, WorldArgs};
pub use plan::{DEFAULT_SIZE, Plan};
pub use room::WhenFull;
