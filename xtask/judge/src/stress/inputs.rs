//! Where a run's inputs come from, and which are legal.

use anyhow::{Result, bail};
use contest_io::draw::{Drawn, Scale};
use itertools::Itertools;

use super::faults::Faults;
use crate::language::Function;
use crate::problem::{Fault, Generator, Helper, Validator};
use crate::workers;

pub(super) struct Inputs {
    pub generators: Vec<Box<dyn Generator>>,
    pub fixed_generators: Vec<Helper>,
    pub validators: Vec<Box<dyn Validator>>,
    pub guessing_validator: Option<Helper>,
    /// The function whose arguments an input must be.
    pub function: Option<Function>,
    pub faults: Faults,
}

impl Inputs {
    /// A legal input for each seed, but for those on which a helper fails. The generators take
    /// turns. It stops early once it `is_late`.
    pub(super) fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        let is_small = matches!(scale, Scale::Small(_));
        let able = self.generators.iter().filter(|generator| is_small || generator.has_sizes());
        let able = able.collect_vec();
        let mut inputs = Vec::new();
        for (turn, generator) in able.iter().enumerate() {
            let seeds = seeds.iter().copied().skip(turn).step_by(able.len()).collect_vec();
            let ready = if is_small { generator.generate_many(&seeds, scale)? } else { None };
            let make = |index: usize| {
                let made = match &ready {
                    Some(ready) => Ok(ready[index].clone()),
                    None => generator.generate(seeds[index], scale),
                };
                self.faults.catch(
                    made.and_then(|made| self.checked(made, &***generator, Some(seeds[index]))),
                )
            };
            inputs.extend(workers::until(seeds.len(), make, |_| is_late())?.into_iter().flatten());
        }
        Ok(inputs)
    }

    /// The legal inputs that the `singlegen` programs print.
    pub(super) fn fixed(&self) -> Result<Vec<Drawn>> {
        let make = |generator: &Helper| self.checked(generator.input(&[])?.into(), generator, None);
        self.fixed_generators
            .iter()
            .map(|generator| self.faults.catch(make(generator)))
            .flatten_ok()
            .collect()
    }

    /// Who refuses `input`, and why. The validator called `except` is not asked.
    pub(super) fn objection(
        &self,
        input: &str,
        except: Option<&str>,
    ) -> Result<Option<(&str, String)>> {
        if let Some(Err(error)) = self.function.as_ref().map(|function| function.arguments(input)) {
            return Ok(Some(("the judge", format!("{error:#}"))));
        }
        for validator in
            self.validators.iter().filter(|validator| Some(validator.title()) != except)
        {
            if let Some(objection) = validator.objection(input)? {
                return Ok(Some((validator.title(), objection)));
            }
        }
        Ok(None)
    }

    /// Says which edits of `start` are legal, if there is a validator. Where `start` keeps what
    /// drawing had to assume, its edits have to as well.
    pub(super) fn legality(&self, start: &str) -> Result<Option<super::Validator<'_>>> {
        if self.validators.is_empty() {
            return Ok(None);
        }
        let guess = match &self.guessing_validator {
            Some(guess) if guess.objection(start)?.is_none() => Some(guess),
            _ => None,
        };
        let is_legal = move |input: &str| {
            let keeps_guess = || guess.map_or(Ok(None), |guess| guess.objection(input));
            Ok(self.objection(input, None)?.is_none() && keeps_guess()?.is_none())
        };
        Ok(Some(Box::new(move |input| Ok(self.faults.catch(is_legal(input))? == Some(true)))))
    }

    fn checked(&self, made: Drawn, generator: &dyn Generator, seed: Option<u64>) -> Result<Drawn> {
        let Some((judge, objection)) = self.objection(&made.text, generator.checked_by())? else {
            return Ok(made);
        };
        let seed = seed.map(|seed| format!(" from seed {seed}")).unwrap_or_default();
        let deed = format!("made an input{seed} that {judge} refuses: {objection}");
        bail!(Fault { helper: generator.title().into(), deed })
    }
}
