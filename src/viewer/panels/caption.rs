//! A tour's caption, large enough for the back of a room.

use eframe::egui::{self, Align2, Color32, vec2};

pub fn caption(ctx: &egui::Context, text: &str) {
    let screen = ctx.viewport_rect();
    let font = egui::FontId::proportional((screen.height() / 26.0).round().max(14.0));
    let painter = ctx.layer_painter(egui::LayerId::background());
    let galley = painter.layout(text.to_owned(), font, Color32::WHITE, 0.85 * screen.width());
    let place = Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, screen.height() / 16.0), galley.size());
    painter.rect_filled(place.expand(screen.height() / 60.0), 8, Color32::from_black_alpha(225));
    painter.galley(place.min, galley, Color32::WHITE);
}
