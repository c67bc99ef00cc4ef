//! Reading the place and the kind of a fault from what a program or its compiler has said.

use std::collections::BTreeMap;

use anyhow::Result;
use regex_lite::{Captures, Regex};
use serde::Deserialize;

use super::Source;

/// A language's `cause` table. The head of `languages.toml` explains the keys.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnosis {
    pub like: Option<String>,
    pub flags: Vec<String>,
    pub costly_flags: Vec<String>,
    environment: BTreeMap<String, String>,
    pub faults: Vec<Rule>,
    pub warnings: Vec<Rule>,
    pub missing: Option<Rule>,
    pub sample: Option<String>,
}

/// A regular expression, and what a match means in plain words.
type Rule = (String, String);

impl Diagnosis {
    /// Its environment, as `NAME=VALUE`s.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        self.environment.iter().map(|(name, value)| format!("{name}={value}"))
    }
}

impl Source {
    /// The line and the meaning that the first fitting rule finds in `report`.
    pub fn diagnose(&self, rules: &[Rule], report: &str) -> Result<Option<(usize, String)>> {
        let place = self.pattern(r"{source}:(?P<line>\d+)")?;
        for (pattern, meaning) in rules {
            let Some(found) = self.pattern(pattern)?.captures(report) else { continue };
            // The innermost frames may be the library's.
            let trace = &report[found.get(0).map_or(0, |whole| whole.start())..];
            let own_frame = || place.captures_iter(trace).find_map(|frame| self.line_in(&frame));
            if let Some(line) = self.line_in(&found).or_else(own_frame) {
                let mut message = String::new();
                found.expand(meaning, &mut message);
                return Ok(Some((line, message)));
            }
        }
        Ok(None)
    }

    /// The line of each match of `pattern` in `report`.
    pub fn lines_named(&self, pattern: &str, report: &str) -> Result<Vec<usize>> {
        Ok(self.pattern(pattern)?.captures_iter(report).flat_map(|at| self.line_in(&at)).collect())
    }

    /// In it, `{source}` is the user's name for the file, but not the end of a library's path.
    pub fn pattern(&self, pattern: &str) -> Result<Regex> {
        let name = format!(r"(?:^|[\s(]){}", regex_lite::escape(self.name()));
        self.language.regex(&pattern.replace("{source}", &name))
    }

    /// Code that Kotlin inlines, or that a `rewrite` adds, has lines past the end.
    fn line_in(&self, found: &Captures) -> Option<usize> {
        let line = found.name("line")?.as_str().parse().ok()?;
        (1..=self.text.lines().count()).contains(&line).then_some(line)
    }
}
