//! Free indexes, as in `A[i] < A[i + 1]`.
//!
//! A bare name already stands for each of its values. So each element in turn is the *anchor*: it
//! becomes the bare name, and `i` is solved from its place. Here that gives `A < A[place + 1]` and
//! `A[place - 1] < A`. Whichever value comes last is then bounded by the others, in constant time.

use itertools::Itertools;

use super::Compiler;
use crate::mistake::{Place, Result};
use crate::syntax::{Form, Term};
use crate::tree::{Comparison, Domain, Expr, Id, Operator, Relation, Test, Trend, Type};

#[derive(Clone, Default)]
pub(super) struct Anchor {
    /// Its name, and its indexes.
    pub element: Option<(Id, Vec<Expr>)>,
    /// The name again, if the element is a letter of it.
    pub spelt: Option<Id>,
    /// What each free index is.
    pub solved: Vec<(String, Expr)>,
    /// Which of its places it stands for: `B[i][i]` has those whose row is their column.
    pub conditions: Vec<Test>,
}

impl Compiler<'_> {
    /// The ways to read a rule about `terms`. Without a free index there is one, which is empty.
    pub(super) fn anchors(&mut self, terms: &[&Term]) -> Result<Vec<Anchor>> {
        let elements = terms.iter().flat_map(|term| self.elements(term)).collect_vec();
        let free = elements.iter().flat_map(|&(id, indexes)| self.free_indexes(id, indexes));
        let free = free.unique_by(|(name, _)| *name).collect_vec();
        let Some(&(_, place)) = free.first() else { return Ok(vec![Anchor::default()]) };
        for &(name, place) in &free {
            // `A[n]` is a slip for `A[N]`.
            if self.ids.keys().any(|own| own.eq_ignore_ascii_case(name)) {
                self.find(name, place)?;
            }
        }
        let free = free.iter().map(|&(name, _)| name).collect_vec();
        let mut anchors: Vec<Anchor> = Vec::new();
        for (id, indexes) in elements {
            // One that pairs with an earlier anchor is a bare name there, and needs no turn.
            let is_paired = anchors.iter().any(|known| {
                self.anchor = known.clone();
                let indexes: Result<Vec<_>> = indexes.iter().map(|own| self.integer(own)).collect();
                indexes.is_ok_and(|indexes| self.is_at_anchor(id, &indexes))
            });
            if !is_paired {
                anchors.extend(self.anchor_at(id, indexes, &free)?);
            }
        }
        self.anchor = Anchor::default();
        if let [only] = &mut anchors[..] {
            // Nothing else keeps the `i` of `A[i + 1]` from being 0.
            let shifted = only.solved.iter().filter(|(_, index)| matches!(index, Expr::Binary(..)));
            only.conditions.extend(shifted.map(|(_, index)| Test {
                relation: Relation::Less,
                sides: [Expr::Constant(0), index.clone()],
            }));
        }
        if anchors.is_empty() {
            let expected = format_args!("an element whose place gives {}", free.join(" and "));
            let hint = "compare neighbours, as in A[i] < A[i + 1], or use distinct(A) or max(A)";
            return Err(place.mistake(expected, "none").hint(hint));
        }
        Ok(anchors)
    }

    /// The indexed names in `term`. Those in a sum or the like stand for their whole list.
    fn elements<'t>(&self, term: &'t Term) -> Vec<(Id, &'t [Term])> {
        let own = match &term.form {
            Form::Call(function, arguments) if is_fold(function, arguments) => return Vec::new(),
            Form::Name(name, indexes) if !indexes.is_empty() => {
                self.ids.get(name.as_str()).map(|&id| (id, &indexes[..]))
            }
            _ => None,
        };
        own.into_iter().chain(term.children().iter().flat_map(|part| self.elements(part))).collect()
    }

    /// The counter of a `repeat` is as good as free, in an index into its own turns.
    fn free_indexes<'t>(&self, id: Id, indexes: &'t [Term]) -> Vec<(&'t str, Place)> {
        let own = &self.tree.names[id];
        let is_free = |name: &&str| match self.ids.get(name) {
            Some(&other) => {
                self.counters & 1 << other != 0
                    && own.pairs_with(&self.tree.names[other])
                    && (own.kind != Type::Word || indexes.len() == 2)
            }
            None => true,
        };
        let parts = indexes.iter().flat_map(Term::parts);
        parts.filter_map(|part| Some((part.name().filter(is_free)?, part.place))).collect()
    }

    /// `None` if that element's place does not give all the `free` indexes.
    fn anchor_at(&mut self, id: Id, indexes: &[Term], free: &[&str]) -> Result<Option<Anchor>> {
        self.anchor = Anchor::default();
        let name = &self.tree.names[id];
        if self.free_indexes(id, indexes).is_empty() {
            return Ok(None);
        }
        let rank = name.rank();
        let is_spelt = name.kind == Type::Word && indexes.len() == rank + 1;
        if indexes.len() != rank && !is_spelt {
            let expected = format_args!("{} indexes for `{}`", name.rank(), name.text);
            return Err(indexes[0].place.mistake(expected, indexes.len()));
        }
        let places = (0..rank).map(|dimension| Expr::Place(id, dimension)).chain([Expr::Letter]);
        for (index, place) in indexes.iter().zip(places.clone()) {
            self.solve(index, place, free)?;
        }
        if self.anchor.solved.len() < free.len() {
            return Ok(None);
        }
        let mut indexes: Vec<_> = indexes.iter().map(|index| self.integer(index)).try_collect()?;
        for (index, place) in indexes.iter().cloned().zip(places) {
            if index.shift() != Some((&place, 0)) {
                let sides = [index, place];
                self.anchor.conditions.push(Test { relation: Relation::Equal, sides });
            }
        }
        indexes.truncate(rank);
        self.anchor.element = Some((id, indexes));
        self.anchor.spelt = is_spelt.then_some(id);
        Ok(Some(self.anchor.clone()))
    }

    /// Solves `index = value` for the one free index in it that is still unknown, if it can.
    fn solve(&mut self, index: &Term, value: Expr, free: &[&str]) -> Result<()> {
        let is_unknown = |part: &Term| {
            part.name().is_some_and(|name| free.contains(&name) && self.solved(name).is_none())
        };
        if let Some(name) = index.name().filter(|_| is_unknown(index)) {
            self.anchor.solved.push((name.into(), value));
            return Ok(());
        }
        let Form::Binary(symbol, operands) = &index.form else { return Ok(()) };
        let unknown = operands.iter().positions(|own| own.parts().into_iter().any(is_unknown));
        let Ok(side) = unknown.collect_vec().into_iter().exactly_one() else { return Ok(()) };
        let known = self.integer(&operands[1 - side])?;
        let value = match (*symbol, side) {
            ("+", _) => value.with(Operator::Subtract, known),
            ("-", 0) => value.with(Operator::Add, known),
            ("-", _) => known.with(Operator::Subtract, value),
            ("*", _) => value.with(Operator::Divide, known),
            _ => return Ok(()),
        };
        self.solve(&operands[side], value, free)
    }

    pub(super) fn solved(&self, name: &str) -> Option<&Expr> {
        self.anchor.solved.iter().find(|(own, _)| own == name).map(|(_, index)| index)
    }

    pub(super) fn is_at_anchor(&self, id: Id, indexes: &[Expr]) -> bool {
        self.anchor.element.as_ref().is_some_and(|(anchor, own)| {
            own == indexes && self.tree.names[id].pairs_with(&self.tree.names[*anchor])
        })
    }

    /// Whether those indexes just say "each", as in `sum(A[i])` or `A[i] in {0, 1}`.
    pub(super) fn is_each(&self, id: Id, indexes: &[Term]) -> bool {
        let free = self.free_indexes(id, indexes);
        let is_plain = indexes.iter().all(|index| index.name().is_some());
        let different = free.iter().unique_by(|(name, _)| name).count();
        indexes.is_empty()
            || self.anchor.element.is_none()
                && is_plain
                && [indexes.len(), different] == [self.tree.names[id].rank(); 2]
    }

    /// `S[1]` in a `repeat` is a letter, and `u[i]` a turn, so `S[i]` there could be either.
    pub(super) fn check_word_index(&self, term: &Term) -> Result<()> {
        let Form::Name(text, indexes) = &term.form else { return Ok(()) };
        let Some(&id) = self.ids.get(text.as_str()) else { return Ok(()) };
        let name = &self.tree.names[id];
        let has_letters = matches!(name.domain, Domain::Alphabet(_) | Domain::Pattern(_));
        let is_turn = indexes.len() == 1 && name.rank() == 1 && !name.is_list();
        if has_letters && is_turn && !self.free_indexes(id, indexes).is_empty() {
            let mistake = term.place.mistake("an index with one meaning", "a turn or a letter");
            return Err(mistake.hint(format_args!(
                "write {text} for each word, and {text}[t][i] for each letter"
            )));
        }
        Ok(())
    }

    /// Refuses a rule with indexes in which it is not clear which values go together.
    pub(super) fn check_indexed(
        &self,
        rule: &Comparison,
        is_only: bool,
        place: Place,
    ) -> Result<()> {
        let Some((anchor, _)) = self.anchor.element else { return Ok(()) };
        let names = &self.tree.names;
        let is_indexed = |part: &&Expr| matches!(part, Expr::Place(..) | Expr::Element(..));
        let indexed = rule.parts().filter(is_indexed).flat_map(Expr::names).collect_vec();
        for (&early, &late) in indexed.iter().cartesian_product(&rule.names) {
            let around = &names[early].scope[..names[early].collection_depth()];
            if early < late && !names[late].scope.starts_with(around) {
                let expected = format_args!("names in the `repeat` of `{}`", names[early].text);
                return Err(place.mistake(expected, format_args!("`{}`", names[late].text)));
            }
        }
        let depth = names[anchor].collection_depth();
        let is_unclear = |&&id: &&Id| {
            names[id].is_many(depth)
                && !((is_only || id == anchor && rule.spelt.is_some())
                    && names[id].pairs_with(&names[anchor]))
        };
        match self.bare.iter().find(is_unclear).filter(|_| !indexed.is_empty()) {
            Some(&id) => {
                Err(place.mistake(format_args!("an index for `{}`", names[id].text), "none"))
            }
            None => Ok(()),
        }
    }

    /// Notes if the bound `excess <= 0` keeps the anchor above or below an earlier element.
    pub(super) fn note_trend(&mut self, line: usize, excess: &Expr, is_everywhere: bool) {
        let Some((id, _)) = self.anchor.element else { return };
        let (moving, rest): (Vec<_>, Vec<_>) =
            excess.terms(1).into_iter().partition(|(_, term)| {
                term.names()
                    .iter()
                    .any(|&own| self.tree.names[own].pairs_with(&self.tree.names[id]))
            });
        let ([(sign, Expr::Element(other, indexes)), (own_sign, Expr::Name(own))]
        | [(own_sign, Expr::Name(own)), (sign, Expr::Element(other, indexes))]) = moving[..]
        else {
            return;
        };
        let shifts = indexes.iter().filter_map(|index| Some(index.shift()?.1)).collect_vec();
        if sign == own_sign || !shifts.iter().any(|&shift| shift < 0) {
            return;
        }
        let mut gap = rest.into_iter().fold(Expr::Constant(0), |sum, (sign, term)| {
            sum.with(if sign > 0 { Operator::Add } else { Operator::Subtract }, term.clone())
        });
        let name = &self.tree.names[*own];
        let is_chain = is_everywhere && own == other && shifts == [-1];
        if let Some(count) = name.collection_size().filter(|_| is_chain) {
            let widest = if matches!(name.domain, Domain::Any) { i128::MAX } else { 1 };
            let step = gap.clone().with(Operator::Min, Expr::Constant(widest));
            let steps = count.clone().with(Operator::Subtract, Expr::Constant(1));
            let span = steps.with(Operator::Multiply, step.with(Operator::Max, Expr::Constant(0)));
            let room = Expr::Choices(*own).with(Operator::Subtract, Expr::Constant(1));
            self.imply(line, span, room, &count.names());
        }
        if own != other {
            // As in `l[i] < r[i] < l[i + 1]`, where a turn takes another step.
            gap = gap.with(Operator::Add, Expr::Constant(1));
        }
        for id in [own, other].into_iter().dedup() {
            self.tree.names[*id].trends.push(Trend { is_rising: sign > 0, gap: gap.clone() });
        }
    }
}

fn is_fold(function: &str, arguments: &[Term]) -> bool {
    matches!((function, arguments.len()), ("sum" | "min" | "max", 1) | ("count", 2))
}
