//! Turns egui's events into commands.

mod clicks;
mod keys;
mod pointer;

pub use clicks::OneClickAFrame;
pub use keys::take_keys;
pub use pointer::Pointer;
