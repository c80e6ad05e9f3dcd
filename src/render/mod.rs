//! Draws a world. The window, the recorder, the benchmark and the tests all draw through here.
//!
//! The engine's [`CellSource`](crate::engine::CellSource) counts the live and the active cells in view
//! into a [`Clipmap`], at the one or two levels of detail that the zoom calls for. All that follows is
//! fragment passes over those counts: the light [`Meter`], the [`Glow`], and the [`Frame`] that shades
//! the target. The [`Renderer`] holds them, and [`Offscreen`] does all of that for a picture that is
//! saved, and an [`Overlay`] holds the words and marks that go over it. `docs/architecture.md` follows a frame through it.
//!
//! Counting is charged to the world's budget, and the passes go into [`Commands`]. The world's slice
//! must be submitted before those. This folder may use `view`, `world`, `engine` and `gpu`.

mod clipmap;
mod clipmap_level;
mod count_pyramid;
#[cfg(test)]
mod driver_tests;
mod exposure;
mod glow;
mod highlight;
mod levels;
mod meter;
mod offscreen;
mod overlay;
mod pages;
mod pen;
mod quad;
mod sampling;
mod shading;
mod stage;
#[cfg(test)]
mod tests;

pub use exposure::Adaptation;
pub use glow::GlowResolution;
pub use highlight::Spotlight;
pub use meter::{Metering, Reading, Subject};
pub use offscreen::{Capture, Lighting, Offscreen};
pub use overlay::{Mask, Overlay, Shape};
pub use pen::{Pen, Typeface};
pub use quad::Frame;

use glam::{DVec2, UVec2};

use crate::engine::{StampMap, StampRequest};
use crate::gpu::kernel::Binding;
use crate::gpu::{Commands, Gpu, Shader};
use crate::life::{Rect, Size};
use crate::view::{Mode, View, pixels};
use crate::world::{Watch, World};
use clipmap::{Clipmap, ClipmapKey};
use exposure::Exposure;
use glow::Glow;
use meter::Meter;
use quad::{Program, Quad};
use sampling::{Blanks, Sampling, stamp_level};

/// What a world must remember to be drawn in a view. `interval` is as in a [`Watch`].
pub fn watch_for(view: &View, interval: u64) -> Option<Watch> {
    /// The clipmap's pages reach this far past the view, in cells.
    const MARGIN: i64 = 160;
    let least_zoom = match view.look.mode {
        Mode::Age => 0.6,
        Mode::Activity if view.look.glow > 0.0 => 2.0,
        Mode::History => f64::INFINITY,
        _ => return None,
    };
    let close_up = (view.camera.zoom >= least_zoom).then(|| {
        // The map takes whole squares of 128 cells.
        let most = (pixels(view.size) / least_zoom).as_uvec2() + 2 * (MARGIN as u32 + 128);
        (cells_in(view).widened(MARGIN), Size::new(most.x, most.y))
    });
    Some(Watch { interval, close_up })
}

fn is_exposed(view: &View) -> bool {
    !matches!(view.look.mode, Mode::Plain | Mode::Density)
}

fn cells_in(view: &View) -> Rect {
    let [min, max] = [DVec2::ZERO, pixels(view.size)]
        .map(|pixel| view.camera.cell_from_pixel(pixel, view.size).cell());
    Rect::between(min.0, min.1, max.0, max.1)
}

/// Draws worlds, which must be loaded, onto targets of one format.
pub struct Renderer {
    /// How many times the glow's resolution is halved, for a slow device.
    pub glow_halvings: u32,
    /// Whether the next frame may take the glow of the last, if the view is the same.
    pub may_reuse_glow: bool,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    quad: Quad,
    blanks: Blanks,
    meter: Meter,
    clipmap: Option<Clipmap>,
    /// The change map of what is shown.
    stamps: Option<StampMap>,
    /// With what it was last made from.
    glow: Option<(Glow, Option<(Picture, Exposure)>)>,
    shows_placeholders: bool,
}

/// Identifies what a renderer shows. Equal pictures look the same under the same exposure.
#[derive(Clone, Copy, PartialEq)]
pub struct Picture {
    view: View,
    counts: Option<(u64, bool)>,
    memory: Option<(u64, u64)>,
}

impl Renderer {
    /// `format` must not be sRGB, as the shader encodes colours itself.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let blank = |format| gpu.canvas("blank", UVec2::ONE, format);
        Self {
            glow_halvings: 0,
            may_reuse_glow: false,
            gpu: gpu.clone(),
            format,
            quad: Quad::new(gpu),
            blanks: Blanks {
                filtered: blank(wgpu::TextureFormat::Rgba8Unorm),
                integers: blank(wgpu::TextureFormat::R32Uint),
            },
            meter: Meter::new(gpu),
            clipmap: None,
            stamps: None,
            glow: None,
            shows_placeholders: false,
        }
    }

    /// Below 1, its frames are blended with what their target holds.
    pub fn set_opacity(&mut self, opacity: f64) {
        self.quad.opacity = opacity;
    }

    /// Has its frames drawn as a pane of a larger target, from this pixel on.
    pub fn set_corner(&mut self, corner: Option<UVec2>) {
        self.quad.corner = corner;
    }

    /// The cost of bringing a view up to a new generation.
    pub fn refresh_cost(&mut self, world: &World, view: &View) -> u64 {
        self.clipmap(world, view).sweep_cost(world, view)
    }

    /// The cost of bringing a view up to the world's generation, from where it is.
    pub fn remaining_cost(&mut self, world: &World, view: &View) -> u64 {
        self.clipmap(world, view).remaining_cost(world, view)
    }

    /// Brings a view towards the world's generation, as far as the budget goes. Says whether a frame
    /// would now be exact. The work is lost if the world moves before then.
    pub fn refresh(&mut self, world: &mut World, view: &View) -> bool {
        self.clipmap(world, view).sweep_view(world, view)
    }

    /// Spends the budget's room on the count pyramid of the whole grid, from which placeholders are
    /// painted when the camera moves. A small grid needs none. Says whether there is no more to do.
    pub fn refresh_placeholders(&mut self, world: &mut World, view: &View) -> bool {
        let clipmap = self.clipmap(world, view);
        clipmap.pyramid_cost(world) <= world.engine().pace() / 2 || clipmap.sweep_pyramid(world)
    }

    /// Chooses what [`meter`](Self::meter) and [`frame`](Self::frame) draw from: the view as it was
    /// last refreshed whole, or else a placeholder. It does so whatever the budget's room.
    pub fn show(&mut self, commands: &mut Commands, world: &mut World, view: &View) -> Picture {
        self.shows_placeholders = !self.clipmap(world, view).show(commands, world, view);
        let recall = world.recall().filter(|it| it.has_blocks && is_exposed(view));
        self.stamps = recall.and_then(|recall| {
            // The glow's pixels reach a little past the view.
            let margin = (8.0 / view.camera.zoom) as i64 + 2;
            let request = StampRequest {
                cells: cells_in(view).widened(margin),
                level: stamp_level(view.camera.zoom, Sampling::FINEST_RECALL),
                elapsed: recall.elapsed_in_blocks,
                spans_history: view.look.mode == Mode::History,
            };
            world.source()?.stamps(&self.gpu, request)
        });
        self.picture(world, view)
    }

    /// Whether what is shown is coarser than its zoom calls for.
    pub fn shows_placeholders(&self) -> bool {
        self.shows_placeholders
    }

    /// What a reading of the shown picture would be of.
    pub fn subject(&self, world: &World, view: &View) -> Subject {
        Subject::of(&self.sampling(world, view))
    }

    /// Starts a reading of what is shown. `None` in a mode whose brightness is fixed.
    pub fn meter(&self, commands: &mut Commands, world: &World, view: &View) -> Option<Metering> {
        is_exposed(view).then(|| self.meter.measure(commands, &self.sampling(world, view)))
    }

    /// Encodes the glow of what is shown, and gives the last pass.
    pub fn frame(
        &mut self,
        commands: &mut Commands,
        world: &World,
        view: &View,
        light: Reading,
    ) -> Frame {
        let exposure = Exposure::new(light, self.subject(world, view));
        let picture = self.picture(world, view);
        let old = self.glow.take();
        let mut glow = GlowResolution::of(view, self.glow_halvings).map(|resolution| {
            let kept = old.filter(|(glow, _)| glow.resolution == resolution);
            kept.unwrap_or_else(|| (Glow::new(&self.gpu, resolution), None))
        });
        let sampling = &self.sampling(world, view);
        if let Some((glow, made_from)) = &mut glow
            && !(self.may_reuse_glow && made_from.is_some_and(|(old, _)| old.view == *view))
            && made_from.replace((picture, exposure)) != Some((picture, exposure))
        {
            glow.render(commands, sampling, exposure);
        }
        let result = glow.as_ref().map(|(glow, _)| glow.result());
        let frame =
            shading::frame(&self.gpu, (&self.quad, self.format), sampling, exposure, result);
        self.glow = glow;
        frame
    }

    /// A pass with one texture load a pixel and nothing else, as a yardstick.
    pub fn bare_frame(&self) -> Frame {
        let cells = self.gpu.canvas("bare", UVec2::splat(64), wgpu::TextureFormat::Rgba32Uint);
        let textures = &[(Binding::ReadIntegers, &cells)];
        let program = Program { shader: Shader::new("render::bare"), parameters: &[], textures };
        self.quad.prepare(&self.gpu, program, self.format, Quad::WHOLE_TARGET)
    }

    fn picture(&self, world: &World, view: &View) -> Picture {
        Picture {
            view: *view,
            counts: self.clipmap.as_ref().map(|it| (it.version, self.shows_placeholders)),
            memory: world.recall().map(|recall| (recall.version, recall.elapsed_in_blocks)),
        }
    }

    fn sampling<'a>(&'a self, world: &'a World, view: &'a View) -> Sampling<'a> {
        Sampling::new(
            world,
            view,
            self.clipmap.as_ref().and_then(Clipmap::shown),
            self.stamps.as_ref(),
            &self.blanks,
        )
    }

    /// The clipmap for this world and view, made anew if the last one was for another.
    fn clipmap(&mut self, world: &World, view: &View) -> &mut Clipmap {
        let key = ClipmapKey::of(&self.gpu, world, view);
        let old = self.clipmap.take_if(|clipmap| clipmap.key != key);
        self.clipmap.get_or_insert_with(|| {
            let mut clipmap = Clipmap::new(&self.gpu, world, key);
            if let Some(old) = old {
                clipmap.inherit(old);
            }
            clipmap
        })
    }
}
