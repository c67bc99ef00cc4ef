//! From the first failure to the smallest, by quick runs: of its edits, and of new inputs.

use std::mem;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use contest_grade::Verdict;
use contest_io::draw::Scale;
use contest_run::workers;
use fxhash::FxHashSet;
use itertools::Itertools;

use crate::search::{BATCH, Legality, News, SLOW, Search, Subject};
use crate::shrink::{Check, Questions, Shrinker, measure, tokens};
use crate::trial::{Failure, Mode, Trial, is_large};

/// An input of middling size may be stuck, where a larger failure would shrink further.
const MIDDLING_TOKENS: Range<usize> = 28..200;
const MOST_RUNS_WITHOUT_GAIN: usize = 1000;
/// No other failure is looked for after so many batches in a row without a new input.
const MOST_EMPTY_BATCHES: usize = 3;
/// A time-out is shrunk for so long, and for half of the time limit.
const TIME_FOR_SLOW_INPUTS: Duration = Duration::from_millis(1500);

/// Smaller failures that are yet to be confirmed, the smallest first.
pub(super) fn shrink(search: &mut Search, first: &Failure) -> Result<Vec<Failure>> {
    if first.is_time_out() {
        return slow_inputs(search, first);
    }
    search.raise_timeout(3 * first.outcome.run.cpu);
    if !search.run_quickly(&first.input)?.has_verdict(first.verdict()) {
        search.give_up_loop();
    }
    let mut best = first.clone();
    if let Some(is_legal) = search.source.legality(&first.input)? {
        search.findings.is_shrunk = true;
        shrink_with_restarts(search, &is_legal, &mut best)?;
    } else {
        loop {
            let size = tokens(&best.input);
            let enough = search.findings.cases + runs_without_gain(size);
            let Some(smaller) = another_failure(search, best.verdict(), size, enough)? else {
                break;
            };
            keep_if_smaller(search, &mut best, smaller);
        }
    }
    search.findings.out_of_time = search.plan.budget.is_over();
    Ok(Vec::from_iter((best.input != first.input).then_some(best)))
}

/// There is time for few runs to the limit, so this follows inputs that are merely slow, and gives
/// one of each size. Cutting an input only gets to where it is barely slow, while a generated one
/// that is slow though small has mostly exploded. So those that the search has met come too.
fn slow_inputs(search: &mut Search, first: &Failure) -> Result<Vec<Failure>> {
    let mut slow = mem::take(&mut search.slow);
    slow.retain(|failure| tokens(&failure.input) < tokens(&first.input));
    if let Some(is_legal) = search.source.legality(&first.input)? {
        let smallest = slow.iter().min_by_key(|failure| tokens(&failure.input));
        let start = smallest.unwrap_or(first).input.clone();
        let mode = Mode::Quick((SLOW / 3).min(search.plan.time_limit));
        let check = fails_alike(search.subject, &is_legal, mode, Verdict::Tle);
        let share = search.plan.budget.part(2);
        let budget = share.within(TIME_FOR_SLOW_INPUTS + search.plan.time_limit / 2);
        let (outline, go_on) = (|input: &str| search.source.outline(input), || !budget.is_over());
        let ask = Questions { outline: &outline, check: &check, go_on: &go_on };
        let mut shrinker = Shrinker::new(ask, search.rng.fork());
        shrinker.shrink(&start, &mut |failure| slow.push(failure))?;
        search.findings.is_shrunk = !slow.is_empty();
        search.findings.is_smallest = !budget.is_over() && !shrinker.has_skipped;
        search.findings.out_of_time = share.is_over();
    }
    // Of those with equally many tokens, the latest has the plainest values.
    let by_size = slow.into_iter().rev().sorted_by_cached_key(|failure| tokens(&failure.input));
    Ok(by_size.dedup_by(|a, b| tokens(&a.input) == tokens(&b.input)).collect())
}

/// Where no edit helps any more, it starts again from another failure.
fn shrink_with_restarts(
    search: &mut Search,
    is_legal: &Legality,
    best: &mut Failure,
) -> Result<()> {
    let (verdict, budget) = (best.verdict(), search.plan.budget);
    let check = fails_alike(search.subject, is_legal, Mode::Quick(search.timeout), verdict);
    let source = search.source;
    let (outline, go_on) = (|input: &str| source.outline(input), || !budget.is_over());
    let ask = Questions { outline: &outline, check: &check, go_on: &go_on };
    let mut shrinker = Shrinker::new(ask, search.rng.fork());
    let for_restarts = budget.part(2);
    let (mut least, mut enough, mut has_restarted) = (usize::MAX, 0, false);
    let mut is_stuck = false;
    let mut next = Some(best.clone());
    while let Some(start) = next {
        keep_if_smaller(search, best, start.clone());
        let keep = &mut |failure| keep_if_smaller(search, best, failure);
        // Many plain descents find the least more often than a few that wander.
        let result = match has_restarted {
            false => shrinker.shrink(&start.input, keep),
            true => shrinker.descend(start.input, keep).map(drop),
        };
        search.findings.cases += mem::take(&mut shrinker.cases);
        result?;
        let size = tokens(&best.input);
        if size < least {
            (least, enough) = (size, search.findings.cases + runs_without_gain(size));
        }
        let is_middling = MIDDLING_TOKENS.contains(&size) && !for_restarts.is_over();
        has_restarted |= is_middling;
        let cases = search.findings.cases;
        next = another_failure(search, verdict, if is_middling { 4 * size } else { size }, enough)?;
        // Other inputs are legal, though no cut is: a rule such as `sum(A) = K` is in the way.
        is_stuck = shrinker.is_at_floor && search.findings.cases > cases;
    }
    search.findings.is_smallest = !budget.is_over() && !shrinker.has_skipped && !is_stuck;
    Ok(())
}

/// How many runs may bring no fewer `tokens`. The less there is to read, the less there is to gain.
fn runs_without_gain(tokens: usize) -> usize {
    (tokens.saturating_pow(4) / 100).min(MOST_RUNS_WITHOUT_GAIN)
}

/// A generated input of fewer than `size` tokens that gets `verdict` too, before `enough` cases.
fn another_failure(
    search: &mut Search,
    verdict: Verdict,
    size: usize,
    enough: usize,
) -> Result<Option<Failure>> {
    let budget = search.plan.budget.part(5);
    let mut seen = FxHashSet::default();
    let (mut empty_batches, mut fitted) = (0, None);
    while empty_batches < MOST_EMPTY_BATCHES && search.findings.cases < enough && !budget.is_over()
    {
        // Sizes far above those that have fitted would mostly be drawn in vain.
        let max_size = fitted.map_or(Scale::MAX, |size: i128| size.saturating_add(1 + size / 4));
        let mut inputs = search.small_inputs(BATCH, max_size)?;
        inputs.retain(|new| tokens(&new.text) < size);
        fitted = inputs.iter().map(|input| input.size).fold(fitted, Option::max);
        inputs.retain(|new| seen.insert(fxhash::hash64(&new.text)));
        inputs.truncate(enough - search.findings.cases);
        empty_batches = if inputs.is_empty() { empty_batches + 1 } else { 0 };
        let run = |index: usize| search.run_quickly(&inputs[index].text);
        let is_last = |trial: &Trial| trial.has_verdict(verdict) || search.plan.budget.is_over();
        for trial in workers::until(inputs.len(), run, is_last)? {
            search.findings.cases += usize::from(trial.is_graded());
            if let (true, Trial::Failed(failure)) = (trial.has_verdict(verdict), trial) {
                return Ok(Some(*failure));
            }
        }
    }
    Ok(None)
}

fn keep_if_smaller(search: &mut Search, best: &mut Failure, failure: Failure) {
    if measure(&failure.input) >= measure(&best.input) {
        return;
    }
    // Only a confirmed failure outlasts Ctrl-C, so a large input is confirmed at each halving.
    let is_halved =
        |old: &Failure| is_large(&old.input) && failure.input.len() <= old.input.len() / 2;
    if search.findings.best.as_ref().is_some_and(is_halved)
        && let Ok(Trial::Failed(confirmed)) = search.subject.run(&failure.input, Mode::Afresh)
    {
        search.findings.best = Some(*confirmed);
    }
    (search.tell)(News::Failure(&failure));
    *best = failure;
}

/// The shrinker's question: is an input legal, and does it get `verdict` too?
fn fails_alike<'a>(
    subject: &'a dyn Subject,
    is_legal: &'a Legality,
    mode: Mode,
    verdict: Verdict,
) -> impl Fn(&str) -> Result<Check<Failure>> + Sync + 'a {
    move |input| {
        if !is_legal(input)? {
            return Ok(Check::Illegal);
        }
        Ok(match subject.run(input, mode)? {
            Trial::Failed(failure) if failure.verdict() == verdict => Check::Fails(*failure),
            Trial::LeftOut => Check::Illegal,
            _ => Check::Passes,
        })
    }
}
