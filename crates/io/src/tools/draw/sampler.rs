//! The values of one input.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::echo::Echo;
use super::scale::{Drawn, Scale};
use super::style::{Site, Style, logarithmic, mixed};

/// Once a small input has so many tokens, each further size is as small as it may be.
const SMALL_BUDGET: usize = 400;
/// A large input repeats its large sizes until it has so many tokens for each unit of size.
const TOKENS_PER_UNIT: usize = 4;
/// A word counts as one more token for so many bytes.
const BYTES_PER_TOKEN: usize = 8;

/// Makes values. The same seed and the same calls give the same ones.
#[derive(Clone)]
pub struct Sampler {
    /// For the next value.
    pub rng: Rng,
    /// Whether the input has no count and no length, so that its integers are its sizes.
    pub is_sizeless: bool,
    /// Whether the next value replaces one that was refused. It then gets a style of its own.
    pub is_retry: bool,
    /// How many tokens an input of [`Scale::Full`] may have before its sizes fall.
    pub budget: usize,
    seed: u64,
    scale: Scale,
    /// How far a small size may exceed its least value.
    room: i128,
    echo: Option<Echo>,
    tokens: usize,
    /// The sites that have had a size.
    sized: Vec<Site>,
    largest_size: i128,
    is_full: bool,
}

impl Sampler {
    /// Begins an input.
    pub fn new(seed: u64, scale: Scale) -> Self {
        let mut rng = Rng::with_seed(mixed(seed, 0));
        let room = match rng.u8(..8) {
            0..3 => rng.i128(1..=4),
            3..6 => rng.i128(4..=9),
            _ => rng.i128(9..=20),
        };
        Self {
            rng,
            is_sizeless: false,
            is_retry: false,
            budget: 1_000_000,
            seed,
            scale,
            room,
            echo: Echo::of_input(seed),
            tokens: 0,
            sized: Vec::new(),
            largest_size: 0,
            is_full: true,
        }
    }

    /// Notes that a token of so many bytes has joined the input.
    pub fn count_token(&mut self, bytes: usize) {
        self.tokens += 1 + bytes / BYTES_PER_TOKEN;
    }

    /// The tokens so far, where a long one counts as several.
    pub fn tokens(&self) -> usize {
        self.tokens
    }

    /// `text`, with the sizes that were drawn for it.
    pub fn finish(&self, text: String) -> Drawn {
        Drawn { text, size: Some(self.largest_size), is_full: self.is_full }
    }

    /// An integer that counts nothing. The range must not be empty.
    pub fn integer(&mut self, site: Site, range: &RangeInclusive<i128>) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        match self.scale {
            _ if !self.is_sizeless => self.plain_integer(site, range),
            Scale::Small(cap) => {
                let capped = (-cap).clamp(least, most)..=cap.clamp(least, most);
                let value = self.plain_integer(site, &capped);
                self.note_size(site, value, most)
            }
            _ => self.size(site, range),
        }
    }

    /// Likewise, but it is no size even in an input that has none.
    pub fn plain_integer(&mut self, site: Site, range: &RangeInclusive<i128>) -> i128 {
        let fresh = self.style(site).integer(range, &mut self.rng);
        match &mut self.echo {
            Some(echo) if !self.is_retry => echo.or(fresh, range, &mut self.rng),
            _ => fresh,
        }
    }

    /// `None` if no number with so few decimals is in the range.
    pub(crate) fn float(
        &mut self,
        site: Site,
        range: &RangeInclusive<f64>,
        decimals: usize,
    ) -> Option<String> {
        // Whole numbers tie more often, and are easier to read.
        let is_whole = self.style(site).fixed_choice(3) == 0 && range.start().ceil() < *range.end();
        let unit = 10f64.powi(if is_whole { 0 } else { decimals.min(15) as i32 });
        // 19.99 × 100 falls just short of 1999.
        let [low, high] = [range.start(), range.end()].map(|end| (end * unit).round());
        let low = low as i128 + i128::from(low / unit < *range.start());
        let steps = low..=high as i128 - i128::from(high / unit > *range.end());
        let value = (!steps.is_empty()).then(|| self.plain_integer(site, &steps) as f64 / unit)?;
        Some(format!("{value:.decimals$}"))
    }

    /// A count or a length. The range must not be empty.
    pub fn size(&mut self, site: Site, range: &RangeInclusive<i128>) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let top = self.scale.size().clamp(least, most);
        let bottom = 0.clamp(least, top);
        let small = bottom..=top.min(bottom.saturating_add(self.room));
        let is_spent = self.tokens > self.budget(top) && self.sized.contains(&site);
        let size = match self.scale {
            Scale::Small(_) if is_spent && !self.is_retry => bottom,
            Scale::Small(_) if least < -1 => {
                let around_zero = (-self.room).clamp(least, top)..=*small.end();
                self.plain_integer(site, &around_zero)
            }
            // The larger of two, since the least sizes are soon exhausted.
            Scale::Small(_) => self.rng.i128(small.clone()).max(self.rng.i128(small)),
            _ if least == most => most,
            _ if self.is_retry => logarithmic(&(least..=top), &mut self.rng),
            _ if is_spent => bottom,
            Scale::UpTo(_) if self.seed % 2 == 1 => match self.style(site).fixed_choice(4) {
                0 => self.rng.i128(small),
                1 => self.rng.i128(bottom..=top),
                _ => top,
            },
            _ => top,
        };
        self.note_size(site, size, most)
    }

    /// Whether a list that states no count ends here.
    pub fn ends_list(&mut self) -> bool {
        self.rng.i128(0..=self.room) == 0 || self.tokens > SMALL_BUDGET
    }

    /// The index of one of `count` alternatives.
    pub fn choice(&mut self, site: Site, count: usize) -> usize {
        self.style(site).symbol(count, false, &mut self.rng)
    }

    /// A word of so many characters. The alphabet must not be empty.
    pub fn word(&mut self, site: Site, alphabet: &[RangeInclusive<char>], length: usize) -> String {
        self.style(site).word(alphabet, length, &mut self.rng)
    }

    pub(super) fn style(&mut self, site: Site) -> Style {
        let seed = if self.is_retry { self.rng.u64(..) } else { self.seed };
        let echoes = self.echo.is_some() && !self.is_retry;
        Style::new(seed, site, !matches!(self.scale, Scale::Small(_)), echoes)
    }

    fn budget(&self, top: i128) -> usize {
        let top = usize::try_from(top).unwrap_or(usize::MAX);
        match self.scale {
            Scale::Small(_) => SMALL_BUDGET,
            Scale::UpTo(_) => top.saturating_mul(TOKENS_PER_UNIT).clamp(SMALL_BUDGET, self.budget),
            Scale::Full(_) => self.budget,
        }
    }

    fn note_size(&mut self, site: Site, size: i128, most: i128) -> i128 {
        self.largest_size = self.largest_size.max(size.saturating_abs());
        if !self.sized.contains(&site) {
            self.sized.push(site);
            self.is_full &= size == most;
        }
        size
    }
}
