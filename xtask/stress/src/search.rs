//! The search: inputs until one fails. `schedule.rs` says in which order.

mod minimise;
mod time_out;
mod trials;

use std::time::Duration;

use anyhow::Result;
use contest_io::draw::{Drawn, Scale};
use fastrand::Rng;
use fxhash::FxHashSet;
use itertools::Itertools;

use super::ladder::Ladder;
use super::schedule::{Point, Schedule, Step};
use super::shrink::{Check, Format};
use super::{Effort, Failure, Findings, Legality, Subject, Trial, tokens};
use contest_grade::Verdict;

/// Any generator can take a seed below this as an `int`.
const SEEDS: u64 = 1 << 30;
const BATCH: usize = 32;
/// So many small cases come before sizes climb.
const WARM_UP: usize = 4 * BATCH;
/// How many full-size inputs are drawn.
const FULL_SIZE_INPUTS: u64 = 4;
/// A source is dry after so many turns in a row without a new case.
const MOST_BARREN_TURNS: usize = 32;
/// How many batches are generated in the hope of another failure, at most. It stops sooner if so
/// many in a row have had no input of the size that is wanted.
const MOST_BATCHES: usize = 64;
const MOST_EMPTY_BATCHES: usize = 6;
/// A small case that takes longer is suspected of a time-out.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub schedule: Schedule<'a>,
    pub format: Format,
    /// The solution's time limit.
    pub limit: Duration,
    /// No size above it is drawn.
    pub cap: i128,
    pub seed: u64,
}

pub(super) struct Search<'a> {
    subject: &'a dyn Subject,
    plan: Plan<'a>,
    schedule: Schedule<'a>,
    rng: Rng,
    patience: Duration,
    /// The hashes of the inputs that have had their turn.
    seen: FxHashSet<u64>,
    /// The smallest failure that fresh processes have borne out.
    confirmed: Option<Failure>,
    /// A large input that is too slow, and waits to be shrunk.
    large_time_out: Option<String>,
    /// Is told whenever there is news.
    observer: &'a (dyn Fn(&Findings) + Sync),
    pub findings: Findings,
}

/// What one source of inputs has cost and given: the small ones, or the climbing ones.
#[derive(Default)]
struct Account {
    inputs: usize,
    share_used: f64,
    barren_turns: usize,
}

impl Account {
    fn is_dry(&self) -> bool {
        self.barren_turns >= MOST_BARREN_TURNS
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(
        subject: &'a dyn Subject,
        plan: Plan<'a>,
        observer: &'a (dyn Fn(&Findings) + Sync),
    ) -> Self {
        Self {
            subject,
            plan,
            schedule: plan.schedule,
            rng: Rng::with_seed(plan.seed),
            patience: PATIENCE.min(plan.limit),
            seen: FxHashSet::default(),
            confirmed: None,
            large_time_out: None,
            observer,
            findings: Findings::default(),
        }
    }

    /// Searches, or else starts from the given input. After an error too, the best failure is one
    /// that was confirmed.
    pub(super) fn run(&mut self, start: Option<&str>) -> Result<()> {
        let result = match start {
            Some(input) => self.try_inputs(vec![input.to_owned().into()]),
            None => self.search(),
        };
        let result = result.and_then(|()| self.shrink_large_time_out());
        self.findings.best = self.confirmed.take();
        self.findings.out_of_time |= self.findings.best.is_none() && self.schedule.is_over();
        result
    }

    fn search(&mut self) -> Result<()> {
        self.try_own_cases()?;
        let mut ladder = Ladder::new(self.plan.cap, Rng::with_seed(!self.plan.seed));
        let (mut small, mut climbing) = (Account::default(), Account::default());
        let mut has_tried_full_size = false;
        while !self.is_done() {
            let generated = self.findings.cases - self.findings.own_cases;
            let is_warm = generated >= WARM_UP || self.has_reached(Point::CLIMB) && generated > 0;
            let is_late = self.has_reached(Point::FULL_SIZE) && generated > 0;
            let may_climb = !climbing.is_dry() || !ladder.has_topped();
            let is_climbs_turn =
                small.is_dry() || is_warm && climbing.share_used < small.share_used;
            if generated == 0 && small.inputs >= 2 * BATCH {
                // The generators are broken, or the right solution is.
                self.findings.ran_dry = true;
                break;
            } else if is_late && self.large_time_out.is_some() {
                self.shrink_large_time_out()?;
            } else if !has_tried_full_size && (is_late || ladder.has_topped()) {
                has_tried_full_size = true;
                self.try_full_size(ladder.rng.u64(..SEEDS))?;
            } else if may_climb && is_climbs_turn {
                self.take_turn(&mut climbing, |search| search.climb(&mut ladder))?;
            } else if !small.is_dry() {
                self.take_turn(&mut small, Self::try_small)?;
            } else {
                self.findings.ran_dry = true;
                break;
            }
        }
        Ok(())
    }

    /// `turn` says how many inputs it has asked for.
    fn take_turn(
        &mut self,
        account: &mut Account,
        turn: impl FnOnce(&mut Self) -> Result<usize>,
    ) -> Result<()> {
        let (start, cases) = ((self.schedule.clock)(), self.findings.cases);
        let inputs = turn(self)?;
        account.inputs += inputs;
        account.share_used += self.schedule.share_used(start, inputs);
        account.barren_turns =
            if self.findings.cases > cases { 0 } else { account.barren_turns + 1 };
        Ok(())
    }

    fn try_own_cases(&mut self) -> Result<()> {
        let mut own = self.subject.own_inputs(false);
        while !self.is_done() && !self.has_reached(Point::LAST_OWN_CASE) {
            let batch: Vec<_> = own.by_ref().take(BATCH).try_collect()?;
            if batch.is_empty() {
                break;
            }
            self.try_inputs(batch)?;
        }
        self.findings.own_cases = self.findings.cases;
        Ok(())
    }

    fn try_small(&mut self) -> Result<usize> {
        // A short search has to leave room for the larger inputs.
        let count = BATCH.min(self.schedule.cases.div_ceil(4));
        let batch = self.batch(count)?;
        self.try_inputs(batch).map(|()| count)
    }

    fn climb(&mut self, ladder: &mut Ladder) -> Result<usize> {
        let sizes = ladder.rung();
        let mut rung = Vec::new();
        for size in sizes {
            let seed = ladder.rng.u64(..SEEDS);
            rung.extend(self.subject.generate(&[seed], Scale::UpTo(size), &|| false)?);
        }
        let reached = rung.iter().map(|input| input.size).max().flatten();
        let (cases, was_in_time) = (self.findings.cases, self.confirmed.is_none());
        self.try_inputs(rung)?;
        if was_in_time && self.confirmed.is_some() {
            // Larger inputs would only time out too.
            ladder.lower_cap();
        } else {
            ladder.step(reached, self.findings.cases > cases);
        }
        Ok(sizes.len())
    }

    /// The problem's own large inputs, and then drawn ones. A time-out ends it.
    fn try_full_size(&mut self, seed: u64) -> Result<()> {
        let (subject, scale) = (self.subject, Scale::UpTo(self.plan.cap));
        let drawn =
            (seed..seed + FULL_SIZE_INPUTS).map(|seed| subject.generate(&[seed], scale, &|| false));
        let mut inputs = subject.own_inputs(true).chain(drawn.flatten_ok());
        while !self.is_done()
            && self.confirmed.is_none()
            && let Some(input) = inputs.next()
        {
            self.try_inputs(vec![input?])?;
        }
        Ok(())
    }

    /// Small inputs, the smallest first. It is cut short if the generator is slow.
    fn batch(&mut self, count: usize) -> Result<Vec<Drawn>> {
        let seeds = (0..count).map(|_| self.rng.u64(..SEEDS)).collect_vec();
        let end = self.schedule.end_of(Step::BATCH);
        let is_late = || self.schedule.is_past(end);
        let mut inputs = self.subject.generate(&seeds, Scale::Small(self.plan.cap), &is_late)?;
        inputs.sort_by_cached_key(|input| (tokens(&input.text), input.text.len()));
        Ok(inputs)
    }

    /// A time-out does not end the search, as a wrong answer would tell more.
    fn is_done(&self) -> bool {
        let has_failed = self.confirmed.as_ref().is_some_and(|best| best.verdict() != Verdict::Tle);
        has_failed || self.has_reached(Point::END)
    }

    fn has_reached(&self, point: Point) -> bool {
        self.schedule.has_reached(point, self.findings.cases)
    }

    /// Takes a failure that fresh processes have shown.
    fn found(&mut self, failure: Failure) {
        self.confirmed = Some(failure.clone());
        self.show(failure);
    }

    fn show(&mut self, failure: Failure) {
        self.findings.best = Some(failure);
        (self.observer)(&self.findings);
    }

    fn give_up_loop(&mut self) -> bool {
        let is_change = self.subject.give_up_loop();
        self.findings.gave_up_loop |= is_change;
        is_change
    }

    fn quick(&self) -> Effort {
        Effort::Quick(self.patience)
    }
}

/// The shrinker's question: is an input legal, and does it get `verdict` too?
fn fails_alike<'a>(
    subject: &'a dyn Subject,
    is_legal: &'a Legality,
    effort: Effort,
    verdict: Verdict,
) -> impl Fn(&str) -> Result<Check<Failure>> + Sync + 'a {
    move |input| {
        if !is_legal(input)? {
            return Ok(Check::Illegal);
        }
        Ok(match subject.try_out(input, effort)? {
            Trial::Failed(failure) if failure.verdict() == verdict => Check::Fails(*failure),
            Trial::LeftOut => Check::Illegal,
            _ => Check::Passes,
        })
    }
}
