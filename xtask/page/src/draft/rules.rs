//! The rules of a draft. A rule is kept only if every sample keeps it, and `spec` is the judge of that.

use contest_io::draw::Scale;
use itertools::Itertools;

use super::Draft;
use super::layout::{Field, Id, Layout};
use super::listing::{Origin, Rule, listing};
use super::statement::words;
use contest_spec::Spec;

/// Past this, a page is not a problem's page.
const MOST_TRIALS: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Least,
    Most,
}

pub(super) struct Rules<'a> {
    pub layout: Layout,
    kept: Vec<Rule>,
    samples: &'a [&'a str],
    pub is_json: bool,
    trials: usize,
}

impl<'a> Rules<'a> {
    /// Fails unless the layout reads every sample.
    pub(super) fn new(layout: Layout, samples: &'a [&'a str], is_json: bool) -> Option<Self> {
        let mut rules = Self { layout, kept: Vec::new(), samples, is_json, trials: 0 };
        rules.holds("").then_some(rules)
    }

    /// Whether every sample keeps `rule`.
    pub(super) fn holds(&mut self, rule: &str) -> bool {
        self.trials += 1;
        // Each field needs some rule, which gives its type.
        let loosest = |field: &Field| match (&field.name, field.decimals()) {
            (name, Some(0)) => format!("{} <= {name} <= {}", i64::MIN, i64::MAX),
            (name, Some(decimals)) => format!("-{0:.decimals$} <= {name} <= {0:.decimals$}", 1e12),
            (name, None) if self.has_alphabet(name) || rule.starts_with(&format!("{name} in ")) => {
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
        let is_new = self.kept.iter().all(|rule| rule.parts != parts);
        let holds = self.holds(&parts.join(" "));
        if holds && is_new {
            self.kept.push(Rule { parts: parts.iter().map(|&part| part.into()).collect(), origin });
        }
        holds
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
            || has_firm(&size, Side::Most)
            || self
                .limits(&self.term(id), side)
                .any(|limit| is_firm(limit) || has_firm(limit, side))
    }

    pub(super) fn name(&self, id: Id) -> String {
        self.layout.name(id).into()
    }

    pub(super) fn has_alphabet(&self, name: &str) -> bool {
        self.kept.iter().any(|rule| rule.parts[0].starts_with(&format!("{name} in ")))
    }

    /// What a limit on the field is a limit on: a number itself, and a word's length.
    pub(super) fn term(&self, id: Id) -> String {
        let field = &self.layout.fields[id];
        field.decimals().map_or_else(|| format!("len({})", field.name), |_| field.name.clone())
    }

    /// Fails unless the rules together take every sample, and inputs can be drawn by them.
    pub(super) fn finish(self) -> Option<Draft> {
        let spec = self.accepting(&listing(&self.kept))?;
        (1..=3).try_for_each(|seed| spec.draw(seed, Scale::Small(Scale::MAX)).map(drop)).ok()?;
        Some(Draft { layout: self.layout, rules: self.kept })
    }

    fn accepting(&self, rules: &str) -> Option<Spec> {
        let spec = Spec::parse("", &format!("{}{rules}", self.layout), self.is_json).ok()?;
        self.samples.iter().all(|sample| spec.objection_to_case(sample).is_none()).then_some(spec)
    }
}

/// What `rules` have on that side of `term`, each with its rule.
pub(super) fn limits<'a>(
    rules: &'a [Rule],
    term: &str,
    side: Side,
) -> impl Iterator<Item = (&'a str, &'a Rule)> {
    rules.iter().filter_map(move |rule| {
        let [left, operator, right] = &rule.parts[..] else { return None };
        let is_limit = |here: &str, wanted| {
            here == term && (operator == "=" || operator != "!=" && side == wanted)
        };
        let below = is_limit(right, Side::Least).then_some(left);
        Some((below.or(is_limit(left, Side::Most).then_some(right))?.as_str(), rule))
    })
}
