//! The search, on problems that are closures. No process starts, and the clock is a count.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use contest_grade::{Outcome, Verdict};
use contest_io::draw::{Drawn, Scale};
use contest_spec::Outline;
use fastrand::Rng;
use itertools::Itertools;
use rstest::rstest;

use crate::budget::Budget;
use crate::findings::{Findings, Tried};
use crate::outline::guess;
use crate::search::{Legality, Plan, Search, Source, Subject};
use crate::shrink::tokens;
use crate::steps;
use crate::trial::{Failure, Mode, Trial, is_large};

const VALLEY: &str = "3\n2 1 2\n";
const HOUR: Duration = Duration::from_secs(3600);

/// The verdict on a list of values, unless it passes.
type Rule = fn(&[i64]) -> Option<Verdict>;

/// Its inputs are a count and a list, which is of 20 to 59 values unless a size is asked for.
struct Planted {
    rule: Rule,
    /// What the looping driver makes of a case, for as long as it is used.
    in_loop: Option<Rule>,
    loops: AtomicBool,
    has_validator: bool,
    takes_edits: bool,
    longest: i128,
    /// The longest list that the right solution answers.
    longest_answered: usize,
    own: Vec<String>,
    /// Each run takes a second.
    runs: AtomicU32,
    longest_afresh: AtomicUsize,
}

impl Planted {
    fn new(rule: Rule) -> Self {
        Self {
            rule,
            in_loop: None,
            loops: true.into(),
            has_validator: true,
            takes_edits: true,
            longest: 0,
            longest_answered: usize::MAX,
            own: Vec::new(),
            runs: 0.into(),
            longest_afresh: 0.into(),
        }
    }

    fn search_for(&self, deadline: Duration, cases: usize, max_size: i128) -> Findings {
        let clock = || Duration::from_secs(self.runs.load(Relaxed).into());
        let budget = Budget { clock: &clock, deadline, cases };
        let plan = Plan { start: None, budget, time_limit: HOUR, max_size, seed: 1 };
        let mut search = Search::new(self, self, plan, &|_| {});
        steps::run(&mut search).unwrap();
        search.findings
    }

    fn search(&self) -> Findings {
        self.search_for(1000 * HOUR, 500, Scale::MAX)
    }
}

impl Source for Planted {
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        _: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        let draw = |&seed: &u64| {
            let rng = &mut Rng::with_seed(seed);
            let length = match scale {
                Scale::Small(_) => rng.i128(20..60),
                _ => Some(scale.size().min(self.longest)).filter(|&length| length > 0)?,
            };
            let text = format!("{length}\n{}\n", (0..length).map(|_| rng.i64(1..=1000)).join(" "));
            Some(Drawn { text, size: Some(length), is_full: length == self.longest })
        };
        Ok(seeds.iter().filter_map(draw).collect())
    }

    fn own(&self, are_large: bool) -> Box<dyn Iterator<Item = Result<Drawn>> + '_> {
        let own = self.own.iter().filter(move |input| is_large(input) == are_large);
        Box::new(own.map(|input| Ok(input.clone().into())))
    }

    fn legality(&self, _: &str) -> Result<Option<Legality<'_>>> {
        let validator: Legality = Box::new(|input| Ok(self.takes_edits && values(input).is_some()));
        Ok(self.has_validator.then_some(validator))
    }

    fn outline(&self, input: &str) -> Result<Outline> {
        Ok(guess::outline(input))
    }
}

impl Subject for Planted {
    fn passes_batch(&self, _: &[&str]) -> Result<bool> {
        Ok(false)
    }

    fn run(&self, input: &str, mode: Mode) -> Result<Trial> {
        self.runs.fetch_add(1, Relaxed);
        let values = values(input).expect("only legal inputs are run");
        if mode == Mode::Afresh {
            self.longest_afresh.fetch_max(values.len(), Relaxed);
        }
        let in_loop = self.in_loop.filter(|_| mode != Mode::Afresh && self.loops.load(Relaxed));
        let expected = (values.len() <= self.longest_answered).then(String::new);
        Ok(match in_loop.unwrap_or(self.rule)(&values) {
            None | Some(Verdict::Wa) if expected.is_none() => Trial::Unchecked,
            None => Trial::Passed(Duration::ZERO),
            Some(verdict) => {
                let outcome = Outcome::new(verdict, None, <_>::default());
                Trial::Failed(Failure { input: input.into(), expected, outcome }.into())
            }
        })
    }

    fn confirm_answer(&self, failure: Failure) -> Result<Trial> {
        Ok(Trial::Failed(failure.into()))
    }

    fn give_up_loop(&self) -> bool {
        self.loops.swap(false, Relaxed)
    }

    fn varies(&self, _: &Failure) -> Result<bool> {
        Ok(false)
    }

    fn explain(&self, _: &mut Failure) -> Result<()> {
        Ok(())
    }
}

fn values(input: &str) -> Option<Vec<i64>> {
    let (count, list) = input.strip_suffix('\n')?.split_once('\n')?;
    let value = |token: &str| token.parse().ok().filter(|value| (1..=1000).contains(value));
    let values: Vec<_> = list.split(' ').map(value).collect::<Option<_>>()?;
    (count.parse() == Ok(values.len())).then_some(values)
}

fn valley(values: &[i64]) -> Option<Verdict> {
    values.iter().tuple_windows().any(|(a, b, c)| a > b && b < c).then_some(Verdict::Wa)
}

fn best(findings: Findings) -> (Verdict, String) {
    let best = findings.best.unwrap();
    (best.verdict(), best.input)
}

#[test]
fn a_time_out_is_shrunk_too() {
    let planted = Planted::new(|values| valley(values).and(Some(Verdict::Tle)));
    assert_eq!(best(planted.search()), (Verdict::Tle, VALLEY.into()));
}

/// Every list is too slow for a quick run, but only one of 25 or more for the limit.
#[test]
fn a_time_out_shrinks_no_further_than_a_full_run_bears_out() {
    let planted = Planted {
        in_loop: Some(|_| Some(Verdict::Tle)),
        has_validator: false,
        ..Planted::new(|values| (values.len() >= 25).then_some(Verdict::Tle))
    };
    let (verdict, input) = best(planted.search());
    assert!(verdict == Verdict::Tle && input.starts_with("25\n"), "{input}");
}

#[rstest]
#[case::if_no_other_is_slow(|values: &[i64]| (values.len() == 99).then_some(Verdict::Tle), true)]
#[case::after_the_generated_ones(|values: &[i64]| (values.len() > 19).then_some(Verdict::Tle), false)]
fn a_slow_own_case_is_run_to_the_limit(
    #[case] rule: Rule,
    #[case] is_reported: bool,
    #[values(1, 40)] cases: usize,
) {
    let own = vec![format!("99\n{}\n", [1; 99].iter().join(" "))];
    let planted = Planted { own, has_validator: false, ..Planted::new(rule) };
    let (_, input) = best(planted.search_for(1000 * HOUR, cases, Scale::MAX));
    assert_eq!(input.starts_with("99\n"), is_reported);
    assert_eq!(planted.longest_afresh.into_inner() == 99, is_reported);
}

#[test]
fn a_hang_is_confirmed_past_the_deadline() {
    let planted = Planted::new(|_| Some(Verdict::Tle));
    let findings = planted.search_for(Duration::from_secs(1), usize::MAX, Scale::MAX);
    assert!(findings.out_of_time && best(findings).0 == Verdict::Tle);
}

#[rstest]
fn a_wrong_answer_replaces_an_earlier_time_out(#[values(100, 5000)] length: usize) {
    let own = vec![format!("{length}\n{}\n", vec![1; length].iter().join(" "))];
    let rule: Rule = |values| match values {
        _ if values.len() > 99 => Some(Verdict::Tle),
        _ => values.starts_with(&[7]).then_some(Verdict::Wa),
    };
    let findings = Planted { own, ..Planted::new(rule) }.search_for(1000 * HOUR, 9000, Scale::MAX);
    assert_eq!(best(findings), (Verdict::Wa, "1\n7\n".into()));
}

#[test]
fn an_own_case_is_tried_and_shrunk() {
    let rule: Rule = |values| values.ends_with(&[7, 8, 9]).then_some(Verdict::Wa);
    let planted = Planted { own: vec!["5\n1 1 7 8 9\n".into()], ..Planted::new(rule) };
    assert_eq!(best(planted.search()).1, "3\n7 8 9\n");
}

#[test]
fn without_a_validator_the_smallest_generated_input_is_reported() {
    let findings = Planted { has_validator: false, ..Planted::new(valley) }.search();
    assert!(!findings.is_shrunk && best(findings).1.starts_with("20\n"));
}

#[rstest]
#[case::ended(true, 3000, true)]
#[case::out_of_time(true, 5, false)]
#[case::without_a_validator(false, 3000, false)]
fn an_input_is_the_smallest_only_if_shrinking_has_ended(
    #[case] has_validator: bool,
    #[case] seconds: u64,
    #[case] is_smallest: bool,
) {
    let planted = Planted { has_validator, ..Planted::new(valley) };
    let findings = planted.search_for(Duration::from_secs(seconds), 500, Scale::MAX);
    assert_eq!((findings.best.is_some(), findings.is_smallest), (true, is_smallest));
}

/// Only the one list is legal among its edits, as under a rule on the sum. Drawn lists are shorter.
#[test]
fn an_input_that_no_cut_fits_is_not_called_the_smallest() {
    let own = vec![format!("99\n{}\n", [1; 99].iter().join(" "))];
    let rule: Rule = |values| (values.len() == 99).then_some(Verdict::Wa);
    let findings = Planted { own, takes_edits: false, ..Planted::new(rule) }.search();
    assert!(findings.best.is_some() && !findings.is_smallest);
}

/// Here the time limit is an hour, and a run takes a second.
#[test]
fn a_time_out_does_not_use_up_the_time() {
    let planted = Planted::new(|_| Some(Verdict::Tle));
    assert_eq!(best(planted.search_for(30 * HOUR, usize::MAX, Scale::MAX)).0, Verdict::Tle);
    assert!(planted.runs.into_inner() < 3600);
}

#[test]
fn a_loop_that_hides_a_failure_is_given_up() {
    let findings = Planted { in_loop: Some(|_| None), ..Planted::new(valley) }.search();
    assert!(findings.gave_up_loop && best(findings).1 == VALLEY);
}

#[test]
fn a_loop_that_invents_a_failure_accuses_nobody() {
    let findings =
        Planted { in_loop: Some(|_| Some(Verdict::Wa)), ..Planted::new(|_| None) }.search();
    assert!(findings.gave_up_loop && findings.best.is_none() && findings.cases == 500);
}

#[test]
fn a_loop_that_misleads_the_shrinker_is_caught_by_the_last_run() {
    let findings =
        Planted { in_loop: Some(|_| Some(Verdict::Wa)), ..Planted::new(valley) }.search();
    assert!(findings.gave_up_loop && best(findings).1 == VALLEY);
}

#[test]
fn nothing_is_run_once_no_smaller_input_is_legal() {
    let planted = Planted { own: vec!["1\n1\n".into()], ..Planted::new(|_| Some(Verdict::Wa)) };
    let findings = planted.search();
    assert_eq!((findings.cases, best(findings).1.as_str()), (1, "1\n1\n"));
}

/// No edit of the first failure fails too, so only another start gets further.
#[rstest]
#[case::from_a_smaller_input(|values: &[i64]| (values == [1; 30] || values.len() == 20 && values[0] > 900).then_some(Verdict::Wa), 21)]
#[case::from_a_larger_input(|values: &[i64]| (values == [1; 30] || values[0] > 900 && !(20..31).contains(&values.len())).then_some(Verdict::Wa), 2)]
fn a_dead_end_gets_a_new_start(#[case] rule: Rule, #[case] most_tokens: usize) {
    let own = vec![format!("30\n{}\n", [1; 30].iter().join(" "))];
    let (_, input) =
        best(Planted { own, ..Planted::new(rule) }.search_for(1000 * HOUR, 9000, Scale::MAX));
    assert!(tokens(&input) <= most_tokens, "{input}");
}

#[rstest]
#[case::to_the_limit(usize::MAX, Scale::MAX, 3000, Tried::WithAnswer)]
#[case::as_far_as_the_right_solution(129, Scale::MAX, 129, Tried::WithoutAnswer)]
#[case::to_the_cap(usize::MAX, 200, 200, Tried::Never)]
fn sizes_climb(
    #[case] longest_answered: usize,
    #[case] cap: i128,
    #[case] largest: i128,
    #[case] full_size: Tried,
) {
    let planted = Planted { longest: 3000, longest_answered, ..Planted::new(|_| None) };
    let findings = planted.search_for(1000 * HOUR, 501, cap);
    assert_eq!(
        (findings.cases, findings.largest_size, findings.full_size),
        (501, Some(largest), full_size)
    );
}

#[rstest]
#[case::at_one_size(|values: &[i64]| (values.len() == 127).then_some(Verdict::Wa), "127\n")]
#[case::above_the_right_solution(|values: &[i64]| (values.len() > 200).then_some(Verdict::Re), "201\n")]
fn a_mistake_that_needs_a_size_is_found(#[case] rule: Rule, #[case] start: &str) {
    let (_, input) =
        best(Planted { longest: 300, longest_answered: 129, ..Planted::new(rule) }.search());
    assert!(input.starts_with(start), "{input}");
}
