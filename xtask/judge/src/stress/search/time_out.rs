//! Shrinking a time-out.
//!
//! Only a run to the full limit proves one, and there is time for few of those. So the shrinker
//! follows inputs that are merely slow, and those suspects are then tried from the smallest up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::{PATIENCE, Search, checker};
use crate::grade::Verdict;
use crate::stress::shrink::Shrinker;
use crate::stress::{Effort, Failure, Trial, tokens};
use crate::workers;

impl Search<'_> {
    /// Runs a slow input to the limit, even past the deadline, and shrinks it meanwhile.
    pub(super) fn pursue_time_out(&mut self, slow: &str) -> Result<()> {
        let subject = self.subject;
        let is_cleared = AtomicBool::new(false);
        let confirm = || {
            let trial = subject.try_out(slow, Effort::Afresh);
            is_cleared.store(!trial.as_ref().is_ok_and(is_time_out), Relaxed);
            trial
        };
        let (suspects, trial) = thread::scope(|scope| {
            let trial = scope.spawn(confirm);
            (self.suspects(slow, &|| !is_cleared.load(Relaxed)), trial.join().expect("no panic"))
        });
        match trial? {
            Trial::Failed(failure) if failure.verdict() == Verdict::Tle => {
                self.findings.cases += 1;
                self.found(*failure);
                self.confirm_smallest(&suspects?)
            }
            Trial::Failed(failure) => self.shrink(*failure),
            trial => {
                self.count(&trial);
                self.patience = self.budget.limit.min(2 * self.patience);
                suspects.map(drop)
            }
        }
    }

    /// Ever smaller inputs that are slow too.
    pub(super) fn suspects(
        &mut self,
        slow: &str,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<String>> {
        let subject = self.subject;
        let Some(validator) = subject.validator(slow)? else { return Ok(Vec::new()) };
        let effort = Effort::Quick(PATIENCE.min(self.budget.limit));
        let check = checker(subject, &validator, effort, Verdict::Tle);
        let end = (Instant::now() + self.budget.time / 3).min(self.started + self.budget.time);
        let go_on = || Instant::now() < end && is_wanted();
        let mut shrinker = Shrinker::new(self.format, &check, &go_on, self.rng.fork());
        let mut suspects = Vec::new();
        shrinker.shrink_gently(slow, &mut |failure: Failure| suspects.push(failure.input))?;
        Ok(suspects)
    }

    pub(super) fn confirm_smallest(&mut self, suspects: &[String]) -> Result<()> {
        let suspects = suspects.iter().rev().dedup_by(|a, b| tokens(a) == tokens(b)).collect_vec();
        let try_out = |index: usize| match self.is_past(1.0) {
            true => Ok(Trial::Unanswered),
            false => self.subject.try_out(suspects[index], Effort::Afresh),
        };
        for trial in workers::until(suspects.len(), try_out, is_time_out)? {
            self.count(&trial);
            if let (true, Trial::Failed(failure)) = (is_time_out(&trial), trial) {
                self.findings.is_shrunk = true;
                self.found(*failure);
            }
        }
        Ok(())
    }
}

fn is_time_out(trial: &Trial) -> bool {
    matches!(trial, Trial::Failed(failure) if failure.verdict() == Verdict::Tle)
}
