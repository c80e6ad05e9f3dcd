//! Each flow of the classroom, by the names of its controls.

use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::library;
use crate::life::Size;

struct State {
    classroom: Classroom,
    language: Language,
    /// What the workbench would hand over.
    world: Subject,
    requests: Vec<Request>,
    deliveries: Vec<Delivery>,
}

struct Tester(Harness<'static, State>);

impl Tester {
    fn new(language: Language, world: Subject, opens_lesson: bool) -> Self {
        let classroom = Classroom::default();
        let show = move |ui: &mut Ui, state: &mut State| {
            let State { classroom, language, world, requests, deliveries } = state;
            let Subject { rule, topology, .. } = *world;
            let setting = PanelContext { language: *language, rule, topology, scope: Scope::World };
            classroom.work(ui.ctx(), WorldKey::default(), std::mem::take(deliveries));
            let request = match opens_lesson {
                true => classroom.show_lesson(ui, *language),
                false => classroom.show_panel(ui, setting),
            };
            match request {
                Some(Request::Cells) => {
                    deliveries.push(Delivery::Cells(Some(world.clone())));
                    ui.request_repaint();
                }
                other => requests.extend(other),
            }
        };
        let state =
            State { classroom, language, world, requests: Vec::new(), deliveries: Vec::new() };
        let builder = Harness::builder().with_size(vec2(1000.0, 1000.0)).with_max_steps(5000);
        Self(builder.build_ui_state(show, state))
    }

    fn lesson() -> Self {
        Self::new(Language::English, subject("glider", Topology::Open), true)
    }

    /// The side panel, for a world that holds a pattern of the library.
    fn panel(pattern: &str, topology: Topology) -> Self {
        Self::new(Language::English, subject(pattern, topology), false)
    }

    /// Clicks the first card whose description holds this text.
    fn pick(&mut self, text: &str) -> &mut Self {
        self.0.get_all_by_label_contains(text).next().unwrap().click_accesskit();
        self.0.run();
        self
    }

    fn pages(&mut self) -> Vec<RgbImage> {
        let Request::SavePictures { pages, .. } = self.click("Save as PNG").request() else {
            panic!()
        };
        pages
    }

    /// Clicks the controls whose names are parted by `|`.
    fn click(&mut self, names: &str) -> &mut Self {
        for name in names.split('|') {
            self.0.get_by_label(name).click();
            self.0.run();
        }
        self
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.0.run();
        self
    }

    fn undo(&mut self) -> &mut Self {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        self.0.run();
        self
    }

    fn point_at(&mut self, name: &str) -> &mut Self {
        self.0.get_by_label(name).hover();
        self.0.run();
        self
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(&text.replace('~', "\u{a0}")).next().is_some()
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "{text:?} is not in {:#?}", self.0.root());
        self
    }

    /// The live squares of the board with this title.
    fn alive(&self, title: &str) -> String {
        let is_square = |name: &str| name.len() == 2 && name.starts_with(char::is_uppercase);
        let nodes = self.0.query_all_by(|node| node.toggled() == Some(true.into()));
        let names = nodes.filter_map(|node| {
            Some(node.accesskit_node().label()?.strip_prefix(title)?.trim().to_owned())
        });
        names.filter(|name| is_square(name)).collect::<Vec<_>>().join(" ")
    }

    fn request(&mut self) -> Request {
        self.0.state_mut().requests.pop().unwrap()
    }
}

fn subject(name: &str, topology: Topology) -> Subject {
    Subject { cells: library::find(name).unwrap().cells, rule: Rule::LIFE, topology, generation: 0 }
}

#[test]
fn pointing_names_the_neighbours_and_says_what_happens_and_why() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2");
    app.point_at("B2").expect("B2 has 8 neighbours: A1, B1, C1, A2, C2, A3, B3, C3.");
    app.expect("B2 is alive and has 2 live neighbours, so it survives.");
    app.point_at("B1").expect("B1 has 5 neighbours").expect("so it is born");
    app.point_at("A1").expect("A1 has 3 neighbours").expect("stays dead: a birth takes exactly 3");
    app.point_at("A2").expect("dies of isolation: it needs 2 or 3");
    app.click("B1|B3").point_at("B2").expect("has 4 live neighbours, so it dies of overcrowding");
    app.click("Survives with 4").point_at("B2").expect("it survives").expect("Rule B3/S234");
    app.click("Edges wrap around").point_at("A1").expect("A1 has 8 neighbours: D4");
}

#[test]
fn the_lesson_speaks_french() {
    let mut app = Tester::new(Language::French, subject("glider", Topology::Open), true);
    app.click("A1|B1|A2|Naissance, survie et mort").expect("N~: naissance").expect("M~: mort");
    app.point_at("B2").expect("B2 est morte et a 3 voisines vivantes, donc elle naît.");
    app.click("Que devient-il\u{a0}?").expect("Presque stable");
    app.click("B2").expect("Stable").click("A1|B1").expect("À durée de vie limitée");
    for topic in Topic::ALL {
        app.click(&topic.title(Language::French));
    }
    app.click("Prévoir|Vérifier").expect("Toutes les cases sont justes");
}

#[test]
fn generations_go_forwards_and_back_by_button_and_by_key() {
    let mut app = Tester::lesson();
    app.press(Key::ArrowDown).press(Key::ArrowDown).expect("A2 has 5 neighbours");
    for _ in 0..3 {
        app.press(Key::Enter).press(Key::ArrowRight);
    }
    assert_eq!(app.alive(""), "A2 B2 C2");
    assert_eq!(app.click("Next generation (N)").expect("Generation 1").alive(""), "B1 B2 B3");
    app.press(Key::N).press(Key::N).press(Key::B);
    assert_eq!(app.expect("Generation 2").alive(""), "A2 B2 C2");
    assert_eq!(app.click("Columns: one fewer|Columns: one fewer").alive(""), "A2 B2");
    assert_eq!(app.click("Point|A1").expect("A1 has 3 neighbours").alive(""), "A2 B2");
}

#[test]
fn a_fast_drag_leaves_no_gap() {
    let mut app = Tester::lesson();
    let [from, to] = ["A3", "D3"].map(|name| app.0.get_by_label(name).rect().center());
    app.0.hover_at(from);
    app.0.drag_at(from);
    app.0.event(Event::PointerMoved(to));
    app.0.drop_at(to);
    app.0.run();
    assert_eq!(app.alive(""), "A3 B3 C3 D3");
}

#[test]
fn a_prediction_is_checked_and_nothing_is_given_away_before() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2|Predict|Your prediction B1|Your prediction B2|Your prediction D4");
    assert!(!app.point_at("Generation 0 B3").expect("B3 has 8 neighbours").shows("born"));
    app.click("Check").expect("2 cells are wrong: B3, D4.");
    app.point_at("Your prediction B3").expect("so it is born");
    assert!(!app.click("Your prediction B3|Your prediction D4").shows("wrong"));
    app.click("Check").expect("Every cell is right!").click("Next generation (N)");
    assert_eq!([app.alive("Generation 1"), app.alive("Your prediction")], ["B1 B2 B3", ""]);
}

#[test]
fn the_answer_leaves_the_guess_alone_and_tells_the_truth_about_it() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2|Predict|Show the answer").expect("This is generation 1.");
    assert!(app.alive("The answer") == "B1 B2 B3" && !app.shows("right"));
    app.click("Hide it|Your prediction B2|Show the answer|The answer D4");
    app.expect("Your prediction differs in 2 cells: B1, B3.");
    assert_eq!(app.click("Hide it").alive("Your prediction"), "B2");
}

#[test]
fn neither_a_key_nor_a_double_click_loses_a_guess_or_its_verdict() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2|Predict|Your prediction B1|Your prediction B2|Your prediction B3");
    assert_eq!(app.press(Key::Backspace).alive("Your prediction"), "B1 B2 B3");
    assert_eq!(app.press(Key::N).alive("Your prediction"), "");
    assert_eq!(app.press(Key::B).alive("Your prediction"), "B1 B2 B3");
    let check = app.0.get_by_label("Check").rect().center();
    for _ in 0..2 {
        app.0.drag_at(check);
        app.0.drop_at(check);
        app.0.run();
    }
    assert_eq!(app.expect("Every cell is right!").alive("Generation 0"), "A2 B2 C2");
}

#[test]
fn undo_and_the_keys_act_on_what_is_in_view() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2|Predict|Your prediction B1|Your prediction D4");
    assert_eq!(app.undo().alive("Your prediction"), "B1");
    assert_eq!(app.undo().undo().alive("Generation 0"), "A2 B2 C2");
    assert_eq!(app.click("Redo").alive("Your prediction"), "B1");
    app.click("Which rule?|Before A1|After D4").press(Key::N).undo();
    assert_eq!([app.alive("Before"), app.alive("After")], ["A1", ""]);
    assert_eq!(app.undo().undo().click("Observe").alive(""), "A2 B2 C2");
    assert_eq!(app.undo().alive(""), "A2 B2");
}

#[test]
fn a_stray_click_keeps_the_generation_and_the_way_back() {
    let mut app = Tester::lesson();
    app.click("A2|B2|C2").press(Key::N).press(Key::N).click("D4");
    assert_eq!(app.expect("Generation 2, changed").alive(""), "A2 B2 C2 D4");
    assert_eq!(app.click("Step back (B)").expect("Generation 1").alive(""), "B1 B2 B3");
    assert_eq!(app.click("Undo").expect("Generation 2, changed").alive(""), "A2 B2 C2 D4");
    assert!(!app.click("Undo").expect("Generation 2").shows("changed"));
    assert_eq!(app.press(Key::N).click("Start from here").press(Key::B).alive(""), "B1 B2 B3");
}

#[test]
fn point_picks_a_square_in_every_tab() {
    let mut app = Tester::lesson();
    app.click("A2|Point|Predict|Your prediction B1")
        .point_at("Check")
        .expect("B1 has 5 neighbours");
    app.click("Generation 0 A1").point_at("Check").expect("A1 has 3 neighbours");
    assert_eq!(app.alive("Your prediction"), "");
    for tab in ["What becomes of it?", "Small patterns", "Backwards"] {
        app.click(tab).click("B2").point_at("Point").expect("B2 has 8 neighbours");
        assert_eq!(app.alive(""), "A2");
    }
    assert_eq!(app.click("Which rule?|Before A1").alive("Before"), "");
}

#[test]
fn a_card_opens_where_its_fate_can_be_watched() {
    let mut app = Tester::lesson();
    app.click("Small patterns|List them all").pick("generation 9");
    app.click(&["Next generation (N)"; 9].join("|")).expect("Generation 9");
    let lights = app.0.state().classroom.lesson();
    let ninth = (0..9).fold(lights.exercise.first, |board, _| board.next(Rule::LIFE));
    assert_eq!(ninth.to_pattern().population(), 12);
    assert_eq!(ninth.next(Rule::LIFE).next(Rule::LIFE), ninth);

    // A glider leaves any board, so it goes to the workbench.
    app.click("Cells: one more|List them all").pick("Glider");
    let Request::Load(load) = app.request() else { panic!() };
    assert_eq!(load.place, Place::Grid(Topology::Open));
}

#[test]
fn an_answer_goes_when_its_question_changes() {
    let mut app = Tester::lesson();
    assert!(!app.click("Small patterns|List them all|Cells: one fewer").shows("22 groups"));
    app.click("Still lifes of a small grid|List them all").expect("157 states");
    assert!(!app.click("Merge symmetric ones").shows("157 states"));
    app.click("List them all").expect("29 states");
    assert!(!app.click("Observe|Born with 6|Small patterns").shows("29 states"));
    for change in ["Observe|Clear", "Observe|Survives with 4", "Next generation (N)", "10"] {
        let mut app = Tester::lesson();
        app.click("A2|B2|C2|Backwards|Find the predecessors|Pattern 1: 3 cells").press(Key::N);
        app.expect("Pattern 1").click("Find the predecessors").expect("Pattern 1");
        assert!(!app.click(change).click("Backwards").shows("Pattern 1"), "{change}");
    }
}

#[test]
fn every_page_of_a_worksheet_is_a4() {
    let mut app = Tester::lesson();
    let mut pages = |clicks: &str| {
        let pages = app.click(clicks).pages();
        assert!(pages.iter().all(|page| page.dimensions() == (2339, 1654)));
        pages.len()
    };
    assert_eq!(pages(&["Generations: one more"; 8].join("|")), 1);
    assert_eq!(pages(&["Rows: one more"; 22].join("|")), 3);
}

#[test]
fn a_worksheet_has_the_later_generations_only_with_the_answers() {
    let mut app = Tester::lesson();
    // A disc is the only thing that is black for 20 pixels either way.
    let mut ink_by_quarter = |clicks| {
        let image = &app.click(clicks).pages()[0];
        let is_black = |x, y| image.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0 == [0; 3]);
        let mut ink = [0u32; 4];
        for (x, y, _) in image.enumerate_pixels() {
            let is_solid = (0..20).all(|n| is_black(x + n, y + n) && is_black(x + 19 - n, y + n));
            ink[(4 * x / image.width()) as usize] += u32::from(is_solid);
        }
        ink
    };
    // Three cells become a block.
    let blank = ink_by_quarter("B2|C2|B3");
    assert!(blank[0] > 0 && blank[1..] == [0; 3], "{blank:?}");
    let answers = ink_by_quarter("With the answers");
    let discs = answers.map(|ink| (3.0 * ink as f32 / blank[0] as f32).round());
    assert_eq!(discs, [3.0, 4.0, 4.0, 4.0]);
}

#[test]
fn the_lesson_and_the_workbench_trade_cells() {
    let mut app = Tester::lesson();
    assert_eq!(app.click("Take its cells").alive(""), "C2 D3 B4 C4 D4");
    let Request::Send(load) = app.click("Send this grid to it").request() else { panic!() };
    assert_eq!(load.cells.population(), 5);
    assert_eq!(load.place, Place::Grid(Topology::Dead(Size::square(5))));

    let mut app = Tester::new(Language::English, subject("breeder", Topology::Open), true);
    assert_eq!(app.click("A1|Take its cells").expect("does not fit the lesson").alive(""), "A1");
}

#[test]
fn a_world_is_identified_under_its_own_edges_or_under_none() {
    let mut app = Tester::panel("glider", Topology::Dead(Size::square(12)));
    app.click("Analyse the grid").expect("Settles into a still life").expect("1 × Block");
    app.expect("5 cells in 1 group of touching cells");
    app.click("Ignore the edges|Analyse the grid").expect("Spaceship").expect("1 × Glider");
    app.0.state_mut().world.rule = "B0/S8".parse().unwrap();
    app.click("Analyse the grid").expect("would fill the open plane");
}

#[test]
fn a_click_in_the_gallery_loads_the_pattern() {
    let mut app = Tester::lesson();
    app.click("Small patterns|List them all").expect("22 groups of 4 touching cells");
    app.click("Still life (2)").pick("Tub");
    assert_eq!(app.alive(""), "C2 B3 D3 C4");

    app.click("Still lifes of a small grid|List them all")
        .expect("157 states")
        .expect("Page 1 of 3");
    app.click("Merge symmetric ones|List them all").expect("29 states");
    assert_eq!(app.click("Pattern 1: 4 cells").alive("").split(' ').count(), 4);
    assert!(!app.shows("E5"));
}

#[test]
fn a_long_search_shows_progress_and_can_be_stopped() {
    let mut app = Tester::panel("glider", Topology::Open);
    app.click("Small patterns").click(&["Cells: one more"; 5].join("|"));
    app.0.get_by_label("List them all").click();
    app.0.run_steps(2);
    app.click("Stop").expect("Gave up after finding");
}

#[test]
fn predecessors_are_listed_loaded_and_refused() {
    let mut app = Tester::panel("block", Topology::Open);
    app.click("Backwards|Find the predecessors").expect("51 predecessors in all.");
    let Request::Load(load) = app.click("Pattern 1: 3 cells").request() else { panic!() };
    assert_eq!((load.cells.population(), load.place), (3, Place::AsItLies));
    app.click("10|Find the predecessors").expect("10 predecessors: the smallest.");
    app.0.state_mut().world = subject("blinker", Topology::Open);
    app.click("Margin: one fewer|Find the predecessors").expect("None exists");
    app.0.state_mut().world = subject("breeder", Topology::Open);
    app.click("Find the predecessors").expect("too many to search");

    let mut app = Tester::lesson();
    app.click("A2|B2|C2|Backwards|Find the predecessors").expect("4×4 grid with dead edges");
    assert_eq!(app.click("Pattern 1: 3 cells").alive(""), "B1 B2 B3");
}

#[test]
fn two_drawn_grids_give_their_rules_or_a_contradiction() {
    let mut app = Tester::panel("block", Topology::Open);
    app.click("Which rule?|Before B2|After B2").expect("The nearest to Life is B3/S023.");
    assert_eq!(app.click("Use B3/S023").request(), Request::SetRule("B3/S023".parse().unwrap()));
    app.click("After A1")
        .expect("No rule fits")
        .expect("A1 is dead, has 1 live neighbour, and is born.");
    app.expect("B1 is dead, has 1 live neighbour, and stays dead.");
    assert_eq!(app.click("Fill in by B3/S23").expect("rules fit").alive("After"), "");
}

impl Tester {
    fn paste(&mut self, text: &str) -> &mut Self {
        self.0.input_mut().events.push(Event::Paste(text.to_owned()));
        self.0.run();
        self
    }

    fn follow(&mut self, link: &str) {
        use crate::store::lesson_link::{fragment_of, read};
        let (lesson, _) = read(fragment_of(link).unwrap()).unwrap();
        self.0.state_mut().deliveries.push(Delivery::Link(lesson));
        self.0.run();
    }

    /// The link that is shown under the QR code.
    fn link(&self) -> String {
        self.0.get_by_label_contains("#lesson1.").accesskit_node().value().unwrap()
    }

    fn type_address(&mut self, address: &str) -> &mut Self {
        self.0.get_by_role(eframe::egui::Role::TextInput).focus();
        self.0.run();
        self.paste(address)
    }
}

#[test]
fn a_shared_exercise_opens_in_its_tab_and_the_pupil_can_go_back_and_forth() {
    let mut teacher = Tester::lesson();
    teacher
        .click("A2|B2|C2|Born with 6|Predict|Your prediction B1|Share")
        .expect("Type the address");
    teacher.type_address("school").expect("starts with https://");
    teacher.paste(".test").press(Key::N).expect("QR code");
    let link = teacher.link();
    assert!(link.starts_with("https://school.test#lesson1.en.predict.B36-S23.0."), "{link}");
    assert_eq!(teacher.0.state().classroom.lesson().page_address, "school.test");

    let mut pupil = Tester::lesson();
    pupil.click("D4").follow(&link);
    let shown = |it: &Tester| ["Generation 0", "Your prediction"].map(|title| it.alive(title));
    assert_eq!(shown(&pupil), ["A2 B2 C2", ""]);
    pupil.click("Your prediction B3|My earlier work").expect("Rule B3/S23");
    assert_eq!(pupil.alive(""), "D4");
    pupil.click("My earlier work");
    assert_eq!(shown(&pupil), ["A2 B2 C2", "B3"]);
    pupil.click("My earlier work").follow(&link);
    assert_eq!(shown(&pupil), ["A2 B2 C2", "B3"], "a second scan keeps the guess");
    assert_eq!(pupil.0.state().classroom.lesson().earlier.len(), 1);
}

#[test]
fn the_saved_picture_is_the_qr_code_of_the_link_with_a_margin() {
    let mut app = Tester::lesson();
    app.0.state_mut().deliveries.push(Delivery::OwnAddress("https://school.test/life/".into()));
    let Request::SavePictures { pages, .. } = app.click("B2|Share|Save the QR code").request()
    else {
        panic!()
    };
    assert!(app.link().starts_with("https://school.test/life/#lesson1.en.observe."));
    let code = qrcodegen::QrCode::encode_text(&app.link(), qrcodegen::QrCodeEcc::Low).unwrap();
    assert_eq!(pages[0].width() as i32, 16 * (code.size() + 8));
    for (x, y, pixel) in pages[0].enumerate_pixels() {
        assert_eq!(pixel[0] == 0, code.get_module(x as i32 / 16 - 4, y as i32 / 16 - 4));
    }
}

#[test]
fn a_program_s_grids_are_pasted_or_drawn_and_its_first_mistake_is_explained() {
    let mut app = Tester::lesson();
    app.click("Check my program").expect("Paste two or more generations");
    app.paste("000\n111\n000").expect("There is only one grid");
    app.paste("010\n010\n010").expect("Every cell is right, from generation 0 to 1.");
    app.paste("Gen 4\n000\n111\n000\nGen 5\n010\n010\n010\nGen 6\n010\n111\n010");
    app.expect("Generation 6 is wrong in 2 cells. The first: B1 should be dead.");
    app.expect("B1 is alive and has 1 live neighbour, so it dies of isolation");
    assert_eq!(app.alive("Generation 5"), "B1 B2 B3");
    app.click("Remove the last").expect("Every cell is right, from generation 4 to 5.");
    app.click("Generation 5 A2|Generation 5 C2").expect("counts a cell among its own neighbours");
    app.click("Survives with 1").expect("Every cell is right");
    app.undo();
    assert_eq!(app.alive("Generation 5"), "B1 A2 B2 B3");
    let wide = ".".repeat(64) + "O";
    app.paste(&format!("{wide}\n{wide}\n\n{wide}\n{wide}")).expect("up to 64 × 64 cells");
}
