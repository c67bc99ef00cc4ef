//! `test-all`, `bench` and the help.

use std::fs;

use insta::assert_snapshot;
use rstest::rstest;

use crate::checkout::{self, add_problem, json, transcript, without_figures};

const OPEN: &str = "3\n0 0 0\n0 0 0\n0 0 0\n";

/// A problem that is solved as race-track is.
fn add_track(name: &str) {
    add_problem(
        name,
        "fn main() -> std::process::ExitCode { contest_io::main::<race_track::Board>(\"\", \"\", \"\") }",
        [OPEN, "900"],
    );
    let manifest = format!("crates/{name}/Cargo.toml");
    checkout::write(&manifest, &(checkout::read(&manifest) + "race-track.path = '../race-track'"));
}

#[test]
fn help() {
    let tasks =
        ["", "test-all", "judge", "stress", "new", "listen", "bundle", "bench"].map(|task| {
            let words: Vec<_> =
                [task, "--help"].into_iter().filter(|word| !word.is_empty()).collect();
            transcript(&words)
        });
    assert_snapshot!(tasks.join("\n"));
}

/// So the recorded answers, those of generated cases too, do not come from the tuned solver.
#[rstest]
fn both_solvers_give_every_answer(
    #[values("zombie-virus", "moonlight-fox", "race-track")] problem: &str,
) {
    let run = checkout::xtask(&["test-all", problem])
        .current_dir(checkout::path("crates/io/src"))
        .output();
    assert!(run.as_ref().unwrap().status.success(), "{run:?}");
    let reference = format!("target/release/{problem} --reference");
    let facts = json(&["judge", problem, "--cmd", &reference, "--time-limit", "600"]);
    let case = &facts["cases"][15];
    assert!(
        facts["verdict"] == "AC"
            && case["time_ms"].as_f64() > Some(0.0)
            && case["memory_kib"].as_u64() > Some(500)
    );
}

#[test]
fn faults_in_fixtures() {
    add_track("faulty");
    let recipe =
        "[generated.changed]\nshape = 'open'\nsize = 3\nseed = 1\nsha256 = '00'\nanswer = '900'\n";
    for (file, text) in [
        ("problem.toml", recipe),
        ("case-2.in", OPEN),
        ("case-2.ans", "\u{FEFF}900 \r\n"),
        ("illegal.in", "1\n0\n"),
        ("illegal.out", "0\n"),
        ("literal.in", "[[0,0,0],[0,0,0],[0,0,0]]"),
        ("literal.out", "900"),
        ("no answer.in", OPEN),
        ("no-input.out", "900\n"),
    ] {
        checkout::write(&format!("fixtures/faulty/{file}"), text);
    }
    assert_snapshot!(without_figures(&transcript(&["test-all", "faulty"])));

    checkout::write("fixtures/faulty/problem.toml", "memory = 1");
    assert_snapshot!("bad_problem_file", transcript(&["test-all", "faulty"]));

    for file in ["problem.toml", "no answer.in", "no-input.out"] {
        fs::remove_file(checkout::path(&format!("fixtures/faulty/{file}"))).unwrap();
    }
    assert_snapshot!("odd_form", transcript(&["judge", "faulty", "--cmd", "cat"]));
}

#[test]
fn a_wrong_solution_is_held_to_its_verdict_and_is_not_timed() {
    add_track("timed");
    let file = "fixtures/timed/solutions/wa/passes.rs";
    checkout::write(file, "fn main() { println!(\"900\") }");
    let said = transcript(&["test-all", "timed", "--solutions"]);
    assert_snapshot!("undeclared_verdict", without_figures(&said));

    checkout::write(
        "fixtures/timed/problem.toml",
        "[bench]\nshapes = ['walls']\nsizes = [30]\njudge_size = 25\n",
    );
    let table = transcript(&["bench", "timed", "--vs", file]);
    let rows = |name: &str| table.lines().filter(|line| line.trim().starts_with(name)).count();
    assert_eq!(["tuned", "reference", "reading only", "passes.rs"].map(rows), [2, 2, 2, 1]);
    assert!(
        table.contains("disagrees: `900` against") && table.ends_with("status: 1]\n"),
        "{table}"
    );
}

#[test]
fn a_damaged_cache_is_made_again() {
    add_track("cached");
    let hash = "0efb0a6a0d5d8b6f";
    let said = |hash: &str| {
        let recipe = format!(
            "[generated.open]\nshape = 'open'\nsize = 4\nseed = 1\nsha256 = '{hash}'\nanswer = '5'\n"
        );
        checkout::write("fixtures/cached/problem.toml", &recipe);
        transcript(&["judge", "cached", "--cmd", "n=$(wc -l); [ $n = 4 ] && echo 900 || echo $n"])
    };
    let refusal = said(hash);
    let real = refusal.split([' ', ',']).find(|word| word.len() == 64).unwrap();
    checkout::write(&format!("target/generated/{real:.16}.in"), "");
    assert!(said(real).contains("accepted on all 2 cases"));
}

#[test]
fn one_cost_per_cell_passes_the_samples_and_gives_4900() {
    if checkout::has_python() {
        let case = |from: &str, to: &str| {
            for ending in ["in", "out"] {
                let text = checkout::read(&format!("fixtures/race-track/{from}.{ending}"));
                checkout::write(&format!("fixtures/site/{to}.{ending}"), &text);
            }
        };
        ["sample-1", "sample-2", "sample-3", "sample-4"].iter().for_each(|name| case(name, name));
        // Cases of one size run by name, so this comes after the 8 × 8 sample.
        case("dearer-arrival", "test-25");
        let settings = checkout::read("fixtures/race-track/problem.toml");
        checkout::write(
            "fixtures/site/problem.toml",
            &settings[settings.find("[function]").unwrap()..settings.find("[bench]").unwrap()],
        );
        let last = &json(&[
            "judge",
            "site",
            "fixtures/race-track/solutions/wa/one-cost-per-cell.py",
        ])["cases"][4];
        assert_eq!([&last["name"], &last["expected"], &last["got"]], ["test-25", "4500", "4900"]);
    }
}

#[test]
fn a_checker_that_takes_anything_passes_nothing() {
    if checkout::has_python() {
        add_track("lax");
        checkout::write("fixtures/lax/checker.py", "print('Wrong answer')");
        assert_eq!(json(&["test-all", "lax"])["failed"], 1);
    }
}
