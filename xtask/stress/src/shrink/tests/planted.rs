//! Problems with a planted mistake: a generator, and a rule that says whether an input shows it.

use contest_io::Scanner;
use fastrand::Rng;
use itertools::Itertools;

/// `None` for an illegal input, and otherwise whether the planted mistake shows.
pub(super) type Rule = fn(&str) -> Option<bool>;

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

pub(super) fn list(rng: &mut Rng) -> String {
    let length = rng.usize(20..60);
    format!("{length}\n{}\n", (0..length).map(|_| rng.i64(1..=1000)).join(" "))
}

fn has_valley(rows: &mut Rows) -> Option<bool> {
    let length = rows.next(1, 1..=100)?[0];
    Some(rows.next(length, 1..=1000)?.iter().tuple_windows().any(|(a, b, c)| a > b && b < c))
}

pub(super) fn array(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    has_valley(&mut rows).and_then(|fails| rows.end(fails))
}

pub(super) fn tests(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let count = rows.next(1, 1..=20)?[0];
    let each: Vec<_> = (0..count).map(|_| has_valley(&mut rows)).collect::<Option<_>>()?;
    rows.end(each.contains(&true))
}

pub(super) fn some_tests(rng: &mut Rng) -> String {
    format!("7\n{}", (0..7).map(|_| list(rng)).join(""))
}

pub(super) fn some_grid(rng: &mut Rng) -> String {
    let mut row = |_| (0..17).map(|_| ['.', '#'][rng.usize(..2)]).collect::<String>();
    format!("12 17\n{}\n", (0..12).map(&mut row).join("\n"))
}

/// It fails on two walls that touch at a corner only.
pub(super) fn grid(input: &str) -> Option<bool> {
    let size = Rows(input.lines()).next(2, 1..=20)?;
    let rows = input.lines().skip(1).map(str::as_bytes).collect_vec();
    let is_row = |row: &&[u8]| row.len() as i64 == size[1] && row.iter().all(|c| b".#".contains(c));
    let crosses =
        |(a, b): (&&[u8], &&[u8])| a.windows(2).zip(b.windows(2)).contains(&(b"#.", b".#"));
    (rows.len() as i64 == size[0] && rows.iter().all(is_row))
        .then(|| rows.iter().tuple_windows().any(crosses))
}

pub(super) fn some_tree(rng: &mut Rng) -> String {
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
pub(super) fn tree(input: &str) -> Option<bool> {
    let mut rows = Rows(input.lines());
    let size = rows.next(1, 2..=100)?[0];
    let edges: Vec<_> = (1..size).map(|_| rows.next(2, 1..=size)).collect::<Option<_>>()?;
    let fails = edges.concat().into_iter().counts().values().any(|&degree| degree > 2);
    rows.end(fails).filter(|_| is_connected(size, &edges))
}

pub(super) fn some_graph(rng: &mut Rng) -> String {
    let pairs = (1..=14).flat_map(|a| (a + 1..=14).map(move |b| (a, b)));
    let edges = pairs.filter(|(a, b)| a + 1 == *b || rng.usize(..3) == 0).collect_vec();
    let lines = edges.iter().map(|(a, b)| format!("{a} {b} {}\n", rng.usize(1..1000))).join("");
    format!("14 {}\n{lines}", edges.len())
}

/// It fails on an edge that is longer than a way round it.
pub(super) fn graph(input: &str) -> Option<bool> {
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

pub(super) fn some_queries(rng: &mut Rng) -> String {
    let values = (0..30).map(|_| rng.i64(1..=99)).join(" ");
    let mut query = |_| match rng.i64(1..=30) {
        from if rng.bool() => format!("2 {from} {}\n", rng.i64(from..=30)),
        index => format!("1 {index} {}\n", rng.i64(1..=99)),
    };
    format!("30 25\n{values}\n{}", (0..25).map(&mut query).join(""))
}

/// It fails on a range that ends, but does not begin, at an item that was set.
pub(super) fn queries(input: &str) -> Option<bool> {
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

pub(super) fn some_words(rng: &mut Rng) -> String {
    let mut word = |_| format!("\"{}\"", (0..9).map(|_| ['a', 'b', '가'][rng.usize(..3)]).join(""));
    format!("[{}], 12\n", (0..12).map(&mut word).join(", "))
}

/// It fails on two words that differ, and begin alike.
pub(super) fn words(input: &str) -> Option<bool> {
    let (words, count): (Vec<String>, usize) = serde_json::from_str(&format!("[{input}]")).ok()?;
    let fails = !words.iter().unique().map(|word| word.chars().next()).all_unique();
    (words.len() == count && !words.contains(&String::new())).then_some(fails)
}

pub(super) fn some_runners(rng: &mut Rng) -> String {
    let mut names = (0..12).map(|_| ["ann", "bob", "cyd"][rng.usize(..3)]).collect_vec();
    let all = format!("{names:?}");
    rng.shuffle(&mut names);
    format!("{all}, {:?}\n", &names[1..])
}

/// All but one finish. It fails if that one has a namesake.
pub(super) fn runners(input: &str) -> Option<bool> {
    let [mut all, finishers]: [Vec<String>; 2] =
        serde_json::from_str(&format!("[{input}]")).ok()?;
    for name in &finishers {
        all.remove(all.iter().position(|other| other == name)?);
    }
    (all.len() == 1 && !all[0].is_empty()).then(|| finishers.contains(&all[0]))
}
