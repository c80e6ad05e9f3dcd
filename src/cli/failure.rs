//! Turns an error into a message and an exit status, in one place.

use std::io::{self, Write};
use std::process::ExitCode;

/// An error that the user can mend by changing an argument or a file.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct BadInput(anyhow::Error);

/// The user pressed Ctrl+C. The text says what was kept.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub struct Interrupted(pub String);

/// Marks an error as the input's fault, which gives exit status 2.
pub fn bad_input(error: impl Into<anyhow::Error>) -> anyhow::Error {
    BadInput(error.into()).into()
}

/// Prints a line on standard error, and carries on if that is closed.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    let is_broken_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    if error.chain().any(is_broken_pipe) {
        // The reader has had enough, as with `| head`.
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        note(error);
        return ExitCode::from(130);
    }
    note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
