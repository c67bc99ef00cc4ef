//! The forms that are read, and those that are refused.

use contest_kit::testing;
use insta::assert_snapshot;
use itertools::Itertools;
use proptest::prelude::*;
use race_track::{Board, Limits, Problem};
use rstest::rstest;

#[rstest]
#[case::size_and_spaces("3\n0 0 1\n1 0 0\n1 1 0\n")]
#[case::no_size("0 0 1\n1 0 0\n1 1 0\n")]
#[case::packed("3\n001\n100\n110")]
#[case::packed_without_size("001\n100\n110")]
#[case::one_line("3 0 0 1 1 0 0 1 1 0")]
#[case::one_line_without_size("0 0 1 1 0 0 1 1 0\n")]
#[case::one_line_packed("001 100 110")]
#[case::literal("[[0,0,1],[1,0,0],[1,1,0]]")]
#[case::literal_on_many_lines("입출력 예\nboard = [\n  [0, 0, 1],\n  [1, 0, 0],\n  [1, 1, 0],\n],")]
#[case::javascript("const board=[[0,0,1],[1,0,0],[1,1,0]];")]
#[case::java("int[][] board = {{0,0,1},{1,0,0},{1,1,0}};")]
#[case::java_new("int[][] 보드 = new int[][] {{0,0,1},{1,0,0},{1,1,0}};")]
#[case::cpp("std::vector<std::vector<int>> board =\n{ {0,0,1}, {1,0,0}, {1,1,0} };")]
#[case::c("int board[3][3] = {{0,0,1},{1,0,0},{1,1,0}};")]
#[case::call("print(solution([[0,0,1],[1,0,0],[1,1,0]]))")]
#[case::java_call("s.solution(new int[][]{{0,0,1},{1,0,0},{1,1,0}});")]
#[case::test_result("입력값 〉\t[[0, 0, 1], [1, 0, 0], [1, 1, 0]]\n기댓값 〉\t1900\n")]
#[case::bracketed_headings("[입력]\n0 0 1\n1 0 0\n1 1 0\n[출력]\n1900")]
#[case::one_line_above_its_output("0 0 1 1 0 0 1 1 0\nOutput:\n1900")]
#[case::quoted_csv("\"0\",\"0\",\"1\"\r\n\"1\",\"0\",\"0\"\r\n\"1\",\"1\",\"0\"")]
fn forms(#[case] text: &str) {
    assert_eq!(
        Board::parse(text.as_bytes(), Limits::Judge),
        Board::new(&[[0, 0, 1], [1, 0, 0], [1, 1, 0]])
    );
}

#[rstest]
#[case("0", 1)]
#[case("1\n0", 1)]
#[case("[[0]]", 1)]
#[case("00\n00", 2)]
#[case(&format!("10\n{}", "0000000000\n".repeat(10)), 10)]
fn a_first_zero_is_a_cell_and_a_first_one_a_size(#[case] text: &str, #[case] side: usize) {
    assert_eq!(
        Board::parse(text.as_bytes(), Limits::Relaxed),
        Board::new(&vec![vec![0; side]; side])
    );
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn respelling_changes_nothing(board in testing::inputs::<Board>(), form in 0..5, seed: u64) {
        let text = board.to_string();
        let rows = text.split_once('\n').unwrap().1;
        let text = match form {
            0 => text.clone(),
            1 => text.replace(' ', ""),
            2 => rows.to_owned(),
            3 => rows.replace(' ', ""),
            _ => format!("[[{}]]", rows.lines().join("],\n[")),
        };
        assert_eq!(Board::parse(&testing::respelled(&text, seed)[..], Limits::Relaxed), Ok(board));
    }

    #[test]
    fn no_bytes_panic(bytes in prop_oneof![
        testing::mangled("3\n0 0 1\n1 0 0\n1 1 0\n"),
        testing::mangled("001\n100\n110\n"),
        testing::mangled("b = [[0,1],[0,0]];"),
    ]) {
        testing::check_bytes::<Board>(&bytes);
    }
}

#[test]
fn refusals() {
    let (brackets, wide) = ("[".repeat(1_000_000), "0".repeat(10_000_000));
    let messages = testing::refusals(
        &[],
        &[
            ("empty", b"\n"),
            ("no track", b"2\n0 1\n1 0\n"),
            ("a wall on the start", b"2\n1 0\n0 0\n"),
            ("a wall on the start, without a size", b"100\n000\n000\n"),
            ("a wall on the start, spaced and without a size", b"1 0 0\n0 0 0\n0 0 0\n"),
            ("a wall on the start of a literal", b"[[1,0],[0,0]]"),
            ("a wall on the goal", b"3\n0 0 0\n0 0 0\n0 0 1\n"),
            ("a wall on the goal, packed", b"000\n000\n001\n"),
            ("a wall on the goal, on one line", b"0 0 0 1\n"),
            ("a 2", b"3\n000\n020\n000\n"),
            ("too few rows", b"0 0 0\n0 0 0\n"),
            ("too many rows", b"00\n00\n00\n"),
            ("a short row", b"3\n0 0 0\n0 0\n0 0 0\n"),
            ("a short packed row", b"3\n000\n00\n000\n"),
            ("a literal with a short row", b"[[0,0,0],[0,0],[0,0,0]]"),
            ("a literal with a long row", b"[[0,0],[0,0,0]]"),
            ("a literal with too few rows", b"[[0,0,0],[0,0,0]]"),
            ("a literal that is not closed", b"[[0,0],[0,0]"),
            ("a literal with mixed brackets", b"[[0,0},[0,0]]"),
            ("a literal with its answer", b"[[0,0],[0,0]]\t700"),
            ("walls left blank", b"0,,0\n,,\n0,,0\n"),
            ("walls drawn as #", b"0 0 #\n0 0 #\n# 0 0\n"),
            ("two walls drawn as #", b"0 0 # #\n0 0 # #\n# # 0 0\n# # 0 0\n"),
            ("past the limit", b"10001\n"),
            ("a large promise", b"10000\n0 0 0\n"),
            ("a million brackets", brackets.as_bytes()),
            ("a huge token", wide.as_bytes()),
        ],
    );
    assert_snapshot!(messages);
}

#[test]
fn strict_refusals() {
    let wide = "0 ".repeat(26) + "\n0";
    let messages = testing::refusals(
        &["--strict"],
        &[
            ("too small", b"2\n0 0\n0 0\n"),
            ("too small a literal", b"[[0,0],[0,0]]"),
            ("too large, without a size", wide.as_bytes()),
        ],
    );
    assert_snapshot!(messages);
}
