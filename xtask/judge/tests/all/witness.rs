//! No accusation rests on an answer that a fresh process does not bear out, and no pass on a
//! search that tried nothing.

use rstest::rstest;

use crate::folder::{Folder, can_run};

const ECHO: &str = "print(input())";
const OTHER_ECHO: &str = "print(int(input()))";
const SEEDED: &str = "import sys; print(int(sys.argv[1]) % 100000)";
/// Only a process that really ends flushes this.
const UNFLUSHED: &str = "out = open(1, 'w'); out.write(input())";
/// The driver's loop has this flag.
#[cfg(target_os = "linux")]
const CRASHES_AFRESH: &str =
    "print(0)\nassert b'--loop' in open('/proc/self/cmdline', 'rb').read()";
const RANDOM: &str = "import os; print(os.urandom(8).hex())";
const ODD_ONLY: &str = "n = int(input())\nassert n % 2\nprint(n)";

fn run(task: &str, files: &[(&str, &str)]) -> String {
    let folder =
        Folder::with(&[&[("mine.py", OTHER_ECHO), ("generator.py", SEEDED)], files].concat());
    let patient = ["--seed", "1", "--seconds", "3000", "--cases", "12"];
    let flags = if task == "stress" { &patient[..] } else { &[] };
    folder.transcript(&[&[task, "p", "p/mine.py"], flags].concat())
}

#[rstest]
#[case::unflushed(&[("correct.py", UNFLUSHED)], "", 0)]
#[case::declines(&[("correct.py", ODD_ONLY), ("b.in", "2")], "left out, as p/correct.py ended", 0)]
#[case::declines_on_a_line(&[("correct.py", ODD_ONLY), ("b.in", "2")], "p/correct.py, line 2", 0)]
#[cfg_attr(target_os = "linux", case::crashes_afresh(&[("correct.py", CRASHES_AFRESH)], "AssertionError", 2))]
#[case::right_one_varies(&[("correct.py", RANDOM)], "gives answers that vary from run to run", 2)]
#[case::mine_varies(&[("correct.py", ECHO), ("mine.py", RANDOM)], "output varies from run to run", 1)]
#[case::own_case(&[("correct.py", ECHO), ("mine.py", "print(int(input()) or 1)"), ("zero.in", "0"), ("zero.out", "0")], "expected  0", 1)]
fn the_right_solution_is_a_witness(
    #[values("judge", "stress")] task: &str,
    #[case] files: &[(&str, &str)],
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run("a.py") {
        let said = run(task, &[&[("a.in", "1")], files].concat());
        assert!(
            said.contains(message) && said.ends_with(&format!("status: {status}]\n")),
            "{said}"
        );
    }
}

const READS: &str =
    "import sys\ngiven, got, answer = (open(name).read() for name in sys.argv[1:])\n";

#[rstest]
#[case::accepts("assert got == given", ECHO, "against the checker alone", 0)]
#[case::rejects("assert got == given", "print(-1)", "(what the checker takes)", 1)]
#[case::compares("assert got == answer", ECHO, "cannot work with an empty answer file", 2)]
#[case::parses("assert int(got) == int(answer)", ECHO, "cannot work with an empty answer file", 2)]
fn a_checker_rules_alone_if_it_can(
    #[case] rule: &str,
    #[case] mine: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run("a.py") {
        let said = run("stress", &[("checker.py", &format!("{READS}{rule}")), ("mine.py", mine)]);
        assert!(
            said.contains(message) && said.ends_with(&format!("status: {status}]\n")),
            "{said}"
        );
    }
}

#[rstest]
#[case::constant("print(1)", "p/generator.py gave only 1 different input in", 0)]
#[case::by_the_clock("import time; print(int(time.time()))", "other ones for the same seed", 2)]
fn a_generator_that_repeats_is_named(
    #[case] source: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run("a.py") {
        let said = run("stress", &[("correct.py", ECHO), ("generator.py", source)]);
        assert!(
            said.contains(message) && said.ends_with(&format!("status: {status}]\n")),
            "{said}"
        );
    }
}

#[test]
fn judge_takes_a_right_solution_from_a_flag() {
    if can_run("a.py") {
        let folder = Folder::with(&[("a.in", "1"), ("correct.py", "print(2)"), ("blog.py", ECHO)]);
        assert_eq!(
            folder.json(&["judge", "p", "--cmd", "cat", "--against", "p/blog.py"])["verdict"],
            "AC"
        );
    }
}
