//! The bar at the top: tools, undo, the view and the tour.

use eframe::egui::{self, Ui};

use super::controls::{Button, Controls, Variant};
use super::style;
use crate::locale::tr;
use crate::viewer::action::Action;
use crate::viewer::editor::Tool;

/// The window widths from which the tools, and then the other buttons, show their names.
const NAMES_FROM: [f32; 2] = [854.0, 1244.0];
/// The room that the tour's button needs to show its name.
const NAMED_TOUR_WIDTH: f32 = 84.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let is_recording = controls.summary.recorded.is_some();
    let width = ui.available_width() - if is_recording { 130.0 } else { 0.0 };
    let [tools, others] =
        NAMES_FROM.map(|least| if width >= least { Variant::Flat } else { Variant::Icon });
    // A phone has no zoom buttons, and its help and language buttons are in the tab strip.
    let is_phone = style::is_phone(ui);
    let view = [
        (Action::ZoomOut, Variant::Icon),
        (Action::ZoomIn, Variant::Icon),
        (Action::Fit, others),
        (Action::ToggleSubject, Variant::Icon),
    ];
    let groups: [&[(Action, Variant)]; 4] = [
        &[Tool::Draw, Tool::Erase, Tool::Move, Tool::Select].map(|tool| (Action::Use(tool), tools)),
        &[(Action::Undo, Variant::Icon), (Action::Redo, Variant::Icon)],
        &[(Action::Clear, others), (Action::RandomFill, others)],
        if is_phone { &view[2..3] } else { &view },
    ];
    egui::Panel::top("tool bar").frame(style::bar()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = if is_phone { 1.0 } else { 2.0 };
        ui.horizontal(|ui| {
            for (index, group) in groups.into_iter().enumerate() {
                if index > 0 && !is_phone {
                    ui.add(egui::Separator::default().spacing(10.0));
                }
                for &(action, variant) in group {
                    controls.button(ui, action, variant);
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                controls.button(ui, Action::ToggleFullscreen, Variant::Icon);
                if !is_phone {
                    help_and_language(ui, controls);
                }
                if !is_recording {
                    let is_named = ui.available_width() >= NAMED_TOUR_WIDTH;
                    controls.button(
                        ui,
                        Action::ToggleTour,
                        if is_named { Variant::Flat } else { Variant::Icon },
                    );
                } else if !is_phone {
                    record_button(ui, controls, Variant::Flat);
                }
            });
        });
    });
}

pub fn help_and_language(ui: &mut Ui, controls: &mut Controls) {
    controls.button(ui, Action::ToggleHelp, Variant::Icon);
    // It names the other language, for those who cannot read this one.
    let name = tr!(controls.language, "other-language");
    let language = controls.describe(Action::NextLanguage, Variant::Flat);
    controls.custom_button(ui, Action::NextLanguage, Button { name, ..language });
}

pub fn record_button(ui: &mut Ui, controls: &mut Controls, variant: Variant) {
    let mut button = controls.describe(Action::ToggleRecording, variant);
    if let Some(frames) = controls.summary.recorded {
        (button.name, button.is_on) =
            (tr!(controls.language, "stop-recording", count = frames), Some(true));
    }
    controls.custom_button(ui, Action::ToggleRecording, button);
}
