//! Brings bytes back from the device, without waiting for them.

use std::sync::{Arc, OnceLock};

use crate::gpu::grid::texel_at;
use crate::gpu::{Commands, Gpu, GpuError};

/// A copy from the device to the CPU. It arrives some time after its commands are submitted.
pub struct Readback {
    gpu: Gpu,
    staging: wgpu::Buffer,
    row_bytes: usize,
    padded_row_bytes: usize,
    outcome: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    pub fn of_buffer(commands: &mut Commands, source: &wgpu::Buffer) -> Self {
        let size = source.size() as usize;
        Self::start(commands, size, size, 1, |encoder, staging| {
            encoder.copy_buffer_to_buffer(source, 0, staging, 0, None);
        })
    }

    /// Reads a rectangle of one layer of a texture.
    pub fn of_texels(
        commands: &mut Commands,
        texture: &wgpu::Texture,
        origin: wgpu::Origin3d,
        [width, rows]: [u32; 2],
    ) -> Self {
        let row_bytes = width * texture.format().block_copy_size(None).unwrap_or(1);
        let padded = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        commands.use_whole(texture, wgpu::TextureUses::COPY_SRC);
        Self::start(commands, row_bytes as usize, padded as usize, rows, |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texel_at(texture, origin),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
        })
    }

    fn start(
        commands: &mut Commands,
        row_bytes: usize,
        padded_row_bytes: usize,
        rows: u32,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let staging =
            commands.gpu().buffer("readback", padded_row_bytes as u64 * u64::from(rows), usage);
        copy(commands.encoder(), &staging);
        let outcome = Arc::new(OnceLock::new());
        let report = outcome.clone();
        commands.encoder().map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            _ = report.set(result)
        });
        Self { gpu: commands.gpu().clone(), staging, row_bytes, padded_row_bytes, outcome }
    }

    /// The bytes, without padding, if they have arrived.
    pub fn try_take(&self) -> Result<Option<Vec<u8>>, GpuError> {
        let mut bytes = Vec::new();
        Ok(self.try_read(|row| bytes.extend_from_slice(row))?.then_some(bytes))
    }

    /// The value of a buffer that holds just one, if it has arrived.
    pub fn try_value<T: bytemuck::Pod>(&self) -> Result<Option<T>, GpuError> {
        Ok(self.try_take()?.map(|bytes| bytemuck::pod_read_unaligned(&bytes)))
    }

    /// Says whether the rows have arrived, and if so shows them to `read` in order.
    pub fn try_read(&self, mut read: impl FnMut(&[u8])) -> Result<bool, GpuError> {
        // What a failed device has written cannot be trusted.
        self.gpu.check()?;
        let failed = |error: &dyn std::error::Error| GpuError::Failed(error.to_string());
        let Some(outcome) = self.outcome.get() else { return Ok(false) };
        outcome.as_ref().map_err(|error| failed(error))?;
        let view = self.staging.get_mapped_range(..).map_err(|error| failed(&error))?;
        view.chunks(self.padded_row_bytes).for_each(|row| read(&row[..self.row_bytes]));
        Ok(true)
    }
}
