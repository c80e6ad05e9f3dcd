//! Turns egui's events into commands.

mod keys;
mod pointer;

pub use keys::take_keys;
pub use pointer::Pointer;
