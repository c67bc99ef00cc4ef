//! Searching for an input on which a solution fails, and making it small.
//!
//! `search` and `shrink` start no process: they ask a [`Subject`] and a closure.

mod programs;
mod search;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
pub(crate) use programs::{Helpers, Programs};
pub(crate) use search::{Budget, Findings, Search};
pub(crate) use shrink::{Format, tokens};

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
    /// A legal input, unless the generator has failed.
    fn generate(&self, seed: u64) -> Result<Option<String>>;
    /// A few legal inputs of full size.
    fn generate_large(&self, seed: u64) -> Result<Vec<String>>;
    /// The validator for edits of `start`, if there is one.
    fn validator(&self, start: &str) -> Result<Option<Validator<'_>>>;
    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial>;
    /// Makes every later run a fresh process. Says whether that is a change.
    fn give_up_loop(&self) -> bool;
}
