//! What all the samples share, and a hidden promise would explain: a graph's kind, an order, a count.

use contest_spec::syntax::Term;
use itertools::Itertools;

use super::layout::Count;
use super::phrases::*;
use super::places::Place;
use super::rules::{Rules, Side};

/// A table of fewer values is often symmetric by chance.
const MANY: usize = 12;
/// So many pairs seldom all rise by chance.
const SEVERAL: usize = 4;

impl Rules<'_> {
    /// Two numbers that have no limit may be indices.
    fn add_indices(&mut self, [first, second]: [&Place; 2], is_numbered: bool) {
        let ids = [first.id, second.id];
        if ids.iter().any(|&id| self.is_bounded(id, Side::Most)) {
            return;
        }
        let Some(index) = self.index_of(&ids, first) else { return };
        ids.iter().for_each(|&id| self.add_index(id, &index, is_numbered));
        // They may as well be a row and a column.
        if let [_, columns, ..] = first.scope[..]
            && !self.layout.counts().contains(&columns)
            && self.name(columns) != index.0
        {
            self.add_trait(format!("{} <= {}", self.name(second.id), self.name(columns)));
        }
    }

    /// Two vertices, or the ends of a range.
    pub(super) fn add_pair(&mut self, [first, second]: [&Place; 2]) {
        let [u, v] = [first.id, second.id].map(|id| self.name(id));
        let is_numbered = self.is_called(first.id, NUMBERED);
        if is_numbered || first.turns.is_some() {
            self.add_indices([first, second], is_numbered);
        }
        let is_ordered = self.limits(&u, Side::Most).any(|limit| *limit == v);
        let is_within = |end, limit: &Term| {
            let last = Term::parse(&format!("{limit} - 1"));
            self.limits(end, Side::Most).any(|own| own == limit || Some(own) == last.as_ref())
        };
        let is_limit = |limit: &Term| is_within(&v, limit) && (is_ordered || is_within(&u, limit));
        let vertices = first.scope.iter().map(|&id| self.name(id)).find(is_limit);
        let may_be_edge = first.turns.is_some() && first.column == 0;
        let graph = |kind| {
            Some(format!("{kind}({}, {u}, {v})", vertices.as_ref().filter(|_| may_be_edge)?))
        };
        let add_graph =
            |rules: &mut Self, kind| graph(kind).is_some_and(|rule| rules.add_trait(rule));
        // Where the input counts the edges, a sample is a tree only by chance.
        let is_counted = matches!(first.turns, Some(Count::Read(_, 0)));
        if (!is_counted || self.statement.hints(TREE))
            && graph("tree").is_some_and(|rule| self.add_firm(&rule, !is_counted))
        {
            if self.statement.says("부모|parent") {
                self.add_trait(format!("distinct({v})"));
            }
            return;
        }
        let is_free = vertices.is_some() && !is_ordered;
        let has_direction = is_free && !self.statement.says(UNDIRECTED);
        let is_several =
            first.turns.is_some() && self.layout.fields[first.id].values.len() >= SEVERAL;
        let may_rise = has_direction && !is_numbered
            || (has_direction || is_several && !is_ordered) && self.is_unclear();
        let is_firm = has_direction && !is_numbered && is_several && self.is_unclear();
        let is_range = may_rise && self.add_firm(&format!("{u} <= {v}"), is_firm) && !is_numbered;
        let is_promised = self.is_called(first.id, DISTINCT.0)
            || first.turns.is_some() && self.statement.says(DISTINCT.0);
        if is_range || !add_graph(self, "simple") {
            if is_free || !is_ordered && (is_promised || is_several && self.is_unclear()) {
                self.add_trait(format!("{u} != {v}"));
            }
            let may_differ = self.statement.hints(DISTINCT) || self.is_unclear();
            if first.turns.is_some() && (may_differ || self.is_called(first.id, POINTS)) {
                self.add_trait(format!("distinct({u}, {v})"));
            }
        }
        add_graph(self, "connected");
        if has_direction && !is_range {
            add_graph(self, "acyclic");
        }
    }

    /// Each kind of command may have a range or an index of its own.
    pub(super) fn add_commands(&mut self, place: &Place) {
        if !self.is_kind(place) {
            return;
        }
        let [kind, first, second] = [0, 1, 2].map(|column| self.name(place.id + column));
        let is_ordered = self.limits(&first, Side::Most).contains(&second);
        let is_new = |limit: &Term| !self.limits(&second, Side::Most).contains(&limit);
        let limits =
            place.scope.iter().map(|&id| self.name(id)).take(1).filter(is_new).collect_vec();
        if let Some(limit) = limits.first() {
            self.add_trait(format!("1 <= {first} <= {limit}"));
        }
        for value in self.layout.fields[place.id].values.clone().iter().unique() {
            if !is_ordered {
                self.add_trait(format!("if {kind} = {value}: {first} <= {second}"));
            }
            for limit in &limits {
                self.add_trait(format!("if {kind} = {value}: {second} <= {limit}"));
            }
        }
    }

    /// A table of distances is symmetric. A map has one start, two goals, or a free border.
    pub(super) fn add_table(&mut self, place: &Place) {
        let (name, field) = (self.name(place.id), self.layout.fields[place.id].clone());
        let is_word = field.decimals().is_none();
        if is_word && (place.turns.is_none() || self.width(place).is_none())
            || !is_word && !place.is_table()
        {
            return;
        }
        let characters =
            field.values.concat().chars().map(|c| format!("\"{c}\"")).unique().collect_vec();
        let marks = if is_word { characters } else { field.marks().unwrap_or_default() };
        if place.turns == place.length && marks.len() != 1 {
            let is_symmetric =
                self.add_firm(&format!("{name}[i][j] = {name}[j][i]"), field.values.len() >= MANY);
            if (is_symmetric || !(1..=3).contains(&marks.len()))
                && self.add_firm(&format!("{name}[i][i] = 0"), marks.len() != 2)
            {
                self.add_trait(format!("if i != j: {name}[i][j] >= 1"));
            }
        }
        let has_two = self.samples.len() > 1 || self.is_unclear();
        let is_insistent = self.statement.doubts(INSISTS);
        let has_some = self.statement.hints(SOME);
        let columns = match place.length {
            Some(columns) => Some(self.layout.count(columns)),
            None => self.width(place).map(|width| width.to_string()),
        };
        for mark in marks.iter().take(MANY) {
            let count = |count| format!("count({name}, {mark}) {count}");
            let _ = self.add_firm(&count("= 1"), self.samples.len() > 2 || is_insistent)
                || has_two && self.add_firm(&count("= 2"), is_insistent && marks.len() <= SEVERAL)
                || has_some && self.add_trait(count(">= 1"));
            let (Some(rows), Some(columns)) = (place.turns, &columns) else { continue };
            let rows = &self.layout.count(rows);
            let cell = |[row, column]: [&str; 2]| format!("{name}[{row}][{column}] = {mark}");
            let border = [["1", "j"], ["i", "1"], [rows, "j"], ["i", columns]].map(cell);
            if border.iter().all(|side| self.holds(side)) {
                border.iter().for_each(|side| {
                    _ = self.add_firm(side, self.samples.len() > 1 || is_insistent)
                });
            } else if self.is_unclear() {
                let corners = [["1", "1"], [rows, columns]].map(cell);
                corners.iter().for_each(|corner| _ = self.add_firm(corner, is_insistent));
            }
        }
    }

    /// Few samples show these only by chance, so the page has to hint at them.
    pub(super) fn add_order(&mut self, place: &Place) {
        let (name, field) = (self.name(place.id), &self.layout.fields[place.id]);
        if place.length.is_none() && place.turns.is_none() {
            return;
        }
        // Few rows of a map are alike, even by chance.
        let is_map =
            self.limits(&self.term(place.id), Side::Least).any(|least| !least.is_constant())
                && field.decimals().is_none();
        let is_alone = place.width == 1 || place.length.is_some();
        let is_index = self.limits(&name, Side::Most).any(|limit| !limit.is_constant());
        let is_long = field.values.len() >= SEVERAL;
        let may_be_set = is_alone && !is_map && (is_index || self.is_unclear()) && is_long;
        let may_rise =
            self.statement.hints(SORTED) || is_alone && field.values.len() >= 2 * SEVERAL;
        let rises = may_rise && self.add_trait(format!("sorted({name})"));
        if is_alone && is_index && self.is_unclear() {
            self.add_trait(format!("{name}[i] <= i"));
        }
        let may_differ = (rises || self.statement.hints(DISTINCT)) && (is_alone || !is_index);
        let count = place.length.or(place.turns).map(|count| self.layout.count(count));
        // A sample's `1 2 3 4` may stand for any numbers, but hardly its `3 1 4 2`.
        let is_permutation = is_long
            && count.is_some_and(|count| self.holds(format!("0 <= {name} <= {count}")))
            && !self.holds(format!("sorted({name})"));
        if (may_differ || may_be_set)
            && self.add_firm(&format!("distinct({name})"), is_permutation)
            && place.length.is_some()
            && place.id > 0
        {
            // A second list may be the first in another order.
            self.add_firm(&format!("{name} in {}", self.name(place.id - 1)), is_long);
        }
    }
}
