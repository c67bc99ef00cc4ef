//! What makes an input from a seed: a spec, a crate, or a program of the user's.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result, bail};
use contest_grade::problem::{Fault, HELPER_BOUNDS, Helper, Problem};
use contest_io::draw::{Drawn, Scale};
use contest_run::text::{self, counted, shown};
use contest_spec::Spec;
use itertools::Itertools;

use super::draft;
use super::repeats::Repeats;

pub(crate) struct Generator {
    kind: Kind,
    /// Whether it heeds the scale.
    pub has_sizes: bool,
    /// What describes its inputs, if that is a draft which nobody has checked.
    pub draft: Option<String>,
    /// The page's sentences that such a draft could not follow.
    pub not_understood: Vec<String>,
    /// The title of a validator that its inputs have passed already.
    pub checked_by: Option<String>,
    /// What it takes for granted, which the user should hear before being blamed.
    pub assumptions: Vec<String>,
    repeats: Mutex<Repeats>,
}

enum Kind {
    Spec(Arc<Spec>),
    /// Its reader or its shapes.
    Crate(Helper),
    Program(Helper),
}

impl Generator {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            has_sizes: false,
            draft: None,
            not_understood: Vec::new(),
            checked_by: None,
            assumptions: Vec::new(),
            repeats: Mutex::default(),
        }
    }

    pub(crate) fn program(helper: Helper) -> Self {
        Self::new(Kind::Program(helper))
    }

    pub(crate) fn spec(spec: Arc<Spec>) -> Self {
        Self {
            has_sizes: true,
            draft: spec.is_guess().then(|| spec.file.clone()),
            checked_by: Some(spec.file.clone()),
            ..Self::new(Kind::Spec(spec))
        }
    }

    /// The shapes of the problem's crate, and then its reader.
    pub(crate) fn of_crate(problem: &Problem) -> Result<Vec<Self>> {
        let Some(solver) = problem.solver()? else { return Ok(Vec::new()) };
        let checked = |helper| Self {
            checked_by: Some(solver.title("the reader")),
            ..Self::new(Kind::Crate(helper))
        };
        let shapes = solver.service("the shapes", &["--any-shape"]);
        let shapes = shapes.filter(|_| solver.says("shapes")).map(checked);
        // If there is no other generator, it is left to the attempt to say why nothing is drawn.
        let reader = solver.service("the reader", &["--draw-for-judge"]);
        let reader = reader.filter(|_| solver.says("draws") || shapes.is_none());
        let block = drafted_block(problem);
        let reader = reader.map(|reader| Self {
            has_sizes: true,
            not_understood: block
                .iter()
                .flat_map(|(_, text)| draft::not_understood(text))
                .collect(),
            draft: block.map(|(title, _)| title),
            assumptions: solver.assumptions(),
            ..checked(reader)
        });
        Ok(shapes.into_iter().chain(reader).collect())
    }

    /// What a message calls it.
    pub(crate) fn title(&self) -> &str {
        match &self.kind {
            Kind::Spec(spec) => &spec.file,
            Kind::Crate(helper) | Kind::Program(helper) => &helper.title,
        }
    }

    /// A spec may leave some rules to a validator, so that a refusal is not its fault.
    pub(crate) fn is_spec(&self) -> bool {
        matches!(self.kind, Kind::Spec(_))
    }

    /// It fails with a [`Fault`] if it cannot do its job.
    pub(crate) fn generate(&self, seed: u64, scale: Scale) -> Result<Drawn> {
        match &self.kind {
            Kind::Spec(spec) => {
                spec.draw(seed, scale).map_err(|why| Fault::new(&spec.file, &why).into())
            }
            Kind::Crate(helper) => ask_crate(helper, seed, scale),
            Kind::Program(helper) => {
                let input = helper.input(&[&seed.to_string()])?;
                self.repeats().note(seed, &input);
                Ok(input.into())
            }
        }
    }

    /// An input for each seed, if one request gets them all.
    pub(super) fn generate_batch(&self, seeds: &[u64], scale: Scale) -> Result<Option<Vec<Drawn>>> {
        let (Kind::Crate(helper), Scale::Small(_)) = (&self.kind, scale) else { return Ok(None) };
        let requests = seeds.iter().map(|&seed| request(seed, scale)).collect_vec();
        let jobs =
            requests.iter().map(|[seed, scale]| ([helper.flags, &[seed, scale]].concat(), ""));
        let outputs = helper.program.run_batch(&jobs.collect_vec())?;
        Ok(outputs.and_then(|all| all.iter().map(|output| Drawn::decode(output)).collect()))
    }

    pub(super) fn note_on_repeats(&self) -> Option<String> {
        let (title, repeats) = (self.title(), self.repeats());
        let inputs = counted(repeats.few()?, "different input");
        Some(format!("{title} gave only {inputs} in {} runs, each with a new seed", repeats.runs))
    }

    pub(super) fn is_unseeded(&self) -> Result<bool> {
        let Kind::Program(helper) = &self.kind else { return Ok(false) };
        self.repeats().is_unseeded(|seed| helper.input(&[&seed.to_string()]))
    }

    fn repeats(&self) -> MutexGuard<'_, Repeats> {
        self.repeats.lock().expect("no holder panics")
    }
}

fn ask_crate(helper: &Helper, seed: u64, scale: Scale) -> Result<Drawn> {
    let [seed, scale] = request(seed, scale);
    let run = helper.run(&[&seed, &scale], "", HELPER_BOUNDS)?;
    if !run.succeeded() {
        let mut fault = helper.fault(&run);
        // The reader has refused what it drew. Such inputs may be the very ones that matter.
        fault.prevents_pass = run.code() == Some(1);
        bail!(fault);
    }
    Drawn::decode(&String::from_utf8_lossy(&run.output)).context("a crate's reply is garbled")
}

fn request(seed: u64, scale: Scale) -> [String; 2] {
    [format!("--seed={seed}"), format!("--scale={scale}")]
}

/// What a message calls the reader, and its text, while that is a draft which nobody has checked.
fn drafted_block(problem: &Problem) -> Option<(String, String)> {
    let file = problem.home.workspace.as_ref()?.main_file(&problem.name);
    let source = text::read(&file).ok().filter(|source| contest_spec::draft::is_guess(source))?;
    Some((format!("the `input!` block in {}", shown(&file)), source))
}
