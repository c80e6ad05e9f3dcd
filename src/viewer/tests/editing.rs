//! Drawing, selecting and placing patterns, by mouse, keyboard and touch.

use eframe::egui::{TouchDeviceId, TouchId, TouchPhase, vec2};

use super::*;
use crate::life::{Density, Soup};

fn tools_and_buttons_draw_erase_and_pan() {
    let mut window = Window::empty();
    window.click("Draw");
    window.stroke(&[(-10, 0), (10, 0), (10, 5)]);
    let corner = (-10..=10).map(|x| (x, 0)).chain((1..=5).map(|y| (10, y)));
    assert_eq!(window.cells(), corner.collect());
    window.drag(PointerButton::Secondary, &[(-10, 0), (8, 0)]);
    window.click("Erase");
    window.stroke(&[(10, 2), (10, 9)]);
    assert_eq!(window.cells(), pattern("OO/.O", 9, 0));

    for (tool, button) in [("Draw", PointerButton::Middle), ("Move", PointerButton::Primary)] {
        window.click(tool);
        let target = window.point((3, 2));
        window.drag(button, &[(0, 0), (3, 2)]);
        assert!(window.point((0, 0)).distance(target) < 0.1);
    }
    assert_eq!(window.cells().population(), 3);
}

fn drawing_works_while_it_runs() {
    let mut window = Window::with(pattern("OOO", -15, -10), TORUS);
    window.press(&[Key::D, Key::Space]);
    window.until(|window| window.generation() > 3);
    window.stroke(&[(0, 0), (1, 0), (1, 1), (0, 1)]);
    let drawn_at = window.generation();
    window.until(|window| window.generation() > drawn_at + 3);
    window.assert_says("Live cells 7");
}

fn undo_and_redo_cover_strokes_fills_clears_resizes_and_imports() {
    let mut window = Window::empty();
    window.press(&[Key::D, Key::Num2]);
    let steps: [&dyn Fn(&mut Window); 8] = [
        &|window| window.stroke(&[(0, 0), (2, 1), (5, 5)]),
        &|window| window.click("Random fill"),
        &|window| window.click("20×20"),
        &|window| window.click("Open plane"),
        &|window| window.click("Birth with 6"),
        &|window| window.send([Event::Paste("bo$2bo$3o!".into())]),
        &|window| window.click("Dead edges"),
        &|window| window.click("Clear"),
    ];
    let state = |window: &mut Window| (window.cells(), window.topology(), window.rule());
    let mut states = vec![state(&mut window)];
    for step in steps {
        step(&mut window);
        assert_ne!(states.last(), Some(&state(&mut window)));
        states.push(state(&mut window));
    }
    for earlier in states.iter().rev().skip(1) {
        window.press_with(Modifiers::COMMAND, Key::Z);
        assert_eq!(state(&mut window), *earlier);
    }
    assert!(!window.summary().can_undo);
    for later in &states[1..] {
        window.click("Redo");
        assert_eq!(state(&mut window), *later);
    }
}

fn a_random_fill_has_the_density_and_the_seed_that_were_given() {
    let mut window = Window::empty();
    window.click("World");
    window.harness.get_by_role_and_label(Role::Slider, "Density").set_value_accesskit(50.0);
    window.enter("Seed", "42");
    let soup = Soup::new(42, Density::HALF, Size::new(40, 30)).to_pattern();
    assert_eq!(window.cells(), soup);
    window.enter("Seed", "-1");
    window.assert_says("A seed is a whole number");
    assert_eq!(window.cells(), soup);
}

fn a_new_size_keeps_the_cells_centred_and_a_bad_one_changes_nothing() {
    let mut window = Window::with(pattern(GLIDER, -1, -1), TORUS);
    window.click("World");
    window.type_into("Width", "333");
    window.enter("Height", "7");
    for (height, complaint) in [("0", "whole numbers from 1"), ("4000000000", "too big")] {
        window.enter("Height", height);
        window.assert_says(complaint);
        assert_eq!(window.topology(), Topology::Torus(Size::new(333, 7)));
        assert_eq!(window.cells(), pattern(GLIDER, -1, -1));
    }
}

fn a_selection_is_turned_flipped_copied_cut_pasted_and_filled() {
    let mut window = Window::with(pattern("OOO/O..", 0, 0), TORUS);
    window.click("Select");
    window.stroke(&[(2, 2), (0, 0)]);
    for (button, rows) in [
        ("Turn", ".OO/..O/..O"),
        ("Flip left to right", "OO./O../O.."),
        ("Flip upside down", "O../O../OO."),
    ] {
        window.click(button);
        assert_eq!(window.cells(), pattern(rows, 0, 0), "{button}");
    }
    window.send([Event::Cut]);
    assert_eq!(window.cells().population(), 0);
    window.send([Event::Paste(window.clipboard.replace('\n', "\r\n"))]);
    window.stroke(&[(-10, -10)]);
    assert_eq!(window.cells(), pattern("O./O./OO", -11, -11));

    window.press(&[Key::Escape, Key::A]);
    window.stroke(&[(0, 0), (9, 9)]);
    window.click("Fill the selection");
    assert_eq!(window.cells().population(), 104);
    window.click("Fill the selection at random");
    assert!((8..60).contains(&window.cells().population()));
    window.press(&[Key::Delete]);
    assert_eq!(window.cells().population(), 4);
}

fn a_pattern_is_found_turned_and_placed_and_offers_its_rule() {
    let mut window = Window::empty();
    window.click("Patterns");
    window.type_into("Search the patterns", "PLANEUR");
    assert!(window.says("Gosper") && !window.says("Blinker"));
    window.click("Glider");
    window.press(&[Key::R, Key::X]);
    window.stroke(&[(5, 5)]);
    assert_eq!(window.cells(), pattern("..O/O.O/.OO", 4, 4));
    window.press(&[Key::Escape]);
    assert!(window.summary().editor.tool == Tool::Draw && window.summary().editor.held.is_none());

    window.type_into("Search the patterns", "period 3");
    assert!(window.says("Pulsar") && !window.says("Gosper"));
    window.type_into("Search the patterns", "replicateur");
    window.click("HighLife replicator");
    window.assert_says("made for the rule B36/S23");
    window.click("Switch the rule");
    assert_eq!(window.rule(), "B36/S23");

    window.type_into("Search the patterns", "snark");
    window.clicks(&["Snark", "Clear", "World", "20×20"]);
    window.stroke(&[(9, 9)]);
    window.assert_says("The grid was enlarged");
    let snark = crate::library::find("snark").unwrap().cells;
    assert_eq!(window.cells().population(), snark.population());
}

fn the_keyboard_alone_draws_selects_and_zooms() {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, Enter};
    let mut window = Window::empty();
    window.press(&[Enter]);
    let (x, y) = window.summary().editor.cursor.unwrap();
    window.press(&[ArrowRight, Enter, ArrowDown, Enter, ArrowDown, Enter, Enter]);
    assert_eq!(window.cells(), pattern("OO/.O", x, y));
    [ArrowLeft, Key::ArrowUp].into_iter().for_each(|key| window.press_with(Modifiers::SHIFT, key));
    window.press(&[Key::I]);
    assert_eq!(window.cells(), pattern("OO/OO/OO", x, y));

    // AZERTY has its minus on the key of the 6, and an é on that of the 2.
    let zoom = |window: &Window| window.summary().view.unwrap().camera.zoom;
    let key = |key, physical| key_event(key, Some(physical), true);
    let before = zoom(&window);
    window.send([key(Key::Minus, Key::Num6), Event::Text("-".into())]);
    assert_eq!((zoom(&window), window.summary().ui_state.tab), (before / 2.0, None));
    window.send([key(Key::Quote, Key::Num4), key(Key::M, Key::Semicolon)]);
    window.assert_says("Palette");
    assert_eq!(window.summary().editor.tool, Tool::Move);
}

fn keys_do_not_fire_while_a_text_field_has_the_focus() {
    let mut window = Window::glider();
    window.click("Patterns");
    window.type_into("Search the patterns", "bo$2bo$3o!");
    window.press(&[Key::N, Key::Space, Key::S, Key::Delete, Key::Escape]);
    assert_eq!((window.generation(), window.cells()), (0, pattern(GLIDER, 0, 0)));
    assert!(window.summary().ui_state.tab.is_some(), "the first Esc only leaves the field");
    window.press(&[Key::N]);
    assert_eq!(window.generation(), 1);
}

fn two_fingers_pan_and_pinch_and_leave_no_mark() {
    let mut window = Window::empty();
    window.click("Draw");
    let (device_id, force) = (TouchDeviceId(1), None);
    let touch = |id, phase, pos| Event::Touch { device_id, id: TouchId(id), phase, pos, force };
    let (left, right) = (window.point((-2, 0)), window.point((2, 0)));
    let press = |pressed| button_event(PointerButton::Primary, left, pressed);
    window.send([touch(1, TouchPhase::Start, left), Event::PointerMoved(left), press(true)]);
    assert_eq!(window.cells().population(), 1);
    window.send([touch(2, TouchPhase::Start, right)]);
    let spread = [left + vec2(-20.0, 50.0), right + vec2(140.0, 50.0)];
    window.send([touch(1, TouchPhase::Move, spread[0]), touch(2, TouchPhase::Move, spread[1])]);
    let lifts = [touch(1, TouchPhase::End, spread[0]), touch(2, TouchPhase::End, spread[1])];
    window.send(lifts.into_iter().chain([press(false)]));
    assert!(window.point((-2, 0)).distance(spread[0]) < 1.0);
    assert!(window.point((2, 0)).distance(spread[1]) < 1.0);
    assert_eq!((window.cells().population(), window.summary().can_undo), (0, false));
}

fn drawing_where_all_has_died_starts_at_generation_0() {
    let mut window = Window::with(pattern("O", 9, 9), TORUS);
    window.press(&[Key::D, Key::N]);
    window.stroke(&[(0, 0), (2, 0)]);
    window.press(&[Key::N, Key::Home]);
    assert_eq!((window.generation(), window.cells()), (0, pattern("OOO", 0, 0)));
}

fn a_new_search_starts_at_the_top_of_its_list() {
    let mut window = Window::empty();
    window.click("Patterns");
    window.type_into("Search the patterns", "e");
    window.harness.get_by_label("Snark").scroll_to_me();
    (0..30).for_each(|_| window.frame());
    assert!(window.harness.get_by_label("Glider").rect().bottom() < 0.0);
    window.type_into("Search the patterns", "gliders");
    assert!((0.0..400.0).contains(&window.harness.get_by_label("Glider").rect().top()));
}

fn a_pattern_larger_than_the_view_is_seen_whole_in_hand_and_placed() {
    let breeder = crate::library::find("breeder").unwrap().cells.centred().bounds().unwrap();
    let is_seen = |window: &Window, rect: crate::life::Rect| {
        let clear = egui::Rect::from_min_max(egui::pos2(0.0, 40.0), egui::pos2(892.0, 856.0));
        let corners = [(rect.left, rect.top), (rect.right() - 1, rect.bottom() - 1)];
        corners.into_iter().all(|corner| clear.contains(window.point(corner)))
    };
    let mut window = Window::empty();
    window.click("Patterns");
    window.type_into("Search the patterns", "breeder");
    window.click("Breeder");
    assert!(is_seen(&window, breeder));
    window.run(Command::Zoom { factor: 16.0, at: None });
    window.stroke(&[(0, 0)]);
    let drawn = window.cells().bounds().unwrap();
    assert!(is_seen(&window, drawn));
}

on_fast_engines!(
    tools_and_buttons_draw_erase_and_pan,
    drawing_works_while_it_runs,
    undo_and_redo_cover_strokes_fills_clears_resizes_and_imports,
    a_random_fill_has_the_density_and_the_seed_that_were_given,
    a_new_size_keeps_the_cells_centred_and_a_bad_one_changes_nothing,
    a_selection_is_turned_flipped_copied_cut_pasted_and_filled,
    a_pattern_is_found_turned_and_placed_and_offers_its_rule,
    the_keyboard_alone_draws_selects_and_zooms,
    keys_do_not_fire_while_a_text_field_has_the_focus,
    two_fingers_pan_and_pinch_and_leave_no_mark,
    drawing_where_all_has_died_starts_at_generation_0,
    a_new_search_starts_at_the_top_of_its_list,
    a_pattern_larger_than_the_view_is_seen_whole_in_hand_and_placed,
);
