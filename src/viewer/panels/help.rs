//! The help screen, which lists the keys, and the About panel.

use eframe::egui::{self, RichText, Ui};

use super::controls::{Controls, Variant};
use super::style;
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::{Action, GROUPS};

const COLUMN_WIDTH: f32 = 345.0;
/// The ids of the gestures' names. Each has a second message, with `-does`, for its effect.
const GESTURES: [&str; 6] = [
    "gesture-right",
    "gesture-middle",
    "gesture-wheel",
    "gesture-fingers",
    "gesture-arrows",
    "gesture-shift-arrows",
];

/// What the keys do in the lesson view.
const LESSON_ACTIONS: [Action; 10] = [
    Action::Step(1),
    Action::StepBack,
    Action::Undo,
    Action::Redo,
    Action::Open,
    Action::Save,
    Action::ToggleLesson,
    Action::NextLanguage,
    Action::ToggleFullscreen,
    Action::Escape,
];

pub fn show(ctx: &egui::Context, controls: &mut Controls) {
    let language = controls.language;
    let gestures = GESTURES.map(|id| (tr!(language, id), tr!(language, format!("{id}-does"))));
    let row = |action: Action| (action.key(language), action.help(language));
    let mut groups = vec![(tr!(language, "group-gestures"), gestures.to_vec())];
    for (heading, entries) in GROUPS {
        groups.push((tr!(language, heading), entries.iter().map(|entry| row(entry.0)).collect()));
    }
    if controls.summary.ui_state.shows_lesson {
        groups = vec![(Action::ToggleLesson.name(language), LESSON_ACTIONS.map(row).to_vec())];
    }
    let room = ctx.viewport_rect().size() - egui::vec2(60.0, 110.0);
    let columns = ((room.x / COLUMN_WIDTH) as usize).clamp(1, groups.len().min(3));
    let modal = egui::Modal::new(egui::Id::unique("help")).frame(style::card().inner_margin(16));
    let modal = modal.show(ctx, |ui| {
        ui.set_width(room.x.min(COLUMN_WIDTH * columns as f32));
        let close = controls.close_button();
        let close = |ui: &mut Ui| controls.custom_button(ui, Action::ToggleHelp, close);
        egui::Sides::new().show(ui, |ui| ui.heading(tr!(language, "keys")), close);
        let area = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        area.show(ui, |ui| ui.columns(columns, |columns| fill_columns(columns, &groups)));
    });
    if modal.backdrop_response.accessible_name(tr!(language, "close")).clicked() {
        controls.send(Command::Do(Action::ToggleHelp));
    }
}

/// Puts each group of keys into the column that is shortest so far.
fn fill_columns(columns: &mut [Ui], groups: &[(String, Vec<(String, String)>)]) {
    let height = |column: &Ui| column.min_rect().bottom();
    for (heading, rows) in groups {
        let shortest = columns.iter_mut().min_by(|a, b| height(a).total_cmp(&height(b)));
        shortest.into_iter().for_each(|ui| group(ui, heading, rows));
    }
}

fn group(ui: &mut Ui, heading: &str, rows: &[(String, String)]) {
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 0.0);
    style::section(ui, heading.to_owned());
    for (key, text) in rows {
        ui.horizontal(|ui| {
            let start = ui.cursor().left();
            ui.label(RichText::new(key).size(13.0).color(style::WEAK));
            ui.add_space((start + 104.0 - ui.cursor().left()).max(0.0));
            ui.add(egui::Label::new(RichText::new(text).size(13.0)).wrap());
        });
    }
}

const SECTIONS: [(&str, &[&str]); 2] = [
    ("about-rule", &["about-cells", "about-birth", "about-survival", "about-death"]),
    ("about-story", &["about-von-neumann", "about-conway", "about-gardner", "about-computing"]),
];

/// The About panel: the rule of Life, its history, and how this machine does.
pub fn about(ui: &mut Ui, controls: &mut Controls) {
    let language = controls.language;
    for (heading, paragraphs) in SECTIONS {
        style::section(ui, tr!(language, heading));
        paragraphs.iter().for_each(|id| _ = ui.label(tr!(language, *id)));
    }
    style::section(ui, tr!(language, "machine"));
    let actions = [Action::ToggleTimings, Action::WriteReport];
    ui.horizontal_wrapped(|ui| controls.buttons(ui, &actions, Variant::Raised));
    ui.add_space(10.0);
    style::note(ui, concat!("Lifescope ", env!("CARGO_PKG_VERSION")));
}
