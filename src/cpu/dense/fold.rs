//! The memory layout of a dense grid.
//!
//! The grid is cut into eight *layers* of equal height, and a byte holds one cell of each. For a
//! grid of 800 rows:
//!
//! ```text
//!                         bit 7    ...   bit 1     bit 0
//! byte x of row 0:      (x, 700)   ...  (x, 100)   (x, 0)
//! byte x of row 1:      (x, 701)   ...  (x, 101)   (x, 1)
//! ```
//!
//! All the neighbours of a byte's cells are then in the bytes around it. So stepping needs no bit
//! shifts, and any width or wrap is a plain copy of bytes.
//!
//! These *folded rows* are cut into *blocks*. Each block is contiguous in memory, and the blocks
//! follow each other in reading order. Bytes past the grid's width, and bits past its height, are
//! zero.

use std::ops::Range;

use crate::life::{Rect, Size};

pub const LAYERS: usize = 8;
pub const BLOCK_WIDTH: usize = 128;
const MAX_BLOCK_HEIGHT: usize = 256;

/// One row of a block.
pub type BlockRow = [u8; BLOCK_WIDTH];

#[derive(Clone, Copy)]
pub struct Fold {
    pub width: usize,
    pub height: usize,
    /// The height of a layer.
    pub rows: usize,
    pub block_height: usize,
    pub blocks_across: usize,
    pub blocks_down: usize,
}

impl Fold {
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let rows = height.div_ceil(LAYERS);
        let blocks_down = rows.div_ceil(MAX_BLOCK_HEIGHT);
        let (block_height, blocks_across) =
            (rows.div_ceil(blocks_down), width.div_ceil(BLOCK_WIDTH));
        Self { width, height, rows, block_height, blocks_across, blocks_down }
    }

    pub fn blocks(self) -> usize {
        self.blocks_across * self.blocks_down
    }

    /// The memory that one generation takes.
    pub fn bytes(self) -> u64 {
        self.blocks_across as u64 * self.blocks_down as u64 * self.block_bytes()
    }

    pub fn block_bytes(self) -> u64 {
        (self.block_height * BLOCK_WIDTH) as u64
    }

    /// All of the grid, from its own corner.
    pub fn whole(self) -> Rect {
        Rect::between(0, 0, self.width as i64, self.height as i64)
    }

    /// The indices of the blocks that hold the cells of a rectangle, which counts from the grid's
    /// corner.
    pub fn blocks_under(self, rect: Rect) -> Vec<usize> {
        let Some(rect) = rect.intersection(self.whole()) else { return Vec::new() };
        let rows = rect.top as isize..rect.bottom().min(rect.top + self.rows as i64) as isize;
        let mut block_rows = Vec::from_iter(
            pieces_on_ring(rows, self.rows, self.block_height)
                .map(|it| it.start / self.block_height),
        );
        block_rows.sort_unstable();
        block_rows.dedup();
        let columns =
            rect.left as usize / BLOCK_WIDTH..(rect.right() as usize).div_ceil(BLOCK_WIDTH);
        let of_row = |y| columns.clone().map(move |x| y * self.blocks_across + x);
        block_rows.into_iter().flat_map(of_row).collect()
    }

    /// The folded rows of the blocks in this row of blocks.
    pub fn rows_of(self, block_y: usize) -> Range<usize> {
        block_y * self.block_height..self.rows.min((block_y + 1) * self.block_height)
    }

    /// The columns of these columns of blocks.
    pub fn columns_of(self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * BLOCK_WIDTH..self.width.min(blocks.end * BLOCK_WIDTH)
    }

    /// The index of a folded row's [`BlockRow`] in the leftmost block. Those to its right follow at
    /// intervals of `block_height`.
    pub fn row_start(self, row: usize) -> usize {
        row / self.block_height * self.blocks_across * self.block_height + row % self.block_height
    }

    /// The folded row and the layer of one of the grid's rows.
    pub fn locate(self, y: usize) -> (usize, usize) {
        (y % self.rows, y / self.rows)
    }

    /// The grid row that each layer of a folded row stands for. `row` may be negative or past the
    /// last.
    pub fn unfold(self, row: isize) -> [isize; LAYERS] {
        std::array::from_fn(|layer| row + (layer * self.rows) as isize)
    }

    /// A mask of the layers whose grid row passes `test`.
    pub fn layers_where(self, row: isize, test: impl Fn(isize) -> bool) -> u8 {
        self.unfold(row).into_iter().rev().fold(0, |layers, y| layers << 1 | u8::from(test(y)))
    }

    /// Whether a folded row is in range, and all eight of its layers are rows of the grid.
    pub fn is_whole(self, row: isize) -> bool {
        (0..self.rows as isize).contains(&row)
            && row as usize + (LAYERS - 1) * self.rows < self.height
    }
}

/// Wraps `range` around a ring of `length`, as many times as it takes, and cuts it at the ends of
/// blocks. Returns each piece as a range within the ring.
pub fn pieces_on_ring(
    range: Range<isize>,
    length: usize,
    block: usize,
) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut left) = (range.start.rem_euclid(length as isize) as usize, range.len());
    std::iter::from_fn(move || {
        let piece = start..length.min(start + left).min((start / block + 1) * block);
        (start, left) = (if piece.end == length { 0 } else { piece.end }, left - piece.len());
        (!piece.is_empty()).then_some(piece)
    })
}
