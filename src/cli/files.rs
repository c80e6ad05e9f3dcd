//! The commands that work on pattern files alone, with no GPU.

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn execute(command: Command) -> anyhow::Result<()> {
    match command {}
}
