//! Searching for an input on which a solution fails, and making it small.
//!
//! `search` and `shrink` start no process: they ask a [`Subject`] and a closure.

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

mod conclusion;
mod crates;
mod described;
mod findings;
mod generate;
mod inputs;
mod ladder;
mod oracle;
mod programs;
mod reach;
mod repeats;
mod roles;
mod schedule;
mod search;
mod session;
mod shrink;
mod sources;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
pub use conclusion::{Conclusion, Ending};
use contest_io::draw::{Drawn, Scale};
pub use findings::{Findings, Tried};
pub use generate::one_input;
pub use session::{Request, Session};
pub use shrink::tokens;

use contest_grade::{Outcome, Verdict};

/// How a solution is run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// In its looping driver, and only so long. A TLE then means no more than "slow".
    Quick(Duration),
    /// As `judge` runs it. A failure then comes with a confirmed answer.
    Afresh,
}

pub(crate) enum Trial {
    Passed,
    /// It ran to its end in time, on an input that is too large for the right solution.
    Survived,
    /// A helper has failed, so the input says nothing.
    LeftOut,
    Failed(Box<Failure>),
}

impl Trial {
    fn is_graded(&self) -> bool {
        matches!(self, Self::Passed | Self::Failed(_))
    }

    fn has_verdict(&self, verdict: Verdict) -> bool {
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
}

/// Says whether an input is legal.
pub(crate) type Legality<'a> = Box<dyn Fn(&str) -> Result<bool> + Sync + 'a>;

/// A solution and its problem, as the search sees them.
pub(crate) trait Subject: Sync {
    /// Legal inputs, one for each seed at most. It stops early once it `is_late`.
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>>;
    /// The problem's own legal inputs, the small or the large ones, the smallest first.
    fn own_inputs(&self, are_large: bool) -> Box<dyn Iterator<Item = Result<Drawn>> + '_>;
    /// The test for edits of `start`, if there is a validator.
    fn legality(&self, start: &str) -> Result<Option<Legality<'_>>>;
    /// Whether a short cut shows that all of them pass. A no means nothing.
    fn all_pass(&self, inputs: &[&str]) -> Result<bool>;
    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial>;
    /// Grades the same run against the answer that a fresh process of the right solution gives.
    fn confirm_answer(&self, failure: Failure) -> Result<Trial>;
    /// Makes every later run a fresh process. Says whether that is a change.
    fn give_up_loop(&self) -> bool;
}
