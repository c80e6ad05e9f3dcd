//! Turns errors and warnings into translatable phrases for the window.
//!
//! An error's own `Display` text is English only. Where that text suits the window, it is passed
//! as the argument `english`, and the English message consists of that alone.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::engine::TooBig;
use crate::film::FilmError;
use crate::formats::{Cause, Loss, ReadError, Warning};
use crate::gpu::{Gpu, GpuError};
use crate::life::NoRoom;
use crate::life::rule_text::{Problem, RuleError};
use crate::locale::{Phrase, phrase};
use crate::record::RecordError;
use crate::start::PictureError;
use crate::store::{SetAside, Unreadable};
use crate::world::WorldError;
use crate::world::ensemble::Variation;

pub fn rule_error(error: &RuleError) -> Phrase {
    let (rule, english) = (error.text.as_str(), error.to_string());
    match error.problem {
        Problem::Family(_) => phrase!("bad-rule-family", english),
        Problem::Topology(_) => phrase!("bad-rule-topology", english),
        Problem::Nine => phrase!("bad-rule-nine", rule),
        Problem::Suffix | Problem::UnwantedSuffix => phrase!("bad-rule-suffix", rule),
        Problem::Mistyped(name) => phrase!("bad-rule-mistyped", rule, name),
        Problem::Name | Problem::Spelling => phrase!("bad-rule-spelling", rule),
    }
}

pub fn read_error(error: &ReadError) -> Phrase {
    let english = error.cause.to_string();
    let cause = match &error.cause {
        Cause::Io(error) => io_error(error),
        Cause::Rule(error) => rule_error(error),
        Cause::Empty | Cause::OnlyComments => phrase!("read-empty", english),
        Cause::NotText => phrase!("read-not-text", english),
        Cause::Unrecognised | Cause::OtherKind { .. } | Cause::MCell(_) => {
            phrase!("read-unrecognised", english)
        }
        Cause::TruncatedGzip | Cause::DamagedGzip(_) | Cause::Truncated(_) => {
            phrase!("read-damaged", english)
        }
        Cause::GzipBomb | Cause::TooLarge(_) | Cause::TooMuchText(_) => {
            phrase!("read-too-large", english)
        }
        Cause::DoesNotFit(_) => phrase!("read-does-not-fit", english),
        Cause::Syntax(_) | Cause::Layout(_) => phrase!("read-syntax", english),
        Cause::AmbiguousSymbols(first, second) => {
            phrase!("read-which-symbol", first = first.as_str(), second = second.as_str())
        }
        Cause::AmbiguousSpaces => phrase!("read-which-spaces", english),
        Cause::WrongSize { rows, columns, .. } => {
            phrase!("read-wrong-size", rows = *rows, columns = *columns)
        }
        Cause::OddRow { cells, usual } => {
            phrase!("read-odd-row", cells = *cells, usual = *usual)
        }
        Cause::OddGrid { rows, first } => {
            phrase!("read-odd-grid", rows = *rows, first = *first)
        }
        Cause::XlifeInclude => phrase!("read-xlife-include", english),
        Cause::XlifeBlocks => phrase!("read-xlife-blocks", english),
        Cause::Script(_) => phrase!("read-script", english),
        Cause::BoundaryCells => phrase!("read-boundary-cells", english),
    };
    match error.line {
        Some(line) => phrase!("read-at-line", line, cause),
        None => cause,
    }
}

/// Describes something doubtful in a pattern that has been read.
pub fn warning(warning: &Warning) -> Phrase {
    phrase!("read-warning", what = oddity(warning))
}

/// Describes what a format could not keep of a pattern that was saved, downloaded or copied.
pub fn loss(loss: &Loss) -> Phrase {
    match loss {
        Loss::Golly(warning) => phrase!("write-warning", what = oddity(warning)),
        _ => phrase!("format-loses", english = loss.to_string()),
    }
}

fn oddity(warning: &Warning) -> Phrase {
    let english = warning.to_string();
    match warning {
        Warning::B0WithS8(_) => phrase!("odd-b0-with-s8", english),
        Warning::B0WithoutS8(_) => phrase!("odd-b0-without-s8", english),
        Warning::BoundaryCells => phrase!("odd-golly", english),
        Warning::NoEnd => phrase!("odd-no-end", english),
        Warning::OddLetter(letter) => phrase!("odd-letter", letter = letter.to_string()),
        Warning::UnknownField(_) | Warning::LooseText(_) => phrase!("odd-text", english),
        Warning::SecondPattern(line) => phrase!("odd-second-pattern", line = *line),
        Warning::CutGrid(line) => phrase!("odd-cut-grid", line = *line),
        Warning::UnevenIndent | Warning::DoubleSpaced | Warning::BlankRowsSkipped => {
            phrase!("odd-layout", english)
        }
        Warning::RuleInComment(rule) => phrase!("odd-rule", rule = *rule),
        Warning::Recentred => phrase!("odd-recentred", english),
        Warning::SeveralMarks(first, second) => {
            phrase!("odd-marks", first = first.as_str(), second = second.as_str())
        }
        Warning::RaggedRows | Warning::Padded(..) => phrase!("odd-short-rows", english),
        Warning::DoubleWidth => phrase!("odd-double-width", english),
        Warning::FirstPairAsSize(..) => phrase!("odd-first-pair", english),
        Warning::PairsAsCells => phrase!("odd-pairs", english),
    }
}

pub fn io_error(error: &io::Error) -> Phrase {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => phrase!("io-not-found"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => phrase!("io-denied"),
        ErrorKind::IsADirectory => phrase!("io-folder"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => phrase!("io-full"),
        _ => phrase!("io-other", detail = error.to_string()),
    }
}

pub fn cannot_save(path: &Path, error: &io::Error) -> Phrase {
    phrase!("cannot-save", path, cause = io_error(error))
}

pub fn record_error(error: &RecordError) -> Phrase {
    match error {
        RecordError::CannotWrite { path, cause } => cannot_save(path, cause),
        RecordError::NoFfmpeg(_) => phrase!("video-needs-ffmpeg"),
        RecordError::NoEncoder { encoder, .. } => {
            phrase!("video-needs-encoder", encoder = *encoder)
        }
        RecordError::GifTooFast => phrase!("gif-too-fast"),
        _ => phrase!("cannot-record", detail = error.to_string()),
    }
}

pub fn film_error(error: &FilmError) -> Phrase {
    match error {
        FilmError::Io(error) => io_error(error),
        _ => phrase!("read-bad-film", detail = error.to_string()),
    }
}

pub fn picture_error(error: &PictureError) -> Phrase {
    match error {
        PictureError::Blank | PictureError::TooLong => phrase!("words-blank-or-long"),
        PictureError::Lacks(characters) => {
            phrase!("words-lack-letters", characters = &**characters)
        }
        _ => phrase!("read-bad-image", english = error.to_string()),
    }
}

pub fn world_error(error: &WorldError) -> Phrase {
    match error {
        &WorldError::Device(GpuError::SideTooLong { size, max_side, .. })
        | &WorldError::TooBig(TooBig::Side { size, max_side }) => {
            phrase!("grid-too-long", size, side = max_side)
        }
        &WorldError::Device(GpuError::GridTooBig { size, needed, .. })
        | &WorldError::TooBig(TooBig::Memory { size, needed }) => {
            phrase!("grid-too-big", size, needed)
        }
        WorldError::Device(_) | WorldError::TooBig(TooBig::Cells { .. } | TooBig::Bounded) => {
            phrase!("device-failed", detail = error.to_string())
        }
        WorldError::NoRoom(reason) | WorldError::TooBig(TooBig::Plane(reason)) => {
            phrase!("plane-too-big", reason = no_room(*reason))
        }
        WorldError::Flooded(rule) => phrase!("plane-flooded", rule = *rule),
        WorldError::TooManyEdits(limit) => phrase!("too-many-edits", limit = *limit),
        WorldError::Companion(Variation::Twin(_), cause) => {
            phrase!("twin-ended", reason = world_error(cause))
        }
        WorldError::Companion(Variation::Rule(rule), cause) => {
            phrase!("compare-ended", rule = *rule, reason = world_error(cause))
        }
    }
}

pub fn device_restarted(cause: &GpuError, new: &Gpu) -> Phrase {
    match cause {
        GpuError::OutOfMemory => phrase!("device-was-full", adapter = new.name()),
        _ => phrase!("device-was-lost", adapter = new.name()),
    }
}

pub fn no_room(reason: NoRoom) -> Phrase {
    match reason {
        NoRoom::OverLimit { needed, limit, .. } => {
            phrase!("room-over-limit", needed, limit)
        }
        NoRoom::TooLong { max_side, .. } => phrase!("room-too-long", side = max_side),
        NoRoom::DeviceFull { needed, .. } => phrase!("room-device-full", needed),
        NoRoom::TooManyNodes { limit } => phrase!("room-too-many-nodes", limit),
        NoRoom::EdgeOfPlane => phrase!("room-edge-of-plane"),
        NoRoom::LastGeneration => phrase!("room-last-generation"),
        NoRoom::TooManyCells { max_cells, .. } => {
            phrase!("room-too-long", side = max_cells.isqrt())
        }
    }
}

pub fn set_aside(file: &SetAside) -> Phrase {
    match file.reason {
        Unreadable::Damaged => phrase!("set-aside-damaged", path = &*file.path),
        Unreadable::Newer => phrase!("set-aside-newer", path = &*file.path),
    }
}
