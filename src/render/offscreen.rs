//! Draws exact frames into a texture and reads them back, for recordings, screenshots and tests.

use std::time::Duration;

use image::{RgbImage, imageops};

use super::{Adaptation, Metering, Reading, Renderer};
use crate::engine::Wait;
use crate::gpu::{Commands, Gpu, GpuError, Readback};
use crate::life::Size;
use crate::view::{Panes, View};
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
    /// One for each pane, in the order in which they were submitted.
    readbacks: Vec<Readback>,
    panes: Panes,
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

    /// Works towards a frame as far as the budget goes, and gives it if that was enough. Unless the
    /// lighting is given, the world and the view must stay the same until then.
    pub fn try_capture(
        &mut self,
        commands: &mut Commands,
        world: &mut World,
        view: &View,
    ) -> Result<Option<Capture>, GpuError> {
        let drawn = self.try_draw(commands, world, view)?;
        let size @ Size { width, height } = view.size;
        let read =
            |()| Readback::of_texels(commands, &self.target, wgpu::Origin3d::ZERO, [width, height]);
        Ok(drawn
            .map(read)
            .map(|readback| Capture { readbacks: vec![readback], panes: Panes::new(size, 1) }))
    }

    /// Submits all the work for a frame, the last of which may still be running on return.
    pub fn capture(&mut self, world: &mut World, view: &View) -> Result<Capture, GpuError> {
        self.submit_all(world, |this, commands, world| this.try_capture(commands, world, view))
    }

    /// Draws a frame, leaves it on the device, and waits until that is done.
    pub fn draw(&mut self, world: &mut World, view: &View) -> Result<(), GpuError> {
        self.submit_all(world, |this, commands, world| this.try_draw(commands, world, view))?;
        self.gpu().wait()
    }

    /// See [`Renderer::glow_halvings`].
    pub fn halve_glow(&mut self, halvings: u32) {
        self.renderer.glow_halvings = halvings;
    }

    /// Draws the benchmark's yardstick, [`Renderer::bare_frame`], and waits until that is done.
    pub fn draw_bare(&mut self) -> Result<(), GpuError> {
        let mut commands = Commands::new(self.gpu());
        self.renderer.bare_frame().draw_into(&mut commands, &self.target_view);
        commands.submit();
        self.gpu().wait()
    }

    pub fn gpu(&self) -> &Gpu {
        &self.renderer.gpu
    }

    /// Gives `job` one slice after another until it has a result.
    fn submit_all<T>(
        &mut self,
        world: &mut World,
        mut job: impl FnMut(&mut Self, &mut Commands, &mut World) -> Result<Option<T>, GpuError>,
    ) -> Result<T, GpuError> {
        loop {
            if let Some(result) = self.submit_slice(world, &mut job)? {
                return Ok(result);
            }
        }
    }

    /// Gives one slice to `job`, which is one of the `try_` methods, and waits until there is room for
    /// the next.
    pub fn submit_slice<T>(
        &mut self,
        world: &mut World,
        job: impl FnOnce(&mut Self, &mut Commands, &mut World) -> Result<Option<T>, GpuError>,
    ) -> Result<Option<T>, GpuError> {
        let mut commands = Commands::new(self.gpu());
        let result = job(self, &mut commands, world)?;
        world.submit();
        commands.submit();
        let waits = self.metering.is_some() && Wait::UntilIdle.unless_in_page() != Wait::Never;
        if waits { self.gpu().wait() } else { self.gpu().poll() }?;
        world.poll(Wait::ForRoom.unless_in_page())?;
        Ok(result)
    }

    /// As [`try_capture`](Self::try_capture), but the frame stays on the device.
    pub fn try_draw(
        &mut self,
        commands: &mut Commands,
        world: &mut World,
        view: &View,
    ) -> Result<Option<()>, GpuError> {
        let light = self.try_meter(commands, world, view)?;
        Ok(light.map(|light| {
            self.renderer.frame(commands, world, view, light).draw_into(commands, &self.target_view)
        }))
    }

    /// Works towards the light of a frame, and gives it once that frame is ready to be drawn. A film
    /// meters the frames that it skips, for the exposure of those that follow.
    pub fn try_meter(
        &mut self,
        commands: &mut Commands,
        world: &mut World,
        view: &View,
    ) -> Result<Option<Reading>, GpuError> {
        if !(world.finish_tasks()? && self.renderer.refresh(world, view)) {
            return Ok(None);
        }
        self.renderer.show(commands, world, view);
        let time = match self.lighting {
            Lighting::Given(reading) => {
                self.metering = None;
                return Ok(Some(reading));
            }
            Lighting::Own => None,
            Lighting::Film(time) => Some(time),
        };
        self.metering = self.metering.take().or_else(|| self.renderer.meter(commands, world, view));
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
    /// One frame that has these in its panes.
    pub fn side_by_side(frames: impl IntoIterator<Item = Self>, panes: Panes) -> Self {
        Self { readbacks: frames.into_iter().flat_map(|frame| frame.readbacks).collect(), panes }
    }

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
        let Panes { whole, size, .. } = self.panes;
        let mut frame = None;
        // The last to be submitted is the last to arrive.
        for (index, readback) in self.readbacks.iter().enumerate().rev() {
            let mut pixels: Vec<[u8; 3]> = Vec::new();
            readback.try_read(|row| {
                pixels.reserve(size.area() as usize - pixels.len());
                pixels.extend(row.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]));
            })?;
            let pane = RgbImage::from_vec(size.width, size.height, pixels.into_flattened());
            let Some(pane) = pane.as_ref().filter(|_| size != whole) else { return Ok(pane) };
            let frame = frame.get_or_insert_with(|| RgbImage::new(whole.width, whole.height));
            let corner = self.panes.corner(index);
            imageops::replace(frame, pane, corner.x.into(), corner.y.into());
        }
        Ok(frame)
    }
}
