//! Screenshots and recordings show what the window does.

use image::RgbImage;

use super::*;
use crate::view::{Look, Mode};

fn in_folder(setup: Setup) -> (Window, tempfile::TempDir) {
    let mut window = Window::showing(setup);
    let folder = window.use_new_folder();
    window.harness.set_size([400.0, 400.0].into());
    window.settle();
    (window, folder)
}

/// Stops the recording, and gives for how many frames each picture lasts.
fn runs_of_frames(mut window: Window, folder: &Path) -> Vec<usize> {
    window.press(&[Key::V]);
    window.wait_for("lifescope-recording-1");
    let path = |index| folder.join(format!("lifescope-recording-1/frame_{index:06}.png"));
    let frames = Vec::from_iter((0..).map_while(|index| std::fs::read(path(index)).ok()));
    frames.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
}

#[test]
fn a_screenshot_has_the_trails_that_the_screen_has() {
    let (mut window, folder) = in_folder(setup_of(pattern("O", 5, 5), TORUS));
    window.press(&[Key::C, Key::N, Key::K]);
    window.wait_for("lifescope-1.png");
    let picture: RgbImage = image::open(folder.path().join("lifescope-1.png")).unwrap().into();
    let view = window.player().export_view().unwrap();
    let blue = |x: f64| {
        let at = view.camera.pixel_from_cell((x, 5.5).into(), view.size);
        picture.get_pixel(at.x as u32, at.y as u32)[2]
    };
    assert!(blue(5.5) > blue(8.5) + 15, "the cell has died without a trace");
}

#[test]
fn each_generation_of_a_recording_lasts_as_long() {
    for (rate, frames) in [(8.0, 4), (15.0, 2), (60.0, 1)] {
        let (mut window, folder) = in_folder(setup_of(pattern(GLIDER, 0, 0), TORUS));
        // In the other modes, cells swell and fade from frame to frame.
        window.command(Command::SetLook(Look { mode: Mode::Plain, ..Look::default() }));
        window.command(Command::SetSpeed(Speed::PerSecond(rate)));
        window.press(&[Key::V, Key::Space]);
        window.until(|window| window.generation() > 8);
        let runs = runs_of_frames(window, folder.path());
        assert_eq!(runs[..8], [frames; 8], "at {rate} a second");
    }
}

#[test]
fn a_journey_skips_no_generation_of_a_recording_and_a_phone_shows_that_it_runs() {
    let (mut window, folder) = in_folder(setup_of(pattern(GLIDER, 0, 0), TORUS));
    // The way there is known, and has copies of the grid along it.
    window.click("+100");
    window.press(&[Key::Home, Key::V]);
    window.assert_says("Recording");
    window.run(Command::GoTo(40));
    window.assert_says("Stop (41)");
    assert_eq!(runs_of_frames(window, folder.path()), [1; 41]);
}

#[test]
fn the_colours_panel_offers_only_palettes_that_change_the_picture() {
    let mut window = Window::empty();
    window.click("Colours");
    let offers = |window: &Window| {
        ["Ember", "Your own"].map(|name| window.texts().iter().any(|text| text == name))
    };
    assert_eq!(offers(&window), [true, false]);
    window.click("Plain");
    assert_eq!(offers(&window), [false, false]);
    window.set_value("Background 3", 60.0);
    assert_eq!(offers(&window), [false, true]);
    for (button, is_blue) in [("White on black", false), ("Your own", true)] {
        window.click(button);
        let background = window.summary().look.clear_colour();
        assert_eq!(background.z > background.x, is_blue);
    }
    window.click("Paper");
    assert_eq!(offers(&window), [false, false]);
}

#[test]
fn the_palette_key_changes_the_picture_or_says_why_it_cannot() {
    let mut window = Window::empty();
    window.press(&[Key::P, Key::Num4]);
    let chosen = window.summary().look.palette;
    for mode in ["Paper", "Plain"] {
        window.click(mode);
        window.press(&[Key::P]);
        window.assert_says("no other palette");
        assert_eq!(window.summary().settings.look.palette, chosen);
    }
    window.set_value("Background 3", 60.0);
    for is_blue in [false, true] {
        window.press(&[Key::P]);
        let background = window.summary().look.clear_colour();
        assert_eq!(background.z > background.x, is_blue);
    }
}

#[test]
fn a_command_asks_for_a_saved_copy_of_cells_that_came_from_no_file() {
    let mut window = Window::glider();
    window.press_with(Modifiers::SHIFT, Key::V);
    window.assert_says("To repeat this world, a command needs a saved copy of it.");
    assert_eq!(window.clipboard, "");
}

#[test]
fn a_recording_has_no_dark_frame_where_the_engine_changes() {
    let (mut window, folder) = in_folder(soup_of(Size::square(700)));
    window.run(Command::GoTo(600));
    window.press(&[Key::V]);
    window.run(Command::SetEngine(EngineChoice::Cpu));
    window.press(&[Key::N, Key::V]);
    window.wait_for("lifescope-recording-1");
    let light = |index| {
        let frame =
            image::open(folder.path().join(format!("lifescope-recording-1/frame_{index:06}.png")));
        frame.ok().map(|frame| frame.as_bytes().iter().map(|&it| f64::from(it)).sum::<f64>())
    };
    let lights = Vec::from_iter((0..).map_while(light));
    assert!(lights.len() >= 3 && lights.iter().all(|it| *it > 0.85 * lights[0]), "{lights:?}");
}
