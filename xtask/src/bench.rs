//! `cargo xtask bench`.

mod spec;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use contest_grade::cli::report::Report;
use contest_grade::problem::{Bench, Home, Problem};
use contest_grade::workspace::Workspace;
use contest_grade::{Grader, Solution};
use contest_run::language::Program;
use contest_run::process::{Bounds, Run, scratch};
use contest_run::progress::Progress;
use contest_run::text::{self, file_name};
use itertools::{Itertools, iproduct};

const SEED: u64 = 1;
const ROUNDS: usize = 21;
/// A slow entrant drops out after this many rounds, once it has used this much time on an input.
const FEWEST_ROUNDS: usize = 3;
const ENOUGH: Duration = Duration::from_secs(4);
/// For one run of a program that is trusted.
const PATIENCE: Duration = Duration::from_secs(120);

const REPORT: Report = Report::Plain;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problems to time, or `input.spec`; all of them by default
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
    program: Arc<Program>,
}

pub(crate) fn run(home: &Home, workspace: &Workspace, options: &Options) -> Result<bool> {
    if options.problems == [spec::NAME] {
        return spec::run(workspace).map(|()| true);
    }
    let names = workspace.problems(&options.problems)?;
    ensure!(
        options.vs.is_none() || names.len() == 1,
        "--vs needs one problem: name the one it solves"
    );
    let mut agreed = true;
    for name in names {
        let problem = &Problem::open(home, &home.fixtures.join(&name))?;
        let advice = "add a [bench] table to its problem.toml; fixtures/README.md has the keys";
        match problem.settings.bench.as_ref().with_context(|| format!("to time {name}, {advice}")) {
            Ok(settings) => {
                let grader = Grader::new(problem, problem.settings.limits(None))?;
                let guest = options.vs.as_deref();
                agreed &= Timing { problem, workspace, settings, grader, guest }.run()?;
            }
            Err(error) if options.problems.is_empty() => {
                REPORT.heading(&name, &format!("skipped: {error:#}\n"))?
            }
            Err(error) => return Err(error),
        }
    }
    if options.problems.is_empty() && options.vs.is_none() {
        spec::run(workspace)?;
    }
    Ok(agreed)
}

/// The benchmark of one problem.
struct Timing<'a> {
    problem: &'a Problem<'a>,
    workspace: &'a Workspace,
    settings: &'a Bench,
    grader: Grader,
    guest: Option<&'a Path>,
}

impl Timing<'_> {
    /// Says whether all the entrants agreed.
    fn run(&self) -> Result<bool> {
        let Bench { shapes, sizes, judge_size, .. } = self.settings;
        let entrants = self.entrants()?;
        let about = format!("whole processes in turn; speed-up is over the {}", entrants[0].name);
        REPORT.heading(&self.problem.name, &about)?;
        let all_sizes =
            sizes.iter().copied().chain(self.guest.map(|_| *judge_size)).sorted().dedup();
        let mut speed_ups = Vec::new();
        let mut agreed = true;
        for (size, shape) in iproduct!(all_sizes, shapes) {
            let input = self.problem.shaped_input(shape, size, SEED)?;
            let takes_part =
                |entrant: &&Entrant| entrant.role != Role::Guest || size == *judge_size;
            let entrants = entrants.iter().filter(takes_part).collect_vec();
            let title = format!("{shape} {size}");
            let runs = self.race(&entrants, &input, &title)?;
            show_header(&title)?;
            let answer = String::from_utf8_lossy(&runs[0][0].output);
            for (entrant, own) in entrants.iter().zip(&runs) {
                let faults = own.iter().map(|run| self.fault(run, entrant.role, &input, &answer));
                if let Some(fault) = faults.flatten_ok().next() {
                    REPORT.line(format_args!("    {:<16} {}", entrant.name, fault?))?;
                    agreed = false;
                    continue;
                }
                let speed_up = show_row(&entrant.name, own, &runs[0])?;
                if entrant.role == Role::Tuned && sizes.contains(&size) {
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
        if let (Some(shape), None) = (&self.settings.scanner, self.guest) {
            self.time_scanner(shape)?;
        }
        REPORT.line("")?;
        Ok(agreed)
    }

    fn time_scanner(&self, shape: &str) -> Result<()> {
        let size = self.settings.judge_size;
        let input = scratch::file(self.problem.shaped_input(shape, size, SEED)?.as_bytes())?;
        REPORT
            .line(format_args!("\nThe scanner and the printer alone, first on {shape} {size}:"))?;
        let mut cargo = self.workspace.cargo();
        cargo.args(["bench", "--quiet", "--package=xtask", "--features=rivals", "--bench=scanner"]);
        ensure!(
            cargo.arg("--").arg(input.path()).status()?.success(),
            "the scanner's benchmark failed"
        );
        Ok(())
    }

    /// The first is the one that the others are measured against.
    fn entrants(&self) -> Result<Vec<Entrant>> {
        let Self { problem, workspace, .. } = self;
        let samples = problem.samples()?;
        let build = |file: &Path, language| -> Result<Arc<Program>> {
            let built = Solution::build(problem, self.grader.limits, file, language, &samples)?;
            Ok(built.require(&file_name(file))?.program)
        };
        let entrant = |name: &str, role, program| Entrant { name: text::safe(name), role, program };
        let own = problem.solver()?.context("it has no crate")?.path.clone();
        let mut entrants = Vec::new();
        if let Some(file) = &self.settings.baseline {
            let program = build(&problem.folder.join(file), Some("Baseline"))?;
            entrants.push(entrant("C++ baseline", Role::Baseline, program));
        }
        entrants.push(entrant("tuned", Role::Tuned, problem.program([&own]).into()));
        entrants.push(entrant(
            "reference",
            Role::Reference,
            problem.program([own, "--reference".into()]).into(),
        ));
        let floor = build(&workspace.root.join("xtask/benches/floor/read_only.rs"), None)?;
        entrants.push(entrant("reading only", Role::Floor, floor));
        if let Some(file) = self.guest {
            entrants.push(entrant(&file_name(file), Role::Guest, build(file, None)?));
        }
        Ok(entrants)
    }

    /// Each entrant's runs. They take turns, so that a noisy moment falls on all of them alike.
    fn race(&self, entrants: &[&Entrant], input: &str, title: &str) -> Result<Vec<Vec<Run>>> {
        let _progress = Progress::start(&format!("timing {title}"));
        // Watching memory disturbs the timing a little, so only the guest is watched.
        let watched = self.grader.bounds(None);
        let trusted = Bounds { cpu: PATIENCE, memory_kib: None, ..watched };
        let mut all = vec![Vec::<Run>::new(); entrants.len()];
        for _ in 0..ROUNDS {
            for (Entrant { role, program, .. }, runs) in entrants.iter().zip(&mut all) {
                let used: Duration = runs.iter().map(|run| run.wall).sum();
                let has_failed = runs.last().is_some_and(|run| !run.succeeded());
                if !has_failed && (runs.len() < FEWEST_ROUNDS || used <= ENOUGH) {
                    runs.push(program.run(
                        &[],
                        input,
                        if *role == Role::Guest { watched } else { trusted },
                    )?);
                }
            }
        }
        Ok(all)
    }

    fn fault(&self, run: &Run, role: Role, input: &str, answer: &str) -> Result<Option<String>> {
        if !run.succeeded() {
            return Ok(Some("crashed or went over a limit; `cargo xtask judge` says more".into()));
        }
        let is_wrong =
            role != Role::Floor && self.grader.mistake(input, answer, &run.output)?.is_some();
        let [got, answer] = [&run.output, answer.as_bytes()].map(|text| text::excerpt(text, 0, 1));
        Ok(is_wrong.then(|| format!("disagrees: `{got}` against `{answer}`")))
    }
}

fn show_header(title: &str) -> Result<()> {
    REPORT.line(format_args!("  {title:<18}    median  spread      memory  speed-up"))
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
