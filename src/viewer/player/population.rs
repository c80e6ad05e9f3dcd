//! Has the cells counted as often as the device can afford, and keeps the counts for a graph.

use std::time::Duration;

use crate::world::Count;
use crate::world::timeline::{Moment, Timeline};

const COUNT_INTERVAL: Duration = Duration::from_millis(150);
/// Beyond so many, the samples are thinned out.
const MAX_SAMPLES: usize = 2000;

#[derive(Default)]
pub struct Population {
    /// Generations and their populations, in order.
    samples: Vec<(u64, u64)>,
    /// The moment at which the samples were last brought up to date.
    followed: Option<Moment>,
    last: Option<Count>,
    /// Whether the last two counts differed in their generation alone.
    is_steady: bool,
    is_cheap: bool,
    next_count: Duration,
}

impl Population {
    pub fn samples(&self) -> &[(u64, u64)] {
        &self.samples
    }

    /// Whether a look for a standstill is cheap, or likely to find one.
    pub fn may_be_still(&self) -> bool {
        self.is_cheap || self.is_steady
    }

    /// `budget` is what a frame's work may cost.
    pub fn follow(&mut self, timeline: &mut Timeline, now: Duration, budget: u64, is_moving: bool) {
        let world = timeline.world();
        // The world's latest count may be of what it was before a jump.
        if timeline.is_settled() {
            self.drop_what_was_left(timeline.now(), is_moving);
        }
        if timeline.is_on_course()
            && let Some(count) = world.count().filter(|_| world.count_is_of_this_run())
            && let earlier = self.last.replace(count)
            && (earlier != self.last || self.samples.is_empty())
        {
            self.is_steady =
                earlier.is_some_and(|old| Count { generation: count.generation, ..old } == count);
            self.note(count);
        }
        let cost = world.count_cost();
        self.is_cheap = cost < budget / 16;
        if world.current_count().is_none()
            && (self.is_cheap || !is_moving || now >= self.next_count)
        {
            timeline.request_count();
            // Counting a huge grid takes several frames, and must not crowd out the stepping.
            self.next_count = now + COUNT_INTERVAL * (1 + 2 * (cost / budget).min(100) as u32);
        }
    }

    fn drop_what_was_left(&mut self, now: Moment, is_moving: bool) {
        if self.followed.as_ref().is_some_and(|before| !before.shares_start(&now)) {
            (self.samples, self.last) = Default::default();
        } else if !is_moving {
            self.samples.retain(|sample| sample.0 <= now.generation);
        }
        self.followed = Some(now);
    }

    fn note(&mut self, count: Count) {
        self.samples.truncate(self.samples.partition_point(|sample| sample.0 < count.generation));
        self.samples.push((count.generation, count.population));
        if self.samples.len() > MAX_SAMPLES {
            // The newer half keeps its detail.
            let mut index = 0;
            self.samples.retain(|_| {
                index += 1;
                index % 2 == 1 || index > MAX_SAMPLES / 2
            });
        }
    }
}
