//! Lifescope, a GPU visualiser for Conway's Game of Life and every B/S rule.
//!
//! The product is the `lifescope` program, and this is the part of it that other programs can use.
//! It is not built for wasm.
//!
//! | Subject | Start with | Beside it |
//! |---|---|---|
//! | Rule | [`Rule`] | |
//! | Pattern | [`Pattern`] | [`Space`], [`Bounds`], [`Format`] |
//! | World | [`World`], on a [`Device`] | [`Soup`], [`Engine`] |
//! | Render | [`World::draw`] | [`View`], [`Colors`], [`Image`] |
//! | Analysis | The functions below | [`Search`], [`Progress`] |
//!
//! Only a world and its pictures need a graphics adapter: [`Pattern::advanced`] steps on the CPU.
//! Whatever can fail gives an [`Error`] with an [`ErrorKind`], and bad input never panics.
//!
//! | Question | Function | Answer |
//! |---|---|---|
//! | What becomes of it? | [`identify`] | [`Fate`] |
//! | What do all small patterns do? | [`enumerate`] | [`SmallPatterns`] |
//! | Which states of a grid never change? | [`still_lifes`] | [`StateList`] |
//! | What comes before it? | [`predecessors`] | [`StateList`] |
//! | Which rules take this grid to that one? | [`infer_rule`] | [`RuleInference`] |
//!
//! | Cargo feature | What it adds |
//! |---|---|
//! | None | Patterns, rules, the CPU engines and analysis |
//! | `gpu` | [`Device`], [`World`] and its pictures |
//! | `app`, the default | `gpu`, and the whole program as [`main`] |

#![warn(missing_docs)]
// Much of the inner folders serves only the command line, which these builds do not have.
#![cfg_attr(any(target_family = "wasm", not(feature = "app")), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(not(target_family = "wasm"))]
mod api;
#[cfg(feature = "app")]
mod atlas;
mod budget;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli;
mod cpu;
mod disk;
#[cfg(feature = "app")]
mod doctor;
mod engine;
#[cfg(feature = "app")]
mod film;
mod formats;
#[cfg(feature = "gpu")]
mod gpu;
mod library;
mod life;
mod locale;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod process;
#[cfg(feature = "app")]
mod record;
#[cfg(feature = "gpu")]
mod render;
#[cfg(feature = "app")]
mod start;
#[cfg(feature = "app")]
mod store;
mod units;
#[cfg(feature = "gpu")]
mod view;
#[cfg(feature = "app")]
mod viewer;
mod world;

#[cfg(not(target_family = "wasm"))]
pub use api::{
    Error, ErrorKind,
    analysis::{
        Coverage, Fate, FateClass, Progress, RuleDigits, RuleInference, Search, SmallPatterns,
        StateFilter, StateList, enumerate, identify, infer_rule, predecessors, still_lifes,
    },
    pattern::{Bounds, Format, Pattern, Space},
    rule::Rule,
};
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub use api::{
    render::{Colors, Image, View},
    world::{Device, Engine, Soup, World},
};
#[cfg(all(feature = "app", not(target_family = "wasm")))]
pub use cli::main;
#[cfg(all(feature = "app", target_family = "wasm"))]
pub use viewer::main;

/// Runs the examples of `docs/api.md` as doctests.
#[cfg(all(doctest, feature = "gpu"))]
#[doc = include_str!("../docs/api.md")]
struct Manual;
