//! Simpler boards: fewer rows and columns, then fewer walls.

use contest_io::kit::{Rng, Shrink};
use contest_kit::Matrix;
use itertools::{chain, iproduct};

use crate::Board;
use crate::input::START;

impl Shrink for Board {
    fn measure(&self) -> (usize, u64) {
        (self.side(), self.matrix().count_walls() as u64)
    }

    fn smaller(&self) -> Vec<Self> {
        let (matrix, side) = (self.matrix(), self.side());
        let widths = (0..side.ilog2()).rev().map(|power| 1 << power);
        let cuts = widths.flat_map(|width| {
            let starts = (0..=side - width).rev().step_by(width);
            iproduct!(starts.clone(), starts).map(move |(r, c)| (r..r + width, c..c + width))
        });
        let cut = cuts.map(|(rows, columns)| matrix.without(rows, columns));
        chain!(cut, matrix.with_fewer_walls()).filter_map(with_free_corners).collect()
    }

    fn similar(&self, rng: &mut Rng) -> Self {
        let mut matrix = self.matrix().nudged(rng);
        if rng.u8(..4) == 0 {
            let (row, column) = matrix.any_cell(rng);
            matrix = matrix.without(row..row + 1, column..column + 1);
        }
        if rng.u8(..16) == 0 {
            matrix = matrix.transposed();
        }
        with_free_corners(matrix).unwrap_or_else(|| self.clone())
    }
}

fn with_free_corners(mut matrix: Matrix) -> Option<Board> {
    let last = matrix.size().0.checked_sub(1)?;
    (matrix[START], matrix[(last, last)]) = (0, 0);
    Board::new(&matrix.rows).ok()
}
