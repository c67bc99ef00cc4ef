//! How values are spread.
//!
//! Uniform values seldom tie, seldom reach the ends of their range, and make grids that are all
//! walls. So each call of the reader gets a style of its own, afresh for each input.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::scanner::Alphabet;

/// Up to so many values are symbols, each with a weight of its own.
const FEW: i128 = 6;
/// Up to so many values are mostly indexes, which should all come up.
const INDEXES: i128 = 40;

#[derive(Clone, Copy)]
enum Spread {
    /// Within so much of zero, or of the nearest end.
    Tiny(i128),
    Logarithmic,
    Uniform,
    Top,
    Ends,
    /// Each value picks one of the others.
    Mixed,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    seed: u64,
    spread: Spread,
}

impl Style {
    pub(super) fn new(input: u64, call: u64, is_large: bool) -> Self {
        let seed = mixed(input, call);
        let own = Spread::any(&mut Rng::with_seed(seed));
        // Some inputs are of one mood throughout: a brute force may only manage tiny values.
        let spread = match Rng::with_seed(input).u8(..12) {
            0..6 if is_large => Spread::Uniform,
            0..2 => Spread::Tiny(3),
            2..4 => Spread::Tiny(10),
            4 => Spread::Top,
            _ => own,
        };
        Self { seed, spread }
    }

    /// A number below `count` that stays the same throughout the input.
    pub(super) fn lot(self, count: usize) -> usize {
        Rng::with_seed(!self.seed).usize(..count)
    }

    pub(super) fn integer(self, range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let plainest = 0.clamp(least, most);
        match most - least + 1 {
            count @ ..=FEW => {
                // Cells favour the plainest; tags and indexes, which begin at 1, do not.
                let index = self.symbol(count as usize, plainest == 0, rng) as i128;
                least + (plainest - least + index) % count
            }
            ..=INDEXES if self.lot(4) > 0 => rng.i128(range.clone()),
            _ => self.spread.pick(range, rng),
        }
    }

    /// One of `count` symbols, by weights that stay the same throughout the input.
    pub(super) fn symbol(self, count: usize, favours_first: bool, rng: &mut Rng) -> usize {
        let mut weigher = Rng::with_seed(self.seed);
        let first =
            if favours_first { weigher.u32(1..=6) * count as u32 } else { weigher.u32(1..=4) };
        let weights = (1..count).map(move |_| [1, 1, 2, 2, 3, 4][weigher.usize(..6)]);
        let mut lot = rng.u32(..first + weights.clone().sum::<u32>());
        let takes = |weight: u32| lot.checked_sub(weight).inspect(|&rest| lot = rest).is_none();
        [first].into_iter().chain(weights).position(takes).unwrap_or(0)
    }

    pub(super) fn float(
        self,
        range: &RangeInclusive<f64>,
        decimals: usize,
        rng: &mut Rng,
    ) -> Option<String> {
        // Whole numbers tie more often, and are easier to read.
        let places = if self.lot(3) == 0 && range.start().ceil() < *range.end() {
            0
        } else {
            decimals.min(15)
        };
        let unit = 10f64.powi(places as i32);
        let steps =
            |end: f64, round: fn(f64) -> f64| round((end * unit).clamp(-1e30, 1e30)) as i128;
        let steps = steps(*range.start(), f64::ceil)..=steps(*range.end(), f64::floor);
        (!steps.is_empty())
            .then(|| format!("{:.decimals$}", self.integer(&steps, rng) as f64 / unit))
    }

    /// Mostly of a few letters, so that they repeat.
    pub(super) fn word(self, alphabet: &Alphabet, length: usize, rng: &mut Rng) -> String {
        let letters = self.letters(alphabet);
        let mut letter = || match letters.len() {
            count @ ..=6 => letters[self.symbol(count, false, rng)],
            count => letters[rng.usize(..count)],
        };
        (0..length).map(|_| letter()).collect()
    }

    fn letters(self, alphabet: &Alphabet) -> Vec<char> {
        let mut all: Vec<char> = alphabet.0.iter().flat_map(Clone::clone).collect();
        let few = [1, 2, 2, 2, 3, 4][self.lot(6)];
        match Rng::with_seed(self.seed).u8(..4) {
            _ if all.len() <= 2 => {}
            0 => {}
            1 => {
                // The two ends, where a range is most easily mistaken, and some others.
                let last = all.len() - 1;
                all.swap(1, last);
                Rng::with_seed(self.seed).shuffle(&mut all[2..]);
                all.truncate(few + 2);
            }
            _ => all.truncate(few),
        }
        all
    }
}

impl Spread {
    fn any(rng: &mut Rng) -> Self {
        match rng.u8(..12) {
            0..3 => Self::Tiny([1, 2, 3, 5, 10, 30][rng.usize(..6)]),
            3..5 => Self::Logarithmic,
            5..8 => Self::Uniform,
            8 => Self::Top,
            9 => Self::Ends,
            _ => Self::Mixed,
        }
    }

    fn pick(self, range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let plainest = 0.clamp(least, most);
        match self {
            Self::Tiny(reach) => rng.i128(least.max(plainest - reach)..=most.min(plainest + reach)),
            Self::Logarithmic => logarithmic(range, rng),
            Self::Uniform => rng.i128(range.clone()),
            Self::Top => least.max(most - [0, 0, 1, 2][rng.usize(..4)]),
            Self::Ends => [least, least, most, most, plainest][rng.usize(..5)],
            Self::Mixed => Self::any(rng).pick(range, rng),
        }
    }
}

/// Every number of digits is as likely as any other.
pub(super) fn logarithmic(range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
    let reach = 1 << rng.u32(..=(range.end() - range.start()).max(1).ilog2() + 1).min(125);
    Spread::Tiny(reach).pick(range, rng)
}

/// A value that might end a list.
pub(super) fn marker(range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
    [0, -1, *range.start(), *range.end()][rng.usize(..4)].clamp(*range.start(), *range.end())
}

/// One seed from two.
pub(super) fn mixed(a: u64, b: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(a).u64(..) ^ b).u64(..)
}
