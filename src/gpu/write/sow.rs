//! Fills a rectangle of a grid with a random soup, which is computed on the device.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::copy::bring_to_front;
use crate::gpu::kernel::{Binding, BoundKernel, Kernel};
use crate::gpu::{Area, Batch, Gpu, Grid, Shader};
use crate::life::{Rect, Soup};

const BINDINGS: &[Binding] = &[Binding::WriteCells];
const ROWS_AN_INVOCATION: u32 = 4;
const INVOCATION_COST: u64 = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SoupBand {
    keys: [u32; 2],
    corner: [u32; 2],
    size: [u32; 2],
    max_hash: [u32; 2],
    first_row: u32,
    padding: u32,
}

/// Writes a soup into a grid. Only the soup's rectangle is written.
pub struct SoupJob {
    kernel: BoundKernel,
    next_band: SoupBand,
    rows_left: u32,
    keeps_surroundings: bool,
    invocation_cost: u64,
}

impl SoupJob {
    /// A job for a grid that is empty around the soup. `place` is where the grid lies on the plane,
    /// and must hold the soup.
    pub fn new(gpu: &Gpu, grid: &Grid, place: Rect, soup: Soup) -> Self {
        let rect = soup.size.centred();
        let corner = [(rect.left - place.left) as u32, (rect.top - place.top) as u32];
        Self::start(gpu, grid, corner, soup, false)
    }

    /// Replaces the cells of a rectangle of the soup's size, and keeps those around it.
    pub fn in_rect(gpu: &Gpu, grid: &Grid, corner: UVec2, soup: Soup) -> Self {
        Self::start(gpu, grid, corner.into(), soup, true)
    }

    fn start(
        gpu: &Gpu,
        grid: &Grid,
        corner: [u32; 2],
        soup: Soup,
        keeps_surroundings: bool,
    ) -> Self {
        Self {
            kernel: kernel(soup, keeps_surroundings).bind(gpu, &[&grid.back().cells]),
            next_band: SoupBand {
                keys: soup.keys(),
                corner,
                size: [soup.size.width, soup.size.height],
                max_hash: soup.max_hash().into(),
                first_row: 0,
                padding: 0,
            },
            rows_left: soup.size.height,
            keeps_surroundings,
            invocation_cost: if soup.is_empty() { INVOCATION_COST / 4 } else { INVOCATION_COST },
        }
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        1.0 - f64::from(self.rows_left) / f64::from(self.next_band.size[1])
    }

    /// Sows as much as the batch has room for, and says whether the soup is complete.
    pub fn advance(&mut self, batch: &mut Batch, grid: &mut Grid) -> bool {
        let band = &mut self.next_band;
        let columns =
            (band.corner[0] % Grid::TEXEL_CELLS + band.size[0]).div_ceil(Grid::TEXEL_CELLS);
        while self.rows_left > 0 {
            if !batch.has_room() {
                return false;
            }
            let cost = |strips| u64::from(strips) * u64::from(columns) * self.invocation_cost;
            let strips = batch
                .afford(self.rows_left.div_ceil(ROWS_AN_INVOCATION).min(u16::MAX.into()), cost);
            let rows = (strips * ROWS_AN_INVOCATION).min(self.rows_left);
            batch.dispatch(&self.kernel, grid, band, UVec2::new(columns, strips));
            if self.keeps_surroundings {
                let min = UVec2::from(band.corner) + UVec2::new(0, band.first_row);
                let area = Area { min, max: min + UVec2::new(band.size[0], rows) };
                bring_to_front(batch, grid, area);
            }
            band.first_row += rows;
            self.rows_left -= rows;
        }
        if !self.keeps_surroundings {
            grid.swap(None);
        }
        true
    }
}

fn kernel(soup: Soup, keeps_surroundings: bool) -> Kernel {
    let shader = Shader::new("edit::sow")
        .with_number("SYMMETRY", soup.symmetry as u32)
        .with_flag("EMPTY", soup.is_empty())
        .with_flag("HAS_GRADIENT", soup.right_density.is_some())
        .with_flag("KEEPS_SURROUNDINGS", keeps_surroundings);
    Kernel { shader, bindings: BINDINGS }
}

#[cfg(test)]
mod tests {
    use super::{Soup, SoupBand, kernel};
    use crate::gpu::shader::assert_same_layout;
    use crate::life::{Density, Size};

    #[test]
    fn the_parameters_match_the_shader() {
        assert_same_layout!(
            kernel(Soup::new(1, Density::HALF, Size::square(1)), true).shader,
            SoupBand { keys, corner, size, max_hash, first_row, padding }
        );
    }
}
