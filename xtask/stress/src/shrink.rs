//! One shrinker, on an input's structure. Each way of shrinking is a named pass.
//!
//! *Cuts* take units out of a size, and *simplifications* lower what is left. Both go from wide
//! ranges down to single items. When neither helps, it wanders among failing inputs of the same
//! size, and tries cuts from there. The validator rules on every edit.
//!
//! In the examples of these modules, a `/` ends a line.

mod cuts;
mod edit;
mod series;
#[cfg(test)]
mod tests;
mod values;

use anyhow::Result;
use contest_run::workers;
use contest_spec::Outline;
use fastrand::Rng;
use fxhash::FxHashMap;
use itertools::Itertools;

use crate::outline::sizes::uncounted;
use cuts::CUTS;
use edit::Input;
use series::{Pass, Series};
use values::{SIMPLIFICATIONS, mutated};

/// How many edits are tried side by side.
const CHUNK: usize = 8;
/// A guess is wrong if it begins with so many illegal edits.
const MOST_ILLEGAL: usize = 4;
/// A series is left after so many edits in a row have failed to shrink the input.
const MOST_MISSES: usize = 600;
/// Wandering is for inputs that nearly fit in the head.
const MOST_TOKENS_TO_WANDER: usize = 200;

pub(crate) enum Check<F> {
    Illegal,
    Passes,
    Fails(F),
}

/// What the shrinker asks of its caller.
pub(crate) struct Questions<'a, F> {
    pub outline: &'a (dyn Fn(&str) -> Result<Outline> + Sync),
    pub check: &'a (dyn Fn(&str) -> Result<Check<F>> + Sync),
    pub go_on: &'a (dyn Fn() -> bool + Sync),
}

/// Where in the series of some passes to go on.
#[derive(Default)]
struct Cursor {
    series: usize,
    edit: usize,
}

pub(crate) struct Shrinker<'a, F> {
    ask: Questions<'a, F>,
    rng: Rng,
    /// By its hash, whether each input that was checked is legal.
    checked: FxHashMap<u64, bool>,
    /// How many legal edits it has met, known ones too.
    legal_edits: usize,
    /// How many legal inputs were run.
    pub cases: usize,
    /// Whether the validator has accepted no cut of the last input.
    pub is_at_floor: bool,
    /// Whether the last input had too many edits to try them all.
    pub has_skipped: bool,
}

impl<'a, F: Send> Shrinker<'a, F> {
    pub(crate) fn new(ask: Questions<'a, F>, rng: Rng) -> Self {
        let checked = FxHashMap::default();
        Self { ask, rng, checked, legal_edits: 0, cases: 0, is_at_floor: false, has_skipped: false }
    }

    /// Calls `keep` with the failure of each input that is the smallest so far.
    pub(crate) fn shrink(&mut self, start: &str, keep: &mut dyn FnMut(F)) -> Result<()> {
        let mut best = self.descend(start.into(), keep)?;
        while !self.is_at_floor && tokens(&best) <= MOST_TOKENS_TO_WANDER {
            let Some((smaller, failure)) = self.wander(&best)? else { break };
            keep(failure);
            best = self.descend(smaller, keep)?;
        }
        Ok(())
    }

    /// Shrinks without wandering.
    pub(crate) fn descend(&mut self, start: String, keep: &mut dyn FnMut(F)) -> Result<String> {
        let mut best = self.parse(start)?;
        loop {
            self.has_skipped = false;
            let legal_edits = self.legal_edits;
            // Lowering the values of a large input is slow, so it waits until no cut is left.
            if self.sweep(&mut best, CUTS, keep)? {
                continue;
            }
            self.is_at_floor = self.legal_edits == legal_edits;
            if !self.sweep(&mut best, SIMPLIFICATIONS, keep)? {
                return Ok(best.text);
            }
        }
    }

    fn parse(&self, text: String) -> Result<Input> {
        let mut outline = (self.ask.outline)(&text)?;
        outline.sizes.extend(uncounted(&outline, &text));
        Ok(Input { text, outline })
    }

    /// Runs the passes at each width, from the widest down. Says whether any has helped.
    fn sweep(
        &mut self,
        best: &mut Input,
        passes: &[Pass],
        keep: &mut dyn FnMut(F),
    ) -> Result<bool> {
        let mut has_helped = false;
        for width in (0..=best.text.len().max(1).ilog2()).rev().map(|power| 1 << power) {
            let mut cursor = Cursor::default();
            while let Some((smaller, failure)) =
                self.step(best, &best.text, passes, width, &mut cursor)?
            {
                keep(failure);
                *best = self.parse(smaller)?;
                has_helped = true;
            }
        }
        Ok(has_helped)
    }

    /// The first edit of `input`, from `cursor` on, that is smaller than `best` and fails.
    fn step(
        &mut self,
        input: &Input,
        best: &str,
        passes: &[Pass],
        width: usize,
        cursor: &mut Cursor,
    ) -> Result<Option<(String, F)>> {
        if !(self.ask.go_on)() {
            return Ok(None);
        }
        let bound = measure(best);
        for series in passes.iter().flat_map(|pass| pass(input, width)).skip(cursor.series) {
            let found =
                self.first_failure(&series, &mut cursor.edit, |edit| measure(edit) < bound)?;
            if found.is_some() {
                return Ok(found);
            }
            *cursor = Cursor { series: cursor.series + 1, edit: 0 };
        }
        Ok(None)
    }

    /// Leaves `next` at the edit that fails, since the same cursor often gives way again.
    fn first_failure(
        &mut self,
        series: &Series,
        next: &mut usize,
        is_wanted: impl Fn(&str) -> bool + Sync,
    ) -> Result<Option<(String, F)>> {
        let (mut legal, mut illegal) = (0, 0);
        while *next < series.length && (self.ask.go_on)() {
            let is_unproven = series.is_guess && legal == 0;
            if is_unproven && illegal >= MOST_ILLEGAL {
                break;
            }
            if legal + illegal >= MOST_MISSES {
                self.has_skipped = true;
                break;
            }
            let attempt = |offset: usize| {
                let input = (series.edit)(*next + offset).filter(|input| is_wanted(input));
                input.map(|input| self.attempt(input)).transpose()
            };
            let is_last = |attempt: &Option<_>| match attempt {
                Some((_, Check::Fails(_))) => true,
                Some((_, Check::Passes)) if series.ends_at_legal => true,
                _ => !(self.ask.go_on)(),
            };
            let chunk = if is_unproven { MOST_ILLEGAL } else { CHUNK };
            for attempt in workers::until(chunk.min(series.length - *next), attempt, is_last)? {
                if let Some((input, check)) = attempt {
                    let is_legal = !matches!(check, Check::Illegal);
                    let is_new = self.checked.insert(fxhash::hash64(&input), is_legal).is_none();
                    self.cases += usize::from(is_legal && is_new);
                    self.legal_edits += usize::from(is_legal);
                    match check {
                        Check::Illegal => illegal += 1,
                        Check::Passes if series.ends_at_legal => return Ok(None),
                        Check::Passes => legal += 1,
                        Check::Fails(failure) => return Ok(Some((input, failure))),
                    }
                }
                *next += 1;
            }
        }
        Ok(None)
    }

    /// An input that was run before leads nowhere new, so it counts as passing.
    fn attempt(&self, input: String) -> Result<(String, Check<F>)> {
        let check = match self.checked.get(&fxhash::hash64(&input)) {
            Some(false) => Check::Illegal,
            Some(true) => Check::Passes,
            None => (self.ask.check)(&input)?,
        };
        Ok((input, check))
    }

    /// A failing input that is a cut below `best`, by way of its neighbours.
    fn wander(&mut self, best: &str) -> Result<Option<(String, F)>> {
        // The larger it is, the more neighbours it has, and the likelier it is not the least.
        let runs = (best.len().min(100).pow(3) / 240).clamp(16, 500);
        let enough = self.cases + runs;
        let mut current = self.parse(best.into())?;
        // Neighbours that are illegal or known cost no run, so the steps are counted too.
        for _ in 0..runs {
            if self.cases >= enough || !(self.ask.go_on)() {
                break;
            }
            let neighbours = (0..CHUNK).map(|_| mutated(&current, &mut self.rng)).collect_vec();
            let series = Series::new(CHUNK, |index| neighbours[index].clone());
            let found = self.first_failure(&series, &mut 0, |edit| edit != current.text)?;
            let Some((neighbour, _)) = found else { continue };
            current = self.parse(neighbour)?;
            // A round of cuts costs many checks, and one step seldom changes its outcome.
            if self.rng.usize(..3) == 0 {
                let cut = self.step(&current, best, CUTS, 1, &mut Cursor::default())?;
                if cut.is_some() {
                    return Ok(cut);
                }
            }
        }
        Ok(None)
    }
}

/// What shrinking lowers: the tokens, then the characters, then the text as a dictionary sorts it.
pub(crate) fn measure(input: &str) -> (usize, usize, String) {
    // A dot is the plainest cell of a grid.
    (tokens(input), input.len(), input.replace('.', "!"))
}

pub fn tokens(input: &str) -> usize {
    let is_gap = |byte: &u8| matches!(byte, b' ' | b'\n' | b',');
    input.as_bytes().split(is_gap).filter(|token| !token.is_empty()).count()
}
