//! A problem's checker, which rules on outputs where several are right.

use std::time::Duration;

use anyhow::{Result, bail};

use super::compare::tidied;
use crate::problem::Helper;
use crate::process::{Bounds, scratch};
use crate::text;

const BOUNDS: Bounds = Bounds::generous(Duration::from_secs(20));

pub(super) struct Checker(pub Helper);

impl Checker {
    /// `None` if it accepts `output`, and otherwise its reason.
    pub(super) fn mistake(
        &self,
        input: &str,
        expected: &str,
        output: &[u8],
    ) -> Result<Option<String>> {
        let Self(checker) = self;
        let [output, expected] = [output, expected.as_bytes()].map(tidied);
        let files = [input.as_bytes(), &output, &expected].map(scratch::file);
        let files = files.into_iter().collect::<Result<Vec<_>>>()?;
        let paths: Vec<_> = files.iter().map(|file| file.path().to_string_lossy()).collect();
        let run = checker.run(&[&paths[0], &paths[1], &paths[2]], "", BOUNDS)?;
        // An uncaught exception ends with 1 too, but is no judgement, unless it is an assertion.
        let has_crashed = ["Traceback (most recent", "Exception in thread", "\n    at "]
            .iter()
            .any(|sign| run.errors.contains(sign))
            && !run.errors.contains("AssertionError");
        match run.code() {
            Some(0) => checker.check_agreement(&run).map(|()| None),
            Some(1 | 2 | 4 | 8) if !has_crashed => Ok(Some(text::ending(&run.errors, 3))),
            _ => bail!(checker.fault(&run)),
        }
    }
}
