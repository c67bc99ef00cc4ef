//! The problem's own crate on trial.

use anyhow::Result;

use super::{Grader, Outcome, Verdict};
use crate::problem::{Case, Problem, Solver, panic_in_brief};

/// The run that has shown a failure.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Plain,
    /// With `--strict`, which checks that the case is legal.
    Strict,
    /// With overflow checks.
    Checked,
}

/// The plain run is the one that is timed. Without an answer, any output passes.
pub fn judge_solver(
    problem: &Problem,
    solver: &Solver,
    grader: &Grader,
    case: &Case,
) -> Result<(Outcome, Stage)> {
    let expected = case.expected.as_deref();
    let mut plain = grader.judge(&solver.answer().program, &case.input, expected)?;
    if plain.verdict != Verdict::Ac {
        let has_overflowed = name_overflow(problem, grader, &case.input, &mut plain)?;
        return Ok((plain, if has_overflowed { Stage::Checked } else { Stage::Plain }));
    }
    if solver.has_flags() && grader.interactor().is_none() {
        let strict = problem.program([solver.path.as_os_str(), "--strict".as_ref()]);
        let strict = grader.judge(&strict, &case.input, expected)?;
        if strict.verdict != Verdict::Ac {
            return Ok((strict, Stage::Strict));
        }
    }
    Ok((plain, Stage::Plain))
}

/// Runs the crate again with overflow checks, and puts the place of an overflow in `outcome`.
/// Says whether there was one.
pub fn name_overflow(
    problem: &Problem,
    grader: &Grader,
    input: &str,
    outcome: &mut Outcome,
) -> Result<bool> {
    // Status 1 is how a crate refuses its input.
    if !matches!(outcome.verdict, Verdict::Wa | Verdict::Re) || outcome.run.code() == Some(1) {
        return Ok(false);
    }
    let errors = grader.run(&problem.checked_solver()?, input, grader.bounds(None))?.errors;
    let overflow =
        panic_in_brief(&errors).filter(|(_, message)| message.ends_with("with overflow"));
    if let Some((place, message)) = overflow {
        outcome.detail = Some(format!("overflow at {place}: {message}"));
    }
    Ok(overflow.is_some())
}
