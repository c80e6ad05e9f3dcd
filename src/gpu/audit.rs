//! Counts births and deaths, and fingerprints the cells, on the device.

use bytemuck::{Pod, Zeroable};

use super::kernel::{Kernel, Slot, bind, shader};
use super::{Batch, Call, Gpu, GpuError, Grid, Readback};
use crate::life::Rect;

const SLOTS: &[Slot] = &[Slot::ReadCells, Slot::WriteBuffer];
const TEXEL_COST: u64 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AuditBand {
    origin: [u32; 2],
    first_tile_row: u32,
    trust_flags: u32,
}

pub struct Audit {
    /// Births and deaths, if the grid's last step was of one generation.
    pub changes: Option<(u64, u64)>,
    /// A hash of the live cells and their places on the plane.
    pub fingerprint: u128,
}

/// An audit in progress. The grid must not step meanwhile.
pub struct Auditing {
    findings: wgpu::Buffer,
    group: wgpu::BindGroup,
    next_band: AuditBand,
    readback: Option<Readback>,
}

impl Auditing {
    /// `place` is where the grid lies.
    pub fn new(gpu: &Gpu, grid: &Grid, place: Rect) -> Self {
        let findings =
            gpu.buffer("audit", 32, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
        let origin = [place.left.div_euclid(Grid::TEXEL_CELLS.into()) as u32, place.top as u32];
        let next_band =
            AuditBand { origin, first_tile_row: 0, trust_flags: grid.has_flags().into() };
        Self {
            group: bind(gpu, SLOTS, &[&grid.back().cells, &findings]),
            findings,
            next_band,
            readback: None,
        }
    }

    /// Encodes as much as the batch has room for, and gives the result once it has arrived.
    pub fn advance(&mut self, batch: &mut Batch, grid: &Grid) -> Result<Option<Audit>, GpuError> {
        let tiles = grid.tiles();
        while self.readback.is_none() && batch.has_room() {
            let cost = |rows| u64::from(rows) * u64::from(tiles.x * grid.tile_rows()) * TEXEL_COST;
            let rows =
                batch.afford((tiles.y - self.next_band.first_tile_row).min(u16::MAX.into()), cost);
            batch.note_overcharge();
            let pipeline = &batch.gpu().pipeline(kernel());
            batch.dispatch(
                Call { pipeline, grid: grid.group(), own: &self.group },
                &self.next_band,
                tiles.x,
                rows,
            );
            self.next_band.first_tile_row += rows;
            if self.next_band.first_tile_row == tiles.y {
                self.readback = Some(Readback::of_buffer(batch, &self.findings));
            }
        }
        let Some(readback) = &self.readback else { return Ok(None) };
        Ok(readback.try_take()?.map(|bytes| {
            let [births, deaths] = bytemuck::pod_read_unaligned(&bytes[..16]);
            let changes = (grid.last_step() == Some(1)).then_some((births, deaths));
            Audit { changes, fingerprint: bytemuck::pod_read_unaligned(&bytes[16..]) }
        }))
    }
}

fn kernel() -> Kernel {
    Kernel { label: "audit", generated: String::new(), files: &[shader!("audit")], slots: SLOTS }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::assert_same_layout;
    use super::*;

    #[test]
    fn the_band_matches_the_shader() {
        assert_same_layout!(kernel().source(64), AuditBand { origin, first_tile_row, trust_flags });
    }
}
