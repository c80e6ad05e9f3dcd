//! Counts the live and the active cells in each block of a tile, as `shaders/read/count_blocks.wgsl`
//! does.

use half::f16;

use super::{TexelRows, TileCells, row_of};
use crate::cpu::dense::Tile;
use crate::engine::Texels;

/// Sums over some rows, side by side in fields of a word. The even and the odd fields of a row go
/// into separate words, so that each has the bits of its neighbour to grow into:
///
/// ```text
/// row:   | f3 | f2 | f1 | f0 |
/// even:  |    f2   |    f0   |
/// odd:   |    f3   |    f1   |
/// ```
#[derive(Default)]
struct Sums {
    even: [u64; Tile::MAX_WORDS],
    odd: [u64; Tile::MAX_WORDS],
}

impl Sums {
    /// `FIELD` is 2, 4 or 8 cells.
    #[inline(always)]
    fn add<const FIELD: usize>(&mut self, row: impl Iterator<Item = u64>) {
        let even_fields = |field: usize| u64::MAX / ((1 << field) + 1);
        for ((cells, even), odd) in row.zip(&mut self.even).zip(&mut self.odd) {
            let mut counts = cells - ((cells >> 1) & even_fields(1));
            if FIELD >= 4 {
                counts = (counts & even_fields(2)) + ((counts >> 2) & even_fields(2));
            }
            if FIELD >= 8 {
                counts = (counts + (counts >> 4)) & even_fields(4);
            }
            *even += counts & even_fields(FIELD);
            *odd += (counts >> FIELD) & even_fields(FIELD);
        }
    }

    /// The sums of the fields `2 * pair` and `2 * pair + 1` of a word.
    #[inline(always)]
    fn pair<const FIELD: usize>(&self, word: usize, pair: usize) -> [u32; 2] {
        let (shift, mask) = (2 * FIELD * pair, (1 << (2 * FIELD)) - 1);
        [(self.even[word] >> shift) as u32 & mask, (self.odd[word] >> shift) as u32 & mask]
    }
}

#[inline(always)]
pub fn count_blocks(cells: &TileCells, level: u32, texels: Texels, rows: &mut TexelRows) {
    match level {
        1 => count_shares::<2>(cells, rows),
        2 => count_shares::<4>(cells, rows),
        3 => count_shares::<8>(cells, rows),
        _ => count_large_blocks(cells, level, texels, rows),
    }
}

/// The sums of the live and of the active cells in the row of blocks that starts at `top`.
#[inline(always)]
fn sum_rows<const FIELD: usize>(tile_cells: &TileCells, top: usize, side: usize) -> (Sums, Sums) {
    let (mut live, mut active) = (Sums::default(), Sums::default());
    let Tile { words, rows, .. } = tile_cells.tile;
    for y in top..rows.min(top + side) {
        let (cells, marks) = (&row_of(tile_cells.cells, y)[..words], row_of(tile_cells.marks, y));
        live.add::<FIELD>(cells.iter().copied());
        active.add::<FIELD>(cells.iter().zip(marks).map(|(cells, marks)| cells & marks));
    }
    (live, active)
}

#[inline(always)]
fn count_shares<const SIDE: usize>(cells: &TileCells, rows: &mut TexelRows) {
    let area = (SIDE * SIDE) as u32;
    let share = |count: u32| (255 * count + area / 2) / area;
    for top in (0..cells.tile.rows).step_by(SIDE) {
        let (live, active) = sum_rows::<SIDE>(cells, top, SIDE);
        let words = rows.row(top / SIDE).chunks_exact_mut(64 / SIDE).take(cells.tile.words);
        for (word, texels) in words.enumerate() {
            for (pair, texels) in texels.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let (live, active) =
                    (live.pair::<SIDE>(word, pair), active.pair::<SIDE>(word, pair));
                *texels = [
                    share(live[0]) | share(active[0]) << 8,
                    share(live[1]) | share(active[1]) << 8,
                ];
            }
        }
    }
}

#[inline(always)]
fn count_large_blocks(cells: &TileCells, level: u32, texels: Texels, rows: &mut TexelRows) {
    let (side, blocks) = (1 << level, (64 * cells.tile.words) >> level);
    for top in (0..cells.tile.rows).step_by(side) {
        let (live, active) = sum_rows::<8>(cells, top, side);
        let mut counts = [[0u32; 2]; 4 * Tile::MAX_WORDS];
        for sixteen in 0..4 * cells.tile.words {
            for (count, sums) in counts[sixteen >> (level - 4)].iter_mut().zip([&live, &active]) {
                *count += sums.pair::<8>(sixteen / 4, sixteen % 4).iter().sum::<u32>();
            }
        }
        let row = rows.row(top >> level);
        for (block, &[live, active]) in counts[..blocks].iter().enumerate() {
            if matches!(texels, Texels::Totals) {
                row[block] = bfloat(live) | bfloat(active) << 16;
            } else {
                let scale = Texels::FULL_FLOAT / (side * side) as f32;
                let share = |count: u32| u32::from(f16::from_f32(count as f32 * scale).to_bits());
                row[2 * block] = share(live) | share(active) << 16;
            }
        }
    }
}

/// The top half of an `f32`, rounded as in `shaders/common/totals.wgsl`.
#[inline(always)]
fn bfloat(count: u32) -> u32 {
    ((count as f32).to_bits() + 0x8000) >> 16
}
