//! Search and shrinking, on problems that are closures. No process starts.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use contest_io::Scanner;
use fastrand::Rng;
use itertools::Itertools;
use rstest::rstest;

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
        let budget = Budget { time: hour, cases: 3000, limit: hour };
        let mut search = Search::new(self, format, budget, seed, &|_| {});
        search.run(None).unwrap();
        search.findings
    }
}

impl Subject for Planted {
    fn generate(&self, seed: u64) -> Result<Option<String>> {
        Ok(Some((self.generate)(&mut Rng::with_seed(seed))))
    }

    fn generate_large(&self, _: u64) -> Result<Vec<String>> {
        Ok(Vec::new())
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

fn tests(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let count = rows.next(1, 1..=20)?[0];
    let each: Vec<_> = (0..count).map(|_| has_valley(&mut rows)).collect::<Option<_>>()?;
    rows.end(each.contains(&true))
}

fn some_tests(rng: &mut Rng) -> String {
    format!("7\n{}", (0..7).map(|_| list(rng)).join(""))
}

fn some_grid(rng: &mut Rng) -> String {
    let mut row = |_| (0..17).map(|_| ['.', '#'][rng.usize(..2)]).collect::<String>();
    format!("12 17\n{}\n", (0..12).map(&mut row).join("\n"))
}

/// It fails on two walls that touch at a corner only.
fn grid(input: &str) -> Option<bool> {
    let size = Rows(input.lines()).next(2, 1..=20)?;
    let rows = input.lines().skip(1).map(str::as_bytes).collect_vec();
    let is_row = |row: &&[u8]| row.len() as i64 == size[1] && row.iter().all(|c| b".#".contains(c));
    let crosses =
        |(a, b): (&&[u8], &&[u8])| a.windows(2).zip(b.windows(2)).contains(&(b"#.", b".#"));
    (rows.len() as i64 == size[0] && rows.iter().all(is_row))
        .then(|| rows.iter().tuple_windows().any(crosses))
}

fn some_tree(rng: &mut Rng) -> String {
    format!("40\n{}", (2..=40).map(|child| format!("{} {child}\n", rng.usize(1..child))).join(""))
}

fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut reached = vec![1];
    while let Some(edge) = edges.iter().find(|e| reached.contains(&e[0]) != reached.contains(&e[1]))
    {
        reached.push(edge[usize::from(reached.contains(&edge[0]))]);
    }
    reached.len() as i64 == vertices
}

/// It fails on a vertex with three neighbours.
fn tree(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let size = rows.next(1, 2..=100)?[0];
    let edges: Vec<_> = (1..size).map(|_| rows.next(2, 1..=size)).collect::<Option<_>>()?;
    let fails = edges.concat().into_iter().counts().values().any(|&degree| degree > 2);
    rows.end(fails).filter(|_| is_connected(size, &edges))
}

fn some_graph(rng: &mut Rng) -> String {
    let pairs = (1..=14).flat_map(|a| (a + 1..=14).map(move |b| (a, b)));
    let edges = pairs.filter(|(a, b)| a + 1 == *b || rng.usize(..3) == 0).collect_vec();
    let lines = edges.iter().map(|(a, b)| format!("{a} {b} {}\n", rng.usize(1..1000))).join("");
    format!("14 {}\n{lines}", edges.len())
}

/// It fails on an edge that is longer than a way round it.
fn graph(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let size = rows.next(2, 1..=200)?;
    let edges: Vec<_> = (0..size[1]).map(|_| rows.next(3, 1..=1000)).collect::<Option<_>>()?;
    let ends = |edge: &Vec<i64>| (edge[0].min(edge[1]), edge[0].max(edge[1]));
    let is_simple = edges.iter().map(ends).all_unique();
    let in_range = edges.iter().map(ends).all(|(a, b)| a < b && b <= size[0]);
    let length = |a: i64, b: i64| Some(edges.iter().find(|e| ends(e) == (a.min(b), a.max(b)))?[2]);
    let is_shorter =
        |edge: &Vec<i64>, by| Some(length(edge[0], by)? + length(by, edge[1])? < edge[2]);
    let fails = edges.iter().any(|edge| (1..=size[0]).any(|by| is_shorter(edge, by) == Some(true)));
    rows.end(fails).filter(|_| is_simple && in_range && is_connected(size[0], &edges))
}

fn some_queries(rng: &mut Rng) -> String {
    let values = (0..30).map(|_| rng.i64(1..=99)).join(" ");
    let mut query = |_| match rng.i64(1..=30) {
        from if rng.bool() => format!("2 {from} {}\n", rng.i64(from..=30)),
        index => format!("1 {index} {}\n", rng.i64(1..=99)),
    };
    format!("30 25\n{values}\n{}", (0..25).map(&mut query).join(""))
}

/// It fails on a range that ends, but does not begin, at an item that was set.
fn queries(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let size = rows.next(2, 1..=100)?;
    rows.next(size[0], 1..=99)?;
    let mut set = Vec::new();
    let mut fails = false;
    for _ in 0..size[1] {
        match rows.next(3, 1..=99)?[..] {
            [1, index, _] if index <= size[0] => set.push(index),
            [2, from, to] if from <= to && to <= size[0] => fails |= from < to && set.contains(&to),
            _ => return None,
        }
    }
    rows.end(fails)
}

fn some_words(rng: &mut Rng) -> String {
    let mut word = |_| format!("\"{}\"", (0..9).map(|_| ['a', 'b', '가'][rng.usize(..3)]).join(""));
    format!("[{}], 12\n", (0..12).map(&mut word).join(", "))
}

/// It fails on two words that differ, and begin alike.
fn words(input: &str) -> Option<bool> {
    let (words, count): (Vec<String>, usize) = serde_json::from_str(&format!("[{input}]")).ok()?;
    let fails = !words.iter().unique().map(|word| word.chars().next()).all_unique();
    (words.len() == count && !words.contains(&String::new())).then_some(fails)
}

fn some_runners(rng: &mut Rng) -> String {
    let mut names = (0..12).map(|_| ["ann", "bob", "cyd"][rng.usize(..3)]).collect_vec();
    let all = format!("{names:?}");
    rng.shuffle(&mut names);
    format!("{all}, {:?}\n", &names[1..])
}

/// All but one finish. It fails if that one has a namesake.
fn runners(input: &str) -> Option<bool> {
    let [mut all, finishers]: [Vec<String>; 2] =
        serde_json::from_str(&format!("[{input}]")).ok()?;
    for name in &finishers {
        all.remove(all.iter().position(|other| other == name)?);
    }
    (all.len() == 1 && !all[0].is_empty()).then(|| finishers.contains(&all[0]))
}

#[rstest]
#[case::matching_lists(some_runners, runners, "[\"a\",\"a\"], [\"a\"]\n")]
#[case::array(list, array, "3\n2 1 2\n")]
#[case::tests(some_tests, tests, "1\n3\n2 1 2\n")]
#[case::grid(some_grid, grid, "2 2\n#.\n.#\n")]
#[case::tree(some_tree, tree, "4\n1 2\n1 3\n1 4\n")]
#[case::graph(some_graph, graph, "3 3\n1 2 1\n1 3 3\n2 3 1\n")]
#[case::queries(some_queries, queries, "2 2\n1 1\n1 2 1\n2 1 2\n")]
#[case::function(some_words, words, "[\"a\",\"aa\"], 2\n")]
fn mistakes_shrink_to_the_least_size(
    #[case] generate: fn(&mut Rng) -> String,
    #[case] rule: Rule,
    #[case] least: &str,
    #[values(1, 2, 3)] seed: u64,
) {
    let format = if least.starts_with('[') { Format::Json } else { Format::Lines };
    let found = Planted::new(generate, rule).search(format, seed).best.unwrap().input;
    assert_eq!((rule(&found), rule(least)), (Some(true), Some(true)));
    assert_eq!(tokens(&found), tokens(least), "{found}");
    assert!(found.chars().count() <= least.len() + 2, "{found}");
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
