//! Finds the cells in which two patterns differ.

use std::fmt;

use super::{Pattern, PatternBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The cells that are alive in only one of the two.
    pub cells: u64,
    /// The first of them in reading order.
    pub first: (i64, i64),
}

impl Difference {
    /// `None` if every cell is the same.
    pub fn between(a: &Pattern, b: &Pattern) -> Option<Self> {
        let differing = a.symmetric_difference(b);
        let first = differing.cells().next()?;
        Some(Self { cells: differing.population(), first })
    }
}

impl Pattern {
    /// The cells that are alive in only one of the two. It goes through all their words.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        let [mut a, mut b] = [self, other].map(|it| it.aligned_words().peekable());
        let mut builder = PatternBuilder::default();
        while let Some((place @ (y, x), _)) = a.peek().into_iter().chain(b.peek()).min().copied() {
            let mut bits = 0;
            for words in [&mut a, &mut b] {
                while let Some((_, part)) = words.next_if(|word| word.0 == place) {
                    bits ^= part;
                }
            }
            builder.push_word(x, y, bits);
        }
        builder.finish()
    }

    /// Its words, cut at multiples of 64, each with its row and column. One place may come in two parts.
    fn aligned_words(&self) -> impl Iterator<Item = ((i64, i64), u64)> + '_ {
        self.words(i64::MIN..i64::MAX).flat_map(|word| {
            let (x, shift) = (word.x & !63, (word.x & 63) as u32);
            let spilt = word.bits.unbounded_shr(64 - shift);
            let spilt = (spilt != 0).then_some(((word.y, x + 64), spilt));
            std::iter::once(((word.y, x), word.bits << shift)).chain(spilt)
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells {
            1 => write!(f, "1 cell differs, at {:?}", self.first),
            cells => write!(f, "{cells} cells differ, the first at {:?}", self.first),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_count_once_whichever_side_has_them() {
        let a = Pattern::from_iter([(0, 0), (70, 0), (3, 2)]);
        let moved = Pattern::from_iter([(-5, 0), (65, 0), (-2, 2)]).translated(5, 0);
        assert_eq!(Difference::between(&a, &moved), None);
        let b = Pattern::from_iter([(0, 0), (-9, 1), (3, 2), (3, 3)]);
        assert_eq!(Difference::between(&a, &b), Some(Difference { cells: 3, first: (70, 0) }));
    }
}
