//! Shares a request for counts out among the cores, a band of rows to each.

use glam::UVec2;
use rayon::prelude::*;

use super::blocks::count_blocks;
use super::cell_map::CellMap;
use super::cells::{CellShades, pack_cells};
use crate::cpu::dense::{Bitmap, DenseGrid, Outlook, Tile};
use crate::engine::{CountRequest, Texels};
use crate::gpu::{Area, Grid};
use crate::life::Rect;

/// The cells of a tile, and what will become of them. Whatever is `None` is all zero.
pub struct TileCells<'a> {
    pub tile: Tile,
    pub cells: Option<&'a Bitmap>,
    pub next: Option<&'a Bitmap>,
    pub marks: Option<&'a Bitmap>,
}

/// Rows of texels that begin at a tile's left edge, as words of 32 bits.
pub struct TexelRows<'a> {
    words: &'a mut [u32],
    stride: usize,
}

impl TexelRows<'_> {
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.words[y * self.stride..]
    }
}

/// A row of a tile, and the word to its right.
#[inline(always)]
pub fn row_of(bitmap: Option<&Bitmap>, y: usize) -> &[u64] {
    bitmap.map_or(&[0; Tile::MAX_WORDS + 1], |bitmap| bitmap.row_and_next_word(y))
}

/// The texels for the `cells` of a request: how many there are across and down, and their words in
/// reading order.
pub fn count(
    grid: &DenseGrid,
    map: Option<&CellMap>,
    request: CountRequest,
    cells: Area,
) -> (UVec2, Vec<u32>) {
    let CountRequest { level, texels, .. } = request;
    let cells =
        Area { max: cells.max.with_x(cells.max.x.next_multiple_of(Grid::TEXEL_CELLS)), ..cells };
    let size = cells.in_blocks(UVec2::new(texels.blocks_a_texel() << level, 1 << level)).size();
    let stride = size.x as usize * if matches!(texels, Texels::Floats) { 2 } else { 1 };
    let shades =
        if let Texels::Cells(detail) = texels { Some(CellShades::new(detail, map)) } else { None };
    let looks_ahead = request.finds_activity || shades.is_some();

    let count_band = |outlook: &mut Outlook, (words, band): (&mut [u32], Tile)| {
        for tile in band.pieces() {
            let has_cells = match looks_ahead {
                true => grid.look_ahead(tile, outlook),
                false => grid.unfold(tile, &mut outlook.cells),
            };
            let future = |bitmap| (has_cells && looks_ahead).then_some(bitmap);
            let (next, marks) = (future(&outlook.next), future(&outlook.marks));
            let tile_cells =
                &TileCells { tile, cells: has_cells.then_some(&outlook.cells), next, marks };
            let first = (tile.left - band.left) / 128 * (stride / (band.words / 2));
            let rows = &mut TexelRows { words: &mut words[first..], stride };
            grid.method().vectorized(
                #[inline(always)]
                || match (&shades, texels) {
                    (Some(shades), _) => shades.shade(tile_cells, rows),
                    _ if !has_cells => {}
                    (_, Texels::Bits) => pack_cells(tile_cells, rows),
                    _ => count_blocks(tile_cells, level, texels, rows),
                },
            );
        }
    };
    let mut words = vec![0; stride * size.y as usize];
    let bands = Tile::bands_of(cells.on_plane(Rect::of_cell((0, 0))));
    let parts = words.par_chunks_mut(stride * (Tile::MAX_ROWS >> level)).zip(bands);
    parts.for_each_init(Outlook::default, count_band);
    (size, words)
}
