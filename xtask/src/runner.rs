//! Runs a program on a case and gives the verdict. Every task does so through this.

use std::ffi::OsString;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir};

use crate::function::Function;
use crate::solver::Sample;
use crate::verdict::{Verdict, first_difference};
use crate::warden::{self, Job, Rules, Run, Stop};
use crate::workspace::near;

const OUTPUT_MB: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// On CPU time.
    pub time: Duration,
    /// When the program is killed.
    pub cutoff: Duration,
    pub memory_mb: u32,
    /// When to give up without a verdict.
    pub deadline: Option<Instant>,
}

impl Limits {
    /// A slow program may run somewhat over, so that the judge can say whether it was right.
    pub(crate) fn new(time: Duration, memory_mb: u32) -> Self {
        let cutoff = time + (2 * time).min(Duration::from_secs(3));
        Self { time, cutoff, memory_mb, deadline: None }
    }

    fn memory_kib(self) -> u64 {
        u64::from(self.memory_mb) * 1024
    }
}

/// Something that is ready to run on cases.
#[derive(Default)]
pub(crate) struct Program {
    pub command: Vec<OsString>,
    /// The temporary folder that it was built in and runs in. Without one it runs in the user's.
    pub folder: Option<TempDir>,
    /// How it is called, if it is a function and does not read standard input.
    pub function: Option<Function>,
    /// Whether its command takes case files, and runs them all from clean state in one process.
    pub loops: bool,
    /// What its language prints when memory runs out.
    pub out_of_memory: Option<String>,
}

pub(crate) struct Outcome {
    pub verdict: Verdict,
    /// What went wrong, where the verdict does not say it all.
    pub detail: Option<String>,
    pub hint: Option<String>,
    pub run: Run,
}

impl Program {
    pub(crate) fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { command: command.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(crate) fn judge(&self, input: &Path, expected: &str, limits: Limits) -> Result<Outcome> {
        let run = self.run(input, self.rules(limits, expected.len()))?;
        let (verdict, detail) = self.verdict(&run, expected, limits);
        Ok(Outcome { verdict, detail, hint: None, run })
    }

    pub(crate) fn run(&self, input: &Path, rules: Rules) -> Result<Run> {
        if self.function.is_none() {
            return warden::run(&Job::new(&self.command, self.folder(), input, rules));
        }
        let arguments = NamedTempFile::new_in(self.folder())?;
        let text = self.as_given(fs::read(input)?);
        fs::write(&arguments, text.with_context(|| near(input).display().to_string())?)?;
        warden::run(&Job::new(&self.command, self.folder(), arguments.path(), rules))
    }

    /// How many of `samples` one looping process gets right, before it gets one wrong or ends.
    pub(crate) fn pass_many<'a>(
        &self,
        samples: impl Iterator<Item = &'a Sample>,
        limits: Limits,
    ) -> Result<usize> {
        let folder = TempDir::new_in(self.folder())?;
        let mut job =
            Job::new(&self.command, self.folder(), Path::new("/dev/null"), self.rules(limits, 0));
        for (index, sample) in samples.enumerate() {
            let path = folder.path().join(index.to_string());
            fs::write(&path, self.as_given(sample.input.clone().into())?)?;
            job.command.push(path.into());
            job.answers.push(sample.expected.clone());
        }
        Ok(warden::run(&job)?.passed)
    }

    pub(crate) fn rules(&self, limits: Limits, expected_bytes: usize) -> Rules {
        Rules {
            cpu: limits.cutoff,
            memory_kib: Some(limits.memory_kib()),
            output_bytes: (OUTPUT_MB << 20).max(2 * expected_bytes),
            deadline: limits.deadline.map(|end| end.saturating_duration_since(Instant::now())),

            answer_apart: self.function.is_some(),
        }
    }

    fn folder(&self) -> &Path {
        self.folder.as_ref().map_or(Path::new("."), TempDir::path)
    }

    /// A case as this program takes it. A function's driver takes a JSON list of the arguments.
    fn as_given(&self, case: Vec<u8>) -> Result<Vec<u8>> {
        let Some(function) = &self.function else { return Ok(case) };
        Ok(format!("[{}]", function.literal(&case)?).into_bytes())
    }

    fn verdict(&self, run: &Run, expected: &str, limits: Limits) -> (Verdict, Option<String>) {
        let status = ExitStatus::from_raw(run.status);
        let out_of_memory =
            self.out_of_memory.as_ref().is_some_and(|sign| run.errors.contains(sign));
        let right = first_difference(expected, &run.output).is_none();
        let (used, allowed) = (run.cpu.as_secs_f64(), limits.time.as_secs_f64());
        let (verdict, detail) = match run.stop {
            Some(Stop::Output) => (Verdict::Ole, format!("it printed over {OUTPUT_MB} MB")),
            _ if run.memory_kib > limits.memory_kib() || out_of_memory && !status.success() => {
                (Verdict::Mle, format!("it needs over {} MB", limits.memory_mb))
            }
            Some(Stop::Clock) => {
                let waited = run.wall.as_secs_f64();
                (Verdict::Tle, format!("stopped after {waited:.1} s by the clock; is it waiting?"))
            }
            Some(_) => (Verdict::Tle, format!("stopped after {used:.1} s of {allowed} s")),
            None if used > allowed => {
                let state = if right && status.success() { "right, but" } else { "wrong too, and" };
                let digits = if used - allowed < 0.1 { 3 } else { 1 };
                (Verdict::Tle, format!("{state} {used:.digits$} s of {allowed} s"))
            }
            None if !status.success() => (Verdict::Re, format!("it ended with {status}")),
            None if right => return (Verdict::Ac, None),
            None if str::from_utf8(&run.output).is_ok() => return (Verdict::Wa, None),
            None => (Verdict::Wa, "the output is not UTF-8".into()),
        };
        (verdict, Some(detail))
    }
}
