//! What can go wrong on the device. Each front end adds its own remedy to these facts.

use crate::gpu::step::self_test::Fault;
use crate::life::Size;
use crate::units::Bytes;

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found")]
    NoAdapter,
    #[error("no graphics adapter was found on {0}")]
    NoBackend(wgpu::Backend),
    #[error("{0} cannot run compute shaders, which the GPU engine needs")]
    NoCompute(String),
    #[error("no adapter matches {wanted:?}")]
    NoSuchAdapter { wanted: String, offered: String },
    #[error(
        "the driver of {adapter} miscompiles even the simplest kernel (in a self-test, {wrong})"
    )]
    Miscompiles { adapter: String, wrong: Fault },
    #[error("{adapter} would not start ({cause})")]
    NoDevice { adapter: String, cause: String },
    #[error("a {size} grid is too big for {adapter}, which takes {max_side} cells a side at most")]
    SideTooLong { size: Size, max_side: u32, adapter: String },
    #[error("a {size} grid is too big for {adapter}: it needs {needed} of memory, {}",
        .available.map_or("more than is free".to_owned(), |limit| format!("and the limit is {limit}")))]
    GridTooBig { size: Size, needed: Bytes, available: Option<Bytes>, adapter: String },
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
    #[error("the graphics device was lost: its driver was reset, or it was unplugged")]
    Lost,
    #[error("the graphics device failed: {0}")]
    Failed(String),
}

impl GpuError {
    /// wgpu gives the cause only in words.
    pub(in crate::gpu) fn not_started(adapter: String, cause: String) -> Self {
        if cause.contains("memory") { Self::OutOfMemory } else { Self::NoDevice { adapter, cause } }
    }

    /// Whether asking for a smaller grid would have worked.
    pub fn is_about_size(&self) -> bool {
        matches!(self, Self::SideTooLong { .. } | Self::GridTooBig { .. })
    }
}
