//! What is learnt about each site of a reader.

use std::ops::RangeInclusive;

use super::request::Request;
use crate::draw::Site;
use crate::step::Step;

/// What is drawn where the reader states no range, alphabet or length.
pub(super) const ASSUMED_RANGE: RangeInclusive<i128> = 1..=100;
pub(super) const ASSUMED_LENGTHS: RangeInclusive<usize> = 1..=8;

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
    pub site: Site,
    name: String,
    /// Only an integer has one.
    pub range: Option<RangeInclusive<i128>>,
    /// Its place on the tape, unless it was planned.
    pub choice: Option<usize>,
    /// Whether the reader calls it a size, or it is a word with a length.
    pub is_size: bool,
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
        let Request { site, name, step } = request;
        Self {
            site: *site,
            name: (*name).into(),
            range: match step {
                Step::Integer(range) => Some(range.clone().unwrap_or(ASSUMED_RANGE)),
                _ => None,
            },
            choice,
            is_size: is_size || matches!(step, Step::Word(..)),
            has_stated_line,
            has_stated_values: !matches!(step, Step::Integer(None) | Step::AnyWord | Step::Text),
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
    all: Vec<(Site, Facts)>,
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

    /// Whether it is visited as often as the first site.
    pub(super) fn is_in_header(&self, site: Site) -> bool {
        self.all.first().is_some_and(|(_, first)| first.visits == self.facts(site).visits)
    }

    pub(super) fn has_size(&self) -> bool {
        self.all.iter().any(|(_, facts)| facts.role == Role::Size)
    }

    /// A guess, where the reader states no line: a list is one line, and so is each turn of a loop.
    pub(super) fn has_break(&self, last: Site, next: Site) -> bool {
        let [a, b] = [last, next].map(|site| self.facts(site));
        last != next && (b.order < a.order || a.visits != b.visits || a.repeats || b.repeats)
    }

    /// Takes in a visit, which follows one to `previous`, and returns its site's role.
    pub(super) fn note(&mut self, visit: &Visit, previous: Option<Site>) -> &mut Role {
        let order = self.order(visit.site);
        if order == self.all.len() {
            self.note_assumptions(visit);
            self.all.push((visit.site, Facts { order, ..Facts::default() }));
        }
        let facts = &mut self.all[order].1;
        facts.visits += 1;
        facts.repeats |= previous == Some(visit.site);
        &mut facts.role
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
        self.all.get(self.order(site)).map(|&(_, facts)| facts).unwrap_or_default()
    }

    fn order(&self, site: Site) -> usize {
        self.all.iter().take_while(|&&(known, _)| known != site).count()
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
}
