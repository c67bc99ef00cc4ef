//! Inputs that are drawn from a reader: it runs, and each token is made up as it asks for it.
//!
//! If the reader refuses what it was given, the last choices get new seeds, and it runs again. So
//! one bad record does not cost the whole input.

mod layout;
mod pass;
mod replay;
pub(super) mod request;
mod sites;
mod study;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fastrand::Rng;

use self::pass::{Choice, Pass, Tape};
use self::request::Reader;
use self::sites::Sites;
use super::draw::{Drawn, Label, Scale};
use crate::Result;

/// How many seeds are tried for one input, and how many tokens all the passes for a seed may draw.
const SMALL_EFFORT: (usize, usize) = (200, 60_000);
const LARGE_EFFORT: (usize, usize) = (8, 1_000_000);
/// How often the same place may be refused before a seed is given up.
const MOST_REFUSALS: usize = 48;
/// How many inputs are studied to learn what each site is for.
const STUDIED_INPUTS: u64 = 24;
const STUDIED_SCALE: Scale = Scale::Small(Scale::MAX);

/// A reader, and what is known of it.
pub(super) struct Drawer<'a> {
    read: &'a Reader<'a>,
    sites: Sites,
}

impl<'a> Drawer<'a> {
    /// Studies the reader. It fails, with the reader's last refusal, if nothing legal is drawn.
    pub(super) fn new(read: &'a Reader<'a>) -> Result<Self> {
        let mut drawer = Self { read, sites: Sites::default() };
        // A reader that refuses all words may be one that parses them.
        drawer.sites.has_numeric_words = drawer.legal_pass(0, STUDIED_SCALE).is_err();
        for seed in 0..STUDIED_INPUTS {
            let pass = drawer.legal_pass(seed, STUDIED_SCALE)?;
            drawer.sites = study::studied(&drawer.sites, read, &pass);
        }
        drawer.sites.is_sizeless = !drawer.sites.has_size();
        Ok(drawer)
    }

    /// What is taken for granted where the reader says nothing.
    pub(super) fn assumptions(&self) -> Vec<String> {
        self.sites.assumptions()
    }

    /// An input that the reader takes. If it takes no large one, a small one has to do.
    pub(super) fn draw(&self, seed: u64, scale: Scale) -> Result<Drawn> {
        let small = Scale::Small(scale.size());
        let pass = match self.legal_pass(seed, scale) {
            Err(_) if scale != small => self.legal_pass(seed, small),
            pass => pass,
        };
        pass.map(Pass::into_input)
    }

    /// Checks that `text` could have been drawn: it keeps the assumed ranges and lines.
    pub(super) fn check(&self, text: &str) -> Result<()> {
        replay::check(self.read, &self.sites, text)
    }

    /// One for each token of `text`.
    pub(super) fn labels(&self, text: &str) -> Result<Vec<Label>> {
        replay::labels(self.read, &self.sites, text)
    }

    fn legal_pass(&self, seed: u64, scale: Scale) -> Result<Pass<'_>> {
        let is_small = matches!(scale, Scale::Small(_));
        let (seeds, work) = if is_small { SMALL_EFFORT } else { LARGE_EFFORT };
        let mut rng = Rng::with_seed(seed);
        let mut pass = self.mended(Tape { seed, scale, choices: Vec::new() }, work, &mut rng);
        for _ in 1..seeds {
            if pass.is_ok() {
                break;
            }
            // An odd seed leaves some of the large sizes lower, which a limit on a sum may need.
            let scale = if is_small { scale } else { Scale::UpTo(scale.size()) };
            let tape = Tape { seed: rng.u64(..) | 1, scale, choices: Vec::new() };
            pass = self.mended(tape, work, &mut rng);
        }
        pass
    }

    /// Runs the reader until it takes the tape, and changes the tape after each refusal.
    fn mended(&self, mut tape: Tape, most_work: usize, rng: &mut Rng) -> Result<Pass<'_>> {
        let mut work = 0;
        let mut farthest = 0;
        let mut refusals = 0;
        loop {
            let (pass, result) = Pass::run(self.read, &self.sites, tape);
            let Err(refusal) = result else { return Ok(pass) };
            refusals = if pass.choices_made > farthest { 1 } else { refusals + 1 };
            farthest = farthest.max(pass.choices_made);
            work += pass.sampler.tokens() + 1;
            let is_hopeless = pass.choices_made == 0 || pass.check_room(0).is_err();
            if is_hopeless || refusals > MOST_REFUSALS || work > most_work {
                return Err(refusal);
            }
            let suspects = suspects(&pass, refusals, rng);
            tape = pass.tape;
            tape.choices[suspects].fill_with(|| Choice {
                seed: rng.u64(..),
                is_retry: true,
                nudge: 0,
            });
        }
    }
}

/// The choices to make anew: in turn the last one, those of the last line, and any one.
fn suspects(pass: &Pass, refusals: usize, rng: &mut Rng) -> Range<usize> {
    let last = pass.choices_made - 1;
    match refusals % 8 {
        1..=3 => last..last + 1,
        4..=5 => pass.line_start.min(last)..last + 1,
        _ => {
            let any = rng.usize(..=last);
            any..any + 1
        }
    }
}
