//! What most queries are made of: a kernel that runs over every tile of a grid, in bands, and adds
//! what it finds to one small buffer.

use bytemuck::Pod;

use crate::gpu::kernel::{BoundKernel, Kernel, Resource};
use crate::gpu::{Batch, Gpu, GpuError, Grid, Readback};

/// A kernel that is being run over a grid, band by band.
pub(in crate::gpu) struct Scan {
    kernel: BoundKernel,
    findings: wgpu::Buffer,
    next_tile_row: u32,
    readback: Option<Readback>,
}

impl Scan {
    /// The kernel binds `inputs`, and then a zeroed buffer of `bytes` for its findings.
    pub fn new(gpu: &Gpu, kernel: Kernel, inputs: &[&dyn Resource], bytes: usize) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let findings = gpu.buffer(kernel.shader.name, bytes as u64, usage);
        let kernel = kernel.bind(gpu, &[inputs, &[&findings]].concat());
        Self { kernel, findings, next_tile_row: 0, readback: None }
    }

    /// Encodes as much as the batch has room for, and says whether that was all. `cost` prices a
    /// number of tiles, and `band` gives the parameters of the band that starts at a tile row.
    pub fn encode<P: Pod>(
        &mut self,
        batch: &mut Batch,
        grid: &Grid,
        cost: impl Fn(u64) -> u64,
        band: impl Fn(u32) -> P,
    ) -> bool {
        let tiles = grid.tiles();
        while self.readback.is_none() && batch.has_room() {
            let wanted = (tiles.y - self.next_tile_row).min(u16::MAX.into());
            let rows = batch.afford(wanted, |rows| cost(u64::from(rows) * u64::from(tiles.x)));
            if rows < tiles.y && grid.has_flags() {
                batch.note_overcharge();
            }
            batch.dispatch(&self.kernel, grid, &band(self.next_tile_row), tiles.with_y(rows));
            self.next_tile_row += rows;
            if self.next_tile_row == tiles.y {
                self.readback = Some(Readback::of_buffer(batch.commands(), &self.findings));
            }
        }
        self.readback.is_some()
    }

    /// The findings, if they have arrived.
    pub fn try_take<T: Pod>(&self) -> Result<Option<T>, GpuError> {
        let Some(readback) = &self.readback else { return Ok(None) };
        readback.try_value()
    }
}
