//! The few controls that float over a show: for whoever started it, or for the visitors of a kiosk.

use eframe::egui::{self, Align2, Ui};

use super::controls::{Button, Controls, Variant};
use super::{cards, film_strip, icons, style};
use crate::locale::tr;
use crate::viewer::action::{Action, Tab};
use crate::viewer::editor::Tool;
use crate::viewer::show::{Programme, Status};
use crate::viewer::{Command, Summary};

/// They hide when the user is idle. Returns the commands that were given.
pub fn controls(ui: &Ui, summary: &Summary, is_idle: bool) -> Vec<Command> {
    let controls = &mut Controls::new(summary, ui.ctx().viewport_rect());
    let room = controls.uncovered.shrink(style::MARGIN);
    let card = || style::card().inner_margin(6);
    match summary.screening {
        Some(Status { show, visitor_paints: Some(paints), .. }) if show.is_locked => {
            style::floating("visitor", Align2::CENTER_BOTTOM, room.center_bottom())
                .show(ui.ctx(), |ui| {
                    card().show(ui, |ui| ui.horizontal(|ui| for_visitor(ui, controls, paints)))
                });
        }
        Some(status) if !status.show.is_locked => {
            if !is_idle {
                style::floating("show", Align2::RIGHT_TOP, room.right_top()).show(ui.ctx(), |ui| {
                    card().show(ui, |ui| {
                        ui.horizontal(|ui| for_keeper(ui, controls, status, room.width()))
                    })
                });
            }
            cards::notices_alone(ui.ctx(), controls);
        }
        _ => {}
    }
    std::mem::take(&mut controls.commands)
}

fn for_keeper(ui: &mut Ui, controls: &mut Controls, status: Status, room: f32) {
    let language = controls.language;
    match status.film.filter(|_| !style::is_phone(ui)) {
        Some((film, _)) => {
            let size = egui::vec2((room - 280.0).min(640.0), style::CONTROL_HEIGHT);
            ui.allocate_ui(size, |ui| film_strip::row(ui, controls, Some(film)));
        }
        None => film_strip::play_button(ui, controls),
    }
    let name = Action::NextScene.help(language);
    let tip = format!("{name} ({})", Action::Step(1).key(language));
    let next = Button { name, tip, ..controls.describe(Action::Step(1), Variant::Icon) };
    controls.custom_button(ui, Action::Step(1), next);
    if status.film.is_some() {
        controls.button(ui, Action::Show(Tab::Film), Variant::Icon);
    }
    let id = if matches!(status.show.programme, Programme::Tour(_)) {
        "leave-tour"
    } else {
        "leave-show"
    };
    let leave = Button::closing(tr!(language, id), Action::Escape.tip(language));
    controls.custom_button(ui, Action::ToggleTour, Button { variant: Variant::Raised, ..leave });
}

/// A screen that knows only one finger can still pan and zoom with these.
fn for_visitor(ui: &mut Ui, controls: &mut Controls, paints: bool) {
    let zoom = |factor| Command::Zoom { factor, at: None };
    for (id, action, command, is_on) in [
        ("visitor-paint", Action::Use(Tool::Draw), Command::SetVisitorPaints(true), Some(paints)),
        ("visitor-move", Action::Use(Tool::Move), Command::SetVisitorPaints(false), Some(!paints)),
        ("visitor-closer", Action::ZoomIn, zoom(2.0), None),
        ("visitor-further", Action::ZoomOut, zoom(0.5), None),
    ] {
        let named = Button::plain(tr!(controls.language, id), String::new());
        let button = Button { icon: icons::of(action), variant: Variant::Tab, is_on, ..named };
        ui.allocate_ui(egui::vec2(78.0, 50.0), |ui| controls.command_button(ui, button, command));
    }
}
