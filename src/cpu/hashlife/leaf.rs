//! HashLife's leaves of 32×32 cells, and the vector code that steps a square of four.
//!
//! Such a square is 64 rows of one word each, and so fills eight vectors of eight words. Rows that
//! touch lie in the same lane of different vectors, so that few words ever change lanes:
//!
//! ```text
//!             lane 0   1   2  …   7
//! vector 0:    row 0   8  16  …  56
//! vector 1:    row 1   9  17  …  57
//!   …
//! vector 7:    row 7  15  23  …  63
//! ```
//!
//! Each generation spoils one more ring of cells, and after 16 only the middle 32×32 are still right.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x4, u32x8, u32x16, u64x8};

use crate::cpu::logic::{AnyRule, Conway, Line, Logic, Table};
use crate::life::Rule;

/// Row y is `[y % 8][y / 8]`, with its left cell in the low bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub struct Leaf([[u32; 4]; 8]);

/// What is wanted of the middle of a square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Query {
    /// Its cells, 2^this generations later.
    Future(u8),
    /// The places where a live cell counts as [active](crate::life::Activity::active).
    Marks,
    /// The live cells in those places.
    Active,
}

/// Answers queries about four leaves, under one rule.
#[derive(Clone, Copy)]
pub struct Kernel {
    level: Level,
    /// `None` for Life, which has a shorter circuit.
    logic: Option<AnyRule>,
}

type Square<S> = [u64x8<S>; 8];

impl Leaf {
    pub const LEVEL: u32 = 5;
    pub const SIDE: usize = 1 << Self::LEVEL;

    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        Self(std::array::from_fn(|vector| std::array::from_fn(|lane| row(8 * lane + vector))))
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8][y / 8]
    }

    /// Its cells in no particular order.
    #[inline(always)]
    pub fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }

    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// In reading order.
    pub fn quarter_populations(&self) -> [u32; 4] {
        // A word holds two rows of the same half, and the words of the halves alternate.
        const WEST: u64 = 0x0000_ffff_0000_ffff;
        [(0, WEST), (0, !WEST), (1, WEST), (1, !WEST)].map(|(half, columns)| {
            self.words()[half..].iter().step_by(2).map(|word| (word & columns).count_ones()).sum()
        })
    }

    /// The cells that lie around the corner which four leaves share.
    pub fn middle_of(leaves: [&Self; 4]) -> Self {
        Self::from_rows(|y| {
            let (west, y) = if y < 16 { (0, y + 16) } else { (2, y - 16) };
            leaves[west].row(y) >> 16 | leaves[west + 1].row(y) << 16
        })
    }
}

impl Kernel {
    pub fn new(rule: Rule) -> Self {
        Self { level: Level::new(), logic: (rule != Rule::LIFE).then(|| AnyRule::new(rule)) }
    }

    /// A future may be 16 generations away at most.
    pub fn answer(&self, leaves: [&Leaf; 4], query: Query) -> Leaf {
        match self.logic {
            None => dispatch!(self.level, simd => answer(simd, Conway, leaves, query)),
            Some(logic) => dispatch!(self.level, simd => answer(simd, logic, leaves, query)),
        }
    }
}

#[inline(always)]
fn answer<S: Simd>(simd: S, logic: impl Logic, leaves: [&Leaf; 4], query: Query) -> Leaf {
    let mut first = [u64x8::splat(simd, 0); 8];
    for (index, rows) in first.iter_mut().enumerate() {
        let [nw, ne, sw, se] = leaves.map(|leaf| &leaf.0[index]);
        let west: u32x8<S> = u32x4::from_slice(simd, nw).combine(u32x4::from_slice(simd, sw));
        let east: u32x8<S> = u32x4::from_slice(simd, ne).combine(u32x4::from_slice(simd, se));
        let halves: u32x16<S> = west.combine(west).zip_low(east.combine(east));
        *rows = halves.bitcast();
    }
    let (mut cells, mut marks) = (first, [!u64x8::splat(simd, 0); 8]);
    let generations = if let Query::Future(power) = query { 1 << power } else { 3 };
    for generation in 1..=generations {
        cells = step(logic, cells);
        if generation >= 2 && !matches!(query, Query::Future(_)) {
            keep_near_changes(&mut marks, first, cells);
        }
    }
    let mut middle = Leaf::default();
    for (index, rows) in middle.0.iter_mut().enumerate() {
        let wanted = match query {
            Query::Future(_) => cells[index],
            Query::Marks => marks[index],
            Query::Active => marks[index] & first[index],
        };
        let words: u32x16<S> = (wanted.rotate_elements_left::<2>() >> 16u32).bitcast();
        words.unzip_low(words).split().0.split().0.store_slice(rows);
    }
    middle
}

#[inline(always)]
fn step<S: Simd>(logic: impl Logic, mut cells: Square<S>) -> Square<S> {
    // The sums of each row's lines of three, between those of the rows above and below the vectors.
    let mut lines = [Line { ones: cells[0], twos: cells[0] }; 10];
    for (line, rows) in lines[1..].iter_mut().zip(cells) {
        *line = Line::of(rows << 1u32, rows, rows >> 1u32);
    }
    let (first, last) = (lines[1], lines[8]);
    lines[0] = Line { ones: lower(last.ones), twos: lower(last.twos) };
    lines[9] = Line { ones: raise(first.ones), twos: raise(first.twos) };
    let table = &mut Table::new(cells[0]);
    for index in [0, 2, 4, 6] {
        let (upper, lower) = (lines[index + 1], lines[index + 2]);
        cells[index] = logic.next_using(table, [upper, lower, lines[index]], cells[index]);
        cells[index + 1] =
            logic.next_using(table, [upper, lower, lines[index + 3]], cells[index + 1]);
    }
    cells
}

/// Clears the marks that have no difference between two generations within one cell of them.
#[inline(always)]
fn keep_near_changes<S: Simd>(marks: &mut Square<S>, before: Square<S>, after: Square<S>) {
    let mut widened = [before[0]; 10];
    for index in 0..8 {
        let changed = before[index] ^ after[index];
        widened[index + 1] = changed << 1u32 | changed | changed >> 1u32;
    }
    (widened[0], widened[9]) = (lower(widened[8]), raise(widened[1]));
    for index in 0..8 {
        marks[index] &= widened[index] | widened[index + 1] | widened[index + 2];
    }
}

/// Moves each row down by eight.
#[inline(always)]
fn lower<S: Simd>(rows: u64x8<S>) -> u64x8<S> {
    rows.rotate_elements_right::<1>()
}

/// Moves each row up by eight.
#[inline(always)]
fn raise<S: Simd>(rows: u64x8<S>) -> u64x8<S> {
    rows.rotate_elements_left::<1>()
}
