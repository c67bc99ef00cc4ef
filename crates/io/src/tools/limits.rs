//! The limits and rules of an `input!` block.

use std::ops::{Range, RangeInclusive};

use super::block::{Checked, Field};
use crate::step::Step;
use crate::{Error, Graph, Integer, Result, Scanner};

/// For limits that are written without a point.
const USUAL_DECIMALS: usize = 6;

/// Reads a value within its limits, checks a rule, or ends a line.
#[doc(hidden)]
#[macro_export]
macro_rules! __check {
    ($s:ident;) => { $s.new_line()? };
    ($s:ident where $rule:expr) => { $s.require($rule, stringify!($rule))? };
    ($s:ident sum $term:expr, $most:expr) => { $s.add(stringify!($term), $term as i128, $most as i128)? };
    ($s:ident end $($name:ident $kind:tt)*) => {
        $($crate::__shift!($name, -1, $kind);)*
        $s.new_line()?
    };
    ($s:ident from_one $name:expr, $value:expr) => {{
        let number = $value;
        $s.hold($name, number)?
    }};
    ($s:ident [$($name:ident $kind:tt)*] count $count:expr) => {{
        let _excess = $s.excess();
        $(if const { $crate::runtime::mentions(stringify!($count), stringify!($name)) } {
            $crate::__shift!($name, -_excess, $kind);
        })*
        let count = (0..$count).count();
        $(if const { $crate::runtime::mentions(stringify!($count), stringify!($name)) } {
            $crate::__shift!($name, _excess, $kind);
        })*
        count
    }};

    ($s:ident $seen:tt, $name:expr, $kind:ident in $limit:expr) => {{
        let value = $s.limited::<$crate::__written!($kind)>($name, $limit, stringify!($limit))?;
        $crate::__written!($s, $name, $kind, value)
    }};
    ($s:ident $seen:tt, $name:expr, [$kind:ident; $count:expr] in $limit:expr) => {{
        let count = $crate::__check!($s $seen count $count);
        let limit = { use $crate::runtime::lists::*; $limit };
        let mut items = Vec::new();
        for item in $s.limited_list::<$crate::__written!($kind)>($name, limit, count)? {
            items.push($crate::__written!($s, $name, $kind, item));
        }
        items
    }};
    ($s:ident $seen:tt, $name:expr, [($from:ident, $to:ident $(, $kind:tt $(in $limit:expr)?)*); $count:expr] in $graph:expr) => {{
        let count = $crate::__check!($s $seen count $count);
        let graph = { use $crate::runtime::lists::*; $graph };
        let vertices = $s.begin_graph($name, graph, count, <[&str]>::len(&[$(stringify!($kind)),*]))?;
        let edges = $crate::__read!($s $seen, $name, [
            ($from in 1..=vertices, $to in 1..=vertices $(, $kind $(in $limit)?)*); count
        ]);
        $s.check_graph($name, graph, &Vec::from_iter(edges.iter().map(|edge| (edge.0, edge.1))))?;
        edges
    }};
    ($s:ident $seen:tt, $name:expr, $kind:tt in $limit:expr) => {
        $crate::__syntax_error! { "limits either on the items or on a whole list", $kind in $limit }
    };
}

/// Limits are about a value as the input writes it. This is the type of that, or turns one into what
/// the field holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __written {
    (Chars) => {
        String
    };
    (Bytes) => {
        String
    };
    ($kind:ident) => {
        $crate::__type!($kind)
    };

    ($s:ident, $name:expr, Usize1, $value:ident) => {
        $crate::__check!($s from_one $name, $value)
    };
    ($s:ident, $name:expr, Isize1, $value:ident) => {
        $crate::__check!($s from_one $name, $value)
    };
    ($s:ident, $name:expr, Chars, $value:ident) => {
        Vec::from_iter($value.chars())
    };
    ($s:ident, $name:expr, Bytes, $value:ident) => {
        $value.into_bytes()
    };
    ($s:ident, $name:expr, $type:ident, $value:ident) => {
        $value
    };
}

impl Checked<'_, '_> {
    /// Reads a value within `limit`, which the block spells as `source`.
    #[inline(always)]
    pub fn limited<T>(
        &mut self,
        name: &'static str,
        limit: impl Limit<T>,
        source: &str,
    ) -> Result<T> {
        limit.read(self.scanner, Field(name), source)
    }

    /// Reads a list whose items depend on each other.
    pub fn limited_list<T>(
        &mut self,
        name: &'static str,
        limit: impl ListLimit<T>,
        count: usize,
    ) -> Result<Vec<T>> {
        limit.read(self, Field(name), count)
    }

    /// Says that `count` edges follow, each with `extra` values, and returns the number of vertices.
    pub fn begin_graph(
        &mut self,
        name: &'static str,
        graph: Edges,
        count: usize,
        extra: usize,
    ) -> Result<usize> {
        let Edges(vertices, kind) = graph;
        self.scanner.announce(&Field(name), &Step::Edges(vertices, count, extra, kind.rules()))?;
        Ok(vertices)
    }

    /// Checks the edges, whose ends count from 1.
    pub fn check_graph(
        &self,
        name: &'static str,
        graph: Edges,
        ends: &[(usize, usize)],
    ) -> Result<()> {
        let Edges(vertices, kind) = graph;
        kind.rules().check_edges(vertices, ends).map_err(|error| blame(Field(name), error))
    }
}

/// Names a field in an error that is about all of it.
fn blame(field: Field, mut error: Error) -> Error {
    error.0.expected += &format!(" in {field}");
    error
}

/// Limits on a `T`.
#[diagnostic::on_unimplemented(
    message = "input! cannot limit a `{T}` by a `{Self}`",
    note = "write `i64 in 1..=9` (both ends of that type), `f64 in 0.00..=1.00`, `char in \"LR\"`, \
            `String in (\"a-z\", 1..=9)`, `String in (\"a-z\", n)` or `String in [\"push\", \"pop\"]`"
)]
pub trait Limit<T> {
    /// Reads a value that keeps them. `source` is how the block spells them.
    fn read(self, scanner: &mut Scanner, field: Field, source: &str) -> Result<T>;
}

impl<T: Integer> Limit<T> for RangeInclusive<T> {
    #[inline(always)]
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<T> {
        scanner.int_in(field, self)
    }
}

impl<T: Integer> Limit<T> for Range<T>
where
    Self: DoubleEndedIterator<Item = T>,
{
    #[inline(always)]
    fn read(mut self, scanner: &mut Scanner, field: Field, _: &str) -> Result<T> {
        let least = self.start;
        scanner.int_in(field, self.next_back().map_or(T::MAX..=T::MIN, |most| least..=most))
    }
}

/// `0.00..=9.99` has two decimals.
impl Limit<f64> for RangeInclusive<f64> {
    fn read(self, scanner: &mut Scanner, field: Field, source: &str) -> Result<f64> {
        let fractions = source.split("..").filter_map(|end| Some(end.split_once('.')?.1));
        let decimals = fractions.map(|text| text.bytes().take_while(u8::is_ascii_digit).count());
        scanner.float(field, self, decimals.max().unwrap_or(USUAL_DECIMALS))
    }
}

impl Limit<char> for &str {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<char> {
        Ok(scanner.word_of(field, self, 1..=1)?.parse()?)
    }
}

impl Limit<String> for (&str, RangeInclusive<usize>) {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.word_of(field, self.0, self.1)
    }
}

impl Limit<String> for (&str, usize) {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.word_of(field, self.0, self.1..=self.1)
    }
}

impl<const N: usize> Limit<String> for [&str; N] {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.tag(field, &self).map(String::from)
    }
}

/// Limits on a whole list of `T`.
#[diagnostic::on_unimplemented(
    message = "input! cannot limit a whole list of `{T}` by a `{Self}`",
    note = "limit the items, as in `[i64 in 1..=9; n]`, or use `sorted`, `distinct` or `grid`"
)]
pub trait ListLimit<T> {
    /// Reads `count` items that keep them.
    fn read(self, source: &mut Checked, field: Field, count: usize) -> Result<Vec<T>>;
}

/// Integers in a range, that never fall or that never come twice.
pub struct Order<T> {
    range: RangeInclusive<T>,
    is_sorted: bool,
}

impl<T: Integer> ListLimit<T> for Order<T> {
    fn read(self, source: &mut Checked, field: Field, count: usize) -> Result<Vec<T>> {
        source.begin_list(count, "")?;
        let read = if self.is_sorted { Scanner::sorted } else { Scanner::distinct };
        let values = read(source.scanner, field, count, self.range)?;
        source.end_list(false).map(|()| values)
    }
}

/// The columns, the cells and the marks of a [grid](Scanner::grid).
pub struct Grid(usize, &'static str, &'static str);

impl ListLimit<String> for Grid {
    fn read(self, source: &mut Checked, field: Field, count: usize) -> Result<Vec<String>> {
        let Self(columns, cells, marks) = self;
        let rows = source
            .scanner
            .grid(count, columns, cells, marks)
            .map_err(|error| blame(field, error))?;
        source.new_line()?;
        Ok(rows.iter().map(|row| String::from_utf8_lossy(row).into()).collect())
    }
}

/// The number of vertices, and the kind of graph.
#[derive(Clone, Copy)]
pub struct Edges(usize, Graph);

/// What may follow `in` after a whole list. The block sees these names there, and only there.
pub mod lists {
    use super::{Edges, Graph, Grid, Order, RangeInclusive};
    pub use crate::Graph::*;

    /// Integers that never fall.
    pub fn sorted<T>(range: RangeInclusive<T>) -> Order<T> {
        Order { range, is_sorted: true }
    }

    /// Integers of which none comes twice.
    pub fn distinct<T>(range: RangeInclusive<T>) -> Order<T> {
        Order { range, is_sorted: false }
    }

    /// The rows of a grid.
    pub fn grid(columns: usize, cells: &'static str, marks: &'static str) -> Grid {
        Grid(columns, cells, marks)
    }

    /// The edges of a graph of that kind.
    pub fn graph(vertices: usize, kind: Graph) -> Edges {
        Edges(vertices, kind)
    }

    /// The edges of a tree, given that there is one fewer than vertices.
    pub fn tree(vertices: usize) -> Edges {
        Edges(vertices, Connected)
    }
}
