//! Writes a draft's rules as a page would, each with where it came from.

use itertools::Itertools;

use super::sentence::{Parts, words};

/// Comments stand in one column, unless a rule is longer than this.
const WIDEST: usize = 40;

#[derive(Clone, PartialEq)]
pub(super) struct Rule {
    pub parts: Parts,
    pub origin: Origin,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Page,
    /// The page, with how a number such as `105` is read.
    Flattened(String),
    /// A trait of the samples, without which the spec is still whole.
    Samples,
    /// The samples' range or alphabet, and a wider one.
    Narrow(Parts),
}

impl Origin {
    pub(super) fn is_page(&self) -> bool {
        matches!(self, Self::Page | Self::Flattened(_))
    }
}

/// Makes one rule of two, if it can.
type Join = fn(&Parts, &Parts) -> Option<Parts>;

pub(super) fn listing(rules: &[Rule]) -> String {
    let mut rules = rules.to_vec();
    for join in [ranged, chained, listed] {
        while join_two(&mut rules, join).is_some() {}
    }
    let texts = rules.iter().map(|rule| rule.parts.join(" ")).collect_vec();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(WIDEST);
    let line = |(text, rule): (&String, &Rule)| {
        let source = match &rule.origin {
            Origin::Page => "the page",
            Origin::Flattened(reading) => &format!("the page, whose {reading}"),
            Origin::Samples => "the samples",
            Origin::Narrow(wider) => &format!("the samples; perhaps {}", wider.join(" ")),
        };
        format!("{text:width$}  # from {source}\n")
    };
    texts.iter().zip(&rules).map(line).collect()
}

fn join_two(rules: &mut Vec<Rule>, join: Join) -> Option<()> {
    let (first, second, joined) = (0..rules.len()).permutations(2).find_map(|pair| {
        let (a, b) = (&rules[pair[0]], &rules[pair[1]]);
        let parts = join(&a.parts, &b.parts)?;
        let origin = match (&a.origin, &b.origin) {
            (Origin::Narrow(a), Origin::Narrow(b)) => Origin::Narrow(join(a, b)?),
            (Origin::Page, other) | (other, Origin::Page) if other.is_page() => other.clone(),
            (a, b) if a == b && a.is_page() => a.clone(),
            _ => return None,
        };
        Some((pair[0], pair[1], Rule { parts, origin }))
    })?;
    rules[first.min(second)] = joined;
    rules.remove(first.max(second));
    Some(())
}

/// `1 <= N` and `N <= 9` make `1 <= N <= 9`.
fn ranged(first: &Parts, second: &Parts) -> Option<Parts> {
    chained(first, second).filter(|parts| parts.len() == 5 && words(&parts[0]).next().is_none())
}

/// `1 <= K <= N` and `N <= 9` make `1 <= K <= N <= 9`.
fn chained(first: &Parts, second: &Parts) -> Option<Parts> {
    let rises = |parts: &Parts| parts.get(1).is_some_and(|operator| operator.starts_with('<'));
    let meet = first.last() == second.first() && words(&second[0]).next().is_some();
    (meet && rises(first) && rises(second)).then(|| [&first[..], &second[1..]].concat())
}

/// `1 <= N <= 9` and `1 <= M <= 9` make `1 <= N, M <= 9`.
fn listed(first: &Parts, second: &Parts) -> Option<Parts> {
    let is_alike = first.len() == 5
        && second.len() == 5
        && first[..2] == second[..2]
        && first[3..] == second[3..];
    is_alike.then(|| [&first[..2], &[format!("{}, {}", first[2], second[2])], &first[3..]].concat())
}
