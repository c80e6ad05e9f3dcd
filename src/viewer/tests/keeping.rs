//! A person's work is replaced or dropped only when they ask for it.

use super::*;
use crate::view::{Mode, Palette};

fn resize(window: &mut Window, edges: &str, side: &str) {
    window.press(&[Key::Num2]);
    ["Width", "Height"].into_iter().for_each(|name| window.type_into(name, side));
    window.click(edges);
    window.click("World");
}

#[test]
fn the_welcome_card_offers_a_blank_page_only_in_place_of_the_untouched_soup() {
    for button in ["Draw", "Patterns"] {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::start(folder.path(), None);
        window.assert_says("Draw cells");
        resize(&mut window, "Dead edges", "30");
        assert!(!window.says("Draw cells"));
        window.click("Clear");
        window.stroke(&[(0, 0), (2, 0)]);
        window.click(button);
        assert_eq!(window.cells(), pattern("OOO", 0, 0));
        assert_eq!(window.topology(), Topology::Dead(Size::square(30)));
    }
}

#[test]
fn no_drawing_is_pushed_out_by_others_and_the_user_can_remove_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::blank(folder.path());
    window.stroke(&[(-9, -9), (-5, -9)]);
    let first = window.cells();
    window.click("Clear");
    window.stroke(&[(0, 0), (2, 0)]);
    for round in 0..14 {
        window.press(&[Key::T]);
        window.stroke(&[(round, 9)]);
        window.press(&[Key::Home]);
    }
    window.close();

    let mut window = Window::start(folder.path(), None);
    assert_eq!((window.generation(), window.cells()), (0, pattern("OOO", 0, 0)));
    window.click("Files");
    window.wait_for("Show older ones (3)");
    window.clicks(&["Remove this drawing", "Keep it", "Remove this drawing", "Remove it for good"]);
    window.wait_for("Show older ones (2)");
    window.click("Show older ones (2)");
    window.until(|window| window.summary().drawings.listed.len() == 14);
    window.run(Command::Reopen(window.summary().drawings.listed[13].0));
    assert_eq!(window.cells(), first);
}

#[test]
fn what_reopens_is_what_was_shown_and_not_the_branch_that_was_left() {
    for keys in [[Key::T, Key::Home], [Key::N, Key::B]] {
        // A soup that was only watched until the stroke is not the user's own work, and still wins.
        for given in [setup_of(pattern("OOO", 0, 0), TORUS), soup_of(Size::new(40, 30))] {
            let folder = tempfile::tempdir().unwrap();
            let mut window = Window::start(folder.path(), Some(given));
            window.press(&[Key::D]);
            window.until(|_| StateStore::at(folder.path()).last_world(&mut Vec::new()).is_some());
            window.press(&keys[..1]);
            window.stroke(&[(9, 9)]);
            window.press(&keys[1..]);
            let shown = window.cells();
            // It is not closed: the right world must be the latest even after a crash.
            window.until(|_| {
                let store = StateStore::at(folder.path());
                !store.all_drawings().is_empty()
                    && store.last_world(&mut Vec::new()).unwrap().1.moment.generation == 0
            });
            assert_eq!(Window::start(folder.path(), None).cells(), shown);
        }
    }
}

#[test]
fn the_author_of_a_link_keeps_the_history_and_a_visitor_keeps_a_change() {
    let [authors, visitors] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut author = Window::visit(authors.path(), "", None);
    author.click("Draw cells");
    author.stroke(&[(0, 0), (4, 0)]);
    author.press(&[Key::T]);
    author.run(Command::Do(Action::CopyLink));
    let (link, linked) = (author.clipboard[1..].to_owned(), author.cells());
    author.press(&[Key::T]);
    let mut author = author.reload(authors.path());
    assert_eq!(author.generation(), 20);
    author.press(&[Key::Home]);
    assert_eq!((author.generation(), author.cells()), (0, pattern("OOOOO", 0, 0)));

    let mut visitor = Window::blank(visitors.path());
    visitor.stroke(&[(7, 7), (9, 7)]);
    visitor.workbench().follow_link(&link);
    visitor.settle();
    assert_eq!((visitor.cells(), visitor.summary().editor.tool), (linked, Tool::Move));
    visitor.press(&[Key::N]);
    let mut visitor = visitor.reload(visitors.path());
    assert_eq!(visitor.generation(), 11);
    visitor.command(Command::ToggleRule { alive: false, neighbours: 6 });
    visitor.press(&[Key::N]);
    let changed = visitor.cells();
    visitor.reload(visitors.path()).close();
    let mut next_day = Window::visit(visitors.path(), "", None);
    assert_eq!((next_day.cells(), next_day.rule().as_str()), (changed, "B36/S23"));
}

#[test]
fn each_tab_reloads_into_its_own_world_with_its_own_tool() {
    let folder = tempfile::tempdir().unwrap();
    let mut watcher = Window::visit(folder.path(), "", None);
    watcher.press(&[Key::Escape]);
    watcher.run(Command::Zoom { factor: 4.0, at: None });
    let soup = watcher.cells();
    let mut author = Window::blank(folder.path());
    author.stroke(&[(0, 0), (2, 0)]);
    let mut author = author.reload(folder.path());
    let mut watcher = watcher.reload(folder.path());
    watcher.stroke(&[(0, 0), (3, 3)]);
    assert_eq!((watcher.cells(), watcher.summary().editor.tool), (soup, Tool::Move));
    assert_eq!((author.cells(), author.summary().editor.tool), (pattern("OOO", 0, 0), Tool::Draw));
}

#[test]
fn a_pinch_over_a_dead_world_leaves_it_and_its_redo_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::blank(folder.path());
    window.stroke(&[(0, 0), (1, 0)]);
    window.press(&[Key::N]);
    window.command(Command::ToggleRule { alive: false, neighbours: 6 });
    window.press_with(Modifiers::COMMAND, Key::Z);
    let at = window.point((5, 5));
    let at = (at.x.into(), at.y.into()).into();
    window.command(Command::Point(Gesture::Press { at, erases: false }));
    window.run(Command::Point(Gesture::Abandon));
    assert_eq!((window.generation(), window.summary().can_redo), (1, true));
    window.press(&[Key::Home]);
    assert_eq!(window.cells(), pattern("OO", 0, 0));
    window.close();
    assert_eq!(StateStore::at(folder.path()).all_drawings().len(), 1);
}

#[test]
fn a_typed_size_goes_with_the_edges_and_going_back_keeps_both() {
    for (first, at) in
        [(OPEN, (0, 0)), (Topology::Torus(Size::square(50)), (0, 0)), (OPEN, (500, -70))]
    {
        let mut window = Window::with(pattern(GLIDER, at.0, at.1), first);
        window.press(&[Key::T]);
        resize(&mut window, "Dead edges", "30");
        assert_eq!(window.topology(), Topology::Dead(Size::square(30)));
        window.click("Back to the start");
        let start = if at == (0, 0) { pattern(GLIDER, 0, 0) } else { pattern(GLIDER, -1, -1) };
        assert_eq!((window.generation(), window.cells()), (0, start));
        assert_eq!(window.topology(), Topology::Dead(Size::square(30)));
    }

    let flashing =
        Setup { rule: "B03/S23".parse().unwrap(), ..setup_of(pattern(GLIDER, 9, 9), TORUS) };
    let mut window = Window::showing(flashing);
    window.press(&[Key::N]);
    window.command(Command::ToggleRule { alive: false, neighbours: 0 });
    window.command(Command::SetTopology(Topology::Open));
    window.press(&[Key::Home, Key::N]);
    assert_eq!((window.topology().edges(), window.rule().as_str()), (Edges::Open, "B3/S23"));
    resize(&mut window, "Dead edges", "2");
    window.press(&[Key::Home]);
    window.assert_says("The start does not all fit 2×2");
    resize(&mut window, "Wrapped edges (torus)", "many");
    assert_eq!(window.topology(), Topology::Dead(Size::square(2)));
}

#[test]
fn commands_that_come_faster_than_the_device_take_effect_in_their_order() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("out.rle"), "x = 3, y = 3\nbo$2bo$3o!".to_owned());
    let mut window = Window::empty();
    let ten = Command::Do(Action::Step(10));
    let commands = [
        Command::Read(Source::Text(text), Intent::Paste),
        ten.clone(),
        ten.clone(),
        ten.clone(),
        Command::Do(Action::CopyRle),
        ten,
        Command::Do(Action::StepBack),
        Command::SaveTo(path.clone()),
        Command::Do(Action::Clear),
    ];
    // No frame comes between them, nor before the window closes.
    commands.iter().for_each(|command| window.run(command.clone()));
    let generation_and_cells = |text: &[u8]| {
        let file = crate::formats::read(text).unwrap();
        (file.generation, file.cells.population())
    };
    assert_eq!(generation_and_cells(window.clipboard.as_bytes()), (30, 5));
    assert_eq!(window.cells().population(), 0);
    window.workbench().io_tasks.finish();
    std::fs::remove_file(&path).unwrap();
    commands.into_iter().for_each(|command| window.command(command));
    window.close();
    assert_eq!(generation_and_cells(&std::fs::read(path).unwrap()), (39, 5));
}

#[test]
fn a_turned_selection_floats_until_it_is_put_down() {
    let (block, row) = (pattern("OO/OO", -1, -3), pattern("OOOOOOOOO", -4, 0));
    let with_block = |cells: Pattern| -> Pattern { block.cells().chain(cells.cells()).collect() };
    let column = pattern("O/O/O/O/O/O/O/O/O", 0, -4);
    let mut window = Window::with(with_block(row.clone()), TORUS);
    window.press(&[Key::A]);
    window.stroke(&[(-4, 0), (4, 0)]);
    window.press(&[Key::R]);
    assert_eq!(window.cells(), with_block(column.clone()));
    window.press(&[Key::R]);
    assert_eq!(window.cells(), with_block(row.clone()));
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.send([Event::Cut]);
    assert_eq!(window.cells(), block);
    assert_eq!(crate::formats::read(window.clipboard.as_bytes()).unwrap().cells, column);

    // Once it is put down, the cells under it are its own.
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press(&[Key::Escape]);
    window.stroke(&[(0, -4), (0, 4)]);
    window.press(&[Key::Delete]);
    assert_eq!(window.cells(), pattern("O/O", -1, -3));
}

#[test]
fn ctrl_v_never_replaces_a_drawing_and_knows_a_selection_from_another_window() {
    let mut first = Window::glider();
    first.press_with(Modifiers::COMMAND, Key::A);
    first.send([Event::Cut]);
    let mut second = Window::showing(soup_of(Size::new(40, 30)));
    let soup = second.cells();
    second.send([Event::Paste(first.clipboard.clone())]);
    assert_eq!((second.cells(), second.summary().editor.held.is_some()), (soup, true));

    let mut drawn = Window::empty();
    drawn.press(&[Key::D]);
    drawn.stroke(&[(-9, 0), (-7, 0)]);
    drawn.send([Event::Paste("2o$2o!".into())]);
    drawn.stroke(&[(5, 5)]);
    assert_eq!(drawn.cells().population(), 7);
}

#[test]
fn what_was_saved_opens_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    for (name, topology) in [("plane.rle", OPEN), ("plane.mc", OPEN), ("torus.rle", TORUS)] {
        let mut window = Window::with(pattern(GLIDER, -1, -1), topology);
        window.click("+100");
        window.command(Command::SaveTo(folder.path().join(name)));
        let saved = (window.cells(), 100, topology);
        window.close();
        let mut window = Window::showing(soup_of(Size::square(100)));
        window.run(Command::Read(Source::File(folder.path().join(name)), Intent::Import));
        assert_eq!((window.cells(), window.generation(), window.topology()), saved, "{name}");
    }
}

#[test]
fn own_colours_outlive_the_named_palettes_and_leave_the_paper_white() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::blank(folder.path());
    window.click("Colours");
    window.set_value("Background 3", 60.0);
    let own = window.summary().look.palette;
    assert_eq!((own.name(), own.0[0][2]), (None, 60));
    window.press(&[Key::P]);
    assert_eq!(window.summary().look.palette, Palette::default());
    window.close();

    let mut window = Window::start(folder.path(), None);
    window.press(&[Key::P; 4]);
    assert_eq!(window.summary().look.palette, own);
    window.clicks(&["Colours", "Paper"]);
    let is_light = |window: &Window| window.summary().look.clear_colour().min_element() > 0.8;
    assert!(window.summary().look.mode == Mode::Paper && is_light(&window));
    window.set_value("Cells 1", 200.0);
    let Palette([ground, .., cells]) = window.summary().look.palette;
    assert_eq!((ground, cells), ([255; 3], [200, 0, 0]));
    window.click("Activity");
    assert_eq!(window.summary().look.palette, own);
}
