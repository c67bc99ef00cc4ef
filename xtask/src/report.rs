//! What the tasks show: rows of verdicts, a failure in full, progress, and JSON.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::runner::{Limits, Outcome};
use crate::text;
use crate::verdict::{Verdict, first_difference};

const BOLD: Style = Style::new().bold();
/// How many lines of an input or an output are shown.
const LINES: usize = 12;

/// A case's result, as `--json` gives it.
#[derive(Serialize)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    time_ms: f64,
    memory_kib: u64,
    #[serde(flatten)]
    failure: Option<Failure>,
}

/// Long texts are escaped and cut short here too.
#[derive(Serialize)]
struct Failure {
    expected: String,
    got: String,
    detail: Option<String>,
    hint: Option<String>,
    stderr: String,
}

impl CaseResult {
    pub(crate) fn new(name: &str, expected: &str, outcome: &Outcome) -> Self {
        let Outcome { verdict, detail, hint, run } = outcome;
        let failure = (*verdict != Verdict::Ac).then(|| {
            let wrong_line = first_difference(expected, &run.output).unwrap_or(0);
            let first = if wrong_line < LINES { 0 } else { wrong_line - 2 };
            Failure {
                expected: text::excerpt(expected.as_bytes(), first, LINES),
                got: text::excerpt(&run.output, first, LINES),
                detail: detail.clone(),
                hint: hint.clone(),
                stderr: text::ending(&run.errors, 20),
            }
        });
        let time_ms = run.cpu.as_micros() as f64 / 1000.0;
        Self { name: name.into(), verdict: *verdict, time_ms, memory_kib: run.memory_kib, failure }
    }

    pub(crate) fn has_hint(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.hint.is_some())
    }
}

/// The report on standard output. With `--json`, only the JSON is written.
#[derive(Clone, Copy)]
pub(crate) struct Report {
    pub json: bool,
}

impl Report {
    pub(crate) fn line(self, line: impl std::fmt::Display) -> Result<()> {
        if !self.json {
            writeln!(anstream::stdout(), "{line}")?;
        }
        Ok(())
    }

    pub(crate) fn heading(self, name: &str, about: &str) -> Result<()> {
        self.line(format_args!("{BOLD}{name}{BOLD:#}: {}", text::safe(about)))
    }

    pub(crate) fn row(self, case: &CaseResult) -> Result<()> {
        let (verdict, name) =
            (badge(case.verdict, case.verdict == Verdict::Ac), text::safe(&case.name));
        let megabytes = case.memory_kib as f64 / 1024.0;
        self.line(format_args!(
            "  {verdict} {name:<32} {:>7.0} ms {megabytes:>7.1} MB",
            case.time_ms
        ))
    }

    /// A labelled text, whose lines stand under each other.
    pub(crate) fn field(self, label: &str, value: &str) -> Result<()> {
        let value = if value.is_empty() { "(nothing)".into() } else { text::safe(value) };
        let value = value.replace('\n', &format!("\n{:16}", ""));
        self.line(format_args!("      {BOLD}{label:<9}{BOLD:#} {value}"))
    }

    /// What went wrong in a case, if anything did.
    pub(crate) fn failure(self, case: &CaseResult) -> Result<()> {
        let Some(Failure { expected, got, detail, hint, stderr }) = &case.failure else {
            return Ok(());
        };
        self.field("expected", expected)?;
        self.field("got", got)?;
        let stderr = Some(stderr).filter(|stderr| !stderr.is_empty());
        for (label, value) in
            [("why", detail.as_ref()), ("stderr", stderr), ("hint", hint.as_ref())]
        {
            value.map_or(Ok(()), |value| self.field(label, value))?;
        }
        Ok(())
    }

    pub(crate) fn finish(self, facts: &impl Serialize) -> Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(facts)?)?;
        }
        Ok(())
    }
}

/// A verdict, in green if it is the one that was hoped for.
pub(crate) fn badge(verdict: Verdict, good: bool) -> String {
    let style = if good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{verdict:<3}{style:#}")
}

pub(crate) fn describe(limits: Limits) -> String {
    format!("{} s, {} MB", limits.time.as_secs_f64(), limits.memory_mb)
}

/// Progress on standard error, shown on a terminal only and cleared when it is dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn spinner(message: String) -> Self {
        Self::start(ProgressBar::new_spinner().with_message(message))
    }

    /// A bar that fills as `time` passes.
    pub(crate) fn timer(time: Duration) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:24} {elapsed:>3} {msg}")?;
        Ok(Self::start(ProgressBar::new(time.as_millis() as u64).with_style(style)))
    }

    fn start(bar: ProgressBar) -> Self {
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn tell(&self, message: String) {
        self.0.set_position(self.0.elapsed().as_millis() as u64);
        self.0.set_message(message);
    }
}
