//! A case's result: its row, its JSON, and the fields of a failure.

use std::iter::zip;

use anyhow::Result;
use contest_run::language::Built;
use contest_run::process::Run;
use contest_run::progress::Progress;
use contest_run::text;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::report::{Report, badge};
use crate::problem::Case;
use crate::{Cases, Cause, Grader, Judgement, Outcome, Solution, Verdict, first_difference};

/// How many lines of an output are shown at most.
pub const OUTPUT_LINES: usize = 12;

pub const NO_CHECKER: &str = "the problem has several right answers, and no checker";

pub type Field = (&'static str, String);

/// A case's result, as `--json` gives it.
#[derive(Serialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    time_ms: f64,
    memory_kib: u64,
    /// The whole output, if a snapshot stands in for the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    #[serde(flatten)]
    failure: Option<Excerpts>,
}

/// Long texts are escaped and cut short in JSON too.
#[derive(Serialize)]
pub struct Excerpts {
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
    pub fn new(expected: &str, outcome: &Outcome, lines: usize) -> Self {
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

    pub fn fields(&self, stderr_label: &'static str) -> Vec<Field> {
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
            snapshot: None,
            failure: has_failed.then(|| Excerpts::new(expected, outcome, OUTPUT_LINES)),
        }
    }

    pub fn show_row(&self, report: Report) -> Result<()> {
        let verdict = badge(self.verdict, self.verdict == Verdict::Ac);
        let name = text::safe(&self.name);
        let padding = 32usize.saturating_sub(name.width());
        let megabytes = self.memory_kib as f64 / 1024.0;
        let figures = format!("{:>7.0} ms {megabytes:>7.1} MB", self.time_ms);
        let mark = self.snapshot.as_ref().map_or("", |_| "  (snapshot)");
        report.line(format_args!("  {verdict} {name}{:padding$} {figures}{mark}", ""))
    }

    /// What went wrong, if anything did.
    pub fn show_failure(&self, report: Report) -> Result<()> {
        let mut fields = self.failure.iter().flat_map(|failure| failure.fields("stderr"));
        fields.try_for_each(|(label, value)| report.field(label, &value))
    }
}

/// A judgement, as `--json` gives it.
#[derive(Serialize)]
pub struct Facts {
    pub verdict: Verdict,
    pub cases: Vec<CaseResult>,
    /// The compiler's message, or why there is no verdict.
    error: Option<String>,
}

impl Facts {
    /// Judges a solution, with progress.
    pub fn gather(
        built: &Built<Solution>,
        grader: &Grader,
        cases: &mut Cases,
    ) -> Result<(Self, Judgement)> {
        let progress = Progress::start("");
        let count = cases.all.len();
        let show = |index, case: &Case| {
            progress.update(&format!("case {} of {count}: {}", index + 1, case.name))
        };
        let judgement = Judgement::of(built, grader, cases, &show)?;
        let results = zip(&cases.all, &judgement.outcomes);
        let results = results.map(|(case, outcome)| CaseResult::new(case, outcome));
        let error = match built {
            Built::Ready(_) if judgement.verdict == Verdict::Differs => Some(NO_CHECKER.into()),
            Built::Ready(_) => None,
            Built::Refused(message) => Some(message.clone()),
        };
        Ok((Self { verdict: judgement.verdict, cases: results.collect(), error }, judgement))
    }
}
