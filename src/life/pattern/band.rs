//! A run-length encoded row of quadtree nodes, in which a long stretch of equal nodes takes no more
//! room than one.

use std::ops::Range;

/// Holds `N` words for each column, stored as the changes from one column to the next.
///
/// The words of a column are the XOR of all the changes up to it. So a stretch takes two changes,
/// and stretches that set different bits can be added in any order.
///
/// ```text
/// column   0  1  2  3  4  5
/// words    0  A  A  A  0  0
/// changes     A        A
/// ```
#[derive(Clone, Default)]
pub struct Band<const N: usize> {
    changes: Vec<(u64, [u64; N])>,
}

fn toggle<const N: usize>(words: &mut [u64; N], change: [u64; N]) {
    words.iter_mut().zip(change).for_each(|(word, change)| *word ^= change);
}

impl<const N: usize> Band<N> {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Sets these bits in each of the columns, where they must not be set yet.
    pub fn add(&mut self, columns: Range<u64>, bits: [u64; N]) {
        if columns.is_empty() || bits == [0; N] {
            return;
        }
        match self.changes.last_mut() {
            Some((column, change)) if *column == columns.start => toggle(change, bits),
            _ => self.changes.push((columns.start, bits)),
        }
        self.changes.push((columns.end, bits));
    }

    /// The stretches of columns that have any bits, from left to right.
    pub fn stretches(mut self) -> impl Iterator<Item = (Range<u64>, [u64; N])> {
        self.changes.sort_by_key(|&(column, _)| column);
        let (mut start, mut words) = (0, [0; N]);
        self.changes.into_iter().filter_map(move |(column, change)| {
            let stretch = (start < column && words != [0; N]).then_some((start..column, words));
            start = column;
            toggle(&mut words, change);
            stretch
        })
    }
}
