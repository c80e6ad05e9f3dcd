//! What is said about a command line that cannot be run.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Command, Error};

use super::failure::{cannot_write, report};
use super::terminal::escaped;
use crate::library;

/// A word that is no command is a pattern to view. So clap cannot tell that a command was mistyped
/// or misplaced, and would complain of the options after it.
pub fn check_command(mut root: Command, words: &[OsString]) -> Result<(), Error> {
    root.build();
    let Some(first) = words.get(1).map(|word| word.to_string_lossy()) else { return Ok(()) };
    let is_file = |path: &Path| path.exists() && !path.is_dir();
    let is_pattern = |word: &str| is_file(Path::new(word)) || library::find(word).is_some();
    let names = || root.get_subcommands().map(Command::get_name);
    if names().any(|name| name == first) || is_pattern(&first) {
        return Ok(());
    }
    let refuse = |message| Err(Error::raw(ErrorKind::InvalidSubcommand, escaped(message) + "\n"));
    // In `--monitor man`, the word is the option's.
    let is_no_value = |name: &str| {
        let matches = root.clone().try_get_matches_from(words);
        matches.map_or(true, |found| {
            found.get_raw("pattern").is_some_and(|mut it| it.any(|word| word == name))
        })
    };
    if let Some(name) =
        names().find(|name| words[2..].iter().any(|word| word == name) && !is_pattern(name))
        && first.starts_with('-')
        && is_no_value(name)
        && !["-h", "--help", "-V", "--version", "-", "--"].contains(&&*first)
    {
        return refuse(format!(
            "the command comes before its options. Start with `lifescope {name}`"
        ));
    }
    let typed = first.to_lowercase();
    let is_word = typed.starts_with(char::is_alphabetic) && !typed.contains(['.', '/', '\\']);
    let near = names().filter(|_| is_word).filter_map(|name| {
        let distance = strsim::damerau_levenshtein(name, &typed);
        let is_start = typed.len() >= 3
            && (name.starts_with(&typed) || typed.starts_with(name) && distance <= 3);
        (distance <= name.len() / 3 || is_start).then_some((distance, name))
    });
    let Some((_, name)) = near.min() else { return Ok(()) };
    let pattern =
        library::suggest(&first).map_or(String::new(), |name| format!(", or the pattern {name}"));
    refuse(format!(
        "{first} is no command, file or built-in pattern. Did you mean `lifescope {name}`{pattern}?"
    ))
}

/// clap quotes the words that it refuses, and they may hold what a terminal would obey.
pub fn made_safe(error: Error, root: Command, words: &[OsString]) -> Error {
    let shown = Vec::from_iter(words.iter().map(|word| OsString::from(escaped(word.display()))));
    if shown == words {
        return error;
    }
    let plain = || {
        Error::raw(error.kind(), escaped(error.to_string().trim_start_matches("error: ")) + "\n")
    };
    root.try_get_matches_from(shown).err().unwrap_or_else(plain)
}

/// Prints an error, or the help or the version, and gives the exit status.
pub fn print(error: &Error) -> ExitCode {
    match error.print() {
        _ if error.use_stderr() => ExitCode::from(2),
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => report(&cannot_write("standard output", &cause).into()),
    }
}
