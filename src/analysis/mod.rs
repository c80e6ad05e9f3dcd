//! Answers questions about patterns and rules, with no GPU and no window.
//!
//! | Question | Function |
//! |---|---|
//! | What becomes of it? | [`identify`] |
//! | What is this world made of? | [`census`] |
//! | What is this object called? | [`object_at`] |
//! | What do all small patterns do? | [`small_patterns`] |
//! | Which states of a grid never change? | [`still_lifes`] |
//! | What comes before it? | [`predecessors`] |
//! | Which rules take this grid to that one? | [`infer_rule`] |
//!
//! A function that can take long returns a [`Search`], which the caller runs a slice at a time.
//! Input that is too large or makes no sense gives a [`Refusal`] at once. This folder may use
//! `life`, `cpu`, `formats`, `library` and `locale`.

mod board;
pub mod cycle;
pub mod diagnosis;
mod error;
mod groups;
mod identify;
mod infer;
mod search;
mod sets;
mod shape;
mod small_patterns;
mod states;
pub mod wording;

pub use board::{Board, Change, Square};
pub use error::Refusal;
pub use identify::{
    Census, Class, DEFAULT_LIMIT, Fate, Identification, Kind, MAX_CENSUS_POPULATION,
    MAX_POPULATION, Profile, Sighting, Speed, census, identify, object_at,
};
pub use infer::{Digits, Inference, Witness, infer_rule};
pub use search::{Progress, Search};
pub use small_patterns::{SmallPattern, SmallPatterns, small_patterns};
pub use states::{Coverage, Listing, Selection, predecessors, still_lifes};
