//! The device, the grid's textures, and the kernels that sow, step and count them.
//!
//! Work is encoded into a [`Batch`] of limited cost, and results are collected later. Only
//! [`Gpu::wait`] and the [`Pacer`]'s loops block, and no frame of the window calls them.

mod activity;
pub mod adapter;
mod audit;
mod batch;
mod circuit;
mod device;
mod error;
mod forecast;
mod grid;
mod health;
pub mod kernel;
mod look_ahead;
mod pacer;
mod passes;
mod probe;
mod readback;
mod repertoire;
mod scan;
mod shape;
mod shift;
mod snapshot;
mod sow;
mod stamp;
mod step;
mod stream;
mod tally;
pub mod transfer;
mod trial;

pub use activity::{Activity, ActivityProbe};
pub use audit::{Audit, Auditing};
pub use batch::{Batch, Call};
pub use circuit::COSTLIEST_RULE;
pub use device::Gpu;
pub use error::GpuError;
pub use grid::{Area, Grid};
pub use look_ahead::LookAhead;
pub use pacer::Pacer;
pub use probe::Probing;
pub use readback::Readback;
pub use shape::Shape;
pub use shift::Shifting;
pub use snapshot::{Copying, Snapshot};
pub use sow::Sowing;
pub use stamp::Stamping;
pub use step::Stepper;
pub use stream::Law;
pub use tally::Counting;
