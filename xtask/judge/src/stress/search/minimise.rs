//! From the first failure to the smallest: shrinking, new smaller inputs, and new starts.

use anyhow::{Result, bail};
use fxhash::FxHashSet;

use super::{Search, checker};
use crate::grade::Verdict;
use crate::stress::schedule::{Point, Step};
use crate::stress::shrink::{Shrinker, measure};
use crate::stress::{Effort, Failure, Trial, tokens};
use crate::workers;

/// How many batches are generated in the hope of another failure, at most. It stops sooner if so
/// many in a row have had no input of the size that is wanted.
const MOST_BATCHES: usize = 64;
const MOST_EMPTY_BATCHES: usize = 6;
/// An input of middling size may be stuck, where another failure would shrink further.
const MIDDLING_TOKENS: std::ops::Range<usize> = 28..200;
const NEW_STARTS: usize = 24;

impl Search<'_> {
    /// Takes a failure that a fresh process has shown.
    pub(super) fn shrink(&mut self, first: Failure) -> Result<()> {
        self.findings.cases += 1;
        self.found(first.clone());
        if first.verdict() == Verdict::Tle {
            return self.shrink_time_out(&first.input, &|| true);
        }
        self.patience = self.patience.max(3 * first.outcome.run.cpu).min(self.budget.limit);
        if !self.fails_alike(&first.input, self.quick(), first.verdict())? {
            self.give_up_loop();
        }
        loop {
            self.minimise(first.verdict())?;
            let Some(best) = self.findings.best.take() else { bail!("the failure was lost") };
            self.findings.best = Some(first.clone());
            match self.subject.try_out(&best.input, Effort::Afresh)? {
                Trial::Failed(confirmed) => self.findings.best = Some(*confirmed),
                _ if self.give_up_loop() => continue,
                _ => self.findings.is_shrunk = false,
            }
            return Ok(());
        }
    }

    fn minimise(&mut self, verdict: Verdict) -> Result<()> {
        let subject = self.subject;
        let Some(validator) = subject.validator(self.best_input())? else {
            let end = self.schedule.end_of(Step::WITHOUT_VALIDATOR);
            while let Some(smaller) = self.another_failure(verdict, tokens(self.best_input()))? {
                self.found(smaller);
                if self.schedule.is_past(end) {
                    break;
                }
            }
            return Ok(());
        };
        self.findings.is_shrunk = true;
        let check = checker(subject, &validator, self.quick(), verdict);
        let schedule = self.schedule;
        let go_on = || !schedule.is_over();
        let mut shrinker = Shrinker::new(self.format, &check, &go_on, self.rng.fork());
        let mut next = self.findings.best.clone();
        let mut new_starts = 0;
        while let Some(start) = next {
            self.keep_if_smallest(start.clone());
            let keep = &mut |failure| self.keep_if_smallest(failure);
            // Many plain descents find the least more often than a few that wander.
            let shrunk = match new_starts {
                0 => shrinker.shrink(&start.input, keep),
                _ => shrinker.descend(start.input, keep).map(drop),
            };
            self.findings.cases += std::mem::take(&mut shrinker.cases);
            shrunk?;
            let size = tokens(self.best_input());
            let may_start_anew = new_starts < NEW_STARTS && !schedule.is_past(Point::LAST_RESTART);
            next = match shrinker.is_at_floor {
                true => None,
                false if MIDDLING_TOKENS.contains(&size) && may_start_anew => {
                    new_starts += 1;
                    self.another_failure(verdict, 4 * size)?
                }
                false => self.another_failure(verdict, size)?,
            };
        }
        Ok(())
    }

    /// A new input of fewer than `size` tokens that gets `verdict` too.
    fn another_failure(&mut self, verdict: Verdict, size: usize) -> Result<Option<Failure>> {
        let end = self.schedule.end_of(Step::ANOTHER_FAILURE);
        let is_alike = |trial: &Trial| matches!(trial, Trial::Failed(f) if f.verdict() == verdict);
        let mut seen = FxHashSet::default();
        let mut empty_batches = 0;
        for _ in 0..MOST_BATCHES {
            if empty_batches == MOST_EMPTY_BATCHES || self.schedule.is_past(end) {
                break;
            }
            let mut inputs = self.batch()?;
            inputs.retain(|input| tokens(input) < size && seen.insert(fxhash::hash64(input)));
            empty_batches = if inputs.is_empty() { empty_batches + 1 } else { 0 };
            let try_out = |index: usize| self.subject.try_out(&inputs[index], self.quick());
            for trial in workers::until(inputs.len(), try_out, |trial| {
                is_alike(trial) || self.schedule.is_over()
            })? {
                self.count(&trial);
                if let (true, Trial::Failed(failure)) = (is_alike(&trial), trial) {
                    return Ok(Some(*failure));
                }
            }
        }
        Ok(None)
    }

    fn keep_if_smallest(&mut self, failure: Failure) {
        if measure(&failure.input) < measure(self.best_input()) {
            self.found(failure);
        }
    }

    fn fails_alike(&self, input: &str, effort: Effort, verdict: Verdict) -> Result<bool> {
        let trial = self.subject.try_out(input, effort)?;
        Ok(matches!(trial, Trial::Failed(failure) if failure.verdict() == verdict))
    }
}
