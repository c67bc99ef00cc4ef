//! What makes and checks inputs. A file, a crate's flag or code in this process can fill a role.

use anyhow::Result;
use contest_grade::problem::Helper;
use contest_io::draw::{Drawn, Scale};

pub(crate) trait Generator: Send + Sync {
    /// What a message calls it.
    fn title(&self) -> &str;

    /// It fails with a [`Fault`](contest_grade::problem::Fault) if it cannot do its job.
    fn generate(&self, seed: u64, scale: Scale) -> Result<Drawn>;

    /// An input for each seed, if it has a quicker way to make them all.
    fn generate_many(&self, _seeds: &[u64], _scale: Scale) -> Result<Option<Vec<Drawn>>> {
        Ok(None)
    }

    /// Whether it heeds the scale.
    fn has_sizes(&self) -> bool {
        false
    }

    /// Whether it leaves some rules to a validator, so that a refusal is not its fault.
    fn is_filtered(&self) -> bool {
        false
    }

    /// What describes its inputs, if that is a draft which nobody has checked.
    fn guessed_in(&self) -> Option<&str> {
        None
    }

    /// The title of a validator that its inputs have passed already.
    fn checked_by(&self) -> Option<&str> {
        None
    }

    /// What it takes for granted, which the user should hear before being blamed.
    fn assumptions(&self) -> &[String] {
        &[]
    }
}

pub(crate) trait Validator: Send + Sync {
    /// What a message calls it.
    fn title(&self) -> &str;

    /// What it has against `input`.
    fn objection(&self, input: &str) -> Result<Option<String>>;
}

/// It is given a seed, and chooses its own sizes.
impl Generator for Helper {
    fn title(&self) -> &str {
        &self.title
    }

    fn generate(&self, seed: u64, _: Scale) -> Result<Drawn> {
        self.input(&[&seed.to_string()]).map(Drawn::from)
    }
}

impl Validator for Helper {
    fn title(&self) -> &str {
        &self.title
    }

    fn objection(&self, input: &str) -> Result<Option<String>> {
        Helper::objection(self, input)
    }
}
