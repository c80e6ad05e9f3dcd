//! Keeps things on disk.

mod atomic;
mod kernel_cache;

pub use atomic::{check_writable, is_draft, replace_atomically, write_atomically};
pub use kernel_cache::{Entry as CacheEntry, KernelCache};
