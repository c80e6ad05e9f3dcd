//! Turns the PATTERN argument into a pattern.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use anyhow::anyhow;

use crate::cli::failure::{bad_input, conflicting};
use crate::cli::remedy::explained;
use crate::cli::terminal::{note, warn};
use crate::film::is_toml;
use crate::formats::{self, PatternFile, apgcode};
use crate::life::{Pattern, Rule, Size};
use crate::{library, start};

/// Reads a file, standard input (`-`), a library name or an apgcode, and prints any warnings.
///
/// A file comes before a library pattern of the same name.
pub fn load_pattern(argument: &Path) -> anyhow::Result<PatternFile> {
    let text = argument.to_string_lossy();
    if text == "-" {
        if io::stdin().is_terminal() {
            note("Paste a pattern, then press Ctrl+D on a new line (Ctrl+Z on Windows).");
        }
        return read("standard input", io::stdin().lock());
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

/// The rule under which to run a file's cells, where `given` is that of `--rule`.
pub fn rule_to_run(file: &PatternFile, given: Option<Rule>) -> anyhow::Result<Rule> {
    start::rule_to_run(file, given).map_err(conflicting)
}

pub fn on_grid(file: PatternFile, size: Size) -> anyhow::Result<Pattern> {
    file.placed_as_drawn(size).map_err(|error| bad_input(anyhow!("{error}. Give a larger --size")))
}

fn read(origin: &str, source: impl Read) -> anyhow::Result<PatternFile> {
    let file = formats::read(source)
        .map_err(|error| bad_input(anyhow!("{origin}: {}", explained(&error))))?;
    for warning in &file.warnings {
        warn(format_args!("{origin}: {warning}"));
    }
    Ok(file)
}
