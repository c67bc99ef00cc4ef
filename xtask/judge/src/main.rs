//! The `contest` program: its command line and its reports.

#[cfg(not(unix))]
compile_error!("the judge needs Linux or macOS; on Windows, build and run it inside WSL");

mod choice;
mod commands;
mod draft;
mod failure;
mod flags;
mod generate;
mod judge;
mod listen;
mod new;
mod new_crate;
mod stress;

use std::process::ExitCode;

fn main() -> ExitCode {
    contest_grade::cli::main(commands::run)
}
