//! What a problem's page says, and the folder that is made from it.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;
use tempfile::TempDir;
use toml::Value;

use crate::draft::Draft;
use crate::{companion, name, scrape};
use contest_grade::problem::{FORMAT, Settings, write_case};
use contest_run::text::{self, file_name, files, shown};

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
    pub(crate) title: Option<String>,
    pub(crate) url: String,
    pub(crate) seconds: Option<f64>,
    pub(crate) megabytes: Option<f64>,
    pub(crate) allowances: Option<&'static str>,
    pub(crate) tolerance: Option<f64>,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Page {
    /// Reads Competitive Companion's JSON, or a page as HTML, Markdown or copied text.
    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read(path)?;
        let page = match text.trim_start().starts_with('{') {
            true => Self::from_json(text.as_bytes()),
            false => scrape::read(path, &text).and_then(Self::checked),
        };
        page.with_context(|| shown(path))
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        companion::parse(json)?.checked()
    }

    fn checked(mut self) -> Result<Self> {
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

    pub fn draft(&self) -> Option<Draft> {
        let inputs = self.samples.iter().map(|sample| &*sample.input).collect_vec();
        Draft::new(&self.statement, &inputs, &self.parameters)
    }

    /// Names for its folder, the best first.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let name = name::suggest(&self.url, self.title.as_deref().unwrap_or_default());
        iter::once(name.clone()).chain((2..1000).map(move |number| format!("{name}-{number}")))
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
        let quoted = |text: &str| Value::from(text).to_string();
        let (seconds, megabytes) = self.limits();
        let keys = [
            ("format", Some(FORMAT.to_string())),
            ("title", Some(quoted(self.title.as_deref().unwrap_or(name)))),
            ("source", Some(quoted(&self.url))),
            ("time_limit_seconds", Some(seconds.to_string())),
            ("memory_limit_mb", Some(megabytes.to_string())),
            ("allowances", self.allowances.map(quoted)),
            ("tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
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
