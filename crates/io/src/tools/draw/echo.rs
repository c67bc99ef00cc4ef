//! Earlier values again.
//!
//! Mistakes hide where values coincide, and large ones never do by chance. So in some inputs, runs
//! of values repeat earlier runs, which gives the same number or point twice, or its neighbour.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::style::{MOST_INDEXES, mixed};

/// The values are forgotten whenever there are so many.
const MEMORY: usize = 4096;

#[derive(Clone)]
pub(super) struct Echo {
    /// A guess at how many values make a point. A run has so many, from a multiple of it back.
    stride: usize,
    earlier: Vec<i128>,
    /// What is left of the run, with its next value last.
    run: Vec<i128>,
}

impl Echo {
    /// One input in four has one.
    pub(super) fn of_input(seed: u64) -> Option<Self> {
        let mut rng = Rng::with_seed(mixed(seed, 1));
        let stride = [1, 1, 2, 2, 2, 2, 3, 4][rng.usize(..8)];
        (rng.u8(..4) == 0).then_some(Self { stride, earlier: Vec::new(), run: Vec::new() })
    }

    /// An earlier value in `range`, one next to it, or else `fresh`.
    pub(super) fn or(&mut self, fresh: i128, range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
        if range.end().abs_diff(*range.start()) < MOST_INDEXES {
            return fresh;
        }
        if self.earlier.len() == MEMORY {
            self.earlier.clear();
        }
        let points = self.earlier.len() / self.stride;
        if self.run.is_empty() && points > 0 && rng.bool() {
            let start = self.earlier.len() - self.stride * rng.usize(1..=points);
            self.run.extend(self.earlier[start..][..self.stride].iter().rev());
            let nudged = &mut self.run[rng.usize(..self.stride)];
            *nudged = nudged.saturating_add([-1, 1, 0, 0, 0, 0, 0, 0][rng.usize(..8)]);
        }
        let value = self.run.pop().filter(|value| range.contains(value)).unwrap_or(fresh);
        self.earlier.push(value);
        value
    }
}
