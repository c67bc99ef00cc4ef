//! The command line.

use std::env;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use contest_judge::cli::{self, EXIT_STATUS};
use contest_judge::language::Languages;
use contest_judge::problem::{Home, Problem};

use crate::workspace::Workspace;
use crate::{bench, bundle, test_all};

/// Tests, judges, stresses, bundles and benchmarks the problems of this workspace.
/// Inside a problem's folder, PROBLEM may be left out.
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
    match parse(&home, &workspace) {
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

/// The call. If it names no problem, it is about the one whose folder it was made in.
fn parse(home: &Home, workspace: &Workspace) -> Task {
    let is_problem = |word: &str| {
        let word = workspace.known_as(word);
        home.fixtures.join(&word).is_dir() || Problem::find(home, &word).is_ok()
    };
    let lacks_problem = || {
        let call = Task::command().ignore_errors(true).try_get_matches().ok()?;
        let ("judge" | "stress" | "generate" | "bundle", options) = call.subcommand()? else {
            return None;
        };
        Some(!options.get_one::<String>("problem").is_some_and(|word| is_problem(word)))
    };
    let Some(problem) = workspace.current_problem().filter(|_| lacks_problem() == Some(true))
    else {
        return Task::parse();
    };
    let mut arguments = Vec::from_iter(env::args_os());
    arguments.insert(2, problem.into());
    // A word that is no solution either is a misspelt problem.
    Task::try_parse_from(arguments)
        .unwrap_or_else(|error| Task::try_parse().unwrap_or_else(|_| error.exit()))
}
