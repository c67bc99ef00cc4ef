//! What is learnt about each call of a reader: a *site*.
//!
//! A reader need not say which of its integers are sizes. One is taken for a size if changing it
//! changes how many tokens follow, or the top of a later range, as a number of vertices does.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::panic::Location;

use super::pass::{ASSUMED_LENGTHS, ASSUMED_RANGE, Pass, Want};
use crate::Result;

/// A larger bound on other values is a value itself, as the right end of an interval is.
const LARGEST_SIZE: i128 = 10_000_000;
/// A range of fewer values is drawn in full, whatever it is for.
const NARROW: i128 = 4;

/// A place in the source and a description, since a helper function may read many things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SiteId(pub u64);

impl SiteId {
    pub(super) fn new(place: &Location, what: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        (place.line(), place.column()).hash(&mut hasher);
        // "Row 1" and "row 2" are the same site.
        what.split(|c: char| c.is_ascii_digit()).for_each(|part| hasher.write(part.as_bytes()));
        Self(hasher.finish())
    }
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Role {
    /// It is kept small, to be safe.
    #[default]
    Unknown,
    Value,
    Size,
}

/// One call of a reader.
pub(super) struct Visit {
    site: SiteId,
    name: String,
    range: Option<RangeInclusive<i128>>,
    /// Its place on the tape, unless it was planned.
    choice: Option<usize>,
    is_size: bool,
    has_stated_line: bool,
    has_stated_values: bool,
}

impl Visit {
    pub(super) fn new(
        site: SiteId,
        name: &str,
        want: &Want,
        choice: Option<usize>,
        line: Option<bool>,
        is_size: bool,
    ) -> Self {
        let range = match want {
            Want::Integer(range) => Some(range.clone().unwrap_or(ASSUMED_RANGE)),
            _ => None,
        };
        let has_stated_values = !matches!(want, Want::Integer(None) | Want::AnyWord | Want::Text);
        Self {
            site,
            name: name.into(),
            range,
            choice,
            is_size,
            has_stated_line: line == Some(true),
            has_stated_values,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Site {
    /// How many sites were met before it.
    pub order: usize,
    /// Sites that are visited equally often are in the same loop.
    pub visits: usize,
    /// Whether it ever follows itself, as in a list.
    pub repeats: bool,
    role: Role,
}

#[derive(Clone, Default)]
pub(super) struct Sites {
    all: HashMap<SiteId, Site>,
    /// The names of what has no stated line, of integers without a range, and of free words.
    without_line: Vec<String>,
    without_range: Vec<String>,
    without_alphabet: Vec<String>,
    pub has_numeric_words: bool,
}

impl Sites {
    pub(super) fn with_numeric_words() -> Self {
        Self { has_numeric_words: true, ..Self::default() }
    }

    pub(super) fn get(&self, site: SiteId) -> Site {
        self.all.get(&site).cloned().unwrap_or_default()
    }

    pub(super) fn role(&self, site: SiteId) -> Role {
        self.get(site).role
    }

    /// Learns from a legal pass, and from what `run` makes of small changes to it.
    pub(super) fn study(&mut self, pass: &Pass, run: impl Fn(Pass) -> (Pass, Result<()>)) {
        let mut probed = Vec::new();
        for (index, visit) in pass.visits.iter().enumerate() {
            let order = self.all.len();
            if !self.all.contains_key(&visit.site) {
                self.note_assumptions(visit);
            }
            let site = self.all.entry(visit.site).or_insert(Site { order, ..Site::default() });
            site.visits += 1;
            site.repeats |= index > 0 && pass.visits[index - 1].site == visit.site;
            if site.role != Role::Size && !probed.contains(&visit.site) {
                probed.push(visit.site);
                let role = probe(pass, visit, &run);
                site.role = if role > site.role { role } else { site.role };
            }
        }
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
        let stated = kinds.into_iter().filter(|(names, ..)| !names.is_empty());
        let sentence = |(names, lack, guess): (&Vec<String>, &str, &str)| {
            format!(
                "the reader states no {lack} for {}, so stress assumed {guess}",
                names.join(", ")
            )
        };
        stated.map(sentence).collect()
    }

    fn note_assumptions(&mut self, visit: &Visit) {
        let name = format!("`{}`", visit.name);
        let values = if visit.range.is_some() {
            &mut self.without_range
        } else {
            &mut self.without_alphabet
        };
        for (names, is_stated) in
            [(values, visit.has_stated_values), (&mut self.without_line, visit.has_stated_line)]
        {
            if !is_stated && !names.contains(&name) {
                names.push(name.clone());
            }
        }
    }
}

fn probe(pass: &Pass, visit: &Visit, run: impl Fn(Pass) -> (Pass, Result<()>)) -> Role {
    let (Some(range), Some(choice)) = (&visit.range, visit.choice) else { return Role::Unknown };
    if visit.is_size {
        return Role::Size;
    }
    let mut role = if range.end() - range.start() < NARROW { Role::Value } else { Role::Unknown };
    for nudge in [1, 2, -1].into_iter().filter(|_| range.end() - range.start() >= NARROW) {
        let (other, result) = run(pass.again(|tape| tape[choice].nudge = nudge));
        let top = |visit: &Visit| visit.range.as_ref().map(|range| *range.end());
        let pairs = pass.visits.iter().zip(&other.visits);
        let bounds_others =
            pairs.take_while(|(a, b)| a.site == b.site).any(|(a, b)| top(a) != top(b));
        let is_longer =
            other.weight() > pass.weight() || other.text().len() > pass.text().len() + 1;
        let counts_others = if result.is_ok() {
            other.visits.len() != pass.visits.len() || is_longer
        } else {
            other.visits.len() > pass.visits.len()
        };
        if counts_others || bounds_others && *range.end() <= LARGEST_SIZE {
            return Role::Size;
        }
        role = if result.is_ok() { Role::Value } else { role };
    }
    role
}
