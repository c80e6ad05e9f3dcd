//! Makes a soup on the device.

use bytemuck::{Pod, Zeroable};

use super::kernel::{Kernel, Slot, bind, shader};
use super::{Batch, Call, Gpu, Grid};
use crate::life::{Rect, Soup, Symmetry};

const SLOTS: &[Slot] = &[Slot::WriteCells];
const ROWS_AN_INVOCATION: u32 = 4;
const INVOCATION_COST: u64 = 64;

mod wgsl {
    use super::{Pod, Zeroable};

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Sowing {
        pub keys: [u32; 2],
        pub corner: [u32; 2],
        pub size: [u32; 2],
        pub max_hash: u32,
        pub first_row: u32,
    }
}

/// A soup on its way into a grid. Only the soup's rectangle is written.
pub struct Sowing {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    next_band: wgsl::Sowing,
    rows_left: u32,
}

impl Sowing {
    /// `place` is where the grid lies, and must hold the soup.
    pub fn new(gpu: &Gpu, grid: &Grid, place: Rect, soup: Soup) -> Self {
        let rect = soup.size.centred();
        let corner = [(rect.left - place.left) as u32, (rect.top - place.top) as u32];
        let max_hash = soup.density.threshold().checked_sub(1);
        Self {
            pipeline: gpu.pipeline(kernel(soup.symmetry)),
            group: bind(gpu, SLOTS, &[&grid.back().cells]),
            next_band: wgsl::Sowing {
                keys: soup.keys(),
                corner,
                size: [soup.size.width, soup.size.height],
                max_hash: max_hash.unwrap_or(0) as u32,
                first_row: 0,
            },
            rows_left: if max_hash.is_some() { soup.size.height } else { 0 },
        }
    }

    /// From 0 to 1.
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
            let cost = |strips| u64::from(strips) * u64::from(columns) * INVOCATION_COST;
            let strips = batch
                .afford(self.rows_left.div_ceil(ROWS_AN_INVOCATION).min(u16::MAX.into()), cost);
            let rows = (strips * ROWS_AN_INVOCATION).min(self.rows_left);
            batch.dispatch(
                Call { pipeline: &self.pipeline, grid: grid.group(), own: &self.group },
                band,
                columns,
                strips,
            );
            band.first_row += rows;
            self.rows_left -= rows;
        }
        grid.swap(None);
        true
    }
}

fn kernel(symmetry: Symmetry) -> Kernel {
    let generated = format!("const SYMMETRY = {}u;", symmetry as u32);
    Kernel { label: "sow", generated, files: &[shader!("sow")], slots: SLOTS }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::assert_same_layout;
    use super::wgsl::Sowing;
    use super::{Symmetry, kernel};

    #[test]
    fn the_parameters_match_the_shader() {
        assert_same_layout!(
            kernel(Symmetry::Rotate4).source(64),
            Sowing { keys, corner, size, max_hash, first_row }
        );
    }
}
