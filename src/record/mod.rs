//! Records a world as a sequence of frames.

mod png_folder;
mod schedule;

use std::ops::ControlFlow;

use image::RgbImage;
pub use png_folder::PngFolder;
pub use schedule::{Ramp, Schedule, Zoom};

use crate::gpu::{GpuError, Pacer};
use crate::life::Edges;
use crate::render::{Look, Mode, Offscreen, View};
use crate::world::World;
use schedule::Framing;

/// The age mode remembers this many drawn generations.
const AGE_HISTORY: u64 = 15;

/// Draws the frames of a schedule, in order.
pub struct Shoot<'a> {
    world: &'a mut World,
    pacer: &'a mut Pacer,
    schedule: &'a Schedule,
    look: Look,
    offscreen: Offscreen,
    framing: Framing,
    first_generation: u64,
}

impl<'a> Shoot<'a> {
    pub fn new(
        world: &'a mut World,
        pacer: &'a mut Pacer,
        schedule: &'a Schedule,
        look: Look,
    ) -> Self {
        let offscreen = Offscreen::new(pacer.gpu(), schedule.resolution);
        Self {
            first_generation: world.generation(),
            world,
            pacer,
            schedule,
            look,
            offscreen,
            framing: Framing::default(),
        }
    }

    /// Gives `None` if the world stopped short of the frame: it ran out of room, or `go_on` broke.
    pub fn frame(
        &mut self,
        index: u32,
        mut go_on: impl FnMut(&mut World) -> ControlFlow<()>,
    ) -> Result<Option<RgbImage>, GpuError> {
        let goal = self.first_generation + self.schedule.generations_before(index);
        // Without a run-up, the first frame would show no ages.
        let run_up = if index == 0 && self.look.mode == Mode::Age { AGE_HISTORY } else { 0 };
        for generation in goal.saturating_sub(run_up).max(self.world.generation())..=goal {
            self.world.advance(generation - self.world.generation());
            let mut stopped = false;
            self.world.finish_with(self.pacer, |world| {
                if go_on(world).is_break() {
                    world.stop();
                    stopped = true;
                }
            })?;
            if stopped || self.world.generation() < generation {
                return Ok(None);
            }
            let view = self.view(index)?;
            if generation == goal {
                return self.offscreen.capture(self.pacer, self.world, &view).map(Some);
            }
            self.offscreen.draw(self.pacer, self.world, &view)?;
        }
        Ok(None)
    }

    fn view(&mut self, index: u32) -> Result<View, GpuError> {
        let size = self.schedule.resolution;
        let fit = if self.world.edges() == Edges::Open {
            self.framing.follow(self.world.count_now(self.pacer)?.bounds, size)
        } else {
            self.framing.hold(self.world.place(), size)
        };
        Ok(View {
            camera: self.schedule.camera(index, fit, self.framing.first_center()),
            size,
            look: self.look,
        })
    }
}
