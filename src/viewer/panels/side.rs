//! The tabs at the right, and the panel that they unfold.

use eframe::egui::{self, Ui, vec2};

use super::classroom::ClassroomPanels;
use super::controls::{Button, Controls, Face};
use super::files::Files;
use super::patterns::Patterns;
use super::world::WorldForm;
use super::{about, colours, graph, style};
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::{self, Action, Tab};

const TABS_WIDTH: f32 = 76.0;
const PANEL_WIDTH: f32 = 312.0;

#[derive(Default)]
pub struct Side {
    patterns: Patterns,
    world: WorldForm,
    files: Files,
    /// That of the last frame.
    tab: Option<Tab>,
}

impl Side {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, classroom: &mut ClassroomPanels) {
        let tabs = egui::Panel::right("tabs").exact_size(TABS_WIDTH).resizable(false);
        tabs.frame(style::bar().inner_margin(5)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (action, ..) in action::entries().filter(|entry| matches!(entry.0, Action::Show(_)))
            {
                controls.button(ui, *action, Face::Tab);
            }
        });
        let tab = controls.summary.chrome.tab;
        if std::mem::replace(&mut self.tab, tab) != tab && tab == Some(Tab::Files) {
            controls.send(Command::ListDrawings);
        }
        let Some(tab) = tab else { return };
        let panel = egui::Panel::right("side panel").exact_size(PANEL_WIDTH).resizable(false);
        panel
            .frame(style::bar().inner_margin(egui::Margin {
                left: 14,
                right: 2,
                top: 8,
                bottom: 0,
            }))
            .show(ui, |ui| {
                let language = controls.language;
                let width = ui.available_width() - 12.0;
                ui.allocate_ui_with_layout(
                    vec2(width, style::CONTROL_HEIGHT),
                    egui::Layout::right_to_left(egui::Align::Center),
                    |ui| {
                        let fold = Button::closing(
                            tr!(language, "fold"),
                            format!("{} ({})", tr!(language, "fold"), tr!(language, "key-escape")),
                        );
                        controls.custom_button(ui, Action::Show(tab), fold);
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.heading(tr!(language, format!("heading-{tab:?}").to_lowercase()))
                        });
                    },
                );
                if tab == Tab::Patterns {
                    self.patterns.search_field(ui, language, width);
                }
                egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| {
                    ui.set_width(width);
                    match tab {
                        Tab::Patterns => self.patterns.show(ui, controls),
                        Tab::World => self.world.show(ui, controls),
                        Tab::Files => self.files.show(ui, controls),
                        Tab::Colours => colours::show(ui, controls),
                        Tab::Graph => graph::show(ui, controls),
                        Tab::Classroom => classroom.show_tab(ui, controls),
                        Tab::About => about::show(ui, language),
                    }
                    ui.add_space(12.0);
                });
            });
    }
}
