//! A regular expression, which both checks a word and draws one of a given length.

use std::ops::RangeInclusive;

use contest_io::draw::{Sampler, Site};
use itertools::Itertools;
use regex_lite::Regex;
use regex_syntax::ast::ErrorKind::RepetitionCountDecimalEmpty;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::interval::{INFINITE, Interval};

/// Unicode has many more of each than a page means.
const CLASSES: [(&str, &str); 3] = [(r"\d", "[0-9]"), (r"\w", "[0-9A-Za-z_]"), (r"\s", "[ ]")];

#[derive(Clone)]
pub(super) struct Pattern {
    regex: Regex,
    root: Node,
}

#[derive(Clone)]
struct Node {
    lengths: Interval,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Letter(Vec<RangeInclusive<char>>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat(Interval, Box<Node>),
}

impl Pattern {
    /// It fails with what is wrong.
    pub(super) fn new(source: &str) -> Result<Self, String> {
        let in_ascii = |part: &str| {
            CLASSES.iter().fold(part.to_owned(), |part, (name, class)| part.replace(name, class))
        };
        let source = source.split(r"\\").map(in_ascii).join(r"\\");
        let hir = regex_syntax::parse(&source).map_err(|error| match error {
            regex_syntax::Error::Parse(error) if *error.kind() == RepetitionCountDecimalEmpty => {
                "only numbers go in {…}; a length that varies is a rule, such as len(S) = N".into()
            }
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            _ => "a flag or a class that has to be spelt out, as in [aA] or [^0-9]".into(),
        })?;
        let regex = Regex::new(&format!("^(?:{hir})$")).map_err(|error| error.to_string())?;
        Ok(Self { regex, root: Node::new(&hir) })
    }

    pub(super) fn matches(&self, word: &str) -> bool {
        self.regex.is_match(word)
    }

    pub(super) fn lengths(&self) -> Interval {
        self.root.lengths
    }

    pub(super) fn has_spaces(&self) -> bool {
        self.root.has_spaces()
    }

    /// It may miss `lengths` where the pattern's own have gaps, as those of `(ab)*` do.
    pub(super) fn draw(&self, sampler: &mut Sampler, site: Site, lengths: Interval) -> String {
        let mut word = String::new();
        self.root.draw(sampler, site, lengths, &mut word);
        word
    }
}

impl Node {
    fn new(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => Self::sequence(Vec::new()),
            HirKind::Literal(bytes) => {
                let text = String::from_utf8_lossy(&bytes.0);
                Self::sequence(text.chars().map(|c| Self::letter([c..=c])).collect())
            }
            HirKind::Class(Class::Unicode(class)) => {
                Self::letter(class.iter().map(|range| range.start()..=range.end()))
            }
            HirKind::Class(Class::Bytes(class)) => {
                Self::letter(class.iter().map(|range| range.start().into()..=range.end().into()))
            }
            HirKind::Capture(group) => Self::new(&group.sub),
            HirKind::Concat(parts) => Self::sequence(parts.iter().map(Self::new).collect()),
            HirKind::Alternation(branches) => {
                let branches = branches.iter().map(Self::new).collect_vec();
                let ends = branches.iter().flat_map(|own| [own.lengths.least, own.lengths.most]);
                let (least, most) = ends.minmax().into_option().unwrap_or_default();
                Self { lengths: Interval::new(least, most), kind: Kind::Choice(branches) }
            }
            HirKind::Repetition(repeat) => {
                let turns =
                    Interval::new(repeat.min.into(), repeat.max.map_or(INFINITE, i128::from));
                let body = Self::new(&repeat.sub);
                Self { lengths: turns * body.lengths, kind: Kind::Repeat(turns, body.into()) }
            }
        }
    }

    /// Of an open class, such as `.` or `[^a]`, only printable ASCII is drawn.
    fn letter(class: impl IntoIterator<Item = RangeInclusive<char>>) -> Self {
        let mut class = class.into_iter().collect_vec();
        let has = |c: &char| class.iter().any(|range| range.contains(c));
        if has(&char::MAX) && (' '..='~').any(|c| has(&c)) {
            class = ('!'..='~').chain([' ']).filter(has).map(|c| c..=c).collect();
        }
        Self { lengths: Interval::point(1), kind: Kind::Letter(class) }
    }

    fn sequence(parts: Vec<Self>) -> Self {
        let lengths = parts.iter().fold(Interval::ZERO, |sum, part| sum + part.lengths);
        Self { lengths, kind: Kind::Sequence(parts) }
    }

    fn has_spaces(&self) -> bool {
        match &self.kind {
            Kind::Letter(class) => class.iter().any(|range| range.contains(&' ')),
            Kind::Sequence(parts) | Kind::Choice(parts) => parts.iter().any(Self::has_spaces),
            Kind::Repeat(_, body) => body.has_spaces(),
        }
    }

    /// Each part takes a length that leaves the parts after it a possible one.
    fn draw(&self, sampler: &mut Sampler, site: Site, wanted: Interval, word: &mut String) {
        let part_of = |sampler: &mut Sampler, part: &Self, wanted, word: &mut String| {
            let start = word.len();
            part.draw(sampler, site, wanted, word);
            Interval::point(word[start..].chars().count() as i128)
        };
        match &self.kind {
            Kind::Letter(class) => word.push_str(&sampler.word(site, class, 1)),
            Kind::Sequence(parts) => {
                let mut rests = vec![Interval::ZERO; parts.len()];
                for index in (1..parts.len()).rev() {
                    rests[index - 1] = rests[index] + parts[index].lengths;
                }
                let mut left = wanted;
                for (part, rest) in parts.iter().zip(rests) {
                    left = left - part_of(sampler, part, left - rest, word);
                }
            }
            Kind::Choice(branches) => {
                let miss = |own: &&Self| {
                    let shared = own.lengths.within(wanted);
                    shared.least.saturating_sub(shared.most).max(0)
                };
                let nearest = branches.iter().min_set_by_key(miss);
                nearest[sampler.choice(site, nearest.len())].draw(sampler, site, wanted, word);
            }
            Kind::Repeat(turns, body) => {
                let [least, most] = [wanted.least, wanted.most]
                    .map(|end| end.clamp(self.lengths.least, self.lengths.most));
                let length = sampler.rng.i128(least..=most.max(least));
                if let Kind::Letter(class) = &body.kind {
                    return word.push_str(&sampler.word(site, class, length as usize));
                }
                let (mut left, mut turns) = (Interval::point(length), *turns);
                while turns.least > 0 || turns.most > 0 && left.most >= body.lengths.least.max(1) {
                    turns = Interval::new((turns.least - 1).max(0), turns.most - 1);
                    let share = left - turns * body.lengths;
                    let share = Interval::new(share.least.max(1).min(share.most), share.most);
                    let taken = part_of(sampler, body, share, word);
                    if taken == Interval::ZERO && turns.least == 0 {
                        break;
                    }
                    left = left - taken;
                }
            }
        }
    }
}
