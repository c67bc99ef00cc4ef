//! Turns what the page claims into rules about the layout's fields.

use contest_spec::syntax::Term;
use itertools::{Itertools, iproduct};

use super::formula::{Formula, NAMELESS, element, names};
use super::layout::Count;
use super::listing::Origin;
use super::phrases::regex;
use super::places::Place;
use super::rules::{Rules, Side};
use super::statement::Claim;

/// A number that was a power before it was copied: the base, and then the exponent.
const FLATTENED: &str = r"\b(?:(10)([3-9]|1[0-8])|(2)(3[0-2]|6[0-4]))\b";
const INDEXES: [&str; 5] = ["i", "j", "k", "r", "c"];

impl Rules<'_> {
    /// Keeps a claim as rules, or else notes its sentence.
    pub(super) fn add_claim(&mut self, claim: &Claim, places: &[Place]) {
        let is_kept = match claim.formula.is_nameless() {
            true => self.add_nameless(claim, places),
            false => self.add_named(&claim.formula, places),
        };
        // Where an alphabet is not the whole truth, the samples give a smaller one.
        if !is_kept && claim.formula.sign != "in" {
            self.missed.push(claim.sentence);
        }
    }

    /// It is about those fields of its line that have no such limit yet, or else the only such field.
    fn add_nameless(&mut self, claim: &Claim, places: &[Place]) -> bool {
        let Claim { formula, clause, .. } = claim;
        let side = if names(&formula.left).contains(&NAMELESS) { Side::Most } else { Side::Least };
        let (value, size) = (Term::named(NAMELESS), Term::named(NAMELESS).within("len"));
        let (is_size, is_relative) = (formula.parts().contains(&&size), formula.is_relative());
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
            !(is_own_limit || formula.is_order() && self.is_bounded(place.id, side))
        };
        let open = places.iter().filter(fits).filter(is_open);
        let (mut meant, far): (Vec<_>, Vec<_>) = open.partition(|place| is_near(place));
        if meant.is_empty() {
            // "A natural number" may only repeat a limit.
            let is_number = |place: &Place| is_near(place) && fields[place.id].is_integer();
            if matches!(formula.left.value(), Some(0 | 1))
                && places.iter().filter(fits).any(is_number)
            {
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
            let named = |term: &Term| [&value, &size].contains(&term).then(|| self.name(place.id));
            self.add_named(&formula.replaced(named), std::slice::from_ref(place))
        };
        meant.into_iter().filter(add).count() > 0
    }

    fn add_named(&mut self, formula: &Formula, places: &[Place]) -> bool {
        let is_field = |name: &str| self.layout.fields.iter().any(|field| field.name == name);
        // `HW` is a product, unless it is a name.
        let formula = &formula.replaced(|term| {
            let (a, b) = term.name().filter(|name| !is_field(name))?.split_at_checked(1)?;
            Term::parse(&format!("({a} * {b})")).filter(|_| is_field(a) && is_field(b))
        });
        let is_index = |term: &Term| {
            term.name().is_some_and(|name| INDEXES.contains(&name) && !is_field(name))
        };
        let is_any = |index: &Term| is_index(index) || index.name() == Some("i");
        let elements = formula.parts().into_iter().filter_map(element);
        let indexes = elements.map(|(_, own)| own).filter(|own| !own.is_empty()).collect_vec();
        let has_index = [&formula.left, &formula.right].into_iter().any(|side| {
            side.parts().into_iter().find(|part| element(part).is_some()).is_some_and(is_index)
        });
        // `1 <= i <= N` only says which elements there are.
        if has_index && indexes.is_empty() {
            return true;
        }
        // `A[i] <= B[i]` is `A <= B`.
        let is_bare =
            !has_index && indexes.iter().all_equal() && indexes.concat().iter().all(is_any);
        let bare = formula.replaced(|term| match term.call() {
            Some(("len", [row])) if row.name().is_none() => {
                Some(Term::named(element(row)?.0).within("width"))
            }
            _ => Some(Term::named(element(term)?.0)),
        });
        let clauses = self.statement.clauses.iter();
        let clauses = clauses
            .filter(|clause| clause.names.iter().any(|name| formula.names().contains(&&**name)));
        let shift = clauses.map(|clause| clause.shift).find(|&shift| shift != 0);
        let indexed = formula.replaced(|term| match (shift, element(term)?) {
            (Some(shift), _) if is_index(term) => Term::parse(&format!("{term} + {shift}")),
            (None, (name, [])) if !is_field(name) => {
                Term::parse(&format!("{}[1]", name.strip_suffix('1')?))
            }
            _ => Some(term.clone()),
        });
        let mut readings = is_bare.then_some(bare).into_iter().chain([indexed]);
        readings.any(|formula| {
            let sides = [&formula.left, &formula.right];
            let [left, right] = sides.map(|side| self.resolved(side, formula.is_order(), places));
            let each = iproduct!(left, right).map(|(left, right)| Formula {
                left,
                sign: formula.sign.clone(),
                right,
            });
            each.filter(|formula| !self.add_resolved(formula)).count() == 0
        })
    }

    /// A side of a formula in the terms of the layout. A parameter stands for each of its columns.
    fn resolved(&self, side: &Term, is_order: bool, places: &[Place]) -> Vec<Term> {
        let (function, name) = match side.call() {
            Some((function @ ("len" | "abs" | "width"), [inner])) => (function, inner.name()),
            _ => ("", side.name()),
        };
        let is_meant = |place: &&Place| {
            let field = &self.layout.fields[place.id];
            name.is_some_and(|name| field.name == name || field.parameter.as_deref() == Some(name))
        };
        let term = |place: &Place| {
            let is_number = self.layout.fields[place.id].decimals().is_some();
            let counted = |count| Term::parse(&self.layout.count(count));
            match (function, place.turns.or(place.length)) {
                ("len", Some(count)) if is_number || matches!(count, Count::Hidden(_)) => {
                    counted(count)
                }
                ("width", _) if is_number => counted(place.length?),
                ("abs", _) if is_number => Some(self.name(place.id).within("abs")),
                // Words may be equal or not, but only their lengths are ordered.
                ("", _) if !is_order => Some(self.name(place.id)),
                _ => Some(self.term(place.id)),
            }
        };
        let terms = places.iter().filter(is_meant).filter_map(term).dedup().collect_vec();
        if terms.is_empty() { vec![side.clone()] } else { terms }
    }

    /// Says whether the formula holds. One that adds nothing is left out.
    fn add_resolved(&mut self, formula: &Formula) -> bool {
        let Formula { left, sign, right } = formula;
        // Such a limit is rather on a word's digits than on its length.
        let is_empty = left.value().is_some_and(|least| least <= 0)
            && matches!(right.call(), Some(("len", _)));
        if left == right || left.is_constant() && right.is_constant() || is_empty {
            return false;
        }
        let is_natural = left.value() == Some(1) && sign == "<=";
        let is_positive = |least: &Term| least.value().is_some_and(|least| least >= 1);
        if is_natural && self.limits(right, Side::Least).any(is_positive)
            || sign == "in" && self.has_alphabet(left)
        {
            return true;
        }
        let (flattened, text) = (regex(FLATTENED), formula.to_string());
        let raise = |text| flattened.replace_all(text, "$1$3^$2$4");
        match flattened.find(&text).filter(|_| self.is_copied).map(|found| found.as_str()) {
            Some(digits) => self.add(
                raise(&text),
                Origin::Flattened(format!("{digits} is read as {}", raise(digits))),
            ),
            None => self.add(text, Origin::Page),
        }
    }
}
