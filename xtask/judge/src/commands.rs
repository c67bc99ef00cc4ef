//! The commands. `cargo xtask` hands them to this program too, and names its workspace.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, FromArgMatches, Parser};
use contest_grade::cli::{EXIT_STATUS, report};
use contest_grade::problem::{Home, Problem};
use contest_grade::workspace::{ROOT_VARIABLE, Workspace};
use contest_run::process::landlock;
use serde_json::json;

use crate::new::{FolderAlone, Maker};
use crate::{draft, generate, judge, listen, new, stress};

/// Judges a contest solution offline, and finds the smallest input that breaks it.
#[derive(Parser)]
#[command(name = "contest", version, after_help = EXIT_STATUS)]
enum Command {
    /// Judge your solution on a problem's cases
    Judge(judge::Options),
    /// Search for the smallest input that breaks your solution
    Stress(stress::Options),
    /// Print one input, to see what input.spec describes
    Generate(generate::Options),
    /// Have an assistant write input.spec
    Draft(draft::Options),
    /// Create a new problem
    New(new::Options),
    /// Create each problem that Competitive Companion sends
    Listen(listen::Options),
}

/// Says whether the command found everything in order.
pub(crate) fn run() -> Result<bool> {
    if env::args_os().any(|word| word == "--json") {
        let is_stress = env::args_os().nth(1).is_some_and(|command| command == "stress");
        report::promise_json(match is_stress {
            true => json!({ "outcome": "undecided", "counterexample": null, "suspect": null }),
            false => json!({ "verdict": null, "cases": [] }),
        });
    }
    let home = match env::var_os(ROOT_VARIABLE) {
        Some(root) => Home::of_workspace(&Workspace { root: root.into() })?,
        None => Home::of_user()?,
    };
    let maker = home.workspace.as_ref().map_or(&FolderAlone as &dyn Maker, |workspace| workspace);
    let command = parse(&home)?;
    if let (Command::Judge(_) | Command::Stress(_), Some(lack)) = (&command, landlock::shortfall())
    {
        report::tell("note", lack);
    }
    match command {
        Command::Judge(options) => judge::run(&home, &options),
        Command::Stress(options) => stress::run(&home, &options),
        Command::Generate(options) => generate::run(&home, &options),
        Command::Draft(options) => draft::run(&home, &options),
        Command::New(options) => new::run(&options, maker),
        Command::Listen(options) => listen::run(&options, maker),
    }
}

/// The call. If it names no problem, it is about the one whose folder it was made in.
fn parse(home: &Home) -> Result<Command> {
    let grammar = || Command::command().bin_name(home.command);
    let read =
        |words: &[OsString]| Command::from_arg_matches(&grammar().try_get_matches_from(words)?);
    let typed = Vec::from_iter(env::args_os());
    let lacks_problem = || {
        let call = grammar().ignore_errors(true).try_get_matches().ok()?;
        let named = call.subcommand()?.1.try_get_one::<String>("problem").ok()?;
        Some(!named.is_some_and(|word| {
            home.fixtures.join(word).is_dir() || Problem::find(home, word).is_ok()
        }))
    };
    let current = home.workspace.as_ref().and_then(Workspace::current_problem);
    let call = match current.filter(|_| lacks_problem() == Some(true)) {
        // A word that is no solution either is a misspelt problem.
        Some(problem) => read(&[&typed[..2], &[problem.into()], &typed[2..]].concat())
            .or_else(|error| read(&typed).or(Err(error))),
        None => read(&typed),
    };
    call.map_err(|error| match error.to_string().strip_prefix("error: ") {
        Some(message) => anyhow!("{message}"),
        // It is the help, or the version.
        None => error.exit(),
    })
}
