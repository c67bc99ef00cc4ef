//! The command line.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Parser;
use contest_grade::cli::EXIT_STATUS;
use contest_grade::problem::Home;
use contest_grade::workspace::{ROOT_VARIABLE, Workspace};

use crate::{bench, bundle, programs, test_all};

/// Tests, judges, stresses, bundles and benchmarks the problems of this workspace.
/// Inside a problem's folder, PROBLEM may be left out.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version, after_help = EXIT_STATUS)]
enum Task {
    /// Run every problem's solver on its fixtures
    TestAll(test_all::Options),
    /// Judge your own solution on a problem's cases
    Judge(HandedOver),
    /// Search for the smallest input that breaks your solution, or the crate's
    Stress(HandedOver),
    /// Print one input, from input.spec, the crate's reader or a generator
    Generate(HandedOver),
    /// Have an assistant write input.spec
    Draft(HandedOver),
    /// Create the crate and the fixtures folder for a new problem
    New(HandedOver),
    /// Create each problem that Competitive Companion sends
    Listen(HandedOver),
    /// Write a problem's crate as one file that a judge accepts
    Bundle(bundle::Options),
    /// Time the solvers against a tuned C++ baseline
    Bench(bench::Options),
}

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct HandedOver {
    /// `--help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// Says whether the task found everything in order.
pub(crate) fn run() -> Result<bool> {
    let workspace = workspace();
    let home = Home::of_workspace(&workspace)?;
    match Task::parse() {
        Task::TestAll(options) => test_all::run(&home, &workspace, &options),
        Task::Bundle(options) => bundle::run(&home, &workspace, &options),
        Task::Bench(options) => bench::run(&home, &workspace, &options),
        _ => hand_over(&workspace),
    }
}

/// `contest` takes this process's place, so that signals reach it.
fn hand_over(workspace: &Workspace) -> Result<bool> {
    let mut contest = Command::new(programs::contest(workspace)?);
    contest.args(env::args_os().skip(1)).env(ROOT_VARIABLE, &workspace.root);
    Err(contest.exec()).context("cannot start the judge")
}

/// The checkout that cargo ran this program from, or else the one that it was built in.
fn workspace() -> Workspace {
    let at_run_time = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let xtask = at_run_time.filter(|folder| folder.ends_with("xtask"));
    let mut root = xtask.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    root.pop();
    Workspace { root }
}
