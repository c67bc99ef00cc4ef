//! `stress`.

mod findings;

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, chain};

use super::choice::Choice;
use super::report::{Progress, Report};
use crate::grade::{Grader, Solution};
use crate::problem::{self, Helper, Home, Problem, Regenerate, Role};
use crate::process::interrupt::Interrupted;
use crate::stress::{Budget, Failure, Findings, Format, Helpers, Programs, Search, tokens};
use crate::text::{counted, near, typed};
use crate::workers;

const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// How many samples the right solution has to get right.
const SAMPLES: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    pub problem: String,
    #[command(flatten)]
    solution: Choice,
    /// The right solution, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// A program that prints an input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Start from this failing input: a file, or the name of a case
    #[arg(long, value_name = "CASE")]
    shrink: Option<PathBuf>,
    /// The same seed gives the same cases; a new one is picked by default
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for searching and shrinking together
    #[arg(long, value_name = "S", default_value = "30", value_parser = problem::seconds)]
    seconds: Duration,
    /// Stop searching after about this many cases, however fast the machine is
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Save the counterexample as this case of the problem
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(home: &Home, options: &Options) -> Result<bool> {
    let report = Report::new(options.json);
    let problem = Problem::find(home, &options.problem)?;
    options.save.iter().try_for_each(|name| problem.check_new_case(name))?;
    let limits = problem.settings.limits();
    let preparing = Progress::spinner(format!("building the programs of {}", problem.name));
    let grader = Grader::new(&problem, limits)?;
    let helpers = helpers(&problem, options)?;
    let mut samples = problem.samples()?;
    samples.retain(|case| problem.odd_form(case).is_ok_and(|oddity| oddity.is_none()));
    helpers.check_right(&grader, &samples[..samples.len().min(SAMPLES)])?;
    let start = options.shrink.as_ref().map(|case| start(&problem, &helpers, case)).transpose()?;
    if problem.settings.function.is_some() && samples.len() < SAMPLES {
        samples.extend(helpers.probes(&grader)?);
    }
    drop(preparing);

    let (solution, title) = if options.solution.is_given() {
        let built = options.solution.build(&problem, &grader, &samples)?;
        (built.require("the solution")?, options.solution.words())
    } else {
        let own =
            problem.helpers(Role::Own)?.pop().context("name your solution: a FILE, or --cmd")?;
        (Solution::from(own.clone()), own.title)
    };
    let seed = options.seed.unwrap_or_else(|| {
        SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.subsec_micros().into())
    });
    let style = solution.description();
    let right = &helpers.right.title;
    report.heading(
        &problem.name,
        &format!("{title} ({style}) against {right}; {limits}; seed {seed}"),
    )?;

    let programs = Programs { solution: &solution, grader: &grader, helpers: &helpers };
    let mut ending = search(&problem, &programs, options, seed, start.as_deref())?;
    let supplier =
        problem.supplier().filter(|_| !options.solution.is_given() && !ending.is_interrupted);
    if let (Some(supplier), Some(Failure { input, outcome, .. })) =
        (supplier, &mut ending.findings.best)
        && outcome.may_be_overflow()
        && let Some(place) = supplier.overflow(&problem, input, grader.bounds(None))?
    {
        outcome.detail = Some(place);
    }
    findings::show(&problem, &programs, options, &ending)
}

/// How a search came out.
struct Ending {
    findings: Findings,
    seed: u64,
    is_interrupted: bool,
}

fn search(
    problem: &Problem,
    programs: &Programs,
    options: &Options,
    seed: u64,
    start: Option<&str>,
) -> Result<Ending> {
    let progress = Progress::timer(options.seconds)?;
    let first_news = Once::new();
    let observer = |findings: &Findings| {
        let cases = counted(findings.cases, "case");
        let Some(best) = &findings.best else { return progress.update(&cases) };
        first_news.call_once(|| progress.tell("found", &findings::in_brief(best)));
        progress.update(&format!("shrinking: {}", counted(tokens(&best.input), "token")));
    };
    let format =
        if problem.settings.json_function().is_some() { Format::Json } else { Format::Lines };
    let budget = Budget {
        time: options.seconds,
        cases: options.cases.unwrap_or(usize::MAX),
        limit: programs.grader.limits.time,
    };
    let mut search = Search::new(programs, format, budget, seed, &observer);
    let is_interrupted = match search.run(start) {
        Err(error) if error.is::<Interrupted>() => true,
        result => result.map(|()| false)?,
    };
    Ok(Ending { findings: search.findings, seed, is_interrupted })
}

/// Builds what the flags name, and else what the problem has.
fn helpers(problem: &Problem, options: &Options) -> Result<Helpers> {
    let roles =
        [Role::Right, Role::Generator, Role::Validator, Role::LargeGenerator, Role::FixedGenerator];
    let find = |role| -> Result<Vec<Helper>> {
        match (role, options.file_for(role)) {
            (_, Some(file)) => Ok(vec![problem.helper(file, role)?]),
            (Role::Right, _) => {
                Ok(Vec::from_iter(problem.right_solution(options.solution.file.as_deref())?))
            }
            (Role::Validator, _) => problem.helpers(role),
            _ if options.generator.is_some() || options.shrink.is_some() => Ok(Vec::new()),
            _ => problem.helpers(role),
        }
    };
    let found = workers::all(roles.len(), |index| find(roles[index]))?;
    let [right, generators, validators, large, fixed] =
        found.into_iter().collect_array().context("a role")?;

    let folder = near(&problem.folder).display();
    let mut missing = Vec::new();
    if right.is_empty() {
        let has_crate = !problem.helpers(Role::Own)?.is_empty();
        let in_crate = if has_crate { "write `reference_answer` in the crate, " } else { "" };
        missing.push(format!(
            "a right solution other than the one on trial, however slow: {in_crate}put one in {folder} as correct.py (or in \
             another language), or name it with --against FILE"
        ));
    }
    if generators.is_empty() && options.shrink.is_none() {
        missing.push(format!(
            "a generator, which prints one small random input, given a seed as its argument: put \
             one in {folder} as generator.py (or in another language), or name it with --generator FILE"
        ));
    }
    match right.into_iter().next() {
        Some(right) if missing.is_empty() => {
            let function = problem.settings.function.clone();
            Ok(Helpers::new(right, [generators, large, fixed], validators, function))
        }
        _ => bail!("{} needs {}", problem.name, missing.join("\nIt also needs ")),
    }
}

/// The input that `--shrink` names.
fn start(problem: &Problem, helpers: &Helpers, case: &Path) -> Result<String> {
    let input = if case.exists() {
        problem.read_input(case)?
    } else {
        problem
            .case(&case.to_string_lossy(), Regenerate::IfMissing)
            .context("there is no such file")?
            .input
    };
    ensure!(
        !helpers.validators.is_empty(),
        "--shrink needs {}",
        findings::validator_advice(problem)
    );
    if let Some(objection) = helpers.objection(&input)? {
        bail!("{} is not a legal input: {objection}", typed(case));
    }
    Ok(input)
}

impl Options {
    fn file_for(&self, role: Role) -> Option<&PathBuf> {
        match role {
            Role::Right => self.against.as_ref(),
            Role::Generator => self.generator.as_ref(),
            Role::Validator => self.validator.as_ref(),
            _ => None,
        }
    }

    /// The command that gives the same run.
    fn repeat(&self, problem: &Problem, seed: u64) -> String {
        let files = [
            ("against", &self.against),
            ("generator", &self.generator),
            ("validator", &self.validator),
            ("shrink", &self.shrink),
        ];
        let files = files.map(|(flag, file)| Some(format!("--{flag} {}", typed(file.as_ref()?))));
        let time = Some(self.seconds).filter(|&time| time != DEFAULT_TIME);
        chain!(
            [format!("{} stress {}", problem.home.command, problem.typed())],
            self.solution.is_given().then(|| self.solution.words()),
            files.into_iter().flatten(),
            [format!("--seed {seed}")],
            time.map(|time| format!("--seconds {}", time.as_secs_f64())),
        )
        .join(" ")
    }
}
