//! `cargo xtask bench`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};
use tempfile::NamedTempFile;

use crate::cases;
use crate::problem::{Bench, Problem};
use crate::report::{Progress, Report};
use crate::runner::{Limits, Program};
use crate::solution::Solution;
use crate::solver::Solver;
use crate::text;
use crate::verdict::first_difference;
use crate::warden::{Rules, Run};
use crate::workspace::{Workspace, file_name};

const SEED: u64 = 1;
const ROUNDS: usize = 21;
/// A slow entrant drops out after this many rounds, once it has used this much time on an input.
const FEWEST_ROUNDS: usize = 3;
const ENOUGH: Duration = Duration::from_secs(4);

const REPORT: Report = Report { json: false };

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problems to time; all of them by default
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also time your own solution of one problem, on inputs within the judge's limits
    #[arg(long, value_name = "FILE")]
    vs: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Baseline,
    Tuned,
    Reference,
    /// Reads the input, and prints no answer.
    Floor,
    Guest,
}

struct Entrant {
    name: String,
    role: Role,
    program: Program,
}

pub(crate) fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let names = workspace.problems(&options.problems)?;
    ensure!(
        options.vs.is_none() || names.len() == 1,
        "--vs needs one problem: name the one it solves"
    );
    let mut agreed = true;
    for name in names {
        let (problem, solver) = (Problem::load(workspace, &name)?, Solver::new(workspace, &name));
        let plan = solver.require_generator().and_then(|()| {
            let advice = "add a [bench] table to its problem.toml; fixtures/README.md has the keys";
            problem.bench.as_ref().with_context(|| format!("to time {name}, {advice}"))
        });
        match plan {
            Ok(plan) => {
                agreed &= time_problem(workspace, &problem, &solver, plan, options.vs.as_deref())?
            }
            Err(error) if options.problems.is_empty() => {
                REPORT.heading(&name, &format!("skipped: {error:#}\n"))?
            }
            Err(error) => return Err(error),
        }
    }
    Ok(agreed)
}

fn time_problem(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Solver,
    plan: &Bench,
    guest: Option<&Path>,
) -> Result<bool> {
    let entrants = entrants(workspace, problem, solver, plan, guest)?;
    let about = format!("whole processes in turn; speed-up is over the {}", entrants[0].name);
    REPORT.heading(&problem.name, &about)?;
    let sizes = plan.sizes.iter().copied().chain(guest.map(|_| plan.judge_size)).sorted().dedup();
    let (input, mut speed_ups, mut agreed) = (NamedTempFile::new()?, Vec::new(), true);
    for (size, shape) in iproduct!(sizes, &plan.shapes) {
        fs::write(&input, solver.generate(shape, size, SEED)?)?;
        let entrants = entrants
            .iter()
            .filter(|e| e.role != Role::Guest || size == plan.judge_size)
            .collect_vec();
        let title = format!("{shape} {size}");
        let runs = race(&entrants, input.path(), problem.limits(), &title)?;
        REPORT.line(format_args!("  {title:<18}    median  spread      memory  speed-up"))?;
        let answer = String::from_utf8_lossy(&runs[0][0].output);
        for (entrant, own) in entrants.iter().zip(&runs) {
            if let Some(fault) = own.iter().find_map(|run| fault(run, entrant.role, &answer)) {
                REPORT.line(format_args!("    {:<16} {fault}", entrant.name))?;
                agreed = false;
                continue;
            }
            let speed_up = show_row(&entrant.name, own, &runs[0])?;
            if entrant.role == Role::Tuned && plan.sizes.contains(&size) {
                speed_ups.push(speed_up);
            }
        }
    }
    if let (Role::Baseline, Some(worst)) =
        (entrants[0].role, speed_ups.iter().copied().reduce(f64::min))
    {
        let mean = speed_ups.iter().product::<f64>().powf(1.0 / speed_ups.len() as f64);
        REPORT.line(format_args!(
            "  tuned: {mean:.2}× as a geometric mean, and {worst:.2}× at worst"
        ))?;
    }
    if let (Some(shape), None) = (&plan.scanner, guest) {
        fs::write(&input, solver.generate(shape, plan.judge_size, SEED)?)?;
        REPORT.line(format_args!("\nThe scanner alone, on {shape} {}:", plan.judge_size))?;
        let mut cargo = workspace.cargo();
        cargo.args([
            "bench",
            "--quiet",
            "--package=xtask",
            "--features=rivals",
            "--bench=scanner",
            "--",
        ]);
        ensure!(cargo.arg(input.path()).status()?.success(), "the scanner's benchmark failed");
    }
    REPORT.line("")?;
    Ok(agreed)
}

/// The first is the one that the others are measured against.
fn entrants(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Solver,
    plan: &Bench,
    guest: Option<&Path>,
) -> Result<Vec<Entrant>> {
    let cases = cases::small_first(workspace, problem, solver)?;
    let build = |file: &Path, language| {
        let built = Solution::build(workspace, problem, file, language, &cases)?;
        Solution::require(built).map(|solution| solution.program)
    };
    let entrant = |name: &str, role, program| Entrant { name: text::safe(name), role, program };
    let own = solver.program()?.as_os_str();
    let mut entrants = Vec::new();
    if let Some(file) = &plan.baseline {
        let program = build(&problem.folder.join(file), Some("Baseline"))?;
        entrants.push(entrant("C++ baseline", Role::Baseline, program));
    }
    entrants.push(entrant("tuned", Role::Tuned, Program::new([own])));
    entrants.push(entrant(
        "reference",
        Role::Reference,
        Program::new([own, "--reference".as_ref()]),
    ));
    let floor = build(&workspace.root.join("xtask/drivers/read_only.rs"), None)?;
    entrants.push(entrant("reading only", Role::Floor, floor));
    if let Some(file) = guest {
        entrants.push(entrant(&file_name(file), Role::Guest, build(file, None)?));
    }
    Ok(entrants)
}

/// Each entrant's runs. They take turns, so that a noisy moment falls on all of them alike.
fn race(entrants: &[&Entrant], input: &Path, limits: Limits, title: &str) -> Result<Vec<Vec<Run>>> {
    let _progress = Progress::spinner(format!("timing {title}"));
    let mut all = entrants.iter().map(|_| Vec::<Run>::new()).collect_vec();
    for _ in 0..ROUNDS {
        for (Entrant { role, program, .. }, runs) in entrants.iter().zip(&mut all) {
            let used: Duration = runs.iter().map(|run| run.wall).sum();
            if runs.last().is_some_and(|run| run.status != 0)
                || runs.len() >= FEWEST_ROUNDS && used > ENOUGH
            {
                continue;
            }
            // Watching memory disturbs the timing a little, so only the guest is watched.
            let rules = program.rules(limits, 0);
            let trusted = Rules { cpu: Duration::from_secs(120), memory_kib: None, ..rules };
            runs.push(program.run(input, if *role == Role::Guest { rules } else { trusted })?);
        }
    }
    Ok(all)
}

fn fault(run: &Run, role: Role, answer: &str) -> Option<String> {
    if run.status != 0 {
        return Some("crashed or went over a limit; `cargo xtask judge` says more".into());
    }
    let wrong = role != Role::Floor && first_difference(answer, &run.output).is_some();
    let [got, answer] = [&run.output, answer.as_bytes()].map(|text| text::excerpt(text, 0, 1));
    wrong.then(|| format!("disagrees: `{got}` against `{answer}`"))
}

/// Returns the speed-up: the median of the ratios round by round.
fn show_row(name: &str, runs: &[Run], first: &[Run]) -> Result<f64> {
    let [low, median, high] = quartiles(runs.iter().map(|run| run.wall.as_secs_f64() * 1000.0));
    let ratios = first.iter().zip(runs).map(|(first, own)| first.wall.div_duration_f64(own.wall));
    let [_, speed_up, _] = quartiles(ratios);
    let spread = format!("±{:.0}%", 50.0 * (high - low) / median);
    let megabytes = runs.iter().map(|run| run.memory_kib).max().unwrap_or(0) as f64 / 1024.0;
    REPORT.line(format_args!(
        "    {name:<16}{median:>7.1} ms {spread:>7} {megabytes:>8.1} MB {speed_up:>8.2}×"
    ))?;
    Ok(speed_up)
}

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    [1, 2, 3].map(|quarter| sorted[sorted.len() * quarter / 4])
}
