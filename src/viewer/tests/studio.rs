//! Composing, previewing and exporting a film, and the starts that are made for films.

use super::*;
use crate::film::FrameRate;
use crate::life::Density;
use crate::view::{Look, Mode};
use crate::viewer::studio::{ExportOptions, Output, Request};

impl Window {
    fn set_export(&mut self, output: Output, resolution: Size, fps: u32) {
        let options =
            ExportOptions { output, resolution, rate: FrameRate::whole(fps), ..Default::default() };
        self.run(Command::Studio(Request::SetOptions(options)));
    }

    /// Clicks the strip at a share of its length, and waits until the film shows this generation.
    fn scrub_to(&mut self, share: f32, generation: u64) {
        let strip = self.harness.get_by_label("Time in the film").rect().shrink(7.0);
        self.send(click_events(strip.lerp_inside([share, 0.5])));
        self.until(|window| {
            let shown = window.harness.state().screening.as_ref().and_then(|it| it.player());
            shown.is_some_and(|it| {
                it.timeline.is_settled() && it.timeline.world().generation() == generation
            })
        });
    }
}

#[test]
fn a_film_is_composed_previewed_exported_and_there_again_after_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let mut window = Window::blank(data.path());
    let folder = window.use_new_folder();
    window.stroke(&[(-1, 0), (1, 0)]);
    window.run(Command::SetLook(Look { mode: Mode::Plain, ..Look::default() }));
    window.click("Film");
    window.set_export(Output::Frames, Size::new(40, 30), 2);
    window.press(&[Key::F, Key::Q]);
    window.run(Command::GoTo(6));
    window.press(&[Key::Q]);
    window.run(Command::NewSoup(Some(3)));
    window.press(&[Key::Q]);
    window.assert_says("Scene 2");
    window.scrub_to(0.59, 10);
    window.scrub_to(0.19, 3);
    window.click("Back to the world");
    assert_eq!((window.generation(), window.summary().ui_state.has_show), (0, false));

    window.click("Export the film");
    window.wait_for("The film is in");
    let lit = |index: u32| {
        let path = folder.path().join(format!("Pictures/lifescope-film-1/frame_{index:06}.png"));
        let image = image::open(path).unwrap().into_rgb8();
        let lit = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128);
        Pattern::from_iter(lit.map(|(x, y, _)| (i64::from(x) - 20, i64::from(y) - 15)))
    };
    assert_eq!([0, 1].map(lit), [pattern("OOO", -1, 0), pattern("O/O/O", 0, -1)]);
    assert!(lit(17).population() > 20);

    window.enter("Caption", "Un clignotant");
    let whole = window.summary().studio.composition.script().to_toml();
    window.clicks(&["Remove this keyframe", "Remove this scene"]);
    window.run(Command::Do(Action::Undo));
    window.clicks(&["Put back what was removed", "Save its file"]);
    assert_eq!(window.summary().studio.composition.script().to_toml(), whole);
    window.wait_for("lifescope-film-1.toml");
    let script = window.summary().studio.composition.script().to_toml();
    assert!(script.contains("Un clignotant") && script.contains("seed = \"3\""), "{script}");
    window.close();
    let mut window = Window::start(data.path(), None);
    assert_eq!(window.summary().studio.composition.script().to_toml(), script);
    let saved = folder.path().join("Videos/lifescope-film-1.toml");
    window.run(Command::Read(Source::File(saved), Intent::Import));
    window.until(|window| window.summary().studio.opened.is_some());
}

#[test]
fn a_cancelled_export_leaves_nothing_and_a_recording_can_be_a_gif() {
    let mut window = Window::glider();
    let folder = window.use_new_folder();
    window.press(&[Key::Q]);
    window.set_export(Output::Gif, Size::new(1920, 1080), 50);
    window.click("Export the film");
    window.click("Cancel");
    window.until(|window| window.summary().studio.export.is_none());
    assert_eq!(folder.path().join("Pictures").read_dir().unwrap().count(), 0);

    window.clicks(&["Files", "GIF", "Files"]);
    window.harness.set_size([400.0, 400.0].into());
    window.press(&[Key::V, Key::N, Key::V]);
    window.wait_for("lifescope-recording-1.gif");
    assert_eq!(
        image::open(folder.path().join("Pictures/lifescope-recording-1.gif")).unwrap().width(),
        400
    );
}

#[test]
fn words_an_image_and_a_gradient_start_a_world() {
    let mut window = Window::with(Pattern::default(), Topology::Torus(Size::new(200, 100)));
    let folder = window.use_new_folder();
    window.click("World");
    window.enter("Words", "Été");
    assert!(window.cells().bounds().unwrap().height > 85);
    window.enter("Words", " ");
    window.assert_says("Type a few words");

    let image =
        image::GrayImage::from_fn(200, 100, |x, y| [if x < 3 && y < 2 { 255 } else { 0 }].into());
    image.save(folder.path().join("corner.png")).unwrap();
    window.run(Command::Read(Source::File("corner.png".into()), Intent::Import));
    assert_eq!(window.cells(), pattern("OOO/OOO", -100, -50));

    window.run(Command::SetDensity(Density::FULL));
    window.clicks(&["Gradient from left to right", "Fill"]);
    let cells = window.cells();
    let in_column = |column| cells.cells().filter(|cell| cell.0 == column).count();
    assert_eq!([-100, 99].map(in_column), [100, 0]);
}
