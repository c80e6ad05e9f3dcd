//! The one error type of the public API.

use std::path::Path;
use std::{fmt, io};

use crate::analysis::Refusal;
use crate::formats::{Cause, ReadError};
#[cfg(feature = "gpu")]
use crate::gpu::GpuError;
use crate::life::NoRoom;
#[cfg(feature = "gpu")]
use crate::world::WorldError;

/// Why something failed. Its text is for people, in English, and may be reworded by any release.
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What a program can tell apart in an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A rule, a pattern or a number makes no sense, or none with the others.
    InvalidInput,
    /// It makes sense, and is more than a limit, a format or the device allows.
    TooLarge,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The machine has no graphics adapter, or none that can run the engine that was asked for.
    NoAdapter,
    /// The device failed. Open another one, and make the worlds anew.
    Device,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn invalid(message: impl ToString) -> Self {
        Self { kind: ErrorKind::InvalidInput, message: message.to_string() }
    }

    pub(super) fn too_large(message: impl ToString) -> Self {
        Self { kind: ErrorKind::TooLarge, message: message.to_string() }
    }

    pub(super) fn io(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), message: error.to_string() }
    }

    /// The same, with the name of the file that it is about.
    pub(super) fn at(self, path: &Path) -> Self {
        Self { message: format!("{}: {}", path.display(), self.message), ..self }
    }

    pub(super) fn reading(error: ReadError) -> Self {
        match error.cause {
            Cause::Io(error) => Self::io(error),
            Cause::GzipBomb | Cause::TooLarge(_) | Cause::TooMuchText(_) => Self::too_large(error),
            _ => Self::invalid(error),
        }
    }

    pub(super) fn refusal(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooManyCells { .. } | Refusal::TooLarge { .. } | Refusal::TooScattered => {
                Self::too_large(refusal)
            }
            Refusal::GroupSize { cells: 1.., .. } => Self::too_large(refusal),
            Refusal::B0OnOpenPlane(_) | Refusal::EmptyOnOpenPlane => {
                Self::invalid(format!("{refusal}. It needs a torus or dead edges"))
            }
            _ => Self::invalid(refusal),
        }
    }

    #[cfg(feature = "gpu")]
    pub(super) fn gpu(error: GpuError) -> Self {
        Self::world(error.into())
    }

    #[cfg(feature = "gpu")]
    pub(super) fn world(error: WorldError) -> Self {
        let kind = match &error {
            WorldError::Device(
                GpuError::NoAdapter | GpuError::NoBackend(_) | GpuError::NoCompute(_),
            ) => ErrorKind::NoAdapter,
            _ if error.is_about_size() => ErrorKind::TooLarge,
            WorldError::Device(_) => ErrorKind::Device,
            _ => ErrorKind::InvalidInput,
        };
        let remedy = match error {
            WorldError::NoRoom(NoRoom::OverLimit { .. }) => "Raise it with Device::with_max_memory",
            WorldError::Flooded(_) => "Give it Space::Torus or Space::Dead",
            WorldError::Device(GpuError::NoCompute(_)) => "Use Engine::Cpu",
            _ if kind == ErrorKind::NoAdapter => {
                "Install a graphics driver, or Mesa's software one"
            }
            _ if kind == ErrorKind::TooLarge => "Choose a smaller size",
            _ => "Open another Device, and update its driver if this happens again",
        };
        Self { kind, message: format!("{error}. {remedy}") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// As a sentence, since this is what a `main` that fails prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({:?})", self.message, self.kind)
    }
}

impl std::error::Error for Error {}
