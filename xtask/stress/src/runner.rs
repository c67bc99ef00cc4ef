//! Runs the solution, in its driver's loop or afresh, and grades it.

use anyhow::{Result, ensure};
use contest_grade::problem::{Fault, Faults, Problem};
use contest_grade::{Grader, Solution, Verdict, name_overflow};
use contest_run::process::{Bounds, Run};
use itertools::{Itertools, izip};

use crate::answers::{Answer, Answers, NEEDS_ANSWERS};
use crate::search::Subject;
use crate::trial::{Failure, Mode, Trial, is_large};

pub(crate) struct Runner<'a> {
    pub solution: &'a Solution,
    /// The problem, if the solution is its crate.
    pub of_crate: Option<&'a Problem<'a>>,
    pub grader: &'a Grader,
    pub answers: &'a Answers<'a>,
    /// Under a draft: what the right solution has against an input.
    pub objection: &'a (dyn Fn(&str) -> Result<Option<Fault>> + Sync),
    /// On the solution's outputs.
    pub checker_faults: Faults,
}

impl Subject for Runner<'_> {
    fn passes_batch(&self, inputs: &[&str]) -> Result<bool> {
        let jobs = inputs.iter().map(|&input| (Vec::new(), input)).collect_vec();
        let Some(outputs) = self.solution.program.run_batch(&jobs)? else { return Ok(false) };
        let Some(answers) = self.answers.batch(inputs)? else { return Ok(false) };
        Ok(izip!(inputs, answers, outputs).all(|(input, answer, output)| {
            matches!(self.grader.mistake(input, &answer, output.as_bytes()), Ok(None))
        }))
    }

    fn run(&self, input: &str, mode: Mode) -> Result<Trial> {
        let answer = self.answers.get(input)?;
        let expected = match &answer {
            Answer::Refused => return Ok(Trial::LeftOut),
            Answer::Given(answer) => Some(answer.as_str()),
            Answer::Unneeded | Answer::Unknown => None,
        };
        let program = &self.solution.program;
        let bounds = Bounds { cpu: self.grader.limits.time, ..self.grader.bounds(expected) };
        let run = match mode {
            Mode::Quick(cpu) if program.loops() => {
                program.run_quickly(&[], input, Bounds { cpu, ..bounds })?
            }
            Mode::Quick(cpu) => self.grader.run(program, input, Bounds { cpu, ..bounds })?,
            Mode::Afresh => self.grader.run(program, input, bounds)?,
        };
        match self.grade(run, input, answer)? {
            Trial::Failed(failure) if mode == Mode::Afresh => self.confirm_answer(*failure),
            trial => Ok(trial),
        }
    }

    fn confirm_answer(&self, failure: Failure) -> Result<Trial> {
        let Failure { input, expected, outcome } = &failure;
        if let Some(earlier) = expected {
            return self.grade(outcome.run.clone(), input, self.answers.confirm(input, earlier)?);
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

    fn varies(&self, Failure { input, outcome, .. }: &Failure) -> Result<bool> {
        self.solution.varies(self.grader, input, outcome)
    }

    fn explain(&self, Failure { input, outcome, .. }: &mut Failure) -> Result<()> {
        self.solution.explain(self.grader, input, outcome);
        if let Some(problem) = self.of_crate {
            name_overflow(problem, self.grader, input, outcome)?;
        }
        Ok(())
    }
}

impl Runner<'_> {
    fn grade(&self, run: Run, input: &str, answer: Answer) -> Result<Trial> {
        let given = match &answer {
            Answer::Refused => return Ok(Trial::LeftOut),
            Answer::Given(answer) => Some(answer.as_str()),
            Answer::Unneeded => self.grader.has_referee().then_some(""),
            Answer::Unknown => None,
        };
        let outcome = self.solution.grade(self.grader, run, input, given);
        let Some(outcome) = self.checker_faults.catch(outcome)? else { return Ok(Trial::LeftOut) };
        let is_beyond_witness = matches!(answer, Answer::Unknown) && is_large(input);
        if outcome.verdict != Verdict::Ac
            && !is_beyond_witness
            && let Some(fault) = (self.objection)(input)?
        {
            self.answers.leave_out(fault);
            return Ok(Trial::LeftOut);
        }
        let failure = |expected, outcome| Failure { input: input.into(), expected, outcome }.into();
        Ok(match (outcome.verdict, answer) {
            (Verdict::Ac, Answer::Unknown) => Trial::Unchecked,
            (Verdict::Ac, _) if outcome.run.cpu.is_zero() => Trial::Passed(outcome.run.wall),
            (Verdict::Ac, _) => Trial::Passed(outcome.run.cpu),
            (_, Answer::Given(answer)) => Trial::Failed(failure(Some(answer), outcome)),
            _ => Trial::Failed(failure(None, outcome)),
        })
    }
}
