//! Keeps the answer to a question about a world's cells up to date, and never waits for it.

use crate::engine::{Answer, CellReader};
use crate::world::World;

/// `K` holds all that the answer, a `T`, depends on.
pub(super) struct Question<K, T> {
    pending: Option<(K, Answer<T>)>,
    pub latest: Option<(K, T)>,
}

impl<K, T> Default for Question<K, T> {
    fn default() -> Self {
        Self { pending: None, latest: None }
    }
}

impl<K: PartialEq, T> Question<K, T> {
    /// Takes an answer that has arrived, and asks again unless that is for `key`. Says whether it is.
    pub fn refresh(
        &mut self,
        key: K,
        world: &mut World,
        ask: impl FnOnce(&mut dyn CellReader) -> Answer<T>,
    ) -> bool {
        if let Some(answer) = self.pending.as_ref().and_then(|(_, answer)| answer.try_take()) {
            self.latest = self.pending.take().map(|(key, _)| (key, answer));
        }
        self.pending.take_if(|(_, answer)| answer.is_lost());
        let is_known = self.latest.as_ref().is_some_and(|(known, _)| *known == key);
        if !is_known && self.pending.is_none() && !world.is_busy() {
            self.pending = Some((key, ask(world.reader())));
        }
        is_known
    }
}
