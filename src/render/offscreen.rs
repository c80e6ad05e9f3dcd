//! Draws exact frames into a texture and reads them back, for recordings, screenshots and tests.

use std::time::Duration;

use image::RgbImage;

use super::{Adaptation, Metering, Reading, Renderer};
use crate::gpu::{Batch, Gpu, GpuError, Pacer, Readback};
use crate::life::Size;
use crate::view::View;
use crate::world::World;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A renderer with a target of its own. The worlds that it is given must be loaded.
pub struct Offscreen {
    pub lighting: Lighting,
    renderer: Renderer,
    metering: Option<Metering>,
    adaptation: Adaptation,
    target: wgpu::Texture,
    target_view: wgpu::TextureView,
}

/// Where a frame's exposure comes from.
#[derive(Clone, Copy)]
pub enum Lighting {
    /// From that frame alone.
    Own,
    /// From the frames of a film up to this time, which is the frame's.
    Film(Duration),
    /// From elsewhere, such as the window.
    Given(Reading),
}

/// A frame on its way from the device.
pub struct Capture {
    readback: Readback,
    size: Size,
}

impl Offscreen {
    /// Views must be of this size, whose sides are at most [`max_side`](Self::max_side).
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.texture("frame", [size.width, size.height, 1], FORMAT, usage);
        let target_view = target.create_view(&Default::default());
        Self {
            lighting: Lighting::Own,
            renderer: Renderer::new(gpu, FORMAT),
            metering: None,
            adaptation: Adaptation::default(),
            target,
            target_view,
        }
    }

    pub fn max_side(gpu: &Gpu) -> u32 {
        gpu.device.limits().max_texture_dimension_2d.min(16384)
    }

    /// Works towards a frame as far as the batch has room, and gives it if that was enough. Unless
    /// the lighting is given, the world and the view must stay the same until then.
    pub fn try_capture(
        &mut self,
        batch: &mut Batch,
        world: &World,
        view: &View,
    ) -> Result<Option<Capture>, GpuError> {
        let drawn = self.try_draw(batch, world, view)?;
        let size @ Size { width, height } = view.size;
        let read =
            || Readback::of_texels(batch, &self.target, wgpu::Origin3d::ZERO, [width, height]);
        Ok(drawn.then(read).map(|readback| Capture { readback, size }))
    }

    /// Draws a frame, leaves it on the device, and waits until that is done.
    pub fn draw(&mut self, pacer: &mut Pacer, world: &World, view: &View) -> Result<(), GpuError> {
        pacer.block_on(|batch| Ok(self.try_draw(batch, world, view)?.then_some(())))
    }

    /// Meters a frame of a film without drawing it, for the exposure of those that follow.
    pub fn meter(&mut self, pacer: &mut Pacer, world: &World, view: &View) -> Result<(), GpuError> {
        pacer.submit_all(|batch| self.try_meter(batch, world, view)).map(drop)
    }

    /// See [`Renderer::glow_halvings`].
    pub fn halve_glow(&mut self, halvings: u32) {
        self.renderer.glow_halvings = halvings;
    }

    /// Draws the benchmark's yardstick, [`Renderer::bare_frame`], and waits until that is done.
    pub fn draw_bare(&mut self, pacer: &mut Pacer, world: &World) -> Result<(), GpuError> {
        pacer.block_on(|batch| {
            self.renderer.bare_frame(world).draw_into(batch, &self.target_view);
            Ok(Some(()))
        })
    }

    fn try_draw(
        &mut self,
        batch: &mut Batch,
        world: &World,
        view: &View,
    ) -> Result<bool, GpuError> {
        let Some(light) = self.try_meter(batch, world, view)? else { return Ok(false) };
        self.renderer.frame(batch, world, view, light).draw_into(batch, &self.target_view);
        Ok(true)
    }

    /// Works towards the light of a frame, and gives it once that frame is ready to be drawn.
    fn try_meter(
        &mut self,
        batch: &mut Batch,
        world: &World,
        view: &View,
    ) -> Result<Option<Reading>, GpuError> {
        if !self.renderer.refresh(batch, world, view) {
            return Ok(None);
        }
        self.renderer.show(batch, world, view);
        let time = match self.lighting {
            Lighting::Given(reading) => return Ok(Some(reading)),
            Lighting::Own => None,
            Lighting::Film(time) => Some(time),
        };
        self.metering = self.metering.take().or_else(|| self.renderer.meter(batch, world, view));
        let Some(metering) = &self.metering else { return Ok(Some(Reading::default())) };
        let Some(reading) = metering.try_take()? else { return Ok(None) };
        let subject = metering.subject;
        self.metering = None;
        Ok(Some(time.map_or(reading, |time| {
            self.adaptation.note(time, subject, reading);
            self.adaptation.reading(time, subject)
        })))
    }
}

impl Capture {
    /// Waits for this frame, and not for the work that was submitted after it.
    pub fn wait(self, gpu: &Gpu) -> Result<RgbImage, GpuError> {
        loop {
            if let Some(image) = self.try_take()? {
                return Ok(image);
            }
            std::thread::sleep(Duration::from_millis(1));
            gpu.poll()?;
        }
    }

    /// The frame, if it has arrived.
    pub fn try_take(&self) -> Result<Option<RgbImage>, GpuError> {
        let Size { width, height } = self.size;
        let mut pixels: Vec<[u8; 3]> = Vec::new();
        self.readback.try_read(|row| {
            pixels.reserve(self.size.area() as usize - pixels.len());
            pixels.extend(row.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]));
        })?;
        Ok(RgbImage::from_vec(width, height, pixels.into_flattened()))
    }
}
