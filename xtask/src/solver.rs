//! A problem's own program: building it, and asking it for inputs and explanations.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::report::Progress;
use crate::text;
use crate::workspace::Workspace;

/// It is built when it is first needed, as judging a right solution does not need it.
pub(crate) struct Solver {
    workspace: Workspace,
    name: String,
    program: OnceCell<PathBuf>,
}

/// A small generated case.
#[derive(Clone)]
pub(crate) struct Sample {
    /// The size, and then the amount of detail.
    pub measure: (usize, u64),
    pub input: String,
    pub expected: String,
}

impl Solver {
    pub(crate) fn new(workspace: &Workspace, name: &str) -> Self {
        Self { workspace: workspace.clone(), name: name.into(), program: OnceCell::new() }
    }

    pub(crate) fn program(&self) -> Result<&Path> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let program = self.build()?;
        Ok(self.program.get_or_init(|| program))
    }

    fn build(&self) -> Result<PathBuf> {
        #[derive(Deserialize)]
        struct Artifact {
            executable: PathBuf,
        }
        let _progress = Progress::spinner(format!("building {}", self.name));
        let build = (self.workspace.cargo())
            .args(["build", "--quiet", "--release", "--color=never", "--package", &self.name])
            .arg("--message-format=json-render-diagnostics")
            .output()
            .context("cannot run cargo")?;
        let errors = text::excerpt(&build.stderr, 0, 40);
        ensure!(build.status.success(), "{} does not compile:\n{errors}", self.name);
        let mut messages = build.stdout.split(|&byte| byte == b'\n');
        let artifact = messages.find_map(|line| serde_json::from_slice::<Artifact>(line).ok());
        Ok(artifact.context("cargo built no program")?.executable)
    }

    /// Fails with advice if the problem cannot make inputs.
    pub(crate) fn require_generator(&self) -> Result<()> {
        self.program()?;
        ensure!(
            self.ask(&["--generate", "list"], "").is_ok(),
            "{} cannot make inputs yet: implement `Generate` and `Shrink` from `contest_io::kit`, and \
             set `const CASES` to `Cases::ALL`. See \"Adding a problem\" in xtask/README.md",
            self.name
        );
        Ok(())
    }

    pub(crate) fn generate(&self, shape: &str, size: usize, seed: u64) -> Result<String> {
        self.ask(
            &["--generate", shape, "--size", &size.to_string(), "--seed", &seed.to_string()],
            "",
        )
    }

    /// The cases that one of the flags `--cases`, `--smaller` and `--similar` lists.
    pub(crate) fn samples(&self, flags: &[&str], input: &str) -> Result<Vec<Sample>> {
        let list = self.ask(flags, input)?;
        let sample = |(measure, input, expected): (&str, &str, &str)| {
            let (size, detail) = measure.split_once(' ').context("a case has no size")?;
            let measure = (size.parse()?, detail.parse()?);
            Ok(Sample { measure, input: input.into(), expected: expected.into() })
        };
        list.split('\0').tuples().map(sample).collect()
    }

    /// Prints the explanation of an input, if the problem has one. It picks its own colours.
    pub(crate) fn explain(&self, input: &Path) -> Result<()> {
        // The verdict stands even if the problem's own crate does not compile.
        let Ok(program) = self.program() else { return Ok(()) };
        let mut command = Command::new(program);
        command.arg("--explain").stdin(File::open(input)?).stderr(Stdio::null());
        io::stdout().flush()?;
        command.status()?;
        Ok(())
    }

    fn ask(&self, flags: &[&str], input: &str) -> Result<String> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let answer = Command::new(self.program()?).args(flags).stdin(file).output()?;
        let errors = String::from_utf8_lossy(&answer.stderr);
        let cause =
            errors.trim().lines().find(|line| !line.starts_with("thread ")).unwrap_or_default();
        ensure!(answer.status.success(), "{}: {}", self.name, cause.trim_start_matches("error: "));
        Ok(String::from_utf8(answer.stdout)?)
    }
}
