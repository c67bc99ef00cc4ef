//! The textbook solver: Dijkstra's algorithm, in O(N² log N) time and O(N²) space.
//!
//! What a track costs from a cell onwards depends on the way it faces there. So the search keeps
//! the best cost for each cell *and direction of arrival*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use contest_kit::Cell;

use crate::input::START;
use crate::{Board, CORNER, Cost, STEP};

/// Right, down, left and up, as changes of row and column.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const UNREACHED: u64 = u64::MAX;

/// The cheapest arrival at each cell in each direction.
pub(crate) struct Arrivals {
    side: usize,
    costs: Vec<[u64; 4]>,
}

/// The cheapest track's cost by the plainest method. [`solve`](crate::solve) gives the same, faster.
pub fn reference(board: &Board) -> Option<Cost> {
    Arrivals::search(board).cheapest(board.goal()).map(|(cost, _)| Cost(cost))
}

impl Arrivals {
    pub(crate) fn search(board: &Board) -> Self {
        let side = board.side();
        let mut costs = vec![[UNREACHED; 4]; side * side];
        costs[0] = [0; 4];
        let mut heap: BinaryHeap<_> = (0..4).map(|facing| Reverse((0, START, facing))).collect();

        while let Some(Reverse((cost, cell, facing))) = heap.pop() {
            if cost > costs[cell.0 * side + cell.1][facing] {
                continue;
            }
            for (direction, next) in (0..4).map(|direction| (direction, step(cell, direction))) {
                let cost = cost + price(facing, direction);
                if board.free.is_open(next) && cost < costs[next.0 * side + next.1][direction] {
                    costs[next.0 * side + next.1][direction] = cost;
                    heap.push(Reverse((cost, next, direction)));
                }
            }
        }
        Self { side, costs }
    }

    fn at(&self, (row, column): Cell) -> [u64; 4] {
        self.costs[row * self.side + column]
    }

    /// The cost and the direction of the cheapest way into a cell.
    pub(crate) fn cheapest(&self, cell: Cell) -> Option<(u64, usize)> {
        self.at(cell).into_iter().zip(0..).min().filter(|&(cost, _)| cost != UNREACHED)
    }

    /// The cheapest way into a cell, as each cell on it and the cost of arriving there.
    pub(crate) fn way_into(&self, mut cell: Cell) -> Option<Vec<(Cell, u64)>> {
        let (mut cost, mut direction) = self.cheapest(cell)?;
        let mut way = vec![(cell, cost)];
        while cell != START {
            cell = step(cell, (direction + 2) % 4);
            (cost, direction) = (self.at(cell).into_iter().zip(0..))
                .filter(|&(before, facing)| {
                    before.checked_add(price(facing, direction)) == Some(cost)
                })
                .min()?;
            way.push((cell, cost));
        }
        way.reverse();
        Some(way)
    }
}

/// The next cell. Past the top or the left edge it wraps round to one far outside the board.
fn step((row, column): Cell, direction: usize) -> Cell {
    let (down, right) = DIRECTIONS[direction];
    (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
}

fn price(facing: usize, direction: usize) -> u64 {
    if facing == direction { STEP } else { STEP + CORNER }
}
