//! Pairs the page's clauses with a layout's lines, in order, and so gives the fields their names.

use std::cmp::Reverse;

use itertools::Itertools;

use super::layout::{Count, Field, Id, Item, Layout, Row};
use super::statement::{Clause, Statement, words};

/// Evidence for a pairing, in the units of a layout's cost. Each name that finds a field gives 1.
const FITS: i64 = 2;
/// The page and the layout count something by the same name.
const COUNTED: i64 = 6;
/// How many partial pairings are kept.
const BEAM: usize = 8;

/// The layout whose agreement with the page most outweighs its cost, with names.
pub(super) fn best(layouts: Vec<(usize, Layout)>, statement: &Statement) -> Option<Layout> {
    let paired = layouts.into_iter().map(|(cost, layout)| {
        let pairing = Pairing::best(&layout, &statement.clauses);
        let has_tests = statement.says_tests && layout.tests().is_some();
        (cost as i64 - pairing.score - COUNTED * i64::from(has_tests), layout, pairing)
    });
    let (_, mut layout, pairing) = paired.min_by_key(|(cost, ..)| *cost)?;
    for (field, (name, clause)) in layout.fields.iter_mut().zip(pairing.fields) {
        (field.name, field.clause) = (name.into(), clause);
    }
    name_the_rest(&mut layout, statement);
    Some(layout)
}

#[derive(Clone)]
struct Pairing<'a> {
    score: i64,
    /// The first clause that is still free.
    next: usize,
    /// The counts in the last clause that no line has taken.
    counts: Vec<String>,
    /// For each field, its name or nothing, and the clause that speaks of it.
    fields: Vec<(&'a str, Option<usize>)>,
}

impl<'a> Pairing<'a> {
    fn best(layout: &Layout, clauses: &'a [Clause]) -> Self {
        let mut beam = vec![Self {
            score: 0,
            next: 0,
            counts: Vec::new(),
            fields: vec![("", None); layout.fields.len()],
        }];
        for row in layout.rows() {
            // One clause may speak of several lines, and a line may have none.
            let choices = |pairing: &Self| {
                let indexes = pairing.next.saturating_sub(1)..clauses.len();
                indexes.map(|index| pairing.with(&row, index, &clauses[index])).collect_vec()
            };
            let paired = beam.iter().flat_map(choices).collect_vec();
            beam = paired
                .into_iter()
                .chain(beam)
                .sorted_by_key(|pairing| Reverse(pairing.score))
                .take(BEAM)
                .collect();
        }
        beam.swap_remove(0)
    }

    fn with(&self, row: &Row, index: usize, clause: &'a Clause) -> Self {
        let is_free = |name: &&String| self.fields.iter().all(|(taken, _)| taken != name);
        let names = clause.names.iter().filter(is_free).collect_vec();
        let ids = row.ids();
        let mut fields = self.fields.clone();
        for (position, &id) in ids.iter().enumerate() {
            fields[id] = (names.get(position).map_or("", |name| name), Some(index));
        }

        let is_new = index >= self.next;
        let mut counts = if is_new { &clause.counts } else { &self.counts }.clone();
        let is_counted = |&id: &Id| {
            let mention = counts.iter().position(|name| name == fields[id].0);
            mention.map(|index| counts.remove(index)).is_some()
        };
        let counted = row
            .lengths()
            .into_iter()
            .chain(row.turns)
            .flat_map(Count::id)
            .filter(is_counted)
            .count();
        let repeats_alike = clause.is_marked && clause.is_repeated == row.turns.is_some();
        let mut gain = names.len().min(ids.len()) as i64 + COUNTED * counted as i64;
        gain += FITS * i64::from(names.len() == ids.len());
        gain += if is_new { FITS * i64::from(repeats_alike) } else { -1 };
        Self { score: self.score + gain, next: index + 1, counts, fields }
    }
}

/// Gives the usual letters to the fields that the page has not named.
fn name_the_rest(layout: &mut Layout, statement: &Statement) {
    let counts = layout.counts();
    let rows = layout.rows();
    let is_list = |id| {
        rows.iter()
            .flat_map(|row| row.items)
            .any(|item| matches!(item, Item::List(list, _) if *list == id))
    };
    let letters = |(id, field): (Id, &Field)| match () {
        () if layout.tests() == Some(id) => "T",
        () if counts.contains(&id) => "NMKQ",
        () if field.decimals().is_none() => "STUV",
        () if is_list(id) => "ABCD",
        () => "abcdefgh",
    };
    let letters = layout.fields.iter().enumerate().map(letters).collect_vec();

    // The page may call a count N in its story alone. Its other names would bring in wrong claims.
    let on_page = statement.claims.iter().flatten().flat_map(|part| words(part)).collect_vec();
    for (id, letters) in letters.into_iter().enumerate() {
        let is_free = |name: &String| {
            layout.fields.iter().all(|field| field.name != *name)
                && (counts.contains(&id) || !on_page.contains(name))
        };
        let numbered = (1..).map(|number| format!("{}{number}", &letters[..1]));
        let free = letters.chars().map(String::from).chain(numbered).find(is_free);
        if let (true, Some(name)) = (layout.fields[id].name.is_empty(), free) {
            layout.fields[id].name = name;
        }
    }
}
