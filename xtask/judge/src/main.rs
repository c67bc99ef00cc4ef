//! The `contest` program.

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    contest_judge::cli::main(contest_judge::cli::contest)
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: the judge needs Linux or macOS; on Windows, run it inside WSL");
    ExitCode::from(2)
}
