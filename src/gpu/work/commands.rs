//! The commands of one submission: copies and render passes, which any device can do.

use crate::gpu::Gpu;

pub struct Commands {
    gpu: Gpu,
    encoder: wgpu::CommandEncoder,
}

impl Commands {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), encoder: gpu.device.create_command_encoder(&Default::default()) }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        &mut self.encoder
    }

    pub fn submit(self) -> wgpu::SubmissionIndex {
        self.gpu.queue.submit([self.encoder.finish()])
    }
}
