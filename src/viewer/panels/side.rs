//! The tabs at the right, and the panel that they unfold.

use eframe::egui::{self, Align, Layout, Ui, vec2};

use super::classroom::ClassroomPanels;
use super::controls::{Button, Controls, Variant};
use super::files::Files;
use super::gallery::Gallery;
use super::lab::LabPanel;
use super::patterns::Patterns;
use super::world::WorldForm;
use super::{colours, film, graph, help, style, tool_bar};
use crate::locale::tr;
use crate::viewer::Command;
use crate::viewer::action::{self, Action, Tab};

const TABS_WIDTH: f32 = 76.0;
const PANEL_WIDTH: f32 = 312.0;
/// On a phone the panel is a sheet, which takes this share of the height between the bars.
const SHEET_SHARE: f32 = 0.55;

#[derive(Default)]
pub struct Side {
    gallery: Gallery,
    patterns: Patterns,
    world: WorldForm,
    files: Files,
    lab: LabPanel,
    /// The tab that was open in the previous frame.
    tab: Option<Tab>,
}

impl Side {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, classroom: &mut ClassroomPanels) {
        tabs(ui, controls);
        let tab = controls.summary.ui_state.tab;
        if std::mem::replace(&mut self.tab, tab) != tab && tab == Some(Tab::Files) {
            controls.send(Command::ListDrawings { longer: false });
        }
        let Some(tab) = tab else { return };
        let panel = match style::is_phone(ui) {
            true => egui::Panel::bottom("sheet").exact_size(SHEET_SHARE * ui.available_height()),
            false => egui::Panel::right("side panel").exact_size(PANEL_WIDTH),
        };
        let frame =
            style::bar().inner_margin(egui::Margin { left: 14, right: 2, top: 8, bottom: 0 });
        panel.resizable(false).frame(frame).show(ui, |ui| {
            let width = ui.available_width() - 12.0;
            heading(ui, controls, tab, width);
            let mut area = egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
            if tab == Tab::Patterns && self.patterns.search_field(ui, controls, width) {
                area = area.vertical_scroll_offset(0.0);
            }
            area.show(ui, |ui| {
                ui.set_width(width);
                match tab {
                    Tab::Gallery => self.gallery.show(ui, controls),
                    Tab::Patterns => self.patterns.show(ui, controls),
                    Tab::World => self.world.show(ui, controls),
                    Tab::Files => self.files.show(ui, controls),
                    Tab::Film => film::show(ui, controls),
                    Tab::Colours => colours::show(ui, controls),
                    Tab::Graph => graph::show(ui, controls),
                    Tab::Classroom => classroom.show_tab(ui, controls),
                    Tab::Lab => self.lab.show(ui, controls),
                    Tab::About => help::about(ui, controls),
                }
                ui.add_space(12.0);
            });
        });
    }
}

/// On a phone, folds the panel away to make room for a pattern that has been picked in it.
pub fn fold_sheet(ui: &Ui, controls: &mut Controls) {
    let sheet = controls.summary.ui_state.tab.filter(|_| style::is_phone(ui));
    controls.send(sheet.map(|tab| Command::Do(Action::Show(tab))));
}

/// Down the right side, or on a phone along the bottom.
fn tabs(ui: &mut Ui, controls: &mut Controls) {
    let all =
        action::entries().map(|entry| entry.0).filter(|action| matches!(action, Action::Show(_)));
    let all: Vec<_> = all.collect();
    let count = all.len() as f32;
    let has_names = !style::is_phone(ui) && ui.available_height() >= 52.0 * count + 10.0;
    let buttons = |ui: &mut Ui, controls: &mut Controls| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        for action in all {
            let button =
                controls.describe(action, if has_names { Variant::Tab } else { Variant::Icon });
            controls.custom_button(
                ui,
                action,
                button.min_width(if style::is_phone(ui) { 28.0 } else { 36.0 }),
            );
        }
    };
    let frame = style::bar().inner_margin(5);
    if style::is_phone(ui) {
        egui::Panel::bottom("tab strip").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                buttons(ui, controls);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    tool_bar::help_and_language(ui, controls)
                });
            })
        });
    } else {
        // A window that is too low for one column gets two.
        let icons_width = if ui.available_height() >= 32.0 * count + 10.0 { 48.0 } else { 84.0 };
        let panel =
            egui::Panel::right("tabs").exact_size(if has_names { TABS_WIDTH } else { icons_width });
        panel.resizable(false).frame(frame).show(ui, |ui| match has_names {
            true => buttons(ui, controls),
            false => drop(ui.horizontal_wrapped(|ui| buttons(ui, controls))),
        });
    }
}

fn heading(ui: &mut Ui, controls: &mut Controls, tab: Tab, width: f32) {
    let (language, size) = (controls.language, vec2(width, style::CONTROL_HEIGHT));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let tip = format!("{} ({})", tr!(language, "fold"), tr!(language, "key-escape"));
        controls.custom_button(ui, Action::Show(tab), Button::closing(tr!(language, "fold"), tip));
        let title = tr!(language, format!("heading-{tab:?}").to_lowercase());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.heading(title));
    });
}
