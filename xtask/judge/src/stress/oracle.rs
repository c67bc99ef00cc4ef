//! The right solution, as a run uses it.

use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail};

use super::faults::Faults;
use super::reach::{Reach, is_large};
use crate::grade::{Grader, first_difference, lines};
use crate::problem::{Case, Helper};
use crate::process::Bounds;
use crate::text;

pub(super) struct Oracle {
    pub right: Helper,
    pub faults: Faults,
    reach: Mutex<Reach>,
}

pub(super) enum Answer {
    Given(String),
    /// The input is too large for the right solution.
    Unknown,
    /// The right solution has failed, and the input is left out.
    Refused,
}

impl Oracle {
    pub(super) fn new(right: Helper, grader: &Grader) -> Self {
        Self { right, faults: Faults::default(), reach: Reach::new(grader.limits.time).into() }
    }

    /// Refuses a right solution that gets a sample wrong, as it would accuse a right one.
    pub(super) fn check(&self, grader: &Grader, samples: &[Case]) -> Result<()> {
        for case @ Case { name, input, .. } in samples {
            let Some(patience) = self.reach().patience(input) else { break };
            let run = self.right.run(&[], input, Bounds::generous(patience))?;
            if !run.succeeded() {
                break;
            }
            self.reach().note_answer(input, run.cpu);
            let expected = case.answer()?;
            if let Some(why) = grader.mistake(input, expected, &run.output)? {
                let line = first_difference(expected, &run.output).unwrap_or(0);
                let [got, expected] = [&run.output, expected.as_bytes()]
                    .map(|all| text::excerpt(lines(all).nth(line).unwrap_or_default(), 0, 1));
                let deed = format!(
                    "is no right solution: on {name} it gives `{got}`, not `{expected}`, in line {}\n{why}",
                    line + 1
                );
                bail!(self.right.blame(deed.trim_end()));
            }
        }
        Ok(())
    }

    pub(super) fn answer(&self, input: &str) -> Result<Answer> {
        let Some(patience) = self.reach().patience(input) else {
            if is_large(input) {
                return Ok(Answer::Unknown);
            }
            self.faults.note(self.right.blame("is too slow"));
            return Ok(Answer::Refused);
        };
        let run = self.right.run(&[], input, Bounds::generous(patience))?;
        if run.succeeded() {
            self.reach().note_answer(input, run.cpu);
            return Ok(Answer::Given(String::from_utf8_lossy(&run.output).into_owned()));
        }
        if run.stop.is_some() {
            self.reach().note_stall(input);
        }
        // Status 1 is how a solution says that an input has no answer.
        if is_large(input) && run.code() != Some(1) {
            return Ok(Answer::Unknown);
        }
        self.faults.note(self.right.fault(&run));
        Ok(Answer::Refused)
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no holder panics")
    }
}
