//! The tuned solver: Dijkstra's algorithm on the short trails only, then a check of the rest.
//!
//! Where stumps have many trails, fastest ways seldom use the long ones, and most of the work would
//! go into sorting those by stump. So each animal first searches a few short trails per stump. One
//! straight pass over all trails then shows whether any of them improves a time, and the search
//! goes on from those that do. When none does, the times are exact.
//!
//! If a few such rounds do not settle it, the search takes all the trails. With a radix heap that
//! bounds the time by O(M + N log T), for a latest arrival T.

mod graph;
mod heap;

use graph::Graph;
use heap::Heap;

use crate::input::Trail;
use crate::{FOX, Forest, WOLF, Wins};

/// How many trails for each stump count as short. A trail has two ends, so a stump sees twice that.
const SHORT_PER_STUMP: usize = 6;
const ROUNDS: usize = 6;
/// Later than any arrival, yet safe to add a leg to.
const NEVER: u64 = u64::MAX / 2;

/// One animal's best times so far. State `stump * PHASES + p` takes its next leg at `paces[p]`.
struct Search<const PHASES: usize> {
    paces: [u64; PHASES],
    times: Vec<u64>,
    /// The states whose time has improved since they were last followed up.
    heap: Heap,
    /// The stumps that were followed up since the last check.
    changed: Vec<bool>,
}

/// Counts the stumps that the fox reaches strictly before the wolf.
pub fn solve(forest: &Forest) -> Wins {
    let (mut fox, mut wolf) = (Search::new(forest, FOX), Search::new(forest, WOLF));
    let settled = longest_short_trail(forest).is_some_and(|longest| {
        let short = Graph::of_short_trails(forest, longest);
        fox.settle(&short, &forest.trails) && wolf.settle(&short, &forest.trails)
    });
    if !settled {
        let all = Graph::of_all_trails(forest);
        fox.follow_up(&all);
        wolf.follow_up(&all);
    }
    let wins = fox.times.iter().zip(wolf.times.as_chunks().0);
    Wins(wins.filter(|&(fox, [fast, slow])| fox < fast.min(slow)).count() as u64)
}

/// Where to cut, judged from a sample of the lengths. `None` if cutting would save too little.
fn longest_short_trail(forest: &Forest) -> Option<u32> {
    let (count, wanted) = (forest.trails.len(), SHORT_PER_STUMP * forest.stumps as usize);
    if count < 2 * wanted {
        return None;
    }
    let sample = forest.trails.iter().step_by(count.div_ceil(1024));
    let mut lengths: Vec<u32> = sample.map(|&[_, _, length]| length).collect();
    let rank = lengths.len() * wanted / count;
    Some(*lengths.select_nth_unstable(rank).1)
}

impl<const PHASES: usize> Search<PHASES> {
    fn new(forest: &Forest, paces: [u64; PHASES]) -> Self {
        let mut times = vec![NEVER; (forest.stumps as usize + 1) * PHASES];
        let (mut heap, start) = (Heap::new(), PHASES);
        times[start] = 0;
        heap.push(0, start as u32);
        Self { paces, times, heap, changed: vec![false; forest.stumps as usize + 1] }
    }

    /// Searches the `short` trails and checks all `trails`, in turn. Says if that settled the times.
    fn settle(&mut self, short: &Graph, trails: &[Trail]) -> bool {
        self.follow_up(short);
        let reached = self.changed.iter().filter(|&&was_reached| was_reached).count();
        if 2 * reached < self.changed.len() {
            // The short trails lie in many pieces, and each round would join only the next.
            self.queue_all_reached();
            return false;
        }
        if !self.check(trails) {
            return true;
        }
        (1..ROUNDS).any(|_| {
            self.changed.fill(false);
            self.follow_up(short);
            let changed = |&[a, b, _]: &Trail| self.changed[a as usize] | self.changed[b as usize];
            !self.check(&trails.iter().copied().filter(changed).collect::<Vec<_>>())
        })
    }

    fn queue_all_reached(&mut self) {
        for (state, &time) in self.times.iter().enumerate().filter(|&(_, &time)| time < NEVER) {
            self.heap.push(time, state as u32);
        }
    }

    /// Dijkstra's algorithm, from the states in the heap.
    fn follow_up(&mut self, graph: &Graph) {
        let mut improved = vec![0; graph.most_arcs()];
        while let Some((time, state)) = self.heap.pop(&self.times) {
            let (stump, phase) = (state / PHASES, state % PHASES);
            self.changed[stump] = true;
            let (pace, next_phase) = (self.paces[phase], (phase + 1) % PHASES);
            // Whether an arc improves a time is hard to predict, so this loop does not branch on it.
            let mut count = 0;
            for &[to, length] in graph.arcs(stump) {
                let next = to as usize * PHASES + next_phase;
                let (arrival, best) = (time + pace * u64::from(length), self.times[next]);
                self.times[next] = arrival.min(best);
                improved[count] = next as u32;
                count += usize::from(arrival < best);
            }
            for &next in &improved[..count] {
                self.heap.push(self.times[next as usize], next);
            }
        }
    }

    /// Tries every trail both ways and in every phase. Says if any improved a time.
    fn check(&mut self, trails: &[Trail]) -> bool {
        let (times, paces) = (self.times.as_chunks_mut::<PHASES>().0, self.paces);
        let mut any = false;
        for &[a, b, length] in trails {
            let (a, b) = (a as usize, b as usize);
            let arrival =
                |from: [u64; PHASES], phase: usize| from[phase] + paces[phase] * u64::from(length);
            let improves =
                |from, to: [u64; PHASES], phase| arrival(from, phase) < to[(phase + 1) % PHASES];
            let (at_a, at_b) = (times[a], times[b]);
            if !(0..PHASES).any(|phase| improves(at_a, at_b, phase) || improves(at_b, at_a, phase))
            {
                continue;
            }
            any = true;
            for (from, to) in [(a, b), (b, a)] {
                for phase in 0..PHASES {
                    if improves(times[from], times[to], phase) {
                        let (time, next_phase) =
                            (arrival(times[from], phase), (phase + 1) % PHASES);
                        times[to][next_phase] = time;
                        self.heap.push(time, (to * PHASES + next_phase) as u32);
                    }
                }
            }
        }
        any
    }
}
