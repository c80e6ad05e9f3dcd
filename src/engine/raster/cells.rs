//! Makes the texels of single cells, as `shaders/read/pack_cells.wgsl` and `count_cells.wgsl` do.

use super::cell_map::CellMap;
use super::{TexelRows, TileCells, row_of};
use crate::engine::CellDetail;
use crate::gpu::Stamp;
use crate::life::Cell;

/// Any older change looks the same.
const OLDEST: u32 = 255;

#[inline(always)]
pub fn pack_cells(tile_cells: &TileCells, rows: &mut TexelRows) {
    for y in 0..tile_cells.tile.rows {
        let (cells, marks) = (row_of(tile_cells.cells, y), row_of(tile_cells.marks, y));
        let words = rows.row(y).as_chunks_mut::<8>().0.iter_mut().take(tile_cells.tile.words);
        for (word, texels) in words.enumerate() {
            let live = [cells[word], cells[word + 1]];
            let active = [live[0] & marks[word], live[1] & marks[word + 1]];
            for (eighth, texel) in texels.iter_mut().enumerate() {
                *texel = ten_cells(live, eighth) | ten_cells(active, eighth) << 16;
            }
        }
    }
}

#[inline(always)]
fn ten_cells([word, next]: [u64; 2], eighth: usize) -> u32 {
    let spill = if eighth == 7 { next << 8 } else { 0 };
    ((word >> (8 * eighth)) | spill) as u32 & 0x3ff
}

/// The texel of a cell, for every past and future that it can have.
pub struct CellShades<'a> {
    now: Stamp,
    map: Option<&'a CellMap>,
    /// Where tiles are counted from.
    corner: Cell,
    /// By twice the age of its stamp plus one if that is guessed, and then by three bits, the lowest
    /// first: whether it is alive, will be, and is marked as active.
    table: Vec<[u32; 8]>,
}

impl<'a> CellShades<'a> {
    pub fn new(detail: CellDetail, map: Option<&'a CellMap>, corner: Cell) -> Self {
        let map = map.filter(|_| detail.remembers);
        let detail = CellDetail { remembers: map.is_some(), ..detail };
        let shades = |past: u32| {
            std::array::from_fn(|bits| {
                let future = [1, 2, 4].map(|bit| f32::from(bits & bit != 0));
                shade(detail, past / 2, past % 2 == 1, future)
            })
        };
        let pasts = if detail.remembers { 2 * OLDEST + 2 } else { 2 };
        Self { now: detail.now, map, corner, table: (0..pasts).map(shades).collect() }
    }

    #[inline(always)]
    pub fn shade(&self, tile_cells: &TileCells, rows: &mut TexelRows) {
        let (tile, unknown) = (tile_cells.tile, [self.now.guessed(); 64]);
        for y in 0..tile.rows {
            let [cells, next, marks] =
                [tile_cells.cells, tile_cells.next, tile_cells.marks].map(|it| row_of(it, y));
            let words = rows.row(y).as_chunks_mut::<64>().0.iter_mut().take(tile.words);
            for (word, texels) in words.enumerate() {
                let stamps = self
                    .map
                    .and_then(|map| map.stamps(self.corner, tile.left + 64 * word, tile.top + y));
                for (x, (texel, stamp)) in
                    texels.iter_mut().zip(stamps.unwrap_or(&unknown)).enumerate()
                {
                    let bits = (cells[word] >> x & 1)
                        | (next[word] >> x & 1) << 1
                        | (marks[word] >> x & 1) << 2;
                    let past =
                        2 * stamp.distance_to(self.now).min(OLDEST) + u32::from(stamp.is_guessed());
                    *texel = self.table[past as usize][bits as usize];
                }
            }
        }
    }
}

/// A cell's shares of being live, active and recently changed, in a byte each.
fn shade(
    detail: CellDetail,
    age: u32,
    is_guessed: bool,
    [was, will_be, is_marked]: [f32; 3],
) -> u32 {
    // In so many generations, a cell's youth and the trail of its last change fall to 1/e.
    const YOUTH: f32 = 2.2;
    let trail = if detail.shows_age { 7.0 } else { 20.0 };
    /// The age of an active cell whose past is not known.
    const GUESSED_AGE: f32 = 3.0;

    let (live, age) = (was + (will_be - was) * detail.transition, age as f32 + detail.transition);
    let heat = match is_guessed {
        _ if !detail.shows_age => is_marked,
        _ if was == 0.0 => 1.0,
        true => is_marked * (-(age + GUESSED_AGE) / YOUTH).exp(),
        false => (-age / YOUTH).exp(),
    };
    let recency = match detail.remembers {
        _ if detail.shows_age && is_guessed => 0.0,
        true => (-age / trail).exp(),
        false => 1.0,
    };
    let shares = [live, heat * live, recency + (1.0 - recency) * (live - was).abs(), 0.0];
    u32::from_le_bytes(shares.map(|share| (255.0 * share).round() as u8))
}
