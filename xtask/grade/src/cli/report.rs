//! What the commands show: rows of verdicts, fields, notes and JSON.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use contest_run::progress::Progress;
use contest_run::text;
use serde::Serialize;
use serde_json::Value;

use crate::Verdict;

const BOLD: Style = Style::new().bold();
/// The column at which a field's text begins.
pub const INDENT: usize = 16;

const CHECKER: &str = r#"import sys

case, output, answer = (open(path).read().split() for path in sys.argv[1:4])
# Each is a list of tokens. `answer` is one right output, and a failed assert rejects.
assert len(output) == len(answer), "expected another number of values"
assert all(token.lstrip("-").isdigit() for token in output), "expected integers"
values = [int(token) for token in output]
# For example: assert sum(values) == int(case[0]), "the sum is wrong"
raise NotImplementedError("put the problem's rules in place of this line")"#;

/// The document that `--json` prints if the job is not done.
static PROMISE: Mutex<Option<Value>> = Mutex::new(None);

/// Where a report goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    Plain,
    /// Only the JSON is written.
    Json,
    /// To standard error, since standard output is taken.
    Aside,
}

impl Report {
    pub fn new(is_json: bool) -> Self {
        if is_json { Self::Json } else { Self::Plain }
    }

    pub fn line(self, line: impl Display) -> Result<()> {
        match self {
            Self::Plain => writeln!(anstream::stdout(), "{line}")?,
            Self::Aside => writeln!(anstream::stderr(), "{line}")?,
            Self::Json => {}
        }
        Ok(())
    }

    pub fn heading(self, name: &str, about: &str) -> Result<()> {
        self.line(format_args!("{BOLD}{}{BOLD:#}: {}", text::safe(name), text::safe(about)))
    }

    /// A labelled text, whose lines stand under each other.
    pub fn field(self, label: &str, value: &str) -> Result<()> {
        let value = if value.is_empty() { "(nothing)".into() } else { text::safe(value) };
        let value = value.replace('\n', &format!("\n{:INDENT$}", ""));
        self.line(format_args!("      {BOLD}{label:<9}{BOLD:#} {value}"))
    }

    /// For outputs that differ and may both be right.
    pub fn suggest_checker(self, folder: &Path) -> Result<()> {
        let file = text::safe(&text::shown(&folder.join("checker.py")));
        self.line(format_args!(
            "\nOnly a checker can tell. Save this as {file}, and put in the rules:\n"
        ))?;
        CHECKER.lines().try_for_each(|line| self.line(format!("    {line}").trim_end()))
    }

    pub fn finish(self, facts: &impl Serialize) -> Result<()> {
        if self == Self::Json {
            take_promise();
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(facts)?)?;
        }
        Ok(())
    }
}

/// From now on the command prints one JSON document: its own, or else `facts` with an `error`.
pub fn promise_json(facts: Value) {
    *PROMISE.lock().expect("no holder panics") = Some(facts);
}

fn take_promise() -> Option<Value> {
    PROMISE.lock().expect("no holder panics").take()
}

/// Says why the job could not be done.
pub(super) fn fail(message: &str) {
    tell("error", message);
    if let Some(mut facts) = take_promise() {
        facts["error"] = message.trim_end().into();
        let _ = Report::Json.finish(&facts);
    }
}

/// A note or an error, on standard error. If that is closed, there is nobody to tell.
pub fn tell(kind: &str, message: &str) {
    let _ =
        Progress::suspend(|| writeln!(io::stderr(), "{kind}: {}", text::safe(message.trim_end())));
}

/// A verdict, in green if it is the one that was hoped for.
pub fn badge(verdict: Verdict, is_good: bool) -> String {
    let colour = match verdict {
        _ if is_good => AnsiColor::Green,
        Verdict::Differs => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{verdict:<3}{style:#}")
}
