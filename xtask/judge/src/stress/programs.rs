//! The real subject: a solution and a problem's helpers.

use anyhow::Result;
use contest_io::draw::{Drawn, Scale};
use itertools::{Itertools, izip};

use super::faults::Faults;
use super::inputs::Inputs;
use super::oracle::{Answer, Oracle};
use super::{Effort, Failure, Subject, Trial, Validator};
use crate::grade::{Grader, Solution, Verdict};
use crate::process::Bounds;

pub(super) struct Programs<'a> {
    pub solution: &'a Solution,
    pub grader: &'a Grader,
    pub inputs: &'a Inputs,
    pub oracle: &'a Oracle,
    /// On the solution's outputs.
    pub checker_faults: Faults,
}

impl Subject for Programs<'_> {
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        self.inputs.generate(seeds, scale, is_late)
    }

    fn fixed_inputs(&self) -> Result<Vec<Drawn>> {
        self.inputs.fixed()
    }

    fn validator(&self, start: &str) -> Result<Option<Validator<'_>>> {
        self.inputs.legality(start)
    }

    fn all_pass(&self, inputs: &[&str]) -> Result<bool> {
        let jobs = inputs.iter().map(|&input| (Vec::new(), input)).collect_vec();
        let Some(outputs) = self.solution.program.run_batch(&jobs)? else { return Ok(false) };
        let Some(answers) = self.oracle.right.outputs(inputs)? else { return Ok(false) };
        Ok(izip!(inputs, answers, outputs).all(|(input, answer, output)| {
            matches!(self.grader.mistake(input, &answer, output.as_bytes()), Ok(None))
        }))
    }

    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial> {
        let expected = match self.oracle.answer(input)? {
            Answer::Given(answer) => Some(answer),
            Answer::Unknown => None,
            Answer::Refused => return Ok(Trial::Unanswered),
        };
        let program = &self.solution.program;
        let bounds =
            Bounds { cpu: self.grader.limits.time, ..self.grader.bounds(expected.as_deref()) };
        let run = match effort {
            Effort::Quick(cpu) => program.run_quickly(&[], input, Bounds { cpu, ..bounds })?,
            Effort::Afresh => program.run(&[], input, bounds)?,
        };
        let outcome = self.solution.grade(self.grader, run, input, expected.as_deref());
        Ok(match self.checker_faults.catch(outcome)? {
            None => Trial::Unanswered,
            Some(outcome) if outcome.verdict != Verdict::Ac => {
                Trial::Failed(Box::new(Failure { input: input.into(), expected, outcome }))
            }
            Some(_) if expected.is_none() => Trial::Unanswered,
            Some(_) => Trial::Passed,
        })
    }

    fn give_up_loop(&self) -> bool {
        let looped = self.solution.program.loops();
        self.solution.program.give_up_loop();
        looped
    }
}
