//! The rules of a draft. A rule is kept only if every sample keeps it, and `spec` is the judge of that.

use contest_io::draw::Scale;
use contest_spec::Spec;
use itertools::Itertools;

use super::layout::{Field, Id, Layout};
use super::listing::{Origin, Rule, listing};
use super::sentence::{regex, words};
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
    /// Whether every sample keeps `rule`.
    pub(super) fn holds(&mut self, rule: &str) -> bool {
        self.trials += 1;
        // Each field needs some rule, which gives its type.
        let loosest = |field: &Field| match (&field.name, field.decimals()) {
            (name, Some(0)) => format!("{} <= {name} <= {}", i64::MIN, i64::MAX),
            (name, Some(decimals)) => format!("-{0:.decimals$} <= {name} <= {0:.decimals$}", 1e12),
            (name, None) if self.has_alphabet(name) || gives_alphabet(rule, name) => {
                format!("0 <= len({name})")
            }
            (name, None) => format!("{name} in \"{}\"\n0 <= len({name})", field.alphabet()),
        };
        let types = self.layout.fields.iter().map(loosest).join("\n");
        let kept = self.kept.iter().map(|rule| rule.parts.join(" ")).join("\n");
        self.trials <= MOST_TRIALS && self.accepting(&format!("{types}\n{kept}\n{rule}")).is_some()
    }

    /// Keeps a rule if it holds, and says whether it does.
    pub(super) fn add(&mut self, parts: &[&str], origin: Origin) -> bool {
        if self.kept.iter().any(|rule| rule.parts.join(" ") == parts.join(" ")) {
            return true;
        }
        let holds = self.holds(&parts.join(" "));
        if holds {
            self.kept.push(Rule { parts: parts.iter().map(|&part| part.into()).collect(), origin });
        }
        holds
    }

    pub(super) fn add_trait(&mut self, rule: &str) -> bool {
        self.add(&[rule], Origin::Samples)
    }

    /// Whether what the page says of the field's line has such words.
    pub(super) fn is_called(&self, id: Id, pattern: &str) -> bool {
        let clause = self.layout.fields[id].clause.map(|at| &self.statement.clauses[at]);
        clause.is_some_and(|clause| regex(pattern).is_match(&clause.text))
    }

    /// What the rules have on that side of `term`.
    pub(super) fn limits(&self, term: &str, side: Side) -> impl Iterator<Item = &str> {
        limits(&self.kept, term, side).map(|(limit, _)| limit)
    }

    /// `a <= b` bounds `a` only if `b` is known by then, or has a number for its own limit.
    pub(super) fn is_bounded(&self, id: Id, side: Side) -> bool {
        let is_known =
            |name: String| self.layout.fields[..id].iter().any(|field| field.name == name);
        let is_firm = |limit: &str| words(limit).all(is_known);
        let has_firm = |term: &str, side| self.limits(term, side).any(is_firm);
        let size = format!("abs({})", self.layout.name(id));
        let is_listed = self
            .kept
            .iter()
            .any(|rule| rule.parts[0].starts_with(&format!("{} in {{", self.layout.name(id))));
        is_listed
            || self
                .limits(&format!("{}[i]", self.layout.name(id)), side)
                .any(|limit| limit.starts_with('i'))
            || has_firm(&size, Side::Most)
            || self
                .limits(&self.term(id), side)
                .any(|limit| is_firm(limit) || has_firm(limit, side))
    }

    pub(super) fn name(&self, id: Id) -> String {
        self.layout.name(id).into()
    }

    pub(super) fn has_alphabet(&self, name: &str) -> bool {
        self.kept.iter().any(|rule| gives_alphabet(&rule.parts[0], name))
    }

    /// What a limit on the field is a limit on: a number itself, and a word's length.
    pub(super) fn term(&self, id: Id) -> String {
        let field = &self.layout.fields[id];
        field.decimals().map_or_else(|| format!("len({})", field.name), |_| field.name.clone())
    }

    /// Leaves out a rule that chance cannot meet, and returns it. Fails if that is not enough.
    pub(super) fn make_drawable(&mut self) -> Option<Option<Rule>> {
        let draws = |kept: &[Rule]| {
            let draws =
                |spec: Spec| (1..=3).all(|seed| spec.draw(seed, Scale::Small(Scale::MAX)).is_ok());
            self.accepting(&listing(kept)).is_some_and(draws)
        };
        if draws(&self.kept) {
            return Some(None);
        }
        let without = |at: usize| [&self.kept[..at], &self.kept[at + 1..]].concat();
        let is_range =
            |at: usize| self.kept[at].parts.iter().any(|part| part.parse::<i128>().is_ok());
        let at = (0..self.kept.len()).rev().find(|&at| !is_range(at) && draws(&without(at)))?;
        Some(Some(self.kept.remove(at)))
    }

    /// The sentences that may forbid an input which the rules allow.
    pub(super) fn not_understood(&self) -> Vec<String> {
        let traits = self.kept.iter().filter(|rule| !rule.origin.is_page());
        let traits = traits.map(|rule| rule.parts.join(" ")).collect_vec();
        let is_kept =
            |&(_, rule): &(&str, &str)| traits.iter().any(|own| regex(rule).is_match(own));
        let sentences = self.statement.sentences.iter().enumerate().filter(|(at, sentence)| {
            !sentence.is_plain || self.missed.contains(at) || !sentence.promises.iter().all(is_kept)
        });
        let sentences = sentences.map(|(_, sentence)| &sentence.text);
        sentences.chain(&self.statement.promises).unique().cloned().collect()
    }

    /// The single numbers whose limits the page has elsewhere, perhaps beside other promises.
    pub(super) fn unlimited(&self) -> Vec<String> {
        let is_told = |name: &String| {
            let terms = [name.clone(), format!("abs({name})")];
            terms
                .iter()
                .flat_map(|term| limits(&self.kept, term, Side::Most))
                .any(|(_, rule)| rule.origin.is_page())
        };
        let rows = self.layout.rows();
        let is_single = |&id: &Id| rows.iter().any(|row| row.turns.is_none() && row.has_value(id));
        let ids = (0..self.layout.fields.len()).filter(is_single);
        let numbers = ids
            .filter(|&id| self.layout.fields[id].is_integer() && self.layout.tests() != Some(id));
        numbers.map(|id| self.name(id)).filter(|name| !is_told(name)).collect()
    }

    /// Where the page makes a promise that only one trait keeps, that trait is the page's rule.
    pub(super) fn trust_promises(&mut self) {
        for (_, rule) in self.statement.sentences.iter().flat_map(|sentence| &sentence.promises) {
            let keeps = |own: &&mut Rule| regex(rule).is_match(&own.parts.join(" "));
            if let Ok(only) = self.kept.iter_mut().filter(keeps).exactly_one() {
                only.origin = Origin::Page;
            }
        }
    }

    fn accepting(&self, rules: &str) -> Option<Spec> {
        let spec = Spec::parse("", &format!("{}{rules}", self.layout), self.is_json).ok()?;
        self.samples.iter().all(|sample| spec.objection_to_case(sample).is_none()).then_some(spec)
    }
}

fn gives_alphabet(rule: &str, name: &str) -> bool {
    rule.strip_prefix(name)
        .is_some_and(|rest| rest.starts_with(" in ") || rest.starts_with(" matches "))
}

/// What `rules` have on that side of `term`, each with its rule.
pub(super) fn limits<'a>(
    rules: &'a [Rule],
    term: &str,
    side: Side,
) -> impl Iterator<Item = (&'a str, &'a Rule)> {
    rules.iter().filter_map(move |rule| {
        // A trait may be dropped, so it bounds nothing.
        let [left, operator, right] = &rule.parts[..] else { return None };
        (rule.origin != Origin::Samples).then_some(())?;
        let is_limit = |here: &str, wanted| {
            here == term && (operator == "=" || operator != "!=" && side == wanted)
        };
        let below = is_limit(right, Side::Least).then_some(left);
        Some((below.or(is_limit(left, Side::Most).then_some(right))?.as_str(), rule))
    })
}
