//! What a problem's page says, and the folder that is made from it.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result};
use contest_grade::problem::{FORMAT, STATEMENT_FILE, Settings, write_case};
use contest_run::text::{self, file_name, files, shown};
use itertools::Itertools;
use serde::Deserialize;
use tempfile::TempDir;
use toml::Value;

use crate::{companion, name, scrape};

const FUNCTION: &str = "\n[function]\nname = \"solution\"\n";
const INTERACTOR: &str = "the problem is interactive: to judge it, write an interactor in its \
    folder, such as interactor.py, and the input for that as NAME.in; xtask/judge/interactive.md \
    says how";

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
    pub(crate) is_interactive: bool,
    /// Whether it is text or Markdown, in which `10⁵` may have become `105`.
    pub(crate) is_copied: bool,
    pub(crate) title: Option<String>,
    pub(crate) url: String,
    pub(crate) seconds: Option<f64>,
    pub(crate) megabytes: Option<f64>,
    /// More lines for `problem.toml`.
    pub(crate) keys: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Page {
    /// Reads Competitive Companion's JSON, or the tasks on a page of HTML, Markdown or copied text.
    pub fn read(path: &Path) -> Result<Vec<Self>> {
        let text = scrape::decoded(path)?;
        let pages = match text.trim_start().starts_with('{') {
            true => companion::parse(text.as_bytes()).map(|page| vec![page]),
            false => scrape::read(path, &text),
        };
        let checked = pages.and_then(|pages| pages.into_iter().map(Self::checked).collect());
        checked.with_context(|| shown(path))
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        companion::parse(json)?.checked()
    }

    fn checked(mut self) -> Result<Self> {
        if self.is_interactive {
            self.notes.push(INTERACTOR.into());
        }
        let (seconds, megabytes) = self.limits();
        let assumed = [
            self.seconds.is_none().then(|| format!("{seconds} s")),
            self.megabytes.is_none().then(|| format!("{megabytes} MB")),
        ];
        let assumed = assumed.iter().flatten().join(" and ");
        if !assumed.is_empty() {
            self.notes.push(format!("assumed {assumed}, for want of a limit on the page"));
        }
        Settings::from_toml(&self.settings("")).map(|_| self)
    }

    /// In seconds and megabytes. Programmers states none, and usually stops a function after 10 s.
    fn limits(&self) -> (f64, f64) {
        let usual = if self.parameters.is_empty() { 2.0 } else { 10.0 };
        (self.seconds.unwrap_or(usual), self.megabytes.unwrap_or(512.0).round())
    }

    /// Whether the samples are inputs. Those of an interactive problem are dialogues.
    pub fn shows_inputs(&self) -> bool {
        !self.samples.is_empty() && !self.is_interactive
    }

    /// Names for its folder, the best first.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let name = name::suggest(&self.url, self.title.as_deref().unwrap_or_default());
        iter::once(name.clone()).chain((2..1000).map(move |number| format!("{name}-{number}")))
    }

    /// What tells it from the other tasks of its page: the `B` of `B - Title`, or else `number`.
    pub fn code(&self, number: usize) -> String {
        let code =
            text::regex(r"^([A-Z]\d?)(?:\.| -) ").captures(self.title.as_deref().unwrap_or(""));
        code.map_or(number.to_string(), |code| code[1].to_lowercase())
    }

    /// The folder in `parent` that was made from this page, if there is one.
    pub fn made_in(&self, parent: &Path) -> Result<Option<PathBuf>> {
        // The title counts too, as one page may hold all the problems of a contest.
        let is_same = |own: Settings| {
            own.source == self.url && self.title.as_ref().is_none_or(|title| *title == own.title)
        };
        let is_made =
            |folder: &PathBuf| !self.url.is_empty() && Settings::load(folder).is_ok_and(is_same);
        Ok(files(parent)?.into_iter().find(is_made))
    }

    /// Creates the problem's folder, which appears whole or not at all.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let parent = Path::new(".").join(folder).with_file_name("");
        fs::create_dir_all(&parent)?;
        let scratch = TempDir::with_prefix_in(".new-", parent)?;
        let unfinished = scratch.path().join("problem");
        fs::create_dir(&unfinished)?;
        fs::write(unfinished.join("problem.toml"), self.settings(&file_name(folder)))?;
        if !self.statement.is_empty() {
            fs::write(
                unfinished.join(STATEMENT_FILE),
                self.statement.replace('\n', "\n\n") + "\n",
            )?;
        }
        for (Sample { input, output }, number) in self.samples.iter().zip(1..) {
            let name = format!("sample-{number}");
            if self.is_interactive {
                // As a case, it would fail a right solution.
                let dialogue = format!("{}\n{output}", text::ended(input.clone()));
                fs::write(unfinished.join(name + ".dialogue"), dialogue)?;
            } else {
                write_case(&unfinished, &name, input, Some(output))?;
            }
        }
        Ok(fs::rename(unfinished, folder)?)
    }

    /// The text of `problem.toml`.
    fn settings(&self, name: &str) -> String {
        let (seconds, megabytes) = self.limits();
        let first = [
            "# Cases go beside this file, as NAME.in and NAME.out.".into(),
            format!("format = {FORMAT}"),
            key("title", self.title.as_deref().unwrap_or(name)),
            key("source", &self.url),
            format!("time_limit_seconds = {seconds}"),
            format!("memory_limit_mb = {megabytes}"),
        ];
        let function = if self.parameters.is_empty() { "" } else { FUNCTION };
        format!("{}\n{function}", first.iter().chain(&self.keys).format("\n"))
    }
}

/// A line of `problem.toml` whose value is text.
pub(crate) fn key(name: &str, text: &str) -> String {
    format!("{name} = {}", Value::from(text))
}
