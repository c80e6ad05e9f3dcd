//! All that the commands print: results on standard output, and the rest on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::failure::cannot_write;
use crate::formats::is_unprintable;

/// Standard output, whose errors say that it is that.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(|error| cannot_write("standard output", &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(|error| cannot_write("standard output", &error))
    }
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(Stdout, "{}", serde_json::to_string_pretty(value)?)?)
}

/// The text with escapes such as `\u{1b}` for what a terminal would obey. A file's name may hold
/// anything.
pub fn escaped(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        match is_unprintable(character) {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
    }
    line
}

/// Prints one line on standard error, and carries on if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", escaped(message));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A progress bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = match length {
        Some(_) => {
            format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:1}}, {{eta}} left")
        }
        None => format!("{{human_pos}} {unit}, {{per_sec:1}}"),
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
