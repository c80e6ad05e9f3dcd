//! Paints the window's picture within each frame's budget, and eases its exposure.

use std::time::Duration;

use glam::UVec2;

use crate::gpu::{Commands, Gpu, GpuError};
use crate::render::{
    Adaptation, Frame, GlowResolution, Lighting, Metering, Picture, Reading, Renderer, watch_for,
};
use crate::view::View;
use crate::world::timeline::Timeline;
use crate::world::{Watch, World};

/// A picture is counted in one frame if that takes at most so many frames' budgets.
const LONGEST_COUNT: u64 = 3;

pub struct Painter {
    renderer: Renderer,
    is_software: bool,
    adaptation: Adaptation,
    metering: Option<Metering>,
    /// What the latest reading was started on.
    metered: Option<Picture>,
    /// The light of the latest frame. `None` if that was a guess, as for the first of a world.
    light: Option<Reading>,
    /// Whether another frame would look different, with no change of the world or the view.
    is_unfinished: bool,
    /// Whether a picture that takes several frames is being counted. The world waits for it.
    is_sweeping: bool,
    /// The work that stepping is owed for such pictures, so that each gets half.
    stepping_credit: u64,
    /// The generation of the last frame.
    generation: u64,
    /// Counts the frames.
    turns: u32,
    glow_governor: GlowGovernor,
}

/// How a frame stands.
#[derive(Clone, Copy)]
pub struct Turn {
    /// What the frame may spend. It is zero while the engine is busy with earlier frames.
    pub room: u64,
    pub now: Duration,
    /// Whether the world is running or seeking.
    pub is_moving: bool,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            renderer: Renderer::new(gpu, format),
            is_software: gpu.is_software(),
            adaptation: Adaptation::default(),
            metering: None,
            metered: None,
            light: None,
            is_unfinished: true,
            is_sweeping: false,
            stepping_credit: 0,
            generation: 0,
            turns: 0,
            glow_governor: GlowGovernor::default(),
        }
    }

    /// The exposure of the latest frame, for a screenshot or a recording of it.
    pub fn lighting(&self) -> Lighting {
        self.light.map_or(Lighting::Own, Lighting::Given)
    }

    pub fn set_opacity(&mut self, opacity: f64) {
        self.renderer.set_opacity(opacity);
    }

    /// See [`Renderer::set_corner`].
    pub fn set_corner(&mut self, corner: Option<UVec2>) {
        self.renderer.set_corner(corner);
    }

    pub fn has_work(&self) -> bool {
        self.is_unfinished
    }

    /// Tells the world what to remember. It does so in every mode that has a glow or has had one, so
    /// that the history is there when it is asked for.
    pub fn watch(&mut self, timeline: &mut Timeline, view: &View, is_running: bool) {
        let world = timeline.world();
        let before = std::mem::replace(&mut self.generation, world.generation());
        let a_frame = world.generation().saturating_sub(before);
        // A check costs about half a long step, which only a real GPU can afford often.
        let is_on_cpu = self.is_software || world.factory().gpu().is_none();
        let interval = match (is_running, is_on_cpu) {
            (false, _) => timeline.owed() / 32,
            (true, true) => a_frame.saturating_mul(4),
            (true, false) => a_frame / 8,
        };
        let interval = Watch::interval_within(interval);
        let kept = world.recall().map(|_| Watch { interval, close_up: None });
        timeline.world_mut().watch(watch_for(view, interval).or(kept));
    }

    /// Notes the time between two frames, of which the second was wanted at once.
    pub fn note_frame_time(&mut self, elapsed: Duration) {
        self.glow_governor.note(elapsed);
    }

    /// How much of a frame's budget goes to stepping. Painting gets the rest.
    pub fn stepping_budget(&mut self, world: &World, view: &View) -> u64 {
        let (painting, budget) = (self.renderer.refresh_cost(world, view), world.engine().pace());
        match painting <= LONGEST_COUNT * budget {
            _ if self.is_sweeping => 0,
            true => budget.saturating_sub(painting).max(painting.min(budget)),
            false => budget,
        }
    }

    pub fn note_stepping(&mut self, cost: u64) {
        self.stepping_credit = self.stepping_credit.saturating_sub(cost);
    }

    /// Notes that the world has moved on since this frame was painted.
    pub fn note_late_steps(&mut self) {
        self.is_unfinished = true;
    }

    /// For a frame that has no picture.
    pub fn skip(&mut self, is_wanted: bool) {
        (self.is_unfinished, self.is_sweeping) = (is_wanted, false);
    }

    pub fn paint(
        &mut self,
        commands: &mut Commands,
        world: &mut World,
        view: &View,
        turn: Turn,
    ) -> Result<Frame, GpuError> {
        let is_exact = self.refresh(world, view, turn);
        let picture = self.renderer.show(commands, world, view);
        if let Some(metering) = &self.metering
            && let Some(reading) = metering.try_take()?
        {
            self.adaptation.note(turn.now, metering.subject, reading);
            self.metering = None;
        }
        // A software adapter meters a running world, and makes its glow, in turns.
        let saves_time = self.is_software && turn.is_moving && view.camera.zoom < 4.0;
        self.turns = self.turns.wrapping_add(1);
        self.renderer.may_reuse_glow = saves_time && self.turns % 2 == 1;
        let may_meter = self.metering.is_none() && (!saves_time || self.turns % 4 == 1);
        if may_meter && self.metered.replace(picture) != Some(picture) {
            self.metering = self.renderer.meter(commands, world, view);
        }
        let subject = self.renderer.subject(world, view);
        let light = self.adaptation.reading(turn.now, subject);
        self.light = self.adaptation.knows(subject).then_some(light);
        let is_adapting = self.metering.is_some()
            || self.renderer.may_reuse_glow
            || self.adaptation.is_easing(turn.now);
        self.is_unfinished = !is_exact || is_adapting || self.metered != Some(picture);

        let least = u32::from(self.is_software);
        self.renderer.glow_halvings = self.glow_governor.halvings.max(least);
        Ok(self.renderer.frame(commands, world, view, light))
    }

    /// Counts as much as the frame has room for, and says whether there is no more to do.
    fn refresh(&mut self, world: &mut World, view: &View, turn: Turn) -> bool {
        let (renderer, room) = (&mut self.renderer, turn.room);
        let is_quick =
            renderer.remaining_cost(world, view) <= LONGEST_COUNT * world.engine().pace();
        let is_steppings_turn = !self.is_sweeping && self.stepping_credit > 0 && world.owed() > 0;
        if !is_quick && is_steppings_turn && !renderer.shows_placeholders() {
            return false;
        }
        let spent = world.budget().spent();
        world.budget().allow(if is_quick {
            u64::MAX
        } else {
            room.saturating_sub(spent).max(room / 2)
        });
        let was_sweeping = std::mem::replace(&mut self.is_sweeping, !renderer.refresh(world, view));
        let (budget, credit) =
            (world.budget(), if was_sweeping { self.stepping_credit } else { 0 });
        self.stepping_credit = credit + budget.spent() - spent;
        let left = room.saturating_sub(budget.spent());
        budget.allow(if turn.is_moving { left.min(room / 8) } else { left });
        !self.is_sweeping && renderer.refresh_placeholders(world, view)
    }
}

/// Lowers the glow's resolution while frames come too slowly, and raises it when there is time to
/// spare.
#[derive(Default)]
struct GlowGovernor {
    halvings: u32,
    /// Rises with each slow frame, and falls with each quick one.
    strain: i32,
}

impl GlowGovernor {
    const SLOW: Duration = Duration::from_millis(36);
    const QUICK: Duration = Duration::from_millis(18);
    /// A few slow frames may only have been compiling a shader.
    const SLOW_FRAMES: i32 = 12;
    const QUICK_FRAMES: i32 = 600;

    fn note(&mut self, frame_time: Duration) {
        self.strain = match frame_time {
            time if time > Self::SLOW => self.strain.max(0) + 1,
            time if time < Self::QUICK => self.strain - 1,
            _ => self.strain - self.strain.signum(),
        };
        if self.strain >= Self::SLOW_FRAMES {
            (self.halvings, self.strain) =
                ((self.halvings + 1).min(GlowResolution::MAX_HALVINGS), 0);
        } else if self.strain <= -Self::QUICK_FRAMES {
            (self.halvings, self.strain) = (self.halvings.saturating_sub(1), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_glow_gives_way_to_slow_frames_but_not_to_a_hitch() {
        let mut governor = GlowGovernor::default();
        let mut after = |millis: &[u64], times| {
            let frames = millis.repeat(times).into_iter().map(Duration::from_millis);
            frames.for_each(|time| governor.note(time));
            governor.halvings
        };
        assert_eq!(after(&[16, 16, 16, 300], 100), 0);
        assert_eq!(after(&[50], 15), 1);
        assert_eq!(after(&[50], 100), GlowResolution::MAX_HALVINGS);
        assert_eq!(after(&[25], 2000), GlowResolution::MAX_HALVINGS);
        assert_eq!(after(&[16], 2000), 0);
    }
}
