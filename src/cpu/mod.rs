//! Bit-sliced stepping on the CPU.

pub mod dense;
pub mod logic;
pub mod sparse;
