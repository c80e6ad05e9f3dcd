//! Packs cells into a pattern's words and spans.

use super::rows::{Rows, Span, bytes};
use super::{Pattern, Storage};
use crate::life::Rect;

/// Builds a [`Pattern`] from cells that come in reading order.
#[derive(Default)]
pub struct PatternBuilder {
    spans: Vec<Span>,
    words: Vec<u64>,
    /// The row and column of the last word.
    last: Option<(i64, i64)>,
}

impl PatternBuilder {
    /// The memory that each span takes, besides its words.
    pub const SPAN_BYTES: u64 = size_of::<Span>() as u64;
    /// The size of a span, in words. Up to this many empty or full words are stored as they are,
    /// since a new span would save nothing.
    const SPAN_WORDS: usize = size_of::<Span>() / size_of::<u64>();

    /// The memory that the cells take so far.
    pub fn bytes(&self) -> u64 {
        bytes(&self.spans, &self.words)
    }

    /// Adds `length` live cells from (`x`, `y`) rightwards.
    pub fn push_run(&mut self, mut x: i64, y: i64, mut length: u64) {
        while length > 0 {
            let shift = x & 63;
            let full_words = usize::try_from(length / 64).unwrap_or(usize::MAX);
            let is_long = shift == 0 && full_words > Self::SPAN_WORDS && self.last < Some((y, x));
            let count = if is_long {
                self.spans.push(Span { x, y, full_words, first_word: self.words.len() });
                self.last = Some((y, x + 64 * (full_words as i64 - 1)));
                64 * full_words as u64
            } else {
                let count = length.min(64 - shift as u64);
                self.push_aligned(x - shift, y, u64::MAX >> (64 - count) << shift);
                count
            };
            x += count as i64;
            length -= count;
        }
    }

    /// Adds the cell at (`x` + i, `y`) for each set bit i.
    pub fn push_word(&mut self, x: i64, y: i64, bits: u64) {
        let shift = x & 63;
        self.push_aligned(x - shift, y, bits << shift);
        self.push_aligned(x - shift + 64, y, bits.unbounded_shr(64 - shift as u32));
    }

    fn push_aligned(&mut self, x: i64, y: i64, bits: u64) {
        if bits == 0 {
            return;
        }
        debug_assert!(self.last <= Some((y, x)), "cells must come in reading order");
        match self.last.replace((y, x)) {
            Some(last) if last == (y, x) => {
                let is_stored = self.spans.last().is_some_and(|s| s.first_word < self.words.len());
                if let (true, Some(word)) = (is_stored, self.words.last_mut()) {
                    *word |= bits;
                }
                return;
            }
            Some((last_y, last_x))
                if last_y == y && x - last_x <= 64 * (Self::SPAN_WORDS as i64 + 1) =>
            {
                self.words.resize(self.words.len() + ((x - last_x) / 64 - 1) as usize, 0);
            }
            _ => self.spans.push(Span { x, y, full_words: 0, first_word: self.words.len() }),
        }
        self.words.push(bits);
    }

    pub fn finish(self) -> Pattern {
        let rows = Rows { spans: self.spans.into(), words: self.words.into() };
        let (mut left, mut right, mut population) = (i64::MAX, i64::MIN, 0);
        rows.stretches((0, 0), i64::MIN..i64::MAX).for_each(|(word, count)| {
            left = left.min(word.x + i64::from(word.bits.trailing_zeros()));
            right = right.max(word.x + 64 * count as i64 - i64::from(word.bits.leading_zeros()));
            population += u128::from(count) * u128::from(word.bits.count_ones());
        });
        let ends = rows.spans.first().zip(rows.spans.last());
        let bounds = ends.map(|(first, last)| Rect::between(left, first.y, right, last.y + 1));
        Pattern { storage: Storage::Rows(rows), offset: (0, 0), bounds, population }
    }
}
