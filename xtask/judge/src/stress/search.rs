//! The search: generated inputs until one fails, which is confirmed, and then shrunk.
//!
//! Most cases run in the solution's looping driver. Only a fresh process is believed.

mod minimise;
mod time_out;

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_io::draw::Scale;
use fastrand::Rng;
use fxhash::FxHashSet;
use itertools::Itertools;

use super::schedule::{Point, Schedule, Step};
use super::shrink::{Check, Format, measure};
use super::{Effort, Failure, Subject, Trial, Validator};
use crate::grade::Verdict;
use crate::workers;

const BATCH: usize = 32;
/// How many full-size inputs are drawn.
const LARGE_INPUTS: u64 = 4;
/// The search ends after so many batches in a row without a new case.
const MOST_BARREN_BATCHES: usize = 32;
/// The first few cases run afresh, and then one in so many, to see what the loop might hide.
const FIRST_AFRESH: usize = 2;
const AFRESH_EVERY: usize = 128;
/// A small case that takes longer is suspected of a time-out.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub schedule: Schedule<'a>,
    /// How many cases to search through.
    pub cases: usize,
    /// The solution's time limit.
    pub limit: Duration,
}

pub(crate) struct Search<'a> {
    subject: &'a dyn Subject,
    format: Format,
    budget: Budget<'a>,
    schedule: Schedule<'a>,
    rng: Rng,
    patience: Duration,
    /// Is told whenever there is news.
    observer: &'a (dyn Fn(&Findings) + Sync),
    pub findings: Findings,
}

#[derive(Default)]
pub(crate) struct Findings {
    /// How many cases were answered, and graded.
    pub cases: usize,
    pub best: Option<Failure>,
    pub is_shrunk: bool,
    pub out_of_time: bool,
    pub is_interrupted: bool,
    pub gave_up_loop: bool,
    /// Whether the generators have stopped giving new cases.
    pub ran_dry: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        subject: &'a dyn Subject,
        format: Format,
        budget: Budget<'a>,
        seed: u64,
        observer: &'a (dyn Fn(&Findings) + Sync),
    ) -> Self {
        Self {
            subject,
            format,
            budget,
            schedule: budget.schedule,
            rng: Rng::with_seed(seed),
            patience: PATIENCE.min(budget.limit),
            observer,
            findings: Findings::default(),
        }
    }

    /// Searches, or else starts from the given input.
    pub(crate) fn run(&mut self, start: Option<&str>) -> Result<()> {
        match start {
            Some(input) => {
                self.follow_up(input, self.subject.try_out(input, self.quick())?, true)?
            }
            None => self.search()?,
        }
        self.findings.out_of_time = self.schedule.is_over();
        Ok(())
    }

    fn search(&mut self) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut barren_batches = 0;
        let mut has_tried_large = false;
        while self.findings.best.is_none() && !self.schedule.is_over() {
            self.findings.ran_dry = barren_batches >= MOST_BARREN_BATCHES;
            let is_done = self.findings.cases >= self.budget.cases || self.findings.ran_dry;
            if !has_tried_large
                && (is_done || self.schedule.is_past(Point::FULL_SIZE))
                && self.findings.cases > 0
            {
                has_tried_large = true;
                self.try_large()?;
            } else if is_done || self.findings.cases == 0 && barren_batches >= 2 {
                break;
            } else {
                let mut batch = self.batch()?;
                batch.retain(|input| seen.insert(fxhash::hash64(input)));
                let before = self.findings.cases;
                self.try_batch(batch)?;
                barren_batches = if self.findings.cases > before { 0 } else { barren_batches + 1 };
            }
        }
        Ok(())
    }

    /// Different inputs, the smallest first. It is cut short if the generator is slow.
    fn batch(&mut self) -> Result<Vec<String>> {
        let seeds = (0..BATCH).map(|_| self.seed()).collect_vec();
        let end = self.schedule.end_of(Step::BATCH);
        let inputs = self
            .subject
            .generate(&seeds, Scale::Small(Scale::MAX), &|| self.schedule.is_past(end))?;
        let inputs = inputs.into_iter().map(|drawn| drawn.text);
        Ok(inputs.sorted_by_cached_key(|input| measure(input)).dedup().collect())
    }

    fn try_batch(&mut self, mut inputs: Vec<String>) -> Result<()> {
        if self.findings.cases >= FIRST_AFRESH
            && self.subject.all_pass(&inputs.iter().map(String::as_str).collect_vec())?
        {
            // Only those that are due for a fresh process are left.
            let mut numbers = self.findings.cases..;
            let count = inputs.len();
            inputs.retain(|_| numbers.next().is_some_and(is_spot_check));
            self.findings.cases += count - inputs.len();
            for input in inputs.drain(..) {
                self.follow_up(&input, Trial::Passed, true)?;
            }
            (self.observer)(&self.findings);
        }
        let mut next = 0;
        while next < inputs.len() && self.findings.best.is_none() && !self.schedule.is_over() {
            let try_out = |offset: usize| {
                let input = &inputs[next + offset];
                let number = self.findings.cases + offset;
                let quick = self.subject.try_out(input, self.quick())?;
                match quick {
                    Trial::Passed if is_spot_check(number) => {
                        self.subject.try_out(input, Effort::Afresh)
                    }
                    _ => Ok(quick),
                }
            };
            let is_last =
                |trial: &Trial| matches!(trial, Trial::Failed(_)) || self.schedule.is_over();
            let patience = self.patience;
            for trial in workers::until(inputs.len() - next, try_out, is_last)? {
                self.follow_up(&inputs[next], trial, false)?;
                next += 1;
            }
            // One was merely slow, so the next few will be too. The largest settles it sooner.
            if self.patience > patience {
                inputs[next..].sort_by_cached_key(|input| Reverse(measure(input)));
            }
            (self.observer)(&self.findings);
        }
        Ok(())
    }

    fn try_large(&mut self) -> Result<()> {
        let seed = self.seed();
        let seeds = (seed..seed + LARGE_INPUTS).collect_vec();
        let drawn = self.subject.generate(&seeds, Scale::UpTo(Scale::MAX), &|| false)?;
        for input in self.subject.fixed_inputs()?.into_iter().chain(drawn).map(|drawn| drawn.text) {
            if self.findings.best.is_none() && !self.schedule.is_over() {
                match self.subject.try_out(&input, Effort::Afresh)? {
                    Trial::Failed(failure) => self.shrink(*failure)?,
                    trial => self.count(&trial),
                }
            }
        }
        Ok(())
    }

    /// Confirms and shrinks a quick trial that has failed. With `doubt`, a pass is checked too.
    fn follow_up(&mut self, input: &str, trial: Trial, doubt: bool) -> Result<()> {
        match trial {
            Trial::Failed(slow) if slow.verdict() == Verdict::Tle => {
                return self.pursue_time_out(input);
            }
            Trial::Failed(_) => {}
            _ if doubt => {}
            _ => {
                self.count(&trial);
                return Ok(());
            }
        }
        match self.subject.try_out(input, Effort::Afresh)? {
            Trial::Failed(failure) => self.shrink(*failure),
            afresh => {
                self.count(&afresh);
                if let Trial::Failed(failure) = trial {
                    // Without a loop to blame, the solution is right only some of the time.
                    if !self.give_up_loop() && failure.expected.is_some() {
                        self.found(*failure);
                    }
                }
                Ok(())
            }
        }
    }

    fn found(&mut self, failure: Failure) {
        self.findings.best = Some(failure);
        (self.observer)(&self.findings);
    }

    fn count(&mut self, trial: &Trial) {
        self.findings.cases += usize::from(!matches!(trial, Trial::Unanswered));
    }

    fn give_up_loop(&mut self) -> bool {
        let is_change = self.subject.give_up_loop();
        self.findings.gave_up_loop |= is_change;
        is_change
    }

    fn best_input(&self) -> &str {
        self.findings.best.as_ref().map_or("", |best| &best.input)
    }

    fn quick(&self) -> Effort {
        Effort::Quick(self.patience)
    }

    /// A seed that any generator can take as an `int`.
    fn seed(&mut self) -> u64 {
        self.rng.u64(..1 << 30)
    }
}

fn is_spot_check(number: usize) -> bool {
    number < FIRST_AFRESH || number % AFRESH_EVERY == BATCH / 2
}

/// The shrinker's question: is an input legal, and does it get `verdict` too?
fn checker<'a>(
    subject: &'a dyn Subject,
    validator: &'a Validator,
    effort: Effort,
    verdict: Verdict,
) -> impl Fn(&str) -> Result<Check<Failure>> + Sync + 'a {
    move |input| {
        if !validator(input)? {
            return Ok(Check::Illegal);
        }
        Ok(match subject.try_out(input, effort)? {
            Trial::Failed(failure) if failure.verdict() == verdict => Check::Fails(*failure),
            Trial::Unanswered => Check::Illegal,
            _ => Check::Passes,
        })
    }
}
