//! Checks a running process and its descendants against the rules, every so often.
//!
//! Memory is watched and not capped, because Java and Node do not start under a cap.

use std::time::{Duration, Instant};

use super::tree::descendants;
use super::{Rules, Stop};

/// How much longer than its CPU time a process may take by the clock.
const CLOCK_GRACE: Duration = Duration::from_secs(1);

pub(super) struct Meter {
    rules: Rules,
    start: Instant,
    last_look: Instant,
    /// The clock and the CPU time when the current case began. `None` if it has only just begun.
    case: Option<(Instant, Duration)>,
    /// The most memory seen in use by all of them together.
    pub peak_kib: u64,
}

impl Meter {
    pub(super) fn new(rules: Rules, start: Instant) -> Self {
        Self { rules, start, last_look: start, case: Some((start, Duration::ZERO)), peak_kib: 0 }
    }

    /// The time until the next look.
    pub(super) fn rest(&self) -> Duration {
        let interval =
            Duration::from_millis(if self.rules.memory_kib.is_some() { 20 } else { 500 });
        interval.saturating_sub(self.last_look.elapsed())
    }

    pub(super) fn next_case(&mut self) {
        self.case = None;
    }

    /// Looks, if it is time to, and says whether the process must be stopped.
    pub(super) fn check(&mut self) -> Option<Stop> {
        if !self.rest().is_zero() {
            return None;
        }
        let tree = descendants();
        self.last_look = Instant::now();
        self.peak_kib = self.peak_kib.max(tree.iter().map(|process| process.memory_kib).sum());
        let cpu: Duration = tree.iter().map(|process| process.cpu).sum();
        let (case_start, cpu_before) = *self.case.get_or_insert((self.last_look, cpu));
        let late = case_start.elapsed().saturating_sub(self.rules.cpu + CLOCK_GRACE);
        // Time lost to a busy machine does not count against the clock.
        let excused = || tree.iter().any(|process| process.kept_waiting() > late);

        if self.rules.memory_kib.is_some_and(|limit| self.peak_kib > limit) {
            Some(Stop::Memory)
        } else if cpu.saturating_sub(cpu_before) > self.rules.cpu {
            Some(Stop::Cpu)
        } else if !late.is_zero() && !excused() {
            Some(Stop::Clock)
        } else {
            self.rules.deadline.filter(|&end| self.start.elapsed() > end).map(|_| Stop::Interrupted)
        }
    }
}
