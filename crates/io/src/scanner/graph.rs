//! The kinds of graph, and whether one keeps its rules.

use std::fmt::Display;

use super::step::GraphRules;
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
    pub(crate) fn rules(self) -> GraphRules {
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

impl GraphRules {
    /// Checks `edges`, whose ends are from 1 to `vertices`, in O(n + m log m).
    pub fn check_edges(self, vertices: usize, edges: &[(usize, usize)]) -> Result<()> {
        let refuse = |expected, found: &dyn Display| Err(Error::new(expected, found));
        if let Some(index) = edges.iter().position(|(a, b)| self.no_loops && a == b) {
            return refuse("a graph without loops", &format_args!("one in edge {}", index + 1));
        }
        if self.no_repeats {
            let arc =
                |&(a, b): &(usize, usize)| if self.directed || a < b { (a, b) } else { (b, a) };
            let mut arcs: Vec<_> = edges.iter().map(arc).collect();
            arcs.sort_unstable();
            if let Some(&[(a, b), _]) = arcs.windows(2).find(|pair| pair[0] == pair[1]) {
                return refuse("each edge once", &format_args!("a second from {a} to {b}"));
            }
        }
        if self.connected && !is_connected(vertices, edges) {
            return refuse("a connected graph", &"several parts");
        }
        if self.acyclic && has_cycle(edges.to_vec()) {
            return refuse("a graph without cycles", &"one");
        }
        Ok(())
    }
}

/// Merges the parts that each edge joins.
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

/// Removes vertices that nothing points at. Only a cycle keeps some from going.
fn has_cycle(mut arcs: Vec<(usize, usize)>) -> bool {
    arcs.sort_unstable();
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
