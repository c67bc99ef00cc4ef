//! The real subject: a solution and a problem's helpers, as processes.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{Effort, Failure, Subject, Trial, Validator, tokens};
use crate::grade::{Grader, Solution, Verdict, first_difference, lines};
use crate::language::Function;
use crate::problem::{Case, Fault, Helper};
use crate::process::Bounds;
use crate::text;

/// How many inputs each generator of full-size inputs is asked for.
const LARGE_INPUTS: u64 = 4;
/// An input of more tokens may be beyond a brute force, and still shows a crash or a time-out.
const MANY_TOKENS: usize = 1000;
/// A brute force that stalls so often on sizes beyond those it has answered is seldom given more.
const MOST_STALLS: usize = 4;
const RETRY_ONE_IN: usize = 29;
const FIRST_ANSWER: Duration = Duration::from_secs(10);
const LEAST_PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct Helpers {
    pub right: Helper,
    pub generators: Vec<Helper>,
    large_generators: Vec<Helper>,
    fixed_generators: Vec<Helper>,
    pub validators: Vec<Helper>,
    /// The function whose arguments an input must be.
    function: Option<Function>,
    /// For each helper that has failed: how often, and its first fault.
    faults: Mutex<BTreeMap<String, (usize, Fault)>>,
    /// How many of the solution's outputs the checker has failed on.
    ungraded: AtomicUsize,
    /// How long the right solution took over its first answer.
    usual_time: OnceLock<Duration>,
    /// The fewest tokens, of [`MANY_TOKENS`] or more, that it was too slow for.
    beyond_reach: AtomicUsize,
    /// The most tokens that it has answered, and how often since it was too slow for more.
    largest_answered: AtomicUsize,
    stalls: AtomicUsize,
}

enum Answer {
    Given(String),
    /// The input is too large for the right solution.
    Unknown,
    Refused,
}

impl Helpers {
    /// The generators are those of small, of large and of fixed inputs.
    pub(crate) fn new(
        right: Helper,
        [generators, large_generators, fixed_generators]: [Vec<Helper>; 3],
        validators: Vec<Helper>,
        function: Option<Function>,
    ) -> Self {
        Self {
            right,
            generators,
            large_generators,
            fixed_generators,
            validators,
            function,
            faults: Mutex::default(),
            ungraded: 0.into(),
            usual_time: OnceLock::new(),
            beyond_reach: usize::MAX.into(),
            largest_answered: 0.into(),
            stalls: 0.into(),
        }
    }

    /// Refuses a right solution that gets a sample wrong, as it would accuse a right one.
    pub(crate) fn check_right(&self, grader: &Grader, samples: &[Case]) -> Result<()> {
        for Case { name, input, expected, .. } in samples {
            let run = self.right.run(&[], input, Bounds::generous(self.patience(grader, input)))?;
            let Some(expected) = expected.as_deref().filter(|_| run.succeeded()) else { break };
            self.usual_time.get_or_init(|| run.cpu);
            if let Some(why) = grader.mistake(input, expected, &run.output)? {
                let line = first_difference(expected, &run.output).unwrap_or(0);
                let [got, expected] = [&run.output, expected.as_bytes()]
                    .map(|all| text::excerpt(lines(all).nth(line).unwrap_or_default(), 0, 1));
                let deed = format!(
                    "is no right solution: on {name} it gives `{got}`, not `{expected}`, in line {}\n{why}",
                    line + 1
                );
                bail!(self.right.blame(deed.trim_end()));
            }
        }
        Ok(())
    }

    /// A few cases with their answers, to tell a solution's style by.
    pub(crate) fn probes(&self, grader: &Grader) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for seed in 1..=6 {
            let Some(input) = self.generate(seed)? else { continue };
            if let Answer::Given(answer) = self.answer(grader, &input)? {
                cases.push(Case {
                    name: String::new(),
                    path: "".into(),
                    input,
                    expected: Some(answer),
                });
            }
        }
        Ok(cases)
    }

    /// What the validator has against an input.
    pub(crate) fn objection(&self, input: &str) -> Result<Option<String>> {
        if let Some(Err(error)) = self.function.as_ref().map(|function| function.arguments(input)) {
            return Ok(Some(format!("{error:#}")));
        }
        self.validators.first().map_or(Ok(None), |validator| validator.objection(input))
    }

    /// How many inputs were lost to the helpers' faults.
    pub(crate) fn left_out(&self) -> usize {
        self.faults.lock().expect("no holder panics").values().map(|(count, _)| count).sum()
    }

    pub(crate) fn ungraded(&self) -> usize {
        self.ungraded.load(Relaxed)
    }

    /// One sentence for each helper that has failed.
    pub(crate) fn complaints(&self) -> Vec<String> {
        let faults = self.faults.lock().expect("no holder panics");
        let sentence = |(count, fault): &(usize, Fault)| {
            format!(
                "{} left out, as {fault}",
                match count {
                    1 => "1 input was".into(),
                    _ => format!("{count} inputs were"),
                }
            )
        };
        faults.values().map(sentence).collect()
    }

    fn generate(&self, seed: u64) -> Result<Option<String>> {
        let Some(turn) = seed.checked_rem(self.generators.len() as u64) else { return Ok(None) };
        self.legal_input(&self.generators[turn as usize], &[&seed.to_string()])
    }

    fn legal_input(&self, generator: &Helper, arguments: &[&str]) -> Result<Option<String>> {
        let attempt = || {
            let input = generator.generate(arguments)?;
            if let Some(objection) = self.objection(&input)? {
                let seed = arguments.iter().map(|seed| format!(" from seed {seed}")).join("");
                let judge = self.validators.first().map_or("the judge", |v| &v.title);
                bail!(
                    generator
                        .blame(&format!("made an input{seed} that {judge} refuses: {objection}"))
                );
            }
            Ok(input)
        };
        self.unless_faulty(attempt())
    }

    fn answer(&self, grader: &Grader, input: &str) -> Result<Answer> {
        let size = tokens(input);
        if size >= self.beyond_reach.load(Relaxed) {
            return Ok(Answer::Unknown);
        }
        let is_record = size > self.largest_answered.load(Relaxed);
        let has_stalled =
            is_record && size < MANY_TOKENS && self.stalls.load(Relaxed) >= MOST_STALLS;
        if has_stalled && !fxhash::hash(input).is_multiple_of(RETRY_ONE_IN) {
            self.note(self.right.blame("is too slow"));
            return Ok(Answer::Refused);
        }
        let run = self.right.run(&[], input, Bounds::generous(self.patience(grader, input)))?;
        if is_record && run.stop.is_some() {
            self.stalls.fetch_add(1, Relaxed);
        }
        if run.succeeded() {
            if self.largest_answered.fetch_max(size, Relaxed) < size {
                self.stalls.store(0, Relaxed);
            }
            self.usual_time.get_or_init(|| run.cpu);
            return Ok(Answer::Given(String::from_utf8_lossy(&run.output).into_owned()));
        }
        // Status 1 is how a solution says that an input has no answer.
        if size >= MANY_TOKENS && run.code() != Some(1) {
            self.beyond_reach.fetch_min(MANY_TOKENS.max(size / 8), Relaxed);
            return Ok(Answer::Unknown);
        }
        self.note(self.right.fault(&run));
        Ok(Answer::Refused)
    }

    /// How long to wait for the right solution. A brute force must not use up the whole run.
    fn patience(&self, grader: &Grader, input: &str) -> Duration {
        match self.usual_time.get() {
            None => FIRST_ANSWER.min(2 * grader.limits.time).max(Duration::from_secs(2)),
            Some(usual) if tokens(input) >= MANY_TOKENS => Duration::from_secs(2) + 4 * *usual,
            Some(usual) => LEAST_PATIENCE + 4 * *usual,
        }
    }

    /// Turns a helper's fault into a note.
    fn unless_faulty<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result.map_err(anyhow::Error::downcast::<Fault>) {
            Ok(value) => Ok(Some(value)),
            Err(Ok(fault)) => {
                self.note(fault);
                Ok(None)
            }
            Err(Err(error)) => Err(error),
        }
    }

    fn note(&self, fault: Fault) {
        let mut faults = self.faults.lock().expect("no holder panics");
        faults.entry(fault.helper.clone()).or_insert((0, fault)).0 += 1;
    }
}

pub(crate) struct Programs<'a> {
    pub solution: &'a Solution,
    pub grader: &'a Grader,
    pub helpers: &'a Helpers,
}

impl Subject for Programs<'_> {
    fn generate(&self, seed: u64) -> Result<Option<String>> {
        self.helpers.generate(seed)
    }

    fn generate_large(&self, seed: u64) -> Result<Vec<String>> {
        let Helpers { large_generators, fixed_generators, .. } = self.helpers;
        let fixed =
            fixed_generators.iter().map(|generator| self.helpers.legal_input(generator, &[]));
        let seeded = large_generators.iter().cartesian_product(seed..seed + LARGE_INPUTS);
        let seeded = seeded
            .map(|(generator, seed)| self.helpers.legal_input(generator, &[&seed.to_string()]));
        fixed.chain(seeded).flatten_ok().collect()
    }

    fn validator(&self, start: &str) -> Result<Option<Validator<'_>>> {
        let helpers = self.helpers;
        let Some((_, guessers)) = helpers.validators.split_first() else { return Ok(None) };
        let mut fitting = Vec::new();
        for guesser in guessers {
            fitting.extend(guesser.objection(start)?.is_none().then_some(guesser));
        }
        let accepts = move |input: &str| {
            let objections = fitting.iter().map(|guesser| guesser.objection(input));
            let mut objections =
                [helpers.objection(input)].into_iter().chain(objections).flatten_ok();
            objections.next().transpose().map(|first| first.is_none())
        };
        Ok(Some(Box::new(move |input| Ok(helpers.unless_faulty(accepts(input))? == Some(true)))))
    }

    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial> {
        let expected = match self.helpers.answer(self.grader, input)? {
            Answer::Given(answer) => Some(answer),
            Answer::Unknown => None,
            Answer::Refused => return Ok(Trial::Unanswered),
        };
        let program = &self.solution.program;
        let bounds =
            Bounds { cpu: self.grader.limits.time, ..self.grader.bounds(expected.as_deref()) };
        let run = match effort {
            Effort::Quick(cpu) => program.run_quickly(&[], input, Bounds { cpu, ..bounds })?,
            Effort::Afresh => program.run(&[], input, bounds)?,
        };
        let outcome = self.solution.grade(self.grader, run, input, expected.as_deref());
        Ok(match self.helpers.unless_faulty(outcome)? {
            None => {
                self.helpers.ungraded.fetch_add(1, Relaxed);
                Trial::Unanswered
            }
            Some(outcome) if outcome.verdict != Verdict::Ac => {
                Trial::Failed(Box::new(Failure { input: input.into(), expected, outcome }))
            }
            Some(_) if expected.is_none() => Trial::Unanswered,
            Some(_) => Trial::Passed,
        })
    }

    fn give_up_loop(&self) -> bool {
        let looped = self.solution.program.loops();
        self.solution.program.give_up_loop();
        looped
    }
}
