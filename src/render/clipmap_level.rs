//! One level of detail of the part of the grid that is in view, in a texture that wraps around.
//!
//! A texel holds the shares of its block's cells that are live and active, as
//! `shaders/render/counts.wgsl` lists them.

use glam::UVec2;
use wgpu::TextureFormat;

use super::pages::Pages;
use super::quad::Quad;
use crate::engine::Texels;
use crate::gpu::{Area, Gpu};

/// What all the pages of a level were counted from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Content {
    /// The world's. `None` for a placeholder, whose pages can be of any.
    pub revision: Option<u64>,
    /// For level 0, where a cell is more than live or active. Without it, that level is *packed*: bits
    /// are many times quicker to write and to filter.
    pub detail: Option<DetailKey>,
}

/// What the texels of single cells depend on, besides those cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DetailKey {
    /// The version of the world's memory, if it has a map of single cells.
    pub memory: Option<u64>,
    /// As in the view.
    pub transition: f32,
}

pub struct ClipmapLevel {
    pub texture: wgpu::TextureView,
    /// In blocks.
    pub size: UVec2,
    pub level: u32,
    pub content: Content,
    pub pages: Pages,
    /// For painting it from the count pyramid.
    pub quad: Quad,
}

impl ClipmapLevel {
    /// From this level on, a block has more cells than eight bits can count.
    pub const FIRST_FLOAT_LEVEL: u32 = 4;

    pub fn new(gpu: &Gpu, size: UVec2, level: u32, content: Content) -> Self {
        let format = Self::format(level, content);
        let blocks_a_texel = if format == TextureFormat::R32Uint { 8 } else { 1 };
        let texture = gpu.canvas("clipmap level", size.with_x(size.x / blocks_a_texel), format);
        Self { texture, size, level, content, pages: Pages::new(level, size), quad: Quad::new(gpu) }
    }

    /// Eight bits are much the faster to filter on a software adapter.
    pub fn format(level: u32, content: Content) -> TextureFormat {
        match level {
            0 if content.detail.is_none() => TextureFormat::R32Uint,
            ..Self::FIRST_FLOAT_LEVEL => TextureFormat::Rgba8Unorm,
            _ => TextureFormat::Rgba16Float,
        }
    }

    /// What a texel holds for a share of 1.
    pub fn full(&self) -> f32 {
        if self.level < Self::FIRST_FLOAT_LEVEL { 1.0 } else { Texels::FULL_FLOAT }
    }

    /// Uses the texture for another level of the same format, or for other content.
    pub fn reset(&mut self, level: u32, content: Content) {
        (self.level, self.content, self.pages) = (level, content, Pages::new(level, self.size));
    }

    /// Cuts some cells where the texture wraps around. Gives each piece, and its blocks' place in the
    /// texture.
    pub fn pieces(&self, cells: Area) -> impl Iterator<Item = (Area, Area)> + use<> {
        let (size, level) = (self.size, self.level);
        let blocks = cells.in_blocks(UVec2::splat(1 << level));
        let laps = blocks.in_blocks(size);
        let corners = (laps.min.y..laps.max.y)
            .flat_map(move |y| (laps.min.x..laps.max.x).map(move |x| UVec2::new(x, y) * size));
        corners.map(move |corner| {
            let (min, max) = (blocks.min.max(corner), blocks.max.min(corner + size));
            (
                Area { min: min << level, max: cells.max.min(max << level) },
                Area { min: min - corner, max: max - corner },
            )
        })
    }

    pub fn is_packed(&self) -> bool {
        self.texture.texture().format() == TextureFormat::R32Uint
    }

    pub fn holds(&self, cells: Area) -> bool {
        self.pages.hold(cells, 0)
    }
}
