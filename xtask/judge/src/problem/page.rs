//! What a problem's page says, and the folder that is made from it.

mod companion;
mod copied;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use tempfile::TempDir;
use toml::Value;

use super::Settings;
use super::save::write_case;
use super::settings::FORMAT;
use crate::text::{self, file_name, near};

#[derive(Debug, Default)]
pub struct Page {
    pub samples: Vec<Sample>,
    /// The prose without the samples: a heading, paragraph, list item or table row to a line.
    /// It has `^` and `_` for raised and lowered text, and TeX as it was written.
    pub statement: String,
    /// The names of a function's parameters. There are none if the site calls no function.
    pub parameters: Vec<String>,
    /// What the user should check or add.
    pub notes: Vec<String>,
    title: Option<String>,
    url: String,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    input_file: Option<String>,
    output_file: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Page {
    /// Reads Competitive Companion's JSON, or text that was copied off a page.
    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read(path)?;
        let page = if text.trim_start().starts_with('{') {
            Self::from_json(text.as_bytes())
        } else {
            copied::parse(&text).and_then(Self::checked)
        };
        page.with_context(|| near(path).display().to_string())
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        companion::parse(json)?.checked()
    }

    fn checked(self) -> Result<Self> {
        Settings::from_toml(&self.settings("")).map(|_| self)
    }

    /// A name for its folder: the problem's code in its address, or else the words of its title.
    pub fn short_name(&self) -> String {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let words = words.map(|word| word.trim_matches('_')).filter(|word| !word.is_empty());
            words.map(str::to_ascii_lowercase).collect()
        };
        let path = words(self.url.split(['?', '#']).next().unwrap_or_default());
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        let name = match path[..] {
            [.., "contest" | "gym", round, "problem", index]
            | [.., "problemset", "problem", round, index] => format!("cf{round}{index}"),
            [.., "tasks" | "problem" | "problems" | "task", code] => code.into(),
            _ => words(self.title.as_deref().unwrap_or_default()).join("-"),
        };
        let name = name[..name.len().min(48)].trim_end_matches(['-', '_']);
        if name.is_empty() { "problem".into() } else { name.into() }
    }

    /// Creates the problem's folder, which appears whole or not at all.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let parent = Path::new(".").join(folder).with_file_name("");
        fs::create_dir_all(&parent)?;
        let scratch = TempDir::with_prefix_in(".new-", parent)?;
        let unfinished = scratch.path().join("problem");
        fs::create_dir(&unfinished)?;
        fs::write(unfinished.join("problem.toml"), self.settings(&file_name(folder)))?;
        for (Sample { input, output }, number) in self.samples.iter().zip(1..) {
            write_case(&unfinished, &format!("sample-{number}"), input, Some(output))?;
        }
        Ok(fs::rename(unfinished, folder)?)
    }

    /// The text of `problem.toml`.
    fn settings(&self, name: &str) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let keys = [
            ("format", Some(FORMAT.to_string())),
            ("title", Some(quoted(self.title.as_deref().unwrap_or(name)))),
            ("source", Some(quoted(&self.url))),
            ("time_limit_seconds", Some(self.seconds.unwrap_or(2.0).to_string())),
            ("memory_limit_mb", Some(self.megabytes.unwrap_or(512.0).round().to_string())),
            ("input_file", self.input_file.as_deref().map(quoted)),
            ("output_file", self.output_file.as_deref().map(quoted)),
        ];
        let mut settings = "# Cases go beside this file, as NAME.in and NAME.out.\n".to_owned();
        settings.extend(
            keys.iter().flat_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?))),
        );
        if !self.parameters.is_empty() {
            settings += "\n[function]\nname = \"solution\"\n";
        }
        settings
    }
}

#[cfg(test)]
#[rstest::rstest]
#[case("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "A - Choice", "abc300_a")]
#[case("https://www.acmicpc.net/problem/4386", "별자리", "4386")]
#[case("https://codeforces.com/contest/1850/problem/A", "A. Sum", "cf1850a")]
#[case("https://codeforces.com/problemset/problem/954/G", "G. Walls", "cf954g")]
#[case("", "../../Two Sums!", "two-sums")]
#[case("", "별자리", "problem")]
fn names_are_short_and_plain(#[case] url: &str, #[case] title: &str, #[case] name: &str) {
    assert_eq!(
        Page { url: url.into(), title: Some(title.into()), ..Page::default() }.short_name(),
        name
    );
}
