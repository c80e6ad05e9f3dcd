//! Says where the fragment passes find a pixel's counts and its past: the parameters of
//! `shaders/render/counts.wgsl` and `recall.wgsl`.
//!
//! Positions are made relative to the view in f64 here, so that the shaders' f32s stay small.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3, Vec4};

use super::clipmap::Shown;
use super::clipmap_level::ClipmapLevel;
use super::quad::Quad;
use super::stage::Stage;
use crate::engine::{StampMap, Texels};
use crate::gpu::Shader;
use crate::gpu::kernel::Binding;
use crate::view::{Mode, Point, View, pixels};
use crate::world::{Watch, World};

/// Stripes are too wide to beat against the pixels by the end of these zooms.
const NOTCH_FADE_ZOOM: Range<f64> = 1.12..1.5;

/// Above level 0, a texel is at most so many pixels wide, unless it stands in for a finer level.
const LARGEST_TEXEL: f64 = 1.25;

/// The values of `FILTER` in `counts.wgsl`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    Sharp,
    Notched,
    Softened,
    Bilinear,
    Aligned,
}

/// Textures to bind where a view has nothing to read.
pub struct Blanks {
    pub filtered: wgpu::TextureView,
    pub integers: wgpu::TextureView,
}

/// How one frame reads its world.
pub struct Sampling<'a> {
    pub world: &'a World,
    pub view: &'a View,
    stage: Stage,
    /// The view in the stage's units, as are all levels and positions here.
    local: View,
    shown: Option<Shown<'a>>,
    /// The whole grid's change map.
    stamps: Option<&'a StampMap>,
    blanks: &'a Blanks,
    /// The view's top-left corner, from the stage's.
    top_left: DVec2,
}

impl<'a> Sampling<'a> {
    /// No pass reads the change map with pixels of a smaller side.
    pub const FINEST_RECALL: u32 = 2;

    pub fn new(
        world: &'a World,
        view: &'a View,
        shown: Option<Shown<'a>>,
        stamps: Option<&'a StampMap>,
        blanks: &'a Blanks,
    ) -> Self {
        let stage = Stage::of(world, view);
        let local = stage.local(view);
        let top_left = local.camera.cell_from_pixel(DVec2::ZERO, view.size) - Point::ORIGIN;
        // A picture of one pixel a cell stays crisp wherever it is panned to.
        let snap = if view.look.mode == Mode::Plain { 0.0 } else { 1.0 - drift(view, 0) };
        let top_left = top_left.lerp((top_left + 0.5).floor(), snap);
        Self { world, view, stage, local, shown, stamps, blanks, top_left }
    }

    /// Whether the view is drawn from single cells.
    fn shows_cells(&self) -> bool {
        self.shown.is_some_and(|shown| shown.fine.level == 0)
    }

    /// Whether those also say how recently each changed.
    pub fn shows_cell_detail(&self) -> bool {
        self.shown.is_some_and(|shown| shown.fine.content.detail.is_some())
    }

    /// The zoom that would give the picture's grain. It is less than the camera's while a coarse level
    /// stands in.
    pub fn grain_zoom(&self) -> f64 {
        let zoom = self.view.camera.zoom * (self.largest_zoom() / self.local.camera.zoom).min(1.0);
        let faintest = 0.5f64.powi(Texels::FAINTEST_LEVEL as i32);
        if self.world.is_on_hashlife() { zoom.max(faintest) } else { zoom }
    }

    /// The greatest zoom that the fine level is meant for.
    fn largest_zoom(&self) -> f64 {
        let level = self.shown.map(|shown| shown.fine.level).filter(|&level| level > 0);
        level.map_or(f64::INFINITY, |level| LARGEST_TEXEL / f64::from(1u32 << level))
    }

    fn is_enlarged(&self) -> bool {
        self.largest_zoom() < self.local.camera.zoom
    }

    /// Two corners of the grid, in pixels.
    fn grid_rectangle(&self) -> [DVec2; 2] {
        let (zoom, grid) = (self.local.camera.zoom, self.stage.area().size().as_dvec2());
        // A grid that is thinner than a pixel must not vanish between its borders.
        let swell = (1.0 - grid * zoom / 2.0).max(DVec2::ZERO) * f64::from(zoom < 1.0);
        [-self.top_left * zoom - swell, (grid - self.top_left) * zoom + swell]
    }

    /// In clip space: a bounded grid with `margin` pixels around it, or all of the open plane.
    pub fn cover(&self, margin: f64) -> [Vec2; 2] {
        if !self.world.has_visible_edges() {
            return Quad::WHOLE_TARGET;
        }
        let [low, high] = self.grid_rectangle();
        [low - margin, high + margin].map(|pixel| {
            let clip = 2.0 * pixel.round() / pixels(self.view.size) - 1.0;
            clip.clamp(DVec2::NEG_ONE, DVec2::ONE).as_vec2() * Vec2::new(1.0, -1.0)
        })
    }

    /// The part of the grid that is in view, in pixels.
    pub fn visible_rectangle(&self) -> [DVec2; 2] {
        self.grid_rectangle().map(|corner| corner.clamp(DVec2::ZERO, pixels(self.view.size)))
    }

    /// A shader that imports `counts.wgsl`.
    pub fn shader(&self, name: &'static str) -> Shader {
        self.shader_with(name, self.filter().0)
    }

    /// The same, for a pass that need not keep single cells sharp.
    pub fn blurring_shader(&self, name: &'static str) -> Shader {
        self.shader_with(name, if self.shows_cells() { Filter::Bilinear } else { Filter::Softened })
    }

    fn shader_with(&self, name: &'static str, filter: Filter) -> Shader {
        let blends = self.shown.is_some_and(|shown| shown.coarse.is_some());
        let is_packed = self.shown.is_some_and(|shown| shown.fine.is_packed());
        Shader::new(name)
            .with_number("FILTER", filter as u32)
            .with_flag("BLENDS", blends)
            .with_flag("IS_PACKED", is_packed)
    }

    /// The bindings of `counts.wgsl`.
    pub fn levels(&self) -> [(Binding, &'a wgpu::TextureView); 2] {
        [self.shown.map(|shown| shown.fine), self.shown.and_then(|shown| shown.coarse)].map(
            |level| match level {
                Some(level) if level.is_packed() => (Binding::ReadIntegers, &level.texture),
                Some(level) => (Binding::ReadFiltered, &level.texture),
                None => (Binding::ReadFiltered, &self.blanks.filtered),
            },
        )
    }

    /// The `Counts` of `counts.wgsl`, for a target whose pixels are `pixel_side` of the view's.
    pub fn counts(&self, pixel_side: u32) -> [Vec4; 5] {
        let Some(Shown { fine, coarse, blend }) = self.shown else {
            let fraction = self.top_left.fract_gl().as_vec2();
            let zoom = pair(fraction, Vec2::new(self.local.camera.zoom as f32, 0.0));
            return [
                Vec4::ZERO,
                Vec4::ZERO,
                self.grid_corners(),
                zoom,
                Vec4::W * pixel_side as f32,
            ];
        };
        let zoom = self.local.camera.zoom;
        [
            self.mapping(fine),
            coarse.map_or(Vec4::ZERO, |coarse| self.mapping(coarse)),
            self.grid_corners(),
            pair(self.top_left.fract_gl().as_vec2(), DVec2::new(zoom, self.filter().1).as_vec2()),
            Vec4::new(
                (zoom * f64::from(1u32 << fine.level) / 2.0) as f32,
                (1.0 - blend) / fine.full(),
                coarse.map_or(0.0, |coarse| blend / coarse.full()),
                pixel_side as f32,
            ),
        ]
    }

    fn grid_corners(&self) -> Vec4 {
        let far = DVec2::splat(1e6);
        let [low, high] = self.grid_rectangle().map(|corner| corner.clamp(-far, far).as_vec2());
        pair(low, high)
    }

    fn mapping(&self, level: &ClipmapLevel) -> Vec4 {
        let cells = level.size.as_dvec2() * f64::from(1u32 << level.level);
        // Whole laps of the texture change nothing, and would cost precision.
        let laps = (self.top_left.max(DVec2::ZERO) / cells).floor();
        if level.is_packed() {
            return pair((self.top_left.floor() - laps * cells).as_vec2(), cells.as_vec2());
        }
        let scale = (self.local.camera.zoom * cells).recip();
        pair((self.top_left / cells - laps).as_vec2(), scale.as_vec2())
    }

    /// The filter for the fine level, and half the distance between its reads, in pixels.
    fn filter(&self) -> (Filter, f64) {
        let (view, level) = (&self.local, self.shown.map_or(0, |shown| shown.fine.level));
        let texel_pixels = view.camera.zoom * f64::from(1u32 << level);
        if level == 0 {
            let needed = drift(view, 0) * (1.0 - progress(texel_pixels, NOTCH_FADE_ZOOM));
            let is_aligned = texel_pixels.fract() == 0.0
                && (self.top_left * texel_pixels).fract() == DVec2::ZERO
                && self.shown.is_some_and(|shown| shown.fine.is_packed());
            let sharp = if is_aligned { Filter::Aligned } else { Filter::Sharp };
            let filter = if needed > 0.0 { Filter::Notched } else { sharp };
            return (filter, 0.5 * texel_pixels * needed);
        }
        // At 0.3 texels the grain of a soup is the same at every offset.
        let texels = 0.15 * f64::from(level.min(2));
        // It is gone where this level takes over from the finer one, so that nothing jumps there.
        let needed = if self.is_enlarged() { 1.0 } else { 1.0 - progress(texel_pixels, 1.1..1.23) };
        // Plain frames are data: when pixels and texels are the same size, they stay apart.
        let allowed = if view.look.mode == Mode::Plain { drift(view, level) } else { 1.0 };
        (Filter::Softened, texels * texel_pixels * needed * allowed)
    }

    /// What `recall.wgsl` needs for a target whose pixels are `pixel_side` of the view's: its
    /// `Recall`, its binding, and whether it blends two layers.
    pub fn recall(&self, pixel_side: u32) -> ([Vec4; 4], (Binding, &'a wgpu::TextureView), bool) {
        let Some((recall, map)) = self.world.recall().zip(self.stamps) else {
            let nothing = [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE];
            return (nothing, (Binding::ReadIntegers, &self.blanks.integers), false);
        };
        let zoom = self.view.camera.zoom;
        let finest = stamp_level(zoom, pixel_side) - f64::from(map.level);
        let octaves = finest.clamp(0.0, f64::from(map.layers - 1));
        let (layer, blend) = (octaves as u32, octaves.fract() as f32);
        let corner = self.stage.on_plane(self.stage.area());
        let unit = (1u64 << self.stage.unit_level) as f64;
        let top_left =
            Point::corners(corner)[0] + self.top_left * unit - Point::corners(map.place)[0];
        let side_of = |layer: u32| (1u64 << (map.level + layer)) as f64;
        let mapping = |layer: u32| {
            let rest =
                Vec2::new((1.0 / (zoom * side_of(layer))) as f32, map.first_column(layer) as f32);
            pair((top_left / side_of(layer)).as_vec2(), rest)
        };
        let last = (DVec2::new(map.place.width as f64, map.place.height as f64) / side_of(layer))
            .ceil()
            - 1.0;
        let now = map.now.bits();
        // However fast the world goes, a trail lasts for some checks.
        let lifetime = afterglow_lifetime(zoom).max(2.0 * map.interval as f32);
        let times = Vec3::new(
            Watch::SHORTEST_INTERVAL as f32,
            lifetime,
            recall.elapsed_in_blocks.max(1) as f32,
        );
        let parameters = [
            mapping(layer),
            mapping(layer + 1),
            pair(last.as_vec2(), Vec2::new((now >> 16) as f32, (now & 0xffff) as f32)),
            Vec4::from((blend, times / map.tick as f32)),
        ];
        (parameters, (Binding::ReadIntegers, &map.texture), blend > 0.0)
    }
}

/// The level of the blocks of a change map that suit pixels of this side. A fraction blends in the next.
pub fn stamp_level(zoom: f64, pixel_side: u32) -> f64 {
    (f64::from(pixel_side) / zoom).log2() + 0.25
}

/// The generations in which an afterglow falls to 1/e. It is longer from far off, so that a glider's
/// trail is some tens of pixels long at any zoom.
fn afterglow_lifetime(zoom: f64) -> f32 {
    (60.0 * zoom.powf(-0.7)).clamp(24.0, 1200.0) as f32
}

/// How far texels and pixels get out of step across the view: from 0 where they are the same size,
/// to 1 where it is a pixel or more.
fn drift(view: &View, level: u32) -> f64 {
    let texel_pixels = view.camera.zoom * f64::from(1u32 << level);
    ((texel_pixels - 1.0).abs() * f64::from(view.size.width.max(view.size.height))).min(1.0)
}

/// How far a zoom is through a range, from 0 to 1.
pub fn progress(zoom: f64, range: Range<f64>) -> f64 {
    ((zoom / range.start).ln() / (range.end / range.start).ln()).clamp(0.0, 1.0)
}

pub fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::new(first.x, first.y, second.x, second.y)
}
