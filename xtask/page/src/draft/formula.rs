//! A comparison that a page makes, between terms of a spec's syntax.

use std::fmt;

use contest_spec::syntax::{Form, Term};
use itertools::{Itertools, iproduct};

use super::phrases::{CHAIN, COMPARISON, regex};

/// Stands for values that the page does not name.
pub(super) const NAMELESS: &str = "_";

pub(super) struct Formula {
    pub left: Term,
    /// Never `>` or `>=`. It is `in` before an alphabet.
    pub sign: String,
    pub right: Term,
}

impl Formula {
    pub(super) fn parse(left: &str, sign: &str, right: &str) -> Option<Self> {
        if let Some(or_equal) = sign.strip_prefix('>') {
            return Self::parse(right, &format!("<{or_equal}"), left);
        }
        Some(Self { left: term(left)?, sign: sign.into(), right: term(right)? })
    }

    pub(super) fn parts(&self) -> Vec<&Term> {
        [self.left.parts(), self.right.parts()].concat()
    }

    pub(super) fn names(&self) -> Vec<&str> {
        [names(&self.left), names(&self.right)].concat()
    }

    pub(super) fn is_nameless(&self) -> bool {
        self.names().contains(&NAMELESS)
    }

    /// Whether it has a name, as `_ <= N` has.
    pub(super) fn is_relative(&self) -> bool {
        self.names().iter().any(|&name| name != NAMELESS)
    }

    pub(super) fn is_order(&self) -> bool {
        self.sign.starts_with('<')
    }

    pub(super) fn replaced(&self, new: impl Fn(&Term) -> Option<Term>) -> Self {
        let [left, right] = [&self.left, &self.right].map(|side| side.replaced(&new));
        Self { left, sign: self.sign.clone(), right }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.sign, self.right)
    }
}

/// On a page, `N(N - 1)` is a product, and no call.
pub(super) fn term(text: &str) -> Option<Term> {
    Term::parse(&regex(r"(\b[A-Za-z]|\))\(").replace_all(text, "$1*("))
}

pub(super) fn names(term: &Term) -> Vec<&str> {
    term.parts().into_iter().filter_map(element).map(|(name, _)| name).collect()
}

/// A name, and its indexes if it has any.
pub(super) fn element(term: &Term) -> Option<(&str, &[Term])> {
    if let Form::Name(name, indexes) = &term.form { Some((name, indexes)) } else { None }
}

/// `1 <= N, M <= 9, 0 < K` gives five. One that cannot be read is `None`.
pub(super) fn formulas(text: &str) -> Vec<Option<Formula>> {
    let (term, comparison) = (regex("TERM"), regex(COMPARISON));
    let terms = |link| term.find_iter(link).map(|term| term.as_str()).collect_vec();
    let is_number = |term: &str| !term.contains(char::is_alphabetic);
    let mut formulas = Vec::new();
    for chain in regex(CHAIN).find_iter(text).map(|chain| chain.as_str()) {
        let mut links = comparison.split(chain).map(terms);
        let mut left = links.next().unwrap_or_default();
        let mut is_first = true;
        let signs = comparison.find_iter(chain).map(|found| found.as_str());
        for (sign, mut right) in signs.zip(links) {
            // A comma may also begin the next chain.
            let may_end = !is_first || sign == "!=" || right.iter().any(|term| is_number(term));
            let next = (may_end && right.len() > 1).then(|| right.split_off(1));
            formulas.extend(iproduct!(&left, &right).map(|(a, b)| Formula::parse(a, sign, b)));
            is_first = next.is_some();
            left = next.unwrap_or(right);
        }
    }
    formulas
}
