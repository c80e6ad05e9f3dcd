//! Cuts a pattern into the nodes of a quadtree, for a macrocell file or for HashLife.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::band::Band;
use super::quadtree::{LEAF_LEVEL, Quadtree};
use super::{Pattern, Storage};
use crate::life::Cell;

/// Takes the nodes of a quadtree, children first, and gives each a number that is not 0. It is never
/// given an empty node, and may be given the same one again.
pub trait NodeSink {
    type Error;

    /// `cells` are 8×8, with a byte for each row and the left cell in the low bit.
    fn leaf(&mut self, cells: u64) -> Result<u64, Self::Error>;

    /// A node of 2^`level` cells a side. Its quarters come in reading order, and 0 is an empty one.
    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> Result<u64, Self::Error>;
}

impl Pattern {
    /// The level of the smallest branch that holds the cells, if its south-east quarter starts at
    /// `centre`.
    pub fn level_around(&self, (x, y): Cell) -> u32 {
        let reach = self.bounds.map_or(0, |live| {
            (x - live.left).max(live.right() - x).max(y - live.top).max(live.bottom() - y)
        });
        reach.max(8).unsigned_abs().next_power_of_two().ilog2() + 1
    }

    /// Gives `sink` the nodes of such a branch, which may be of a higher level than it need be. Returns
    /// the number of that root, which comes last, or 0 if there are no cells.
    pub fn to_nodes<S: NodeSink>(
        &self,
        (x, y): Cell,
        level: u32,
        sink: &mut S,
    ) -> Result<u64, S::Error> {
        let half = 1i128 << (level - 1);
        let corner = [i128::from(x) - half, i128::from(y) - half];
        match &self.storage {
            Storage::Rows(_) => self.rows_to_nodes(corner, level, sink),
            Storage::Tree(tree) => {
                let corner =
                    [corner[0] - i128::from(self.offset.0), corner[1] - i128::from(self.offset.1)];
                Recut { tree, corner, sink, numbers: FxHashMap::default() }.square(level, corner)
            }
        }
    }

    /// Works from the top down, and holds one band of nodes for each level.
    fn rows_to_nodes<S: NodeSink>(
        &self,
        [left, top]: [i128; 2],
        level: u32,
        sink: &mut S,
    ) -> Result<u64, S::Error> {
        let mut words = self.stretches(i64::MIN..i64::MAX).peekable();
        let row_of = |y: i64| (i128::from(y) - top) as u64;
        let mut bands = Bands { sink, latest: 0 };
        let mut parents = vec![Parents::default(); (level - LEAF_LEVEL) as usize];
        while let Some((first, _)) = words.peek() {
            let (leaf_row, mut leaves) = (row_of(first.y) / 8, Band::default());
            while let Some((word, count)) =
                words.next_if(|(word, _)| row_of(word.y) / 8 == leaf_row)
            {
                let mut add = |columns: Range<u64>, byte: u8| {
                    leaves.add(columns, [u64::from(byte) << (row_of(word.y) % 8 * 8)])
                };
                // A word may start left of the root, though its live cells never do.
                let blank = word.bits.trailing_zeros();
                let x = (i128::from(word.x + i64::from(blank)) - left) as u64;
                let (column, shift) = (x / 8, x % 8);
                if word.bits == u64::MAX {
                    let last = column + 8 * count;
                    add(column..column + 1, 0xff << shift);
                    add(column + 1..last, 0xff);
                    add(last..last + 1, !(0xff << shift));
                } else {
                    let bytes = (u128::from(word.bits >> blank) << shift).to_le_bytes();
                    (column..)
                        .zip(&bytes[..9])
                        .for_each(|(column, &byte)| add(column..column + 1, byte));
                }
            }
            let leaf = |sink: &mut S, [cells]: [u64; 1]| sink.leaf(cells);
            bands.send(leaf_row, leaves, leaf, LEAF_LEVEL, &mut parents)?;
        }
        for index in 0..parents.len() {
            bands.close(LEAF_LEVEL + 1 + index as u32, &mut parents[index..])?;
        }
        Ok(bands.latest)
    }
}

/// The current row of nodes at one level, which may still get more quarters from the level below.
#[derive(Clone, Default)]
struct Parents {
    row: u64,
    quarters: Band<4>,
}

struct Bands<'a, S> {
    sink: &'a mut S,
    /// The number of the last node that was sent.
    latest: u64,
}

impl<S: NodeSink> Bands<'_, S> {
    /// Sends a row of nodes of one level, and enters them in the levels `above`.
    fn send<const N: usize>(
        &mut self,
        row: u64,
        band: Band<N>,
        send: impl Fn(&mut S, [u64; N]) -> Result<u64, S::Error>,
        level: u32,
        above: &mut [Parents],
    ) -> Result<(), S::Error> {
        if above.first().is_some_and(|parents| parents.row != row / 2) {
            self.close(level + 1, above)?;
        }
        for (columns, node) in band.stretches() {
            self.latest = send(self.sink, node)?;
            if let Some(parents) = above.first_mut() {
                parents.row = row / 2;
                // Nodes in even columns are western quarters, and those in odd columns eastern.
                let western = columns.start.div_ceil(2)..columns.end.div_ceil(2);
                let eastern = columns.start / 2..columns.end / 2;
                for (side, columns) in [western, eastern].into_iter().enumerate() {
                    let mut quarters = [0; 4];
                    quarters[row as usize % 2 * 2 + side] = self.latest;
                    parents.quarters.add(columns, quarters);
                }
            }
        }
        Ok(())
    }

    /// Sends the waiting nodes of `levels[0]`, which are of this level.
    fn close(&mut self, level: u32, levels: &mut [Parents]) -> Result<(), S::Error> {
        let Parents { row, quarters } = std::mem::take(&mut levels[0]);
        if quarters.is_empty() {
            return Ok(());
        }
        let branch = |sink: &mut S, quarters| sink.branch(level, quarters);
        self.send(row, quarters, branch, level, &mut levels[1..])
    }
}

/// Cuts a tree along another lattice, without spreading it into cells. Each new node lies across a
/// *window* of 2×2 old ones of its own level, and equal windows give equal nodes.
///
/// ```text
/// +-------+-------+
/// |    +--|----+  |
/// +----|--+----|--+
/// |    +--|----+  |
/// +-------+-------+
/// ```
struct Recut<'a, S> {
    tree: &'a Quadtree,
    /// That of the new root, from the old root's corner.
    corner: [i128; 2],
    sink: &'a mut S,
    numbers: FxHashMap<[u32; 4], u64>,
}

impl<S: NodeSink> Recut<'_, S> {
    /// The new node that has its corner here.
    fn square(&mut self, level: u32, [x, y]: [i128; 2]) -> Result<u64, S::Error> {
        if [x, y].iter().any(|&start| start >= 1 << self.tree.level || start + (1 << level) <= 0) {
            return Ok(0);
        }
        if level <= self.tree.level {
            let window = [0, 1, 2, 3]
                .map(|it| self.old(level, (x >> level) + it % 2, (y >> level) + it / 2));
            return self.across(level, window);
        }
        let (half, mut quarters) = (1 << (level - 1), [0; 4]);
        for (index, quarter) in (0..).zip(&mut quarters) {
            *quarter = self.square(level - 1, [x + index % 2 * half, y + index / 2 * half])?;
        }
        self.branch(level, quarters)
    }

    /// The old node in this column and row of its level.
    fn old(&self, level: u32, column: i128, row: i128) -> u32 {
        let depth = self.tree.level - level;
        let root = if (column | row) >> depth == 0 { self.tree.root } else { 0 };
        (0..depth).rfold(root, |number, bit| {
            let index = 2 * (row >> bit & 1) + (column >> bit & 1);
            self.tree.nodes[number as usize].quarters[index as usize]
        })
    }

    /// The new node that lies across a window.
    fn across(&mut self, level: u32, mut window: [u32; 4]) -> Result<u64, S::Error> {
        let [dx, dy] = self.corner.map(|start| (start & ((1 << level) - 1)) as u64);
        // What the new node does not reach must not tell windows apart.
        if dx == 0 {
            (window[1], window[3]) = (0, 0);
        }
        if dy == 0 {
            (window[2], window[3]) = (0, 0);
        }
        if window == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&window) {
            return Ok(number);
        }
        let nodes = window.map(|number| self.tree.nodes[number as usize]);
        let number = if level == LEAF_LEVEL {
            let row = |y: usize| {
                let [west, east] =
                    [0, 1].map(|x| nodes[y / 8 * 2 + x].leaf_cells().to_le_bytes()[y % 8]);
                (u16::from_le_bytes([west, east]) >> dx) as u8
            };
            match u64::from_le_bytes(std::array::from_fn(|y| row(y + dy as usize))) {
                0 => 0,
                cells => self.sink.leaf(cells)?,
            }
        } else {
            let [left, top] = [dx, dy].map(|offset| (offset >> (level - 1)) as usize);
            let old = |x: usize, y: usize| nodes[y / 2 * 2 + x / 2].quarters[y % 2 * 2 + x % 2];
            let mut quarters = [0; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let (x, y) = (left + index % 2, top + index / 2);
                let window = [old(x, y), old(x + 1, y), old(x, y + 1), old(x + 1, y + 1)];
                *quarter = self.across(level - 1, window)?;
            }
            self.branch(level, quarters)?
        };
        self.numbers.insert(window, number);
        Ok(number)
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> Result<u64, S::Error> {
        if quarters == [0; 4] { Ok(0) } else { self.sink.branch(level, quarters) }
    }
}
