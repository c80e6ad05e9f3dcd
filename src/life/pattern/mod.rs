//! A finite set of live cells.
//!
//! A [`Pattern`] is immutable, and is how cells pass between files, engines and analysis. Build one
//! with a [`PatternBuilder`] or a [`QuadtreeBuilder`], or collect it from coordinates. Read it as cells,
//! as [`Run`]s, as [`Word`]s or into a [`NodeSink`]. This folder uses only the geometry of `life`.

mod band;
mod builder;
mod nodes;
mod quadtree;
mod rows;
mod scan;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use either::Either;

pub use builder::PatternBuilder;
pub use nodes::NodeSink;
pub use quadtree::{LEAF_LEVEL, QuadtreeBuilder};

use super::Rect;
use quadtree::Quadtree;
use rows::Rows;
use scan::Scan;

/// Live cells on the plane. Clones share their storage.
///
/// A [tree](Self::is_tree) can have more cells than anyone could read. So look at its population, its
/// bounds or its [`row_bytes`](Self::row_bytes) before you go through all of a pattern.
#[derive(Clone)]
pub struct Pattern {
    storage: Storage,
    /// Added to the storage's coordinates, so that moving a pattern costs nothing.
    offset: (i64, i64),
    bounds: Option<Rect>,
    population: u128,
}

#[derive(Clone)]
enum Storage {
    Rows(Rows),
    Tree(Arc<Quadtree>),
}

/// 64 cells of a row: bit i is the cell at (`x` + i, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub x: i64,
    pub y: i64,
    pub bits: u64,
}

/// `length` live cells, from (`x`, `y`) rightwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
}

/// How a pattern is stamped: its live cells set, clear or flip the cells beneath them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Live,
    Dead,
    Toggle,
}

impl Pattern {
    /// It saturates.
    pub fn population(&self) -> u64 {
        self.population.try_into().unwrap_or(u64::MAX)
    }

    pub fn exact_population(&self) -> u128 {
        self.population
    }

    /// Whether it is stored as a quadtree, since rows would take far more memory.
    pub fn is_tree(&self) -> bool {
        matches!(self.storage, Storage::Tree(_))
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> u64 {
        match &self.storage {
            Storage::Rows(rows) => rows::bytes(&rows.spans, &rows.words),
            Storage::Tree(tree) => size_of_val(&tree.nodes[..]) as u64,
        }
    }

    /// The most memory that they would take as rows. The time to read them all is in proportion.
    pub fn row_bytes(&self) -> u64 {
        if let Storage::Tree(tree) = &self.storage { tree.row_bytes } else { self.bytes() }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// See [`Rect::REACH`]. After a long run, a spaceship may be too far out.
    pub fn is_within_reach(&self) -> bool {
        self.bounds.is_none_or(|live| Rect::REACH.contains(live))
    }

    pub fn translated(mut self, dx: i64, dy: i64) -> Self {
        self.offset = (self.offset.0 + dx, self.offset.1 + dy);
        self.bounds = self.bounds.map(|bounds| bounds.translated(dx, dy));
        self
    }

    /// Moved so that the box of its live cells is centred on the origin.
    pub fn centred(self) -> Self {
        let (dx, dy) = self.bounds.map_or((0, 0), Rect::shift_to_centre);
        self.translated(dx, dy)
    }

    /// The words that hold live cells in these rows, in reading order.
    pub fn words(&self, rows: Range<i64>) -> impl Iterator<Item = Word> + '_ {
        self.stretches(rows).flat_map(|(word, count)| {
            (0..count as i64).map(move |index| Word { x: word.x + 64 * index, ..word })
        })
    }

    /// The same words, each with a repeat count. Only full words have a count above 1, so a solid
    /// run costs the same however long it is.
    pub fn stretches(&self, rows: Range<i64>) -> impl Iterator<Item = (Word, u64)> + '_ {
        match &self.storage {
            Storage::Rows(stored) => Either::Left(stored.stretches(self.offset, rows)),
            Storage::Tree(tree) => Either::Right(Scan::new(tree, self.offset, rows)),
        }
    }

    /// The longest possible runs of live cells, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let pieces = self.stretches(i64::MIN..i64::MAX).flat_map(|(word, count)| {
            word.runs().map(move |run| Run { length: run.length * count, ..run })
        });
        let mut pieces = pieces.peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(piece) =
                pieces.next_if(|next| next.y == run.y && next.x == run.x + run.length as i64)
            {
                run.length += piece.length;
            }
            Some(run)
        })
    }

    /// For a thumbnail: at most so many cells, which have the pattern's shape. If there are more, each
    /// stands for some near it.
    pub fn sketch(&self, most: usize) -> Vec<(i64, i64)> {
        match &self.storage {
            Storage::Tree(tree) if self.population > most as u128 => tree.sketch(self.offset, most),
            Storage::Rows(_) if self.population > most as u128 => {
                let words = self
                    .stretches(i64::MIN..i64::MAX)
                    .map(|(it, _)| (it.x + i64::from(it.bits.trailing_zeros()), it.y));
                words.step_by(self.bytes() as usize / 8 / most.max(1) + 1).take(most).collect()
            }
            _ => self.cells().collect(),
        }
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        self.runs().flat_map(|run| (0..run.length as i64).map(move |i| (run.x + i, run.y)))
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            storage: Storage::Rows(Rows::default()),
            offset: (0, 0),
            bounds: None,
            population: 0,
        }
    }
}

impl Word {
    fn runs(mut self) -> impl Iterator<Item = Run> {
        std::iter::from_fn(move || {
            if self.bits == 0 {
                return None;
            }
            let start = self.bits.trailing_zeros();
            let length = (self.bits >> start).trailing_ones();
            self.bits &= u64::MAX.unbounded_shl(start + length);
            Some(Run { x: self.x + i64::from(start), y: self.y, length: length.into() })
        })
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if (self.bounds, self.population) != (other.bounds, other.population) {
            return false;
        }
        if !(self.is_tree() || other.is_tree()) {
            return self.runs().eq(other.runs());
        }
        let (mut nodes, level) = (QuadtreeBuilder::default(), self.level_around((0, 0)));
        self.to_nodes((0, 0), level, &mut nodes) == other.to_nodes((0, 0), level, &mut nodes)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first: Vec<_> = self.cells().take(16).collect();
        write!(f, "{} cells in {:?}, from {first:?}", self.population, self.bounds)
    }
}

/// Collects cells that come in any order, with repeats allowed.
impl FromIterator<(i64, i64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        let mut builder = PatternBuilder::default();
        for (x, y) in cells {
            builder.push_run(x, y, 1);
        }
        builder.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_back_sorted_and_without_repeats() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cells: Vec<_> = (0..5000).map(|_| (rng.i64(-700..700), rng.i64(-40..40))).collect();
        let pattern = Pattern::from_iter(cells.iter().copied()).translated(13, -5);
        cells.sort_by_key(|&(x, y)| (y, x));
        cells.dedup();
        assert!(pattern.cells().eq(cells.iter().map(|&(x, y)| (x + 13, y - 5))));
        assert_eq!(pattern.population(), cells.len() as u64);
    }

    #[test]
    fn runs_join_across_words() {
        let mut builder = PatternBuilder::default();
        builder.push_run(-70, 2, 200);
        builder.push_word(130, 2, u64::MAX);
        let pattern = builder.finish();
        assert_eq!(pattern.runs().collect::<Vec<_>>(), [Run { x: -70, y: 2, length: 264 }]);
        assert_eq!(pattern.bounds(), Some(Rect::between(-70, 2, 194, 3)));
    }

    #[test]
    fn a_solid_run_takes_no_room_and_may_be_overlapped() {
        let mut builder = PatternBuilder::default();
        builder.push_run(-3, 0, 64_003);
        builder.push_run(63_990, 0, 12);
        builder.push_run(64_100, 0, 1);
        assert!(builder.bytes() < 100);
        let runs = [Run { x: -3, y: 0, length: 64_005 }, Run { x: 64_100, y: 0, length: 1 }];
        assert_eq!(builder.finish().runs().collect::<Vec<_>>(), runs);
    }

    /// A square of this level that is tiled with some cells, as a tree.
    fn tiled(tile: &Pattern, level: u32) -> Pattern {
        let mut tree = QuadtreeBuilder::default();
        let Ok(tile) = tile.to_nodes((64, 64), 7, &mut tree);
        let root = (8..=level).fold(tile as u32, |tile, level| tree.push_branch(level, [tile; 4]));
        tree.finish(root, level, (0, 0)).unwrap()
    }

    #[test]
    fn a_tree_reads_as_its_rows_do_and_equals_them_wherever_it_lies() {
        let mut rng = fastrand::Rng::with_seed(1);
        let dust = Vec::from_iter((0..90).map(|_| (rng.i64(0..128), rng.i64(0..128))));
        let stripes = Rect::between(0, 0, 128, 128).cells().filter(|cell| cell.1 % 50 == 9);
        for tile in [dust.clone(), stripes.chain(dust.into_iter().take(3)).collect()] {
            let copies = Rect::centred(64, 64).cells();
            let cells =
                copies.flat_map(|(i, j)| tile.iter().map(move |(x, y)| (128 * i + x, 128 * j + y)));
            let rows = Pattern::from_iter(cells).translated(-1003, 77);
            let tree = tiled(&tile.iter().copied().collect(), 13).translated(-1003, 77);
            assert!(tree.is_tree() && tree.bytes() < 10_000 && tree.runs().eq(rows.runs()));
            let count =
                |cells: &Pattern| cells.words(-9..300).map(|it| it.bits.count_ones()).sum::<u32>();
            assert_eq!(count(&tree), count(&rows));
            assert_eq!(tree, rows);
        }
    }

    #[test]
    fn trees_too_large_to_read_are_compared_all_the_same() {
        let of = |x| tiled(&Pattern::from_iter([(0, 0), (x, 5), (127, 127)]), 60);
        assert_eq!(of(3).exact_population(), 3 << 106);
        let sketch = Pattern::from_iter(of(3).sketch(300)).bounds().unwrap();
        assert!(sketch.width.min(sketch.height) > 1 << 59);
        assert!(of(3) == of(3) && of(3) != of(4));
    }

    #[test]
    fn empty_space_takes_no_room() {
        let pattern = Pattern::from_iter([(0, 0), (17_000_000, 0), (5, 1 << 40)]);
        assert_eq!(pattern.bytes(), 3 * (PatternBuilder::SPAN_BYTES + 8));
        assert_eq!(pattern.words(1..i64::MAX).count(), 1);
    }
}
