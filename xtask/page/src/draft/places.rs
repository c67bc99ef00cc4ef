//! Where each field stands in a layout.

use super::layout::{Count, Id, Item, Layout, Row};

/// A field, and where it stands.
pub(super) struct Place {
    pub id: Id,
    /// How many fields its line has, and which of them it is.
    pub width: usize,
    pub column: usize,
    pub turns: Option<Count>,
    pub length: Option<Count>,
    /// Whether it is a count that no line holds.
    pub is_hidden: bool,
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
            is_hidden: row_of(id).is_none(),
            scope: (0..id).filter(is_single).collect(),
        }
    };
    (0..layout.fields.len()).map(place).collect()
}

impl Place {
    pub(super) fn is_table(&self) -> bool {
        self.turns.is_some() && self.length.is_some() && self.width == 1
    }
}
