//! One run of `stress`, from finding its helpers to its conclusion.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use contest_io::draw::Scale;
use itertools::Itertools;

use super::faults::Faults;
use super::inputs::Inputs;
use super::oracle::{Answer, Oracle};
use super::programs::Programs;
use super::schedule::Schedule;
use super::search::{Budget, Search};
use super::shrink::Format;
use super::{Conclusion, Findings};
use crate::grade::{Grader, Solution, name_overflow};
use crate::problem::{Case, Helper, Problem, Regenerate};
use crate::process::interrupt::Interrupted;
use crate::text::{near, typed};

/// How many samples the right solution has to get right.
const SAMPLES: usize = 4;

/// What the user has asked for. Each file replaces what the problem has.
pub(crate) struct Request<'a> {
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
    pub save: Option<&'a str>,
}

pub(crate) struct Session<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) request: &'a Request<'a>,
    pub(super) inputs: Inputs,
    pub(super) oracle: Oracle,
    grader: &'a Grader,
    start: Option<String>,
    /// A few cases with their answers, to tell a solution's style by.
    pub samples: Vec<Case>,
}

impl<'a> Session<'a> {
    /// Builds the helpers, and checks them.
    pub(crate) fn new(
        problem: &'a Problem,
        grader: &'a Grader,
        request: &'a Request,
    ) -> Result<Self> {
        request.save.iter().try_for_each(|name| problem.check_new_case(name))?;
        let (right, inputs) = std::thread::scope(|scope| {
            let right = scope.spawn(|| match request.against {
                Some(file) => problem.solution_helper(file).map(Some),
                None => problem.right_solution(request.on_trial),
            });
            let inputs = inputs(problem, request);
            (right.join().expect("no panic"), inputs)
        });
        let inputs = inputs?;
        let lacks_generator = inputs.generators.is_empty() && request.shrink.is_none();
        let oracle = Oracle::new(required(problem, right?, lacks_generator)?, grader);

        let mut samples = problem.samples()?;
        samples.retain(|case| problem.odd_form(case).is_ok_and(|oddity| oddity.is_none()));
        oracle.check(grader, &samples[..samples.len().min(SAMPLES)])?;
        let start = request.shrink.map(|case| start(problem, &inputs, case)).transpose()?;
        let mut session = Self { problem, request, inputs, oracle, grader, start, samples };
        if problem.settings.function.is_some() && session.samples.len() < SAMPLES {
            session.add_samples()?;
        }
        Ok(session)
    }

    /// What a message calls the right solution.
    pub(crate) fn right(&self) -> &str {
        &self.oracle.right.title
    }

    /// `observer` is told whenever there is news.
    pub(crate) fn run(
        &self,
        solution: &Solution,
        observer: &(dyn Fn(&Findings) + Sync),
    ) -> Result<Conclusion> {
        let Self { problem, request, inputs, oracle, grader, .. } = self;
        let programs =
            Programs { solution, grader, inputs, oracle, checker_faults: Faults::default() };
        let format =
            if problem.settings.json_function().is_some() { Format::Json } else { Format::Lines };
        let started = Instant::now();
        let budget = Budget {
            schedule: Schedule { time: request.time, clock: &|| started.elapsed() },
            cases: request.cases.unwrap_or(usize::MAX),
            limit: grader.limits.time,
        };
        let mut search = Search::new(&programs, format, budget, request.seed, observer);
        let result = search.run(self.start.as_deref());
        let mut findings = search.findings;
        match (result, &mut findings.best) {
            (Err(error), _) if error.is::<Interrupted>() => findings.is_interrupted = true,
            (Ok(()), Some(best)) if request.is_own => {
                name_overflow(problem, grader, &best.input, &mut best.outcome)?;
            }
            (result, _) => result?,
        }
        self.conclude(findings, &programs.checker_faults)
    }

    fn add_samples(&mut self) -> Result<()> {
        for drawn in
            self.inputs.generate(&[1, 2, 3, 4, 5, 6], Scale::Small(Scale::MAX), &|| false)?
        {
            if let Answer::Given(answer) = self.oracle.answer(&drawn.text)? {
                let (name, path) = (String::new(), PathBuf::new());
                self.samples.push(Case { name, path, input: drawn.text, expected: Some(answer) });
            }
        }
        Ok(())
    }
}

fn inputs(problem: &Problem, request: &Request) -> Result<Inputs> {
    let mut inputs = Inputs {
        generators: Vec::new(),
        fixed_generators: Vec::new(),
        validators: Vec::new(),
        guessing_validator: None,
        function: problem.settings.function.clone(),
        faults: Faults::default(),
    };
    if let Some(file) = request.generator {
        inputs.generators.push(Box::new(problem.helper(file)?));
    } else if request.shrink.is_none() {
        inputs.generators = problem.generators()?;
        inputs.fixed_generators = problem.fixed_generators()?;
    }
    if let Some(file) = request.validator {
        inputs.validators.push(Box::new(problem.helper(file)?));
    } else {
        inputs.validators = problem.validators()?;
        inputs.guessing_validator = problem.guessing_validator()?;
    }
    Ok(inputs)
}

/// The right solution, or else an error that names all that is missing.
fn required(problem: &Problem, right: Option<Helper>, lacks_generator: bool) -> Result<Helper> {
    let folder = near(&problem.folder).display();
    let mut missing = Vec::new();
    if right.is_none() {
        let has_crate = problem.solver()?.is_some();
        let in_crate = if has_crate { "write `reference_answer` in the crate, " } else { "" };
        missing.push(format!(
            "a right solution other than the one on trial, however slow: {in_crate}put one in \
             {folder} as correct.py (or in another language), or name it with --against FILE"
        ));
    }
    if lacks_generator {
        missing.push(format!(
            "a generator, which prints one small random input, given a seed as its argument: put \
             one in {folder} as generator.py (or in another language), or name it with --generator FILE"
        ));
    }
    let needs = || format!("{} needs {}", problem.name, missing.iter().join("\nIt also needs "));
    right.filter(|_| missing.is_empty()).with_context(needs)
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

pub(super) fn validator_advice(problem: &Problem) -> String {
    format!(
        "a validator, which reads an input and exits with 0 if it is legal: put one in {} as \
         validator.py (or in another language), or name it with --validator FILE",
        near(&problem.folder).display()
    )
}
