//! Finds the blocks that a step can change, which are called *awake*. For all others, both buffers
//! already hold the next state.

use std::ops::Range;

use super::fold::{BLOCK_WIDTH, BlockRow, Fold, LAYERS, pieces_on_ring};
use super::patch::HALO;

/// What the last step found out about a block.
#[derive(Clone, Default)]
pub struct Flags {
    /// The part that changed. Outside it, both generations hold the same cells.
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
    /// The flags of a block that was written by something other than a step.
    pub fn written(occupied: bool) -> Self {
        Self { changed: Some(Extent::WHOLE), occupied }
    }

    /// Compares a block before and after a step. Each scan stops at its first difference, so this
    /// is almost free for a busy block.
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

/// Marks the blocks that are within `generations` cells of a change. Unless the step is `in_rhythm`
/// (a multiple of the last step), live cells count as changes too.
///
/// It always wraps around the grid. With dead edges, that only causes a little needless work.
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
        // The last layer can be nearly `LAYERS` rows short, so reach that much further.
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
