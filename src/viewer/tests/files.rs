//! Importing and exporting patterns, by every way in and out.

use std::path::PathBuf;
use std::sync::Arc;

use super::*;
use crate::formats;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn in_folder(setup: Setup) -> (Window, tempfile::TempDir) {
    let mut window = Window::showing(setup);
    let folder = window.use_new_folder();
    window.click("Files");
    (window, folder)
}

#[test]
fn an_import_by_any_way_is_centred_on_a_cleared_grid_that_is_large_enough() {
    const TEXT: &str = "x = 61, y = 1, rule = B36/S23\n61o!";
    let ways: [fn(&mut Window, &Path); 4] = [
        |window, _| window.send([Event::Paste(TEXT.into())]),
        |window, _| {
            window.type_into("Paste a pattern", TEXT);
            window.click("Import");
        },
        |window, _| window.enter("Path of a file", "line.rle"),
        |window, path| {
            window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
            window.settle();
        },
    ];
    for way in ways {
        let (mut window, folder) = in_folder(soup_of(Size::new(40, 30)));
        let path = folder.path().join("line.rle");
        std::fs::write(&path, TEXT).unwrap();
        window.click("Step");
        way(&mut window, &path);
        assert_eq!((window.generation(), window.cells()), (0, pattern(&"O".repeat(61), -30, 0)));
        assert_eq!(window.rule(), "B36/S23");
        assert!(window.topology().size().is_some_and(|size| size.width > 61 && size.height == 30));
        let (left, right) = (window.point((-30, 0)).x, window.point((30, 0)).x);
        assert!(left > 0.0 && right < 880.0 && right - left > 400.0, "{left} {right}");
    }
}

#[test]
fn a_bad_import_says_why_and_leaves_the_world_untouched() {
    let (mut window, _folder) = in_folder(setup_of(pattern(GLIDER, 0, 0), TORUS));
    let texts = [
        ("Dear colleague,", "not a pattern"),
        ("x = 3, y = 3, rule = B3/S239\nooo!", "line 1"),
        ("x = 90000001, y = 1\no89999999bo!", "too big"),
    ];
    for (text, complaint) in texts {
        window.send([Event::Paste(text.into())]);
        window.assert_says(complaint);
    }
    window.enter("Path of a file", "nowhere.rle");
    window.assert_says("nowhere.rle: there is no such file");
    window.press(&[Key::L]);
    window.assert_says("Impossible de lire");
    assert_eq!((window.cells(), window.topology()), (pattern(GLIDER, 0, 0), TORUS));
    assert!(!window.summary().can_undo);
}

#[test]
fn the_cells_go_to_the_clipboard_and_to_a_file_and_the_picture_to_a_png() {
    let (mut window, folder) = in_folder(setup_of(pattern(GLIDER, 3, 3), TORUS));
    window.clicks(&["+10", "Copy as RLE"]);
    window.type_into("Path of a file", folder.path().join("out.rle").to_str().unwrap());
    window.click("Save to it");
    window.assert_says("Replace that file");
    assert_eq!(std::fs::read_to_string(folder.path().join("out.rle")).unwrap(), window.clipboard);
    let file = formats::read(window.clipboard.as_bytes()).unwrap();
    assert_eq!((file.rule_and_grid().as_str(), file.generation), ("B3/S23:T40,30", 10));
    assert_eq!(file.cells, window.cells());
    window.click("Copy as command");
    assert!(window.clipboard.contains("out.rle") && window.clipboard.contains("--start 0"));

    window.type_into("Path of a file", "missing/out.rle");
    window.click("Save to it");
    window.assert_says("Cannot save");

    window.click("Screenshot");
    window.wait_for("lifescope-1.png");
    let picture = image::open(folder.path().join("lifescope-1.png")).unwrap().into_rgb8();
    // The panel was open, and the grid is in the middle all the same.
    let shift = egui::pos2(640.0, 450.0) - window.point((0, 0)).lerp(window.point((-1, -1)), 0.5);
    let is_lit = |cell| {
        let at = window.point(cell) + shift;
        picture.get_pixel(at.x as u32, at.y as u32)[0] > 200
    };
    assert!(shift.x > 150.0);
    assert!(file.cells.cells().all(is_lit) && !is_lit((0, 0)));
}

#[test]
fn with_no_dialog_enter_saves_to_the_typed_path_and_asks_before_it_replaces() {
    use crate::viewer::io_report::{Dialog, IoReport};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.rle");
    let mut window = Window::glider();
    let ask = |window: &mut Window, text: &str| {
        window.workbench().io_tasks.report(IoReport::Chosen(Dialog::Save, None));
        window.settle();
        window.send([Event::Text(text.to_owned())]);
        window.press(&[Key::Enter]);
    };
    ask(&mut window, &path.to_string_lossy());
    window.until(|_| path.exists());

    std::fs::write(&path, "x = 1, y = 1\no!").unwrap();
    ask(&mut window, "");
    assert_eq!(window.cells().population(), 5);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "x = 1, y = 1\no!");
    window.press(&[Key::Enter]);
    window.until(|_| std::fs::read_to_string(&path).unwrap().contains("bo$2bo$3o!"));
}

#[test]
fn keys_that_come_in_one_frame_with_a_resize_get_the_new_size_and_colours() {
    let (mut window, folder) = in_folder(soup_of(Size::new(40, 30)));
    window.harness.set_size([640.0, 480.0].into());
    let tap = |key| [true, false].map(|pressed| key_event(key, None, pressed));
    window.send([Key::C, Key::V].into_iter().flat_map(tap));
    window.press(&[Key::V]);
    window.wait_for("lifescope-recording-1");

    let recording = folder.path().join("lifescope-recording-1");
    let frame = image::open(recording.join("frame_000000.png")).unwrap().into_rgb8();
    assert_eq!(frame.dimensions(), (640, 480));
    let manifest = std::fs::read(recording.join("lifescope.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
    assert_eq!(manifest["picture"]["colors"], "age");
}

#[test]
fn a_file_s_name_author_and_comments_are_shown_and_stay_with_its_world() {
    let comments = "#C <b>One</b> { $line }\n".repeat(300);
    let text = format!("#N Little boat\n#O A. Sailor\n{comments}x = 3, y = 3\n2o$obo$bo!");
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::blank(folder.path());
    let assert_shown = |window: &Window| {
        ["Little boat", "By A. Sailor", "<b>One</b> { $line }\n<b>"]
            .map(|it| window.assert_says(it))
    };
    window.run(Command::Read(Source::Text(text), Intent::Import));
    assert_shown(&window);
    assert!(window.harness.get_by_label("Close").rect().top() > 600.0, "the comments scroll");
    window.click("Close");
    assert!(!window.says("Sailor"));
    window.run(Command::Do(Action::CopyLink));
    let link = window.clipboard[1..].to_owned();
    window.close();

    let mut window = Window::start(folder.path(), None);
    window.click("Files");
    assert_shown(&window);
    window.run(Command::Do(Action::Clear));
    assert!(!window.says("Sailor"));
    window.press(&[Key::Escape]);
    window.workbench().follow_link(&link);
    window.settle();
    assert_shown(&window);
}
