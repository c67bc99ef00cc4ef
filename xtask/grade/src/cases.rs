//! The cases that a solution is judged on, with the answers that had to be computed.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_run::text::shown;
use fxhash::FxHashSet;

use super::Grader;
use crate::problem::{Case, Faults, Problem, Right};

#[derive(Default)]
pub struct Cases<'a> {
    /// The smallest first.
    pub all: Vec<Case>,
    right: Option<Right<'a>>,
    /// The names of those whose answers no fresh process has borne out yet.
    unconfirmed: FxHashSet<String>,
    faults: Faults,
}

impl From<Vec<Case>> for Cases<'_> {
    fn from(all: Vec<Case>) -> Self {
        Self { all, ..Self::default() }
    }
}

impl<'a> Cases<'a> {
    /// Every case that a site could give. A missing answer comes from the right solution, and a
    /// case on which that fails is left out.
    pub fn of(
        problem: &'a Problem,
        against: Option<&Path>,
        on_trial: Option<&Path>,
    ) -> Result<Self> {
        let mut all = problem.scripted_cases()?;
        if all.is_empty() || problem.has_cases()? {
            all.extend(problem.cases()?);
        }
        all.sort_by_key(|case| case.input.len());
        if problem.is_interactive()? {
            return Ok(all.into());
        }
        let mut cases = Self::default();
        if against.is_some() || all.iter().any(|case| case.expected.is_none()) {
            cases.right = problem.right_solution(against, on_trial)?;
        }
        for case in all {
            if let Some(reason) = problem.odd_form(&case)? {
                let file = shown(&case.path);
                bail!(
                    "{file} is not in the form that the site gives, so a right solution may fail on it:\n{reason}"
                );
            }
            cases.add(case)?;
        }
        cases.check_not_empty().map(|()| cases)
    }

    /// On the cases that were left out.
    pub fn notes(&self) -> Vec<String> {
        self.faults.sentences()
    }

    /// Has the answer to a case confirmed, if it was computed. Says whether the case has changed,
    /// or is gone.
    pub(super) fn confirm(&mut self, grader: &Grader, index: usize) -> Result<bool> {
        let case = &mut self.all[index];
        let Some(right) = self.right.as_ref().filter(|_| self.unconfirmed.remove(&case.name))
        else {
            return Ok(false);
        };
        match self.faults.catch(grader.confirm(right, &case.input, case.answer()?))? {
            Some(answer) => Ok(case.expected.replace(answer) != case.expected),
            None => {
                self.all.remove(index);
                self.check_not_empty().map(|()| true)
            }
        }
    }

    fn add(&mut self, mut case: Case) -> Result<()> {
        if case.expected.is_none() {
            let right = self.right.as_ref().with_context(|| {
                let file = shown(&case.path);
                format!("{file} has no .out file, and no right solution other than yours, such as correct.py, can give one")
            })?;
            let Some(answer) = self.faults.catch(right.answer(&case.input))? else { return Ok(()) };
            case.expected = Some(answer);
            self.unconfirmed.insert(case.name.clone());
        }
        self.all.push(case);
        Ok(())
    }

    fn check_not_empty(&self) -> Result<()> {
        ensure!(!self.all.is_empty(), "no case is left: {}", self.notes().join("\n"));
        Ok(())
    }
}
