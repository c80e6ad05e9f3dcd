//! Keeps a recent [`PopulationMap`] of the world, for the minimap and for a camera that frames the
//! subject. It asks the engine only while one of them needs it, and never waits for the answer.

use std::sync::Arc;
use std::time::Duration;

use super::camera_controller::{CameraController, Extents};
use crate::engine::Answer;
use crate::life::{Edges, MapPlan, PopulationMap, Rect};
use crate::world::World;
use crate::world::timeline::{Moment, Timeline};

/// The least time between two maps. A map that costs a frame's budget doubles it, and so on.
const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Mapper {
    /// Whether the window has hidden its controls, and the minimap with them.
    pub is_minimap_hidden: bool,
    map: Option<Arc<PopulationMap>>,
    /// The subject of `map`, if some cells have strayed from it.
    subject: Option<Rect>,
    query: Option<Answer<PopulationMap>>,
    /// The moment of the latest query, and the world's epoch and revision then.
    mapped: Option<(Moment, [u64; 2])>,
    next_map: Duration,
    /// How long the wait is until a map that is needed can be made or taken.
    wait: Option<Duration>,
}

impl Mapper {
    pub fn map(&self) -> Option<&Arc<PopulationMap>> {
        self.map.as_ref()
    }

    /// Where the grid, the live cells and the subject are, as far as that is known.
    pub fn extents(&self, timeline: &Timeline) -> Extents {
        let now = timeline.now();
        let counted = timeline.world().count().filter(|_| timeline.is_on_course());
        let live = counted.map_or(Some(now.start().setup.origin.extent()), |count| count.bounds);
        // Before the first step nothing can have flown away: a far glider is there on purpose.
        let subject = self.subject.filter(|_| now.generation > 0 && self.is_of_start(&now));
        let subject = subject.zip(live).and_then(|(subject, live)| subject.intersection(live));
        Extents { grid: now.entry.topology.grid(), live, subject: subject.or(live) }
    }

    fn is_of_start(&self, now: &Moment) -> bool {
        self.mapped.as_ref().is_some_and(|(moment, _)| moment.shares_start(now))
    }

    /// Takes a map that has arrived, and asks for another when it is due.
    pub fn follow(&mut self, timeline: &mut Timeline, camera: &CameraController, now: Duration) {
        if !self.is_of_start(&timeline.now()) {
            *self = Self { is_minimap_hidden: self.is_minimap_hidden, ..Self::default() };
        }
        if let Some(map) = self.query.as_ref().and_then(Answer::try_take) {
            (self.subject, self.map, self.query) = (map.subject(), Some(map.into()), None);
            // One more frame lets the camera see it.
            self.wait = Some(Duration::ZERO);
            return;
        }
        self.query.take_if(|query| query.is_lost());
        let world = timeline.world();
        let state = [world.epoch(), world.revision()];
        let is_needed = camera.follows_subject() || !(self.is_minimap_hidden || camera.shows_all());
        let is_stale = self.mapped.as_ref().is_none_or(|(_, mapped)| *mapped != state);
        let is_ready = !world.is_busy() && timeline.is_on_course();
        let wanted = plan_for(world).filter(|_| is_needed && is_stale && is_ready);
        self.wait = wanted.is_some().then(|| self.next_map.saturating_sub(now));
        if let Some(plan) = wanted.filter(|_| self.query.is_none() && now >= self.next_map) {
            let frames = world.engine().map_cost(plan) as f64 / world.engine().pace() as f64;
            self.next_map = now + INTERVAL.mul_f64(1.0 + frames.min(20.0));
            let query = timeline.world_mut().reader().map(plan);
            (self.query, self.mapped) = (Some(query), Some((timeline.now(), state)));
        }
        if self.query.is_some() {
            self.wait = Some(Duration::ZERO);
        }
    }

    /// How soon it has more to do.
    pub fn next_frame_in(&self) -> Option<Duration> {
        self.wait
    }
}

/// `None` until the world has been counted.
fn plan_for(world: &World) -> Option<MapPlan> {
    let region = match world.edges() {
        _ if world.is_on_hashlife() => world.extent(),
        Edges::Open => world.live().unwrap_or(world.place()),
        _ => world.place(),
    };
    Some(MapPlan::new(world.place(), region, world.count()?.population))
}
