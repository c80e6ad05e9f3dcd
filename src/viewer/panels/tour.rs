//! What the tour shows over its world: a caption, and buttons to pause, go on and leave.

use eframe::egui::{self, Align2, Color32, Context, vec2};

use super::controls::{Button, Controls, Variant};
use super::{icons, style};
use crate::locale::tr;
use crate::viewer::action::Action;
use crate::viewer::tour::Tour;
use crate::viewer::{Command, Summary};

/// The buttons hide when the user is idle. Returns the commands that were given.
pub fn show(ctx: &Context, tour: &Tour, summary: &Summary, is_idle: bool) -> Vec<Command> {
    let controls = &mut Controls::new(summary, ctx.viewport_rect());
    if let Some(text) = tour.caption() {
        caption(ctx, controls.language.say(&text));
    }
    if !is_idle {
        let at = controls.uncovered.shrink(style::MARGIN).right_top();
        style::floating("tour", Align2::RIGHT_TOP, at).show(ctx, |ui| {
            style::card().inner_margin(6).show(ui, |ui| {
                ui.horizontal(|ui| buttons(ui, controls, tour.paused));
            })
        });
    }
    std::mem::take(&mut controls.commands)
}

fn buttons(ui: &mut egui::Ui, controls: &mut Controls, is_paused: bool) {
    let language = controls.language;
    let mut run = controls.describe(Action::ToggleRunning, Variant::Icon);
    if !is_paused {
        (run.name, run.icon) = (tr!(language, "pause"), icons::PAUSE);
    }
    controls.custom_button(ui, Action::ToggleRunning, run);
    let name = Action::NextScene.help(language);
    let tip = format!("{name} ({})", Action::Step(1).key(language));
    let next = Button { name, tip, ..controls.describe(Action::Step(1), Variant::Icon) };
    controls.custom_button(ui, Action::Step(1), next);
    let leave = Button::closing(tr!(language, "leave-tour"), Action::Escape.tip(language));
    controls.custom_button(ui, Action::ToggleTour, Button { variant: Variant::Raised, ..leave });
}

/// It is large enough for the back of a room.
fn caption(ctx: &Context, text: String) {
    let screen = ctx.viewport_rect();
    let font = egui::FontId::proportional((screen.size().min_elem() / 26.0).round().max(16.0));
    let painter = ctx.layer_painter(egui::LayerId::background());
    let galley = painter.layout(text, font, Color32::WHITE, 0.85 * screen.width());
    let place = Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, screen.height() / 16.0), galley.size());
    painter.rect_filled(place.expand(screen.height() / 60.0), 8, Color32::from_black_alpha(225));
    painter.galley(place.min, galley, Color32::WHITE);
}
