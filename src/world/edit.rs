//! Changes a world by other means than stepping.

use super::task::Task;
use super::{World, WorldError, grid_around};
use crate::gpu::{Area, Batch, Gpu, Grid, ShiftJob, SoupJob, StampJob, StepConfig};
use crate::life::{Density, Ink, Pattern, Rect, Rule, Size, Soup, Topology};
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
    pub fn make_room(&mut self, batch: &mut Batch, edit: &Edit) -> Result<(), WorldError> {
        let needs_room = self.topology.is_open() && !edit.only_kills();
        let Some(rect) = edit.extent().filter(|_| needs_room) else { return Ok(()) };
        let live = self.live().map_or(rect, |live| live.union(rect));
        if !self.place.contains(rect) {
            let (grid, place) = grid_around(batch.gpu(), live, 0, self.max_memory)?;
            self.move_open_grid(batch, grid, place);
        }
        self.set_live(Some(live));
        Ok(())
    }

    /// Begins an edit, which [`work`](Self::work) completes. After an error nothing has changed.
    pub fn edit(&mut self, gpu: &Gpu, edit: &Edit) -> Result<(), WorldError> {
        edit.applied_to((self.config().rule, self.topology))?;
        if self.remembers_future() {
            self.memory = self.memory.take().map(|memory| memory.forgotten(self));
        }
        match edit {
            Edit::Stamp(cells, ink) => {
                self.tasks.push_back(Task::Stamp(StampJob::new(self.place, cells.clone(), *ink)));
            }
            Edit::Fill { rect, density, seed } => {
                if self.live().is_none_or(|live| rect.contains(live)) {
                    self.lineage = super::new_epoch();
                }
                self.tasks.extend(Area::of(*rect, self.place).map(|area| {
                    let soup = Soup::new(*seed, *density, Size::new(area.size().x, area.size().y));
                    Task::Soup(SoupJob::in_rect(gpu, &self.grid, area.min, soup))
                }));
            }
            Edit::Rule(rule) => self.set_config(*rule, self.topology),
            &Edit::Reshape { topology, shift, max_memory } => {
                self.reshape(gpu, topology, shift, max_memory)?;
                (self.max_memory, self.lineage) = (max_memory, super::new_epoch());
            }
        }
        self.note_change();
        Ok(())
    }

    /// A new rule starts on the kernels that read it at run time, so that nothing stalls.
    pub(super) fn set_config(&mut self, rule: Rule, topology: Topology) {
        let is_compiled = self.compiled_rule == Some(rule);
        let config = StepConfig { rule, wraps: topology.wraps(), is_compiled };
        self.stepper.set_config(&mut self.grid, config);
        self.topology = topology;
    }

    pub(super) fn set_compiled_rule(&mut self, rule: Option<Rule>) {
        self.compiled_rule = rule;
        self.set_config(self.config().rule, self.topology);
    }

    fn reshape(
        &mut self,
        gpu: &Gpu,
        topology: Topology,
        (dx, dy): (i64, i64),
        max_memory: Bytes,
    ) -> Result<(), WorldError> {
        let from = self.place.translated(dx, dy);
        let live = self.live().map(|live| live.translated(dx, dy));
        let (grid, place) = match topology.size() {
            None => {
                let around = live.unwrap_or(Rect::centred(1, 1));
                let (grid, place) = grid_around(gpu, around, 0, max_memory)?;
                (Some(grid), place)
            }
            Some(size) if size.centred() == from => (None, from),
            Some(size) => (Some(Grid::new(gpu, size)?), size.centred()),
        };
        if let Some(grid) = grid {
            let old = self.replace_grid(gpu, grid, place);
            self.tasks.push_back(Task::Shift(Box::new(ShiftJob::new(old, from, place))));
        } else if place != self.place {
            (self.place, self.epoch) = (place, super::new_epoch());
        }
        self.set_config(self.config().rule, topology);
        self.set_live(live);
        Ok(())
    }
}
