//! Runs a tile three generations ahead, to find its next generation and its activity. It is the
//! twin of `shaders/read/look_ahead.wgsl`.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::{Bitmap, DenseGrid, Tile};
use crate::cpu::logic::{Line, Logic, Table, with_logic};
use crate::life::{Activity, Rect};

/// Three generations and the margin of the marks each spoil one ring of cells.
const HALO: usize = 4;

/// A tile's cells, and what will become of them.
#[derive(Default)]
pub struct Outlook {
    pub cells: Bitmap,
    /// The same, one generation later.
    pub next: Bitmap,
    /// The places where a live cell counts as [active](Activity::active).
    pub marks: Bitmap,
    scratch: [Bitmap; 4],
}

impl DenseGrid {
    /// Says whether anything in the outlook may be alive. Otherwise its bitmaps must not be read.
    pub fn look_ahead(&self, tile: Tile, outlook: &mut Outlook) -> bool {
        if !self.unfold_with_halo(tile, HALO, &mut outlook.cells) && !self.rule.has_b0() {
            return false;
        }
        let Outlook { cells, next, marks, scratch: [second, third, ones, twos] } = outlook;
        for bitmap in [&mut *next, marks, second, third, ones, twos] {
            bitmap.clear(tile, HALO);
        }
        let (width, height) = (self.fold.width, self.fold.height);
        let mut step = |from: &Bitmap, to: &mut Bitmap| {
            with_logic!(self.rule, logic => {
                dispatch!(self.method.level, simd => advance(simd, logic, from, [ones, twos], to));
            });
            if !self.wraps {
                to.clip(tile, width, height);
            }
        };
        step(cells, next);
        step(next, second);
        step(second, third);
        dispatch!(self.method.level, simd => mark(simd, cells, [second, third], [ones, twos], marks));
        cells.clip(tile, width, height);
        next.clip(tile, width, height);
        true
    }

    /// Whether the next generation would be the same as this one.
    pub fn is_still(&self) -> bool {
        let is_still = |outlook: &mut Outlook, band: Tile| {
            band.pieces().all(|tile| {
                !self.look_ahead(tile, outlook)
                    || (0..tile.rows).all(|y| outlook.cells.row(y) == outlook.next.row(y))
            })
        };
        let bands = Tile::bands_of(self.fold.whole()).into_par_iter();
        bands.map_init(Outlook::default, is_still).all(|is_still| is_still)
    }

    pub fn activity(&self) -> Activity {
        let [(left, right), (top, bottom)] = [self.fold.width, self.fold.height].map(|side| {
            let length = side.min(Activity::SAMPLE_SIDE as usize);
            let start = (side - length) / 2 / 128 * 128;
            (start as i64, (start + length) as i64)
        });
        let (mut outlook, mut sum) = (Outlook::default(), Activity { live: 0, active: 0 });
        for tile in Tile::bands_of(Rect::between(left, top, right, bottom))
            .into_iter()
            .flat_map(Tile::pieces)
        {
            let rows = if self.look_ahead(tile, &mut outlook) { tile.rows } else { 0 };
            for (cells, marks) in
                (0..rows).flat_map(|y| outlook.cells.row(y).iter().zip(outlook.marks.row(y)))
            {
                sum.live += cells.count_ones();
                sum.active += (cells & marks).count_ones();
            }
        }
        sum
    }
}

// The passes below treat a bitmap as one long row. The end of each row then touches the start of
// the next, which spoils only the outermost cells of the halo.

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    logic: impl Logic,
    cells: &Bitmap,
    [ones, twos]: [&mut Bitmap; 2],
    next: &mut Bitmap,
) {
    for at in positions::<S>(cells, 1) {
        let [west, centre, east] =
            neighbours(load(simd, cells, at - 1), load(simd, cells, at), load(simd, cells, at + 1));
        let line = Line::of(west, centre, east);
        store::<S>(line.ones, ones, at);
        store::<S>(line.twos, twos, at);
    }
    let (table, stride) = (&mut Table::new(S::u64s::splat(simd, 0)), cells.stride);
    for at in positions::<S>(cells, stride) {
        let above =
            Line { ones: load(simd, ones, at - stride), twos: load(simd, twos, at - stride) };
        let level = Line { ones: load(simd, ones, at), twos: load(simd, twos, at) };
        let below =
            Line { ones: load(simd, ones, at + stride), twos: load(simd, twos, at + stride) };
        store::<S>(logic.next_using(table, [above, level, below], load(simd, cells, at)), next, at);
    }
}

/// Marks the cells that have a change within one cell of them in both of the `later` generations.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    cells: &Bitmap,
    later: [&Bitmap; 2],
    mut widened: [&mut Bitmap; 2],
    marks: &mut Bitmap,
) {
    for (later, widened) in later.into_iter().zip(&mut widened) {
        for at in positions::<S>(cells, 1) {
            let before = load(simd, cells, at - 1) ^ load(simd, later, at - 1);
            let here = load(simd, cells, at) ^ load(simd, later, at);
            let after = load(simd, cells, at + 1) ^ load(simd, later, at + 1);
            let [west, centre, east] = neighbours(before, here, after);
            store::<S>(west | centre | east, widened, at);
        }
    }
    let ([in_two, in_three], stride) = (widened, cells.stride);
    for at in positions::<S>(cells, stride) {
        let first = load(simd, in_two, at - stride)
            | load(simd, in_two, at)
            | load(simd, in_two, at + stride);
        let second = load(simd, in_three, at - stride)
            | load(simd, in_three, at)
            | load(simd, in_three, at + stride);
        store::<S>(first & second, marks, at);
    }
}

/// Where the vectors start that cover a bitmap, but for `margin` words at each end.
#[inline(always)]
fn positions<S: Simd>(bitmap: &Bitmap, margin: usize) -> impl Iterator<Item = usize> + use<S> {
    (margin..bitmap.words.len() - Bitmap::PADDING - margin).step_by(S::u64s::LEN)
}

/// For each cell of some words: its western neighbour, itself, and its eastern neighbour.
#[inline(always)]
fn neighbours<S: Simd, W: SimdInt<S>>(before: W, here: W, after: W) -> [W; 3] {
    [(here << 1) | (before >> 63), here, (here >> 1) | (after << 63)]
}

#[inline(always)]
fn load<S: Simd>(simd: S, bitmap: &Bitmap, at: usize) -> S::u64s {
    S::u64s::from_slice(simd, &bitmap.words[at..][..S::u64s::LEN])
}

#[inline(always)]
fn store<S: Simd>(words: S::u64s, bitmap: &mut Bitmap, at: usize) {
    words.store_slice(&mut bitmap.words[at..][..S::u64s::LEN]);
}
