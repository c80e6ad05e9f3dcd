//! Finds the blocks that a step can change. For all others, both generations hold the answer.

use std::ops::Range;

use super::fold::{BLOCK_WIDTH, BlockRow, Fold, LAYERS, pieces_on_ring};
use super::patch::HALO;

/// What is known of a block.
#[derive(Clone, Default)]
pub struct Flags {
    /// Beyond this, both generations hold the same cells.
    pub changed: Option<Extent>,
    pub occupied: bool,
}

/// A part of a block.
#[derive(Clone)]
pub struct Extent {
    rows: Range<u16>,
    columns: Range<u16>,
}

impl Flags {
    /// Of a block whose cells were put there by something other than a step.
    pub const LOADED: Self = Self { changed: Some(Extent::WHOLE), occupied: true };

    /// Each search ends at its first find, so a busy block costs next to nothing.
    #[inline(always)]
    pub fn after_step(before: &[BlockRow], now: &[BlockRow]) -> Self {
        let differ = |(a, b): (&BlockRow, &BlockRow), columns: Range<usize>| {
            a[columns.clone()].iter().zip(&b[columns]).fold(0, |any, (a, b)| any | (a ^ b)) != 0
        };
        let rows = || before.iter().zip(now);
        let changed = rows().position(|row| differ(row, 0..BLOCK_WIDTH)).map(|top| {
            let bottom = rows().rposition(|row| differ(row, 0..BLOCK_WIDTH)).unwrap_or(top) + 1;
            let margin = |start: usize| {
                let mut rows = before[top..bottom].iter().zip(&now[top..bottom]);
                if rows.any(|row| differ(row, start..start + HALO)) { 0 } else { HALO }
            };
            let (left, right) = (margin(0), BLOCK_WIDTH - margin(BLOCK_WIDTH - HALO));
            Extent { rows: top as u16..bottom as u16, columns: left as u16..right as u16 }
        });
        Self { changed, occupied: is_occupied(now) }
    }
}

impl Extent {
    const WHOLE: Self = Self { rows: 0..u16::MAX, columns: 0..u16::MAX };
}

#[inline(always)]
pub fn is_occupied(block: &[BlockRow]) -> bool {
    block.iter().any(|row| row.iter().fold(0, |any, byte| any | byte) != 0)
}

/// The blocks within `generations` of a change, and unless the step is `in_rhythm` with the last,
/// those as near to a live cell. It wraps whatever the edges are, which at worst does needless work.
pub fn awake_blocks(fold: Fold, flags: &[Flags], generations: usize, in_rhythm: bool) -> Vec<bool> {
    let near = |block: Range<usize>, part: &Range<u16>, reach: usize| {
        let [start, end] =
            [part.start, part.end].map(|at| block.end.min(block.start + at as usize));
        start as isize - reach as isize..(end + reach) as isize
    };
    let mut awake = vec![false; fold.blocks()];
    for (index, flags) in flags.iter().enumerate() {
        let stirring = match &flags.changed {
            _ if flags.occupied && !in_rhythm => &Extent::WHOLE,
            Some(extent) => extent,
            None => continue,
        };
        let (x, y) = (index % fold.blocks_across, index / fold.blocks_across);
        let columns = near(fold.columns_of(x..x + 1), &stirring.columns, generations);
        // The last layer can be short, which brings the two ends of the fold that much closer.
        let rows = near(fold.rows_of(y), &stirring.rows, generations + LAYERS);
        for rows in pieces_on_ring(rows, fold.rows, fold.block_height) {
            let first = rows.start / fold.block_height * fold.blocks_across;
            for columns in pieces_on_ring(columns.clone(), fold.width, BLOCK_WIDTH) {
                awake[first + columns.start / BLOCK_WIDTH] = true;
            }
        }
    }
    awake
}
