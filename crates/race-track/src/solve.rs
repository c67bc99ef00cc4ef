//! The tuned solver: A* on 8 × 8 tiles of bits, in O(N²) time and 3 bits a cell.
//!
//! A state is a cell and an axis, since turning back never pays. Every track needs the same steps
//! right and down to get to the goal, so the search counts only what a track *wastes*, in units of
//! 100: nothing for a step right or down, 2 for a step left or up (it has to be made good), and 5
//! for a corner.
//!
//! Free steps let a whole tile of cells slide to the next wall in a few operations. And with costs
//! this small, the priority queue is a ring of buckets.
//!
//! Two searches of half the reach cover half the area. So one goes from the start to the middle,
//! and another from the goal to where the first left off. That one has the board rotated by 180°,
//! so that its free steps also go right and down.

mod finish;

use contest_kit::tile;
use finish::{Finish, Target};

use crate::input::START;
use crate::{Board, CORNER, Cost, STEP};

const ACROSS: usize = 0;
const DOWN: usize = 1;
const STEP_BACK: usize = 2;
const TURN: usize = (CORNER / STEP) as usize;
const RING: usize = 8;

/// Cells to visit, as the index of a tile and bits in it.
#[derive(Default)]
struct Bucket {
    /// The first `len` count. The rest is room, so that adding one needs no branch.
    entries: Vec<(usize, u64)>,
    len: usize,
}

struct Search {
    /// For each tile and axis, the cells that no track has come to along that axis.
    unvisited: Vec<[u64; 2]>,
    stride: usize,
    /// What to visit, by waste modulo [`RING`] and by axis.
    buckets: [[Bucket; 2]; RING],
    finish: Finish,
}

/// The cost of the cheapest track, or `None` if walls block every way. It takes O(N²) time.
pub fn solve(board: &Board) -> Option<Cost> {
    if board.goal() == START {
        return Some(Cost(0));
    }
    let (words, stride) = (board.free.words(), board.free.stride());
    let (start, goal) = (board.free.locate(START), board.free.locate(board.goal()));
    let cost = |waste| Cost(STEP * (2 * (board.side() - 1) + waste) as u64);

    let at_goal = [ACROSS, DOWN].map(|axis| Target { index: goal.0, axis, cells: goal.1, rest: 0 });
    let mut search = Search::new(words, stride, start, at_goal.into());
    let is_halfway = |index| index / stride + index % stride + 1 >= stride;
    let Some(waste) = search.run(is_halfway) else {
        return search.finish.best.map(cost);
    };

    let rotate = |(index, cells): (usize, u64)| (words.len() - 1 - index, cells.reverse_bits());
    let targets = search.into_frontier(waste, rotate);
    let rotated: Vec<_> = words.iter().rev().map(|cells| cells.reverse_bits()).collect();
    let mut search = Search::new(&rotated, stride, rotate(goal), targets);
    search.run(|_| false);
    search.finish.best.map(cost)
}

impl Search {
    fn new(words: &[u64], stride: usize, start: (usize, u64), targets: Vec<Target>) -> Self {
        let mut unvisited = vec![[0; 2]; words.len()];
        // Facing along an axis is of no use in a cell that has walls on both sides there.
        for index in stride..words.len() - stride {
            let cells = words[index];
            let across = tile::over_right(words[index - 1]) | tile::over_left(words[index + 1]);
            let down =
                tile::over_bottom(words[index - stride]) | tile::over_top(words[index + stride]);
            unvisited[index] = [
                cells & (across | tile::beside(cells)),
                cells & (down | tile::above_and_below(cells)),
            ];
        }
        let mut buckets: [[Bucket; 2]; RING] = Default::default();
        buckets[0] = [ACROSS, DOWN].map(|_| Bucket { entries: vec![start], len: 1 });
        Self { unvisited, stride, buckets, finish: Finish::new(targets, words.len()) }
    }

    /// Searches to the end, or pauses at a tile that `is_far_enough` and returns the next waste.
    #[inline(always)]
    fn run(&mut self, is_far_enough: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut waste, mut last_busy) = (0, 0);
        while waste <= last_busy + TURN && self.finish.is_open_to(waste) {
            let across = self.visit::<ACROSS>(waste);
            if let Some(index) = self.visit::<DOWN>(waste).or(across) {
                if is_far_enough(index) && self.finish.best.is_none() {
                    return Some(waste + 1);
                }
                last_busy = waste;
            }
            waste += 1;
        }
        None
    }

    /// All that was still to be visited, as targets for a search from the other end.
    fn into_frontier(
        self,
        waste: usize,
        rotate: impl Fn((usize, u64)) -> (usize, u64),
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        for rest in waste..waste + RING {
            for (axis, bucket) in self.buckets[rest % RING].iter().enumerate() {
                let entries = bucket.entries[..bucket.len].iter().map(|&entry| rotate(entry));
                targets.extend(entries.map(|(index, cells)| Target { index, axis, cells, rest }));
            }
        }
        targets
    }

    /// Visits all that can be reached along `AXIS` with this much waste. Returns the last tile.
    #[inline(always)]
    fn visit<const AXIS: usize>(&mut self, waste: usize) -> Option<usize> {
        if self.buckets[waste % RING][AXIS].len == 0 {
            return None;
        }
        let slots = [0, STEP_BACK, TURN].map(|more| (waste + more) % RING);
        let [now, back, turned] = self.buckets.get_disjoint_mut(slots).expect("the slots differ");
        let (now, back, turned) = (&mut now[AXIS], &mut back[AXIS], &mut turned[1 - AXIS]);
        let (unvisited, stride) =
            (&mut self.unvisited[..], if AXIS == DOWN { self.stride } else { 1 });

        let mut next = 0;
        while next < now.len {
            let (index, cells) = now.entries[next];
            next += 1;
            let open = unvisited[index][AXIS];
            let cells = slide::<AXIS>(cells & open, open);
            unvisited[index][AXIS] = open ^ cells;
            self.finish.arrive(index, AXIS, cells, waste);

            let (ahead, behind, inside) = match AXIS {
                DOWN => {
                    (tile::over_bottom(cells), tile::over_top(cells), (cells & !tile::TOP) >> 1)
                }
                _ => (tile::over_right(cells), tile::over_left(cells), cells >> 8),
            };
            now.add(index + stride, ahead & unvisited[index + stride][AXIS]);
            back.add(index - stride, behind & unvisited[index - stride][AXIS]);
            back.add(index, inside & (open ^ cells));
            turned.add(index, cells & unvisited[index][1 - AXIS]);
        }
        now.len = 0;
        Some(now.entries[next - 1].0)
    }
}

/// `cells` and all that lie right of or below them through `open` cells. The reach doubles each time.
#[inline]
fn slide<const AXIS: usize>(mut cells: u64, open: u64) -> u64 {
    let (mut open, unit) = if AXIS == DOWN { (open & !tile::TOP, 1) } else { (open, 8) };
    for distance in [unit, 2 * unit, 4 * unit] {
        cells |= (cells << distance) & open;
        open &= open << distance;
    }
    cells
}

impl Bucket {
    /// Adds the cells, unless there are none.
    #[inline]
    fn add(&mut self, index: usize, cells: u64) {
        match self.entries.get_mut(self.len) {
            Some(room) => *room = (index, cells),
            None => self.entries.push((index, cells)),
        }
        self.len += usize::from(cells != 0);
    }
}
