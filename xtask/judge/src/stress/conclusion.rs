//! What a run has shown, and what the user should know about it.

use std::path::PathBuf;

use anyhow::Result;
use itertools::chain;

use super::faults::Faults;
use super::session::validator_advice;
use super::{Findings, Session};
use crate::text::{counted, typed};

/// If the helpers lose more inputs than this for each that is run, a pass would say too little.
const MOST_LOST_PER_CASE: usize = 4;

pub(crate) struct Conclusion {
    pub findings: Findings,
    pub notes: Vec<String>,
    pub ending: Ending,
}

pub(crate) enum Ending {
    Passed,
    /// The counterexample is saved there.
    Failed(PathBuf),
    /// There is no failure, but that is no pass, for this reason.
    Undecided(String),
}

impl Session<'_> {
    pub(super) fn conclude(
        &self,
        findings: Findings,
        checker_faults: &Faults,
    ) -> Result<Conclusion> {
        let faults = [&self.inputs.faults, &self.oracle.faults, checker_faults];
        let notes =
            chain(faults.into_iter().flat_map(Faults::sentences), self.notes(&findings)).collect();
        let ending = match &findings.best {
            Some(best) => {
                // A case without its answer would break `test-all`.
                let name = self.request.save.filter(|_| best.expected.is_some());
                Ending::Failed(self.problem.save(name, &best.input, best.expected.as_deref())?)
            }
            // Those are the very outputs that are likeliest to be wrong.
            None if checker_faults.count() > 0 => Ending::Undecided(
                "there is no verdict, as the checker failed on some of the solution's outputs"
                    .into(),
            ),
            None => self.doubt(&findings).map_or(Ending::Passed, Ending::Undecided),
        };
        Ok(Conclusion { findings, notes, ending })
    }

    /// Why a search without a failure says too little, if it does.
    fn doubt(&self, findings: &Findings) -> Option<String> {
        let lost = self.inputs.faults.count() + self.oracle.faults.count();
        Some(match (findings.cases, self.request.shrink) {
            (0, _) if lost > 0 => "no case was run: the problem's own programs failed".into(),
            (0, _) => "no case was run to its end; allow more --seconds or --cases".into(),
            (_, Some(case)) => {
                format!("the solution passes {}, so there is nothing to shrink", typed(case))
            }
            (count, _) if lost > MOST_LOST_PER_CASE * count => format!(
                "only {} could be run, as the problem's own programs failed on most",
                counted(count, "case")
            ),
            _ => return None,
        })
    }

    fn notes(&self, findings: &Findings) -> Vec<String> {
        let mut notes = Vec::new();
        let mut note = |holds: bool, text: &str| notes.extend(holds.then(|| text.to_owned()));
        note(
            findings.gave_up_loop,
            "the solution acts differently in a fresh process, so each case got one, which is slower",
        );
        note(
            findings.ran_dry,
            "the search ended early, as the generators gave no new input for new seeds",
        );
        if findings.best.is_none() {
            return notes;
        }
        for guess in self.inputs.generators.iter().flat_map(|generator| generator.assumptions()) {
            note(!self.request.is_own, guess);
        }
        if self.inputs.validators.is_empty() {
            let advice = validator_advice(self.problem);
            note(true, &format!("this input is as it was generated. Shrinking it needs {advice}"));
        } else if findings.is_interrupted {
            note(true, "interrupted, so a smaller input may exist");
        } else {
            note(
                findings.out_of_time,
                "the time ran out, so more --seconds may find a smaller input",
            );
        }
        notes
    }
}
