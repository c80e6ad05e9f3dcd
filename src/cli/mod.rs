//! The command line: arguments, and one file a command.

mod failure;
mod files;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<files::Command>,
}

/// Runs the `lifescope` program with the arguments of this process.
pub fn main() -> ExitCode {
    match Cli::parse().command.map_or(Ok(()), files::execute) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
