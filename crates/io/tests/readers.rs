//! What the readers of lists, words, grids and graphs refuse, and how they say so.

use contest_io::{Graph, Limits, Problem, Result, Scanner};
use itertools::Itertools;

#[test]
fn refusals() {
    type Read = fn(&mut Scanner) -> Result<()>;
    let maze: Read = |s| s.grid(2, 2, ".#", "S").map(drop);
    let float: Read = |s| s.float("x", 0.0..=1.0, 2).map(drop);
    let cases: [(&str, Read); 17] = [
        ("1 2", |s| s.list("a height", 3, 1..=9).map(drop)),
        ("1 2\n3", |s| s.line("the heights", |s| s.list("a height", 3, 1..=9)).map(drop)),
        ("1 3 2", |s| s.sorted("a height", 3, 1..=9).map(drop)),
        ("1 4 2", |s| s.permutation("a card", 3).map(drop)),
        ("1.5", float),
        ("nan", float),
        ("0,5", float),
        ("ab가c", |s| s.word_of("S", "a-z", 1..=9).map(drop)),
        ("pull", |s| s.tag("a command", &["push", "pop"]).map(drop)),
        ("S.\n...", maze),
        ("S. #\n..", maze),
        ("S.\n.S", maze),
        ("1 2\n2 3 4", |s| s.tree(3).map(drop)),
        ("1 2\n2 1", |s| s.tree(3).map(drop)),
        ("1 2\n2 3\n3 1", |s| s.tree(4).map(drop)),
        ("1 1 5", |s| s.weighted_graph(2, 1, Graph::Simple, 1..=9).map(drop)),
        ("1 2\n2 3\n3 2", |s| s.graph(3, 3, Graph::Acyclic).map(drop)),
    ];
    let said = cases.map(|(text, read)| {
        format!("{text:?}: {}", read(&mut Scanner::new(text.as_bytes())).unwrap_err())
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_long_list_is_read_as_its_tokens_parse() {
    let mut rng = fastrand::Rng::with_seed(1);
    let values =
        (0..50_000).map(|_| rng.i64(..) >> rng.u32(..64)).chain([i64::MIN, i64::MAX]).collect_vec();
    let gaps = [" ", " ", " ", " ", "\n", "\r\n", "  ", "\t", " \n"];
    let text =
        values.iter().map(|value| format!("{value}{}", gaps[rng.usize(..gaps.len())])).join("");
    let scanner = || Scanner::new(text.as_bytes());
    assert!(scanner().list("a value", values.len(), i64::MIN..=i64::MAX).unwrap() == values);
    let mut one_by_one = scanner();
    assert!(values.iter().all(|&value| one_by_one.int("a value") == Ok(value)));
}

#[test]
fn an_error_from_parse_gets_its_place() {
    #[derive(Debug)]
    struct Float;
    impl Problem for Float {
        type Answer = u8;
        fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
            Ok(s.word("x")?.parse::<f64>().map(|_| Self)?)
        }
        fn answer(&self) -> Result<u8> {
            Ok(0)
        }
    }
    let error = Float::parse("\n 1.x".as_bytes(), Limits::Relaxed).unwrap_err();
    assert_eq!((error.line(), error.column(), error.expected()), (Some(2), Some(2), "a number"));
}

#[rstest::rstest]
fn no_line_end_is_passed_inside_a_line(#[values("\n", "\r\n", "\r", "\r ", " \n")] end: &str) {
    let text = format!("{0}{end}{0}", ["7"; 50].join(" "));
    let row = Scanner::new(text.as_bytes()).line("a row", |s| s.list("a value", 100, 0..=9));
    assert_eq!(row.unwrap_err().found(), "the end of the line");
}

#[rstest::rstest]
fn only_an_empty_list_may_be_missing_at_the_end(#[values("1\n\n", "1\n", "1")] text: &str) {
    let last_line = |read: fn(&mut Scanner) -> Result<usize>| {
        let mut scanner = Scanner::new(text.as_bytes());
        scanner.line("N", |s| s.int::<u8>("N"))?;
        scanner.line("the parents", read)
    };
    assert_eq!(last_line(|s| Ok(s.list("a parent", 0, 1..=9)?.len())), Ok(0));
    let error = last_line(|s| Ok(s.list("a parent", 1, 1..=9)?.len())).unwrap_err();
    assert_eq!((error.expected(), error.found()), ("the parents", "the end of the input"));
    // Nothing says that a list which runs to the end of its line was meant to be empty.
    assert_eq!(last_line(|s| s.at_end().map(usize::from)), Err(error));
}

#[test]
fn a_grids_cells_and_marks_form_no_range() {
    let read = |text: &str| Scanner::new(text.as_bytes()).grid(1, 2, "o-", "x");
    assert_eq!(read("x-"), Ok(vec![b"x-".to_vec()]));
    assert_eq!(read("xp").unwrap_err().expected(), "one of `o-` or `x` in row 1 of 1");
}
