//! Lifescope, a GPU visualiser for Conway's Game of Life and every B/S rule.
//!
//! The product is the `lifescope` program. `docs/architecture.md` describes the modules.

mod analysis;
mod cli;
mod cpu;
mod formats;
mod gpu;
mod library;
mod life;
mod locale;
mod record;
mod render;
mod store;
mod units;
mod viewer;
mod world;

pub use cli::main;
