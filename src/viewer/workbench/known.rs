//! What kind of world each one is that the window has had open, and which file holds it.

use std::sync::{Arc, Mutex, Weak};

use crate::store::{Kind, Slot};
use crate::world::Origin;
use crate::world::timeline::{Moment, Start};

#[derive(Default)]
pub(super) struct KnownWorlds(Vec<Known>);

pub(super) struct Known {
    start: Weak<Start>,
    /// What it is until it is drawn on.
    kind: Kind,
    /// Its file, which the thread that saves it replaces.
    pub slot: Arc<Mutex<Option<Slot>>>,
    /// Whether the user has been told that it is too big to keep.
    pub is_too_big: bool,
}

impl KnownWorlds {
    /// Says what a world is, and which file it came from.
    pub fn adopt(&mut self, moment: &Moment, kind: Kind, slot: Option<Slot>) {
        let known = self.of(moment);
        (known.kind, known.slot) = (kind, Arc::new(Mutex::new(slot)));
    }

    pub fn slot_of(&mut self, moment: &Moment) -> Option<Slot> {
        *self.of(moment).slot.lock().ok()?
    }

    pub fn of(&mut self, moment: &Moment) -> &mut Known {
        let start = Arc::downgrade(&moment.chapter.start);
        self.0.retain(|known| known.start.strong_count() > 0);
        let index =
            self.0.iter().position(|known| known.start.ptr_eq(&start)).unwrap_or_else(|| {
                let kind = match &moment.start().setup.origin {
                    Origin::Pattern(cells) if cells.population() > 0 => Kind::Imported,
                    _ => Kind::Plain,
                };
                self.0.push(Known { start, kind, slot: Arc::default(), is_too_big: false });
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    pub fn kind(&mut self, moment: &Moment) -> Kind {
        if moment.chapter.is_drawn_on { Kind::Drawn } else { self.of(moment).kind }
    }
}
