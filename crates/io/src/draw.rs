//! Inputs that are drawn from a reader.
//!
//! `read` runs over a scanner that makes up each token as it is asked for, and writes it down.
//! Every choice has a seed of its own, on a *tape*. If `read` refuses what it was given, the last
//! choices get new seeds, and it runs again: so one bad record does not cost the whole input.

mod layout;
mod pass;
mod sites;
mod structures;
mod style;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use fastrand::Rng;
use pass::{Choice, Scale};
pub(crate) use pass::{Pass, Want};
use sites::Sites;

use crate::{Error, Result, Scanner};

/// How many tokens all the passes for one small input may draw, and for one large input.
const SMALL_WORK: usize = 60_000;
const LARGE_WORK: usize = 3_000_000;
/// How often the same place may be refused before the input is given up.
const MOST_REFUSALS: usize = 48;
const MOST_SMALL_ATTEMPTS: usize = 200;
const LARGE_ATTEMPTS: usize = 8;
/// How many inputs are studied to learn what each call of the reader is for.
const WARM_UP: usize = 24;
const WARM_UP_ROOM: usize = 5;

/// Reads one input, and says only whether it is legal.
pub(crate) type Reader<'a> = &'a dyn Fn(&mut Scanner) -> Result<()>;

pub(crate) struct Drawer<'a> {
    read: Reader<'a>,
    sites: Rc<Sites>,
}

impl<'a> Drawer<'a> {
    /// Studies the reader. It fails, with the reader's last refusal, if nothing legal is drawn.
    pub(crate) fn new(read: Reader<'a>) -> Result<Self> {
        let mut drawer = Self { read, sites: Rc::default() };
        if drawer.small_pass(WARM_UP_ROOM, &mut Rng::with_seed(0)).is_err() {
            // The reader may `parse` its words.
            drawer.sites = Rc::new(Sites::with_numeric_words());
        }
        let mut rng = Rng::with_seed(0);
        for _ in 0..WARM_UP {
            let pass = drawer.small_pass(WARM_UP_ROOM, &mut rng)?;
            let mut sites = Sites::clone(&drawer.sites);
            sites.study(&pass, |nudged| drawer.run(nudged));
            drawer.sites = Rc::new(sites);
        }
        Ok(drawer)
    }

    /// What is taken for granted where the reader says nothing.
    pub(crate) fn assumptions(&self) -> Vec<String> {
        self.sites.assumptions()
    }

    pub(crate) fn small(&self, seed: u64) -> Result<String> {
        Ok(self.small_pass(usize::MAX, &mut Rng::with_seed(seed))?.text())
    }

    /// An input with every size at its limit or, if that is illegal, as large a one as turns up.
    pub(crate) fn large(&self, seed: u64) -> Result<String> {
        let mut rng = Rng::with_seed(seed);
        let mut largest = self.small(seed)?;
        for attempt in 0..LARGE_ATTEMPTS {
            let scale = Scale::Large { modesty: attempt };
            if let Ok(pass) = self.legal_pass(scale, LARGE_WORK / (attempt + 1), &mut rng) {
                largest = std::cmp::max_by_key(largest, pass.text(), String::len);
                if attempt == 0 {
                    break;
                }
            }
        }
        Ok(largest)
    }

    /// Checks that `text` could have been drawn: it keeps the assumed ranges and lines.
    pub(crate) fn check(&self, text: &str) -> Result<()> {
        let (pass, result) = self.run(Pass::following(Rc::clone(&self.sites), text));
        result?;
        if pass.text() == text { Ok(()) } else { Err(Error::new("the usual lines", "others")) }
    }

    fn small_pass(&self, most_room: usize, rng: &mut Rng) -> Result<Pass> {
        let mut attempt = || {
            let room = match rng.u8(..8) {
                0..3 => rng.usize(1..=4),
                3..6 => rng.usize(4..=9),
                _ => rng.usize(9..=20),
            };
            self.legal_pass(Scale::Small { room: room.min(most_room) }, SMALL_WORK, rng)
        };
        (1..MOST_SMALL_ATTEMPTS).find_map(|_| attempt().ok()).map_or_else(attempt, Ok)
    }

    fn legal_pass(&self, scale: Scale, most_work: usize, rng: &mut Rng) -> Result<Pass> {
        let mut pass = Pass::new(Rc::clone(&self.sites), scale, rng.u64(..));
        let mut work = 0;
        let mut farthest = 0;
        let mut refusals = 0;
        loop {
            let (done, result) = self.run(pass);
            let Err(refusal) = result else { return Ok(done) };
            let reached = done.choices_made();
            refusals = if reached > farthest { 1 } else { refusals + 1 };
            farthest = farthest.max(reached);
            work += done.weight() + 1;
            if reached == 0 || refusals > MOST_REFUSALS || work > most_work || done.is_overgrown() {
                return Err(refusal);
            }
            let suspects = match refusals % 8 {
                1..=3 => reached - 1..reached,
                4..=5 => done.line_start().min(reached - 1)..reached,
                _ => Some(rng.usize(..reached)).map_or(0..0, |any| any..any + 1),
            };
            pass = done.again(|tape| tape[suspects].fill_with(|| Choice::redrawn(rng)));
        }
    }

    fn run(&self, pass: Pass) -> (Pass, Result<()>) {
        let mut scanner = Scanner::drawing(pass);
        let result = (self.read)(&mut scanner);
        (*scanner.drawing.take().expect("nothing else takes it"), result)
    }
}
