//! The rules: what each refuses, and the bounds by which it guides drawing.

use std::ops::RangeInclusive;

use contest_io::draw::{GraphRules, alphabet};
use itertools::Itertools;

use super::Compiler;
use super::indexes::Anchor;
use crate::interval::Interval;
use crate::mistake::{Place, Result};
use crate::pattern::Pattern;
use crate::syntax::{Form, Rule, Term};
use crate::tree::{
    Case, Comparison, Domain, Expr, Id, Operator, Relation, Shape, Structure, Test, Type,
};

const MOST_COMPARISONS: usize = 1000;
const BY_VALIDATOR: &str = "what no rule can say goes into a validator";

/// Two terms, and how they compare.
type Pair<'a> = (&'a Term, &'static str, &'a Term);

impl Compiler<'_> {
    pub(super) fn rules(&mut self, rules: &[Rule]) -> Result<()> {
        // What a name is comes before what is said of it.
        let is_domain =
            |rule: &&Rule| matches!(rule, Rule::In(..) | Rule::InSet(..) | Rule::Matches(..));
        let (domains, others): (Vec<_>, Vec<_>) = rules.iter().partition(is_domain);
        domains.into_iter().chain(others).try_for_each(|rule| self.rule(rule, &[]))
    }

    fn rule(&mut self, rule: &Rule, conditions: &[Pair]) -> Result<()> {
        match rule {
            Rule::If(condition, rule) => {
                self.rule(rule, &conditions.iter().copied().chain(condition.pairs()).collect_vec())
            }
            Rule::Chain(chain) => chain.pairs().try_for_each(|pair| self.link(pair, conditions)),
            Rule::In(names, domain) => {
                self.domains(names, conditions, |own, id| own.within(id, domain))
            }
            Rule::InSet(names, members) => {
                self.domains(names, conditions, |own, id| own.set(id, members))
            }
            Rule::Matches(names, source) => self.domains(names, conditions, |_, _| pattern(source)),
            Rule::Call(call) if conditions.is_empty() => self.structure(call),
            Rule::Call(call) => {
                Err(call.place.mistake("a rule about single values after `if`", "one about a list"))
            }
        }
    }

    fn link(&mut self, pair: Pair, conditions: &[Pair]) -> Result<()> {
        let terms = [&pair].into_iter().chain(conditions).flat_map(|&(a, _, b)| [a, b]);
        let anchors = self.anchors(&terms.collect_vec())?;
        let is_only = anchors.len() == 1;
        for anchor in anchors {
            self.enter(anchor, conditions)?;
            self.comparison(pair, is_only)?;
        }
        self.enter(Anchor::default(), &[])
    }

    /// Sets how the rule at hand is read, and where it applies.
    fn enter(&mut self, anchor: Anchor, conditions: &[Pair]) -> Result<()> {
        self.conditions = anchor.conditions.clone();
        self.anchor = anchor;
        self.bare.clear();
        for &condition in conditions {
            let (test, _) = self.test(condition)?;
            self.conditions.push(test);
        }
        Ok(())
    }

    /// It also says whether its sides are numbers.
    fn test(&mut self, (a, symbol, b): Pair) -> Result<(Test, bool)> {
        self.check_word_index(a).and(self.check_word_index(b))?;
        let (relation, [a, b]) = match symbol {
            "<" => (Relation::Less, [a, b]),
            ">" => (Relation::Less, [b, a]),
            "<=" => (Relation::AtMost, [a, b]),
            ">=" => (Relation::AtMost, [b, a]),
            "=" => (Relation::Equal, [a, b]),
            _ => (Relation::Unequal, [a, b]),
        };
        Ok(match (self.expression(a)?, self.expression(b)?, relation) {
            ((left, Type::Word), (right, Type::Word), Relation::Equal | Relation::Unequal) => {
                (Test { relation, sides: [left, right] }, false)
            }
            _ => (Test { relation, sides: self.aligned(a, b)?.0 }, true),
        })
    }

    fn comparison(&mut self, pair: Pair, is_only_anchor: bool) -> Result<()> {
        let place @ Place { line, .. } = pair.0.place;
        let (test, has_numbers) = self.test(pair)?;
        let Test { relation, sides } = &test;
        if has_numbers && self.anchor.spelt.is_none() {
            self.imply_relation(line, &sides[0], *relation, &sides[1]);
        }
        self.ruled |= sides.iter().flat_map(Expr::names).fold(0, |set, id| set | 1 << id);
        let tests = self.conditions.iter().chain([&test]);
        let names = tests.flat_map(|test| &test.sides).flat_map(Expr::names).unique().collect_vec();
        if names.is_empty() {
            return Err(place.mistake("a comparison with a name in it", "two fixed values"));
        }
        if self.tree.comparisons.len() == MOST_COMPARISONS {
            return Err(
                place.mistake(format_args!("at most {MOST_COMPARISONS} comparisons"), "more")
            );
        }
        for &id in &names {
            self.tree.names[id].comparisons.push(self.tree.comparisons.len());
        }
        let is_in_range = *relation != Relation::Unequal
            && self.conditions.is_empty()
            && sides.iter().all(|side| self.is_bare(side))
            && sides.iter().any(|side| matches!(side, Expr::Constant(_)));
        let (conditions, is_indexed) = (self.conditions.clone(), self.anchor.element.is_some());
        let spelt = self.anchor.spelt;
        let comparison =
            Comparison { line, test, conditions, is_indexed, spelt, names, is_in_range };
        self.check_indexed(&comparison, is_only_anchor, place)?;
        self.tree.comparisons.push(comparison);
        Ok(())
    }

    /// Whether it is a constant, or just what a name's range is about.
    fn is_bare(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(_) => true,
            Expr::Name(id) => self.tree.names[*id].kind != Type::Word,
            Expr::Length(word) => matches!(**word, Expr::Name(_)),
            _ => false,
        }
    }

    fn imply_relation(&mut self, line: usize, left: &Expr, relation: Relation, right: &Expr) {
        match relation {
            Relation::Unequal => {}
            Relation::AtMost => self.imply_at_most(line, left, right.clone()),
            Relation::Less => self.imply_at_most(
                line,
                left,
                right.clone().with(Operator::Subtract, Expr::Constant(1)),
            ),
            Relation::Equal => {
                self.imply_at_most(line, left, right.clone());
                self.imply_at_most(line, right, left.clone());
            }
        }
    }

    fn imply_at_most(&mut self, line: usize, less: &Expr, more: Expr) {
        let names = [less.names(), more.names()].concat();
        match less {
            // `abs(x) <= 9` is `x <= 9` and `-x <= 9`.
            Expr::Abs(inner) => {
                self.imply(line, (**inner).clone(), more.clone(), &names);
                self.imply(
                    line,
                    Expr::Constant(0).with(Operator::Subtract, (**inner).clone()),
                    more,
                    &names,
                );
            }
            _ => {
                let excess = less.clone().with(Operator::Subtract, more.clone());
                self.note_trend(line, &excess, self.conditions.is_empty());
                self.imply(line, less.clone(), more, &names);
            }
        }
    }

    /// Gives each of `names` the domain that `domain` makes for it.
    fn domains(
        &mut self,
        names: &[Term],
        conditions: &[Pair],
        domain: impl Fn(&mut Self, Id) -> Result<Domain>,
    ) -> Result<()> {
        for term in names {
            let id = self.whole_name(term)?;
            let domain = domain(self, id)?;
            if conditions.is_empty() {
                self.set_domain(id, domain, term.place)?;
            } else {
                self.add_case(id, domain, term, conditions)?;
            }
        }
        Ok(())
    }

    fn add_case(&mut self, id: Id, domain: Domain, term: &Term, conditions: &[Pair]) -> Result<()> {
        let terms = [term].into_iter().chain(conditions.iter().flat_map(|&(a, _, b)| [a, b]));
        let anchor = self.anchors(&terms.collect_vec())?.swap_remove(0);
        self.enter(anchor, conditions)?;
        let conditions = self.conditions.clone();
        let names = &self.tree.names;
        let is_known = |part: &Expr| match *part {
            Expr::Place(own, _) => own == id,
            Expr::Name(own) => {
                let is_one = !names[own].is_many(names[own].shared_depth(&names[id].scope));
                let own_id = self
                    .tree
                    .aggregates
                    .iter()
                    .find(|sum| sum.total == own)
                    .map_or(own, |sum| sum.over);
                own_id < id && (is_one || names[own].pairs_with(&names[id]))
            }
            Expr::Element(own, _) => own < id && names[own].is_list(),
            _ => *part != Expr::Letter,
        };
        if !conditions.iter().flat_map(Test::parts).all(is_known) {
            let expected = format_args!("a condition on what is read before `{}`", names[id].text);
            return Err(term.place.mistake(expected, "another"));
        }
        self.tree.names[id].cases.push(Case { line: term.place.line, conditions, domain });
        self.enter(Anchor::default(), &[])
    }

    fn within(&mut self, id: Id, domain: &Term) -> Result<Domain> {
        Ok(match &domain.form {
            Form::Word(letters) if letters.trim().is_empty() => {
                return Err(domain.place.mistake("an alphabet with a letter", "none"));
            }
            Form::Word(letters) => Domain::Alphabet(checked_alphabet(letters, domain.place)?),
            _ => {
                let other = self.whole_name(domain)?;
                let [own, theirs] = [id, other].map(|id| &self.tree.names[id]);
                let depth = theirs.collection_depth();
                let is_whole = theirs.is_many(theirs.shared_depth(&own.scope))
                    && own.scope.starts_with(&theirs.scope[..depth]);
                if other >= id || !is_whole || own.kind != theirs.kind {
                    let expected =
                        format_args!("a list of the same kind that is read before `{}`", own.text);
                    let mistake = domain.place.mistake(expected, format_args!("`{}`", theirs.text));
                    return Err(mistake.hint(BY_VALIDATOR));
                }
                Domain::Among(other)
            }
        })
    }

    fn set(&mut self, id: Id, members: &[Term]) -> Result<Domain> {
        let kind = self.tree.names[id].kind;
        let values: Vec<_> =
            members.iter().map(|member| self.member(member, kind)).try_collect()?;
        let words = &self.tree.words;
        let has_gap =
            |&value: &i128| kind == Type::Word && words.text(value).split_whitespace().count() != 1;
        if let Some(index) = values.iter().position(has_gap).filter(|_| !self.tree.is_json) {
            let mistake = members[index].place.mistake("one word", "none or several");
            return Err(mistake.hint("for whole lines that differ, use `one of:`"));
        }
        Ok(Domain::Set(values.into_iter().sorted().dedup().collect()))
    }

    /// The domain of all its values, which also bounds them, or a word's length.
    fn set_domain(&mut self, id: Id, domain: Domain, place: Place) -> Result<()> {
        let is_word = self.tree.names[id].kind == Type::Word;
        match &domain {
            Domain::Any | Domain::Alphabet(_) => {}
            Domain::Pattern(pattern) => self.tree.names[id].range = pattern.lengths(),
            Domain::Set(members) => {
                let measure = |&value| if is_word { self.tree.words.length(value) } else { value };
                let (least, most) =
                    members.iter().map(measure).minmax().into_option().unwrap_or_default();
                self.tree.names[id].range = Interval::new(least, most);
            }
            Domain::Among(other) => {
                let measure =
                    |id| if is_word { Expr::Length(Expr::Name(id).into()) } else { Expr::Name(id) };
                let (own, theirs) = (measure(id), Expr::Any(measure(*other).into()));
                self.imply(place.line, own.clone(), theirs.clone(), &[id]);
                self.imply(place.line, theirs, own, &[id]);
            }
        }
        let name = &mut self.tree.names[id];
        if !matches!(name.domain, Domain::Any) {
            return Err(place
                .mistake(format_args!("one `in` or `matches` for `{}`", name.text), "a second"));
        }
        (name.domain, name.domain_line) = (domain, place.line);
        Ok(())
    }

    fn structure(&mut self, call: &Term) -> Result<()> {
        let line = call.place.line;
        let unknown = || {
            let mistake =
                call.place.mistake("a comparison, or a rule such as distinct(A)", "neither");
            let others = "sorted(A), and tree, connected, acyclic or simple with (N, u, v)";
            mistake.hint(format_args!("the others are {others}; {BY_VALIDATOR}"))
        };
        let Form::Call(function, arguments) = &call.form else { return Err(unknown()) };
        let simple = GraphRules { no_loops: true, no_repeats: true, ..<_>::default() };
        let rules = match (function.as_str(), arguments.len()) {
            ("distinct", _) => return self.distinct(line, arguments),
            ("sorted", 1) => {
                let names = self.collections(arguments)?;
                self.tree.structures.push(Structure { line, names, shape: Shape::Sorted });
                return Ok(());
            }
            ("tree", 3) => GraphRules { connected: true, ..simple },
            ("connected", 3) => GraphRules { connected: true, ..<_>::default() },
            ("simple", 3) => simple,
            ("acyclic", 3) => {
                GraphRules { directed: true, no_loops: true, acyclic: true, ..<_>::default() }
            }
            _ => return Err(unknown()),
        };
        self.graph(line, arguments, rules, function == "tree")
    }

    fn distinct(&mut self, line: usize, arguments: &[Term]) -> Result<()> {
        let names = self.collections(arguments)?;
        let choices =
            names.iter().map(|&id| Expr::Choices(id)).reduce(|a, b| a.with(Operator::Multiply, b));
        if let Some((count, choices)) = self.tree.names[names[0]].collection_size().zip(choices) {
            self.imply(line, count.clone(), choices, &count.names());
        }
        self.tree.structures.push(Structure { line, names, shape: Shape::Distinct });
        Ok(())
    }

    fn graph(
        &mut self,
        line: usize,
        arguments: &[Term],
        rules: GraphRules,
        is_tree: bool,
    ) -> Result<()> {
        let vertices = self.integer(&arguments[0])?;
        let names = self.collections(&arguments[1..])?;
        arguments[1..].iter().try_for_each(|end| self.integer(end).map(drop))?;
        let first = &self.tree.names[names[0].min(names[1])];
        let edges = first.collection_size().ok_or_else(|| {
            arguments[1].place.mistake("edges that every turn has", "some under a `one of`")
        })?;
        let outer = &first.scope[..first.collection_depth()];
        let is_known =
            |&id: &Id| id < names[0].min(names[1]) && outer.starts_with(&self.tree.names[id].scope);
        if !vertices.names().iter().all(is_known) {
            return Err(arguments[0]
                .place
                .mistake("a number of vertices that is read before the edges", "another"));
        }

        let targets = [vertices.names(), edges.names()].concat();
        for id in vertices.names() {
            self.tree.names[id].is_size = true;
            self.ruled |= 1 << id;
        }
        let tree_edges = vertices.clone().with(Operator::Subtract, Expr::Constant(1));
        if rules.connected {
            self.imply(line, tree_edges.clone(), edges.clone(), &targets);
        }
        if is_tree {
            self.imply(line, edges, tree_edges, &targets);
        } else if rules.no_repeats {
            let ends = edges.with(Operator::Multiply, Expr::Constant(2));
            self.imply(line, ends, vertices.clone().with(Operator::Multiply, tree_edges), &targets);
        }
        self.tree.structures.push(Structure {
            line,
            names,
            shape: Shape::Graph { vertices, rules, is_tree },
        });
        Ok(())
    }

    /// Different names whose values pair by position.
    fn collections(&mut self, terms: &[Term]) -> Result<Vec<Id>> {
        let ids: Vec<_> = terms.iter().map(|term| self.whole_name(term)).try_collect()?;
        let first = &self.tree.names[ids[0]];
        for (index, (term, &id)) in terms.iter().zip(&ids).enumerate() {
            let name = &self.tree.names[id];
            if !name.is_many(0) {
                let mistake =
                    term.place.mistake("a name with many values", format_args!("`{}`", name.text));
                return Err(mistake.hint("compare single values directly, as in `a != b`"));
            }
            if !name.pairs_with(first) || ids[..index].contains(&id) {
                let expected = format_args!("another name with as many values as `{}`", first.text);
                return Err(term.place.mistake(expected, format_args!("`{}`", name.text)));
            }
        }
        Ok(ids)
    }
}

fn pattern(source: &Term) -> Result<Domain> {
    let mistake = |found| source.place.mistake("a regular expression in quotes", found);
    let Form::Word(text) = &source.form else { return Err(mistake("something else".into())) };
    Pattern::new(text).map(Domain::Pattern).map_err(|why| mistake(format!("an error: {why}")))
}

/// It refuses the signs that were probably meant as a range, or as a list of letters.
fn checked_alphabet(letters: &str, place: Place) -> Result<Vec<RangeInclusive<char>>> {
    let ranges = alphabet(letters);
    let visible = ranges.iter().filter(|range| *range.start() != ' ').dedup();
    for (left, sign, right) in visible.tuple_windows() {
        let (a, sign, z) = (*left.end(), *sign.start(), *right.start());
        let is_between = a.is_alphanumeric() && z.is_alphanumeric() && a.is_ascii() == z.is_ascii();
        let is_span = a < z && *left.start() == a && *right.end() == z;
        let fix = match sign {
            ',' if is_between => "write the letters with nothing between, as in \"a-zA-Z\"".into(),
            '~' | '～' | '〜' | '–' | '—' | '−' | '…' if is_between && is_span => {
                format!("write a range as {a}-{z}")
            }
            _ => continue,
        };
        let mistake =
            place.mistake("an alphabet", format_args!("`{sign}` between `{a}` and `{z}`"));
        return Err(mistake.hint(format_args!("{fix}; if `{sign}` is a letter, put it first")));
    }
    Ok(ranges)
}
