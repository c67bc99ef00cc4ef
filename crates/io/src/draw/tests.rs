//! What is drawn from a reader.

use itertools::Itertools;
use rstest::rstest;

use super::*;
use crate::Graph;
use crate::scanner::Manner;

type Read = fn(&mut Scanner) -> Result<()>;

/// Each is legal, and could have been drawn.
fn inputs(read: Read) -> Vec<String> {
    let drawer = Drawer::new(&read).unwrap();
    let all = (0..300).map(|seed| drawer.small(seed).unwrap()).collect_vec();
    for text in &all {
        let mut scanner = Scanner::new(text.as_bytes()).in_manner(Manner::Exact);
        assert_eq!(
            read(&mut scanner).and_then(|()| scanner.finish()).and_then(|()| drawer.check(text)),
            Ok(()),
            "{text}"
        );
    }
    all
}

fn sizes(s: &mut Scanner) -> Result<(usize, usize)> {
    s.line("N M", |s| Ok((s.size("N", 1..=1000)?, s.size("M", 0..=5000)?)))
}

#[rstest]
#[case::floats(|s: &mut Scanner| s.float("x", -0.5..=1e9, 3).map(drop))]
#[case::words(|s: &mut Scanner| s.word_of("S", "가-힣+-", 2..=50).map(drop))]
#[case::parsed_words(|s: &mut Scanner| Ok(s.word("N")?.parse::<u8>().map(drop)?))]
#[case::orders(|s: &mut Scanner| {
    let (n, m) = sizes(s)?;
    s.permutation("p", n).and(s.sorted("a", m, -9..=9)).and(s.distinct("b", n, 0..=u64::MAX)).map(drop)
})]
#[case::grid(|s: &mut Scanner| sizes(s).and_then(|(n, m)| s.grid(n, m, ".#", "LLE")).map(drop))]
#[case::connected(|s: &mut Scanner| sizes(s).and_then(|(n, m)| s.weighted_graph(n, m, Graph::Connected, 1..=9)).map(drop))]
#[case::acyclic(|s: &mut Scanner| sizes(s).and_then(|(n, m)| s.graph(n, m, Graph::Acyclic)).map(drop))]
#[case::table(|s: &mut Scanner| sizes(s).and_then(|(n, m)| s.table("edge", [("a", 1..=n as u32), ("w", 0..=9)], &mut vec![[0; 2]; m])))]
#[case::end_marker(|s: &mut Scanner| { while s.int_in("x", -1000..=1000)? != 0 {} Ok(()) })]
#[case::end_of_input(|s: &mut Scanner| { while !s.at_end()? { s.line("a pair", |s| s.list("x", 2, 1..=9))?; } Ok(()) })]
#[case::own_rule(|s: &mut Scanner| {
    let even = |s: &mut Scanner| if s.int_in("x", 0..=99)? % 2 == 0 { Ok(()) } else { Err(Error::new("even", "odd")) };
    (0..30).try_for_each(|_| s.line("x", even))
})]
fn every_reader_draws_many_legal_inputs(#[case] read: Read) {
    assert!(inputs(read).iter().unique().count() > 40);
}

/// As readers were written before there was `size`.
fn plain_tests(s: &mut Scanner) -> Result<()> {
    for _ in 0..s.int_in("T", 1..=10_000)? {
        let n = s.int_in("N", 1..=200_000)?;
        s.int_in("K", 1..=1_000_000_000)?;
        (0..n).try_for_each(|_| s.int_in("a", -1_000_000_000..=1_000_000_000).map(drop))?;
    }
    Ok(())
}

#[test]
fn values_reach_their_ends_while_counts_stay_small() {
    let all = inputs(plain_tests);
    assert!(all.iter().all(|text| text.split_whitespace().count() < 500));
    let lines = all.iter().map(|text| text.lines().collect_vec()).collect_vec();
    assert!(lines.iter().all(|lines| lines.len() == 1 + 2 * lines[0].parse::<usize>().unwrap()));
    assert!(lines.iter().any(|lines| lines[1].ends_with(" 1000000000")));
    for end in ["-1000000000", "0", "1000000000"] {
        assert!(lines.iter().any(|lines| lines[2].split(' ').contains(&end)), "{end}");
    }
}

#[test]
fn a_large_input_has_its_sizes_at_their_limits() {
    let read: Read = |s| sizes(s).and_then(|(n, m)| s.graph(n, m, Graph::Connected)).map(drop);
    assert!(Drawer::new(&read).unwrap().large(1).unwrap().starts_with("1000 5000\n"));
}

#[test]
fn another_layout_could_not_have_been_drawn() {
    let drawer = Drawer::new(&plain_tests).unwrap();
    assert_eq!(
        [drawer.check("1\n1 5\n7\n").is_ok(), drawer.check("1 1\n5 7\n").is_ok()],
        [true, false]
    );
}

#[rstest]
#[case::refuses_all(|s: &mut Scanner| s.int_in("N", 1..=9).and(Err(Error::new("luck", "none"))), "luck")]
#[case::never_ends(|s: &mut Scanner| loop { s.int_in("N", 1..=9)?; }, "an input of at most 10000 tokens")]
#[case::empty_range(|s: &mut Scanner| s.distinct("N", 3, 1..=2).map(drop), "a range with enough different values")]
fn a_hopeless_reader_is_given_up(#[case] read: Read, #[case] expected: &str) {
    assert_eq!(Drawer::new(&read).err().unwrap().expected(), expected);
}
