//! One run of a reader over made-up tokens.

use std::collections::VecDeque;
use std::fmt::{Display, Write};
use std::ops::RangeInclusive;
use std::panic::Location;
use std::rc::Rc;

use fastrand::Rng;

use super::layout::{self, Piece};
use super::sites::{Role, SiteId, Sites, Visit};
use super::style::{self as values, Style};
use crate::scanner::Alphabet;
use crate::{Error, Result};

/// Past so many tokens, every further size is as small as it may be.
const SMALL_BUDGET: usize = 400;
const LARGE_BUDGET: usize = 200_000;
/// An input that grows to this many budgets is given up.
const MOST_BUDGETS: usize = 25;
/// What is drawn where the reader states no range, alphabet or length.
pub(super) const ASSUMED_RANGE: RangeInclusive<i128> = 1..=100;
pub(super) const ASSUMED_LENGTHS: RangeInclusive<usize> = 1..=8;

/// What a reader asks for.
pub(crate) enum Want<'a> {
    /// The range is missing if the reader states none.
    Integer(Option<RangeInclusive<i128>>),
    Float(&'a RangeInclusive<f64>, usize),
    Word(&'a Alphabet, &'a RangeInclusive<usize>),
    AnyWord,
    /// The rest of a line.
    Text,
    Tag(&'a [&'a str]),
}

#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// Sizes exceed their least value by up to `room`.
    Small { room: usize },
    /// With more `modesty`, fewer sizes are at their limits.
    Large { modesty: usize },
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    seed: u64,
    /// What was refused once is not drawn in the same style again.
    is_redrawn: bool,
    /// Is added to an integer, to see what depends on it.
    pub nudge: i128,
}

impl Choice {
    pub(super) fn redrawn(rng: &mut Rng) -> Self {
        Self { seed: rng.u64(..), is_redrawn: true, nudge: 0 }
    }
}

pub(crate) struct Pass {
    sites: Rc<Sites>,
    scale: Scale,
    seed: u64,
    tape: Vec<Choice>,
    /// How much of the tape is used, and how much was when the last line began.
    position: usize,
    line_start: usize,
    /// Tokens that are settled ahead. `None` leaves one to be drawn.
    pub(super) planned: VecDeque<Option<String>>,
    /// If this is set, the tokens come from it and not by chance, each with its line's number.
    script: Option<VecDeque<(usize, String)>>,
    script_line: usize,
    pub(super) pieces: Vec<Piece>,
    /// The calls of the reader. A large input does not keep them.
    pub(super) visits: Vec<Visit>,
    /// The tokens so far, where long words count as several.
    weight: usize,
    next_is_size: bool,
    /// Whether a line is under way, and if so, whether the reader has stated it.
    line: Option<bool>,
    name: String,
}

impl Pass {
    pub(super) fn new(sites: Rc<Sites>, scale: Scale, seed: u64) -> Self {
        Self {
            sites,
            scale,
            seed,
            tape: Vec::new(),
            position: 0,
            line_start: 0,
            planned: VecDeque::new(),
            script: None,
            script_line: 0,
            pieces: Vec::new(),
            visits: Vec::new(),
            weight: 0,
            next_is_size: false,
            line: None,
            name: String::new(),
        }
    }

    /// A pass that takes the tokens of `text`.
    pub(super) fn following(sites: Rc<Sites>, text: &str) -> Self {
        let tokens = text.lines().enumerate().flat_map(|(number, line)| {
            line.split_ascii_whitespace().map(move |token| (number, token.to_owned()))
        });
        Self { script: Some(tokens.collect()), ..Self::new(sites, Scale::Large { modesty: 0 }, 0) }
    }

    /// A pass that makes the same choices, but for `change`.
    pub(super) fn again(&self, change: impl FnOnce(&mut [Choice])) -> Self {
        let mut tape = self.tape.clone();
        change(&mut tape);
        Self { tape, ..Self::new(Rc::clone(&self.sites), self.scale, self.seed) }
    }

    /// The next token, for the call at `place`.
    pub(crate) fn token(
        &mut self,
        place: &'static Location,
        what: &dyn Display,
        want: Want,
    ) -> Result<&str> {
        self.name.clear();
        write!(self.name, "{what}").map_err(|_| Error::new("a description", "an error"))?;
        let site = SiteId::new(place, &self.name);
        let is_size = std::mem::take(&mut self.next_is_size);
        let is_own_choice = self.planned.front().is_none_or(Option::is_none);
        let text = match (self.planned.pop_front().flatten(), self.script.is_some()) {
            (_, true) => self.scripted(&want)?,
            (Some(planned), _) => planned,
            (None, _) => self.make(site, is_size, &want)?,
        };
        self.weight += 1 + text.len() / 24;
        if self.script.is_none() && self.is_overgrown() {
            return Err(self.overgrowth());
        }
        if let Scale::Small { .. } = self.scale {
            let choice = is_own_choice.then(|| self.position - 1);
            self.visits.push(Visit::new(site, &self.name, &want, choice, self.line, is_size));
        }
        let ends_line = matches!(want, Want::Text);
        self.pieces.push(Piece::Token { site, text, ends_line });
        Ok(self.pieces.last().map_or("", Piece::text))
    }

    pub(crate) fn expect_size(&mut self) {
        self.next_is_size = true;
    }

    pub(crate) fn begin_line(&mut self, is_stated: bool) {
        self.line = Some(is_stated);
        self.line_start = self.position;
        self.pieces.push(Piece::LineStart);
    }

    pub(crate) fn end_line(&mut self) {
        self.line = None;
        self.pieces.push(Piece::LineEnd);
    }

    /// Whether the input, or the line under way, ends here. Neither is left empty.
    pub(crate) fn decides_to_end(&mut self) -> bool {
        let is_empty = matches!(self.pieces.last(), None | Some(Piece::LineStart));
        if let Some(script) = &self.script {
            let is_elsewhere = |line| self.line.is_some() && !is_empty && line != self.script_line;
            return script.front().is_none_or(|&(line, _)| is_elsewhere(line));
        }
        let room = match self.scale {
            Scale::Small { room } => room,
            // The reader states no limit on these.
            Scale::Large { .. } => 20,
        };
        !is_empty && (self.choose().0.usize(..=room) == 0 || self.is_over_budget())
    }

    pub(super) fn text(&self) -> String {
        layout::text(&self.pieces, &self.sites)
    }

    pub(super) fn choices_made(&self) -> usize {
        self.position
    }

    pub(super) fn line_start(&self) -> usize {
        self.line_start
    }

    pub(super) fn weight(&self) -> usize {
        self.weight
    }

    pub(super) fn is_overgrown(&self) -> bool {
        self.weight > MOST_BUDGETS * self.budget()
    }

    /// The next choice, for a plan of `weight` tokens. A script needs no plan.
    pub(super) fn choose_plan(&mut self, weight: usize) -> Result<Option<Rng>> {
        if self.script.is_some() {
            return Ok(None);
        }
        let rng = self.choose().0;
        if weight > MOST_BUDGETS * self.budget() {
            return Err(self.overgrowth());
        }
        Ok(Some(rng))
    }

    /// How values are spread in this input, at the call that `key` stands for.
    pub(super) fn style(&self, key: u64) -> Style {
        Style::new(self.seed, key, matches!(self.scale, Scale::Large { .. }))
    }

    fn choose(&mut self) -> (Rng, Choice) {
        if self.position == self.tape.len() {
            let seed = values::mixed(self.seed, self.position as u64);
            self.tape.push(Choice { seed, is_redrawn: false, nudge: 0 });
        }
        self.position += 1;
        let choice = self.tape[self.position - 1];
        (Rng::with_seed(choice.seed), choice)
    }

    fn make(&mut self, site: SiteId, is_size: bool, want: &Want) -> Result<String> {
        let (mut rng, choice) = self.choose();
        let rng = &mut rng;
        let style = self.style(if choice.is_redrawn { choice.seed } else { site.0 });
        let nothing =
            |name: &str| Error::new(format_args!("a range with values for {name}"), "an empty one");
        Ok(match want {
            Want::Integer(range) => {
                let range = range.clone().unwrap_or(ASSUMED_RANGE);
                if range.is_empty() {
                    return Err(nothing(&self.name));
                }
                let value = match self.sites.role(site) {
                    Role::Value if !is_size && self.is_endless() => values::marker(&range, rng),
                    Role::Value if !is_size => style.integer(&range, rng),
                    _ => self.size(&range, style, choice, rng),
                };
                (value + choice.nudge).to_string()
            }
            Want::Float(range, decimals) => {
                style.float(range, *decimals, rng).ok_or_else(|| nothing(&self.name))?
            }
            Want::Word(alphabet, lengths) => {
                let lengths = (*lengths.start()).max(1) as i128..=*lengths.end() as i128;
                if lengths.is_empty() || alphabet.0.is_empty() {
                    return Err(nothing(&self.name));
                }
                let length = self.size(&lengths, style, choice, rng) as usize;
                style.word(alphabet, length.min(MOST_BUDGETS * LARGE_BUDGET), rng)
            }
            Want::AnyWord | Want::Text if self.sites.has_numeric_words => {
                style.integer(&ASSUMED_RANGE, rng).to_string()
            }
            Want::AnyWord | Want::Text => {
                style.word(&Alphabet::new("a-z"), rng.usize(ASSUMED_LENGTHS), rng)
            }
            Want::Tag([]) => return Err(nothing(&self.name)),
            Want::Tag(tags) => tags[style.symbol(tags.len(), false, rng)].into(),
        })
    }

    fn size(
        &self,
        range: &RangeInclusive<i128>,
        style: Style,
        choice: Choice,
        rng: &mut Rng,
    ) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let near = |room: i128| least..=most.min(least.max(0) + room);
        match self.scale {
            _ if self.is_over_budget() && !choice.is_redrawn => least,
            Scale::Small { .. } if least < -1 => {
                style.integer(&(least.max(-20).min(most)..=most.min(20).max(least)), rng)
            }
            // The larger of two, since the least sizes are soon exhausted.
            Scale::Small { room } => rng.i128(near(room as i128)).max(rng.i128(near(room as i128))),
            Scale::Large { .. } if choice.is_redrawn => values::logarithmic(range, rng),
            Scale::Large { modesty } => match style.lot(2 * LARGE_SHARES) {
                lot if lot >= modesty + LARGE_SHARES * usize::from(modesty > 0) => most,
                lot if lot % 2 == 0 => least,
                _ => least + (most - least).isqrt(),
            },
        }
    }

    fn scripted(&mut self, want: &Want) -> Result<String> {
        let next = self.script.as_mut().and_then(VecDeque::pop_front);
        let (line, token) = next.ok_or_else(|| Error::new(&self.name, "the end of the input"))?;
        self.script_line = line;
        let is_assumed =
            |token: &str| token.parse().is_ok_and(|value| ASSUMED_RANGE.contains(&value));
        let fits = match want {
            Want::Integer(None) => is_assumed(&token),
            Want::AnyWord | Want::Text if self.sites.has_numeric_words => is_assumed(&token),
            Want::AnyWord | Want::Text => token.bytes().all(|byte| byte.is_ascii_lowercase()),
            _ => true,
        };
        if fits { Ok(token) } else { Err(Error::new("what was assumed", token)) }
    }

    fn budget(&self) -> usize {
        match self.scale {
            Scale::Small { .. } => SMALL_BUDGET,
            Scale::Large { .. } => LARGE_BUDGET,
        }
    }

    fn is_over_budget(&self) -> bool {
        self.weight > self.budget()
    }

    /// Whether the reader seems to wait for an end marker.
    fn is_endless(&self) -> bool {
        matches!(self.scale, Scale::Small { .. }) && self.weight > 4 * SMALL_BUDGET
    }

    fn overgrowth(&self) -> Error {
        Error::new(
            format_args!("an input of at most {} tokens", MOST_BUDGETS * self.budget()),
            "more",
        )
    }
}

/// Of twice so many lots, a modest large input puts a size at its limit for less than half.
const LARGE_SHARES: usize = 8;
