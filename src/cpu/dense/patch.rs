//! Advances a few blocks by several generations in one pass over their memory.
//!
//! The blocks' rows are loaded with a halo of the cells around them, in *bundles* of eight. While a
//! bundle is in the first-level cache, it passes through a chain of *stages*, one for each
//! generation. A stage keeps the last two rows that it was given, so its output lags by one row.
//! Each stage invalidates one more ring of the halo.

use std::cell::Cell;
use std::ops::Range;

use super::fold::{BLOCK_WIDTH, BlockRow, Fold, LAYERS, pieces_on_ring};
use super::stage::{BUNDLE_ROWS, Bundle, Kept, MARGIN, Row, STRIDE, Stage};

/// The width of the halo on each side, which is also the limit on generations in one pass.
pub const HALO: usize = 16;

struct Scratch {
    /// The input and the output of a stage. They swap roles after each.
    bundles: Box<[Bundle; 2]>,
    stages: Vec<Kept>,
}

thread_local! {
    static SCRATCH: Cell<Option<Scratch>> = const { Cell::new(None) };
}

/// Adjacent blocks to advance, and the parameters of the step.
pub struct Patch<'a> {
    pub fold: Fold,
    /// The whole grid.
    pub cells: &'a [BlockRow],
    pub wraps: bool,
    pub generations: usize,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Patch<'_> {
    /// Writes the later generation to `next`, which holds the patch's blocks alone.
    #[inline(always)]
    pub fn advance(&self, stage: &Stage, next: &mut [BlockRow]) {
        let mut scratch = SCRATCH.take().unwrap_or_else(|| Scratch {
            bundles: Box::new([[Row([0; STRIDE]); BUNDLE_ROWS]; 2]),
            stages: vec![Kept::EMPTY; HALO],
        });
        let [mut now, mut then] = scratch.bundles.each_mut();

        let (lag, columns) = (self.generations as isize, &self.columns);
        let span = columns.start as isize - HALO as isize..(columns.end + HALO) as isize;
        let pieces: Vec<_> = pieces_on_ring(span.clone(), self.fold.width, BLOCK_WIDTH).collect();
        let first = self.rows.start as isize - lag;
        for top in (first..self.rows.end as isize + lag).step_by(BUNDLE_ROWS) {
            self.gather_bundle(top, &pieces, now);
            // For the first bundles, no valid row has reached the later stages, so skip those.
            let busy = self.generations.min(((top - first) as usize + BUNDLE_ROWS) / 2);
            for (behind, kept) in (0..).zip(&mut scratch.stages[..busy]) {
                if !self.wraps {
                    self.kill_border(top - behind, &span, now);
                }
                stage(kept, now, then, span.len());
                (now, then) = (then, now);
            }
            for (row, bytes) in (top - lag..).zip(&mut *now) {
                if let Some(row) = usize::try_from(row).ok().filter(|row| self.rows.contains(row)) {
                    self.scatter(row, bytes, next);
                }
            }
        }
        SCRATCH.set(Some(scratch));
    }

    /// Fills a bundle whose first row is `top`.
    #[inline(always)]
    fn gather_bundle(&self, top: isize, pieces: &[Range<usize>], bundle: &mut Bundle) {
        let (fold, last) = (self.fold, top + BUNDLE_ROWS as isize - 1);
        let is_own = top >= self.rows.start as isize && last < self.rows.end as isize;
        if !(is_own && fold.is_whole(last)) {
            return (top..).zip(bundle).for_each(|(row, bytes)| self.gather(row, pieces, bytes));
        }
        // Most bundles lie within the patch's blocks, and take a run of rows from each.
        let (cells, mut x) = (&self.cells[fold.row_start(top as usize)..], MARGIN);
        for piece in pieces {
            let block_rows = &cells[piece.start / BLOCK_WIDTH * fold.block_height..][..BUNDLE_ROWS];
            for (Row(bytes), block_row) in bundle.iter_mut().zip(block_rows) {
                copy(&block_row[piece.start % BLOCK_WIDTH..][..piece.len()], &mut bytes[x..]);
            }
            x += piece.len();
        }
    }

    /// Copies a folded row into a scratch row. A row that is out of range wraps around, as on a
    /// torus.
    #[inline(always)]
    fn gather(&self, row: isize, pieces: &[Range<usize>], Row(bytes): &mut Row) {
        let fold = self.fold;
        if fold.is_whole(row) {
            return self.read(row as usize, pieces, &mut bytes[MARGIN..]);
        }
        let bytes = &mut bytes[MARGIN..][..self.columns.len() + 2 * HALO];
        if fold.height == LAYERS * fold.rows {
            // Each layer goes on in the next, and the last in the first.
            let (turns, row) =
                (row.div_euclid(fold.rows as isize), row.rem_euclid(fold.rows as isize));
            self.read(row as usize, pieces, bytes);
            return bytes.iter_mut().for_each(|byte| *byte = byte.rotate_right(turns as u32));
        }
        // The row crosses the end of a layer or of the grid, so assemble it one layer at a time.
        let (mut source, mut in_source) = ([0; STRIDE], None);
        bytes.fill(0);
        for (layer, y) in fold.unfold(row).into_iter().enumerate() {
            let (from_row, from_layer) = fold.locate(y.rem_euclid(fold.height as isize) as usize);
            if in_source.replace(from_row) != Some(from_row) {
                self.read(from_row, pieces, &mut source);
            }
            let (from_bit, bit) = (1 << from_layer, 1 << layer);
            for (byte, from) in bytes.iter_mut().zip(&source) {
                *byte |= if from & from_bit != 0 { bit } else { 0 };
            }
        }
    }

    #[inline(always)]
    fn read(&self, row: usize, pieces: &[Range<usize>], mut bytes: &mut [u8]) {
        let cells = &self.cells[self.fold.row_start(row)..];
        for piece in pieces {
            let block_row = &cells[piece.start / BLOCK_WIDTH * self.fold.block_height];
            let to;
            (to, bytes) = bytes.split_at_mut(piece.len());
            copy(&block_row[piece.start % BLOCK_WIDTH..][..piece.len()], to);
        }
    }

    /// Clears the ring of cells just outside a dead edge, so that the wrapped cells beyond it have
    /// no effect.
    #[inline(always)]
    fn kill_border(&self, top: isize, span: &Range<isize>, bundle: &mut Bundle) {
        let fold = self.fold;
        for x in [-1, fold.width as isize].into_iter().filter(|x| span.contains(x)) {
            bundle.iter_mut().for_each(|row| row.0[MARGIN + (x - span.start) as usize] = 0);
        }
        if fold.is_whole(top) && fold.is_whole(top + BUNDLE_ROWS as isize) {
            return;
        }
        for (row, Row(bytes)) in (top..).zip(bundle) {
            let layers = fold.layers_where(row, |y| y == -1 || y == fold.height as isize);
            if layers != 0 {
                bytes.iter_mut().for_each(|byte| *byte &= !layers);
            }
        }
    }

    #[inline(always)]
    fn scatter(&self, row: usize, Row(bytes): &mut Row, next: &mut [BlockRow]) {
        let fold = self.fold;
        let bytes = &mut bytes[MARGIN + HALO..][..self.columns.len()];
        if !fold.is_whole(row as isize) {
            let real = fold.layers_where(row as isize, |y| y < fold.height as isize);
            bytes.iter_mut().for_each(|byte| *byte &= real);
        }
        let (next, (whole, rest)) = (&mut next[row - self.rows.start..], bytes.as_chunks());
        for (block, block_row) in whole.iter().enumerate() {
            next[block * fold.block_height] = *block_row;
        }
        if !rest.is_empty() {
            next[whole.len() * fold.block_height][..rest.len()].copy_from_slice(rest);
        }
    }
}

/// Copies to the start of `to`. A copy of a constant length is inlined, and needs no call to `memcpy`.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8]) {
    if let Some((from, to)) = from.first_chunk::<BLOCK_WIDTH>().zip(to.first_chunk_mut()) {
        *to = *from;
    } else if let Some((from, to)) = from.as_array::<HALO>().zip(to.first_chunk_mut()) {
        *to = *from;
    } else {
        to[..from.len()].copy_from_slice(from);
    }
}
