//! Tries a solution on a batch of cases, on every core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Result, ensure};
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::interrupt::Interrupted;
use crate::runner::{Limits, Outcome};
use crate::solution::Solution;
use crate::solver::Sample;
use crate::verdict::Verdict;

/// After this many suspects that pass in a fresh process, the looping driver is not used.
const MOST_FALSE_ALARMS: usize = 4;

/// A case that the solution has failed in a fresh process.
pub(super) struct Hit {
    pub sample: Sample,
    pub outcome: Outcome,
}

/// How cases are run first. A suspect from a loop is always run again afresh.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// In the language's looping driver, if it has one.
    InLoop,
    Afresh,
}

pub(super) struct Trial<'a> {
    pub solution: &'a Solution,
    false_alarms: AtomicUsize,
    /// How many cases have run. Those after a batch's first failure are left out, so that the
    /// count does not depend on the cores.
    pub cases: usize,
}

/// One batch under way.
struct Batch<'a> {
    samples: &'a [Sample],
    /// The verdict that counts as a failure, if not all do.
    kind: Option<Verdict>,
    limits: Limits,
    start: Start,
    first_failure: AtomicUsize,
    finished: AtomicUsize,
}

impl<'a> Trial<'a> {
    pub(super) fn new(solution: &'a Solution) -> Self {
        Self { solution, false_alarms: AtomicUsize::new(0), cases: 0 }
    }

    /// The first of `samples` that fails, with the verdict `kind` if one is given, and its index.
    pub(super) fn first_failure(
        &mut self,
        samples: &[Sample],
        kind: Option<Verdict>,
        limits: Limits,
        start: Start,
    ) -> Result<Option<(usize, Hit)>> {
        let (first_failure, finished) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let batch = Batch { samples, kind, limits, start, first_failure, finished };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let results = thread::scope(|scope| {
            let (trial, batch) = (&*self, &batch);
            let share = |core| (core..samples.len()).step_by(cores).collect_vec();
            let workers =
                (0..cores).map(share).map(|share| scope.spawn(move || trial.work(batch, &share)));
            workers
                .collect_vec()
                .into_iter()
                .map(|worker| worker.join().expect("no panic"))
                .collect_vec()
        });
        let (hits, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        let first = hits.into_iter().flatten().min_by_key(|(index, _)| *index);
        self.cases += first.as_ref().map_or(batch.finished.into_inner(), |(index, _)| index + 1);
        match (first, errors.into_iter().next()) {
            (None, Some(error)) => Err(error),
            (first, _) => Ok(first),
        }
    }

    fn work(&self, batch: &Batch, mut share: &[usize]) -> Result<Option<(usize, Hit)>> {
        loop {
            ensure!(batch.limits.deadline.is_none_or(|end| Instant::now() < end), Interrupted);
            let looping = batch.start == Start::InLoop
                && self.solution.program.loops
                && share.len() > 1
                && self.false_alarms.load(Relaxed) < MOST_FALSE_ALARMS;
            if looping {
                let samples = share.iter().map(|&index| &batch.samples[index]);
                let passed = self.solution.program.pass_many(samples, batch.limits)?;
                batch.finished.fetch_add(passed, Relaxed);
                share = &share[passed..];
            }
            let Some((&index, rest)) = share.split_first() else { return Ok(None) };
            if index > batch.first_failure.load(Relaxed) {
                return Ok(None);
            }
            let (sample, file) = (&batch.samples[index], NamedTempFile::new()?);
            fs::write(&file, &sample.input)?;
            let outcome = self.solution.judge(file.path(), &sample.expected, batch.limits)?;
            batch.finished.fetch_add(1, Relaxed);
            if outcome.verdict == Verdict::Ac {
                self.false_alarms.fetch_add(looping.into(), Relaxed);
            } else if batch.kind.is_none_or(|kind| kind == outcome.verdict) {
                batch.first_failure.fetch_min(index, Relaxed);
                return Ok(Some((index, Hit { sample: sample.clone(), outcome })));
            }
            share = rest;
        }
    }
}
