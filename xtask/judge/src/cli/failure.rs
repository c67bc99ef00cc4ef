//! A case's result: its row, its JSON, and a failure in full on one screen.

use std::path::Path;

use anyhow::Result;
use itertools::{Itertools, chain};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::report::{INDENT, Report, badge};
use crate::grade::{Cause, Outcome, Solution, Verdict, first_difference, known_mistake};
use crate::problem::{Case, Problem};
use crate::process::{Run, interrupt};
use crate::stress::tokens;
use crate::text::{self, counted};

/// A failure's report has so many rows at most, on a terminal so wide.
const SCREEN_ROWS: usize = 40;
const SCREEN_COLUMNS: usize = 100;
/// An input with more lines or bytes is only described.
const MOST_INPUT_LINES: usize = 30;
const MOST_INPUT_BYTES: usize = 2000;
/// How many lines of an output are shown at most.
const OUTPUT_LINES: usize = 12;

pub(super) type Field = (&'static str, String);

/// A case's result, as `--json` gives it.
#[derive(Serialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    time_ms: f64,
    memory_kib: u64,
    #[serde(flatten)]
    failure: Option<Excerpts>,
}

/// Long texts are escaped and cut short in JSON too.
#[derive(Serialize)]
struct Excerpts {
    expected: String,
    got: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<String>,
    detail: Option<String>,
    cause: Option<Cause>,
    hint: Option<String>,
    stderr: String,
}

impl Excerpts {
    fn new(expected: &str, outcome: &Outcome, lines: usize) -> Self {
        let Run { output, errors, dialogue, .. } = &outcome.run;
        let wrong_line = first_difference(expected, output).unwrap_or(0);
        let first = if wrong_line < lines { 0 } else { wrong_line - lines / 4 };
        Self {
            expected: text::excerpt(expected.as_bytes(), first, lines),
            got: text::excerpt(output, first, lines),
            dialogue: dialogue.as_ref().map(|all| text::ending(&all.text(), lines.max(2))),
            detail: outcome.detail.clone(),
            cause: outcome.cause.clone(),
            hint: outcome.hint.clone(),
            stderr: text::ending(errors, 2 + lines * 3 / 2),
        }
    }

    fn fields(&self, stderr_label: &'static str) -> Vec<Field> {
        let stderr = Some(self.stderr.clone()).filter(|stderr| !stderr.is_empty());
        let is_warning = self.cause.as_ref().is_some_and(|cause| cause.is_warning);
        let cause_label = if is_warning { "warning" } else { "cause" };
        let fields = [
            ("expected", self.dialogue.is_none().then(|| self.expected.clone())),
            ("got", self.dialogue.is_none().then(|| self.got.clone())),
            ("dialogue", self.dialogue.clone()),
            ("why", self.detail.clone()),
            (stderr_label, stderr),
            (cause_label, self.cause.as_ref().map(|cause| cause.shown.clone())),
            ("hint", self.hint.clone()),
        ];
        fields.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }
}

impl CaseResult {
    pub fn new(case: &Case, outcome: &Outcome) -> Self {
        let expected = case.expected.as_deref().unwrap_or_default();
        let has_failed = outcome.verdict != Verdict::Ac;
        Self {
            name: case.name.clone(),
            verdict: outcome.verdict,
            time_ms: outcome.run.cpu.as_micros() as f64 / 1000.0,
            memory_kib: outcome.run.memory_kib,
            failure: has_failed.then(|| Excerpts::new(expected, outcome, OUTPUT_LINES)),
        }
    }

    pub fn show_row(&self, report: Report) -> Result<()> {
        let verdict = badge(self.verdict, self.verdict == Verdict::Ac);
        let name = text::safe(&self.name);
        let padding = 32usize.saturating_sub(name.width());
        let megabytes = self.memory_kib as f64 / 1024.0;
        let figures = format!("{:>7.0} ms {megabytes:>7.1} MB", self.time_ms);
        report.line(format_args!("  {verdict} {name}{:padding$} {figures}", ""))
    }

    /// What went wrong, if anything did.
    pub fn show_failure(&self, report: Report) -> Result<()> {
        let mut fields = self.failure.iter().flat_map(|failure| failure.fields("stderr"));
        fields.try_for_each(|(label, value)| report.field(label, &value))
    }
}

/// A user's solution on the input that it fails.
pub(super) struct FailedCase<'a> {
    pub problem: &'a Problem<'a>,
    pub solution: &'a Solution,
    pub input: &'a str,
    pub expected: Option<&'a str>,
    pub outcome: &'a Outcome,
}

impl FailedCase<'_> {
    pub(super) fn is_large(&self) -> bool {
        self.input.len() > MOST_INPUT_BYTES || self.input.lines().count() > MOST_INPUT_LINES
    }

    /// Names a known mistake, if there is evidence for one. `file` is the solution's own.
    pub(super) fn likeness(&self, file: Option<&Path>) -> Result<Option<Field>> {
        let known = known_mistake(self.problem, self.solution, file, self.input, self.outcome)?;
        let evidence = "the same output, here and on the small cases";
        Ok(known.map(|known| ("acts like", format!("{}: {evidence}", text::typed(&known)))))
    }

    /// Shows as much as fits beside the `other_rows` of the report: first the input, then the
    /// outputs, then the picture.
    pub(super) fn show(&self, report: Report, more: &[Field], other_rows: usize) -> Result<()> {
        if report == Report::Json {
            return Ok(());
        }
        let room = SCREEN_ROWS.saturating_sub(other_rows);
        // Each is the lines of the input, and those of an output.
        let layouts = chain(
            [OUTPUT_LINES, 6, 3].map(|lines| (MOST_INPUT_LINES, lines)),
            [(12, 3), (6, 2), (0, 2), (0, 1)],
        );
        let layouts = layouts.map(|(input, output)| self.fields(input, output, more));
        let fields = layouts.find_or_last(|fields| height(fields) <= room).unwrap_or_default();
        fields.iter().try_for_each(|(label, value)| report.field(label, value))?;
        match self.picture() {
            Some(picture) if height(&fields) + 1 + picture.lines().count() <= room => {
                report.line(format_args!("\n{}", picture.trim_end()))
            }
            _ => Ok(()),
        }
    }

    fn fields(&self, input_lines: usize, output_lines: usize, more: &[Field]) -> Vec<Field> {
        let input = if self.is_large() || input_lines == 0 {
            let lines = counted(self.input.lines().count(), "line");
            format!("({lines}, {})", counted(tokens(self.input), "token"))
        } else {
            text::excerpt(self.input.as_bytes(), 0, input_lines)
        };
        let expected = match self.expected {
            Some(expected) => expected,
            None if self.outcome.verdict == Verdict::Wa => "(what the checker takes)",
            None => "(not known)",
        };
        let is_function = self.solution.program.function.is_some();
        let label =
            if is_function && self.outcome.verdict != Verdict::Re { "printed" } else { "stderr" };
        let outputs = Excerpts::new(expected, self.outcome, output_lines).fields(label);
        chain!([("input", input)], outputs, more.iter().cloned()).collect()
    }

    fn picture(&self) -> Option<String> {
        let is_wanted = !self.is_large() && interrupt::check().is_ok();
        let has_colour = anstream::stdout().current_choice() != anstream::ColorChoice::Never;
        is_wanted.then(|| self.problem.picture(self.input, has_colour)).flatten()
    }
}

fn height(fields: &[Field]) -> usize {
    let lines = fields.iter().flat_map(|(_, value)| value.split('\n'));
    lines.map(|line| (INDENT + line.width()).div_ceil(SCREEN_COLUMNS)).sum()
}
