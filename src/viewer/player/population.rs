//! Counts the live cells as often as the engine can afford, and keeps the counts for the graph.

use std::time::Duration;

use crate::world::timeline::{Moment, Timeline};
use crate::world::{Count, Series, World};

const COUNT_INTERVAL: Duration = Duration::from_millis(150);
/// Every generation is counted if the grid and the backlog are no larger than these.
const SMALL_GRID: u64 = 1 << 20;
const FEW_GENERATIONS: u64 = 100;

#[derive(Default)]
pub struct PopulationHistory {
    pub samples: Series,
    /// The moment at which the samples were last brought up to date.
    followed: Option<Moment>,
    last: Option<Count>,
    /// Whether the last two counts differed in their generation alone.
    is_steady: bool,
    is_cheap: bool,
    next_count: Duration,
}

impl PopulationHistory {
    /// Whether the graph has the latest count.
    pub fn is_up_to_date(&self, world: &World) -> bool {
        self.last == world.count()
    }

    /// Whether to check for a standstill: either that is cheap, or it is likely to find one.
    pub fn may_be_still(&self) -> bool {
        self.is_cheap || self.is_steady
    }

    /// A world `is_slow` if it is paused, or runs by single generations.
    pub fn follow(
        &mut self,
        timeline: &mut Timeline,
        now: Duration,
        is_moving: bool,
        is_slow: bool,
    ) {
        if timeline.is_on_course() {
            self.drop_what_was_left(timeline.now());
            self.collect(timeline);
        }
        let world = timeline.world();
        let (cost, budget) = (world.engine().count_cost(), world.engine().pace());
        self.is_cheap = cost < budget / 16;
        // Under B0, single steps could end a frame on an odd generation.
        let is_small = world.extent().area() <= SMALL_GRID && !world.rule().has_b0();
        let is_uncounted = world.current_count().is_none();
        timeline.sampler.are_wanted = is_small && is_slow && timeline.owed() <= FEW_GENERATIONS;
        if is_uncounted && (self.is_cheap || !is_moving || now >= self.next_count) {
            timeline.world_mut().request_count();
            // Counting a huge grid takes several frames, so wait longer, or little time is left
            // for stepping.
            self.next_count = now + COUNT_INTERVAL * (1 + 2 * (cost / budget).min(100) as u32);
        }
    }

    fn drop_what_was_left(&mut self, now: Moment) {
        if self.followed.as_ref().is_some_and(|before| !before.shares_start(&now)) {
            (self.samples, self.last) = Default::default();
        }
        self.samples.forget_after(now.generation);
        self.followed = Some(now);
    }

    fn collect(&mut self, timeline: &mut Timeline) {
        while let Some(sample) = timeline.sampler.try_take() {
            self.samples.note(sample);
        }
        // The world's latest count may be of what it was before a jump.
        let world = timeline.world();
        if let Some(count) = world.count().filter(|_| world.count_is_of_this_run())
            && let earlier = self.last.replace(count)
            && earlier != self.last
        {
            self.is_steady =
                earlier.is_some_and(|old| Count { generation: count.generation, ..old } == count);
            self.samples.note((count.generation, count.population));
        }
    }
}
