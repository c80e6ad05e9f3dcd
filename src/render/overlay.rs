//! The words and marks that go over a picture, as a list of shapes.
//!
//! A recording has them drawn into its frames, on the CPU. The window hands the same list to egui.

use glam::{IVec2, UVec2, Vec2};
use image::{GenericImage, Pixel, Rgba};

use super::{Pen, Typeface};

/// In the order of drawing. Each has its colour, in sRGB, and its opacity.
#[derive(Clone, Default)]
pub struct Overlay(pub Vec<(Shape, [u8; 3], f32)>);

/// Positions and lengths are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle with round corners, or a disc. With a `stroke`, only a band inside its edge.
    Box {
        middle: Vec2,
        size: Vec2,
        radius: f32,
        stroke: Option<f32>,
    },
    /// One line.
    Text {
        middle: Vec2,
        line: String,
        typeface: Typeface,
        size: f32,
    },
    Mask(Mask),
}

/// An image that says how much of each of its texels the colour covers. Its outermost texels are empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    pub corner: Vec2,
    /// The side of a texel.
    pub texel: f32,
    pub size: UVec2,
    /// From 0 to 255, in reading order.
    pub coverage: Vec<u8>,
    /// Whether texels blend into each other.
    pub is_smooth: bool,
}

impl Mask {
    /// From 0 to 1.
    fn coverage_at(&self, pixel: Vec2) -> f32 {
        let read = |at: Vec2| {
            let at = at.as_uvec2().min(self.size - 1);
            f32::from(self.coverage[(at.y * self.size.x + at.x) as usize]) / 255.0
        };
        let at = (pixel - self.corner) / self.texel;
        if !self.is_smooth {
            return read(at);
        }
        let (first, share) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
        let row = |first: Vec2| read(first) * (1.0 - share.x) + read(first + Vec2::X) * share.x;
        row(first) * (1.0 - share.y) + row(first + Vec2::Y) * share.y
    }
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
        let whole = UVec2::from(image.dimensions()).as_vec2();
        let pixels_within = |corner: Vec2, size: Vec2| {
            let low = corner.floor().max(Vec2::ZERO).as_ivec2();
            let high = (corner + size).ceil().min(whole).as_ivec2();
            (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
        };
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
                    for pixel in pixels_within(middle - size / 2.0, size) {
                        let away = (pixel.as_vec2() + 0.5 - middle).abs() - size / 2.0 + radius;
                        let outside = away.max(Vec2::ZERO).length() + away.max_element().min(0.0);
                        let within = |inset: f32| (0.5 + radius - inset - outside).clamp(0.0, 1.0);
                        plot(pixel, within(0.0) - stroke.map_or(0.0, within));
                    }
                }
                Shape::Mask(ref mask) => {
                    for pixel in pixels_within(mask.corner, mask.size.as_vec2() * mask.texel) {
                        plot(pixel, mask.coverage_at(pixel.as_vec2() + 0.5));
                    }
                }
            }
        }
    }
}
