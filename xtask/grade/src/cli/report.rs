//! What the commands show: rows of verdicts, fields, notes and JSON.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use contest_run::progress::Progress;
use serde::Serialize;

use crate::Verdict;
use contest_run::text;

const BOLD: Style = Style::new().bold();
/// The column at which a field's text begins.
pub const INDENT: usize = 16;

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

    pub fn finish(self, facts: &impl Serialize) -> Result<()> {
        if self == Self::Json {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(facts)?)?;
        }
        Ok(())
    }
}

/// A note or an error, on standard error. If that is closed, there is nobody to tell.
pub fn tell(kind: &str, message: &str) {
    let _ =
        Progress::suspend(|| writeln!(io::stderr(), "{kind}: {}", text::safe(message.trim_end())));
}

/// A verdict, in green if it is the one that was hoped for.
pub fn badge(verdict: Verdict, is_good: bool) -> String {
    let style = if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{verdict:<3}{style:#}")
}
