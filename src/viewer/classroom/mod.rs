//! The classroom: the lesson view, and the panels that analyse the workbench's world.
//!
//! [`Classroom`] holds both. It gets cells as a [`Delivery`], and asks for cells, files or changes
//! of the world with a [`Request`]. This folder may use `analysis`, `formats`, `life`, the locale
//! and the saved lesson with its link. It never touches the device or a file, so its tests need neither.

mod board_view;
mod cards;
mod history;
mod lesson;
mod object_namer;
mod questions;
mod task;
#[cfg(test)]
mod tests;
mod widgets;

use eframe::egui::{Context, Ui};
use image::RgbImage;

use super::action::Action;
use crate::analysis::Board;
use crate::life::{Pattern, Rect, Rule, Topology};
use crate::locale::{Language, Phrase, phrase, tr};
use crate::store::{SavedLesson, Unreadable};
use lesson::Lesson;
use object_namer::ObjectNamer;
use questions::{Questions, Topic};

pub use lesson::{MAX_SIDE as MAX_LESSON_SIDE, roomy_board};

/// Cells to ask about, in world coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub cells: Pattern,
    pub rule: Rule,
    pub topology: Topology,
    /// The generation of these cells.
    pub generation: u64,
}

/// Identifies the cells in view. An answer is dropped once this no longer matches its question.
#[derive(Clone, Copy, Default)]
pub struct WorldKey {
    /// Changes with every edit, but not with a step. Undo brings the old number back.
    pub history: u64,
    pub generation: u64,
    pub selection: Option<Rect>,
}

impl WorldKey {
    /// Whether this is the same world as `asked`, at any generation, with no different selection.
    fn continues(self, asked: Self) -> bool {
        self.history == asked.history && self.selection.is_none_or(|it| Some(it) == asked.selection)
    }
}

/// What a question's panel needs to know about its surroundings.
#[derive(Clone, Copy)]
pub struct PanelContext {
    pub language: Language,
    pub rule: Rule,
    pub topology: Topology,
    pub scope: Scope,
}

/// Which cells a question would be about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    World,
    Selection,
    Lesson,
}

/// What the classroom wants of the workbench.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Asks for the selected cells, or else for all. The reply is [`Delivery::Cells`].
    Cells,
    /// Asks for the cells in a rectangle. The reply is [`Delivery::Nearby`].
    CellsIn(Rect),
    /// Opens a pattern from a gallery as the world.
    Load(Load),
    /// Opens the lesson's board as the world, where it is saved as a drawing.
    Send(Load),
    SetRule(Rule),
    Do(Action),
    /// Saves each page as a PNG file. The name has no extension.
    SavePictures {
        name: String,
        pages: Vec<RgbImage>,
    },
    SaveGrid {
        name: String,
        subject: Subject,
    },
}

/// What the workbench brings the classroom.
pub enum Delivery {
    /// `None` if they were too many.
    Cells(Option<Subject>),
    Nearby(Subject),
    ForLesson(Subject),
    /// A file that may hold several generations.
    Text(String),
    /// What the lesson opens with.
    FirstBoard(SavedLesson),
    /// The exercise of a link.
    Link(SavedLesson),
    /// The address of the page, for the lesson's links.
    #[cfg(any(test, target_family = "wasm"))]
    OwnAddress(String),
}

/// What to tell someone whose link cannot be opened.
pub fn link_error(reason: &Unreadable) -> Phrase {
    match reason {
        Unreadable::Damaged => phrase!("link-damaged"),
        Unreadable::Newer => phrase!("link-newer"),
    }
}

/// Cells that take the place of the present ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub cells: Pattern,
    pub rule: Rule,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Centred on the lesson's grid, which grows if it must.
    Middle,
    /// At their own coordinates if the present grid has room for their next step, and else on one
    /// that has.
    AsItLies,
    /// At their own coordinates on this grid.
    Grid(Topology),
}

#[derive(Default)]
pub struct Classroom {
    lesson: Lesson,
    /// Whether the cells that are on their way are for the lesson.
    lesson_asks: bool,
    topic: Topic,
    questions: Questions,
    pub namer: ObjectNamer,
}

impl Classroom {
    /// To be called in each frame. Takes the deliveries, and works on each running search, whether
    /// or not its panel is in view.
    pub fn work(&mut self, context: &Context, world_key: WorldKey, deliveries: Vec<Delivery>) {
        self.questions.follow(world_key);
        deliveries.into_iter().for_each(|delivery| self.receive(delivery));
        self.questions.work(context);
        self.lesson.questions.work(context);
    }

    pub fn lesson(&self) -> SavedLesson {
        self.lesson.saved()
    }

    /// The lesson's boards that were drawn by hand, and have been replaced since the last call.
    pub fn replaced(&mut self) -> Vec<(Board, Rule)> {
        let Lesson { discarded, which_rule, program, .. } = &mut self.lesson;
        let all = [discarded, &mut which_rule.discarded, &mut program.discarded];
        all.into_iter().flat_map(|it| it.unsaved.drain(..)).collect()
    }

    /// Shows the lesson view in all the remaining space.
    pub fn show_lesson(&mut self, ui: &mut Ui, language: Language) -> Option<Request> {
        let request = self.lesson.show(ui, language);
        self.lesson_asks |= request == Some(Request::Cells);
        request
    }

    /// The contents of the workbench's side panel.
    pub fn show_panel(&mut self, ui: &mut Ui, setting: PanelContext) -> Option<Request> {
        let language = setting.language;
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            for topic in Topic::ALL {
                if ui.add(widgets::toggle(self.topic == topic, topic.title(language))).clicked() {
                    self.topic = topic;
                }
            }
        });
        ui.separator();
        if self.topic == Topic::Fate {
            ui.checkbox(&mut self.namer.is_on, tr!(language, "identify-pointer"));
        }
        let request = self.questions.show(ui, self.topic, setting, &mut self.lesson.which_rule);
        if matches!(request, Some(Request::Load(_))) {
            self.questions.expect_card(self.topic);
        }
        self.lesson_asks &= request != Some(Request::Cells);
        request
    }

    fn receive(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Nearby(subject) => self.namer.receive(subject),
            Delivery::Text(text) => self.lesson.program.take_text(text),
            Delivery::Link(lesson) => self.lesson.open_link(lesson),
            #[cfg(any(test, target_family = "wasm"))]
            Delivery::OwnAddress(address) => self.lesson.sharing.own_address = Some(address),
            Delivery::FirstBoard(saved) => self.lesson = saved.into(),
            Delivery::ForLesson(subject) => self.load_into_lesson(Some(subject)),
            Delivery::Cells(subject) if std::mem::take(&mut self.lesson_asks) => {
                self.load_into_lesson(subject)
            }
            Delivery::Cells(subject) => self.questions.receive(subject),
        }
    }

    /// Puts cells on the lesson's board. If their own grid fits the lesson, the board becomes that
    /// grid.
    fn load_into_lesson(&mut self, subject: Option<Subject>) {
        self.lesson.take_in(subject.map(|Subject { cells, rule, topology, .. }| {
            let size = topology.size().filter(|&size| SavedLesson::holds(size));
            Load { cells, rule, place: size.map_or(Place::Middle, |_| Place::Grid(topology)) }
        }));
    }
}
