//! One shrinker for every format. It guesses at edits, and the validator rules on them.
//!
//! *Cuts* take out lines, tokens or characters, together with whatever seems to count or name
//! them. *Simplifications* lower what is left. Both go from wide ranges down to single items.
//! When neither helps, it wanders among failing inputs of the same size, and tries cuts from there.
//!
//! In the examples of these modules, a `/` ends a line.

mod counts;
mod extent;
mod graph;
mod json;
mod lines;
mod renumber;
mod series;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use fxhash::FxHashMap;
use itertools::Itertools;
use series::Series;
use values::Values;

use contest_run::workers;

/// How many edits are tried side by side.
const CHUNK: usize = 8;
/// A series is a wrong guess if it begins with so many illegal edits.
const MOST_ILLEGAL: usize = 8;
/// A series is left after so many edits in a row have failed to shrink the input.
const MOST_MISSES: usize = 600;
/// Wandering is for inputs that nearly fit in the head.
const MOST_TOKENS_TO_WANDER: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Lines,
    /// JSON values with commas between.
    Json,
}

pub(super) enum Check<F> {
    Illegal,
    Passes,
    Fails(F),
}

#[derive(Clone, Copy, PartialEq)]
enum Moves {
    Cuts,
    Simplifications,
}

/// Where in a list of series to go on.
#[derive(Clone, Copy, Default)]
struct Cursor {
    series: usize,
    edit: usize,
}

pub(super) struct Shrinker<'a, F> {
    format: Format,
    check: &'a (dyn Fn(&str) -> Result<Check<F>> + Sync),
    go_on: &'a (dyn Fn() -> bool + Sync),
    rng: Rng,
    /// By its hash, whether each input that was checked is legal.
    checked: FxHashMap<u64, bool>,
    /// How many legal inputs were run.
    pub cases: usize,
    /// Whether the validator has accepted no cut of the last input.
    pub is_at_floor: bool,
}

impl<'a, F: Send> Shrinker<'a, F> {
    pub(super) fn new(
        format: Format,
        check: &'a (dyn Fn(&str) -> Result<Check<F>> + Sync),
        go_on: &'a (dyn Fn() -> bool + Sync),
        rng: Rng,
    ) -> Self {
        Self { format, check, go_on, rng, checked: <_>::default(), cases: 0, is_at_floor: false }
    }

    /// Calls `keep` with the failure of each input that is the smallest so far.
    pub(super) fn shrink(&mut self, start: &str, keep: &mut dyn FnMut(F)) -> Result<()> {
        let mut best = self.descend(start.into(), keep)?;
        while !self.is_at_floor && tokens(&best) <= MOST_TOKENS_TO_WANDER {
            let Some((smaller, failure)) = self.wander(&best)? else { break };
            keep(failure);
            best = self.descend(smaller, keep)?;
        }
        Ok(())
    }

    /// Shrinks without wandering.
    pub(super) fn descend(&mut self, mut best: String, keep: &mut dyn FnMut(F)) -> Result<String> {
        loop {
            let before = best.clone();
            self.is_at_floor = true;
            best = self.sweep(best, Moves::Cuts, keep)?;
            // Lowering the values of a large input is slow, so it waits until no cut is left.
            if best == before {
                best = self.sweep(best, Moves::Simplifications, keep)?;
            }
            if best == before {
                return Ok(best);
            }
        }
    }

    /// Tries every series at each width, from the widest down.
    fn sweep(&mut self, mut best: String, moves: Moves, keep: &mut dyn FnMut(F)) -> Result<String> {
        for power in (0..=best.len().max(1).ilog2()).rev() {
            let mut cursor = Cursor::default();
            while let Some((smaller, failure)) =
                self.step(&best, &best, moves, 1 << power, &mut cursor)?
            {
                keep(failure);
                best = smaller;
            }
        }
        Ok(best)
    }

    /// The first edit of `input`, from `cursor` on, that is smaller than `best` and fails.
    fn step(
        &mut self,
        input: &str,
        best: &str,
        moves: Moves,
        width: usize,
        cursor: &mut Cursor,
    ) -> Result<Option<(String, F)>> {
        if !(self.go_on)() {
            return Ok(None);
        }
        let (lines, arguments, values);
        let all = match (moves, self.format) {
            (Moves::Cuts, Format::Lines) => {
                lines = lines::parse(input);
                lines::cuts(&lines, width)
            }
            (Moves::Cuts, Format::Json) => {
                arguments = json::Arguments::parse(input);
                arguments.cuts(width)
            }
            (Moves::Simplifications, format) => {
                values = Values::parse(input, format);
                values.simplifications(width)
            }
        };
        let bound = measure(best);
        while let Some(series) = all.get(cursor.series) {
            let found = self.first_failure(series, &mut cursor.edit, moves, |m| m < &bound)?;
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
        moves: Moves,
        is_wanted: impl Fn(&Measure) -> bool + Sync,
    ) -> Result<Option<(String, F)>> {
        let mut illegal = 0;
        let mut legal = 0;
        while *next < series.length && (self.go_on)() {
            let is_wrong_guess = legal == 0 && illegal >= MOST_ILLEGAL && !series.is_exhaustive;
            if is_wrong_guess || legal + illegal >= MOST_MISSES {
                break;
            }
            let attempt = |offset: usize| {
                let input =
                    (series.edit)(*next + offset).filter(|input| is_wanted(&measure(input)));
                input.map(|input| self.attempt(input)).transpose()
            };
            let is_last = |attempt: &Option<_>| {
                matches!(attempt, Some((_, Check::Fails(_)))) || !(self.go_on)()
            };
            for attempt in workers::until(CHUNK.min(series.length - *next), attempt, is_last)? {
                if let Some((input, check)) = attempt {
                    let is_legal = !matches!(check, Check::Illegal);
                    let is_new = self.checked.insert(fxhash::hash64(&input), is_legal).is_none();
                    self.cases += usize::from(is_legal && is_new);
                    self.is_at_floor &= !(is_legal && moves == Moves::Cuts);
                    match check {
                        Check::Illegal => illegal += 1,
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
            None => (self.check)(&input)?,
        };
        Ok((input, check))
    }

    /// A failing input with fewer tokens or characters than `best`, by way of its neighbours.
    fn wander(&mut self, best: &str) -> Result<Option<(String, F)>> {
        // The larger it is, the more neighbours it has, and the likelier it is not the least.
        let runs = (best.len().min(100).pow(3) / 120).clamp(80, 1000);
        let enough = self.cases + runs;
        let mut current = best.to_owned();
        // Neighbours that are illegal or known cost no run, so the steps are counted too.
        for _ in 0..runs {
            if self.cases >= enough || !(self.go_on)() {
                break;
            }
            let values = Values::parse(&current, self.format);
            let neighbours = (0..CHUNK).map(|_| values.mutated(&mut self.rng)).collect_vec();
            let series = Series::new(CHUNK, |index| neighbours[index].clone());
            let found = self.first_failure(&series, &mut 0, Moves::Simplifications, |_| true)?;
            let Some((neighbour, _)) = found else { continue };
            current = neighbour;
            // A round of cuts costs many checks, and one step seldom changes its outcome.
            if self.rng.usize(..3) == 0 {
                let cut = self.step(&current, best, Moves::Cuts, 1, &mut Cursor::default())?;
                if cut.is_some() {
                    return Ok(cut);
                }
            }
        }
        Ok(None)
    }
}

/// What shrinking lowers: the tokens, then the characters, then the text as a dictionary sorts it.
pub(super) type Measure = (usize, usize, String);

pub(super) fn measure(input: &str) -> Measure {
    // A dot is the plainest cell of a grid.
    (tokens(input), input.len(), input.replace('.', "!"))
}

pub fn tokens(input: &str) -> usize {
    let is_gap = |byte: &u8| matches!(byte, b' ' | b'\n' | b',');
    input.as_bytes().split(is_gap).filter(|token| !token.is_empty()).count()
}

/// `text` without the characters in `cut`.
fn without_characters(text: &str, cut: &Range<usize>) -> String {
    text.chars().enumerate().filter(|(index, _)| !cut.contains(index)).map(|(_, c)| c).collect()
}
