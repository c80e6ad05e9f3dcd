//! Why a world cannot start or go on.

use super::ensemble::Variation;
use crate::engine::{DeviceError, EngineError, TooBig};
use crate::life::{NoRoom, Rule};
use crate::units::Bytes;

#[derive(Clone, Debug, thiserror::Error)]
pub enum WorldError {
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error(transparent)]
    TooBig(TooBig),
    #[error("the pattern does not fit: {0}")]
    NoRoom(NoRoom),
    #[error("{0} has B0, so it would fill the open plane at once")]
    Flooded(Rule),
    #[error("this world's edits take {0}, which is the limit")]
    TooManyEdits(Bytes),
    #[error("{0} cannot go on, as {1}")]
    Companion(Variation, Box<WorldError>),
}

/// Its text has the reason's, so that is not given as its source too.
impl From<NoRoom> for WorldError {
    fn from(reason: NoRoom) -> Self {
        Self::NoRoom(reason)
    }
}

impl From<EngineError> for WorldError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Device(error) => Self::Device(error),
            EngineError::TooBig(error) => Self::TooBig(error),
        }
    }
}

impl WorldError {
    /// Whether it would have worked with more of the engine's memory free.
    pub fn is_about_memory(&self) -> bool {
        match self {
            #[cfg(feature = "gpu")]
            Self::Device(DeviceError::GridTooBig { available: None, .. }) => true,
            Self::TooBig(TooBig::Memory { .. }) | Self::NoRoom(NoRoom::DeviceFull { .. }) => true,
            _ => false,
        }
    }

    /// Whether a smaller world would have worked.
    pub fn is_about_size(&self) -> bool {
        match self {
            #[cfg(feature = "gpu")]
            Self::Device(error) => error.is_about_size(),
            Self::TooBig(_) | Self::NoRoom(_) => true,
            _ => false,
        }
    }
}
