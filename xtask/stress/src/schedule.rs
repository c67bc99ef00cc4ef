//! How a run is shared out.
//!
//! It begins with the problem's own small cases, and then generates small inputs. Larger and larger
//! ones take turns with those, for half of the rest. A failure is shrunk in whatever time is left.

use std::time::Duration;

/// The time since the run began.
pub(crate) type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// A point in the run, as the share of it that has gone.
#[derive(Clone, Copy)]
pub(super) struct Point(f64);

impl Point {
    /// Sizes begin to climb by then.
    pub(super) const CLIMB: Self = Self(1.0 / 10.0);
    /// The problem's own cases make way for generated ones.
    pub(super) const LAST_OWN_CASE: Self = Self(1.0 / 2.0);
    /// Full-size inputs are tried by then. A time-out on a large input is not shrunk before.
    pub(super) const FULL_SIZE: Self = Self(1.0 / 3.0);
    /// Shrinking starts anew from other failures until then.
    pub(super) const LAST_RESTART: Self = Self(1.0 / 2.0);
    pub(super) const END: Self = Self(1.0);
}

/// A step of the run, as the share of its time that the step may take.
#[derive(Clone, Copy)]
pub(super) struct Step(f64);

impl Step {
    /// Making one batch of inputs.
    pub(super) const BATCH: Self = Self(1.0 / 10.0);
    /// Looking for one more failing input.
    pub(super) const ANOTHER_FAILURE: Self = Self(1.0 / 6.0);
    /// Looking for ever smaller ones, where no validator allows shrinking.
    pub(super) const WITHOUT_VALIDATOR: Self = Self(1.0 / 3.0);
    /// Finding small inputs that are slow too, after a time-out.
    pub(super) const SLOW_INPUTS: Self = Self(1.0 / 3.0);
    /// The part of that in which inputs are made.
    pub(super) const MAKING_SLOW_INPUTS: Self = Self(1.0 / 20.0);
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule<'a> {
    pub time: Duration,
    /// How many cases to search through.
    pub cases: usize,
    pub clock: Clock<'a>,
}

impl Schedule<'_> {
    pub(super) fn is_past(self, Point(share): Point) -> bool {
        (self.clock)() >= self.time.mul_f64(share)
    }

    /// How far a search is after so many cases: by those or by the clock, whichever is further on.
    pub(super) fn has_reached(self, point: Point, cases: usize) -> bool {
        self.is_past(point) || cases as f64 >= point.0 * self.cases as f64
    }

    /// The share of the search that so many inputs have taken, since the clock showed `start`.
    pub(super) fn share_used(self, start: Duration, inputs: usize) -> f64 {
        let of_time = ((self.clock)() - start).div_duration_f64(self.time);
        of_time.max(inputs as f64 / self.cases as f64)
    }

    pub(super) fn is_over(self) -> bool {
        self.is_past(Point::END)
    }

    /// The point at which a step that begins now has to end.
    pub(super) fn end_of(self, Step(share): Step) -> Point {
        Point(((self.clock)().div_duration_f64(self.time) + share).min(1.0))
    }
}
