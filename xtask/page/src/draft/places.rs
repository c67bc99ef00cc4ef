//! Where each field stands in a layout.

use itertools::Itertools;

use super::layout::{Count, Id, Item, Layout, Row};

/// A field, and where it stands.
pub(super) struct Place {
    pub id: Id,
    /// How many fields its line has, and which of them it is.
    pub width: usize,
    pub column: usize,
    pub turns: Option<Count>,
    pub length: Option<Count>,
    /// The integers before it that have one value here.
    pub scope: Vec<Id>,
}

/// In the order of reading, with each hidden count before what it counts.
pub(super) fn places(layout: &Layout) -> Vec<Place> {
    let rows = layout.rows();
    let row_of = |id| rows.iter().find(|row| row.ids().contains(&id));
    let is_single = |id: &Id| {
        let is_value = |row: &Row| row.turns.is_none() && row.has_value(*id);
        layout.fields[*id].is_integer()
            && layout.tests() != Some(*id)
            && row_of(*id).is_none_or(is_value)
    };
    let place = |id| {
        let ids = row_of(id).map_or(vec![id], Row::ids);
        let item = row_of(id).and_then(|row| row.items.iter().find(|item| item.id() == Some(id)));
        Place {
            id,
            width: ids.len(),
            column: ids.iter().take_while(|&&other| other != id).count(),
            turns: row_of(id).and_then(|row| row.turns),
            length: item.and_then(Item::length),
            scope: (0..id).filter(is_single).collect(),
        }
    };
    (0..layout.fields.len()).map(place).collect()
}

/// The columns of each line, two by two.
pub(super) fn pairs(places: &[Place]) -> impl Iterator<Item = [&Place; 2]> {
    let is_pair = |[first, second]: &[&Place; 2]| {
        first.column % 2 == 0
            && second.column > 0
            && second.length.is_none()
            && !first.scope.is_empty()
    };
    places.iter().array_windows().filter(is_pair)
}
