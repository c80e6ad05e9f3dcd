//! The change map of the single cells of a close-up. It wraps around, and follows the view.

use glam::UVec2;

use crate::cpu::dense::{Bitmap, DenseGrid, Tile};
use crate::gpu::{CellCheck, Stamp, StampLayout};

/// The rows of a strip, as its layout has them.
const ROWS: usize = 16;

pub struct CellMap {
    pub layout: StampLayout,
    /// Those of the latest check.
    shift: UVec2,
    number: u32,
    slots: Vec<Option<Box<Strip>>>,
}

/// Two words of cells across.
struct Strip {
    /// Which strip this is, with the map's shift.
    place: UVec2,
    /// The number of its last check, and the cells that this saw.
    number: u32,
    cells: [[u64; 2]; ROWS],
    stamps: [[[Stamp; 64]; 2]; ROWS],
}

impl CellMap {
    pub fn new(layout: StampLayout) -> Self {
        debug_assert_eq!(layout.strip_size(), UVec2::new(128, ROWS as u32));
        let slots = (0..layout.size.element_product()).map(|_| None).collect();
        Self { layout, shift: UVec2::ZERO, number: 0, slots }
    }

    pub fn check(&mut self, grid: &DenseGrid, check: CellCheck) {
        let CellCheck { strips, shift, number, stamps: [stamp, first_stamp], .. } = check;
        (self.shift, self.number) = (shift, number);
        let bitmap = &mut Bitmap::default();
        for (x, y) in (strips.min.y..strips.max.y)
            .flat_map(|y| (strips.min.x..strips.max.x).map(move |x| (x, y)))
        {
            let (place, top) = (UVec2::new(x, y) + shift, y as usize * ROWS);
            let tile = Tile {
                left: 128 * x as usize,
                top,
                words: 2,
                rows: ROWS.min(grid.fold().height - top),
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

    /// The stamps of the word of cells that starts at a cell of the grid, if the latest check saw it.
    #[inline(always)]
    pub fn stamps(&self, x: usize, y: usize) -> Option<&[Stamp; 64]> {
        let place = UVec2::new((x / 128) as u32, (y / ROWS) as u32) + self.shift;
        let strip = self.slots[self.slot(place)].as_ref()?;
        ((strip.place, strip.number) == (place, self.number))
            .then(|| &strip.stamps[y % ROWS][x / 64 % 2])
    }

    fn slot(&self, place: UVec2) -> usize {
        let slot = place % self.layout.size;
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
