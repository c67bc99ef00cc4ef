//! Cuts for lines that may be edges: vertices are dropped or merged, and the rest renamed.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::Series;
use super::counts::{Count, block_starts};
use super::lines::{Lines, number};

/// More vertices than this are not numbered one by one.
const MOST_VERTICES: usize = 1 << 20;
const MOST_GUESSES: usize = 4;

/// A guess at a graph.
#[derive(Clone)]
struct Graph {
    vertices: Count,
    /// A tree has no count of its edges.
    edge_count: Option<Count>,
    rows: Range<usize>,
    edges: Vec<[usize; 2]>,
    /// The name of the first vertex, 0 or 1. `edges` counts from 0.
    base: usize,
    /// Whether the other numbers around it name vertices too, as a start or a query does.
    renames_all: bool,
}

pub(super) fn cuts<'a>(lines: &'a Lines, counts: &[Count], width: usize) -> Vec<Series<'a>> {
    let graphs =
        guesses(lines, counts).sorted_by_key(|graph| Reverse(graph.edges.len())).take(MOST_GUESSES);
    let graphs = graphs.flat_map(|graph| [graph.clone(), Graph { renames_all: true, ..graph }]);
    let series = graphs.flat_map(|graph| {
        let other = graph.clone();
        let dropping = Series::of_stretches(graph.vertices.value, width, move |gone| {
            let kept = |vertex| (!gone.contains(&vertex)).then_some(vertex);
            graph.mapped(lines, &(0..graph.vertices.value).map(kept).collect_vec())
        });
        let merging = Series::of_stretches(other.edges.len(), width, move |edges| {
            other.mapped(lines, &other.merged(edges))
        });
        [dropping, merging]
    });
    series.collect()
}

fn guesses(lines: &Lines, counts: &[Count]) -> impl Iterator<Item = Graph> {
    let plausible = counts.iter().take(3).filter(|count| count.value <= MOST_VERTICES);
    plausible.flat_map(move |&vertices| {
        let others = counts.iter().take(4).filter(move |&&other| other != vertices);
        chain(others.copied().map(Some), [None]).flat_map(move |edge_count| {
            let length = edge_count.map_or(vertices.value - 1, |count| count.value);
            let below = edge_count.map_or(0, |count| count.row).max(vertices.row);
            let starts = block_starts(lines, counts, below, length).into_iter();
            starts.filter_map(move |start| {
                Graph::new(lines, vertices, edge_count, start..start + length)
            })
        })
    })
}

impl Graph {
    fn new(
        lines: &Lines,
        vertices: Count,
        edge_count: Option<Count>,
        rows: Range<usize>,
    ) -> Option<Self> {
        let ends = |line: &[_]| match line {
            [a, b, ..] if line.len() <= 5 => {
                Some([a, b].map(|end: &std::borrow::Cow<str>| number(end)))
            }
            _ => None,
        };
        let named =
            lines.0[rows.clone()].iter().map(|line| ends(line).and_then(|[a, b]| Some([a?, b?])));
        let named: Vec<_> = named.collect::<Option<_>>()?;
        let (&least, &most) = named.iter().flatten().minmax().into_option()?;
        let base = least.min(1);
        let edges = named.iter().map(|edge| edge.map(|end| end - base)).collect();
        let graph = Self { vertices, edge_count, rows, edges, base, renames_all: false };
        (most - base < vertices.value).then_some(graph)
    }

    /// For each vertex, the least one that it is joined to by those edges.
    fn merged(&self, edges: Range<usize>) -> Vec<Option<usize>> {
        let mut leaders = (0..self.vertices.value).collect_vec();
        let leader = |leaders: &mut [usize], mut vertex: usize| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        };
        for edge in &self.edges[edges] {
            let [a, b] = edge.map(|end| leader(&mut leaders, end));
            leaders[a.max(b)] = a.min(b);
        }
        (0..leaders.len()).map(|vertex| Some(leader(&mut leaders, vertex))).collect()
    }

    /// The input in which each vertex has become its target, or is gone with its edges.
    fn mapped(&self, lines: &Lines, targets: &[Option<usize>]) -> Option<String> {
        let kept =
            (0..targets.len()).filter(|&vertex| targets[vertex] == Some(vertex)).collect_vec();
        let name =
            |vertex: usize| Some(self.base + kept.binary_search(&(*targets.get(vertex)?)?).ok()?);
        let renamed = self.rows.clone().zip(&self.edges).filter_map(|(row, &[a, b])| {
            let ends = [name(a)?, name(b)?];
            (ends[0] != ends[1] || a == b).then_some((row, ends))
        });
        let edges = renamed.unique_by(|&(_, [a, b])| (a.min(b), a.max(b))).map(|(row, ends)| {
            let ends = ends.map(|end| end.to_string().into());
            chain(ends, lines.0[row][2..].iter().cloned()).collect_vec()
        });
        let edges = edges.collect_vec();
        lines.edited(|rows| {
            let around = (self.vertices.row..rows.len()).filter(|row| !self.rows.contains(row));
            for row in around {
                let line = &mut rows[row];
                if row > self.vertices.row && row < self.rows.start && line.len() == targets.len() {
                    // One value for each vertex.
                    *line = kept.iter().map(|&vertex| line[vertex].clone()).collect();
                } else if self.renames_all && line.len() > 1 {
                    for token in line {
                        let vertex = number(token).and_then(|named| named.checked_sub(self.base));
                        if let Some(vertex) = vertex.filter(|&vertex| vertex < targets.len()) {
                            *token = name(vertex).unwrap_or(self.base).to_string().into();
                        }
                    }
                }
            }
            let mut set = |count: Count, value: usize| {
                if let Some(token) = rows[count.row].get_mut(count.column) {
                    *token = value.to_string().into();
                }
            };
            set(self.vertices, kept.len());
            self.edge_count.into_iter().for_each(|count| set(count, edges.len()));
            rows.splice(self.rows.clone(), edges);
        })
    }
}
