//! Identifies a pattern on a bounded grid, where it must repeat in the end.

use rustc_hash::FxHashMap;

use super::objects::Tally;
use super::orbit::{self, Motion};
use super::{Class, Fate, MAX_TILES};
use crate::analysis::search::{Pace, Stopped};
use crate::cpu::sparse::Sparse;
use crate::life::{Pattern, Rule, Topology};

/// The longest period of a spaceship that is recognised before it has gone around the torus.
const MAX_DRIFT_PERIOD: u64 = 512;

/// `engine` holds `cells`, at generation 0.
pub async fn follow(
    rule: Rule,
    topology: Topology,
    cells: &Pattern,
    engine: &mut Sparse,
    limit: u64,
    pace: &Pace,
) -> Result<Fate, Stopped> {
    let is_torus = matches!(topology, Topology::Torus(_));
    let mut seen = FxHashMap::default();
    let motion = loop {
        let now = engine.generation();
        pace.report(now, Some(limit));
        let lap = seen.get(&engine.fingerprint()).map(|first| now - first);
        // Any one state of the cycle is enough to detect it, so hashes are kept ever more rarely.
        if now.is_multiple_of((now / 1024).next_power_of_two()) {
            seen.insert(engine.fingerprint(), now);
        }
        let is_due = now >= 16 && now.is_power_of_two() && engine.population() < 500;
        if is_torus && (lap.is_some() || is_due) {
            let state = orbit::snapshot(engine, pace).await?;
            let window = lap.unwrap_or(now / 2).min(MAX_DRIFT_PERIOD);
            if let Some(orbit) = orbit::find(rule, topology, &state, window, pace).await? {
                break orbit.motion;
            }
        }
        if let Some(period) = lap {
            break Motion { period, shift: (0, 0) };
        }
        if now >= limit || engine.tiles() > MAX_TILES {
            return Ok(Fate::unproved(Class::Unknown, engine));
        }
        orbit::advance(engine, 1, pace).await?;
    };

    let (first, state) = first_to_return(rule, topology, cells, motion, pace).await?;
    if state.population() == 0 && motion.period == 1 {
        return Ok(Fate::died(first));
    }
    let mut tally = Tally::new(rule);
    // Under B0 the background is alive too, so nothing stands apart as an object.
    if !rule.has_b0() {
        let instances = tally.split(topology, &state, motion, pace).await?;
        tally.add(&instances, 1);
    }
    Ok(Fate {
        settles_at: Some(first),
        final_population: Some(state.population()),
        objects: tally.finish(),
        ..Fate::moving(if first == 0 { Class::of(motion) } else { Class::Settles }, motion)
    })
}

/// The first generation that is on the cycle, and its cells.
async fn first_to_return(
    rule: Rule,
    topology: Topology,
    cells: &Pattern,
    motion: Motion,
    pace: &Pace,
) -> Result<(u64, Pattern), Stopped> {
    let mut behind = Sparse::new(rule, topology, &orbit::shifted(cells, motion.shift, topology));
    let mut ahead = Sparse::new(rule, topology, cells);
    orbit::advance(&mut ahead, motion.period, pace).await?;
    // The fingerprints are comparable, since a bounded grid fixes where the tiles lie.
    while behind.fingerprint() != ahead.fingerprint() {
        orbit::advance(&mut behind, 1, pace).await?;
        orbit::advance(&mut ahead, 1, pace).await?;
    }
    Ok((behind.generation(), ahead.to_pattern()))
}
