//! `cargo xtask judge`.

use std::fs;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::cases::{self, Case};
use crate::problem::{self, Problem};
use crate::report::{CaseResult, Report, badge, describe};
use crate::runner::Limits;
use crate::solution::{Built, Choice, CompileError};
use crate::solver::Solver;
use crate::text::{self, quoted};
use crate::verdict::Verdict;
use crate::workspace::{Workspace, near};

#[derive(clap::Args)]
#[command(override_usage = "cargo xtask judge [OPTIONS] <PROBLEM> <FILE|--cmd <COMMAND>>")]
pub(crate) struct Options {
    /// The problem's crate
    problem: String,
    #[command(flatten)]
    solution: Choice,
    /// CPU time for each case, in place of the problem's own limit
    #[arg(long, value_name = "SECONDS", value_parser = problem::seconds)]
    time_limit: Option<Duration>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The verdict on a solution, and the cases that ran.
#[derive(Serialize)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub cases: Vec<CaseResult>,
    /// The compiler's message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

pub(crate) fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let report = Report { json: options.json };
    let problem = Problem::load(workspace, &options.problem)?;
    let solver = Solver::new(workspace, &problem.name);
    let cases = cases::small_first(workspace, &problem, &solver)?;
    let own = problem.limits();
    let limits = options.time_limit.map_or(own, |time| Limits::new(time, own.memory_mb));

    let built = options.solution.build(workspace, &problem, &cases)?;
    let style = built.as_ref().map(|solution| format!(" ({})", solution.description()));
    let about =
        format!("{}{}; {}", options.solution.words(), style.unwrap_or_default(), describe(limits));
    report.heading(&problem.name, &about)?;
    let judgement = judge(built, &cases, limits, report)?;
    report.finish(&judgement)?;

    let Judgement { verdict, cases: results, error } = judgement;
    let accepted = verdict == Verdict::Ac;
    let place = match (results.last(), error) {
        (_, Some(message)) => report.field("compiler", &message).map(|()| String::new())?,
        (Some(result), _) if !accepted => {
            show_failure(&cases[results.len() - 1], result, &solver, report)?;
            format!(" on {}, case {} of {}", text::safe(&result.name), results.len(), cases.len())
        }
        _ if cases.len() == 1 => " on the only case".into(),
        _ => format!(" on all {} cases", cases.len()),
    };
    report.line(format_args!("\n{} {}{place}", badge(verdict, accepted), verdict.meaning()))?;
    Ok(accepted)
}

/// Runs the cases in order, up to the first that fails.
pub(crate) fn judge(
    built: Built,
    cases: &[Case],
    limits: Limits,
    report: Report,
) -> Result<Judgement> {
    let mut judgement = Judgement { verdict: Verdict::Ac, cases: Vec::new(), error: None };
    let solution = match built {
        Ok(solution) => solution,
        Err(CompileError(message)) => {
            return Ok(Judgement { verdict: Verdict::Ce, error: Some(message), ..judgement });
        }
    };
    for case in cases {
        let outcome = solution.judge(&case.input, &case.expected, limits)?;
        let result = CaseResult::new(&case.name, &case.expected, &outcome);
        report.row(&result)?;
        judgement.cases.push(result);
        judgement.verdict = outcome.verdict;
        if outcome.verdict != Verdict::Ac {
            break;
        }
    }
    Ok(judgement)
}

fn show_failure(case: &Case, result: &CaseResult, solver: &Solver, report: Report) -> Result<()> {
    if report.json {
        return Ok(());
    }
    report.field("case", &quoted(near(&case.input)))?;
    report.field("input", &text::excerpt(&fs::read(&case.input)?, 0, 26))?;
    report.failure(result)?;
    if result.verdict == Verdict::Tle {
        report.field("limit", "on a slow machine or in a slow language, raise --time-limit")?;
    }
    // A hint names the cause, and then the case's own purpose would only mislead.
    if let Some(mistake) = case.catches.as_ref().filter(|_| !result.has_hint()) {
        report.field("purpose", &format!("this case is there to catch {mistake}"))?;
    }
    report.line("")?;
    solver.explain(&case.input)
}
