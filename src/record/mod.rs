//! Records a film as PNG frames, a still, a GIF or a video.
//!
//! A [`FilmRenderer`] draws the exact frames of a film, and a [`Sink`] finishes and encodes them on threads
//! of its own. A [`Manifest`] beside them says how they were made. A page has no sink, and collects the
//! frames itself. This folder may use `film`, `render`, `world`, `store` and `disk`.

mod error;
mod film_renderer;
mod frame;
mod manifest;
mod recipe;
#[cfg(not(target_family = "wasm"))]
mod sink;
mod stage;

pub use error::RecordError;
pub use film_renderer::{FilmRenderer, Format};
#[cfg(target_family = "wasm")]
pub use frame::frame_name;
pub use frame::{PendingFrame, png_bytes};
pub use manifest::{Manifest, Recording};
pub use recipe::Recipe;
#[cfg(not(target_family = "wasm"))]
pub use sink::{Destination, Existing, Sink, few_players_take};
