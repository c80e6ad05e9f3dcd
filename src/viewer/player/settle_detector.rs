//! Detects when a soup has settled, so that `--loop` can start a new one.

use std::time::Duration;

use crate::engine::Answer;
use crate::life::Activity;
use crate::world::World;

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// A world has settled after this many quiet probes in a row.
const QUIET_PROBES: u32 = 4;

#[derive(Default)]
pub struct SettleDetector {
    probe: Option<Answer<Activity>>,
    /// The time and generation of the last probe.
    probed: Option<(Duration, u64)>,
    last: Option<Activity>,
    quiet_probes: u32,
}

impl SettleDetector {
    /// Probes the world now and then, and says whether its activity has died down.
    pub fn watch(&mut self, world: &mut World, now: Duration) -> bool {
        self.probe.take_if(|probe| probe.is_lost());
        if let Some(probe) = &self.probe {
            if let Some(activity) = probe.try_take() {
                self.probe = None;
                self.note(activity);
            }
        } else if !world.is_busy()
            && self.probed.is_none_or(|(time, generation)| {
                now - time >= PROBE_INTERVAL && generation != world.generation()
            })
        {
            self.probe = Some(world.reader().activity());
            self.probed = Some((now, world.generation()));
        }
        self.quiet_probes >= QUIET_PROBES
    }

    fn note(&mut self, activity: Activity) {
        let few = activity.active <= (activity.live / 50).max(30);
        // Gliders on a torus never stop, but they are always the same number of cells.
        let steady = self.last.replace(activity).is_some_and(|last| last.active == activity.active);
        self.quiet_probes = if few || steady { self.quiet_probes + 1 } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::on_fast_engines;
    use crate::life::{Setup, Size};
    use crate::world::tests::{soup, start};

    /// The generation at which a soup counts as settled, with a probe every 100.
    fn settles_at(rule: &str) -> Option<u64> {
        let size = Size::square(200);
        let setup = Setup::torus_of(soup(1, 0.3, size));
        let mut world = start(Setup { rule: rule.parse().unwrap(), ..setup });
        let mut detector = SettleDetector::default();
        (1..400).find_map(|second| {
            world.advance(50);
            world.finish().unwrap();
            let now = Duration::from_secs(second);
            detector.watch(&mut world, now).then_some(world.generation())
        })
    }

    on_fast_engines!(life_settles_and_a_chaotic_rule_never_does);

    fn life_settles_and_a_chaotic_rule_never_does() {
        assert!(settles_at("B3/S23").is_some_and(|generation| generation > 1000));
        assert_eq!(settles_at("B2/S"), None);
    }
}
