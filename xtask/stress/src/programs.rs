//! The real subject: a solution and a problem's helpers.

use anyhow::{Result, ensure};
use contest_io::draw::{Drawn, Scale};
use itertools::{Itertools, izip};

use super::inputs::Inputs;
use super::oracle::{Answer, NEEDS_ANSWERS, Oracle};
use super::{Effort, Failure, Legality, Subject, Trial};
use contest_grade::problem::Faults;
use contest_grade::{Grader, Solution, Verdict};
use contest_run::process::{Bounds, Run};

pub(super) struct Programs<'a> {
    pub solution: &'a Solution,
    pub grader: &'a Grader,
    pub inputs: &'a Inputs,
    pub oracle: &'a Oracle<'a>,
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

    fn own_inputs(&self, are_large: bool) -> Box<dyn Iterator<Item = Result<Drawn>> + '_> {
        Box::new(self.inputs.own(are_large))
    }

    fn legality(&self, start: &str) -> Result<Option<Legality<'_>>> {
        self.inputs.legality(start)
    }

    fn all_pass(&self, inputs: &[&str]) -> Result<bool> {
        let jobs = inputs.iter().map(|&input| (Vec::new(), input)).collect_vec();
        let Some(outputs) = self.solution.program.run_batch(&jobs)? else { return Ok(false) };
        let Some(answers) = self.oracle.answers(inputs)? else { return Ok(false) };
        Ok(izip!(inputs, answers, outputs).all(|(input, answer, output)| {
            matches!(self.grader.mistake(input, &answer, output.as_bytes()), Ok(None))
        }))
    }

    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial> {
        let answer = self.oracle.answer(input)?;
        let expected = match &answer {
            Answer::Refused => return Ok(Trial::LeftOut),
            Answer::Given(answer) => Some(answer.as_str()),
            Answer::Unneeded | Answer::Unknown => None,
        };
        let program = &self.solution.program;
        let bounds = Bounds { cpu: self.grader.limits.time, ..self.grader.bounds(expected) };
        let run = match effort {
            Effort::Quick(cpu) if program.loops() => {
                program.run_quickly(&[], input, Bounds { cpu, ..bounds })?
            }
            Effort::Quick(cpu) => self.grader.run(program, input, Bounds { cpu, ..bounds })?,
            Effort::Afresh => self.grader.run(program, input, bounds)?,
        };
        match self.grade(run, input, answer)? {
            Trial::Failed(failure) if effort == Effort::Afresh => self.confirm_answer(*failure),
            trial => Ok(trial),
        }
    }

    fn confirm_answer(&self, failure: Failure) -> Result<Trial> {
        let Failure { input, expected, outcome } = &failure;
        if let Some(earlier) = expected {
            return self.grade(outcome.run.clone(), input, self.oracle.confirm(input, earlier)?);
        }
        // A checker that takes the output once that is the answer too has only missed the answer.
        if outcome.verdict == Verdict::Wa && outcome.run.dialogue.is_none() {
            let output = &outcome.run.output;
            let mistake = self.grader.mistake(input, &String::from_utf8_lossy(output), output)?;
            ensure!(mistake.is_some(), NEEDS_ANSWERS);
        }
        Ok(Trial::Failed(failure.into()))
    }

    fn give_up_loop(&self) -> bool {
        let looped = self.solution.program.loops();
        self.solution.program.give_up_loop();
        looped
    }
}

impl Programs<'_> {
    fn grade(&self, run: Run, input: &str, answer: Answer) -> Result<Trial> {
        let given = match &answer {
            Answer::Refused => return Ok(Trial::LeftOut),
            Answer::Given(answer) => Some(answer.as_str()),
            Answer::Unneeded => Some(""),
            Answer::Unknown => None,
        };
        let outcome = self.solution.grade(self.grader, run, input, given);
        let Some(outcome) = self.checker_faults.catch(outcome)? else { return Ok(Trial::LeftOut) };
        let failure = |expected, outcome| Failure { input: input.into(), expected, outcome }.into();
        Ok(match (outcome.verdict, answer) {
            (Verdict::Ac, Answer::Unknown) => Trial::Survived,
            (Verdict::Ac, _) => Trial::Passed,
            (_, Answer::Given(answer)) => Trial::Failed(failure(Some(answer), outcome)),
            _ => Trial::Failed(failure(None, outcome)),
        })
    }
}
