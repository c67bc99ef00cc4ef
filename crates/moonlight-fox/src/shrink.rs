//! Simpler forests: fewer stumps, then fewer trails, then shorter ones.

use std::ops::Range;

use contest_io::kit::{Rng, Shrink, stretches};
use itertools::{Itertools, chain};

use crate::Forest;
use crate::input::Trail;

/// How many candidates of each kind to offer. Later rounds reach the others.
const MOST_OF_A_KIND: usize = 256;

impl Shrink for Forest {
    fn measure(&self) -> (usize, u64) {
        let length: u64 = self.trails.iter().map(|&[_, _, length]| u64::from(length)).sum();
        (self.stumps as usize, ((self.trails.len() as u64) << 40) + length)
    }

    fn smaller(&self) -> Vec<Self> {
        let others = stretches(self.stumps as usize - 1);
        let fewer_stumps = others.map(|cut| self.without(cut.start as u32 + 2..cut.end as u32 + 2));
        let fewer_trails =
            stretches(self.trails.len()).map(|cut| self.edited(|trails| drop(trails.drain(cut))));
        let merged = self.trails.iter().map(|&[a, b, _]| self.merged(a.min(b), a.max(b)));
        let scaled = [10_000, 100, 10, 3, 2].map(|divisor| {
            self.edited(|trails| trails.iter_mut().for_each(|[.., d]| *d = d.div_ceil(divisor)))
        });
        let shorter = self.trails.iter().enumerate().flat_map(|(index, &[_, _, length])| {
            let lengths =
                [1, length / 10, length / 2, length - length / 8, length.saturating_sub(1)];
            lengths.map(|length| self.edited(|trails| trails[index][2] = length))
        });
        chain!(
            fewer_stumps,
            fewer_trails.take(MOST_OF_A_KIND),
            merged.take(MOST_OF_A_KIND),
            scaled,
            shorter.take(MOST_OF_A_KIND),
        )
        .filter(|forest| forest.measure() < self.measure())
        .collect()
    }

    fn similar(&self, rng: &mut Rng) -> Self {
        self.edited(|trails| {
            for _ in 0..rng.u8(1..=3) {
                let (stump, other) = (rng.u32(1..=self.stumps), rng.u32(1..=self.stumps));
                let Some(trail) = rng.choice(&mut *trails) else { break };
                match rng.u8(..4) {
                    0 => trail[rng.usize(..2)] = stump,
                    1 => trail[2] = rng.u32(1..=2 * trail[2] + 2),
                    2 => trail[2] = rng.u32(1..=3),
                    _ => trails.push([stump, other, rng.u32(1..=9)]),
                }
            }
        })
    }
}

impl Forest {
    fn edited(&self, edit: impl FnOnce(&mut Vec<Trail>)) -> Self {
        let mut trails = self.trails.to_vec();
        edit(&mut trails);
        Self { stumps: self.stumps, trails: trails.into() }
    }

    /// Without those stumps and their trails. The later stumps move down.
    fn without(&self, gone: Range<u32>) -> Self {
        let count = gone.len() as u32;
        let renumber = |stump: u32| if stump < gone.start { stump } else { stump - count };
        let kept = self.trails.iter().filter(|[a, b, _]| !gone.contains(a) && !gone.contains(b));
        let trails = kept.map(|&[a, b, length]| [renumber(a), renumber(b), length]);
        Self { stumps: self.stumps - count, trails: trails.collect_vec().into() }
    }

    /// With the trails of stump `gone` moved to stump `kept`.
    fn merged(&self, kept: u32, gone: u32) -> Self {
        let rename = |stump: u32| if stump == gone { kept } else { stump };
        let trails = (self.trails.iter())
            .map(|&[a, b, length]| [rename(a), rename(b), length])
            .filter(|[a, b, _]| a != b)
            .unique_by(|&[a, b, _]| (a.min(b), a.max(b)));
        Self { stumps: self.stumps, trails: trails.collect_vec().into() }.without(gone..gone + 1)
    }
}
