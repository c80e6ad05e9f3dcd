//! Saves a state of a world within its engine, and restores it.

use super::{World, WorldError};
use crate::engine::{Load, Snapshot, Wait};
use crate::life::{Origin, Pattern, Rect, Rule, Topology};
use crate::units::Bytes;

/// A restorable state: generation, rule and topology, and a copy of the cells in one rectangle.
#[derive(Clone)]
pub struct Checkpoint {
    cells: Option<Snapshot>,
    place: Rect,
    is_of_hashlife: bool,
    live: Option<Rect>,
    rule: Rule,
    topology: Topology,
    max_memory: Bytes,
    generation: u64,
}

impl Checkpoint {
    pub fn memory(&self) -> Bytes {
        self.cells.as_ref().map_or(Bytes(0), |cells| cells.memory)
    }

    /// Whether it was taken from a grid that lay where this world's does.
    pub fn fits(&self, world: &World) -> bool {
        self.place == world.place()
    }
}

impl World {
    pub fn checkpoint_memory(&self, rect: Option<Rect>) -> Bytes {
        let rect = rect.and_then(|rect| rect.intersection(self.place()));
        rect.map_or(Bytes(0), |rect| self.engine.snapshot_memory(rect))
    }

    /// Begins a checkpoint of the cells in `rect`, which [`work`](Self::work) completes. `spare` is
    /// an unwanted checkpoint of the same rectangle, whose memory is reused. `None` if the engine has
    /// no room.
    pub fn checkpoint(
        &mut self,
        rect: Option<Rect>,
        spare: Option<Checkpoint>,
    ) -> Option<Checkpoint> {
        let (place, spare) = (self.place(), spare.filter(|spare| spare.fits(self)));
        let cells = match rect.and_then(|rect| rect.intersection(place)) {
            Some(rect) => Some(self.engine.snapshot(rect, spare.and_then(|spare| spare.cells))?),
            None => None,
        };
        let Self { rule, topology, max_memory, generation, .. } = *self;
        let (is_of_hashlife, live) = (self.is_on_hashlife(), self.live());
        Some(Checkpoint {
            cells,
            place,
            is_of_hashlife,
            live,
            rule,
            topology,
            max_memory,
            generation,
        })
    }

    /// Begins to restore a checkpoint. One that covers only part of the grid must
    /// [fit](Checkpoint::fits), and the world must not have changed outside that part.
    pub fn restore(&mut self, kept: &Checkpoint) -> Result<(), WorldError> {
        let fits = kept.fits(self);
        if kept.is_of_hashlife != self.is_on_hashlife() {
            let Checkpoint { place, rule, topology, max_memory, .. } = *kept;
            let (origin, edges) = (&Origin::Pattern(Pattern::default()), topology.edges());
            self.change_engine(
                kept.is_of_hashlife,
                Load { origin, place, rule, edges, max_memory },
            )?;
            // It is empty, so this is quick, and a restore must wait until no task is left.
            while !self.engine.work()? {
                self.submit();
                self.poll(Wait::UntilIdle)?;
            }
        }
        kept.cells.iter().try_for_each(|cells| self.engine.restore(cells, kept.place))?;
        if !fits {
            self.note_new_grid();
        }
        (self.generation, self.max_memory) = (kept.generation, kept.max_memory);
        self.set_rule(kept.rule, kept.topology);
        self.set_live(kept.live);
        self.note_change();
        Ok(())
    }
}
