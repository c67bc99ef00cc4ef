//! One run of a reader over made-up tokens.
//!
//! Every choice has a seed of its own, on a *tape*. A second pass over the same tape makes the same
//! input, and so one choice can be changed while all those before it stay as they were.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::layout::Layout;
use super::request::{Reader, Request, SOME_TOKEN};
use super::sites::{ASSUMED_LENGTHS, ASSUMED_RANGE, Role, Sites, Visit};
use crate::draw::style::mixed;
use crate::draw::{Drawn, Sampler, Scale, Site};
use crate::step::Step;
use crate::{Error, Result};

/// An input that grows past so many tokens is given up.
const MOST_SMALL_TOKENS: usize = 10_000;
const MOST_LARGE_TOKENS: usize = 5_000_000;
/// A reader that takes more for a small input seems to wait for an end marker.
const ENDLESS_TOKENS: usize = 1600;

/// All that decides an input.
#[derive(Clone)]
pub(super) struct Tape {
    pub seed: u64,
    pub scale: Scale,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub seed: u64,
    /// Whether it replaces one that the reader refused.
    pub is_retry: bool,
    /// Is added to an integer, to see what depends on it.
    pub nudge: i128,
}

pub(super) struct Pass<'a> {
    pub tape: Tape,
    /// How many choices were made, and how many had been when the last line began.
    pub choices_made: usize,
    pub line_start: usize,
    /// The tokens that were asked for. A large input does not keep them.
    pub visits: Vec<Visit>,
    pub sampler: Sampler,
    pub layout: Layout<'a>,
    sites: &'a Sites,
    /// Tokens that are settled ahead. `None` leaves one to be drawn.
    planned: VecDeque<Option<String>>,
    next_is_size: bool,
}

impl<'a> Pass<'a> {
    /// Runs the reader. The result is its refusal, if it has one.
    pub(super) fn run(read: &Reader, sites: &'a Sites, tape: Tape) -> (Self, Result<()>) {
        let mut sampler = Sampler::new(tape.seed, tape.scale);
        sampler.is_sizeless = sites.is_sizeless;
        let mut pass = Self {
            tape,
            choices_made: 0,
            line_start: 0,
            visits: Vec::new(),
            sampler,
            layout: Layout::new(sites),
            sites,
            planned: VecDeque::new(),
            next_is_size: false,
        };
        let result = read(&mut |request| pass.answer(&request));
        pass.layout.finish();
        (pass, result)
    }

    pub(super) fn into_input(self) -> Drawn {
        self.sampler.finish(self.layout.text)
    }

    /// Fails if the input, with so many more tokens, would be too large.
    pub(super) fn check_room(&self, more: usize) -> Result<()> {
        let most = if self.is_small() { MOST_SMALL_TOKENS } else { MOST_LARGE_TOKENS };
        if self.sampler.tokens().saturating_add(more) > most {
            return Err(Error::new(format_args!("an input of at most {most} tokens"), "more"));
        }
        Ok(())
    }

    fn is_small(&self) -> bool {
        matches!(self.tape.scale, Scale::Small(_))
    }

    fn answer(&mut self, request: &Request) -> Result<String> {
        match request.step {
            step if step.is_token() => return self.token(request),
            Step::More => {
                // Neither a line nor the input is left empty.
                let has_more = self.layout.is_empty() || !self.next_choice().ends_list();
                return Ok(if has_more { SOME_TOKEN.into() } else { String::new() });
            }
            Step::List(count) => self.check_room(*count)?,
            Step::Size => self.next_is_size = true,
            Step::LineStart | Step::NewLine => self.line_start = self.choices_made,
            step => self.plan(request.site, step)?,
        }
        Ok(self.layout.note(request.step).into())
    }

    /// Moves on along the tape, and sets the sampler to the choice that stands there.
    fn next_choice(&mut self) -> &mut Sampler {
        let Tape { seed, choices, .. } = &mut self.tape;
        if self.choices_made == choices.len() {
            choices.push(Choice {
                seed: mixed(*seed, choices.len() as u64),
                is_retry: false,
                nudge: 0,
            });
        }
        let choice = choices[self.choices_made];
        self.choices_made += 1;
        self.sampler.rng = Rng::with_seed(choice.seed);
        self.sampler.is_retry = choice.is_retry;
        &mut self.sampler
    }

    /// Settles the tokens of a whole structure, by one choice.
    fn plan(&mut self, site: Site, step: &Step) -> Result<()> {
        let texts =
            |values: Vec<i128>| values.iter().map(|value| Some(value.to_string())).collect();
        self.planned = match *step {
            Step::Sorted(count, ref range) => {
                texts(self.planner(count)?.sorted(site, count, range)?)
            }
            Step::Distinct(count, ref range) => {
                texts(self.planner(count)?.distinct(site, count, range)?)
            }
            Step::Grid(rows, columns, cells, marks) => {
                let area = rows.saturating_mul(columns);
                let grid = self.planner(area / 8)?.grid(site, area, cells, marks)?;
                grid.chunks(columns.max(1)).map(|row| Some(row.iter().collect())).collect()
            }
            Step::Edges(vertices, count, extra, rules) => {
                let edges = self.planner(count.max(vertices / 4))?.graph(vertices, count, rules)?;
                let line = |edge: [usize; 2]| {
                    let ends = edge.map(|end| Some((end + 1).to_string()));
                    ends.into_iter().chain(vec![None; extra])
                };
                edges.into_iter().flat_map(line).collect()
            }
            _ => return Ok(()),
        };
        Ok(())
    }

    /// The sampler, for a structure of about so many tokens.
    fn planner(&mut self, tokens: usize) -> Result<&mut Sampler> {
        self.check_room(tokens)?;
        Ok(self.next_choice())
    }

    fn token(&mut self, request: &Request) -> Result<String> {
        let is_size = std::mem::take(&mut self.next_is_size);
        let planned = self.planned.pop_front().flatten();
        let choice = planned.is_none().then_some(self.choices_made);
        let token = match planned {
            Some(token) => token,
            None => self.make(request, is_size)?,
        };
        self.sampler.count_token(token.len());
        self.check_room(0)?;
        if self.is_small() {
            self.visits.push(Visit::new(request, choice, is_size, self.layout.is_in_stated_line()));
        }
        self.layout.push(request.site, request.step, &token);
        Ok(token)
    }

    fn make(&mut self, &Request { site, name, step }: &Request, is_size: bool) -> Result<String> {
        let empty = || Error::new(format_args!("a range with values for {name}"), "an empty one");
        let has_numeric_words = self.sites.has_numeric_words;
        let sampler = self.next_choice();
        Ok(match step {
            Step::Integer(Some(range)) if range.is_empty() => return Err(empty()),
            Step::Integer(range) => {
                self.integer(site, range.as_ref().unwrap_or(&ASSUMED_RANGE), is_size).to_string()
            }
            Step::Float(range, decimals) => {
                sampler.float(site, range, *decimals).ok_or_else(empty)?
            }
            Step::Word(alphabet, lengths) => {
                let lengths = (*lengths.start()).max(1) as i128..=*lengths.end() as i128;
                if lengths.is_empty() || alphabet.is_empty() {
                    return Err(empty());
                }
                let length = sampler.size(site, &lengths) as usize;
                self.check_room(length / 8)?;
                self.sampler.word(site, alphabet, length)
            }
            Step::Tag([]) => return Err(empty()),
            Step::Tag(tags) => tags[sampler.choice(site, tags.len())].into(),
            _ if has_numeric_words => sampler.integer(site, &ASSUMED_RANGE).to_string(),
            _ => {
                let length = sampler.rng.usize(ASSUMED_LENGTHS);
                sampler.word(site, &['a'..='z'], length)
            }
        })
    }

    fn integer(&mut self, site: Site, range: &RangeInclusive<i128>, is_size: bool) -> i128 {
        let (&least, &most) = (range.start(), range.end());
        let value = if is_size || self.sites.role(site) != Role::Value {
            self.sampler.size(site, range)
        } else if self.is_small() && self.sampler.tokens() > ENDLESS_TOKENS {
            let end_markers = [0, -1, least, most];
            end_markers[self.sampler.rng.usize(..4)].clamp(least, most)
        } else {
            self.sampler.integer(site, range)
        };
        value.saturating_add(self.tape.choices[self.choices_made - 1].nudge)
    }
}
