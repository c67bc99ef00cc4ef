//! A problem's `problem.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::function::Function;
use crate::runner::Limits;
use crate::text;
use crate::workspace::{Workspace, near};

/// The newest format of `problem.toml`.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Problem {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(default)]
    format: u32,
    pub title: String,
    pub source: String,
    time_limit_seconds: f64,
    memory_limit_mb: u32,
    pub function: Option<Function>,
    /// For a case's name, the mistake that it was built to catch.
    #[serde(default)]
    pub catches: BTreeMap<String, String>,
    #[serde(default)]
    pub generated: BTreeMap<String, Generated>,
    pub bench: Option<Bench>,
}

/// A case that is too big to commit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Generated {
    pub shape: String,
    pub size: usize,
    pub seed: u64,
    pub sha256: String,
    pub answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bench {
    pub shapes: Vec<String>,
    pub sizes: Vec<usize>,
    /// The largest size within the judge's limits, for `--vs`.
    pub judge_size: usize,
    /// A C++ solution to measure against, from the problem's folder.
    pub baseline: Option<PathBuf>,
    /// The shape on which to time the scanner alone.
    pub scanner: Option<String>,
}

impl Problem {
    pub(crate) fn load(workspace: &Workspace, name: &str) -> Result<Self> {
        workspace.problems(&[name.to_owned()])?;
        let folder = workspace.fixtures(name);
        let path = folder.join("problem.toml");
        let path = near(&path);
        let problem = Self::parse(&text::read(path)?);
        let problem = problem.with_context(|| path.display().to_string())?;
        Ok(Self { name: name.into(), folder, ..problem })
    }

    fn parse(text: &str) -> Result<Self> {
        let problem: Self = toml::from_str(text)?;
        ensure!(problem.format <= FORMAT, "format {} needs a newer xtask", problem.format);
        ensure!(problem.memory_limit_mb > 0, "memory_limit_mb must be at least 1");
        seconds(&problem.time_limit_seconds.to_string()).context("time_limit_seconds")?;
        problem.function.iter().try_for_each(Function::check)?;
        Ok(problem)
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits::new(Duration::from_secs_f64(self.time_limit_seconds), self.memory_limit_mb)
    }
}

/// A span of time, as a flag or a file gives it.
pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("expected a number of seconds, 0.001 to 1000000")
}
