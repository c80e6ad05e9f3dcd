//! Undo and redo for the lesson's board and rule.

use super::exercise::Exercise;

const MAX_UNDOS: usize = 200;

#[derive(Default)]
pub struct History {
    /// As it was at the end of the last frame.
    last: Exercise,
    past: Vec<Exercise>,
    undone: Vec<Exercise>,
    is_in_stroke: bool,
}

impl From<&Exercise> for History {
    fn from(first: &Exercise) -> Self {
        Self { last: first.clone(), ..Self::default() }
    }
}

impl History {
    /// Notes a change since the last frame. Those made while a button stays down are one.
    pub fn follow(&mut self, exercise: &Exercise, is_pressed: bool) {
        let last = std::mem::replace(&mut self.last, exercise.clone());
        if last.start() != exercise.start() && !std::mem::replace(&mut self.is_in_stroke, true) {
            self.past.push(last);
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
            self.undone.clear();
        }
        self.is_in_stroke &= is_pressed;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn undo(&mut self, exercise: &mut Exercise) {
        self.undone.extend(self.past.pop().map(|earlier| std::mem::replace(exercise, earlier)));
        self.last = exercise.clone();
    }

    pub fn redo(&mut self, exercise: &mut Exercise) {
        self.past.extend(self.undone.pop().map(|later| std::mem::replace(exercise, later)));
        self.last = exercise.clone();
    }
}
