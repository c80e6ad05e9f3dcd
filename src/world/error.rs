//! Why a world cannot start or go on.

use crate::gpu::GpuError;
use crate::life::Rule;
use crate::units::Bytes;

#[derive(Clone, Debug, thiserror::Error)]
pub enum WorldError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the pattern does not fit: {0}")]
    NoRoom(NoRoom),
    #[error("{0} has B0, so it would fill the open plane at once. Choose a torus or dead edges")]
    Flooded(Rule),
    #[error("this world's edits take {0}, which is the limit. Save it to a file, and open that")]
    TooManyEdits(Bytes),
}

impl WorldError {
    /// Whether it would have worked with more of the device's memory free.
    pub fn is_about_memory(&self) -> bool {
        matches!(
            self,
            Self::Gpu(GpuError::GridTooBig { available: None, .. })
                | Self::NoRoom(NoRoom::DeviceFull { .. })
        )
    }

    /// Whether a smaller world would have worked.
    pub fn is_about_size(&self) -> bool {
        match self {
            Self::Gpu(error) => error.is_about_size(),
            Self::NoRoom(_) => true,
            Self::Flooded(_) | Self::TooManyEdits(_) => false,
        }
    }
}

/// An open world needs a larger grid than it can have.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NoRoom {
    #[error(
        "its {width}x{height} cells need {needed} and --max-memory is {limit}. Raise --max-memory"
    )]
    OverLimit { width: u64, height: u64, needed: Bytes, limit: Bytes },
    #[error("it spans {width}x{height} cells, and this engine takes {max_side} a side at most")]
    TooLong { width: u64, height: u64, max_side: u32 },
    #[error("its {width}x{height} cells need {needed}, more than the device can give")]
    DeviceFull { width: u64, height: u64, needed: Bytes },
}
