//! Arithmetic on ranges of integers. What would overflow is infinite, and stays so.

use std::ops::{Add, Mul, Neg, RangeInclusive, Sub};

use super::tree::Operator;

pub(super) const INFINITE: i128 = i128::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Interval {
    pub least: i128,
    pub most: i128,
}

impl Interval {
    pub(super) const ALL: Self = Self { least: -INFINITE, most: INFINITE };
    pub(super) const ZERO: Self = Self { least: 0, most: 0 };

    pub(super) fn new(least: i128, most: i128) -> Self {
        Self { least: least.max(-INFINITE), most: most.max(-INFINITE) }
    }

    pub(super) fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub(super) fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub(super) fn contains(self, value: i128) -> bool {
        self.values().contains(&value)
    }

    pub(super) fn values(self) -> RangeInclusive<i128> {
        self.least..=self.most
    }

    pub(super) fn count(self) -> i128 {
        self.most.saturating_sub(self.least).saturating_add(1).max(0)
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    pub(super) fn abs(self) -> Self {
        Self::new(self.least.max(-self.most).max(0), self.most.max(-self.least))
    }

    /// A range that holds every result. It may hold more.
    pub(super) fn apply(self, operator: Operator, other: Self) -> Self {
        let is_exact = |range: Self| range.least == range.most && range.most.abs() < INFINITE;
        let exact = || operator.apply(self.least, other.least).map(Self::point);
        match operator {
            Operator::Add => self + other,
            Operator::Subtract => self - other,
            Operator::Multiply => self * other,
            Operator::Min => Self::new(self.least.min(other.least), self.most.min(other.most)),
            Operator::Max => Self::new(self.least.max(other.least), self.most.max(other.most)),
            _ if is_exact(self) && is_exact(other) => exact().unwrap_or(Self::ALL),
            _ if other.is_empty() => Self::ALL,
            Operator::Divide if other.least > 0 => {
                self.corners(other, |a, b| if a.abs() == INFINITE { a } else { a.div_euclid(b) })
            }
            Operator::Remainder if other.least > 0 => Self::new(0, other.most - 1),
            Operator::Power if self.least >= 0 && other.least >= 0 => {
                let power = |a: i128, b: i128| a.saturating_pow(b.min(128) as u32);
                let least = if self.least == 0 { 0 } else { power(self.least, other.least) };
                Self::new(least, power(self.most.max(1), other.most))
            }
            _ => Self::ALL,
        }
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [self.least, self.most]
            .map(|own| [other.least, other.most].map(|theirs| operation(own, theirs)));
        Self::new(a[0].min(a[1]).min(b[0]).min(b[1]), a[0].max(a[1]).max(b[0]).max(b[1]))
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum =
            |a: i128, b: i128, end| if a == end || b == end { end } else { a.saturating_add(b) };
        Self::new(sum(self.least, other.least, -INFINITE), sum(self.most, other.most, INFINITE))
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }
}
