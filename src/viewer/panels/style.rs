//! The interface's colours, type and spacing.

use eframe::egui::{self, Color32, FontId, Frame, RichText, Stroke, TextStyle, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x6b);
pub const TROUBLE: Color32 = Color32::from_rgb(0xff, 0x94, 0x8a);
pub const TEXT: Color32 = Color32::from_rgb(0xe4, 0xe7, 0xee);
pub const FAINT: Color32 = Color32::from_rgb(0x9f, 0xa7, 0xb8);
pub const BAR: Color32 = Color32::from_rgb(0x14, 0x18, 0x22);
pub const WELL: Color32 = Color32::from_rgb(0x09, 0x0b, 0x11);
pub const LINE: Color32 = Color32::from_rgb(0x2c, 0x33, 0x44);
pub const BUTTON: Color32 = Color32::from_rgb(0x26, 0x2d, 0x3d);
pub const HOVERED: Color32 = Color32::from_rgb(0x35, 0x3e, 0x53);
pub const CHOSEN: Color32 = Color32::from_rgb(0x48, 0x38, 0x22);
pub const CONTROL_HEIGHT: f32 = 30.0;

pub fn set_style(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        for (kind, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 19.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 26.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (BAR, BAR, WELL);
        (visuals.window_stroke.color, visuals.weak_text_color) = (HOVERED, Some(FAINT));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (CHOSEN, ACCENT);
        visuals.error_fg_color = TROUBLE;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (widget, fill) in [
            (&mut widgets.inactive, BUTTON),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, HOVERED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            (widget.corner_radius, widget.expansion) = (6.into(), 0.0);
        }
    });
}

/// Whether the window is as narrow as an upright phone.
pub fn is_phone(ui: &Ui) -> bool {
    ui.ctx().viewport_rect().width() < 630.0
}

pub fn bar() -> Frame {
    Frame::new().fill(BAR).inner_margin(vec2(8.0, 6.0))
}

/// For what floats over the picture.
pub fn card() -> Frame {
    bar().stroke(Stroke::new(1.0, HOVERED)).corner_radius(10).inner_margin(vec2(12.0, 8.0))
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).color(ACCENT).size(15.0));
}

pub fn remark(ui: &mut Ui, text: impl Into<String>) -> egui::Response {
    ui.label(RichText::new(text).small().color(FAINT))
}

pub fn complaint(ui: &mut Ui, text: String) {
    // Some also serve in the middle of a sentence.
    let mut letters = text.chars();
    let text: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    ui.label(RichText::new(text).size(13.0).color(TROUBLE));
}
