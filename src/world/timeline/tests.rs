//! The timeline against a model that keeps every state whole, made by the reference engine.

use std::time::Duration;

use super::*;
use crate::engine::{EngineFactory, Wait, on_every_engine, on_fast_engines};
use crate::life::reference::evolve;
use crate::life::{Density, Ink, Origin, Rect, Size};
use crate::units::Bytes;
use crate::world::tests::{GLIDER, OPEN, drawn, soup};
use Grouping::Alone;

struct Bench {
    timeline: Timeline,
}

impl Bench {
    /// It is paced as in a window, so the CPU engine has its thread.
    fn new(origin: Origin, topology: Topology) -> Self {
        let (first, pacing) =
            (Setup::life(origin, topology), Pacing::Frames(Duration::from_millis(40)));
        Self {
            timeline: Timeline::new(
                EngineFactory::engines_for_tests(),
                pacing,
                Moment::first(first.into()),
            )
            .unwrap(),
        }
    }

    fn of_pattern(cells: Vec<(i64, i64)>, topology: Topology) -> Self {
        Self::new(Origin::Pattern(Pattern::from_iter(cells)), topology)
    }

    fn finish(&mut self) {
        self.timeline.finish().unwrap();
    }

    fn cells_in(&mut self, rect: Option<Rect>) -> Pattern {
        self.finish();
        let world = self.timeline.world_mut();
        let Some(rect) = rect.or(world.live()) else { return Pattern::default() };
        world.ask(|cells| cells.read(rect, Bytes::UNLIMITED)).unwrap().unwrap()
    }

    fn cells(&mut self) -> Pattern {
        self.cells_in(None)
    }

    /// Runs on by `stride` a slice, and gives the generation of the standstill, if one is found.
    fn standstill(&mut self, stride: u64, limit: u64) -> Option<u64> {
        let timeline = &mut self.timeline;
        let mut watch = StandstillDetector::new(timeline.now());
        while !watch.work(timeline, true).unwrap() {
            timeline.world_mut().submit();
            timeline.world_mut().poll(Wait::ForRoom).unwrap();
            if !watch.is_searching() && timeline.owed() == 0 {
                if timeline.now().generation > limit {
                    return None;
                }
                timeline.advance(stride);
            }
        }
        self.finish();
        Some(self.timeline.world().generation())
    }
}

fn random_edit(rng: &mut fastrand::Rng) -> Edit {
    let (left, top) = (rng.i64(-150..140), rng.i64(-60..50));
    let rect = Rect { left, top, width: rng.u64(1..150), height: rng.u64(1..70) };
    match rng.u8(..8) {
        0..3 => {
            let cells = soup(rng.u64(..), 0.4, Size::new(rng.u32(1..140), rng.u32(1..20)));
            let ink = [Ink::Live, Ink::Dead, Ink::Toggle][rng.usize(..3)];
            Edit::Stamp(cells.to_pattern().translated(left, top), ink)
        }
        3 => Edit::erase(rect),
        4 => Edit::Fill { rect, density: Density::HALF, seed: rng.u64(..) },
        5 => Edit::Rule(Rule::from_masks(rng.u16(..) & rng.u16(..), rng.u16(..))),
        _ => {
            let size = Size::new([37, 128, 300][rng.usize(..3)], rng.u32(1..140));
            let topology = [Topology::Torus(size), Topology::Dead(size), OPEN][rng.usize(..3)];
            Edit::Reshape {
                topology,
                shift: (rng.i64(-70..70), rng.i64(-9..9)),
                max_memory: Setup::DEFAULT_MAX_MEMORY,
            }
        }
    }
}

fn any_mix_of_edits_and_journeys_gives_the_cells_of_the_reference() {
    for seed in 0..6 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let size = Size::new(200, 90);
        let mut bench = Bench::new(Origin::Soup(soup(seed, 0.3, size)), Topology::Torus(size));
        for round in 0..25 {
            // Several commands can come before the engine has done any.
            for _ in 0..rng.u8(1..4) {
                let timeline = &mut bench.timeline;
                match rng.u8(..16) {
                    0..6 => _ = timeline.edit(random_edit(rng), Alone),
                    6..9 => timeline.advance(rng.u64(..30)),
                    9 => timeline.go_to(rng.u64(..timeline.now().generation + 9)),
                    10..13 => timeline.undo(),
                    13 => timeline.redo(),
                    14 => _ = timeline.rewind(),
                    _ => {
                        let origin = Origin::Pattern(Pattern::from_iter(drawn(GLIDER, 0, 0)));
                        timeline.open(
                            Moment::first(Setup::life(origin, Topology::Dead(size)).into()),
                            None,
                        );
                    }
                }
                if rng.bool() {
                    timeline.world_mut().budget().allow(rng.u64(..20_000));
                    timeline.work().unwrap();
                    timeline.world_mut().submit();
                }
            }
            let cells = bench.cells();
            assert!(bench.timeline.take_error().is_none());
            assert_eq!(cells, replay(&bench.timeline.now()), "seed {seed}, round {round}");
        }
    }
}

fn a_new_rule_wakes_settled_tiles_on_either_kind_of_kernel() {
    let topology = Topology::Torus(Size::new(1280, 1024));
    let mut bench =
        Bench::of_pattern([drawn("OO/OO", 0, 0), drawn("OOO", 300, 200)].concat(), topology);
    for (rule, compiles) in [("B3/S2", false), ("B2/S", true), ("B03/S23", false)] {
        bench.timeline.advance(24);
        bench.finish();
        bench.timeline.edit(Edit::Rule(rule.parse().unwrap()), Alone).unwrap();
        bench.finish();
        let world = bench.timeline.world();
        assert_eq!(world.engine().is_specialised(), world.factory().gpu().is_none());
        if compiles {
            bench.timeline.compile_rule();
        }
        let before = bench.cells();
        bench.timeline.advance(4);
        let rect = topology.size().unwrap().centred();
        assert_eq!(
            bench.cells(),
            evolve(rule.parse().unwrap(), topology.edges(), rect, &before, 4)
        );
        bench.timeline.undo();
    }
}

fn going_back_restores_the_first_cells_under_the_present_rule_and_can_be_undone() {
    let mut bench = Bench::of_pattern(drawn(GLIDER, 0, 0), Topology::Torus(Size::square(40)));
    let block = |x| Edit::Stamp(Pattern::from_iter(drawn("OO/OO", x, -15)), Ink::Live);
    let highlife = "highlife".parse().unwrap();
    bench.timeline.edit(block(10), Alone).unwrap();
    let first = bench.cells();
    bench.timeline.advance(20);
    bench.finish();
    bench.timeline.edit(block(-10), Alone).unwrap();
    bench.timeline.edit(Edit::Rule(highlife), Alone).unwrap();
    let later = bench.cells();
    bench.timeline.rewind();
    assert_eq!((bench.cells(), bench.timeline.world().generation()), (first, 0));
    assert_eq!(bench.timeline.world().rule(), highlife);
    bench.timeline.undo();
    assert_eq!((bench.cells(), bench.timeline.world().generation()), (later, 20));
}

fn the_last_thousand_generations_are_never_far_from_a_checkpoint() {
    let size = Size::square(64);
    let mut bench = Bench::new(Origin::Soup(soup(1, 0.3, size)), Topology::Torus(size));
    bench.timeline.advance(9000);
    bench.finish();
    for generation in (8000..9000).rev() {
        bench.timeline.go_to(generation);
        assert!(generation - bench.timeline.seek_from.unwrap() < 36, "{generation}");
    }
    assert_eq!(bench.cells(), replay(&bench.timeline.now()));
}

fn a_stroke_on_a_large_grid_is_undone_without_a_replay() {
    let size = Size::square(12_000);
    let mut bench = Bench::new(Origin::Soup(soup(1, 0.3, size)), Topology::Torus(size));
    bench.timeline.advance(1);
    let corner = Some(Rect::between(5900, 5900, 6000, 6000));
    let before = bench.cells_in(corner);
    let stroke = Pattern::from_iter((5900..6100).map(|i| (i, i)));
    bench.timeline.edit(Edit::Stamp(stroke, Ink::Toggle), Alone).unwrap();
    assert_ne!(bench.cells_in(corner), before);
    bench.timeline.undo();
    assert_eq!(bench.timeline.seek_from, Some(1));
    assert_eq!(bench.cells_in(corner), before);
}

fn what_the_engine_cannot_hold_is_refused_and_changes_nothing() {
    let mut bench = Bench::of_pattern(drawn(GLIDER, 0, 0), OPEN);
    let before = bench.cells();
    let huge = Edit::Reshape {
        topology: Topology::Torus(Size::square(1 << 30)),
        shift: (0, 0),
        max_memory: Setup::DEFAULT_MAX_MEMORY,
    };
    for edit in [Edit::Stamp(Pattern::from_iter([((1 << 60) + 1, 0)]), Ink::Live), huge] {
        bench.timeline.edit(edit, Alone).unwrap();
        assert_eq!(bench.cells(), before);
        assert!(bench.timeline.take_error().is_some() && !bench.timeline.can_undo());
    }
    assert!(bench.timeline.edit(Edit::Rule("B0/S".parse().unwrap()), Alone).is_err());
}

#[test]
fn a_long_history_is_dropped_without_recursion() {
    let mut moment = Moment::first(Setup::life(Origin::Pattern(Pattern::default()), OPEN).into());
    for _ in 0..200_000 {
        moment = moment.edited(Edit::Rule(Rule::LIFE)).unwrap();
    }
    assert_eq!(moment.history().count(), 200_001);
}

fn a_standstill_is_found_on_its_very_generation_at_any_speed() {
    let diehard = || drawn("......O./OO....../.O...OOO", 0, 0);
    let torus = Topology::Torus(Size::new(300, 200));
    for stride in [1, 7, 12, 5000] {
        assert_eq!(Bench::of_pattern(diehard(), torus).standstill(stride, 20_000), Some(130));
        assert_eq!(Bench::of_pattern(diehard(), OPEN).standstill(stride, 20_000), Some(130));
        // Four in a row become a beehive.
        assert_eq!(
            Bench::of_pattern(drawn("OOOO", 0, 0), torus).standstill(stride, 20_000),
            Some(2)
        );
    }
    for restless in ["OOO", GLIDER] {
        assert_eq!(Bench::of_pattern(drawn(restless, 0, 0), torus).standstill(12, 600), None);
    }
    let mut flashing = Bench::of_pattern(Vec::new(), torus);
    flashing.timeline.edit(Edit::Rule("B0/S".parse().unwrap()), Alone).unwrap();
    assert_eq!(flashing.standstill(2, 100), None);
}

#[test]
fn a_history_moves_from_any_engine_to_any_other() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let size = Size::new(200, 90);
    let mut bench = Bench::new(Origin::Soup(soup(1, 0.3, size)), Topology::Torus(size));
    let factories = [EngineFactory::cpu(), EngineFactory::Reference, EngineFactory::for_tests()];
    let mut states = Vec::new();
    for (round, factory) in
        [0, 1, 2, 1, 0, 2].map(|index| &factories[index]).into_iter().enumerate()
    {
        bench.timeline.advance(17);
        states.push((bench.cells(), bench.timeline.now()));
        while bench.timeline.edit(random_edit(rng), Alone).is_err() {}
        let (cells, now) = (bench.cells(), bench.timeline.now());
        let blank = Moment::first(Setup::life(Origin::Pattern(Pattern::default()), OPEN).into());
        let new = Timeline::new(factory, Pacing::Throughput, blank).unwrap();
        let old = std::mem::replace(&mut bench.timeline, new);
        bench.timeline.take_over(old, (round % 2 == 0).then(|| (now.clone(), cells.clone())));
        assert!(bench.cells() == cells && bench.timeline.now() == now, "{factory}");
    }
    for (cells, moment) in states.into_iter().rev() {
        bench.timeline.undo();
        assert!(bench.cells() == cells && bench.timeline.now() == moment);
    }
}

on_every_engine!(
    any_mix_of_edits_and_journeys_gives_the_cells_of_the_reference,
    going_back_restores_the_first_cells_under_the_present_rule_and_can_be_undone,
    the_last_thousand_generations_are_never_far_from_a_checkpoint,
    what_the_engine_cannot_hold_is_refused_and_changes_nothing,
);

on_fast_engines!(
    a_new_rule_wakes_settled_tiles_on_either_kind_of_kernel,
    a_stroke_on_a_large_grid_is_undone_without_a_replay,
    a_standstill_is_found_on_its_very_generation_at_any_speed,
);

#[test]
fn a_world_runs_on_while_its_rule_is_compiled_and_then_switches() {
    use std::sync::{Arc, Mutex};

    let used = Arc::new(Mutex::new(Vec::new()));
    let witness = used.clone();
    let gpu = crate::gpu::Gpu::for_tests().tampered(move |shader, text| {
        if shader.generated.is_some() {
            witness.lock().unwrap().push(std::thread::current().id());
        }
        text
    });
    let setup = Setup::torus_of(crate::world::tests::soup(1, 0.4, Size::new(200, 50)));
    let (factory, pacing) =
        (EngineFactory::Gpu(gpu.clone()), Pacing::Frames(Duration::from_millis(40)));
    let mut timeline = Timeline::new(&factory, pacing, Moment::first(setup.into())).unwrap();
    let run = |timeline: &mut Timeline| {
        timeline.advance(13);
        timeline.finish().unwrap();
        assert_eq!(timeline.world_mut().download().unwrap(), replay(&timeline.now()));
    };
    run(&mut timeline);
    let general = gpu.self_tests();
    timeline.compile_rule();
    // Only a kernel that is about to be used has a self-test.
    while gpu.self_tests() == general {
        run(&mut timeline);
    }
    let threads = used.lock().unwrap();
    assert!(!threads.is_empty() && !threads.contains(&std::thread::current().id()));
}
