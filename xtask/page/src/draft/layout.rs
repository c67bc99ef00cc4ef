//! The lines of an input, and the values that the samples have in each place.

use std::fmt;

use itertools::Itertools;

/// An index into [`Layout::fields`].
pub(super) type Id = usize;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    pub fields: Vec<Field>,
    /// Whether the page or the answers show that there are several tests.
    pub has_tests: bool,
}

#[derive(Clone)]
pub(super) enum Node {
    Line(Vec<Item>),
    Repeat(Count, Vec<Node>),
    OneOf(Vec<Vec<Item>>),
}

#[derive(Clone)]
pub(super) enum Item {
    Fixed(String),
    Value(Id),
    List(Id, Count),
    /// The rest of the line, spaces and all.
    Text(Id),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Count {
    Fixed(usize),
    /// A field plus an offset, such as `N - 1`.
    Read(Id, i64),
    /// `M + K`
    Sum([Id; 2]),
    /// `N * M`
    Product([Id; 2]),
    /// One that no line holds.
    Hidden(Id),
}

#[derive(Clone, Default)]
pub(super) struct Field {
    pub name: String,
    /// The function's parameter of which it is a column.
    pub parameter: Option<String>,
    /// The index of the page's clause about its line.
    pub clause: Option<usize>,
    pub values: Vec<String>,
    /// Whether it is a word even if it looks like a number.
    pub is_word: bool,
}

/// A line of the layout, with what surrounds it.
pub(super) struct Row<'a> {
    pub items: &'a [Item],
    /// The count of the `repeat` that holds this line alone.
    pub turns: Option<Count>,
}

impl Layout {
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        fn rows(nodes: &[Node], turns: Option<Count>) -> Vec<Row<'_>> {
            let turns = turns.filter(|_| nodes.len() == 1);
            let each = nodes.iter().flat_map(|node| match node {
                Node::Line(items) => vec![Row { items, turns }],
                Node::OneOf(lines) => lines.iter().map(|items| Row { items, turns }).collect(),
                Node::Repeat(count, body) => rows(body, Some(*count)),
            });
            each.collect()
        }
        rows(&self.nodes, None)
    }

    /// The fields that count something, outer ones first.
    pub(super) fn counts(&self) -> Vec<Id> {
        fn turns(nodes: &[Node]) -> Vec<Count> {
            let each = nodes.iter().flat_map(|node| match node {
                Node::Repeat(count, body) => [vec![*count], turns(body)].concat(),
                _ => Vec::new(),
            });
            each.collect()
        }
        let lengths = self.rows().into_iter().flat_map(|row| row.lengths());
        turns(&self.nodes)
            .into_iter()
            .chain(lengths)
            .flat_map(Count::ids)
            .sorted()
            .dedup()
            .collect()
    }

    /// The field that counts the tests, if there are several.
    pub(super) fn tests(&self) -> Option<Id> {
        match &self.nodes[..] {
            [Node::Line(first), Node::Repeat(count, _)] if self.has_tests && first.len() == 1 => {
                count.id()
            }
            [Node::Repeat(count, _), ..] if self.has_tests => count.id(),
            nodes => nodes.iter().find_map(|node| match node {
                Node::Repeat(count, body) if body.len() > 1 => count.id(),
                _ => None,
            }),
        }
    }

    pub(super) fn name(&self, id: Id) -> &str {
        &self.fields[id].name
    }

    pub(super) fn count(&self, count: Count) -> String {
        count.written(|id| self.name(id))
    }

    fn lines(&self, node: &Node) -> Vec<String> {
        let block = |head: String, lines: Vec<String>| match &lines[..] {
            [line] => vec![format!("{head} {line}")],
            _ => [head].into_iter().chain(lines.iter().map(|line| format!("    {line}"))).collect(),
        };
        match node {
            Node::Line(items) => vec![self.line(items)],
            Node::OneOf(lines) => {
                block("one of:".into(), lines.iter().map(|items| self.line(items)).collect())
            }
            Node::Repeat(rows, body) => match table(body) {
                Some((id, columns)) => {
                    let [rows, columns] = [*rows, columns].map(|count| self.count(count));
                    vec![format!("{}[{rows}][{columns}]", self.name(id))]
                }
                None => {
                    let lines = body.iter().flat_map(|node| self.lines(node)).collect();
                    block(format!("repeat {}:", self.count(*rows)), lines)
                }
            },
        }
    }

    fn line(&self, items: &[Item]) -> String {
        let item = |item: &Item| match item {
            Item::Fixed(word) if word.parse::<u64>().is_ok_and(|n| n.to_string() == *word) => {
                word.clone()
            }
            Item::Fixed(word) => format!("\"{word}\""),
            Item::Value(id) | Item::Text(id) => self.name(*id).into(),
            Item::List(id, count) => format!("{}[{}]", self.name(*id), self.count(*count)),
        };
        if items.is_empty() { "\"\"".into() } else { items.iter().map(item).join(" ") }
    }
}

/// The list that is all of a `repeat`'s body, if it is equally long at each turn.
pub(super) fn table(body: &[Node]) -> Option<(Id, Count)> {
    let [Node::Line(items)] = body else { return None };
    match items[..] {
        [Item::List(id, count)] if !matches!(count, Count::Hidden(_)) => Some((id, count)),
        _ => None,
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nodes
            .iter()
            .flat_map(|node| self.lines(node))
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Item {
    pub(super) fn id(&self) -> Option<Id> {
        match self {
            Self::Fixed(_) => None,
            Self::Value(id) | Self::List(id, _) | Self::Text(id) => Some(*id),
        }
    }

    pub(super) fn length(&self) -> Option<Count> {
        if let Self::List(_, count) = self { Some(*count) } else { None }
    }
}

impl Count {
    pub(super) fn id(self) -> Option<Id> {
        if let Self::Read(id, _) | Self::Hidden(id) = self { Some(id) } else { None }
    }

    pub(super) fn ids(self) -> Vec<Id> {
        match self {
            Self::Sum(ids) | Self::Product(ids) => ids.into(),
            _ => self.id().into_iter().collect(),
        }
    }

    pub(super) fn written<'a>(self, name: impl Fn(Id) -> &'a str) -> String {
        match self {
            Self::Fixed(count) => count.to_string(),
            Self::Read(id, 0) | Self::Hidden(id) => name(id).into(),
            Self::Read(id, less @ ..0) => format!("{} - {}", name(id), -less),
            Self::Read(id, more) => format!("{} + {more}", name(id)),
            Self::Sum([a, b]) if a == b => format!("2 * {}", name(a)),
            Self::Sum([a, b]) => format!("{} + {}", name(a), name(b)),
            Self::Product([a, b]) => format!("{} * {}", name(a), name(b)),
        }
    }
}

impl Row<'_> {
    pub(super) fn ids(&self) -> Vec<Id> {
        self.items.iter().flat_map(Item::id).collect()
    }

    pub(super) fn has_value(&self, id: Id) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Value(value) if *value == id))
    }

    pub(super) fn lengths(&self) -> Vec<Count> {
        self.items.iter().flat_map(Item::length).collect()
    }
}

impl Field {
    /// How many decimals it has, if it is a number.
    pub(super) fn decimals(&self) -> Option<usize> {
        let mut each = self.values.iter().map(|value| decimals(value).filter(|_| !self.is_word));
        each.fold_options(0, usize::max)
    }

    /// The characters of its values, with ranges such as `a-e` where none is missing.
    pub(super) fn alphabet(&self) -> String {
        let characters = self.values.iter().flat_map(|value| value.chars());
        // A hyphen comes last, where it stands for itself.
        let characters = characters.sorted_by_key(|&c| (c == '-', c)).dedup().map(|c| (c, c));
        let runs = characters.coalesce(|(first, last), (next, _)| {
            let follows = last.is_ascii_alphanumeric()
                && next.is_ascii_alphanumeric()
                && next as u32 == last as u32 + 1;
            if follows { Ok((first, next)) } else { Err(((first, last), (next, next))) }
        });
        let run = |(first, last): (char, char)| match (first..=last).count() {
            ..=3 => (first..=last).collect(),
            _ => format!("{first}-{last}"),
        };
        runs.map(run).collect()
    }

    /// Its alphabet, with all the letters or digits of which it has some.
    pub(super) fn whole_alphabet(&self) -> String {
        let class = |c: char| {
            ['0'..='9', 'A'..='Z', 'a'..='z'].into_iter().find(|class| class.contains(&c))
        };
        let characters = self.values.concat().chars().unique().collect_vec();
        let values = characters.into_iter().map(|c| class(c).unwrap_or(c..=c).collect());
        Self { values: values.collect(), ..Self::default() }.alphabet()
    }

    /// Its values, if a few of them keep coming back.
    pub(super) fn marks(&self) -> Option<Vec<String>> {
        let marks = self.values.iter().sorted().dedup().cloned().collect_vec();
        (marks.len() <= 8 && 2 * marks.len() <= self.values.len()).then_some(marks)
    }

    /// Whether it may be the small number that tells which command a line is.
    pub(super) fn may_be_kind(&self) -> bool {
        self.values.iter().all(|value| value.parse::<u8>().is_ok_and(|value| value <= 3))
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        self.values.iter().flat_map(|value| value.parse())
    }

    pub(super) fn is_integer(&self) -> bool {
        self.decimals() == Some(0)
    }
}

/// How many decimals `token` has, if it is a number as a program would print one.
pub(super) fn decimals(token: &str) -> Option<usize> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let is_plain = whole == "-0" || whole.parse::<i64>().is_ok_and(|n| n.to_string() == whole);
    let is_fraction = fraction.bytes().all(|byte| byte.is_ascii_digit()) && !token.ends_with('.');
    (is_plain && is_fraction).then_some(fraction.len())
}
