//! Cuts for lines that may be edges: vertices are dropped or merged, and the rest renamed.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::counts::Count;
use super::lines::{Line, blocks, edited, number};
use super::series::Series;

/// A larger count is not taken for vertices, which are numbered one by one.
const MOST_VERTICES: usize = 1 << 20;
/// A graph's counts are among the first few.
const MOST_COUNTS: usize = 4;
const MOST_GUESSES: usize = 4;

/// A guess at a graph.
#[derive(Clone)]
struct Graph {
    vertex_count: Count,
    /// A tree has no count of its edges.
    edge_count: Option<Count>,
    rows: Range<usize>,
    /// Their ends count from 0.
    edges: Vec<[usize; 2]>,
    /// The name of the first vertex, 0 or 1.
    base: usize,
    /// Whether the numbers around the edges name vertices too, as a start or a query does.
    renames_others: bool,
}

/// For each vertex: itself if it stays, another if it is merged into that, or `None` if it goes.
type Targets = Vec<Option<usize>>;

pub(super) fn cuts<'a>(lines: &'a [Line], counts: &[Count], width: usize) -> Vec<Series<'a>> {
    let mut graphs = guesses(lines, &counts[..counts.len().min(MOST_COUNTS)]);
    // The more lines read as edges, the less likely that is chance.
    graphs.sort_by_key(|graph| std::cmp::Reverse(graph.edges.len()));
    let mut all = Vec::new();
    for graph in graphs.iter().take(MOST_GUESSES) {
        for renames_others in [false, true] {
            let series = |items, targets: fn(&Graph, Range<usize>) -> Targets| {
                let graph = Graph { renames_others, ..graph.clone() };
                let edit = move |range| Some(graph.rewritten(lines, &targets(&graph, range)));
                Series::of_ranges(items, width, edit)
            };
            all.push(series(graph.vertex_count.value, Graph::dropping));
            all.push(series(graph.edges.len(), Graph::contracting));
        }
    }
    all
}

fn guesses(lines: &[Line], counts: &[Count]) -> Vec<Graph> {
    let mut all = Vec::new();
    for &vertices in counts.iter().filter(|count| count.value <= MOST_VERTICES) {
        let others = counts.iter().copied().filter(|&other| other != vertices);
        for edges in chain(others.map(Some), [None]) {
            let length = edges.map_or(vertices.value - 1, |count| count.value);
            let header = edges.map_or(0, |count| count.row).max(vertices.row);
            let blocks = blocks(lines, header, length);
            all.extend(blocks.filter_map(|rows| Graph::read(lines, vertices, edges, rows)));
        }
    }
    all
}

impl Graph {
    fn read(
        lines: &[Line],
        vertex_count: Count,
        edge_count: Option<Count>,
        rows: Range<usize>,
    ) -> Option<Self> {
        let ends = |line: &Line| match line.len() {
            2..=5 => Some([number(&line[0])?, number(&line[1])?]),
            _ => None,
        };
        let named: Vec<_> = lines[rows.clone()].iter().map(ends).collect::<Option<_>>()?;
        let (&least, &most) = named.iter().flatten().minmax().into_option()?;
        let base = least.min(1);
        let edges = named.iter().map(|edge| edge.map(|end| end - base)).collect();
        let graph = Self { vertex_count, edge_count, rows, edges, base, renames_others: false };
        (most - base < vertex_count.value).then_some(graph)
    }

    /// Without vertex 1, `3 2 / 1 2 / 2 3` → `2 1 / 1 2`
    fn dropping(&self, vertices: Range<usize>) -> Targets {
        let target = |vertex| (!vertices.contains(&vertex)).then_some(vertex);
        (0..self.vertex_count.value).map(target).collect()
    }

    /// With the ends of `2 3` made one, `4 / 1 2 / 2 3 / 3 4` → `3 / 1 2 / 2 3`
    fn contracting(&self, edges: Range<usize>) -> Targets {
        // A union-find, in which the least vertex of a set is its root.
        let mut parents = (0..self.vertex_count.value).collect_vec();
        let root = |parents: &mut [usize], mut vertex: usize| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        };
        for edge in &self.edges[edges] {
            let [a, b] = edge.map(|end| root(&mut parents, end));
            parents[a.max(b)] = a.min(b);
        }
        (0..parents.len()).map(|vertex| Some(root(&mut parents, vertex))).collect()
    }

    /// The input in which each vertex has become its target.
    fn rewritten(&self, lines: &[Line], targets: &Targets) -> String {
        let kept = (0..targets.len()).filter(|&old| targets[old] == Some(old)).collect_vec();
        let new_name = |old: usize| Some(self.base + kept.binary_search(&targets[old]?).ok()?);

        // A merge must not make loops or repeated edges, which are often illegal.
        let edges = self.rows.clone().zip(&self.edges).filter_map(|(row, &[a, b])| {
            let ends = [new_name(a)?, new_name(b)?];
            (ends[0] != ends[1] || a == b).then_some((row, ends))
        });
        let edges = edges.unique_by(|&(_, [a, b])| (a.min(b), a.max(b))).map(|(row, ends)| {
            let weights = lines[row][2..].iter().cloned();
            chain(ends.map(|end| end.to_string().into()), weights).collect_vec()
        });
        let edges = edges.collect_vec();

        edited(lines, |lines| {
            let header = self.vertex_count.row;
            for row in chain(header..self.rows.start, self.rows.end..lines.len()) {
                let line = &mut lines[row];
                let is_above_edges = (header + 1..self.rows.start).contains(&row);
                let has_count = self.edge_count.is_some_and(|count| count.row == row);
                if is_above_edges && !has_count && line.len() == targets.len() {
                    // One value for each vertex.
                    *line = kept.iter().map(|&vertex| line[vertex].clone()).collect();
                } else if self.renames_others && line.len() > 1 {
                    self.rename(line, new_name);
                }
            }
            self.vertex_count.set(lines, kept.len());
            if let Some(count) = self.edge_count {
                count.set(lines, edges.len());
            }
            lines.splice(self.rows.clone(), edges);
        })
    }

    /// Renames whatever could be a vertex. One that is gone becomes the first.
    fn rename(&self, line: &mut Line, new_name: impl Fn(usize) -> Option<usize>) {
        for token in line {
            let vertex = number(token).and_then(|name| name.checked_sub(self.base));
            if let Some(vertex) = vertex.filter(|&vertex| vertex < self.vertex_count.value) {
                *token = new_name(vertex).unwrap_or(self.base).to_string().into();
            }
        }
    }
}
