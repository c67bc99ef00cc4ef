//! What a problem's page says, and the folder that is made from it.

mod copied;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::Value;

use super::save::write_case;
use super::settings::{FORMAT, seconds};
use crate::text::{self, near};

/// The fields are those that Competitive Companion sends.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    #[serde(default)]
    interactive: bool,
    #[serde(skip)]
    is_function: bool,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    output: String,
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
        serde_json::from_slice::<Self>(json).context("not Competitive Companion's JSON")?.checked()
    }

    fn checked(self) -> Result<Self> {
        ensure!(!self.interactive, "`{}` is interactive, which is not supported", self.name);
        if let Some(ms) = self.time_limit {
            seconds(&(ms / 1000.0).to_string()).context("the time limit")?;
        }
        let is_sound = |mb| (1.0..=1e6).contains(&mb);
        ensure!(self.memory_limit.is_none_or(is_sound), "the memory limit must be 1 to 1000000 MB");
        Ok(self)
    }

    pub fn sample_count(&self) -> usize {
        self.tests.len()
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
            _ => words(&self.name).join("-"),
        };
        let name = name[..name.len().min(48)].trim_end_matches(['-', '_']);
        if name.is_empty() { "problem".into() } else { name.into() }
    }

    /// Fills an empty folder.
    pub fn write(&self, folder: &Path, name: &str) -> Result<()> {
        let mut settings = format!(
            "# Cases go beside this file, as NAME.in and NAME.out.\n\
             format = {FORMAT}\ntitle = {}\nsource = {}\n\
             time_limit_seconds = {}\nmemory_limit_mb = {}\n",
            Value::from(if self.name.is_empty() { name } else { &self.name }),
            Value::from(self.url.as_str()),
            self.time_limit.map_or(2.0, |ms| ms / 1000.0),
            self.memory_limit.unwrap_or(512.0).round(),
        );
        if self.is_function {
            settings += "\n[function]\nname = \"solution\"\n";
        }
        fs::create_dir_all(folder)?;
        fs::write(folder.join("problem.toml"), settings)?;
        for (Sample { input, output }, number) in self.tests.iter().zip(1..) {
            write_case(folder, &format!("sample-{number}"), input, Some(output))?;
        }
        Ok(())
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
    assert_eq!(Page { url: url.into(), name: title.into(), ..Page::default() }.short_name(), name);
}
