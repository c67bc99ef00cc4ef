//! The search, on problems that are closures. No process starts.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use contest_io::Scanner;
use fastrand::Rng;
use itertools::Itertools;

use super::schedule::Schedule;
use super::search::{Budget, Search};
use super::shrink::Format;
use super::*;

/// `None` for an illegal input, and otherwise whether the planted mistake shows.
type Rule = fn(&str) -> Option<bool>;

struct Planted {
    generate: fn(&mut Rng) -> String,
    rule: Rule,
    verdict: Verdict,
    has_validator: bool,
    /// What the looping driver makes of every case, for as long as it is used.
    loop_says: Option<bool>,
    loops: AtomicBool,
}

impl Planted {
    fn new(generate: fn(&mut Rng) -> String, rule: Rule) -> Self {
        let loops = AtomicBool::new(true);
        Self { generate, rule, verdict: Verdict::Wa, has_validator: true, loop_says: None, loops }
    }

    fn search(&self, format: Format, seed: u64) -> Findings {
        let hour = Duration::from_secs(3600);
        let budget = Budget {
            schedule: Schedule { time: hour, clock: &|| Duration::ZERO },
            cases: 3000,
            limit: hour,
        };
        let mut search = Search::new(self, format, budget, seed, &|_| {});
        search.run(None).unwrap();
        search.findings
    }
}

impl Subject for Planted {
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        _: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        let seeds = seeds.iter().filter(|_| matches!(scale, Scale::Small(_)));
        Ok(seeds.map(|&seed| (self.generate)(&mut Rng::with_seed(seed)).into()).collect())
    }

    fn fixed_inputs(&self) -> Result<Vec<Drawn>> {
        Ok(Vec::new())
    }

    fn all_pass(&self, _: &[&str]) -> Result<bool> {
        Ok(false)
    }

    fn validator(&self, _: &str) -> Result<Option<Validator<'_>>> {
        let validator: Validator = Box::new(|input| Ok((self.rule)(input).is_some()));
        Ok(self.has_validator.then_some(validator))
    }

    fn try_out(&self, input: &str, effort: Effort) -> Result<Trial> {
        let in_loop = effort != Effort::Afresh && self.loops.load(Relaxed);
        let fails = (self.rule)(input).expect("only legal inputs are run");
        if !self.loop_says.filter(|_| in_loop).unwrap_or(fails) {
            return Ok(Trial::Passed);
        }
        let outcome =
            Outcome { verdict: self.verdict, detail: None, hint: None, run: <_>::default() };
        Ok(Trial::Failed(Box::new(Failure { input: input.into(), expected: None, outcome })))
    }

    fn give_up_loop(&self) -> bool {
        self.loops.swap(false, Relaxed)
    }
}

/// Reads exact lines of numbers.
struct Rows<'a>(std::str::Lines<'a>);

impl Rows<'_> {
    fn next(&mut self, length: i64, range: std::ops::RangeInclusive<i64>) -> Option<Vec<i64>> {
        let mut scanner = Scanner::new(self.0.next()?.as_bytes());
        let row = (0..length).map(|_| scanner.int_in("", range.clone()).ok()).collect();
        scanner.finish().ok().and(row)
    }

    fn end(mut self, fails: bool) -> Option<bool> {
        self.0.next().is_none().then_some(fails)
    }
}

fn list(rng: &mut Rng) -> String {
    let length = rng.usize(20..60);
    format!("{length}\n{}\n", (0..length).map(|_| rng.i64(1..=1000)).join(" "))
}

fn has_valley(rows: &mut Rows) -> Option<bool> {
    let length = rows.next(1, 1..=100)?[0];
    Some(rows.next(length, 1..=1000)?.iter().tuple_windows().any(|(a, b, c)| a > b && b < c))
}

fn array(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    has_valley(&mut rows).and_then(|fails| rows.end(fails))
}

#[test]
fn a_time_out_is_shrunk_too() {
    let planted = Planted { verdict: Verdict::Tle, ..Planted::new(list, array) };
    assert_eq!(planted.search(Format::Lines, 1).best.unwrap().input, "3\n2 1 2\n");
}

#[test]
fn without_a_validator_the_smallest_generated_input_is_reported() {
    let findings =
        Planted { has_validator: false, ..Planted::new(list, array) }.search(Format::Lines, 1);
    assert!(!findings.is_shrunk && findings.best.unwrap().input.starts_with("20\n"));
}

#[test]
fn a_loop_that_hides_a_failure_is_given_up() {
    let findings =
        Planted { loop_says: Some(false), ..Planted::new(list, array) }.search(Format::Lines, 1);
    assert!(findings.gave_up_loop);
    assert_eq!(findings.best.unwrap().input, "3\n2 1 2\n");
}

#[test]
fn a_loop_that_invents_a_failure_accuses_nobody() {
    let right = Planted::new(list, |input| array(input).map(|_| false));
    let findings = Planted { loop_says: Some(true), ..right }.search(Format::Lines, 1);
    assert!(findings.gave_up_loop && findings.best.is_none() && findings.cases >= 3000);
}

#[test]
fn nothing_is_run_once_no_smaller_input_is_legal() {
    let findings = Planted::new(|_| "1\n1\n".into(), |input| array(input).map(|_| true))
        .search(Format::Lines, 1);
    assert_eq!((findings.cases, findings.best.unwrap().input.as_str()), (1, "1\n1\n"));
}
