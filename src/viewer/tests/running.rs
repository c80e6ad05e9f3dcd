//! Running, stepping and seeking, and changing the rule meanwhile.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::life::reference;
use crate::viewer::LongTask;

/// The cells after some generations on the tests' torus, by the reference engine.
fn evolve(rule: &str, cells: &Pattern, generations: u64) -> Pattern {
    let (rule, grid) = (rule.parse().unwrap(), TORUS.grid().unwrap());
    reference::evolve(rule, Edges::Torus, grid, cells, generations as _)
}

fn glider_after(generations: u64) -> Pattern {
    evolve("B3/S23", &pattern(GLIDER, 0, 0), generations)
}

fn steps_forward_and_back_reach_the_generations_that_they_name() {
    let mut window = Window::glider();
    for (button, generation) in [("Step", 1), ("+10", 11), ("+100", 111), ("Step back", 110)] {
        window.click(button);
        window.assert_says(&format!("Generation {generation}"));
        assert_eq!(window.cells(), glider_after(generation));
    }
    window.assert_says("Live cells 5");
    assert!(window.summary().populations.iter().copied().eq((0..=110).map(|n| (n, 5))));
    for (typed, generation) in [("1,234", 1234), ("37", 37)] {
        window.press(&[Key::J]);
        window.enter("Generation to go to", typed);
        assert_eq!((window.generation(), window.cells()), (generation, glider_after(generation)));
    }
    window.click("Go to a generation");
    window.enter("Generation to go to", "1,5");
    window.assert_says("whole number");
    window.press(&[Key::Escape]);
    window.click("Graph");
    window.assert_says("Generation 37: 5 cells");
    window.click("Back to the start");
    assert_eq!((window.generation(), window.cells()), (0, glider_after(0)));
}

fn a_far_journey_shows_its_progress_and_can_be_cancelled() {
    let mut window = Window::glider();
    window.press(&[Key::J]);
    window.type_into("Generation to go to", "1e15");
    window.harness.key_press(Key::Enter);
    window.until(|window| {
        window.says("Going to generation 1,000,000,000,000,000") && window.generation() > 0
    });
    assert!(matches!(window.summary().long_task, Some((LongTask::GoingTo(_), _))));
    window.click("Cancel");
    // On this torus the glider is back every 480 generations.
    assert_eq!(window.cells(), glider_after(window.generation() % 480));
}

fn it_pauses_by_itself_on_the_very_generation_and_says_why() {
    let diehard = crate::library::find("diehard").unwrap().placed(None).unwrap();
    let cases = [
        (diehard, 130, "all cells are dead at generation 130"),
        (pattern("OOOO", 0, 0), 2, "nothing changes from generation 2"),
    ];
    for (cells, generation, reason) in cases {
        for speed in [Speed::PerSecond(120.0), Speed::Max] {
            let mut window = Window::with(cells.clone(), OPEN);
            window.workbench().session.player.set_speed(speed);
            window.click("Run");
            window.wait_for(reason);
            assert_eq!((window.generation(), window.summary().is_running), (generation, false));
        }
    }
}

fn a_blinker_or_a_glider_never_pauses_it() {
    for rows in ["OOO", GLIDER] {
        let mut window = Window::with(pattern(rows, 0, 0), TORUS);
        window.harness.get_by_role_and_label(Role::Slider, "Speed").set_value_accesskit(12.0);
        window.press(&[Key::Space]);
        window.until(|window| window.generation() > 20_000);
        assert_eq!((window.summary().is_running, window.summary().speed), (true, Speed::Max));
    }
}

fn the_rule_changes_by_field_list_and_toggles_and_a_bad_one_changes_nothing() {
    let mut window = Window::showing(soup_of(Size::new(40, 30)));
    window.click("World");
    window.enter("Rule, as text", "23/36");
    assert_eq!(window.rule(), "B36/S23");
    for (bad, complaint) in [
        ("B39/S23", "9 neighbours"),
        ("hihglife", "Did you mean HighLife"),
        ("B2/S34H", "hexagonal"),
    ] {
        window.enter("Rule, as text", bad);
        window.assert_says(complaint);
        assert_eq!(window.rule(), "B36/S23");
    }
    // A soup that has been drawn on is not sown again for a named rule.
    let before = window.cells();
    let (x, y) = before.cells().find(|&(x, y)| x < 0 && y > -10).unwrap();
    window.press(&[Key::D]);
    window.stroke(&[(x, y)]);
    window.clicks(&["Named rules", "Maze"]);
    assert_eq!(window.rule(), "B3/S12345");

    window.clicks(&["Birth with 2", "Run", "Survival with 5"]);
    let changed_at = window.summary().now.entry.first_generation();
    window.until(|window| window.generation() > changed_at + 5);
    assert_eq!((window.rule().as_str(), window.summary().is_running), ("B23/S1234", true));
    window.click("Pause");
    let before = evolve("B23/S12345", &before, changed_at);
    assert_eq!(window.cells(), evolve("B23/S1234", &before, window.generation() - changed_at));
}

#[test]
fn toggling_the_rule_of_a_running_world_compiles_nothing() {
    for size in [Size::new(300, 200), Size::new(3000, 2000)] {
        let compiled = Arc::new(AtomicU32::new(0));
        let counter = compiled.clone();
        let gpu = Gpu::for_tests().tampered(move |shader, source| {
            // Kernels that do not step the cells come when they are first needed, whatever the rule.
            let steps = ["step::advance", "read::look_ahead"].contains(&shader.name);
            counter.fetch_add(steps.into(), Relaxed);
            source
        });
        let mut window = Window::on(&gpu, Opening::Given(soup_of(size).into()), preferences(None));
        let run_on = |window: &mut Window| {
            let from = window.generation();
            window.until(|window| window.generation() > from + 30);
        };
        window.press(&[Key::Num2, Key::Space]);
        run_on(&mut window);
        let before = compiled.load(Relaxed);
        // In one more frame, Life itself could get a kernel for a longer step.
        window.command(Command::ToggleRule { alive: false, neighbours: 6 });
        run_on(&mut window);
        for toggle in ["Birth with 0", "Survival with 8"] {
            window.click(toggle);
            run_on(&mut window);
        }
        assert_eq!((window.rule().as_str(), compiled.load(Relaxed)), ("B036/S238", before));
    }
}

fn a_full_open_world_waits_until_its_edges_are_closed() {
    let setup = Setup { max_memory: Bytes(1 << 16), ..setup_of(pattern("OO", 0, 0), OPEN) };
    let mut window = Window::showing(Setup { rule: "B2/S".parse().unwrap(), ..setup });
    window.workbench().session.player.set_speed(Speed::Max);
    window.click("Run");
    window.wait_for("outgrown its grid");
    let stopped_at = window.generation();
    window.click("Go on with dead edges");
    window.until(|window| window.generation() > stopped_at);
    assert_eq!(window.topology().edges(), Edges::Dead);
}

fn the_first_start_points_to_drawing_and_to_the_patterns() {
    for (button, opens_library) in [("Draw cells", false), ("Pick a pattern", true)] {
        let preferences = Preferences { is_paused: false, ..preferences(None) };
        let mut window =
            Window::open(Opening::Usual(soup_of(Size::square(600)).into()), preferences);
        assert!(window.summary().is_running);
        window.click(button);
        assert_eq!((window.says("Glider"), window.says("Draw cells")), (opens_library, false));
        window.stroke(&[(-1, 0), (1, 0)]);
        window.click("Step");
        assert_eq!(window.cells(), pattern("O/O/O", 0, -1));
    }
}

on_fast_engines!(
    steps_forward_and_back_reach_the_generations_that_they_name,
    a_far_journey_shows_its_progress_and_can_be_cancelled,
    it_pauses_by_itself_on_the_very_generation_and_says_why,
    a_blinker_or_a_glider_never_pauses_it,
    the_rule_changes_by_field_list_and_toggles_and_a_bad_one_changes_nothing,
    a_full_open_world_waits_until_its_edges_are_closed,
    the_first_start_points_to_drawing_and_to_the_patterns,
);

#[test]
fn the_timings_show_the_frame_time_and_the_cell_updates() {
    let mut window = Window::glider();
    window.clicks(&["About", "Show timings"]);
    window.assert_says("0.00 cell updates/s");
    window.press(&[Key::Space]);
    window.until(|window| window.says("ms a frame") && !window.says("0.00 cell updates/s"));
    window.press(&[Key::Space, Key::F3]);
    assert!(!window.says("cell updates/s"));
}
