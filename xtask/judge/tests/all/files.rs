//! Problems with an `input_file` and an `output_file`.

use std::process::Command;

use rstest::rstest;

use crate::folder::{Folder, can_find_cause, can_run};

/// Double a number.
fn twice() -> Folder {
    let settings = "input_file = 'input.txt'\noutput_file = 'output.txt'";
    Folder::with(&[("problem.toml", settings), ("a.in", "4\n"), ("a.out", "8\n")])
}

#[rstest]
#[case::files("read n < input.txt; echo $((2 * n)) > output.txt; echo noise", "AC")]
#[case::streams("read n; echo $((2 * n))", "AC")]
#[case::the_file_counts("echo 8; echo 9 > output.txt", "WA")]
#[case::too_much("head -c 17000000 /dev/zero > output.txt", "OLE")]
fn a_command_leaves_the_files_of_the_user_alone(#[case] script: &str, #[case] verdict: &str) {
    let folder = twice();
    for (name, text) in [("a.sh", script), ("input.txt", "mine"), ("output.txt", "mine too")] {
        folder.write(name, text);
    }
    assert_eq!(folder.json(&["judge", "p", "--cmd", "sh a.sh"])["verdict"], verdict);
    assert_eq!([folder.read("input.txt"), folder.read("output.txt")], ["mine", "mine too"]);
}

#[rstest]
#[case("input.txt", None)]
#[case("in.txt", Some("it opens `in.txt`, but the case is in `input.txt`"))]
fn only_another_name_gets_a_hint(#[case] name: &str, #[case] hint: Option<&str>) {
    let source = format!("#include <stdio.h>\nint main(){{freopen(\"{name}\",\"r\",stdin);}}");
    if can_find_cause("a.c")
        && let Some(facts) = twice().judge("a.c", source)
    {
        assert_eq!(facts["cases"][0]["hint"].as_str(), hint);
    }
}

#[test]
fn the_right_solution_and_stress_use_the_files() {
    if can_run("a.py") {
        let folder = twice();
        let solution = |answer| {
            format!(
                "n = int(open('input.txt').read())\nopen('output.txt', 'w').write(str({answer}))"
            )
        };
        folder.write("p/correct.py", solution("2 * n"));
        folder.write("p/input.spec", "N\n1 <= N <= 20");
        folder.write("p/b.in", "5\n");
        folder.write("a.py", solution("min(2 * n, 12)"));
        assert_eq!(folder.json(&["judge", "p", "a.py"])["verdict"], "AC");
        let facts = folder.json(&["stress", "p", "a.py", "--seed", "1"]);
        let found = ["input", "expected", "got"].map(|key| &facts["counterexample"][key]);
        assert_eq!(found, ["7\n", "14", "12"], "{facts:#}");
    }
}

/// The input can be saved and its answer cannot.
#[test]
fn a_case_is_saved_whole_or_not_at_all() {
    let files = [("input.spec", "N\n1 <= N <= 9"), ("correct.sh", "seq 100000")];
    let folder = Folder::with(&files).with_shell();
    let contest = folder.contest(&[]);
    // The soft limit of 128 kB leaves room for the drivers, and the judge lifts it for its programs.
    let script = r#"trap '' XFSZ; ulimit -S -f 256; exec "$0" stress p --cmd true --save kept"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(contest.get_program()).current_dir(folder.path(""));
    shell.envs(contest.get_envs().flat_map(|(name, value)| Some((name, value?))));
    let run = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot save"), "{run:?}");
    assert!(String::from_utf8_lossy(&run.stdout).contains("The whole input:\n1\n"), "{run:?}");
    assert_eq!(folder.path("p").read_dir().unwrap().count(), files.len());
}

#[test]
fn looking_for_a_known_mistake_leaves_them_alone_too() {
    let folder = twice().with_shell();
    folder.write("p/solutions/wa/nine.sh", "echo 9 > output.txt; echo 9");
    folder.write("output.txt", "mine");
    let said = folder.transcript(&["judge", "p", "--cmd", "echo 9 > output.txt; echo 9"]);
    assert!(said.contains("acts like"), "{said}");
    assert_eq!(folder.read("output.txt"), "mine");
}
