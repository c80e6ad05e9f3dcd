//! The real window, on a virtual desktop, driven by xdotool. What it shows is compared with what
//! `record` draws for the same world and camera.

mod faults;
mod flows;
mod wayland;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::RgbImage;
use image::imageops::crop_imm;

use crate::process::Process;
use crate::record::frame;
use crate::support::{Scratch, wait_for};

const WIDTH: u32 = 1400;
const HEIGHT: u32 = 900;

struct Desktop {
    display: String,
    window_manager: Process,
    _server: Process,
    scratch: Scratch,
}

impl Desktop {
    fn start() -> Self {
        let scratch = Scratch::new();
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nocursor",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            "-fbdir",
        ]);
        let mut server = Process::start(
            command.arg(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // Fullscreen and the keyboard's focus need a window manager. It starts in its home.
        let mut command = Command::new("openbox");
        command.args(["--sm-disable", "--startup", "touch ready"]).env("HOME", scratch.path(""));
        let window_manager = Process::start(
            command.env("DISPLAY", &display).stdout(Stdio::null()).stderr(Stdio::null()),
        );
        wait_for("the window manager", || scratch.path("ready").exists().then_some(()));
        Self { display, window_manager, _server: server, scratch }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.scratch.command(arguments);
        // The window's glow gets coarser on a busy machine, and could not be compared with a recording's.
        command.args(["--glow", "0"]);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        // The desktop around the tests is not to be kept awake.
        command.env("DBUS_SESSION_BUS_ADDRESS", "unix:path=none");
        command
    }

    fn open(&self, arguments: &str) -> Process {
        let process = Process::start(&mut self.command(arguments));
        self.expect_window();
        process
    }

    /// Waits until a window has the focus, and gives its id.
    fn expect_window(&self) -> String {
        wait_for("the window", || {
            self.xdotool("getactivewindow getwindowname").contains("Lifescope").then_some(())
        });
        // Keys that come while the focus is still on its way are lost.
        wait_for("the focus", || {
            self.xdotool("sleep 0.5 getwindowfocus getwindowname")
                .contains("Lifescope")
                .then_some(())
        });
        self.xdotool("getactivewindow").trim().to_owned()
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool is missing").stdout).unwrap()
    }

    fn xclip(&self) -> Command {
        let mut command = Command::new("xclip");
        command.args(["-selection", "clipboard"]).env("DISPLAY", &self.display);
        command
    }

    fn put_on_clipboard(&self, text: &str) {
        self.scratch.write("clipboard", text);
        let mut command = self.xclip();
        command.arg(self.scratch.path("clipboard")).stdout(Stdio::null()).stderr(Stdio::null());
        wait_for("xclip to hold the clipboard", || {
            assert!(command.status().expect("xclip is missing").success());
            (self.clipboard() == text).then_some(())
        });
    }

    fn clipboard(&self) -> String {
        String::from_utf8(self.xclip().arg("-o").output().unwrap().stdout).unwrap()
    }

    /// What a key puts on the clipboard.
    fn copied_by(&self, key: &str) -> String {
        self.put_on_clipboard("nothing");
        wait_for("the clipboard", || {
            self.xdotool(&format!("key {key} sleep 0.5"));
            Some(self.clipboard()).filter(|text| text.len() > 10)
        })
    }

    /// Waits until the world, as RLE, is this one.
    fn expect_rle(&self, rle: &str) {
        wait_for(&format!("the world to be {rle:?}"), || {
            (self.copied_by("shift+c") == rle).then_some(())
        });
    }

    fn close(&self, mut window: Process) {
        self.xdotool("key alt+F4");
        assert_eq!(window.exit_code(), Some(0));
    }

    /// Xvfb keeps its screen in a file, as rows of BGRX pixels after a header.
    fn screen(&self) -> RgbImage {
        let bytes = std::fs::read(self.scratch.path("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - (4 * WIDTH * HEIGHT) as usize..].chunks(4);
        RgbImage::from_vec(WIDTH, HEIGHT, pixels.flat_map(|p| [p[2], p[1], p[0]]).collect())
            .unwrap()
    }

    /// Waits until the screen, clear of the panels, shows one of these recordings.
    fn expect(&self, recordings: &[String]) {
        let frames: Vec<_> = recordings
            .iter()
            .map(|arguments| middle(&recorded(&self.scratch, arguments)))
            .collect();
        wait_for(&format!("the screen to show {recordings:?}"), || {
            let screen = middle(&self.screen());
            frames.iter().any(|frame| is_alike(frame, &screen)).then_some(())
        });
    }
}

fn recorded(scratch: &Scratch, arguments: &str) -> RgbImage {
    scratch.stdout(&format!(
        "record {arguments} --glow 0 --frames 1 --resolution {WIDTH}x{HEIGHT} --force -o out"
    ));
    frame(scratch, "out", 0)
}

fn middle(screen: &RgbImage) -> RgbImage {
    crop_imm(screen, 350, 250, 700, 400).to_image()
}

/// One wrong cell differs by far more.
fn is_alike(a: &RgbImage, b: &RgbImage) -> bool {
    a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) <= 12)
}
