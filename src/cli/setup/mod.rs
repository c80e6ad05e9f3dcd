//! From the options that describe a world to a world that runs.
//!
//! [`WorldArgs`] are checked and combined with a pattern file into a [`Plan`], which gives a
//! `Setup` once the size of a soup is known. [`room`] deals with worlds that are too big. This
//! folder may use `life`, `formats`, `start` and `world`.

mod args;
mod plan;
pub mod room;

pub use args::WorldArgs;
pub use plan::Plan;
pub use room::WhenFull;
