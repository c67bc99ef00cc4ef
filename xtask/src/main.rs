//! The workspace's task runner. It links no problem crate: it builds them and runs their programs.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod bundle;
#[cfg(unix)]
mod new;
#[cfg(unix)]
mod tasks;
#[cfg(unix)]
mod test_all;
#[cfg(unix)]
mod workspace;

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    contest_judge::cli::main(tasks::run)
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: the tasks need Linux or macOS; on Windows, run them inside WSL");
    ExitCode::from(2)
}
