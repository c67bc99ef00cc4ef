//! What is drawn from a reader.

use itertools::Itertools;
use rstest::rstest;

use super::request::Supply;
use super::*;
use crate::tools::cli::solver::{drawing_scanner, scanner_with};
use crate::tools::hooks::Strictness;
use crate::{Error, Graph, Scanner};

type Read = fn(&mut Scanner) -> Result<()>;

fn with_drawer<T>(read: Read, work: impl FnOnce(Result<Drawer>) -> T) -> T {
    work(Drawer::new(&|supply: &mut Supply| read(&mut drawing_scanner(supply))))
}

fn inputs_at(scale: Scale, count: u64, read: Read) -> Vec<Drawn> {
    with_drawer(read, |drawer| {
        let drawer = drawer.unwrap();
        let all = (0..count).map(|seed| drawer.draw(seed, scale).unwrap()).collect_vec();
        for Drawn { text, .. } in &all {
            let mut scanner = scanner_with(text.as_bytes(), Strictness::Exact);
            let legal = read(&mut scanner).and_then(|()| scanner.finish());
            assert_eq!(legal.and_then(|()| drawer.check(text)), Ok(()), "{text}");
        }
        all
    })
}

/// Each is legal, and could have been drawn.
fn inputs(read: Read) -> Vec<String> {
    inputs_at(Scale::Small(Scale::MAX), 300, read).into_iter().map(|drawn| drawn.text).collect()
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
#[case::multi(|s: &mut Scanner| sizes(s).and_then(|(n, m)| s.graph(n, m, Graph::ConnectedMulti)).map(drop))]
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

/// It does not say which of its integers are sizes.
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
    assert!(inputs_at(Scale::UpTo(Scale::MAX), 1, read)[0].text.starts_with("1000 5000\n"));
}

#[test]
fn another_layout_could_not_have_been_drawn() {
    let fits = |text| with_drawer(plain_tests, |drawer| drawer.unwrap().check(text).is_ok());
    assert_eq!(["1\n1 5\n7\n", "1 1\n5 7\n"].map(fits), [true, false]);
}

#[test]
fn no_line_of_a_table_may_have_a_leading_zero() {
    let text = format!("1\n01\n{}", "1\n".repeat(40));
    let mut scanner = scanner_with(text.as_bytes(), Strictness::Exact);
    assert!(scanner.table("row", [("a", 1..=9)], &mut [[0]; 42]).is_err());
}

#[rstest]
#[case::refuses_all(|s: &mut Scanner| s.int_in("N", 1..=9).and(Err(Error::new("luck", "none"))), "luck")]
#[case::never_ends(|s: &mut Scanner| loop { s.int_in("N", 1..=9)?; }, "an input of at most 10000 tokens")]
#[case::empty_range(|s: &mut Scanner| s.distinct("N", 3, 1..=2).map(drop), "a range with enough different values")]
fn a_hopeless_reader_is_given_up(#[case] read: Read, #[case] expected: &str) {
    assert_eq!(with_drawer(read, |drawer| drawer.err().unwrap()).expected(), expected);
}

fn word_and_float(s: &mut Scanner) -> Result<()> {
    let mut block = crate::tools::block::Checked::new(s)?;
    block.value::<String>("name").and(block.value::<f64>("x")).map(drop)
}

fn values(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// Each row is a kind of input that exposes mistakes, and that uniform values would hardly give.
#[rstest]
#[case::one_symbol_far_ahead(|s: &mut Scanner| s.list("x", 60, 1..=2).map(drop), |text: &str| text.matches('2').count() > 45, 5)]
#[case::mostly_free_cells(|s: &mut Scanner| s.list("x", 60, -1..=2).map(drop), |text: &str| text.matches('0').count() > 40, 50)]
#[case::every_index(|s: &mut Scanner| s.list("x", 200, 1..=20).map(drop), |text: &str| values(text).iter().unique().count() == 20, 200)]
#[case::tiny_at_every_site(|s: &mut Scanner| (0..8).try_for_each(|site| s.int_in("x".repeat(site), 1..=1 << 30).map(drop)), |text: &str| text.len() < 24, 50)]
#[case::top_at_every_site(|s: &mut Scanner| (0..8).try_for_each(|site| s.int_in("x".repeat(site), 1..=1 << 30).map(drop)), |text: &str| text.matches("10737418").count() == 8, 10)]
#[case::every_magnitude(|s: &mut Scanner| s.int_in("x", 1..=1i64 << 60).map(drop), |text: &str| (5..12).contains(&text.len()), 8)]
#[case::a_large_point_twice(|s: &mut Scanner| s.list("x", 8, 1..=1 << 30).map(drop), |text: &str| !values(text).chunks(2).filter(|own| own[0] != own[1] && own.iter().all(|x| (9999..1 << 29).contains(x))).all_unique(), 3)]
#[case::large_neighbours(|s: &mut Scanner| s.list("x", 8, 1..=1 << 30).map(drop), |text: &str| values(text).iter().any(|x| (9999..1 << 29).contains(x) && values(text).contains(&(x + 1))), 5)]
#[case::both_ends(|s: &mut Scanner| s.list("x", 6, 1..=999).map(drop), |text: &str| values(text).iter().sorted().dedup().eq(&[1, 999]), 5)]
#[case::two_letters(|s: &mut Scanner| s.word_of("S", "a-z", 30..=30).map(drop), |text: &str| text.trim().chars().unique().count() == 2, 40)]
#[case::last_letter_among_few(|s: &mut Scanner| s.word_of("S", "a-z", 30..=30).map(drop), |text: &str| text.matches('z').count() > 5, 15)]
#[case::whole_floats(|s: &mut Scanner| s.float("x", 0.5..=1e6, 3).map(drop), |text: &str| text.ends_with(".000\n"), 90)]
#[case::float_ends(|s: &mut Scanner| s.float("x", 19.97..=19.99, 2).map(drop), |text: &str| text == "19.99\n", 30)]
#[case::letters_beside_a_float(word_and_float, |text: &str| text.starts_with(char::is_lowercase), 300)]
#[case::in_order(|s: &mut Scanner| s.permutation("p", 9).map(drop), |text: &str| values(text).is_sorted(), 25)]
#[case::star(|s: &mut Scanner| s.tree(9).map(drop), |text: &str| values(text).iter().counts().values().contains(&8), 15)]
#[case::path_from_the_first(|s: &mut Scanner| s.graph(9, 8, Graph::Acyclic).map(drop), |text: &str| values(text).chunks(2).all(|edge| edge[0] + 1 == edge[1]), 4)]
#[case::repeated_edge(|s: &mut Scanner| s.graph(20, 4, Graph::AcyclicMulti).map(drop), |text: &str| !text.lines().all_unique(), 60)]
fn telling_inputs_are_common(
    #[case] read: Read,
    #[case] tells: fn(&str) -> bool,
    #[case] least: usize,
) {
    let count = inputs(read).iter().filter(|text| tells(text)).count();
    assert!(count >= least, "{count} of 300");
}
