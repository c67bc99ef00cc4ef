//! A folder's `input.spec`, in the roles of generator and validator.

use std::sync::Arc;

use anyhow::{Result, bail};
use contest_io::draw::{Drawn, Scale};

use super::{Case, Fault, Generator, Problem, Validator};
use crate::spec::{self, Spec};
use crate::text::{self, shown};

pub(super) const FILE: &str = "input.spec";

impl Problem<'_> {
    /// A guess gives way to a generator or a reader.
    pub(crate) fn spec(&self) -> Result<Option<Arc<Spec>>> {
        let path = self.folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let source = text::read(&path)?;
        if spec::is_guess(&source) && self.has_generator()? {
            return Ok(None);
        }
        let file = shown(&path);
        let is_json = self.settings.json_function().is_some();
        Ok(Some(Spec::parse(&file, &source, is_json)?.into()))
    }
}

impl Case {
    /// Fails if `spec` refuses it.
    pub(crate) fn check_against(&self, spec: &Spec) -> Result<()> {
        let Some(objection) = spec.objection_to_case(&self.input) else { return Ok(()) };
        let case = shown(&self.path);
        bail!("{} refuses {case}, so one of the two is wrong\n{case}, {objection}", spec.file)
    }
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
