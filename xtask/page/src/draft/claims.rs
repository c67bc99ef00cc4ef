//! Turns what the page claims into rules about the layout's fields.

use itertools::Itertools;

use super::layout::Count;
use super::listing::Origin;
use super::places::Place;
use super::rules::{Rules, Side};
use super::statement::{Claim, Statement, regex, words};

impl Rules<'_> {
    /// Keeps `claim` for each of `places` that it names.
    pub(super) fn add_claim(&mut self, claim: &Claim, places: &[Place]) {
        for claim in self.resolved(claim, places) {
            self.add_resolved(&claim);
        }
    }

    /// The claims without a name in the clause about the field's line.
    pub(super) fn add_nameless(&mut self, place: &Place, statement: &Statement) {
        let Some(clause) = self.layout.fields[place.id].clause else { return };
        for claim in &statement.clauses[clause].claims {
            let side = if claim[0].contains('@') { Side::Most } else { Side::Least };
            let is_limit = claim.get(1).is_some_and(|operator| operator.starts_with('<'));
            if !(is_limit && self.is_bounded(place.id, side) && !claim[0].contains("abs")) {
                let claim =
                    claim.iter().map(|part| part.replace('@', &self.name(place.id))).collect();
                self.add_claim(&claim, std::slice::from_ref(place));
            }
        }
    }

    /// `claim` in the terms of the layout. A parameter gives a claim for each of its columns.
    fn resolved(&self, claim: &Claim, places: &[Place]) -> Vec<Claim> {
        let named = regex(r"^(len\(|abs\()?(\w+)\)?$");
        let resolve = |part: &String| {
            let Some(found) = named.captures(part) else { return vec![part.clone()] };
            let (function, name) = (found.get(1).map(|function| function.as_str()), &found[2]);
            let is_meant = |place: &&Place| {
                let field = &self.layout.fields[place.id];
                field.name == name || field.parameter.as_deref() == Some(name)
            };
            let term = |place: &Place| match (
                function,
                place.turns.or(place.length),
                self.layout.fields[place.id].decimals(),
            ) {
                (Some("len("), Some(Count::Hidden(count)), _) => self.name(count),
                (Some("abs("), _, Some(_)) => format!("abs({})", self.name(place.id)),
                (Some(_), _, Some(_)) => part.clone(),
                // Words may be equal or not, but only their lengths are ordered.
                (None, ..) if claim.get(1).is_some_and(|operator| !operator.starts_with('<')) => {
                    self.name(place.id)
                }
                _ => self.term(place.id),
            };
            let terms = places.iter().filter(is_meant).map(term).unique().collect_vec();
            if terms.is_empty() { vec![part.clone()] } else { terms }
        };
        claim.iter().map(resolve).multi_cartesian_product().collect()
    }

    /// Keeps a claim of the page if it holds and adds something.
    fn add_resolved(&mut self, claim: &Claim) {
        let parts = claim.iter().map(String::as_str).collect_vec();
        let is_number = |term: &str| words(term).next().is_none();
        let has_number = |term, side| self.limits(term, side).any(is_number);
        let is_idle = match parts[..] {
            [left, _, right] if left == right || is_number(left) && is_number(right) => true,
            [least, "<" | "<=", term] if is_number(least) => has_number(term, Side::Least),
            [term, "<" | "<=", most] if is_number(most) => has_number(term, Side::Most),
            // A story says "if N = 3" far more often than the limits do.
            [left, "=", right] => !left.contains(['%', '(']) && !right.contains('('),
            [rule] => rule.split_once(" in ").is_some_and(|(name, _)| self.has_alphabet(name)),
            _ => false,
        };
        if is_idle {
            return;
        }
        let flattened = regex(r"(?:^|[-*] ?)((10)([4-9]|1[0-8])|(2)(3[0-2]|6[0-4]))\b");
        let Some(found) = parts.iter().find_map(|part| flattened.captures(part)) else {
            self.add(&parts, Origin::Page);
            return;
        };
        let (digits, power) =
            (&found[1], found.iter().skip(2).flatten().map(|part| part.as_str()).join("^"));
        let origin = Origin::Flattened { digits: digits.into(), power: power.clone() };
        // The smaller reading is the safer one, unless a sample is above it.
        if !self.add(&parts, origin.clone()) {
            let raised = parts.iter().map(|part| part.replace(digits, &power)).collect_vec();
            self.add(&raised.iter().map(String::as_str).collect_vec(), origin);
        }
    }
}
