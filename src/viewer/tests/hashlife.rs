//! The window on HashLife: far generations, far places, top speed, and Life in Life.

use super::*;
use crate::library;
use crate::view::{Camera, Point};

fn preferences_on(engine: EngineChoice, store: Option<&Path>) -> Preferences {
    let usual = preferences(store);
    Preferences { settings: Settings { engine, ..usual.settings }, ..usual }
}

fn window_of(name: &str, store: Option<&Path>) -> Window {
    let setup = setup_of(library::find(name).unwrap().cells, OPEN);
    Window::open(Opening::Given(setup.into()), preferences_on(EngineChoice::Auto, store))
}

#[test]
fn a_far_generation_is_easy_to_read_and_can_be_stepped_back_from() {
    let mut window = window_of("gosper-glider-gun", None);
    window.run(Command::GoTo(1_200_000_000_000_000));
    window.assert_says("HashLife");
    window.assert_says("Live cells 200,000,000,000,036");
    assert_eq!(
        Language::French.short_count(window.generation()).replace('\u{a0}', " "),
        "1,20 × 10¹⁵"
    );
    let cells = window.cells();
    window.press(&[Key::B]);
    assert_eq!(window.generation(), 1_199_999_999_999_999);
    window.press(&[Key::N]);
    assert!(cells.is_tree() && window.cells() == cells);
}

#[test]
fn single_cells_are_drawn_undone_and_remembered_at_the_end_of_the_plane() {
    let (folder, far) = (tempfile::tempdir().unwrap(), (1 << 60) - 101);
    let mut window = window_of("gosper-glider-gun", Some(folder.path()));
    window.run(Command::GoTo(3 << 40));
    let before = window.cells();
    window.press(&[Key::D]);
    let camera =
        Camera { center: Point::of_cell((far, -far)) + glam::DVec2::splat(0.25), zoom: 20.0 };
    window.workbench().session.player.camera.place(camera);
    window.settle();
    window.stroke(&[(far - 1, -far), (far + 1, -far)]);
    let cells = window.cells();
    assert!(cells.cells().take(3).eq((far - 1..=far + 1).map(|x| (x, -far))));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(window.cells() == before);
    window.press_with(Modifiers::COMMAND, Key::Y);
    window.close();

    let (file, world) = StateStore::at(folder.path()).last_world(&mut Vec::new()).unwrap();
    let mut window =
        Window::open(Opening::Remembered(file, world), preferences_on(EngineChoice::Auto, None));
    assert!(window.cells() == cells);
    assert_eq!((window.generation(), window.camera()), (3 << 40, camera));
}

#[test]
fn top_speed_keeps_doubling_and_the_keys_choose_a_power_of_two() {
    let mut window = window_of("glider", None);
    window.command(Command::SetSpeed(Speed::Max));
    window.command(Command::Do(Action::ToggleRunning));
    window.until(|window| window.summary().generations_per_sec > 1e5);
    assert_eq!(window.summary().engine.name(), "hashlife");
    window.command(Command::Do(Action::Slower));
    let rate = window.summary().speed.rate();
    window.command(Command::Do(Action::Faster));
    assert!(
        rate >= 65_536.0
            && (rate as u64).is_power_of_two()
            && window.summary().speed.rate() == 2.0 * rate
    );
}

#[test]
fn the_end_of_the_plane_is_a_clear_stop() {
    let mut window = window_of("glider", None);
    window.command(Command::GoTo(1 << 63));
    window.wait_for("it reaches the end of the plane");
    assert!(!Action::CloseEdges.is_available(&window.summary()));
    window.press(&[Key::Home]);
    assert_eq!(window.generation(), 0);
}

#[test]
fn a_button_makes_life_in_life_and_undo_brings_back_the_world_and_its_speed() {
    let mut window = Window::with(pattern("OOO", -1, 0), Topology::Dead(Size::square(3)));
    let speed = window.summary().speed;
    window.click("World");
    window.command(Command::Do(Action::Metapixels));
    window.until(|window| {
        window.summary().engine.name() == "hashlife" && window.generation() > 10_000
    });
    window.assert_says("Make it Life in Life");
    assert!(window.summary().count.is_some_and(|count| count.population > 300_000));
    window.command(Command::Do(Action::Undo));
    window.settle();
    assert_eq!((window.cells(), window.summary().speed), (pattern("OOO", -1, 0), speed));
}
