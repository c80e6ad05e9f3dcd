//! Records a world as PNG frames, a GIF or a video.
//!
//! A [`Schedule`] says what each frame shows, a [`FilmRenderer`] draws the frames, and a [`Sink`]
//! encodes them on threads of its own. A [`Manifest`] beside them says how they were made. The
//! window draws its own frames and uses only the sink, and a page has neither of the two. This
//! folder may use `render`, `world`, `store` and `disk`.

mod error;
#[cfg(not(target_family = "wasm"))]
mod film_camera;
#[cfg(not(target_family = "wasm"))]
mod film_renderer;
mod frame;
mod framing;
mod keyframes;
mod manifest;
mod recipe;
mod schedule;
#[cfg(not(target_family = "wasm"))]
mod sink;

pub use error::RecordError;
#[cfg(not(target_family = "wasm"))]
pub use film_renderer::FilmRenderer;
#[cfg(target_family = "wasm")]
pub use frame::frame_name;
pub use frame::{PendingFrame, png_bytes};
pub use framing::Aim;
pub use keyframes::Keyframes;
pub use manifest::{Film, Manifest};
pub use recipe::Recipe;
pub use schedule::{Motion, Ramp, Schedule, Zoom};
#[cfg(not(target_family = "wasm"))]
pub use sink::{Destination, Existing, Sink};
