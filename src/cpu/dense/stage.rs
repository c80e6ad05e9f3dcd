//! Advances a bundle of rows by one generation. This is the inner loop, and the only code that is
//! compiled for each circuit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Method;
use super::fold::BLOCK_WIDTH;
use crate::cpu::logic::{AnyRule, Conway, Line, Logic, Named, Table};
use crate::life::{Rule, named_rules};

/// The most blocks side by side in a bundle.
pub const MAX_BLOCKS: usize = 8;
/// The bytes of the widest vector, and of a cache line.
pub const MARGIN: usize = 64;
/// The bytes in a scratch row. An odd number of cache lines spreads a column over all cache sets.
pub const STRIDE: usize = MAX_BLOCKS * BLOCK_WIDTH + 3 * MARGIN;
pub const BUNDLE_ROWS: usize = 8;

/// A scratch row. Its left halo starts at byte `MARGIN`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [u8; STRIDE]);

pub type Bundle = [Row; BUNDLE_ROWS];

/// The state of one stage. For each vector's width of columns it holds five vectors: the two-bit
/// horizontal sums of its last two rows, and the cells of the lower row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Kept([u8; KEPT_VECTORS * STRIDE]);
const KEPT_VECTORS: usize = 5;

impl Kept {
    pub const EMPTY: Self = Self([0; KEPT_VECTORS * STRIDE]);
}

/// Takes a stage's state, its input, its output, and the bytes of a row that are in use.
pub type Stage = dyn Fn(&mut Kept, &Bundle, &mut Bundle, usize) + Sync;

/// The fastest stage that a method has for a rule.
pub fn for_rule(rule: Rule, Method { level, shortcuts }: Method) -> Box<Stage> {
    macro_rules! with_own_circuits {
        ($($index:literal)*) => {
            match named_rules::ALL.iter().position(|it| shortcuts && it.rule == rule) {
                Some(_) if rule == Rule::LIFE => stage(level, Conway),
                $(Some($index) => stage(level, Named::<$index>),)*
                _ => stage(level, AnyRule::new(rule)),
            }
        };
    }
    with_own_circuits!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33)
}

fn stage(level: Level, logic: impl Logic + 'static) -> Box<Stage> {
    Box::new(
        move |kept, from, to, width| dispatch!(level, simd => advance(simd, logic, kept, from, to, width)),
    )
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    logic: impl Logic,
    Kept(kept): &mut Kept,
    from: &Bundle,
    to: &mut Bundle,
    width: usize,
) {
    let (table, lanes) = (&mut Table::new(S::u8s::splat(simd, 0)), S::u8s::LEN);
    let columns = (MARGIN..MARGIN + width).step_by(lanes);
    for (x, kept) in columns.zip(kept.chunks_exact_mut(KEPT_VECTORS * lanes)) {
        step_column(simd, &logic, table, kept, from, to, x);
    }
}

/// Advances one vector's width of a bundle by one generation, two rows at a time.
#[inline(always)]
fn step_column<S: Simd>(
    simd: S,
    logic: &impl Logic,
    table: &mut Table<S::u8s>,
    kept: &mut [u8],
    from: &Bundle,
    to: &mut Bundle,
    x: usize,
) {
    assert!((1..STRIDE - S::u8s::LEN).contains(&x));
    let lanes = S::u8s::LEN;
    let mut state = [S::u8s::splat(simd, 0); KEPT_VECTORS];
    for (vector, bytes) in state.iter_mut().zip(kept.chunks_exact(lanes)) {
        *vector = S::u8s::from_slice(simd, bytes);
    }
    let mut above = Line { ones: state[0], twos: state[1] };
    let (mut upper, mut upper_cells) = (Line { ones: state[2], twos: state[3] }, state[4]);
    for ([second, third], [first_out, second_out]) in
        from.as_chunks().0.iter().zip(to.as_chunks_mut().0)
    {
        let (lower, below) = (line(simd, second, x), line(simd, third, x));
        let (lower_cells, below_cells) = (load(simd, second, x), load(simd, third, x));
        let first_next = logic.next_using(table, [upper, lower, above], upper_cells);
        first_next.store_slice(&mut first_out.0[x..][..S::u8s::LEN]);
        let second_next = logic.next_using(table, [upper, lower, below], lower_cells);
        second_next.store_slice(&mut second_out.0[x..][..S::u8s::LEN]);
        (above, upper, upper_cells) = (lower, below, below_cells);
    }
    let state = [above.ones, above.twos, upper.ones, upper.twos, upper_cells];
    for (vector, bytes) in state.iter().zip(kept.chunks_exact_mut(lanes)) {
        vector.store_slice(bytes);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row, x: usize) -> S::u8s {
    S::u8s::from_slice(simd, &row.0[x..][..S::u8s::LEN])
}

#[inline(always)]
fn line<S: Simd>(simd: S, row: &Row, x: usize) -> Line<S::u8s> {
    Line::of(load(simd, row, x - 1), load(simd, row, x), load(simd, row, x + 1))
}
