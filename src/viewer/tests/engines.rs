//! Choosing the engine, and moving a world from one to the other.

use super::*;
use crate::world::timeline::replay;

fn engine(window: &Window) -> &'static str {
    window.summary().engine.name()
}

fn choosing(engine: EngineChoice) -> Preferences {
    let usual = preferences(None);
    Preferences { settings: Settings { engine, ..usual.settings }, ..usual }
}

#[test]
fn auto_takes_the_gpu_only_on_hardware_that_computes() {
    let (own, other) = (Gpu::for_tests(), Gpu::for_tests().as_other_kind());
    let (software, hardware) = if own.is_software() { (&own, &other) } else { (&other, &own) };
    let drawing_only = &own.without_compute();
    let engines = [software, hardware, drawing_only]
        .map(|gpu| EngineChoice::ALL.map(|it| it.1.on(gpu).name()));
    assert_eq!(engines, [["cpu", "gpu", "cpu", "cpu"], ["gpu", "gpu", "cpu", "gpu"], ["cpu"; 4]]);
}

#[test]
fn a_world_changes_its_engine_with_its_history_and_the_status_bar_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::start(folder.path(), Some(soup_of(Size::new(40, 30))));
    window.press(&[Key::T, Key::D]);
    let undrawn = window.cells();
    window.stroke(&[(-5, 0), (5, 0)]);
    window.press(&[Key::N]);
    let cells = window.cells();
    window.assert_says("GPU · ");
    window.clicks(&["World", "CPU"]);
    window.assert_says("CPU · ");
    assert_eq!((engine(&window), window.generation(), window.cells()), ("cpu", 11, cells));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((window.generation(), window.cells()), (10, undrawn));

    window.press(&[Key::Space]);
    window.click("GPU");
    window.until(|window| window.generation() > 30);
    window.press(&[Key::Space]);
    assert_eq!((engine(&window), window.cells()), ("gpu", replay(&window.summary().now)));
    window.click("CPU");
    window.close();
    assert_eq!(StateStore::at(folder.path()).settings(&mut Vec::new()).engine, EngineChoice::Cpu);
}

#[test]
fn a_long_run_is_carried_over_and_not_computed_again() {
    let opening = Opening::Given(setup_of(pattern(GLIDER, 0, 0), TORUS).into());
    let mut window = Window::open(opening, choosing(EngineChoice::Cpu));
    window.run(Command::GoTo(100_000));
    let cells = window.cells();
    window.command(Command::SetEngine(EngineChoice::Gpu));
    window.until(|window| engine(window) == "gpu");
    assert!(window.player().timeline.seek_start().is_none_or(|from| from == 100_000));
    window.settle();
    assert_eq!((window.generation(), window.cells()), (100_000, cells));
}

#[test]
fn a_cancelled_change_of_engine_leaves_the_world_as_it_was() {
    let opening = Opening::Given(setup_of(pattern(GLIDER, 0, 0), TORUS).into());
    let mut window = Window::open(opening, choosing(EngineChoice::Cpu));
    window.run(Command::GoTo(60_000));
    window.press(&[Key::D]);
    window.stroke(&[(-5, 0), (5, 0)]);
    let cells = window.cells();
    window.command(Command::SetEngine(EngineChoice::Gpu));
    window.until(|window| engine(window) == "gpu" && window.generation() > 0);
    window.press(&[Key::Escape]);
    assert_eq!((engine(&window), window.generation(), window.cells()), ("cpu", 60_000, cells));
}

#[test]
fn a_recording_goes_on_at_once_on_another_engine() {
    let mut window = Window::glider();
    let _folder = window.use_new_folder();
    window.workbench().session.player.add_age(std::time::Duration::from_secs(3600));
    window.press(&[Key::V, Key::N]);
    window.run(Command::SetEngine(EngineChoice::Cpu));
    let frames = window.summary().recorded;
    window.press(&[Key::N]);
    assert!(frames.is_some() && window.summary().recorded > frames);
}

#[test]
fn a_change_of_engine_leaves_behind_the_cells_that_a_driver_got_wrong() {
    // It spoils only a torus that is narrower than the halo, which no self-test has.
    let gpu = Gpu::for_tests().tampered(|_, source| source.replace("* grid.repeat;", ";"));
    let setup = Setup { rule: "B1357/S1357".parse().unwrap(), ..soup_of(Size::new(7, 30)) };
    let mut window = Window::on(&gpu, Opening::Given(setup.into()), preferences(None));
    window.press(&[Key::T]);
    window.workbench().back_up_now();
    window.settle();
    let right = replay(&window.summary().now);
    assert_ne!(window.cells(), right);
    window.run(Command::SetEngine(EngineChoice::Cpu));
    assert_eq!(window.cells(), right);
}

#[test]
fn a_driver_that_gets_every_kernel_wrong_gives_way_to_the_cpu() {
    let mut gpu = Gpu::for_tests().tampered(|_, source| {
        source.replace("differ(rows[0], rows[1])", "either(rows[0], rows[1])")
    });
    gpu.on_warning = |_| {};
    let mut window =
        Window::on(&gpu, Opening::Given(soup_of(Size::new(40, 30)).into()), preferences(None));
    window.wait_for("the CPU engine has taken over");
    window.press(&[Key::T]);
    assert_eq!((engine(&window), window.generation()), ("cpu", 10));
    assert_eq!(window.cells(), replay(&window.summary().now));
}

#[test]
fn a_grid_that_the_device_could_not_draw_is_refused_on_the_cpu_too() {
    let mut window =
        Window::open(Opening::Given(soup_of(Size::square(9)).into()), choosing(EngineChoice::Cpu));
    let too_long = crate::gpu::Grid::max_side(window.gpu()) + 1;
    window.run(Command::SetTopology(Topology::Torus(Size::new(too_long, 8))));
    window.assert_says("too big for this engine");
}

#[test]
fn a_world_that_the_other_engine_cannot_hold_stays_where_it_is() {
    // A software adapter takes no grid of more than 4 GiB. The CPU touches only the glider's part.
    let own = Gpu::for_tests();
    let software = if own.is_software() { own } else { own.as_other_kind() };
    let setup = setup_of(pattern(GLIDER, 0, 0), Topology::Torus(Size::square(132_000)));
    let mut window =
        Window::opening(&software, Opening::Given(setup.into()), choosing(EngineChoice::Cpu));
    window.command(Command::SetEngine(EngineChoice::Gpu));
    window.wait_for("more memory than is free");
    window.until(|window| window.summary().count.is_some());
    assert_eq!(
        (window.summary().settings.engine, window.cells()),
        (EngineChoice::Cpu, pattern(GLIDER, 0, 0))
    );
}

#[test]
fn the_cpu_engine_keeps_its_cells_when_the_device_fails() {
    let opening = Opening::Given(soup_of(Size::new(40, 30)).into());
    let mut window = Window::on(&Gpu::for_tests().apart(), opening, choosing(EngineChoice::Cpu));
    window.run(Command::GoTo(600));
    window.lose_device(GpuError::Lost);
    assert!(window.player().timeline.is_settled() && window.generation() == 600);
    window.press(&[Key::T]);
    assert_eq!(window.cells(), replay(&window.summary().now));
}

#[test]
fn a_device_with_no_compute_shaders_draws_what_the_cpu_computes() {
    let opening = Opening::Given(soup_of(Size::new(300, 200)).into());
    let mut window =
        Window::on(&Gpu::for_tests().without_compute(), opening, choosing(EngineChoice::Gpu));
    window.press(&[Key::T]);
    assert_eq!((engine(&window), window.cells()), ("cpu", replay(&window.summary().now)));
    window.click("World");
    window.assert_says("can only draw");
}
