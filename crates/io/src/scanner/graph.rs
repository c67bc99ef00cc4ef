//! Trees and graphs, as one edge to a line. Vertices are numbered from 1.

use std::ops::RangeInclusive;

use super::{Integer, Scanner};
use crate::Result;
use crate::want::{GraphRules, Want};

/// What a statement promises about a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Graph {
    /// Nothing: there may be loops and repeated edges.
    Any,
    /// No loop, and no two edges between the same two vertices.
    Simple,
    /// Simple and connected. With one edge fewer than vertices, it is a tree.
    Connected,
    /// No loop and no repeated edge, though there may be one each way.
    Directed,
    /// Directed, with no cycle and no repeated edge.
    Acyclic,
    /// No loop, but edges may repeat.
    Multi,
    /// Connected and without a loop, but edges may repeat.
    ConnectedMulti,
    /// Directed and without a loop, but edges may repeat.
    DirectedMulti,
    /// Directed and without a cycle, but edges may repeat.
    AcyclicMulti,
}

impl Graph {
    pub(super) fn rules(self) -> GraphRules {
        let simple = GraphRules { no_loops: true, no_repeats: true, ..GraphRules::default() };
        let multi = |kind: Self| GraphRules { no_repeats: false, ..kind.rules() };
        match self {
            Self::Any => GraphRules::default(),
            Self::Simple => simple,
            Self::Connected => GraphRules { connected: true, ..simple },
            Self::Directed => GraphRules { directed: true, ..simple },
            Self::Acyclic => GraphRules { directed: true, acyclic: true, ..simple },
            Self::Multi => multi(Self::Simple),
            Self::ConnectedMulti => multi(Self::Connected),
            Self::DirectedMulti => multi(Self::Directed),
            Self::AcyclicMulti => multi(Self::Acyclic),
        }
    }
}

impl Scanner<'_> {
    /// Reads the `vertices - 1` edges of a tree.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("1 2\n3 1".as_bytes()).tree(3)?, [(1, 2), (3, 1)]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn tree(&mut self, vertices: usize) -> Result<Vec<(usize, usize)>> {
        self.graph(vertices, vertices.saturating_sub(1), Graph::Connected)
    }

    /// Reads `edges` lines `a b`. The check takes O(n + m log m), and a submission skips it.
    pub fn graph(
        &mut self,
        vertices: usize,
        edges: usize,
        kind: Graph,
    ) -> Result<Vec<(usize, usize)>> {
        self.edges(vertices, edges, kind, 0, &mut |_| Ok(()))
    }

    /// Reads `edges` lines `a b weight`.
    pub fn weighted_graph<T: Integer>(
        &mut self,
        vertices: usize,
        edges: usize,
        kind: Graph,
        weights: RangeInclusive<T>,
    ) -> Result<Vec<(usize, usize, T)>> {
        let mut all = Vec::new();
        let mut weight = |s: &mut Self| s.int_in("a weight", weights.clone()).map(|w| all.push(w));
        let ends = self.edges(vertices, edges, kind, 1, &mut weight)?;
        Ok(ends.into_iter().zip(all).map(|((a, b), weight)| (a, b, weight)).collect())
    }

    /// `read_rest` reads the `extra` values that follow an edge's ends.
    fn edges(
        &mut self,
        vertices: usize,
        count: usize,
        kind: Graph,
        extra: usize,
        read_rest: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<Vec<(usize, usize)>> {
        self.announce(&"a graph", Want::Edges(vertices, count, extra, kind.rules()))?;
        let mut edges = Vec::new();
        for number in 1..=count {
            edges.push(self.line_of(2 + extra, format_args!("edge {number} of {count}"), |s| {
                let ends =
                    (s.int_in("a vertex", 1..=vertices)?, s.int_in("a vertex", 1..=vertices)?);
                read_rest(s).map(|()| ends)
            })?);
        }
        if !self.is_trusting {
            kind.rules().check_edges(vertices, &edges)?;
        }
        Ok(edges)
    }
}
