//! Sizes that climb, through the neighbours of the powers of two.
//!
//! The first climb goes all the way to the limit. Each power costs twice what the one below it
//! does, so later climbs go two powers further only half as often.

use fastrand::Rng;

/// Small inputs cover the sizes below 2⁴, and an `i128` holds those around the last.
const POWERS: std::ops::RangeInclusive<u32> = 4..=125;

pub(super) struct Sizes {
    pub rng: Rng,
    max: i128,
    /// How many climbs have ended.
    climbs: u32,
    power: u32,
}

impl Sizes {
    pub(super) fn new(max: i128, rng: Rng) -> Self {
        Self { rng, max, climbs: 0, power: *POWERS.start() }
    }

    /// Such as 63, 64, 65, and one of those up to 128.
    pub(super) fn current(&mut self) -> [i128; 4] {
        let size = 1 << self.power;
        [size - 1, size, size + 1, self.rng.i128(size..2 * size)].map(|size| size.min(self.max))
    }

    /// Moves on from sizes whose inputs came to the size `largest`.
    pub(super) fn advance(&mut self, largest: Option<i128>, were_answered: bool) {
        let is_top = largest < Some((1 << self.power) - 1) || self.power == *POWERS.end();
        let is_far_enough = || self.power > POWERS.start() + 2 * self.climbs.trailing_zeros();
        if is_top || self.has_climbed() && (!were_answered || is_far_enough()) {
            self.climbs += 1;
            self.power = *POWERS.start();
        } else {
            self.power += 1;
        }
    }

    /// Whether the first climb has ended.
    pub(super) fn has_climbed(&self) -> bool {
        self.climbs > 0
    }
}

#[test]
fn the_first_climb_goes_to_the_limit_and_later_ones_stay_with_the_answers() {
    let mut sizes = Sizes::new(i128::MAX, Rng::with_seed(1));
    let mut next = |_| {
        let size = sizes.current()[1];
        sizes.advance(Some(size.min(300)), size < 64);
        size
    };
    let sizes: Vec<_> = (0..13).map(&mut next).collect();
    assert_eq!(sizes, [16, 32, 64, 128, 256, 512, 16, 32, 16, 32, 64, 16, 32]);
}
