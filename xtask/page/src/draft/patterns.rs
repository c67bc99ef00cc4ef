//! The rules that are worth a try: after the page's claims, what samples often have in common.
//!
//! Where the page is silent, a draft stays within the samples. That may hide a mistake, but it
//! seldom accuses a right solution.

use itertools::{Itertools, iproduct};

use super::layout::{Count, Id};
use super::listing::Origin::Samples;
use super::places::{Place, pairs, places};
use super::rules::{Rules, Side};
use super::statement::Statement;

/// A field that shows this many values or fewer, each several times, is taken to have no others.
const FEW: usize = 8;

pub(super) fn add_all(rules: &mut Rules, statement: &Statement) {
    let layout = rules.layout.clone();
    let places = places(&layout);
    places.iter().for_each(|place| rules.find_digits(place));
    for claim in &statement.claims {
        rules.add_claim(claim, &places);
    }
    places.iter().for_each(|place| rules.add_map(place, statement));
    // In `u v w`, a limit without a name is that of `w`. In `x y`, it is of both.
    let (wide, narrow): (Vec<_>, Vec<_>) = pairs(&places).partition(|[first, _]| first.width > 2);
    wide.into_iter().for_each(|pair| rules.add_pair(pair));
    places.iter().for_each(|place| rules.add_nameless(place, statement));
    narrow.into_iter().for_each(|pair| rules.add_pair(pair));
    for place in &places {
        match rules.layout.fields[place.id].decimals() {
            Some(_) => rules.add_number(place),
            None => rules.add_word(place),
        }
        rules.add_order(place, statement);
    }
}

impl Rules<'_> {
    /// A row of a map such as `10110` looks like a number, but its length is given.
    fn find_digits(&mut self, place: &Place) {
        let field = &mut self.layout.fields[place.id];
        if field.is_integer()
            && place.width == 1
            && field.values.iter().any(|value| value.len() > 2)
        {
            field.is_word = true;
            let name = self.name(place.id);
            let is_word = place
                .scope
                .iter()
                .any(|&id| self.holds(&format!("len({name}) = {}", self.name(id))));
            self.layout.fields[place.id].is_word = is_word;
        }
    }

    /// A map's cells take a few values. It may hold one of them once, as a start, and have free corners.
    fn add_map(&mut self, place: &Place, statement: &Statement) {
        let (Some(rows), Some(columns)) = (place.turns, place.length) else { return };
        let (name, cells) = (self.name(place.id), self.layout.fields[place.id].values.clone());
        let marks = cells.iter().sorted().dedup().collect_vec();
        if marks.len() > FEW
            || cells.len() < 3 * marks.len()
            || self.is_bounded(place.id, Side::Most)
        {
            return;
        }
        self.add(&[&format!("{name} in {{{}}}", marks.iter().join(", "))], Samples);
        let [rows, columns] = [rows, columns].map(|count| self.layout.count(count));
        for mark in marks {
            self.add(&[&format!("count({name}, {mark})"), "=", "1"], Samples);
            if statement.says_always {
                self.add(&[&format!("{name}[1][1]"), "=", mark], Samples);
                self.add(&[&format!("{name}[{rows}][{columns}]"), "=", mark], Samples);
            }
        }
    }

    /// The earlier field that the values of `ids` never exceed, and whether they count from 0.
    fn index_of(&mut self, ids: &[Id], place: &Place) -> Option<(String, bool)> {
        let names = ids.iter().map(|&id| self.name(id)).join(", ");
        // A count of edges is seldom their limit, and of other limits the smallest is the likeliest.
        let total = |id: Id| {
            self.layout.fields[id]
                .values
                .iter()
                .flat_map(|value| value.parse::<i32>())
                .map(i64::from)
                .sum::<i64>()
        };
        let is_own_count = |id| place.turns == Some(Count::Read(id, 0));
        let scope = place
            .scope
            .iter()
            .sorted_by_key(|&&id| (is_own_count(id), total(id)))
            .map(|&id| self.name(id))
            .collect_vec();
        let holds = |(limit, from_zero): &(String, bool)| match from_zero {
            false => self.holds(&format!("1 <= {names} <= {limit}")),
            true => self.holds(&format!("0 <= {names} < {limit}")),
        };
        iproduct!(scope, [false, true]).find(holds)
    }

    fn add_index(&mut self, id: Id, (limit, from_zero): &(String, bool)) {
        let name = self.name(id);
        if !self.is_bounded(id, Side::Least) {
            self.add(&[if *from_zero { "0" } else { "1" }, "<=", &name], Samples);
        }
        self.add(&[&name, if *from_zero { "<" } else { "<=" }, limit], Samples);
    }

    /// Two vertices, or the ends of a range.
    fn add_pair(&mut self, [first, second]: [&Place; 2]) {
        let ids = [first.id, second.id];
        let [u, v] = ids.map(|id| self.name(id));
        if ids.iter().all(|&id| !self.is_bounded(id, Side::Most))
            && let Some(index) = self.index_of(&ids, first)
        {
            ids.iter().for_each(|&id| self.add_index(id, &index));
        }
        let is_shared = |limit: &String| {
            [&u, &v].iter().any(|end| self.limits(end, Side::Most).contains(&&**limit))
        };
        let Some(vertices) = first.scope.iter().map(|&id| self.name(id)).find(is_shared) else {
            return;
        };
        let graph = |kind| format!("{kind}({vertices}, {u}, {v})");
        let may_be_edge = first.turns.is_some() && first.column == 0;
        // Where the input counts the edges, a sample is a tree only by chance.
        let is_counted = matches!(first.turns, Some(Count::Read(_, 0)));
        if may_be_edge && !is_counted && self.add(&[&graph("tree")], Samples) {
            return;
        }
        if self.limits(&u, Side::Most).all(|limit| limit != v) {
            let _ = ["<", "<=", "!="]
                .into_iter()
                .any(|operator| self.add(&[&u, operator, &v], Samples));
        }
        if may_be_edge {
            for kind in ["simple", "connected", "acyclic"] {
                self.add(&[&graph(kind)], Samples);
            }
        }
    }

    fn add_number(&mut self, place: &Place) {
        let Place { id, .. } = *place;
        let (name, field) = (self.name(id), self.layout.fields[id].clone());
        let is_hidden = self.layout.rows().iter().all(|row| !row.ids().contains(&id));
        if is_hidden
            && place.scope.iter().any(|&other| self.add(&[&name, "=", &self.name(other)], Samples))
        {
            return;
        }
        let counts_tests = self.layout.tests() == Some(id) || is_hidden && !self.is_json;
        if counts_tests && !self.is_bounded(id, Side::Least) {
            self.add(&["1", "<=", &name], Samples);
        }
        let decimals = field.decimals().unwrap_or(0);
        let by_value = |a: &&String, b: &&String| {
            a.parse().unwrap_or(0f64).total_cmp(&b.parse().unwrap_or(0.0))
        };
        let values = field.values.iter().sorted_by(by_value).dedup().collect_vec();
        let is_open = |rules: &Self, side| !rules.is_bounded(id, side);
        if is_open(self, Side::Most)
            && !self.layout.counts().contains(&id)
            && let Some(index) = self.index_of(&[id], place)
        {
            self.add_index(id, &index);
        }
        let (Some(least), Some(most)) = (values.first(), values.last()) else { return };
        // The page's `1 <= x` does not say how many decimals there are.
        let written = |value: &str| match value.parse::<f64>() {
            Ok(value) if decimals > 0 => format!("{value:.decimals$}"),
            _ => value.into(),
        };
        if is_open(self, Side::Least) || decimals > 0 {
            self.add(&[&written(least), "<=", &name], Samples);
        }
        if is_open(self, Side::Most) {
            self.add(&[&name, "<=", &written(most)], Samples);
        }
    }

    fn add_word(&mut self, place: &Place) {
        let (name, length) = (self.name(place.id), self.term(place.id));
        let field = self.layout.fields[place.id].clone();
        let alphabet = field.alphabet();
        if !self.has_alphabet(&name) {
            self.add(&[&format!("{name} in \"{alphabet}\"")], Samples);
        }
        // Of `N M`, the one that does not count the rows is their length.
        let scope =
            place.scope.iter().sorted_by_key(|&&id| place.turns.and_then(Count::id) == Some(id));
        let is_given =
            scope.into_iter().any(|&id| self.add(&[&length, "=", &self.name(id)], Samples));
        if is_given && place.turns.is_some() {
            // The start of a maze, and its goal.
            for mark in field.values.concat().chars().unique().take(FEW) {
                self.add(&[&format!("count({name}, \"{mark}\")"), "=", "1"], Samples);
            }
        }
        let lengths = field.values.iter().map(|value| value.chars().count());
        let Some((least, most)) = lengths.minmax().into_option() else { return };
        if !self.is_bounded(place.id, Side::Least) {
            self.add(&[&least.to_string(), "<=", &length], Samples);
        }
        if !self.is_bounded(place.id, Side::Most) {
            self.add(&[&length, "<=", &most.to_string()], Samples);
        }
    }

    /// Few samples show these only by chance, so the page has to hint at them.
    fn add_order(&mut self, place: &Place, statement: &Statement) {
        let name = self.name(place.id);
        let is_list = place.length.is_some() || place.turns.is_some() && place.width == 1;
        if is_list && statement.says_sorted {
            self.add(&[&format!("sorted({name})")], Samples);
        }
        if is_list && statement.says_distinct {
            self.add(&[&format!("distinct({name})")], Samples);
        }
        if place.turns.is_some() && place.column == 1 && statement.says_distinct {
            let first = self.name(place.id - 1);
            self.add(&[&format!("distinct({first}, {name})")], Samples);
            if self.limits(&first, Side::Most).all(|limit| limit != name) {
                self.add(&[&first, "!=", &name], Samples);
            }
        }
    }
}
