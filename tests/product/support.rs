//! Runs the program and its oracle in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A folder that is removed when the test ends, and the working directory of what it runs.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with these space-separated arguments, and no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("LIFESCOPE_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command.env("LIFESCOPE_DATA_DIR", self.path("data")).env("LANGUAGE", "en");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the program, which must succeed, and gives its standard output.
    pub fn stdout(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).output().unwrap(), arguments)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }

    /// `run` on the shader, with a check that it was the shader that ran.
    pub fn run_on_gpu(&self, arguments: &str) -> Value {
        let report = self.json(&format!("run {arguments} --engine gpu"));
        assert!(report["engine"] == "gpu" && report["adapter"].is_string(), "{report}");
        report
    }

    /// The live cells of an RLE file, moved so that the least x and y are 0.
    pub fn cells(&self, name: &str) -> Vec<(u32, u32)> {
        let text = self.read(name);
        let body = text.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars);
        let (mut cells, mut x, mut y, mut digits) = (Vec::new(), 0, 0, String::new());
        for symbol in body {
            if symbol.is_ascii_digit() {
                digits.push(symbol);
                continue;
            }
            let count = std::mem::take(&mut digits).parse().unwrap_or(1);
            cells.extend((x..x + count).filter(|_| symbol == 'o').map(|x| (x, y)));
            (x, y) = if symbol == '$' { (0, y + count) } else { (x + count, y) };
        }
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        cells.iter().map(|&(x, y)| (x - left, y - cells[0].1)).collect()
    }

    /// Checks that the program ends with status 2 and a message that holds all these words.
    pub fn assert_refused(&self, arguments: &str, words: &[&str]) {
        assert_fails(&mut self.command(arguments), 2, words);
    }

    /// Runs Golly's `bgolly`, which must succeed, and gives its standard output.
    pub fn bgolly(&self, arguments: &str) -> String {
        let mut command = Command::new("bgolly");
        let output = command.args(arguments.split_whitespace()).current_dir(self.0.path()).output();
        succeeded(output.expect("bgolly is missing: scripts/test installs it"), arguments)
    }
}

/// The commands that `--help` lists.
pub fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.stdout("-h");
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names =
        Vec::from_iter(names.filter(|name| !["", "help"].contains(name)).map(str::to_owned));
    assert!(names.len() >= 15, "{help}");
    names
}

fn succeeded(output: Output, arguments: &str) -> String {
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn assert_fails(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(output.stdout.is_empty() && !message.contains("panicked"), "{command:?}: {message}");
    for word in words {
        assert!(message.contains(word), "{command:?} should mention {word:?}: {message}");
    }
}

/// Polls until there is a value. The limit is only there to end a test that has failed.
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = std::time::Instant::now();
    while started.elapsed().as_secs() < 90 {
        if let Some(value) = probe() {
            return value;
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    panic!("gave up waiting for {what}");
}
