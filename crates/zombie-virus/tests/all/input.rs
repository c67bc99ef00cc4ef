//! The forms that are read, those that are refused, and the command line that all problems share.

use std::io::Read;
use std::process::Stdio;

use contest_kit::testing::{self, program};
use insta::assert_snapshot;
use insta_cmd::assert_cmd_snapshot;
use proptest::prelude::*;
use rstest::rstest;
use zombie_virus::{Grid, Limits, Problem};

#[rstest]
#[case::crlf(b"2 2\r\n1 -1\r\n0 2\r\n")]
#[case::cr(b"2 2\r1 -1\r0 2")]
#[case::blank_lines_and_alignment(b"\n\n 2\t2 \n\n  1 -1\n  0  2  \n\n")]
#[case::byte_order_mark("\u{FEFF}2 2\n1 -1\n0 2".as_bytes())]
#[case::utf16(b"\xFF\xFE2\0 \x002\0\n\x001\0 \0\x12\x221\0\n\x000\0 \x002\0")]
#[case::typography("2\u{A0}2\n1\u{3000}\u{2212}1\n\u{200B}0 2".as_bytes())]
#[case::spreadsheet(b"2,2,\n1;-1\n0, 2,\n,,\n")]
#[case::comments(b"# the size\n2 2 # N, M\n1 -1\n  # 7\n0 2\n#")]
#[case::markdown(b"Sample Input 1:\n```text\n2 2\n1 -1\n0 2\n```\n")]
#[case::korean_title("예제 입력 1\n2 2\n1 -1\n0 2\n".as_bytes())]
#[case::cp949_title(b"\xBF\xB9\xC1\xA6 \xC0\xD4\xB7\xC2 1\r\n2 2\r\n1\xA1\xA1-1\r\n0 2\r\n")]
#[case::one_line(b"2 2 1 -1 0 2\n")]
#[case::boj_page("예제 입력 1 복사\n2 2\n1 -1\n0 2\n예제 출력 1 복사\n1 2 0\n".as_bytes())]
#[case::en_and_em_spaces("2\u{2002}2\n1\u{2003}-1\n0 2".as_bytes())]
fn forms(#[case] text: &[u8]) {
    assert_eq!(Grid::parse(text, Limits::Judge), Grid::new(&[[1, -1], [0, 2]]));
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn respelling_changes_nothing(grid in testing::inputs::<Grid>(), seed: u64) {
        let text = testing::respelled(&grid.to_string(), seed);
        assert_eq!(Grid::parse(&text[..], Limits::Judge), Ok(grid));
    }

    #[test]
    fn no_bytes_panic(bytes in testing::mangled("3 3\n1 0 -1\n0 0 0\n-1 0 2\n")) {
        testing::check_bytes::<Grid>(&bytes);
    }
}

#[test]
fn refusals() {
    let long_token = format!("2 2\n1 {}", "7".repeat(10_000_000));
    let long_row = format!("1 100\n1 2 {}5 {}", "0 ".repeat(60), "0 ".repeat(37));
    let messages = testing::refusals(
        &[],
        &[
            ("empty", b""),
            ("only a title", b"Sample Input\n"),
            ("binary", b"\x7FELF\x02\x01\x01\0\0\0"),
            ("UTF-16 without a mark", b"2\0 \x002\0\n\0"),
            ("control codes", b"2 2\n1 \x1b[31m0\n0 2\n"),
            ("wide characters before the fault", "2 2\n1\u{3000}영\n0 2\n".as_bytes()),
            ("swapped sizes, long rows", b"3 2\n1 0 0\n0 0 2\n"),
            ("swapped sizes, short rows", b"2 3\n1 0\n0 0\n0 2\n"),
            ("one size", b"2\n1 0\n0 2\n"),
            ("a short row made up for by a long one", b"3 3\n1 0 0\n0 0\n0 0 0 2\n"),
            ("a missing row", b"3 2\n1 0\n0 2\n"),
            ("the answer pasted too", b"2 2\n1 0\n0 2\n1 1 2\n"),
            ("half on one line", b"2 2 1 0\n0 2\n"),
            ("out of range", long_row.as_bytes()),
            ("a decimal", b"2 2\n1 0.0\n0 2\n"),
            ("a wall drawn as #", b"2 3\n1 # 0\n0 0 2\n"),
            ("an empty cell", b"2,3\n1,,0,2\n0,0,0\n"),
            ("an empty cell in quotes", b"2,2\n\"1\",\"\",\"0\"\n0,2\n"),
            ("no source", b"2 2\n1 0\n0 0\n"),
            ("a second source", b"2 3\n1 0 2\n0 1 0\n"),
            ("past the limit", b"10001 5\n"),
            ("a large promise", b"10000 10000\n0 0 1\n"),
            ("a huge token", long_token.as_bytes()),
        ],
    );
    assert_snapshot!(messages);
}

#[test]
fn strict_refusals() {
    let inputs: [(&str, &[u8]); 2] = [("one row", b"1 2\n1 2\n"), ("too wide", b"2 1001\n")];
    let messages = testing::refusals(&["--strict"], &inputs);
    assert_snapshot!(messages);
}

#[test]
fn built_grids_are_checked() {
    let refusal = |rows: &[&[i8]]| Grid::new(rows).unwrap_err().to_string();
    assert_eq!(refusal(&[]), "expected a grid of 1 to 10000 a side, found 0 × 0");
    assert_eq!(refusal(&[&[1, 2], &[0]]), "expected 2 values in row 2, found 1");
    assert_eq!(refusal(&[&[1, 2, 3]]), "expected a village (-1 to 2), found 3 in row 1, column 3");
    assert_eq!(refusal(&[&[0, 2]]), "expected a source of virus 1, found none");
}

#[test]
fn command_line() {
    assert_cmd_snapshot!("help", program().arg("--help"));
    assert_cmd_snapshot!(
        "title",
        program().arg("-").pass_stdin("예제 입력 1\n1 2\n1 2\n예제 출력 1\n1 1 0")
    );
    assert_cmd_snapshot!("unknown_flag", program().arg("--fast"));
    assert_cmd_snapshot!("format_as_file", program().args(["--explain", "svg"]));
    assert_cmd_snapshot!("missing_file", program().arg("missing.in"));
    assert_cmd_snapshot!("named_file", program().arg("Cargo.toml"));
    let output = program().arg("--reference").arg(testing::fixture("sample-1")).output().unwrap();
    assert_eq!((output.stdout, output.stderr), (b"10 3 3\n".to_vec(), Vec::new()));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = program();
    command.args(["--generate", "open", "--size", "1000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_needs_no_end_of_input() {
    use std::io::Write;

    // `script` gives the program a terminal. Its input stays open until the program has ended.
    let mut script = std::process::Command::new("script");
    script.args(["-qec", "timeout --foreground 20 \"$PROGRAM\"", "/dev/null"]);
    script.env("PROGRAM", program().get_program()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let Ok(mut child) = script.spawn() else {
        return writeln!(std::io::stderr(), "skipped: `script` is not installed").unwrap();
    };
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"2 2\n1 0\n0 2\n").unwrap();
    let screen = child.wait_with_output().unwrap().stdout;
    assert!(screen.ends_with(b"1 1 2\r\n"), "{}", screen.escape_ascii());
}
