//! The shapes of generated inputs. A size is the board's side.

use std::fmt;
use std::ops::RangeInclusive;

use contest_kit::{Cell, Generate, Matrix, Rng, Shape};

use crate::input::{Board, LONGEST_SIDE, START, WALL};
use crate::{explain, solve};

impl Board {
    pub(crate) fn matrix(&self) -> Matrix {
        Matrix::new((self.side(), self.side()), WALL, |cell| i8::from(!self.free.is_open(cell)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.side(), self.matrix())
    }
}

impl Generate for Board {
    const SIZES: RangeInclusive<usize> = 3..=LONGEST_SIDE;
    const SMALL: usize = 25;
    const SHAPES: &[Shape<Self>] = &[
        Shape { name: "open", weight: 1, make: |rng, side| opened(filled(side, 0), rng) },
        Shape { name: "walls", weight: 6, make: |rng, n| opened(Matrix::walls(rng, n, WALL), rng) },
        Shape { name: "maze", weight: 2, make: |rng, n| opened(Matrix::maze(rng, n, WALL), rng) },
        Shape { name: "corridor", weight: 1, make: |rng, n| opened(Matrix::winding(n, WALL), rng) },
        Shape { name: "scattered", weight: 10, make: scattered },
        Shape { name: "rooms", weight: 4, make: rooms },
        Shape { name: "dead-end", weight: 3, make: dead_end },
        Shape { name: "detours", weight: 6, make: detours },
        Shape { name: "rivals", weight: 10, make: rivals },
    ];
}

fn filled(side: usize, value: i8) -> Matrix {
    Matrix::new((side, side), WALL, |_| value)
}

fn scattered(rng: &mut Rng, side: usize) -> Board {
    let percent = rng.u8(5..45);
    opened(Matrix::scattered(rng, (side, side), WALL, percent), rng)
}

/// Rooms that are sealed, or that have a door or two.
fn rooms(rng: &mut Rng, side: usize) -> Board {
    let mut matrix = filled(side, 0);
    for _ in 0..rng.usize(1..=side / 2) {
        let doors = rng.usize(..=2);
        matrix.divide(rng, doors);
    }
    opened(matrix, rng)
}

/// One first step leads along the edge to the goal, and the other into a room with no way out.
fn dead_end(rng: &mut Rng, side: usize) -> Board {
    let is_wall = |(row, column): Cell| {
        column == 1 && (1..side - 1).contains(&row) || row == side - 2 && column > 0
    };
    let matrix = Matrix::new((side, side), WALL, |cell| is_wall(cell).into());
    opened(if rng.bool() { matrix } else { matrix.transposed() }, rng)
}

/// A track dug through solid wall by way of random places, so that it must also go up and left.
fn detours(rng: &mut Rng, side: usize) -> Board {
    let (mut matrix, mut from) = (filled(side, WALL), START);
    for _ in 0..rng.usize(1..=4) {
        let to = matrix.any_cell(rng);
        matrix.carve(rng, from, to);
        from = to;
    }
    matrix.carve(rng, from, (side - 1, side - 1));
    opened(matrix, rng)
}

/// Two tracks that meet and go on as one, sought until the dearer arrival is the one that wins.
fn rivals(rng: &mut Rng, side: usize) -> Board {
    let dig = |rng: &mut Rng| {
        let mut matrix = filled(side, WALL);
        let meeting = matrix.any_cell(rng);
        for first_step in [(0, 1), (1, 0)] {
            let by_way_of = matrix.any_cell(rng);
            matrix.carve(rng, first_step, by_way_of);
            matrix.carve(rng, by_way_of, meeting);
        }
        matrix.carve(rng, meeting, (side - 1, side - 1));
        opened(matrix, rng)
    };
    let has_rivals = |board: &Board| explain(board).is_some_and(|why| why.has_costly_rival());
    let tries = 4000 / (side * side);
    (0..tries).map(|_| dig(rng)).find(has_rivals).unwrap_or_else(|| dig(rng))
}

/// The board, with random walls knocked down until a track exists.
fn opened(mut matrix: Matrix, rng: &mut Rng) -> Board {
    let side = matrix.size().0;
    (matrix[START], matrix[(side - 1, side - 1)]) = (0, 0);
    loop {
        let board = Board::new(&matrix.rows).expect("the matrix is square, with free corners");
        if solve(&board).is_some() {
            return board;
        }
        for _ in 0..=side * side / 64 {
            let cell = matrix.any_cell(rng);
            matrix[cell] = 0;
        }
    }
}
