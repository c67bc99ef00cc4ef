//! A folder's `input.spec`, in the roles of generator and validator.

use std::sync::Arc;

use anyhow::{Result, bail};
use contest_io::draw::{Drawn, Scale};

use contest_grade::problem::{Case, Fault};
use contest_run::text::shown;
use contest_spec::Spec;

use crate::roles::{Generator, Validator};

/// Fails if `spec` refuses the case.
pub(crate) fn check_case(case: &Case, spec: &Spec) -> Result<()> {
    let Some(objection) = spec.objection_to_case(&case.input) else { return Ok(()) };
    let case = shown(&case.path);
    bail!("{} refuses {case}, so one of the two is wrong\n{case}, {objection}", spec.file)
}

impl Generator for Arc<Spec> {
    fn title(&self) -> &str {
        &self.file
    }

    fn generate(&self, seed: u64, scale: Scale) -> Result<Drawn> {
        self.draw(seed, scale).map_err(|deed| Fault::new(&self.file, &deed).into())
    }

    fn has_sizes(&self) -> bool {
        true
    }

    fn is_filtered(&self) -> bool {
        true
    }

    fn guessed_in(&self) -> Option<&str> {
        self.is_guess().then_some(&self.file)
    }

    fn checked_by(&self) -> Option<&str> {
        Some(&self.file)
    }
}

impl Validator for Arc<Spec> {
    fn title(&self) -> &str {
        &self.file
    }

    fn objection(&self, input: &str) -> Result<Option<String>> {
        Ok(Spec::objection(self, input))
    }
}
