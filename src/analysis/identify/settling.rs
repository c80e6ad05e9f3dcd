//! Proves that a pattern on the open plane has settled, and finds when.

use rustc_hash::FxHashMap;

use super::collisions;
use super::history::History;
use super::orbit::{self, Body, Motion, Orbits};
use crate::analysis::groups;
use crate::analysis::search::{Pace, Stopped};
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rule, Topology};

/// Splits cells into groups that do not interact in the next `window` generations. Returns them as
/// bodies if each repeats within that time, and otherwise `None`.
pub async fn split(
    rule: Rule,
    cells: &Pattern,
    window: u64,
    pace: &Pace,
) -> Result<Option<Vec<Body>>, Stopped> {
    let mut engine = Sparse::new(rule, Topology::Open, cells).with_trail();
    orbit::advance(&mut engine, window, pace).await?;
    let mut groups = groups::split_by_trail(cells, &engine.trail(), Topology::Open, pace).await?;
    // A group that does not repeat is likely to be large, so trying those first fails sooner.
    groups.sort_by_key(|group| std::cmp::Reverse(group.population()));
    let (mut orbits, mut bodies) = (Orbits::new(rule, window), Vec::new());
    for group in &groups {
        let Some(body) = orbits.body(group, pace).await? else { return Ok(None) };
        bodies.push(body);
    }
    Ok(Some(bodies))
}

/// The bodies that the cells consist of, if each comes back within `window` generations and no two
/// will ever meet.
pub async fn bodies(
    rule: Rule,
    cells: &Pattern,
    window: u64,
    pace: &Pace,
) -> Result<Option<Vec<Body>>, Stopped> {
    let Some(bodies) = split(rule, cells, window, pace).await? else { return Ok(None) };
    Ok((!collisions::may_happen(&bodies, window, pace).await?).then_some(bodies))
}

/// The first generation that holds nothing but the bodies, which were found at generation `now`.
///
/// `saved` holds earlier states with their generations, from 0 upwards.
pub async fn first_generation(
    rule: Rule,
    bodies: &[Body],
    now: u64,
    history: &History,
    saved: &[(u64, Pattern)],
    pace: &Pace,
) -> Result<u64, Stopped> {
    // First find a lower bound: go back for as long as the recorded population equals the sum of
    // the bodies' populations.
    let mut kinds = FxHashMap::default();
    bodies.iter().for_each(|body| kinds.entry(&body.shape).or_insert((body, 0)).1 += 1);
    let mut first = now;
    while first > 0 {
        let shares = kinds.values().map(|(body, count)| {
            count * body.orbit.populations[body.rewound(now - first + 1).0 as usize]
        });
        if shares.sum::<u64>() != history.at(first - 1) {
            break;
        }
        first -= 1;
        pace.spend(1 + kinds.len() / 4).await?;
    }

    let (start, cells) = saved.iter().rfind(|(at, _)| *at <= first).expect("generation 0 is saved");
    let mut real = Sparse::new(rule, Topology::Open, cells);
    orbit::advance(&mut real, first - start, pace).await?;
    let mut fleets = rewind(rule, bodies, now - first, pace).await?;
    while first < now {
        let mut expected = Vec::new();
        for fleet in &fleets {
            expected.extend(orbit::snapshot(fleet, pace).await?.cells());
        }
        pace.spend(expected.len()).await?;
        if Pattern::from_iter(expected) == orbit::snapshot(&real, pace).await? {
            break;
        }
        for engine in fleets.iter_mut().chain([&mut real]) {
            orbit::advance(engine, 1, pace).await?;
        }
        first += 1;
    }
    Ok(first)
}

/// The bodies as they would have been some generations ago. Each velocity has its own engine, so
/// that they pass through each other.
async fn rewind(
    rule: Rule,
    bodies: &[Body],
    generations: u64,
    pace: &Pace,
) -> Result<Vec<Sparse>, Stopped> {
    let mut fleets: Vec<(Motion, Vec<Cell>)> = Vec::new();
    let mut phases = FxHashMap::default();
    for body in bodies {
        let (phase, (left, top)) = body.rewound(generations);
        if !phases.contains_key(&body.shape) {
            let mut engine = Sparse::new(rule, Topology::Open, &body.shape.to_pattern());
            orbit::advance(&mut engine, phase, pace).await?;
            phases.insert(&body.shape, engine.to_pattern());
        }
        let cells = phases[&body.shape].cells().map(|(x, y)| (x + left, y + top));
        match fleets.iter_mut().find(|(motion, _)| motion.keeps_up_with(body.motion())) {
            Some((_, fleet)) => fleet.extend(cells),
            None => fleets.push((body.motion(), cells.collect())),
        }
        pace.spend(2).await?;
    }
    let engine = |(_, cells)| Sparse::new(rule, Topology::Open, &Pattern::from_iter(cells));
    Ok(fleets.into_iter().map(engine).collect())
}
