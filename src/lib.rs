//! Lifescope, a GPU visualiser for Conway's Game of Life and every B/S rule.
//!
//! The product is the `lifescope` program. `docs/architecture.md` describes the modules.

mod cli;
mod formats;
mod library;
mod life;
mod store;

pub use cli::main;
