//! Tokens that chance would not get right one by one: permutations, marked grids and graphs.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::pass::Pass;
use crate::scanner::Alphabet;
use crate::{Error, Graph, Result};

impl Pass {
    pub(crate) fn plan_sorted(&mut self, count: usize, range: RangeInclusive<i128>) -> Result<()> {
        let Some(mut rng) = self.choose_plan(count)? else { return Ok(()) };
        require(count == 0 || !range.is_empty(), "a range with values")?;
        let style = self.style(rng.u64(..));
        let mut values: Vec<_> = (0..count).map(|_| style.integer(&range, &mut rng)).collect();
        values.sort_unstable();
        self.planned = values.iter().map(|value| Some(value.to_string())).collect();
        Ok(())
    }

    pub(crate) fn plan_distinct(
        &mut self,
        count: usize,
        range: RangeInclusive<i128>,
    ) -> Result<()> {
        let Some(mut rng) = self.choose_plan(count)? else { return Ok(()) };
        let available = (range.end() - range.start() + 1).max(0);
        require(count as i128 <= available, "a range with enough different values")?;
        let mut values: Vec<i128> = if available <= 2 * count as i128 {
            range.collect()
        } else {
            let style = self.style(rng.u64(..));
            let mut seen = HashSet::new();
            let mut fresh = |_| {
                let mut value = style.integer(&range, &mut rng);
                // Its neighbours are tried first, so that close values stay close.
                let mut reach = 1;
                while !seen.insert(value) {
                    reach = (2 * reach).min(available);
                    value = rng.i128(
                        (value - reach).max(*range.start())..=(value + reach).min(*range.end()),
                    );
                }
                value
            };
            (0..count).map(&mut fresh).collect()
        };
        rng.shuffle(&mut values);
        values.truncate(count);
        match rng.u8(..6) {
            0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        self.planned = values.iter().map(|value| Some(value.to_string())).collect();
        Ok(())
    }

    pub(crate) fn plan_grid(
        &mut self,
        rows: usize,
        columns: usize,
        cells: &Alphabet,
        marks: &str,
    ) -> Result<()> {
        let area = rows.saturating_mul(columns);
        let Some(mut rng) = self.choose_plan(area / 4)? else { return Ok(()) };
        let cells: Vec<char> =
            cells.0.iter().flat_map(Clone::clone).filter(|&c| !marks.contains(c)).collect();
        require(
            area >= marks.len() && columns > 0 && !cells.is_empty(),
            "a grid with room for its marks",
        )?;
        let style = self.style(rng.u64(..));
        let mut grid: Vec<char> =
            (0..area).map(|_| cells[style.symbol(cells.len(), true, &mut rng)]).collect();
        for mark in marks.chars() {
            let free = std::iter::repeat_with(|| rng.usize(..area))
                .find(|&cell| !marks.contains(grid[cell]));
            free.into_iter().for_each(|cell| grid[cell] = mark);
        }
        self.planned = grid.chunks(columns).map(|row| Some(row.iter().collect())).collect();
        Ok(())
    }

    /// `extra` values follow the ends of each edge, and are left to chance.
    pub(crate) fn plan_graph(
        &mut self,
        vertices: usize,
        count: usize,
        kind: Graph,
        extra: usize,
    ) -> Result<()> {
        let Some(mut rng) = self.choose_plan(count.max(vertices / 4))? else { return Ok(()) };
        let rng = &mut rng;
        let pairs = vertices * vertices.saturating_sub(1);
        let possible = match kind {
            Graph::Any => 0..=if vertices == 0 { 0 } else { usize::MAX },
            Graph::Directed => 0..=pairs,
            Graph::Connected => vertices.saturating_sub(1)..=pairs / 2,
            Graph::Simple | Graph::Acyclic => 0..=pairs / 2,
        };
        require(possible.contains(&count), "a number of edges that such a graph can have")?;

        // A spanning tree comes first, if there are edges enough, so that long paths are common.
        let spans = count + 1 >= vertices && (kind == Graph::Connected || rng.bool());
        let mut edges = if spans { tree(vertices, rng) } else { Vec::new() };
        let mut seen: HashSet<_> = edges.iter().copied().collect();
        while edges.len() < count {
            let [a, b] = [(); 2].map(|()| rng.usize(..vertices));
            let edge = if matches!(kind, Graph::Any | Graph::Directed) {
                (a, b)
            } else {
                (a.min(b), a.max(b))
            };
            if kind == Graph::Any || a != b && seen.insert(edge) {
                edges.push(edge);
            }
        }

        // The first vertex, which is often the start, keeps its place half of the time.
        let mut names: Vec<usize> = (1..=vertices).collect();
        let kept = [0, 0, 1, vertices][rng.usize(..4)].min(vertices);
        rng.shuffle(&mut names[kept..]);
        rng.shuffle(&mut edges);
        let is_directed = matches!(kind, Graph::Directed | Graph::Acyclic);
        for (a, b) in edges {
            let ends = if is_directed || rng.u8(..3) > 0 { [a, b] } else { [b, a] };
            self.planned.extend(ends.map(|end| Some(names[end].to_string())));
            self.planned.extend(vec![None; extra]);
        }
        Ok(())
    }
}

/// A path, a star, a deep tree or a bushy one. Each edge leads from a lesser vertex.
fn tree(vertices: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let shape = rng.u8(..8);
    let mut parent = |child: usize| match shape {
        0 | 1 => child - 1,
        2 => 0,
        3 | 4 => rng.usize(child.saturating_sub(3)..child),
        _ => rng.usize(..child),
    };
    (1..vertices).map(|child| (parent(child), child)).collect()
}

fn require(holds: bool, expected: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(expected, "none")) }
}
