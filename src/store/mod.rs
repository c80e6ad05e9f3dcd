//! Keeps things on disk, or in a browser.

mod atomic;
mod drawer;
#[cfg(not(target_family = "wasm"))]
mod kernel_cache;
#[cfg(any(test, target_family = "wasm"))]
pub mod link;
mod saved_world;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;
mod versioned;

pub use atomic::{check_writable, is_draft, replace_atomically, write_atomically};
#[cfg(not(target_family = "wasm"))]
pub use kernel_cache::{Entry as CacheEntry, KernelCache};
pub use saved_world::SavedWorld;
pub use settings::Settings;
pub use shelf::{Kind, SetAside, Shelf, Slot};
pub use versioned::Unreadable;
