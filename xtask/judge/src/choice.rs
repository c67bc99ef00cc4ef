//! The flags that name a solution.

use std::path::PathBuf;

use anyhow::{Context, Result};
use contest_grade::Solution;
use contest_grade::problem::{Case, Limits, Problem};
use contest_run::language::Built;
use contest_run::progress::Progress;
use contest_run::text::{quoted, typed};
use itertools::{Itertools, chain};

#[derive(clap::Args)]
pub(crate) struct Choice {
    /// Your solution, in Python, C, C++, Java, Kotlin, JavaScript or Rust
    #[arg(group = "solution")]
    pub file: Option<PathBuf>,
    /// A shell command to run instead, which reads a case on standard input
    #[arg(long, value_name = "COMMAND", group = "solution")]
    cmd: Option<String>,
    /// The file's language, such as PyPy, if its ending does not tell
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "cmd")]
    language: Option<String>,
}

impl Choice {
    pub(crate) fn is_given(&self) -> bool {
        self.file.is_some() || self.cmd.is_some()
    }

    /// Those for its language. If no solution is given, the problem's crate is on trial.
    pub(crate) fn limits(&self, problem: &Problem) -> Result<Limits> {
        if !self.is_given() {
            return problem.limits_of_crate();
        }
        let language = |file| Solution::language(problem, file, self.language.as_deref());
        Ok(problem.settings.limits(self.file.as_deref().map(language).transpose()?))
    }

    pub(crate) fn build(
        &self,
        problem: &Problem,
        limits: Limits,
        cases: &[Case],
    ) -> Result<Built<Solution>> {
        if let Some(command) = &self.cmd {
            return Ok(Built::Ready(Solution::command(problem, command)));
        }
        let file = self.file.as_ref().context("name a file or a command")?;
        let _progress = Progress::start(&format!("compiling {}", typed(file)));
        Solution::build(problem, limits, file, self.language.as_deref(), cases)
    }

    /// As it is typed on the command line.
    pub(crate) fn words(&self) -> String {
        let file = self.file.as_deref().map(typed);
        let command = self.cmd.as_ref().map(|command| format!("--cmd {}", quoted(command)));
        let language = self.language.as_ref().map(|name| format!("--language {}", quoted(name)));
        chain!(file, command, language).join(" ")
    }
}
