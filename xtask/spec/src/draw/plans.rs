//! Collections that are built whole, since chance would not get them right one value at a time.
//!
//! A plan is only a proposal. The rules still check each of its values.

use contest_io::draw::{GraphRules, Sampler};
use fxhash::FxHashSet;
use itertools::Itertools;

use super::size::as_count;
use super::{Drawing, Result, Stop};
use crate::interval::Interval;
use crate::tree::{Domain, Expr, Id, Relation, Shape, Structure};

/// Distinct tuples are listed and shuffled if there are at most so many for each that is needed.
const TIGHT: usize = 8;

impl Drawing<'_> {
    /// Plans a collection of `count` values, if its rules call for that.
    pub(super) fn plan(&mut self, id: Id, count: usize) -> Result {
        let tree = self.tree;
        let mut groups = tree
            .structures
            .iter()
            .filter(|structure| structure.names.len() > 1 && structure.names.contains(&id));
        let group = groups
            .clone()
            .find(|group| matches!(group.shape, Shape::Graph { .. }))
            .or_else(|| groups.next());
        // A group is planned as its first name begins.
        let is_first = group.is_some_and(|group| group.names.iter().min() == Some(&id));
        if group.is_none() || is_first {
            group
                .map_or(&[id][..], |group| &group.names)
                .iter()
                .for_each(|&own| self.plans[own].clear());
        }
        match group.filter(|_| is_first) {
            _ if count == 0 => return Ok(()),
            Some(graph @ Structure { shape: Shape::Graph { vertices, .. }, .. }) => {
                self.plan_graph(graph, vertices, count)?
            }
            Some(tuples) => self.plan_tuples(&tuples.names, count),
            None => {}
        }
        if self.plans[id].is_empty() {
            self.plans[id] = self.plan_order(id, count)?;
        }
        if self.plans[id].is_empty() {
            self.plans[id] = self.plan_marks(id, count)?;
        }
        Ok(())
    }

    /// Whether its plan lists more tuples than are needed, as some may break other rules.
    pub(super) fn has_spare_candidates(&self, id: Id) -> bool {
        let turns_left = self.values.left.last().filter(|_| !self.tree.names[id].is_list());
        turns_left
            .is_some_and(|left| self.plans[id].len() > self.values.collection(id).len() + 1 + left)
            && self.tree.names[id].branches.is_empty()
    }

    /// After a failed turn, puts a spare candidate in the place of the one that it had.
    pub(super) fn drop_candidate(&mut self, id: Id, count: usize) {
        if self.plans[id].len() > count {
            self.plans[id].swap_remove(self.values.collection(id).len());
        }
    }

    fn plan_graph(&mut self, graph: &Structure, vertices: &Expr, count: usize) -> Result {
        let ends = [graph.names[0], graph.names[1]];
        let vertices = self.values.count(vertices).ok_or(graph.line)?;
        self.check_room(vertices / 4)?;
        let mut rules = self.graph_rules(ends);
        // In a tree, an end that never repeats is the child. Acyclic edges lead away from the root.
        let is_child = ends.map(|end| self.tree.is(end, &Shape::Distinct).is_some());
        rules.acyclic |= count + 1 == vertices && rules.connected && is_child.contains(&true);
        let edges = self.sampler.graph(vertices, count, rules);
        let mut edges = edges.map_err(|_| Stop::Unmet(graph.line))?;
        let is_ordered = |[a, b]: [Id; 2]| {
            self.relations(a, b)
                .any(|relation| matches!(relation, Relation::Less | Relation::AtMost))
        };
        if is_ordered(ends) {
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
        } else if is_ordered([ends[1], ends[0]]) {
            edges.iter_mut().for_each(|edge| edge.sort_unstable_by(|a, b| b.cmp(a)));
        } else if is_child[0] {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        let first = self.tree.first_vertex(&ends);
        for (side, end) in ends.into_iter().enumerate() {
            self.plans[end] =
                edges.iter().map(|edge| first.saturating_add(edge[side] as i128)).collect();
        }
        Ok(())
    }

    /// All that the rules say about those ends, `u != v` and `distinct(u, v)` included.
    fn graph_rules(&self, [u, v]: [Id; 2]) -> GraphRules {
        let relations = self.relations(u, v).chain(self.relations(v, u)).collect_vec();
        let no_loops =
            relations.iter().any(|relation| matches!(relation, Relation::Less | Relation::Unequal));
        let mut all = GraphRules { no_loops, ..GraphRules::default() };
        for structure in
            self.tree.structures.iter().filter(|own| own.names == [u, v] || own.names == [v, u])
        {
            let Shape::Graph { rules, .. } = structure.shape else {
                all.no_repeats = true;
                continue;
            };
            all.no_loops |= rules.no_loops;
            all.no_repeats |= rules.no_repeats;
            all.connected |= rules.connected;
            all.acyclic |= rules.acyclic;
        }
        all
    }

    /// Those that the rules state from `a` to `b`.
    fn relations(&self, a: Id, b: Id) -> impl Iterator<Item = Relation> {
        let sides = [Expr::Name(a), Expr::Name(b)];
        self.tree.plain_tests().filter(move |test| test.sides == sides).map(|test| test.relation)
    }

    /// Where there is little room for distinct tuples, lists all that there are.
    fn plan_tuples(&mut self, names: &[Id], count: usize) {
        let range = |&id: &Id| {
            self.values.range(id).ok().filter(|_| matches!(self.tree.names[id].domain, Domain::Any))
        };
        let Some(ranges) = names.iter().map(range).collect::<Option<Vec<_>>>() else { return };
        let choices =
            ranges.iter().map(|range| as_count(range.count())).fold(1, usize::saturating_mul);
        if choices > TIGHT * count {
            return;
        }
        let mut numbers = (0..choices as i128).collect_vec();
        self.sampler.rng.shuffle(&mut numbers);
        // Each number stands for a tuple, with one digit for each name.
        let mut unit = 1;
        for (&id, range) in names.iter().zip(ranges) {
            self.plans[id] =
                numbers.iter().map(|number| range.least + number / unit % range.count()).collect();
            unit *= range.count();
        }
    }

    /// For `distinct` and `sorted`.
    fn plan_order(&mut self, id: Id, count: usize) -> Result<Vec<i128>> {
        let name = &self.tree.names[id];
        let [distinct, sorted] =
            [Shape::Distinct, Shape::Sorted].map(|shape| self.tree.is(id, &shape));
        let (Some(rule), Ok(range)) = (distinct.or(sorted), self.values.range(id)) else {
            return Ok(Vec::new());
        };
        let pick = |sampler: &mut Sampler, range| {
            let plan = match distinct {
                Some(_) => sampler.distinct(name.site, count, &range),
                None => sampler.sorted(name.site, count, &range),
            };
            plan.map_err(|_| Stop::Unmet(rule.line))
        };
        let among = |sampler: &mut Sampler, members: &[i128]| -> Result<Vec<_>> {
            let indexes = pick(sampler, 0..=members.len() as i128 - 1)?;
            Ok(indexes.into_iter().map(|index| members[index as usize]).collect())
        };
        let mut plan = match &name.domain {
            Domain::Any => pick(&mut self.sampler, range.values())?,
            Domain::Set(members) => among(&mut self.sampler, members)?,
            Domain::Among(other) => {
                let members = self.values.collection(*other).iter().copied().sorted().dedup();
                among(&mut self.sampler, &members.collect_vec())?
            }
            _ if sorted.is_none() => return Ok(Vec::new()),
            _ => self.words(id, count, range, distinct.is_some())?,
        };
        let is_rising = self.trend(id).map(|(is_rising, _)| is_rising);
        if sorted.is_some() || is_rising.is_some() {
            plan.sort_by(|&a, &b| self.values.order(id, a, b));
        }
        if is_rising == Some(false) {
            plan.reverse();
        }
        Ok(plan)
    }

    /// So many words, or fewer if they have to differ and chance does not find enough.
    fn words(
        &mut self,
        id: Id,
        count: usize,
        lengths: Interval,
        are_distinct: bool,
    ) -> Result<Vec<i128>> {
        let was_retry = self.sampler.is_retry;
        let mut words = Vec::new();
        let mut seen = FxHashSet::default();
        let mut characters = 0;
        while words.len() < count && characters < 8 * self.limit {
            let word = self.by_chance(id, lengths)?;
            characters += self.values.words.length(word) as usize;
            self.sampler.is_retry = are_distinct && !seen.insert(word);
            if !self.sampler.is_retry {
                words.push(word);
            } else if !self.may_refuse(1) {
                break;
            }
        }
        self.sampler.is_retry = was_retry;
        Ok(words)
    }
}
