//! A spec as it is written: a layout and its rules. Names mean nothing yet.

use itertools::iproduct;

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
pub(super) struct Chain(pub Vec<Vec<Term>>, pub Vec<&'static str>);

pub(super) enum Rule {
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

pub(super) struct Term {
    pub place: Place,
    pub form: Form,
}

pub(super) enum Form {
    Number(Number),
    Word(String),
    /// With its indexes or, in the layout, its counts.
    Name(String, Vec<Term>),
    Call(String, Vec<Term>),
    /// A minus sign before a term is `0 - term`.
    Binary(&'static str, Box<[Term; 2]>),
}

impl Chain {
    /// Each comparison of two terms that it makes.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Term, &'static str, &Term)> {
        let links = self.0.windows(2).zip(&self.1);
        links.flat_map(|(pair, &symbol)| iproduct!(&pair[0], [symbol], &pair[1]))
    }
}

impl Term {
    pub(super) fn binary(operator: &'static str, left: Self, right: Self) -> Self {
        Self { place: left.place, form: Form::Binary(operator, Box::new([left, right])) }
    }

    pub(super) fn is_constant(&self) -> bool {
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
    pub(super) fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children().iter().flat_map(Self::parts)).collect()
    }

    /// Its name, if it is nothing else.
    pub(super) fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name, indexes) if indexes.is_empty() => Some(name),
            _ => None,
        }
    }
}
