//! The nodes of all squares that HashLife has seen, and the answers that it remembers about them.

use rustc_hash::FxHashMap;

use super::leaf::{Leaf, Query};
use super::table::{Entry, Table, mix};

/// Names a square of cells. Equal squares have equal ids, until the next collection of garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub(super) u32);

#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// North-west, north-east, south-west and south-east.
    pub quarters: [Id; 4],
    /// Its middle, a quarter of its side in generations later, or [`Id::UNKNOWN`].
    pub leap: Id,
    /// How often that has been looked up. Each collection of garbage halves it.
    pub uses: u32,
}

pub struct Nodes {
    pub(super) branches: Table<Branch>,
    pub(super) leaves: Table<Leaf>,
    /// The answers to all queries but a branch's own leap. They outlast a change of step.
    pub(super) answers: FxHashMap<(Id, Query), Id>,
    /// By number, for branches and for leaves. 0 is not known, and a branch that has `u64::MAX` is in
    /// the map.
    populations: (Vec<u64>, Vec<u16>, FxHashMap<Id, u128>),
}

impl Id {
    /// An empty square of any size.
    pub const EMPTY: Self = Self(0);
    pub(super) const UNKNOWN: Self = Self(u32::MAX);
    /// Set in the id of a leaf. The bits below are a number in a table.
    pub(super) const LEAF: u32 = 1 << 30;

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    pub(super) fn number(self) -> u32 {
        self.0 & !Self::LEAF
    }
}

impl Branch {
    #[inline(always)]
    fn new(quarters: [Id; 4]) -> Self {
        Self { quarters, leap: Id::UNKNOWN, uses: 0 }
    }
}

impl Entry for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [nw, ne, sw, se] = self.quarters.map(|id| u64::from(id.0));
        mix(mix(nw | ne << 32, sw | se << 32), 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

impl Entry for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let pairs = self.words().as_chunks().0.iter();
        mix(pairs.fold(0, |sum, &[a, b]| u64::rotate_left(sum, 23).wrapping_add(mix(a, b))), 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

impl Nodes {
    /// Within this much memory, all numbers fit in an id.
    pub const MAX_BYTES: u64 = 32 << 30;

    pub(super) fn new() -> Self {
        let (answers, populations) = Default::default();
        Self { branches: Table::new(), leaves: Table::new(), answers, populations }
    }

    /// The most memory that they take, also while their tables grow or their garbage is collected.
    pub fn bytes(&self) -> u64 {
        Self::bytes_of(
            self.branches.entries().len(),
            self.leaves.entries().len(),
            self.answers.len(),
        )
    }

    pub(super) fn bytes_of(branches: usize, leaves: usize, answers: usize) -> u64 {
        branches as u64 * (Table::<Branch>::ENTRY_BYTES + 8)
            + leaves as u64 * (Table::<Leaf>::ENTRY_BYTES + 4)
            + answers as u64 * 48
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        self.branches[branch.0].quarters
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        &self.leaves[leaf.number()]
    }

    #[inline(always)]
    pub(super) fn leaves_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [&Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    /// The branch that has these quarters.
    #[inline(always)]
    pub(super) fn join(&mut self, quarters: [Id; 4]) -> Id {
        let branch = &Branch::new(quarters);
        if quarters == [Id::EMPTY; 4] {
            Id::EMPTY
        } else {
            Id(self.branches.intern(branch, branch.hash()))
        }
    }

    /// The same for up to `N` branches, which is quicker than one by one. The other ids are empty.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, squares: &[[Id; 4]]) -> [Id; N] {
        let (mut hashes, mut ids) = ([0; N], [Id::EMPTY; N]);
        for (hash, &quarters) in hashes.iter_mut().zip(squares) {
            *hash = Branch::new(quarters).hash();
        }
        self.branches.prefetch(&hashes[..squares.len()]);
        for ((id, &hash), &quarters) in ids.iter_mut().zip(&hashes).zip(squares) {
            if quarters != [Id::EMPTY; 4] {
                *id = Id(self.branches.intern(&Branch::new(quarters), hash));
            }
        }
        ids
    }

    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_empty() {
            Id::EMPTY
        } else {
            Id(Id::LEAF | self.leaves.intern(leaf, leaf.hash()))
        }
    }

    /// The square of their own size that lies around the corner which four squares share.
    pub(super) fn middle(&mut self, squares: [Id; 4]) -> Id {
        match squares.iter().any(|id| id.is_leaf()) {
            true => self.add_leaf(&Leaf::middle_of(self.leaves_of(squares))),
            false => {
                self.join(std::array::from_fn(|index| self.quarters(squares[index])[3 - index]))
            }
        }
    }

    /// A branch twice as wide, with this one in its middle.
    pub(super) fn padded(&mut self, branch: Id) -> Id {
        let mut squares = [[Id::EMPTY; 4]; 4];
        for (index, quarter) in self.quarters(branch).into_iter().enumerate() {
            squares[index][3 - index] = quarter;
        }
        let quarters = self.join_all(&squares);
        self.join(quarters)
    }

    /// The reverse, for a branch of branches. `None` if there are live cells outside its middle.
    pub(super) fn trimmed(&mut self, branch: Id) -> Option<Id> {
        let quarters = self.quarters(branch);
        let is_inner = |(index, quarter): (usize, Id)| {
            (0..4).zip(self.quarters(quarter)).all(|(at, id)| at == 3 - index || id.is_empty())
        };
        quarters.into_iter().enumerate().all(is_inner).then(|| self.middle(quarters))
    }

    #[inline]
    pub fn population(&mut self, id: Id) -> u128 {
        let (branches, leaves, _) = &self.populations;
        let known = match id.is_leaf() {
            true => leaves.get(id.number() as usize).map(|&count| u64::from(count)),
            false => branches.get(id.0 as usize).copied(),
        };
        match known {
            Some(count @ 1..) if count < u64::MAX => count.into(),
            _ if id.is_empty() => 0,
            _ => self.count(id),
        }
    }

    fn count(&mut self, id: Id) -> u128 {
        /// Makes room for a count at `index`, and for all up to `entries`.
        fn slot<T: Default + Clone>(counts: &mut Vec<T>, entries: usize, index: u32) -> &mut T {
            if counts.is_empty() {
                // Zeroed memory costs nothing until it is written.
                *counts = vec![T::default(); entries];
            }
            counts.resize(entries, T::default());
            &mut counts[index as usize]
        }
        if id.is_leaf() {
            let count = self.leaf(id).population();
            *slot(&mut self.populations.1, self.leaves.entries().len(), id.number()) = count as u16;
            return count.into();
        }
        if let Some(&count) = self.populations.2.get(&id) {
            return count;
        }
        let count: u128 = self.quarters(id).into_iter().map(|it| self.population(it)).sum();
        let short = count.try_into().unwrap_or(u64::MAX);
        *slot(&mut self.populations.0, self.branches.entries().len(), id.0) = short;
        self.populations.2.extend((short == u64::MAX).then_some((id, count)));
        count
    }

    pub(super) fn forget_populations(&mut self) {
        self.populations = Default::default();
    }

    /// For a change of rule.
    pub(super) fn forget_answers(&mut self) {
        self.answers.clear();
        self.branches.entries_mut()[1..].iter_mut().for_each(|branch| branch.leap = Id::UNKNOWN);
    }
}
