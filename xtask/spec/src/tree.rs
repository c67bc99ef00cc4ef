//! A spec as it is interpreted.
//!
//! Every value is an `i128`. A number with decimals is its digits, and a word is its place in
//! [`Words`]. Every rule keeps its line, for messages.

use std::ops::RangeInclusive;

use contest_io::draw::{GraphRules, Site};

use super::interval::Interval;
use super::mistake::Place;
use super::pattern::Pattern;
use super::words::Words;

/// The index of a name. A set of names is the bits of a `u128`.
pub(super) type Id = usize;

#[derive(Default)]
pub(super) struct Tree {
    pub layout: Vec<Statement>,
    pub names: Vec<Name>,
    pub comparisons: Vec<Comparison>,
    pub bounds: Vec<Bound>,
    pub aggregates: Vec<Aggregate>,
    pub structures: Vec<Structure>,
    /// Those that the rules mention.
    pub words: Words,
    pub is_json: bool,
}

pub(super) enum Statement {
    Line(Line),
    /// `B[N][M]`, at that line of the spec.
    Table(usize, Id, [Count; 2]),
    Repeat(Repeat),
    OneOf(Site, Vec<Line>),
}

pub(super) struct Line {
    /// In the spec.
    pub line: usize,
    pub items: Vec<Item>,
}

pub(super) enum Item {
    /// A number or a quoted word, and whether it is a word.
    Literal(String, bool),
    Value(Id),
    List(Id, Count),
}

pub(super) struct Repeat {
    pub line: usize,
    /// Tells it from the others in a [`Name::scope`].
    pub key: usize,
    pub count: Count,
    pub counter: Option<Id>,
    pub body: Vec<Statement>,
    /// All that get their values inside it.
    pub names: Vec<Id>,
}

#[derive(Clone)]
pub(super) struct Count {
    pub value: Expr,
    /// The name that gets its value here, if it is one that no line holds.
    pub hidden: Option<Id>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    /// With so many decimals.
    Number(u32),
    Word,
}

#[derive(Clone)]
pub(super) enum Domain {
    Any,
    Alphabet(Vec<RangeInclusive<char>>),
    Pattern(Pattern),
    /// In order.
    Set(Vec<i128>),
    /// The values of another name.
    Among(Id),
}

/// What a spec calls by a name, or a value that follows from those, such as a sum.
///
/// Its *collection* is its whole list or table, or else all the turns of its innermost `repeat`.
#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub place: Place,
    pub site: Site,
    pub kind: Type,
    /// The keys of the repeats around it, and then their counts.
    pub scope: Vec<usize>,
    pub turns: Vec<Expr>,
    /// The counts of its list or table.
    pub dimensions: Vec<Expr>,
    /// The lines under a `one of` that hold it.
    pub branches: Vec<usize>,
    pub domain: Domain,
    pub domain_line: usize,
    pub cases: Vec<Case>,
    /// What all its values lie in, or for a word their lengths.
    pub range: Interval,
    pub is_size: bool,
    /// The names that are sure to get a value whenever it does.
    pub companions: u128,
    /// The indexes of those in the tree that are about it.
    pub comparisons: Vec<usize>,
    pub bounds: Vec<usize>,
    pub trends: Vec<Trend>,
}

/// A domain under an `if`.
#[derive(Clone)]
pub(super) struct Case {
    pub line: usize,
    pub conditions: Vec<Test>,
    pub domain: Domain,
}

/// Each value lies at least `gap` above, or below, one that came before it.
#[derive(Clone)]
pub(super) struct Trend {
    pub is_rising: bool,
    pub gap: Expr,
}

#[derive(Clone, PartialEq)]
pub(super) enum Expr {
    Constant(i128),
    Name(Id),
    Element(Id, Vec<Expr>),
    /// An index, from 1, of the value that the name stands for: the first or the second.
    Place(Id, usize),
    /// The index, from 1, of each letter of a word.
    Letter,
    /// A word, and an index into it.
    Character(Box<[Expr; 2]>),
    Length(Box<Expr>),
    Abs(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    // These stand in bounds alone.
    /// Whatever it may be, in any turn.
    Any(Box<Expr>),
    /// How many different values the name can take.
    Choices(Id),
    /// What the next term of that sum may be, for the others to be able to complete it.
    NextTerm(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone)]
pub(super) struct Test {
    pub relation: Relation,
    pub sides: [Expr; 2],
}

/// One link of a chain with the next. It applies where all its conditions hold.
pub(super) struct Comparison {
    pub line: usize,
    pub test: Test,
    pub conditions: Vec<Test>,
    /// Whether it has a free index, and so applies only where it is defined.
    pub is_indexed: bool,
    /// The word for each of whose letters it has to hold.
    pub spelt: Option<Id>,
    pub names: Vec<Id>,
    /// Whether any value in its one name's range keeps it.
    pub is_in_range: bool,
}

/// An expression that is never above 0. It guides drawing, and refuses nothing.
pub(super) struct Bound {
    pub line: usize,
    pub excess: Expr,
    pub conditions: Vec<Test>,
    pub names: Vec<Id>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    Sum,
    Min,
    Max,
    /// How often that value or, in words over an alphabet, that character comes.
    Count(i128),
}

/// A fold of `term` over the collection of the name `over`.
pub(super) struct Aggregate {
    pub line: usize,
    pub fold: Fold,
    pub term: Expr,
    pub over: Id,
    /// The names of its result so far, and of its result in the end.
    pub running: Id,
    pub total: Id,
}

/// A rule about whole collections, which pair by position.
pub(super) struct Structure {
    pub line: usize,
    pub names: Vec<Id>,
    pub shape: Shape,
}

#[derive(PartialEq)]
pub(super) enum Shape {
    Distinct,
    Sorted,
    Graph { vertices: Expr, rules: GraphRules, is_tree: bool },
}

impl Tree {
    /// The first vertex of a graph whose edges have those ends.
    pub(super) fn first_vertex(&self, ends: &[Id]) -> i128 {
        ends.iter().map(|&end| self.names[end].range.least).min().unwrap_or(1)
    }

    /// Whether it is the result of an aggregate, and so in no input.
    pub(super) fn is_derived(&self, id: Id) -> bool {
        self.aggregates.iter().any(|aggregate| aggregate.total == id || aggregate.running == id)
    }

    /// The tests that have to hold everywhere.
    pub(super) fn plain_tests(&self) -> impl Iterator<Item = &Test> {
        self.comparisons.iter().filter(|own| own.conditions.is_empty()).map(|own| &own.test)
    }

    /// The structure of that shape which is about that name alone.
    pub(super) fn is(&self, id: Id, shape: &Shape) -> Option<&Structure> {
        self.structures
            .iter()
            .find(|structure| structure.names == [id] && structure.shape == *shape)
    }
}

impl Name {
    pub(super) fn is_list(&self) -> bool {
        !self.dimensions.is_empty()
    }

    /// How many indexes give a place in its collection.
    pub(super) fn rank(&self) -> usize {
        self.dimensions.len().max(usize::from(!self.scope.is_empty()))
    }

    /// Whether each of its values has one of the other's at the same place.
    pub(super) fn pairs_with(&self, other: &Self) -> bool {
        (&self.scope, &self.dimensions, &self.branches)
            == (&other.scope, &other.dimensions, &other.branches)
    }

    /// Whether it has many values within one turn of its first `depth` repeats.
    pub(super) fn is_many(&self, depth: usize) -> bool {
        self.is_list() || self.scope.len() > depth
    }

    /// How many of its repeats are those of `scope`.
    pub(super) fn shared_depth(&self, scope: &[usize]) -> usize {
        self.scope.iter().zip(scope).take_while(|(a, b)| a == b).count()
    }

    /// How many repeats are around its collection.
    pub(super) fn collection_depth(&self) -> usize {
        self.scope.len().saturating_sub(usize::from(!self.is_list()))
    }

    /// How many values its collection has, unless that is left to a `one of`.
    pub(super) fn collection_size(&self) -> Option<Expr> {
        let product = self.dimensions.iter().cloned().reduce(|a, b| a.with(Operator::Multiply, b));
        product.or(self.turns.last().cloned().filter(|_| self.branches.is_empty()))
    }

    pub(super) fn has_spaces(&self) -> bool {
        self.domains().any(|domain| match domain {
            Domain::Alphabet(ranges) => ranges.iter().any(|range| range.contains(&' ')),
            Domain::Pattern(pattern) => pattern.has_spaces(),
            _ => false,
        })
    }

    pub(super) fn domains(&self) -> impl Iterator<Item = &Domain> {
        self.cases.iter().map(|case| &case.domain).chain([&self.domain])
    }
}

impl Comparison {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.conditions.iter().chain([&self.test]).flat_map(Test::parts)
    }
}

impl Test {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.sides.iter().flat_map(Expr::parts)
    }
}

impl Statement {
    pub(super) fn line(&self) -> usize {
        match self {
            Self::Line(Line { line, .. })
            | Self::Table(line, ..)
            | Self::Repeat(Repeat { line, .. }) => *line,
            Self::OneOf(_, lines) => lines[0].line,
        }
    }
}

impl Line {
    /// Whether it is an array, among a function's arguments.
    pub(super) fn is_array(&self) -> bool {
        !matches!(self.items[..], [Item::Literal(..) | Item::Value(_)])
    }
}

/// The text of the first of `statements`, if that is a line without names.
pub(super) fn fixed_line(statements: &[Statement]) -> Option<String> {
    let Statement::Line(line) = statements.first()? else { return None };
    let literals = line.items.iter().map(|item| match item {
        Item::Literal(text, _) => Some(text.as_str()),
        _ => None,
    });
    Some(literals.collect::<Option<Vec<_>>>()?.join(" "))
}

impl Expr {
    pub(super) fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    /// It and all that it is made of.
    pub(super) fn parts(&self) -> Vec<&Self> {
        let children = match self {
            Self::Element(_, indexes) => &indexes[..],
            Self::Character(pair) | Self::Binary(_, pair) => &pair[..],
            Self::Length(inner) | Self::Abs(inner) => std::slice::from_ref(&**inner),
            _ => &[],
        };
        [self].into_iter().chain(children.iter().flat_map(Self::parts)).collect()
    }

    /// What it adds up, each with its sign times `sign`.
    pub(super) fn terms(&self, sign: i128) -> Vec<(i128, &Self)> {
        match self {
            Self::Binary(Operator::Add, pair) => {
                [pair[0].terms(sign), pair[1].terms(sign)].concat()
            }
            Self::Binary(Operator::Subtract, pair) => {
                [pair[0].terms(sign), pair[1].terms(-sign)].concat()
            }
            _ => vec![(sign, self)],
        }
    }

    /// Its two parts, if it is a place or a letter's index, plus a constant.
    pub(super) fn shift(&self) -> Option<(&Self, i128)> {
        let (mut place, mut shift) = (None, 0i128);
        for term in self.terms(1) {
            match term {
                (sign, Self::Constant(value)) => {
                    shift = shift.checked_add(value.checked_mul(sign)?)?
                }
                (1, own @ (Self::Place(..) | Self::Letter)) if place.is_none() => place = Some(own),
                _ => return None,
            }
        }
        Some((place?, shift))
    }

    /// The names whose values it reads.
    pub(super) fn names(&self) -> Vec<Id> {
        let name = |part: &Self| match *part {
            Self::Name(id) | Self::Element(id, _) | Self::Place(id, _) => Some(id),
            _ => None,
        };
        self.parts().into_iter().filter_map(name).collect()
    }
}

impl Operator {
    /// `None` for an overflow, a division by zero or a negative exponent.
    pub(super) fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => {
                let is_rounded_up = a.checked_rem(b)? != 0 && (a < 0) != (b < 0);
                Some(a / b - i128::from(is_rounded_up))
            }
            Self::Remainder => a.checked_sub(Self::Divide.apply(a, b)?.checked_mul(b)?),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }
}
