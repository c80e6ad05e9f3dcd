//! Import, export, pictures and earlier drawings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::controls::{Button, Controls, Face, field, is_entered};
use super::thumbnail::{Row, Thumbnail};
use super::{style, tool_bar};
use crate::life::{Ink, Pattern};
use crate::locale::{Language, tr};
use crate::store::{SavedWorld, Slot};
use crate::viewer::action::Action;
use crate::viewer::errands::Dialog;
use crate::viewer::{Command, IS_IN_BROWSER, Intent, Source};
use crate::world::{Edit, Origin};

/// A longer text would make the field slow, and is imported as soon as it is pasted.
const MAX_FIELD_BYTES: usize = 50_000;
/// A thumbnail shows no more cells than this.
const MAX_PREVIEW_CELLS: usize = 200_000;

#[derive(Default)]
pub struct Files {
    pasted: String,
    path: String,
    /// How often a dialog had been missed, in the last frame.
    misses: u32,
    thumbnails: BTreeMap<Slot, Option<Thumbnail>>,
}

impl Files {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        ui.horizontal_wrapped(|ui| {
            [Action::Open, Action::Save, Action::CopyRle]
                .map(|action| controls.button(ui, action, Face::Raised))
        });
        match IS_IN_BROWSER {
            true => _ = controls.button(ui, Action::CopyLink, Face::Raised),
            false => self.typed_path(ui, controls),
        }
        style::section(ui, tr!(language, "paste-field"));
        self.paste_field(ui, controls);
        style::section(ui, tr!(language, "pictures"));
        ui.horizontal_wrapped(|ui| {
            controls.button(ui, Action::Screenshot, Face::Raised);
            tool_bar::record_button(ui, controls, Face::Raised);
            if !IS_IN_BROWSER {
                controls.button(ui, Action::CopyRecordLine, Face::Raised);
            }
        });
        style::section(ui, tr!(language, "earlier-drawings"));
        self.drawings(ui, controls);
    }

    fn typed_path(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        let input = field(
            ui,
            &mut self.path,
            tr!(language, "path"),
            tr!(language, "path-hint"),
            ui.available_width(),
        );
        let (dialog, misses) = controls.summary.chrome.missed_dialog;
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
            // The button itself is the warning, so Enter only goes to it.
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
            let is_long = |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if text.len() > MAX_FIELD_BYTES);
            if let Some(egui::Event::Paste(text)) =
                ui.input_mut(|input| input.events.extract_if(.., is_long).last())
            {
                controls.send(Command::Read(Source::Text(text), Intent::Import));
            }
        }
        egui::ScrollArea::vertical().id_salt("pasted").max_height(96.0).show(ui, |ui| {
            let edit =
                egui::TextEdit::multiline(&mut self.pasted).id(id).font(egui::TextStyle::Monospace);
            let edit = edit
                .hint_text("x = 3, y = 3\nbo$2bo$3o!")
                .desired_rows(4)
                .desired_width(f32::INFINITY);
            ui.add(edit.margin(8)).accessible_name(tr!(language, "paste-field"));
        });
        ui.horizontal_wrapped(|ui| {
            for (id, intent) in [("import", Intent::Import), ("take-in-hand", Intent::Hold)] {
                let button = Button::plain(tr!(language, id), tr!(language, format!("{id}-tip")));
                if ui.add_enabled(!self.pasted.trim().is_empty(), button).clicked() {
                    controls.send(Command::Read(Source::Text(self.pasted.clone()), intent));
                }
            }
        });
        style::remark(ui, tr!(language, "other-ways-in"));
    }

    fn drawings(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (drawings, language) = (controls.summary.drawings, controls.language);
        self.thumbnails.retain(|slot, _| drawings.iter().any(|drawing| drawing.0 == *slot));
        if drawings.is_empty() {
            style::remark(ui, tr!(language, "no-drawings"));
        }
        for (slot, world) in drawings {
            let title = world.moment.start().name.clone().unwrap_or(tr!(language, "drawing"));
            let (rule, generation) = (world.moment.chapter.rule, world.moment.generation);
            let text = tr!(
                language,
                "drawing-details",
                age = age(language, *slot),
                rule = rule.to_string(),
                generation = generation
            );
            let row = Row { title: &title, text: &text, is_chosen: false };
            if row.show(ui, self.thumbnails.entry(*slot).or_default(), || preview(world)).clicked()
            {
                controls.send(Command::Reopen(*slot));
            }
        }
    }
}

/// File managers copy a path with quotes, and shells have taught people `~`.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| at_home.unwrap_or(text.into()))
}

fn age(language: Language, slot: Slot) -> String {
    match slot.age().as_secs() / 60 {
        0 => tr!(language, "just-now"),
        minutes @ 1..60 => tr!(language, "minutes-ago", count = minutes),
        minutes @ 60..2880 => tr!(language, "hours-ago", count = minutes / 60),
        minutes => tr!(language, "days-ago", count = minutes / 1440),
    }
}

/// What was put on the grid, which says more than the ash that it has become.
fn preview(world: &SavedWorld) -> Pattern {
    let mut turns: Vec<_> =
        world.moment.history().filter_map(|end| end.chapter.turn.as_ref()).collect();
    turns.reverse();
    let first = match &world.moment.start().setup.origin {
        Origin::Pattern(cells) => Some((cells, Ink::Live)),
        Origin::Soup(_) => None,
    };
    let stamps = turns.into_iter().filter_map(|turn| {
        if let Edit::Stamp(cells, ink) = &turn.1 { Some((cells, *ink)) } else { None }
    });
    let marks = first
        .into_iter()
        .chain(stamps)
        .flat_map(|(cells, ink)| cells.cells().map(move |cell| (cell, ink)));
    let mut live = std::collections::HashSet::new();
    for (cell, ink) in marks.take(MAX_PREVIEW_CELLS) {
        let was_alive = live.remove(&cell);
        live.extend((ink == Ink::Live || (ink == Ink::Toggle && !was_alive)).then_some(cell));
    }
    live.into_iter().collect()
}
