//! The lesson view: one small board that fills the window, dark on white.
//!
//! [`Lesson`] holds the [`Exercise`], which is the board with its rule and generation, and the
//! pupil's [`Prediction`]. `boards.rs` and `controls.rs` show it, and a [`Worksheet`] prints it.
//! [`Sharing`] gives it a link, which `links.rs` opens, and [`ProgramCheck`] is the tab for a pupil's
//! own program. Boards are stepped on the CPU. This folder may use the rest of the classroom.

mod boards;
mod controls;
mod exercise;
mod links;
mod prediction;
mod program;
mod sharing;
mod worksheet;

use eframe::egui::{
    CentralPanel, Color32, Frame, Key, Margin, Modifiers, Panel, Rect, ScrollArea, Ui, UiBuilder,
};

use super::board_view::Overlays;
use super::history::{DiscardedBoards, History};
use super::questions::{Questions, Topic, WhichRule};
use super::widgets::{set_lesson_style, tip_button, toggle};
use super::{Load, PanelContext, Place, Request, Scope, Subject};
use crate::analysis::{Board, Square};
use crate::life::{Rule, Topology};
use crate::locale::{Language, tr};
use crate::store::SavedLesson;
use crate::viewer::action::Action;
use exercise::Exercise;
use prediction::Prediction;
use program::ProgramCheck;
use sharing::Sharing;
use worksheet::Worksheet;

pub use exercise::{MAX_SIDE, roomy_board};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Observe,
    Predict,
    Ask(Topic),
    Program,
}

impl Tab {
    /// With the names that they are saved under.
    const ALL: [(&str, Self); 7] = [
        ("", Self::Observe),
        ("predict", Self::Predict),
        ("fate", Self::Ask(Topic::Fate)),
        ("small-patterns", Self::Ask(Topic::Gallery)),
        ("backwards", Self::Ask(Topic::Backwards)),
        (SavedLesson::PAIR_TAB, Self::Ask(Topic::WhichRule)),
        (SavedLesson::PRINTED_TAB, Self::Program),
    ];

    fn title(self, language: Language) -> String {
        match self {
            Self::Observe => tr!(language, "lesson-observe"),
            Self::Predict => tr!(language, "lesson-predict"),
            Self::Ask(topic) => topic.title(language),
            Self::Program => tr!(language, "program-title"),
        }
    }
}

pub struct Lesson {
    tab: Tab,
    exercise: Exercise,
    history: History<Exercise>,
    prediction: Prediction,
    /// The workbench's Classroom panel shows the same two grids.
    pub which_rule: WhichRule,
    pub program: ProgramCheck,
    pub sharing: Sharing,
    /// The lessons that links have taken the place of, oldest first.
    earlier: Vec<SavedLesson>,
    /// Boards that were drawn by hand and then replaced, for the workbench to keep.
    pub discarded: DiscardedBoards,
    overlays: Overlays,
    /// Whether a click only picks a square. A finger or a whiteboard's pen cannot hover.
    only_points: bool,
    pointed: Option<Square>,
    /// The whole area and the boards' area in the previous frame, to notice a change of layout.
    areas: (Rect, Rect),
    worksheet: Worksheet,
    /// Whether the last cells that were offered did not fit.
    was_too_large: bool,
    pub questions: Questions,
}

impl Default for Lesson {
    fn default() -> Self {
        Self::from(SavedLesson::default())
    }
}

impl From<SavedLesson> for Lesson {
    fn from(saved: SavedLesson) -> Self {
        let exercise = Exercise::resumed(saved.exercise, saved.generation);
        Self {
            tab: Tab::ALL.iter().find(|tab| tab.0 == saved.tab).map_or(Tab::Observe, |tab| tab.1),
            history: History::new(&exercise),
            prediction: Prediction::new(&exercise, saved.guess, saved.other_guesses),
            exercise,
            which_rule: WhichRule::new(saved.pair),
            program: ProgramCheck::new(saved.printed),
            sharing: Sharing::new(saved.page_address),
            earlier: saved.earlier,
            discarded: DiscardedBoards::default(),
            overlays: Overlays { counts: saved.shows_counts, marks: saved.shows_marks },
            only_points: saved.only_points,
            pointed: None,
            areas: (Rect::ZERO, Rect::ZERO),
            worksheet: Worksheet { grids: 4, has_answers: false },
            was_too_large: false,
            questions: Questions::default(),
        }
    }
}

impl Lesson {
    pub fn saved(&self) -> SavedLesson {
        SavedLesson {
            exercise: self.exercise.drawn().clone(),
            generation: self.exercise.generation(),
            guess: Some(self.prediction.guess().clone()).filter(|guess| !guess.is_empty()),
            other_guesses: self.prediction.other_guesses.clone(),
            pair: self.which_rule.boards.clone(),
            tab: Tab::ALL.iter().find(|tab| tab.1 == self.tab).map_or("", |tab| tab.0).to_owned(),
            shows_counts: self.overlays.counts,
            shows_marks: self.overlays.marks,
            only_points: self.only_points,
            printed: self.program.grids.clone(),
            page_address: self.sharing.typed_address.clone(),
            earlier: self.earlier.clone(),
        }
    }

    /// Shows cells from a file or the workbench. `None` stands for too many to fetch.
    pub fn take_in(&mut self, load: Option<Load>) {
        self.load(load);
        self.sharing.is_open = false;
        if !self.was_too_large && !self.shows_exercise() {
            self.tab = Tab::Observe;
        }
    }

    fn load(&mut self, load: Option<Load>) {
        let loaded = load.and_then(|load| self.exercise.loaded(load));
        self.was_too_large = loaded.is_none();
        loaded.into_iter().for_each(|exercise| self.replace_exercise(exercise));
    }

    fn replace_exercise(&mut self, exercise: Exercise) {
        let old = std::mem::replace(&mut self.exercise, exercise);
        let is_gone = |(board, _): &(Board, Rule)| board != self.exercise.board();
        self.discarded.unsaved.extend(old.own_boards().filter(is_gone));
        self.note_changes(false);
    }

    /// Brings all that depends on the exercise up to date with it.
    fn note_changes(&mut self, is_pressed: bool) {
        self.history.follow(&self.exercise, |old, new| old.drawn() != new.drawn(), is_pressed);
        self.prediction.note(is_pressed);
        self.prediction.follow(&self.exercise);
        self.questions.follow(self.exercise.world_key());
    }

    /// Shows the lesson in all the remaining space.
    pub fn show(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let (room, before) = (ui.available_rect_before_wrap(), self.saved());
        let scale = (room.height() / 680.0).min(room.width() / 1000.0).clamp(1.0, 3.2);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        set_lesson_style(ui, scale);
        let margin = Margin::same((10.0 * scale) as i8);
        let frame = |grey| Frame::new().fill(Color32::from_gray(grey)).inner_margin(margin);

        let tabs =
            Panel::top("lesson tabs").frame(frame(243)).show(ui, |ui| self.show_tabs(ui, language));
        // In Predict, two boards need the whole width.
        let request = (self.tab != Tab::Predict || self.sharing.is_open).then(|| {
            let sidebar = match room.width() < room.height() {
                true => Panel::bottom("lesson controls below").exact_size(0.27 * room.height()),
                false => Panel::right("lesson controls").exact_size(296.0 * scale),
            };
            let id = (self.tab.title(Language::English), self.sharing.is_open);
            let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
            let contents = |ui: &mut Ui| area.show(ui, |ui| self.show_sidebar(ui, language)).inner;
            sidebar.resizable(false).frame(frame(243)).show(ui, contents).inner
        });
        if !self.sharing.is_open {
            Panel::bottom("lesson bar")
                .frame(frame(243))
                .show(ui, |ui| self.show_bar(ui, language));
            self.take_keys(ui);
        }
        self.prediction.follow(&self.exercise);
        // A bar whose buttons have wrapped gets its new height only in the next frame.
        let areas = (room, ui.available_rect_before_wrap());
        let has_moved = std::mem::replace(&mut self.areas, areas) != areas;
        CentralPanel::default().frame(frame(255)).show(ui, |ui| match self.sharing.is_open {
            true => self.sharing.show_code(ui, language),
            false => self.show_boards(ui, language),
        });
        self.note_changes(ui.input(|input| input.pointer.any_down()));
        if has_moved || self.saved() != before {
            ui.request_repaint();
        }
        let saves = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
        request.flatten().or(tabs.inner).or(saves.then(|| self.save_grid(language)))
    }

    fn save_grid(&self, language: Language) -> Request {
        let name = tr!(language, "lesson-exercise-file");
        Request::SaveGrid { name, subject: self.exercise.subject() }
    }

    fn show_tabs(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let tabs = ui.horizontal_wrapped(|ui| {
            let leave = ui.button(tr!(language, "lesson-leave"));
            let leaves = leave.on_hover_text(tr!(language, "lesson-leave-tip")).clicked();
            ui.add_space(ui.spacing().item_spacing.x);
            for (_, tab) in Tab::ALL {
                self.sharing.is_open &=
                    !ui.selectable_value(&mut self.tab, tab, tab.title(language)).clicked();
            }
            ui.add_space(ui.spacing().item_spacing.x);
            let share = ui.add(toggle(self.sharing.is_open, tr!(language, "share-open")));
            self.sharing.is_open ^= share.on_hover_text(tr!(language, "share-open-tip")).clicked();
            let (name, tip) = (tr!(language, "share-earlier"), tr!(language, "share-earlier-tip"));
            if !self.earlier.is_empty() && tip_button(ui, name, tip) {
                self.return_to_earlier();
            }
            let other = ui.button(tr!(language, "other-language"));
            let switches = other.on_hover_text(Action::NextLanguage.tip(language)).clicked();
            leaves.then_some(Action::ToggleLesson).or(switches.then_some(Action::NextLanguage))
        });
        tabs.inner.map(Request::Do)
    }

    fn show_sidebar(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        if self.sharing.is_open {
            let (lesson, tab) = (self.saved(), self.tab.title(language));
            return self.sharing.show_controls(ui, &lesson, tab, language);
        }
        if self.tab == Tab::Program {
            let request = self.program.show_controls(ui, self.exercise.rule(), language);
            self.show_rule(ui, language);
            return request;
        }
        let Tab::Ask(topic) = self.tab else { return self.show_controls(ui, language) };
        let subject @ Subject { rule, topology, .. } = self.exercise.subject();
        let setting = PanelContext { language, rule, topology, scope: Scope::Lesson };
        if topic == Topic::Fate {
            self.questions.ask_fate(subject.clone());
            self.questions.work(ui.ctx());
        }
        match self.questions.show(ui, topic, setting, &mut self.which_rule)? {
            Request::Cells => self.questions.receive(Some(subject)),
            Request::Load(load) => match self.exercise.loaded(load.clone()) {
                Some(exercise) => {
                    self.questions.expect_card(topic);
                    self.replace_exercise(exercise);
                }
                // The pattern outgrows any board, so it opens in the workbench.
                None if load.place == Place::Grid(Topology::Open) => {
                    return Some(Request::Load(load));
                }
                None => self.was_too_large = true,
            },
            Request::SetRule(rule) => self.exercise.change(self.exercise.board().clone(), rule),
            other => return Some(other),
        }
        None
    }
}
