//! The order in which rules are tried: the page's claims, and then what all the samples share.

use itertools::{Itertools, chain};

use super::places::places;
use super::rules::Rules;

pub(super) fn add_all(rules: &mut Rules) {
    let places = places(&rules.layout);
    let claims = &rules.statement.claims;
    let (nameless, named): (Vec<_>, Vec<_>) =
        claims.iter().partition(|claim| claim.formula.is_nameless());
    let (relative, absolute): (Vec<_>, Vec<_>) =
        nameless.into_iter().partition(|claim| claim.formula.is_relative());
    places.iter().for_each(|place| rules.find_digits(place));
    chain(named, relative).for_each(|claim| rules.add_claim(claim, &places));
    places.iter().for_each(|place| rules.add_width(place));

    // In `u v w`, a limit without a name is that of `w`. In `x y`, it is of both.
    let pairs = places.iter().array_windows().filter(|[first, second]| {
        let kinds =
            places.iter().any(|kind| kind.id + first.column == first.id && rules.is_kind(kind));
        let are_values = first.length.or(second.length).is_none() && second.column > 0;
        first.column % 2 == usize::from(kinds) && are_values
    });
    let (wide, narrow): (Vec<_>, Vec<_>) = pairs.partition(|[first, _]| first.width > 2);
    wide.into_iter().for_each(|pair| rules.add_pair(pair));
    absolute.into_iter().for_each(|claim| rules.add_claim(claim, &places));
    narrow.into_iter().for_each(|pair| rules.add_pair(pair));
    for place in &places {
        match rules.layout.fields[place.id].decimals() {
            Some(_) => rules.add_number(place),
            None => rules.add_word(place),
        }
        rules.add_table(place);
        rules.add_order(place);
    }
    places.iter().for_each(|place| rules.add_commands(place));
}
