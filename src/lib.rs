//! Lifescope, a GPU visualiser for Conway's Game of Life and every B/S rule.
//!
//! The product is the `lifescope` program, and this is the part of it that other programs can use.
//! It is not built for wasm.
//!
//! | Subject | Start with | Beside it |
//! |---|---|---|
//! | Rule | [`Rule`] | |
//! | Pattern | [`Pattern`] | [`Space`], [`Bounds`], [`Format`] |
//! | World | [`World`], on a [`Device`] | [`Soup`] |
//! | Render | [`World::draw`] | [`View`], [`Colors`], [`Image`] |
//! | Analysis | The functions below | [`Search`], [`Progress`] |
//!
//! Only a world and its pictures need a graphics adapter. Whatever can fail gives an [`Error`] with
//! an [`ErrorKind`], and bad input never panics.
//!
//! | Question | Function | Answer |
//! |---|---|---|
//! | What becomes of it? | [`identify`] | [`Fate`] |
//! | What do all small patterns do? | [`enumerate`] | [`SmallPatterns`] |
//! | Which states of a grid never change? | [`still_lifes`] | [`StateList`] |
//! | What comes before it? | [`predecessors`] | [`StateList`] |
//! | Which rules take this grid to that one? | [`infer_rule`] | [`RuleInference`] |

#![warn(missing_docs)]
// A page has no command line, and so no use for much that only the commands need.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analysis;
#[cfg(not(target_family = "wasm"))]
mod api;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod cpu;
mod formats;
mod gpu;
mod library;
mod life;
mod locale;
mod record;
mod render;
mod store;
mod units;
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
    render::{Colors, Image, View},
    rule::Rule,
    world::{Device, Soup, World},
};
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(target_family = "wasm")]
pub use viewer::main;

/// Has the manual's example run as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
