//! What all cards are made of.

use eframe::egui::{self, Align2, Color32, Ui};

use crate::locale::tr;
use crate::viewer::action::Action;
use crate::viewer::panels::controls::{Button, Controls};
use crate::viewer::panels::style;

const MARGIN: f32 = 10.0;

/// Stacks cards from the top or the bottom of the picture.
pub struct Stack<'a> {
    pub ctx: &'a egui::Context,
    pivot: Align2,
    pub next: egui::Pos2,
    pub width: f32,
}

impl<'a> Stack<'a> {
    pub fn new(ctx: &'a egui::Context, clear: egui::Rect, pivot: Align2) -> Self {
        let next = pivot.pos_in_rect(&clear.shrink(MARGIN));
        Self { ctx, pivot, next, width: (clear.width() - 2.0 * MARGIN - 26.0).clamp(200.0, 620.0) }
    }

    pub fn card(&mut self, id: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
        let area = egui::Area::new(egui::Id::unique(id))
            .pivot(self.pivot)
            .fixed_pos(self.next)
            .fade_in(false);
        let shown = area.show(self.ctx, |ui| {
            ui.set_max_width(self.width + 26.0);
            style::card().show(ui, |ui| ui.horizontal_wrapped(contents));
        });
        self.next.y -= self.pivot.y().to_sign() * (shown.response.rect.height() + 6.0);
        shown.response.rect
    }
}

/// A sentence that leaves room for buttons after it.
pub fn sentence(ui: &mut Ui, text: String, colour: Color32, spare: f32) {
    let text = ui.painter().layout(
        text,
        egui::FontId::proportional(14.0),
        colour,
        (ui.max_rect().width() - spare).max(140.0),
    );
    ui.label(text);
}

pub fn close_button(ui: &mut Ui, controls: &Controls) -> bool {
    ui.add(Button::closing(tr!(controls.language, "close"), Action::Escape.tip(controls.language)))
        .clicked()
}
