//! What the steps of a search share, and what they ask of the problem and of the solution.

use std::time::Duration;

use anyhow::Result;
use contest_io::draw::{Drawn, Scale};
use contest_spec::Outline;
use fastrand::Rng;
use itertools::Itertools;

use crate::budget::Budget;
use crate::findings::Findings;
use crate::shrink::tokens;
use crate::trial::{Failure, Mode, Trial};

/// Any generator can take a seed below this as an `int`.
pub(crate) const SEEDS: u64 = 1 << 30;
/// Small inputs are made and run so many at a time.
pub(crate) const BATCH: usize = 32;
/// A small case that takes longer may be a time-out.
pub(crate) const SLOW: Duration = Duration::from_millis(300);

/// Says whether an input is legal.
pub(crate) type Legality<'a> = Box<dyn Fn(&str) -> Result<bool> + Sync + 'a>;

/// Where legal inputs come from.
pub(crate) trait Source: Sync {
    /// One for each seed at most. It stops early once it `is_late`.
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>>;
    /// The problem's own, the small or the large ones, the smallest first.
    fn own(&self, are_large: bool) -> Box<dyn Iterator<Item = Result<Drawn>> + '_>;
    /// Whether it is the problem's own and so beyond doubt, as no smaller input would be.
    fn must_stay_whole(&self, _input: &str) -> bool {
        false
    }
    /// Lets later inputs break what a draft took from the samples. Says whether that is a change.
    fn loosen(&self) -> bool {
        false
    }
    /// The test for edits of `start`, if there is a validator.
    fn legality(&self, start: &str) -> Result<Option<Legality<'_>>>;
    /// The structure of a legal input.
    fn outline(&self, input: &str) -> Result<Outline>;
}

/// The solution on trial.
pub(crate) trait Subject: Sync {
    fn run(&self, input: &str, mode: Mode) -> Result<Trial>;
    /// Whether one request to its loop shows that all of them pass. A no means nothing.
    fn passes_batch(&self, inputs: &[&str]) -> Result<bool>;
    /// Grades the same run against the answer that a fresh process of the right solution gives.
    fn confirm_answer(&self, failure: Failure) -> Result<Trial>;
    /// Makes every later run a fresh process. Says whether that is a change.
    fn give_up_loop(&self) -> bool;
    /// Whether the output is another in one more fresh process.
    fn varies(&self, failure: &Failure) -> Result<bool>;
    /// Adds the cause to `failure`.
    fn explain(&self, failure: &mut Failure) -> Result<()>;
}

/// For a progress bar.
pub enum News<'a> {
    /// So many have passed.
    Cases(usize),
    /// The smallest so far.
    Failure(&'a Failure),
}

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// The input to try in place of a search.
    pub start: Option<&'a str>,
    pub budget: Budget<'a>,
    pub time_limit: Duration,
    /// No size above it is drawn.
    pub max_size: i128,
    pub seed: u64,
}

pub(crate) struct Search<'a> {
    pub source: &'a dyn Source,
    pub subject: &'a dyn Subject,
    pub plan: Plan<'a>,
    pub tell: &'a (dyn Fn(News) + Sync),
    pub rng: Rng,
    /// For a quick run. It grows if the solution is slow, but within its limit.
    pub timeout: Duration,
    /// The quick runs that were stopped, once a time-out had been confirmed.
    pub slow: Vec<Failure>,
    pub findings: Findings,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        source: &'a dyn Source,
        subject: &'a dyn Subject,
        plan: Plan<'a>,
        tell: &'a (dyn Fn(News) + Sync),
    ) -> Self {
        Self {
            source,
            subject,
            plan,
            tell,
            rng: Rng::with_seed(plan.seed),
            timeout: SLOW.min(plan.time_limit),
            slow: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// The smallest first. They are fewer if the generator is slow.
    pub(crate) fn small_inputs(&mut self, count: usize, max_size: i128) -> Result<Vec<Drawn>> {
        let seeds = (0..count).map(|_| self.rng.u64(..SEEDS)).collect_vec();
        let scale = Scale::Small(max_size.min(self.plan.max_size));
        let budget = self.plan.budget.part(10);
        let mut inputs = self.source.generate(&seeds, scale, &|| budget.is_over())?;
        inputs.sort_by_cached_key(|input| (tokens(&input.text), input.text.len()));
        Ok(inputs)
    }

    pub(crate) fn run_quickly(&self, input: &str) -> Result<Trial> {
        self.subject.run(input, Mode::Quick(self.timeout))
    }

    pub(crate) fn raise_timeout(&mut self, timeout: Duration) {
        self.timeout = self.timeout.max(timeout).min(self.plan.time_limit);
    }

    /// Says whether there was a loop to give up.
    pub(crate) fn give_up_loop(&mut self) -> bool {
        let had_loop = self.subject.give_up_loop();
        self.findings.gave_up_loop |= had_loop;
        had_loop
    }
}
