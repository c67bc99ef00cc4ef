//! The workspace's task runner. It links no problem crate: it builds them and runs their programs.

mod bench;
mod cases;
mod function;
mod interrupt;
mod judge;
mod new;
mod problem;
mod report;
mod runner;
mod solution;
mod solver;
mod stress;
mod test_all;
mod text;
mod verdict;
mod warden;
mod workspace;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Workspace;

/// Tests, judges, stresses and benchmarks the problems of this workspace.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version, after_help = EXIT_STATUS)]
enum Task {
    /// Run every problem's solver on its fixtures
    TestAll(test_all::Options),
    /// Judge your own solution against a problem's fixtures
    Judge(judge::Options),
    /// Search for the smallest input that breaks your solution
    Stress(stress::Options),
    /// Time the solvers against a tuned C++ baseline
    Bench(bench::Options),
    /// Create the crate and the fixtures folder for a new problem
    New(new::Options),
}

const EXIT_STATUS: &str = "Exit status: 0 success, 1 a failed case or a counterexample, 2 a wrong \
                           call or a job that could not be done";

fn main() -> ExitCode {
    let result = if warden::is_this_process() { warden::main() } else { run(Task::parse()) };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let kind = error.downcast_ref().map(io::Error::kind);
            if kind != Some(ErrorKind::BrokenPipe) {
                let error = interrupt::check().err().unwrap_or(error);
                let _ = writeln!(io::stderr(), "error: {}", text::safe(&format!("{error:#}")));
            }
            ExitCode::from(2)
        }
    }
}

/// Says whether the task found everything in order.
fn run(task: Task) -> Result<bool> {
    interrupt::catch()?;
    let workspace = Workspace::find();
    match task {
        Task::TestAll(options) => test_all::run(&workspace, &options),
        Task::Judge(options) => judge::run(&workspace, &options),
        Task::Stress(options) => stress::run(&workspace, &options),
        Task::Bench(options) => bench::run(&workspace, &options),
        Task::New(options) => new::run(&workspace, &options),
    }
}
