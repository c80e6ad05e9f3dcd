//! Links, as they open on another screen.

use super::*;

impl Window {
    fn follow_link_of(&mut self, author: &mut Self) {
        author.run(Command::Do(Action::CopyLink));
        self.workbench().follow_link(&author.clipboard[1..]);
        self.settle();
    }

    fn zoom(&self) -> f64 {
        self.summary().view.unwrap().camera.zoom
    }
}

#[test]
fn a_link_from_a_wide_screen_keeps_all_that_was_in_view() {
    let ends = [(-28, 0), (24, 15)];
    let mut author = Window::with(Pattern::from_iter(ends), OPEN);
    author.look_from((0.0, 0.0), 20.0);
    let mut visitor = Window::phone(Pattern::default(), TORUS);
    visitor.follow_link_of(&mut author);
    assert!(ends.iter().all(|&cell| visitor.shows_above(cell, "Run")));
    assert!((6.0..7.0).contains(&visitor.zoom()), "and no more: {}", visitor.zoom());
    // On the author's own screen, it is the very same view.
    visitor.resize([1280.0, 900.0]);
    assert!(visitor.point(ends[0]).distance(author.point(ends[0])) < 0.01);
}

#[test]
fn a_link_keeps_the_close_up_of_a_small_pattern_on_a_large_grid() {
    let mut author = Window::with(pattern(GLIDER, 200, 200), Topology::Torus(Size::square(500)));
    author.run(Command::Do(Action::ToggleSubject));
    let mut visitor = Window::phone(Pattern::default(), TORUS);
    visitor.follow_link_of(&mut author);
    assert!(visitor.zoom() > 8.0 && visitor.shows_above((201, 201), "Run"));
}
