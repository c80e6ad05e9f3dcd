//! What an engine will have found out, some slices after it was asked.

use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The asker's end. Dropping it withdraws the question.
pub struct Answer<T>(Arc<Mutex<Slot<T>>>);

/// The engine's end.
pub(super) struct Reply<T>(Weak<Mutex<Slot<T>>>);

struct Slot<T> {
    value: Option<T>,
    progress: f64,
}

impl<T> Answer<T> {
    pub(super) fn awaited() -> (Self, Reply<T>) {
        let slot = Arc::new(Mutex::new(Slot { value: None, progress: 0.0 }));
        let reply = Reply(Arc::downgrade(&slot));
        (Self(slot), reply)
    }

    pub(super) fn known(value: T) -> Self {
        Self(Arc::new(Mutex::new(Slot { value: Some(value), progress: 1.0 })))
    }

    /// The answer, if it has arrived. It can be taken once.
    pub fn try_take(&self) -> Option<T> {
        with(&self.0, |slot| slot.value.take())
    }

    /// Whether there is nothing to take, now or later. An engine drops its questions when it gets
    /// another grid or is replaced, so whoever keeps an answer across slices must then ask again.
    pub fn is_lost(&self) -> bool {
        Arc::weak_count(&self.0) == 0 && with(&self.0, |slot| slot.value.is_none())
    }

    /// From 0 to 1, for a question that takes many slices.
    pub fn progress(&self) -> f64 {
        with(&self.0, |slot| slot.progress)
    }
}

impl<T> Reply<T> {
    pub fn is_awaited(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn report_progress(&self, progress: f64) {
        self.0.upgrade().inspect(|slot| with(slot, |slot| slot.progress = progress));
    }

    /// Nothing is awaited after this.
    pub fn send(&mut self, value: T) {
        if let Some(slot) = std::mem::take(&mut self.0).upgrade() {
            with(&slot, |slot| *slot = Slot { value: Some(value), progress: 1.0 });
        }
    }
}

fn with<T, R>(slot: &Mutex<Slot<T>>, work: impl FnOnce(&mut Slot<T>) -> R) -> R {
    work(&mut slot.lock().unwrap_or_else(PoisonError::into_inner))
}
