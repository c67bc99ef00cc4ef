//! Checks a running process and its descendants against their bounds, every so often.
//!
//! Memory is watched and not capped, because Java and Node do not start under a cap.

use std::time::{Duration, Instant};

use super::tree::{Process, descendants};
use super::{Bounds, Stop};

/// How much longer than its CPU time a process may take by the clock, at most.
const CLOCK_GRACE: Duration = Duration::from_secs(1);
/// Below this much memory, the stack is of no interest.
const LARGE_KIB: u64 = 16 << 10;

pub(super) struct Meter {
    bounds: Bounds,
    has_clock: bool,
    start: Instant,
    last_look: Instant,
    /// The CPU time that earlier requests took. It is `None` until the first look has found out.
    earlier_cpu: Option<Duration>,
    /// The most memory seen in use by all of them together.
    pub peak_kib: u64,
    pub stack_kib: u64,
    /// The memory at which the stack is measured again.
    next_stack_look_kib: u64,
}

impl Meter {
    pub(super) fn new(bounds: Bounds, is_new_process: bool, has_clock: bool) -> Self {
        Self {
            bounds,
            has_clock,
            start: Instant::now(),
            last_look: Instant::now(),
            earlier_cpu: is_new_process.then_some(Duration::ZERO),
            peak_kib: 0,
            stack_kib: 0,
            next_stack_look_kib: LARGE_KIB,
        }
    }

    pub(super) fn until_next_look(&self) -> Duration {
        let interval = if self.bounds.memory_kib.is_some() { 20 } else { 500 };
        Duration::from_millis(interval).saturating_sub(self.last_look.elapsed())
    }

    /// Looks, if it is time to, and says whether the process must be stopped.
    pub(super) fn check(&mut self) -> Option<Stop> {
        if !self.until_next_look().is_zero() {
            return None;
        }
        let tree = descendants(std::process::id());
        self.last_look = Instant::now();
        self.note_memory(&tree);
        let all_cpu: Duration = tree.iter().map(|process| process.cpu).sum();
        let cpu = all_cpu.saturating_sub(*self.earlier_cpu.get_or_insert(all_cpu));
        let allowed = self.bounds.cpu + CLOCK_GRACE.min(self.bounds.cpu);
        let late = self.start.elapsed().saturating_sub(allowed);
        // Time lost to a busy machine does not count against the clock.
        let is_excused = || tree.iter().any(|process| process.kept_waiting() > late);

        if self.bounds.memory_kib.is_some_and(|limit| self.peak_kib > limit) {
            Some(Stop::Memory)
        } else if cpu > self.bounds.cpu {
            Some(Stop::Cpu)
        } else if self.has_clock && !late.is_zero() && !is_excused() {
            Some(Stop::Clock)
        } else {
            None
        }
    }

    fn note_memory(&mut self, tree: &[Process]) {
        let memory_kib = tree.iter().map(|process| process.memory_kib).sum();
        self.peak_kib = self.peak_kib.max(memory_kib);
        if memory_kib >= self.next_stack_look_kib {
            self.stack_kib = tree.iter().map(Process::stack_kib).fold(self.stack_kib, u64::max);
            self.next_stack_look_kib = memory_kib + memory_kib / 4;
        }
    }
}
