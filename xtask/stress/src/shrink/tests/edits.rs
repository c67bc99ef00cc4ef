//! Each edit that the shrinker knows, as a before and an after.

use rstest::rstest;

use super::{descent, text};

/// Nothing else is legal, so one edit has to do it.
fn assert_one_edit(before: &str, after: &str) {
    let after = text(after);
    assert_eq!(descent(&text(before), |input| (input == after).then_some(true)).0, after);
}

#[rstest]
#[case::list("3 / 7 8 9", "2 / 7 9")]
#[case::parallel_lists("3 / 7 8 9 / 4 5 6", "2 / 7 9 / 4 6")]
#[case::first_list_only("3 / 7 8 9 / 4 5 6", "2 / 7 9 / 4 5 6")]
#[case::own_line("5 7 8 9 6 4", "4 7 9 6 4")]
#[case::word("3 / abc", "2 / ac")]
#[case::square("3 / abc / def / ghi", "2 / ac / gi")]
#[case::count_on_second_line("9 / 3 / a / b / c", "9 / 2 / a / c")]
#[case::first_block("2 x / a / b / c / d / e", "1 x / b / c / d / e")]
#[case::last_block("2 x / a / b / c / d / e", "1 x / a / b / c / d")]
#[case::block_after_a_list("2 / a a a / b b b / c / d / e / f", "1 / a a a / b b b / d / e / f")]
#[case::equal_tests("3 / a / b / c / d / e / f", "2 / a / b / e / f")]
#[case::sized_tests("3 / x 1 / a / x 2 / b / c / x 1 / d", "2 / x 1 / a / x 1 / d")]
#[case::first_test_kept("4 / a / b b / c / d / e e / f", "1 / a / b b")]
#[case::first_test_dropped("2 / a / b / c / d / e / f / g / h / i", "1 / h / i")]
#[case::header_follows("3 3 / a / b / c", "2 2 / a / c")]
#[case::ranges_follow("4 / a b c d / 2 4", "3 / b c d / 1 3")]
#[case::typed_ranges_follow("4 / a b c d / 2 3 4 x x", "3 / b c d / 2 2 3 x x")]
#[case::parents("5 / 1 1 3 3", "4 / 1 2 2")]
#[case::permutation("4 / 2 4 1 3", "3 / 3 1 2")]
fn a_count_is_cut_with_its_items(#[case] before: &str, #[case] after: &str) {
    assert_one_edit(before, after);
}

#[rstest]
#[case::dropped("3 3 / 1 2 7 / 2 3 8 / 1 3 9", "2 1 / 1 2 8")]
#[case::isolated("4 2 / 1 3 7 / 3 4 8", "3 2 / 1 2 7 / 2 3 8")]
#[case::from_zero("3 3 / 0 1 7 / 1 2 8 / 0 2 9", "2 1 / 0 1 8")]
#[case::merged("4 / 1 3 / 3 2 / 2 4", "3 / 1 2 / 2 3")]
#[case::edges_like_counts("5 / 1 2 / 2 4 / 4 3 / 3 5", "4 / 1 2 / 2 3 / 3 4")]
#[case::merged_without_repeats("3 3 / 1 2 7 / 2 3 8 / 1 3 9", "2 1 / 1 2 7")]
#[case::vertex_values("4 / a b c d / 1 3 / 3 2 / 2 4", "3 / a b d / 1 2 / 2 3")]
#[case::query_renamed("4 / 1 3 / 3 2 / 2 4 / x 4", "3 / 1 2 / 2 3 / x 3")]
#[case::rest_left_alone("4 / 1 3 / 3 2 / 2 4 / x 4", "3 / 1 2 / 2 3 / x 4")]
fn a_graph_loses_vertices(#[case] before: &str, #[case] after: &str) {
    assert_one_edit(before, after);
}

#[rstest]
#[case::line("a / b / c", "a / c")]
#[case::token("a b c", "a c")]
#[case::character("abc / xyz", "ac / xyz")]
#[case::column("abc / xyz", "ac / xz")]
#[case::pair_at_an_odd_place("(<>)", "()")]
#[case::digits("0110", "010")]
fn text_is_cut_without_a_count(#[case] before: &str, #[case] after: &str) {
    assert_one_edit(before, after);
}

#[rstest]
#[case::alone(r#"["abc","xyz"]"#, r#"["ac","xyz"]"#)]
#[case::with_a_count(r#"[7,8,9], "abc", 3"#, r#"[7,9], "ac", 2"#)]
#[case::square("[[1,2],[3,4]]", "[[4]]")]
#[case::columns("[[1,2],[3,4]]", "[[2],[4]]")]
#[case::equal_words(r#"["ab","cd","ab"]"#, r#"["a","cd","a"]"#)]
#[case::matching_items("[7,8,9], [9,7]", "[8,9], [9]")]
#[case::vertex("3, [[1,2],[2,3]]", "2, [[1,2]]")]
fn arguments_are_cut(#[case] before: &str, #[case] after: &str) {
    assert_one_edit(before, after);
}

#[rstest]
#[case::zeros("x / 7 8 9 6", "x / 7 8 0 0")]
#[case::ones("x / 7 8 9 6", "x / 7 8 1 1")]
#[case::least_letter("dbca", "dbaa")]
#[case::dots("#.##", "#...")]
#[case::ranks("3 / 70 95 80", "3 / 1 3 2")]
#[case::differences("3 / 70 95 80", "3 / 1 26 11")]
#[case::tenths("3 / 70 95 80", "3 / 7 10 8")]
#[case::halves("3 / 70 95 80", "3 / 35 48 40")]
#[case::one_column("x / 5 6 70 / 6 7 95", "x / 5 6 35 / 6 7 48")]
#[case::zero("160", "0")]
#[case::one("160", "1")]
#[case::half("160", "80")]
#[case::a_little_less("160", "150")]
#[case::the_least_integer(
    "-170141183460469231731687303715884105728 9",
    "-170141183460469231731687303715884105728 8"
)]
#[case::one_less("90 80 70 160", "90 80 70 159")]
fn values_are_simplified(#[case] before: &str, #[case] after: &str) {
    assert_one_edit(before, after);
}
