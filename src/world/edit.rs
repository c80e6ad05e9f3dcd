//! Changes a world by other means than stepping.

use super::{World, WorldError, new_epoch, open_plane};
use crate::engine::Load;
use crate::life::{Density, Ink, NoRoom, Origin, Pattern, Rect, Rule, Size, Soup, Topology};
use crate::units::Bytes;

/// A change that the user makes. An open grid grows to take it. On a bounded one, what falls
/// outside is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Stamp(Pattern, Ink),
    /// Replaces the cells of a rectangle by a soup.
    Fill {
        rect: Rect,
        density: Density,
        seed: u64,
    },
    Rule(Rule),
    /// Moves the cells by `shift`, and then into another topology.
    Reshape {
        topology: Topology,
        shift: (i64, i64),
        /// As in a [`Setup`](crate::life::Setup).
        max_memory: Bytes,
    },
}

impl Edit {
    pub fn erase(rect: Rect) -> Self {
        Self::Fill { rect, density: Density::EMPTY, seed: 0 }
    }

    /// A rectangle around the cells that it sets or clears.
    pub fn extent(&self) -> Option<Rect> {
        match self {
            Self::Stamp(cells, _) => cells.bounds(),
            Self::Fill { rect, .. } => Some(*rect),
            Self::Rule(_) | Self::Reshape { .. } => None,
        }
    }

    /// The rule and the topology after this edit, given those before it.
    pub fn applied_to(
        &self,
        (rule, topology): (Rule, Topology),
    ) -> Result<(Rule, Topology), WorldError> {
        let (rule, topology) = match *self {
            Self::Rule(rule) => (rule, topology),
            Self::Reshape { topology, .. } => (rule, topology),
            Self::Stamp(..) | Self::Fill { .. } => (rule, topology),
        };
        match rule.has_b0() && topology.is_open() {
            true => Err(WorldError::Flooded(rule)),
            false => Ok((rule, topology)),
        }
    }

    /// Whether it can create no cell, so that an open grid need not grow for it.
    pub fn only_kills(&self) -> bool {
        matches!(self, Self::Stamp(_, Ink::Dead) | Self::Fill { density: Density::EMPTY, .. })
    }
}

impl World {
    /// Grows an open grid so that it holds an edit. It changes no cell, and must come before
    /// [`edit`](Self::edit), when the world is not busy.
    pub fn make_room(&mut self, edit: &Edit) -> Result<(), WorldError> {
        let needs_room = self.topology.is_open() && !edit.only_kills();
        let Some(rect) = edit.extent().filter(|_| needs_room) else { return Ok(()) };
        let live = self.live().map_or(rect, |live| live.union(rect));
        if self.is_on_hashlife() {
            let limit = self.max_memory;
            if !Rect::REACH.contains(rect) {
                return Err(NoRoom::EdgeOfPlane.into());
            } else if matches!(edit, Edit::Fill { .. })
                && (rect.area() / 2 > limit.0 || rect.size().is_none())
            {
                return Err(NoRoom::TooManyNodes { limit }.into());
            }
        } else if !self.place().contains(rect) {
            self.grow_around(live, 0)?;
        }
        self.set_live(Some(live));
        Ok(())
    }

    /// Begins an edit, which [`work`](Self::work) completes. After an error nothing has changed.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), WorldError> {
        edit.applied_to((self.rule, self.topology))?;
        #[cfg(feature = "gpu")]
        self.forget_future();
        match edit {
            Edit::Stamp(cells, ink) => self.engine.stamp(cells.clone(), *ink),
            Edit::Fill { rect, density, seed } => {
                if self.live().is_none_or(|live| rect.contains(live)) {
                    self.lineage = new_epoch();
                }
                if let Some(rect) = rect.intersection(self.place()) {
                    let size = Size::new(rect.width as u32, rect.height as u32);
                    self.engine.fill(rect, Soup::new(*seed, *density, size));
                }
            }
            Edit::Rule(rule) => self.set_rule(*rule, self.topology),
            &Edit::Reshape { topology, shift, max_memory } => {
                self.reshape(topology, shift, max_memory)?;
                (self.max_memory, self.lineage) = (max_memory, new_epoch());
            }
        }
        self.note_change();
        Ok(())
    }

    pub(super) fn set_rule(&mut self, rule: Rule, topology: Topology) {
        (self.rule, self.topology) = (rule, topology);
        self.engine.set_rule(rule, topology.edges());
    }

    fn reshape(
        &mut self,
        topology: Topology,
        shift: (i64, i64),
        max_memory: Bytes,
    ) -> Result<(), WorldError> {
        let (old, live) = (self.place(), self.live().map(|live| live.translated(shift.0, shift.1)));
        match topology.grid() {
            Some(place) if self.is_on_hashlife() => {
                let cells =
                    self.engine.read(place.translated(-shift.0, -shift.1), Bytes::UNLIMITED);
                let cells = cells.try_take().flatten().unwrap_or_default();
                let (origin, rule) =
                    (&Origin::Pattern(cells.translated(shift.0, shift.1)), self.rule);
                self.change_engine(
                    false,
                    Load { origin, place, rule, edges: topology.edges(), max_memory },
                )?;
                self.topology = topology;
                self.set_live(Some(place));
                return Ok(());
            }
            Some(place) => self.engine.reshape(place, shift)?,
            None => {
                let around = live.unwrap_or(Rect::centred(1, 1));
                let move_to = |place| self.engine.reshape(place, shift);
                open_plane::around(around, 0, max_memory, &self.factory, move_to)?;
            }
        }
        if (old, shift) != (self.place(), (0, 0)) {
            self.note_new_grid();
        }
        self.set_rule(self.rule, topology);
        self.set_live(live);
        Ok(())
    }
}
