//! Simpler boards: fewer rows and columns, then fewer walls.

use contest_io::kit::{Plan, Rng, Shrink};
use itertools::{chain, iproduct};

use crate::Board;
use crate::input::START;

impl Shrink for Board {
    fn measure(&self) -> (usize, u64) {
        (self.side(), self.plan().count_walls() as u64)
    }

    fn smaller(&self) -> Vec<Self> {
        let (plan, side) = (self.plan(), self.side());
        let widths = (0..side.ilog2()).rev().map(|power| 1 << power);
        let cuts = widths.flat_map(|width| {
            let starts = (0..=side - width).rev().step_by(width);
            iproduct!(starts.clone(), starts).map(move |(r, c)| (r..r + width, c..c + width))
        });
        let cut = cuts.map(|(rows, columns)| plan.without(rows, columns));
        chain!(cut, plan.with_fewer_walls()).filter_map(with_free_corners).collect()
    }

    fn similar(&self, rng: &mut Rng) -> Self {
        let mut plan = self.plan().nudged(rng);
        if rng.u8(..4) == 0 {
            let (row, column) = plan.any_cell(rng);
            plan = plan.without(row..row + 1, column..column + 1);
        }
        if rng.u8(..16) == 0 {
            plan = plan.transposed();
        }
        with_free_corners(plan).unwrap_or_else(|| self.clone())
    }
}

fn with_free_corners(mut plan: Plan) -> Option<Board> {
    let last = plan.size().0.checked_sub(1)?;
    (plan[START], plan[(last, last)]) = (0, 0);
    Board::new(&plan.rows).ok()
}
