//! The shapes of generated inputs. A size is the number of stumps.

use std::fmt;
use std::ops::RangeInclusive;

use contest_kit::{Generate, Rng, Shape};
use fxhash::FxHashSet;
use itertools::Itertools;

use crate::input::{Forest, JUDGE_LENGTHS, MOST_TRAILS, Trail};

const LONGEST: u32 = *JUDGE_LENGTHS.end();
/// As at the judge's limits: 100,000 trails for 4000 stumps.
const TRAILS_PER_STUMP: usize = 25;

impl fmt::Display for Forest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.stumps, self.trails.len())?;
        self.trails.iter().try_for_each(|[a, b, length]| writeln!(f, "{a} {b} {length}"))
    }
}

impl Generate for Forest {
    const SIZES: RangeInclusive<usize> = 2..=MOST_TRAILS / TRAILS_PER_STUMP;
    const SMALL: usize = 65;
    const SHAPES: &[Shape<Self>] = &[
        Shape { name: "random", weight: 1, make: |rng, size| dense(rng, size, size) },
        Shape { name: "band", weight: 1, make: |rng, size| dense(rng, size, 30) },
        Shape { name: "complete", weight: 1, make: complete },
        Shape { name: "chain", weight: 1, make: chain },
        Shape { name: "hub", weight: 1, make: hub },
        Shape { name: "far-ties", weight: 1, make: far_ties },
        Shape { name: "sparse", weight: 6, make: sparse },
        Shape { name: "odd-cycle", weight: 4, make: odd_cycle },
        Shape { name: "islands", weight: 2, make: islands },
    ];
}

/// A forest under construction. It keeps out loops and repeated pairs.
struct Builder<'a> {
    rng: &'a mut Rng,
    stumps: u32,
    pairs: FxHashSet<(u32, u32)>,
    trails: Vec<Trail>,
}

impl<'a> Builder<'a> {
    fn new(rng: &'a mut Rng, size: usize) -> Self {
        Self { rng, stumps: size as u32, pairs: FxHashSet::default(), trails: Vec::new() }
    }

    fn join(&mut self, a: u32, b: u32, lengths: RangeInclusive<u32>) {
        if a != b && a.max(b) <= self.stumps && self.pairs.insert((a.min(b), a.max(b))) {
            self.trails.push([a, b, self.rng.u32(lengths)]);
        }
    }

    /// Joins each of `stumps` to one of the `reach` before it.
    fn grow(&mut self, stumps: RangeInclusive<u32>, reach: u32, lengths: fn(&mut Rng) -> u32) {
        for b in stumps {
            let (a, length) = (b - self.rng.u32(1..=reach.min(b - 1)), lengths(self.rng));
            self.join(a, b, length..=length);
        }
    }

    fn sprinkle(&mut self, count: u32, lengths: fn(&mut Rng) -> u32) {
        for _ in 0..count {
            let [a, b] = [(); 2].map(|()| self.rng.u32(1..=self.stumps));
            let length = lengths(self.rng);
            self.join(a, b, length..=length);
        }
    }

    /// Hides the order of building: all stumps but 1 get new numbers, and the trails a new order.
    fn shuffled(mut self) -> Forest {
        let mut names = (0..=self.stumps).collect_vec();
        self.rng.shuffle(&mut names[2..]);
        for trail in &mut self.trails {
            *trail = [names[trail[0] as usize], names[trail[1] as usize], trail[2]];
            self.rng.shuffle(&mut trail[..2]);
        }
        self.rng.shuffle(&mut self.trails);
        Forest { stumps: self.stumps, trails: self.trails.into() }
    }
}

/// Tiny lengths make ties and near-ties; mixed ones make detours pay.
fn any_lengths(rng: &mut Rng) -> fn(&mut Rng) -> u32 {
    let kinds: [fn(&mut Rng) -> u32; 5] = [
        |rng| rng.u32(1..=3),
        |rng| rng.u32(1..=12),
        |rng| rng.u32(JUDGE_LENGTHS),
        |rng| LONGEST >> rng.u32(..17),
        |rng| LONGEST / rng.u32(1..=4) - rng.u32(..3),
    ];
    kinds[rng.usize(..kinds.len())]
}

/// Connected, with trails between stumps at most `reach` apart in a hidden order.
fn dense(rng: &mut Rng, size: usize, reach: usize) -> Forest {
    let possible: usize = (1..size).map(|later| later.min(reach)).sum();
    let mut forest = Builder::new(rng, size);
    forest.grow(2..=size as u32, reach as u32, |rng| rng.u32(JUDGE_LENGTHS));
    while forest.trails.len() < possible.min(TRAILS_PER_STUMP * size) {
        let a = forest.rng.u32(1..=size as u32);
        let b = a + forest.rng.u32(1..=reach as u32);
        forest.join(a, b, JUDGE_LENGTHS);
    }
    forest.shuffled()
}

/// A trail between every two stumps, up to the judge's 100,000.
fn complete(rng: &mut Rng, size: usize) -> Forest {
    let mut forest = Builder::new(rng, size);
    for [a, b] in (1..=size as u32).array_combinations().take(100_000) {
        forest.join(a, b, JUDGE_LENGTHS);
    }
    forest.shuffled()
}

/// One line of the longest trails, for the latest possible times.
fn chain(rng: &mut Rng, size: usize) -> Forest {
    let mut forest = Builder::new(rng, size);
    forest.grow(2..=size as u32, 1, |_| LONGEST);
    forest.shuffled()
}

/// A line of stumps, each of which improves the time of the same few hubs again. A search that
/// follows up outdated heap entries walks a hub's many trails once for each.
fn hub(rng: &mut Rng, size: usize) -> Forest {
    let hubs = (size as u32 / 4).min(TRAILS_PER_STUMP as u32 - 1);
    let line = size as u32 - hubs;
    let mut forest = Builder::new(rng, size);
    forest.grow(2..=line, 1, |_| 1);
    for (stump, hub) in (1..=line).cartesian_product(line + 1..=size as u32) {
        let length = LONGEST.saturating_sub(20 * stump).max(1);
        forest.join(stump, hub, length..=length);
    }
    forest.shuffled()
}

/// A long line on which the animals are level at every other stump, with short spurs where half
/// a unit decides.
fn far_ties(rng: &mut Rng, size: usize) -> Forest {
    let mut forest = Builder::new(rng, size);
    for level in (1..=size as u32).step_by(4) {
        // A fast leg of 2x and a slow one of x take 3x, just as the fox does.
        let slow = forest.rng.u32(LONGEST / 4..=LONGEST / 2);
        forest.join(level, level + 1, 2 * slow..=2 * slow);
        forest.join(level + 1, level + 4, slow..=slow);
        forest.join(level, level + 2, 1..=3);
        forest.join(level + 2, level + 3, 1..=2);
    }
    forest.shuffled()
}

fn sparse(rng: &mut Rng, size: usize) -> Forest {
    let (lengths, stumps) = (any_lengths(rng), size as u32);
    let (reach, extra) = (rng.u32(1..=stumps), rng.u32(..=stumps));
    let mut forest = Builder::new(rng, size);
    forest.grow(2..=stumps, reach, lengths);
    forest.sprinkle(extra, lengths);
    forest.shuffled()
}

/// A short odd cycle at or near stump 1, round which the wolf can change its pace.
fn odd_cycle(rng: &mut Rng, size: usize) -> Forest {
    let (first, lengths) = (rng.u32(1..=2), any_lengths(rng));
    let last = (first + 2 * rng.u32(1..=2)).min(size as u32);
    let mut forest = Builder::new(rng, size);
    forest.grow(2..=last, 1, |rng| rng.u32(1..=2));
    forest.join(first, last, 1..=2);
    forest.join(1, last + 1, 1..=3);
    forest.grow(last + 2..=size as u32, 2, lengths);
    forest.shuffled()
}

/// Too few trails to connect the stumps. Stump 1 may have none.
fn islands(rng: &mut Rng, size: usize) -> Forest {
    let (lengths, count) = (any_lengths(rng), rng.u32(..=size as u32));
    let mut forest = Builder::new(rng, size);
    forest.join(size as u32 - 1, size as u32, 1..=9);
    forest.sprinkle(count, lengths);
    forest.shuffled()
}
