//! `cargo xtask test-all`.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::cases::{self, Cache, Case};
use crate::interrupt;
use crate::judge::{self, Judgement};
use crate::problem::Problem;
use crate::report::{CaseResult, Report, badge, describe};
use crate::runner::Program;
use crate::solution::Solution;
use crate::solver::Solver;
use crate::text::{self, quoted};
use crate::verdict::Verdict;
use crate::workspace::{Workspace, file_name, files, near};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problems to test; all of them by default
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also check that each file in `solutions/<verdict>/` gets that verdict
    #[arg(long)]
    solutions: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    problems: Vec<Tested>,
    passed: usize,
    failed: usize,
}

#[derive(Serialize)]
struct Tested {
    problem: String,
    /// That of its first failure. It is CE if the crate or its fixtures are not fit to run.
    verdict: Verdict,
    cases: Vec<CaseResult>,
    solutions: Vec<Declared>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Declared {
    file: String,
    declared: Verdict,
    #[serde(flatten)]
    judgement: Judgement,
}

pub(crate) fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let (report, mut summary) = (Report { json: options.json }, Summary::default());
    for problem in workspace.problems(&options.problems)? {
        let (cases, solutions, errors) = Default::default();
        let mut tested = Tested { problem, verdict: Verdict::Ac, cases, solutions, errors };
        if let Err(error) = tested.test(workspace, options.solutions, report) {
            tested.note_error(&error, report)?;
        }
        report.line("")?;
        let passed = tested.cases.iter().filter(|case| case.verdict == Verdict::Ac).count()
            + tested
                .solutions
                .iter()
                .filter(|file| file.declared == file.judgement.verdict)
                .count();
        summary.passed += passed;
        summary.failed +=
            tested.cases.len() + tested.solutions.len() + tested.errors.len() - passed;
        summary.problems.push(tested);
    }
    report.line(format_args!("{} passed, {} failed", summary.passed, summary.failed))?;
    report.finish(&summary)?;
    Ok(summary.failed == 0)
}

impl Tested {
    fn test(&mut self, workspace: &Workspace, with_solutions: bool, report: Report) -> Result<()> {
        let problem = Problem::load(workspace, &self.problem);
        let about = problem.as_ref().map(|problem| {
            let parts = [problem.title.as_str(), problem.source.as_str()];
            format!("{}; {}", parts.join(", ").trim_end_matches(", "), describe(problem.limits()))
        });
        report.heading(&self.problem, &about.unwrap_or_default())?;
        let (problem, solver) = (problem?, Solver::new(workspace, &self.problem));
        let program = solver.program()?;
        for case in cases::load(workspace, &problem, &solver, Cache::Refresh)? {
            if let Err(error) =
                case.and_then(|case| self.test_case(&problem, program, &case, report))
            {
                self.note_error(&error, report)?;
            }
        }
        let folder = problem.folder.join("solutions");
        if with_solutions && folder.exists() {
            let cases = cases::small_first(workspace, &problem, &solver)?;
            for file in files(&folder)?
                .iter()
                .map(|folder| files(folder))
                .collect::<Result<Vec<_>>>()?
                .concat()
            {
                if let Err(error) = self.test_solution(workspace, &problem, &file, &cases, report) {
                    self.note_error(&error.context(near(&file).display().to_string()), report)?;
                }
            }
        }
        Ok(())
    }

    /// The plain run is the one that is timed. A second one checks that the case is legal.
    fn test_case(
        &mut self,
        problem: &Problem,
        program: &Path,
        case: &Case,
        report: Report,
    ) -> Result<()> {
        let run = |flags: &[&str]| {
            let command = [program.as_os_str()].into_iter().chain(flags.iter().map(AsRef::as_ref));
            Program::new(command).judge(&case.input, &case.expected, problem.limits())
        };
        let (mut outcome, mut flags) = (run(&[])?, "");
        if outcome.verdict == Verdict::Ac {
            let strict = run(&["--strict"])?;
            if strict.verdict != Verdict::Ac {
                (outcome, flags) = (strict, " -- --strict");
            }
        }
        let result = CaseResult::new(&case.name, &case.expected, &outcome);
        report.row(&result)?;
        if outcome.verdict != Verdict::Ac {
            report.failure(&result)?;
            let input = quoted(near(&case.input));
            report.field(
                "repeat",
                &format!("cargo run --release -p {}{flags} < {input}", problem.name),
            )?;
            self.note_failure(outcome.verdict);
        }
        self.cases.push(result);
        Ok(())
    }

    fn test_solution(
        &mut self,
        workspace: &Workspace,
        problem: &Problem,
        path: &Path,
        cases: &[Case],
        report: Report,
    ) -> Result<()> {
        let folder = file_name(path.parent().unwrap_or(path));
        let declared =
            Verdict::ALL.into_iter().find(|v| v.to_string().eq_ignore_ascii_case(&folder));
        let declared =
            declared.context("its folder is not named for a verdict, such as ac or wa")?;
        let built = Solution::build(workspace, problem, path, None, cases)?;
        let judgement = judge::judge(built, cases, problem.limits(), Report { json: true })?;

        let (verdict, file) = (judgement.verdict, format!("{folder}/{}", file_name(path)));
        let failed_case = judgement.cases.last().filter(|case| case.verdict != Verdict::Ac);
        let place = failed_case.map(|case| format!("on {}", case.name)).unwrap_or_default();
        let row = text::safe(format!("{file:<40} {place}").trim_end());
        report.line(format_args!("  {} {row}", badge(verdict, verdict == declared)))?;
        if verdict != declared {
            report.field("declared", &declared.to_string())?;
            report.field(
                "repeat",
                &format!("cargo xtask judge {} {}", problem.name, quoted(near(path))),
            )?;
            self.note_failure(Verdict::Wa);
        }
        self.solutions.push(Declared { file, declared, judgement });
        Ok(())
    }

    fn note_error(&mut self, error: &anyhow::Error, report: Report) -> Result<()> {
        interrupt::check()?;
        let message = format!("{error:#}").trim_end().to_owned();
        let shown = text::safe(&message).replace('\n', "\n      ");
        report.line(format_args!("  {} {shown}", badge(Verdict::Ce, false)))?;
        self.errors.push(message);
        self.note_failure(Verdict::Ce);
        Ok(())
    }

    fn note_failure(&mut self, verdict: Verdict) {
        if self.verdict == Verdict::Ac {
            self.verdict = verdict;
        }
    }
}
