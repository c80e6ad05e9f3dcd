//! Reads and writes pattern files. `docs/files.md` describes the formats.
//!
//! [`read()`] turns bytes in any format into a [`PatternFile`], and an [`OutputFormat`] writes one.
//! This folder uses only `life`. Its modules form layers, and each uses only those listed before
//! it:
//!
//! | Layer | Modules |
//! |---|---|
//! | The model | [`text`], [`mod@format`], [`error`], [`limits`], [`mod@file`] |
//! | Bytes to lines | [`stream`], [`lines`] |
//! | What all readers share | [`builders`], [`position`], [`headers`], [`notes`] |
//! | One module a format | [`grid`], [`rle`], [`life105`], [`life106`], [`macrocell`], [`mcell`], [`apgcode`] |
//! | The entry points | [`detect`], [`mod@read`], [`mod@write`] |

pub mod apgcode;
mod builders;
mod detect;
mod error;
mod file;
mod format;
mod grid;
mod headers;
mod life105;
mod life106;
mod limits;
mod lines;
mod macrocell;
mod mcell;
mod notes;
mod position;
mod read;
mod rle;
mod stream;
mod text;
mod write;

pub use error::{Cause, ReadError, Warning};
pub use file::PatternFile;
pub use limits::MAX_COORDINATE;
pub use read::{read, read_series};
pub use stream::{read_printout, read_text};
pub use text::{is_unprintable, printable};
pub use write::{Loss, OutputFormat};

#[cfg(test)]
mod tests;
