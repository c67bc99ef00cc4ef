//! The range in which a name's next value has to lie.
//!
//! Each bound is brought to the form `slope * x + offset <= 0`, and solved for `x`. A name that has
//! a value stands for that. One that has none yet stands for its own range, found in the same way.
//! So with `1 <= u < v <= N` and N = 5, `u` gets 1 to 4 by way of `v`.

use std::cell::Cell;

use super::interval::{INFINITE, Interval};
use super::tree::{Aggregate, Domain, Expr, Id, Operator};
use super::values::{Broken, Values};

/// For one range, so many others are worked out. The rest are taken as the spec alone gives them.
const MOST_DETOURS: usize = 24;

/// `slope * x + offset`
#[derive(Clone, Copy)]
struct Linear {
    slope: Interval,
    offset: Interval,
}

impl From<Interval> for Linear {
    fn from(offset: Interval) -> Self {
        Self { slope: Interval::ZERO, offset }
    }
}

#[derive(Clone, Copy)]
struct Question<'a> {
    values: &'a Values<'a>,
    /// The `x`. Without one, every name stands for all that it may ever be.
    unknown: Option<Id>,
    /// The names whose ranges are being worked out.
    asking: u128,
    each: usize,
    detours: &'a Cell<usize>,
}

impl Values<'_> {
    /// For a word, that is the range of its length. It fails with the rule that leaves no value.
    pub(super) fn range(&self, id: Id) -> Result<Interval, Broken> {
        Question { values: self, unknown: None, asking: 0, each: 0, detours: &Cell::new(0) }
            .range(id)
    }

    /// All that `expr` may ever be.
    pub(super) fn any(&self, expr: &Expr) -> Interval {
        Question { values: self, unknown: None, asking: 0, each: 0, detours: &Cell::new(0) }
            .any(expr)
    }
}

impl Question<'_> {
    fn range(self, id: Id) -> Result<Interval, Broken> {
        let tree = self.values.tree;
        let mut range = tree.names[id].range;
        for bound in tree.names[id].bounds.iter().map(|&index| &tree.bounds[index]) {
            let positions = 0..self.values.positions(&bound.names);
            for each in positions.filter(|&each| self.values.meets(&bound.conditions, each)) {
                let question =
                    Self { unknown: Some(id), asking: self.asking | 1 << id, each, ..self };
                range =
                    range.within(question.linear(&bound.excess).map_or(Interval::ALL, solutions));
            }
            if range.is_empty() {
                return Err(bound.line);
            }
        }
        Ok(range)
    }

    fn any(self, expr: &Expr) -> Interval {
        Self { unknown: None, ..self }.linear(expr).map_or(Interval::ALL, |linear| linear.offset)
    }

    /// The range of another name, which has no value yet.
    fn detour(self, id: Id) -> Interval {
        let widest = self.values.tree.names[id].range;
        if self.asking & 1 << id != 0
            || self.detours.replace(self.detours.get() + 1) >= MOST_DETOURS
        {
            return widest;
        }
        self.range(id).unwrap_or(widest)
    }

    /// `None` if the bound says nothing here.
    fn linear(self, expr: &Expr) -> Option<Linear> {
        let values = self.values;
        let x = Linear { slope: Interval::point(1), offset: Interval::ZERO };
        let interval = match expr {
            Expr::Constant(value) => Interval::point(*value),
            Expr::Name(id) if self.unknown == Some(*id) => return Some(x),
            Expr::Name(id) => self.name(*id)?,
            Expr::Length(word) if matches!(**word, Expr::Name(_)) => return self.linear(word),
            Expr::Element(id, _) if self.unknown.is_none() => values.tree.names[*id].range,
            Expr::Element(id, indexes)
                if self.unknown == Some(*id) && self.is_next(*id, indexes) =>
            {
                return Some(x);
            }
            Expr::Element(..) | Expr::Place(..) | Expr::Length(_) | Expr::Character(_) => {
                Interval::point(values.evaluate(expr, self.each).ok()?)
            }
            Expr::Letter => return None,
            Expr::Abs(inner) => self.flat(self.linear(inner)?).abs(),
            Expr::Binary(operator, pair) => {
                return Some(self.combined(
                    *operator,
                    self.linear(&pair[0])?,
                    self.linear(&pair[1])?,
                ));
            }
            Expr::Any(inner) => self.any(inner),
            Expr::Choices(id) => Interval::new(0, self.choices(*id)),
            Expr::NextTerm(index) => self.next_term(&values.tree.aggregates[*index])?,
        };
        Some(interval.into())
    }

    fn name(self, id: Id) -> Option<Interval> {
        let names = &self.values.tree.names;
        let Some(unknown) = self.unknown.filter(|_| self.asking & 1 << id == 0) else {
            return Some(names[id].range);
        };
        match self.values.value(id, self.each) {
            Some(value) => Some(Interval::point(self.values.length(id, value).unwrap_or(value))),
            // A name that may never get a value bounds nothing.
            None => (names[unknown].companions & 1 << id != 0).then(|| self.detour(id)),
        }
    }

    fn combined(self, operator: Operator, a: Linear, b: Linear) -> Linear {
        let scaled =
            |linear: Linear, by| Linear { slope: linear.slope * by, offset: linear.offset * by };
        match operator {
            Operator::Add => Linear { slope: a.slope + b.slope, offset: a.offset + b.offset },
            Operator::Subtract => Linear { slope: a.slope - b.slope, offset: a.offset - b.offset },
            Operator::Multiply if b.slope == Interval::ZERO => scaled(a, b.offset),
            Operator::Multiply if a.slope == Interval::ZERO => scaled(b, a.offset),
            _ => self.flat(a).apply(operator, self.flat(b)).into(),
        }
    }

    /// What it may be, whatever `x` is.
    fn flat(self, linear: Linear) -> Interval {
        match self.unknown.filter(|_| linear.slope != Interval::ZERO) {
            Some(id) => linear.slope * self.values.tree.names[id].range + linear.offset,
            None => linear.offset,
        }
    }

    /// Whether that element is the one being drawn.
    fn is_next(self, id: Id, indexes: &[Expr]) -> bool {
        let position = self.values.position(id, indexes, self.each).ok();
        self.values.next == Some((id, None)) && position == Some(self.values.collection(id).len())
    }

    fn choices(self, id: Id) -> i128 {
        match &self.values.tree.names[id].domain {
            Domain::Any => self.detour(id).count(),
            Domain::Set(members) => members.len() as i128,
            Domain::Alphabet(_) | Domain::Pattern(_) | Domain::Among(_) => INFINITE,
        }
    }

    /// The total's range, less the terms so far, and less what those to come may add up to.
    fn next_term(self, sum: &Aggregate) -> Option<Interval> {
        let values = self.values;
        let over = &values.tree.names[sum.over];
        let is_under_way = values.scope.starts_with(&over.scope)
            && (!over.is_list() || values.next.is_some_and(|(next, _)| next == sum.over));
        let depth = over.scope.len() + usize::from(over.is_list());
        let left = *values.left.get(depth.checked_sub(1)?).filter(|_| is_under_way)? as i128;
        let terms_to_come =
            Interval::new(if over.branches.is_empty() || over.is_list() { left } else { 0 }, left);
        let so_far = values.collection(sum.running).last().copied().unwrap_or(0);
        Some(self.detour(sum.total) - Interval::point(so_far) - terms_to_come * self.any(&sum.term))
    }
}

/// The `x` for which `slope * x + offset <= 0` can hold.
fn solutions(Linear { slope, offset }: Linear) -> Interval {
    let room = -offset.least;
    let most = |slope: Interval| match slope {
        Interval { least: 1, most: 1 } => room,
        _ => room.div_euclid(if room >= 0 { slope.least } else { slope.most }),
    };
    match slope {
        _ if room == INFINITE || slope.is_empty() => Interval::ALL,
        Interval { least: 1.., .. } => Interval::new(-INFINITE, most(slope)),
        Interval { most: ..0, .. } => Interval::new(-most(-slope), INFINITE),
        _ => Interval::ALL,
    }
}
