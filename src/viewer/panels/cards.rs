//! What floats over the picture: the hint, what can be done with what is in hand, and notices.

use std::time::Duration;

use eframe::egui::{self, Align2, Color32, RichText, Stroke, Ui, vec2};

use super::controls::{Button, Controls, Face};
use super::style::{self, ACCENT};
use crate::life::Transform;
use crate::locale::{Phrase, phrase, tr};
use crate::viewer::action::{Action, Tab};
use crate::viewer::editor::Tool;
use crate::viewer::{Chore, Command, wording};

/// A chore that is over sooner is not shown.
const PATIENCE_SECS: f64 = 0.4;
const MARGIN: f32 = 10.0;
const TRANSFORMS: [Action; 3] = [
    Action::Transform(Transform::Turn),
    Action::Transform(Transform::FlipAcross),
    Action::Transform(Transform::FlipDown),
];

#[derive(Default)]
pub struct Cards {
    /// On egui's clock.
    busy_since: Option<f64>,
}

/// Stacks cards from the top or the bottom of the picture.
struct Stack<'a> {
    ctx: &'a egui::Context,
    pivot: Align2,
    next: egui::Pos2,
    width: f32,
}

impl<'a> Stack<'a> {
    fn new(ctx: &'a egui::Context, clear: egui::Rect, pivot: Align2) -> Self {
        let next = pivot.pos_in_rect(&clear.shrink(MARGIN));
        Self { ctx, pivot, next, width: (clear.width() - 2.0 * MARGIN - 26.0).clamp(200.0, 620.0) }
    }

    fn card(&mut self, id: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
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
fn sentence(ui: &mut Ui, text: String, colour: Color32, spare: f32) {
    let text = ui.painter().layout(
        text,
        egui::FontId::proportional(14.0),
        colour,
        (ui.max_rect().width() - spare).max(140.0),
    );
    ui.label(text);
}

impl Cards {
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        controls: &mut Controls,
        clear: egui::Rect,
        is_hidden: bool,
    ) {
        let (summary, language) = (controls.summary, controls.language);
        let top = &mut Stack::new(ctx, clear, Align2::CENTER_TOP);
        if !is_hidden {
            in_hand(top, controls);
            if summary.chrome.shows_hint {
                hint(top, controls);
            }
        }
        if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
            top.card("drop", |ui| sentence(ui, tr!(language, "drop-to-open"), ACCENT, 0.0));
        }
        let bottom = &mut Stack::new(ctx, clear, Align2::CENTER_BOTTOM);
        self.chore(bottom, controls);
        if let Some((phrase, offer)) = reason_to_wait(controls) {
            bottom.card(&phrase.id, |ui| {
                sentence(ui, language.say(&phrase), ACCENT, 230.0);
                controls.button(ui, offer, Face::Raised);
                if offer == Action::CatchUp && close_button(ui, controls) {
                    controls.send(Command::DismissOffers);
                }
            });
        }
        notices(bottom, controls);
    }

    fn chore(&mut self, stack: &mut Stack, controls: &mut Controls) {
        let (language, now) = (controls.language, stack.ctx.input(|input| input.time));
        let Some((chore, done)) = controls.summary.chore else { return self.busy_since = None };
        if now - *self.busy_since.get_or_insert(now) < PATIENCE_SECS {
            return stack.ctx.request_repaint_after(Duration::from_secs_f64(PATIENCE_SECS));
        }
        let text = match chore {
            Chore::Loading => tr!(language, "chore-loading"),
            Chore::GoingTo(generation) => tr!(language, "chore-going", generation = generation),
            Chore::Fetching => tr!(language, "chore-fetching"),
            Chore::Filing => tr!(language, "chore-filing"),
        };
        stack.card("chore", |ui| {
            let label = ui.label(text);
            if chore != Chore::Filing {
                let bar =
                    egui::ProgressBar::new(done as f32).desired_width(130.0).desired_height(8.0);
                ui.add(bar.fill(ACCENT)).labelled_by(label.id);
            }
            let cancel = Button::plain(tr!(language, "cancel"), Action::Escape.tip(language));
            if matches!(chore, Chore::GoingTo(_) | Chore::Fetching) && ui.add(cancel).clicked() {
                controls.send(Command::CancelChore);
            }
        });
    }
}

fn notices(bottom: &mut Stack, controls: &mut Controls) {
    let (summary, language) = (controls.summary, controls.language);
    for (index, notice) in summary.notices.iter().enumerate() {
        bottom.card(("notice", index), |ui| {
            let colour = if notice.is_trouble() { style::TROUBLE } else { style::TEXT };
            sentence(ui, language.say(notice.phrase()), colour, 40.0);
            if close_button(ui, controls) {
                controls.send(Command::DismissNotice(index));
            }
        });
    }
}

pub fn notices_alone(ctx: &egui::Context, controls: &mut Controls, clear: egui::Rect) {
    notices(
        &mut Stack::new(ctx, clear.with_min_y(clear.top() + 48.0), Align2::CENTER_TOP),
        controls,
    );
}

/// Why the world stands where it does, and a way on.
fn reason_to_wait(controls: &Controls) -> Option<(Phrase, Action)> {
    let summary = controls.summary;
    let generation = summary.now.generation;
    let count = summary.count.filter(|count| count.generation == generation);
    Some(match (summary.no_room, summary.catch_up, count) {
        (Some(reason), ..) => (
            phrase!("outgrown", generation = generation, reason = wording::no_room(reason)),
            Action::CloseEdges,
        ),
        (_, Some(goal), _) => (phrase!("reopened-behind", generation = goal), Action::CatchUp),
        (.., Some(count)) if summary.has_halted => {
            let has_run = Action::Rewind.is_available(summary);
            match (count.population, has_run) {
                (0, true) => (phrase!("halt-dead", generation = generation), Action::Rewind),
                (0, false) => (phrase!("halt-empty"), Action::RandomFill),
                (_, true) => (phrase!("halt-still", generation = generation), Action::Rewind),
                (_, false) => (phrase!("halt-still", generation = generation), Action::Step(1)),
            }
        }
        _ => return None,
    })
}

fn close_button(ui: &mut Ui, controls: &Controls) -> bool {
    ui.add(Button::closing(tr!(controls.language, "close"), Action::Escape.tip(controls.language)))
        .clicked()
}

fn in_hand(stack: &mut Stack, controls: &mut Controls) {
    use Action::{Copy, Cut, EraseSelection, FillSelection, Paste, SelectAll, SowSelection};
    let (summary, language) = (controls.summary, controls.language);
    let editor = summary.editor;
    if let Some(held) = &editor.held {
        stack.card("held", |ui| {
            let mut text = egui::text::LayoutJob::default();
            for (line, size, colour) in [
                (language.say(&held.title) + "\n", 14.0, ACCENT),
                (tr!(language, "click-to-place"), 12.0, style::FAINT),
            ] {
                text.append(
                    &line,
                    0.0,
                    egui::TextFormat::simple(egui::FontId::proportional(size), colour),
                );
            }
            text.wrap.max_width = (ui.max_rect().width() - 150.0).max(140.0);
            ui.label(ui.painter().layout_job(text));
            TRANSFORMS.into_iter().for_each(|action| _ = controls.button(ui, action, Face::Icon));
            let done = Button::closing(tr!(language, "put-away"), tr!(language, "put-away-tip"));
            controls.custom_button(ui, Action::Use(Tool::Draw), done);
        });
        if let Some(rule) = editor.other_rule(summary.now.chapter.rule) {
            stack.card("other rule", |ui| {
                sentence(
                    ui,
                    tr!(language, "made-for-rule", rule = rule.to_string()),
                    style::TEXT,
                    170.0,
                );
                controls.button(ui, Action::AdoptRule, Face::Primary);
            });
        }
    } else if editor.tool == Tool::Select || editor.selection.is_some() {
        stack.card("selection", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let size = editor.selection.map(|rect| format!("{}×{}", rect.width, rect.height));
            ui.label(RichText::new(size.unwrap_or(tr!(language, "drag-to-select"))).color(ACCENT));
            ui.add_space(8.0);
            let actions = [
                &[SelectAll, Copy, Cut, Paste][..],
                &TRANSFORMS,
                &[FillSelection, SowSelection, EraseSelection],
            ];
            actions
                .concat()
                .into_iter()
                .for_each(|action| _ = controls.button(ui, action, Face::Icon));
        });
    }
}

/// It points to the two controls that it speaks of.
fn hint(stack: &mut Stack, controls: &mut Controls) {
    let language = controls.language;
    let targets =
        [(Action::Use(Tool::Draw), "hint-draw"), (Action::Show(Tab::Patterns), "hint-patterns")];
    let places = targets.map(|(action, _)| controls.place_of(action));
    stack.next.y += 14.0;
    stack.width = stack.width.min(400.0);
    let card = stack.card("hint", |ui| {
        ui.vertical(|ui| {
            egui::Sides::new().show(
                ui,
                |ui| ui.heading(tr!(language, "hint-title")),
                |ui| {
                    if close_button(ui, controls) {
                        controls.send(Command::DismissOffers);
                    }
                },
            );
            ui.label(tr!(language, "hint-text"));
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                for (action, id) in targets {
                    let button = Button {
                        name: tr!(language, id),
                        is_on: None,
                        ..controls.describe(action, Face::Primary)
                    };
                    controls.custom_button(ui, action, button);
                }
            });
            ui.add_space(2.0);
        });
    });
    let painter = stack
        .ctx
        .layer_painter(egui::LayerId::new(egui::Order::Middle, egui::Id::unique("hint arrows")));
    let ([Some(draw), Some(patterns)], None) = (places, controls.summary.chrome.tab) else {
        return;
    };
    let level = patterns.center().y.clamp(card.top() + 12.0, card.bottom());
    let ways = [
        vec![
            egui::pos2(card.left(), level),
            egui::pos2(draw.center().x, level),
            draw.center_bottom(),
        ],
        vec![egui::pos2(card.right(), level), egui::pos2(patterns.left(), level)],
    ];
    for (mut way, place) in ways.into_iter().zip([draw, patterns]) {
        // On a phone the card leaves no room for lines.
        way.retain(|_| card.left() > draw.center().x && card.right() < patterns.left());
        painter.line(way.clone(), Stroke::new(6.0, style::WELL));
        painter.line(way, Stroke::new(2.0, Color32::WHITE));
        painter.rect_stroke(place, 6, Stroke::new(2.0, Color32::WHITE), egui::StrokeKind::Outside);
    }
}

/// A tour's, large enough for the back of a room.
pub fn caption(ctx: &egui::Context, text: &str) {
    let screen = ctx.viewport_rect();
    let font = egui::FontId::proportional((screen.height() / 26.0).round().max(14.0));
    let painter = ctx.layer_painter(egui::LayerId::background());
    let galley = painter.layout(text.to_owned(), font, Color32::WHITE, 0.85 * screen.width());
    let place = Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, screen.height() / 16.0), galley.size());
    painter.rect_filled(place.expand(screen.height() / 60.0), 8, Color32::from_black_alpha(225));
    painter.galley(place.min, galley, Color32::WHITE);
}
