//! Lifescope, a GPU visualiser for Conway's Game of Life and every B/S rule.
//!
//! The product is the `lifescope` program. `docs/architecture.md` describes the modules.

// A page has no command line, and so no use for much that only the commands need.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analysis;
#[cfg(not(target_family = "wasm"))]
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

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(target_family = "wasm")]
pub use viewer::main;
