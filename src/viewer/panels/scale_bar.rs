//! The scale bar in the corner: a line as long as a round number of cells.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Align2, FontId, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::controls::Controls;
use super::style::{self, TEXT};
use crate::locale::tr;

/// In points. The bar is longer only if a single cell is.
const MAX_LENGTH: f64 = 120.0;
const PADDING: egui::Vec2 = vec2(8.0, 5.0);
const TICK: f32 = 5.0;

/// Gives the place that it takes, if it is shown.
pub fn show(ui: &Ui, controls: &Controls) -> Option<egui::Rect> {
    let points_a_cell = controls.summary.view?.camera.zoom / f64::from(ui.pixels_per_point());
    let count = round_down(MAX_LENGTH / points_a_cell);
    let length = (count as f64 * points_a_cell) as f32;
    if length > controls.uncovered.width() / 2.0 {
        return None;
    }
    let at = controls.uncovered.shrink(style::MARGIN).left_bottom();
    let area = style::floating("scale bar", Align2::LEFT_BOTTOM, at);
    let shown = area.interactable(false).fade_in(false).show(ui.ctx(), |ui| {
        let (language, painter) = (controls.language, ui.painter().clone());
        let label = match count {
            ..1_000_000_000_000 => tr!(language, "cells", count),
            _ => tr!(language, "cells", count = language.short_count(count)),
        };
        let text = painter.layout_no_wrap(label, FontId::proportional(12.0), TEXT);
        let size = vec2(length.max(text.size().x), text.size().y + TICK + 1.0) + 2.0 * PADDING;
        let (rect, response) = ui.allocate_exact_size(size, Sense::empty());
        let name = tr!(language, "scale-bar", count);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
        painter.rect_filled(rect, 6, style::BAR.gamma_multiply(0.85));
        painter.galley(rect.min + PADDING, text, TEXT);
        let left = rect.shrink2(PADDING).left_bottom();
        let (right, up) = (left + vec2(length, 0.0), vec2(0.0, -TICK));
        painter.line(vec![left + up, left, right, right + up], Stroke::new(1.5, TEXT));
    });
    Some(shown.response.rect)
}

/// The largest of 1, 2, 5, 10, 20, 50, … that is no more than `most`, and at least 1.
fn round_down(most: f64) -> u64 {
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.take_while(|&count| count as f64 <= most).last().unwrap_or(1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn lengths_are_round_numbers() {
        assert_eq!([0.2, 4.9, 5.0, 199.0, 2e7].map(super::round_down), [1, 2, 5, 100, 20_000_000]);
    }
}
