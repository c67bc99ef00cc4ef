//! The textbook solver: Dijkstra's algorithm for each animal, in O(M log M) time.
//!
//! The wolf's time onwards from a stump depends on whether its next leg is fast or slow. So its
//! search keeps a time for each stump *and phase*, and it starts in only one of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{FOX, Forest, WOLF, Wins};

/// The best way to be at a stump in some phase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    /// Doubled.
    pub time: u64,
    /// The stump before, or 0 at the start.
    pub from: u32,
}

/// For each stump and phase, an animal's best arrival. Phase `p` takes its next leg at pace `p`.
pub(crate) type Arrivals<const PHASES: usize> = Vec<[Option<Arrival>; PHASES]>;

/// Counts the fox's wins in the plainest way. [`solve`](crate::solve) gives the same, faster.
pub fn reference(forest: &Forest) -> Wins {
    let (fox, wolf) = race(forest);
    let wins = fox.iter().zip(&wolf).filter(|(fox, wolf)| earliest(fox) < earliest(wolf));
    Wins(wins.count() as u64)
}

/// Both animals reach the same stumps, so a `None` here only ever meets another.
pub(crate) fn earliest<const PHASES: usize>(phases: &[Option<Arrival>; PHASES]) -> Option<u64> {
    phases.iter().flatten().map(|arrival| arrival.time).min()
}

pub(crate) fn race(forest: &Forest) -> (Arrivals<1>, Arrivals<2>) {
    let mut trails = vec![Vec::new(); forest.stumps as usize + 1];
    for &[a, b, length] in forest.trails.iter() {
        trails[a as usize].push((b, length));
        trails[b as usize].push((a, length));
    }
    (search(&trails, FOX), search(&trails, WOLF))
}

fn search<const PHASES: usize>(
    trails: &[Vec<(u32, u32)>],
    paces: [u64; PHASES],
) -> Arrivals<PHASES> {
    let mut best = vec![[None::<Arrival>; PHASES]; trails.len()];
    best[1][0] = Some(Arrival { time: 0, from: 0 });
    let mut heap = BinaryHeap::from([Reverse((0, 1, 0))]);

    while let Some(Reverse((time, stump, phase))) = heap.pop() {
        if best[stump as usize][phase].is_some_and(|best| best.time < time) {
            continue;
        }
        let next_phase = (phase + 1) % PHASES;
        for &(next, length) in &trails[stump as usize] {
            let time = time + paces[phase] * u64::from(length);
            let best = &mut best[next as usize][next_phase];
            if best.is_none_or(|best| time < best.time) {
                *best = Some(Arrival { time, from: stump });
                heap.push(Reverse((time, next, next_phase)));
            }
        }
    }
    best
}
