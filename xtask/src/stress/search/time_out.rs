//! Shrinking a time-out.
//!
//! Only a run to the full limit convicts, and there is time for few of those. So suspects are
//! picked in haste, and then tried from the smallest up. They may all be merely slow, so a large
//! one is tried meanwhile.

use std::cmp::Reverse;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::{FIRST_BATCH, Search, time_left};
use crate::runner::Limits;
use crate::solver::Sample;
use crate::stress::trial::{Hit, Start, Trial};
use crate::verdict::Verdict;

/// How many inputs are drawn to find a slow one of a given size. Most are smaller, and go unused.
const DRAWN: usize = 768;

impl Search<'_> {
    pub(super) fn pursue_time_out(&mut self, suspect: Sample) -> Result<()> {
        let mut suspects = vec![suspect];
        let mut samples = self.random(&["--cases", &FIRST_BATCH.to_string()], "")?;
        samples.sort_by_key(|sample| Reverse(sample.measure.0));
        suspects.extend(self.first_slow(&samples, self.hasty())?);

        let second_look = self.within((3 * self.patience).min(self.limits.time));
        let suspect = match afresh(&mut self.trial, &suspects, second_look)? {
            Some(hit) if hit.outcome.verdict == Verdict::Tle => hit.sample,
            other => {
                self.patience = second_look.time;
                return other.map_or(Ok(()), |hit| self.shrink(hit));
            }
        };

        let largest = &suspects[suspects.len() - 1..];
        let (mut apart, limits) = (Trial::new(self.trial.solution), self.limits);
        let results = thread::scope(|scope| {
            let large = scope.spawn(|| afresh(&mut apart, largest, limits));
            [self.small_time_out(suspect), large.join().expect("no panic")]
        });
        let (hits, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        self.best = hits.into_iter().flatten().min_by_key(|hit| hit.sample.measure);
        self.trial.cases += apart.cases;
        self.patience = self.limits.time;
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    fn small_time_out(&mut self, mut suspect: Sample) -> Result<Option<Hit>> {
        let mut suspects = vec![suspect.clone()];

        // A search that explodes does so on many inputs: bisect for the least size that has one.
        let hurried = self.hasty_for_one_part_in(4);
        let mut quick_size = 0;
        while quick_size + 1 < suspect.measure.0 {
            let size = quick_size.midpoint(suspect.measure.0);
            let flags = ["--cases", &DRAWN.to_string(), "--size", &size.to_string()];
            let drawn = self.random(&flags, "")?.into_iter();
            let of_size = drawn.filter(|sample| sample.measure.0 == size);
            match self.first_slow(&of_size.unique_by(|s| s.input.clone()).collect_vec(), hurried) {
                Ok(Some(slow)) => {
                    suspects.push(slow.clone());
                    suspect = slow;
                }
                Ok(None) => quick_size = size,
                Err(_) => break,
            }
        }

        // A loop that never ends may be rare, but it survives cutting.
        let hurried = self.hasty_for_one_part_in(8);
        while let Ok(Some(hit)) = self.step_down(&suspect, Some(Verdict::Tle), hurried) {
            suspect = hit.sample;
        }
        suspects.push(suspect);

        self.progress.tell(format!("confirming a time-out, after {} cases", self.trial.cases));
        suspects.reverse();
        suspects.dedup_by_key(|suspect| suspect.measure);
        afresh(&mut self.trial, &suspects, self.limits)
    }

    fn first_slow(&mut self, samples: &[Sample], limits: Limits) -> Result<Option<Sample>> {
        let slow = self.trial.first_failure(samples, Some(Verdict::Tle), limits, Start::InLoop)?;
        Ok(slow.map(|(_, hit)| hit.sample))
    }

    /// Hasty limits that expire when that part of the time left has gone.
    fn hasty_for_one_part_in(&self, parts: u32) -> Limits {
        Limits { deadline: Some(Instant::now() + time_left(self.limits) / parts), ..self.hasty() }
    }
}

fn afresh(trial: &mut Trial, samples: &[Sample], limits: Limits) -> Result<Option<Hit>> {
    Ok(trial.first_failure(samples, None, limits, Start::Afresh)?.map(|(_, hit)| hit))
}
