//! The lesson view: one small board that fills the screen, dark on white.

mod exercise;
mod explain;
mod history;
mod sidebar;
mod worksheet;

use eframe::egui::{
    Align, CentralPanel, Color32, Frame, Id, Key, Layout, Margin, Modifiers, Panel, Rect, RichText,
    ScrollArea, Ui, UiBuilder,
};

use super::board_view::{BoardView, halves, offer_focus};
use super::ink::{RIGHT, WRONG, dress};
use super::marks::Notes;
use super::questions::{Questions, Topic};
use super::{Load, Place, Request, Scope, Setting};
use crate::analysis::Square;
use crate::life::Topology;
use crate::locale::{Language, tr};
use crate::store::SavedLesson;
use crate::viewer::action::Action;
use exercise::Exercise;
pub use exercise::{MAX_SIDE, roomy_board};
use history::History;
use worksheet::Worksheet;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Observe,
    Predict,
    Ask(Topic),
}

impl Tab {
    fn title(self, language: Language) -> String {
        match self {
            Self::Observe => tr!(language, "lesson-observe"),
            Self::Predict => tr!(language, "lesson-predict"),
            Self::Ask(topic) => topic.title(language),
        }
    }
}

pub struct Lesson {
    tab: Tab,
    exercise: Exercise,
    history: History,
    notes: Notes,
    /// Whether a click only picks a square. A finger or a whiteboard's pen cannot hover.
    only_points: bool,
    pointed: Option<Square>,
    worksheet: Worksheet,
    /// Whether the last cells that were offered did not fit.
    was_too_large: bool,
    pub questions: Questions,
}

impl Default for Lesson {
    fn default() -> Self {
        let (exercise, notes, only_points, pointed, was_too_large, questions) = Default::default();
        let worksheet = Worksheet { grids: 4, has_answers: false };
        Self {
            tab: Tab::Observe,
            exercise,
            history: History::default(),
            notes,
            only_points,
            pointed,
            worksheet,
            was_too_large,
            questions,
        }
    }
}

impl Lesson {
    /// `None` stands for cells that were too many to fetch.
    pub fn load(&mut self, load: Option<Load>) {
        self.was_too_large = !load.is_some_and(|load| self.exercise.load(load));
    }

    /// Its first board, which no undo goes back beyond.
    pub fn begin_with(&mut self, saved: SavedLesson) {
        let SavedLesson { cells, size, wraps, rule, shows_counts, shows_marks } = saved;
        self.load(Some(Load { cells, rule, place: Place::Grid(Topology::bounded(size, wraps)) }));
        self.notes = Notes { counts: shows_counts, marks: shows_marks };
        self.history = History::from(&self.exercise);
    }

    pub fn saved(&self) -> SavedLesson {
        let (board, rule) = self.exercise.start();
        SavedLesson {
            cells: board.to_pattern(),
            size: board.size(),
            wraps: board.wraps,
            rule,
            shows_counts: self.notes.counts,
            shows_marks: self.notes.marks,
        }
    }

    /// Takes all the room that is left.
    pub fn show(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let room = ui.available_rect_before_wrap();
        let scale = (room.height() / 680.0).min(room.width() / 1000.0).clamp(1.0, 3.2);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        dress(ui, scale);
        let frame = |grey| {
            Frame::new()
                .fill(Color32::from_gray(grey))
                .inner_margin(Margin::same((10.0 * scale) as i8))
        };

        let tabs =
            Panel::top("lesson tabs").frame(frame(243)).show(ui, |ui| self.show_tabs(ui, language));
        let request = if self.tab == Tab::Predict {
            // Two boards need the whole width.
            let bar = Panel::bottom("prediction controls").frame(frame(243));
            bar.show(ui, |ui| {
                ui.horizontal_wrapped(|ui| self.show_predicting_controls(ui, language))
            });
            None
        } else {
            let sidebar = match room.width() < room.height() {
                true => Panel::bottom("lesson controls below").exact_size(0.36 * room.height()),
                false => Panel::right("lesson controls").exact_size(296.0 * scale),
            };
            let area = ScrollArea::vertical()
                .id_salt(self.tab.title(Language::English))
                .auto_shrink(false);
            let contents = |ui: &mut Ui| area.show(ui, |ui| self.show_sidebar(ui, language)).inner;
            sidebar.resizable(false).frame(frame(243)).show(ui, contents).inner
        };
        CentralPanel::default().frame(frame(255)).show(ui, |ui| self.show_stage(ui, language));
        self.history.follow(&self.exercise, ui.input(|input| input.pointer.any_down()));
        self.take_keys(ui);
        let saves = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
        request.or(tabs.inner).or(saves.then(|| self.save_grid(language)))
    }

    fn save_grid(&self, language: Language) -> Request {
        Request::SaveGrid {
            name: tr!(language, "lesson-exercise-file"),
            subject: self.exercise.subject(),
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let tabs = ui.horizontal_wrapped(|ui| {
            let leave = ui.button(tr!(language, "lesson-leave"));
            let leaves = leave.on_hover_text(tr!(language, "lesson-leave-tip")).clicked();
            ui.add_space(ui.spacing().item_spacing.x);
            for tab in [Tab::Observe, Tab::Predict].into_iter().chain(Topic::ALL.map(Tab::Ask)) {
                ui.selectable_value(&mut self.tab, tab, tab.title(language));
            }
            ui.add_space(ui.spacing().item_spacing.x);
            let other = ui.button(tr!(language, "other-language"));
            let switches = other.on_hover_text(Action::NextLanguage.tip(language)).clicked();
            leaves.then_some(Action::ToggleLesson).or(switches.then_some(Action::NextLanguage))
        });
        tabs.inner.map(Request::Do)
    }

    fn show_sidebar(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let Tab::Ask(topic) = self.tab else { return self.show_observing_controls(ui, language) };
        let subject = self.exercise.subject();
        let setting = Setting {
            language,
            rule: subject.rule,
            topology: subject.topology,
            scope: Scope::Lesson,
        };
        if topic == Topic::Fate {
            self.questions.fate.follow(subject.clone());
            self.questions.fate.task.work(ui.ctx());
        }
        match self.questions.show(ui, topic, setting)? {
            Request::Cells => self.questions.receive(Some(subject)),
            Request::Load(load) => self.load(Some(load)),
            Request::SetRule(rule) => self.exercise.change(self.exercise.board().clone(), rule),
            other => return Some(other),
        }
        None
    }

    /// The boards, above three lines of large text.
    fn show_stage(&mut self, ui: &mut Ui, language: Language) {
        let stage = ui.available_rect_before_wrap();
        let text_size = (stage.width() / 28.0).min(stage.height() / 24.0).max(13.0);
        let (room, below) = stage.split_top_bottom_at_y(stage.bottom() - 4.3 * text_size);
        let mut lines = match self.tab {
            Tab::Ask(Topic::WhichRule) => {
                self.questions.which_rule.show_boards(ui, room, language);
                vec![RichText::new(tr!(language, "infer-hint"))]
            }
            _ => self.show_boards(ui, room, language),
        };
        self.was_too_large &=
            self.pointed.is_none() || !ui.input(|input| input.pointer.is_moving());
        if self.was_too_large {
            lines = vec![
                RichText::new(tr!(language, "lesson-too-large", most = MAX_SIDE)).color(WRONG),
            ];
        }
        let below = below.with_min_y(below.top() + 0.4 * text_size);
        ui.scope_builder(
            UiBuilder::new().max_rect(below).layout(Layout::top_down(Align::Center)),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.15 * text_size;
                lines.into_iter().for_each(|line| drop(ui.label(line.size(text_size))));
            },
        );
    }

    /// Gives the text that goes below them.
    fn show_boards(&mut self, ui: &Ui, room: Rect, language: Language) -> Vec<RichText> {
        let (exercise, is_predicting) = (&self.exercise, self.tab == Tab::Predict);
        let (board, rule, mistakes) = (exercise.board(), exercise.rule(), exercise.mistakes());
        let size = board.size();
        let pointed = self.pointed.filter(|it| it.column < size.width && it.row < size.height);
        let may_tell = !is_predicting || mistakes.is_some();
        let notes = Notes { marks: self.notes.marks && may_tell, ..self.notes };

        let mut lines = match (pointed, &mistakes) {
            (_, Some(wrong)) if is_predicting => {
                let colour = if wrong.is_empty() { RIGHT } else { WRONG };
                vec![RichText::new(explain::verdict(wrong, language)).color(colour)]
            }
            (Some(square), _) => vec![explain::neighbours(board, square, language).into()],
            (None, _) if is_predicting => vec![tr!(language, "lesson-predict-hint").into()],
            (None, _) => vec![tr!(language, "lesson-hint").into()],
        };
        lines.extend(
            pointed
                .filter(|_| may_tell)
                .map(|it| explain::change(board, it, rule, language).into()),
        );

        let title = if is_predicting {
            tr!(language, "lesson-generation", number = exercise.generation())
        } else {
            String::new()
        };
        let view = BoardView { rule, notes, pointed, ..BoardView::plain(board, &title, language) };
        let (id, guess_id) = (Id::unique("lesson board"), Id::unique("lesson guess"));
        offer_focus(ui, if is_predicting { guess_id } else { id });
        let touch = if is_predicting {
            let ([left, right], title) = (halves(room, board), tr!(language, "lesson-guess"));
            let given = view.show(ui, id, left);
            let mut view = BoardView::plain(exercise.guess(), &title, language);
            view.wrong = mistakes.as_deref().unwrap_or_default();
            let touch = view.show(ui, guess_id, right);
            self.exercise.draw_guess(&touch.drawn);
            touch.pointed.or(given.pointed)
        } else {
            let touch = view.show(ui, id, room);
            let only_points = self.only_points && self.tab == Tab::Observe;
            if !only_points && !touch.drawn.is_empty() {
                self.exercise.draw(&touch.drawn);
                self.questions.backwards.forget();
                self.was_too_large = false;
            }
            touch.pointed.or(pointed.filter(|_| only_points))
        };
        if std::mem::replace(&mut self.pointed, touch) != touch {
            ui.request_repaint();
        }
        lines
    }

    fn take_keys(&mut self, ui: &Ui) {
        let pressed = |key| ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
        let now = self.exercise.generation();
        if pressed(Key::N) {
            self.exercise.go_to(now + 1);
        } else if pressed(Key::B) || pressed(Key::Backspace) {
            self.exercise.go_to(now.saturating_sub(1));
        }
        let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if take(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || take(Modifiers::COMMAND, Key::Y) {
            self.history.redo(&mut self.exercise);
        } else if take(Modifiers::COMMAND, Key::Z) {
            self.history.undo(&mut self.exercise);
        }
    }
}
