//! A generator that keeps giving the same inputs, as one does that ignores its seed.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_io::draw::Scale;
use fxhash::FxHashSet;

use crate::roles::Generator;

/// It mostly repeats if it gives fewer different inputs than one in so many.
const ONE_IN: usize = 4;
/// So many seeds are given a second time.
const SEEDS_KEPT: usize = 4;
/// `srand(time(0))` gives the same input for a whole second.
const CLOCK_TICK: Duration = Duration::from_millis(1100);

/// What one generator has made.
#[derive(Default)]
pub(super) struct Repeats {
    pub runs: usize,
    hashes: FxHashSet<u64>,
    /// The first seeds, each with its input's hash and its time.
    first: Vec<(u64, u64, Instant)>,
}

impl Repeats {
    pub(super) fn note(&mut self, seed: u64, input: &str) {
        let hash = fxhash::hash64(input);
        self.runs += 1;
        self.hashes.insert(hash);
        if self.first.len() < SEEDS_KEPT {
            self.first.push((seed, hash, Instant::now()));
        }
    }

    /// How many different inputs it gave, if they were mostly repeats.
    pub(super) fn few(&self) -> Option<usize> {
        Some(self.hashes.len()).filter(|different| different * ONE_IN < self.runs)
    }

    /// Whether a seed gives another input now than it did at first.
    pub(super) fn is_unseeded(&self, generator: &dyn Generator) -> Result<bool> {
        for &(seed, hash, time) in &self.first {
            thread::sleep(CLOCK_TICK.saturating_sub(time.elapsed()));
            if fxhash::hash64(&generator.generate(seed, Scale::Small(Scale::MAX))?.text) != hash {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
