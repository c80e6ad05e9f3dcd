use super::*;
use crate::analysis::identify::tests::{cells, rle, scene};
use crate::analysis::{Class, identify};
use crate::life::{Density, Size, Soup};

fn take(cells: &Pattern, rule: Rule, topology: Topology) -> Census {
    let found = census(cells, rule, topology).unwrap().finish();
    assert_eq!((found.population(), found.unexamined), (cells.population(), 0));
    found
}

fn counts<'a>(objects: impl IntoIterator<Item = &'a Object>) -> String {
    let counts = objects.into_iter().map(|it| format!("{} {}", it.count, it.name.id));
    counts.collect::<Vec<_>>().join(", ")
}

fn listed(found: &Census) -> String {
    counts(found.kinds.iter().map(|kind| &kind.object))
}

fn in_life(cells: &Pattern, topology: Topology) -> (String, u64) {
    let found = take(cells, Rule::LIFE, topology);
    (listed(&found), found.unsettled.population())
}

fn advanced(cells: &Pattern, rule: Rule, topology: Topology, generations: u64) -> Pattern {
    let mut engine = Sparse::new(rule, topology, cells);
    (0..generations).for_each(|_| engine.step());
    engine.to_pattern()
}

#[test]
fn objects_that_lie_close_are_apart_unless_they_need_each_other() {
    let traffic_light = advanced(&rle("3o$bo!"), Rule::LIFE, Topology::Open, 10);
    for (cells, expected) in [
        (rle("2ob2o$2ob2o!"), "2 block"),
        (traffic_light, "4 blinker"),
        (rle("xs8_rr"), "2 block"),
        (rle("xs12_raar"), "1 xs12_raar"),
        (cells("aircraft-carrier"), "1 aircraft-carrier"),
        (cells("pulsar"), "1 pulsar"),
        (cells("queen-bee-shuttle"), "1 queen-bee-shuttle"),
        (cells("gabriels-p138"), "1 gabriels-p138"),
        (Pattern::default(), ""),
    ] {
        assert_eq!(in_life(&cells, Topology::Open), (expected.to_owned(), 0));
    }
}

#[test]
fn an_object_is_the_same_wherever_the_seams_cross_it() {
    let torus = Topology::Torus(Size::new(37, 41));
    for name in ["block", "blinker", "glider", "aircraft-carrier", "pulsar"] {
        for shift in Rect::between(12, 14, 26, 28).cells().step_by(3) {
            let moved = orbit::shifted(&cells(name), shift, torus);
            let found = take(&moved, Rule::LIFE, torus);
            assert_eq!(listed(&found), format!("1 {name}"), "{shift:?}");
            let place = found.kinds[0].places[0];
            let covered = Vec::from_iter(place.cells().filter_map(|cell| torus.locate(cell)));
            let next = advanced(&moved, Rule::LIFE, torus, 1);
            assert!(moved.cells().chain(next.cells()).all(|cell| covered.contains(&cell)));
            assert!(place.width <= 15 && place.height <= 15, "{name} {shift:?}: {place:?}");
        }
    }
}

#[test]
fn what_leans_on_dead_edges_is_told_from_what_only_touches_them() {
    let walls = Topology::Dead(Size::square(20));
    let corner = rle("2o$2o!").centred().translated(-9, -9);
    assert_eq!(in_life(&corner, walls), ("1 block".to_owned(), 0));
    // On the open plane, this table's top would give birth beyond the edge.
    let leaning = Pattern::from_iter([(0, -10), (1, -10), (2, -10), (3, -10), (0, -9), (3, -9)]);
    let found = take(&leaning, Rule::LIFE, walls);
    assert_eq!((listed(&found).as_str(), &found.kinds[0].profile), ("1 edge-bound", &None));
}

#[test]
fn gliders_and_their_targets_count_until_they_meet_and_active_cells_do_not() {
    let world = scene(&[("glider", (0, 0)), ("block", (8, 8)), ("r-pentomino", (40, 0))]);
    let found = take(&world, Rule::LIFE, Topology::Open);
    assert_eq!(listed(&found), "1 block, 1 glider");
    assert_eq!(found.unsettled, scene(&[("r-pentomino", (40, 0))]));
    assert_eq!(found.kinds[0].places, [scene(&[("block", (8, 8))]).bounds().unwrap()]);
    let glider = found.kinds[1].profile.clone().unwrap();
    assert_eq!((glider.class, glider.apgcode.as_deref()), (Class::Spaceship, Some("xq4_153")));
}

#[test]
fn a_settled_world_has_the_objects_that_identify_finds() {
    for seed in 0..24 {
        let rule = ["B3/S23", "B36/S125", "B3678/S34678"][seed % 3].parse().unwrap();
        let size = Size::new(50, 45);
        let topology = Topology::bounded(size, seed % 2 == 0);
        let soup = Soup::new(seed as u64, Density::new(0.35).unwrap(), size).to_pattern();
        let fate = identify(&soup, rule, topology, 20_000).unwrap().finish().fate;
        let ash = advanced(&soup, rule, topology, fate.settles_at.unwrap());
        let found = take(&ash, rule, topology);
        assert_eq!(listed(&found), counts(&fate.objects), "{rule} {topology:?} {seed}");
        assert_eq!(found.unsettled.population(), 0);
    }
}

#[test]
fn in_a_world_that_is_still_active_each_object_is_really_there_and_lasts() {
    let size = Size::square(150);
    for (topology, generations) in [(Topology::Torus(size), 60), (Topology::Dead(size), 300)] {
        let soup = Soup::new(5, Density::HALF, size).to_pattern();
        let now = advanced(&soup, Rule::LIFE, topology, generations);
        let found = take(&now, Rule::LIFE, topology);
        assert!(found.object_count() > 20 && found.unsettled.population() > 500);
        let unsettled = Vec::from_iter(found.unsettled.cells());
        let later = Vec::from_iter(advanced(&now, Rule::LIFE, topology, 4).cells());
        let blocks = found.kinds.iter().find(|kind| kind.object.name.id == "block").unwrap();
        for cell in blocks.places.iter().flat_map(|place| place.cells()) {
            let cell = topology.locate(cell).unwrap();
            assert!(later.contains(&cell) && !unsettled.contains(&cell), "{cell:?}");
        }
    }
}

#[test]
fn what_cannot_be_counted_is_said_to_be_unexamined_or_is_refused() {
    let size = Size::square(200);
    let (soup, torus) = (Soup::new(1, Density::HALF, size).to_pattern(), Topology::Torus(size));
    let nothing = Census { unexamined: soup.population(), ..Census::default() };
    let b0 = "B0/S8".parse().unwrap();
    assert_eq!(census(&soup, b0, torus).unwrap().finish(), nothing);
    assert_eq!(census(&soup, Rule::LIFE, torus).unwrap().finish_while(|_| false), nothing);

    let blocks = Rect::centred(60, 60)
        .cells()
        .flat_map(|(x, y)| Rect::between(0, 0, 2, 2).translated(9 * x, 9 * y).cells());
    let search = census(&blocks.collect(), Rule::LIFE, Topology::Open).unwrap();
    let partial = search.finish_while(|progress| progress.done == 0);
    assert!(partial.object_count() > 0 && partial.unexamined > 0);
    assert_eq!(partial.population(), 4 * 3600);

    let dust = Pattern::from_iter((0..110_000).map(|n| (100 * (n % 250), 100 * (n / 250))));
    assert_eq!(census(&dust, Rule::LIFE, Topology::Open).err(), Some(Refusal::TooScattered));
}
