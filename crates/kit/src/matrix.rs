//! A plain grid of small numbers, for making grid inputs. 0 is an open cell.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use fastrand::Rng;

use crate::Cell;

/// The grid, and the value that its problem uses for a wall.
#[derive(Clone)]
pub struct Matrix {
    /// The cells, row by row.
    pub rows: Vec<Vec<i8>>,
    wall: i8,
}

impl Matrix {
    /// A grid with `value(cell)` in each cell.
    pub fn new((height, width): Cell, wall: i8, mut value: impl FnMut(Cell) -> i8) -> Self {
        let rows = (0..height).map(|row| (0..width).map(|column| value((row, column))).collect());
        Self { rows: rows.collect(), wall }
    }

    /// A grid in which about `percent` of the cells are walls.
    pub fn scattered(rng: &mut Rng, size: Cell, wall: i8, percent: u8) -> Self {
        Self::new(size, wall, |_| if rng.u8(..100) < percent { wall } else { 0 })
    }

    /// A square with a quarter of its cells walls, and a way kept open from corner to corner.
    pub fn walls(rng: &mut Rng, side: usize, wall: i8) -> Self {
        let mut matrix = Self::scattered(rng, (side, side), wall, 25);
        matrix.carve(rng, (0, 0), (side - 1, side - 1));
        matrix
    }

    /// Corridors one cell wide, a depth-first tree with a few loops, from corner to corner.
    pub fn maze(rng: &mut Rng, side: usize, wall: i8) -> Self {
        let mut matrix = Self::new((side, side), wall, |_| wall);
        matrix[(0, 0)] = 0;
        let mut path: Vec<Cell> = vec![(0, 0)];
        while let Some(&(row, column)) = path.last() {
            let (up, left) = (row.wrapping_sub(2), column.wrapping_sub(2));
            let mut ways = vec![(row + 2, column), (up, column), (row, column + 2), (row, left)];
            ways.retain(|&way| way.0 < side && way.1 < side && matrix[way] == wall);
            if let Some(next) = rng.choice(ways) {
                matrix.carve(rng, (row, column), next);
                path.push(next);
            } else {
                path.pop();
            }
        }
        for _ in 0..side {
            let hole = matrix.any_cell(rng);
            matrix[hole] = 0;
        }
        matrix.carve(rng, (side - 2, side - 2), (side - 1, side - 1));
        matrix
    }

    /// One corridor that runs along every other row, through the whole grid.
    pub fn winding(side: usize, wall: i8) -> Self {
        Self::new((side, side), wall, |(row, column)| {
            let door = if row % 4 == 1 { side - 1 } else { 0 };
            if row % 2 == 0 || column == door { 0 } else { wall }
        })
    }

    /// The height and the width.
    pub fn size(&self) -> Cell {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (height, width) = self.size();
        (0..height * width).map(move |index| (index / width, index % width))
    }

    /// A random cell.
    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        (rng.usize(..self.size().0), rng.usize(..self.size().1))
    }

    /// Opens a random staircase between two cells.
    pub fn carve(&mut self, rng: &mut Rng, mut from: Cell, to: Cell) {
        let towards = |from: usize, to: usize| if from < to { from + 1 } else { from - 1 };
        self[from] = 0;
        while from != to {
            let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
            if rng.usize(..rows + columns) < rows {
                from.0 = towards(from.0, to.0);
            } else {
                from.1 = towards(from.1, to.1);
            }
            self[from] = 0;
        }
    }

    /// Builds a straight wall from edge to edge, with up to `gaps` cells left as they were.
    pub fn divide(&mut self, rng: &mut Rng, gaps: usize) {
        let (through, across) = (self.any_cell(rng), rng.bool());
        let on_line = |cell: &Cell| if across { cell.0 == through.0 } else { cell.1 == through.1 };
        let mut line: Vec<Cell> = self.cells().filter(on_line).collect();
        rng.shuffle(&mut line);
        for &cell in line.iter().skip(gaps) {
            self[cell] = self.wall;
        }
    }

    /// The grid mirrored in its main diagonal.
    pub fn transposed(&self) -> Self {
        let (height, width) = self.size();
        Self::new((width, height), self.wall, |(row, column)| self[(column, row)])
    }
}

impl Index<Cell> for Matrix {
    type Output = i8;

    fn index(&self, (row, column): Cell) -> &i8 {
        &self.rows[row][column]
    }
}

impl IndexMut<Cell> for Matrix {
    fn index_mut(&mut self, (row, column): Cell) -> &mut i8 {
        &mut self.rows[row][column]
    }
}

/// The rows, one to a line, with spaces between the values.
impl Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            for (column, value) in row.iter().enumerate() {
                write!(f, "{value}{}", if column + 1 < row.len() { ' ' } else { '\n' })?;
            }
        }
        Ok(())
    }
}
