//! What may follow `in` after a whole list. The block sees these names there, and only there.

use std::ops::RangeInclusive;

use super::{Field, Fields};
pub use crate::Graph::*;
use crate::{Graph, Integer, Result};

/// Limits on a whole list of `T`.
#[diagnostic::on_unimplemented(
    message = "input! cannot limit a whole list of `{T}` by a `{Self}`",
    note = "limit the items, as in `[i64 in 1..=9; n]`, or use `sorted`, `distinct` or `grid`"
)]
pub trait Shape<T> {
    /// Reads `count` items that keep them.
    fn read(self, fields: &mut Fields, field: Field, count: usize) -> Result<Vec<T>>;
}

/// Integers that never fall.
pub fn sorted<T: Integer>(range: RangeInclusive<T>) -> impl Shape<T> {
    Reads(move |fields: &mut Fields, field, count| {
        fields.own_line(|s| s.scanner.sorted(field, count, range))
    })
}

/// Integers of which none comes twice.
pub fn distinct<T: Integer>(range: RangeInclusive<T>) -> impl Shape<T> {
    Reads(move |fields: &mut Fields, field, count| {
        fields.own_line(|s| s.scanner.distinct(field, count, range))
    })
}

/// The rows of a [grid](crate::Scanner::grid).
pub fn grid(columns: usize, cells: &'static str, marks: &'static str) -> impl Shape<String> {
    Reads(move |fields: &mut Fields, field: Field, count| {
        let rows = fields.scanner.grid(count, columns, cells, marks);
        let rows = rows.map_err(|error| field.blame(error))?;
        fields.new_line()?;
        Ok(rows.iter().map(|row| String::from_utf8_lossy(row).into()).collect())
    })
}

/// The edges of a graph on so many vertices.
pub struct Edges(pub(super) usize, pub(super) Graph);

/// The edges of a graph of that kind.
pub fn graph(vertices: usize, kind: Graph) -> Edges {
    Edges(vertices, kind)
}

/// The edges of a tree, given that there is one fewer than vertices.
pub fn tree(vertices: usize) -> Edges {
    Edges(vertices, Connected)
}

struct Reads<F>(F);

impl<T, F: FnOnce(&mut Fields, Field, usize) -> Result<Vec<T>>> Shape<T> for Reads<F> {
    fn read(self, fields: &mut Fields, field: Field, count: usize) -> Result<Vec<T>> {
        self.0(fields, field, count)
    }
}
