//! Reads a quadtree row by row, with no more memory than one path from its root.

use std::ops::Range;

use super::Word;
use super::quadtree::{LEAF_LEVEL, Quadtree, WORD_LEVEL};

/// Gives what [`Pattern::stretches`](super::Pattern::stretches) does. Positions within it are counted
/// from the root's corner.
pub struct Scan<'a> {
    tree: &'a Quadtree,
    /// Where the root's corner lies on the plane.
    corner: (i64, i64),
    row: u64,
    /// The first later row that may have live cells, as far as the nodes seen so far tell.
    next_row: u64,
    end_row: u64,
    /// The nodes on this row that are still to be read, the leftmost last.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
struct Piece {
    number: u32,
    level: u32,
    left: u64,
    /// The piece is 2^this cells wide. Only a striped node stands for more than its own width.
    width_level: u32,
}

impl<'a> Scan<'a> {
    pub fn new(tree: &'a Quadtree, corner: (i64, i64), rows: Range<i64>) -> Self {
        let [next_row, end_row] = [rows.start, rows.end]
            .map(|y| y.saturating_sub(corner.1).clamp(0, 1 << tree.level) as u64);
        Self { tree, corner, row: 0, next_row, end_row, pieces: Vec::new() }
    }

    /// The western and the eastern quarter of a branch on this row. It notes where the quarters below
    /// them begin.
    fn halves(&mut self, number: u32, level: u32) -> [u32; 2] {
        let [nw, ne, sw, se] = self.tree.nodes[number as usize].quarters;
        let half = 1 << (level - 1);
        if self.row & half != 0 {
            return [sw, se];
        }
        let middle = self.row >> level << level | half;
        for below in [sw, se].into_iter().filter(|&number| number != 0) {
            self.next_row = self.next_row.min(middle + self.tree.nodes[below as usize].rows[0]);
        }
        [nw, ne]
    }

    /// Whether this row is among those between a node's first and last live ones.
    fn meets(&mut self, number: u32, level: u32) -> bool {
        let top = self.row >> level << level;
        let [first, last] = self.tree.nodes[number as usize].rows.map(|row| top + row);
        if number != 0 && first > self.row {
            self.next_row = self.next_row.min(first);
        }
        number != 0 && (first..=last).contains(&self.row)
    }

    /// This row of a node that is no wider than a word.
    fn bits(&mut self, number: u32, level: u32) -> u64 {
        if !self.meets(number, level) {
            return 0;
        }
        if level > LEAF_LEVEL {
            let [west, east] = self.halves(number, level).map(|it| self.bits(it, level - 1));
            return west | east << (1 << (level - 1));
        }
        let from_here = self.tree.nodes[number as usize].leaf_cells() >> (self.row % 8 * 8);
        if from_here >> 8 != 0 {
            self.next_row = self.row + 1;
        }
        from_here & 0xff
    }
}

impl Iterator for Scan<'_> {
    type Item = (Word, u64);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(piece @ Piece { number, level, left, width_level }) = self.pieces.pop() else {
                if self.next_row >= self.end_row {
                    return None;
                }
                self.row = std::mem::replace(&mut self.next_row, u64::MAX);
                let Quadtree { root: number, level, .. } = *self.tree;
                self.pieces.push(Piece { number, level, left: 0, width_level: level });
                continue;
            };
            if level == WORD_LEVEL {
                let (x, y) = (self.corner.0 + left as i64, self.corner.1 + self.row as i64);
                match self.bits(number, level) {
                    0 => {}
                    bits => return Some((Word { x, y, bits }, 1 << (width_level - WORD_LEVEL))),
                }
            } else if self.meets(number, level) {
                let ([west, east], level) = (self.halves(number, level), level - 1);
                let quarter = |number, left| Piece { number, level, left, width_level: level };
                match self.tree.nodes[number as usize].is_striped {
                    true => self.pieces.push(Piece { number: west, level, ..piece }),
                    false => self
                        .pieces
                        .extend([quarter(east, left + (1 << level)), quarter(west, left)]),
                }
            }
        }
    }
}
