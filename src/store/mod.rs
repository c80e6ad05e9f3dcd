//! Keeps things on disk.

mod atomic;

pub use atomic::{check_writable, write_atomically};
