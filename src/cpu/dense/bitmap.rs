//! Unfolds a tile of a grid into plain rows of bits, with a halo of the cells around it.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::DenseGrid;
use super::fold::BLOCK_WIDTH;
use crate::life::Rect;

/// A rectangle that starts within a grid, counted from that grid's corner.
#[derive(Clone, Copy)]
pub struct Tile {
    /// A multiple of 64.
    pub left: usize,
    pub top: usize,
    /// Its width, in words of 64 cells. It may reach past the grid.
    pub words: usize,
    pub rows: usize,
}

/// The cells of a tile, 64 to a word, the leftmost in the lowest bit. Those past the grid are dead.
#[derive(Default)]
pub struct Bitmap {
    /// Rows of `stride` words: the halo's, the tile's, and the halo's again. Each has a word of halo
    /// on either side. A vector's worth of padding follows.
    pub(super) words: Vec<u64>,
    pub(super) stride: usize,
    /// The rows of halo above and below.
    pub(super) halo: usize,
}

impl Tile {
    /// A tile of this size and its scratch space fit in the second-level cache.
    pub const MAX_WORDS: usize = 16;
    pub const MAX_ROWS: usize = 128;

    /// Cuts a rectangle into bands, from the top. Its left edge must be a multiple of 64.
    pub fn bands_of(rect: Rect) -> Vec<Self> {
        let (left, words) = (rect.left as usize, rect.width.div_ceil(64) as usize);
        let band = |top: i64| {
            let rows = Self::MAX_ROWS.min((rect.bottom() - top) as usize);
            Self { left, top: top as usize, words, rows }
        };
        (rect.top..rect.bottom()).step_by(Self::MAX_ROWS).map(band).collect()
    }

    /// Cuts a band into tiles, from the left.
    pub fn pieces(self) -> impl Iterator<Item = Self> {
        (0..self.words).step_by(Self::MAX_WORDS).map(move |first| Self {
            left: self.left + 64 * first,
            words: Self::MAX_WORDS.min(self.words - first),
            ..self
        })
    }
}

impl Bitmap {
    /// The words of the widest vector.
    pub(super) const PADDING: usize = 8;

    /// A row of the tile, counted from its top.
    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.row_and_next_word(y)[..self.stride - 2]
    }

    /// The same, with the word to the right of the tile.
    #[inline(always)]
    pub fn row_and_next_word(&self, y: usize) -> &[u64] {
        &self.words[(self.halo + y) * self.stride + 1..][..self.stride - 1]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[(self.halo + y) * self.stride + 1..][..self.stride - 1]
    }

    /// Makes it an empty bitmap of a tile.
    pub fn clear(&mut self, tile: Tile, halo: usize) {
        (self.stride, self.halo) = (tile.words + 2, halo);
        self.words.clear();
        self.words.resize(self.stride * (tile.rows + 2 * halo) + Self::PADDING, 0);
    }

    /// Kills what lies outside a grid of this size.
    pub(super) fn clip(&mut self, tile: Tile, width: usize, height: usize) {
        // The word that holds the first column past the grid, and its cells before that column.
        let last = (width - tile.left) / 64 + 1;
        let inside = !(u64::MAX << (width % 64));
        let top = tile.top as isize - self.halo as isize;
        for (y, row) in (top..).zip(self.words.chunks_exact_mut(self.stride)) {
            if !(0..height as isize).contains(&y) {
                row.fill(0);
            }
            if tile.left == 0 {
                row[0] = 0;
            }
            if let Some([word, rest @ ..]) = row.get_mut(last..) {
                *word &= inside;
                rest.fill(0);
            }
        }
    }
}

impl DenseGrid {
    /// Reads a tile. Says whether it or the words beside it have any live cell.
    pub fn unfold(&self, tile: Tile, bitmap: &mut Bitmap) -> bool {
        self.unfold_with_halo(tile, 0, bitmap)
    }

    /// Whether any block under a tile, or within some cells of it, may hold a live cell. It always
    /// wraps around the grid.
    pub fn is_occupied_near(&self, tile: Tile, reach: usize) -> bool {
        use super::fold::pieces_on_ring as pieces;
        let fold = self.fold;
        let near = |start: usize, length: usize| {
            start as isize - reach as isize..(start + length + reach) as isize
        };
        let columns = near(tile.left, (64 * tile.words).min(fold.width - tile.left));
        let mut rows =
            pieces(near(tile.top, tile.rows), fold.height, fold.height).flat_map(|rows| {
                pieces(rows.start as isize..rows.end as isize, fold.rows, fold.block_height)
            });
        rows.any(|rows| {
            let flags = &self.flags[rows.start / fold.block_height * fold.blocks_across..];
            pieces(columns.clone(), fold.width, BLOCK_WIDTH)
                .any(|it| flags[it.start / BLOCK_WIDTH].occupied)
        })
    }

    /// Reads a tile and the cells within `halo` of it, which wrap around on a torus. Says whether any
    /// is alive.
    pub(super) fn unfold_with_halo(&self, tile: Tile, halo: usize, bitmap: &mut Bitmap) -> bool {
        let (fold, cells) = (self.fold, self.side(self.front));
        bitmap.clear(tile, halo);
        if !self.is_occupied_near(tile, halo.max(1)) {
            return false;
        }
        let (top, left) = (tile.top as isize - halo as isize, tile.left as isize - 64);
        let (width, height) = (fold.width as isize, fold.height as isize);
        // The halo's columns that lie past the grid's sides.
        let wrapped = (-(halo as isize)..0).chain(width..width + halo as isize);
        let span = left..left + 64 * bitmap.stride as isize;
        let wrapped = Vec::from_iter(wrapped.filter(|x| self.wraps && span.contains(x)));
        let columns = span.start.max(0) as usize / 64..(span.end.min(width) as usize).div_ceil(64);
        let rows = (top..).zip(bitmap.words.chunks_exact_mut(bitmap.stride));
        dispatch!(self.method.level, simd => for (y, words) in rows.take(tile.rows + 2 * halo) {
            if !self.wraps && !(0..height).contains(&y) {
                continue;
            }
            let (row, layer) = fold.locate(y.rem_euclid(height) as usize);
            let flags = &self.flags[row / fold.block_height * fold.blocks_across..];
            let cells = &cells[fold.row_start(row)..];
            for (column, word) in columns.clone().zip(&mut words[usize::from(left < 0)..]) {
                if flags[column / 2].occupied {
                    let halves = cells[column / 2 * fold.block_height].as_chunks().0;
                    *word = unfold_word(simd, &halves[column % 2], layer);
                }
            }
            for &x in &wrapped {
                let (from, to) = (x.rem_euclid(width) as usize, (x - left) as usize);
                let byte = cells[from / BLOCK_WIDTH * fold.block_height][from % BLOCK_WIDTH];
                words[to / 64] |= u64::from(byte >> layer & 1) << (to % 64);
            }
        });
        bitmap.words.iter().any(|&word| word != 0)
    }
}

/// Gathers one layer's bit from each of 64 bytes.
#[inline(always)]
pub(super) fn unfold_word<S: Simd>(simd: S, bytes: &[u8; 64], layer: usize) -> u64 {
    let bit = u8x64::splat(simd, 1 << layer);
    (u8x64::from_slice(simd, bytes) & bit).simd_eq(bit).to_bitmask()
}
