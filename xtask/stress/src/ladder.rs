//! Sizes that climb, through the neighbours of the powers of two.
//!
//! The first climb goes all the way to the limit. Each rung costs twice what the one below it does,
//! so later climbs reach two rungs more only half as often.

use fastrand::Rng;

/// Small inputs cover the sizes below the rung at 2⁴.
const FIRST_POWER: u32 = 4;
const LAST_POWER: u32 = 125;

pub(super) struct Ladder {
    pub rng: Rng,
    cap: i128,
    /// How many climbs have ended.
    climbs: u32,
    power: u32,
}

impl Ladder {
    /// No size is above `cap`.
    pub(super) fn new(cap: i128, rng: Rng) -> Self {
        Self { rng, cap, climbs: 0, power: FIRST_POWER }
    }

    /// Such as 63, 64, 65, and one of those up to 128.
    pub(super) fn rung(&mut self) -> [i128; 4] {
        let size = 1 << self.power;
        [size - 1, size, size + 1, self.rng.i128(size..2 * size)].map(|size| size.min(self.cap))
    }

    /// Moves on from a rung whose inputs came to the size `reached`.
    pub(super) fn step(&mut self, reached: Option<i128>, was_answered: bool) {
        let is_top = reached < Some((1 << self.power) - 1) || self.power == LAST_POWER;
        let is_far_enough = || self.power > FIRST_POWER + 2 * self.climbs.trailing_zeros();
        if is_top || self.has_topped() && (!was_answered || is_far_enough()) {
            self.climbs += 1;
            self.power = FIRST_POWER;
        } else {
            self.power += 1;
        }
    }

    /// Ends the climb, as no higher rung is of use.
    pub(super) fn lower_cap(&mut self) {
        self.cap = self.cap.min(1 << (self.power - 1));
        self.step(None, false);
    }

    /// Whether the first climb has ended.
    pub(super) fn has_topped(&self) -> bool {
        self.climbs > 0
    }
}

#[test]
fn the_first_climb_reaches_the_limit_and_later_ones_stay_with_the_answers() {
    let mut ladder = Ladder::new(i128::MAX, Rng::with_seed(1));
    let mut next = |_| {
        let size = ladder.rung()[1];
        ladder.step(Some(size.min(300)), size < 64);
        size
    };
    let sizes: Vec<_> = (0..13).map(&mut next).collect();
    assert_eq!(sizes, [16, 32, 64, 128, 256, 512, 16, 32, 16, 32, 64, 16, 32]);
}
