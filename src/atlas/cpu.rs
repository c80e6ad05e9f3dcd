//! Runs an experiment under many rules on the CPU. Each lane of a vector has a rule of its own, and
//! holds 64 cells of a row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{Experiment, Reading, Tile};
use crate::cpu::logic::{AnyRule, Line, sum};

/// The rules in one task, which fill the widest vector.
const GROUP: usize = 8;

/// The soup, cut into *strips*, which are columns of words. The last may be narrower.
pub struct CpuSweep {
    level: Level,
    generations: u32,
    width: u32,
    height: usize,
    /// One strip after another. The leftmost cell of a word is its lowest bit.
    soup: Vec<u64>,
}

impl CpuSweep {
    pub fn new(experiment: &Experiment, level: Level) -> Self {
        let (soup, generations) = (experiment.soup(), experiment.generations());
        let (width, height) = (soup.size.width, soup.size.height as usize);
        let mut words = vec![0; width.div_ceil(64) as usize * height];
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            words[x as usize / 64 * height + y] |=
                u64::from(soup.is_alive(x, y as u32)) << (x % 64);
        }
        Self { level, generations, width, height, soup: words }
    }

    /// A number of rules that keeps every core busy for a millisecond or so.
    pub fn batch(&self) -> usize {
        let words = (self.soup.len() * self.generations as usize).max(1 << 10);
        GROUP * rayon::current_num_threads() * ((1 << 16) / words).max(1)
    }

    /// The readings of the tiles with these indices.
    pub fn run(&self, tiles: Range<usize>) -> Vec<Reading> {
        let mut readings = vec![Reading::default(); tiles.len()];
        let task = |(index, readings): (usize, &mut [Reading])| {
            let first = tiles.start + index * GROUP;
            dispatch!(self.level, simd => self.run_group(simd, first, readings));
        };
        // A page has one thread, and is smaller without the code for more.
        match cfg!(target_family = "wasm") {
            true => readings.chunks_mut(GROUP).enumerate().for_each(task),
            false => readings.par_chunks_mut(GROUP).enumerate().for_each(task),
        }
        readings
    }

    #[inline(always)]
    fn run_group<S: Simd>(&self, simd: S, first: usize, readings: &mut [Reading]) {
        let lanes = S::u64s::LEN;
        for (first, readings) in (first..).step_by(lanes).zip(readings.chunks_mut(lanes)) {
            // Each coefficient is `[0] XOR ([1] AND cell)`.
            let mut terms = [[S::u64s::splat(simd, 0); 2]; 10];
            for lane in 0..readings.len() {
                let polynomial = AnyRule::new(Tile::at(first + lane).rule());
                for (term, [dead, live]) in terms.iter_mut().zip(polynomial.coefficients()) {
                    term[0][lane] = u64::MAX * u64::from(dead);
                    term[1][lane] = u64::MAX * u64::from(dead != live);
                }
            }
            let mut last = Vec::with_capacity(self.soup.len());
            for &word in &self.soup {
                last.push(S::u64s::splat(simd, word));
            }
            let (mut previous, mut before) = (last.clone(), last.clone());
            for _ in 0..self.generations {
                self.step::<S>(&terms, &last, &mut before);
                (last, previous, before) = (before, last, previous);
            }
            for ((last, previous), before) in last.iter().zip(&previous).zip(&before) {
                for (lane, reading) in readings.iter_mut().enumerate() {
                    reading.population += last[lane].count_ones();
                    reading.changed += (last[lane] ^ previous[lane]).count_ones();
                    reading.active += (last[lane] ^ before[lane]).count_ones();
                }
            }
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&self, terms: &[[S::u64s; 2]; 10], cells: &[S::u64s], next: &mut [S::u64s]) {
        let (height, strips) = (self.height, self.width.div_ceil(64) as usize);
        let words_of = |strip: usize| &cells[strip % strips * height..][..height];
        let last_bit = |strip: usize| (self.width - 1 - 64 * (strip % strips) as u32).min(63);
        for (index, next) in next.chunks_exact_mut(height).enumerate() {
            let strip = Strip::<S> {
                words: [words_of(index + strips - 1), words_of(index), words_of(index + 1)],
                west_last_bit: last_bit(index + strips - 1),
                last_bit: last_bit(index),
            };
            let (mut above, mut level) = (strip.line(height - 1), strip.line(0));
            for (y, next) in next.iter_mut().enumerate() {
                let (below, cell) =
                    (strip.line(if y + 1 < height { y + 1 } else { 0 }), strip.words[1][y]);
                let mut coefficients = [cell; 10];
                for (value, term) in coefficients.iter_mut().zip(terms) {
                    *value = term[0] ^ (term[1] & cell);
                }
                let outcome = AnyRule::outcome(coefficients, sum([above, level, below]));
                *next = outcome & (u64::MAX >> (63 - strip.last_bit));
                (above, level) = (level, below);
            }
        }
    }
}

/// A strip, with those to its west and its east on the torus.
struct Strip<'a, S: Simd> {
    words: [&'a [S::u64s]; 3],
    /// The bits of the rightmost cells of the western strip and of this one.
    west_last_bit: u32,
    last_bit: u32,
}

impl<S: Simd> Strip<'_, S> {
    /// The sum of each cell of a row with its two neighbours in that row.
    #[inline(always)]
    fn line(&self, y: usize) -> Line<S::u64s> {
        let (west, cells, east) = (self.words[0][y], self.words[1][y], self.words[2][y]);
        let from_west = (cells << 1) | (west >> self.west_last_bit);
        let from_east = (cells >> 1) | (east << self.last_bit);
        Line::of(from_west, cells, from_east)
    }
}
