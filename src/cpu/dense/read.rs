//! Reads a grid: its cells, or something about them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::DenseGrid;
use super::bitmap::unfold_word;
use super::fold::{BLOCK_WIDTH, BlockRow, Fold};
use crate::life::{Block, MapPlan, Pattern, PatternBuilder, PopulationMap, Rect};
use crate::units::Bytes;

/// In all of these, `place` is where the grid lies on the plane.
impl DenseGrid {
    pub fn population(&self) -> u64 {
        let count = |(_, block): (usize, &[BlockRow])| dispatch!(self.method.level, _ => words(block).map(ones).sum::<u64>());
        self.occupied_blocks().map(count).sum()
    }

    /// How many blocks may hold live cells.
    pub fn blocks_in_use(&self) -> usize {
        self.flags.iter().filter(|flags| flags.occupied).count()
    }

    /// The births and deaths of the last step, if it was of one generation.
    pub fn last_changes(&self) -> Option<(u64, u64)> {
        let [now, before] = [self.front, 1 - self.front]
            .map(|side| self.side(side).par_chunks(self.fold.block_height));
        let add = |a: (u64, u64), b: (u64, u64)| (a.0 + b.0, a.1 + b.1);
        let changed = now.zip(before).zip(&self.flags).filter(|(_, flags)| flags.changed.is_some());
        let changes = changed.map(|((now, before), _)| {
            let pairs = words(now).zip(words(before));
            pairs.map(|(now, old)| (ones(now & !old), ones(old & !now))).fold((0, 0), add)
        });
        (self.last_step == Some(1)).then(|| changes.reduce(|| (0, 0), add))
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self, place: Rect) -> Option<Rect> {
        let fold = self.fold;
        let of_block = |(index, block): (usize, &[BlockRow])| {
            let (mut columns, mut top, mut bottom) = ([0; BLOCK_WIDTH], usize::MAX, 0);
            for (row, bytes) in fold.rows_of(index / fold.blocks_across).zip(block) {
                columns.iter_mut().zip(bytes).for_each(|(column, byte)| *column |= byte);
                let layers = bytes.iter().fold(0, |any, byte| any | byte);
                if layers != 0 {
                    top = top.min(row + layers.trailing_zeros() as usize * fold.rows);
                    bottom = bottom.max(row + layers.ilog2() as usize * fold.rows + 1);
                }
            }
            let left = columns.iter().position(|&column| column != 0)?;
            let right = columns.iter().rposition(|&column| column != 0)? + 1;
            let corner = (index % fold.blocks_across * BLOCK_WIDTH) as i64;
            let within = Rect::between(left as i64, top as i64, right as i64, bottom as i64);
            Some(within.translated(place.left + corner, place.top))
        };
        self.occupied_blocks().filter_map(of_block).reduce_with(Rect::union)
    }

    /// The cells of a rectangle, or `None` if they take more memory than `limit`.
    pub fn read(&self, place: Rect, rect: Rect, limit: Bytes) -> Option<Pattern> {
        let mut builder = PatternBuilder::default();
        let outcome = self.read_words(place, rect, 1, |x, y, bits| {
            builder.push_word(x, y, bits);
            if builder.bytes() > limit.0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        outcome.is_continue().then(|| builder.finish())
    }

    pub fn population_map(&self, place: Rect, plan: MapPlan) -> PopulationMap {
        let MapPlan { region, block_side, .. } = plan;
        let stride = if plan.is_sparse() { 1 } else { plan.sampling_stride() };
        let (shift, columns) = (block_side.ilog2(), (region.width / block_side) as usize);
        let mut blocks = vec![None::<Block>; columns * (region.height / block_side) as usize];
        let piece_cells = block_side.min(64) as u32;
        _ = self.read_words(place, region, stride as usize, |x, y, mut bits| {
            let rows = stride.min((place.bottom() - y) as u64);
            // A piece is the part of the word that lies in one block.
            while bits != 0 {
                let start = bits.trailing_zeros() / piece_cells * piece_cells;
                let piece = bits & (u64::MAX >> (64 - piece_cells) << start);
                bits ^= piece;
                let (left, right) = (piece.trailing_zeros().into(), piece.ilog2() as i64 + 1);
                let bounds = Rect::between(left, 0, right, rows as i64).translated(x, y);
                let found = Block { population: ones(piece) * rows, bounds };
                let (column, row) =
                    ((bounds.left - region.left) >> shift, (y - region.top) >> shift);
                let block = &mut blocks[row as usize * columns + column as usize];
                *block = Some(block.map_or(found, |block| block.merged(found)));
            }
            ControlFlow::Continue(())
        });
        PopulationMap { region, block_side, blocks: blocks.into_iter().flatten().collect() }
    }

    /// A hash of the live cells and their places on the plane. It stays the same when they are
    /// moved to a grid whose left edge lies a multiple of 64 cells away.
    pub fn fingerprint(&self, place: Rect) -> u128 {
        let band_rows = self.fold.block_height;
        let of_band = |top: usize| {
            let band = Rect { top: place.top + top as i64, height: band_rows as u64, ..place };
            let (mut sum, mut row) = (0u128, None::<(i64, DefaultHasher)>);
            let mut finish = |row: Option<(i64, DefaultHasher)>| {
                let Some((y, mut hasher)) = row else { return };
                let mut half = || {
                    y.hash(&mut hasher);
                    u128::from(hasher.finish())
                };
                sum = sum.wrapping_add(half() << 64 | half());
            };
            _ = self.read_words(place, band, 1, |x, y, bits| {
                finish(row.take_if(|(earlier, _)| *earlier != y));
                let (_, hasher) = row.get_or_insert_with(|| (y, DefaultHasher::new()));
                hasher.write_u128(u128::from(bits) << 64 | u128::from(x as u64));
                ControlFlow::Continue(())
            });
            finish(row);
            sum
        };
        let tops = (0..self.fold.height).into_par_iter().step_by(band_rows);
        tops.map(of_band).reduce(|| 0, u128::wrapping_add)
    }

    /// Gives `take` the position and the cells of each word of a rectangle that has live ones, in
    /// reading order. Of the rows, it reads one in `stride`.
    pub(super) fn read_words(
        &self,
        place: Rect,
        rect: Rect,
        stride: usize,
        mut take: impl FnMut(i64, i64, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(rect) = rect.intersection(place) else { return ControlFlow::Continue(()) };
        let rect = rect.translated(-place.left, -place.top);
        let Fold { block_height, blocks_across, .. } = self.fold;
        let columns =
            rect.left as usize / BLOCK_WIDTH..(rect.right() as usize).div_ceil(BLOCK_WIDTH);
        let before = |end: i64, x: i64| !u64::MAX.unbounded_shl((end - x).max(0) as u32);
        // The occupied blocks of one row of blocks, and that row.
        let mut occupied = (Vec::new(), usize::MAX);
        let mut words = Vec::new();
        for y in (rect.top..rect.bottom()).step_by(stride) {
            let (row, layer) = self.fold.locate(y as usize);
            if occupied.1 != row / block_height {
                let flags = &self.flags[row / block_height * blocks_across..];
                occupied =
                    (columns.clone().filter(|&x| flags[x].occupied).collect(), row / block_height);
            }
            let cells = &self.side(self.front)[self.fold.row_start(row)..];
            dispatch!(self.method.level, simd => for &block in &occupied.0 {
                for (half, bytes) in cells[block * block_height].as_chunks().0.iter().enumerate() {
                    words.push(((block * BLOCK_WIDTH + 64 * half) as i64, unfold_word(simd, bytes, layer)));
                }
            });
            for (x, bits) in words.drain(..) {
                let bits = bits & before(rect.right(), x) & !before(rect.left, x);
                if bits != 0 {
                    take(place.left + x, place.top + y, bits)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn occupied_blocks(&self) -> impl ParallelIterator<Item = (usize, &[BlockRow])> {
        let blocks = self.side(self.front).par_chunks(self.fold.block_height).enumerate();
        blocks.filter(|(index, _)| self.flags[*index].occupied)
    }

    pub(super) fn side(&self, side: usize) -> &[BlockRow] {
        let length = self.memory.len() / 2;
        &self.memory[side * length..][..length]
    }
}

fn words(block: &[BlockRow]) -> impl Iterator<Item = u64> {
    block.as_flattened().as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

fn ones(word: u64) -> u64 {
    word.count_ones().into()
}
