//! Plays the companions of the player's world: keeps them in step, and paints those that have panes.

use std::time::Duration;

use super::Target;
use super::painter::{Painter, Turn};
use super::pane_layout::PaneLayout;
use crate::gpu::{Commands, GpuError};
use crate::render::{Frame, Lighting};
use crate::view::View;
use crate::world::ensemble::Ensemble;
use crate::world::timeline::Timeline;
use crate::world::{Count, World};

#[derive(Default)]
pub struct Companions {
    pub ensemble: Ensemble,
    /// One for each pane but the lead's.
    painters: Vec<Painter>,
    /// The lead's count when the others were last counted.
    counted: Option<Count>,
}

impl Companions {
    /// For a lead that has moved to another engine or device.
    pub fn restart(&mut self, lead: &World) {
        self.painters.clear();
        self.ensemble.restart(lead);
    }

    /// To be called before the lead steps. Counts the worlds while they are in step, and holds
    /// the lead back while they are not.
    pub fn begin_frame(&mut self, lead: &mut Timeline, target: Target) {
        let ensemble = &mut self.ensemble;
        ensemble.follow(&lead.now());
        self.painters.resize_with(ensemble.panes() - 1, || Painter::new(target.0, target.1));
        let world = lead.world();
        // The lead is counted as often as its engine can afford.
        if ensemble.is_in_step()
            && (self.counted != world.count() || world.current_count().is_some())
        {
            self.counted = world.count();
            ensemble.request_counts();
        }
        let limit = ensemble.step_limit(world.generation());
        lead.step_limit = lead.step_limit.into_iter().chain(limit).min();
    }

    /// Divides the time of a slice among all the worlds, and gives the lead's share.
    pub fn share_slice(&mut self, time: Duration) -> Duration {
        let share = time / (1 + self.ensemble.worlds().count() as u32);
        self.ensemble.timelines().for_each(|it| it.world_mut().set_slice_time(share));
        share
    }

    /// Follows the lead, with the part of each budget that painting this view leaves.
    pub fn step(&mut self, lead: &Timeline, view: Option<View>) -> Result<(), GpuError> {
        self.ensemble.follow(&lead.now());
        for (painter, timeline) in self.painters.iter_mut().zip(self.ensemble.timelines()) {
            let world = timeline.world_mut();
            if let Some(view) = view.filter(|_| world.is_loaded()) {
                let stepping = painter.stepping_budget(world, &view).min(world.budget().total());
                world.budget().allow(stepping);
                painter.note_stepping(stepping);
            }
        }
        self.ensemble.work()
    }

    /// To be called before the lead is painted, so that the differences are those of its picture. An engine
    /// on the CPU then finds them meanwhile.
    pub fn compare(&mut self, lead: &mut Timeline) -> Result<(), GpuError> {
        if self.ensemble.twin().is_some() && lead.is_settled() {
            self.ensemble.compare(Some(lead.world_mut()));
            for timeline in self.ensemble.timelines().chain([lead]) {
                timeline.world_mut().finish_tasks()?;
            }
        }
        Ok(())
    }

    /// `view` is that of each pane.
    pub fn paint(
        &mut self,
        commands: &mut Commands,
        layout: PaneLayout,
        view: &View,
        turn: Turn,
    ) -> Result<Vec<Frame>, GpuError> {
        let mut frames = Vec::new();
        let shown = self.painters.iter_mut().zip(self.ensemble.timelines());
        for (index, (painter, timeline)) in (1..layout.panes.count()).zip(shown) {
            painter.watch(timeline, view, turn.is_moving);
            painter.set_corner(layout.corner_of(index));
            let world = timeline.world_mut();
            let turn = Turn { room: world.budget().total(), ..turn };
            match world.is_loaded() {
                true => frames.push(painter.paint(commands, world, view, turn)?),
                false => painter.skip(true),
            }
        }
        Ok(frames)
    }

    pub fn painters(&mut self) -> impl Iterator<Item = &mut Painter> {
        self.painters.iter_mut()
    }

    /// The companions that have panes, each with the exposure of its latest frame.
    pub fn shown(&mut self) -> impl Iterator<Item = (&mut World, Lighting)> {
        let worlds = self.ensemble.timelines().map(Timeline::world_mut);
        worlds.zip(self.painters.iter().map(Painter::lighting))
    }

    pub fn has_work(&self) -> bool {
        self.ensemble.has_work() || self.painters.iter().any(Painter::has_work)
    }
}
