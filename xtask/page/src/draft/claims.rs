//! Turns what the page claims into rules about the layout's fields.

use itertools::Itertools;

use super::layout::Count;
use super::listing::Origin;
use super::places::Place;
use super::rules::{Rules, Side};
use super::sentence::{Parts, regex, words};
use super::statement::Claim;

/// A number that was a power before it was copied: the base, and then the exponent.
const FLATTENED: &str = r"\b(?:(10)([3-9]|1[0-8])|(2)(3[0-2]|6[0-4]))\b";

impl Rules<'_> {
    /// Keeps a claim as rules, or else notes its sentence.
    pub(super) fn add_claim(&mut self, claim: &Claim, places: &[Place]) {
        let is_kept = match claim.parts.concat().contains('@') {
            true => self.add_nameless(claim, places),
            false => self.add_named(&claim.parts, places),
        };
        // Where an alphabet is not the whole truth, the samples give a smaller one.
        if !is_kept && claim.parts.len() > 1 {
            self.missed.push(claim.sentence);
        }
    }

    /// It is about those fields of its line that have no such limit yet, or else the only such field.
    fn add_nameless(&mut self, claim: &Claim, places: &[Place]) -> bool {
        let Claim { parts, clause, .. } = claim;
        let side = if parts[0].contains('@') { Side::Most } else { Side::Least };
        let is_limit = parts.get(1).is_some_and(|operator| operator.starts_with('<'));
        let is_size = parts.concat().contains("len(@)");
        let is_relative = words(&parts.concat()).next().is_some();
        let fields = &self.layout.fields;
        // A clause that has no line of its own goes on about the line before.
        let own =
            fields.iter().map(|field| field.clause).filter(|own| own <= clause).max().flatten();
        let fits = |place: &&Place| match is_size {
            true => !place.is_table() || fields[place.id].decimals().is_none(),
            false => !place.is_hidden,
        };
        let is_near = |place: &Place| match is_relative || self.is_json {
            true => fields[place.id].clause >= own,
            false => fields[place.id].clause == own,
        };
        let is_open = |place: &&Place| {
            let is_own_limit = is_relative && self.layout.counts().contains(&place.id);
            !(is_own_limit || is_limit && self.is_bounded(place.id, side))
        };
        let open = places.iter().filter(fits).filter(is_open);
        let (mut meant, far): (Vec<_>, Vec<_>) = open.partition(|place| is_near(place));
        if meant.is_empty() {
            // "A natural number" may only repeat a limit.
            let is_number = |place: &Place| is_near(place) && fields[place.id].is_integer();
            if ["0", "1"].contains(&&*parts[0]) && places.iter().filter(fits).any(is_number) {
                return true;
            }
            meant.extend(
                far.into_iter()
                    .filter(|place| !self.layout.counts().contains(&place.id))
                    .exactly_one()
                    .ok(),
            );
        }
        // A function's limits go through its parameters in order, each with its length first.
        if let Some(&first) = meant.first().filter(|_| self.is_json) {
            let is_alike = |place: &Place| fields[place.id].clause == fields[first.id].clause;
            meant.retain(|place| place.id == first.id || is_alike(place) && !first.is_hidden);
        }
        let add = |place: &&Place| {
            let name = self.name(place.id);
            let parts = parts.iter().map(|part| part.replace("len(@)", "@").replace('@', &name));
            self.add_named(&parts.collect(), std::slice::from_ref(place))
        };
        meant.into_iter().filter(add).count() > 0
    }

    fn add_named(&mut self, parts: &Parts, places: &[Place]) -> bool {
        let is_field = |name: &str| self.layout.fields.iter().any(|field| field.name == name);
        let is_index = |part: &String| regex(r"^[ijk]\b").is_match(part) && !is_field(&part[..1]);
        let indexes = regex(r"(\[[a-z]\]){2}|\[[ijk]\]");
        let whole = parts.concat();
        let (has_index, has_element) = (parts.iter().any(is_index), whole.contains('['));
        // `1 <= i <= N` only says which elements there are.
        if has_index && !has_element {
            return true;
        }
        let is_alike = indexes.find_iter(&whole).map(|found| found.as_str()).all_equal();
        let bare = |part: &String| match part.starts_with("len(") && part.contains('[') {
            true => indexes.replace_all(part, "").replace("len(", "width("),
            false => indexes.replace_all(part, "").into_owned(),
        };
        let bare = parts.iter().map(bare).collect();
        let clauses = self.statement.clauses.iter();
        let shift = clauses.filter(|clause| words(&whole).any(|name| clause.names.contains(&name)));
        let shift = shift.map(|clause| clause.shift).find(|&shift| shift != 0);
        let indexed = |part: &String| match (shift, regex(r"^([A-Za-z])1$").captures(part)) {
            (Some(shift), _) if is_index(part) => format!("{part} + {shift}"),
            (None, Some(first)) if !is_field(part) => format!("{}[1]", &first[1]),
            _ => part.clone(),
        };
        let indexed = parts.iter().map(indexed).collect();
        let is_bare = is_alike && !has_index && !indexes.replace_all(&whole, "").contains('[');
        let mut readings = is_bare.then_some(bare).into_iter().chain([indexed]);
        readings.any(|parts| {
            let rules = self.resolved(&parts, places);
            rules.iter().filter(|rule| !self.add_resolved(rule)).count() == 0
        })
    }

    /// `parts` in the terms of the layout. A parameter gives a rule for each of its columns.
    fn resolved(&self, parts: &Parts, places: &[Place]) -> Vec<Parts> {
        let named = regex(r"^(len\(|abs\(|width\()?(\w+)\)?$");
        let is_order = parts.get(1).is_some_and(|operator| operator.starts_with('<'));
        let resolve = |part: &String| {
            let Some(found) = named.captures(part) else { return vec![part.clone()] };
            let (function, name) = (found.get(1).map(|function| function.as_str()), &found[2]);
            let is_meant = |place: &&Place| {
                let field = &self.layout.fields[place.id];
                field.name == name || field.parameter.as_deref() == Some(name)
            };
            let term = |place: &Place| {
                let is_number = self.layout.fields[place.id].decimals().is_some();
                match (function, place.turns.or(place.length)) {
                    (Some("len("), Some(Count::Hidden(count))) => self.name(count),
                    (Some("len("), Some(count)) if is_number => self.layout.count(count),
                    (Some("width("), _) if is_number => {
                        place.length.map_or(part.clone(), |count| self.layout.count(count))
                    }
                    (Some("abs("), _) if is_number => format!("abs({})", self.name(place.id)),
                    // Words may be equal or not, but only their lengths are ordered.
                    (None, _) if !is_order => self.name(place.id),
                    _ => self.term(place.id),
                }
            };
            let terms = places.iter().filter(is_meant).map(term).unique().collect_vec();
            if terms.is_empty() { vec![part.clone()] } else { terms }
        };
        parts.iter().map(resolve).multi_cartesian_product().collect()
    }

    /// Says whether the rule holds. One that adds nothing is left out.
    fn add_resolved(&mut self, parts: &Parts) -> bool {
        let parts = parts.iter().map(String::as_str).collect_vec();
        let is_number = |term: &str| words(term).next().is_none();
        match parts[..] {
            [left, _, right] if left == right || is_number(left) && is_number(right) => {
                return false;
            }
            ["1", "<=", term] if self.limits(term, Side::Least).any(is_number) => return true,
            [rule] if rule.split_once(" in ").is_some_and(|(name, _)| self.has_alphabet(name)) => {
                return true;
            }
            _ => {}
        }
        let flattened = regex(FLATTENED);
        let found = parts.iter().find_map(|part| flattened.find(part)).filter(|_| self.is_copied);
        let Some(digits) = found.map(|found| found.as_str()) else {
            return self.add(&parts, Origin::Page);
        };
        let raise = |text| flattened.replace_all(text, "$1$3^$2$4");
        let raised = parts.iter().map(|part| raise(part)).collect_vec();
        let reading = format!("{digits} is read as {}", raise(digits));
        self.add(&raised.iter().map(|part| &**part).collect_vec(), Origin::Flattened(reading))
    }
}
