//! The right solution. Its answers are a witness's word, and are checked before they accuse.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use contest_run::language::Program;
use contest_run::process::{Bounds, Run};

use super::helper::HELPER_BOUNDS;
use super::{Fault, Helper, Problem, panic_in_brief};

pub struct Right<'a> {
    pub helper: Helper,
    /// The problem, if this is its crate's reference.
    of_crate: Option<&'a Problem<'a>>,
    /// That crate, with overflow checks.
    checked: OnceLock<Program>,
    /// Whether a quick run has given an answer that a careful one did not bear out.
    is_distrusted: AtomicBool,
}

impl<'a> Right<'a> {
    pub(super) fn new(helper: Helper, of_crate: Option<&'a Problem<'a>>) -> Self {
        Self { helper, of_crate, checked: OnceLock::new(), is_distrusted: false.into() }
    }

    pub fn is_distrusted(&self) -> bool {
        self.is_distrusted.load(Relaxed)
    }

    /// In its loop, for as long as that is trusted.
    pub fn run(&self, input: &str, bounds: Bounds) -> Result<Run> {
        if self.is_distrusted() {
            self.run_carefully(input, bounds)
        } else {
            self.helper.run(&[], input, bounds)
        }
    }

    /// Its answer, or else its fault.
    pub fn answer(&self, input: &str) -> Result<String> {
        self.output(self.run(input, HELPER_BOUNDS)?)
    }

    /// The answer that a fresh process gives in place of `earlier`, or else its fault. `agree` says
    /// whether two answers are as good as each other.
    pub fn confirm(
        &self,
        input: &str,
        earlier: &str,
        agree: &dyn Fn(&str, &str) -> Result<bool>,
    ) -> Result<String> {
        let afresh = || self.output(self.run_carefully(input, HELPER_BOUNDS)?);
        let answer = afresh();
        if answer.as_deref().is_ok_and(|answer| answer == earlier) {
            return answer;
        }
        let answer = answer.inspect_err(|_| self.is_distrusted.store(true, Relaxed))?;
        if !agree(&answer, earlier)? {
            self.is_distrusted.store(true, Relaxed);
            if !agree(&answer, &afresh()?)? {
                bail!(self.helper.blame("gives answers that vary from run to run"));
            }
        }
        Ok(answer)
    }

    /// For a run that did not succeed.
    pub fn fault(&self, run: &Run) -> Fault {
        match self.of_crate.and(panic_in_brief(&run.errors)) {
            Some((place, message)) => self.helper.blame(&format!("stopped at {place}: {message}")),
            None => self.helper.fault(run),
        }
    }

    fn output(&self, run: Run) -> Result<String> {
        if !run.succeeded() {
            bail!(self.fault(&run));
        }
        Ok(String::from_utf8_lossy(&run.output).into_owned())
    }

    /// In a fresh process and, for a crate, with overflow checks.
    pub fn run_carefully(&self, input: &str, bounds: Bounds) -> Result<Run> {
        let program = match (self.of_crate, self.checked.get()) {
            (None, _) => &self.helper.program,
            (_, Some(checked)) => checked,
            (Some(problem), None) => {
                let checked = problem.checked_solver()?;
                self.checked.get_or_init(|| checked)
            }
        };
        program.run(self.helper.flags, input, bounds)
    }
}
