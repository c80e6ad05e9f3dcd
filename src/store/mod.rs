//! What the program remembers between starts, on a disk or in a browser.
//!
//! The [`StateStore`] holds the window's [`Settings`], its [`SavedLesson`] and each [`SavedWorld`].
//! A link holds a world or an exercise too, and the kernel cache the fastest kernel of each adapter.
//! Each states its version, and every later release must read them: `tests/stored/` has frozen
//! samples. This folder may use `disk`, `view`, `analysis` and the timeline's history, and never
//! the renderer.

#[cfg(all(test, unix))]
mod fault_tests;
#[cfg(not(target_family = "wasm"))]
mod kernel_cache;
pub mod lesson_link;
#[cfg(any(test, target_family = "wasm"))]
pub mod link;
mod notes;
mod saved_lesson;
mod saved_world;
mod settings;
mod state_store;
mod storage;
#[cfg(any(test, target_family = "wasm"))]
mod tab_state;
#[cfg(test)]
mod tests;
pub mod versioned;

#[cfg(not(target_family = "wasm"))]
pub use kernel_cache::{Entry as CacheEntry, KernelCache};
pub use notes::Notes;
pub use saved_lesson::{SavedExercise, SavedGuess, SavedLesson};
pub use saved_world::{SavedWorld, Tool};
pub use settings::Settings;
pub use state_store::{Drawings, SetAside, StateStore, WorldFile, WorldKind};
#[cfg(any(test, target_family = "wasm"))]
pub use tab_state::TabState;
pub use versioned::Unreadable;
