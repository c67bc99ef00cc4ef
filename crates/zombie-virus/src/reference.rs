//! The textbook solver: one breadth-first search from both sources, in O(NM) time and space.
//!
//! The queue holds villages in the order of their hours. So by the time a village leaves it, every
//! virus that arrives there in the same hour has done so, and it is known whether it may spread.

use std::collections::VecDeque;

use crate::{Counts, Grid};

/// What became of each village.
#[derive(Clone, Debug)]
pub(crate) struct Outbreak {
    /// -1 to 3.
    pub virus: Vec<Vec<i8>>,
    /// Meaningful where there is a virus.
    pub hour: Vec<Vec<u32>>,
}

/// Counts the villages in the plainest way. [`solve`](crate::solve) gives the same, faster.
pub fn reference(grid: &Grid) -> Counts {
    Outbreak::simulate(grid).counts()
}

impl Outbreak {
    pub(crate) fn simulate(grid: &Grid) -> Self {
        let (rows, columns) = grid.size();
        let mut virus = grid.matrix().rows;
        let mut hour = vec![vec![0; columns]; rows];
        let mut queue = VecDeque::from(grid.sources);

        while let Some((row, column)) = queue.pop_front() {
            let (spreading, next_hour) = (virus[row][column], hour[row][column] + 1);
            if spreading == 3 {
                continue;
            }
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
                if r >= rows || c >= columns {
                    continue;
                }
                if virus[r][c] == 0 {
                    (virus[r][c], hour[r][c]) = (spreading, next_hour);
                    queue.push_back((r, c));
                } else if hour[r][c] == next_hour && virus[r][c] != spreading {
                    virus[r][c] = 3;
                }
            }
        }
        Self { virus, hour }
    }

    pub(crate) fn count(&self, value: i8) -> u64 {
        self.virus.iter().flatten().filter(|&&virus| virus == value).count() as u64
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts { virus1: self.count(1), virus2: self.count(2), virus3: self.count(3) }
    }
}
