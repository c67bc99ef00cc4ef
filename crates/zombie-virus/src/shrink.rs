//! Simpler grids: fewer rows and columns, then fewer cures.

use contest_io::kit::{Rng, Shrink, stretches};
use contest_kit::Matrix;
use itertools::{Itertools, chain, iproduct};

use crate::Grid;

impl Shrink for Grid {
    fn measure(&self) -> (usize, u64) {
        let (rows, columns) = self.size();
        (rows.max(columns), ((rows * columns) << 20 | self.matrix().count_walls()) as u64)
    }

    fn smaller(&self) -> Vec<Self> {
        let (matrix, (rows, columns)) = (self.matrix(), self.size());
        let one_way = stretches(rows).map(|rows| matrix.without(rows, 0..0));
        let other_way = stretches(columns).map(|columns| matrix.without(0..0, columns));
        // Cutting a row and a column together keeps the sources an even distance apart.
        let both = iproduct!(0..rows, 0..columns).map(|(r, c)| matrix.without(r..r + 1, c..c + 1));
        let both = both.step_by(rows * columns / 256 + 1);
        chain!(one_way.interleave(other_way), both, matrix.with_fewer_walls())
            .filter_map(|matrix| Self::new(&matrix.rows).ok())
            .collect()
    }

    fn similar(&self, rng: &mut Rng) -> Self {
        let matrix: Matrix = self.matrix().nudged(rng);
        Self::new(&matrix.rows).unwrap_or_else(|_| self.clone())
    }
}
