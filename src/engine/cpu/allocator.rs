//! Finds the memory for a dense grid.

use crate::cpu::dense::{DenseGrid, Fold, Method};
use crate::engine::{Load, Pacing, TooBig, free_memory};
use crate::life::{Edges, Size};
use crate::units::Bytes;

/// Less than this is not worth asking the system about.
const SMALL: u64 = 64 << 20;

/// What all the grids of one engine have in common.
#[derive(Clone, Copy)]
pub struct Allocator {
    pub method: Method,
    pub pacing: Pacing,
    pub max_side: u32,
}

impl Allocator {
    /// An empty grid for a load.
    pub fn allocate(self, load: Load) -> Result<DenseGrid, TooBig> {
        let Self { method, pacing, max_side } = self;
        let size = Size::new(load.place.width as u32, load.place.height as u32);
        if size.width.max(size.height) > max_side {
            return Err(TooBig::Side { size, max_side });
        }
        let whole = 2 * Fold::new(size).bytes();
        // Systems overcommit memory, and kill a process that then uses it. A soup uses all that it
        // covers, and the user of a window may fill the grid at any time.
        let used = match pacing {
            Pacing::Throughput => load.origin.soup().map_or(0, |soup| soup.size.area() / 4),
            Pacing::Frames(_) => whole,
        };
        let is_free = used < SMALL || free_memory().is_none_or(|free| used <= free);
        let grid =
            is_free.then(|| DenseGrid::new(size, load.rule, load.edges == Edges::Torus, method));
        grid.flatten().ok_or(TooBig::Memory { size, needed: Bytes(whole) })
    }
}
