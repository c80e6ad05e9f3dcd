//! The words and marks that go over a picture, as a list of shapes.
//!
//! A recording has them drawn into its frames, on the CPU. The window hands the same list to egui.

use glam::{IVec2, Vec2};
use image::{GenericImage, Pixel, Rgba};

use super::{Pen, Typeface};

/// In the order of drawing. Each has its colour, in sRGB, and its opacity.
#[derive(Clone, Default)]
pub struct Overlay(pub Vec<(Shape, [u8; 3], f32)>);

/// Positions and lengths are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle with round corners, or a disc. With a `stroke`, only a band inside its edge.
    Box { middle: Vec2, size: Vec2, radius: f32, stroke: Option<f32> },
    /// One line.
    Text { middle: Vec2, line: String, typeface: Typeface, size: f32 },
}

impl Shape {
    pub fn disc(middle: Vec2, radius: f32) -> Self {
        Self::Box { middle, size: Vec2::splat(2.0 * radius), radius, stroke: None }
    }
}

impl Overlay {
    /// Adds white lines on a dark panel, so that they read over any picture.
    pub fn add_panel(&mut self, pen: &Pen, lines: Vec<String>, middle: Vec2, opacity: f32) {
        let (extent, Pen { typeface, size, .. }) = (pen.extent(&lines), pen);
        let (padded, radius) = (extent + 0.9 * size, 0.25 * size);
        let panel = Shape::Box { middle, size: padded, radius, stroke: None };
        self.0.push((panel, [8; 3], 0.86 * opacity));
        for (row, line) in lines.into_iter().enumerate() {
            let down = (size - extent.y) / 2.0 + Pen::PITCH * size * row as f32;
            let middle = middle + Vec2::Y * down;
            let text = Shape::Text { middle, line, typeface: *typeface, size: *size };
            self.0.push((text, [255; 3], opacity));
        }
    }

    pub fn draw(&self, image: &mut impl GenericImage<Pixel = Rgba<u8>>) {
        for &(ref shape, [red, green, blue], opacity) in &self.0 {
            let mut plot = |pixel: IVec2, coverage: f32| {
                // A negative coordinate wraps to one that is out of range as well.
                let (x, y) = pixel.as_uvec2().into();
                let alpha = (255.0 * opacity * coverage).round() as u8;
                if alpha > 0 && image.in_bounds(x, y) {
                    let mut pixel = image.get_pixel(x, y);
                    let is_opaque = pixel[3] == u8::MAX;
                    pixel.blend(&Rgba([red, green, blue, alpha]));
                    // Blending rounds down, which must not make a hole in an opaque pixel.
                    pixel[3] |= u8::from(is_opaque);
                    image.put_pixel(x, y, pixel);
                }
            };
            match *shape {
                Shape::Text { middle, ref line, typeface, size } => {
                    Pen::new(typeface, size).write(line, middle, plot)
                }
                Shape::Box { middle, size, radius, stroke } => {
                    let low = (middle - size / 2.0).floor().max(Vec2::ZERO).as_ivec2();
                    let high = (middle + size / 2.0).ceil().as_ivec2();
                    for y in low.y..high.y {
                        for pixel in (low.x..high.x).map(|x| IVec2::new(x, y)) {
                            let away = (pixel.as_vec2() + 0.5 - middle).abs() - size / 2.0 + radius;
                            let outside =
                                away.max(Vec2::ZERO).length() + away.max_element().min(0.0);
                            let within =
                                |inset: f32| (0.5 + radius - inset - outside).clamp(0.0, 1.0);
                            plot(pixel, within(0.0) - stroke.map_or(0.0, within));
                        }
                    }
                }
            }
        }
    }
}
