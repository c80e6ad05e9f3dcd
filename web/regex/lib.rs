//! Stands in for the `regex` crate, through `[patch]` in Lifescope's `Cargo.toml`.
//!
//! Only naga_oil uses it, to find the directives in shaders. `regex-lite` has the same interface,
//! without the Unicode tables and the several matching engines, which the page would have to download.

pub use regex_lite::*;
