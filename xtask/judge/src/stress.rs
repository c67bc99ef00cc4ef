//! Searching for an input on which a solution fails, and making it small.
//!
//! `search` and `shrink` start no process: they ask a [`Subject`] and a closure.

mod conclusion;
mod faults;
mod inputs;
mod oracle;
mod programs;
mod reach;
mod schedule;
mod search;
mod session;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
pub(crate) use conclusion::{Conclusion, Ending};
use contest_io::draw::{Drawn, Scale};
pub(crate) use search::Findings;
pub(crate) use session::{Request, Session};
pub(crate) use shrink::tokens;

use crate::grade::{Outcome, Verdict};

/// How a solution is run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// In its looping driver, and only so long. A TLE then means no more than "slow".
    Quick(Duration),
    /// As `judge` runs it.
    Afresh,
}

pub(crate) enum Trial {
    Passed,
    /// The right solution had no answer, so the input says nothing.
    Unanswered,
    Failed(Box<Failure>),
}

#[derive(Clone)]
pub(crate) struct Failure {
    pub input: String,
    /// It is missing if the input is too large for the right solution.
    pub expected: Option<String>,
    pub outcome: Outcome,
}

impl Failure {
    pub(crate) fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }
}

/// Says whether an input is legal.
pub(crate) type Validator<'a> = Box<dyn Fn(&str) -> Result<bool> + Sync + 'a>;

/// A solution and its problem, as the search sees them.
pub(crate) trait Subject: Sync {
    /// Legal inputs, one for each seed at most. It stops early once it `is_late`.
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>>;
    /// The large inputs that need no seed.
    fn fixed_inputs(&self) -> Result<Vec<Drawn>>;
    /// The validator for edits of `start`, if there is one.
    fn validator(&self, start: &str) -> Result<Option<Validator<'_>>>;
    /// Whether a short cut shows that all of them pass. A no means nothing.
    fn all_pass(&self, inputs: &[&str]) -> Result<bool>;
    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial>;
    /// Makes every later run a fresh process. Says whether that is a change.
    fn give_up_loop(&self) -> bool;
}
