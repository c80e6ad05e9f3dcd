//! The list of earlier drawings, each with its thumbnail and a way to remove it.

use std::collections::{BTreeMap, HashSet};

use eframe::egui::{self, Ui, vec2};

use super::controls::{Button, Controls};
use super::thumbnail::{Row, Thumbnail};
use super::{icons, style};
use crate::life::{Cell, Density, Ink, Origin, Pattern, Soup};
use crate::locale::{Language, tr};
use crate::store::{SavedWorld, WorldFile};
use crate::viewer::Command;
use crate::viewer::action::Action;
use crate::world::Edit;

/// A thumbnail is made from no more cells than this.
const MAX_PREVIEW_CELLS: usize = 200_000;

#[derive(Default)]
pub struct DrawingList {
    thumbnails: BTreeMap<WorldFile, Option<Thumbnail>>,
    /// The drawing whose removal waits for a second click.
    to_remove: Option<WorldFile>,
}

impl DrawingList {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (drawings, language) = (controls.summary.drawings, controls.language);
        self.thumbnails.retain(|file, _| drawings.listed.iter().any(|it| it.0 == *file));
        if drawings.listed.is_empty() {
            style::note(ui, tr!(language, "no-drawings"));
        }
        for (file, world) in &drawings.listed {
            ui.push_id(file, |ui| {
                ui.horizontal(|ui| self.row(ui, controls, *file, world));
                if self.to_remove == Some(*file) {
                    ui.horizontal_wrapped(|ui| self.confirm_removal(ui, controls, *file));
                }
            });
        }
        let older = tr!(language, "older-drawings", count = drawings.older);
        if drawings.older > 0 && ui.add(Button::plain(older, String::new())).clicked() {
            controls.send(Command::ListDrawings { longer: true });
        }
    }

    fn row(&mut self, ui: &mut Ui, controls: &mut Controls, file: WorldFile, world: &SavedWorld) {
        let (language, moment) = (controls.language, &world.moment);
        let title = moment.start().name.clone().unwrap_or(tr!(language, "drawing"));
        let (age, rule) = (age(language, file), moment.entry.rule);
        let text = tr!(language, "drawing-details", age, rule, generation = moment.generation);
        let row = Row { title: &title, text: &text, is_chosen: self.to_remove == Some(file) };
        let thumbnail = self.thumbnails.entry(file).or_default();
        let room =
            vec2(ui.available_width() - style::CONTROL_HEIGHT - ui.spacing().item_spacing.x, 0.0);
        let layout = egui::Layout::top_down(egui::Align::Min);
        let shown = ui
            .allocate_ui_with_layout(room, layout, |ui| row.show(ui, thumbnail, || preview(world)));
        if shown.inner.clicked() {
            controls.send(Command::Reopen(file));
        }
        let name = tr!(language, "remove-drawing");
        let bin = Button { icon: icons::of(Action::Clear), ..Button::closing(name.clone(), name) };
        if ui.add(bin).clicked() {
            self.to_remove = Some(file);
        }
    }

    fn confirm_removal(&mut self, ui: &mut Ui, controls: &mut Controls, file: WorldFile) {
        for (id, removes) in [("remove-for-good", true), ("keep-drawing", false)] {
            if ui.add(Button::plain(tr!(controls.language, id), String::new())).clicked() {
                controls.send(removes.then_some(Command::RemoveDrawing(file)));
                self.to_remove = None;
            }
        }
    }
}

fn age(language: Language, file: WorldFile) -> String {
    match file.age().as_secs() / 60 {
        0 => tr!(language, "just-now"),
        minutes @ 1..60 => tr!(language, "minutes-ago", count = minutes),
        minutes @ 60..2880 => tr!(language, "hours-ago", count = minutes / 60),
        minutes => tr!(language, "days-ago", count = minutes / 1440),
    }
}

/// The cells for a thumbnail: the first pattern and all edits, with no steps between them. These
/// are easier to recognise than what they have evolved into.
fn preview(world: &SavedWorld) -> Pattern {
    let mut live: HashSet<Cell> = match &world.moment.start().setup.origin {
        Origin::Pattern(cells) => cells.sketch(MAX_PREVIEW_CELLS).into_iter().collect(),
        Origin::Soup(_) => HashSet::new(),
    };
    let mut cells_left = MAX_PREVIEW_CELLS;
    for (_, edit) in Vec::from_iter(world.moment.edits()).into_iter().rev() {
        match *edit {
            Edit::Stamp(ref cells, ink) => {
                for cell in cells.sketch(cells_left) {
                    let was_alive = live.remove(&cell);
                    let is_alive = ink == Ink::Live || (ink == Ink::Toggle && !was_alive);
                    live.extend(is_alive.then_some(cell));
                    cells_left -= 1;
                }
            }
            Edit::Fill { rect, density, seed } => {
                live.retain(|&cell| !rect.holds(cell));
                let is_shown = density != Density::EMPTY && rect.area() <= cells_left as u64;
                if let Some(size) = rect.size().filter(|_| is_shown) {
                    let (dx, dy) = rect.shift_to_centre();
                    let soup = Soup::new(seed, density, size).to_pattern();
                    live.extend(soup.translated(-dx, -dy).cells());
                    cells_left -= size.area() as usize;
                }
            }
            Edit::Reshape { shift: (dx, dy), .. } => {
                live = live.into_iter().map(|(x, y)| (x + dx, y + dy)).collect()
            }
            Edit::Rule(_) => {}
        }
    }
    live.into_iter().collect()
}
