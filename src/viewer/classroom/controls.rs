//! Small controls that several panels use.

use std::ops::RangeInclusive;

use eframe::egui::{Align, Button, Label, Layout, RichText, Role, Ui, WidgetInfo, vec2};

use crate::life::Size;
use crate::locale::{Language, tr};

/// A number between two buttons, which suit a whiteboard and a finger better than a slider does.
pub fn stepper(
    ui: &mut Ui,
    name: &str,
    value: &mut u32,
    range: RangeInclusive<u32>,
    language: Language,
) {
    ui.horizontal(|ui| {
        let side = ui.spacing().interact_size.y;
        let button = |ui: &mut Ui, sign, id: &str, to: Option<u32>| {
            let to = to.filter(|to| range.contains(to));
            let response =
                ui.add_enabled(to.is_some(), Button::new(sign).min_size(vec2(1.2 * side, side)));
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, to.is_some(), tr!(language, id, name = name))
            });
            to.filter(|_| response.clicked())
        };
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = button(ui, "+", "classroom-more", value.checked_add(1));
            ui.add_sized([1.3 * side, side], Label::new(RichText::new(value.to_string()).strong()));
            let fewer = button(ui, "−", "classroom-fewer", value.checked_sub(1));
            *value = more.or(fewer).unwrap_or(*value);
        });
    });
}

/// The sides of a small grid, and whether its edges wrap.
pub fn grid(ui: &mut Ui, size: &mut Size, wraps: &mut bool, most: u32, language: Language) {
    stepper(ui, &tr!(language, "classroom-columns"), &mut size.width, 1..=most, language);
    stepper(ui, &tr!(language, "classroom-rows"), &mut size.height, 1..=most, language);
    ui.checkbox(wraps, tr!(language, "classroom-wraps"));
}

/// The one button that a panel is about.
pub fn main_button(ui: &mut Ui, text: String) -> bool {
    let size = vec2(ui.available_width(), 1.25 * ui.spacing().interact_size.y);
    ui.add_sized(size, primary(ui, text)).clicked()
}

pub fn primary(ui: &Ui, text: String) -> Button<'static> {
    let visuals = ui.visuals();
    Button::new(RichText::new(text).color(visuals.extreme_bg_color))
        .fill(visuals.selection.stroke.color)
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(ui.spacing().item_spacing.y);
    ui.separator();
    ui.label(RichText::new(title).color(ui.visuals().selection.stroke.color));
}

/// A button that stays down, and that looks like a button when it is up.
pub fn toggle(is_down: bool, text: String) -> Button<'static> {
    Button::selectable(is_down, text).frame_when_inactive(true)
}
