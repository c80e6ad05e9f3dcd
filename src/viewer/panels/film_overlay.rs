//! Paints an overlay with egui: a film's captions and marks, or those of an experiment.

use eframe::egui::{
    self, Align2, Color32, ColorImage, FontId, Rect, StrokeKind, TextureOptions, Ui,
};
use glam::{DVec2, Vec2};

use crate::render::{Mask, Overlay, Pen, Shape, Typeface};

/// `corner` is the pixel of the window at which the overlay's frame begins.
pub fn paint(ui: &Ui, overlay: &Overlay, corner: DVec2, opacity: f32) {
    let (painter, scale) = (ui.painter(), ui.pixels_per_point());
    let points = |pixels: Vec2| egui::vec2(pixels.x, pixels.y) / scale;
    let position = |pixel: Vec2| points(corner.as_vec2() + pixel).to_pos2();
    for &(ref shape, [red, green, blue], own_opacity) in &overlay.0 {
        let colour = Color32::from_rgb(red, green, blue).gamma_multiply(opacity * own_opacity);
        match *shape {
            Shape::Box { middle, size, radius, stroke } => {
                let (rect, radius) =
                    (Rect::from_center_size(position(middle), points(size)), radius / scale);
                match stroke {
                    Some(width) => painter.rect_stroke(
                        rect,
                        radius,
                        (width / scale, colour),
                        StrokeKind::Inside,
                    ),
                    None if 2.0 * radius >= rect.width() => {
                        painter.circle_filled(rect.center(), radius, colour)
                    }
                    None => painter.rect_filled(rect, radius, colour),
                };
            }
            Shape::Text { middle, ref line, typeface, size } => {
                // egui keeps the letters of every size that it has drawn, so a zoom must not make many.
                let size = (2.0 * Pen::new(typeface, size).em()).round().max(1.0) / 2.0 / scale;
                let font = match typeface {
                    Typeface::Proportional => FontId::proportional(size),
                    Typeface::Monospace => FontId::monospace(size),
                };
                painter.text(position(middle), Align2::CENTER_CENTER, line, font, colour);
            }
            Shape::Mask(Mask { corner, texel, size, ref coverage, is_smooth }) => {
                let texels = coverage.iter().map(|&alpha| Color32::from_white_alpha(alpha));
                let image = ColorImage::new([size.x as usize, size.y as usize], texels.collect());
                let filter =
                    if is_smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
                // egui frees the texture after it has drawn this frame.
                let texture = ui.ctx().load_texture("mask", image, filter);
                let rect = Rect::from_min_size(position(corner), points(size.as_vec2() * texel));
                let whole = Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
                painter.image(texture.id(), rect, whole, colour);
            }
        }
    }
}
