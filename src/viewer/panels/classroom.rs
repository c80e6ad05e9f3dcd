//! Shows the classroom in the window, and passes its requests on.

use eframe::egui::{self, RichText, Ui};
use glam::DVec2;

use super::controls::{Controls, Variant};
use super::style;
use crate::view::Point;
use crate::viewer::action::{Action, Tab};
use crate::viewer::classroom::{Classroom, Delivery, PanelContext, Scope, WorldKey};
use crate::viewer::{Command, Summary};
use crate::world::timeline::Moment;

/// Objects are named from this many pixels a cell.
const NAMING_ZOOM: f64 = 2.0;

#[derive(Default)]
pub struct ClassroomPanels {
    pub model: Classroom,
    /// The world's moment in the previous frame, to notice changes.
    seen: Option<Moment>,
}

impl ClassroomPanels {
    /// To be called each frame, with what the workbench has fetched.
    pub fn work(&mut self, ctx: &egui::Context, summary: &Summary, deliveries: Vec<Delivery>) {
        let (now, selection) = (&summary.now, summary.editor.selection.rect);
        let world_key = WorldKey { history: now.entry.id, generation: now.generation, selection };
        self.model.work(ctx, world_key, deliveries);
    }

    pub fn show_lesson(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let request = self.model.show_lesson(ui, controls.language);
        controls.send(request.map(Command::Classroom));
    }

    pub fn show_tab(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (summary, language) = (controls.summary, controls.language);
        controls.button(ui, Action::ToggleLesson, Variant::Raised);
        let scope =
            if summary.editor.selection.rect.is_some() { Scope::Selection } else { Scope::World };
        let (rule, topology) = (summary.now.entry.rule, summary.now.entry.topology);
        let request = self.model.show_panel(ui, PanelContext { language, rule, topology, scope });
        controls.send(request.map(Command::Classroom));
    }

    /// Labels the object under the cell cursor. While the world runs, it does so only if the
    /// Classroom panel is open, since most objects of a soup are gone in a moment.
    pub fn name_object(&mut self, ctx: &egui::Context, controls: &mut Controls) {
        let (summary, language, namer) =
            (controls.summary, controls.language, &mut self.model.namer);
        let (editor, now) = (summary.editor, &summary.now);
        let is_same = |seen: Moment| seen.shares_entry(now) && seen.generation == now.generation;
        let has_changed = !self.seen.replace(now.clone()).is_some_and(is_same);
        let is_wanted = editor.held.is_none()
            && editor.drag.is_none()
            && (!summary.is_running || summary.ui_state.tab == Some(Tab::Classroom));
        let view = summary.view.filter(|view| is_wanted && view.camera.zoom >= NAMING_ZOOM);
        let wanted = namer.watch(ctx, view.and(editor.cursor), now.entry.topology, has_changed);
        controls.send(wanted.map(Command::Classroom));

        let Some((sighting, view)) = namer.sighting.as_ref().zip(view) else { return };
        let Some(live) = sighting.cells.bounds() else { return };
        let below = Point::middle(live) + DVec2::new(0.0, live.height as f64 / 2.0 + 1.0);
        let at = view.camera.pixel_from_cell(below, view.size).as_vec2() / ctx.pixels_per_point();
        let at = egui::pos2(at.x, at.y + 8.0);
        let area = style::floating("object's name", egui::Align2::CENTER_TOP, at);
        area.interactable(false).fade_in(false).constrain_to(controls.uncovered).show(ctx, |ui| {
            ui.set_max_width(280.0);
            style::card().show(ui, |ui| {
                ui.label(RichText::new(sighting.name.text(language)).color(style::ACCENT));
                if let Some(fate) = &sighting.fate {
                    let (title, story) = (fate.title(language), fate.story(language));
                    style::note(ui, format!("{title}. {story}"));
                }
            });
        });
    }
}
