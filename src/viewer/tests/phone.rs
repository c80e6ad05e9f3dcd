//! The window on an upright phone: the pattern in hand, the sheet and the tool bar.

use super::*;
use crate::view::Camera;

const PHONE: [f32; 2] = [390.0, 800.0];

impl Window {
    pub(super) fn phone(cells: Pattern, topology: Topology) -> Self {
        let mut window = Self::with(cells, topology);
        window.resize(PHONE);
        window
    }

    pub(super) fn look_from(&mut self, center: (f64, f64), zoom: f64) {
        self.workbench().session.player.camera.place(Camera { center: center.into(), zoom });
        self.settle();
    }

    /// Whether a cell lies between the tool bar and the control of this name.
    pub(super) fn shows_above(&self, cell: Cell, control: &str) -> bool {
        let [top, bottom] = ["Undo", control].map(|name| self.harness.get_by_label(name).rect());
        let point = self.point(cell);
        (0.0..PHONE[0]).contains(&point.x) && (top.bottom()..bottom.top()).contains(&point.y)
    }
}

#[test]
fn a_picked_pattern_folds_the_sheet_and_has_a_picture_that_turns() {
    let mut window = Window::phone(Pattern::default(), OPEN);
    window.clicks(&["Patterns", "Blinker"]);
    assert_eq!(window.summary().ui_state.tab, None);
    window.assert_says("The pattern in hand: 3 by 1 cells");
    window.click("Turn");
    window.assert_says("The pattern in hand: 1 by 3 cells");
}

#[test]
fn the_drawing_moves_out_from_under_the_sheet_and_back() {
    let ends = [(0, -12), (3, 10)];
    let mut window = Window::phone(Pattern::from_iter(ends), OPEN);
    window.look_from((0.0, 0.0), 20.0);
    let before = ends.map(|cell| window.point(cell));
    window.click("Colours");
    assert!(ends.iter().all(|&cell| window.shows_above(cell, "Fold the panel away")));
    window.click("Fold the panel away");
    assert_eq!(ends.map(|cell| window.point(cell)), before);
}

#[test]
fn the_tool_bar_starts_the_tour() {
    let mut window = Window::phone(Pattern::default(), TORUS);
    window.harness.get_by_label("Tour").click_accesskit();
    window.until(|window| window.summary().ui_state.has_show);
    window.wait_for("Leave the tour");
}

#[test]
fn a_visit_to_the_atlas_leaves_the_view_as_it_was() {
    let mut window = Window::phone(pattern(GLIDER, 0, 0), OPEN);
    window.click("Lab");
    window.look_from((3.0, 5.0), 20.0);
    let before = window.point((0, 0));
    window.command(Command::Do(Action::ToggleAtlas));
    window.wait_for("Life  B3/S23");
    window.run(Command::Do(Action::ToggleAtlas));
    assert_eq!(window.point((0, 0)), before);
}
