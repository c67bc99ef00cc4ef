//! The time and the cases that a run may use.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The time since the run began.
    pub clock: &'a (dyn Fn() -> Duration + Sync),
    pub deadline: Duration,
    /// How many cases to search through. Shrinking may run more.
    pub cases: usize,
}

impl Budget<'_> {
    pub(crate) fn is_over(self) -> bool {
        (self.clock)() >= self.deadline
    }

    /// For a step that has to leave time for the next: one `nth` of the time that is left.
    pub(crate) fn part(self, nth: u32) -> Self {
        let now = (self.clock)();
        Self { deadline: now + self.deadline.saturating_sub(now) / nth, ..self }
    }

    /// The same, but over within `time` from now.
    pub(crate) fn within(self, time: Duration) -> Self {
        Self { deadline: self.deadline.min((self.clock)() + time), ..self }
    }

    /// The share that has gone since the clock showed `start`: of the time or of the cases,
    /// whichever is more.
    pub(crate) fn share_used(self, start: Duration, cases: usize) -> f64 {
        let of_time = ((self.clock)() - start).div_duration_f64(self.deadline);
        of_time.max(cases as f64 / self.cases as f64)
    }
}
