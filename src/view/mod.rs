//! How a world is to be seen: from where, and in which colours.
//!
//! A [`View`] is a [`Camera`], a size in pixels and a [`Look`], which is a colour [`Mode`] and a
//! [`Palette`]. These are plain values, which the renderer draws by and which saved worlds,
//! settings and recordings hold. This folder uses only `life`, and touches no device.

mod camera;
mod look;
mod palette;
mod panes;
mod point;

pub use camera::{Camera, pixels};
pub use look::{Look, Mode};
pub use palette::Palette;
pub use panes::Panes;
pub use point::Point;

use std::time::Duration;

use glam::DVec2;

use crate::life::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub camera: Camera,
    /// The target's size in pixels.
    pub size: Size,
    pub look: Look,
    /// How far the cells are on their way to the next generation, from 0 to 1.
    pub transition: f32,
}

impl View {
    /// The longest that cells take to swell or fade.
    pub const TRANSITION: Duration = Duration::from_millis(400);

    /// A view of exactly one generation.
    pub fn new(camera: Camera, size: Size, look: Look) -> Self {
        Self { camera, size, look, transition: 0.0 }
    }

    /// A part of it, from a pixel on, as a view of its own.
    pub fn cropped(self, corner: DVec2, size: Size) -> Self {
        let center = self.camera.cell_from_pixel(corner + pixels(size) / 2.0, self.size);
        Self { camera: Camera { center, ..self.camera }, size, ..self }
    }

    /// The view when `share` has passed of a generation that lasts `secs`. Cells hold still at first,
    /// and have become the next generation's when that begins.
    pub fn during(self, share: f64, secs: f64) -> Self {
        let moving = (Self::TRANSITION.as_secs_f64() / secs).min(1.0);
        let time = (1.0 - (1.0 - share) / moving).clamp(0.0, 1.0);
        Self { transition: (time * time * (3.0 - 2.0 * time)) as f32, ..self }
    }

    /// The transition as it is drawn. Cells that are too small to see do not move, and nor do those
    /// of a mode that is meant as data or for print.
    pub fn shown_transition(&self) -> f32 {
        let visibility = (self.camera.zoom - 3.0).clamp(0.0, 1.0) as f32;
        if self.look.mode.is_two_tone() { 0.0 } else { self.transition * visibility }
    }
}
