//! The scale bar, the minimap, and what a fitted view frames.

use super::*;

impl Window {
    pub fn camera(&self) -> crate::view::Camera {
        self.summary().view.unwrap().camera
    }

    pub fn shows_minimap(&self) -> bool {
        self.harness.query_by_label("Map of the world").is_some()
    }
}

#[test]
fn the_scale_bar_is_as_long_as_the_cells_that_it_names() {
    let mut window = Window::showing(soup_of(Size::square(1000)));
    for (zoom, name) in [(1.0, "Scale: 100 cells"), (20.0, "Scale: 5 cells")] {
        let camera = crate::view::Camera { center: Default::default(), zoom };
        window.workbench().session.player.camera.place(camera);
        window.settle();
        // It has 8 points of padding on each side.
        assert!((window.harness.get_by_label(name).rect().width() - 116.0).abs() < 1.0);
    }
}

#[test]
fn a_click_or_a_drag_on_the_minimap_moves_the_view_and_draws_nothing() {
    let mut window = Window::showing(soup_of(Size::new(1000, 500)));
    assert!(!window.shows_minimap(), "everything is in view");
    window.press(&[Key::D]);
    let (map, zoom) =
        (window.harness.get_by_label("Map of the world").rect(), window.camera().zoom);
    let assert_looks_at = |window: &Window, (x, y): Cell| {
        let (middle_x, middle_y) = window.player().camera.middle_cell();
        assert!(middle_x.abs_diff(x) + middle_y.abs_diff(y) < 4, "{middle_x}, {middle_y}");
    };
    window.send(click_events(map.lerp_inside([0.25, 0.25])));
    assert_looks_at(&window, (-250, -125));
    let beyond = map.lerp_inside([0.75, -2.0]);
    window.send([button_event(PointerButton::Primary, map.center(), true)]);
    window.send([Event::PointerMoved(beyond)]);
    window.send([button_event(PointerButton::Primary, beyond, false)]);
    assert_looks_at(&window, (250, -250));
    assert_eq!((window.camera().zoom, window.summary().can_undo), (zoom, false));
}

#[test]
fn the_minimap_and_the_scale_bar_hide_with_the_other_controls() {
    let mut window = Window::showing(soup_of(Size::square(1000)));
    window.press(&[Key::D]);
    assert!(window.shows_minimap() && window.says("Scale: "));
    let viewports = &mut window.harness.input_mut().viewports;
    viewports.entry(egui::ViewportId::ROOT).or_default().fullscreen = Some(true);
    window.until(|window| !window.says("Live cells"));
    assert!(!window.shows_minimap() && !window.says("Scale: "));
}

#[test]
fn a_card_passes_beside_the_minimap_where_there_is_room_and_else_above_it() {
    for (width, is_beside) in [(900.0, true), (700.0, false)] {
        let mut window = Window::showing(soup_of(Size::square(1000)));
        window.resize([width, 700.0]);
        window.press(&[Key::D]);
        window.workbench().session.notices.warn(crate::locale::phrase!("twin-outside"));
        window.settle();
        let [map, close] =
            ["Map of the world", "Close"].map(|name| window.harness.get_by_label(name).rect());
        assert!(!close.intersects(map));
        assert_eq!(close.top() > map.top(), is_beside, "{close:?} in a window {width} wide");
    }
}

#[test]
fn a_fitted_view_frames_the_acorns_ash_and_not_its_gliders() {
    let acorn = crate::library::find("acorn").unwrap().placed(None).unwrap();
    for topology in [OPEN, Topology::Torus(Size::square(3000))] {
        let mut window = Window::with(acorn.clone(), topology);
        window.run(Command::GoTo(5000));
        window.press(&[Key::F]);
        if topology != OPEN {
            window.press_with(Modifiers::SHIFT, Key::F);
        }
        let view = window.summary().view.unwrap();
        let is_seen = |cell: &Cell| view.camera.shows(crate::life::Rect::of_cell(*cell), view.size);
        let unseen = window.cells().cells().filter(|cell| !is_seen(cell)).count();
        assert!(view.camera.zoom > 2.0 && (40..=65).contains(&unseen), "{view:?} misses {unseen}");
        assert!(window.shows_minimap());
        window.click("Frame the subject");
        assert!(window.camera().shows(window.cells().bounds().unwrap(), view.size));
    }
}

#[test]
fn undoing_a_fill_brings_back_the_view_of_the_drawing_and_redo_that_of_the_soup() {
    let mut window = Window::with(Pattern::default(), OPEN);
    window.press(&[Key::D]);
    window.stroke(&[(0, 0), (3, 0)]);
    let of_drawing = window.camera();
    window.press(&[Key::S]);
    let of_soup = window.camera();
    assert!(of_soup.zoom < of_drawing.zoom / 4.0);
    window.click("Undo");
    assert_eq!(window.camera(), of_drawing);
    window.click("Redo");
    assert_eq!(window.camera(), of_soup);
}
