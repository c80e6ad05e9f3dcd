use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::library;
use crate::life::reference::Reference;
use crate::life::{Density, Edges, Size, Soup};

/// Compares the cells, the population, the fingerprint and the trail at every generation.
fn check(rule: Rule, topology: Topology, cells: &Pattern, generations: u64) {
    let rect = topology.grid().or(cells.bounds()).unwrap_or(Rect::centred(1, 1));
    let mut reference = Reference::new(rule, topology.edges(), rect, cells);
    let mut sparse = Sparse::new(rule, topology, cells).with_trail();
    let (mut trail, mut fingerprints, mut states) =
        (BTreeSet::new(), HashMap::new(), HashMap::new());
    for generation in 0..=generations {
        let (expected, case) = (reference.to_pattern(), (rule, topology, generation));
        assert_eq!(sparse.to_pattern(), expected, "{case:?}");
        assert_eq!(sparse.population(), expected.population(), "{case:?}");
        let first = *fingerprints.entry(sparse.fingerprint()).or_insert(generation);
        assert_eq!(first, *states.entry(Vec::from_iter(expected.cells())).or_insert(generation));
        trail.extend(expected.cells());
        if generation < generations {
            reference.step();
            sparse.step();
        }
    }
    assert_eq!(sparse.trail(), Pattern::from_iter(trail), "{rule} {topology:?}");
}

fn soup(rng: &mut fastrand::Rng, size: Size) -> Pattern {
    Soup::new(rng.u64(..), Density::new(rng.f64() * 0.6).unwrap(), size).to_pattern()
}

#[test]
fn random_rules_on_awkward_grids_match_the_reference() {
    let mut rng = fastrand::Rng::with_seed(7);
    for width in [1, 2, 3, 63, 64, 65, 129] {
        for height in [1, 2, 15, 16, 17, 33] {
            for edges in [Edges::Dead, Edges::Torus] {
                let size = Size::new(width, height);
                let (cells, topology) = (soup(&mut rng, size), Topology::new(edges, size));
                check(Rule::from_masks(rng.u16(..), rng.u16(..)), topology, &cells, 8);
                check(Rule::LIFE, topology, &cells, 20);
            }
        }
    }
}

#[test]
fn random_rules_on_the_open_plane_match_the_reference() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..30 {
        let cells = soup(&mut rng, Size::new(50, 12)).translated(rng.i64(-99..99), 1 << 40);
        check(Rule::from_masks(rng.u16(..) & !1, rng.u16(..)), Topology::Open, &cells, 12);
    }
}

#[test]
fn sleeping_and_dropped_tiles_come_back_when_a_glider_does() {
    let glider = library::find("glider").unwrap().cells;
    let blinker_and_block = [(-20, -9), (-19, -9), (-18, -9), (9, 7), (10, 7), (9, 8), (10, 8)];
    let cells = glider.cells().chain(blinker_and_block).collect();
    check(Rule::LIFE, Topology::Torus(Size::new(70, 35)), &cells, 500);
    check(Rule::LIFE, Topology::Torus(Size::new(66, 50)), &glider, 450);
}

#[test]
fn ash_sleeps_and_a_glider_leaves_no_tiles_behind() {
    let run = |name| {
        let mut engine =
            Sparse::new(Rule::LIFE, Topology::Open, &library::find(name).unwrap().cells);
        (0..100 * SWEEP_INTERVAL).for_each(|_| engine.step());
        engine
    };
    assert_eq!(run("pi-heptomino").awake_tiles(), 0);
    assert!(run("glider").tiles.len() < 16);
}
