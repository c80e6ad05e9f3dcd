//! Steps cells on the CPU, many cells to a word.
//!
//! [`sparse::Sparse`] keeps tiles only near live cells, and advances one generation at a time on
//! one thread. Analysis runs on it. [`dense::DenseGrid`] steps a whole grid on every core, and the
//! CPU engine is made of it. [`hashlife::Universe`] is a quadtree that remembers its futures. All take
//! their rule circuits from [`logic`]. This folder may use `life` and `units`, and its tests use `library`.

pub mod dense;
pub mod hashlife;
pub mod logic;
pub mod sparse;
