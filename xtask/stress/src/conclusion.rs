//! What a run has shown, and what the user should know about it.

use std::path::PathBuf;

use anyhow::Result;
use itertools::chain;

use super::oracle::{NEEDS_ANSWERS, without_loop_note};
use super::session::validator_advice;
use super::{Findings, Session};
use contest_grade::VARIES;
use contest_grade::problem::Faults;
use contest_run::text::{counted, typed};

/// If the helpers lose more inputs than this for each that is run, a pass would say too little.
const MOST_LOST_PER_CASE: usize = 4;

/// A right solution that fails on one input in so many speaks against a draft.
const MANY_CRASHES_ONE_IN: usize = 20;

pub struct Conclusion {
    pub findings: Findings,
    pub notes: Vec<String>,
    pub ending: Ending,
    /// Whether the inputs came from an unchecked draft.
    pub is_guessed: bool,
    /// What has ruled on the outputs, if there was no right solution to compare with.
    pub referee: Option<&'static str>,
}

pub enum Ending {
    Passed,
    /// By Ctrl-C, before any failure.
    Interrupted,
    /// The counterexample is saved there.
    Failed(PathBuf),
    /// There is no failure, but that is no pass, for this reason.
    Undecided(String),
}

pub(super) fn guess_note(draft: &str) -> String {
    format!(
        "{draft} is a guess, so an input may break a rule of the problem. Check it against the \
         page, and then delete the line that says so"
    )
}

impl Session<'_> {
    pub(super) fn conclude(
        &self,
        findings: Findings,
        checker_faults: &Faults,
    ) -> Result<Conclusion> {
        let faults = [&self.inputs.refused, &self.inputs.faults, checker_faults];
        let faults = faults.into_iter().flat_map(Faults::sentences);
        let notes = chain!(faults, self.oracle.notes(), self.notes(&findings)).collect();
        let ending = match &findings.best {
            Some(best) => {
                // A case without its answer would break `test-all`.
                let is_whole = best.expected.is_some() || self.grader.interactor().is_some();
                let name = self.request.save.filter(|_| is_whole);
                Ending::Failed(self.problem.save(name, &best.input, best.expected.as_deref())?)
            }
            None if findings.is_interrupted => Ending::Interrupted,
            None => {
                self.grader.check_checker()?;
                self.doubt(&findings, checker_faults)?.map_or(Ending::Passed, Ending::Undecided)
            }
        };
        let is_guessed = self.inputs.guessed_in().is_some();
        let referee = self.grader.interactor().map_or("checker", |_| "interactor");
        let referee = self.oracle.right.is_none().then_some(referee);
        Ok(Conclusion { findings, notes, ending, is_guessed, referee })
    }

    /// Why a search without a failure says too little, if it does.
    fn doubt(&self, findings: &Findings, checker_faults: &Faults) -> Result<Option<String>> {
        let generated = findings.cases - findings.own_cases;
        let lost = self.inputs.faults.count() + findings.lost;
        let has_faults = lost + self.inputs.refused.count() > 0 || !self.oracle.notes().is_empty();
        let is_thin = lost > MOST_LOST_PER_CASE * generated.max(1)
            || generated == 0 && findings.ran_dry && has_faults;
        let has_checker_failed = checker_faults.count() > 0;

        let reason = if has_checker_failed && self.grader.interactor().is_some() {
            "there is no verdict, as some dialogues could not be judged".into()
        } else if has_checker_failed && generated == 0 && self.oracle.right.is_none() {
            NEEDS_ANSWERS.into()
        } else if has_checker_failed {
            // Those are the very outputs that are likeliest to be wrong.
            "there is no verdict, as the checker failed on some of the solution's outputs".into()
        } else if let Some(reader) = self.inputs.faults.gravely_faulty() {
            format!("there is no verdict, as {reader} refused inputs that it had drawn")
        } else if findings.cases == 0 && has_faults {
            "no case was run: the problem's own programs failed".into()
        } else if findings.cases == 0 {
            "no case was run to its end; allow more --seconds or --cases".into()
        } else if let Some(case) = self.request.shrink {
            format!("the solution passes {}, so there is nothing to shrink", typed(case))
        } else if is_thin {
            let cases = counted(findings.cases, "case");
            format!("only {cases} could be run, as the problem's own programs failed on most")
        } else if let Some(generator) = self.unseeded_generator()? {
            format!(
                "there is no verdict, as {generator} gives few inputs, and other ones for the same \
                 seed: seed it from its argument"
            )
        } else {
            return Ok(None);
        };
        Ok(Some(reason))
    }

    /// One that mostly repeats itself, and does not go by its seed.
    fn unseeded_generator(&self) -> Result<Option<&str>> {
        for (&index, repeats) in self.inputs.repeats().iter() {
            let generator = &*self.inputs.generators[index];
            if repeats.few().is_some() && repeats.is_unseeded(generator)? {
                return Ok(Some(generator.title()));
            }
        }
        Ok(None)
    }

    fn notes(&self, findings: &Findings) -> Vec<String> {
        let mut notes = Vec::new();
        notes.extend(findings.gave_up_loop.then(|| without_loop_note("the solution")));
        notes.extend(findings.varies.then(|| VARIES.into()));
        if let Some(draft) = self.inputs.guessed_in() {
            notes.push(guess_note(draft));
            let crashes = self.oracle.crashes();
            if crashes * MANY_CRASHES_ONE_IN > findings.cases.max(MANY_CRASHES_ONE_IN) {
                let (right, inputs) = (self.right(), counted(crashes, "drawn input"));
                notes.push(format!(
                    "{right} failed on {inputs}, which suggests that {draft} lacks a rule"
                ));
            }
        }
        if let Some(validator) = &self.lax_validator {
            let advice = "so an input may be illegal: to refuse one, it has to exit with 1";
            notes.push(format!("{validator} accepts even rubbish, {advice}"));
        }
        notes.extend(match findings.best {
            Some(_) => self.notes_on_failure(findings),
            None => self.notes_on_generators(findings),
        });
        notes
    }

    /// Why the input may be illegal, or larger than it has to be.
    fn notes_on_failure(&self, findings: &Findings) -> Vec<String> {
        let generators = self.inputs.generators.iter().filter(|_| !self.request.is_own);
        let assumptions = generators.flat_map(|generator| generator.assumptions()).cloned();
        let on_size = if self.inputs.validators.is_empty() {
            let advice = validator_advice(self.problem);
            Some(format!("this input is as it was generated. Shrinking it needs {advice}"))
        } else if findings.is_interrupted {
            Some("interrupted, so a smaller input may exist".into())
        } else if findings.out_of_time {
            Some("the time ran out, so more --seconds may find a smaller input".into())
        } else {
            None
        };
        assumptions.chain(on_size).collect()
    }

    /// On those that gave few different inputs.
    fn notes_on_generators(&self, findings: &Findings) -> Vec<String> {
        let mut notes = Vec::new();
        for (&index, repeats) in self.inputs.repeats().iter() {
            let Some(different) = repeats.few() else { continue };
            let (generator, runs) = (self.inputs.generators[index].title(), repeats.runs);
            let inputs = counted(different, "different input");
            notes.push(format!(
                "{generator} gave only {inputs} in {runs} runs, each with a new seed"
            ));
        }
        if notes.is_empty() && findings.ran_dry && findings.cases > findings.own_cases {
            let note = "the search ended early, as the generators gave no new input for new seeds";
            notes.push(note.into());
        }
        notes
    }
}
