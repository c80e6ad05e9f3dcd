//! What comes from another screen: links to a world or a lesson, and a pupil's printed grids.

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

#[test]
fn a_lesson_s_link_opens_in_its_language_and_the_pupil_s_own_lesson_outlasts_it() {
    let link = include_str!("../../../tests/stored/lesson-link-1.txt").trim();
    let folder = tempfile::tempdir().unwrap();
    let mut pupil = Window::visit(folder.path(), "", None);
    pupil.run(Command::Do(Action::ToggleLesson));
    pupil.click("B2");
    let own = pupil.lesson();
    pupil.leave();

    let mut scanned = Window::visit(folder.path(), link, None);
    scanned.click("Votre prévision A1");
    let mut reloaded = scanned.reload(folder.path());
    let linked = reloaded.lesson();
    assert_eq!((&*linked.tab, linked.generation, linked.guess.is_some()), ("predict", 2, true));
    reloaded.leave();

    let mut next_day = Window::visit(folder.path(), &link[..20], None);
    next_day.assert_says("Ce lien est abîmé");
    assert_eq!(next_day.lesson(), linked);
    next_day.click("Mon travail d'avant");
    assert_eq!(next_day.lesson().exercise, own.exercise);
}

#[test]
fn a_lesson_s_link_opens_when_it_is_pasted_into_the_workbench_or_the_lesson() {
    let fragment = include_str!("../../../tests/stored/lesson-link-1.txt");
    let link = format!("https://school.test/life/#{fragment}");
    for is_in_lesson in [false, true] {
        let mut window = Window::glider();
        if is_in_lesson {
            window.run(Command::Do(Action::ToggleLesson));
            window.click("Check my program");
        }
        window.send([Event::Paste(link[..link.len() - 4].to_owned())]);
        window.assert_says("damaged, or was cut short");
        window.send([Event::Paste(link.clone())]);
        window.assert_says("Votre prévision A1");
        assert!(!window.says("abîmé"));
    }
}

#[test]
fn a_file_that_is_opened_in_the_program_s_tab_is_read_as_generations() {
    let mut window = Window::empty();
    let folder = window.use_new_folder();
    let path = folder.path().join("output.txt");
    std::fs::write(&path, "...\nOOO\n...\n\n.O.\n.O.\n.O.\n").unwrap();
    window.run(Command::Do(Action::ToggleLesson));
    window.click("Check my program");
    window.run(Command::Read(Source::File(path), Intent::Import));
    window.wait_for("Every cell is right, from generation 0 to 1.");
}
