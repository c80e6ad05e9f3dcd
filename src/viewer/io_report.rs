//! The results of I/O tasks, which each platform's `IoTasks` runs in the background.

use std::io;
use std::path::PathBuf;

use super::notices::Notice;
use super::{Intent, wording};
use crate::formats::{self, PatternFile};
use crate::locale::{Phrase, phrase};
use crate::store::Drawings;
use crate::world::timeline::Moment;

pub enum IoReport {
    Notice(Notice),
    /// A pattern, or why it could not be read.
    Read(Result<Box<PatternFile>, Phrase>, Intent),
    /// The file that holds the cells of a moment, with their rule, grid and generation.
    Saved(Moment, PathBuf),
    /// The file that was chosen in a dialog. `None` if the desktop cannot show dialogs.
    Chosen(Dialog, Option<PathBuf>),
    Drawings(Drawings),
    /// The machine has been checked. Says whether any check failed.
    Examined {
        has_failures: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Open,
    Save,
}

impl IoReport {
    pub fn info(phrase: Phrase) -> Self {
        Self::Notice(Notice::Info(phrase))
    }

    pub fn warn(phrase: Phrase) -> Self {
        Self::Notice(Notice::Warning(phrase))
    }

    /// Reads a pattern. `name` is that of its file, for error messages, or `None` for pasted text.
    pub fn of_reading(
        name: Option<String>,
        source: io::Result<impl io::Read>,
        intent: Intent,
    ) -> Self {
        let cause = match source.map(formats::read) {
            Ok(Ok(file)) => match file.rule_to_run(None) {
                Ok(_) => return Self::Read(Ok(Box::new(file)), intent),
                Err(cause) => wording::read_error(&cause.at(0)),
            },
            Ok(Err(error)) => wording::read_error(&error),
            Err(error) => wording::io_error(&error),
        };
        let origin = name.map_or(phrase!("the-pasted-text"), |name| phrase!("as-is", text = name));
        Self::Read(Err(phrase!("cannot-read", origin, cause)), intent)
    }
}
