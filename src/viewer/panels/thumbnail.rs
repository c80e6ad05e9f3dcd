//! Small pictures of patterns, and the rows of a list that show them.

use eframe::egui::TextureFilter::Nearest;
use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Color32, ColorImage, FontId, Rect, Response, Sense, TextureHandle, TextureOptions, Ui,
    WidgetInfo, pos2, vec2,
};

use super::controls::focus_ring;
use super::style::{self, ACCENT};
use crate::life::Pattern;

/// The side of a small picture, in points.
pub const SIDE: f32 = 56.0;

/// A texture with a pattern's cells in white on a transparent background.
pub struct Thumbnail {
    texture: TextureHandle,
    /// Cells across a texel.
    pub scale: u64,
}

impl Thumbnail {
    /// A larger pattern is shrunk to at most `most_texels` a side.
    pub fn new(ctx: &egui::Context, cells: &Pattern, most_texels: u64) -> Self {
        let frame = cells.bounds().unwrap_or(crate::life::Rect::centred(1, 1));
        let scale = frame.width.max(frame.height).div_ceil(most_texels);
        let size = [frame.width, frame.height].map(|side| side.div_ceil(scale) as usize);
        let mut counts = vec![0u32; size[0] * size[1]];
        for (x, y) in cells.cells() {
            let [column, row] =
                [x - frame.left, y - frame.top].map(|at| (at as u64 / scale) as usize);
            counts[row * size[0] + column] += 1;
        }
        // A lone cell must not vanish among its dead neighbours.
        let shade = |count: u32| match count {
            0 => Color32::TRANSPARENT,
            _ => Color32::WHITE
                .gamma_multiply(0.5 + 0.5 * (count as f32 / (scale as f32).powi(2)).sqrt()),
        };
        let image = ColorImage::new(size, counts.into_iter().map(shade).collect());
        let options = TextureOptions { magnification: Nearest, ..TextureOptions::LINEAR };
        Self { texture: ctx.load_texture("pattern", image, options), scale }
    }

    /// For a square of [`SIDE`] points.
    pub fn small(ctx: &egui::Context, cells: &Pattern) -> Self {
        Self::new(ctx, cells, SIDE as u64 - 6)
    }

    /// Paints it in the middle of a dark square, which must be six points wider than it has texels.
    pub fn paint_inset(&self, ui: &Ui, inset: Rect) {
        ui.painter().rect_filled(inset, 6, style::INSET);
        // A texel must cover a whole number of pixels, or cells would differ in size.
        let scale = ui.pixels_per_point();
        let pixels = ((inset.width() - 6.0) / self.texels().max_elem()).min(9.0) * scale;
        let size = self.texels() * pixels.floor().max(1.0) / scale;
        let corner = ((inset.center() - size / 2.0) * scale).round() / scale;
        self.paint(ui.painter(), Rect::from_min_size(corner, size), ACCENT);
    }

    pub fn texels(&self) -> egui::Vec2 {
        self.texture.resolution_vec2()
    }

    pub fn paint(&self, painter: &egui::Painter, rect: Rect, colour: Color32) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(self.texture.id(), rect, whole, colour);
    }
}

/// A row of a list, which is one button.
pub struct Row<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub is_chosen: bool,
}

impl Row<'_> {
    /// `thumbnail` is made from `cells` when the row first comes into view.
    pub fn show(
        self,
        ui: &mut Ui,
        thumbnail: &mut Option<Thumbnail>,
        cells: impl FnOnce() -> Pattern,
    ) -> Response {
        let (painter, width) = (ui.painter().clone(), ui.available_width());
        let lay_out = |text: &str, size, colour| {
            painter.layout(text.to_owned(), FontId::proportional(size), colour, width - SIDE - 18.0)
        };
        let title = lay_out(self.title, 14.0, if self.is_chosen { ACCENT } else { style::TEXT });
        let text = lay_out(self.text, 12.0, style::WEAK);
        let height = (title.size().y + text.size().y + 2.0).max(SIDE) + 8.0;
        let response = row_button(ui, height, self.title, self.is_chosen);
        let rect = response.rect;
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let inset = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(SIDE, SIDE));
        thumbnail
            .get_or_insert_with(|| Thumbnail::small(ui.ctx(), &cells()))
            .paint_inset(ui, inset);
        let text_corner = inset.right_top() + vec2(10.0, title.size().y + 2.0);
        painter.galley(inset.right_top() + vec2(10.0, 0.0), title, style::TEXT);
        painter.galley(text_corner, text, style::WEAK);
        response
    }
}

/// The background of a row of a list, as wide as there is room for. `name` is for screen readers.
pub fn row_button(ui: &mut Ui, height: f32, name: &str, is_chosen: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let fill = match (is_chosen, response.hovered()) {
        (true, _) => style::SELECTED,
        (false, true) => style::BUTTON,
        (false, false) => Color32::TRANSPARENT,
    };
    ui.painter().rect(rect, 8, fill, focus_ring(&response), egui::StrokeKind::Inside);
    response
}
