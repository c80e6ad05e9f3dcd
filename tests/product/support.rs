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
