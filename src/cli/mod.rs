//! The command line: arguments, and one file a command.

mod analysis;
mod bench;
mod device;
mod doctor;
mod failure;
mod files;
mod interrupt;
mod lesson;
mod look_args;
mod record;
mod run;
mod values;
mod view;
mod world_args;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Watch, record and run Conway's Game of Life and every B/S rule, on the GPU.
///
/// With no command, it opens the window, as `lifescope view` does.
#[derive(Parser)]
#[command(name = "lifescope", version, args_conflicts_with_subcommands = true, after_help = view::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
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
    /// Record PNG frames, a GIF or a video, with no display
    #[command(
        after_help = "Example:\n  lifescope record --size 4096 --seed 7 --zoom 40:fit --step 0.25:8 --frames 600 --output soup.mp4"
    )]
    Record(record::Args),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Analysis(analysis::Command),
    /// Measure speed and memory on this machine
    #[command(after_help = "Example:\n  lifescope bench --only step")]
    Bench(bench::Args),
    /// List the graphics adapters, and check that the engines give the right cells here
    #[command(after_help = "Example:\n  lifescope doctor --backend gl")]
    Doctor(doctor::Args),
    #[command(name = device::tuning::COMMAND, hide = true)]
    MeasureKernels { adapter: String },
}

/// Runs the `lifescope` program with the arguments of this process, and gives its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::View(cli.view)) {
        Command::View(args) => view::execute(args),
        Command::Run(args) => run::execute(args),
        Command::Record(args) => record::execute(args),
        Command::Files(command) => files::execute(command),
        Command::Analysis(command) => analysis::execute(command),
        Command::Bench(args) => bench::execute(&args),
        Command::Doctor(args) => doctor::execute(&args),
        Command::MeasureKernels { adapter } => device::tuning::execute(&adapter),
    };
    result.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(value)?)?)
}

/// A progress bar on standard error, if that is a terminal. It goes when it is dropped.
fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = match length {
        Some(_) => {
            format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:1}}, {{eta}} left")
        }
        None => format!("{{human_pos}} {unit}, {{per_sec:1}}"),
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arguments_are_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
