//! A problem's checker, which rules on outputs where several are right. An interactor is one too.
//!
//! One that cannot reject would pass anything. So until it has turned something down, each case
//! that it accepts is tried again with rubbish. For a sound checker, that is one more run in all.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use contest_run::process::{Bounds, Run, scratch};
use contest_run::text;

use super::Grader;
use super::output::{garbled, tidied};
use crate::problem::{Crash, Helper};

pub(super) const BOUNDS: Bounds = Bounds::generous(Duration::from_secs(20));
/// On a few cases any output may be right, but not on so many.
const MOST_PROBED: usize = 50;

pub(super) struct Checker {
    pub helper: Helper,
    /// Whether it gets the output on standard input, as `interactor INPUT OUTPUT`.
    is_interactor: bool,
    wants_line_end: AtomicBool,
    /// Whether there is an output that it did not accept.
    is_proven: AtomicBool,
    /// The cases on which it has accepted all the rubbish.
    probed: AtomicUsize,
}

impl Grader {
    /// Fails if the checker has accepted everything. Ask before reporting a pass.
    pub fn check_checker(&self) -> Result<()> {
        self.checker.iter().chain(&self.interactor).try_for_each(|checker| checker.check(1))
    }
}

impl Checker {
    pub(super) fn new(helper: Helper, is_interactor: bool) -> Self {
        Self {
            helper,
            is_interactor,
            wants_line_end: true.into(),
            is_proven: false.into(),
            probed: 0.into(),
        }
    }

    /// `None` if it accepts `output`, and otherwise its reason.
    pub(super) fn mistake(
        &self,
        input: &str,
        expected: &str,
        output: &[u8],
    ) -> Result<Option<String>> {
        // Sites differ in whether an output keeps its last line end, and a strict checker minds.
        let usual = self.wants_line_end.load(Relaxed);
        let run = self.run(input, expected, output, usual, BOUNDS)?;
        let mut ruling = self.ruling(&run);
        if !matches!(ruling, Ok(None)) && run.stop.is_none() {
            let other = self.ruling(&self.run(input, expected, output, !usual, BOUNDS)?);
            if matches!((&ruling, &other), (_, Ok(None)) | (Err(_), Ok(_))) {
                self.wants_line_end.store(!usual, Relaxed);
                ruling = other;
            }
        }
        let mistake = ruling?;
        self.is_proven.fetch_or(mistake.is_some(), Relaxed);
        self.probe(input, expected, output, run.wall).map(|()| mistake)
    }

    /// What the end of its `run` means. It fails with a `Fault` if it has failed itself.
    pub(super) fn ruling(&self, run: &Run) -> Result<Option<String>> {
        // testlib ends with n for `_pc(n)`, so only its words tell no marks from full marks.
        let is_score = ["points ", "partially correct ("].map(|word| run.errors.starts_with(word));
        ensure!(
            !matches!((run.code(), is_score), (Some(7), [true, _]) | (_, [_, true])),
            "{} gave a score, and scores are not judged: {}",
            self.helper.title,
            reason(&run.errors)
        );
        match (run.code(), self.helper.crash(run)) {
            (Some(0), None) => Ok(None),
            (Some(1 | 2 | 4 | 8), None) | (_, Some(Crash::Assertion)) => {
                Ok(Some(reason(&run.errors)))
            }
            _ => Err(self.helper.fault(run).into()),
        }
    }

    /// Tries rubbish on a case, unless it has turned something down before.
    pub(super) fn probe(
        &self,
        input: &str,
        expected: &str,
        accepted: &[u8],
        took: Duration,
    ) -> Result<()> {
        if self.is_proven.load(Relaxed) {
            return Ok(());
        }
        // Rubbish can send a sound checker into an endless loop.
        let bounds = Bounds::generous(Duration::from_secs(1) + 2 * took);
        for rubbish in [&b"?rubbish"[..], b"", b"-987654321", b"0", &garbled(accepted)] {
            let run =
                self.run(input, expected, rubbish, self.wants_line_end.load(Relaxed), bounds)?;
            if !run.succeeded() || self.helper.crash(&run).is_some() {
                self.is_proven.store(true, Relaxed);
                return Ok(());
            }
        }
        self.probed.fetch_add(1, Relaxed);
        self.check(MOST_PROBED)
    }

    fn check(&self, enough: usize) -> Result<()> {
        let call = if self.is_interactor {
            "interactor INPUT OUTPUT"
        } else {
            "checker INPUT OUTPUT ANSWER"
        };
        ensure!(
            self.is_proven.load(Relaxed) || self.probed.load(Relaxed) < enough,
            "{} accepts anything, even `?rubbish` or no output at all. It runs as \
             `{call}`, and to reject it has to exit with 1",
            self.helper.title
        );
        Ok(())
    }

    fn run(
        &self,
        input: &str,
        expected: &str,
        output: &[u8],
        has_line_end: bool,
        bounds: Bounds,
    ) -> Result<Run> {
        let [output, expected] =
            [output, expected.as_bytes()].map(|text| tidied(text, has_line_end));
        let files =
            [scratch::file(input.as_bytes())?, scratch::file(&output)?, scratch::file(&expected)?];
        let [input, printed, answer] = files.each_ref().map(|file| file.path().to_string_lossy());
        if self.is_interactor {
            let arguments = [&input, "/dev/null", &answer];
            let arguments = &arguments[..if expected.trim_ascii().is_empty() { 2 } else { 3 }];
            self.helper.run(arguments, &String::from_utf8_lossy(&output), bounds)
        } else {
            self.helper.run(&[&input, &printed, &answer], "", bounds)
        }
    }
}

/// The end of what it said, but for the frames and details that Java and Node put after that.
fn reason(errors: &str) -> String {
    let end = ["\n\tat ", "\n    at "].iter().find_map(|frame| errors.find(frame));
    text::ending(&errors[..end.unwrap_or(errors.len())], 3)
}
