//! Places a scene's camera, by its schedule and by where the live cells are.

use super::framing::{Aim, Framing};
use super::question::Question;
use super::{REFERENCE_FRAME, Scene};
use crate::life::{MapPlan, PopulationMap, Rect, Size};
use crate::view::{Camera, pixels};
use crate::world::World;

/// It glides, so it must be given the frames in order. It may be given the same one many times, as more
/// is learnt about the world.
#[derive(Default)]
pub(super) struct FilmCamera {
    /// As the frame before left it.
    before: Glide,
    latest: Glide,
    /// By the generation.
    map: Question<u64, PopulationMap>,
}

#[derive(Clone, Default)]
struct Glide {
    /// The frame's time, its size as the schedule sees that, and its aim.
    frame: Option<(f64, Size, Aim)>,
    framing: Framing,
    subject_framing: Framing,
}

impl FilmCamera {
    /// The camera at any time, if the cells stayed where they were last seen. `None` before the first frame.
    pub fn at(&self, scene: &Scene, time: f64, size: Size) -> Option<Camera> {
        let camera = scene.schedule.camera(time, self.latest.frame?.2);
        let zoom = (camera.zoom * scale(scene, size)).clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM);
        Some(Camera { zoom, ..camera })
    }

    /// Works out what the schedule's named zooms mean at a frame. Says whether it knew all that it needs
    /// of the world's present generation, and otherwise asks for that.
    pub fn aim(&mut self, scene: &Scene, world: &mut World, time: f64, size: Size) -> bool {
        // Rounding up keeps a frame that is to be filled from showing a sliver of the outside.
        let size = (pixels(size) / scale(scene, size) - 1e-6).ceil().as_uvec2();
        let (schedule, size) = (&scene.schedule, Size::new(size.x, size.y));
        match self.latest.frame {
            Some((_, other, _)) if other != size => self.before = Glide::default(),
            Some((earlier, ..)) if earlier != time => self.before = self.latest.clone(),
            _ => {}
        }
        let mut glide = self.before.clone();
        let last_zoom = glide.frame.map(|(time, _, aim)| schedule.camera(time, aim).zoom);
        let ticks = glide.frame.map_or(1.0, |(earlier, ..)| time - earlier);
        (glide.framing.ticks, glide.subject_framing.ticks) = (ticks, ticks);

        let grid = Some(world.place()).filter(|_| world.has_visible_edges());
        let needs_count = schedule.follow || grid.is_none() || schedule.frames_subject();
        let mut is_informed = !needs_count || world.current_count().is_some();
        if !is_informed {
            world.request_count();
        }
        let live = world.count().map_or(Some(scene.setup.origin.extent()), |count| count.bounds);
        let mut aim = match grid {
            _ if schedule.follow => glide.framing.follow(live, size, last_zoom),
            None => glide.framing.contain(live, size),
            Some(grid) => glide.framing.hold(grid, size),
        };
        aim.home = schedule.focus.filter(|_| !schedule.follow).unwrap_or(aim.home);
        aim.fill = grid.map(|grid| Camera::filling(grid, size));
        if schedule.frames_subject() {
            is_informed &= self.ask_for_map(world, live);
            // Before the first step nothing can have flown away: a far glider is there on purpose.
            let map = self.map.latest.as_ref().filter(|(generation, _)| *generation > 0);
            let subject = map.and_then(|(_, map)| map.subject()).or(live);
            let subject = match schedule.follow {
                true => glide.subject_framing.follow(subject, size, last_zoom).fit,
                false => glide.subject_framing.contain(subject, size).fit,
            };
            // The room around a subject is no reason to show more than a whole grid.
            let least_zoom = grid.map_or(0.0, |grid| Camera::fitting(grid, size).zoom);
            aim.subject = Some(subject).filter(|camera| camera.zoom > least_zoom);
        }
        self.latest = Glide { frame: Some((time, size, aim)), ..glide };
        is_informed
    }

    /// The map goes with the latest count, which says where the cells are.
    fn ask_for_map(&mut self, world: &mut World, live: Option<Rect>) -> bool {
        let Some(count) = world.count() else { return false };
        let plan = MapPlan::new(world.place(), live.unwrap_or(world.place()), count.population);
        self.map.refresh(count.generation, world, |cells| cells.map(plan))
    }
}

/// The pixels of a frame for each of those that the schedule's zooms are in.
fn scale(scene: &Scene, size: Size) -> f64 {
    if scene.schedule.is_scaled { REFERENCE_FRAME.scale_to_fit(size) } else { 1.0 }
}
