//! The classroom on a real world. Its panels have their own tests.

use super::*;
use crate::life::Rule;
use crate::store::SavedLesson;
use crate::viewer::classroom::Delivery;
use crate::viewer::{Intent, Source};

const BLOCK: &str = "OO/OO";

fn row() -> SavedLesson {
    let (cells, size) = (pattern("OOO", -1, 0), Size::square(5));
    SavedLesson {
        cells,
        size,
        wraps: false,
        rule: Rule::LIFE,
        shows_counts: false,
        shows_marks: false,
    }
}

fn lesson_on(board: Option<SavedLesson>, shelf: Option<&Path>) -> Preferences {
    Preferences { shows_lesson: true, board, ..preferences(shelf) }
}

fn glider_and_block() -> Pattern {
    drawn(GLIDER, -11, -6).into_iter().chain(drawn(BLOCK, 10, -10)).collect()
}

#[test]
fn the_grid_or_the_selection_is_identified_under_the_worlds_edges() {
    let mut window = Window::showing(setup_of(glider_and_block(), Space::Dead(Size::square(40))));
    window.click("Classroom");
    window.click("Analyse the grid");
    window.until(|window| window.says("2 × Block"));
    window.assert_says("9 cells in 2 separate groups");

    window.press(&[Key::A]);
    window.stroke(&[(5, -15), (15, -5)]);
    window.click("Analyse the selection");
    window.until(|window| window.says("It never changes."));
}

#[test]
fn the_object_under_the_pointer_is_named_for_as_long_as_it_is_there() {
    let mut window = Window::showing(setup_of(glider_and_block(), TORUS));
    window.send([Event::PointerMoved(window.point((10, -10)))]);
    window.until(|window| window.says("Block"));
    window.send([Event::PointerMoved(window.point((-10, -4)))]);
    window.until(|window| window.says("Glider") && !window.says("Block"));
    window.press(&[Key::T, Key::T, Key::T]);
    window.until(|window| !window.says("Glider"));
}

#[test]
fn a_predecessor_takes_the_worlds_place_until_it_is_undone() {
    let block = pattern(BLOCK, 10, -10);
    let mut window = Window::showing(setup_of(block.clone(), TORUS));
    ["Classroom", "Backwards", "Find the predecessors"].into_iter().for_each(|it| window.click(it));
    window.until(|window| window.says("51 predecessors"));
    window.click("Pattern 1: 3 cells");
    assert_eq!((window.cells().population(), window.space()), (3, TORUS));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.cells(), block);
    window.click("Pattern 2: 3 cells");
    window.press(&[Key::N]);
    assert_eq!(window.cells(), block);
}

#[test]
fn the_lesson_keeps_its_keys_and_clicks_from_the_world_behind_it() {
    let world = Opening::Given(setup_of(glider_and_block(), TORUS).into());
    let mut window = Window::open(world, lesson_on(Some(row()), None));
    let folder = tempfile::tempdir().unwrap();
    window.harness.state_mut().workbench.errands.folder = folder.path().to_owned();
    window.press(&[Key::D, Key::N, Key::S]);
    window.assert_says("Generation 1");
    window.harness.get_by_label("A1").click();
    window.click("Save as PNG");
    window.until(|window| window.says("worksheet-1.png"));
    assert!(image::open(folder.path().join("worksheet-1.png")).unwrap().width() > 2000);

    window.press(&[Key::Escape, Key::Escape]);
    assert!(!window.summary().chrome.shows_lesson);
    assert_eq!((window.generation(), window.cells()), (0, glider_and_block()));

    window.press_with(Modifiers::SHIFT, Key::L);
    window.click("Send this grid to it");
    assert_eq!(window.cells(), Pattern::from_iter([(-2, -2), (0, -1), (0, 0), (0, 1)]));
    assert_eq!(window.space(), Space::Dead(Size::square(5)));
}

#[test]
fn a_file_that_is_opened_in_the_lesson_keeps_its_blank_rows_and_columns() {
    let mut window = Window::empty();
    window.press_with(Modifiers::SHIFT, Key::L);
    let text = Source::Text("OO....\nO.....\n......\n".to_owned());
    window.harness.state_mut().workbench.carry_out(Command::Read(text, Intent::Import));
    window.until(|window| window.says("F3"));
    assert_eq!(window.cells().population(), 0);
    window.click("Send this grid to it");
    assert_eq!(window.cells(), pattern("OO/O", -3, -1));
}

#[test]
fn a_saved_exercise_opens_with_its_grid_edges_and_rule() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lesson_window(Some(row()), None);
    window.harness.state_mut().workbench.errands.folder = folder.path().to_owned();
    let rule = "B36/S23".parse().unwrap();
    let boards = [
        SavedLesson {
            cells: pattern("OO/O", -3, -2),
            size: Size::new(6, 5),
            wraps: true,
            rule,
            ..row()
        },
        SavedLesson { cells: pattern("O", 1, 1), size: Size::new(4, 3), ..row() },
        SavedLesson { cells: Pattern::default(), ..row() },
    ];
    for (number, board) in (1..).zip(&boards) {
        window.harness.state_mut().workbench.deliveries.push(Delivery::FirstBoard(board.clone()));
        window.settle();
        window.press_with(Modifiers::COMMAND, Key::S);
        window.until(|window| window.says(&format!("exercise-{number}.rle")));
    }
    for (number, board) in (1..).zip(&boards) {
        let file = Source::File(format!("exercise-{number}.rle").into());
        window.harness.state_mut().workbench.carry_out(Command::Read(file, Intent::Import));
        window.until(|window| window.harness.state().lesson() == *board);
    }
}

#[test]
fn a_fate_is_told_in_the_worlds_own_generations() {
    let mut window = Window::showing(setup_of(pattern("......O./OO....../.O...OOO", 0, 0), OPEN));
    ["+100", "Classroom", "Analyse the grid"].into_iter().for_each(|it| window.click(it));
    window.until(|window| window.says("No cell is left at generation 130."));
}

fn lesson_window(board: Option<SavedLesson>, shelf: Option<&Path>) -> Window {
    Window::open(
        Opening::Given(setup_of(Pattern::default(), TORUS).into()),
        lesson_on(board, shelf),
    )
}

#[test]
fn the_lesson_comes_back_as_it_was_drawn_and_a_board_that_was_only_shown_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lesson_window(Some(row()), Some(folder.path()));
    ["A1", "Edges wrap around"].into_iter().for_each(|name| window.click(name));
    window.press(&[Key::N]);
    window.harness.state_mut().close();
    lesson_window(Some(row()), Some(folder.path())).harness.state_mut().close();

    let mut window = lesson_window(None, Some(folder.path()));
    // There is nothing before the first board.
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.click("Send this grid to it");
    assert_eq!(window.cells(), Pattern::from_iter([(-2, -2), (-1, 0), (0, 0), (1, 0)]));
    assert_eq!(window.space(), Space::Torus(Size::square(5)));
}

#[test]
fn a_click_stays_where_it_was_made_when_the_pointer_moves_on_within_the_frame() {
    let mut window = lesson_window(Some(row()), None);
    let [a1, e5, far] =
        ["A1", "E5", "E1"].map(|name| window.harness.get_by_label(name).rect().center());
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let push = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let clicks = [a1, e5].map(|at| [Event::PointerMoved(at), push(at, true), push(at, false)]);
    window.send(clicks.into_iter().flatten().chain([Event::PointerMoved(far)]));
    window.click("Send it, with no edges");
    assert_eq!(window.cells(), Pattern::from_iter([(-2, -2), (-1, 0), (0, 0), (1, 0), (2, 2)]));
    assert_eq!(window.space().size(), None);
}
