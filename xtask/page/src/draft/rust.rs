//! A draft as the block of `input!`.
//!
//! It has only the page's rules: by those of the samples, a crate's reader would refuse legal inputs.

use contest_run::text;
use contest_spec::draft::GUESS;
use contest_spec::syntax::{self, Term};
use itertools::{Itertools, iproduct};

use super::Draft;
use super::layout::{Count, Id, Item, Layout, Node, Row};
use super::listing::Rule;
use super::rules::{Side, limits};

/// Chains on real pages are shorter.
const DEPTH: usize = 4;

/// The lines of the block, and the fields that it declares.
pub struct Block {
    pub lines: Vec<String>,
    pub fields: Vec<String>,
}

/// A name and a type.
type Part = (String, String);

struct Writer<'a> {
    layout: &'a Layout,
    rules: Vec<Rule>,
    /// One for each field.
    names: Vec<String>,
}

impl Draft {
    /// Fails if `input!` has no form for the layout, as when no line holds a count.
    pub fn rust(&self, is_keyword: impl Fn(&str) -> bool) -> Option<Block> {
        let mut names = Vec::new();
        for field in &self.layout.fields {
            let mut name = field.name.to_lowercase();
            while is_keyword(&name) || names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        let rules = self.rules.iter().filter(|rule| rule.origin.is_page()).cloned().collect();
        let writer = Writer { layout: &self.layout, rules, names };
        let (mut lines, nodes) = match &self.layout.nodes[..] {
            [_, Node::Repeat(_, test)] if self.layout.tests().is_some() => {
                let range = writer.range(0).map(|range| format!(" in {range}"));
                (vec![format!("tests{};", range.unwrap_or_default())], test)
            }
            _ => (Vec::new(), &self.layout.nodes),
        };
        let parts: Vec<_> = nodes.iter().map(|node| writer.parts(node)).collect::<Option<_>>()?;
        lines.insert(0, GUESS.replace('#', "//"));
        lines.extend(parts.iter().map(|line| format!("{};", declared(line))));
        lines.extend((0..writer.names.len()).filter_map(|id| writer.total(id)));
        let others = writer.rules.iter().filter(|rule| !has_form(rule));
        let others = others.map(|rule| rule.syntax.to_string());
        lines.extend(others.map(|rule| format!("// Not checked: {}", text::safe(&rule))));
        let fields = parts.concat().into_iter().map(|(name, _)| name).collect_vec();
        (fields.iter().all_unique() && !self.is_unrolled).then_some(Block { lines, fields })
    }
}

impl Writer<'_> {
    fn parts(&self, node: &Node) -> Option<Vec<Part>> {
        match node {
            Node::Line(items) if items.is_empty() => None,
            Node::Line(items) => items.iter().map(|item| self.part(item)).collect(),
            Node::OneOf(lines) => self.command(lines),
            Node::Repeat(count, body) => {
                let (row, count) = (body.iter().exactly_one().ok()?, self.count(*count)?);
                let parts = self.parts(row)?;
                let list = |item: &str| format!("[{item}; {count}]");
                let rows = list(&format!("({})", declared(&parts)));
                Some(vec![match (row, &parts[..], self.tree(row)) {
                    (_, [(name, kind)], _) => (name.clone(), list(kind)),
                    (_, [_, _, rest @ ..], Some(vertices)) => {
                        let rest = rest.iter().map(|(_, kind)| format!(", {kind}")).join("");
                        let edges = list(&format!("(usize, usize{rest})"));
                        ("edges".into(), format!("{edges} in tree({})", self.names[vertices]))
                    }
                    (Node::OneOf(_), ..) => ("queries".into(), rows),
                    _ => (parts.iter().map(|(name, _)| name).join("_"), rows),
                }])
            }
        }
    }

    /// The count of the vertices, if `row` is an edge of a tree whose first vertex is 1.
    fn tree(&self, row: &Node) -> Option<Id> {
        let (Self { layout, rules, .. }, Node::Line(items)) = (self, row) else { return None };
        let [Item::Value(u), Item::Value(v), ..] = items[..] else { return None };
        let vertices = rules.iter().find_map(|rule| match &rule.syntax {
            syntax::Rule::Call(term) => match term.call()? {
                ("tree", [vertices, from, _]) if *from == self.term(u) => Some(vertices),
                _ => None,
            },
            _ => None,
        })?;
        let has_zero = [u, v].iter().any(|&end| layout.fields[end].values.contains(&"0".into()));
        self.earlier(u, vertices).filter(|&vertices| !has_zero && self.is_index(vertices))
    }

    /// The limit on a count's sum over the tests.
    fn total(&self, id: Id) -> Option<String> {
        let Self { layout, rules, .. } = self;
        let sum = self.term(id).within("sum");
        let most = limits(rules, sum, Side::Most).find_map(|(most, _)| number(most))?;
        let is_single = self.earlier(self.names.len(), &self.term(id)).is_some();
        (layout.tests().is_some() && is_single)
            .then(|| format!("sum({}) <= {};", self.names[id], grouped(most)))
    }

    fn part(&self, item: &Item) -> Option<Part> {
        let (id, kind) = match *item {
            Item::Value(id) => (id, self.kind(id)),
            Item::List(id, count) => (id, format!("[{}; {}]", self.kind(id), self.count(count)?)),
            Item::Fixed(_) | Item::Text(_) => return None,
        };
        Some((self.names[id].clone(), kind))
    }

    /// A first word, which tells how many numbers follow.
    fn command(&self, lines: &[Vec<Item>]) -> Option<Vec<Part>> {
        let is_integer = |id: Id| self.layout.fields[id].is_integer();
        let kinds = lines.iter().map(|items| match &items[..] {
            [Item::Fixed(word), rest @ ..] if rest.iter().flat_map(Item::id).all(is_integer) => {
                Some((format!("{word:?}"), rest.len()))
            }
            _ => None,
        });
        let kinds: Vec<_> = kinds.collect::<Option<_>>()?;
        let ((_, last), others) = kinds.split_last()?;
        let arms = others.iter().map(|(word, count)| format!("{word} => {count}, ")).join("");
        let words = kinds.iter().map(|(word, _)| word).join(", ");
        // Samples alone may lack some of the commands.
        Some(vec![
            (
                "kind".into(),
                if self.rules.is_empty() {
                    "String".into()
                } else {
                    format!("String in [{words}]")
                },
            ),
            ("rest".into(), format!("[i64; match kind.as_str() {{ {arms}_ => {last} }}]")),
        ])
    }

    fn term(&self, id: Id) -> Term {
        Term::named(self.layout.name(id))
    }

    fn count(&self, count: Count) -> Option<String> {
        let is_given = !matches!(count, Count::Hidden(_));
        is_given.then(|| count.written(|id| &self.names[id]))
    }

    /// The field's type, with its limits.
    fn kind(&self, id: Id) -> String {
        let field = &self.layout.fields[id];
        let (kind, limits) = match field.decimals() {
            Some(0) => (if self.is_index(id) { "usize" } else { "i64" }, self.range(id)),
            Some(_) => ("f64", None),
            None => {
                let mut widths = limits(&self.rules, self.term(id).within("len"), Side::Least);
                let width = widths.find_map(|(width, rule)| {
                    self.earlier(id, width).filter(|_| rule.kind() == "=")
                });
                let alphabet = self.rules.iter().find_map(|rule| match &rule.syntax {
                    syntax::Rule::In(own, Term { form: syntax::Form::Word(letters), .. }) => {
                        (own[0] == self.term(id)).then_some(letters)
                    }
                    _ => None,
                });
                let width = width.filter(|&width| self.is_index(width));
                let [least, most] = [Side::Least, Side::Most]
                    .map(|side| self.bound(self.term(id).within("len"), side, DEPTH));
                let range = most.map(|most| {
                    format!("{}..={}", grouped(least.unwrap_or(1).max(1)), grouped(most))
                });
                let lengths = width.map(|width| self.names[width].clone()).or(range);
                (
                    "Chars",
                    alphabet
                        .zip(lengths)
                        .map(|(letters, lengths)| format!("({letters:?}, {lengths})")),
                )
            }
        };
        limits.map_or(kind.into(), |limits| format!("{kind} in {limits}"))
    }

    /// Whether the field counts something, or limits or is limited by another field.
    fn is_index(&self, id: Id) -> bool {
        let Self { layout, rules, .. } = self;
        let is_width = limits(rules, self.term(id), Side::Most)
            .any(|(limit, _)| matches!(limit.call(), Some(("len", _))));
        let mut links = iproduct!(0..self.names.len(), [Side::Least, Side::Most]);
        let is_linked = links.any(|(other, side)| {
            self.named_limit(other, side).is_some_and(|(limit, _)| other == id || limit == id)
        });
        layout.counts().contains(&id)
            || is_width
            || is_linked && self.bound(self.term(id), Side::Least, DEPTH) >= Some(0)
    }

    /// The tightest number on that side of `term`, also through a few others as in `K <= N <= 9`.
    fn bound(&self, term: Term, side: Side, depth: usize) -> Option<i64> {
        let inward = if side == Side::Least { 1 } else { -1 };
        let bounds = limits(&self.rules, term, side).filter_map(|(limit, rule)| {
            let through = || self.bound(limit.clone(), side, depth.checked_sub(1)?);
            number(limit).or_else(through)?.checked_add(inward * i64::from(rule.kind() == "<"))
        });
        if side == Side::Least { bounds.max() } else { bounds.min() }
    }

    fn range(&self, id: Id) -> Option<String> {
        let (least, is_above) = self.end(id, id, Side::Least)?;
        // In `l <= r <= n`, the end of `l` is that of `r`.
        let is_before_next =
            self.named_limit(id + 1, Side::Least).is_some_and(|(own, _)| own == id)
                && limits(&self.rules, self.term(id), Side::Most).count() == 1;
        let (most, is_below) = self.end(id, id + usize::from(is_before_next), Side::Most)?;
        let [above, below] = [if is_above { " + 1" } else { "" }, if is_below { "" } else { "=" }];
        Some(format!("{least}{above}..{below}{most}"))
    }

    /// One end of the range of `of`, in the type of `id`, and whether it is left out.
    fn end(&self, id: Id, of: Id, side: Side) -> Option<(String, bool)> {
        let fits = |&(limit, _): &(Id, _)| limit < id && self.is_index(limit) == self.is_index(id);
        let named = self.named_limit(of, side).filter(fits);
        let named = named.map(|(limit, rule)| (self.names[limit].clone(), rule.kind() == "<"));
        let given = self.bound(self.term(id), side, DEPTH);
        named.or(given
            .filter(|&end| end >= 0 || !self.is_index(id))
            .map(|end| (grouped(end), false)))
    }

    /// The earlier field that limits this one.
    fn named_limit(&self, id: Id, side: Side) -> Option<(Id, &Rule)> {
        let mut all = limits(&self.rules, Term::named(&self.layout.fields.get(id)?.name), side);
        all.find_map(|(limit, rule)| Some((self.earlier(id, limit)?, rule)))
    }

    /// The integer called `name`, if the type of `id` can see it.
    fn earlier(&self, id: Id, name: &Term) -> Option<Id> {
        let layout = self.layout;
        let other = (0..id)
            .find(|&other| self.term(other) == *name && layout.fields[other].is_integer())?;
        let has_it = |row: &Row| row.has_value(other) && (row.turns.is_none() || row.has_value(id));
        (layout.tests() != Some(other) && layout.rows().iter().any(has_it)).then_some(other)
    }
}

fn declared(parts: &[Part]) -> String {
    parts.iter().map(|(name, kind)| format!("{name}: {kind}")).join(", ")
}

/// Whether `input!` can say it: an alphabet, a tree, or a limit that is a number or a name.
fn has_form(rule: &Rule) -> bool {
    let is_simple = |term: &Term| {
        let is_size = matches!(term.call(), Some(("len" | "sum", [of])) if of.name().is_some());
        is_size || term.is_constant() || term.name().is_some()
    };
    match rule.syntax.comparison() {
        Some((left, sign, right)) => sign != "!=" && is_simple(left) && is_simple(right),
        None => rule.kind() == "tree" || matches!(rule.syntax, syntax::Rule::In(..)),
    }
}

fn number(limit: &Term) -> Option<i64> {
    limit.value()?.try_into().ok()
}

/// As in `200_000`.
fn grouped(number: i64) -> String {
    match (number / 1000, number.unsigned_abs() % 1000) {
        (0, _) => number.to_string(),
        (thousands, rest) => format!("{}_{rest:03}", grouped(thousands)),
    }
}
