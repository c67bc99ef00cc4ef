//! A problem's crate, as a generator.

use anyhow::{Context, Result, bail};
use contest_grade::problem::{Helper, PATIENCE, Problem};
use contest_io::draw::{Drawn, Scale};
use contest_run::text::{self, shown};
use itertools::Itertools;

use crate::roles::Generator;

pub(crate) fn generators(problem: &Problem) -> Result<Vec<Box<dyn Generator>>> {
    let Some(solver) = problem.solver()? else { return Ok(Vec::new()) };
    let shapes = solver.service("the shapes", &["--any-shape"]).filter(|_| solver.says("shapes"));
    // If there is no other generator, it is left to the attempt to say why nothing is drawn.
    let reader = solver.service("the reader", &["--draw-for-judge"]);
    let reader = reader.filter(|_| solver.says("draws") || shapes.is_none());
    let generator = |helper, is_reader| -> Box<dyn Generator> {
        Box::new(CrateGenerator {
            helper,
            is_reader,
            reader: solver.title("the reader"),
            assumptions: if is_reader { solver.assumptions() } else { Vec::new() },
            draft: drafted_block(problem).filter(|_| is_reader),
        })
    };
    let shapes = shapes.map(|shapes| generator(shapes, false));
    Ok(shapes.into_iter().chain(reader.map(|reader| generator(reader, true))).collect())
}

/// What a message calls the reader, while that is a draft which nobody has checked.
fn drafted_block(problem: &Problem) -> Option<String> {
    let file = problem.home.workspace.as_ref()?.main_file(&problem.name);
    let is_guess = contest_spec::is_guess(&text::read(&file).ok()?);
    is_guess.then(|| format!("the `input!` block in {}", shown(&file)))
}

/// The reader or the shapes, as a generator.
struct CrateGenerator {
    helper: Helper,
    is_reader: bool,
    /// The reader's title.
    reader: String,
    assumptions: Vec<String>,
    draft: Option<String>,
}

fn request(seed: u64, scale: Scale) -> [String; 2] {
    [format!("--seed={seed}"), format!("--scale={scale}")]
}

impl Generator for CrateGenerator {
    fn title(&self) -> &str {
        &self.helper.title
    }

    fn generate(&self, seed: u64, scale: Scale) -> Result<Drawn> {
        let [seed, scale] = request(seed, scale);
        let run = self.helper.run(&[&seed, &scale], "", PATIENCE)?;
        if !run.succeeded() {
            let mut fault = self.helper.fault(&run);
            // The reader has refused what it drew. Such inputs may be the very ones that matter.
            fault.is_grave = run.code() == Some(1);
            bail!(fault);
        }
        Drawn::decode(&String::from_utf8_lossy(&run.output)).context("a crate's reply is garbled")
    }

    fn generate_many(&self, seeds: &[u64], scale: Scale) -> Result<Option<Vec<Drawn>>> {
        let requests = seeds.iter().map(|&seed| request(seed, scale)).collect_vec();
        let jobs =
            requests.iter().map(|[seed, scale]| ([self.helper.flags, &[seed, scale]].concat(), ""));
        let outputs = self.helper.program.run_batch(&jobs.collect_vec())?;
        Ok(outputs.and_then(|all| all.iter().map(|output| Drawn::decode(output)).collect()))
    }

    fn has_sizes(&self) -> bool {
        self.is_reader
    }

    fn guessed_in(&self) -> Option<&str> {
        self.draft.as_deref()
    }

    fn checked_by(&self) -> Option<&str> {
        Some(&self.reader)
    }

    fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}
