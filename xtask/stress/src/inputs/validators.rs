//! Which inputs are legal, and what structure they have.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use contest_grade::problem::{Faults, Helper, Problem, Solver};
use contest_io::draw::Label;
use contest_run::language::Function;
use contest_run::text;
use contest_spec::{Outline, Spec};

use crate::outline::{guess, json, reader};

/// An input has to pass them all.
pub(crate) struct Validators {
    /// The function whose arguments an input must be.
    function: Option<Function>,
    pub(super) spec: Option<Arc<Spec>>,
    program: Option<Helper>,
    /// Whether the program is one that somebody has checked, and so knows better than a draft.
    pub(super) is_trusted: bool,
    /// Whether the program is a crate's reader.
    pub(super) is_reader: bool,
    /// Holds an input to what a crate's reader does not state, and drawing had to assume.
    pub(super) assumed: Option<Helper>,
    /// A crate's reader, as it labels an input's tokens.
    labeller: Option<Helper>,
}

impl Validators {
    /// The `given` file, or else the folder's, or else the crate's reader. There is no spec yet.
    pub(crate) fn new(problem: &Problem, given: Option<&Path>) -> Result<Self> {
        let file = given.map(Into::into).or(problem.validator_file()?);
        let source = file.as_deref().map(text::read).transpose()?;
        let is_guess = source.is_some_and(|source| contest_spec::draft::is_guess(&source));
        let is_reader = file.is_none();
        let (program, assumed) = match file {
            Some(file) => (Some(problem.helper(&file)?), None),
            None => {
                let solver = problem.solver()?;
                (solver.and_then(Solver::validator), solver.and_then(Solver::guessing_validator))
            }
        };
        let is_trusted = program.is_some() && !is_guess;
        let solver = problem.solver()?.filter(|solver| solver.says("draws"));
        let labeller = solver.and_then(|solver| solver.service("the reader", &["--labels"]));
        let function = problem.settings.function.clone();
        Ok(Self { function, spec: None, program, is_trusted, is_reader, assumed, labeller })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.spec.is_none() && self.program.is_none()
    }

    /// Who refuses `input`, and why. The one called `except` is not asked.
    pub(crate) fn objection(
        &self,
        input: &str,
        except: Option<&str>,
    ) -> Result<Option<(&str, String)>> {
        if let Some(Err(error)) = self.function.as_ref().map(|function| function.arguments(input)) {
            return Ok(Some(("the judge", format!("{error:#}"))));
        }
        if let Some(spec) = self.spec.as_ref().filter(|spec| except != Some(&spec.file))
            && let Some(why) = spec.objection(input)
        {
            return Ok(Some((&spec.file, why)));
        }
        match self.program.as_ref().filter(|program| except != Some(&program.title)) {
            Some(program) => Ok(program.objection(input)?.map(|why| (&*program.title, why))),
            None => Ok(None),
        }
    }

    /// By whichever knows it best.
    pub(super) fn outline(&self, input: &str) -> Result<Outline> {
        if self.function.as_ref().is_some_and(Function::has_json_cases) {
            return Ok(json::outline(input));
        }
        if let Some(outline) = self.spec.as_ref().and_then(|spec| spec.outline(input)) {
            return Ok(outline);
        }
        let labels = self.labeller.as_ref().map(|reader| reader.output(&[], input)).transpose();
        let labels = Faults::default().catch(labels)?.flatten().unwrap_or_default();
        let labels: Vec<_> = labels.lines().map_while(Label::decode).collect();
        Ok(reader::outline(input, &labels).unwrap_or_else(|| guess::outline(input)))
    }

    /// On a lone program that accepts rubbish. Beside a spec, it may check just one rule.
    pub(super) fn note_if_lax(&self) -> Result<Option<String>> {
        let (None, Some(Helper { title, .. })) = (&self.spec, &self.program) else {
            return Ok(None);
        };
        for rubbish in ["", "?rubbish\n", "-987654321 ?\n\n0\n"] {
            if Faults::default().catch(self.objection(rubbish, None))? != Some(None) {
                return Ok(None);
            }
        }
        let advice = "so an input may be illegal: to refuse one, it has to exit with 1";
        Ok(Some(format!("{title} accepts even rubbish, {advice}")))
    }
}
