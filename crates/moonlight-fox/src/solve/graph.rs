//! Trails sorted by stump, in one flat array.

use crate::Forest;
use crate::input::Trail;
use crate::slab::Slab;

pub(super) struct Graph {
    /// Stump `s` has `arcs[starts[s]..starts[s + 1]]`.
    starts: Vec<u32>,
    /// The far stump and the length.
    arcs: Slab<[u32; 2]>,
    most_arcs: usize,
}

impl Graph {
    /// The graph of the trails that are at most `longest` long.
    pub(super) fn of_short_trails(forest: &Forest, longest: u32) -> Self {
        Self::new(forest, Choice::UpTo(longest))
    }

    pub(super) fn of_all_trails(forest: &Forest) -> Self {
        Self::new(forest, Choice::All)
    }

    fn new(forest: &Forest, choice: Choice) -> Self {
        let mut starts = vec![0; forest.stumps as usize + 2];
        choice.for_each(&forest.trails, |a, b, _| {
            starts[a as usize] += 1;
            starts[b as usize] += 1;
        });
        let (mut total, mut most_arcs) = (0, 0);
        for start in &mut starts {
            most_arcs = most_arcs.max(*start as usize);
            total += *start;
            *start = total;
        }
        // Each start is now its stump's end, and moves down into place as the arcs are filled in.
        let mut arcs = Slab::zeroed(total as usize);
        let slots = &mut arcs[..];
        choice.for_each(&forest.trails, |a, b, length| {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                slots[starts[from as usize] as usize] = [to, length];
            }
        });
        Self { starts, arcs, most_arcs }
    }

    #[inline]
    pub(super) fn arcs(&self, stump: usize) -> &[[u32; 2]] {
        &self.arcs[self.starts[stump] as usize..self.starts[stump + 1] as usize]
    }

    /// The most that any one stump has.
    pub(super) fn most_arcs(&self) -> usize {
        self.most_arcs
    }
}

#[derive(Clone, Copy)]
enum Choice {
    UpTo(u32),
    /// Of several in a row between the same stumps, only the shortest can matter.
    All,
}

impl Choice {
    #[inline]
    fn for_each(self, trails: &[Trail], mut visit: impl FnMut(u32, u32, u32)) {
        if let Self::UpTo(longest) = self {
            return for_each_short(trails, longest, visit);
        }
        let ends = |&[a, b, _]: &Trail| (a.min(b), a.max(b));
        for parallel in trails.chunk_by(|one, next| ends(one) == ends(next)) {
            let [a, b, length] = parallel[0];
            visit(a, b, parallel.iter().fold(length, |least, &[_, _, length]| least.min(length)));
        }
    }
}

/// Picks the short trails a batch at a time, which needs no branch on their lengths.
#[inline]
fn for_each_short(trails: &[Trail], longest: u32, mut visit: impl FnMut(u32, u32, u32)) {
    for batch in trails.chunks(256) {
        let (mut picked, mut count) = ([0u8; 256], 0);
        for (index, &[_, _, length]) in batch.iter().enumerate() {
            picked[count % 256] = index as u8;
            count += usize::from(length <= longest);
        }
        for &index in &picked[..count] {
            let [a, b, length] = batch[usize::from(index)];
            visit(a, b, length);
        }
    }
}
