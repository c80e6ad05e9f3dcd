//! The change map of the whole grid, kept as `shaders/read/stamp_changes.wgsl` keeps it.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::{I64Vec2, UVec2};
use rayon::prelude::*;

use crate::cpu::dense::{Bitmap, DenseGrid, Tile};
use crate::gpu::{Area, Stamp, StampLayout};
use crate::life::Rect;

type Words = [u64; Tile::MAX_WORDS];

pub struct BlockMap {
    /// Where the grid lies that it maps.
    place: Rect,
    stamps: Stamps,
    /// For each tile of each band: the rows of signatures of the last check. An empty tile has none.
    signatures: Vec<Vec<Vec<Words>>>,
}

/// The texels of the layout, in reading order. They are atomic since a coarse block spans several
/// bands, which are checked side by side.
struct Stamps {
    layout: StampLayout,
    texels: Vec<AtomicU32>,
}

impl BlockMap {
    /// It has the stamps that `old` has for the same cells.
    pub fn new(layout: StampLayout, place: Rect, old: Option<Self>) -> Self {
        let texels =
            (0..layout.texture_size().element_product()).map(|_| AtomicU32::new(0)).collect();
        let stamps = Stamps { layout, texels };
        if let Some(Self { place: from, stamps: old, .. }) = old {
            let corner = I64Vec2::new(from.left - place.left, from.top - place.top);
            for (source, min) in layout.inherited(old.layout, corner) {
                let target = Area { min, max: min + source.size() };
                let pairs = old.rows(source).flatten().zip(stamps.rows(target).flatten());
                pairs.for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
            }
        }
        let tiles = place.width.div_ceil(64 * Tile::MAX_WORDS as u64) as usize;
        let bands = (place.height as usize).div_ceil(Tile::MAX_ROWS);
        Self { place, stamps, signatures: vec![vec![Vec::new(); tiles]; bands] }
    }

    /// The stamps of some texels, in reading order.
    pub fn read(&self, texels: Area) -> Vec<u32> {
        let mut stamps = Vec::with_capacity(texels.count() as usize);
        self.stamps
            .rows(texels)
            .for_each(|row| stamps.extend(row.iter().map(|it| it.load(Relaxed))));
        stamps
    }

    /// Gives `stamp` to the blocks in some bands of tiles that have changed since their last check.
    pub fn check(&mut self, grid: &DenseGrid, bands: Range<usize>, stamp: Stamp) {
        let check_band =
            |bitmap: &mut Bitmap, (band, signatures): (&Tile, &mut Vec<Vec<Words>>)| {
                for (tile, signatures) in band.pieces().zip(signatures) {
                    if !signatures.is_empty() || grid.is_occupied_near(tile, 0) {
                        let has_cells = grid.unfold(tile, bitmap);
                        grid.method().vectorized(
                            #[inline(always)]
                            || self.stamps.check_tile(tile, bitmap, signatures, stamp),
                        );
                        if !has_cells {
                            *signatures = Vec::new();
                        }
                    }
                }
            };
        let all = Tile::bands_of(grid.fold().whole());
        let bands = all[bands.clone()].par_iter().zip(&mut self.signatures[bands]);
        bands.for_each_init(Bitmap::default, check_band);
    }
}

impl Stamps {
    fn rows(&self, texels: Area) -> impl Iterator<Item = &[AtomicU32]> {
        let rows = self.texels.chunks(self.layout.texture_size().x as usize);
        let rows = rows.take(texels.max.y as usize).skip(texels.min.y as usize);
        rows.map(move |row| &row[texels.min.x as usize..texels.max.x as usize])
    }

    #[inline(always)]
    fn check_tile(&self, tile: Tile, bitmap: &Bitmap, signatures: &mut Vec<Words>, stamp: Stamp) {
        let (side, fold) = (1usize << self.layout.level, self.layout.fold() as usize);
        signatures.resize(tile.rows.div_ceil(fold), Words::default());
        // For each layer: the cells that have changed in its present row of blocks.
        let mut changed = vec![Words::default(); self.layout.layers as usize + 1];
        for (top, old) in (0..).step_by(fold).zip(signatures) {
            let (mut signature, bottom) = (Words::default(), tile.rows.min(top + fold));
            for y in top..bottom {
                for (word, cells) in signature.iter_mut().zip(bitmap.row(y)) {
                    *word = rotated(*word, side.min(32)) ^ cells;
                }
            }
            for ((changed, new), old) in changed[0].iter_mut().zip(signature).zip(*old) {
                *changed |= new ^ old;
            }
            *old = signature;
            let has_ended = |&layer: &u32| bottom == tile.rows || bottom % (side << layer) == 0;
            for layer in (0..self.layout.layers).take_while(has_ended) {
                let words = std::mem::take(&mut changed[layer as usize]);
                changed[layer as usize + 1]
                    .iter_mut()
                    .zip(words)
                    .for_each(|(sum, word)| *sum |= word);
                if stamp != Stamp::NONE {
                    self.stamp_blocks(
                        layer,
                        UVec2::new(tile.left as u32, (tile.top + top) as u32),
                        words,
                        stamp,
                    );
                }
            }
        }
    }

    /// Stamps the blocks of a layer that hold any of the `changed` cells, which start at `corner`.
    #[inline(always)]
    fn stamp_blocks(&self, layer: u32, corner: UVec2, changed: Words, stamp: Stamp) {
        let level = self.layout.level + layer;
        let first =
            (corner.y >> level) * self.layout.texture_size().x + self.layout.layer_origin(layer).x;
        let (row, side) = (&self.texels[first as usize..], (1u32 << level).min(64));
        for (left, mut word) in (corner.x..).step_by(64).zip(changed) {
            while word != 0 {
                let bit = word.trailing_zeros() & !(side - 1);
                word &= !(u64::MAX >> (64 - side) << bit);
                row[((left + bit) >> level) as usize].store(stamp.bits(), Relaxed);
            }
        }
    }
}

/// Rotates the bits within each field by one, so that two equal rows do not cancel in a signature.
#[inline(always)]
fn rotated(bits: u64, field: usize) -> u64 {
    let starts = u64::MAX / (u64::MAX >> (64 - field));
    ((bits << 1) & !starts) | ((bits >> (field - 1)) & starts)
}
