//! A set that numbers its entries, so that equal nodes are one node.
//!
//! Entries lie in the order in which they came. An open-addressed index finds them by their hash, and
//! keeps some bits of that hash beside each number, so that a probe seldom reads a wrong entry:
//!
//! ```text
//! slot:  | 31 .. bits   | bits - 1 .. 0  |
//!        | part of hash | entry's number |
//! ```

use std::hint::{black_box, select_unpredictable};
use std::ops::{Index, IndexMut};

pub trait Entry: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

pub struct Table<T> {
    /// Entry 0 is the default, and is not in the index.
    entries: Vec<T>,
    /// There are 2^`bits` of them, and a free one is 0.
    slots: Vec<u32>,
    bits: u32,
}

impl<T: Entry> Table<T> {
    /// The most memory that an entry takes. Between a quarter and half of the slots are in use.
    pub const ENTRY_BYTES: u64 = size_of::<T>() as u64 + 16;

    pub fn new() -> Self {
        let mut table = Self { entries: vec![T::default()], slots: Vec::new(), bits: 0 };
        table.rebuild();
        table
    }

    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    /// Fetches what some searches will most likely read. No branch waits for these loads, so their cache
    /// misses overlap.
    #[inline(always)]
    pub fn prefetch(&self, hashes: &[u64]) {
        let mask = self.slots.len() - 1;
        black_box(hashes.iter().fold(0, |any, &hash| any | self.slots[self.home(hash)]));
        for &hash in hashes {
            let at = self.home(hash);
            let likely = [1, 0].into_iter().fold(0, |likely, probe| {
                let slot = self.slots[(at + probe) & mask];
                select_unpredictable((slot ^ hash as u32) as usize <= mask, slot, likely)
            });
            black_box(self.entries[likely as usize & mask]);
        }
    }

    /// The number of an entry, which is added if it is new.
    #[inline(always)]
    pub fn intern(&mut self, entry: &T, hash: u64) -> u32 {
        let mask = self.slots.len() as u32 - 1;
        let (tag, mut at) = (hash as u32 & !mask, self.home(hash));
        while let slot @ 1.. = self.slots[at] {
            if slot & !mask == tag && self[slot & mask].is_same(entry) {
                return slot & mask;
            }
            at = (at + 1) & mask as usize;
        }
        let number = self.entries.len() as u32;
        self.entries.push(*entry);
        self.slots[at] = tag | number;
        if 2 * self.entries.len() >= self.slots.len() {
            self.rebuild();
        }
        number
    }

    /// Keeps the entries that `keep` says yes to, in their order. It may change them.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut T) -> bool) {
        let mut numbers = 0..;
        self.entries.retain_mut(|entry| numbers.next().is_none_or(|it| it == 0 || keep(it, entry)));
        self.rebuild();
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.bits)) as usize
    }

    /// Makes a new index, and room for all the entries that it can take.
    #[cold]
    fn rebuild(&mut self) {
        self.bits = (2 * self.entries.len()).max(32).ilog2() + 1;
        self.slots = Vec::new();
        // Memory that is resized in place loses its huge pages.
        let mut entries = Vec::with_capacity(1 << (self.bits - 1));
        ask_for_huge_pages(&entries);
        entries.extend_from_slice(&self.entries);
        self.entries = entries;
        self.slots = vec![0; 1 << self.bits];
        ask_for_huge_pages(&self.slots);
        let mask = self.slots.len() as u32 - 1;
        for (number, entry) in (0..).zip(&self.entries).skip(1) {
            if number % 64 == 1 {
                let soon = self.entries[number as usize..].iter().take(64);
                black_box(soon.fold(0, |any, entry| any | self.slots[self.home(entry.hash())]));
            }
            let hash = entry.hash();
            let mut at = self.home(hash);
            while self.slots[at] != 0 {
                at = (at + 1) & mask as usize;
            }
            self.slots[at] = hash as u32 & !mask | number;
        }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        &self.entries[number as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.entries[number as usize]
    }
}

/// Mixes two words, by the two halves of their product.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// With pages of 4 KiB, nearly every search would also miss the processor's cache of addresses.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &Vec<T>) {
    const PAGE: usize = 4096;
    let (start, bytes) = (memory.as_ptr().cast::<u8>(), memory.capacity() * size_of::<T>());
    if bytes >= 2 << 20 {
        let lead = start.addr() % PAGE;
        // SAFETY: this advice changes no content and no permission, whatever pages it is about.
        unsafe {
            libc::madvise(
                start.wrapping_sub(lead).cast_mut().cast(),
                lead + bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &[T]) {}
