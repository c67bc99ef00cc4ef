//! Where a run's inputs come from, and which are legal.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, bail};
use contest_io::draw::{Drawn, Scale};
use fxhash::FxHashMap;
use itertools::Itertools;

use super::Legality;
use super::reach::is_large;
use super::repeats::Repeats;
use crate::described::check_case;
use crate::roles::{Generator, Validator};
use contest_grade::problem::{Case, Fault, Faults, Helper};
use contest_run::language::Function;
use contest_run::text::shown;
use contest_run::workers;
use contest_spec::Spec;

#[derive(Default)]
pub(super) struct Inputs {
    /// The problem's own, the smallest first.
    pub cases: Vec<Case>,
    pub generators: Vec<Box<dyn Generator>>,
    pub fixed_generators: Vec<Helper>,
    pub validators: Vec<Box<dyn Validator>>,
    pub guessing_validator: Option<Helper>,
    /// It is among the validators, and has accepted the problem's cases.
    pub spec: Option<Arc<Spec>>,
    /// The function whose arguments an input must be.
    pub function: Option<Function>,
    pub faults: Faults,
    /// Illegal inputs that are no helper's fault: the problem's own, and those that are filtered.
    pub refused: Faults,
    /// Of the generators that tell no sizes, by their index.
    pub repeats: Mutex<FxHashMap<usize, Repeats>>,
}

impl Inputs {
    /// As a validator, and with `draws` as a generator too.
    pub(super) fn add_spec(&mut self, spec: Arc<Spec>, draws: bool) -> Result<()> {
        // A validator knows better than a guess.
        if !spec.is_guess() || self.validators.is_empty() {
            self.cases.iter().try_for_each(|case| check_case(case, &spec))?;
            // It comes first, as it starts no process.
            self.validators.insert(0, Box::new(Arc::clone(&spec)));
            self.spec = Some(Arc::clone(&spec));
        }
        if draws {
            // A rule that chance cannot meet is named at once.
            spec.generate(0, Scale::Small(Scale::MAX))?;
            self.generators.push(Box::new(spec));
        }
        Ok(())
    }

    /// The unchecked draft by which inputs are drawn or shrunk, if there is one.
    pub(super) fn guessed_in(&self) -> Option<&str> {
        let drawn = self.generators.iter().find_map(|generator| generator.guessed_in());
        drawn.or_else(|| self.spec.as_ref()?.guessed_in())
    }

    /// A legal input for each seed, but for those on which a helper fails. The seed also picks the
    /// generator. It stops early once it `is_late`.
    pub(super) fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        let is_small = matches!(scale, Scale::Small(_));
        let able = self.generators.iter().positions(|generator| is_small || generator.has_sizes());
        let able = able.collect_vec();
        let mut inputs = Vec::new();
        for (turn, &index) in able.iter().enumerate() {
            // A seed's last bit has a meaning of its own for large inputs.
            let is_own = |seed: &u64| (seed / 2) as usize % able.len() == turn;
            let seeds = seeds.iter().copied().filter(is_own).collect_vec();
            let generator = &self.generators[index];
            let ready = if is_small { generator.generate_many(&seeds, scale)? } else { None };
            let make = |number: usize| {
                let made = match &ready {
                    Some(ready) => Ok(ready[number].clone()),
                    None => generator.generate(seeds[number], scale),
                };
                let Some(made) = self.faults.catch(made)? else { return Ok(None) };
                let refusals = if generator.is_filtered() { &self.refused } else { &self.faults };
                refusals.catch(self.generated(made, index, seeds[number]))
            };
            inputs.extend(workers::until(seeds.len(), make, |_| is_late())?.into_iter().flatten());
        }
        Ok(inputs)
    }

    /// The legal ones among the problem's cases. What `singlegen` prints goes with the large ones.
    pub(super) fn own(&self, are_large: bool) -> impl Iterator<Item = Result<Drawn>> {
        let cases = self.cases.iter().filter(move |case| is_large(&case.input) == are_large);
        let spec = self.spec.as_ref().map(|spec| &*spec.file);
        let cases = cases.map(move |case| match self.objection(&case.input, spec)? {
            Some((judge, objection)) => {
                let file = shown(&case.path);
                bail!(Fault::new(judge, &format!("refuses {file}: {objection}")))
            }
            None => Ok(case.input.clone().into()),
        });
        let fixed = self.fixed_generators.iter().filter(move |_| are_large);
        let fixed =
            fixed.map(|generator| self.checked(generator.input(&[])?.into(), generator, ""));
        cases.chain(fixed).map(|input| self.refused.catch(input)).flatten_ok()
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
        for validator in self.validators.iter().filter(|one| Some(one.title()) != except) {
            if let Some(objection) = validator.objection(input)? {
                return Ok(Some((validator.title(), objection)));
            }
        }
        Ok(None)
    }

    /// The title of a lone validator that accepts rubbish. One of several may check just one rule.
    pub(super) fn lax_validator(&self) -> Result<Option<String>> {
        let [validator] = &self.validators[..] else { return Ok(None) };
        for rubbish in ["", "?rubbish\n", "-987654321 ?\n\n0\n"] {
            if Faults::default().catch(self.objection(rubbish, None))? != Some(None) {
                return Ok(None);
            }
        }
        Ok(Some(validator.title().into()))
    }

    /// Says which edits of `start` are legal, if there is a validator. Where `start` keeps what
    /// drawing had to assume, its edits have to as well.
    pub(super) fn legality(&self, start: &str) -> Result<Option<Legality<'_>>> {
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

    pub(super) fn repeats(&self) -> MutexGuard<'_, FxHashMap<usize, Repeats>> {
        self.repeats.lock().expect("no holder panics")
    }

    fn generated(&self, made: Drawn, index: usize, seed: u64) -> Result<Drawn> {
        if made.size.is_none() {
            self.repeats().entry(index).or_default().note(seed, &made.text);
        }
        self.checked(made, &*self.generators[index], &format!(" from seed {seed}"))
    }

    fn checked(&self, made: Drawn, generator: &dyn Generator, origin: &str) -> Result<Drawn> {
        let Some((judge, objection)) = self.objection(&made.text, generator.checked_by())? else {
            return Ok(made);
        };
        let deed = format!("made an input{origin} that {judge} refuses: {objection}");
        bail!(Fault::new(generator.title(), &deed))
    }
}
