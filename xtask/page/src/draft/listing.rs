//! Writes a draft's rules as a page would, each with where it came from.

use itertools::Itertools;

use super::statement::{Claim, words};

/// Comments stand in one column, unless a rule is longer than this.
const WIDEST: usize = 40;

#[derive(Clone, PartialEq)]
pub(super) struct Rule {
    pub parts: Claim,
    pub origin: Origin,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Page,
    /// The page has a number such as `106`, which may have been a power before it was copied.
    Flattened {
        digits: String,
        power: String,
    },
    Samples,
}

impl Origin {
    pub(super) fn is_page(&self) -> bool {
        *self != Self::Samples
    }
}

/// Makes one claim of two, if it can.
type Join = fn(&Claim, &Claim) -> Option<Claim>;

pub(super) fn listing(rules: &[Rule]) -> String {
    let mut rules = rules.to_vec();
    for join in [pinned, chained, listed] {
        while join_two(&mut rules, join).is_some() {}
    }
    let texts = rules.iter().map(|rule| rule.parts.join(" ")).collect_vec();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(WIDEST);
    let line = |(text, rule): (&String, &Rule)| {
        let source = match &rule.origin {
            Origin::Page => "the page",
            Origin::Samples => "the samples",
            Origin::Flattened { digits, power } => {
                &format!("the page, whose {digits} may be a flattened {power}")
            }
        };
        format!("{text:width$}  # from {source}\n")
    };
    texts.iter().zip(&rules).map(line).collect()
}

/// A rule of the page is never joined to one of the samples.
fn join_two(rules: &mut Vec<Rule>, join: Join) -> Option<()> {
    let (first, second, joined) = (0..rules.len()).permutations(2).find_map(|pair| {
        let (a, b) = (&rules[pair[0]], &rules[pair[1]]);
        let parts =
            join(&a.parts, &b.parts).filter(|_| a.origin.is_page() == b.origin.is_page())?;
        // The doubt about a flattened power is kept.
        let origin = if a.origin == Origin::Page { &b.origin } else { &a.origin }.clone();
        Some((pair[0], pair[1], Rule { parts, origin }))
    })?;
    rules[first.min(second)] = joined;
    rules.remove(first.max(second));
    Some(())
}

/// `5 <= N` and `N <= 5` make `N = 5`.
fn pinned(first: &Claim, second: &Claim) -> Option<Claim> {
    let [value, operator, name] = &first[..] else { return None };
    let is_pinned =
        operator == "<=" && second.iter().eq(first.iter().rev()) && words(value).next().is_none();
    is_pinned.then(|| vec![name.clone(), "=".into(), value.clone()])
}

/// `1 <= N` and `N <= 9` make `1 <= N <= 9`.
fn chained(first: &Claim, second: &Claim) -> Option<Claim> {
    let rises = |claim: &Claim| claim.get(1).is_some_and(|operator| operator.starts_with('<'));
    let meet = first.last() == second.first() && words(&second[0]).next().is_some();
    (meet && rises(first) && rises(second)).then(|| [&first[..], &second[1..]].concat())
}

/// `1 <= N <= 9` and `1 <= M <= 9` make `1 <= N, M <= 9`.
fn listed(first: &Claim, second: &Claim) -> Option<Claim> {
    let is_alike = first.len() == 5
        && second.len() == 5
        && first[..2] == second[..2]
        && first[3..] == second[3..];
    is_alike.then(|| [&first[..2], &[format!("{}, {}", first[2], second[2])], &first[3..]].concat())
}
