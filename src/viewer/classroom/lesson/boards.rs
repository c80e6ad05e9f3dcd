//! The lesson's boards, and the sentences below them that explain a square or judge a prediction.

use eframe::egui::{Align, Id, Layout, Rect, RichText, Ui, UiBuilder};

use super::prediction::Stage;
use super::{Lesson, MAX_SIDE, Tab};
use crate::analysis::Square;
use crate::analysis::diagnosis::{explain_change, explain_neighbours};
use crate::locale::{Language, tr};
use crate::viewer::classroom::board_view::{BoardView, Overlays, halves, offer_focus};
use crate::viewer::classroom::questions::Topic;
use crate::viewer::classroom::widgets::{RIGHT, WRONG};

impl Lesson {
    pub(super) fn show_boards(&mut self, ui: &mut Ui, language: Language) {
        let area = ui.available_rect_before_wrap();
        let text_size = (area.width() / 28.0).min(area.height() / 24.0).max(13.0);
        let text_height = if self.tab == Tab::Program { 5.4 } else { 4.3 } * text_size;
        let (room, below) = area.split_top_bottom_at_y(area.bottom() - text_height);
        let size = self.exercise.board().size();
        self.pointed.take_if(|it| it.column >= size.width || it.row >= size.height);
        let pointed = self.pointed;
        let mut lines = match self.tab {
            Tab::Ask(Topic::WhichRule) => {
                self.which_rule.show_boards(ui, room, self.only_points, language);
                vec![RichText::new(tr!(language, "infer-hint"))]
            }
            Tab::Predict => self.show_prediction(ui, room, language),
            Tab::Program => {
                self.program.show_boards(ui, room, self.exercise.rule(), self.only_points, language)
            }
            _ => self.show_board(ui, room, language),
        };
        if self.pointed != pointed {
            ui.request_repaint();
        }
        let moves_on = self.pointed.is_some() && ui.input(|input| input.pointer.is_moving());
        self.was_too_large &= !(moves_on || ui.input(|input| input.pointer.any_pressed()));
        if self.was_too_large {
            let text = tr!(language, "lesson-too-large", most = MAX_SIDE);
            lines = vec![RichText::new(text).color(WRONG)];
        }
        let below = below.with_min_y(below.top() + 0.4 * text_size);
        let builder = UiBuilder::new().max_rect(below).layout(Layout::top_down(Align::Center));
        ui.scope_builder(builder, |ui| {
            ui.spacing_mut().item_spacing.y = 0.15 * text_size;
            lines.into_iter().for_each(|line| drop(ui.label(line.size(text_size))));
        });
    }

    /// Shows the single board, and returns the lines to show below it.
    fn show_board(&mut self, ui: &Ui, room: Rect, language: Language) -> Vec<RichText> {
        let pointed = self.pointed;
        let (board, rule, id) =
            (self.exercise.board(), self.exercise.rule(), Id::unique("lesson board"));
        let mut lines = vec![tr!(language, "lesson-hint")];
        if let Some(square) = pointed {
            let change = explain_change(board, square, rule, language);
            lines = vec![explain_neighbours(board, square, language), change];
        }
        offer_focus(ui, id);
        let view = BoardView {
            rule,
            overlays: self.overlays,
            pointed,
            ..BoardView::plain(board, "", language)
        };
        let touched = view.show(ui, id, room).pointing_if(self.only_points);
        self.exercise.draw(&touched.drawn);
        self.was_too_large &= touched.drawn.is_empty();
        self.pointed = touched.pointed.or(pointed.filter(|_| self.only_points));
        lines.into_iter().map(RichText::new).collect()
    }

    /// The present generation beside the guess, or beside the answer. Gives the text below them.
    fn show_prediction(&mut self, ui: &Ui, room: Rect, language: Language) -> Vec<RichText> {
        let pointed = self.pointed;
        let (board, rule, now) =
            (self.exercise.board(), self.exercise.rule(), self.exercise.generation());
        let (prediction, verdict) = (&self.prediction, self.prediction.verdict());
        let is_answered = prediction.stage == Stage::Answered;
        let mut lines = vec![match (&verdict, pointed) {
            // Someone who has drawn nothing has made no prediction.
            (Some(_), _) if is_answered && prediction.guess().is_empty() => {
                tr!(language, "lesson-answer-alone", number = now + 1).into()
            }
            (Some(wrong), _) => {
                let id = if is_answered { "lesson-answer-verdict" } else { "lesson-verdict" };
                let colour = if wrong.is_empty() { RIGHT } else { WRONG };
                RichText::new(explain_verdict(id, wrong, language)).color(colour)
            }
            (None, Some(square)) => explain_neighbours(board, square, language).into(),
            (None, None) => tr!(language, "lesson-predict-hint").into(),
        }];
        let told = pointed.filter(|_| verdict.is_some());
        lines.extend(told.map(|it| explain_change(board, it, rule, language).into()));

        let [left, right] = halves(room, board);
        let overlays =
            Overlays { marks: self.overlays.marks && verdict.is_some(), ..self.overlays };
        let title = tr!(language, "lesson-generation", number = now);
        let view =
            BoardView { rule, overlays, pointed, ..BoardView::plain(board, &title, language) };
        let given = view.show(ui, Id::unique("lesson board"), left).pointing_if(true);

        let (id, answer) = (Id::unique("lesson guess"), prediction.answer());
        let (shown, title, wrong) = match is_answered {
            true => (&answer, tr!(language, "lesson-the-answer"), Vec::new()),
            false => {
                (prediction.guess(), tr!(language, "lesson-guess"), verdict.unwrap_or_default())
            }
        };
        offer_focus(ui, id);
        let view = BoardView { wrong: &wrong, ..BoardView::plain(shown, &title, language) };
        let touched = view.show(ui, id, right).pointing_if(self.only_points);
        self.prediction.draw(&touched.drawn);
        self.pointed = touched.pointed.or(given.pointed).or(pointed.filter(|_| self.only_points));
        lines
    }
}

/// The verdict on a prediction, in the words of the message `id`.
fn explain_verdict(id: &str, wrong: &[Square], language: Language) -> String {
    const MAX_NAMED: usize = 8;
    let mut names = Vec::from_iter(wrong.iter().take(MAX_NAMED).map(Square::to_string));
    names.extend((wrong.len() > MAX_NAMED).then(|| "…".to_owned()));
    tr!(language, id, count = wrong.len(), names = names.join(", "))
}
