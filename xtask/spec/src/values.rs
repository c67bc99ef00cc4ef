//! The values of one input so far, and whether the rules allow the next.
//!
//! A comparison is tried whenever one of its names gets a value, and waits while another has none.
//! So each is checked as early as it can be, and a refusal has the right line.

use std::cell::Cell;

use fxhash::{FxHashMap, FxHashSet};
use itertools::Itertools;

use super::MOST_VALUES;
use super::tree::{
    Aggregate, Case, Comparison, Domain, Expr, Fold, Id, Name, Relation, Repeat, Shape, Structure,
    Test, Tree, Type,
};
use super::words::{Words, character};

/// The line of the spec whose rule is broken.
pub(super) type Broken = usize;

/// Why an expression has no value.
pub(super) enum Gap {
    NotYet,
    /// It overflows, divides by zero, or has an index out of range.
    Undefined,
}

pub(super) struct Values<'a> {
    pub tree: &'a Tree,
    pub words: Words,
    /// The keys of the repeats that are under way.
    pub scope: Vec<usize>,
    /// How many turns each of those has to go after this one, and then how many values a list has.
    pub left: Vec<usize>,
    /// The name that is about to get a value, and the candidate if there is one.
    pub next: Option<(Id, Option<i128>)>,
    /// What [`Expr::Letter`] stands for.
    letter: Cell<i128>,
    columns: Vec<Column>,
    /// For a tuple that has to be distinct, by its hash: its position in its collection.
    positions: FxHashMap<u64, usize>,
}

/// All the values of one name.
#[derive(Clone, Default)]
struct Column {
    values: Vec<i128>,
    /// For each depth, how many it had when the current turn of that repeat began.
    starts: Vec<usize>,
    /// The counts of its latest list or table.
    shape: Vec<usize>,
    /// Its latest collection, if another name is among that.
    members: FxHashSet<i128>,
}

impl<'a> Values<'a> {
    pub(super) fn new(tree: &'a Tree) -> Self {
        let column = |depth| Column { starts: vec![0; depth + 1], ..Column::default() };
        Self {
            tree,
            words: tree.words.clone(),
            scope: Vec::new(),
            left: Vec::new(),
            next: None,
            letter: Cell::new(0),
            columns: tree.names.iter().map(|name| column(name.scope.len())).collect(),
            positions: FxHashMap::default(),
        }
    }

    pub(super) fn all(&self, id: Id) -> &[i128] {
        &self.columns[id].values
    }

    /// Its values in the current turn of its first `depth` repeats.
    pub(super) fn since(&self, id: Id, depth: usize) -> &[i128] {
        let Column { values, starts, .. } = &self.columns[id];
        values.get(starts[depth]..).unwrap_or_default()
    }

    pub(super) fn collection(&self, id: Id) -> &[i128] {
        self.since(id, self.tree.names[id].collection_depth())
    }

    /// How many values each name has, for [`Values::go_back`].
    pub(super) fn lengths(&self) -> Vec<usize> {
        self.columns.iter().map(|column| column.values.len()).collect()
    }

    pub(super) fn go_back(&mut self, lengths: &[usize]) {
        self.columns
            .iter_mut()
            .zip(lengths)
            .for_each(|(column, &length)| column.values.truncate(length));
    }

    pub(super) fn begin_turn(&mut self, repeat: &Repeat) {
        for &id in &repeat.names {
            let Column { values, starts, .. } = &mut self.columns[id];
            starts[self.scope.len()..].fill(values.len());
        }
    }

    pub(super) fn undo_turn(&mut self, repeat: &Repeat) {
        for &id in &repeat.names {
            let Column { values, starts, .. } = &mut self.columns[id];
            values.truncate(starts[self.scope.len()]);
        }
    }

    pub(super) fn begin_list(&mut self, id: Id, shape: &[usize]) {
        self.columns[id].shape = shape.into();
    }

    /// Adds a value, if the rules allow it. One that `is_drawn` is known to be in its domain.
    pub(super) fn offer(&mut self, id: Id, value: i128, is_drawn: bool) -> Result<(), Broken> {
        self.next = Some((id, Some(value)));
        let result = self.check(id, value, is_drawn).and_then(|()| self.fold(id));
        self.next = None;
        result.map(|()| self.columns[id].values.push(value))
    }

    /// Checks what needs the whole collection of a name.
    pub(super) fn close(&mut self, id: Id) -> Result<(), Broken> {
        let tree = self.tree;
        let name = &tree.names[id];
        let mut domains = tree.names.iter().flat_map(Name::domains);
        if domains.any(|domain| matches!(domain, Domain::Among(own) if *own == id)) {
            self.columns[id].members = self.collection(id).iter().copied().collect();
        }
        // As in `A <= A[N]`, the earlier values have had to wait for a later one.
        let is_element = |part: &Expr| matches!(part, Expr::Element(own, _) if *own == id);
        for comparison in name.comparisons.iter().map(|&index| &tree.comparisons[index]) {
            if !comparison.is_in_range && comparison.parts().any(is_element) {
                self.compare(comparison)?;
            }
        }
        for structure in
            tree.structures.iter().filter(|structure| structure.names.iter().max() == Some(&id))
        {
            self.check_graph(structure).ok_or(structure.line)?;
        }
        for Aggregate { fold, running, total, .. } in
            tree.aggregates.iter().filter(|own| own.over == id)
        {
            let of_none = matches!(fold, Fold::Sum | Fold::Count(_)).then_some(0);
            if let Some(result) = self.collection(*running).last().copied().or(of_none) {
                self.offer(*total, result, false)?;
            }
        }
        Ok(())
    }

    /// Closes the collections that a repeat has made, once its scope is left.
    pub(super) fn close_repeat(&mut self, repeat: &Repeat) -> Result<(), Broken> {
        let (names, depth) = (&self.tree.names, self.scope.len() + 1);
        let own = repeat
            .names
            .iter()
            .filter(|&&id| names[id].scope.len() == depth && !names[id].is_list());
        own.into_iter().try_for_each(|&id| self.close(id))
    }

    /// The value that a name stands for here. Of many, that is the one which pairs with the next
    /// value, or else the one at `each`.
    pub(super) fn value(&self, id: Id, each: usize) -> Option<i128> {
        if let Some((_, candidate)) = self.next.filter(|&(next, _)| next == id) {
            return candidate;
        }
        self.current(id, each).map(|values| values[0])
    }

    /// Its values from that one on.
    fn current(&self, id: Id, each: usize) -> Option<&[i128]> {
        let name = &self.tree.names[id];
        let depth = name.shared_depth(&self.scope);
        let values = self.since(id, depth);
        let start = if name.is_many(depth) {
            self.paired(depth).unwrap_or(each)
        } else {
            values.len().checked_sub(1)?
        };
        values.get(start..).filter(|rest| !rest.is_empty())
    }

    fn place(&self, id: Id, dimension: usize, each: usize) -> Option<usize> {
        let is_next = self.next.is_some_and(|(next, _)| next == id);
        let later = if is_next { 0 } else { self.current(id, each)?.len() };
        let position = self.collection(id).len().checked_sub(later)?;
        match (&self.columns[id].shape[..], dimension) {
            (&[_, columns], 0) => position.checked_div(columns),
            (&[_, columns], _) => position.checked_rem(columns),
            _ => Some(position),
        }
    }

    /// For how many values of `each` a rule about `names` has to hold.
    pub(super) fn positions(&self, names: &[Id]) -> usize {
        let unpaired = names.iter().filter_map(|&id| {
            let name = &self.tree.names[id];
            let depth = name.shared_depth(&self.scope);
            (name.is_many(depth) && self.paired(depth).is_none())
                .then(|| self.since(id, depth).len())
        });
        unpaired.fold(1, usize::max)
    }

    pub(super) fn evaluate(&self, expr: &Expr, each: usize) -> Result<i128, Gap> {
        let of = |part| self.evaluate(part, each);
        match expr {
            Expr::Constant(value) => Ok(*value),
            Expr::Name(id) => self.value(*id, each).ok_or(Gap::NotYet),
            Expr::Element(id, indexes) => {
                let (list, position) = (self.collection(*id), self.position(*id, indexes, each)?);
                let next = self.next.filter(|&(next, _)| next == *id && position == list.len());
                list.get(position)
                    .copied()
                    .or(next.and_then(|(_, candidate)| candidate))
                    .ok_or(Gap::NotYet)
            }
            Expr::Place(id, dimension) => {
                self.place(*id, *dimension, each).map(|place| place as i128 + 1).ok_or(Gap::NotYet)
            }
            Expr::Letter => Ok(self.letter.get()),
            Expr::Character(pair) => {
                let (word, index) = (of(&pair[0])?, of(&pair[1])?);
                let character = from_one(index).and_then(|index| self.words.letter(word, index));
                character.map(|character| character as i128).ok_or(Gap::Undefined)
            }
            Expr::Length(word) => Ok(self.words.length(of(word)?)),
            Expr::Abs(inner) => of(inner)?.checked_abs().ok_or(Gap::Undefined),
            Expr::Binary(operator, pair) => {
                operator.apply(of(&pair[0])?, of(&pair[1])?).ok_or(Gap::Undefined)
            }
            Expr::Any(_) | Expr::Choices(_) | Expr::NextTerm(_) => Err(Gap::NotYet),
        }
    }

    /// The value of a count, if it is one.
    pub(super) fn count(&self, count: &Expr) -> Option<usize> {
        self.evaluate(count, 0).ok()?.try_into().ok()
    }

    /// Where an element stands in its list or table, row after row.
    pub(super) fn position(&self, id: Id, indexes: &[Expr], each: usize) -> Result<usize, Gap> {
        if !self.tree.names[id].is_list() {
            return from_one(self.evaluate(&indexes[0], each)?).ok_or(Gap::Undefined);
        }
        let has_begun =
            self.next.is_some_and(|(next, _)| next == id) || !self.collection(id).is_empty();
        let shape = &self.columns[id].shape;
        if !has_begun || shape.is_empty() {
            return Err(Gap::NotYet);
        }
        indexes.iter().zip(shape).try_fold(0, |position, (index, &count)| {
            let index = from_one(self.evaluate(index, each)?).filter(|&index| index < count);
            Ok(position * count + index.ok_or(Gap::Undefined)?)
        })
    }

    /// The position of the next value within a turn at `depth`, if it is one of many there.
    fn paired(&self, depth: usize) -> Option<usize> {
        let (next, _) = self.next?;
        let name = &self.tree.names[next];
        name.is_many(depth).then(|| self.since(next, depth.min(name.scope.len())).len())
    }

    fn check(&mut self, id: Id, value: i128, is_drawn: bool) -> Result<(), Broken> {
        let tree = self.tree;
        let name = &tree.names[id];
        let is_sure =
            is_drawn && name.cases.is_empty() && !matches!(name.domain, Domain::Pattern(_));
        if !is_sure && !self.is_in_domain(&name.domain, value) {
            return Err(name.domain_line);
        }
        if let Some(case) = self.cases(id).find(|case| !self.is_in_domain(&case.domain, value)) {
            return Err(case.line);
        }
        let is_in_range = name.range.contains(self.length(id, value).unwrap_or(value));
        for comparison in name.comparisons.iter().map(|&index| &tree.comparisons[index]) {
            if !(is_in_range && comparison.is_in_range) {
                self.compare(comparison)?;
            }
        }
        for structure in tree.structures.iter().filter(|structure| structure.names.contains(&id)) {
            let holds = match structure.shape {
                Shape::Distinct => self.is_new(&structure.names, id, value),
                Shape::Sorted => self
                    .collection(id)
                    .last()
                    .is_none_or(|&last| self.order(id, last, value).is_le()),
                Shape::Graph { .. } => true,
            };
            holds.then_some(()).ok_or(structure.line)?;
        }
        Ok(())
    }

    /// Those that apply to its next value.
    pub(super) fn cases(&self, id: Id) -> impl Iterator<Item = &'a Case> {
        self.tree.names[id].cases.iter().filter(|case| self.meets(&case.conditions, 0))
    }

    /// `None` for a number.
    pub(super) fn length(&self, id: Id, value: i128) -> Option<i128> {
        (self.tree.names[id].kind == Type::Word).then(|| self.words.length(value))
    }

    /// How two values of a name compare.
    pub(super) fn order(&self, id: Id, a: i128, b: i128) -> std::cmp::Ordering {
        match self.tree.names[id].kind {
            Type::Word => self.words.text(a).cmp(&self.words.text(b)),
            Type::Number(_) => a.cmp(&b),
        }
    }

    fn is_in_domain(&self, domain: &Domain, value: i128) -> bool {
        match domain {
            Domain::Any => true,
            Domain::Alphabet(ranges) => {
                let word = self.words.text(value);
                word.trim() == word
                    && word.chars().all(|c| ranges.iter().any(|range| range.contains(&c)))
            }
            Domain::Pattern(pattern) => {
                let word = self.words.text(value);
                word.trim() == word && !word.contains(char::is_control) && pattern.matches(&word)
            }
            Domain::Set(members) => members.contains(&value),
            Domain::Among(other) => self.columns[*other].members.contains(&value),
        }
    }

    /// Whether they are all known to hold.
    pub(super) fn meets(&self, conditions: &[Test], each: usize) -> bool {
        conditions.iter().all(|test| matches!(self.test(test, each), Ok(true)))
    }

    fn test(&self, Test { relation, sides }: &Test, each: usize) -> Result<bool, Gap> {
        match sides.each_ref().map(|side| self.evaluate(side, each)) {
            [Err(Gap::NotYet), _] | [_, Err(Gap::NotYet)] => Err(Gap::NotYet),
            [Ok(left), Ok(right)] => Ok(match relation {
                Relation::Less => left < right,
                Relation::AtMost => left <= right,
                Relation::Equal => left == right,
                Relation::Unequal => left != right,
            }),
            _ => Err(Gap::Undefined),
        }
    }

    /// Whether it is not known to be broken there.
    pub(super) fn holds(&self, comparison: &Comparison, each: usize, letter: i128) -> bool {
        self.letter.set(letter);
        match self.test(&comparison.test, each) {
            Ok(true) | Err(Gap::NotYet) => true,
            Err(Gap::Undefined) if comparison.is_indexed => true,
            _ => !self.meets(&comparison.conditions, each),
        }
    }

    fn compare(&self, comparison: &Comparison) -> Result<(), Broken> {
        let holds = |each| {
            let word = comparison.spelt.and_then(|id| self.value(id, each));
            let letters = word.map_or(1, |word| self.words.length(word));
            (1..=letters).all(|letter| self.holds(comparison, each, letter))
        };
        (0..self.positions(&comparison.names)).all(holds).then_some(()).ok_or(comparison.line)
    }

    /// Whether the tuple that `value` completes has not come yet in its collection.
    fn is_new(&mut self, names: &[Id], id: Id, value: i128) -> bool {
        let position = self.collection(id).len();
        let at = |name: Id, index: usize| {
            if name == id && index == position {
                Some(value)
            } else {
                self.collection(name).get(index).copied()
            }
        };
        let Some(tuple) = names.iter().map(|&name| at(name, position)).collect::<Option<Vec<_>>>()
        else {
            return true;
        };
        // An entry may be left from a turn that was undone, so only the values themselves count.
        let key = fxhash::hash64(&(names, self.all(id).len() - position, &tuple));
        let is_equal = |&earlier: &usize| {
            earlier < position
                && names.iter().zip(&tuple).all(|(&name, &own)| at(name, earlier) == Some(own))
        };
        let is_new = !self.positions.get(&key).is_some_and(is_equal);
        if is_new {
            self.positions.insert(key, position);
        }
        is_new
    }

    /// `None` if it is a graph, and breaks its rules.
    fn check_graph(&self, structure: &Structure) -> Option<()> {
        let Shape::Graph { vertices, rules, is_tree } = &structure.shape else { return Some(()) };
        let vertices = self.count(vertices).filter(|&vertices| vertices <= MOST_VALUES)?;
        let first = self.tree.first_vertex(&structure.names);
        let vertex = |end: i128| {
            usize::try_from(end.checked_sub(first)?)
                .ok()
                .filter(|&vertex| vertex < vertices)
                .map(|vertex| vertex + 1)
        };
        let (from, to) = structure.names.iter().map(|&end| self.collection(end)).collect_tuple()?;
        let edges: Vec<_> =
            from.iter().zip(to).map(|(&a, &b)| vertex(a).zip(vertex(b))).collect::<Option<_>>()?;
        rules
            .check_edges(vertices, &edges)
            .ok()
            .filter(|()| !is_tree || edges.len() + 1 == vertices)
    }

    /// Takes the candidate into the aggregates over its name.
    fn fold(&mut self, id: Id) -> Result<(), Broken> {
        let tree = self.tree;
        let mut results = Vec::new();
        for Aggregate { line, fold, term, running, .. } in
            tree.aggregates.iter().filter(|own| own.over == id)
        {
            let term = match self.evaluate(term, 0) {
                Err(Gap::NotYet) => continue,
                term => term.map_err(|_| *line)?,
            };
            let so_far = self.collection(*running).last().copied();
            let result = match *fold {
                Fold::Sum => so_far.unwrap_or(0).checked_add(term).ok_or(*line)?,
                Fold::Min => so_far.unwrap_or(term).min(term),
                Fold::Max => so_far.unwrap_or(term).max(term),
                Fold::Count(wanted) => so_far.unwrap_or(0) + self.occurrences(id, wanted, term),
            };
            results.push((*running, result));
        }
        results.into_iter().for_each(|(running, result)| self.columns[running].values.push(result));
        Ok(())
    }

    fn occurrences(&self, id: Id, wanted: i128, value: i128) -> i128 {
        match (&self.tree.names[id].domain, character(wanted)) {
            (Domain::Alphabet(_) | Domain::Pattern(_), Some(wanted)) => {
                self.words.text(value).matches(wanted).count() as i128
            }
            _ => (value == wanted).into(),
        }
    }
}

/// An index that counts from 1, as one that counts from 0.
fn from_one(index: i128) -> Option<usize> {
    usize::try_from(index).ok()?.checked_sub(1)
}
