//! The opening move, and the welcome card.

use super::*;
use crate::viewer::action::Tab;

/// Opens as `lifescope` alone does. Nothing has been waited for but the first frames.
fn first_start(folder: Option<&Path>, plays_intro: bool) -> Window {
    let preferences = Preferences { is_paused: false, plays_intro, ..preferences(folder) };
    Window::opening(
        &Gpu::for_tests(),
        Opening::Usual(soup_of(Size::new(480, 320)).into()),
        preferences,
    )
}

#[test]
fn it_starts_slowly_on_big_cells_and_pulls_back_until_the_soup_fills_the_view() {
    let mut window = first_start(None, true);
    window.frame();
    assert!(window.camera().zoom > 60.0 && window.summary().speed.rate() < 4.0);
    let mut zooms = vec![];
    while zooms.len() < 10 || !window.summary().shows_all {
        window.harness.input_mut().events.push(Event::PointerMoved(egui::pos2(300.0, 300.0)));
        window.frame();
        zooms.push(window.camera().zoom);
        assert!(zooms.len() < 1000, "the move never ends");
    }
    // A frame is 0.02 seconds.
    assert!((400..500).contains(&zooms.len()), "{}", zooms.len());
    assert!(zooms[5..].windows(2).all(|pair| (0.98..=1.0).contains(&(pair[1] / pair[0]))));
    assert_eq!(window.summary().speed, Speed::PerSecond(60.0));
    window.settle();
    let uncovered = window.player().camera.uncovered_size();
    let filling = crate::view::Camera::filling(window.topology().grid().unwrap(), uncovered);
    assert_eq!((window.camera().zoom, window.player().camera.fixed_goal()), (filling.zoom, None));
}

#[test]
fn a_key_or_a_click_stops_the_move_where_it_is_and_gives_the_speed_back() {
    let click = click_events(egui::pos2(300.0, 300.0)).to_vec();
    for events in [vec![key_event(Key::Q, None, true)], click] {
        let mut window = first_start(None, true);
        window.until(|window| window.summary().view.is_some_and(|view| view.camera.zoom < 50.0));
        let stopped = window.camera();
        window.send(events);
        (0..20).for_each(|_| window.frame());
        assert_eq!((window.camera(), window.summary().speed), (stopped, Speed::PerSecond(60.0)));
        assert!(window.summary().is_running);
    }
}

#[test]
fn closing_during_the_move_saves_neither_its_speed_nor_its_zoom() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = first_start(Some(folder.path()), true);
    window.until(|window| window.generation() > 0);
    window.close();
    let window = Window::start(folder.path(), None);
    assert!(window.summary().speed == Speed::PerSecond(60.0) && window.camera().zoom < 3.0);
}

#[test]
fn with_reduced_motion_it_opens_on_the_whole_soup() {
    let mut window = first_start(None, false);
    window.frame();
    assert!(window.camera().zoom < 3.0 && window.summary().speed == Speed::PerSecond(60.0));
}

#[test]
fn the_welcome_card_leads_to_the_gallery_and_the_tour_and_keeps_the_soup() {
    for (button, tab) in [("See the gallery", Some(Tab::Gallery)), ("Take the tour", None)] {
        let mut window = Window::open(usual_soup(), preferences(None));
        let soup = window.summary().now;
        window.click(button);
        let ui_state = window.summary().ui_state;
        assert_eq!((ui_state.tab, ui_state.has_show), (tab, tab.is_none()));
        assert!(window.summary().now == soup && !ui_state.shows_hint);
    }
}
