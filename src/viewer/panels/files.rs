//! Import, export and pictures, above the list of earlier drawings.

use std::path::PathBuf;

use eframe::egui::{self, Event, TextEdit, TextStyle, Ui};

use super::controls::{Button, Controls, Variant, is_entered};
use super::drawings::DrawingList;
use super::{film, notes, side, style, tool_bar};
use crate::locale::tr;
use crate::viewer::action::Action;
use crate::viewer::io_report::Dialog;
use crate::viewer::{Command, IS_IN_BROWSER, Intent, Source};

/// A longer text would make the field slow, and is imported as soon as it is pasted.
const MAX_FIELD_BYTES: usize = 50_000;
const NOTES_HEIGHT: f32 = 160.0;
const EXAMPLE: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[derive(Default)]
pub struct Files {
    pasted: String,
    path: String,
    /// The count of failed dialogs in the previous frame. See `UiState::missed_dialog`.
    misses: u32,
    drawings: DrawingList,
}

impl Files {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        let actions = [Action::Open, Action::Save, Action::CopyRle];
        ui.horizontal_wrapped(|ui| controls.buttons(ui, &actions, Variant::Raised));
        match IS_IN_BROWSER {
            true => _ = controls.button(ui, Action::CopyLink, Variant::Raised),
            false => self.typed_path(ui, controls),
        }
        if let Some(title) = notes::title(controls.summary) {
            ui.add_space(10.0);
            ui.add(title);
            notes::show(ui, controls.summary, NOTES_HEIGHT);
        }
        style::section(ui, tr!(language, "paste-field"));
        self.paste_field(ui, controls);
        style::section(ui, tr!(language, "pictures"));
        ui.horizontal_wrapped(|ui| {
            controls.button(ui, Action::Screenshot, Variant::Raised);
            tool_bar::record_button(ui, controls, Variant::Raised);
            if !IS_IN_BROWSER {
                controls.button(ui, Action::CopyRecordLine, Variant::Raised);
            }
        });
        let output = controls.summary.recording_output;
        if controls.summary.recorded.is_none() && !IS_IN_BROWSER {
            style::note(ui, tr!(language, "record-as"));
            let chosen = film::choose_output(ui, output);
            controls.send((chosen != output).then_some(Command::SetRecordingOutput(chosen)));
        }
        style::section(ui, tr!(language, "earlier-drawings"));
        self.drawings.show(ui, controls);
    }

    fn typed_path(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        let input = controls.field(ui, &mut self.path, ["path", "path-hint"], ui.available_width());
        let (dialog, misses) = controls.summary.ui_state.missed_dialog;
        if !ui.is_sizing_pass() && std::mem::replace(&mut self.misses, misses) != misses {
            input.request_focus();
        }
        let Some(path) = typed_path(&self.path) else { return };
        let (is_entered, saves) = (is_entered(&input), dialog == Some(Dialog::Save));
        ui.horizontal_wrapped(|ui| {
            let open = ui.add(Button::plain(tr!(language, "open-path"), String::new()));
            if open.clicked() || (is_entered && !saves) {
                controls.send(Command::Read(Source::File(path.clone()), Intent::Import));
            }
            // The button's label warns that a file would be replaced, so Enter only focuses it.
            let id = if path.is_file() { "replace-path" } else { "save-path" };
            let save = ui.add(Button::plain(tr!(language, id), String::new()));
            if is_entered && saves && path.is_file() {
                save.request_focus();
            } else if save.clicked() || (is_entered && saves) {
                controls.send(Command::SaveTo(path));
            }
        });
    }

    fn paste_field(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (language, id) = (controls.language, egui::Id::unique("paste field"));
        if ui.memory(|memory| memory.has_focus(id)) {
            let is_long =
                |event: &mut Event| matches!(event, Event::Paste(it) if it.len() > MAX_FIELD_BYTES);
            let long = ui.input_mut(|input| input.events.extract_if(.., is_long).last());
            if let Some(Event::Paste(text)) = long {
                controls.send(Command::Read(Source::Text(text), Intent::Import));
            }
        }
        egui::ScrollArea::vertical().id_salt("pasted").max_height(96.0).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.pasted).id(id).font(TextStyle::Monospace);
            let edit = edit.hint_text(EXAMPLE).desired_rows(4).desired_width(f32::INFINITY);
            ui.add(edit.margin(8)).accessible_name(tr!(language, "paste-field"));
        });
        ui.horizontal_wrapped(|ui| {
            for (id, intent) in [("import", Intent::Import), ("take-in-hand", Intent::Hold)] {
                let button = Button::plain(tr!(language, id), tr!(language, format!("{id}-tip")));
                if ui.add_enabled(!self.pasted.trim().is_empty(), button).clicked() {
                    controls.send(Command::Read(Source::Text(self.pasted.clone()), intent));
                    side::fold_sheet(ui, controls);
                }
            }
        });
        style::note(ui, tr!(language, "other-ways-in"));
    }
}

/// The path in a text field, without the quotes that file managers add, and with `~/` expanded.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| at_home.unwrap_or(text.into()))
}
