//! Finding a failure, and shrinking it.
//!
//! Taking the first smaller input that still fails soon stalls. So the shrinker then wanders: it
//! moves to any failing input of no larger size, be it a variation or a fresh one, and goes down
//! again from there. It ends when many such rounds have not lowered the size.

mod time_out;

use std::time::{Duration, Instant};

use anyhow::Result;
use fxhash::{FxHashSet, hash64};
use itertools::Itertools;

use super::trial::{Hit, Start, Trial};
use crate::interrupt::{self, Interrupted};
use crate::report::Progress;
use crate::runner::Limits;
use crate::solution::Solution;
use crate::solver::{Sample, Solver};
use crate::verdict::Verdict;

/// Batches start small, for a quick first hit, and double, to spread a driver's start over more.
const FIRST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 1024;
const WANDER_BATCH: usize = 160;
const FRUITLESS_ROUNDS: usize = 14;
/// How long a case may take before it is suspected of a time-out. Only the full limit convicts.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) struct Search<'a> {
    solver: &'a Solver,
    trial: Trial<'a>,
    limits: Limits,
    patience: Duration,
    /// The seed of the next list of cases.
    seed: u64,
    /// Hashes of the inputs that were run.
    tried: FxHashSet<u64>,
    best: Option<Hit>,
    progress: Progress,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        solver: &'a Solver,
        solution: &'a Solution,
        limits: Limits,
        seed: u64,
    ) -> Result<Self> {
        Ok(Self {
            solver,
            trial: Trial::new(solution),
            limits,
            patience: PATIENCE.min(limits.time),
            seed: hash64(&seed),
            tried: FxHashSet::default(),
            best: None,
            progress: Progress::timer(time_left(limits))?,
        })
    }

    /// How many cases ran, and the smallest that failed.
    pub(super) fn run(mut self, most_cases: Option<usize>) -> Result<(usize, Option<Hit>)> {
        match self.search(most_cases.unwrap_or(usize::MAX)) {
            Err(error) if !error.is::<Interrupted>() && interrupt::check().is_ok() => Err(error),
            _ => Ok((self.trial.cases, self.best)),
        }
    }

    fn search(&mut self, most_cases: usize) -> Result<()> {
        let mut batch = FIRST_BATCH;
        while self.best.is_none() && self.trial.cases < most_cases {
            let samples = self.random(&["--cases", &batch.to_string()], "")?;
            match self.first_failure(samples, None, self.hasty())? {
                Some(hit) if hit.outcome.verdict == Verdict::Tle => {
                    self.pursue_time_out(hit.sample)?
                }
                Some(hit) => self.shrink(hit)?,
                None => batch = LARGEST_BATCH.min(2 * batch),
            }
        }
        Ok(())
    }

    fn shrink(&mut self, hit: Hit) -> Result<()> {
        let kind = Some(hit.outcome.verdict);
        let mut here = self.keep(hit);
        let (mut least_size, mut fruitless) = (usize::MAX, 0);
        loop {
            while let Some(hit) = self.step_down(&here, kind, self.hasty())? {
                here = self.keep(hit);
            }
            let size = here.measure.0;
            fruitless = if size < least_size { 0 } else { fruitless + 1 };
            least_size = size;
            if fruitless == FRUITLESS_ROUNDS {
                return Ok(());
            }
            let count = WANDER_BATCH.to_string();
            let mut samples =
                self.random(&["--cases", &count, "--size", &(size - 1).to_string()], "")?;
            samples.extend(self.random(&["--similar", &count], &here.input)?);
            if let Some(hit) = self.first_failure(samples, kind, self.hasty())? {
                here = self.keep(hit);
            }
        }
    }

    /// The first smaller input that fails in the same way.
    fn step_down(
        &mut self,
        from: &Sample,
        kind: Option<Verdict>,
        limits: Limits,
    ) -> Result<Option<Hit>> {
        let mut samples = self.solver.samples(&["--smaller"], &from.input)?;
        samples.retain(|sample| sample.measure < from.measure);
        samples.sort_by_key(|sample| sample.measure.0);
        let mut batch = FIRST_BATCH;
        while !samples.is_empty() {
            let next = samples.drain(..batch.min(samples.len())).collect();
            if let Some(hit) = self.first_failure(next, kind, limits)? {
                return Ok(Some(hit));
            }
            batch = LARGEST_BATCH.min(4 * batch);
        }
        Ok(None)
    }

    /// The smallest of the new `samples` that fails.
    fn first_failure(
        &mut self,
        samples: Vec<Sample>,
        kind: Option<Verdict>,
        limits: Limits,
    ) -> Result<Option<Hit>> {
        let state = match &self.best {
            Some(best) => format!("shrinking, at size {}", best.sample.measure.0),
            None => "searching".into(),
        };
        self.progress.tell(format!("{state}, after {} cases", self.trial.cases));
        let hash = |sample: &Sample| hash64(&sample.input);
        let new = samples
            .into_iter()
            .filter(|sample| !self.tried.contains(&hash(sample)))
            .unique_by(hash);
        let samples = new.sorted_by_key(|sample| sample.measure.0).collect_vec();
        let found = self.trial.first_failure(&samples, kind, limits, Start::InLoop)?;
        let ran = found.as_ref().map_or(samples.len(), |(index, _)| index + 1);
        self.tried.extend(samples[..ran].iter().map(hash));
        Ok(found.map(|(_, hit)| hit))
    }

    fn random(&mut self, flags: &[&str], input: &str) -> Result<Vec<Sample>> {
        self.seed = self.seed.wrapping_add(1);
        self.solver.samples(&[flags, &["--seed", &self.seed.to_string()]].concat(), input)
    }

    /// Notes a hit if it is the best so far, and returns its case.
    fn keep(&mut self, hit: Hit) -> Sample {
        let sample = hit.sample.clone();
        if self.best.as_ref().is_none_or(|best| sample.measure < best.sample.measure) {
            self.best = Some(hit);
        }
        sample
    }

    fn hasty(&self) -> Limits {
        self.within(self.patience)
    }

    fn within(&self, time: Duration) -> Limits {
        Limits { time, cutoff: time, ..self.limits }
    }
}

fn time_left(limits: Limits) -> Duration {
    limits.deadline.map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
}
