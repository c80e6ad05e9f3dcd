//! The game itself: rules, geometry, patterns, soups and the reference engine.
//!
//! A [`Pattern`] is a set of live cells, and a [`Soup`] is a random one that a seed defines. A
//! [`Setup`] adds a [`Rule`] and a [`Topology`] to either, and is all that an engine needs to
//! start. [`reference::Reference`] is the naive engine that the others are tested against. This
//! folder uses only `units`, and touches no GPU and no file.
//!
//! *Reading order*, here and elsewhere, is row by row from the top, and from the left within a row.

mod activity;
mod difference;
mod geometry;
pub mod growth;
pub mod named_rules;
mod pattern;
mod population_map;
pub mod reference;
mod rule;
pub mod rule_text;
mod setup;
mod soup;
mod soup_shape;
mod topology;
mod transform;

pub use activity::Activity;
pub use difference::Difference;
pub use geometry::{Cell, Edges, Rect, Size};
pub use growth::NoRoom;
pub use pattern::{Ink, LEAF_LEVEL, NodeSink, Pattern, PatternBuilder, QuadtreeBuilder, Run};
pub use population_map::{Block, MapPlan, PopulationMap};
pub use rule::Rule;
pub use setup::{Origin, Setup};
pub use soup::{Density, Soup, Symmetry};
pub use soup_shape::{OPEN_SOUP, SoupShape};
pub use topology::Topology;
pub use transform::Transform;
