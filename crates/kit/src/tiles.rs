//! A grid of bits, stored as 8 × 8 tiles so that a search can move 64 cells in one operation.

use super::Cell;

/// A tile is a `u64` whose byte `c`, bit `r` is the cell in row `r` and column `c`.
pub mod tile {
    /// The cells of the top row.
    pub const TOP: u64 = 0x0101_0101_0101_0101;
    /// The cells of the bottom row.
    pub const BOTTOM: u64 = TOP << 7;

    /// The cells above and below `cells`, in the same tile.
    #[inline]
    pub fn above_and_below(cells: u64) -> u64 {
        (cells & !TOP) >> 1 | (cells & !BOTTOM) << 1
    }

    /// The cells left and right of `cells`, in the same tile.
    #[inline]
    pub fn beside(cells: u64) -> u64 {
        cells >> 8 | cells << 8
    }

    /// The neighbours of `cells` in the tile above.
    #[inline]
    pub fn over_top(cells: u64) -> u64 {
        (cells & TOP) << 7
    }

    /// The neighbours of `cells` in the tile below.
    #[inline]
    pub fn over_bottom(cells: u64) -> u64 {
        (cells & BOTTOM) >> 7
    }

    /// The neighbours of `cells` in the tile to the left.
    #[inline]
    pub fn over_left(cells: u64) -> u64 {
        cells << 56
    }

    /// The neighbours of `cells` in the tile to the right.
    #[inline]
    pub fn over_right(cells: u64) -> u64 {
        cells >> 56
    }
}

/// The open cells of a grid. Closed tiles surround them, so every open tile has four neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl Tiles {
    /// A grid with no rows yet. It grows as they arrive, whatever a header has promised.
    pub fn new(columns: usize) -> Self {
        Self { rows: 0, columns, words: vec![0; 2 * (columns.div_ceil(8) + 1)] }
    }

    /// Adds a row, in which the cells that hold 0 are open.
    pub fn push_row(&mut self, cells: &[i8]) {
        assert_eq!(cells.len(), self.columns);
        if self.rows.is_multiple_of(8) {
            self.words.resize(self.words.len() + self.stride(), 0);
        }
        let (first, row) = (self.locate((self.rows, 0)).0, self.rows % 8);
        let open = |cells: [i8; 8]| {
            let bytes = u64::from_le_bytes(cells.map(i8::cast_unsigned));
            // Adding 0x7F carries into the top bit of every byte that is not 0.
            let nonzero = bytes | ((bytes & !tile::BOTTOM) + !tile::BOTTOM);
            (!nonzero & tile::BOTTOM) >> (7 - row)
        };
        let (whole, rest) = cells.as_chunks();
        for (word, &cells) in self.words[first..].iter_mut().zip(whole) {
            *word |= open(cells);
        }
        let mut last = [1; 8];
        last[..rest.len()].copy_from_slice(rest);
        self.words[first + whole.len()] |= open(last);
        self.rows += 1;
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tiles, row by row.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The distance in [`Tiles::words`] from a tile to the one below it.
    pub fn stride(&self) -> usize {
        self.columns.div_ceil(8) + 1
    }

    /// The index of a cell's tile, and the cell's bit in it.
    pub fn locate(&self, (row, column): Cell) -> (usize, u64) {
        ((row / 8 + 1) * self.stride() + column / 8, 1 << (column % 8 * 8 + row % 8))
    }

    /// Whether a cell is inside the grid and open.
    pub fn is_open(&self, cell: Cell) -> bool {
        cell.0 < self.rows && cell.1 < self.columns && {
            let (index, bit) = self.locate(cell);
            self.words[index] & bit != 0
        }
    }
}
