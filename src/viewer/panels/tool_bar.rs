//! The bar at the top: tools, undo and the view.

use eframe::egui::{self, Ui};

use super::controls::{Button, Controls, Face};
use super::style;
use crate::locale::tr;
use crate::viewer::action::Action;
use crate::viewer::editor::Tool;

/// The widths of window from which the tools, and then the other buttons, show their names.
const NAMES_FROM: [f32; 2] = [790.0, 1180.0];

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let is_recording = controls.summary.recorded.is_some();
    let width = ui.available_width() - if is_recording { 130.0 } else { 0.0 };
    let [tools, others] =
        NAMES_FROM.map(|least| if width >= least { Face::Flat } else { Face::Icon });
    // Fingers zoom, and the tabs take in the language and the help.
    let is_phone = style::is_phone(ui);
    let view = [(Action::ZoomOut, Face::Icon), (Action::ZoomIn, Face::Icon), (Action::Fit, others)];
    let groups: [&[(Action, Face)]; 4] = [
        &[Tool::Draw, Tool::Erase, Tool::Move, Tool::Select].map(|tool| (Action::Use(tool), tools)),
        &[(Action::Undo, Face::Icon), (Action::Redo, Face::Icon)],
        &[(Action::Clear, others), (Action::RandomFill, others)],
        &view[if is_phone { 2 } else { 0 }..],
    ];
    egui::Panel::top("tool bar").frame(style::bar()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| {
            for (index, group) in groups.into_iter().enumerate() {
                if index > 0 && !is_phone {
                    ui.add(egui::Separator::default().spacing(10.0));
                }
                group.iter().for_each(|&(action, face)| _ = controls.button(ui, action, face));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                controls.button(ui, Action::ToggleFullscreen, Face::Icon);
                if !is_phone {
                    help_and_language(ui, controls);
                    if is_recording {
                        record_button(ui, controls, Face::Flat);
                    }
                }
            });
        });
    });
}

pub fn help_and_language(ui: &mut Ui, controls: &mut Controls) {
    controls.button(ui, Action::ToggleHelp, Face::Icon);
    // It names the other language, for those who cannot read this one.
    let name = tr!(controls.language, "other-language");
    let language = controls.describe(Action::NextLanguage, Face::Flat);
    controls.custom_button(ui, Action::NextLanguage, Button { name, ..language });
}

pub fn record_button(ui: &mut Ui, controls: &mut Controls, face: Face) {
    let mut button = controls.describe(Action::ToggleRecording, face);
    if let Some(frames) = controls.summary.recorded {
        (button.name, button.is_on) =
            (tr!(controls.language, "stop-recording", count = frames), Some(true));
    }
    controls.custom_button(ui, Action::ToggleRecording, button);
}
