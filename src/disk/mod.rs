//! Writing files so that a failure or a kill never leaves half of one in the place of a whole one.
//!
//! [`write_atomically`] writes a temporary file beside the target, and renames it when it is
//! complete. A [`Partial`] is for a long file, such as a video, that is worth keeping unfinished.
//! Pipes and devices are written directly. This folder uses no other.

mod atomic;
mod draft;
mod explain;
#[cfg(not(target_family = "wasm"))]
mod partial;
mod place;

pub use atomic::{check_writable, replace_atomically, write_atomically, write_one_of_many};
pub use draft::sweep;
pub use explain::explain;
#[cfg(not(target_family = "wasm"))]
pub use partial::Partial;
pub use place::{
    create_folder, folder_of, is_same_place, is_standard_output, is_stream, read_saved,
};
