//! The twin, rules side by side, the census and the atlas.

use super::*;
use crate::atlas::Tile;
use crate::life::reference::evolve;
use crate::life::{Rect, named_rules};
use crate::view::Point;
use crate::viewer::lab::{AtlasDesk, Request};

/// A small window, whose frames are quick to draw.
fn showing(setup: Setup) -> Window {
    let mut window = Window::showing(setup);
    window.resize([720.0, 640.0]);
    window
}

fn companions(window: &mut Window) -> Vec<Pattern> {
    let ensemble = &mut window.workbench().session.player.companions.ensemble;
    ensemble.timelines().map(|it| it.world_mut().download().unwrap()).collect()
}

/// Takes a screenshot, and gives its pixels that have the colour of what is lit.
fn lit_pixels(window: &mut Window) -> Vec<(u32, u32)> {
    let (folder, colour) = (window.use_new_folder(), window.summary().look.highlight());
    window.press(&[Key::K]);
    window.workbench().io_tasks.finish();
    let image = image::open(folder.path().join("lifescope-1.png")).unwrap().into_rgb8();
    let is_lit = |pixel: &image::Rgb<u8>| (0..3).all(|i| pixel[i].abs_diff(colour[i]) < 25);
    image.enumerate_pixels().filter(|it| is_lit(it.2)).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn a_click_makes_a_twin_that_keeps_step_and_survives_the_device() {
    let block = pattern("OO/OO", 0, 0);
    let opening = Opening::Given(setup_of(block.clone(), TORUS).into());
    let mut window = Window::on(&Gpu::for_tests().apart(), opening, preferences(None));
    window.resize([720.0, 640.0]);
    window.clicks(&["Lab", "Toggle one cell in a twin"]);
    window.stroke(&[(2, 2)]);
    assert_eq!(window.cells(), block, "the world itself stays as it is");
    window.assert_says("1 cell differs");

    let twin = pattern("OO./OO./..O", 0, 0);
    let expected = |generations| {
        let after = evolve(Rule::LIFE, Edges::Torus, TORUS.grid().unwrap(), &twin, generations);
        format!("{} cells differ", after.symmetric_difference(&block).population())
    };
    window.press(&[Key::N, Key::N]);
    window.assert_says(&expected(2));
    window.lose_device(GpuError::Lost);
    window.press(&[Key::B]);
    window.assert_says(&expected(1));
    assert!(lit_pixels(&mut window).iter().any(|pixel| pixel.1 > 300));

    // The block alone would pause the world at once.
    window.press(&[Key::Space]);
    window.until(|window| window.generation() > 12);
    window.press(&[Key::Space]);
    window.click("End");
    assert!(window.summary().ensemble.is_empty() && lit_pixels(&mut window).is_empty());
}

fn rules_side_by_side_share_the_start_the_clock_and_every_stroke() {
    let size = Size::new(40, 30);
    let mut window = showing(soup_of(size));
    window.press(&[Key::T, Key::Num9]);
    window.enter("A rule to compare with", "B3/S9");
    assert!(window.summary().ensemble.is_empty());
    window.enter("A rule to compare with", "highlife");
    assert!(window.harness.ctx.text_edit_focused(), "the next rule can be typed at once");
    window.press(&[Key::Escape]);
    let maze = named_rules::find("maze").unwrap();
    window.run(Command::Lab(Request::Compare(maze, true)));
    assert_eq!(window.generation(), 0);

    // A stroke in the last pane.
    window.press(&[Key::Num9, Key::D]);
    window.run(Command::Point(Gesture::Hover(Some([630.0, 540.0].into()))));
    assert_ne!(window.summary().pane.unwrap().0.x, 0.0);
    window.stroke(&[(-2, 1), (2, 1)]);
    let first = window.cells();
    assert!((-2..=2).all(|x| first.cells().any(|cell| cell == (x, 1))));

    window.command(Command::SetSpeed(Speed::Max));
    window.press(&[Key::Space]);
    window.until(|window| window.generation() > 50);
    window.press(&[Key::Space]);
    let generation = window.generation();
    let under = |rule| evolve(rule, Edges::Torus, size.centred(), &first, generation);
    assert_eq!(window.cells(), under(Rule::LIFE));
    assert_eq!(companions(&mut window), [named_rules::find("highlife").unwrap(), maze].map(under));
}

on_fast_engines!(rules_side_by_side_share_the_start_the_clock_and_every_stroke);

#[test]
fn a_census_is_charted_and_a_click_lights_a_kind_or_flies_to_the_rarest() {
    let blocks = [(-15, -10), (-5, 8), (10, -10)].map(|(x, y)| drawn("OO/OO", x, y));
    let cells = blocks.into_iter().flatten().chain(drawn("OOO", 12, 9));
    let mut window = showing(setup_of(cells.collect(), TORUS));
    window.press_with(Modifiers::SHIFT, Key::N);
    window.wait_for("4 objects of 2 kinds");
    assert!(lit_pixels(&mut window).is_empty());
    window.press(&[Key::N]);
    window.click("Block: 3 · 75.0\u{a0}%");
    assert_eq!(window.generation(), 0, "it is back where the objects were counted");
    assert!(!lit_pixels(&mut window).is_empty());

    window.click("Fly to the rarest");
    assert!(Rect::between(12, 8, 15, 11).holds(window.player().camera.middle_cell()));
    window.press(&[Key::S]);
    assert!(!window.says("4 objects"), "the census was of another world");
}

#[test]
fn the_atlas_opens_the_rule_under_a_click_and_the_arrows_walk_by_one_digit() {
    let mut window = showing(setup_of(pattern(GLIDER, 0, 0), TORUS));
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::A);
    // The survey goes on for long, so the window never rests.
    window.wait_for("Life  B3/S23");
    window.until(|window| window.summary().lab.atlas.atlas().is_some_and(|it| it.done() > 0));
    let desk = &window.summary().lab.atlas;
    assert!(desk.camera.current().shows(AtlasDesk::map(), desk.window));
    window.harness.key_press(Key::N);
    window.command(Command::Lab(Request::Find(Tile::of(Rule::LIFE))));
    window.until(|window| !window.summary().lab.atlas.camera.is_moving());
    assert_eq!(window.generation(), 0, "the keys of the world must not reach it");

    let (tile, desk) = (Tile::of(Rule::LIFE).moved(2, -1), &window.summary().lab.atlas);
    let middle = Point::middle(Rect::of_cell(AtlasDesk::cell_of(tile)));
    let pixel = desk.camera.current().pixel_from_cell(middle, desk.window).as_vec2();
    window.harness.input_mut().events.extend(click_events(egui::pos2(pixel.x, pixel.y)));
    window.until(|window| window.summary().is_running && window.rule() == tile.rule().to_string());

    window.press(&[Key::ArrowDown]);
    let rule = window.summary().now.entry.rule;
    assert_eq!((rule.bits() ^ tile.rule().bits()).count_ones(), 1);
    window.click("Surprise me");
    window.until(|window| window.summary().now.entry.rule != rule);
    (0..3).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.cells(), pattern(GLIDER, 0, 0), "undo brings the world back");
}

#[test]
fn a_twin_says_that_it_ends_the_panes_and_gives_way_to_the_lights_of_a_census() {
    let mut window = showing(setup_of(pattern("OO/OO", -10, 8), TORUS));
    window.run(Command::Lab(Request::Compare(named_rules::find("maze").unwrap(), true)));
    window.press(&[Key::Z]);
    window.stroke(&[(10, 2)]);
    window.assert_says("so the other one has ended");
    window.press_with(Modifiers::SHIFT, Key::N);
    window.wait_for("1 object");
    window.click("Block: 1 · 100.0\u{a0}%");
    let lit = lit_pixels(&mut window);
    assert!(!lit.is_empty() && lit.iter().all(|pixel| pixel.0 < 360), "only the block is lit");
}
