//! How work gets to the device, and how results come back.
//!
//! A [`Shader`](shader::Shader) is composed from files, and a [`Kernel`](kernel::Kernel) adds its
//! bindings. Dispatches go into a [`Batch`](batch::Batch), which the [`Pacer`](pacer::Pacer) sizes
//! and submits. Plain [`Commands`](commands::Commands) serve where there are no kernels. A
//! [`Readback`](readback::Readback) returns bytes without blocking. This folder uses
//! the device and the grid, and knows no particular kernel.

pub mod batch;
pub mod commands;
pub mod compiler;
pub mod kernel;
pub mod pacer;
pub mod readback;
pub mod shader;
mod throttle;
