//! The command line: its arguments, and one file or folder for each command.
//!
//! [`main`] parses the arguments with clap, runs a command, and turns its error into a message and
//! an exit status (`failure.rs`, with the advice of `remedy.rs`). The options that several commands
//! share are in `setup/`, `device/` and `look_args.rs`. This is the top layer: it may use every
//! other folder, and none uses it.

mod analysis;
mod bench;
mod check;
#[cfg(windows)]
mod console;
mod device;
mod doctor;
mod experiment_args;
mod failure;
mod files;
mod film_files;
mod interrupt;
mod lesson;
mod logging;
mod look_args;
mod manual;
mod record;
mod remedy;
mod run;
mod scenes;
mod setup;
mod show_args;
mod terminal;
#[cfg(test)]
mod tests;
mod usage;
mod values;
mod view;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Watch, record and run Conway's Game of Life and every B/S rule, on the GPU.
///
/// With no command, it opens the window, as `lifescope view` does.
#[derive(Parser)]
#[command(name = "lifescope", version, args_conflicts_with_subcommands = true, after_help = view::EXAMPLES)]
#[command(mut_args = values::lenient, mut_subcommands = |command| command.mut_args(values::lenient))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Show the adapter, the kernels, the engine and timings on standard error. Twice shows more
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
    #[command(flatten)]
    view: view::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Watch a soup or a pattern in a window
    #[command(after_help = view::EXAMPLES)]
    View(view::Args),
    /// Advance a world with no display, and report or save it
    #[command(after_help = "Example:\n  lifescope run acorn --generations 5206 --output ash.rle")]
    Run(run::Args),
    /// Record a video, a GIF, PNG frames or a still, with no display
    #[command(
        after_help = "Examples:\n  lifescope record --size 4096 --seed 7 --zoom 40:fill --step 0.25:8 --frames 600 --output soup.mp4\n  lifescope record --text Hello --frames 240 --reverse --output hello.mp4\n  lifescope record --film films/emergence.toml --lang fr --output emergence.mp4"
    )]
    Record(record::Args),
    #[command(flatten)]
    Files(files::Command),
    /// List the scenes of the gallery
    #[command(after_help = "Example:\n  lifescope scenes --json")]
    Scenes(scenes::Args),
    #[command(flatten)]
    Analysis(analysis::Command),
    /// Find where your own Life program goes wrong, from the generations that it prints
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Measure speed and memory on this machine
    #[command(after_help = "Example:\n  lifescope bench --only step")]
    Bench(bench::Args),
    /// List the graphics adapters, and check that the engines give the right cells here
    #[command(after_help = "Example:\n  lifescope doctor --backend gl")]
    Doctor(doctor::Args),
    /// Print a script that completes commands and options in a shell
    #[command(
        after_help = "Example:\n  lifescope completions bash > ~/.local/share/bash-completion/completions/lifescope"
    )]
    Completions(manual::CompletionsArgs),
    /// Print the man page, or write one for each command
    #[command(
        after_help = "Examples:\n  lifescope man record | man -l -\n  lifescope man --output ~/.local/share/man/man1"
    )]
    Man(manual::ManArgs),
}

/// Runs the `lifescope` program with the arguments of this process, and gives its exit status.
pub fn main() -> ExitCode {
    interrupt::survive_size_limit();
    let words = Vec::from_iter(std::env::args_os());
    let result = match &words[..] {
        [_, command, adapter] if command == device::tuning::COMMAND => {
            device::tuning::execute(&adapter.to_string_lossy())
        }
        [_, command, shape, vendor] if command == device::kernel_source::COMMAND => {
            device::kernel_source::execute(&shape.to_string_lossy(), &vendor.to_string_lossy())
        }
        _ => match parse(&words) {
            Ok(cli) => {
                logging::start(cli.verbose);
                execute(cli.command.unwrap_or(Command::View(cli.view)))
            }
            Err(error) => return usage::print(&error),
        },
    };
    result.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    // Options come after the command, but this one is as often typed before it.
    let mut words = words.to_vec();
    if let [_, flag, command, ..] = &mut words[..]
        && ["-v", "-vv", "--verbose"].iter().any(|it| flag == it)
        && Cli::command().find_subcommand(&*command).is_some()
    {
        std::mem::swap(flag, command);
    }
    let words = &words;
    usage::check_command(Cli::command(), words)?;
    Cli::try_parse_from(words).map_err(|error| usage::made_safe(error, Cli::command(), words))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::View(args) => view::execute(args),
        Command::Run(args) => run::execute(args),
        Command::Record(args) => record::execute(args),
        Command::Files(command) => files::execute(command),
        Command::Scenes(args) => scenes::execute(&args),
        Command::Analysis(command) => analysis::execute(command),
        Command::Check(args) => check::execute(&args),
        Command::Bench(args) => bench::execute(&args),
        Command::Doctor(args) => doctor::execute(&args),
        Command::Completions(args) => manual::completions(&args, Cli::command()),
        Command::Man(args) => manual::man(&args, Cli::command()),
    }
}
