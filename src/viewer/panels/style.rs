//! The interface's colours, type and spacing.

use eframe::egui::style::Widgets;
use eframe::egui::{
    self, Align2, Color32, FontFamily, FontId, Frame, Pos2, RichText, Stroke, TextStyle, Ui, vec2,
};
use glam::DVec2;

use crate::life::Size;
use crate::render::Typeface;
use crate::view::pixels;

pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x6b);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x94, 0x8a);
pub const TEXT: Color32 = Color32::from_rgb(0xe4, 0xe7, 0xee);
pub const WEAK: Color32 = Color32::from_rgb(0x9f, 0xa7, 0xb8);
pub const BAR: Color32 = Color32::from_rgb(0x14, 0x18, 0x22);
pub const INSET: Color32 = Color32::from_rgb(0x09, 0x0b, 0x11);
pub const LINE: Color32 = Color32::from_rgb(0x2c, 0x33, 0x44);
pub const BUTTON: Color32 = Color32::from_rgb(0x26, 0x2d, 0x3d);
pub const HOVERED: Color32 = Color32::from_rgb(0x35, 0x3e, 0x53);
pub const SELECTED: Color32 = Color32::from_rgb(0x48, 0x38, 0x22);
pub const CONTROL_HEIGHT: f32 = 30.0;
/// The gap between what floats over the world and the bars around it.
pub const MARGIN: f32 = 10.0;

pub fn set_style(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    let mut fonts = egui::FontDefinitions::empty();
    for (name, typeface) in [("text", Typeface::Proportional), ("figures", Typeface::Monospace)] {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(typeface.file()).into());
    }
    fonts.families.insert(FontFamily::Proportional, vec!["text".into(), "figures".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["figures".into(), "text".into()]);
    ctx.set_fonts(fonts);
    ctx.all_styles_mut(|style| {
        use TextStyle::{Body, Button, Heading, Small};
        for (kind, size) in [(Body, 14.0), (Button, 14.0), (Small, 12.0), (Heading, 19.0)] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 26.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (BAR, BAR, INSET);
        (visuals.window_stroke.color, visuals.weak_text_color) = (HOVERED, Some(WEAK));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (SELECTED, ACCENT);
        visuals.error_fg_color = ERROR;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        let Widgets { inactive, hovered, active, open, .. } = widgets;
        let fills = [(inactive, BUTTON), (hovered, HOVERED), (active, HOVERED), (open, HOVERED)];
        for (widget, fill) in fills {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            (widget.corner_radius, widget.expansion) = (6.into(), 0.0);
        }
    });
}

/// Whether the window is as narrow as an upright phone.
pub fn is_phone(ctx: &egui::Context) -> bool {
    ctx.viewport_rect().width() < 630.0
}

/// A rectangle of the window, from its top-left pixel and its size in pixels.
pub fn in_points(ui: &Ui, (corner, size): (DVec2, Size)) -> egui::Rect {
    let [corner, size] = [corner, pixels(size)].map(|it| vec2(it.x as f32, it.y as f32));
    egui::Rect::from_min_size(corner.to_pos2(), size) / ui.pixels_per_point()
}

pub fn bar() -> Frame {
    Frame::new().fill(BAR).inner_margin(vec2(8.0, 6.0))
}

/// The frame of a card that floats over the world.
pub fn card() -> Frame {
    bar().stroke(Stroke::new(1.0, HOVERED)).corner_radius(10).inner_margin(vec2(12.0, 8.0))
}

/// An area above the world, whose `pivot` lies at a point of the window.
pub fn floating(id: impl egui::AsIdSalt, pivot: Align2, at: Pos2) -> egui::Area {
    egui::Area::new(egui::Id::unique(id)).pivot(pivot).fixed_pos(at)
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).color(ACCENT).size(15.0));
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> egui::Response {
    ui.label(RichText::new(text).small().color(WEAK))
}

pub fn error(ui: &mut Ui, text: String) {
    // Capitalise it: some messages are lower-case because they also occur within sentences.
    let mut letters = text.chars();
    let text: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    ui.label(RichText::new(text).size(13.0).color(ERROR));
}
