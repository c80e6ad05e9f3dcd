//! The bars, side panels and cards around the world.
//!
//! [`Panels`] shows them all. Each gets a [`Controls`], through which it reads the [`Summary`] and
//! sends [`Command`]s, and keeps only state of its own, such as a half-typed field. `controls.rs`,
//! `style.rs` and `icons.rs` have what they share. This folder may use the classroom, the library
//! and the locale, and never changes the world or touches the device.

mod atlas;
mod cards;
mod census_chart;
mod classroom;
mod colours;
mod controls;
mod drawings;
mod files;
mod film;
mod film_overlay;
mod film_strip;
mod gallery;
mod graph;
mod help;
mod icons;
mod lab;
mod minimap;
mod notes;
mod overlay;
mod patterns;
mod run_bar;
mod scale_bar;
mod show;
mod side;
mod style;
mod thumbnail;
mod timings;
mod tool_bar;
mod world;

use eframe::egui::{Rect, Ui};

use super::action::Tab;
use super::{Command, Summary, UiState};
use controls::Controls;

pub use film_overlay::paint as paint_overlay;
pub use show::controls as show_controls_of_show;
pub use style::{in_points, set_style};

/// The state that the panels keep between frames, such as half-typed fields and thumbnails.
#[derive(Default)]
pub struct Panels {
    run_bar: run_bar::RunBar,
    side: side::Side,
    overlay: overlay::Overlay,
    minimap: minimap::Minimap,
    cards: cards::Cards,
    atlas: atlas::AtlasView,
    pub classroom: classroom::ClassroomPanels,
}

impl Panels {
    /// Drops the textures and fields of a window whose device has failed. The classroom keeps its
    /// state.
    pub fn forget_window(&mut self) {
        *self = Self { classroom: std::mem::take(&mut self.classroom), ..Self::default() };
    }

    /// Returns the part of the window that no panel covers, and the commands that were given.
    pub fn show(&mut self, ui: &mut Ui, summary: &Summary, is_idle: bool) -> (Rect, Vec<Command>) {
        let controls = &mut Controls::new(summary, ui.available_rect_before_wrap());
        if summary.ui_state.shows_lesson {
            self.classroom.show_lesson(ui, controls);
            cards::notices_alone(ui.ctx(), controls);
        } else if summary.lab.atlas.is_open {
            self.atlas.show(ui, controls);
            cards::notices_alone(ui.ctx(), controls);
        } else {
            let mut corners = Vec::new();
            if !is_idle {
                if summary.screening.is_none() {
                    self.overlay.paint(ui, summary);
                }
                tool_bar::show(ui, controls);
                self.run_bar.show(ui, controls);
                self.side.show(ui, controls, &mut self.classroom);
                let is_in_studio = summary.ui_state.tab == Some(Tab::Film);
                if is_in_studio {
                    film_strip::show_under_world(ui, controls);
                }
                controls.uncovered = ui.available_rect_before_wrap();
                // On a phone they would push a card into the middle of the picture, or cover much
                // of what a panel leaves of it.
                let UiState { shows_hint, shows_notes, tab, .. } = summary.ui_state;
                let is_crowded =
                    style::is_phone(ui) && (shows_hint || shows_notes || tab.is_some());
                if !(is_in_studio || is_crowded) {
                    corners.extend(scale_bar::show(ui, controls));
                    corners.extend(self.minimap.show(ui, controls));
                }
                self.classroom.name_object(ui.ctx(), controls);
            }
            if summary.ui_state.shows_timings {
                timings::show(ui.ctx(), controls);
            }
            self.cards.show(ui.ctx(), controls, is_idle, &corners);
        }
        if summary.ui_state.shows_help {
            help::show(ui.ctx(), controls);
        }
        (controls.uncovered, std::mem::take(&mut controls.commands))
    }
}
