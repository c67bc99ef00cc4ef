//! From the first failure to the smallest: shrinking, new smaller inputs, and new starts.

use anyhow::Result;
use fxhash::FxHashSet;
use itertools::Itertools;

use super::{BATCH, MOST_BATCHES, MOST_EMPTY_BATCHES, Search, fails_alike};
use crate::reach::is_large;
use crate::schedule::{Point, Step};
use crate::shrink::{Shrinker, measure};
use crate::{Effort, Failure, Trial, tokens};
use contest_grade::Verdict;
use contest_run::workers;

/// An input of middling size may be stuck, where another failure would shrink further.
const MIDDLING_TOKENS: std::ops::Range<usize> = 28..200;
const NEW_STARTS: usize = 24;

/// Shrinking may be misled by the solution's loop and by the right solution's, once by each.
const MOST_ATTEMPTS: usize = 3;

impl Search<'_> {
    /// Takes a failure that fresh processes have shown.
    pub(super) fn shrink(&mut self, first: Failure) -> Result<()> {
        let verdict = first.verdict();
        self.large_time_out = None;
        self.findings.is_shrunk = false;
        self.patience = self.patience.max(3 * first.outcome.run.cpu).min(self.plan.limit);
        self.found(first);
        if !self.subject.try_out(self.best_input(), self.quick())?.has_verdict(verdict) {
            self.give_up_loop();
        }
        for _ in 0..MOST_ATTEMPTS {
            self.minimise(verdict)?;
            self.findings.out_of_time = self.schedule.is_over();
            if self.confirm_best()? {
                return Ok(());
            }
            self.findings.best = self.confirmed.clone();
        }
        self.findings.is_shrunk = false;
        Ok(())
    }

    /// Has fresh processes run the smallest failure so far, and says whether it stands.
    fn confirm_best(&mut self) -> Result<bool> {
        let confirmed = self.confirmed.as_ref().map(|confirmed| &confirmed.input);
        let Some(best) = self.findings.best.clone().filter(|best| Some(&best.input) != confirmed)
        else {
            return Ok(true);
        };
        let Trial::Failed(failure) = self.confirm(best)? else { return Ok(false) };
        self.confirmed = Some(*failure);
        Ok(true)
    }

    fn minimise(&mut self, verdict: Verdict) -> Result<()> {
        let subject = self.subject;
        let Some(is_legal) = subject.legality(self.best_input())? else {
            let end = self.schedule.end_of(Step::WITHOUT_VALIDATOR);
            while let Some(smaller) = self.another_failure(verdict, tokens(self.best_input()))? {
                self.show(smaller);
                if self.schedule.is_past(end) {
                    break;
                }
            }
            return Ok(());
        };
        self.findings.is_shrunk = true;
        let check = fails_alike(subject, &is_legal, self.quick(), verdict);
        let schedule = self.schedule;
        let go_on = || !schedule.is_over();
        let mut shrinker = Shrinker::new(self.plan.format, &check, &go_on, self.rng.fork());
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
        let is_alike = |trial: &Trial| trial.has_verdict(verdict);
        let mut seen = FxHashSet::default();
        let mut empty_batches = 0;
        for _ in 0..MOST_BATCHES {
            if empty_batches == MOST_EMPTY_BATCHES || self.schedule.is_past(end) {
                break;
            }
            let mut inputs = self.batch(BATCH)?.into_iter().map(|input| input.text).collect_vec();
            inputs.retain(|input| tokens(input) < size && seen.insert(fxhash::hash64(input)));
            empty_batches = if inputs.is_empty() { empty_batches + 1 } else { 0 };
            let try_out = |index: usize| self.subject.try_out(&inputs[index], self.quick());
            let is_last = |trial: &Trial| is_alike(trial) || self.schedule.is_over();
            for trial in workers::until(inputs.len(), try_out, is_last)? {
                self.findings.cases += usize::from(trial.is_graded());
                if let (true, Trial::Failed(failure)) = (is_alike(&trial), trial) {
                    return Ok(Some(*failure));
                }
            }
        }
        Ok(None)
    }

    fn keep_if_smallest(&mut self, failure: Failure) {
        if measure(&failure.input) >= measure(self.best_input()) {
            return;
        }
        // Only a confirmed failure outlasts Ctrl-C, so a large input is confirmed at each halving.
        let is_halved =
            |old: &Failure| is_large(&old.input) && failure.input.len() <= old.input.len() / 2;
        if self.confirmed.as_ref().is_some_and(is_halved)
            && let Ok(Trial::Failed(confirmed)) =
                self.subject.try_out(&failure.input, Effort::Afresh)
        {
            self.confirmed = Some(*confirmed);
        }
        self.show(failure);
    }

    fn best_input(&self) -> &str {
        self.findings.best.as_ref().map_or("", |best| &best.input)
    }
}
