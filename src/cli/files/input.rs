//! Turns the PATTERN argument into a pattern.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use anyhow::anyhow;

use crate::cli::failure::{bad_input, conflicting};
use crate::cli::remedy::explained;
use crate::cli::terminal::{note, warn};
use crate::film::is_toml;
use crate::formats::{self, PatternFile, ReadError, apgcode};
use crate::life::{Pattern, Rule, Size};
use crate::{library, start};

/// Reads a file, standard input (`-`), a library name or an apgcode, and prints any warnings.
///
/// A file comes before a library pattern of the same name.
pub fn load_pattern(argument: &Path) -> anyhow::Result<PatternFile> {
    let text = argument.to_string_lossy();
    if text == "-" {
        return read("standard input", standard_input());
    }
    let opened =
        if argument.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(argument) };
    let error = match opened {
        Ok(file) => {
            return read(&text, file).map_err(|error| match is_toml(argument) {
                true => bad_input(anyhow!(
                    "{text}: this is no pattern. Give it to --film, or to --keyframes"
                )),
                false => error,
            });
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => error,
        Err(_) if apgcode::is_code(&text) => return read("the argument", text.as_bytes()),
        Err(error) => match library::find(&text) {
            Some(file) => return Ok(file),
            None => error,
        },
    };
    Err(bad_input(match (error.kind(), library::suggest(&text)) {
        (ErrorKind::NotFound, Some(name)) => anyhow!(
            "{text}: no such file or built-in pattern. Did you mean {name}? \
             `lifescope patterns` lists them all"
        ),
        (ErrorKind::NotFound, None) => anyhow!(
            "{text}: no such file or built-in pattern. Check the path, or see `lifescope patterns`"
        ),
        (ErrorKind::IsADirectory, _) => anyhow!("{text}: this is a folder: name a file in it"),
        _ => anyhow!("{text}: cannot open the file: {error}"),
    }))
}

/// Reads the patterns of a file or of standard input, which may hold several.
pub fn load_series(argument: &Path) -> anyhow::Result<Vec<PatternFile>> {
    let (origin, text) = if argument == Path::new("-") {
        ("standard input".into(), formats::read_printout(standard_input()))
    } else {
        match File::open(argument).ok().filter(|_| !argument.is_dir()) {
            Some(file) => (argument.to_string_lossy(), formats::read_printout(file)),
            None => return load_pattern(argument).map(|file| vec![file]),
        }
    };
    let files = text.and_then(|text| formats::read_series(&text));
    let files = files.map_err(|error| unreadable(&origin, &error))?;
    files.iter().for_each(|file| print_warnings(&origin, file));
    Ok(files)
}

fn standard_input() -> impl Read {
    if io::stdin().is_terminal() {
        note("Paste a pattern, then press Ctrl+D on a new line (Ctrl+Z on Windows).");
    }
    io::stdin().lock()
}

/// The rule under which to run a file's cells, where `given` is that of `--rule`.
pub fn rule_to_run(file: &PatternFile, given: Option<Rule>) -> anyhow::Result<Rule> {
    start::rule_to_run(file, given).map_err(conflicting)
}

pub fn on_grid(file: PatternFile, size: Size) -> anyhow::Result<Pattern> {
    file.placed_as_drawn(size).map_err(|error| bad_input(anyhow!("{error}. Give a larger --size")))
}

fn read(origin: &str, source: impl Read) -> anyhow::Result<PatternFile> {
    let file = formats::read(source).map_err(|error| unreadable(origin, &error))?;
    print_warnings(origin, &file);
    Ok(file)
}

fn unreadable(origin: &str, error: &ReadError) -> anyhow::Error {
    bad_input(anyhow!("{origin}: {}", explained(error)))
}

fn print_warnings(origin: &str, file: &PatternFile) {
    file.warnings.iter().for_each(|warning| warn(format_args!("{origin}: {warning}")));
}
