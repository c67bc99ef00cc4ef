//! Most cases run in a loop, and for a short time. Only fresh processes are believed.

use anyhow::Result;

use crate::search::Search;
use crate::trial::{Failure, Mode, Trial};

/// Asks fresh processes: first of the right solution, and then of the one on trial.
pub(super) fn confirm(search: &mut Search, failure: Failure) -> Result<Trial> {
    if failure.is_time_out() {
        return run_to_the_limit(search, &failure.input);
    }
    let failure = match search.subject.confirm_answer(failure)? {
        Trial::Failed(failure) => failure,
        cleared => return Ok(cleared),
    };
    let afresh = search.subject.run(&failure.input, Mode::Afresh)?;
    if let Trial::Failed(again) = &afresh {
        let is_other = again.outcome.run.output != failure.outcome.run.output;
        search.findings.varies = is_other && search.subject.varies(again)?;
    }
    if matches!(afresh, Trial::Failed(_) | Trial::LeftOut) || search.give_up_loop() {
        return Ok(afresh);
    }
    // Without a loop to blame, the solution is right only some of the time.
    search.findings.varies = true;
    Ok(Trial::Failed(failure))
}

/// Keeps the first of `candidates` that stands. Says no if a loop has misled the shrinker.
pub(super) fn confirm_smallest(search: &mut Search, candidates: Vec<Failure>) -> Result<bool> {
    let Some(smallest) = candidates.first() else { return Ok(true) };
    let are_time_outs = smallest.is_time_out();
    // Each run to the limit is costly, so the larger time-outs get little time.
    let budget = search.plan.budget.within(3 * search.plan.time_limit / 2);
    for candidate in candidates {
        if let Trial::Failed(failure) = confirm(search, candidate)? {
            search.findings.best = Some(*failure);
            return Ok(true);
        }
        search.findings.is_smallest = false;
        if budget.is_over() {
            search.findings.out_of_time |= search.plan.budget.is_over();
            break;
        }
    }
    search.findings.is_shrunk = false;
    Ok(are_time_outs)
}

/// Even past the deadline, as nothing else proves a time-out.
fn run_to_the_limit(search: &mut Search, input: &str) -> Result<Trial> {
    let trial = search.subject.run(input, Mode::Afresh)?;
    if !matches!(trial, Trial::Failed(_)) {
        search.raise_timeout(2 * search.timeout);
    }
    Ok(trial)
}
