//! The workspace's task runner. It links no problem crate: it builds them and runs their programs.

#[cfg(not(unix))]
compile_error!("the tasks need Linux or macOS; on Windows, run them inside WSL");

mod bench;
mod bundle;
mod programs;
mod snapshot;
mod tasks;
mod test_all;

use std::process::ExitCode;

fn main() -> ExitCode {
    contest_grade::cli::main(tasks::run)
}
