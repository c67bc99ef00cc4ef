//! One solution on many cases.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Grader, Outcome, Solution, Verdict};
use crate::language::Built;
use crate::problem::{Case, Problem};
use crate::text::near;

pub struct Judgement {
    pub verdict: Verdict,
    /// Those of the cases in order, up to the first that has failed.
    pub outcomes: Vec<Outcome>,
}

impl Judgement {
    /// `before_case` is told the index of each.
    pub fn of(
        built: &Built<Solution>,
        grader: &Grader,
        cases: &[Case],
        before_case: &dyn Fn(usize),
    ) -> Result<Self> {
        let mut outcomes = Vec::new();
        let Built::Ready(solution) = built else {
            return Ok(Self { verdict: Verdict::Ce, outcomes });
        };
        for (index, case) in cases.iter().enumerate() {
            before_case(index);
            let outcome = solution.judge(grader, &case.input, Some(case.answer()?));
            let mut outcome = outcome.with_context(|| format!("case {}", case.name))?;
            let verdict = outcome.verdict;
            if verdict != Verdict::Ac {
                outcomes.push(outcome);
                return Ok(Self { verdict, outcomes });
            }
            // Nobody is shown a right output, and all of them together can be large.
            outcome.run.output = Vec::new();
            outcomes.push(outcome);
        }
        Ok(Self { verdict: Verdict::Ac, outcomes })
    }

    /// Like [`Judgement::of`], but a failed case that no site would give is taken out of `cases`,
    /// and returned.
    pub fn of_submission(
        problem: &Problem,
        built: &Built<Solution>,
        cases: &mut Vec<Case>,
    ) -> Result<(Self, Vec<Case>)> {
        let grader = Grader::new(problem, problem.settings.limits())?;
        let mut skipped = Vec::new();
        loop {
            let judgement = Self::of(built, &grader, cases, &|_| {})?;
            match judgement.failure() {
                Some((index, _)) if problem.odd_form(&cases[index])?.is_some() => {
                    skipped.push(cases.remove(index));
                }
                _ => return Ok((judgement, skipped)),
            }
        }
    }

    /// The index of the case that has failed, and its outcome.
    pub fn failure(&self) -> Option<(usize, &Outcome)> {
        self.outcomes.iter().enumerate().next_back().filter(|_| self.verdict != Verdict::Ac)
    }
}

/// Every case that a site could give, the smallest first. A missing answer comes from the right
/// solution, which must not be the one `on_trial`.
pub fn answered_cases(problem: &Problem, on_trial: Option<&Path>) -> Result<Vec<Case>> {
    let mut cases = problem.scripted_cases()?;
    if cases.is_empty() || problem.has_cases()? {
        cases.extend(problem.cases()?);
    }
    cases.sort_by_key(|case| case.input.len());
    let mut right = None;
    for case in &mut cases {
        let file = near(&case.path).display();
        if let Some(reason) = problem.odd_form(case)? {
            bail!(
                "{file} is not in the form that the site gives, so a right solution may fail on it:\n{reason}"
            );
        }
        if case.expected.is_none() {
            if right.is_none() {
                right = problem.right_solution(on_trial)?;
            }
            let right = right.as_ref().with_context(|| {
                format!("{file} has no .out file, and no right solution, such as correct.py, can give one")
            })?;
            case.expected =
                Some(right.output(&[], &case.input).with_context(|| format!("on {file}"))?);
        }
    }
    Ok(cases)
}
