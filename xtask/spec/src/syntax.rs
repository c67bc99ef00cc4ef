//! A spec as it is written: a layout and its rules. Names mean nothing yet.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::lexer::Number;
use super::mistake::Place;

pub(super) struct Syntax {
    pub layout: Vec<Statement>,
    pub rules: Vec<Rule>,
    /// All that the layout mentions.
    pub names: Vec<String>,
}

pub(super) enum Statement {
    Line(Vec<Term>),
    Repeat { count: Term, counter: Option<Term>, body: Vec<Statement> },
    OneOf(Vec<Vec<Term>>),
}

/// Its links, each a list, and the comparisons between them.
#[derive(Clone, PartialEq)]
pub struct Chain(pub Vec<Vec<Term>>, pub Vec<&'static str>);

#[derive(Clone, PartialEq)]
pub enum Rule {
    Chain(Chain),
    If(Chain, Box<Rule>),
    /// `S matches "a+b"`
    Matches(Vec<Term>, Term),
    /// `S, T in "a-z"`, or `B in A`.
    In(Vec<Term>, Term),
    /// `x in {0, 1}`
    InSet(Vec<Term>, Vec<Term>),
    /// `distinct(A)`
    Call(Term),
}

#[derive(Clone)]
pub struct Term {
    pub(super) place: Place,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Number(Number),
    Word(String),
    /// With its indexes or, in the layout, its counts.
    Name(String, Vec<Term>),
    Call(String, Vec<Term>),
    /// A minus sign before a term is `0 - term`.
    Binary(&'static str, Box<[Term; 2]>),
}

impl Rule {
    /// Its two terms and the sign between, if it is a single comparison.
    pub fn comparison(&self) -> Option<(&Term, &'static str, &Term)> {
        let Self::Chain(chain) = self else { return None };
        chain.pairs().exactly_one().ok()
    }
}

impl Chain {
    /// Each comparison of two terms that it makes.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Term, &'static str, &Term)> {
        let links = self.0.windows(2).zip(&self.1);
        links.flat_map(|(pair, &symbol)| iproduct!(&pair[0], [symbol], &pair[1]))
    }
}

impl Term {
    pub fn named(name: &str) -> Self {
        Self { place: Place::default(), form: Form::Name(name.into(), Vec::new()) }
    }

    /// `function` of it, such as `len`.
    pub fn within(self, function: &str) -> Self {
        Self { place: self.place, form: Form::Call(function.into(), vec![self]) }
    }

    pub(super) fn binary(operator: &'static str, left: Self, right: Self) -> Self {
        Self { place: left.place, form: Form::Binary(operator, Box::new([left, right])) }
    }

    pub fn is_constant(&self) -> bool {
        match &self.form {
            Form::Number(_) | Form::Word(_) => true,
            Form::Binary(_, terms) => terms.iter().all(Self::is_constant),
            Form::Name(..) | Form::Call(..) => false,
        }
    }

    pub(super) fn children(&self) -> &[Self] {
        match &self.form {
            Form::Number(_) | Form::Word(_) => &[],
            Form::Name(_, terms) | Form::Call(_, terms) => terms,
            Form::Binary(_, terms) => &terms[..],
        }
    }

    /// It and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children().iter().flat_map(Self::parts)).collect()
    }

    /// Its name, if it is nothing else.
    pub fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name, indexes) if indexes.is_empty() => Some(name),
            _ => None,
        }
    }

    pub fn call(&self) -> Option<(&str, &[Self])> {
        let Form::Call(function, arguments) = &self.form else { return None };
        Some((function, arguments))
    }

    /// The integer that it comes to, if it has only sums, products and powers of integers.
    pub fn value(&self) -> Option<i128> {
        match &self.form {
            Form::Number(Number { digits, decimals: 0 }) => Some(*digits),
            Form::Binary(operator, terms) => {
                match (terms[0].value()?, *operator, terms[1].value()?) {
                    (a, "+", b) => a.checked_add(b),
                    (a, "-", b) => a.checked_sub(b),
                    (a, "*", b) => a.checked_mul(b),
                    (a, "^", b) => a.checked_pow(b.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// With the outermost parts replaced for which `new` gives a term.
    pub fn replaced(&self, new: &impl Fn(&Self) -> Option<Self>) -> Self {
        new(self).unwrap_or_else(|| {
            let mut copy = self.clone();
            let children = match &mut copy.form {
                Form::Number(_) | Form::Word(_) => &mut [],
                Form::Name(_, terms) | Form::Call(_, terms) => &mut terms[..],
                Form::Binary(_, terms) => &mut terms[..],
            };
            children.iter_mut().for_each(|child| *child = child.replaced(new));
            copy
        })
    }

    /// How tightly it holds together beside an operator.
    fn binding(&self) -> u8 {
        match self.form {
            Form::Binary("+" | "-", _) | Form::Number(Number { digits: ..0, .. }) => 0,
            Form::Binary("^", _) => 2,
            Form::Binary(..) => 1,
            _ => 3,
        }
    }
}

/// Where a term stands makes no difference.
impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Number(number) => number.fmt(f),
            Form::Word(word) => write!(f, "\"{word}\""),
            Form::Name(name, indexes) => {
                write!(f, "{name}")?;
                indexes.iter().try_for_each(|index| write!(f, "[{index}]"))
            }
            Form::Call(function, arguments) => write!(f, "{function}({})", list(arguments)),
            Form::Binary(operator, terms) => {
                let ([left, right], own) = (&**terms, self.binding());
                let held = |term: &Self, least| match term.binding() < least {
                    true => format!("({term})"),
                    false => term.to_string(),
                };
                match *operator {
                    "^" => write!(f, "{}^{}", held(left, own + 1), held(right, own)),
                    "-" if left.value() == Some(0) => write!(f, "-{}", held(right, own + 2)),
                    _ => write!(f, "{} {operator} {}", held(left, own), held(right, own + 1)),
                }
            }
        }
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs = self.1.iter().map(|sign| sign.to_string());
        self.0.iter().map(|link| list(link)).interleave(signs).format(" ").fmt(f)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chain(chain) => chain.fmt(f),
            Self::If(condition, rule) => write!(f, "if {condition}: {rule}"),
            Self::Matches(words, pattern) => write!(f, "{} matches {pattern}", list(words)),
            Self::In(terms, whole) => write!(f, "{} in {whole}", list(terms)),
            Self::InSet(terms, set) => write!(f, "{} in {{{}}}", list(terms), list(set)),
            Self::Call(call) => call.fmt(f),
        }
    }
}

fn list(terms: &[Term]) -> String {
    terms.iter().join(", ")
}
