//! The device fails under the window, and the window is minimised, crushed and resized.

use std::fs::File;

use super::*;
use crate::faulty_driver::FaultyDriver;

const SOUP: &str = "--size 700x450 --seed 3";

impl Desktop {
    /// What the program says goes to the file `said`.
    fn open_on_faulty_driver(&self, arguments: &str) -> (Process, FaultyDriver) {
        let mut command = self.command(arguments);
        let driver = FaultyDriver::under(&mut command, &self.scratch);
        command.stderr(File::create(self.scratch.path("said")).unwrap());
        let process = Process::start(&mut command);
        self.expect_window();
        (process, driver)
    }

    /// Waits until the window has been opened again so many times.
    fn expect_revivals(&self, count: usize) {
        wait_for("a new device", || {
            // A paused window asks nothing of its driver.
            self.xdotool("mousemove 700 400 mousemove 702 400");
            let said = self.scratch.read("said");
            assert!(!said.contains("panicked") && !said.contains("error"), "{said}");
            (said.matches("Going on with").count() >= count).then_some(())
        });
        self.expect_window();
    }

    fn generation(&self) -> u64 {
        let rle = self.copied_by("shift+c");
        rle.split_once("Gen=").unwrap().1.lines().next().unwrap().parse().unwrap()
    }

    /// Pauses, and compares the cells with the reference engine's.
    fn expect_true_run(&self, world: &str, least: u64) {
        wait_for("the world to run on", || (self.generation() > least).then_some(()));
        self.xdotool("key space sleep 0.5");
        wait_for("the cells of the reference engine", || {
            let run = format!("run {world} --generations {} --engine reference", self.generation());
            let cells = |rle: String| rle.split_once("x = ").unwrap().1.to_owned();
            let expected = cells(self.scratch.stdout(&format!("{run} --output -")));
            (cells(self.copied_by("shift+c")) == expected).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_window_that_loses_its_device_comes_back_as_it_was() {
    let desktop = Desktop::start();
    let (window, driver) =
        desktop.open_on_faulty_driver(&format!("{SOUP} --paused --fullscreen --engine gpu"));
    desktop.xdotool("key t");
    desktop.expect(&[format!("{SOUP} --start 10")]);
    let faults =
        [("lost", "vkQueueSubmit"), ("lost", "vkQueuePresentKHR"), ("full", "vkCreateBuffer")];
    for (count, (fault, function)) in (1..).zip(faults) {
        driver.fail(fault, function, 0);
        desktop.expect_revivals(count);
        assert!(driver.has_struck());
        desktop.xdotool("key n");
        desktop.expect(&[format!("{SOUP} --start {}", 10 + count)]);
    }
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_running_world_runs_on_in_the_same_place_and_its_recording_is_kept() {
    let desktop = Desktop::start();
    let world = "--size 90x60 --seed 1 --density 25% --rule B2/S";
    let (window, driver) = desktop.open_on_faulty_driver(&format!("{world} --speed 10"));
    // Held still, the program gets the new size and the key in one frame, as on a busy machine.
    window.signal(libc::SIGSTOP);
    desktop.xdotool("getactivewindow windowsize --sync 800 600 windowmove --sync 200 100 key v");
    window.signal(libc::SIGCONT);
    let place = || {
        desktop.xdotool("getactivewindow getwindowgeometry").split_once('\n').unwrap().1.to_owned()
    };
    let first = "lifescope-recording-1/frame_000001.png";
    wait_for("two frames", || desktop.scratch.path(first).exists().then_some(()));
    let (before, reached) = (place(), desktop.generation());
    for (count, function) in (1..).zip(["vkGetSemaphoreCounterValue", "vkAcquireNextImageKHR"]) {
        driver.fail("lost", function, 3);
        desktop.expect_revivals(count);
    }
    desktop.expect_true_run(world, reached);
    assert_eq!(place(), before);
    assert_eq!(frame(&desktop.scratch, "lifescope-recording-1", 1).dimensions(), (800, 600));
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn with_no_device_to_go_on_with_the_world_is_saved_and_the_error_is_clear() {
    for fault in ["gone", "doomed"] {
        let desktop = Desktop::start();
        let (mut window, driver) = desktop.open_on_faulty_driver("glider --size 20 --paused");
        desktop.xdotool("key t");
        wait_for("ten generations", || (desktop.generation() == 10).then_some(()));
        let rle = desktop.copied_by("shift+c");
        driver.fail(fault, "vkQueueSubmit", 0);
        let status = wait_for("the program to end", || {
            desktop.xdotool("mousemove 700 400 mousemove 702 400");
            window.0.try_wait().unwrap()
        });
        let said = desktop.scratch.read("said");
        assert_eq!(status.code(), Some(1), "{said}");
        assert!(
            said.contains("error: the graphics device was lost") && !said.contains("panicked"),
            "{said}"
        );
        let _window = desktop.open("");
        desktop.expect_rle(&rle);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and Mesa's EGL: scripts/test runs it"]
fn an_adapter_that_stays_away_gives_way_to_another() {
    let desktop = Desktop::start();
    let mut command = desktop.command(&format!("{SOUP} --paused --fullscreen"));
    let driver = FaultyDriver::under(&mut command, &desktop.scratch);
    command.env_remove("WGPU_BACKEND").stderr(File::create(desktop.scratch.path("said")).unwrap());
    let window = Process::start(&mut command);
    desktop.expect(&[SOUP.to_owned()]);
    driver.fail("gone", "vkQueueSubmit", 0);
    desktop.expect_revivals(1);
    desktop.xdotool("key n");
    desktop.expect(&[format!("{SOUP} --start 1")]);
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and Mesa's EGL: scripts/test runs it"]
fn an_adapter_that_cannot_draw_in_the_window_gives_way_to_another() {
    for function in ["vkCreateSwapchainKHR", "vkQueuePresentKHR"] {
        let desktop = Desktop::start();
        let mut command = desktop.command("glider --size 20 --paused");
        FaultyDriver::under(&mut command, &desktop.scratch).fail("doomed", function, 0);
        command
            .env_remove("WGPU_BACKEND")
            .stderr(File::create(desktop.scratch.path("said")).unwrap());
        let window = Process::start(&mut command);
        wait_for("OpenGL to take over", || {
            desktop.xdotool("mousemove 700 400 mousemove 702 400");
            desktop.scratch.read("said").contains(" on gl").then_some(())
        });
        desktop.expect_window();
        desktop.xdotool("key t");
        wait_for("ten generations", || (desktop.generation() == 10).then_some(()));
        desktop.close(window);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_window_is_minimised_resized_rapidly_and_shrunk_to_a_pixel() {
    let mut desktop = Desktop::start();
    let world = "--size 90x60 --seed 1 --density 25% --rule B2/S";
    let (mut window, _driver) = desktop.open_on_faulty_driver(&format!("{world} --speed 10"));
    let id = desktop.expect_window();

    let before = desktop.generation();
    desktop.xdotool(&format!("windowminimize --sync {id} sleep 2 windowactivate --sync {id}"));
    desktop.expect_window();
    wait_for("the world to run", || (desktop.generation() > before).then_some(()));

    let mut rng = fastrand::Rng::with_seed(1);
    let mut shake = |desktop: &Desktop, least: u32| {
        let mut resize =
            || format!("windowsize {id} {} {}", rng.u32(least..WIDTH), rng.u32(least..HEIGHT));
        desktop.xdotool(&[(); 150].map(|()| resize()).join(" sleep 0.01 "));
    };
    shake(&desktop, 360);
    // With no window manager, nothing holds a window to its least size.
    _ = (desktop.window_manager.0.kill(), desktop.window_manager.0.wait());
    shake(&desktop, 1);
    for size in ["1 1", "1 800", "1300 1", "30 30", "1 1"] {
        desktop.xdotool(&format!("windowsize --sync {id} {size} sleep 0.4"));
        let geometry = desktop.xdotool(&format!("getwindowgeometry {id}"));
        assert!(geometry.contains(&size.replace(' ', "x")), "{geometry}");
    }
    desktop.xdotool(&format!("windowsize --sync {id} 900 700 windowfocus --sync {id} sleep 0.5"));
    desktop.expect_true_run(world, before);
    assert!(window.0.try_wait().unwrap().is_none());
    assert_eq!(desktop.scratch.read("said"), "", "no device may have failed over it");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_window_that_is_told_to_end_saves_its_world_first() {
    let desktop = Desktop::start();
    let mut window = desktop.open("glider --size 20 --paused");
    desktop.xdotool("key t");
    wait_for("ten generations", || (desktop.generation() == 10).then_some(()));
    let rle = desktop.copied_by("shift+c");
    window.signal(libc::SIGTERM);
    assert_eq!(window.exit_code(), Some(130));
    let _window = desktop.open("");
    desktop.expect_rle(&rle);
}
