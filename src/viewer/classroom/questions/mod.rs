//! The four panels that put a question to [`crate::analysis`].

mod backwards;
mod fate;
mod gallery;
mod which_rule;

use eframe::egui::{Context, Ui};

use super::{Request, Setting, Subject};
use crate::locale::{Language, tr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Fate,
    Gallery,
    Backwards,
    WhichRule,
}

impl Topic {
    pub const ALL: [Self; 4] = [Self::Fate, Self::Gallery, Self::Backwards, Self::WhichRule];

    pub fn title(self, language: Language) -> String {
        match self {
            Self::Fate => tr!(language, "identify-title"),
            Self::Gallery => tr!(language, "gallery-title"),
            Self::Backwards => tr!(language, "backwards-title"),
            Self::WhichRule => tr!(language, "infer-title"),
        }
    }
}

#[derive(Default)]
pub struct Questions {
    pub fate: fate::FatePanel,
    gallery: gallery::Gallery,
    pub backwards: backwards::Backwards,
    pub which_rule: which_rule::WhichRule,
    /// The panel that has asked for the cells.
    asking: Option<Topic>,
}

impl Questions {
    pub fn work(&mut self, context: &Context) {
        self.fate.task.work(context);
        self.gallery.work(context);
        self.backwards.task.work(context);
    }

    /// [`Request::Cells`] is to be answered by [`Self::receive`].
    pub fn show(&mut self, ui: &mut Ui, topic: Topic, setting: Setting) -> Option<Request> {
        let request = match topic {
            Topic::Fate => self.fate.show(ui, setting),
            Topic::Gallery => self.gallery.show(ui, setting),
            Topic::Backwards => self.backwards.show(ui, setting),
            Topic::WhichRule => self.which_rule.show(ui, setting),
        };
        if matches!(request, Some(Request::Cells)) {
            self.asking = Some(topic);
        }
        request
    }

    /// `None` if there were too many cells to fetch.
    pub fn receive(&mut self, subject: Option<Subject>) {
        match self.asking.take() {
            Some(Topic::Fate) => self.fate.ask(subject),
            Some(Topic::Backwards) => self.backwards.ask(subject),
            _ => {}
        }
    }
}
