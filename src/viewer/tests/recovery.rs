//! What the window keeps when it moves to a new device. `tests/product/window/faults.rs` has the
//! driver really fail.

use super::*;
use crate::world::timeline::replay;

fn on_its_own_device(setup: Setup) -> Window {
    Window::on(&Gpu::for_tests().apart(), Opening::Given(setup.into()), preferences(None))
}

fn back_up(window: &mut Window) {
    window.workbench().back_up_now();
    window.settle();
}

fn edits_undo_and_the_view_outlast_the_device() {
    let mut window = on_its_own_device(soup_of(Size::new(40, 30)));
    window.press(&[Key::T, Key::D]);
    let undrawn = window.cells();
    window.stroke(&[(-5, 0), (5, 0)]);
    window.press(&[Key::N, Key::C]);
    let (cells, view) = (window.cells(), window.summary().view);

    window.lose_device(GpuError::Lost);
    window.settle();
    window.assert_says("The graphics device stopped");
    assert_eq!((window.generation(), window.cells(), window.summary().view), (11, cells, view));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((window.generation(), window.cells()), (10, undrawn));
}

#[test]
fn the_way_back_begins_at_the_last_backup() {
    let mut window = on_its_own_device(soup_of(Size::new(40, 30)));
    window.run(Command::GoTo(600));
    back_up(&mut window);
    window.press(&[Key::T]);
    let cells = window.cells();

    window.lose_device(GpuError::OutOfMemory);
    assert_eq!(window.player().timeline.seek_start(), Some(600));
    window.settle();
    window.assert_says("ran out of memory");
    assert_eq!((window.generation(), window.cells()), (610, cells));
}

#[test]
fn a_backup_of_an_undone_stroke_gives_way_to_a_new_one() {
    let mut window = on_its_own_device(soup_of(Size::new(40, 30)));
    window.command(Command::GoTo(600));
    window.press(&[Key::D]);
    window.stroke(&[(-5, 0), (5, 0)]);
    back_up(&mut window);
    window.press_with(Modifiers::COMMAND, Key::Z);
    back_up(&mut window);

    window.lose_device(GpuError::Lost);
    assert_eq!(window.player().timeline.seek_start(), Some(600));
}

fn a_running_world_runs_on() {
    let mut window = on_its_own_device(setup_of(pattern(GLIDER, 0, 0), OPEN));
    window.command(Command::Do(Action::ToggleRunning));
    window.until(|window| window.generation() > 5);
    let reached = window.generation();
    window.lose_device(GpuError::Lost);
    window.until(|window| window.generation() > reached + 5);
    window.press(&[Key::Space]);
    assert_eq!(window.cells(), replay(&window.summary().now));
}

fn a_grid_that_the_device_fails_over_is_undone() {
    let mut window = on_its_own_device(soup_of(Size::new(40, 30)));
    let cells = window.cells();
    window.command(Command::SetTopology(Topology::Torus(Size::square(900))));
    window.lose_device(GpuError::OutOfMemory);
    window.settle();
    window.assert_says("no room for a 900");
    assert_eq!((window.topology(), window.cells()), (TORUS, cells));
}

on_fast_engines!(
    edits_undo_and_the_view_outlast_the_device,
    a_running_world_runs_on,
    a_grid_that_the_device_fails_over_is_undone,
);
