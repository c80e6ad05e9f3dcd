//! Why an engine cannot hold a grid, or go on.

use crate::life::{NoRoom, Size};
use crate::units::{Bytes, grouped};

/// A failure of the hardware. Only a graphics device has any.
#[cfg(feature = "gpu")]
pub type DeviceError = crate::gpu::GpuError;
#[cfg(not(feature = "gpu"))]
pub type DeviceError = std::convert::Infallible;

#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error(transparent)]
    TooBig(#[from] TooBig),
}

/// A world that an engine on the CPU cannot hold.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TooBig {
    #[error(
        "a {size} grid is too big for the CPU engine, which takes {max_side} cells a side at most"
    )]
    Side { size: Size, max_side: u32 },
    #[error(
        "a {size} grid is too big for this machine: it needs {needed} of memory, more than is free"
    )]
    Memory { size: Size, needed: Bytes },
    #[error("the reference engine holds {} cells at most, not {width}x{height}", grouped(*.max_cells))]
    Cells { width: u64, height: u64, max_cells: u64 },
    #[error("the pattern does not fit: {0}")]
    Plane(NoRoom),
    #[error("HashLife has only the open plane, and this world has edges")]
    Bounded,
}
