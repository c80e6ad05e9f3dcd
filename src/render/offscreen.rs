//! Exact frames with no window. Everything here waits for the device.

use image::RgbImage;

use super::{Renderer, View};
use crate::gpu::{Batch, Gpu, GpuError, Pacer, Readback};
use crate::life::Size;
use crate::world::World;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen {
    renderer: Renderer,
    target: wgpu::Texture,
    target_view: wgpu::TextureView,
}

impl Offscreen {
    /// Views must be of this size, whose sides are at most [`max_side`](Self::max_side).
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.texture("frame", [size.width, size.height, 1], FORMAT, usage);
        Self {
            renderer: Renderer::new(gpu, FORMAT),
            target_view: target.create_view(&Default::default()),
            target,
        }
    }

    pub fn max_side(gpu: &Gpu) -> u32 {
        gpu.device.limits().max_texture_dimension_2d.min(16384)
    }

    /// Draws the world, which must be loaded, and leaves the frame on the device.
    pub fn draw(&mut self, pacer: &mut Pacer, world: &World, view: &View) -> Result<(), GpuError> {
        self.draw_then(pacer, world, view, |_, _| ())
    }

    pub fn capture(
        &mut self,
        pacer: &mut Pacer,
        world: &World,
        view: &View,
    ) -> Result<RgbImage, GpuError> {
        let Size { width, height } = view.size;
        let readback = self.draw_then(pacer, world, view, |batch, target| {
            Readback::of_rows(batch, target, 0, 0, height)
        })?;
        let rgba = pacer.block_on(|_| readback.try_take())?;
        let mut image = RgbImage::new(width, height);
        for (rgb, [r, g, b, _]) in image.as_chunks_mut().0.iter_mut().zip(rgba.as_chunks().0) {
            *rgb = [*r, *g, *b];
        }
        Ok(image)
    }

    /// Draws with the yardstick of [`Renderer::bare_frame`].
    pub fn draw_bare(&mut self, pacer: &mut Pacer, world: &World) -> Result<(), GpuError> {
        pacer.block_on(|batch| {
            self.renderer.bare_frame(world).draw_into(batch, &self.target_view);
            Ok(Some(()))
        })
    }

    fn draw_then<T>(
        &mut self,
        pacer: &mut Pacer,
        world: &World,
        view: &View,
        after: impl Fn(&mut Batch, &wgpu::Texture) -> T,
    ) -> Result<T, GpuError> {
        pacer.block_on(|batch| {
            Ok(self.renderer.refresh(batch, world, view).then(|| {
                self.renderer.frame(batch, world, view).draw_into(batch, &self.target_view);
                after(batch, &self.target)
            }))
        })
    }
}
