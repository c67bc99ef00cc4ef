//! What a reader is about to read, as plain data. The scanner says it, and the tools may answer it.

use std::ops::RangeInclusive;

/// One step of a reader.
pub enum Step<'a> {
    /// The range is missing if the reader states none.
    Integer(Option<RangeInclusive<i128>>),
    /// A number with so many decimals.
    Float(RangeInclusive<f64>, usize),
    /// A word over an alphabet, with its lengths.
    Word(&'a [RangeInclusive<char>], RangeInclusive<usize>),
    /// A word of which nothing is stated.
    AnyWord,
    /// The rest of a line.
    Text,
    /// One of these words.
    Tag(&'a [&'a str]),
    /// Any token, if there is one left.
    More,

    /// The next integer counts something.
    Size,
    /// So many integers follow, as one list.
    List(usize),
    /// The next list never falls.
    Sorted(usize, RangeInclusive<i128>),
    /// The next list has no value twice.
    Distinct(usize, RangeInclusive<i128>),
    /// The next words are a grid: its rows, its columns, its plain cells and its marks.
    Grid(usize, usize, &'a [RangeInclusive<char>], &'a str),
    /// The next lines are a graph: its vertices, its edges, and the values after an edge's ends.
    Edges(usize, usize, usize, GraphRules),

    /// A line begins.
    LineStart,
    /// It ends.
    LineEnd,
    /// What follows is on a new line, though the reader does not insist on it.
    NewLine,
}

/// What a graph has to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GraphRules {
    /// `a b` and `b a` are two edges.
    pub directed: bool,
    /// No edge joins a vertex to itself.
    pub no_loops: bool,
    /// No edge comes twice.
    pub no_repeats: bool,
    /// Every vertex can be reached, whichever way the edges point.
    pub connected: bool,
    /// No way along the edges leads back to its start.
    pub acyclic: bool,
}

/// The characters that `text`, such as `"a-z0-9_"`, stands for.
pub fn alphabet(text: &str) -> Vec<RangeInclusive<char>> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = &characters[..];
    let mut ranges = Vec::new();
    loop {
        let (range, length) = match *rest {
            [a, '-', z, ..] if a < z && a.is_alphanumeric() && z.is_alphanumeric() => (a..=z, 3),
            [single, ..] => (single..=single, 1),
            [] => return ranges,
        };
        ranges.push(range);
        rest = &rest[length..];
    }
}
