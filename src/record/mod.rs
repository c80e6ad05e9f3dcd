//! Records a world: a [`Schedule`] says what each frame shows, a [`Shoot`] draws the frames, and a
//! [`Sink`] encodes them on threads of its own.

mod destination;
mod error;
mod ffmpeg;
mod framing;
mod gif;
mod keyframes;
mod manifest;
mod png;
mod png_folder;
mod recipe;
mod schedule;
mod shoot;
mod sink;

pub use destination::{Destination, Existing};
pub use error::RecordError;
pub use framing::Aim;
pub use keyframes::Keyframes;
pub use manifest::{Film, Manifest};
#[cfg(target_family = "wasm")]
pub use png::{frame_name, png_bytes};
pub use recipe::Recipe;
pub use schedule::{Motion, Ramp, Schedule, Zoom};
pub use shoot::Shoot;
pub use sink::{Shot, Sink};
