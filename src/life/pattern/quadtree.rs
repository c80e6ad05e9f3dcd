//! The storage of a huge pattern: a quadtree in which equal squares are one node.
//!
//! A node of level n is 2^n cells wide, and a leaf is 8×8. Nodes are numbered from 1, and 0 is empty
//! space of any level.

use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{NodeSink, Pattern, PatternBuilder, Storage};
use crate::life::{Cell, Rect};

/// A leaf is a `u64` with a byte for each row, and the left cell in the low bit.
pub const LEAF_LEVEL: u32 = 3;
/// A row of a node of this level is one word.
pub(super) const WORD_LEVEL: u32 = 6;
/// A node of this level spans all coordinates.
const TOP_LEVEL: u32 = Rect::MAX_COORDINATE.ilog2() + 1;
/// A pattern whose rows take no more than this is stored as rows, which are quicker to read.
const SMALL_ROWS: u64 = 1 << 20;

pub(super) struct Quadtree {
    pub nodes: Vec<Node>,
    pub root: u32,
    /// That of the root. It is at least [`WORD_LEVEL`].
    pub level: u32,
    /// The most memory that the cells would take as rows.
    pub row_bytes: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// North-west, north-east, south-west and south-east. A leaf has its cells in the first two.
    pub quarters: [u32; 4],
    /// The first and the last row that have live cells.
    pub rows: [u64; 2],
    /// Whether each row is all alive or all dead.
    pub is_striped: bool,
}

/// What is known of a node only while its tree is built.
#[derive(Clone, Copy, Default)]
struct Summary {
    population: u128,
    /// The first and the last column that have live cells.
    columns: [u64; 2],
    /// Up to [`WORD_LEVEL`], bit i says whether row i has live cells.
    live_rows: u64,
    row_bytes: u64,
}

/// Builds a [`Pattern`] from nodes, children first. As a [`NodeSink`], it also finds the nodes that are
/// equal.
pub struct QuadtreeBuilder {
    nodes: Vec<Node>,
    summaries: Vec<Summary>,
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
}

impl Node {
    pub fn leaf_cells(&self) -> u64 {
        u64::from(self.quarters[0]) | u64::from(self.quarters[1]) << 32
    }
}

impl Quadtree {
    /// The corners of the nodes that have live cells, at the lowest level that has no more than `most`.
    pub fn sketch(&self, corner: Cell, most: usize) -> Vec<Cell> {
        let mut squares = vec![(self.root, corner)];
        for level in (LEAF_LEVEL..self.level).rev() {
            let quarters = squares.iter().flat_map(|&(number, (x, y))| {
                let live = (0..).zip(self.nodes[number as usize].quarters).filter(|it| it.1 != 0);
                live.map(move |(at, number)| {
                    (number, (x + ((at % 2) << level), y + ((at / 2) << level)))
                })
            });
            match Vec::from_iter(quarters) {
                finer if finer.len() <= most => squares = finer,
                _ => break,
            }
        }
        squares.into_iter().take(most).map(|(_, corner)| corner).collect()
    }
}

impl Default for QuadtreeBuilder {
    fn default() -> Self {
        let empty = Node { is_striped: true, ..Node::default() };
        Self {
            nodes: vec![empty],
            summaries: vec![Summary::default()],
            numbers: Default::default(),
        }
    }
}

impl QuadtreeBuilder {
    /// The memory that the nodes take so far.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.nodes[..]) + size_of_val(&self.summaries[..])) as u64
    }

    /// Gives the new node's number.
    pub fn push_leaf(&mut self, cells: u64) -> u32 {
        if cells == 0 {
            return 0;
        }
        let rows = cells.to_le_bytes();
        let live_rows = rows.iter().rfold(0, |mask, &row| mask << 1 | u64::from(row != 0));
        let live_columns = rows.iter().fold(0, |mask, &row| mask | u64::from(row));
        let ends = |mask: u64| [mask.trailing_zeros(), mask.ilog2()].map(u64::from);
        self.push(
            Node {
                quarters: [cells as u32, (cells >> 32) as u32, 0, 0],
                rows: ends(live_rows),
                is_striped: rows.iter().all(|row| matches!(row, 0 | 0xff)),
            },
            Summary {
                population: cells.count_ones().into(),
                columns: ends(live_columns),
                live_rows,
                row_bytes: 0,
            },
        )
    }

    /// Gives the new node's number. Its quarters must be of the level below.
    pub fn push_branch(&mut self, level: u32, quarters: [u32; 4]) -> u32 {
        if quarters == [0; 4] {
            return 0;
        }
        let [nw, ne, sw, se] = quarters;
        let is_striped = |number: u32| self.nodes[number as usize].is_striped;
        let is_striped = nw == ne && sw == se && is_striped(nw) && is_striped(sw);
        let mut node = Node { quarters, rows: [u64::MAX, 0], is_striped };
        let mut sum = Summary { columns: [u64::MAX, 0], ..Summary::default() };
        // Above the top level, only the quarters are ever read.
        for (index, number) in (0..).zip(quarters).filter(|it| it.1 != 0 && level <= TOP_LEVEL) {
            let (rows, part) = (self.nodes[number as usize].rows, self.summaries[number as usize]);
            let [left, top]: [u64; 2] = [index % 2, index / 2].map(|half| half << (level - 1));
            let widened = |[first, last]: [u64; 2], [from, to]: [u64; 2], offset: u64| {
                [first.min(offset + from), last.max(offset + to)]
            };
            node.rows = widened(node.rows, rows, top);
            sum.columns = widened(sum.columns, part.columns, left);
            sum.population += part.population;
            sum.live_rows |= if level <= WORD_LEVEL { part.live_rows << top } else { 0 };
            sum.row_bytes = sum.row_bytes.saturating_add(part.row_bytes);
        }
        sum.row_bytes = sum.most_row_bytes(level, is_striped);
        self.push(node, sum)
    }

    fn push(&mut self, node: Node, summary: Summary) -> u32 {
        self.nodes.push(node);
        self.summaries.push(summary);
        self.nodes.len() as u32 - 1
    }

    /// The pattern of a branch, whose south-east quarter starts at `centre`. `None` if a cell is
    /// further from there than [`Rect::MAX_COORDINATE`].
    pub fn finish(mut self, mut root: u32, mut level: u32, centre: Cell) -> Option<Pattern> {
        while level > TOP_LEVEL {
            let outer =
                self.nodes[root as usize].quarters.map(|it| self.nodes[it as usize].quarters);
            let inner: [u32; 4] = std::array::from_fn(|index| outer[index][3 - index]);
            let live = |numbers: &[u32]| numbers.iter().filter(|&&number| number != 0).count();
            if live(outer.as_flattened()) > live(&inner) {
                return None;
            }
            level -= 1;
            root = self.push_branch(level, inner);
        }
        let offset = (centre.0 - (1 << (level - 1)), centre.1 - (1 << (level - 1)));
        while level < WORD_LEVEL {
            level += 1;
            root = self.push_branch(level, [root, 0, 0, 0]);
        }
        if root == 0 {
            return Some(Pattern::default());
        }
        let Summary { population, columns, row_bytes, .. } = self.summaries[root as usize];
        let [left, right] = columns.map(|x| offset.0 + x as i64);
        let [top, bottom] = self.nodes[root as usize].rows.map(|y| offset.1 + y as i64);
        let bounds = Some(Rect::between(left, top, right + 1, bottom + 1));
        self.nodes.shrink_to_fit();
        let storage =
            Storage::Tree(Arc::new(Quadtree { nodes: self.nodes, root, level, row_bytes }));
        let tree = Pattern { storage, offset, bounds, population };
        Some(if row_bytes > tree.bytes().max(SMALL_ROWS) { tree } else { as_rows(&tree) })
    }

    fn number(&mut self, key: (u32, [u32; 4]), push: impl FnOnce(&mut Self) -> u32) -> u64 {
        let number = self.numbers.get(&key).copied().unwrap_or_else(|| {
            let number = push(self);
            self.numbers.insert(key, number);
            number
        });
        number.into()
    }
}

impl NodeSink for QuadtreeBuilder {
    type Error = Infallible;

    fn leaf(&mut self, cells: u64) -> Result<u64, Infallible> {
        let key = (LEAF_LEVEL, [cells as u32, (cells >> 32) as u32, 0, 0]);
        Ok(self.number(key, |tree| tree.push_leaf(cells)))
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> Result<u64, Infallible> {
        let quarters = quarters.map(|number| number as u32);
        Ok(self.number((level, quarters), |tree| tree.push_branch(level, quarters)))
    }
}

impl Summary {
    /// The lesser of storing a branch quarter by quarter, which is what `row_bytes` holds so far, and
    /// storing its rows whole.
    fn most_row_bytes(&self, level: u32, is_striped: bool) -> u64 {
        const SPAN: u64 = PatternBuilder::SPAN_BYTES;
        // The eastern quarters of stripes only make the runs of the western ones longer.
        let by_quarters = if is_striped { self.row_bytes.div_ceil(2) } else { self.row_bytes };
        let side = 1u64 << level.min(31);
        match level {
            ..=WORD_LEVEL => u64::from(self.live_rows.count_ones()) * (SPAN + 8),
            _ if self.row_bytes == u64::MAX => u64::MAX,
            31.. => by_quarters,
            _ => by_quarters.min(side * (SPAN + side / 8)),
        }
    }
}

fn as_rows(tree: &Pattern) -> Pattern {
    let mut rows = PatternBuilder::default();
    for (word, count) in tree.stretches(i64::MIN..i64::MAX) {
        match word.bits {
            u64::MAX => rows.push_run(word.x, word.y, 64 * count),
            bits => rows.push_word(word.x, word.y, bits),
        }
    }
    rows.finish()
}
