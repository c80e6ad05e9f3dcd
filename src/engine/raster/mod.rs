//! Makes the picture's texels on the CPU, from any engine whose cells can be unfolded into bitmaps.
//!
//! Each file is the twin of a kernel of the GPU engine, and gives the same texels: `blocks.rs` and
//! `cells.rs` count, and `cell_map.rs` keeps the change map of a close-up. [`count`] shares a request
//! out among the cores, a band of rows to each.

mod blocks;
mod cell_map;
mod cells;

use glam::{I64Vec2, UVec2};
use rayon::prelude::*;

pub use cell_map::CellMap;

use crate::cpu::dense::{Bitmap, Method, Outlook, Tile};
use crate::engine::{CountRequest, Texels};
use crate::gpu::{Area, Grid};
use crate::life::{Cell, Rect};
use blocks::count_blocks;
use cells::{CellShades, pack_cells};

/// Cells that can be read tile by tile, as those of a `DenseGrid` are.
pub trait Raster: Sync {
    fn method(&self) -> Method;

    /// Says whether the tile or the word to its right may have a live cell.
    fn unfold(&self, tile: Tile, bitmap: &mut Bitmap) -> bool;

    /// Says whether anything in the outlook may be alive. Otherwise its bitmaps must not be read.
    fn look_ahead(&self, tile: Tile, outlook: &mut Outlook) -> bool;
}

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

/// The texels for a request: how many there are across and down, and their words in reading order. The
/// grid's tiles are counted from `corner`.
pub fn count(
    grid: &impl Raster,
    corner: Cell,
    map: Option<&CellMap>,
    request: CountRequest,
) -> (UVec2, Vec<u32>) {
    let CountRequest { level, texels, .. } = request;
    let local = request.cells.translated(-corner.0, -corner.1);
    let [min, max] = [(local.left, local.top), (local.right(), local.bottom())]
        .map(|it| I64Vec2::from(it).as_uvec2());
    let cells = Area { max: max.with_x(max.x.next_multiple_of(Grid::TEXEL_CELLS)), min };
    let size = cells.in_blocks(UVec2::new(texels.blocks_a_texel() << level, 1 << level)).size();
    let stride = size.x as usize * if matches!(texels, Texels::Floats) { 2 } else { 1 };
    let shades = if let Texels::Cells(detail) = texels {
        Some(CellShades::new(detail, map, corner))
    } else {
        None
    };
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
