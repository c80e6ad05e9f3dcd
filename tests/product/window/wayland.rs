//! The window under headless Weston, which has a screen but no keyboard or pointer.

use std::fs::{self, File};

use super::*;
use crate::faulty_driver::FaultyDriver;

const SOCKET: &str = "wayland-test";

/// Glowing and calm cells on a dark ground, unlike Weston's wallpaper.
fn is_soup(image: &RgbImage) -> bool {
    let count = |test: fn(&&image::Rgb<u8>) -> bool| image.pixels().filter(test).count();
    count(|p| p[0] > p[2].saturating_add(60)) > 3000
        && count(|p| p[2] > p[0].saturating_add(30)) > 300
        && count(|p| p.0.iter().all(|&light| light < 40)) > 30_000
}

struct Weston {
    compositor: Process,
    scratch: Scratch,
}

impl Weston {
    fn start() -> Self {
        let scratch = Scratch::new();
        let mut command = Command::new("weston");
        // With --use-pixman, Weston 10 now and then crashes over a window that changes its size.
        command.args(["--backend=headless-backend.so", "--use-gl", "--no-config", "--idle-time=0"]);
        // Only with --debug may a client take screenshots.
        command.args(["--debug", &format!("--socket={SOCKET}")]);
        command.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]);
        command
            .env("XDG_RUNTIME_DIR", scratch.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let compositor = Process::start(&mut command);
        wait_for("the compositor", || scratch.path(SOCKET).exists().then_some(()));
        Self { compositor, scratch }
    }

    fn client(&self, mut command: Command) -> Command {
        command.env("XDG_RUNTIME_DIR", self.scratch.path("")).env("WAYLAND_DISPLAY", SOCKET);
        command.env("DBUS_SESSION_BUS_ADDRESS", "unix:path=none");
        command
    }

    fn screen(&self) -> RgbImage {
        let folder = tempfile::tempdir().unwrap();
        let mut command = self.client(Command::new("weston-screenshooter"));
        command.current_dir(&folder).env("XDG_PICTURES_DIR", folder.path());
        assert!(command.status().unwrap().success());
        let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
        middle(&image::open(file.path()).unwrap().into_rgb8())
    }
}

#[test]
#[ignore = "needs weston and Mesa's EGL: scripts/test runs it"]
fn under_wayland_a_world_is_shown_runs_and_outlasts_its_device() {
    let weston = Weston::start();
    let world = "--size 700x450 --seed 3";
    let open =
        |options| weston.client(weston.scratch.command(&format!("{world} --glow 0 {options}")));
    let expected = middle(&recorded(&weston.scratch, world));
    let paused = Process::start(&mut open("--paused --fullscreen"));
    wait_for("the soup", || is_alike(&weston.screen(), &expected).then_some(()));
    drop(paused);

    let mut command = open("--speed 5");
    let driver = FaultyDriver::under(&mut command, &weston.scratch);
    command.stderr(File::create(weston.scratch.path("said")).unwrap());
    let mut window = Process::start(&mut command);
    let expect_motion = || {
        let soup = || Some(weston.screen()).filter(|it| is_soup(it) && !is_alike(it, &expected));
        let first = wait_for("a soup", soup);
        wait_for("the soup to move", || soup().filter(|next| !is_alike(next, &first)));
    };
    expect_motion();
    driver.fail("lost", "vkQueueSubmit", 0);
    wait_for("a new device", || {
        weston.scratch.read("said").contains("Going on with").then_some(())
    });
    expect_motion();
    assert!(window.0.try_wait().unwrap().is_none());
    assert!(!weston.scratch.read("said").contains("panicked"));
}

#[test]
#[ignore = "needs weston and Mesa's EGL: scripts/test runs it"]
fn a_window_whose_compositor_dies_saves_its_world_and_says_so() {
    let mut weston = Weston::start();
    let world = "--size 700x450 --seed 3";
    let mut command = weston.client(weston.scratch.command(&format!("{world} --fullscreen")));
    command.stderr(File::create(weston.scratch.path("said")).unwrap());
    let mut window = Process::start(&mut command);
    wait_for("a soup", || is_soup(&weston.screen()).then_some(()));
    weston.compositor.0.kill().unwrap();
    let code = window.exit_code();
    let said = weston.scratch.read("said");
    assert!(code == Some(1) && said.contains("error: ") && !said.contains("panicked"), "{said}");
    let mut saved = fs::read_dir(weston.scratch.path("data")).unwrap().flatten();
    assert!(saved.any(|file| file.file_name().to_string_lossy().ends_with("watched.json.gz")));
}
