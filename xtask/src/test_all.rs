//! `cargo xtask test-all`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_grade::cli::report::{Report, badge, tell};
use contest_grade::cli::{CaseResult, Facts, NO_CHECKER};
use contest_grade::problem::{Case, Home, Problem, Regenerate, Solver};
use contest_grade::workspace::{Workspace, package_name};
use contest_grade::{Cases, Grader, Solution, Stage, Verdict, judge_solver};
use contest_run::process::interrupt;
use contest_run::text::{self, counted, file_name, shown, typed};
use itertools::Itertools;
use serde::Serialize;

use crate::snapshot;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problems to test; all of them by default
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only the case of this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Also check that each file in `solutions/<verdict>/` gets that verdict
    #[arg(long, conflicts_with = "case")]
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
    /// The cases whose output differs, and may be right too.
    undecided: usize,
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
    judgement: Facts,
}

pub(crate) fn run(home: &Home, workspace: &Workspace, options: &Options) -> Result<bool> {
    let report = Report::new(options.json);
    let mut names = workspace.problems(&options.problems)?;
    if let Some(case) = &options.case {
        let cases = |name: &String| Problem::open(home, &home.fixtures.join(name))?.case_names();
        names.retain(|name| cases(name).map_or(true, |cases| cases.contains(case)));
        ensure!(!names.is_empty(), "no case is called `{case}`");
    }
    workspace.build_ahead(&names);
    let mut summary = Summary::default();
    for name in names {
        let mut tested = Tested::new(&name);
        let opened = Problem::open(home, &home.fixtures.join(&name))
            .and_then(|problem| Ok((Grader::new(&problem, problem.limits_of_crate()?)?, problem)));
        report.heading(&name, &opened.iter().map(about).join(""))?;
        let test = |(grader, problem)| {
            Test { problem: &problem, workspace, grader, report, tested: &mut tested }.run(options)
        };
        if let Err(error) = opened.and_then(test) {
            tested.note_error(&error, report)?;
        }
        report.line("")?;
        summary.add(tested);
    }
    report.line(format_args!("{} passed, {} failed", summary.passed, summary.failed))?;
    report.finish(&summary)?;
    let undecided = counted(summary.undecided, "output");
    ensure!(summary.failed > 0 || summary.undecided == 0, "there is no verdict on {undecided}");
    Ok(summary.failed == 0)
}

fn about((grader, problem): &(Grader, Problem)) -> String {
    let settings = &problem.settings;
    let names = [&settings.title, &settings.source].into_iter().filter(|name| !name.is_empty());
    format!("{}; {}", names.format(", "), grader.rules()).trim_start_matches("; ").into()
}

impl Summary {
    fn add(&mut self, tested: Tested) {
        let (undecided, decided): (Vec<_>, Vec<_>) =
            tested.cases.iter().partition(|case| case.verdict == Verdict::Differs);
        self.undecided += undecided.len();
        let cases = decided.iter().map(|case| case.verdict == Verdict::Ac);
        let files = tested.solutions.iter().map(|file| file.declared == file.judgement.verdict);
        for has_passed in cases.chain(files) {
            *if has_passed { &mut self.passed } else { &mut self.failed } += 1;
        }
        self.failed += tested.errors.len();
        self.problems.push(tested);
    }
}

impl Tested {
    fn new(problem: &str) -> Self {
        Self {
            problem: problem.into(),
            verdict: Verdict::Ac,
            cases: Vec::new(),
            solutions: Vec::new(),
            errors: Vec::new(),
        }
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
        if matches!(self.verdict, Verdict::Ac | Verdict::Differs) {
            self.verdict = verdict;
        }
    }
}

/// The test of one problem.
struct Test<'a> {
    problem: &'a Problem<'a>,
    workspace: &'a Workspace,
    grader: Grader,
    report: Report,
    tested: &'a mut Tested,
}

impl Test<'_> {
    fn run(&mut self, options: &Options) -> Result<()> {
        let solver = self.problem.solver()?.context("it has no crate")?;
        self.problem.notes(None)?.iter().for_each(|note| tell("note", note));
        let mut names = self.problem.case_names()?;
        names.retain(|name| options.case.as_ref().is_none_or(|wanted| wanted == name));
        for name in names {
            let case = self.problem.case(&name, Regenerate::Always);
            if let Err(error) = case.and_then(|case| self.test_case(solver, case)) {
                self.tested.note_error(&error, self.report)?;
            }
        }
        // One case alone may allow any output.
        if options.case.is_none() {
            self.grader.check_checker()?;
        }
        let files = if options.solutions { self.problem.solutions()? } else { Vec::new() };
        if files.is_empty() {
            return Ok(());
        }
        let mut cases = Cases::of(self.problem, None, None)?;
        for file in files {
            if let Err(error) = self.test_solution(&file, &mut cases) {
                self.tested.note_error(&error.context(shown(&file)), self.report)?;
            }
        }
        Ok(())
    }

    fn test_case(&mut self, solver: &Solver, mut case: Case) -> Result<()> {
        let is_snapshot = case.expected.is_none() && self.grader.interactor().is_none();
        if is_snapshot {
            case.expected = snapshot::accepted(self.workspace, &self.problem.name, &case)?;
        }
        let (mut outcome, stage) = judge_solver(self.problem, solver, &self.grader, &case)?;
        let mut has_output =
            is_snapshot && matches!(outcome.verdict, Verdict::Ac | Verdict::Wa | Verdict::Differs);
        // What a checker rejects must not be offered for review.
        if has_output && self.grader.has_checker() {
            let output = &outcome.run.output;
            let answer = String::from_utf8_lossy(output);
            if let Some(why) = self.grader.mistake(&case.input, &answer, output)? {
                (outcome.verdict, outcome.detail, has_output) = (Verdict::Wa, Some(why), false);
            }
        }
        let review = format!("`cargo insta test --review -p {}`", package_name(&self.problem.name));
        if has_output && case.expected.is_none() {
            outcome.verdict = Verdict::Differs;
            outcome.detail = Some(format!(
                "it has no .out file: write one, or accept this output with {review}"
            ));
        } else if has_output {
            outcome.hint = Some(format!("if the new output is right, accept it with {review}"));
        } else if outcome.verdict == Verdict::Differs {
            outcome.hint = Some(NO_CHECKER.into());
        }
        let mut result = CaseResult::new(&case, &outcome);
        result.snapshot = has_output.then(|| String::from_utf8_lossy(&outcome.run.output).into());
        result.show_row(self.report)?;
        if outcome.verdict != Verdict::Ac {
            result.show_failure(self.report)?;
            let flags = if stage == Stage::Checked { "--profile dev" } else { "--release" };
            let arguments = if stage == Stage::Strict { " -- --strict" } else { "" };
            let program = self.workspace.program_flags(&self.problem.name).join(" ");
            let command = format!("cargo run {flags} {program}{arguments} < {}", typed(&case.path));
            // A dialogue cannot be had from a file.
            if self.grader.interactor().is_none() {
                self.report.field("repeat", &command)?;
            }
            self.tested.note_failure(outcome.verdict);
        } else if let Some(reason) = self.problem.odd_form(&case)? {
            let file = shown(&case.path);
            let reason = reason.lines().next().unwrap_or_default().trim_start_matches("<stdin>:");
            tell(
                "note",
                &format!("{file} is not in the site's form, so `judge` refuses it: {reason}"),
            );
        }
        self.tested.cases.push(result);
        Ok(())
    }

    fn test_solution(&mut self, path: &Path, cases: &mut Cases) -> Result<()> {
        let folder = file_name(path.parent().unwrap_or(path));
        let declared = Verdict::named(&folder)
            .context("its folder is not named for a verdict, such as ac or wa")?;
        let language = Solution::language(self.problem, path, None)?;
        self.grader.limits = self.problem.settings.limits(Some(language));
        let built = Solution::build(self.problem, self.grader.limits, path, None, &cases.all)?;
        let (judgement, whole) = Facts::gather(&built, &self.grader, cases)?;

        let verdict = judgement.verdict;
        let file = format!("{folder}/{}", file_name(path));
        let failed_case = whole.failure().map(|(index, _)| &judgement.cases[index]);
        let place = failed_case.map(|case| format!("on {}", case.name)).unwrap_or_default();
        let row = text::safe(format!("{file:<40} {place}").trim_end());
        self.report.line(format_args!("  {} {row}", badge(verdict, verdict == declared)))?;
        if verdict != declared {
            self.report.field("declared", &declared.to_string())?;
            self.report.field(
                "repeat",
                &format!("cargo xtask judge {} {}", self.problem.typed(), typed(path)),
            )?;
            self.tested.note_failure(Verdict::Wa);
        }
        self.tested.solutions.push(Declared { file, declared, judgement });
        Ok(())
    }
}
