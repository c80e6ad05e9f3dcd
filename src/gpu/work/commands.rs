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

    /// Copies a rectangle of one layer.
    pub fn copy_texels(
        &mut self,
        from: wgpu::TexelCopyTextureInfo,
        to: wgpu::TexelCopyTextureInfo,
        [width, height]: [u32; 2],
    ) {
        self.use_whole(from.texture, wgpu::TextureUses::COPY_SRC);
        self.use_whole(to.texture, wgpu::TextureUses::COPY_DST);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.encoder.copy_texture_to_texture(from, to, size);
    }

    /// Must come before a copy from or to some layers of a texture. If the layers are left in different
    /// states, wgpu 30 can miss barriers for the others, which shows only under Vulkan's validation.
    pub(super) fn use_whole(&mut self, texture: &wgpu::Texture, state: wgpu::TextureUses) {
        if texture.depth_or_array_layers() > 1 {
            let transition = wgpu::TextureTransition { texture, selector: None, state };
            self.encoder.transition_resources(std::iter::empty(), std::iter::once(transition));
        }
    }

    pub fn submit(self) -> wgpu::SubmissionIndex {
        self.gpu.queue.submit([self.encoder.finish()])
    }
}
