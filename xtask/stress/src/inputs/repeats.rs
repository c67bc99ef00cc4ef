//! A generator that keeps giving the same inputs, as one does that ignores its seed.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use fxhash::FxHashSet;

/// `srand(time(0))` gives the same input for a whole second.
const CLOCK_TICK: Duration = Duration::from_millis(1100);

/// What one generator has made.
#[derive(Default)]
pub(super) struct Repeats {
    pub runs: usize,
    hashes: FxHashSet<u64>,
    /// A seed, its input, and when that was made.
    first: Option<(u64, String, Instant)>,
}

impl Repeats {
    pub(super) fn note(&mut self, seed: u64, input: &str) {
        self.runs += 1;
        self.hashes.insert(fxhash::hash64(input));
        self.first.get_or_insert_with(|| (seed, input.into(), Instant::now()));
    }

    /// How many different inputs it gave, if over three in four were repeats.
    pub(super) fn few(&self) -> Option<usize> {
        Some(self.hashes.len()).filter(|different| 4 * different < self.runs)
    }

    /// Whether it mostly repeats itself, and yet its first seed gives another input now.
    pub(super) fn is_unseeded(&self, generate: impl Fn(u64) -> Result<String>) -> Result<bool> {
        let Some((seed, input, made)) = self.few().and(self.first.as_ref()) else {
            return Ok(false);
        };
        thread::sleep(CLOCK_TICK.saturating_sub(made.elapsed()));
        Ok(generate(*seed)? != *input)
    }
}
