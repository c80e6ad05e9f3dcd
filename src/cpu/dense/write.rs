//! Changes a grid by other means than stepping, and keeps copies of its blocks.

use std::ops::{ControlFlow, Range};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::DenseGrid;
use super::fold::{BLOCK_WIDTH, BlockRow, Fold};
use super::waking::{Flags, is_occupied};
use crate::life::{Ink, Pattern, Rect, Soup};

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Some blocks of a grid, by their indices. An empty one takes no memory.
#[derive(Default)]
pub struct BlockCopy(Vec<(usize, Option<Box<[BlockRow]>>)>);

/// In all of these, `place` is where the grid lies on the plane. What falls outside it is left out.
impl DenseGrid {
    pub fn stamp(&mut self, place: Rect, pattern: &Pattern, ink: Ink) {
        for word in pattern.words(place.top..place.bottom()) {
            self.stamp_word(word.x - place.left, word.y - place.top, word.bits, ink);
        }
    }

    /// Adds the cells of another grid, which lies at `from`.
    pub fn add(&mut self, place: Rect, other: &Self, from: Rect) {
        _ = other.read_words(from, place, 1, |x, y, bits| {
            self.stamp_word(x - place.left, y - place.top, bits, Ink::Live);
            ControlFlow::Continue(())
        });
    }

    /// `left` and `y` count from the grid's corner, and the row must lie within it.
    fn stamp_word(&mut self, left: i64, y: i64, bits: u64, ink: Ink) {
        let fold = self.fold;
        let (cells, flags) = self.front_mut();
        let (row, layer) = fold.locate(y as usize);
        let (start, first_block) =
            (fold.row_start(row), row / fold.block_height * fold.blocks_across);
        let inside = !u64::MAX.unbounded_shl((fold.width as i64 - left).clamp(0, 64) as u32);
        // Eight cells at a time, from a multiple of eight.
        let bytes = (u128::from(bits & inside) << (left & 7)).to_le_bytes();
        for (x, eight) in
            (left & !7..).step_by(8).zip(bytes).filter(|&(x, eight)| eight != 0 && x >= 0)
        {
            let (block, x) = (x as usize / BLOCK_WIDTH, x as usize % BLOCK_WIDTH);
            let bytes = &mut cells[start + block * fold.block_height].as_chunks_mut().0[x / 8];
            let (old, marked) = (u64::from_le_bytes(*bytes), spread(eight) << layer);
            *bytes = u64::to_le_bytes(match ink {
                Ink::Live => old | marked,
                Ink::Dead => old & !marked,
                Ink::Toggle => old ^ marked,
            });
            flags[first_block + block] = Flags::written(true);
        }
    }

    /// Replaces the cells of `rect`, which is of the soup's size, by the soup. Only those in the
    /// blocks of these indices are done.
    pub fn fill(&mut self, place: Rect, rect: Rect, soup: Soup, blocks: Range<usize>) {
        let (fold, level) = (self.fold, self.method.level);
        let (sown, is_empty) = (rect.translated(-place.left, -place.top), soup.is_empty());
        let (cells, flags) = self.front_mut();
        let all = cells.par_chunks_mut(fold.block_height).zip(flags).enumerate();
        all.take(blocks.end).skip(blocks.start).for_each(|(index, (block, flags))| {
            let corner = (index % fold.blocks_across * BLOCK_WIDTH) as i64;
            let columns = sown.left.max(corner)..sown.right().min(corner + BLOCK_WIDTH as i64);
            if columns.is_empty() || (is_empty && !flags.occupied) {
                return;
            }
            let is_sown = |y: isize| (sown.top..sown.bottom()).contains(&(y as i64));
            let rows = fold.rows_of(index / fold.blocks_across).map(|row| row as isize);
            let mut is_written = false;
            for (row, bytes) in rows.zip(&mut *block) {
                let layers = fold.layers_where(row, is_sown);
                if layers == 0 {
                    continue;
                }
                is_written = true;
                let bytes =
                    &mut bytes[(columns.start - corner) as usize..(columns.end - corner) as usize];
                bytes.iter_mut().for_each(|byte| *byte &= !layers);
                for (layer, y) in fold.unfold(row).into_iter().enumerate() {
                    if is_sown(y) && !is_empty {
                        let (x, y) =
                            ((columns.start - sown.left) as u32, (y as i64 - sown.top) as u32);
                        dispatch!(level, _ => soup.mark_row(x, y, bytes, 1 << layer));
                    }
                }
            }
            if is_written {
                *flags = Flags::written(is_occupied(block));
            }
        });
    }

    /// Copies the blocks of these indices.
    pub fn copy(&self, blocks: &[usize]) -> BlockCopy {
        let (cells, height) = (self.side(self.front), self.fold.block_height);
        let copy = |&index: &usize| {
            (index, self.flags[index].occupied.then(|| cells[index * height..][..height].into()))
        };
        BlockCopy(blocks.iter().map(copy).collect())
    }

    /// Puts back what was copied from a grid of this size.
    pub fn restore(&mut self, BlockCopy(blocks): &BlockCopy) {
        let Fold { block_height, .. } = self.fold;
        let (cells, flags) = self.front_mut();
        for (index, kept) in blocks {
            let block = &mut cells[index * block_height..][..block_height];
            match kept {
                Some(kept) => block.copy_from_slice(kept),
                None if flags[*index].occupied => block.fill([0; BLOCK_WIDTH]),
                None => continue,
            }
            flags[*index] = Flags::written(kept.is_some());
        }
    }

    /// The present generation and its flags, for a change other than a step.
    fn front_mut(&mut self) -> (&mut [BlockRow], &mut [Flags]) {
        self.interrupt();
        let length = self.memory.len() / 2;
        (&mut self.memory[self.front * length..][..length], &mut self.flags)
    }
}

/// Moves bit i to the lowest bit of byte i. With three bits, for example:
///
/// ```text
/// multiply: a copy in each byte     .....cba .....cba .....cba
/// mask: byte i keeps bit i          .....c.. ......b. .......a
/// add 0x7f: a set bit reaches bit 7 c??????? b??????? a???????
/// shift and mask                    .......c .......b .......a
/// ```
fn spread(bits: u8) -> u64 {
    let own_bit = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    ((own_bit + 0x7f * LOW_BITS) >> 7) & LOW_BITS
}
