//! A user's solution: building it in the right style, and grading it with hints.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use contest_run::language::{Built, Language, Program, Source};
use contest_run::process::Run;
use contest_run::text;
use itertools::Itertools;

use super::hints::Hints;
use super::{Grader, Outcome, Verdict, style};
use crate::problem::{Case, Limits, Problem};

pub struct Solution {
    pub program: Arc<Program>,
    pub(super) source: Option<Source>,
    hints: Hints,
    is_command: bool,
}

impl From<Arc<Program>> for Solution {
    fn from(program: Arc<Program>) -> Self {
        Self { program, source: None, hints: Hints::default(), is_command: false }
    }
}

impl Solution {
    pub fn command(problem: &Problem, command: &str) -> Self {
        Self { is_command: true, ..Arc::new(problem.program(["sh", "-c", command])).into() }
    }

    /// The one that is named, or else that of the file's ending.
    pub fn language<'a>(
        problem: &Problem<'a>,
        file: &Path,
        name: Option<&str>,
    ) -> Result<&'a Language> {
        let languages = &problem.home.languages;
        name.map_or_else(|| languages.of_file(file), |name| languages.named(name))
    }

    /// Builds a file. If it could be of either style, the first few `cases` decide.
    pub fn build(
        problem: &Problem,
        limits: Limits,
        file: &Path,
        language: Option<&str>,
        cases: &[Case],
    ) -> Result<Built<Self>> {
        let language = Self::language(problem, file, language)?;
        let mut source = Source::read(file, language, limits.memory_mb)?;
        source.files = problem.settings.files();
        let function = problem.settings.function.as_ref();
        let hints = Hints::new(&source, &problem.settings, neighbours(file))?;
        let built = style::choose(&source, &problem.settings, cases, &|style| source.build(style))?;
        Ok(match built {
            Built::Ready(program) => Built::Ready(Self {
                program: program.into(),
                source: Some(source),
                hints,
                is_command: false,
            }),
            Built::Refused(message) => {
                let lacks_main = function.is_some()
                    && !language.calls_functions()
                    && !source.text.contains("main");
                let name = &language.name;
                let note = lacks_main.then(|| {
                    format!("{name} is judged on standard input only, so it needs a `main`")
                });
                let note = note.or_else(|| hints.for_missing_code(&message));
                Built::Refused([message].into_iter().chain(note).join("\nhint: "))
            }
        })
    }

    /// Its language and style.
    pub fn description(&self) -> String {
        let language =
            self.program.language.as_ref().map_or("a command", |language| &language.name);
        match &self.program.function {
            Some(function) => format!("{language}, calling `{}`", function.name),
            None => format!("{language}, on standard input"),
        }
    }

    pub fn judge(&self, grader: &Grader, input: &str, expected: Option<&str>) -> Result<Outcome> {
        let run = grader.run_on_case(&self.program, input, expected, grader.bounds(expected))?;
        self.grade(grader, run, input, expected)
    }

    /// Whether a wrong answer comes out differently in one more fresh process.
    pub fn varies(&self, grader: &Grader, input: &str, outcome: &Outcome) -> Result<bool> {
        if outcome.verdict != Verdict::Wa || outcome.run.dialogue.is_some() {
            return Ok(false);
        }
        let again = grader.run(&self.program, input, grader.bounds(None))?;
        Ok(again.succeeded() && again.output != outcome.run.output)
    }

    pub fn grade(
        &self,
        grader: &Grader,
        run: Run,
        input: &str,
        expected: Option<&str>,
    ) -> Result<Outcome> {
        let shell_failed = self.is_command && matches!(run.code(), Some(126 | 127));
        ensure!(!shell_failed, "cannot run the command: {}", text::ending(&run.errors, 3));
        let mut outcome = grader.grade(self.program.language.as_ref(), run, input, expected)?;
        outcome.hint = self.hints.for_outcome(&self.program, input, &outcome).or(outcome.hint);
        Ok(outcome)
    }
}

/// The names of the other files and folders beside `file`. They only serve a hint.
fn neighbours(file: &Path) -> Vec<String> {
    let beside = text::files(&Path::new(".").join(file).with_file_name("")).unwrap_or_default();
    let stems = beside.iter().filter_map(|path| path.file_stem());
    let others = stems.filter(|stem| Some(*stem) != file.file_stem() && *stem != "solution");
    others.map(|stem| stem.to_string_lossy().into_owned()).collect()
}
