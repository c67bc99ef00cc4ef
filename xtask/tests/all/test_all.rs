//! `test-all`, `bench` and the help.

use std::fs;

use insta::assert_snapshot;
use rstest::rstest;

use crate::checkout::{self, Checkout, can_run};

#[test]
fn help() {
    let tasks = ["", "test-all", "judge", "stress", "bench", "new"].map(|task| {
        let words: Vec<_> = [task, "--help"].into_iter().filter(|word| !word.is_empty()).collect();
        Checkout::real().transcript(&words)
    });
    assert_snapshot!(tasks.join("\n"));
}

#[test]
fn every_solver_passes_from_any_folder() {
    let checkout = Checkout::real();
    let mut command = checkout.xtask(&["test-all", "zombie-virus", "moonlight-fox", "race-track"]);
    command.current_dir(checkout.root.join("crates/io/src"));
    let facts = checkout::json(command);
    assert_eq!(facts["failed"], 0, "{facts:#}");
    for problem in facts["problems"].as_array().unwrap() {
        let case = &problem["cases"][15];
        assert!(case["time_ms"].as_f64() > Some(0.0) && case["memory_kib"].as_u64() > Some(500));
    }
}

/// So the recorded answers, those of generated cases too, do not come from the tuned solver.
#[rstest]
fn the_reference_gives_every_answer(
    #[values("zombie-virus", "moonlight-fox", "race-track")] problem: &str,
) {
    let (checkout, command) =
        (Checkout::real(), format!("\"$CARGO\" run -q --release -p {problem} -- --reference"));
    let mut judge = checkout.xtask(&["judge", problem, "--cmd", &command, "--time-limit", "600"]);
    judge.env("CARGO", env!("CARGO"));
    assert_eq!(checkout::json(judge)["verdict"], "AC");
}

#[test]
fn faults_in_fixtures() {
    let checkout = Checkout::copy(&["race-track"]);
    let folder = checkout.root.join("fixtures/race-track");
    fs::remove_dir_all(&folder).unwrap();
    fs::create_dir_all(folder.join("solutions/wa")).unwrap();
    let open = "3\n0 0 0\n0 0 0\n0 0 0\n";
    let head = "title = 'T'\nsource = 'S'\ntime_limit_seconds = 10\nmemory_limit_mb = 512\n";
    let recipe =
        "[generated.changed]\nshape = 'open'\nsize = 3\nseed = 1\nsha256 = '00'\nanswer = '900'\n";
    for (file, text) in [
        ("problem.toml", format!("{head}{recipe}").as_str()),
        ("case-2.in", open),
        ("case-2.ans", "\u{FEFF}900 \r\n"),
        ("case-10.in", open),
        ("case-10.out", "800\n"),
        ("illegal.in", "1\n0\n"),
        ("illegal.out", "0\n"),
        ("no answer.in", open),
        ("no-input.out", "900\n"),
    ] {
        checkout.write(&format!("fixtures/race-track/{file}"), text);
    }
    assert_snapshot!(checkout.transcript(&["test-all"]));

    for file in
        ["case-10.in", "case-10.out", "illegal.in", "illegal.out", "no answer.in", "no-input.out"]
    {
        fs::remove_file(folder.join(file)).unwrap();
    }
    checkout.write("fixtures/race-track/problem.toml", head);
    checkout.write("fixtures/race-track/solutions/wa/passes.rs", "fn main() { println!(\"900\") }");
    assert_snapshot!("undeclared_verdict", checkout.transcript(&["test-all", "--solutions"]));

    checkout.write("fixtures/race-track/problem.toml", &head.replace("memory_limit_mb", "memory"));
    assert_snapshot!("bad_problem_file", checkout.transcript(&["test-all"]));

    let plan = "[bench]\nshapes = ['walls']\nsizes = [30]\njudge_size = 25\n";
    checkout.write("fixtures/race-track/problem.toml", &format!("{head}{plan}"));
    let table = checkout.transcript(&[
        "bench",
        "race-track",
        "--vs",
        "fixtures/race-track/solutions/wa/passes.rs",
    ]);
    let rows = |name: &str| table.lines().filter(|line| line.trim().starts_with(name)).count();
    assert_eq!(
        [rows("tuned"), rows("reference"), rows("reading only"), rows("passes.rs")],
        [2, 2, 2, 1]
    );
    assert!(
        table.contains("disagrees: `900` against") && table.ends_with("[exit status: 1]\n"),
        "{table}"
    );
}

#[test]
fn one_cost_per_cell_passes_the_samples_and_gives_4900() {
    let file = "fixtures/race-track/solutions/wa/one-cost-per-cell.py";
    if !can_run(file) {
        return;
    }
    let checkout = Checkout::copy(&["race-track"]);
    for entry in
        fs::read_dir(checkout.root.join("fixtures/race-track")).unwrap().map(Result::unwrap)
    {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_file()
            && !["sample", "dearer-arrival.", "problem"].iter().any(|kept| name.starts_with(kept))
        {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    // Cases of one size run by name, so this puts it after the 8 × 8 sample.
    for ending in ["in", "out"] {
        let path = |name| checkout.root.join(format!("fixtures/race-track/{name}.{ending}"));
        fs::rename(path("dearer-arrival"), path("test-25")).unwrap();
    }
    let described = checkout.read("fixtures/race-track/problem.toml");
    checkout
        .write("fixtures/race-track/problem.toml", described.split("[catches]").next().unwrap());
    let last = &checkout.json(&["judge", "race-track", file])["cases"][4];
    assert_eq!([&last["name"], &last["expected"], &last["got"]], ["test-25", "4500", "4900"]);
}
