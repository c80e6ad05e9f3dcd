//! The atlas of rules, which covers the world: the map, and a panel that says what a tile is.
//!
//! `map.rs` paints the tiles, and `specimens.rs` runs the living thumbnails that they turn into up close.
//! [`walk`] is the card that leads from a rule that has been opened to those beside it.

mod map;
mod specimens;

use eframe::egui::{self, Color32, RichText, Sense, Ui, vec2};

use super::controls::{Button, Controls, Variant};
use super::icons;
use super::style::{self, ACCENT};
use crate::atlas::{Outcome, Tile};
use crate::life::{Rule, named_rules};
use crate::locale::{Language, tr};
use crate::viewer::Command;
use crate::viewer::action::Action;
use crate::viewer::lab::{AtlasDesk, Request};
use map::Map;
use specimens::Specimens;

const PANEL_WIDTH: f32 = 312.0;
/// On a phone the panel lies under the map, and takes this share of the height.
const SHEET_SHARE: f32 = 0.4;

#[derive(Default)]
pub struct AtlasView {
    map: Map,
    /// The thumbnail in the panel.
    preview: Specimens,
    /// The tile under the pointer in the last frame.
    hovered: Option<Tile>,
    /// How many rules had been run when their outcomes were last added up, and the totals.
    totals: (usize, [u32; Outcome::ALL.len()]),
}

impl AtlasView {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let panel = match style::is_phone(ui) {
            true => {
                egui::Panel::bottom("atlas sheet").exact_size(SHEET_SHARE * ui.available_height())
            }
            false => egui::Panel::right("atlas panel").exact_size(PANEL_WIDTH),
        };
        panel.resizable(false).frame(style::bar().inner_margin(vec2(14.0, 8.0))).show(ui, |ui| {
            let (close, title) = (
                controls.close_button(),
                tr!(controls.language, "atlas-title", count = Tile::COUNT),
            );
            let close = |ui: &mut Ui| controls.custom_button(ui, Action::ToggleAtlas, close);
            egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(title), close);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.panel(ui, controls));
        });
        controls.uncovered = ui.available_rect_before_wrap();
        self.hovered = self.map.show(ui, controls);
    }

    fn panel(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (desk, language) = (&controls.summary.lab.atlas, controls.language);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            controls.buttons(ui, &[Action::ZoomOut, Action::ZoomIn, Action::Fit], Variant::Icon);
            let find = Button::plain(tr!(language, "atlas-find-life"), String::new());
            controls.command_button(ui, find, Command::Lab(Request::Find(Tile::of(Rule::LIFE))));
            controls.button(ui, Action::Surprise, Variant::Raised);
        });
        let done = desk.atlas().map_or(0, |atlas| atlas.done());
        if done < Tile::COUNT {
            let label = style::note(ui, tr!(language, "atlas-running", count = done));
            let bar = egui::ProgressBar::new(done as f32 / Tile::COUNT as f32);
            ui.add(bar.desired_height(6.0).fill(ACCENT)).labelled_by(label.id);
        }
        self.describe(ui, controls, self.hovered.unwrap_or(desk.chosen));
        if self.totals.0 != done {
            self.totals = (done, desk.atlas().map(|atlas| atlas.totals()).unwrap_or_default());
        }
        legend(ui, self.totals.1, language);
        let (soup, generation) =
            (AtlasDesk::experiment().soup(), AtlasDesk::experiment().generations());
        let (density, seed) = (soup.density.to_string().replace('%', "\u{a0}%"), soup.seed);
        ui.add_space(6.0);
        style::note(ui, tr!(language, "atlas-how"));
        style::note(
            ui,
            tr!(language, "atlas-experiment", size = soup.size, density, seed, generation),
        );
    }

    fn describe(&mut self, ui: &mut Ui, controls: &mut Controls, tile: Tile) {
        let (atlas, language) = (controls.summary.lab.atlas.atlas(), controls.language);
        ui.add_space(4.0);
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(128.0), Sense::hover());
            self.preview.paint(ui.painter(), atlas, &[(tile, rect)], 1.0);
            ui.vertical(|ui| {
                ui.label(RichText::new(named_rules::title(tile.rule())).color(ACCENT));
                if let Some(outcome) = atlas.and_then(|atlas| atlas.outcome(tile.rule())) {
                    ui.label(language.say(&outcome.title()));
                }
                let open = Button::plain(tr!(language, "atlas-run-rule"), String::new());
                controls.command_button(ui, open, Command::Lab(Request::Open(tile)));
            });
        });
    }
}

fn legend(ui: &mut Ui, totals: [u32; Outcome::ALL.len()], language: Language) {
    ui.add_space(6.0);
    for (outcome, total) in Outcome::ALL.into_iter().zip(totals) {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
            let [red, green, blue] = outcome.colour();
            let colour = Color32::from_rgb(red, green, blue);
            ui.painter().rect(rect, 4, colour, (1.0, style::LINE), egui::StrokeKind::Inside);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(format!("{} · {}", language.say(&outcome.title()), language.count(total)));
                style::note(ui, language.say(&outcome.meaning()));
            });
        });
    }
}

/// The contents of the card over a rule that has been opened.
pub fn walk(ui: &mut Ui, controls: &mut Controls) {
    let (tile, language) = (controls.summary.lab.atlas.chosen, controls.language);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.label(RichText::new(named_rules::title(tile.rule())).color(ACCENT));
    ui.add_space(8.0);
    for (icon, (dx, dy)) in icons::ARROWS.into_iter().zip([(-1, 0), (0, -1), (0, 1), (1, 0)]) {
        let next = tile.moved(dx, dy);
        let name = tr!(language, "atlas-walk", rule = next.rule());
        let button = Button { icon, variant: Variant::Icon, ..Button::plain(name.clone(), name) };
        controls.command_button(ui, button, Command::Lab(Request::Open(next)));
    }
    controls.buttons(ui, &[Action::Surprise, Action::ToggleAtlas], Variant::Icon);
    controls.command_button(ui, controls.close_button(), Command::Lab(Request::EndWalk));
}
