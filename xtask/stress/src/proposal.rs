//! A description of the input that somebody else has written, and whether it is fit to use.

use anyhow::{Context, Result, anyhow, bail};
use contest_grade::problem::{Problem, SPEC_FILE};
use contest_io::draw::Scale;
use contest_run::process::scratch;
use contest_spec::Spec;
use contest_spec::draft::GUESS;

/// How many inputs are drawn, of which the validator has to accept one.
const DRAWS: u64 = 100;

/// Both texts are marked as a guess.
pub struct Proposal {
    pub spec: String,
    /// In Python.
    pub validator: Option<String>,
}

impl Proposal {
    /// From the fenced blocks of an `answer`. One that has none is all spec.
    pub fn read(answer: &str) -> Self {
        let blocks =
            answer.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let (python, others): (Vec<_>, Vec<_>) = blocks.partition(|(tag, _)| tag.starts_with("py"));
        let spec = others.iter().rfind(|(tag, _)| tag.contains("spec")).or(others.first());
        let marked =
            |text: &str| format!("{GUESS}\n{}\n", text.replace(GUESS, "").trim_matches('\n'));
        Self {
            spec: marked(spec.map_or(answer, |(_, text)| text)),
            validator: python.last().map(|(_, text)| marked(text)),
        }
    }

    /// Fails unless it accepts the problem's samples, and draws an input that it accepts too.
    pub fn check(&self, problem: &Problem) -> Result<()> {
        let spec = Spec::parse(SPEC_FILE, &self.spec, problem.settings.json_function().is_some())?;
        let folder = scratch::folder()?;
        let file = folder.path().join("validator.py");
        let build = |text| scratch::write(&file, text).and_then(|()| problem.helper(&file));
        let validator = self.validator.as_ref().map(build).transpose()?;
        let objection =
            |input: &str| validator.as_ref().map_or(Ok(None), |own| own.objection(input));
        for sample in problem.samples()? {
            if let Some(why) = spec.objection_to_case(&sample.input).or(objection(&sample.input)?) {
                bail!("{} is refused: {why}", sample.name);
            }
        }
        let mut refusal = None;
        for seed in 1..=DRAWS {
            let drawn = spec.draw(seed, Scale::Small(Scale::MAX));
            refusal = objection(&drawn.map_err(|why| anyhow!("{SPEC_FILE} {why}"))?.text)?;
            if refusal.is_none() {
                return Ok(());
            }
        }
        bail!("the validator refuses all that {SPEC_FILE} draws: {}", refusal.context("a reason")?)
    }
}
