//! A problem's folder, and one solution on one case: the verdict, and what can be said about it.

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

mod cases;
mod cause;
mod checker;
pub mod cli;
mod compare;
mod difference;
mod hints;
mod interactor;
mod judgement;
mod likeness;
mod output;
mod own;
pub mod problem;
mod solution;
mod style;
mod verdict;
mod witness;
pub mod workspace;

use std::time::Duration;

use anyhow::Result;
use contest_run::language::{Language, Program};
use contest_run::process::{self, Bounds, Run, Stop};
use itertools::Itertools;

use crate::problem::{Case, Limits, Problem, Right};
pub use cases::Cases;
pub use cause::Cause;
use checker::Checker;
use compare::Comparison;
pub use judgement::Judgement;
pub use likeness::known_mistake;
pub use output::{first_difference, garbled, lines};
pub use own::name_overflow;
pub use own::{Stage, judge_solver};
pub use solution::Solution;
pub use verdict::Verdict;
pub use witness::Witness;

pub const VARIES: &str = "the solution's output varies from run to run on this input";
const ONLY_CASE: &str = "it differs only in letter case; if the site takes either, set \
                         `ignore_case = true` in problem.toml";
const OUTPUT_MB: usize = 16;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong, where the verdict does not say it all.
    pub detail: Option<String>,
    pub hint: Option<String>,
    /// It is looked for only in a failure that is shown.
    pub cause: Option<Cause>,
    pub run: Run,
}

impl Outcome {
    pub fn new(verdict: Verdict, detail: Option<String>, run: Run) -> Self {
        Self { verdict, detail, hint: None, cause: None, run }
    }

    fn add_hint(&mut self, hint: &str) {
        self.hint = Some(self.hint.take().map_or(hint.into(), |first| first + "\n" + hint));
    }
}

pub struct Grader {
    pub limits: Limits,
    comparison: Comparison,
    has_several_answers: bool,
    checker: Option<Checker>,
    interactor: Option<Checker>,
}

impl Grader {
    pub fn new(problem: &Problem, limits: Limits) -> Result<Self> {
        let settings = &problem.settings;
        let comparison = settings.comparison();
        let checker = problem.checker()?.map(|helper| Checker::new(helper, false));
        let interactor = problem.interactor()?.map(|helper| Checker::new(helper, true));
        Ok(Self {
            limits,
            comparison,
            has_several_answers: settings.has_several_answers(),
            checker,
            interactor,
        })
    }

    /// The limits and the comparison that are in force.
    pub fn rules(&self) -> String {
        let is_used = !self.has_referee();
        let comparison = self.comparison.rules().filter(|_| is_used).join(", ");
        format!("{}; {comparison}", self.limits).trim_end_matches("; ").into()
    }

    /// Whether an output that differs from the answer may be right too.
    pub fn lacks_checker(&self) -> bool {
        self.has_several_answers && !self.has_checker()
    }

    /// A slow program may run somewhat over, so that the judge can say whether it was right.
    pub fn bounds(&self, expected: Option<&str>) -> Bounds {
        let time = self.limits.time;
        let expected = expected.or(self.interactor().map(|_| ""));
        Bounds {
            cpu: time + (2 * time).min(Duration::from_secs(3)),
            memory_kib: Some(self.memory_kib()),
            output_bytes: (OUTPUT_MB << 20).max(2 * expected.map_or(128 << 20, str::len)),
        }
    }

    /// Runs a solution in a fresh process, and gives it the case in the way that the problem does.
    pub fn run(&self, program: &Program, input: &str, bounds: Bounds) -> Result<Run> {
        self.run_on_case(program, input, None, bounds)
    }

    /// Likewise, and an interactor gets the `answer`.
    fn run_on_case(
        &self,
        program: &Program,
        input: &str,
        answer: Option<&str>,
        bounds: Bounds,
    ) -> Result<Run> {
        match &self.interactor {
            Some(interactor) => {
                interactor::converse(interactor, program, input, answer.unwrap_or_default(), bounds)
            }
            None => program.run(&[], input, bounds),
        }
    }

    /// Runs `program` afresh, and grades it.
    pub fn judge(&self, program: &Program, input: &str, expected: Option<&str>) -> Result<Outcome> {
        let run = self.run_on_case(program, input, expected, self.bounds(expected))?;
        self.grade(program.language.as_ref(), run, input, expected)
    }

    /// Without `expected`, any output is right.
    pub fn grade(
        &self,
        language: Option<&Language>,
        run: Run,
        input: &str,
        expected: Option<&str>,
    ) -> Result<Outcome> {
        let outcome = |verdict, detail, run| Ok(Outcome::new(verdict, detail, run));
        let rejection = self.rejection(&run, input, expected.unwrap_or_default())?;
        // What became of it after that does not count.
        if rejection.is_some() && run.cpu <= self.limits.time {
            return outcome(Verdict::Wa, rejection, run);
        }
        if let Some((verdict, detail)) = self.ran_out(language, &run) {
            return outcome(verdict, Some(detail), run);
        }
        let mistake = match expected {
            _ if run.dialogue.is_some() => rejection,
            Some(expected) if run.succeeded() => self.mistake(input, expected, &run.output)?,
            _ => None,
        };
        if run.cpu > self.limits.time {
            let state = match expected {
                _ if !run.succeeded() => "wrong too, and",
                _ if mistake.is_some() && self.lacks_checker() => "it took",
                _ if mistake.is_some() => "wrong too, and",
                Some(_) => "right, but",
                None => "it took",
            };
            return outcome(Verdict::Tle, Some(format!("{state} {}", self.time_used(&run))), run);
        }
        match mistake {
            _ if !run.succeeded() => {
                outcome(Verdict::Re, Some(format!("it {}", run.ending())), run)
            }
            Some(why) => {
                let hint = expected.and_then(|expected| self.hint_on_case(expected, &run.output));
                let detail = Some(why).filter(|why| !why.is_empty());
                let may_be_right = self.lacks_checker() && run.dialogue.is_none();
                let verdict = if may_be_right { Verdict::Differs } else { Verdict::Wa };
                Ok(Outcome { hint, ..Outcome::new(verdict, detail, run) })
            }
            None => outcome(Verdict::Ac, None, run),
        }
    }

    /// `None` if `output` is right. Otherwise the reason, which is empty if it is plain to see.
    pub fn mistake(&self, input: &str, expected: &str, output: &[u8]) -> Result<Option<String>> {
        match &self.checker {
            Some(checker) => checker.mistake(input, expected, output),
            None => Ok(self.comparison.mistake(expected, output)),
        }
    }

    /// The right solution's `answer` once more, from a fresh process, or else its fault.
    pub fn confirm(&self, right: &Right, input: &str, answer: &str) -> Result<String> {
        right.confirm(input, answer, &|a, b| Ok(self.mistake(input, a, b.as_bytes())?.is_none()))
    }

    /// Whether an output can be graded without an answer.
    pub fn has_referee(&self) -> bool {
        self.has_checker() || self.interactor.is_some()
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// What a message calls the interactor, if the problem has one.
    pub fn interactor(&self) -> Option<&str> {
        self.interactor.as_ref().map(|interactor| &*interactor.helper.title)
    }

    /// An interactor needs no answer.
    fn answer<'a>(&self, case: &'a Case) -> Result<&'a str> {
        case.answer().or_else(|missing| self.interactor().map(|_| "").ok_or(missing))
    }

    /// For a wrong `output`. The setting would not sway a checker.
    fn hint_on_case(&self, expected: &str, output: &[u8]) -> Option<String> {
        let in_any_case = Comparison { ignore_case: true, ..self.comparison };
        let would_pass = !self.has_checker() && in_any_case.mistake(expected, output).is_none();
        would_pass.then(|| ONLY_CASE.into())
    }

    /// The verdict on a run that used up its output, its stack, its memory or its time.
    fn ran_out(&self, language: Option<&Language>, run: &Run) -> Option<(Verdict, String)> {
        let says = |sign: Option<&String>| {
            !run.succeeded() && sign.is_some_and(|sign| run.errors.contains(sign))
        };
        let memory = self.limits.memory_mb;
        let is_over_memory = run.memory_kib > self.memory_kib()
            || says(language.and_then(|language| language.out_of_memory.as_ref()));
        let room_for_calls = self.memory_kib().min(process::stack_bytes() / 1024);
        let is_out_of_time = matches!(run.stop, Some(Stop::Cpu | Stop::Clock));
        let has_overflowed = says(language.and_then(|language| language.stack_overflow.as_ref()))
            || !run.succeeded() && !is_out_of_time && run.stack_kib > room_for_calls / 2;
        Some(match run.stop {
            Some(Stop::Output) => (Verdict::Ole, format!("it printed over {OUTPUT_MB} MB")),
            _ if has_overflowed && is_over_memory => (
                Verdict::Re,
                format!("runaway or very deep recursion: the stack took the {memory} MB"),
            ),
            _ if has_overflowed => {
                (Verdict::Re, "runaway or very deep recursion: the stack overflowed".into())
            }
            _ if is_over_memory => (Verdict::Mle, format!("it needs over {memory} MB")),
            _ if run.is_deadlocked() => {
                (Verdict::Tle, "it and the interactor are waiting for each other".into())
            }
            Some(Stop::Clock) => {
                let waited = run.wall.as_secs_f64();
                (Verdict::Tle, format!("stopped after {waited:.1} s by the clock; is it waiting?"))
            }
            Some(_) => (Verdict::Tle, format!("stopped after {}", self.time_used(run))),
            None => return None,
        })
    }

    fn time_used(&self, run: &Run) -> String {
        let used = run.cpu.as_secs_f64();
        let allowed = self.limits.seconds();
        let digits = if used - allowed < 0.1 { 3 } else { 1 };
        format!("{used:.digits$} s of {allowed} s")
    }

    fn memory_kib(&self) -> u64 {
        u64::from(self.limits.memory_mb) * 1024
    }
}
