//! Records a world: a [`Schedule`] says what each frame shows, a [`Shoot`] draws the frames, and a
//! [`Sink`] encodes them on threads of its own. A page has no `Shoot` and no `Sink`: it keeps the
//! window's shots itself.

mod error;
mod framing;
mod keyframes;
mod manifest;
mod png;
mod recipe;
mod schedule;
#[cfg(not(target_family = "wasm"))]
mod shoot;
mod shot;
#[cfg(not(target_family = "wasm"))]
mod sink;

pub use error::RecordError;
pub use framing::Aim;
pub use keyframes::Keyframes;
pub use manifest::{Film, Manifest};
#[cfg(target_family = "wasm")]
pub use png::frame_name;
pub use png::png_bytes;
pub use recipe::Recipe;
pub use schedule::{Motion, Ramp, Schedule, Zoom};
#[cfg(not(target_family = "wasm"))]
pub use shoot::Shoot;
pub use shot::Shot;
#[cfg(not(target_family = "wasm"))]
pub use sink::{Destination, Existing, Sink};
