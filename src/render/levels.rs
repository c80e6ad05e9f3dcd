//! Chooses the levels of detail for a view. A texel of level n stands for 2^n cells a side.

use glam::{DVec2, UVec2};

use super::pages::Pages;
use crate::gpu::Area;
use crate::life::Size;
use crate::view::{Point, View, pixels};

/// Zooming out, a level has faded into the next by this share of the octave. Ending early keeps
/// texels from being much smaller than pixels, which would shimmer and cost more to paint.
const FADE_OCTAVES: f64 = 0.7;

/// Level 0 stands alone for this share of the octave.
const LEVEL_0_OCTAVES: f64 = 0.35;

/// The levels of detail that a view needs, and the part of the grid that it shows.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    pub fine: u32,
    /// How much of level `fine + 1` is mixed in, from 0 to 1.
    pub blend: f32,
    /// The cells that any pixel depends on, if there are any.
    pub visible: Option<Area>,
}

impl Levels {
    /// The view is [local](super::stage::Stage::local) to a `stage` of this size. `texture_size` is the size
    /// of the texture that will hold a level.
    pub fn choose(view: &View, stage: UVec2, texture_size: UVec2) -> Self {
        let grid = stage.as_dvec2();
        let octaves = (-view.camera.zoom.log2()).clamp(0.0, top_level(stage).into());
        let (mut fine, mut blend) = (octaves as u32, octaves.fract() / FADE_OCTAVES);
        if fine == 0 {
            // Level 0 is read with a filter two cells wide, which serves until later.
            blend = ((octaves - LEVEL_0_OCTAVES) / (FADE_OCTAVES - LEVEL_0_OCTAVES)).max(0.0);
        }
        // Less than this is lost in eight bits of colour.
        if blend < 1e-3 {
            blend = 0.0;
        }
        loop {
            let span = (pixels(view.size) / view.camera.zoom).min(grid) / f64::from(1 << fine);
            let whole = grid / f64::from(1 << fine);
            let fits =
                (span + f64::from(SLACK_TEXELS)).min(whole).cmple(texture_size.as_dvec2()).all();
            if blend < 1.0 && fits {
                break;
            }
            (fine, blend) = (fine + 1, 0.0);
        }
        // Filtering reaches past the edge of the view, and so does the search for lone blocks.
        let reach = f64::from(REACH_TEXELS << fine);
        let at = |pixel| view.camera.cell_from_pixel(pixel, view.size) - Point::ORIGIN;
        let min = (at(DVec2::ZERO) - reach).floor().clamp(DVec2::ZERO, grid).as_uvec2();
        let max = (at(pixels(view.size)) + reach).ceil().clamp(DVec2::ZERO, grid).as_uvec2();
        let visible = min.cmplt(max).all().then_some(Area { min, max });
        Self { fine, blend: blend as f32, visible }
    }

    pub fn coarse(self) -> u32 {
        self.fine + u32::from(self.blend > 0.0)
    }

    pub fn all(self) -> std::ops::RangeInclusive<u32> {
        self.fine..=self.coarse()
    }
}

/// A view is rounded out to whole pages of its coarse level, and filtering reaches a little further.
const SLACK_TEXELS: u32 = 2 * (128 + REACH_TEXELS) + 4;
const REACH_TEXELS: u32 = 12;

/// The level at which the whole grid is one texel.
pub fn top_level(stage: UVec2) -> u32 {
    stage.max_element().next_power_of_two().ilog2()
}

/// The size of a texture that holds any one level of any view of this size.
pub fn texture_size(viewport: Size, stage: UVec2, max_side: u32) -> UVec2 {
    let page = Pages::side(0);
    let side = |pixels: u32, cells: u32| {
        let texels = (f64::from(pixels) * FADE_OCTAVES.exp2()) as u32 + 1 + SLACK_TEXELS;
        texels.min(cells).next_multiple_of(page).min(max_side / page * page)
    };
    UVec2::new(side(viewport.width, stage.x), side(viewport.height, stage.y))
}
