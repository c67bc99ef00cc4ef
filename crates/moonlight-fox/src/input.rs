//! The input, valid by construction.

use std::ops::RangeInclusive;

use contest_io::{Error, Result};

use crate::slab::Slab;

pub(crate) const MOST_STUMPS: u32 = 1_000_000;
pub(crate) const MOST_TRAILS: usize = 10_000_000;
pub(crate) const LENGTHS: RangeInclusive<u32> = 0..=1_000_000_000;
pub(crate) const JUDGE_LENGTHS: RangeInclusive<u32> = 1..=100_000;

/// Two stumps, numbered from 1, and a length.
pub(crate) type Trail = [u32; 3];

/// Stumps, and two-way trails between them. It prints as the judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forest {
    pub(crate) stumps: u32,
    pub(crate) trails: Slab<Trail>,
}

impl Forest {
    /// Builds a forest from trails `[a, b, length]`, with stumps numbered from 1. Loops and
    /// repeated pairs are allowed.
    ///
    /// ```
    /// use moonlight_fox::{Forest, Wins, solve};
    ///
    /// let forest = Forest::new(3, &[[3, 2, 1], [3, 1, 1]])?;
    /// assert_eq!(solve(&forest), Wins(1));
    /// # Ok::<(), moonlight_fox::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless it has 1 to 1,000,000 stumps, and up to 10,000,000 trails of length up to 10⁹
    /// between them.
    pub fn new(stumps: u32, trails: &[[u32; 3]]) -> Result<Self> {
        if !(1..=MOST_STUMPS).contains(&stumps) {
            return Err(Error::new(format!("1 to {MOST_STUMPS} stumps"), stumps));
        }
        if trails.len() > MOST_TRAILS {
            return Err(Error::new(format!("at most {MOST_TRAILS} trails"), trails.len()));
        }
        for (trail, number) in trails.iter().zip(1..) {
            for (value, (name, range)) in trail.iter().zip(fields(stumps, LENGTHS)) {
                if !range.contains(value) {
                    let expected = format!("{name} ({} to {})", range.start(), range.end());
                    return Err(Error::new(expected, format!("{value} in trail {number}")));
                }
            }
        }
        Ok(Self { stumps, trails: trails.to_vec().into() })
    }
}

/// The name and the range of each part of a trail.
pub(crate) fn fields(
    stumps: u32,
    lengths: RangeInclusive<u32>,
) -> [(&'static str, RangeInclusive<u32>); 3] {
    [("a stump", 1..=stumps), ("a stump", 1..=stumps), ("a length", lengths)]
}
