//! One level of detail of the part of the grid that is in view, in a texture that wraps around.
//!
//! A texel holds the shares of its block's cells that are live and active, as
//! `shaders/render/counts.wgsl` lists them.

use glam::UVec2;
use wgpu::TextureFormat;

use super::pages::Pages;
use crate::gpu::{Area, Gpu};

/// What all the pages of a level were counted from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Content {
    /// The world's. `None` for a placeholder, whose pages can be of any.
    pub revision: Option<u64>,
    /// For level 0, where a cell is more than live or active. Without it, that level is *packed*: bits
    /// are many times quicker to write and to filter.
    pub detail: Option<CellDetail>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellDetail {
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
}

impl ClipmapLevel {
    /// From this level on, a block has more cells than eight bits can count.
    pub const FIRST_FLOAT_LEVEL: u32 = 4;

    pub fn new(gpu: &Gpu, size: UVec2, level: u32, content: Content) -> Self {
        let format = Self::format(level, content);
        let blocks_a_texel = if format == TextureFormat::R32Uint { 8 } else { 1 };
        let texture = gpu.canvas("clipmap level", size.with_x(size.x / blocks_a_texel), format);
        Self { texture, size, level, content, pages: Pages::new(level, size) }
    }

    /// Eight bits are much the faster to filter on a software adapter.
    pub fn format(level: u32, content: Content) -> TextureFormat {
        match level {
            0 if content.detail.is_none() => TextureFormat::R32Uint,
            ..Self::FIRST_FLOAT_LEVEL => TextureFormat::Rgba8Unorm,
            _ => TextureFormat::Rgba16Float,
        }
    }

    /// What a texel holds for a share of 1. Floats are scaled up, so that a glider in a block of
    /// millions of cells is not rounded to nothing.
    pub fn full(&self) -> f32 {
        if self.level < Self::FIRST_FLOAT_LEVEL { 1.0 } else { 16384.0 }
    }

    /// Uses the texture for another level of the same format, or for other content.
    pub fn reset(&mut self, level: u32, content: Content) {
        (self.level, self.content, self.pages) = (level, content, Pages::new(level, self.size));
    }

    pub fn is_packed(&self) -> bool {
        self.texture.texture().format() == TextureFormat::R32Uint
    }

    pub fn holds(&self, cells: Area) -> bool {
        self.pages.hold(cells, 0)
    }
}
