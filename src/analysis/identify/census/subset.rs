//! Collects some of a pattern's cells in any order, and gives them back as a pattern, with no sorting.

use rustc_hash::FxHashMap;

use crate::analysis::search::{Pace, Stopped};
use crate::life::{Cell, Pattern, PatternBuilder};

pub struct Subset<'a> {
    whole: &'a Pattern,
    /// A column at which the pattern's words begin.
    origin: i64,
    /// The chosen cells of each of those words, by its position.
    words: FxHashMap<Cell, u64>,
}

impl<'a> Subset<'a> {
    pub fn of(whole: &'a Pattern) -> Self {
        let origin = whole.words(i64::MIN..i64::MAX).next().map_or(0, |word| word.x);
        Self { whole, origin, words: FxHashMap::default() }
    }

    pub async fn add(&mut self, cells: &Pattern, pace: &Pace) -> Result<(), Stopped> {
        for word in cells.words(i64::MIN..i64::MAX) {
            let shift = (word.x - self.origin).rem_euclid(64);
            let halves = [word.bits << shift, word.bits.unbounded_shr(64 - shift as u32)];
            for (x, bits) in [word.x - shift, word.x - shift + 64].into_iter().zip(halves) {
                *self.words.entry((x, word.y)).or_default() |= bits;
            }
            pace.spend(1).await?;
        }
        Ok(())
    }

    pub async fn to_pattern(&self, pace: &Pace) -> Result<Pattern, Stopped> {
        let mut builder = PatternBuilder::default();
        for word in self.whole.words(i64::MIN..i64::MAX) {
            let bits = self.words.get(&(word.x, word.y)).copied().unwrap_or(0);
            builder.push_word(word.x, word.y, bits);
            pace.spend(1).await?;
        }
        Ok(builder.finish())
    }
}
