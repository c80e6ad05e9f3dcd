use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::library;
use crate::life::{Cell, Density, Edges, Soup, reference};

type Cells = Vec<Cell>;

/// Every state of the frame with its next generation, by the reference engine.
fn brute_force(rule: Rule, topology: Topology, frame: Rect) -> Vec<(Cells, Cells)> {
    let states = (0..1u32 << (frame.width * frame.height)).map(|bits| {
        let cells = (0..).zip(frame.cells()).filter(|(bit, _)| bits >> bit & 1 == 1);
        let state = Pattern::from_iter(cells.map(|(_, cell)| cell));
        let next = reference::evolve(rule, topology.edges(), frame, &state, 1);
        (state.cells().collect(), next.cells().collect())
    });
    states.collect()
}

fn cells_of(listing: &Listing) -> BTreeSet<Cells> {
    let states = BTreeSet::from_iter(listing.iter().map(|state| state.cells().collect()));
    assert_eq!(states.len(), listing.len(), "a state is listed twice");
    assert!(listing.iter().map(|state| state.population()).is_sorted());
    states
}

fn populations(listing: &Listing) -> Vec<usize> {
    listing.iter().map(|state| state.population() as usize).collect()
}

fn small_worlds() -> Vec<(Rule, Topology, Rect)> {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut worlds = Vec::new();
    for (width, height) in [(1, 1), (2, 2), (1, 5), (5, 2), (3, 3), (4, 3)] {
        for edges in [Edges::Dead, Edges::Torus, Edges::Open] {
            let size = Size::new(width, height);
            let birth = rng.u16(..) & !u16::from(edges == Edges::Open);
            for rule in [Rule::LIFE, Rule::from_masks(birth, rng.u16(..))] {
                worlds.push((rule, Topology::new(edges, size), size.centred()));
            }
        }
    }
    worlds
}

#[test]
fn both_solvers_find_the_predecessors_that_brute_force_does() {
    let mut rng = fastrand::Rng::with_seed(12);
    for (rule, topology, frame) in small_worlds() {
        let steps = brute_force(rule, topology, frame);
        let inside = Vec::from_iter(
            steps.iter().filter(|(_, next)| next.iter().all(|&cell| frame.holds(cell))),
        );
        // One target that has predecessors, and one that may be a Garden of Eden.
        let targets = [&rng.choice(&inside).unwrap().1, &rng.choice(&steps).unwrap().0];
        for (target, backtracking) in targets.iter().flat_map(|it| [(it, true), (it, false)]) {
            let solve = |selection| {
                let problem =
                    Problem::before(&target.iter().copied().collect(), rule, topology, frame);
                solve_by(backtracking, problem, selection).finish()
            };
            let sources = steps.iter().filter(|(_, next)| next == *target);
            let expected = BTreeSet::from_iter(sources.map(|(state, _)| state.clone()));
            let case = format!("{rule} {topology:?} {target:?} {backtracking}");
            let all = solve(Selection { limit: Some(usize::MAX), ..Selection::default() });
            assert_eq!((cells_of(&all), all.coverage), (expected.clone(), Coverage::All), "{case}");

            let few = solve(Selection { limit: Some(3), ..Selection::default() });
            assert_eq!(populations(&few), populations(&all)[..expected.len().min(3)], "{case}");
            assert!(cells_of(&few).is_subset(&expected), "{case}");
            let coverage = if expected.len() > 3 { Coverage::Smallest } else { Coverage::All };
            assert_eq!(few.coverage, coverage, "{case}");

            let most = rng.usize(0..5);
            let light = solve(Selection { max_cells: Some(most as u64), ..Selection::default() });
            let expected = expected.into_iter().filter(|state| state.len() <= most).collect();
            assert_eq!(cells_of(&light), expected, "{case}");
        }
    }
}

#[test]
fn the_still_lifes_are_those_that_brute_force_finds() {
    for (rule, topology, frame) in small_worlds() {
        let Some(size) = topology.size() else { continue };
        let steps = brute_force(rule, topology, frame).into_iter();
        let still = steps.filter(|(state, next)| state == next && !state.is_empty());
        let search =
            still_lifes(size, topology.edges() == Edges::Torus, rule, Selection::default());
        let expected = still.map(|(state, _)| state).collect();
        assert_eq!(cells_of(&search.unwrap().finish()), expected, "{rule} {topology:?}");
    }
}

const MERGED: Selection =
    Selection { max_cells: None, limit: None, merge_symmetric: true, prove_smallest: false };

#[test]
fn the_four_by_four_grid_has_its_known_still_lifes_and_gardens_of_eden() {
    let size = Size::square(4);
    let count = |selection| still_lifes(size, false, Rule::LIFE, selection).unwrap().finish().len();
    assert_eq!([Selection::default(), MERGED].map(count), [157, 29]);

    let (grid, any) = (Topology::Dead(size), Selection { limit: Some(0), ..Selection::default() });
    let steps = brute_force(Rule::LIFE, grid, size.centred());
    let reached = BTreeSet::from_iter(steps.iter().map(|(_, next)| next));
    assert_eq!(steps.len() - reached.len(), 53_877);
    for (state, _) in steps.iter().step_by(61) {
        let search = predecessors(&state.iter().copied().collect(), Rule::LIFE, grid, 0, any);
        let has_none = search.unwrap().finish().coverage == Coverage::All;
        assert_eq!(has_none, !reached.contains(state), "{state:?}");
    }
}

#[test]
fn merging_on_a_torus_counts_the_orbits_of_its_symmetries() {
    // Nothing ever changes under this rule. Binary 3×3 and 2×4 toroidal arrays have 26 and 34
    // classes (OEIS A255016, A222188), the empty one among them.
    let frozen = Rule::from_masks(0, 0x1ff);
    let count = |size| still_lifes(size, true, frozen, MERGED).unwrap().finish().len();
    assert_eq!([Size::square(3), Size::new(2, 4)].map(count), [25, 33]);
}

#[test]
fn small_targets_have_their_known_predecessors() {
    let by_population = |target: &Pattern, selection| {
        let listing = predecessors(target, Rule::LIFE, Topology::Open, 1, selection).unwrap();
        let mut counts = BTreeMap::new();
        populations(&listing.finish()).into_iter().for_each(|n| *counts.entry(n).or_insert(0) += 1);
        Vec::from_iter(counts)
    };
    let (cell, all) = (Pattern::from_iter([(7, -3)]), Selection::default());
    let [block, blinker] = ["block", "blinker"].map(|name| library::find(name).unwrap().cells);
    assert_eq!(by_population(&cell, all), [(3, 22)]);
    assert_eq!(by_population(&blinker, all), [(3, 1), (4, 22), (5, 62)]);
    let counts = by_population(&block, all);
    assert_eq!(counts[..3], [(3, 4), (4, 21), (5, 24)]);
    assert_eq!(counts.iter().map(|(_, count)| count).sum::<u32>(), 51);
    assert_eq!(by_population(&block, MERGED)[0], (3, 1));
}

#[test]
fn a_large_target_gets_a_true_predecessor_and_a_stopped_search_owns_up() {
    let step = |cells: &Pattern| {
        reference::evolve(Rule::LIFE, Edges::Open, cells.bounds().unwrap(), cells, 1)
    };
    let target = step(&Soup::new(1, Density::DEFAULT, Size::square(13)).to_pattern());
    let start = || predecessors(&target, Rule::LIFE, Topology::Open, 1, Selection::default());
    let mut search = start().unwrap();
    search.stop();
    let listing = search.finish();
    assert_eq!((listing.len(), listing.coverage), (0, Coverage::GaveUp));

    search = start().unwrap();
    while search.progress().done == 0 {
        assert!(search.work().is_none());
    }
    search.stop();
    let listing = search.finish();
    assert!(!listing.is_empty() && listing.iter().all(|state| step(&state) == target));
}
