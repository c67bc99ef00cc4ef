//! How values are spread.
//!
//! Uniform values seldom tie, seldom reach the ends of their range, and make grids that are all
//! walls. So each site gets a style of its own, afresh for each input.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use fastrand::Rng;

/// Up to so many values are symbols, each with a weight of its own.
const MOST_SYMBOLS: usize = 6;
/// Up to so many values are mostly indexes, which should all come up.
pub(super) const MOST_INDEXES: u128 = 40;

/// A place in a description of the input. Its values share one style within an input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site(pub(crate) u64);

impl Site {
    /// Equal names are the same site.
    pub fn named(name: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self(hasher.finish())
    }
}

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
pub(crate) struct Style {
    seed: u64,
    spread: Spread,
}

impl Style {
    pub(super) fn new(input_seed: u64, site: Site, is_large: bool, echoes: bool) -> Self {
        let seed = mixed(input_seed, site.0);
        // Some inputs have one spread at every site: a brute force may only manage tiny values.
        let spread = match Rng::with_seed(input_seed).u8(..12) {
            // Tiny values coincide as it is.
            0..8 if echoes => Spread::Uniform,
            _ if echoes => Spread::Logarithmic,
            0..6 if is_large => Spread::Uniform,
            0..2 => Spread::Tiny(3),
            2..4 => Spread::Tiny(10),
            4 => Spread::Top,
            _ => Spread::any(&mut Rng::with_seed(seed)),
        };
        Self { seed, spread }
    }

    /// A number below `count` that stays the same throughout the input.
    pub(super) fn fixed_choice(self, count: usize) -> usize {
        Rng::with_seed(!self.seed).usize(..count)
    }

    pub(super) fn integer(self, range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let width = most.abs_diff(least);
        if width < MOST_SYMBOLS as u128 {
            // Cells favour 0, which is mostly "free". Tags and indexes begin at 1, and favour none.
            let plainest = 0.clamp(least, most);
            let index = self.symbol(width as usize + 1, plainest == 0, rng) as i128;
            least + (plainest - least + index) % (width as i128 + 1)
        } else if width < MOST_INDEXES && self.fixed_choice(4) > 0 {
            rng.i128(range.clone())
        } else {
            self.spread.pick(range, rng)
        }
    }

    /// One of `count` symbols, by weights that stay the same throughout the input.
    pub(super) fn symbol(self, count: usize, favours_first: bool, rng: &mut Rng) -> usize {
        let mut fixed = Rng::with_seed(self.seed);
        let first = if favours_first { fixed.usize(1..=6) * count } else { fixed.usize(1..=4) };
        let others = (1..count).map(move |_| [1, 1, 2, 2, 3, 4][fixed.usize(..6)]);
        let weights = [first].into_iter().chain(others);
        let point = rng.usize(..weights.clone().sum::<usize>());
        let running_totals = weights.scan(0, |total, weight| {
            *total += weight;
            Some(*total)
        });
        running_totals.take_while(|&total| total <= point).count()
    }

    pub(super) fn word(
        self,
        alphabet: &[RangeInclusive<char>],
        length: usize,
        rng: &mut Rng,
    ) -> String {
        let letters = self.letters(alphabet);
        let mut letter = || match letters.len() {
            count @ ..=MOST_SYMBOLS => letters[self.symbol(count, false, rng)],
            count => letters[rng.usize(..count)],
        };
        (0..length).map(|_| letter()).collect()
    }

    /// Mostly a few of the alphabet, so that they repeat.
    fn letters(self, alphabet: &[RangeInclusive<char>]) -> Vec<char> {
        let mut all: Vec<char> = alphabet.iter().flat_map(Clone::clone).collect();
        let few = [1, 2, 2, 2, 3, 4][self.fixed_choice(6)];
        let mut fixed = Rng::with_seed(self.seed);
        match fixed.u8(..4) {
            _ if all.len() <= 2 => {}
            0 => {}
            1 => {
                // The two ends, where a range is most easily mistaken, and some others.
                let last = all.len() - 1;
                all.swap(1, last);
                fixed.shuffle(&mut all[2..]);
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
            Self::Tiny(reach) => rng.i128(
                least.max(plainest.saturating_sub(reach))
                    ..=most.min(plainest.saturating_add(reach)),
            ),
            Self::Logarithmic => logarithmic(range, rng),
            Self::Uniform => rng.i128(range.clone()),
            Self::Top => least.max(most.saturating_sub([0, 0, 1, 2][rng.usize(..4)])),
            Self::Ends => [least, least, most, most, plainest][rng.usize(..5)],
            Self::Mixed => Self::any(rng).pick(range, rng),
        }
    }
}

/// Every number of digits is as likely as any other.
pub(super) fn logarithmic(range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
    let bits = range.end().abs_diff(*range.start()).max(1).ilog2() + 1;
    Spread::Tiny(1 << rng.u32(..=bits.min(126))).pick(range, rng)
}

/// One seed from two.
pub(crate) fn mixed(a: u64, b: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(a).u64(..) ^ b).u64(..)
}
