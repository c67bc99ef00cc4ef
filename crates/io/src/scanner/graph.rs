//! Trees and graphs, as one edge to a line. Vertices are numbered from 1.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Integer, Scanner};
use crate::{Error, Result};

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
    /// Directed, and without a cycle.
    Acyclic,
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
        #[cfg(feature = "tools")]
        self.plan(|pass| pass.plan_graph(vertices, count, kind, extra))?;
        let mut edges = Vec::new();
        for number in 1..=count {
            edges.push(self.line_of(2 + extra, format_args!("edge {number} of {count}"), |s| {
                let ends =
                    (s.int_in("a vertex", 1..=vertices)?, s.int_in("a vertex", 1..=vertices)?);
                read_rest(s).map(|()| ends)
            })?);
        }
        if kind != Graph::Any && !self.is_trusting() {
            check(vertices, &edges, kind)?;
        }
        Ok(edges)
    }
}

fn check(vertices: usize, edges: &[(usize, usize)], kind: Graph) -> Result<()> {
    let refuse = |expected, found: &dyn Display| Err(Error::new(expected, found));
    if let Some(index) = edges.iter().position(|(a, b)| a == b) {
        return refuse("a graph without loops", &format_args!("one in edge {}", index + 1));
    }
    let is_directed = matches!(kind, Graph::Directed | Graph::Acyclic);
    let arc = |&(a, b): &(usize, usize)| if is_directed || a < b { (a, b) } else { (b, a) };
    let mut arcs: Vec<_> = edges.iter().map(arc).collect();
    arcs.sort_unstable();
    if let Some(&[(a, b), _]) = arcs.windows(2).find(|pair| pair[0] == pair[1]) {
        return refuse("each edge once", &format_args!("a second from {a} to {b}"));
    }
    match kind {
        Graph::Connected if !is_connected(vertices, edges) => {
            refuse("a connected graph", &"several parts")
        }
        Graph::Acyclic if has_cycle(&arcs) => refuse("a graph without cycles", &"one"),
        _ => Ok(()),
    }
}

fn is_connected(vertices: usize, edges: &[(usize, usize)]) -> bool {
    if vertices > edges.len() + 1 {
        return false;
    }
    let mut leaders: Vec<usize> = (0..=vertices).collect();
    let mut parts = vertices;
    for &(a, b) in edges {
        let [a, b] = [a, b].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        leaders[a] = b;
        parts -= usize::from(a != b);
    }
    parts <= 1
}

/// Removes vertices that nothing points at. `arcs` is sorted.
fn has_cycle(arcs: &[(usize, usize)]) -> bool {
    let mut incoming = vec![0usize; arcs.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap_or(0)];
    arcs.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut free: Vec<usize> =
        (0..incoming.len()).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        let own = &arcs[arcs.partition_point(|&(from, _)| from < vertex)..];
        for &(_, to) in own.iter().take_while(|&&(from, _)| from == vertex) {
            incoming[to] -= 1;
            free.extend((incoming[to] == 0).then_some(to));
        }
    }
    incoming.iter().any(|&count| count > 0)
}
