//! Places a film's camera at each frame, by its schedule and by where the live cells are.

use super::Schedule;
use super::framing::{Aim, Framing};
use crate::gpu::GpuError;
use crate::life::{Edges, MapPlan};
use crate::view::Camera;
use crate::world::World;

/// It glides, so it must be given every frame, in order. A clone can look ahead.
#[derive(Clone, Default)]
pub struct FilmCamera {
    framing: Framing,
    subject_framing: Framing,
    last_zoom: Option<f64>,
}

impl FilmCamera {
    /// What the schedule's named zooms mean at this frame, for the world as it is.
    pub fn aim(
        &mut self,
        world: &mut World,
        schedule: &Schedule,
        frame: u32,
    ) -> Result<Aim, GpuError> {
        let size = schedule.resolution;
        let mut aim = if schedule.follow {
            self.framing.follow(world.count_now()?.bounds, size, self.last_zoom)
        } else if world.edges() == Edges::Open {
            self.framing.contain(world.count_now()?.bounds, size)
        } else {
            self.framing.hold(world.place(), size)
        };
        aim.home = schedule.focus.filter(|_| !schedule.follow).unwrap_or(aim.home);
        let grid = Some(world.place()).filter(|_| world.edges() != Edges::Open);
        aim.fill = grid.map(|grid| Camera::filling(grid, size));
        if schedule.frames_subject() {
            // The room around a subject is no reason to show more than a whole grid.
            let least_zoom = grid.map_or(0.0, |grid| Camera::fitting(grid, size).zoom);
            let subject = self.frame_subject(world, schedule)?;
            aim.subject = Some(subject).filter(|camera| camera.zoom > least_zoom);
        }
        self.last_zoom = Some(schedule.camera(frame, aim).zoom);
        Ok(aim)
    }

    /// The camera that frames the live cells, without the spaceships that have flown away.
    fn frame_subject(
        &mut self,
        world: &mut World,
        schedule: &Schedule,
    ) -> Result<Camera, GpuError> {
        let (count, place) = (world.count_now()?, world.place());
        let plan = MapPlan::new(place, count.bounds.unwrap_or(place), count.population);
        let subject = world.ask(|cells| cells.map(plan))?.subject();
        // Before the first step nothing can have flown away: a far glider is there on purpose.
        let subject = subject.filter(|_| count.generation > 0).or(count.bounds);
        let size = schedule.resolution;
        Ok(match schedule.follow {
            true => self.subject_framing.follow(subject, size, self.last_zoom).fit,
            false => self.subject_framing.contain(subject, size).fit,
        })
    }
}
