//! `judge`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use contest_grade::cli::report::{Report, badge, tell};
use contest_grade::cli::{CaseResult, Facts, Field, NO_CHECKER};
use contest_grade::problem::{self, Case, Home, Problem};
use contest_grade::{Cases, Grader, Verdict};
use contest_run::language::Built;
use contest_run::progress::Progress;
use contest_run::text::{self, counted, typed};
use itertools::{Itertools, chain};

use crate::choice::Choice;
use crate::failure::FailedCase;
use crate::flags;

/// A note, the heading, the cases that passed, the one that failed, its file, and the verdict with a gap.
const OTHER_ROWS: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    problem: String,
    #[command(flatten)]
    solution: Choice,
    /// The right solution, for the cases that have no answer of their own
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// CPU time for each case, in place of the problem's own limit
    #[arg(long, value_name = "SECONDS", value_parser = problem::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for each case, in place of the problem's own limit
    #[arg(long, value_name = "MB", value_parser = flags::megabytes)]
    memory_limit: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(home: &Home, options: &Options) -> Result<bool> {
    let report = Report::new(options.json);
    ensure!(options.solution.is_given(), "name your solution: a FILE, or --cmd");
    let problem = Problem::find(home, &options.problem)?;
    problem.notes(options.against.as_deref())?.iter().for_each(|note| tell("note", note));
    let limits = options.solution.limits(&problem)?;
    let limits = limits.replaced_by(options.time_limit, options.memory_limit);
    let grader = Grader::new(&problem, limits)?;
    let mut cases =
        Cases::of(&problem, options.against.as_deref(), options.solution.file.as_deref())?;

    let built = options.solution.build(&problem, limits, &cases.all)?;
    let style = match &built {
        Built::Ready(solution) => format!(" ({})", solution.description()),
        Built::Refused(_) => String::new(),
    };
    report.heading(
        &problem.name,
        &format!("{}{style}; {}", options.solution.words(), grader.rules()),
    )?;
    let (mut facts, mut judgement) = Facts::gather(&built, &grader, &mut cases)?;
    if let (Built::Ready(solution), Some((index, _))) = (&built, judgement.failure()) {
        let _progress = Progress::start(&format!("{}: looking for the cause", judgement.verdict));
        let (case, outcome) = (&cases.all[index], &mut judgement.outcomes[index]);
        solution.explain(&grader, &case.input, outcome);
        facts.cases[index] = CaseResult::new(case, outcome);
    }
    cases.notes().iter().for_each(|note| tell("note", note));
    let cases = cases.all;
    report.finish(&facts)?;

    let place = match (&built, judgement.failure()) {
        (Built::Refused(message), _) => {
            report.field("compiler", message)?;
            String::new()
        }
        (Built::Ready(solution), Some((index, outcome))) => {
            let case @ Case { name, input, expected, .. } = &cases[index];
            let expected = expected.as_deref();
            let passed = facts.cases.iter().filter(|case| case.verdict == Verdict::Ac).count();
            if passed > 0 {
                let passed = counted(passed, "case");
                report.line(format_args!("  {} {passed}", badge(Verdict::Ac, true)))?;
            }
            facts.cases[index].show_row(report)?;
            let failure = FailedCase { problem: &problem, solution, input, expected, outcome };
            if report != Report::Json {
                report.field("case", &typed(&case.path))?;
                failure.show(report, &advice(&failure, options, &case.path)?, OTHER_ROWS)?;
            }
            format!(" on {}, case {} of {}", text::safe(name), index + 1, cases.len())
        }
        (Built::Ready(_), None) => {
            facts.cases.iter().try_for_each(|case| case.show_row(report))?;
            match cases.len() {
                1 => " on the only case".into(),
                count => format!(" on all {count} cases"),
            }
        }
    };
    let verdict = judgement.verdict;
    if verdict == Verdict::Differs {
        report.suggest_checker(&problem.folder)?;
    }
    let is_accepted = verdict == Verdict::Ac;
    report.line(format_args!("\n{} {}{place}", badge(verdict, is_accepted), verdict.meaning()))?;
    ensure!(verdict != Verdict::Differs, NO_CHECKER);
    Ok(is_accepted)
}

fn advice(failure: &FailedCase, options: &Options, case: &Path) -> Result<Vec<Field>> {
    let problem = failure.problem;
    let mut fields = Vec::from_iter(failure.likeness(options.solution.file.as_deref())?);
    match failure.outcome.verdict {
        Verdict::Tle if failure.outcome.run.is_deadlocked() => {}
        Verdict::Tle if !failure.outcome.seems_endless(failure.input) => {
            let advice = "on a slow machine or in a slow language, raise --time-limit";
            fields.push(("limit", advice.into()));
        }
        Verdict::Wa | Verdict::Re if failure.is_large() => {
            let call = format!("{} stress {}", problem.home.command, problem.typed());
            let against = options.against.as_ref().map(|file| format!("--against {}", typed(file)));
            let memory = options.memory_limit.map(|mb| format!("--memory-limit {mb}"));
            let time =
                options.time_limit.map(|time| format!("--time-limit {}", time.as_secs_f64()));
            let words = chain!([options.solution.words()], against, time, memory).join(" ");
            fields.push(("shrink", format!("{call} {words} --shrink {}", typed(case))));
        }
        _ => {}
    }
    Ok(fields)
}
