//! The commands that work on pattern files alone, with no GPU, and how every command reads and
//! writes one.
//!
//! [`load_pattern`] turns the PATTERN argument into a file, and a [`PatternOutput`] is a place to
//! write one. This folder may use `formats`, `library` and `disk`.

mod convert;
mod info;
mod input;
mod listings;
mod output;

pub use input::{load_pattern, load_series, on_grid, rule_to_run};
pub use output::{PatternOutput, write_to};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Describe patterns: their format, rule, population and size
    #[command(after_help = "Example:\n  lifescope info gosper-glider-gun")]
    Info(info::Args),
    /// Write a pattern in another format, turned or flipped
    #[command(after_help = "Example:\n  lifescope convert download.lif pattern.rle")]
    Convert(convert::Args),
    /// List the built-in patterns
    #[command(after_help = "Example:\n  lifescope patterns --json")]
    Patterns(listings::Args),
    /// List the rules that have a name
    #[command(after_help = "Example:\n  lifescope rules")]
    Rules(listings::Args),
}

pub fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Info(args) => info::execute(&args),
        Command::Convert(args) => convert::execute(&args),
        Command::Patterns(args) => listings::patterns(&args),
        Command::Rules(args) => listings::rules(&args),
    }
}
