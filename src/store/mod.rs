//! Keeps things on disk.

mod atomic;

pub use atomic::{check_writable, is_draft, replace_atomically, write_atomically};
