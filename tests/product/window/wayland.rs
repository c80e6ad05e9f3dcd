//! The window under headless Weston, which has a screen but no keyboard or pointer.

use std::fs::{self, File};

use super::*;
use crate::faulty_driver::FaultyDriver;

const SOCKET: &str = "wayland-test";

struct Weston {
    _compositor: Process,
    scratch: Scratch,
}

impl Weston {
    fn start() -> Self {
        let scratch = Scratch::new();
        let mut command = Command::new("weston");
        command.args([
            "--backend=headless-backend.so",
            "--use-pixman",
            "--no-config",
            "--idle-time=0",
        ]);
        // Only with --debug may a client take screenshots.
        command.args(["--debug", &format!("--socket={SOCKET}")]);
        command.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]);
        command
            .env("XDG_RUNTIME_DIR", scratch.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let compositor = Process(command.spawn().expect("weston is missing"));
        wait_for("the compositor", || scratch.path(SOCKET).exists().then_some(()));
        Self { _compositor: compositor, scratch }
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
#[ignore = "needs weston: scripts/test runs it"]
fn under_wayland_a_world_is_shown_runs_and_outlasts_its_device() {
    let weston = Weston::start();
    let world = "--size 700x450 --seed 3";
    let open = |options| weston.client(weston.scratch.command(&format!("{world} {options}")));
    let expected = middle(&recorded(&weston.scratch, world));
    let paused = Process(open("--paused --fullscreen").spawn().unwrap());
    wait_for("the soup", || is_alike(&weston.screen(), &expected).then_some(()));
    drop(paused);

    let mut command = open("--speed 5");
    let driver = FaultyDriver::under(&mut command, &weston.scratch);
    command.stderr(File::create(weston.scratch.path("said")).unwrap());
    let mut window = Process(command.spawn().unwrap());
    let expect_motion = || {
        let glow =
            |image: &RgbImage| image.pixels().filter(|p| p[0] > p[2].saturating_add(60)).count();
        let soup =
            || Some(weston.screen()).filter(|it| glow(it) > 3000 && !is_alike(it, &expected));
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
