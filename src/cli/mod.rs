//! The command line: arguments, and one file a command.

mod failure;

pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
