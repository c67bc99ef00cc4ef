//! Fits a large grid into a small picture.

use super::{Cell, Point};

/// A grid cut into square blocks, each of which is drawn as one cell.
#[derive(Clone, Copy)]
pub struct Scale {
    size: Cell,
    /// The side of a block. It is 1 if the grid fits as it is.
    pub block: usize,
    /// The picture's height, in blocks.
    pub rows: usize,
    /// The picture's width, in blocks.
    pub columns: usize,
}

impl Scale {
    /// The smallest blocks that make a grid of `size` at most `most` a side.
    pub fn fit(size: Cell, most: usize) -> Self {
        let block = size.0.max(size.1).div_ceil(most);
        Self { size, block, rows: size.0.div_ceil(block), columns: size.1.div_ceil(block) }
    }

    /// The block that holds a cell.
    pub fn block_of(self, (row, column): Cell) -> Cell {
        (row / self.block, column / self.block)
    }

    /// The side of a block in an SVG, in pixels.
    pub fn pitch(self) -> usize {
        (800 / self.rows.max(self.columns)).min(48)
    }

    /// The width and height of the whole grid in an SVG.
    pub fn size(self) -> Point {
        ((self.columns * self.pitch()) as f64, (self.rows * self.pitch()) as f64)
    }

    /// The centre, in an SVG, of the block that holds a cell.
    pub fn centre(self, cell: Cell) -> Point {
        let ((row, column), pitch) = (self.block_of(cell), self.pitch() as f64);
        ((column as f64 + 0.5) * pitch, (row as f64 + 0.5) * pitch)
    }

    /// The cells of a block.
    pub fn cells(self, (row, column): Cell) -> impl Iterator<Item = Cell> + Clone {
        let span =
            move |index: usize, end: usize| index * self.block..end.min((index + 1) * self.block);
        let columns = span(column, self.size.1);
        span(row, self.size.0).flat_map(move |row| columns.clone().map(move |column| (row, column)))
    }

    /// A sentence that says how the picture was scaled, if it was.
    pub fn note(self) -> Option<String> {
        let Self { size: (rows, columns), block, .. } = self;
        (block > 1).then(|| {
            format!(
                "Overview of {rows} × {columns}: each place stands for {block} × {block} cells."
            )
        })
    }
}
