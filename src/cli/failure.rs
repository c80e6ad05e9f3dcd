//! Turns an error into a message and an exit status, in one place.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use super::remedy::{remedy, with_remedy};
use super::terminal::note;
use crate::disk::explain;
use crate::start::Conflict;

/// An error that the user can mend by changing an argument or a file.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct BadInput(anyhow::Error);

/// Ctrl+C was pressed, or another signal asked for an end. The text says what was kept.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub struct Interrupted(pub String);

/// Marks an error as the input's fault, which gives exit status 2.
pub fn bad_input(error: impl Into<anyhow::Error>) -> anyhow::Error {
    BadInput(error.into()).into()
}

/// Options that make no world, spelled as on the command line.
pub fn conflicting(conflict: Conflict) -> anyhow::Error {
    bad_input(anyhow::Error::msg(conflict.spelled(|name, value| match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    })))
}

pub fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
}

/// An error of the same kind, which names the place and a remedy.
pub fn cannot_write(place: impl Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {place}: {}", explain(error)))
}

/// The error for a place that is checked before any work. It is the input's fault, unless the disk
/// is full.
pub fn bad_place(place: impl Display, error: &io::Error) -> anyhow::Error {
    match cannot_write(place, error) {
        full if matches!(
            full.kind(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
        ) =>
        {
            full.into()
        }
        other => bad_input(other),
    }
}

/// Whether the reader has had enough, as with `| head`. That is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// The error with its causes, and the remedy for the first of them that has one.
pub fn message(error: &anyhow::Error) -> String {
    with_remedy(format!("{error:#}"), first_remedy(error))
}

fn first_remedy(error: &anyhow::Error) -> Option<String> {
    error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(BadInput(inner)) => first_remedy(inner),
        None => remedy(cause),
    })
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        note(error);
        return ExitCode::from(130);
    }
    note(format_args!("error: {}", message(error)));
    #[cfg(windows)]
    super::console::show_if_absent(&message(error));
    ExitCode::from(if is_bad_input(error) { 2 } else { 1 })
}
