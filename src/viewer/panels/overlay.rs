//! What the editor draws over the cells: a preview of the pattern in hand, the selection and the
//! cursor.

use std::sync::Arc;

use eframe::egui::{self, Color32, Painter, StrokeKind, Ui, vec2};

use super::style;
use super::thumbnail::Thumbnail;
use crate::life::{Pattern, Rect};
use crate::view::Point;
use crate::viewer::Summary;
use crate::viewer::editor::HeldPattern;

/// The overlay's colour. It is in no palette, and shows on both dark and light backgrounds.
const COLOUR: Color32 = Color32::from_rgb(0xff, 0x5f, 0xc8);
/// The greatest width or height of the preview's texture.
const MAX_PREVIEW_TEXELS: f64 = 2048.0;

#[derive(Default)]
pub struct Overlay {
    /// The cells in hand, the size limit that their texture was made for, and that texture.
    preview: Option<(Arc<Pattern>, u64, Thumbnail)>,
}

impl Overlay {
    pub fn paint(&mut self, ui: &Ui, summary: &Summary) {
        let (Some(view), editor) = (summary.view, summary.editor) else { return };
        let pane = summary.pane.map_or(ui.clip_rect(), |pane| style::in_points(ui, pane));
        let painter = &ui.painter_at(pane);
        let (grid, scale) = (summary.now.entry.topology.grid(), f64::from(ui.pixels_per_point()));
        let point = |x: i64, y: i64| {
            let at = view.camera.pixel_from_cell(Point::of_cell((x, y)), view.size) / scale;
            egui::pos2(at.x as f32, at.y as f32)
        };
        let on_screen = |rect: Rect| {
            egui::Rect::from_min_max(point(rect.left, rect.top), point(rect.right(), rect.bottom()))
        };
        if let Some(selection) = editor.selection.rect {
            outline(painter, on_screen(selection), COLOUR.gamma_multiply(0.16));
        }
        // A texel smaller than a pixel can be missed by sampling, so the texture shrinks with the
        // zoom.
        let texels = |held: &HeldPattern| {
            let side = held.frame().width.max(held.frame().height) as f64;
            let texels_a_cell = view.camera.zoom.min(1.0).log2().floor().exp2();
            (side * texels_a_cell).ceil().min(MAX_PREVIEW_TEXELS) as u64
        };
        self.preview.take_if(|(cells, most, _)| {
            let is_current =
                |held: &HeldPattern| Arc::ptr_eq(&held.cells, cells) && texels(held) == *most;
            !editor.held.as_ref().is_some_and(is_current)
        });
        let Some(cursor) = editor.cursor else { return };
        if let Some(held) = &editor.held {
            let (.., preview) = self.preview.get_or_insert_with(|| {
                let picture = Thumbnail::new(ui.ctx(), &held.cells, texels(held));
                (held.cells.clone(), texels(held), picture)
            });
            let rect = on_screen(held.landing(cursor, grid));
            let texel = (view.camera.zoom / scale) as f32 * preview.scale as f32;
            outline(painter, rect, COLOUR.gamma_multiply(0.08));
            let covered = egui::Rect::from_min_size(rect.min, preview.texels() * texel);
            preview.paint(painter, covered, COLOUR.gamma_multiply(0.8));
        } else if (editor.is_keyboard_cursor || (!editor.pans() && view.camera.zoom >= 4.0))
            && grid.is_none_or(|grid| grid.contains(Rect::of_cell(cursor)))
        {
            outline(painter, on_screen(Rect::of_cell(cursor)), Color32::TRANSPARENT);
        }
    }
}

/// Outlines a rectangle, enlarged to five points if it would be too small to see.
fn outline(painter: &Painter, rect: egui::Rect, fill: Color32) {
    let rect = rect.expand2((vec2(5.0, 5.0) - rect.size()).max(egui::Vec2::ZERO) / 2.0);
    let visible = rect.intersect(painter.clip_rect().expand(8.0));
    painter.rect(visible, 0, fill, (1.5, COLOUR), StrokeKind::Outside);
}
