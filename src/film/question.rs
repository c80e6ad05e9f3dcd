//! Keeps the answer to a question about a world's cells up to date, and never waits for it.

use crate::engine::{Answer, CellReader};
use crate::world::World;

/// `K` holds all that the answer, a `T`, depends on.
pub(super) struct Question<K, T> {
    /// With the world's epoch: an engine that gets another grid drops its questions.
    pending: Option<(K, u64, Answer<T>)>,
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
        if let Some(answer) = self.pending.as_ref().and_then(|(.., answer)| answer.try_take()) {
            self.latest = self.pending.take().map(|(key, ..)| (key, answer));
        }
        self.pending.take_if(|(_, epoch, _)| *epoch != world.epoch());
        let is_known = self.latest.as_ref().is_some_and(|(known, _)| *known == key);
        if !is_known && self.pending.is_none() && !world.is_busy() {
            self.pending = Some((key, world.epoch(), ask(world.reader())));
        }
        is_known
    }
}
