//! An input's structure, for shrinking: where its values and lists are, and what counts them.
//!
//! `read` notes what it passes as [`Event`]s, and those are then followed through the text.

use std::ops::Range;

use itertools::Itertools;

use super::tree::{Expr, Id, Operator, Tree, Type};
use super::values::Values;

/// A range of bytes in the input.
pub type Span = Range<usize>;

/// Its parts refer to each other by their positions here.
#[derive(Default)]
pub struct Outline {
    /// In the order of the text.
    pub values: Vec<Value>,
    pub lists: Vec<List>,
    pub sizes: Vec<Size>,
}

pub struct Value {
    pub span: Span,
    /// Values that mean the same kind of thing share it.
    pub field: u64,
    /// It is missing from a word.
    pub number: Option<i128>,
}

/// Of values, of whole lines with their ends, or of a word's characters. It is never empty.
pub struct List {
    pub field: u64,
    pub items: Vec<Span>,
}

/// How many there are of something, such as tests, rows or vertices. Those are its *units*.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub units: usize,
    /// The value that says so, if one does.
    pub count: Option<usize>,
    /// The lists that grow with it, and by how many items for each unit.
    pub lists: Vec<(usize, usize)>,
    /// The values that name a unit, in order.
    pub indexes: Vec<usize>,
    /// The lists whose items hold those, as edges hold vertices.
    pub records: Vec<usize>,
    pub is_guess: bool,
}

impl Outline {
    /// Adds the list of a value's characters, unless it has none.
    pub fn add_characters(&mut self, text: &str, value: usize) -> Option<usize> {
        let value = &self.values[value];
        self.add_list(!value.field, value.characters(text))
    }

    pub fn add_list(&mut self, field: u64, items: Vec<Span>) -> Option<usize> {
        (!items.is_empty()).then(|| {
            self.lists.push(List { field, items });
            self.lists.len() - 1
        })
    }
}

impl Value {
    pub fn characters(&self, text: &str) -> Vec<Span> {
        let starts = text[self.span.clone()].char_indices().map(|(at, _)| self.span.start + at);
        starts.chain([self.span.end]).tuple_windows().map(|(start, end)| start..end).collect()
    }
}

impl List {
    pub fn span(&self) -> Span {
        self.items[0].start..self.items[self.items.len() - 1].end
    }
}

pub(super) enum Event {
    /// A value of that name, or a fixed one.
    Token(Option<Id>, String),
    LineEnd,
    /// A count that no line holds.
    Hidden(Id, usize),
    /// A list begins. It has so many items for each unit of those names.
    Begin(Vec<(Id, usize)>),
    ItemEnd,
    End,
}

impl Event {
    /// For a list of `count` items. `A[2 * N]` has two more than it would with N one less.
    pub(super) fn begin(values: &mut Values, count: &Expr) -> Self {
        let stride = |id: Id| {
            let (items, units) = (values.count(count)?, values.value(id, 0)?);
            values.next = Some((id, Some(units.checked_sub(1)?)));
            let fewer = values.count(count).unwrap_or(0);
            values.next = None;
            (items > fewer).then(|| (id, items - fewer))
        };
        Self::Begin(count.names().into_iter().unique().filter_map(stride).collect())
    }
}

pub(super) fn outline(tree: &Tree, text: &str, events: Vec<Event>) -> Outline {
    let mut walk = Walk {
        tree,
        text,
        at: 0,
        outline: Outline::default(),
        sizes: vec![None; tree.names.len()],
        limits: (0..tree.names.len()).map(|id| limits(tree, id, 0)).collect(),
        open: Vec::new(),
    };
    events.into_iter().for_each(|event| walk.follow(event));
    walk.outline
}

/// The nearest sizes that a name is below: N for `u` in `1 <= u < v <= N`.
fn limits(tree: &Tree, id: Id, depth: usize) -> Vec<Id> {
    const MOST_LINKS: usize = 2;
    let above = |&bound: &usize| match &tree.bounds[bound].excess {
        Expr::Binary(Operator::Subtract, sides) if sides[0].names() == [id] => sides[1].names(),
        _ => Vec::new(),
    };
    let above = tree.names[id].bounds.iter().flat_map(above).unique();
    let (sizes, others): (Vec<_>, Vec<_>) = above.partition(|&other| tree.names[other].is_size);
    if !sizes.is_empty() || depth == MOST_LINKS {
        return sizes;
    }
    others.into_iter().flat_map(|other| limits(tree, other, depth + 1)).unique().collect()
}

struct Walk<'a> {
    tree: &'a Tree,
    text: &'a str,
    at: usize,
    outline: Outline,
    /// For each name: the size that its latest value is, and the names that limit it.
    sizes: Vec<Option<usize>>,
    limits: Vec<Vec<Id>>,
    open: Vec<OpenList>,
}

struct OpenList {
    strides: Vec<(Id, usize)>,
    items: Vec<Span>,
    item_start: usize,
    /// The sizes whose units its items name.
    named: Vec<usize>,
}

impl Walk<'_> {
    fn follow(&mut self, event: Event) {
        let rest = &self.text[self.at..];
        let next_token = self.text.len() - rest.trim_start_matches([' ', '\t']).len();
        match event {
            Event::Token(id, token) => {
                let start = self.at + rest.find(&token).unwrap_or(0);
                self.at = start + token.len();
                id.into_iter().for_each(|id| self.value(id, start..self.at));
            }
            Event::LineEnd => self.at += rest.find('\n').map_or(rest.len(), |end| end + 1),
            Event::Hidden(id, units) => self.size(id, units, None),
            Event::Begin(strides) => {
                let (items, named) = (Vec::new(), Vec::new());
                self.open.push(OpenList { strides, items, item_start: next_token, named });
            }
            Event::ItemEnd => {
                let list = self.open.last_mut().expect("a list has begun");
                list.items.push(list.item_start.min(self.at)..self.at);
                list.item_start = next_token;
            }
            Event::End => self.end_list(),
        }
    }

    fn value(&mut self, id: Id, span: Span) {
        let (name, value) = (&self.tree.names[id], self.outline.values.len());
        let number = self.text[span.clone()].parse().ok().filter(|_| name.kind == Type::Number(0));
        self.outline.values.push(Value { span, field: id as u64, number });
        let limits = self.limits[id].iter().filter_map(|&limit| self.sizes[limit]).collect_vec();
        match number.map(usize::try_from) {
            Some(Ok(units)) if name.is_size => self.size(id, units, Some(value)),
            Some(_) => {
                limits.iter().for_each(|&size| self.outline.sizes[size].indexes.push(value));
                if let Some(list) = self.open.last_mut() {
                    list.named = list.named.iter().copied().chain(limits).unique().collect();
                }
            }
            None => self.word(value, &limits),
        }
    }

    /// A word that is as long as its limit has a character for each unit of that.
    fn word(&mut self, value: usize, limits: &[usize]) {
        let Some(list) = self.outline.add_characters(self.text, value) else { return };
        let Outline { lists, sizes, .. } = &mut self.outline;
        for &size in limits {
            if sizes[size].units == lists[list].items.len() {
                sizes[size].lists.push((list, 1));
            }
        }
    }

    fn size(&mut self, id: Id, units: usize, count: Option<usize>) {
        self.sizes[id] = Some(self.outline.sizes.len());
        self.outline.sizes.push(Size { units, count, ..Size::default() });
    }

    fn end_list(&mut self) {
        let OpenList { strides, items, named, .. } = self.open.pop().expect("a list has begun");
        let field = self.outline.values.last().map_or(0, |value| value.field);
        let field = fxhash::hash64(&(field, self.open.len()));
        let Some(list) = self.outline.add_list(field, items) else { return };
        for (id, stride) in strides {
            if let Some(size) = self.sizes[id] {
                self.outline.sizes[size].lists.push((list, stride));
            }
        }
        named.into_iter().for_each(|size| self.outline.sizes[size].records.push(list));
    }
}
