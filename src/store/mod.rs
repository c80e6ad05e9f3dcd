//! Keeps things on disk.

mod atomic;
mod kernel_cache;

pub use atomic::{check_writable, is_draft, replace_atomically, write_atomically};
pub use kernel_cache::{Entry as CacheEntry, KernelCache};
mod saved_world;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;
mod versioned;

pub use saved_world::SavedWorld;
pub use settings::Settings;
pub use shelf::{Kind, SetAside, Shelf, Slot};
pub use versioned::Unreadable;
