//! Worlds on HashLife, and their moves between it and a dense engine.

use super::tests::{GLIDER, OPEN, drawn, soup};
use super::timeline::{Grouping, Moment, Timeline};
use super::*;
use crate::engine::{HashLifeUse, on_fast_engines};
use crate::library;
use crate::life::{Density, Ink, MapPlan, Origin, Pattern, PopulationMap};

fn engines(hashlife: HashLifeUse) -> Engines {
    Engines { dense: EngineFactory::for_tests(), hashlife }
}

fn named(name: &str) -> Setup {
    Setup::life(Origin::Pattern(library::find(name).unwrap().cells), OPEN)
}

fn after(hashlife: HashLifeUse, setup: &Setup, generations: u64) -> World {
    let mut world = World::new(engines(hashlife), setup.clone()).unwrap();
    world.advance(generations);
    world.finish().unwrap();
    world
}

#[test]
fn questions_have_the_answers_of_the_reference() {
    let setup = Setup::life(Origin::Soup(soup(6, 0.3, Size::new(301, 140))), OPEN);
    let [ours, expected] = [EngineFactory::HashLife, EngineFactory::Reference].map(|factory| {
        let mut world = World::new(&factory, setup.clone()).unwrap();
        [60, 1, 1].map(|generations| {
            if world.generation() == 61 {
                world.edit(&Edit::Rule("B/S012345678".parse().unwrap())).unwrap();
            }
            world.advance(generations);
            world.finish().unwrap();
            let changes = world.ask(|it| it.changes()).unwrap().filter(|_| generations == 1);
            let part = world.ask(|it| it.read(Rect::between(-77, -9, 200, 31), Bytes::UNLIMITED));
            (
                changes,
                world.ask(|it| it.activity()).unwrap(),
                world.ask(|it| it.is_still()).unwrap(),
                part.unwrap(),
            )
        })
    });
    assert!(expected[1].1.active > 100 && !expected[1].2 && expected[2].2);
    assert_eq!(ours, expected);
}

#[test]
fn a_map_is_exact_with_blocks_of_any_size() {
    for generations in [100, 5000, 1 << 50] {
        let mut world = after(HashLifeUse::OnOpenPlane, &named("acorn"), generations);
        let cells = world.download().unwrap();
        let plan = MapPlan::new(world.place(), world.extent(), cells.exact_population());
        let map = world.ask(|cells| cells.map(plan)).unwrap();
        assert_eq!(map, PopulationMap::of_cells(&cells, map.region, map.block_side));
    }
}

#[test]
fn it_stops_at_the_end_of_the_plane_of_its_memory_and_of_the_generations() {
    let mut world = after(HashLifeUse::OnOpenPlane, &named("glider"), u64::MAX - 1);
    let live = world.count_now().unwrap().bounds.unwrap();
    assert!(matches!(world.no_room(), Some(NoRoom::EdgeOfPlane)));
    assert!(Rect::REACH.contains(live) && !Rect::REACH.contains(live.widened(1)));

    let chaos = Setup {
        rule: "B34/S34".parse().unwrap(),
        ..Setup::life(Origin::Soup(soup(1, 0.4, Size::square(64))), OPEN)
    };
    let mut world = after(
        HashLifeUse::OnOpenPlane,
        &Setup { max_memory: Bytes(60_000), ..chaos.clone() },
        9999,
    );
    assert!(matches!(world.no_room(), Some(NoRoom::TooManyNodes { .. })) && world.generation() > 0);
    assert_eq!(
        world.download().unwrap(),
        after(HashLifeUse::Never, &chaos, world.generation()).download().unwrap()
    );

    let world = after(HashLifeUse::OnOpenPlane, &named("pulsar"), u64::MAX);
    assert!(world.owed() == 0 && matches!(world.no_room(), Some(NoRoom::LastGeneration)));
}

#[test]
fn a_huge_area_can_be_erased_but_not_sown() {
    let mut world = after(HashLifeUse::OnOpenPlane, &named("gosper-glider-gun"), 30 << 40);
    let rect = Rect::between(50, 0, 1 << 50, 1 << 50);
    let sowing = Edit::Fill { rect, density: Density::HALF, seed: 0 };
    assert!(matches!(world.make_room(&sowing), Err(WorldError::NoRoom(_))));
    world.edit(&Edit::erase(rect)).unwrap();
    assert!((36..90).contains(&world.count_now().unwrap().population));
}

fn auto_keeps_soups_and_short_runs_and_gives_hashlife_the_far_the_full_and_the_sparse() {
    let engine = |setup: &Setup, generations| {
        after(HashLifeUse::WhenBetter, setup, generations).is_on_hashlife()
    };
    let open_soup = Setup::life(Origin::Soup(soup(1, 0.3, Size::square(200))), OPEN);
    assert!(!engine(&open_soup, 1000) && !engine(&named("acorn"), 1000));
    assert!(engine(&named("acorn"), 1 << 40));
    let apart = Pattern::from_iter([drawn(GLIDER, 0, 0), drawn("OOO", 1 << 30, 1 << 30)].concat());
    assert!(engine(&Setup::life(Origin::Pattern(apart), OPEN), 0));

    let at_edge = Pattern::from_iter(drawn(GLIDER, (1 << 60) - 9, 0));
    assert!(
        after(HashLifeUse::WhenBetter, &Setup::life(Origin::Pattern(at_edge), OPEN), 99)
            .no_room()
            .is_some()
    );

    let tight = Setup { max_memory: Bytes(200_000), ..named("r-pentomino") };
    let mut world = after(HashLifeUse::WhenBetter, &tight, 4000);
    assert!(world.is_on_hashlife());
    assert_eq!(
        world.download().unwrap(),
        after(HashLifeUse::Never, &named("r-pentomino"), 4000).download().unwrap()
    );
}

#[test]
fn chaos_goes_back_to_the_dense_engine() {
    let cells = Origin::Pattern(soup(1, 0.3, Size::square(2000)).to_pattern());
    let setup = Setup { rule: "B34/S34".parse().unwrap(), ..Setup::life(cells, OPEN) };
    let [(seen, cells), (_, expected)] =
        [HashLifeUse::WhenBetter, HashLifeUse::Never].map(|hashlife| {
            let mut world =
                World::new(Engines { dense: EngineFactory::cpu(), hashlife }, setup.clone())
                    .unwrap();
            world.expect(1 << 20);
            world.advance(7000);
            let mut seen = Vec::new();
            world.submit_all(|world| seen.push(world.factory().name())).unwrap();
            seen.dedup();
            (seen, world.download().unwrap())
        });
    assert!(seen.ends_with(&["hashlife", "cpu"]), "{seen:?}");
    assert_eq!(cells, expected);
}

fn a_history_goes_back_and_is_undone_across_the_change_of_engine() {
    let first = Moment::first(named("acorn").into());
    let mut timeline = Timeline::new(
        engines(HashLifeUse::WhenBetter),
        Pacing::Frames(Duration::from_millis(40)),
        first,
    )
    .unwrap();
    let settle = |timeline: &mut Timeline| {
        timeline.finish().unwrap();
        let world = timeline.world_mut();
        (world.is_on_hashlife(), world.download().unwrap())
    };
    timeline.go_to(300);
    let early = settle(&mut timeline);
    timeline.go_to(1 << 45);
    let late = settle(&mut timeline);
    assert!(!early.0 && late.0 && late.1.population() == 633);
    timeline.go_to(300);
    assert_eq!(settle(&mut timeline), early);

    let far = Pattern::from_iter(drawn("OO/OO", 1 << 59, -(1 << 59)));
    timeline.edit(Edit::Stamp(far.clone(), Ink::Live), Grouping::Alone).unwrap();
    assert_eq!(settle(&mut timeline), (true, early.1.cells().chain(far.cells()).collect()));
    let topology = Topology::Dead(Size::square(500));
    timeline
        .edit(
            Edit::Reshape { topology, shift: (0, 0), max_memory: Bytes(1 << 30) },
            Grouping::Alone,
        )
        .unwrap();
    assert_eq!(settle(&mut timeline), early);
    timeline.undo();
    assert_eq!(settle(&mut timeline).1.population(), early.1.population() + 4);
    timeline.undo();
    assert_eq!(settle(&mut timeline).1, early.1);
}

on_fast_engines!(
    auto_keeps_soups_and_short_runs_and_gives_hashlife_the_far_the_full_and_the_sparse,
    a_history_goes_back_and_is_undone_across_the_change_of_engine,
);
