//! One run of the solution on one input.

use std::time::Duration;

use contest_grade::{Outcome, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// In its driver's loop if it has one, and only so long. A TLE then means no more than "slow".
    Quick(Duration),
    /// As `judge` runs it. A failure then comes with a confirmed answer.
    Afresh,
}

pub(crate) enum Trial {
    /// In this time. That of a loop is by the clock, and means little.
    Passed(Duration),
    /// It ran to its end in time, but there is no answer to compare with.
    Unchecked,
    /// A helper has failed, so the input says nothing.
    LeftOut,
    Failed(Box<Failure>),
}

impl Trial {
    pub(crate) fn is_graded(&self) -> bool {
        matches!(self, Self::Passed(_) | Self::Failed(_))
    }

    pub(crate) fn has_verdict(&self, verdict: Verdict) -> bool {
        matches!(self, Self::Failed(failure) if failure.verdict() == verdict)
    }
}

#[derive(Clone)]
pub struct Failure {
    pub input: String,
    /// It is missing if the input is too large for the right solution, or there is none.
    pub expected: Option<String>,
    pub outcome: Outcome,
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    /// Whether it may be no fault of the solution's, so that any other failure would tell more.
    pub(crate) fn is_doubtful(&self) -> bool {
        self.verdict() == Verdict::Differs
    }

    pub(crate) fn is_time_out(&self) -> bool {
        self.verdict() == Verdict::Tle
    }
}

/// Such an input may be too much for a brute force, and still shows a crash or a time-out.
pub(crate) fn is_large(input: &str) -> bool {
    const LARGE_BYTES: usize = 4000;
    input.len() >= LARGE_BYTES
}
