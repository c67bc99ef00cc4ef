//! A learner's solution: building it, telling its style, and judging it with hints.

mod hints;
mod language;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use hints::Hints;
use itertools::Itertools;
pub(crate) use language::CompileError;
use language::{Language, Source};

use crate::cases::Case;
use crate::problem::Problem;
use crate::report::Progress;
use crate::runner::{Limits, Outcome, Program};
use crate::text::{self, quoted};
use crate::verdict::Verdict;
use crate::workspace::Workspace;

/// How many cases are tried to tell a file's style.
const PROBES: usize = 3;

/// The solution that a task was given.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(crate) struct Choice {
    /// Your solution, in Python, C, C++, Java, JavaScript or Rust
    file: Option<PathBuf>,
    /// A shell command to run instead, which reads a case on standard input
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,
}

pub(crate) struct Solution {
    pub program: Program,
    /// `None` for a command.
    language: Option<Language>,
    hints: Hints,
}

pub(crate) type Built = Result<Solution, CompileError>;

impl Choice {
    pub(crate) fn build(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        cases: &[Case],
    ) -> Result<Built> {
        let Some(command) = &self.cmd else {
            let file = self.file.as_ref().context("name a file or a command")?;
            return Solution::build(workspace, problem, file, None, cases);
        };
        let program = Program::new(["sh", "-c", command]);
        Ok(Ok(Solution { program, language: None, hints: Hints::default() }))
    }

    /// As it is typed on the command line.
    pub(crate) fn words(&self) -> String {
        let dot = |file: &PathBuf| if file.to_string_lossy().starts_with('-') { "./" } else { "" };
        let file = self.file.iter().map(|file| format!("{}{}", dot(file), quoted(file)));
        file.chain(self.cmd.iter().map(|command| format!("--cmd {}", quoted(command)))).join("")
    }
}

impl Solution {
    /// Builds a file in the language of its extension, or in the one named. If it could be of
    /// either style, the first few `cases` decide.
    pub(crate) fn build(
        workspace: &Workspace,
        problem: &Problem,
        file: &Path,
        language: Option<&str>,
        cases: &[Case],
    ) -> Result<Built> {
        let _progress = Progress::spinner(format!("compiling {}", quoted(file)));
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = text::read(file)?;
        let language = Language::find(workspace, language, &extension)?;
        let source = Source { workspace, text, extension, memory_mb: problem.limits().memory_mb };

        let may_read_input = language.may_read_input(&source.text)?;
        let built = match &problem.function {
            Some(function) if language.may_define(function, &source.text)? => {
                let as_function = || language.build(&source, Some(function));
                if may_read_input {
                    either(language.build(&source, None)?, as_function, cases, problem.limits())?
                } else {
                    as_function()?
                }
            }
            Some(function) if language.cannot_call(function, &source.text) => {
                language.build(&source, None)?.map_err(|CompileError(message)| {
                    let note = "is judged on standard input only, so it needs a `main`";
                    CompileError(format!("{message}\nnote: {} {note}", language.name))
                })
            }
            _ => language.build(&source, None)?,
        };
        let is_function = built.as_ref().is_ok_and(|program| program.function.is_some());
        let hints =
            Hints::new(&source.text, problem.function.as_ref(), is_function, may_read_input)?;
        Ok(built.map(|program| Self { program, language: Some(language), hints }))
    }

    /// For a solution that has to compile.
    pub(crate) fn require(built: Built) -> Result<Self> {
        built.map_err(|CompileError(message)| anyhow!("the solution does not compile:\n{message}"))
    }

    /// Its language and style.
    pub(crate) fn description(&self) -> String {
        let language = self.language.as_ref().map_or("a command", |language| &language.name);
        match &self.program.function {
            Some(function) => format!("{language}, calling `{}`", function.name),
            None => format!("{language}, on standard input"),
        }
    }

    pub(crate) fn judge(&self, input: &Path, expected: &str, limits: Limits) -> Result<Outcome> {
        let outcome = self.program.judge(input, expected, limits);
        let Some(language) = &self.language else {
            let outcome = outcome?;
            let shell_failed = [126 << 8, 127 << 8].contains(&outcome.run.status);
            ensure!(
                !shell_failed,
                "cannot run the command: {}",
                text::ending(&outcome.run.errors, 3)
            );
            return Ok(outcome);
        };
        let mut outcome = outcome.map_err(|error| language.explain(error))?;
        self.hints.add_to(&mut outcome);
        Ok(outcome)
    }
}

/// For a file that both reads input and has the function: the style in which it does better.
fn either(
    as_program: Result<Program, CompileError>,
    as_function: impl FnOnce() -> Result<Result<Program, CompileError>>,
    cases: &[Case],
    limits: Limits,
) -> Result<Result<Program, CompileError>> {
    // The answers differ, so that a test call which prints one of them does not pass.
    let probes = cases.iter().unique_by(|case| &case.expected).take(PROBES).collect_vec();
    // How many it passes and, to break a tie, whether it really reads standard input.
    let try_out = |built: &Result<Program, CompileError>| -> Result<Option<(usize, bool)>> {
        let Ok(program) = built else { return Ok(None) };
        for (passed, case) in probes.iter().enumerate() {
            let outcome = program.judge(&case.input, &case.expected, limits)?;
            if outcome.verdict != Verdict::Ac {
                return Ok(Some((passed, program.function.is_none() && outcome.run.read_input)));
            }
        }
        Ok(Some((probes.len(), true)))
    };
    let as_program_does = try_out(&as_program)?;
    if as_program_does.is_some_and(|(passed, _)| passed == probes.len()) {
        return Ok(as_program);
    }
    let as_function = as_function()?;
    let as_function_does = try_out(&as_function)?;
    let keep_program = as_program_does > as_function_does || as_function_does.is_none();
    Ok(if keep_program { as_program } else { as_function })
}
