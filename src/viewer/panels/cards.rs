//! The cards that float over the world: notices, progress, the welcome hint, a file's notes, and
//! the buttons for the pattern in hand or the selection.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Align2, Color32, Context, FontId, RichText, Sense, TextFormat, Ui, WidgetInfo,
};

use super::controls::{Button, Controls, Variant};
use super::style::{self, ACCENT, MARGIN};
use super::thumbnail::{self, Thumbnail};
use super::{notes, tool_bar};
use crate::life::{Pattern, Transform};
use crate::locale::{Language, Phrase, phrase, tr};
use crate::viewer::action::{Action, Tab};
use crate::viewer::editor::{HeldPattern, Tool};
use crate::viewer::{Command, LongTask, wording};

/// A task that ends sooner than this gets no progress card.
const PROGRESS_DELAY_SECS: f64 = 0.4;
/// Longer comments scroll.
const NOTES_HEIGHT: f32 = 84.0;
/// In points: the cards pass beside a corner that is higher than the first, if they can be as wide as the second.
const HIGH_CORNER: f32 = 56.0;
const NARROW_CARD: f32 = 420.0;

#[derive(Default)]
pub struct Cards {
    /// When the present long task began, in seconds on egui's clock.
    busy_since: Option<f64>,
    preview: Preview,
}

/// A small picture of the pattern in hand. A finger cannot hover, so on a phone it is the only one.
#[derive(Default)]
struct Preview(Option<(Arc<Pattern>, Thumbnail)>);

impl Preview {
    fn show(&mut self, ui: &mut Ui, held: &HeldPattern, language: Language) {
        self.0.take_if(|(cells, _)| !Arc::ptr_eq(cells, &held.cells));
        let draw = || (held.cells.clone(), Thumbnail::small(ui.ctx(), &held.cells));
        let (_, picture) = self.0.get_or_insert_with(draw);
        let (rect, response) =
            ui.allocate_exact_size(egui::Vec2::splat(thumbnail::SIDE), Sense::empty());
        let (width, height) = (held.frame().width, held.frame().height);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, tr!(language, "held-preview", width, height))
        });
        picture.paint_inset(ui, rect);
    }
}

impl Cards {
    /// `corners` are the places of the scale bar and the minimap, which no card may cover.
    pub fn show(
        &mut self,
        ctx: &Context,
        controls: &mut Controls,
        is_hidden: bool,
        corners: &[egui::Rect],
    ) {
        let (summary, language) = (controls.summary, controls.language);
        let top = &mut Stack::new(ctx, controls.uncovered, Align2::CENTER_TOP);
        // A phone's tool bar has no room for the button that stops it.
        let has_stop_button = controls.place_of(Action::ToggleRecording).is_some();
        if summary.recorded.is_some() && !is_hidden && !has_stop_button {
            top.card("recording", |ui| {
                ui.label(egui::RichText::new(tr!(language, "recording")).color(style::ERROR));
                tool_bar::record_button(ui, controls, Variant::Raised);
            });
        }
        if !is_hidden {
            editing(top, controls, &mut self.preview);
        }
        if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
            top.card("drop", |ui| sentence(ui, tr!(language, "drop-to-open"), ACCENT, 0.0));
        }
        let bottom = &mut Stack::new(ctx, controls.uncovered, Align2::CENTER_BOTTOM);
        corners.iter().rev().for_each(|corner| bottom.avoid(*corner));
        if summary.ui_state.shows_hint && !is_hidden {
            hint(bottom, controls);
        }
        if summary.ui_state.shows_notes
            && has_room_for_notes(ctx, summary.ui_state.tab)
            && !is_hidden
        {
            file_notes(bottom, controls);
        }
        if summary.lab.atlas.is_walking(&summary.now) && !is_hidden {
            bottom.card("walk", |ui| super::atlas::walk(ui, controls));
        }
        self.long_task(bottom, controls);
        if let Some((phrase, offer)) = reason_to_wait(controls) {
            bottom.card(&phrase.id, |ui| {
                sentence(ui, language.say(&phrase), ACCENT, 230.0);
                controls.button(ui, offer, Variant::Raised);
                if offer == Action::CatchUp {
                    controls.command_button(ui, controls.close_button(), Command::DismissOffers);
                }
            });
        }
        notices(bottom, controls);
    }

    fn long_task(&mut self, stack: &mut Stack, controls: &mut Controls) {
        let (language, now) = (controls.language, stack.ctx.input(|input| input.time));
        let Some((long_task, done)) = controls.summary.long_task else {
            return self.busy_since = None;
        };
        if now - *self.busy_since.get_or_insert(now) < PROGRESS_DELAY_SECS {
            return stack.ctx.request_repaint_after(Duration::from_secs_f64(PROGRESS_DELAY_SECS));
        }
        let text = match long_task {
            LongTask::Loading => tr!(language, "chore-loading"),
            LongTask::GoingTo(generation) => tr!(language, "chore-going", generation),
            LongTask::Readback => tr!(language, "chore-fetching"),
            LongTask::FileIo => tr!(language, "chore-filing"),
        };
        stack.card("chore", |ui| {
            let label = ui.label(text);
            if long_task != LongTask::FileIo {
                let bar =
                    egui::ProgressBar::new(done as f32).desired_width(130.0).desired_height(8.0);
                ui.add(bar.fill(ACCENT)).labelled_by(label.id);
            }
            let cancel = Button::plain(tr!(language, "cancel"), Action::Escape.tip(language));
            if matches!(long_task, LongTask::GoingTo(_) | LongTask::Readback) {
                controls.command_button(ui, cancel, Command::CancelLongTask);
            }
        });
    }
}

fn notices(bottom: &mut Stack, controls: &mut Controls) {
    let (summary, language) = (controls.summary, controls.language);
    for (index, notice) in summary.notices.iter().enumerate() {
        bottom.card(("notice", index), |ui| {
            let colour = if notice.is_warning() { style::ERROR } else { style::TEXT };
            sentence(ui, language.say(notice.phrase()), colour, 40.0);
            controls.command_button(ui, controls.close_button(), Command::DismissNotice(index));
        });
    }
}

/// Shows only the notices, for the lesson view.
pub fn notices_alone(ctx: &egui::Context, controls: &mut Controls) {
    let below_tabs = controls.uncovered.with_min_y(controls.uncovered.top() + 48.0);
    notices(&mut Stack::new(ctx, below_tabs, Align2::CENTER_TOP), controls);
}

/// Why the world has stopped, and the action to offer.
fn reason_to_wait(controls: &Controls) -> Option<(Phrase, Action)> {
    let summary = controls.summary;
    let generation = summary.now.generation;
    let count = summary.count.filter(|count| count.generation == generation);
    Some(match (summary.no_room, summary.catch_up, count) {
        (Some(it), ..) if !it.has_grid() => (
            phrase!("can-go-no-further", generation, reason = wording::no_room(it)),
            Action::Rewind,
        ),
        (Some(it), ..) => {
            (phrase!("outgrown", generation, reason = wording::no_room(it)), Action::CloseEdges)
        }
        (_, Some(goal), _) => (phrase!("reopened-behind", generation = goal), Action::CatchUp),
        (.., Some(count)) if summary.is_auto_paused => {
            let has_run = Action::Rewind.is_available(summary);
            match (count.population, has_run) {
                (0, true) => (phrase!("halt-dead", generation), Action::Rewind),
                (0, false) => (phrase!("halt-empty"), Action::RandomFill),
                (_, true) => (phrase!("halt-still", generation), Action::Rewind),
                (_, false) => (phrase!("halt-still", generation), Action::Step(1)),
            }
        }
        _ => return None,
    })
}

/// Stacks cards from the top or the bottom of the uncovered area.
struct Stack<'a> {
    ctx: &'a egui::Context,
    pivot: Align2,
    next: egui::Pos2,
    width: f32,
}

impl<'a> Stack<'a> {
    fn new(ctx: &'a egui::Context, uncovered: egui::Rect, pivot: Align2) -> Self {
        let next = pivot.pos_in_rect(&uncovered.shrink(MARGIN));
        Self {
            ctx,
            pivot,
            next,
            width: (uncovered.width() - 2.0 * MARGIN - 26.0).clamp(200.0, 620.0),
        }
    }

    /// Keeps the cards off a rectangle in a lower corner. They start above it, unless it is so high that
    /// they would then cover the middle of the picture, and there is room to pass beside it.
    fn avoid(&mut self, rect: egui::Rect) {
        let beside = 2.0 * (rect.center().x - self.next.x).abs() - rect.width() - 26.0 - 12.0;
        if rect.height() > HIGH_CORNER && beside >= NARROW_CARD {
            self.width = self.width.min(beside);
        } else if beside < self.width {
            self.next.y = self.next.y.min(rect.top() - 6.0);
        }
    }

    fn card(&mut self, id: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
        let area = style::floating(id, self.pivot, self.next).fade_in(false);
        let shown = area.show(self.ctx, |ui| {
            ui.set_max_width(self.width + 26.0);
            style::card().show(ui, |ui| ui.horizontal_wrapped(contents));
        });
        self.next.y -= self.pivot.y().to_sign() * (shown.response.rect.height() + 6.0);
    }
}

/// Wrapped text that leaves `spare` points for the buttons after it.
fn sentence(ui: &mut Ui, text: String, colour: Color32, spare: f32) {
    let width = (ui.max_rect().width() - spare).max(140.0);
    ui.label(ui.painter().layout(text, FontId::proportional(14.0), colour, width));
}

const TRANSFORMS: [Action; 3] = [
    Action::Transform(Transform::Turn),
    Action::Transform(Transform::FlipAcross),
    Action::Transform(Transform::FlipDown),
];

/// Offers what can be done with the pattern in hand, or else with the selection.
fn editing(stack: &mut Stack, controls: &mut Controls, preview: &mut Preview) {
    use Action::{Copy, Cut, EraseSelection, FillSelection, Paste, RandomFillSelection, SelectAll};
    let (summary, language) = (controls.summary, controls.language);
    let editor = summary.editor;
    if let Some(held) = &editor.held {
        stack.card("held", |ui| {
            preview.show(ui, held, language);
            let is_touched = ui.input(|input| input.has_touch_screen());
            let how = if is_touched {
                tr!(language, "tap-to-place")
            } else {
                tr!(language, "click-to-place")
            };
            let mut text = egui::text::LayoutJob::default();
            for (line, size, colour) in
                [(language.say(&held.title) + "\n", 14.0, ACCENT), (how, 12.0, style::WEAK)]
            {
                text.append(&line, 0.0, TextFormat::simple(FontId::proportional(size), colour));
            }
            text.wrap.max_width = (ui.max_rect().width() - thumbnail::SIDE - 156.0).max(90.0);
            ui.label(ui.painter().layout_job(text));
            controls.buttons(ui, &TRANSFORMS, Variant::Icon);
            let done = Button::closing(tr!(language, "put-away"), tr!(language, "put-away-tip"));
            controls.custom_button(ui, Action::Use(Tool::Draw), done);
        });
        if let Some(rule) = editor.other_rule(summary.now.entry.rule) {
            stack.card("other rule", |ui| {
                sentence(ui, tr!(language, "made-for-rule", rule), style::TEXT, 170.0);
                controls.button(ui, Action::AdoptRule, Variant::Primary);
            });
        }
    } else if editor.is_picking {
        stack.card("twin", |ui| {
            sentence(ui, tr!(language, "twin-picking"), ACCENT, 40.0);
            controls.custom_button(ui, Action::PickTwin, controls.close_button());
        });
    } else if editor.tool == Tool::Select || editor.selection.rect.is_some() {
        stack.card("selection", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let size = editor.selection.rect.map(|rect| format!("{}×{}", rect.width, rect.height));
            ui.label(RichText::new(size.unwrap_or(tr!(language, "drag-to-select"))).color(ACCENT));
            ui.add_space(8.0);
            let fills = [FillSelection, RandomFillSelection, EraseSelection];
            for group in [&[SelectAll, Copy, Cut, Paste][..], &TRANSFORMS, &fills] {
                controls.buttons(ui, group, Variant::Icon);
            }
        });
    }
}

/// The Files panel shows them itself, and a phone has no room for them above any panel.
fn has_room_for_notes(ctx: &Context, tab: Option<Tab>) -> bool {
    tab.is_none_or(|tab| tab != Tab::Files && !style::is_phone(ctx))
}

fn file_notes(stack: &mut Stack, controls: &mut Controls) {
    let Some(title) = notes::title(controls.summary) else { return };
    stack.card("notes", |ui| {
        ui.vertical(|ui| {
            let close = controls.close_button();
            let close = |ui: &mut Ui| controls.command_button(ui, close, Command::DismissNotes);
            egui::Sides::new().shrink_left().show(ui, |ui| ui.add(title), close);
            notes::show(ui, controls.summary, NOTES_HEIGHT);
        });
    });
}

/// The welcome hint of a first visit: what this is, and four ways to go on.
fn hint(stack: &mut Stack, controls: &mut Controls) {
    let language = controls.language;
    let offers = [
        (Action::Show(Tab::Gallery), "hint-gallery", Variant::Primary),
        (Action::ToggleTour, "hint-tour", Variant::Raised),
        (Action::Use(Tool::Draw), "hint-draw", Variant::Raised),
        (Action::Show(Tab::Patterns), "hint-patterns", Variant::Raised),
    ];
    stack.card("hint", |ui| {
        ui.vertical(|ui| {
            let close = controls.close_button();
            let close = |ui: &mut Ui| controls.command_button(ui, close, Command::DismissOffers);
            egui::Sides::new().show(ui, |ui| ui.heading(tr!(language, "hint-title")), close);
            ui.label(tr!(language, "hint-text"));
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                for (action, id, variant) in offers {
                    let (name, button) = (tr!(language, id), controls.describe(action, variant));
                    controls.custom_button(ui, action, Button { name, is_on: None, ..button });
                }
            });
            ui.add_space(2.0);
        });
    });
}
