//! One solution on many cases.

use anyhow::{Context, Result};
use contest_run::language::Built;
use itertools::Itertools;

use super::{Cases, Grader, Outcome, Solution, VARIES, Verdict};
use crate::problem::{Case, Problem};

pub struct Judgement {
    pub verdict: Verdict,
    /// Those of the cases in order, up to the first that has failed. One that only differs
    /// does not end them, as a later one may crash.
    pub outcomes: Vec<Outcome>,
}

impl Judgement {
    /// `before_case` is told of each, with its index. A failure on a computed answer stands only
    /// once that is confirmed, which may change `cases`.
    pub fn of(
        built: &Built<Solution>,
        grader: &Grader,
        cases: &mut Cases,
        before_case: &dyn Fn(usize, &Case),
    ) -> Result<Self> {
        let mut outcomes = Vec::new();
        let Built::Ready(solution) = built else {
            return Ok(Self { verdict: Verdict::Ce, outcomes });
        };
        while let Some(case) = cases.all.get(outcomes.len()) {
            before_case(outcomes.len(), case);
            let outcome = solution.judge(grader, &case.input, Some(grader.answer(case)?));
            let mut outcome = outcome.with_context(|| format!("case {}", case.name))?;
            let verdict = outcome.verdict;
            if verdict == Verdict::Ac {
                // Nobody is shown a right output, and all of them together can be large.
                outcome.run.output = Vec::new();
                outcomes.push(outcome);
            } else if verdict == Verdict::Differs {
                outcomes.push(outcome);
            } else if !cases.confirm(grader, outcomes.len())? {
                if solution.varies(grader, &cases.all[outcomes.len()].input, &outcome)? {
                    outcome.hint = Some(VARIES.into());
                }
                outcomes.push(outcome);
                return Ok(Self { verdict, outcomes });
            }
        }
        grader.check_checker()?;
        let differs = outcomes.iter().any(|outcome| outcome.verdict == Verdict::Differs);
        Ok(Self { verdict: if differs { Verdict::Differs } else { Verdict::Ac }, outcomes })
    }

    /// Like [`Judgement::of`], but a failed case that no site would give is taken out of `cases`,
    /// and returned.
    pub fn of_submission(
        problem: &Problem,
        built: &Built<Solution>,
        cases: &mut Cases,
    ) -> Result<(Self, Vec<Case>)> {
        let grader = Grader::new(problem, problem.limits_of_crate()?)?;
        let mut skipped = Vec::new();
        loop {
            let judgement = Self::of(built, &grader, cases, &|_, _| {})?;
            match judgement.failure() {
                Some((index, _)) if problem.odd_form(&cases.all[index])?.is_some() => {
                    skipped.push(cases.all.remove(index));
                }
                _ => return Ok((judgement, skipped)),
            }
        }
    }

    /// The index of the case that has decided the verdict, unless that is AC, and its outcome.
    pub fn failure(&self) -> Option<(usize, &Outcome)> {
        let first = self.outcomes.iter().find_position(|outcome| outcome.verdict == self.verdict);
        first.filter(|_| self.verdict != Verdict::Ac)
    }
}
