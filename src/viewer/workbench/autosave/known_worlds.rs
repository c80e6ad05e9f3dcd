//! Remembers the [`WorldKind`], the file and the [`Notes`] of each world that the window has had open.

use std::sync::{Arc, Mutex, Weak};

use crate::store::{Notes, WorldFile, WorldKind};
use crate::world::timeline::{Moment, Start};

#[derive(Default)]
pub struct KnownWorlds(Vec<Known>);

pub struct Known {
    start: Weak<Start>,
    /// Its kind for as long as the user has not edited it.
    kind: WorldKind,
    /// The file that its next save replaces.
    file: SharedFile,
    /// Whether the user has been told that it is too big to keep.
    pub is_too_big: bool,
    notes: Notes,
}

/// A world's latest file, shared between the window and the thread that saves it.
#[derive(Clone, Default)]
pub struct SharedFile(Arc<Mutex<Option<WorldFile>>>);

impl SharedFile {
    pub fn get(&self) -> Option<WorldFile> {
        *self.0.lock().ok()?
    }

    pub fn set(&self, file: WorldFile) {
        _ = self.0.lock().map(|mut known| *known = Some(file));
    }
}

impl KnownWorlds {
    /// Registers a world with its kind, and the file that it came from.
    pub fn adopt(&mut self, moment: &Moment, kind: WorldKind, file: Option<WorldFile>) {
        // A file's kind is `Drawn` once it has edits. What is kept here is the kind of its start,
        // which applies again if the user goes back to before them.
        let kind = if is_changed_by_hand(moment) { chosen_kind(moment) } else { kind };
        let known = self.of(moment);
        (known.kind, known.file) = (kind, SharedFile(Arc::new(Mutex::new(file))));
    }

    /// Leaves a world's file as it is from now on. Its next save makes another.
    pub fn detach(&mut self, moment: &Moment) {
        self.of(moment).file = SharedFile::default();
    }

    /// Ends a world's time as `Watched`, because the user has edited or replaced it.
    pub fn note_touched(&mut self, moment: &Moment) {
        let known = self.of(moment);
        if known.kind == WorldKind::Watched {
            known.kind = chosen_kind(moment);
        }
    }

    pub fn file_of(&mut self, moment: &Moment) -> SharedFile {
        self.of(moment).file.clone()
    }

    pub fn of(&mut self, moment: &Moment) -> &mut Known {
        let start = Arc::downgrade(&moment.entry.start);
        self.0.retain(|known| known.start.strong_count() > 0);
        let index =
            self.0.iter().position(|known| known.start.ptr_eq(&start)).unwrap_or_else(|| {
                let kind = chosen_kind(moment);
                let (file, notes) = Default::default();
                self.0.push(Known { start, kind, file, is_too_big: false, notes });
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    pub fn set_notes(&mut self, moment: &Moment, notes: Notes) {
        self.of(moment).notes = notes;
    }

    /// The author and the comments of the file that a world comes from, if it had any.
    pub fn notes(&self, moment: &Moment) -> Option<&Notes> {
        let start = Arc::downgrade(&moment.entry.start);
        let known = self.0.iter().find(|known| known.start.ptr_eq(&start));
        known.map(|known| &known.notes).filter(|notes| !notes.is_empty())
    }

    pub fn kind(&mut self, moment: &Moment) -> WorldKind {
        if is_changed_by_hand(moment) { WorldKind::Drawn } else { self.of(moment).kind }
    }
}

/// The kind of a world's start, if the user chose it in the window.
fn chosen_kind(moment: &Moment) -> WorldKind {
    let origin = &moment.start().setup.origin;
    if origin.soup().is_some() || origin.is_empty() {
        WorldKind::Plain
    } else {
        WorldKind::Imported
    }
}

/// Whether it has been drawn on, or is a pattern that was given another rule or grid.
fn is_changed_by_hand(moment: &Moment) -> bool {
    let is_changed_pattern = moment.entry.depth > 0 && chosen_kind(moment) == WorldKind::Imported;
    moment.entry.is_drawn_on || is_changed_pattern
}
