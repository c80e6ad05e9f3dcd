//! The classroom's colours and style: dark on white, to be read from the back of a room.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Color32, Stroke, TextStyle, Ui, Visuals, vec2};

pub const INK: Color32 = Color32::from_gray(20);
pub const PAPER: Color32 = Color32::WHITE;
pub const RIGHT: Color32 = Color32::from_rgb(0, 115, 60);
pub const WRONG: Color32 = Color32::from_rgb(200, 30, 30);
pub const FOCUS: Color32 = Color32::from_rgb(0, 90, 190);

/// Dark on white, with text that grows with the window.
pub fn dress(ui: &mut Ui, scale: f32) {
    let style = ui.style_mut();
    style.visuals = Visuals::light();
    style.visuals.override_text_color = Some(INK);
    style.visuals.weak_text_color = Some(Color32::from_gray(85));
    style.visuals.selection.bg_fill = Color32::from_rgb(190, 220, 255);
    style.visuals.selection.stroke.color = FOCUS;
    style.visuals.widgets.inactive.weak_bg_fill = PAPER;
    style.visuals.widgets.inactive.bg_fill = PAPER;
    style.visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, Color32::from_gray(170));
    style.visuals.widgets.inactive.fg_stroke = Stroke::new(1.5 * scale, Color32::from_gray(90));
    for (text, font) in &mut style.text_styles {
        font.size = scale * if *text == TextStyle::Heading { 20.0 } else { 15.0 };
    }
    let spacing = &mut style.spacing;
    spacing.scroll =
        ScrollStyle { bar_width: 7.0 * scale, foreground_color: true, ..ScrollStyle::solid() };
    (spacing.item_spacing, spacing.button_padding) =
        (vec2(6.0, 5.0) * scale, vec2(8.0, 3.0) * scale);
    (spacing.interact_size, spacing.icon_spacing) = (vec2(24.0, 24.0) * scale, 6.0 * scale);
    (spacing.icon_width, spacing.icon_width_inner) = (18.0 * scale, 11.0 * scale);
}
