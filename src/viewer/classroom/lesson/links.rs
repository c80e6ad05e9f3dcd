//! Opens an exercise that came by a link, and keeps the way back to the pupil's earlier work.

use super::Lesson;
use crate::locale::Language;
use crate::store::{SavedLesson, lesson_link};

/// So many lessons are put aside. The boards of an older one go among the earlier drawings.
const MAX_EARLIER: usize = 10;

impl Lesson {
    /// A link that was opened before leads back to the guesses that were made for it.
    pub fn open_link(&mut self, linked: SavedLesson) {
        let link_of = |lesson: &SavedLesson| lesson_link::write(lesson, Language::English);
        let (present, mut earlier) = self.with_earlier();
        if !is_blank(&present) {
            earlier.push(present);
        }
        let known = earlier.iter().position(|it| link_of(it) == link_of(&linked));
        let lesson = known.map_or(linked, |index| earlier.remove(index));
        for dropped in earlier.drain(..earlier.len().saturating_sub(MAX_EARLIER)) {
            let boards = dropped.boards().filter(|board| !board.is_empty());
            self.discarded.unsaved.extend(boards.map(|it| (it.clone(), dropped.exercise.rule)));
        }
        self.switch_to(SavedLesson { earlier, ..lesson });
    }

    /// Brings back the latest that was put aside. The present one goes behind all the others, so
    /// that each comes round in turn.
    pub(super) fn return_to_earlier(&mut self) {
        let (present, mut earlier) = self.with_earlier();
        let Some(latest) = earlier.pop() else { return };
        earlier.insert(0, present);
        self.switch_to(SavedLesson { earlier, ..latest });
    }

    /// The present lesson alone, and those that were put aside.
    fn with_earlier(&self) -> (SavedLesson, Vec<SavedLesson>) {
        let mut present = SavedLesson { page_address: String::new(), ..self.saved() };
        let earlier = std::mem::take(&mut present.earlier);
        (present, earlier)
    }

    fn switch_to(&mut self, lesson: SavedLesson) {
        let old = std::mem::replace(self, lesson.into());
        (self.sharing, self.discarded) = (old.sharing, old.discarded);
        self.sharing.is_open = false;
    }
}

fn is_blank(lesson: &SavedLesson) -> bool {
    let printed = lesson.printed.iter().map(|grid| &grid.board);
    let has_guesses = lesson.guess.is_some() || !lesson.other_guesses.is_empty();
    !has_guesses && lesson.boards().chain(printed).all(|board| board.is_empty())
}
