//! One run of `stress`, from building its helpers to its conclusion.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use contest_grade::cli::NO_CHECKER;
use contest_grade::problem::{Case, Faults, HELPER_BOUNDS, Problem};
use contest_grade::{Grader, Solution, VARIES, Verdict, Witness};
use contest_io::draw::Scale;
use contest_run::process::interrupt;
use contest_run::text::{self, counted, shown};
use itertools::{Itertools, chain};

use crate::answers::{Answer, Answers, without_loop_note};
use crate::budget::Budget;
use crate::evidence::{Ending, Evidence};
use crate::findings::Findings;
use crate::inputs::{Inputs, draft_note, generator_advice, validator_advice};
use crate::request::Request;
use crate::runner::Runner;
use crate::search::{News, Plan, Search, Source};
use crate::steps;
use crate::trial::{Failure, is_large};

/// How many samples the right solution has to get right.
const SAMPLES: usize = 4;
/// A right solution that fails on one input in so many speaks against a draft.
const MANY_CRASHES_ONE_IN: usize = 20;
const INPUT_LINES: usize = 20;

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
    /// The file that holds the failing input, if it could be saved.
    pub saved: Option<PathBuf>,
    pub notes: Vec<String>,
    /// Whether the inputs came from an unchecked draft.
    pub is_guessed: bool,
    /// Whether the limits are the user's or the page's, and not assumed.
    pub has_known_limits: bool,
    pub referee: Referee,
}

/// Who has ruled on the outputs.
pub enum Referee {
    RightSolution,
    Checker,
    Interactor,
    Nobody,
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
        let has_inputs = !inputs.generators.is_empty() || request.shrink.is_some();
        ensure!(has_inputs, "{name} needs {}", generator_advice(problem));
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
        if grader.interactor().is_some() {
            solution.program.give_up_loop();
        }
        let of_crate = request.is_own.then_some(*problem);
        // Its build with checks is not waited for until there is a failure.
        let witness = Mutex::new(None);
        let objection = &|input: &str| match &answers.right {
            Some(right) if inputs.rest_on_draft() && !inputs.is_own_case(input) => {
                match &mut *witness.lock().expect("no holder panics") {
                    Some(witness) => Witness::objection(witness, input),
                    none => {
                        none.insert(Witness::new(problem, right, &self.samples)?).objection(input)
                    }
                }
            }
            _ => Ok(None),
        };
        let runner = Runner {
            solution,
            of_crate,
            grader,
            answers,
            objection,
            checker_faults: Faults::default(),
        };
        let started = Instant::now();
        let cases = request.cases.unwrap_or(usize::MAX);
        let plan = Plan {
            start: self.start.as_deref(),
            budget: Budget { clock: &|| started.elapsed(), deadline: request.time, cases },
            time_limit: grader.limits.time,
            max_size: request.size,
            seed: request.seed,
        };
        let mut search = Search::new(inputs, &runner, plan, tell);
        match steps::run(&mut search) {
            Err(_) if interrupt::check().is_err() => search.findings.is_interrupted = true,
            result => result?,
        }
        self.conclude(search.findings, &runner)
    }

    fn conclude(&self, findings: Findings, runner: &Runner) -> Result<Conclusion> {
        let Self { request, grader, inputs, answers, .. } = self;
        let mut evidence = Evidence {
            doubts: findings
                .best
                .iter()
                .map(|best| self.doubts(best))
                .flatten_ok()
                .try_collect()?,
            given: request.shrink,
            has_dropped_failure: answers.dropped_failures.load(Relaxed) > 0,
            cases_asked: request.cases,
            has_right_solution: answers.right.is_some(),
            is_interactive: grader.interactor().is_some(),
            input_faults: inputs.faults.count(),
            has_other_faults: inputs.refused.count() > 0 || !answers.notes().is_empty(),
            has_checker_failed: runner.checker_faults.count() > 0,
            inconsistent_reader: inputs.faults.preventing_pass(),
            ..Evidence::default()
        };
        if findings.best.is_none() && !findings.is_interrupted {
            grader.check_checker()?;
            evidence.lacks_referee = self.lacks_referee()?;
            evidence.right_crash = self.right_crash()?;
            evidence.unseeded_generator = inputs.unseeded_generator()?;
        }
        let ending = evidence.ending(&findings);
        let mut notes = self.notes(&findings, &runner.checker_faults);
        if ending == Ending::Pass {
            notes.extend(self.note_on_speed(&findings, runner.solution)?);
        }
        let saved = findings.best.as_ref().map(|best| self.save(best, &ending)).transpose();
        notes.extend(saved.as_ref().err().map(|error| format!("{error:#}")));
        Ok(Conclusion {
            ending,
            findings,
            saved: saved.ok().flatten(),
            notes,
            is_guessed: inputs.draft().is_some(),
            has_known_limits: inputs.has_known_limits(),
            referee: match (&answers.right, grader.interactor()) {
                (Some(_), _) => Referee::RightSolution,
                (None, Some(_)) => Referee::Interactor,
                (None, None) if grader.has_checker() => Referee::Checker,
                (None, None) => Referee::Nobody,
            },
        })
    }

    fn doubts(&self, failure: &Failure) -> Result<Vec<String>> {
        let on_output = match (failure.verdict(), &failure.expected) {
            (Verdict::Differs, _) => Some(NO_CHECKER.to_owned()),
            (Verdict::Wa, Some(answer))
                if interrupt::check().is_ok() && self.grader.interactor().is_none() =>
            {
                let mistake = self.grader.mistake(&failure.input, answer, answer.as_bytes())?;
                mistake.map(|_| "the checker rejects the expected output too".into())
            }
            _ => None,
        };
        // Who has written a reader without a limit has no use for one.
        let assumptions = self.inputs.assumptions().filter(|_| !self.request.is_own);
        let on_input = chain!(
            self.inputs.doubts(&failure.input),
            assumptions,
            self.inputs.lax_validator_note.clone()
        );
        let is_own_case = self.inputs.is_own_case(&failure.input);
        Ok(chain(on_output, on_input.filter(|_| !is_own_case)).collect())
    }

    fn lacks_referee(&self) -> Result<Option<String>> {
        if self.answers.right.is_some() || self.grader.has_referee() {
            return Ok(None);
        }
        let folder = shown(&self.problem.folder);
        let has_crate = self.problem.solver()?.is_some();
        let in_crate =
            if has_crate { "give the crate a `brute` or a `reference_answer`, " } else { "" };
        Ok(Some(format!(
            "a wrong answer needs a right solution other than the one on trial, however slow: {in_crate}\
             put one in {folder} as correct.py (or in another language), or name it with --against FILE"
        )))
    }

    /// Under a draft, a crash only says that the input may be illegal.
    fn right_crash(&self) -> Result<Option<String>> {
        let crash = self.answers.crash_within_reach()?.filter(|_| self.inputs.draft().is_none());
        Ok(crash.map(|(input, fault)| {
            let input = text::excerpt(input.as_bytes(), 0, INPUT_LINES);
            format!(
                "{fault}\nIt answers larger inputs, so either it is wrong or this input is illegal:\n{input}"
            )
        }))
    }

    fn note_on_speed(&self, findings: &Findings, solution: &Solution) -> Result<Option<String>> {
        let Some(right) = &self.answers.right else { return Ok(None) };
        let time = |program, input: &str| Ok(self.grader.run(program, input, HELPER_BOUNDS)?.cpu);
        let (own, right) = (&solution.program, &right.helper);
        let of_right = |input: &str| Ok(right.program.run(right.flags, input, HELPER_BOUNDS)?.cpu);
        findings.slowest.remark(&|input| time(own, input), &of_right)
    }

    fn save(&self, Failure { input, expected, .. }: &Failure, ending: &Ending) -> Result<PathBuf> {
        // A case without its answer would break `test-all`, and a suspect would be trusted as one.
        let is_whole = expected.is_some() || self.grader.interactor().is_some();
        self.problem.save(
            self.request.save.filter(|_| is_whole && *ending == Ending::Counterexample),
            input,
            expected.as_deref(),
        )
    }

    fn notes(&self, findings: &Findings, checker_faults: &Faults) -> Vec<String> {
        let faults = [&self.inputs.refused, &self.inputs.faults, checker_faults];
        chain!(
            faults.into_iter().flat_map(Faults::sentences),
            self.answers.notes(),
            findings.gave_up_loop.then(|| without_loop_note("the solution")),
            findings.varies.then(|| VARIES.into()),
            self.inputs.draft().map(draft_note),
            self.note_against_draft(findings),
            match findings.best {
                Some(_) => Vec::from_iter(self.note_on_size(findings)),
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

    /// Why the input may be larger than it has to be.
    fn note_on_size(&self, findings: &Findings) -> Option<String> {
        if self.inputs.validators.is_empty() {
            let advice = validator_advice(self.problem);
            Some(format!("this input is as it was generated. Shrinking it needs {advice}"))
        } else if findings.is_interrupted {
            Some("interrupted, so a smaller input may exist".into())
        } else if findings.out_of_time {
            Some("the time ran out, so more --seconds may find a smaller input".into())
        } else {
            None
        }
    }

    fn notes_on_generators(&self, findings: &Findings) -> Vec<String> {
        let mut notes = self.inputs.notes_on_repeats();
        if notes.is_empty() && findings.is_exhausted && findings.generated_cases() > 0 {
            let note = "the search ended early, as the generators gave no new input for new seeds";
            notes.push(note.into());
        }
        notes.extend(self.inputs.assumptions().chain(self.inputs.lax_validator_note.clone()));
        notes.extend(self.inputs.note_on_traits());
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
