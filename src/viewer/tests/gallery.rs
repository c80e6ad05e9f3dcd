//! The gallery's scenes, the shape and density of a soup, the loop and the tour.

use super::*;
use crate::library::scenes;
use crate::life::{Density, Soup, Symmetry};
use crate::locale::tr;
use crate::view::{Camera, Mode};
use crate::viewer::SceneStyle;

impl Window {
    fn soup(&self) -> Soup {
        self.summary().now.start().setup.origin.soup().unwrap()
    }

    fn style(&self) -> SceneStyle {
        let Summary { look, speed, .. } = self.summary();
        SceneStyle { mode: look.mode, palette: look.palette, speed }
    }

    #[track_caller]
    fn assert_is_filled(&self) {
        let (grid, uncovered) = (self.topology().grid(), self.player().camera.uncovered_size());
        assert_eq!(self.camera().zoom, Camera::filling(grid.unwrap(), uncovered).zoom);
    }
}

#[test]
fn every_scene_has_its_words_and_its_colours_and_cannot_flash() {
    for scene in scenes::ALL {
        let style = SceneStyle::of(scene);
        assert_eq!(
            (style.mode.name(), style.palette.to_string().as_str()),
            (scene.colors, scene.palette)
        );
        assert!(!scene.setup().rule.has_b0());
        assert_eq!(scenes::of_world(Some(&scene.world_name())), Some(scene));
        let [english, french] = Language::ALL.map(|(_, language)| {
            (tr!(language, scene.title_id()), tr!(language, scene.description_id()))
        });
        assert_ne!(english, french);
    }
}

#[test]
fn a_click_runs_a_scene_in_its_own_style_and_undo_brings_back_the_drawing_and_the_users() {
    let mut window = Window::glider();
    window.press(&[Key::C, Key::PageDown]);
    window.click("Zoom in");
    let (own, camera, coral) = (window.style(), window.camera(), scenes::find("coral").unwrap());
    window.clicks(&["Gallery", &tr!(Language::English, coral.title_id())]);
    assert!(window.summary().is_running && window.summary().now.start().setup == coral.setup());
    assert_eq!(window.style(), SceneStyle::of(coral));
    window.assert_is_filled();
    window.assert_says(&tr!(Language::English, coral.description_id()));
    window.clicks(&["Gallery", "Undo"]);
    assert_eq!((window.cells(), window.style()), (pattern(GLIDER, 0, 0), own));
    assert_eq!(window.camera(), camera);
}

#[test]
fn the_keys_go_round_the_scenes_and_a_new_soup_stays_in_its_scene() {
    let mut window = Window::empty();
    let (first, last) = (scenes::ALL.first(), scenes::ALL.last());
    window.press(&[Key::W]);
    assert_eq!(window.summary().scene, first);
    window.press_with(Modifiers::SHIFT, Key::W);
    assert_eq!(window.summary().scene, last);
    window.press(&[Key::W, Key::W]);
    let soup = window.soup();
    window.run(Command::NewSoup(Some(99)));
    assert_eq!(
        (window.summary().scene, window.soup()),
        (scenes::ALL.get(1), Soup { seed: 99, ..soup })
    );
    window.assert_is_filled();
}

#[test]
fn a_scene_reopens_in_its_style_and_only_what_the_user_changed_is_a_setting() {
    let (folder, coral) = (tempfile::tempdir().unwrap(), scenes::find("coral").unwrap());
    let mut window = Window::start(folder.path(), None);
    window.run(Command::OpenScene(coral));
    window.press(&[Key::Space, Key::G]);
    window.close();
    let mut window = Window::start(folder.path(), None);
    assert_eq!(window.style(), SceneStyle::of(coral));
    window.assert_is_filled();
    window.click("Clear");
    let Summary { look, speed, .. } = window.summary();
    assert_eq!(
        (look.mode, speed, look.grid_lines),
        (Mode::Activity, Speed::PerSecond(60.0), false)
    );
}

#[test]
fn an_address_opens_its_scene_or_says_that_there_is_none() {
    for name in ["Coral", "choral"] {
        let mut preferences = preferences(None);
        let (mut visit, _) = Visit::new(String::new(), None, &mut preferences);
        visit.scene = Some(name.to_owned());
        let mut window = Window::open(usual_soup(), preferences);
        window.workbench().arrive(visit);
        window.settle();
        assert_eq!(window.summary().scene, scenes::find(name));
        assert_eq!(window.says("does not exist"), name == "choral");
    }
}

#[test]
fn a_named_rule_is_sown_at_its_own_density_and_life_at_the_users() {
    let mut window = Window::showing(soup_of(Size::square(100)));
    let (first, tenth) = (window.summary().now, Density::new(0.1).unwrap());
    window.run(Command::SetDensity(tenth));
    window.clicks(&["World", "Named rules", "Day & Night"]);
    assert_eq!((window.rule().as_str(), window.soup().density), ("B3678/S34678", Density::HALF));
    assert!((4700..5300).contains(&window.cells().population()));
    window.click("Undo");
    assert!(window.summary().now == first);
    window.enter("Rule, as text", "anneal");
    assert_eq!((window.rule().as_str(), window.soup().density), ("B4678/S35678", Density::HALF));
    // Digits change the rule of the cells that are there, and only the next fill follows.
    for (digits, density) in [("B2/S", Density::new(0.01).unwrap()), ("B3/S23", tenth)] {
        let before = window.soup();
        window.enter("Rule, as text", digits);
        assert_eq!(window.soup(), before);
        window.click("Random fill");
        assert_eq!(window.soup().density, density);
    }
}

#[test]
fn a_kaleidoscope_fills_the_view_and_stays_symmetric_and_a_patch_gets_a_close_up() {
    let mut window = Window::showing(soup_of(Size::new(301, 170)));
    window.clicks(&["World", "Kaleidoscope"]);
    window.assert_says("The grid is now 301×301");
    window.assert_is_filled();
    window.run(Command::GoTo(300));
    let cells = window.cells();
    assert!(cells.population() > 1000);
    assert_eq!(Pattern::from_iter(cells.cells().map(|(x, y)| (-y, x))), cells);

    window.click("16×16");
    assert_eq!((window.soup().size, window.soup().symmetry), (Size::square(16), Symmetry::Mirror8));
    assert!(window.camera().zoom > 15.0);
    window.clicks(&["None", "Everywhere"]);
    assert_eq!(
        (Some(window.soup().size), window.soup().symmetry),
        (window.topology().size(), Symmetry::None)
    );
    assert!(window.camera().zoom < 5.0);
}

#[test]
fn a_shape_waits_for_the_next_fill_if_there_is_a_drawing() {
    let mut window = Window::glider();
    window.clicks(&["World", "Mirror", "16×16"]);
    assert_eq!(window.cells(), pattern(GLIDER, 0, 0));
    window.click("Fill");
    assert_eq!((window.soup().size, window.soup().symmetry), (Size::square(16), Symmetry::Mirror));
}

#[test]
fn the_loop_sows_soup_after_soup_and_ends_when_the_user_draws() {
    let dying = Setup { rule: "B/S".parse().unwrap(), ..soup_of(Size::new(40, 30)) };
    let mut window = Window::showing(dying);
    window.clicks(&["Gallery", "Loop"]);
    window.until(|window| window.soup().seed != 1);
    assert!(window.summary().is_running && window.summary().is_looping);
    window.press(&[Key::D]);
    window.stroke(&[(0, 0)]);
    assert!(!window.summary().is_looping && !Action::ToggleLoop.is_available(&window.summary()));
}

#[test]
fn the_tour_leads_back_to_the_world_as_it_was() {
    let mut window = Window::empty();
    window.press(&[Key::D, Key::C]);
    window.stroke(&[(0, 0), (2, 0)]);
    let before = (window.cells(), window.camera(), window.style());
    let leave: [fn(&mut Window); 3] = [
        |window| window.press(&[Key::Escape]),
        |window| window.click("Leave the tour"),
        |window| window.press(&[Key::N; 9]),
    ];
    for leave in leave {
        window.clicks(&["Gallery", "Tour"]);
        window.press(&[Key::S]);
        assert!(window.says("Leave the tour") && !window.says("Live cells"));
        leave(&mut window);
        window.click("Gallery");
        assert_eq!((window.cells(), window.camera(), window.style()), before);
    }
    window.click("Undo");
    assert_eq!(window.cells().population(), 0);
}

#[test]
fn the_tour_of_the_command_line_repeats_outlives_its_device_and_ends_on_a_running_soup() {
    let preferences = Preferences {
        show: Some(Show { repeats: true, ..Show::once(Programme::Tour(Default::default())) }),
        is_paused: false,
        ..preferences(None)
    };
    let mut window = Window::on(&Gpu::for_tests().apart(), usual_soup(), preferences);
    let scene = |window: &Window| {
        let (film, time) = window.harness.state().screening.as_ref()?.status().film?;
        Some(film.scene_at(time))
    };
    window.press(&[Key::Space]);
    window.press(&[Key::N; 10]);
    window.lose_device(GpuError::Lost);
    window.settle();
    assert_eq!((scene(&window), window.generation()), (Some(1), 0));
    window.press(&[Key::Escape]);
    assert!(scene(&window).is_none() && window.summary().is_running);
}
