//! Takes exact pictures of what the player shows, for screenshots and recordings.

use super::annotations::Annotations;
use super::companions::Companions;
use crate::gpu::{Commands, Gpu, GpuError};
use crate::record::PendingFrame;
use crate::render::{Capture, Lighting, Offscreen};
use crate::view::{Panes, View};
use crate::world::timeline::{Moment, Timeline};

/// What is in the picture.
pub struct Subject<'a> {
    pub timeline: &'a mut Timeline,
    /// The exposure of the window's latest frame.
    pub lighting: Lighting,
    pub companions: &'a mut Companions,
    pub annotations: &'a Annotations,
}

#[derive(Default)]
pub struct Photographer {
    /// One for each pane.
    offscreens: Option<(Panes, Vec<Offscreen>)>,
    /// The panes that are done, and the moment that they show.
    taken: Option<(Moment, Vec<Capture>)>,
}

impl Photographer {
    /// Works towards a picture as far as the budgets go, and gives it if that was enough. The timeline must
    /// be settled. With several panes, each has the view's camera.
    pub fn try_take(
        &mut self,
        commands: &mut Commands,
        Subject { timeline, lighting, companions, annotations }: Subject,
        view: View,
    ) -> Result<Option<PendingFrame>, GpuError> {
        let panes = Panes::new(view.size, companions.ensemble.panes());
        if panes.count() > 1 && timeline.world().current_count().is_none() {
            return timeline.count_in_place().map(|()| None);
        } else if companions.ensemble.has_work() {
            return Ok(None);
        }
        let is_stale = self.offscreens.take_if(|(known, _)| *known != panes).is_some();
        self.taken.take_if(|(moment, _)| is_stale || *moment != timeline.now());
        let (_, offscreens) =
            self.offscreens.get_or_insert_with(|| (panes, prepare(commands.gpu(), panes)));
        let (_, taken) = self.taken.get_or_insert_with(|| (timeline.now(), Vec::new()));

        let view = View { size: panes.size, ..view };
        let worlds = [(timeline.world_mut(), lighting)].into_iter().chain(companions.shown());
        for (offscreen, (world, lighting)) in offscreens.iter_mut().zip(worlds).skip(taken.len()) {
            let budget = world.budget();
            budget.allow(budget.total());
            offscreen.lighting = lighting;
            let Some(capture) = offscreen.try_capture(commands, world, &view)? else { break };
            taken.push(capture);
        }
        let taken = self.taken.take_if(|(_, taken)| taken.len() == panes.count());
        Ok(taken.map(|(_, taken)| {
            let overlay =
                annotations.overlay((&companions.ensemble, timeline.world()), panes, &view);
            PendingFrame::plain(Capture::side_by_side(taken, panes), overlay)
        }))
    }
}

fn prepare(gpu: &Gpu, panes: Panes) -> Vec<Offscreen> {
    (0..panes.count()).map(|_| Offscreen::new(gpu, panes.size)).collect()
}
