//! `input.spec` against the Python programs that it replaces.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_grade::workspace::Workspace;
use contest_run::language::Program;
use contest_run::process::{Bounds, Run, scratch};
use contest_run::progress::Progress;
use serde_json::Value;

use super::{PATIENCE, REPORT, quartiles, show_header, show_row};

/// What stands for this benchmark among the problems.
pub(super) const NAME: &str = "input.spec";

const ROUNDS: u64 = 5;
/// The example's generator draws no more than 20 values, and so the spec may not either.
const STRESS_FLAGS: [&str; 3] = ["--seconds=3", "--size=20", "--json"];

pub(super) fn run(workspace: &Workspace) -> Result<()> {
    let (root, contest) = (&workspace.root, &crate::programs::contest(workspace)?);
    let programs = root.join("xtask/benches/spec");
    REPORT.heading(NAME, "whole processes in turn; speed-up is over Python")?;
    for size in ["1000000", "10000000"] {
        time_generate(contest, &programs.join("large"), size)?;
    }
    time_stress(contest, &root.join("xtask/judge/example"), &programs)
}

fn time_generate(contest: &Path, programs: &Path, size: &str) -> Result<()> {
    let _progress = Progress::start(&format!("timing {size} values"));
    let (mut python, mut spec) = (Vec::new(), Vec::new());
    for seed in 1..=ROUNDS {
        python.push(whole(vec!["python3".into(), programs.join("large.py").into(), size.into()])?);
        spec.push(task(
            contest,
            "generate",
            &[programs],
            &["--size", size, "--seed", &seed.to_string()],
        )?);
    }
    show_header(&format!("{size} values"))?;
    show_row("Python", &python, &python)?;
    show_row(NAME, &spec, &python).map(drop)
}

fn time_stress(contest: &Path, example: &Path, programs: &Path) -> Result<()> {
    let _progress = Progress::start("timing stress");
    let solution = example.join("correct.py");
    let cases = |helpers: &[&Path]| -> Result<f64> {
        let folder = scratch::folder()?;
        // A mere copy of the solution would be no witness.
        fs::write(folder.path().join("correct.py"), fs::read_to_string(&solution)? + "# right\n")?;
        for file in helpers {
            fs::copy(file, folder.path().join(file.file_name().unwrap_or_default()))?;
        }
        let report = task(contest, "stress", &[folder.path(), &solution], &STRESS_FLAGS)?.output;
        serde_json::from_slice::<Value>(&report)?["cases"].as_f64().context("no count of cases")
    };
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let python = cases(&[&programs.join("generator.py"), &programs.join("validator.py")])?;
        ratios.push(cases(&[&example.join(NAME)])? / python);
    }
    let [_, ratio, _] = quartiles(ratios.into_iter());
    REPORT.line(format_args!(
        "  stress: {ratio:.2}× as many cases as with a Python generator and validator\n"
    ))
}

fn task(contest: &Path, name: &str, files: &[&Path], flags: &[&str]) -> Result<Run> {
    let mut command = vec![contest.into(), name.into()];
    command.extend(files.iter().map(OsString::from).chain(flags.iter().map(OsString::from)));
    whole(command)
}

fn whole(command: Vec<OsString>) -> Result<Run> {
    let run = Program::new(&command).run(&[], "", Bounds::generous(PATIENCE))?;
    ensure!(run.succeeded(), "{command:?} failed: {}", run.errors);
    Ok(run)
}
