//! The kernels that find something out about a grid, and leave it as it is.

pub mod activity;
pub mod audit;
pub mod look_ahead;
pub mod probe;
mod scan;
pub mod tally;
