//! What the window saves, and what it reopens at the next start.

use super::*;
use crate::view::Mode;

fn draw_yesterday(folder: &Path) -> Pattern {
    let mut window = Window::start(folder, None);
    window.click("Draw cells");
    window.stroke(&[(0, 0), (4, 0), (4, 3)]);
    let cells = window.cells();
    window.close();
    cells
}

fn reopen_drawing(window: &mut Window) {
    window.click("Files");
    window.wait_for("Drawing");
    window.click("Drawing");
}

fn grid_history_view_and_settings_are_back_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let first = draw_yesterday(folder.path());
    let mut window = Window::start(folder.path(), None);
    window.press(&[Key::T, Key::Num2]);
    window.click("Birth with 6");
    window.press(&[Key::Num2, Key::N, Key::C, Key::PageUp, Key::L]);
    let state = |window: &mut Window| {
        let Summary { generation, speed, look, view, ui_state, .. } = window.summary();
        let (camera, language) = (view.unwrap().camera, ui_state.language);
        (window.cells(), window.rule(), generation, speed, look, camera, language)
    };
    let before = state(&mut window);
    assert_eq!((before.2, before.4.mode, before.6), (11, Mode::Age, Language::French));
    window.close();

    let mut window = Window::start(folder.path(), None);
    assert_eq!(state(&mut window), before);
    window.click("Revenir au début");
    assert_eq!(window.cells(), first);
}

fn it_saves_now_and_then_without_being_closed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::start(folder.path(), Some(setup_of(Pattern::default(), TORUS)));
    window.press(&[Key::Enter]);
    window.until(|_| !StateStore::at(folder.path()).all_drawings().is_empty());
    assert_eq!(Window::start(folder.path(), None).cells(), window.cells());
}

fn neither_a_soup_nor_a_file_nor_a_second_window_costs_yesterday_s_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let drawing = draw_yesterday(folder.path());
    for given in [soup_of(Size::square(200)), setup_of(pattern(GLIDER, 0, 0), OPEN)] {
        let mut window = Window::start(folder.path(), Some(given));
        window.click("+100");
        window.close();
    }
    let [mut one, mut other] = [(); 2].map(|()| Window::start(folder.path(), None));
    assert_eq!(one.cells(), drawing);
    one.stroke(&[(-5, -5)]);
    other.click("Random fill");
    let (drawing, soup) = (one.cells(), other.cells());
    one.close();
    other.close();

    let mut window = Window::start(folder.path(), None);
    assert_eq!(window.cells(), soup);
    reopen_drawing(&mut window);
    assert_eq!(window.cells(), drawing);
}

fn a_drawing_that_is_cleared_at_once_is_kept_all_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::start(folder.path(), Some(setup_of(Pattern::default(), TORUS)));
    window.press(&[Key::Enter]);
    let drawing = window.cells();
    window.click("Clear");
    reopen_drawing(&mut window);
    assert_eq!(window.cells(), drawing);
}

fn a_huge_soup_is_kept_as_its_seed_and_offers_to_catch_up() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::start(folder.path(), Some(soup_of(Size::square(8192))));
    window.clicks(&["+100", "+100"]);
    let count = window.summary().count;
    window.close();
    let bytes: u64 =
        folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 1000);

    // Declining once loses nothing.
    Window::start(folder.path(), None).close();
    let mut window = Window::start(folder.path(), None);
    assert_eq!(window.generation(), 0);
    window.assert_says("It had reached generation 200");
    window.click("Catch up");
    assert_eq!(window.summary().count, count);
}

fn it_says_when_a_world_is_too_big_to_keep_and_when_a_file_was_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.json"), "{").unwrap();
    let column: Pattern = (-150_000..150_000).map(|y| (0, y)).collect();
    let mut window =
        Window::start(folder.path(), Some(setup_of(column, Topology::Dead(Size::new(1, 300_000)))));
    window.assert_says("settings.json.set-aside-1");
    window.wait_for("too big to be kept");
}

fn neither_many_imports_nor_going_back_lose_a_stroke() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::start(folder.path(), Some(setup_of(pattern("OOO", -9, -9), TORUS)));
    window.press(&[Key::N, Key::Enter]);
    let drawing = window.cells();
    window.press(&[Key::B]);
    window.assert_says("changes made at generation 1 were left behind");
    for length in 1..=14 {
        window.send([Event::Paste(format!("x = {length}, y = 1\n{length}o!"))]);
    }
    window.close();

    let mut window = Window::start(folder.path(), None);
    window.click("Files");
    window.wait_for("Drawing");
    let drawings = &window.summary().drawings.listed;
    let (slot, _) = *drawings.iter().find(|drawing| drawing.1.moment.generation == 1).unwrap();
    window.run(Command::Reopen(slot));
    assert_eq!(window.cells(), drawing);
}

on_fast_engines!(
    grid_history_view_and_settings_are_back_at_the_next_start,
    it_saves_now_and_then_without_being_closed,
    neither_a_soup_nor_a_file_nor_a_second_window_costs_yesterday_s_drawing,
    a_drawing_that_is_cleared_at_once_is_kept_all_the_same,
    a_huge_soup_is_kept_as_its_seed_and_offers_to_catch_up,
    it_says_when_a_world_is_too_big_to_keep_and_when_a_file_was_set_aside,
    neither_many_imports_nor_going_back_lose_a_stroke,
);
