//! The tuned solver: A* on 8 × 8 tiles of bits, in O(N²) time and 2 bits a cell.
//!
//! A state is a cell and an axis, since turning back never pays. Every track needs the same steps
//! right and down to get to the goal, so the search counts only what a track *wastes*, in units of
//! 100: nothing for a step right or down, 2 for a step left or up (it has to be made good), and 5
//! for a corner.
//!
//! Free steps let a whole tile of cells slide to the next wall in a few operations. And with costs
//! this small, the priority queue is a ring of buckets.

use contest_kit::{Tiles, tile};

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
}

/// The cost of the cheapest track, or `None` if walls block every way. It takes O(N²) time.
pub fn solve(board: &Board) -> Option<Cost> {
    if board.goal() == START {
        return Some(Cost(0));
    }
    let mut search = Search::new(&board.free);
    let (goal, goal_bit) = board.free.locate(board.goal());
    let ways_in = |search: &Search| search.unvisited[goal].map(|cells| cells & goal_bit);
    let untouched = ways_in(&search);

    let (mut waste, mut last_busy) = (0, 0);
    while waste <= last_busy + TURN {
        if search.visit::<ACROSS>(waste) | search.visit::<DOWN>(waste) {
            last_busy = waste;
        }
        if ways_in(&search) != untouched {
            return Some(Cost(STEP * (2 * (board.side() - 1) + waste) as u64));
        }
        waste += 1;
    }
    None
}

impl Search {
    fn new(free: &Tiles) -> Self {
        let (words, stride) = (free.words(), free.stride());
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
        buckets[0] = [ACROSS, DOWN].map(|_| Bucket { entries: vec![free.locate(START)], len: 1 });
        Self { unvisited, stride, buckets }
    }

    /// Visits all that can be reached along `AXIS` with this much waste. Says if there was any.
    #[inline]
    fn visit<const AXIS: usize>(&mut self, waste: usize) -> bool {
        if self.buckets[waste % RING][AXIS].len == 0 {
            return false;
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
        true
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
