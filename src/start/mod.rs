//! From what a user says about a world to its `Setup`.
//!
//! The command line and film files describe a world in the same words. [`WorldOptions`] holds them, and
//! knows how they combine with a pattern file or make a soup. [`Picture`] turns words or an image into
//! cells. This folder may use `life`, `formats` and the fonts of `render`.

mod options;
mod picture;
pub mod values;

pub use options::{Conflict, DEFAULT_SIZE, METAPIXEL_SIZE, WorldOptions, rule_to_run};
pub use picture::{PICTURE_SIZE, Picture, PictureError};
