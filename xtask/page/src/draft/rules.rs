//! The rules of a draft. A rule is kept only if every sample keeps it, and `spec` is the judge of that.

use std::fmt::Display;

use contest_io::draw::Scale;
use contest_spec::Spec;
use contest_spec::syntax::{self, Term};
use itertools::Itertools;

use super::formula::names;
use super::layout::{Field, Id, Layout};
use super::listing::{Origin, Rule, listing};
use super::phrases::regex;
use super::statement::Statement;

/// Past this, a page is not a problem's page.
const MOST_TRIALS: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Least,
    Most,
}

pub(super) struct Rules<'a> {
    pub layout: Layout,
    pub statement: &'a Statement,
    pub kept: Vec<Rule>,
    /// The sentences of which a claim became no rule.
    pub missed: Vec<usize>,
    pub samples: &'a [&'a str],
    pub is_json: bool,
    pub is_copied: bool,
    pub trials: usize,
}

impl Rules<'_> {
    /// Whether every sample keeps the rule that `text` spells.
    pub(super) fn holds(&mut self, text: impl Display) -> bool {
        self.trials += 1;
        let rule = syntax::Rule::parse(&text.to_string());
        rule.is_some() && self.trials <= MOST_TRIALS && self.reads_samples(rule)
    }

    /// Whether the layout does, with the rules so far and a `new` one.
    pub(super) fn reads_samples(&self, new: Option<syntax::Rule>) -> bool {
        let rules = self.kept.iter().map(|rule| &rule.syntax).chain(&new).collect_vec();
        // Each field needs some rule, which gives its type.
        let loosest = |field: &Field| match (&Term::named(&field.name), field.decimals()) {
            (name, Some(0)) => format!("{} <= {name} <= {}", i64::MIN, i64::MAX),
            (name, Some(decimals)) => format!("-{0:.decimals$} <= {name} <= {0:.decimals$}", 1e12),
            (name, None) if rules.iter().any(|rule| lists_values(rule, name)) => {
                format!("0 <= len({name})")
            }
            (name, None) => format!("{name} in \"{}\"\n0 <= len({name})", field.alphabet()),
        };
        let types = self.layout.fields.iter().map(loosest).join("\n");
        self.accepting(&format!("{types}\n{}", rules.iter().format("\n"))).is_some()
    }

    /// Keeps a rule if it holds, and says whether it does.
    pub(super) fn add(&mut self, text: impl Display, origin: Origin) -> bool {
        let Some(syntax) = syntax::Rule::parse(&text.to_string()) else { return false };
        let cannot_widen = matches!(&origin, Origin::Narrow(wider) if *wider == syntax);
        let origin = if cannot_widen { Origin::Firm } else { origin };
        let is_new = self.kept.iter().all(|rule| rule.syntax != syntax);
        let holds = !is_new || self.holds(text);
        self.kept.extend((is_new && holds).then_some(Rule { syntax, origin }));
        holds
    }

    pub(super) fn add_trait(&mut self, text: impl Display) -> bool {
        self.add(text, Origin::Samples)
    }

    /// A trait that chance would hardly give is never dropped.
    pub(super) fn add_firm(&mut self, rule: &str, is_firm: bool) -> bool {
        self.add(rule, if is_firm { Origin::Firm } else { Origin::Samples })
    }

    /// Whether the page may promise more than the rules do.
    pub(super) fn is_unclear(&self) -> bool {
        self.statement.doubts("") || !self.statement.promises.is_empty() || !self.missed.is_empty()
    }

    /// Whether what the page says of the field's line has such words.
    pub(super) fn is_called(&self, id: Id, pattern: &str) -> bool {
        let clause = self.layout.fields[id].clause.map(|at| &self.statement.clauses[at]);
        clause.is_some_and(|clause| regex(pattern).is_match(&clause.text))
    }

    /// What the rules have on that side of `term`.
    pub(super) fn limits(&self, term: &Term, side: Side) -> impl Iterator<Item = &Term> {
        limits(&self.kept, term.clone(), side).map(|(limit, _)| limit)
    }

    /// `a <= b` bounds `a` only if `b` is known by then, or is on its line and has a limit itself.
    pub(super) fn is_bounded(&self, id: Id, side: Side) -> bool {
        let is_known = |name| self.layout.fields[..id].iter().any(|field| field.name == name);
        let is_firm = |limit| names(limit).into_iter().all(is_known);
        let has_firm = |term: &Term, side| self.limits(term, side).any(is_firm);
        let (name, fields) = (self.name(id), &self.layout.fields);
        let is_beside = |limit: &Term| {
            let beside = fields.iter().filter(|field| field.clause == fields[id].clause);
            beside.map(|field| &*field.name).contains(&limit.name().unwrap_or_default())
        };
        let is_listed = |rule: &Rule| {
            rule.origin != Origin::Samples
                && matches!(&rule.syntax, syntax::Rule::InSet(own, _) if own[0] == name)
        };
        let is_by_place = |each| self.limits(&each, side).any(|limit| names(limit) == ["i"]);
        self.kept.iter().any(is_listed)
            || Term::parse(&format!("{name}[i]")).is_some_and(is_by_place)
            || has_firm(&name.within("abs"), Side::Most)
            || self
                .limits(&self.term(id), side)
                .any(|limit| is_firm(limit) || is_beside(limit) && has_firm(limit, side))
    }

    pub(super) fn name(&self, id: Id) -> Term {
        Term::named(self.layout.name(id))
    }

    pub(super) fn has_alphabet(&self, name: &Term) -> bool {
        self.kept.iter().any(|rule| gives_alphabet(&rule.syntax, name))
    }

    /// What a limit on the field is a limit on: a number itself, and a word's length.
    pub(super) fn term(&self, id: Id) -> Term {
        let is_word = self.layout.fields[id].decimals().is_none();
        if is_word { self.name(id).within("len") } else { self.name(id) }
    }

    /// Leaves out the rules that chance cannot meet, and returns them. Fails if that is not enough.
    pub(super) fn make_drawable(&mut self) -> Option<Vec<Rule>> {
        let draws = |kept: &[Rule]| {
            let draws =
                |spec: Spec| (1..=3).all(|seed| spec.draw(seed, Scale::Small(Scale::MAX)).is_ok());
            self.accepting(&listing(kept)).is_some_and(draws)
        };
        let is_range = |rule: &Rule| {
            let comparison = rule.syntax.comparison().filter(|_| rule.kind().starts_with('<'));
            comparison.is_some_and(|(a, _, b)| a.is_constant() || b.is_constant())
        };
        let (mut kept, mut unmet) = (self.kept.clone(), Vec::new());
        while !draws(&kept) {
            let is_to_blame = |&at: &usize| {
                !is_range(&kept[at]) && draws(&[&kept[..at], &kept[at + 1..]].concat())
            };
            let last_trait = kept.iter().rposition(|rule| rule.origin == Origin::Samples);
            unmet.push(kept.remove((0..kept.len()).rfind(is_to_blame).or(last_trait)?));
        }
        self.kept = kept;
        Some(unmet)
    }

    /// The sentences that may forbid an input which the rules allow.
    pub(super) fn not_understood(&self) -> Vec<String> {
        let sentences = self.statement.sentences.iter().enumerate();
        let unclear =
            sentences.filter(|(at, sentence)| !sentence.is_plain || self.missed.contains(at));
        let unclear = unclear.map(|(_, sentence)| &sentence.text);
        unclear.chain(&self.statement.promises).unique().cloned().collect()
    }

    /// The fields whose limits or letters the page has elsewhere, perhaps beside other promises.
    pub(super) fn unlimited(&self) -> Vec<Term> {
        // An index such as `u <= N` needs no telling.
        let is_index = |rule: &Rule| {
            let is_named = rule.syntax.comparison().is_some_and(|(.., most)| !most.is_constant());
            rule.origin == Origin::Firm && rule.kind().starts_with('<') && is_named
        };
        let is_sure = |rule: &&Rule| rule.origin.is_page() || is_index(rule);
        let told = self.kept.iter().filter(is_sure).cloned().collect_vec();
        let is_told = |&id: &Id| {
            let name = self.name(id);
            let mut terms = [self.term(id), name.clone().within("abs")].into_iter();
            let is_limited = terms.any(|term| limits(&told, term, Side::Most).next().is_some());
            let is_listed = told.iter().any(|rule| lists_values(&rule.syntax, &name));
            let field = &self.layout.fields[id];
            let are_letters = field.values.iter().all(|value| value.chars().count() == 1);
            match field.decimals() {
                Some(_) => is_limited || is_listed,
                None => is_listed && (is_limited || are_letters),
            }
        };
        let ids = self.layout.rows().into_iter().flat_map(|row| row.ids());
        let open = ids.filter(|id| self.layout.tests() != Some(*id) && !is_told(id));
        open.map(|id| self.name(id)).collect()
    }

    fn accepting(&self, rules: &str) -> Option<Spec> {
        let spec = Spec::parse("", &format!("{}{rules}", self.layout), self.is_json).ok()?;
        self.samples.iter().all(|sample| spec.objection_to_case(sample).is_none()).then_some(spec)
    }
}

fn lists_values(rule: &syntax::Rule, name: &Term) -> bool {
    gives_alphabet(rule, name) || matches!(rule, syntax::Rule::InSet(own, _) if own[0] == *name)
}

fn gives_alphabet(rule: &syntax::Rule, name: &Term) -> bool {
    matches!(rule, syntax::Rule::In(own, _) | syntax::Rule::Matches(own, _) if own[0] == *name)
}

/// What `rules` have on that side of `term`, each with its rule.
pub(super) fn limits(
    rules: &[Rule],
    term: Term,
    side: Side,
) -> impl Iterator<Item = (&Term, &Rule)> {
    // A trait may be dropped, so it bounds nothing.
    let firm = rules.iter().filter(|rule| rule.origin != Origin::Samples);
    firm.filter_map(move |rule| match (rule.syntax.comparison()?, side) {
        ((limit, "<" | "<=", own), Side::Least) | ((limit, "=", own), _) if *own == term => {
            Some((limit, rule))
        }
        ((own, "<" | "<=", limit), Side::Most) | ((own, "=", limit), _) if *own == term => {
            Some((limit, rule))
        }
        _ => None,
    })
}
