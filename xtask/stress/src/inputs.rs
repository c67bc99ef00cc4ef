//! Where a run's inputs come from, and which are legal.

mod draft;
mod generator;
mod repeats;
mod validators;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use contest_grade::problem::{Case, Fault, Faults, Helper, Problem, Regenerate, SPEC_FILE};
use contest_io::draw::{Drawn, Scale};
use contest_run::text::{self, shown, typed};
use contest_run::workers;
use contest_spec::{Outline, Spec};
use itertools::Itertools;

use crate::request::Request;
use crate::search::{Legality, Source};
use crate::trial::is_large;
use draft::Loosened;
pub(crate) use generator::Generator;
pub(crate) use validators::Validators;

pub(crate) struct Inputs {
    /// The problem's own, the smallest first.
    pub cases: Vec<Case>,
    pub generators: Vec<Generator>,
    /// Those of a draft, each with one rule fewer. They take over once `is_loose`.
    loosened: Vec<(Generator, Loosened)>,
    is_loose: AtomicBool,
    /// Each prints one large input.
    fixed_generators: Vec<Helper>,
    pub validators: Validators,
    pub lax_validator_note: Option<String>,
    pub faults: Faults,
    /// Illegal inputs that are no helper's fault: the problem's own, and a spec's.
    pub refused: Faults,
}

impl Inputs {
    /// Builds the generators and the validators.
    pub(crate) fn new(problem: &Problem, request: &Request) -> Result<Self> {
        // A case that is not whole is left to `judge` to explain.
        let names = problem.case_names().unwrap_or_default();
        let cases = names.iter().flat_map(|name| problem.case(name, Regenerate::IfMissing));
        let wants_large = request.size == Scale::MAX;
        let cases = cases.filter(|case| wants_large || !is_large(&case.input));
        let cases = cases.sorted_by_key(|case| case.input.len()).collect_vec();

        let uses_own = request.generator.is_none() && request.shrink.is_none();
        let mut generators = match request.generator {
            Some(file) => vec![Generator::program(problem.helper(file)?)],
            None if uses_own => {
                let programs = problem.helpers(&problem.generator_files()?)?.into_iter();
                programs.map(Generator::program).chain(Generator::of_crate(problem)?).collect()
            }
            None => Vec::new(),
        };
        let fixed_generators =
            if uses_own && wants_large { problem.fixed_generators()? } else { Vec::new() };
        let mut validators = Validators::new(problem, request.validator)?;

        // A guess gives way to a generator that is given. A validator may check just one rule, so
        // that overrules it only where the user has an input that the guess may refuse.
        let spec = spec(problem)?.filter(|spec| !spec.is_guess() || request.generator.is_none());
        let fits = |spec: &Spec| {
            request.shrink.is_none() && cases.iter().all(|case| check_case(case, spec).is_ok())
        };
        validators.spec =
            spec.clone().filter(|spec| !spec.is_guess() || !validators.is_trusted || fits(spec));
        if let Some(spec) = &validators.spec {
            cases.iter().try_for_each(|case| check_case(case, spec))?;
        }
        let is_json = problem.settings.json_function().is_some();
        let draft = spec.iter().filter(|spec| spec.is_guess());
        let loosened = draft.flat_map(|spec| draft::loosened(&spec.file, &spec.source, is_json));
        let loosened = loosened.map(|one| (Generator::spec(one.spec.clone()), one)).collect();
        if let Some(generator) = spec.filter(|_| uses_own).map(Generator::spec) {
            // A rule that chance cannot meet is named at once.
            generator.generate(0, Scale::Small(Scale::MAX))?;
            generators.push(generator);
        }
        Ok(Self {
            cases,
            generators,
            loosened,
            is_loose: false.into(),
            fixed_generators,
            lax_validator_note: validators.note_if_lax()?,
            validators,
            faults: Faults::default(),
            refused: Faults::default(),
        })
    }

    /// The input that `--shrink` names.
    pub(crate) fn given(&self, problem: &Problem, case: &Path) -> Result<String> {
        let input = if case.exists() {
            problem.read_input(case)?
        } else {
            let own = problem.case(&case.to_string_lossy(), Regenerate::IfMissing);
            own.context("there is no such file")?.input
        };
        ensure!(!self.validators.is_empty(), "--shrink needs {}", validator_advice(problem));
        let except = self.loosened_for(&input).map(|loosened| &*loosened.spec.file);
        if let Some((_, objection)) = self.validators.objection(&input, except)? {
            bail!("{} is not a legal input: {objection}", typed(case));
        }
        Ok(input)
    }

    /// The unchecked draft by which inputs are drawn or shrunk, if there is one.
    pub(crate) fn draft(&self) -> Option<&str> {
        let drawn_by = self.generators.iter().find_map(|generator| generator.draft.as_deref());
        drawn_by.or(self.unchecked_spec().map(|spec| &*spec.file))
    }

    /// Whether only a draft says which inputs are legal.
    pub(crate) fn rest_on_draft(&self) -> bool {
        let has_drafted_reader = self.draft().is_some() && self.unchecked_spec().is_none();
        self.unchecked_spec().is_some() || has_drafted_reader && self.validators.is_reader
    }

    pub(crate) fn has_known_limits(&self) -> bool {
        let is_from_page = |spec: &Spec| draft::has_only_rules_of_page(&spec.source);
        let is_known = self.draft().is_none() || self.unchecked_spec().is_some_and(is_from_page);
        is_known && self.assumptions().next().is_none()
    }

    pub(crate) fn note_on_traits(&self) -> Option<String> {
        draft::note_on_traits(self.validators.spec.as_deref()?)
    }

    /// Why a draft's `input` may be illegal.
    pub(crate) fn doubts(&self, input: &str) -> Vec<String> {
        let mut doubts = Vec::from_iter(self.loosened_for(input).map(|one| one.doubt.clone()));
        doubts.extend(
            self.unchecked_spec().iter().flat_map(|spec| draft::not_understood(&spec.source)),
        );
        let of_reader = self.generators.iter().flat_map(|generator| &generator.not_understood);
        doubts.extend(of_reader.filter(|_| self.validators.is_reader).cloned());
        doubts
    }

    pub(crate) fn is_own_case(&self, input: &str) -> bool {
        self.cases.iter().any(|case| case.input == input)
    }

    fn unchecked_spec(&self) -> Option<&Spec> {
        self.validators.spec.as_deref().filter(|spec| spec.is_guess())
    }

    /// The form of the draft that takes `input`, if the whole draft does not.
    fn loosened_for(&self, input: &str) -> Option<&Loosened> {
        self.unchecked_spec()?.objection(input)?;
        self.loosened.iter().map(|(_, one)| one).find(|one| one.spec.objection(input).is_none())
    }

    /// The limits that a crate's reader does not state, and drawing had to assume.
    pub(crate) fn assumptions(&self) -> impl Iterator<Item = String> {
        self.generators.iter().flat_map(|generator| &generator.assumptions).cloned()
    }

    /// On the generators that gave few different inputs.
    pub(crate) fn notes_on_repeats(&self) -> Vec<String> {
        self.generators.iter().filter_map(Generator::note_on_repeats).collect()
    }

    /// The title of one that mostly repeats itself, and does not go by its seed.
    pub(crate) fn unseeded_generator(&self) -> Result<Option<&str>> {
        for generator in &self.generators {
            if generator.is_unseeded()? {
                return Ok(Some(generator.title()));
            }
        }
        Ok(None)
    }

    /// `input`, or else the `fault` that is made of a validator and its objection.
    fn checked(
        &self,
        input: Drawn,
        checked_by: Option<&str>,
        fault: impl FnOnce(&str, String) -> Fault,
    ) -> Result<Drawn> {
        match self.validators.objection(&input.text, checked_by)? {
            Some((validator, why)) => bail!(fault(validator, why)),
            None => Ok(input),
        }
    }
}

impl Source for Inputs {
    /// The seed also picks the generator.
    fn generate(
        &self,
        seeds: &[u64],
        scale: Scale,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Drawn>> {
        let is_small = matches!(scale, Scale::Small(_));
        let mut able = self.generators.iter().filter(|one| is_small || one.has_sizes).collect_vec();
        if self.is_loose.load(Relaxed) {
            able = self.loosened.iter().map(|(generator, _)| generator).collect();
        }
        let mut inputs = Vec::new();
        for (turn, generator) in able.iter().enumerate() {
            // A seed's last bit has a meaning of its own for large inputs.
            let is_own = |seed: &u64| (seed / 2) as usize % able.len() == turn;
            let seeds = seeds.iter().copied().filter(is_own).collect_vec();
            let batch = generator.generate_batch(&seeds, scale)?;
            let make = |index: usize| {
                let seed = seeds[index];
                let made = match &batch {
                    Some(batch) => Ok(batch[index].clone()),
                    None => generator.generate(seed, scale),
                };
                let Some(made) = self.faults.catch(made)? else { return Ok(None) };
                let fault = |validator: &str, why| {
                    let deed =
                        format!("made an input from seed {seed} that {validator} refuses: {why}");
                    Fault::new(generator.title(), &deed)
                };
                let refusals = if generator.is_spec() { &self.refused } else { &self.faults };
                refusals.catch(self.checked(made, generator.checked_by.as_deref(), fault))
            };
            inputs.extend(workers::until(seeds.len(), make, |_| is_late())?.into_iter().flatten());
        }
        Ok(inputs)
    }

    /// What `singlegen` prints goes with the large ones.
    fn own(&self, are_large: bool) -> Box<dyn Iterator<Item = Result<Drawn>> + '_> {
        let spec = self.validators.spec.as_ref().map(|spec| &*spec.file);
        let cases = self.cases.iter().filter(move |case| is_large(&case.input) == are_large);
        let cases = cases.map(move |case| {
            self.checked(case.input.clone().into(), spec, |validator, why| {
                Fault::new(validator, &format!("refuses {}: {why}", shown(&case.path)))
            })
        });
        let fixed = self.fixed_generators.iter().filter(move |_| are_large).map(|generator| {
            self.checked(generator.input(&[])?.into(), None, |validator, why| {
                generator.blame(&format!("made an input that {validator} refuses: {why}"))
            })
        });
        Box::new(cases.chain(fixed).map(|input| self.refused.catch(input)).flatten_ok())
    }

    fn must_stay_whole(&self, input: &str) -> bool {
        self.is_own_case(input) && !self.doubts(input).is_empty()
    }

    fn loosen(&self) -> bool {
        !self.loosened.is_empty() && !self.is_loose.swap(true, Relaxed)
    }

    /// Where `start` keeps what drawing had to assume, its edits have to as well.
    fn legality(&self, start: &str) -> Result<Option<Legality<'_>>> {
        if self.validators.is_empty() {
            return Ok(None);
        }
        let assumed = match &self.validators.assumed {
            Some(assumed) if assumed.objection(start)?.is_none() => Some(assumed),
            _ => None,
        };
        let loosened = self.loosened_for(start).map(|loosened| &loosened.spec);
        let is_legal = move |input: &str| {
            let departure = || assumed.map_or(Ok(None), |assumed| assumed.objection(input));
            let is_refused = loosened.is_some_and(|spec| spec.objection(input).is_some());
            let except = loosened.map(|spec| &*spec.file);
            Ok(!is_refused
                && self.validators.objection(input, except)?.is_none()
                && departure()?.is_none())
        };
        Ok(Some(Box::new(move |input| Ok(self.faults.catch(is_legal(input))? == Some(true)))))
    }

    fn outline(&self, input: &str) -> Result<Outline> {
        self.validators.outline(input)
    }
}

/// The folder's. A guess gives way to a generator or a reader.
pub(crate) fn spec(problem: &Problem) -> Result<Option<Arc<Spec>>> {
    let path = problem.folder.join(SPEC_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let source = text::read(&path)?;
    if contest_spec::draft::is_guess(&source)
        && !(Generator::of_crate(problem)?.is_empty() && problem.generator_files()?.is_empty())
    {
        return Ok(None);
    }
    let is_json = problem.settings.json_function().is_some();
    Ok(Some(Spec::parse(&shown(&path), &source, is_json)?.into()))
}

fn check_case(case: &Case, spec: &Spec) -> Result<()> {
    let Some(objection) = spec.objection_to_case(&case.input) else { return Ok(()) };
    let case = shown(&case.path);
    bail!("{} refuses {case}, so one of the two is wrong\n{case}, {objection}", spec.file)
}

pub(crate) fn draft_note(draft: &str) -> String {
    format!(
        "{draft} is a guess, so an input may break a rule of the problem. Check it against the \
         page, and then delete the line that says so"
    )
}

pub(crate) fn generator_advice(problem: &Problem) -> String {
    let path = shown(&problem.folder.join(SPEC_FILE));
    format!(
        "a generator. The shortest is {path}, with the lines of the input and then the limits, \
         such as:\n\n    N\n    A[N]\n    1 <= N <= 100,000\n    -1000 <= A <= 1000\n\n\
         A program that prints a small input, given a seed as its argument, also serves: as \
         generator.py beside it (or in another language), or with --generator FILE"
    )
}

pub(crate) fn validator_advice(problem: &Problem) -> String {
    format!(
        "a validator: describe the input in {}/input.spec, or write a program that exits with 0 if \
         its input is legal, as validator.py beside it (or in another language), or with \
         --validator FILE",
        shown(&problem.folder)
    )
}
