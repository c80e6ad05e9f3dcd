//! The change map of the single cells of a close-up. It wraps around, and follows the view.

use glam::{I64Vec2, UVec2};

use super::Raster;
use crate::cpu::dense::{Bitmap, Tile};
use crate::gpu::{CellCheck, Stamp, StampLayout};
use crate::life::Cell;

/// The rows of a strip, as its layout has them.
const ROWS: usize = 16;

pub struct CellMap {
    layout: StampLayout,
    /// That of the latest check.
    number: u32,
    slots: Vec<Option<Box<Strip>>>,
}

/// Two words of cells across.
struct Strip {
    /// Which strip this is, on the plane.
    place: I64Vec2,
    /// The number of its last check, and the cells that this saw.
    number: u32,
    cells: [[u64; 2]; ROWS],
    stamps: [[[Stamp; 64]; 2]; ROWS],
}

impl CellMap {
    fn new(layout: StampLayout) -> Self {
        debug_assert_eq!(layout.strip_size(), UVec2::new(128, ROWS as u32));
        let slots = (0..layout.size.element_product()).map(|_| None).collect();
        Self { layout, number: 0, slots }
    }

    /// Checks a map, which is made anew if it has another layout.
    pub fn check(map: &mut Option<Self>, grid: &impl Raster, check: CellCheck) {
        map.take_if(|map| map.layout != check.layout);
        map.get_or_insert_with(|| Self::new(check.layout)).compare(grid, check);
    }

    fn compare(&mut self, grid: &impl Raster, check: CellCheck) {
        let CellCheck { strips, number, stamps: [stamp, first_stamp], .. } = check;
        let first = self.layout.first_strip((check.place.left, check.place.top));
        self.number = number;
        let bitmap = &mut Bitmap::default();
        for (x, y) in (strips.min.y..strips.max.y)
            .flat_map(|y| (strips.min.x..strips.max.x).map(move |x| (x, y)))
        {
            let (place, top) = (first + UVec2::new(x, y).as_i64vec2(), y as usize * ROWS);
            let tile = Tile {
                left: 128 * x as usize,
                top,
                words: 2,
                rows: ROWS.min(check.place.height as usize - top),
            };
            grid.unfold(tile, bitmap);
            let mut cells = [[0; 2]; ROWS];
            (0..tile.rows).for_each(|y| cells[y].copy_from_slice(bitmap.row(y)));
            let slot = self.slot(place);
            match &mut self.slots[slot] {
                Some(strip) if strip.place == place && number - strip.number <= 1 => {
                    strip.stamp_changes(cells, stamp);
                    (strip.number, strip.cells) = (number, cells);
                }
                slot => {
                    *slot = Some(Box::new(Strip {
                        place,
                        number,
                        cells,
                        stamps: [[[first_stamp; 64]; 2]; ROWS],
                    }))
                }
            }
        }
    }

    /// The stamps of the word of cells that starts so far from a grid's corner, if the latest check saw it.
    #[inline(always)]
    pub fn stamps(&self, corner: Cell, x: usize, y: usize) -> Option<&[Stamp; 64]> {
        let place =
            self.layout.first_strip(corner) + I64Vec2::new((x / 128) as i64, (y / ROWS) as i64);
        let strip = self.slots[self.slot(place)].as_ref()?;
        ((strip.place, strip.number) == (place, self.number))
            .then(|| &strip.stamps[y % ROWS][x / 64 % 2])
    }

    fn slot(&self, place: I64Vec2) -> usize {
        let slot = place.rem_euclid(self.layout.size.as_i64vec2()).as_uvec2();
        (slot.y * self.layout.size.x + slot.x) as usize
    }
}

impl Strip {
    fn stamp_changes(&mut self, cells: [[u64; 2]; ROWS], stamp: Stamp) {
        let words = cells.as_flattened().iter().zip(self.cells.as_flattened());
        for ((now, before), stamps) in words.zip(self.stamps.as_flattened_mut()) {
            let mut changed = now ^ before;
            while changed != 0 {
                stamps[changed.trailing_zeros() as usize] = stamp;
                changed &= changed - 1;
            }
        }
    }
}
