//! The command line.

use anyhow::Result;
use clap::Parser;
use contest_judge::cli::{self, EXIT_STATUS};
use contest_judge::language::Languages;
use contest_judge::problem::Home;

use crate::workspace::Workspace;
use crate::{bench, bundle, test_all};

/// Tests, judges, stresses, bundles and benchmarks the problems of this workspace.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version, after_help = EXIT_STATUS)]
enum Task {
    /// Run every problem's solver on its fixtures
    TestAll(test_all::Options),
    /// Judge your own solution on a problem's cases
    Judge(cli::judge::Options),
    /// Search for the smallest input that breaks your solution, or the crate's
    Stress(cli::stress::Options),
    /// Print one input, from input.spec, the crate's reader or a generator
    Generate(cli::generate::Options),
    /// Create the crate and the fixtures folder for a new problem
    New(cli::new::Options),
    /// Create each problem that Competitive Companion sends
    Listen(cli::listen::Options),
    /// Write a problem's crate as one file that a judge accepts
    Bundle(bundle::Options),
    /// Time the solvers against a tuned C++ baseline
    Bench(bench::Options),
}

/// Says whether the task found everything in order.
pub(crate) fn run() -> Result<bool> {
    let task = Task::parse();
    let workspace = Workspace::find();
    let root = &workspace.root;
    let home = Home {
        command: "cargo xtask",
        fixtures: root.join("fixtures"),
        cache: root.join("target"),
        // Not in `target`, where `cargo clean` would take them.
        counterexamples: root.join(".counterexamples"),
        languages: Languages::load(&root.join("xtask/languages.toml"))?,
        crates: Some(&workspace),
    };
    match task {
        Task::TestAll(options) => test_all::run(&home, &workspace, &options),
        Task::Judge(mut options) => {
            options.problem = workspace.known_as(&options.problem);
            cli::judge::run(&home, &options)
        }
        Task::Stress(mut options) => {
            options.problem = workspace.known_as(&options.problem);
            cli::stress::run(&home, &options)
        }
        Task::Generate(mut options) => {
            options.problem = workspace.known_as(&options.problem);
            cli::generate::run(&home, &options)
        }
        Task::New(options) => cli::new::run(&options, &workspace),
        Task::Listen(options) => cli::listen::run(&options, &workspace),
        Task::Bundle(options) => bundle::run(&home, &workspace, &options),
        Task::Bench(options) => bench::run(&home, &workspace, &options),
    }
}
