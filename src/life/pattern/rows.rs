//! The usual storage of a pattern: spans of 64-cell words within rows.

use std::ops::Range;
use std::sync::Arc;

use super::Word;

/// A dense soup takes one bit a cell. Empty space and solid runs take no words, however wide they
/// are.
#[derive(Clone, Default)]
pub struct Rows {
    /// In reading order.
    pub spans: Arc<Vec<Span>>,
    pub words: Arc<Vec<u64>>,
}

/// Consecutive words of one row. The full words are only counted. The stored words follow them, and
/// end where those of the next span begin.
///
/// ```text
/// x
/// | all alive | all alive | words[first_word] | words[first_word + 1] | ...
/// |<---- full_words ----->|
/// ```
#[derive(Clone, Copy)]
pub struct Span {
    /// A multiple of 64.
    pub x: i64,
    pub y: i64,
    pub full_words: usize,
    pub first_word: usize,
}

impl Rows {
    /// See [`Pattern::stretches`](super::Pattern::stretches). The cells are first moved by an offset.
    pub fn stretches(
        &self,
        (dx, dy): (i64, i64),
        rows: Range<i64>,
    ) -> impl Iterator<Item = (Word, u64)> + '_ {
        let spans_above = |y: i64| self.spans.partition_point(|span| span.y + dy < y);
        let stretches = (spans_above(rows.start)..spans_above(rows.end)).flat_map(move |index| {
            let span = self.spans[index];
            let end = self.spans.get(index + 1).map_or(self.words.len(), |next| next.first_word);
            let first = Word { x: span.x + dx, y: span.y + dy, bits: u64::MAX };
            let stored = self.words[span.first_word..end].iter().zip(span.full_words as i64..);
            let stored =
                stored.map(move |(&bits, i)| (Word { x: first.x + 64 * i, bits, ..first }, 1));
            std::iter::once((first, span.full_words as u64)).chain(stored)
        });
        stretches.filter(|(word, count)| word.bits != 0 && *count > 0)
    }
}

pub fn bytes(spans: &[Span], words: &[u64]) -> u64 {
    (size_of_val(spans) + size_of_val(words)) as u64
}
