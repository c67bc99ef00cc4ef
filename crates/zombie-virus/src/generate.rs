//! The shapes of generated inputs. A size is the grid's longest side.

use std::fmt;
use std::ops::RangeInclusive;

use contest_kit::{Cell, Generate, Matrix, Rng, Shape};

use crate::input::{CURE, Grid, LONGEST_SIDE};

impl Grid {
    pub(crate) fn value(&self, cell: Cell) -> i8 {
        match self.sources {
            _ if self.healthy.is_open(cell) => 0,
            [first, _] if first == cell => 1,
            [_, second] if second == cell => 2,
            _ => CURE,
        }
    }

    pub(crate) fn matrix(&self) -> Matrix {
        Matrix::new(self.size(), CURE, |cell| self.value(cell))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.size().0, self.size().1, self.matrix())
    }
}

impl Generate for Grid {
    const SIZES: RangeInclusive<usize> = 2..=LONGEST_SIDE;
    const SMALL: usize = 65;
    const SHAPES: &[Shape<Self>] = &[
        Shape { name: "open", weight: 1, make: |_, side| corners(open((side, side))) },
        Shape {
            name: "walls",
            weight: 1,
            make: |rng, side| corners(Matrix::walls(rng, side, CURE)),
        },
        Shape { name: "maze", weight: 1, make: |rng, side| corners(Matrix::maze(rng, side, CURE)) },
        Shape { name: "corridor", weight: 1, make: corridor },
        Shape { name: "late-clash", weight: 1, make: late_clash },
        Shape { name: "wide", weight: 1, make: |rng, side| anywhere(open((2, side)), rng) },
        Shape { name: "tall", weight: 1, make: |rng, side| anywhere(open((side, 2)), rng) },
        Shape { name: "scattered", weight: 8, make: scattered },
        Shape { name: "gaps", weight: 4, make: |rng, side| divided(rng, side, 1..=2) },
        Shape { name: "rooms", weight: 2, make: |rng, side| divided(rng, side, 0..=1) },
    ];
}

fn open(size: Cell) -> Matrix {
    Matrix::new(size, CURE, |_| 0)
}

/// Both sources at one end of a corridor through the whole grid, for the longest possible spread.
fn corridor(_: &mut Rng, side: usize) -> Grid {
    with_sources(Matrix::winding(side, CURE), (0, 0), (0, 1))
}

/// The same corridor, with the sources at its two ends and an even distance apart.
fn late_clash(_: &mut Rng, side: usize) -> Grid {
    let far_end = if side > 2 { ((side - 1) / 2 * 2, 0) } else { (1, 1) };
    with_sources(Matrix::winding(side, CURE), (0, 0), far_end)
}

fn scattered(rng: &mut Rng, side: usize) -> Grid {
    let (size, percent) = (oblong(rng, side), rng.u8(..45));
    anywhere(Matrix::scattered(rng, size, CURE, percent), rng)
}

/// Rooms, sealed or joined by narrow gaps that a clash can plug.
fn divided(rng: &mut Rng, side: usize, gaps: RangeInclusive<usize>) -> Grid {
    let mut matrix = open(oblong(rng, side));
    for _ in 0..rng.usize(1..=1 + side / 4) {
        let gaps = rng.usize(gaps.clone());
        matrix.divide(rng, gaps);
    }
    anywhere(matrix, rng)
}

fn oblong(rng: &mut Rng, side: usize) -> Cell {
    let other = rng.usize(2..=side);
    [(side, side), (side, other), (other, side)][rng.usize(..3)]
}

fn corners(matrix: Matrix) -> Grid {
    let (rows, columns) = matrix.size();
    with_sources(matrix, (0, 0), (rows - 1, columns - 1))
}

/// Random sources, mostly an even distance apart, since only those can clash.
fn anywhere(matrix: Matrix, rng: &mut Rng) -> Grid {
    let (first, parity) = (matrix.any_cell(rng), usize::from(rng.u8(..5) == 0));
    loop {
        let second = matrix.any_cell(rng);
        if second != first && (first.0 + first.1 + second.0 + second.1) % 2 == parity {
            return with_sources(matrix, first, second);
        }
    }
}

fn with_sources(mut matrix: Matrix, first: Cell, second: Cell) -> Grid {
    (matrix[first], matrix[second]) = (1, 2);
    Grid::new(&matrix.rows).expect("the matrix has one source of each virus")
}
