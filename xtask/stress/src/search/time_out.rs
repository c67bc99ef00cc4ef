//! Shrinking a time-out.
//!
//! Only a run to the full limit proves one, and there is time for few of those. So the shrinker
//! follows inputs that are merely slow, and those suspects are then tried from the smallest up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use fxhash::FxHashSet;
use itertools::Itertools;

use super::{BATCH, MOST_BATCHES, MOST_EMPTY_BATCHES, PATIENCE, Search, fails_alike};
use crate::schedule::Step;
use crate::shrink::Shrinker;
use crate::{Effort, Failure, Trial, tokens};
use contest_grade::Verdict;
use contest_run::workers;

const SIZES_SUSPECTED: usize = 4;

impl Search<'_> {
    /// Runs a slow input to the limit, even past the deadline, and shrinks it meanwhile.
    pub(super) fn pursue_time_out(&mut self, slow: &str) -> Result<Trial> {
        let subject = self.subject;
        let is_cleared = AtomicBool::new(false);
        let confirm = || {
            let trial = subject.try_out(slow, Effort::Afresh);
            is_cleared.store(!trial.as_ref().is_ok_and(is_time_out), Relaxed);
            trial
        };
        let (shrunk, trial) = thread::scope(|scope| {
            let trial = scope.spawn(confirm);
            let shrunk = self.shrink_time_out(slow, &|| !is_cleared.load(Relaxed));
            (shrunk, trial.join().expect("no panic"))
        });
        let trial = shrunk.and(trial)?;
        if !matches!(trial, Trial::Failed(_)) {
            self.patience = self.plan.limit.min(2 * self.patience);
        }
        Ok(trial)
    }

    pub(super) fn shrink_large_time_out(&mut self) -> Result<()> {
        self.large_time_out.take().map_or(Ok(()), |slow| self.shrink_time_out(&slow, &|| true))
    }

    fn shrink_time_out(&mut self, slow: &str, is_wanted: &(dyn Fn() -> bool + Sync)) -> Result<()> {
        let suspects = self.suspects(slow, is_wanted)?;
        for suspect in suspects.iter().rev().dedup_by(|a, b| tokens(a) == tokens(b)) {
            if self.schedule.is_over() || !is_wanted() {
                break;
            }
            let trial = self.subject.try_out(suspect, Effort::Afresh)?;
            if let (true, Trial::Failed(failure)) = (is_time_out(&trial), trial) {
                self.findings.is_shrunk = true;
                self.found(*failure);
                break;
            }
        }
        self.findings.out_of_time = self.schedule.is_over();
        Ok(())
    }

    /// Ever smaller inputs that are slow too.
    fn suspects(
        &mut self,
        slow: &str,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<String>> {
        let subject = self.subject;
        let effort = Effort::Quick(PATIENCE.min(self.plan.limit));
        let schedule = self.schedule;
        let end = schedule.end_of(Step::SLOW_INPUTS);
        let go_on = || !schedule.is_past(end) && is_wanted();
        let mut suspects = self.small_suspects(slow, effort, &go_on)?;
        if let Some(is_legal) = subject.legality(slow)? {
            let check = fails_alike(subject, &is_legal, effort, Verdict::Tle);
            let start = suspects.last().map_or(slow, String::as_str).to_owned();
            let mut shrinker = Shrinker::new(self.plan.format, &check, &go_on, self.rng.fork());
            shrinker.descend(start, &mut |failure: Failure| suspects.push(failure.input))?;
        }
        Ok(suspects)
    }

    /// Generated inputs that are slow, of the few least sizes. Cutting a large input only gets to
    /// where it is barely slow, while one that is slow though small has mostly exploded.
    fn small_suspects(
        &mut self,
        slow: &str,
        effort: Effort,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<String>> {
        let schedule = self.schedule;
        let end = schedule.end_of(Step::MAKING_SLOW_INPUTS);
        let size = tokens(slow);
        let mut smaller = FxHashSet::default();
        let mut empty_batches = 0;
        for _ in (0..MOST_BATCHES).take_while(|_| !schedule.is_past(end) && go_on()) {
            let known = smaller.len();
            let inputs = self.batch(BATCH)?.into_iter().map(|input| input.text);
            smaller.extend(inputs.filter(|input| tokens(input) < size));
            empty_batches = if smaller.len() == known { empty_batches + 1 } else { 0 };
            if empty_batches == MOST_EMPTY_BATCHES {
                break;
            }
        }
        let by_size =
            smaller.into_iter().into_group_map_by(|input| tokens(input)).into_iter().sorted();
        let mut suspects = Vec::new();
        for (_, inputs) in by_size.take_while(|_| go_on()) {
            let try_out = |index: usize| self.subject.try_out(&inputs[index], effort);
            let is_last = |trial: &Trial| is_time_out(trial) || !go_on();
            let last = workers::until(inputs.len(), try_out, is_last)?.pop();
            if let Some(Trial::Failed(failure)) = last.filter(is_time_out) {
                suspects.insert(0, failure.input);
            }
            if suspects.len() == SIZES_SUSPECTED {
                break;
            }
        }
        Ok(suspects)
    }
}

fn is_time_out(trial: &Trial) -> bool {
    trial.has_verdict(Verdict::Tle)
}
