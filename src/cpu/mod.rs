//! Bit-sliced stepping on the CPU.

#[cfg(not(target_family = "wasm"))]
pub mod dense;
pub mod logic;
pub mod sparse;
