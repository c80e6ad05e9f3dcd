//! The results of I/O tasks, which each platform's `IoTasks` runs in the background.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::notices::Notice;
use super::{Intent, wording};
use crate::film::{Script, is_toml};
use crate::formats::{self, PatternFile};
use crate::locale::{Phrase, phrase};
use crate::start::Picture;
use crate::store::Drawings;
use crate::world::timeline::Moment;

pub enum IoReport {
    Notice(Notice),
    /// What a file or a pasted text holds, or why it could not be read.
    Read(Result<Opened, Phrase>, Intent),
    /// An export has ended. It has a path if it has left a film on the disk.
    Exported(Option<PathBuf>),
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

pub enum Opened {
    Pattern(Box<PatternFile>),
    Picture(Picture),
    Film(PathBuf, Script),
    Text(String),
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

    /// Reads a pattern, an image or a film. `path` is that of its file, or `None` for pasted text.
    pub fn of_reading(path: Option<&Path>, source: io::Result<impl Read>, intent: Intent) -> Self {
        let source = source.map_err(|error| wording::io_error(&error));
        let origin = path.map_or(phrase!("the-pasted-text"), |text| phrase!("as-is", text));
        let opened = source.and_then(|source| match intent {
            Intent::Generations => formats::read_printout(source)
                .map(Opened::Text)
                .map_err(|error| wording::read_error(&error)),
            _ => open(path, BufReader::new(source)),
        });
        Self::Read(opened.map_err(|cause| phrase!("cannot-read", origin, cause)), intent)
    }
}

fn open(path: Option<&Path>, mut source: impl BufRead) -> Result<Opened, Phrase> {
    if let Some(path) = path.filter(|path| is_toml(path)) {
        let script = Script::read(source).map_err(|error| wording::film_error(&error))?;
        return Ok(Opened::Film(path.to_owned(), script));
    }
    if source.fill_buf().is_ok_and(Picture::is_image) {
        let picture = Picture::of_image(source);
        return picture.map(Opened::Picture).map_err(|error| wording::picture_error(&error));
    }
    let file = formats::read(source).map_err(|error| wording::read_error(&error))?;
    file.rule_to_run(None).map_err(|cause| wording::read_error(&cause.at(0)))?;
    Ok(Opened::Pattern(Box::new(file)))
}
