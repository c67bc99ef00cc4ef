//! `judge`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::choice::Choice;
use super::failure::{CaseResult, Exhibit, Field};
use super::report::{Progress, Report, badge, tell};
use crate::grade::{Grader, Outcome, Solution, Verdict, known_mistake};
use crate::language::Built;
use crate::problem::{self, Case, Home, Limits, Problem};
use crate::text::{self, counted, near, typed};

/// A note, the heading, the cases that passed, the one that failed, its file, and the verdict with a gap.
const OTHER_ROWS: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    pub problem: String,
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
pub struct Judgement {
    pub verdict: Verdict,
    pub cases: Vec<CaseResult>,
    /// The compiler's message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Of the case that failed.
    #[serde(skip)]
    outcome: Option<Outcome>,
}

impl Judgement {
    /// Runs the cases in order, up to the first that fails.
    pub fn of(built: &Built<Solution>, grader: &Grader, cases: &[Case]) -> Result<Self> {
        let mut judgement =
            Self { verdict: Verdict::Ac, cases: Vec::new(), error: None, outcome: None };
        let solution = match built {
            Built::Ready(solution) => solution,
            Built::Refused(message) => {
                return Ok(Self {
                    verdict: Verdict::Ce,
                    error: Some(message.clone()),
                    ..judgement
                });
            }
        };
        let progress = Progress::spinner(String::new());
        for (Case { name, input, expected, .. }, number) in cases.iter().zip(1..) {
            progress.update(&format!("case {number} of {}: {name}", cases.len()));
            let outcome = solution.judge(grader, input, expected.as_deref());
            let outcome = outcome.with_context(|| format!("case {name}"))?;
            judgement.cases.push(CaseResult::new(
                name,
                expected.as_deref().unwrap_or_default(),
                &outcome,
            ));
            if outcome.verdict != Verdict::Ac {
                return Ok(Self { verdict: outcome.verdict, outcome: Some(outcome), ..judgement });
            }
        }
        Ok(judgement)
    }
}

pub fn run(home: &Home, options: &Options) -> Result<bool> {
    let report = Report::new(options.json);
    ensure!(options.solution.is_given(), "name your solution: a FILE, or --cmd");
    let problem = Problem::find(home, &options.problem)?;
    problem.note_on_strays()?.iter().for_each(|note| tell("note", note));
    let own = problem.settings.limits();
    let limits = Limits { time: options.time_limit.unwrap_or(own.time), ..own };
    let preparing = Progress::spinner(format!("preparing {}", problem.name));
    let grader = Grader::new(&problem, limits)?;
    let cases = answered_cases(&problem, options.solution.file.as_deref())?;
    drop(preparing);

    let built = options.solution.build(&problem, &grader, &cases)?;
    let style = match &built {
        Built::Ready(solution) => format!(" ({})", solution.description()),
        Built::Refused(_) => String::new(),
    };
    report.heading(&problem.name, &format!("{}{style}; {limits}", options.solution.words()))?;
    let judgement = Judgement::of(&built, &grader, &cases)?;
    report.finish(&judgement)?;

    let place = match (&built, &judgement.outcome, judgement.cases.split_last()) {
        (Built::Refused(message), ..) => {
            report.field("compiler", message).map(|()| String::new())?
        }
        (Built::Ready(solution), Some(outcome), Some((failed, passed))) => {
            if !passed.is_empty() {
                report.line(format_args!(
                    "  {} {}",
                    badge(Verdict::Ac, true),
                    counted(passed.len(), "case")
                ))?;
            }
            failed.show_row(report)?;
            let Case { input, expected, path, .. } = &cases[passed.len()];
            let exhibit = Exhibit {
                problem: &problem,
                solution,
                input,
                expected: expected.as_deref(),
                outcome,
            };
            if report != Report::Json {
                report.field("case", &typed(path))?;
                exhibit.show(report, &advice(&exhibit, options, path)?, OTHER_ROWS)?;
            }
            format!(
                " on {}, case {} of {}",
                text::safe(&failed.name),
                passed.len() + 1,
                cases.len()
            )
        }
        _ => {
            judgement.cases.iter().try_for_each(|case| case.show_row(report))?;
            match cases.len() {
                1 => " on the only case".into(),
                count => format!(" on all {count} cases"),
            }
        }
    };
    let verdict = judgement.verdict;
    let is_accepted = verdict == Verdict::Ac;
    report.line(format_args!("\n{} {}{place}", badge(verdict, is_accepted), verdict.meaning()))?;
    Ok(is_accepted)
}

/// Every case that a site could give, the smallest first. A missing answer comes from the right
/// solution, which must not be the one `on_trial`.
pub fn answered_cases(problem: &Problem, on_trial: Option<&Path>) -> Result<Vec<Case>> {
    let mut cases = problem.scripted_cases()?;
    if cases.is_empty() || problem.has_cases()? {
        cases.extend(problem.cases()?);
    }
    cases.sort_by_key(|case| case.input.len());
    let mut right = None;
    for case in &mut cases {
        let file = near(&case.path).display();
        if let Some(reason) = problem.odd_form(case)? {
            bail!(
                "{file} is not in the form that the site gives, so a right solution may fail on it:\n{reason}"
            );
        }
        if case.expected.is_none() {
            if right.is_none() {
                right = problem.right_solution(on_trial)?;
            }
            let right = right.as_ref().with_context(|| {
                format!("{file} has no .out file, and no right solution, such as correct.py, can give one")
            })?;
            case.expected =
                Some(right.output(&[], &case.input).with_context(|| format!("on {file}"))?);
        }
    }
    Ok(cases)
}

fn advice(exhibit: &Exhibit, options: &Options, case: &Path) -> Result<Vec<Field>> {
    let problem = exhibit.problem;
    let mut fields = Vec::from_iter(likeness(exhibit, options.solution.file.as_deref())?);
    match exhibit.outcome.verdict {
        Verdict::Tle => {
            fields.push((
                "limit",
                "on a slow machine or in a slow language, raise --time-limit".into(),
            ));
        }
        Verdict::Wa | Verdict::Re if exhibit.is_large() => {
            let call = format!("{} stress {}", problem.home.command, problem.typed());
            let words = options.solution.words();
            fields.push(("shrink", format!("{call} {words} --shrink {}", typed(case))));
        }
        _ => {}
    }
    Ok(fields)
}

/// Names a known mistake, if there is evidence for one, and it is not the very `file` on trial.
pub(super) fn likeness(exhibit: &Exhibit, file: Option<&Path>) -> Result<Option<Field>> {
    let Exhibit { problem, solution, input, outcome, .. } = exhibit;
    let is_own = |known: &Path| file.is_some_and(|file| problem::is_same_file(file, known));
    let is_known = problem.solutions()?.iter().any(|known| is_own(known));
    if outcome.verdict != Verdict::Wa || is_known {
        return Ok(None);
    }
    let known = known_mistake(problem, solution, input, &outcome.run.output)?;
    Ok(known.map(|known| {
        ("acts like", format!("{}: the same output, here and on the small cases", typed(&known)))
    }))
}
