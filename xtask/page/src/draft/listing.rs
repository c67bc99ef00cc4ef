//! Writes a draft's rules as a page would, each with where it came from.

use contest_spec::draft::{FIRM, FROM_SAMPLES, WIDER};
use contest_spec::syntax::{self, Chain};
use itertools::Itertools;

/// Comments stand in one column, unless a rule is longer than this.
const WIDEST: usize = 40;

#[derive(Clone)]
pub(super) struct Rule {
    pub syntax: syntax::Rule,
    pub origin: Origin,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Page,
    /// The page, with how a number such as `105` is read.
    Flattened(String),
    /// A trait of the samples, without which the spec is still whole.
    Samples,
    /// A rule of the samples, and a wider one.
    Narrow(syntax::Rule),
    /// A trait that chance would hardly give.
    Firm,
}

impl Rule {
    /// Its function or its sign, such as `tree` or `!=`.
    pub(super) fn kind(&self) -> &str {
        match (&self.syntax, self.syntax.comparison()) {
            (syntax::Rule::Call(term), _) => term.call().map_or("", |(function, _)| function),
            (_, Some((left, sign, right))) => match left.call() {
                Some(("count", _)) if sign == "=" && right.value() == Some(1) => "once",
                Some(("count", _)) => "count",
                _ => sign,
            },
            _ => "",
        }
    }
}

impl Origin {
    pub(super) fn narrow(wider: &str) -> Self {
        syntax::Rule::parse(wider).map_or(Self::Samples, Self::Narrow)
    }

    pub(super) fn is_page(&self) -> bool {
        matches!(self, Self::Page | Self::Flattened(_))
    }
}

/// Makes one rule of two, if it can.
type Join = fn(&Chain, &Chain) -> Option<Chain>;

pub(super) fn listing(rules: &[Rule]) -> String {
    let mut rules = rules.to_vec();
    for join in [ranged, chained, listed] {
        while join_two(&mut rules, join).is_some() {}
    }
    let texts = rules.iter().map(|rule| rule.syntax.to_string()).collect_vec();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(WIDEST);
    let line = |(text, rule): (&String, &Rule)| {
        let source = match &rule.origin {
            Origin::Page => "# from the page".into(),
            Origin::Flattened(reading) => format!("# from the page, whose {reading}"),
            Origin::Samples => FROM_SAMPLES.into(),
            Origin::Narrow(wider) => format!("{FROM_SAMPLES}{WIDER}{wider}"),
            Origin::Firm => format!("{FROM_SAMPLES}{FIRM}"),
        };
        format!("{text:width$}  {source}\n")
    };
    texts.iter().zip(&rules).map(line).collect()
}

fn join_two(rules: &mut Vec<Rule>, join: Join) -> Option<()> {
    let join = |a: &_, b: &_| match (a, b) {
        (syntax::Rule::Chain(a), syntax::Rule::Chain(b)) => join(a, b).map(syntax::Rule::Chain),
        _ => None,
    };
    let (first, second, joined) = (0..rules.len()).permutations(2).find_map(|pair| {
        let (a, b) = (&rules[pair[0]], &rules[pair[1]]);
        let syntax = join(&a.syntax, &b.syntax)?;
        let origin = match (&a.origin, &b.origin) {
            (Origin::Narrow(a), Origin::Narrow(b)) => Origin::Narrow(join(a, b)?),
            (Origin::Page, other) | (other, Origin::Page) if other.is_page() => other.clone(),
            (Origin::Narrow(wider), Origin::Firm) => Origin::Narrow(join(wider, &b.syntax)?),
            (Origin::Firm, Origin::Narrow(wider)) => Origin::Narrow(join(&a.syntax, wider)?),
            (a, b) if a == b && *a != Origin::Samples => a.clone(),
            _ => return None,
        };
        Some((pair[0], pair[1], Rule { syntax, origin }))
    })?;
    rules[first.min(second)] = joined;
    rules.remove(first.max(second));
    Some(())
}

/// `1 <= N` and `N <= 9` make `1 <= N <= 9`.
fn ranged(first: &Chain, second: &Chain) -> Option<Chain> {
    chained(first, second).filter(|Chain(links, _)| links.len() == 3 && links[0][0].is_constant())
}

/// `1 <= K <= N` and `N <= 9` make `1 <= K <= N <= 9`.
fn chained(first: &Chain, second: &Chain) -> Option<Chain> {
    let signs = [&first.1[..], &second.1].concat();
    let meet = first.0.last() == second.0.first() && !second.0[0][0].is_constant();
    let rise = signs.iter().all(|sign| sign.starts_with('<'));
    (meet && rise).then(|| Chain([&first.0, &second.0[1..]].concat(), signs))
}

/// `1 <= N <= 9` and `1 <= M <= 9` make `1 <= N, M <= 9`.
fn listed(first: &Chain, second: &Chain) -> Option<Chain> {
    let ([least, a, most], [low, b, high]) = (&first.0[..], &second.0[..]) else { return None };
    let links = vec![least.clone(), [&a[..], b].concat(), most.clone()];
    (least == low && most == high && first.1 == second.1).then(|| Chain(links, first.1.clone()))
}
