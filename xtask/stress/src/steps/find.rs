//! Inputs until one fails: the problem's own, and then small ones in turn with sizes that climb.

use std::mem;
use std::time::Duration;

use anyhow::Result;
use contest_grade::Verdict;
use contest_io::draw::{Drawn, Scale};
use contest_run::workers;
use fastrand::Rng;
use fxhash::FxHashSet;
use itertools::Itertools;

use super::confirm::confirm;
use super::sizes::Sizes;
use crate::budget::Budget;
use crate::search::{BATCH, News, SEEDS, Search};
use crate::trial::{Failure, Mode, Trial, is_large};

/// So many small cases come before sizes climb.
const WARM_UP: usize = 4 * BATCH;
const FULL_SIZE_INPUTS: u64 = 4;
/// Inputs of one kind are exhausted after so many turns in a row without a new case.
const MOST_EMPTY_TURNS: usize = 32;
/// The share of the run in which a draft's inputs keep all that the samples share.
const LOOSEN_AT: f64 = 0.6;
/// One pass in so many is run again afresh, to see what the loop might hide.
const SPOT_CHECK_EVERY: usize = 128;
/// After a time-out, another failure is looked for so long, and for half of the time limit.
const TIME_AFTER_TIME_OUT: Duration = Duration::from_millis(500);

/// A confirmed failure, which is also left in the findings.
pub(super) fn find(search: &mut Search) -> Result<Option<Failure>> {
    let mut finder = Finder::new(search);
    if let Some(input) = finder.search.plan.start {
        finder.try_inputs(vec![input.to_owned().into()])?;
    } else {
        finder.try_own_cases()?;
        finder.try_generated()?;
        finder.try_postponed()?;
    }
    let suspect = finder.suspect;
    search.findings.best = search.findings.best.take().or(suspect);
    search.findings.out_of_time = search.plan.budget.is_over();
    Ok(search.findings.best.clone())
}

struct Finder<'s, 'a> {
    search: &'s mut Search<'a>,
    budget: Budget<'a>,
    /// The hashes of the inputs that have been tried.
    seen: FxHashSet<u64>,
    /// How many inputs had been tried before.
    repeats: usize,
    /// The first doubtful failure. It is reported only if no other is found.
    suspect: Option<Failure>,
    is_on_own_cases: bool,
    /// Own cases that are slow wait for the large ones. A run to the limit is costly, and better
    /// spent on a small generated input.
    postponed: Vec<Drawn>,
}

/// What the small inputs, or the climbing ones, have cost and given.
#[derive(Default)]
struct Turns {
    inputs: usize,
    share_used: f64,
    empty_in_a_row: usize,
}

impl Turns {
    fn are_exhausted(&self) -> bool {
        self.empty_in_a_row >= MOST_EMPTY_TURNS
    }
}

impl<'s, 'a> Finder<'s, 'a> {
    fn new(search: &'s mut Search<'a>) -> Self {
        let (budget, seen) = (search.plan.budget, FxHashSet::default());
        Self {
            search,
            budget,
            seen,
            repeats: 0,
            suspect: None,
            is_on_own_cases: false,
            postponed: Vec::new(),
        }
    }

    /// All of them, or else half of the cases that were asked for.
    fn try_own_cases(&mut self) -> Result<()> {
        self.is_on_own_cases = true;
        for batch in &self.search.source.own(false).chunks(BATCH) {
            if self.is_done() || self.cases() >= self.budget.cases.div_ceil(2) {
                break;
            }
            self.try_inputs(batch.try_collect()?)?;
        }
        self.is_on_own_cases = false;
        self.search.findings.own_cases = self.cases();
        Ok(())
    }

    /// Small and climbing inputs get equal shares. After a time-out, only small ones are of use.
    fn try_generated(&mut self) -> Result<()> {
        let plan = self.search.plan;
        let mut sizes = Sizes::new(plan.max_size, Rng::with_seed(!plan.seed));
        let (mut small, mut climbing) = (Turns::default(), Turns::default());
        let mut has_tried_full_size = false;
        while !self.is_done() {
            let generated = self.search.findings.generated_cases();
            // Inputs that only repeat the samples are no sign of that.
            let are_helpers_broken = generated == 0 && small.inputs >= 2 * BATCH + self.repeats;
            let is_past = |share| generated > 0 && self.progress() >= share;
            let may_grow = !self.has_failed() && !are_helpers_broken;
            let wants_full_size = is_past(1.0 / 3.0) || sizes.has_climbed();
            let can_climb = !climbing.are_exhausted() || !sizes.has_climbed();
            let is_warm = generated >= WARM_UP || is_past(0.1);
            let wants_climb =
                small.are_exhausted() || is_warm && climbing.share_used < small.share_used;
            let is_all_tried = small.are_exhausted() && !can_climb;
            let may_loosen =
                may_grow && has_tried_full_size && (is_all_tried || is_past(LOOSEN_AT));

            if may_loosen && self.search.source.loosen() {
                (small.empty_in_a_row, climbing.empty_in_a_row) = (0, 0);
            } else if may_grow && wants_full_size && !has_tried_full_size {
                has_tried_full_size = true;
                self.try_postponed()?;
                self.try_full_size(sizes.rng.u64(..SEEDS))?;
            } else if may_grow && wants_climb && can_climb {
                self.take_turn(&mut climbing, |finder| finder.climb(&mut sizes))?;
            } else if !small.are_exhausted() && !are_helpers_broken {
                self.take_turn(&mut small, Self::try_small)?;
            } else {
                self.search.findings.is_exhausted = true;
                break;
            }
        }
        Ok(())
    }

    /// `turn` says how many inputs it has asked for.
    fn take_turn(
        &mut self,
        turns: &mut Turns,
        turn: impl FnOnce(&mut Self) -> Result<usize>,
    ) -> Result<()> {
        let (start, cases) = ((self.budget.clock)(), self.cases());
        let inputs = turn(self)?;
        turns.inputs += inputs;
        turns.share_used += self.budget.share_used(start, inputs);
        turns.empty_in_a_row = if self.cases() > cases { 0 } else { turns.empty_in_a_row + 1 };
        Ok(())
    }

    fn try_small(&mut self) -> Result<usize> {
        // A short search has to leave room for the larger inputs.
        let count = BATCH.min(self.budget.cases.div_ceil(4));
        let inputs = self.search.small_inputs(count, Scale::MAX)?;
        self.try_inputs(inputs).map(|()| count)
    }

    fn climb(&mut self, sizes: &mut Sizes) -> Result<usize> {
        let wanted = sizes.current();
        let mut inputs = Vec::new();
        for size in wanted {
            let seed = sizes.rng.u64(..SEEDS);
            inputs.extend(self.search.source.generate(&[seed], Scale::UpTo(size), &|| false)?);
        }
        let largest = inputs.iter().filter_map(|input| input.size).max();
        let cases = self.cases();
        self.try_inputs(inputs)?;
        sizes.advance(largest, self.cases() > cases);
        Ok(wanted.len())
    }

    /// Even past the deadline, as no pass may skip a case that is known to be slow.
    fn try_postponed(&mut self) -> Result<()> {
        for input in mem::take(&mut self.postponed) {
            if !self.has_failed() {
                self.record(&input, self.search.run_quickly(&input.text)?)?;
            }
        }
        Ok(())
    }

    /// The problem's own large inputs, and then drawn ones.
    fn try_full_size(&mut self, seed: u64) -> Result<()> {
        let (source, scale) = (self.search.source, Scale::UpTo(self.search.plan.max_size));
        let seeds = seed..seed + FULL_SIZE_INPUTS;
        let drawn = seeds.map(|seed| source.generate(&[seed], scale, &|| false));
        let mut inputs = source.own(true).chain(drawn.flatten_ok());
        while !self.is_done()
            && !self.has_failed()
            && let Some(input) = inputs.next()
        {
            self.try_inputs(vec![input?])?;
        }
        Ok(())
    }

    /// Runs those that are new, until the search is done.
    fn try_inputs(&mut self, mut inputs: Vec<Drawn>) -> Result<()> {
        let count = inputs.len();
        inputs.retain(|input| self.seen.insert(fxhash::hash64(&input.text)));
        self.repeats += count - inputs.len();
        inputs.truncate(self.budget.cases.saturating_sub(self.cases()));
        let texts = inputs.iter().map(|input| input.text.as_str()).collect_vec();
        let is_batch = texts.len() > 1 && !texts.iter().any(|text| is_large(text));
        let have_passed = is_batch && self.search.subject.passes_batch(&texts)?;

        let mut next = 0;
        while next < inputs.len() && !self.is_done() {
            let run = |index| self.run(texts[next + index], self.cases() + index, have_passed);
            let is_last =
                |trial: &Trial| matches!(trial, Trial::Failed(_)) || self.budget.is_over();
            for trial in workers::until(inputs.len() - next, run, is_last)? {
                self.record(&inputs[next], trial)?;
                next += 1;
            }
        }
        if !self.has_failed() {
            (self.search.tell)(News::Cases(self.cases()));
        }
        Ok(())
    }

    /// A large input runs afresh, as a loop's figures for time and memory mean little.
    fn run(&self, input: &str, number: usize, has_passed: bool) -> Result<Trial> {
        let afresh = || self.search.subject.run(input, Mode::Afresh);
        if is_large(input) {
            return afresh();
        }
        let trial = if has_passed {
            Trial::Passed(Duration::ZERO)
        } else {
            self.search.run_quickly(input)?
        };
        // A short search gets a few as well.
        let is_spot_check = number < 2 || number % SPOT_CHECK_EVERY == BATCH / 2;
        if is_spot_check && matches!(trial, Trial::Passed(_)) { afresh() } else { Ok(trial) }
    }

    /// Counts a trial, and keeps its failure if that stands.
    fn record(&mut self, input: &Drawn, trial: Trial) -> Result<()> {
        if self.is_on_own_cases && trial.has_verdict(Verdict::Tle) {
            self.postponed.push(input.clone());
            return Ok(());
        }
        // One time-out is proof enough, and a large input has run afresh already.
        let is_settled = self.has_failed() || is_large(&input.text);
        let trial = match trial {
            Trial::Failed(ref failure) if failure.is_doubtful() && self.suspect.is_some() => trial,
            Trial::Failed(failure) if !(failure.is_time_out() && is_settled) => {
                confirm(self.search, *failure)?
            }
            trial => trial,
        };
        self.search.findings.count(input, &trial);
        match trial {
            Trial::Failed(failure) if failure.is_doubtful() && self.suspect.is_some() => {}
            Trial::Failed(failure) if failure.is_doubtful() => {
                self.suspect = Some(*failure);
                self.budget = self.budget.part(3);
            }
            Trial::Failed(failure) if failure.is_time_out() && self.has_failed() => {
                self.search.slow.push(*failure);
            }
            Trial::Failed(failure) => {
                (self.search.tell)(News::Failure(&failure));
                self.search.findings.best = Some(*failure);
                // Any other failure would tell more than a time-out, so the search goes on a while.
                let time = TIME_AFTER_TIME_OUT + self.search.plan.time_limit / 2;
                self.budget = self.budget.part(3).within(time);
            }
            _ => {}
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        let best = self.search.findings.best.as_ref();
        best.is_some_and(|best| !best.is_time_out()) || self.progress() >= 1.0
    }

    fn has_failed(&self) -> bool {
        self.search.findings.best.is_some()
    }

    /// From 0 to 1.
    fn progress(&self) -> f64 {
        self.budget.share_used(Duration::ZERO, self.cases())
    }

    fn cases(&self) -> usize {
        self.search.findings.cases
    }
}
