//! Whole programs, each in its own process. This file runs as the one that `PROGRAM` names, so it
//! has no test harness, which would take the flags and print.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitCode, Stdio, Termination};
use std::{env, fs};

macro_rules! programs {
    ($($name:ident)*) => {
        $(mod $name {
            include!(concat!(stringify!($name), ".rs"));

            pub(crate) fn run() -> impl super::Termination {
                main()
            }
        })*
        const PROGRAMS: &[(&str, fn() -> ExitCode)] = &[$((stringify!($name), || $name::run().report())),*];
    };
}

programs! {
    check_of_lines check_of_words deep early_exit interactive limit_from_usize1 lines_of_own_type
    mixed only_println print_order problem proconio_forms read_in_a_loop
}

fn main() -> ExitCode {
    if let Ok(wanted) = env::var("PROGRAM") {
        return PROGRAMS.iter().find(|(name, _)| *name == wanted).unwrap().1();
    }
    output_is_whole_and_in_order();
    a_question_is_sent_before_its_reply_is_read();
    check_rules_on_each_test();
    #[cfg(target_os = "linux")]
    the_stack_is_as_large_as_it_can_be();
    ExitCode::SUCCESS
}

fn start(program: &str, arguments: &[&str]) -> Child {
    start_as(program, Command::new(env::current_exe().unwrap()).args(arguments))
}

fn start_as(program: &str, command: &mut Command) -> Child {
    command.env("PROGRAM", program).env("RUST_BACKTRACE", "0");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Its status, its output and its errors.
fn finish(mut child: Child, input: &str) -> (i32, String, String) {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let run = child.wait_with_output().unwrap();
    let [output, errors] = [run.stdout, run.stderr].map(|text| String::from_utf8(text).unwrap());
    (run.status.code().expect(&errors), output, errors)
}

fn output_is_whole_and_in_order() {
    for (program, input, status, output, complaint) in [
        ("print_order", "3", 0, "first\n3\n", ""),
        ("early_exit", "3", 0, "3\n", ""),
        ("only_println", "3", 0, "3\n", ""),
        ("problem", "3", 0, "first\n3\n", ""),
        ("lines_of_own_type", "3", 0, "3 3\n", ""),
        ("mixed", "return", 0, "abc\nd\nefgh", ""),
        ("mixed", "exit", 0, "abc\nd\nefg", ""),
        ("mixed", "panic", 101, "abc\nd\nefg", "explicit panic"),
        ("proconio_forms", "9 2 5 \u{2212}6 \u{2212}1.5", 0, "-3\n", ""),
        ("limit_from_usize1", "2 2 2", 0, "1\n", ""),
        ("limit_from_usize1", "2 2 1", 1, "", "expected `r` (2 to 2), found `1`"),
        ("read_in_a_loop", "\u{FEFF}3\r\n1 0 2 3\n2\n1 0 \u{2212}4 1", 0, "5\n-3\n", ""),
        (
            "read_in_a_loop",
            "2 1 0 2 3\n",
            101,
            "5\n",
            "expected `kind`, found the end of the input",
        ),
        ("read_in_a_loop", "1 256", 101, "", "expected `kind` (u8), found \"256\""),
        ("interactive", "1 0", 101, "? 0\n", "(1 or more), found `0`"),
    ] {
        let run = finish(start(program, &[]), input);
        assert_eq!((run.0, &*run.1), (status, output), "{program} on {input:?}: {}", run.2);
        assert!(run.2.contains(complaint), "{}", run.2);
    }
}

/// If either side waits in vain, this never ends.
fn a_question_is_sent_before_its_reply_is_read() {
    let mut child = start("interactive", &[]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, reply) in [("? 0", "1 2"), ("[1, 0]? 1", "3\n4")] {
        assert_eq!(lines.next().unwrap().unwrap(), question);
        writeln!(child.stdin.as_ref().unwrap(), "{reply}").unwrap();
    }
    assert_eq!(lines.next().unwrap().unwrap(), "[3, 2]");
    assert!(child.wait().unwrap().success());
}

fn check_rules_on_each_test() {
    let offers = |program| finish(start(program, &["--offers"]), "").1.contains("\ncheck\n");
    assert!(offers("check_of_lines") && !offers("limit_from_usize1"));
    let files = ["in", "out"].map(|name| format!("{}/check.{name}", env!("CARGO_TARGET_TMPDIR")));
    for (program, input, output, status, reason) in [
        ("check_of_lines", "1 5", "7\n", 0, ""),
        ("check_of_lines", "1 5", "5\n", 1, "`5` is not over 5\n"),
        ("check_of_lines", "2 5 8", "7\r\n9\r\n", 0, ""),
        ("check_of_lines", "2 5 8", "7\n", 1, "test 2: `` is not over 8\n"),
        ("check_of_lines", "2 5 8", "7\n9\n9", 3, "error: for several lines"),
        ("check_of_lines", "2 5", "7\n9", 3, "error: cannot read"),
        ("check_of_words", "2 1 2", "a\nb\nc", 0, ""),
        ("check_of_words", "2 1 2", "a b", 1, "test 2: too few\n"),
        ("check_of_words", "2 1 2", "a b c d", 1, "`d` follows the last answer\n"),
    ] {
        fs::write(&files[0], input).and(fs::write(&files[1], output)).unwrap();
        let run = finish(start(program, &["--check", &files[0], &files[1], &files[1]]), "");
        assert!(run.0 == status && run.2.starts_with(reason), "{output:?}: {run:?}");
    }
}

#[cfg(target_os = "linux")]
fn the_stack_is_as_large_as_it_can_be() {
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -v 300000 && exec "$0""#]).arg(env::current_exe().unwrap());
    assert_eq!(finish(start_as("deep", &mut limited), "40").1, "40\n");
}
