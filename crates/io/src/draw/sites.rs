//! What is learnt about each site of a reader.
//!
//! A reader need not say which of its integers are sizes. One is taken for a size if changing it
//! changes how many tokens follow, or the top of a later range, as a number of vertices does.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::pass::Pass;
use super::{Reader, Request, Site};
use crate::want::Want;

/// What is drawn where the reader states no range, alphabet or length.
pub(super) const ASSUMED_RANGE: RangeInclusive<i128> = 1..=100;
pub(super) const ASSUMED_LENGTHS: RangeInclusive<usize> = 1..=8;
/// A larger bound on other values is a value itself, as the right end of an interval is.
const LARGEST_SIZE: i128 = 10_000_000;
/// A range of fewer values is drawn in full, whatever it is for.
const NARROW: u128 = 4;

/// What an integer is for. Evidence for a later one outweighs that for an earlier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It is drawn as a size, to be safe.
    #[default]
    Unknown,
    Value,
    Size,
}

/// One token that a reader asked for.
pub(super) struct Visit {
    site: Site,
    name: String,
    /// Only an integer has one.
    range: Option<RangeInclusive<i128>>,
    /// Its place on the tape, unless it was planned.
    choice: Option<usize>,
    /// Whether the reader calls it a size, or it is a word with a length.
    is_size: bool,
    has_stated_line: bool,
    has_stated_values: bool,
}

impl Visit {
    pub(super) fn new(
        request: &Request,
        choice: Option<usize>,
        is_size: bool,
        has_stated_line: bool,
    ) -> Self {
        let Request { site, name, want } = request;
        Self {
            site: *site,
            name: (*name).into(),
            range: match want {
                Want::Integer(range) => Some(range.clone().unwrap_or(ASSUMED_RANGE)),
                _ => None,
            },
            choice,
            is_size: is_size || matches!(want, Want::Word(..)),
            has_stated_line,
            has_stated_values: !matches!(want, Want::Integer(None) | Want::AnyWord | Want::Text),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// How many sites were met before it.
    order: usize,
    /// Sites that are visited equally often are in the same loop.
    visits: usize,
    /// Whether it ever follows itself, as in a list.
    repeats: bool,
    role: Role,
}

#[derive(Clone, Default)]
pub(super) struct Sites {
    all: HashMap<Site, Facts>,
    /// The names of what has no stated line, of integers without a range, and of free words.
    without_line: Vec<String>,
    without_range: Vec<String>,
    without_alphabet: Vec<String>,
    /// Whether the reader parses its free words as numbers.
    pub has_numeric_words: bool,
    /// Whether it has turned out to have no count and no length.
    pub is_sizeless: bool,
}

impl Sites {
    pub(super) fn role(&self, site: Site) -> Role {
        self.facts(site).role
    }

    pub(super) fn has_size(&self) -> bool {
        self.all.values().any(|facts| facts.role == Role::Size)
    }

    /// A guess, where the reader states no line: a list is one line, and so is each turn of a loop.
    pub(super) fn has_break(&self, last: Site, next: Site) -> bool {
        let [a, b] = [last, next].map(|site| self.facts(site));
        last != next && (b.order < a.order || a.visits != b.visits || a.repeats || b.repeats)
    }

    /// What is known after a legal pass, and after small changes to it.
    pub(super) fn studied(&self, read: &Reader, pass: &Pass) -> Self {
        let mut known = self.clone();
        let mut probed = Vec::new();
        for (index, visit) in pass.visits.iter().enumerate() {
            let order = known.all.len();
            if !known.all.contains_key(&visit.site) {
                known.note_assumptions(visit);
            }
            let facts = known.all.entry(visit.site).or_insert(Facts { order, ..Facts::default() });
            facts.visits += 1;
            facts.repeats |= index > 0 && pass.visits[index - 1].site == visit.site;
            if facts.role != Role::Size && !probed.contains(&visit.site) {
                probed.push(visit.site);
                facts.role = facts.role.max(self.probe(read, pass, visit));
            }
        }
        known
    }

    pub(super) fn assumptions(&self) -> Vec<String> {
        let integers = format!("{} to {}", ASSUMED_RANGE.start(), ASSUMED_RANGE.end());
        let letters =
            format!("{} to {} small letters", ASSUMED_LENGTHS.start(), ASSUMED_LENGTHS.end());
        let words = if self.has_numeric_words { &integers } else { &letters };
        let kinds = [
            (&self.without_line, "line", "the lines of the input shown"),
            (&self.without_range, "range", &integers),
            (&self.without_alphabet, "alphabet", words),
        ];
        let sentence = |(names, lack, guess): (&Vec<String>, &str, &str)| {
            let names = names.join(", ");
            format!("the reader states no {lack} for {names}, so stress assumed {guess}")
        };
        kinds.into_iter().filter(|(names, ..)| !names.is_empty()).map(sentence).collect()
    }

    fn facts(&self, site: Site) -> Facts {
        self.all.get(&site).copied().unwrap_or_default()
    }

    fn note_assumptions(&mut self, visit: &Visit) {
        let name = format!("`{}`", visit.name.trim_matches('`'));
        let note = |names: &mut Vec<String>| {
            if !names.contains(&name) {
                names.push(name.clone());
            }
        };
        match visit.range {
            _ if visit.has_stated_values => {}
            Some(_) => note(&mut self.without_range),
            None => note(&mut self.without_alphabet),
        }
        if !visit.has_stated_line {
            note(&mut self.without_line);
        }
    }

    /// Runs the reader again with the visit's integer a little off, and sees what changes.
    fn probe(&self, read: &Reader, pass: &Pass, visit: &Visit) -> Role {
        let (range, choice) = match (&visit.range, visit.choice) {
            _ if visit.is_size => return Role::Size,
            (Some(range), _) if range.end().abs_diff(*range.start()) < NARROW => {
                return Role::Value;
            }
            (Some(range), Some(choice)) => (range, choice),
            _ => return Role::Unknown,
        };
        let mut role = Role::Unknown;
        for nudge in [1, 2, -1] {
            let mut tape = pass.tape.clone();
            tape.choices[choice].nudge = nudge;
            let (other, result) = Pass::run(read, self, tape);
            // The integer itself may have gained a digit.
            let is_longer = other.layout.text.len() > pass.layout.text.len() + 1;
            let counts_others = other.visits.len() > pass.visits.len()
                || result.is_ok() && (other.visits.len() < pass.visits.len() || is_longer);
            if counts_others || bounds_differ(pass, &other) && *range.end() <= LARGEST_SIZE {
                return Role::Size;
            }
            if result.is_ok() {
                role = Role::Value;
            }
        }
        role
    }
}

/// Whether some range has another top, for as long as two passes ask for the same things.
fn bounds_differ(a: &Pass, b: &Pass) -> bool {
    let top = |visit: &Visit| visit.range.as_ref().map(|range| *range.end());
    let pairs = a.visits.iter().zip(&b.visits);
    pairs.take_while(|(a, b)| a.site == b.site).any(|(a, b)| top(a) != top(b))
}
