//! Running inputs, and following up those that fail.
//!
//! Most cases run in the solution's looping driver. Only a fresh process is believed.

use std::cmp::Reverse;

use anyhow::Result;
use contest_io::draw::Drawn;
use itertools::Itertools;

use super::Search;
use crate::reach::is_large;
use crate::{Effort, Failure, Trial, tokens};
use contest_grade::Verdict;
use contest_run::workers;

/// The first few cases run afresh, and then one in so many, to see what the loop might hide.
const FIRST_AFRESH: usize = 2;
const AFRESH_EVERY: usize = 128;

impl Search<'_> {
    /// Runs those of `inputs` that are new, until the search is done.
    pub(super) fn try_inputs(&mut self, mut inputs: Vec<Drawn>) -> Result<()> {
        inputs.retain(|input| self.seen.insert(fxhash::hash64(&input.text)));
        inputs.truncate(self.schedule.cases.saturating_sub(self.findings.cases));
        self.pass_in_bulk(&mut inputs)?;
        let mut next = 0;
        while next < inputs.len() && !self.is_done() {
            let try_out = |offset: usize| {
                self.first_try(&inputs[next + offset].text, self.findings.cases + offset)
            };
            let is_last =
                |trial: &Trial| matches!(trial, Trial::Failed(_)) || self.schedule.is_over();
            let patience = self.patience;
            for trial in workers::until(inputs.len() - next, try_out, is_last)? {
                self.follow_up(&inputs[next], trial)?;
                next += 1;
            }
            // One was merely slow, so the next few will be too. The largest settles it sooner.
            if self.patience > patience {
                inputs[next..].sort_by_cached_key(|input| Reverse(tokens(&input.text)));
            }
        }
        (self.observer)(&self.findings);
        Ok(())
    }

    /// If a short cut shows that all pass, runs only those that are due for a fresh process.
    fn pass_in_bulk(&mut self, inputs: &mut Vec<Drawn>) -> Result<()> {
        let texts = inputs.iter().map(|input| input.text.as_str()).collect_vec();
        let is_worth_it = texts.len() > 1 && !texts.iter().any(|text| is_large(text));
        if is_worth_it && self.subject.all_pass(&texts)? {
            let numbers = self.findings.cases..self.findings.cases + inputs.len();
            let due = numbers.filter(|&number| is_spot_check(number)).count();
            for input in inputs.drain(..inputs.len() - due) {
                self.findings.note(&input, &Trial::Passed);
            }
            while !self.is_done()
                && let Some(input) = inputs.pop()
            {
                let trial = self.subject.try_out(&input.text, Effort::Afresh)?;
                self.follow_up(&input, trial)?;
            }
        }
        Ok(())
    }

    /// A large input runs afresh, as a loop's figures for time and memory mean little.
    fn first_try(&self, input: &str, number: usize) -> Result<Trial> {
        if is_large(input) {
            return self.subject.try_out(input, Effort::Afresh);
        }
        match self.subject.try_out(input, self.quick())? {
            Trial::Passed if is_spot_check(number) => self.subject.try_out(input, Effort::Afresh),
            quick => Ok(quick),
        }
    }

    /// Counts a trial. If it has failed, confirms and shrinks it.
    fn follow_up(&mut self, input: &Drawn, trial: Trial) -> Result<()> {
        let is_new_time_out = trial.has_verdict(Verdict::Tle) && self.confirmed.is_none();
        let trial = match trial {
            _ if is_new_time_out && !is_large(&input.text) => self.pursue_time_out(&input.text)?,
            Trial::Failed(failure) if failure.verdict() != Verdict::Tle => {
                self.confirm(*failure)?
            }
            trial => trial,
        };
        self.findings.note(input, &trial);
        match trial {
            Trial::Failed(failure) if failure.verdict() != Verdict::Tle => self.shrink(*failure)?,
            Trial::Failed(failure) if self.confirmed.is_none() => {
                self.large_time_out = is_large(&failure.input).then(|| failure.input.clone());
                self.found(*failure);
            }
            _ => {}
        }
        Ok(())
    }

    /// Asks fresh processes: first of the right solution, and then of the one on trial.
    pub(super) fn confirm(&mut self, failure: Failure) -> Result<Trial> {
        let failure = match self.subject.confirm_answer(failure)? {
            Trial::Failed(failure) => failure,
            cleared => return Ok(cleared),
        };
        let afresh = self.subject.try_out(&failure.input, Effort::Afresh)?;
        if matches!(afresh, Trial::Failed(_) | Trial::LeftOut) || self.give_up_loop() {
            return Ok(afresh);
        }
        // Without a loop to blame, the solution is right only some of the time.
        self.findings.varies = true;
        Ok(Trial::Failed(failure))
    }
}

fn is_spot_check(number: usize) -> bool {
    number < FIRST_AFRESH || number % AFRESH_EVERY == AFRESH_EVERY / 8
}
