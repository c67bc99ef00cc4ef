//! One run of `stress`, from building its helpers to its conclusion.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use contest_grade::problem::{Case, Faults, Problem};
use contest_grade::{Grader, Solution, VARIES};
use contest_io::draw::Scale;
use contest_run::process::interrupt;
use contest_run::text::{counted, shown};
use itertools::{Itertools, chain};

use crate::answers::{Answer, Answers, without_loop_note};
use crate::budget::Budget;
use crate::evidence::{Ending, Evidence};
use crate::findings::Findings;
use crate::inputs::{Inputs, generator_advice, validator_advice};
use crate::request::Request;
use crate::runner::Runner;
use crate::search::{News, Plan, Search, Source};
use crate::shrink::Format;
use crate::steps;
use crate::trial::{Failure, is_large};

/// How many samples the right solution has to get right.
const SAMPLES: usize = 4;
/// A right solution that fails on one input in so many speaks against a draft.
const MANY_CRASHES_ONE_IN: usize = 20;

pub struct Session<'a> {
    problem: &'a Problem<'a>,
    request: &'a Request<'a>,
    grader: &'a Grader,
    inputs: Inputs,
    answers: Answers<'a>,
    /// The input that `--shrink` names.
    start: Option<String>,
    /// A few cases with their answers, to tell a solution's style by.
    pub samples: Vec<Case>,
}

pub struct Conclusion {
    pub ending: Ending,
    pub findings: Findings,
    /// The file that holds the failing input.
    pub saved: Option<PathBuf>,
    pub notes: Vec<String>,
    /// Whether the inputs came from an unchecked draft.
    pub is_guessed: bool,
    /// What has ruled on the outputs, if there was no right solution to compare with.
    pub referee: Option<&'static str>,
}

impl<'a> Session<'a> {
    /// Builds the helpers, and checks them.
    pub fn new(problem: &'a Problem, grader: &'a Grader, request: &'a Request) -> Result<Self> {
        let name = &problem.name;
        ensure!(!problem.settings.is_output_only, "{name} has no input to vary: use `judge`");
        request.save.iter().try_for_each(|name| problem.check_new_case(name))?;
        let (right, inputs) = std::thread::scope(|scope| {
            let right = scope.spawn(|| problem.right_solution(request.against, request.on_trial));
            let inputs = Inputs::new(problem, request);
            (right.join().expect("no panic"), inputs)
        });
        let (right, inputs) = (right?, inputs?);
        let has_referee = grader.has_checker() || grader.interactor().is_some();
        let lacks_generator = inputs.generators.is_empty() && request.shrink.is_none();
        check_complete(problem, right.is_none() && !has_referee, lacks_generator)?;
        let answers = Answers::new(right, grader, &inputs.cases);

        let answered =
            inputs.cases.iter().filter(|case| case.expected.is_some() && !is_large(&case.input));
        let in_form =
            answered.filter(|case| problem.odd_form(case).is_ok_and(|oddity| oddity.is_none()));
        let samples = in_form.take(SAMPLES).cloned().collect_vec();
        samples.iter().try_for_each(|sample| answers.check(sample))?;
        let start = request.shrink.map(|case| inputs.given(problem, case)).transpose()?;
        let mut session = Self { problem, request, grader, inputs, answers, start, samples };
        if problem.settings.function.is_some() && session.samples.len() < SAMPLES {
            session.add_samples()?;
        }
        Ok(session)
    }

    /// What a message calls the right solution.
    pub fn right(&self) -> &str {
        self.answers.title()
    }

    pub fn run(&self, solution: &Solution, tell: &(dyn Fn(News) + Sync)) -> Result<Conclusion> {
        let Self { problem, request, grader, inputs, answers, .. } = self;
        if !grader.allows_loops() {
            solution.program.give_up_loop();
        }
        let of_crate = request.is_own.then_some(*problem);
        let runner =
            Runner { solution, of_crate, grader, answers, checker_faults: Faults::default() };
        let started = Instant::now();
        let cases = request.cases.unwrap_or(usize::MAX);
        let plan = Plan {
            start: self.start.as_deref(),
            budget: Budget { clock: &|| started.elapsed(), deadline: request.time, cases },
            format: problem.settings.json_function().map_or(Format::Lines, |_| Format::Json),
            time_limit: grader.limits.time,
            max_size: request.size,
            seed: request.seed,
        };
        let mut search = Search::new(inputs, &runner, plan, tell);
        match steps::run(&mut search) {
            Err(_) if interrupt::check().is_err() => search.findings.is_interrupted = true,
            result => result?,
        }
        self.conclude(search.findings, &runner.checker_faults)
    }

    fn conclude(&self, findings: Findings, checker_faults: &Faults) -> Result<Conclusion> {
        let Self { request, grader, inputs, answers, .. } = self;
        let may_pass = findings.best.is_none() && !findings.is_interrupted;
        if may_pass {
            grader.check_checker()?;
        }
        let evidence = Evidence {
            findings: &findings,
            given: request.shrink,
            has_right_solution: answers.right.is_some(),
            is_interactive: grader.interactor().is_some(),
            input_faults: inputs.faults.count(),
            has_other_faults: inputs.refused.count() > 0 || !answers.notes().is_empty(),
            has_checker_failed: checker_faults.count() > 0,
            inconsistent_reader: inputs.faults.preventing_pass(),
            unseeded_generator: if may_pass { inputs.unseeded_generator()? } else { None },
        };
        let referee = if evidence.is_interactive { "interactor" } else { "checker" };
        Ok(Conclusion {
            ending: evidence.ending(),
            saved: findings.best.as_ref().map(|best| self.save(best)).transpose()?,
            notes: self.notes(&findings, checker_faults),
            is_guessed: inputs.draft().is_some(),
            referee: answers.right.is_none().then_some(referee),
            findings,
        })
    }

    fn save(&self, Failure { input, expected, .. }: &Failure) -> Result<PathBuf> {
        // A case without its answer would break `test-all`.
        let is_whole = expected.is_some() || self.grader.interactor().is_some();
        self.problem.save(self.request.save.filter(|_| is_whole), input, expected.as_deref())
    }

    fn notes(&self, findings: &Findings, checker_faults: &Faults) -> Vec<String> {
        let faults = [&self.inputs.refused, &self.inputs.faults, checker_faults];
        chain!(
            faults.into_iter().flat_map(Faults::sentences),
            self.answers.notes(),
            findings.gave_up_loop.then(|| without_loop_note("the solution")),
            findings.varies.then(|| VARIES.into()),
            self.inputs.doubts(),
            self.note_against_draft(findings),
            match findings.best {
                Some(_) => self.notes_on_failure(findings),
                None => self.notes_on_generators(findings),
            },
        )
        .collect()
    }

    fn note_against_draft(&self, findings: &Findings) -> Option<String> {
        let (draft, crashes) = (self.inputs.draft()?, self.answers.crashes());
        let (right, inputs) = (self.right(), counted(crashes, "drawn input"));
        (crashes * MANY_CRASHES_ONE_IN > findings.cases.max(MANY_CRASHES_ONE_IN)).then(|| {
            format!("{right} failed on {inputs}, which suggests that {draft} lacks a rule")
        })
    }

    /// Why the input may be illegal, or larger than it has to be.
    fn notes_on_failure(&self, findings: &Findings) -> Vec<String> {
        let generators = self.inputs.generators.iter().filter(|_| !self.request.is_own);
        let assumptions = generators.flat_map(|generator| &generator.assumptions).cloned();
        let on_size = if self.inputs.validators.is_empty() {
            let advice = validator_advice(self.problem);
            Some(format!("this input is as it was generated. Shrinking it needs {advice}"))
        } else if findings.is_interrupted {
            Some("interrupted, so a smaller input may exist".into())
        } else if findings.out_of_time {
            Some("the time ran out, so more --seconds may find a smaller input".into())
        } else {
            None
        };
        assumptions.chain(on_size).collect()
    }

    fn notes_on_generators(&self, findings: &Findings) -> Vec<String> {
        let mut notes = self.inputs.notes_on_repeats();
        if notes.is_empty() && findings.is_exhausted && findings.generated_cases() > 0 {
            let note = "the search ended early, as the generators gave no new input for new seeds";
            notes.push(note.into());
        }
        notes
    }

    /// Tells a function's style by generated cases, where the folder has too few.
    fn add_samples(&mut self) -> Result<()> {
        let scale = Scale::Small(self.request.size);
        for drawn in self.inputs.generate(&[1, 2, 3, 4, 5, 6], scale, &|| false)? {
            if let Answer::Given(answer) = self.answers.get(&drawn.text)? {
                let (name, path) = (String::new(), PathBuf::new());
                self.samples.push(Case { name, path, input: drawn.text, expected: Some(answer) });
            }
        }
        Ok(())
    }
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
