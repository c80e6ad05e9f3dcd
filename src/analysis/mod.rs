//! Answers questions about a world, on any engine.

pub mod cycle;
