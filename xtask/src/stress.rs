//! `cargo xtask stress`.

mod save;
mod search;
mod trial;

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use contest_io::words::counted;
use itertools::Itertools;
use search::Search;
use serde::Serialize;
use tempfile::TempDir;
use trial::Hit;

use crate::cases::Case;
use crate::interrupt;
use crate::problem::{self, Problem};
use crate::report::{CaseResult, Report, badge, describe};
use crate::runner::Limits;
use crate::solution::{Choice, Solution};
use crate::solver::Solver;
use crate::text::{self, quoted};
use crate::verdict::Verdict;
use crate::workspace::{Workspace, near};

#[derive(clap::Args)]
#[command(override_usage = "cargo xtask stress [OPTIONS] <PROBLEM> <FILE|--cmd <COMMAND>>")]
pub(crate) struct Options {
    /// The problem's crate
    problem: String,
    #[command(flatten)]
    solution: Choice,
    /// The same seed gives the same cases; a new one is picked by default
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for searching and shrinking together
    #[arg(long, value_name = "S", default_value = "30", value_parser = problem::seconds)]
    seconds: Duration,
    /// Stop searching after about this many cases, however fast the machine is
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Save the counterexample as this fixture
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Findings {
    seed: u64,
    cases: usize,
    counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
struct Counterexample {
    input: String,
    expected: String,
    got: String,
    verdict: Verdict,
    saved: String,
}

pub(crate) fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let report = Report { json: options.json };
    let problem = Problem::load(workspace, &options.problem)?;
    options.save.iter().try_for_each(|name| save::check_name(&problem, name))?;
    let solver = Solver::new(workspace, &problem.name);
    solver.require_generator()?;
    let seed = options.seed.unwrap_or_else(|| {
        SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| u64::from(time.subsec_micros()))
    });
    let solution = build(workspace, &problem, &solver, &options.solution)?;

    // Showing that a time-out is real takes the whole limit, and that has to fit in the run.
    let time =
        problem.limits().time.min(Duration::from_secs((options.seconds.as_secs() / 3).max(1)));
    let deadline = Instant::now() + options.seconds;
    let limits = Limits { time, cutoff: time, deadline: Some(deadline), ..problem.limits() };
    let (words, style) = (options.solution.words(), solution.description());
    report
        .heading(&problem.name, &format!("{words} ({style}); {}; seed {seed}", describe(limits)))?;
    let (cases, hit) = Search::new(&solver, &solution, limits, seed)?.run(options.cases)?;
    let out_of_time = Instant::now() >= deadline;
    ensure!(cases > 0, "no case was run to its end; allow more --seconds or --cases");

    if interrupt::check().is_err() {
        report.line("Interrupted. So far:")?;
    }
    let Some(Hit { sample, outcome }) = hit else {
        report.line(format_args!(
            "No counterexample in {}. That is no proof: `judge` also tries full-size inputs.",
            counted(cases, "case")
        ))?;
        report.finish(&Findings { seed, cases, counterexample: None })?;
        return Ok(true);
    };
    let saved = save::save(workspace, &problem, options.save.as_deref(), &sample)?;
    let verdict = outcome.verdict;
    report.line(format_args!(
        "  {} {}, on the smallest input found",
        badge(verdict, false),
        verdict.meaning()
    ))?;
    report.field("input", &text::excerpt(sample.input.as_bytes(), 0, 70))?;
    report.failure(&CaseResult::new("", &sample.expected, &outcome))?;
    if let Some(function) = &problem.function {
        report.field("literal", &function.literal(sample.input.as_bytes())?)?;
    }
    report.field("saved", &format!("{}, with its .out", quoted(near(&saved))))?;
    let seconds = Some(options.seconds.as_secs_f64()).filter(|&seconds| seconds != 30.0);
    let seconds = seconds.iter().map(|seconds| format!(" --seconds {seconds}")).join("");
    report.field(
        "repeat",
        &format!("cargo xtask stress {} {words} --seed {seed}{seconds}", problem.name),
    )?;
    if !report.json {
        report.line("")?;
        solver.explain(&saved)?;
    }
    report.line(format_args!("\nFound and shrunk in {}.", counted(cases, "case")))?;
    if out_of_time {
        report.line("The time ran out first, so more --seconds may find a smaller input.")?;
    }

    let got = &outcome.run.output;
    let counterexample = Counterexample {
        input: sample.input,
        expected: sample.expected.trim_end().into(),
        got: String::from_utf8_lossy(&got[..got.len().min(1 << 12)]).trim_end().into(),
        verdict,
        saved: saved.display().to_string(),
    };
    report.finish(&Findings { seed, cases, counterexample: Some(counterexample) })?;
    Ok(false)
}

/// Builds the solution. Generated cases tell its style, as no fixture is run here.
fn build(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Solver,
    choice: &Choice,
) -> Result<Solution> {
    let folder = TempDir::new()?;
    let mut probes = Vec::new();
    let samples = solver.samples(&["--cases", "16"], "")?;
    for (index, sample) in samples.into_iter().sorted_by_key(|sample| sample.measure).enumerate() {
        let input = folder.path().join(index.to_string());
        fs::write(&input, sample.input)?;
        probes.push(Case { name: String::new(), input, expected: sample.expected, catches: None });
    }
    Solution::require(choice.build(workspace, problem, &probes)?)
}
