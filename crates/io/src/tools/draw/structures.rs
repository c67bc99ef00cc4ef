//! Values that chance would not get right one by one: orders, marked grids and graphs.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::sampler::Sampler;
use super::style::Site;
use crate::step::GraphRules;
use crate::{Error, Result};

impl Sampler {
    /// Values that never fall.
    pub fn sorted(
        &mut self,
        site: Site,
        count: usize,
        range: &RangeInclusive<i128>,
    ) -> Result<Vec<i128>> {
        require(count == 0 || !range.is_empty(), "a range with values")?;
        let mut values: Vec<_> = (0..count).map(|_| self.plain_integer(site, range)).collect();
        values.sort_unstable();
        Ok(values)
    }

    /// Values of which none comes twice: shuffled, or now and then in order.
    pub fn distinct(
        &mut self,
        site: Site,
        count: usize,
        range: &RangeInclusive<i128>,
    ) -> Result<Vec<i128>> {
        let available = range.size_hint().0;
        require(count <= available, "a range with enough different values")?;
        let is_tight = available / 2 <= count;
        let mut values =
            if is_tight { range.clone().collect() } else { self.scattered(site, count, range) };
        self.rng.shuffle(&mut values);
        values.truncate(count);
        let order = self.rng.u8(..6);
        if order < 2 {
            values.sort_unstable();
        }
        if order == 1 {
            values.reverse();
        }
        Ok(values)
    }

    /// Different values in the site's style, from a range that has over twice as many.
    fn scattered(&mut self, site: Site, count: usize, range: &RangeInclusive<i128>) -> Vec<i128> {
        let mut seen = HashSet::with_capacity(count);
        let mut fresh = |index: usize| {
            let mut value = self.plain_integer(site, range);
            // One that is taken moves ever farther, so that close values stay close.
            let mut reach = 1 + index as i128 / 2;
            while !seen.insert(value) {
                reach = reach.saturating_mul(2);
                let least = value.saturating_sub(reach).max(*range.start());
                value = self.rng.i128(least..=value.saturating_add(reach).min(*range.end()));
            }
            value
        };
        (0..count).map(&mut fresh).collect()
    }

    /// The cells of a grid, row after row. Each of `marks` stands once.
    pub(crate) fn grid(
        &mut self,
        site: Site,
        area: usize,
        cells: &[RangeInclusive<char>],
        marks: &str,
    ) -> Result<Vec<char>> {
        let mut cells: Vec<char> = cells.iter().flat_map(Clone::clone).collect();
        cells.retain(|&cell| !marks.contains(cell));
        require(area >= marks.len() && !cells.is_empty(), "a grid with room for its marks")?;
        let style = self.style(site);
        let mut grid: Vec<char> = marks.chars().collect();
        grid.resize_with(area, || cells[style.symbol(cells.len(), true, &mut self.rng)]);
        self.rng.shuffle(&mut grid);
        Ok(grid)
    }

    /// The edges of a graph whose vertices are numbered from 0.
    pub fn graph(
        &mut self,
        vertices: usize,
        count: usize,
        rules: GraphRules,
    ) -> Result<Vec<[usize; 2]>> {
        let possible = rules.edge_counts(vertices);
        require(possible.contains(&count), "a number of edges that such a graph can have")?;
        let rng = &mut self.rng;

        // A spanning tree comes first, if there are edges enough, so that long paths are common.
        let spans = count + 1 >= vertices && (rules.connected || rng.bool());
        let mut edges = if spans { tree(vertices, rng) } else { Vec::new() };
        let has_more = edges.len() < count;
        let key = |[a, b]: [usize; 2]| (a as i128) << 64 | b as i128;
        let mut seen: HashSet<_> = edges.iter().copied().filter(|_| has_more).map(key).collect();
        // By chance alone, a sparse graph would hardly ever have an edge twice.
        let repeats = !rules.no_repeats && rng.bool();
        while edges.len() < count {
            if repeats && !edges.is_empty() && rng.u8(..3) == 0 {
                edges.push(edges[rng.usize(..edges.len())]);
                continue;
            }
            let [a, b] = [(); 2].map(|()| rng.usize(..vertices));
            // Edges that all lead to a greater vertex close no cycle.
            let edge = if rules.directed && !rules.acyclic { [a, b] } else { [a.min(b), a.max(b)] };
            if (a != b || !rules.no_loops) && (!rules.no_repeats || seen.insert(key(edge))) {
                edges.push(edge);
            }
        }

        // The first vertex, which is often the start, keeps its name half of the time.
        let mut names: Vec<usize> = (0..vertices).collect();
        let kept = [0, 0, 1, vertices][rng.usize(..4)].min(vertices);
        rng.shuffle(&mut names[kept..]);
        rng.shuffle(&mut edges);
        for edge in &mut edges {
            *edge = edge.map(|end| names[end]);
            if !rules.directed && !rules.acyclic && rng.u8(..3) == 0 {
                edge.reverse();
            }
        }
        Ok(edges)
    }
}

impl GraphRules {
    /// How many edges such a graph can have.
    pub fn edge_counts(self, vertices: usize) -> RangeInclusive<usize> {
        let arcs = vertices.saturating_mul(vertices.saturating_sub(1));
        let pairs = if self.directed && !self.acyclic { arcs } else { arcs / 2 };
        let different = pairs.saturating_add(if self.no_loops { 0 } else { vertices });
        let least = if self.connected { vertices.saturating_sub(1) } else { 0 };
        least..=if self.no_repeats || different == 0 { different } else { usize::MAX }
    }
}

/// A path, a star, a deep tree or a bushy one. Each edge leads from a lesser vertex.
fn tree(vertices: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
    let shape = rng.u8(..8);
    let mut parent = |child: usize| match shape {
        0 | 1 => child - 1,
        2 => 0,
        3 | 4 => rng.usize(child.saturating_sub(3)..child),
        _ => rng.usize(..child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

fn require(holds: bool, expected: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(expected, "none")) }
}
