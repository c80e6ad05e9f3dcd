//! HashLife against the reference engine, and against itself under pressure.

use super::*;
use crate::library;
use crate::life::reference::evolve;
use crate::life::{Density, Edges, Ink, Size, Soup};

fn universe_of(cells: &Pattern, rule: Rule, max_bytes: u64) -> Universe {
    let mut universe = Universe::new(rule, max_bytes, max_bytes);
    universe.cells = universe.import(cells).unwrap();
    universe
}

fn step(universe: &mut Universe, power: u8) -> Result<Pattern, Stop> {
    universe.cells = universe.answer(universe.cells, Query::Future(power), None)?;
    Ok(universe.nodes.export(universe.cells))
}

fn soup(seed: u64, side: u32) -> Pattern {
    Soup::new(seed, Density::new(0.4).unwrap(), Size::square(side)).to_pattern()
}

#[test]
fn every_length_of_step_matches_the_reference_under_random_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..24).map(|_| Rule::from_masks(rng.u16(..) & !1, rng.u16(..)));
    for (seed, rule) in (0..).zip([Rule::LIFE; 3].into_iter().chain(random)) {
        let mut cells = soup(seed, 70).translated(seed as i64 * 1001, -(seed as i64) << 40);
        let mut universe = universe_of(&cells, rule, 1 << 26);
        for power in [3, 0, 6, 1, 5, 2, 4] {
            cells = evolve(
                rule,
                Edges::Open,
                cells.bounds().unwrap_or(Rect::centred(1, 1)),
                &cells,
                1 << power,
            );
            assert_eq!(step(&mut universe, power).unwrap(), cells, "{rule}, 2^{power}");
            assert_eq!(universe.nodes.population(universe.cells), cells.exact_population());
            assert_eq!(universe.nodes.bounds(universe.cells, PLANE), cells.bounds());
        }
    }
}

#[test]
fn collections_and_pauses_change_no_cell() {
    let (cells, limit) = (soup(1, 256), 600 << 10);
    let mut roomy = universe_of(&cells, Rule::LIFE, 1 << 28);
    let expected = step(&mut roomy, 12).unwrap();
    assert!(roomy.nodes.bytes() > 3 * limit);

    let (mut tight, mut pauses) = (universe_of(&cells, Rule::LIFE, limit), 0);
    let plane = loop {
        match tight.answer(tight.cells, Query::Future(12), Some(Instant::now())) {
            Err(Stop::TimeIsUp) => pauses += 1,
            outcome => break outcome.unwrap(),
        }
        assert!(tight.nodes.bytes() < limit + limit / 8);
    };
    assert!(pauses > 100 && tight.nodes.export(plane) == expected);
    assert_eq!(tight.nodes.fingerprint(plane), roomy.nodes.fingerprint(roomy.cells));
}

#[test]
fn populations_beyond_64_bits_are_exact() {
    let mut universe =
        universe_of(&library::find("spacefiller").unwrap().cells, Rule::LIFE, 1 << 28);
    // It grows as a quadratic of time, so the second differences of its population are all the same.
    let [a, b, c, d] = [(); 4].map(|()| step(&mut universe, 40).unwrap().exact_population());
    assert_eq!([a + c - 2 * b, b + d - 2 * c], [1 << 79; 2]);
}

#[test]
fn a_glider_stops_at_the_edge_of_the_plane() {
    let mut universe = universe_of(&library::find("glider").unwrap().cells, Rule::LIFE, 1 << 26);
    assert!(step(&mut universe, 62).unwrap().bounds().unwrap().left > 1 << 59);
    assert_eq!(step(&mut universe, 63), Err(Stop::OffThePlane));
}

#[test]
fn crops_and_stamps_match_sets_of_cells() {
    let (cells, stamp) = (soup(1, 150), soup(2, 90).translated(40, -7));
    let mut universe = universe_of(&cells, Rule::LIFE, 1 << 26);
    let (stamp_id, plane) = (universe.import(&stamp).unwrap(), universe.cells);
    let [a, b] = [&cells, &stamp].map(|it| std::collections::BTreeSet::from_iter(it.cells()));
    let nodes = &mut universe.nodes;
    for (ink, expected) in [(Ink::Live, &a | &b), (Ink::Dead, &a - &b), (Ink::Toggle, &a ^ &b)] {
        let stamped = nodes.stamped(plane, stamp_id, ink);
        assert_eq!(nodes.export(stamped), expected.into_iter().collect());
    }
    for rect in
        [Rect::between(-70, -3, 33, 64), Rect::of_cell((5, 5)), Rect::between(-32, 1, 900, 2)]
    {
        let cropped = nodes.cropped(plane, rect);
        assert_eq!(nodes.export(cropped), cells.cells().filter(|&cell| rect.holds(cell)).collect());
    }
}
