//! Trails, ages and the history.

use super::*;
use crate::life::{Density, Ink};
use crate::world::Edit;

/// How much lighter than the background the picture is at a cell.
fn glow_at(studio: &mut Studio, mode: Mode, cell: [f64; 2], zoom: f64) -> f64 {
    let view = studio.view(look(mode, 1.0), cell, zoom);
    studio.watch(&view);
    let image = studio.shoot_view(&view);
    lightness(&image[(48, 32)]) - lightness(&Palette::default().0[0].into())
}

/// A glider that has flown from the origin to 50,50, seen from far off all the while.
fn after_a_flight(topology: Topology) -> Studio {
    let cells = [drawn(GLIDER, -1, -1), drawn("OOO", -60, 60)].concat();
    let mut studio = Studio::of_cells(cells, topology);
    studio.watch(&studio.view(Look::default(), [-900.0, 0.0], 0.5));
    studio.advance(200);
    studio
}

fn a_glider_that_nobody_watched_has_a_trail_at_every_zoom_and_a_blinker_has_none() {
    for topology in
        [OPEN, Topology::Torus(Size::new(1000, 700)), Topology::Dead(Size::square(9000))]
    {
        let mut studio = after_a_flight(topology);
        for (zoom, behind) in [(0.25, 36.0), (1.0, 14.0), (3.0, 9.0), (5.0, 7.0)] {
            let [trail, ahead] = [-behind, behind]
                .map(|along| glow_at(&mut studio, Mode::Activity, [50.5 + along; 2], zoom));
            assert!(trail > ahead + 6.0, "{topology:?} at zoom {zoom}: {trail:.0}, {ahead:.0}");
        }
        assert!(glow_at(&mut studio, Mode::Activity, [-58.5, 59.5], 5.0) < 1.0);
    }
}

fn a_trail_survives_the_growth_of_an_open_grid() {
    let mut studio = after_a_flight(OPEN);
    let first_grid = studio.world.epoch();
    while studio.world.epoch() == first_grid {
        studio.advance(12);
    }
    let head = studio.world.generation() as f64 / 4.0 + 0.5;
    assert!(glow_at(&mut studio, Mode::Activity, [head - 14.0; 2], 1.0) > 6.0);
    assert!(glow_at(&mut studio, Mode::History, [20.5; 2], 1.0) > 6.0);
    assert!(glow_at(&mut studio, Mode::History, [20.5, 40.5], 1.0) < 1.0);
}

fn steps_of_any_length_leave_a_trail_and_blinkers_calm() {
    for step in [1, 5, 7, 13, 50] {
        let mut studio = after_a_flight(Topology::Torus(Size::square(1000)));
        (0..200 / step).for_each(|_| studio.advance(step));
        for along in [60.5, 70.5, 80.5] {
            assert!(glow_at(&mut studio, Mode::History, [along; 2], 0.5) > 6.0, "{step}: {along}");
        }
        assert!(glow_at(&mut studio, Mode::History, [-57.5, 61.5], 3.0) < 1.0, "{step}");
    }
}

fn edits_leave_no_trail_and_clearing_forgets() {
    let mut studio = after_a_flight(Topology::Torus(Size::square(1000)));
    for ink in [Ink::Live, Ink::Dead] {
        let block = Pattern::from_iter(drawn("OO/OO", 200, -200));
        studio.world.edit(&Edit::Stamp(block, ink)).unwrap();
        studio.advance(6);
    }
    assert!(glow_at(&mut studio, Mode::Activity, [201.0, -199.0], 3.0) < 1.0);
    assert!(glow_at(&mut studio, Mode::Activity, [40.5; 2], 1.0) > 6.0);
    let clear = Edit::Fill { rect: studio.world.place(), density: Density::EMPTY, seed: 0 };
    studio.world.edit(&clear).unwrap();
    assert!(glow_at(&mut studio, Mode::History, [40.5; 2], 1.0) < 1.0);
}

fn the_history_grows_warmer_along_a_path() {
    let mut studio = after_a_flight(Topology::Torus(Size::square(1000)));
    let image = studio.shoot(Mode::History, [25.0; 2], 1.0);
    let warmth = [5, 20, 32, 43].map(|along| {
        let [red, _, blue] = image[(23 + along, 7 + along)].0.map(i32::from);
        (red, red - blue)
    });
    assert!(warmth.is_sorted_by(|a, b| a.0 < b.0), "{warmth:?}");
    assert!(warmth[0].1 < 0 && warmth[3].1 > 0, "{warmth:?}");
}

fn age_shows_the_newborn_the_old_and_trails_that_are_no_cells() {
    let cells = [drawn("OOO", -11, 0), drawn("OO/OO", 0, 0), drawn("OO", 10, 0)].concat();
    let mut studio = Studio::of_cells(cells, OPEN);
    let view = studio.view(look(Mode::Age, 1.0), [0.0; 2], 4.0);
    let frames = Vec::from_iter((0..60).map(|_| {
        studio.watch(&view);
        let frame = studio.shoot_view(&view);
        studio.advance(1);
        frame
    }));
    let [ground, _, calm, _, hot] = Palette::default().0.map(|colour| lightness(&colour.into()));
    let at = |frame: usize, x, y| lightness(&frames[frame][(x, y)]);
    assert!(at(5, 10, 30) >= hot - 2.0 && (at(59, 50, 34) - calm).abs() < 3.0);
    let trail = [1, 5, 12].map(|frame| at(frame, 92, 34));
    assert!(trail[0] < 0.6 * calm && trail.is_sorted_by(|a, b| a > b), "{trail:?}");
    assert!(trail[2] > ground + 1.0 && at(59, 92, 34) < ground + 1.0, "{trail:?}");
}

fn remembering_changes_no_cell_and_shows_no_generation_that_flashes() {
    let setup = Setup {
        rule: "B03/S23".parse().unwrap(),
        ..Setup::torus_of(soup(4, 0.3, Size::square(200)))
    };
    let mut studio = Studio::new(setup.clone(), SCREEN);
    studio.watch(&studio.view(Look::default(), [0.0; 2], 4.0));
    studio.advance(7);
    for generations in [2, 4, 2, 30, 2, 100] {
        studio.world.advance(generations);
        while studio.world.has_work() {
            studio.world.budget().allow(1);
            studio.world.work().unwrap();
            studio.world.submit();
            studio.world.poll(Wait::Never).unwrap();
            assert_eq!(studio.world.generation() % 2, 1);
        }
    }
    let expected =
        evolve(setup.rule, Edges::Torus, studio.world.place(), &setup.origin.into_pattern(), 147);
    assert_eq!(studio.world.download().unwrap(), expected);
}

fn going_back_hides_the_future_and_an_edit_there_forgets_it() {
    let mut studio = Studio::of_cells(drawn(GLIDER, -1, -1), Topology::Torus(Size::square(300)));
    studio.watch(&studio.view(look(Mode::History, 1.0), [0.0; 2], 1.0));
    studio.advance(60);
    let checkpoint = studio.world.checkpoint(Some(studio.world.place()), None).unwrap();
    studio.advance(240);
    studio.world.restore(&checkpoint).unwrap();
    assert!(glow_at(&mut studio, Mode::History, [6.5; 2], 1.0) > 3.0);
    assert!(glow_at(&mut studio, Mode::History, [60.5; 2], 1.0) < 1.0);

    let glider = Pattern::from_iter(drawn(GLIDER, 14, 14));
    studio.world.edit(&Edit::Stamp(glider, Ink::Dead)).unwrap();
    studio.advance(240);
    assert!(glow_at(&mut studio, Mode::History, [60.5; 2], 1.0) < 1.0);
}

on_fast_engines!(
    a_glider_that_nobody_watched_has_a_trail_at_every_zoom_and_a_blinker_has_none,
    a_trail_survives_the_growth_of_an_open_grid,
    steps_of_any_length_leave_a_trail_and_blinkers_calm,
    edits_leave_no_trail_and_clearing_forgets,
    the_history_grows_warmer_along_a_path,
    age_shows_the_newborn_the_old_and_trails_that_are_no_cells,
    remembering_changes_no_cell_and_shows_no_generation_that_flashes,
    going_back_hides_the_future_and_an_edit_there_forgets_it,
);
