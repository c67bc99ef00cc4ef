//! Ranges, lengths and alphabets from the samples, where the page leaves them open.

use contest_spec::syntax::Term;
use itertools::{Itertools, iproduct};

use super::clause::is_formula;
use super::formula::formulas;
use super::layout::{Count, Id};
use super::listing::Origin::{self, Firm, Page, Samples};
use super::phrases::{COMMANDS, NUMBERED, alone};
use super::places::Place;
use super::rules::{Rules, Side};
use super::shape;

/// How far a range from the samples may go, unless the story says.
const WIDER: i64 = 1000;
/// So many words are not equally long by chance.
const EQUALLY_LONG: usize = 4;

impl Rules<'_> {
    /// A row of a map such as `10110` looks like a number, but its length is given.
    pub(super) fn find_digits(&mut self, place: &Place) {
        let field = &mut self.layout.fields[place.id];
        if field.is_integer()
            && place.width == 1
            && field.values.iter().any(|value| value.len() > 2)
        {
            field.is_word = true;
            let is_told = self.is_called(
                place.id,
                &format!(r"(string|문자열) {}\b|문자열이", self.name(place.id)),
            );
            self.layout.fields[place.id].is_word = is_told || self.width(place).is_some();
        }
    }

    pub(super) fn add_width(&mut self, place: &Place) {
        if self.layout.fields[place.id].decimals().is_none()
            && let Some(width) = self.width(place)
        {
            // A word that has a limit of its own may be so long by chance.
            let is_told = self.statement.says(&format!(r"\b{width}\b"))
                && !self.is_json
                && !self.is_bounded(place.id, Side::Most);
            let length = self.term(place.id);
            let wider = Origin::narrow(&format!("1 <= {length} <= {WIDER}"));
            self.add(format!("{length} = {width}"), if is_told { Page } else { wider });
        }
    }

    /// The earlier field that the values of `ids` never exceed, and whether they count from 0.
    pub(super) fn index_of(&mut self, ids: &[Id], place: &Place) -> Option<(Term, bool)> {
        let names = ids.iter().map(|&id| self.name(id)).join(", ");
        // A count of edges is seldom their limit, and of other limits the smallest is the likeliest.
        let total = |id: Id| self.layout.fields[id].numbers().sum::<f64>() as i64;
        let is_own_count = |id| place.turns == Some(Count::Read(id, 0));
        let scope = place.scope.iter().sorted_by_key(|&&id| (is_own_count(id), total(id)));
        let scope = scope.map(|&id| self.name(id)).collect_vec();
        let holds = |(limit, from_zero): &(Term, bool)| match from_zero {
            false => self.holds(format!("1 <= {names} <= {limit}")),
            true => self.holds(format!("0 <= {names} < {limit}")),
        };
        iproduct!(scope, [false, true]).find(holds)
    }

    /// It is the page's rule if the page calls the field a vertex or the like.
    pub(super) fn add_index(&mut self, id: Id, (limit, from_zero): &(Term, bool), is_told: bool) {
        let name = self.name(id);
        let (least, below) = if *from_zero { ("0", "<") } else { ("1", "<=") };
        let origin = if is_told { Page } else { Firm };
        if !self.is_bounded(id, Side::Least) {
            self.add(format!("{least} <= {name}"), origin.clone());
        }
        self.add(format!("{name} {below} {limit}"), origin);
    }

    pub(super) fn add_number(&mut self, place: &Place) {
        let Place { id, .. } = *place;
        let (name, field) = (self.name(id), self.layout.fields[id].clone());
        if place.is_hidden {
            let mut told = self.statement.counts().filter(|count| is_formula(count));
            if told.any(|count| self.add(format!("{name} = {count}"), Page)) {
                return;
            }
            let wider = Origin::narrow(&format!("1 <= {name} <= {WIDER}"));
            let origin = if self.is_bounded(id, Side::Most) { Samples } else { wider };
            place
                .scope
                .iter()
                .any(|&other| self.add(format!("{name} = {}", self.name(other)), origin.clone()));
        }
        if let Some(marks) = field.marks()
            && (place.is_table() && !self.is_bounded(id, Side::Most) || self.is_kind(place))
        {
            let rule = format!("{name} in {{{}}}", marks.iter().join(", "));
            let wider =
                format!("{} <= {name} <= {WIDER}", if rule.contains('-') { -WIDER } else { 0 });
            self.add(&rule, self.origin_of(&marks, &rule, &wider));
        }
        if !self.is_bounded(id, Side::Most)
            && !self.layout.counts().contains(&id)
            && let Some((limit, from_zero)) = self.index_of(&[id], place)
        {
            if self.is_called(id, NUMBERED) && (place.turns.is_none() || place.width == 1) {
                return self.add_index(id, &(limit, from_zero), true);
            }
            self.add_trait(format!("{name} {} {limit}", if from_zero { "<" } else { "<=" }));
        }
        // A sentence about it may ask for a prime or a power, as the samples have.
        if place.turns.or(place.length).is_none()
            && self.statement.doubts(&format!(r"\b{name}\$? ?(은|는|is )"))
        {
            self.add_trait(format!("{name} in {{{}}}", field.values.iter().unique().join(", ")));
        }
        let Some((least, most)) = field.numbers().minmax().into_option() else { return };
        let counts_tests = self.layout.tests() == Some(id) || place.is_hidden && !self.is_json;
        let least = if counts_tests { least.min(1.0) } else { least };
        self.add_range(id, [least, most], field.decimals().unwrap_or(0));
    }

    pub(super) fn add_word(&mut self, place: &Place) {
        let (name, field) = (self.name(place.id), self.layout.fields[place.id].clone());
        if let Some(words) = field.marks().filter(|words| words.iter().any(|word| word.len() > 1))
            && words.iter().all(|word| self.statement.says(&alone(word)))
            && self.add(format!("{name} in {{\"{}\"}}", words.join("\", \"")), Firm)
        {
            return;
        }
        let is_map = place.turns.is_some() && self.width(place).is_some();
        let within = |alphabet: String| format!("{name} in \"{alphabet}\"");
        let (alphabet, whole) = (within(field.alphabet()), within(field.whole_alphabet()));
        if let Some(pattern) =
            shape::pattern(&field.values).filter(|_| !is_map && !self.has_alphabet(&name))
        {
            self.add(format!("{name} matches \"{pattern}\""), Firm);
        }
        if !self.has_alphabet(&name) {
            let marks = field.values.concat().chars().unique().map(String::from).collect_vec();
            self.add(
                &alphabet,
                self.origin_of(&marks, &alphabet, if is_map { &alphabet } else { &whole }),
            );
        }
        let lengths = field.values.iter().map(|value| value.chars().count() as f64);
        if let Ok(length) = lengths.clone().all_equal_value()
            && field.values.len() >= EQUALLY_LONG
            && !self.is_bounded(place.id, Side::Most)
        {
            self.add_firm(&format!("len({name}) = {length}"), true);
        }
        self.add_range(place.id, lengths.minmax().into_option().unwrap_or_default().into(), 0);
    }

    /// Whether it is the small number that tells which command a line is.
    pub(super) fn is_kind(&self, place: &Place) -> bool {
        (place.column == 0 && place.width > 2 && place.turns.is_some())
            && self.layout.fields[place.id].may_be_kind()
            && self.limits(&self.name(place.id), Side::Most).all(Term::is_constant)
            && self.statement.says(COMMANDS)
    }

    /// The name that gives a word's length. Of `N M`, that is the one that does not count the rows.
    pub(super) fn width(&mut self, place: &Place) -> Option<Term> {
        let scope =
            place.scope.iter().sorted_by_key(|&&id| place.turns.and_then(Count::id) == Some(id));
        let (name, names) = (self.name(place.id), scope.map(|&id| self.name(id)).collect_vec());
        names.into_iter().find(|width| self.holds(format!("len({name}) = {width}")))
    }

    /// Bounds the sides that are open. The page's `1 <= x` does not say how many decimals there are.
    fn add_range(&mut self, id: Id, [least, most]: [f64; 2], decimals: usize) {
        let (term, values) = (self.term(id), self.layout.fields[id].values.clone());
        let wide = (WIDER as f64).max(10f64.powf(most.max(-least).log10().ceil()));
        let low = if least < 0.0 { -wide } else { f64::from(least >= 1.0 && decimals == 0) };
        // A large integer is exact only as the samples write it.
        let written = |value: f64| {
            let own = values.iter().find(|own| decimals == 0 && own.parse() == Ok(value));
            own.cloned().unwrap_or(format!("{value:.decimals$}"))
        };
        let told = formulas(&self.statement.story).into_iter().flatten().collect_vec();
        for (side, end, wider) in [(Side::Least, least, low), (Side::Most, most, wide)] {
            if self.is_bounded(id, side) && (decimals == 0 || side == Side::Most) {
                continue;
            }
            let rule = |end: String| match side {
                Side::Least => format!("{end} <= {term}"),
                Side::Most => format!("{term} <= {end}"),
            };
            let ends = told.iter().flat_map(|formula| [&formula.left, &formula.right]);
            let own = ends.filter(|end| end.is_constant()).map(|end| rule(end.to_string()));
            let mut own =
                own.filter(|rule| told.iter().any(|formula| formula.to_string() == *rule));
            let wider = own.find(|rule| self.holds(rule)).unwrap_or(rule(written(wider)));
            self.add(rule(written(end)), Origin::narrow(&wider));
        }
    }

    /// The page gives the values if it mentions each. Two or three are seldom a part of more.
    fn origin_of(&self, marks: &[String], rule: &str, wider: &str) -> Origin {
        let is_told = marks.iter().all(|mark| self.statement.says(&alone(mark)));
        if is_told { Page } else { Origin::narrow(if marks.len() <= 3 { rule } else { wider }) }
    }
}
