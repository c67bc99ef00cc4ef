//! One run of `stress`, from finding its helpers to its conclusion.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use contest_io::draw::Scale;
use itertools::Itertools;

use super::inputs::Inputs;
use super::oracle::{Answer, Oracle};
use super::programs::Programs;
use super::reach::is_large;
use super::schedule::Schedule;
use super::search::{Plan, Search};
use super::shrink::Format;
use super::sources;
use super::{Conclusion, Failure, Findings};
use contest_grade::problem::{Case, Faults, Problem, Regenerate};
use contest_grade::{Grader, Solution, name_overflow};
use contest_run::process::interrupt;
use contest_run::text::{shown, typed};
use contest_spec::Spec;

/// How many samples the right solution has to get right.
const SAMPLES: usize = 4;

/// What the user has asked for. Each file replaces what the problem has.
pub struct Request<'a> {
    /// The solution's file, if it is one.
    pub on_trial: Option<&'a Path>,
    /// Whether the solution is the problem's own crate.
    pub is_own: bool,
    pub against: Option<&'a Path>,
    pub generator: Option<&'a Path>,
    pub validator: Option<&'a Path>,
    /// The failing input to start from: a file, or the name of a case.
    pub shrink: Option<&'a Path>,
    pub seed: u64,
    pub time: Duration,
    pub cases: Option<usize>,
    /// No size above it is drawn.
    pub size: i128,
    pub save: Option<&'a str>,
}

pub struct Session<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) request: &'a Request<'a>,
    pub(super) inputs: Inputs,
    pub(super) oracle: Oracle<'a>,
    pub(super) grader: &'a Grader,
    /// A validator that has accepted rubbish.
    pub(super) lax_validator: Option<String>,
    start: Option<String>,
    /// A few cases with their answers, to tell a solution's style by.
    pub samples: Vec<Case>,
}

impl<'a> Session<'a> {
    /// Builds the helpers, and checks them.
    pub fn new(problem: &'a Problem, grader: &'a Grader, request: &'a Request) -> Result<Self> {
        ensure!(
            !problem.settings.is_output_only,
            "{} has no input to vary: use `judge`",
            problem.name
        );
        request.save.iter().try_for_each(|name| problem.check_new_case(name))?;
        let (right, inputs) = std::thread::scope(|scope| {
            let right = scope.spawn(|| problem.right_solution(request.against, request.on_trial));
            let inputs = inputs(problem, request);
            (right.join().expect("no panic"), inputs)
        });
        let (right, inputs) = (right?, inputs?);
        let has_referee = grader.has_checker() || grader.interactor().is_some();
        let lacks_generator = inputs.generators.is_empty() && request.shrink.is_none();
        check_complete(problem, right.is_none() && !has_referee, lacks_generator)?;
        let oracle = Oracle::new(right, grader, &inputs.cases);

        let answered =
            inputs.cases.iter().filter(|case| case.expected.is_some() && !is_large(&case.input));
        let in_form =
            answered.filter(|case| problem.odd_form(case).is_ok_and(|oddity| oddity.is_none()));
        let samples = in_form.take(SAMPLES).cloned().collect_vec();
        samples.iter().try_for_each(|sample| oracle.check(sample))?;
        let start = request.shrink.map(|case| start(problem, &inputs, case)).transpose()?;
        let lax_validator = inputs.lax_validator()?;
        let mut session =
            Self { problem, request, inputs, oracle, grader, lax_validator, start, samples };
        if problem.settings.function.is_some() && session.samples.len() < SAMPLES {
            session.add_samples()?;
        }
        Ok(session)
    }

    /// What a message calls the right solution.
    pub fn right(&self) -> &str {
        let referee = self.grader.interactor().unwrap_or("the checker alone");
        self.oracle.right.as_ref().map_or(referee, |right| &right.helper.title)
    }

    /// `observer` is told whenever there is news.
    pub fn run(
        &self,
        solution: &Solution,
        observer: &(dyn Fn(&Findings) + Sync),
    ) -> Result<Conclusion> {
        let Self { problem, request, inputs, oracle, grader, .. } = self;
        if !grader.allows_loops() {
            solution.program.give_up_loop();
        }
        let programs =
            Programs { solution, grader, inputs, oracle, checker_faults: Faults::default() };
        let format =
            if problem.settings.json_function().is_some() { Format::Json } else { Format::Lines };
        let started = Instant::now();
        let cases = request.cases.unwrap_or(usize::MAX);
        let schedule = Schedule { time: request.time, cases, clock: &|| started.elapsed() };
        let plan = Plan {
            schedule,
            format,
            limit: grader.limits.time,
            cap: request.size,
            seed: request.seed,
        };
        let mut search = Search::new(&programs, plan, observer);
        let result = search.run(self.start.as_deref());
        let mut findings = search.findings;
        match result.and_then(|()| self.examine(solution, &mut findings)) {
            Err(_) if interrupt::check().is_err() => findings.is_interrupted = true,
            result => result?,
        }
        self.conclude(findings, &programs.checker_faults)
    }

    /// Adds what more runs can tell about the counterexample, if there is one.
    fn examine(&self, solution: &Solution, findings: &mut Findings) -> Result<()> {
        let Some(Failure { input, outcome, .. }) = &mut findings.best else { return Ok(()) };
        findings.varies |= solution.varies(self.grader, input, outcome)?;
        solution.explain(self.grader, input, outcome);
        if self.request.is_own {
            name_overflow(self.problem, self.grader, input, outcome)?;
        }
        Ok(())
    }

    /// Tells a function's style by generated cases, where the folder has too few.
    fn add_samples(&mut self) -> Result<()> {
        let scale = Scale::Small(self.request.size);
        for drawn in self.inputs.generate(&[1, 2, 3, 4, 5, 6], scale, &|| false)? {
            if let Answer::Given(answer) = self.oracle.answer(&drawn.text)? {
                let (name, path) = (String::new(), PathBuf::new());
                self.samples.push(Case { name, path, input: drawn.text, expected: Some(answer) });
            }
        }
        Ok(())
    }
}

fn inputs(problem: &Problem, request: &Request) -> Result<Inputs> {
    let mut inputs = Inputs { function: problem.settings.function.clone(), ..Inputs::default() };
    // A case that is not whole is left to `judge` to explain.
    let names = problem.case_names().unwrap_or_default();
    inputs.cases =
        names.iter().flat_map(|name| problem.case(name, Regenerate::IfMissing)).collect();
    inputs.cases.sort_by_key(|case| case.input.len());
    if let Some(file) = request.generator {
        inputs.generators.push(Box::new(problem.helper(file)?));
    } else if request.shrink.is_none() {
        inputs.generators = sources::generators(problem)?;
        inputs.fixed_generators = problem.fixed_generators()?;
    }
    if request.size < Scale::MAX {
        inputs.cases.retain(|case| !is_large(&case.input));
        inputs.fixed_generators.clear();
    }
    if let Some(file) = request.validator {
        inputs.validators.push(Box::new(problem.helper(file)?));
    } else {
        inputs.validators.extend(sources::validator(problem)?);
        inputs.guessing_validator = sources::guessing_validator(problem)?;
    }
    let is_wanted = |spec: &Arc<Spec>| !spec.is_guess() || request.generator.is_none();
    if let Some(spec) = sources::spec(problem)?.filter(is_wanted) {
        inputs.add_spec(spec, request.generator.is_none() && request.shrink.is_none())?;
    }
    Ok(inputs)
}

/// Fails with all that is missing.
fn check_complete(problem: &Problem, lacks_right: bool, lacks_generator: bool) -> Result<()> {
    let folder = shown(&problem.folder);
    let mut missing = Vec::new();
    if lacks_right {
        let has_crate = problem.solver()?.is_some();
        let in_crate =
            if has_crate { "give the crate a `brute` or a `reference_answer`, " } else { "" };
        missing.push(format!(
            "a right solution other than the one on trial, however slow: {in_crate}put one in \
             {folder} as correct.py (or in another language), or name it with --against FILE"
        ));
    }
    if lacks_generator {
        missing.push(generator_advice(problem));
    }
    ensure!(missing.is_empty(), "{} needs {}", problem.name, missing.join("\nIt also needs "));
    Ok(())
}

/// The input that `--shrink` names.
fn start(problem: &Problem, inputs: &Inputs, case: &Path) -> Result<String> {
    let input = if case.exists() {
        problem.read_input(case)?
    } else {
        let own = problem.case(&case.to_string_lossy(), Regenerate::IfMissing);
        own.context("there is no such file")?.input
    };
    ensure!(!inputs.validators.is_empty(), "--shrink needs {}", validator_advice(problem));
    if let Some((_, objection)) = inputs.objection(&input, None)? {
        bail!("{} is not a legal input: {objection}", typed(case));
    }
    Ok(input)
}

pub(super) fn generator_advice(problem: &Problem) -> String {
    let path = shown(&problem.folder.join("input.spec"));
    format!(
        "a generator. The shortest is {path}, with the lines of the input and then the limits, \
         such as:\n\n    N\n    A[N]\n    1 <= N <= 100,000\n    -1000 <= A <= 1000\n\n\
         A program that prints a small input, given a seed as its argument, also serves: as \
         generator.py beside it (or in another language), or with --generator FILE"
    )
}

pub(super) fn validator_advice(problem: &Problem) -> String {
    format!(
        "a validator: describe the input in {}/input.spec, or write a program that exits with 0 if \
         its input is legal, as validator.py beside it (or in another language), or with \
         --validator FILE",
        shown(&problem.folder)
    )
}
