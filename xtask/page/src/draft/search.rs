//! Finds the layouts that read every sample, the simplest first.
//!
//! A layout grows by one step at a time. The first sample's next line proposes the steps, and those
//! that all samples can take are kept. `3`, `1 2 3` may be `N`, `A[N]` or `a`, `b c d`: each part has
//! a cost, and a count that the input gives is the cheapest way to explain a line.

use std::collections::BTreeMap;
use std::iter;

use itertools::{Itertools, iproduct};

use super::commands;
use super::cursor::{Cursor, Notes};
use super::layout::{Count, Field, Id, Item, Layout, Node, decimals, table};

const VALUE: usize = 2;
const LIST: usize = 2;
const REPEAT: usize = 1;
const TEXT: usize = 5;
/// For each number that a line of text hides.
const NUMBER_IN_TEXT: usize = 6;
const COMMANDS: usize = 3;
const ONE_LESS: usize = 2;
const ONE_MORE: usize = 5;
const SUM: usize = 3;
/// Also for twice a count.
const PRODUCT: usize = 5;
const FIXED_COUNT: usize = 6;
const HIDDEN_COUNT: usize = 9;
/// A count runs to a marker such as `0`, which is evidence for it.
const MARKED_COUNT: usize = 3;
/// For a count that was used before, or that is so small that it may fit by chance.
const WEAK_COUNT: usize = 2;
/// For a list that follows values on its line, but is not counted by the last of them.
const FAR_COUNT: usize = 4;
/// For a table that is never wider than a record such as `u v w`.
const NARROW_TABLE: usize = 4;
const NARROW_SQUARE: usize = 1;
/// For many lines of text, which are more often commands or records.
const MANY_TEXTS: usize = 2;
/// For a field that holds both numbers and words.
const MIXED: usize = 12;

/// In bytes.
const SMALL: usize = 2_000;
const WIDEST_RECORD: usize = 8;
const MOST_LAYOUTS: usize = 60;
/// Of the layouts that end at one place in the samples, only the cheapest few go on.
const MOST_VISITS: usize = 20;
const MOST_STEPS: usize = 330;
/// Only so many of the first fields and of the last may be counts.
const MOST_COUNTS: usize = 3;

/// Layouts without names, each with its cost.
pub(super) fn layouts(samples: &[&str]) -> Vec<(usize, Layout)> {
    let lines = samples.iter().map(|sample| sample.trim_end().lines().map(str::trim).collect_vec());
    let lines = lines.collect_vec();
    let cursors = lines.iter().map(|lines| Cursor { lines, latest: BTreeMap::new() }).collect_vec();
    // Large samples only judge the layouts that the small ones propose.
    let bytes = |cursor: &Cursor| cursor.lines.iter().map(|line| line.len() + 1).sum::<usize>();
    let most = cursors.iter().map(bytes).min().unwrap_or(0).max(SMALL);
    let small = cursors.iter().filter(|cursor| bytes(cursor) <= most).cloned().collect();
    let start = Partial { cursors: small, ..Partial::default() };
    let whole = start.extensions(false).filter(Partial::is_whole).take(MOST_LAYOUTS);
    whole.filter_map(|partial| partial.filled(&cursors)).collect()
}

/// A layout so far, and where it leaves each sample.
#[derive(Clone, Default)]
struct Partial<'a> {
    cost: usize,
    nodes: Vec<Node>,
    fields: usize,
    /// The fields that may be counts here.
    scope: Vec<Id>,
    used: Vec<Id>,
    cursors: Vec<Cursor<'a>>,
}

impl<'a> Partial<'a> {
    /// Longer and longer layouts, the cheapest first.
    fn extensions(self, is_in_block: bool) -> impl Iterator<Item = Self> {
        let mut queue = BTreeMap::from([((self.cost, 0), self)]);
        let mut serials = 1..;
        let mut visits = BTreeMap::new();
        let step = move || {
            let is_fresh = |partial: &Self| {
                let left = partial.cursors.iter().map(|cursor| cursor.lines.len()).collect_vec();
                let visits = visits.entry(left).or_insert(0);
                *visits += 1;
                *visits <= if partial.is_whole() { MOST_LAYOUTS } else { MOST_VISITS }
            };
            let partial = iter::from_fn(|| Some(queue.pop_first()?.1)).find(is_fresh)?;
            for next in
                partial.steps(is_in_block).into_iter().filter_map(|step| step.advanced(is_in_block))
            {
                queue.insert((next.cost, serials.next()?), next);
            }
            Some(partial)
        };
        iter::from_fn(step).take(MOST_STEPS).skip(1)
    }

    fn is_whole(&self) -> bool {
        self.cursors.iter().all(|cursor| cursor.lines.is_empty())
    }

    /// Each has one more node, which is yet to be read.
    fn steps(&self, is_in_block: bool) -> Vec<Self> {
        let mut steps = self.lines(true);
        for (count, counted) in self.turns(is_in_block) {
            let inside = Self { nodes: Vec::new(), ..counted.clone() };
            let mut bodies = inside.lines(matches!(count, Count::Fixed(_) | Count::Read(..)));
            bodies.iter_mut().for_each(|body| body.cost += body.cost_as_body(count));
            bodies.push(inside.clone().with(COMMANDS, Node::OneOf(Vec::new())));
            // Only tests are blocks, and nothing but their count comes before them.
            let is_tests = match count {
                Count::Read(_, offset) => self.fields == 1 && self.nodes.len() == 1 && offset == 0,
                Count::Hidden(_) => self.nodes.is_empty(),
                _ => false,
            };
            if is_tests && !is_in_block {
                let first = Self { cursors: self.cursors[..1].into(), scope: Vec::new(), ..inside };
                bodies.extend(first.extensions(true).filter(|body| body.nodes.len() > 1));
            }
            for Self { cost, nodes, fields, used, .. } in bodies {
                let step = Self { cost, fields, used, ..self.clone() };
                steps.push(step.with(REPEAT, Node::Repeat(count, nodes)));
            }
        }
        steps
    }

    /// What its one line costs more if there are many `rows` of it.
    fn cost_as_body(&self, rows: Count) -> usize {
        let width = |cursor: &Cursor| Some(cursor.lines.first()?.split_whitespace().count());
        let width = self.cursors.iter().filter_map(width).all_equal_value();
        let has_numbers = self.cursors[0].lines.first().is_some_and(|line| numbers(line) > 0);
        match (&self.nodes[..], table(&self.nodes).filter(|_| width.is_ok_and(|width| width <= 3)))
        {
            (_, Some((_, columns))) if columns == rows && has_numbers => NARROW_SQUARE,
            (_, Some(_)) => NARROW_TABLE,
            ([Node::Line(items)], _) if matches!(items[..], [Item::Text(_)]) => MANY_TEXTS,
            _ => 0,
        }
    }

    /// The ways to read the next line. Hidden numbers of lines and of values together would read anything.
    fn lines(&self, may_hide: bool) -> Vec<Self> {
        let Some(line) = self.cursors.iter().find_map(|cursor| cursor.lines.first()) else {
            return Vec::new();
        };
        let width = line.split_whitespace().count();
        let record = |width: usize| {
            let ids = self.fields..self.fields + width;
            let mut record =
                Self { fields: ids.end, cost: self.cost + VALUE * width, ..self.clone() };
            record.scope.extend(ids.clone());
            (record, ids.map(Item::Value).collect_vec())
        };
        let mut lines = Vec::new();
        if width <= WIDEST_RECORD {
            let (record, items) = record(width);
            lines.push(record.with(0, Node::Line(items)));
        }
        if numbers(line) < width {
            let text = Self { fields: self.fields + 1, ..self.clone() };
            lines.push(text.with(TEXT, Node::Line(vec![Item::Text(self.fields)])));
        }
        for (record, items) in (0..=width.min(2)).map(record) {
            let fixed = Some(width).filter(|_| items.is_empty() && width > 2);
            let fits = |length| length == 0 || length + items.len() as i64 == width as i64;
            let mut counts = record.counts(fixed, may_hide && items.is_empty(), fits);
            counts.extend(record.formulas(&[width]).into_iter().filter(|_| items.is_empty()));
            for (count, mut list) in counts {
                let is_own = count.id().is_some_and(|id| id + 1 == record.fields);
                list.cost += FAR_COUNT * usize::from(!items.is_empty() && !is_own);
                let items = [&items[..], &[Item::List(list.fields, count)]].concat();
                list.fields += 1;
                lines.push(list.with(LIST, Node::Line(items)));
            }
        }
        lines
    }

    /// The ways to count the turns of a `repeat` that begins here.
    fn turns(&self, is_in_block: bool) -> Vec<(Count, Self)> {
        let lines = self.cursors[0].lines;
        let widths = lines.iter().map(|line| line.split_whitespace().count());
        let alike = widths.dedup_with_count().next().map(|(alike, _)| alike);
        let mut turns = self.counts(alike.filter(|&alike| alike > 2), !is_in_block, |turns| {
            (0..=lines.len() as i64).contains(&turns)
        });
        if let Some((Count::Hidden(_), hidden)) = turns.last_mut()
            && marker(&self.cursors).is_some()
        {
            hidden.cost -= HIDDEN_COUNT - MARKED_COUNT;
        }
        turns.extend(self.formulas(&[lines.len(), alike.unwrap_or(0)]));
        turns
    }

    /// The counts of two fields that come to one of `totals` in the first sample.
    fn formulas(&self, totals: &[usize]) -> Vec<(Count, Self)> {
        let pairs = self.scope.iter().copied().take(MOST_COUNTS).combinations_with_replacement(2);
        let counts =
            pairs.flat_map(|ids| [Count::Sum, Count::Product].map(|of| of([ids[0], ids[1]])));
        let fits = |total| total > 2 && totals.contains(&total);
        let costing = |count: Count| {
            let is_sum = matches!(count, Count::Sum([a, b]) if a != b);
            let is_used = count.ids().iter().any(|id| self.used.contains(id));
            let mut counted = self.clone();
            counted.cost += if is_sum { SUM } else { PRODUCT } + WEAK_COUNT * usize::from(is_used);
            counted.used.extend(count.ids());
            (count, counted)
        };
        counts
            .filter(|&count| self.cursors[0].count(count).is_some_and(fits))
            .map(costing)
            .collect()
    }

    /// `fits` tells whether a count is possible in the first sample.
    fn counts(
        &self,
        fixed: Option<usize>,
        may_hide: bool,
        fits: impl Fn(i64) -> bool,
    ) -> Vec<(Count, Self)> {
        let costing = |cost| Self { cost: self.cost + cost, ..self.clone() };
        let mut counts = Vec::new();
        let ends = self.scope.iter().take(MOST_COUNTS).chain(self.scope.iter().tail(MOST_COUNTS));
        for (&id, (offset, cost)) in
            iproduct!(ends.unique().collect_vec(), [(0, 0), (-1, ONE_LESS), (1, ONE_MORE)])
        {
            let is_small =
                |cursor: &Cursor| cursor.latest.get(&id).is_some_and(|&n| n + offset <= 2);
            let is_wrong =
                |cursor: &Cursor| cursor.latest.get(&id).is_some_and(|&n| !fits(n + offset));
            if is_wrong(&self.cursors[0]) {
                continue;
            }
            let is_weak = self.used.contains(&id) || self.cursors.iter().all(is_small);
            let mut counted = costing(cost + WEAK_COUNT * usize::from(is_weak));
            counted.used.push(id);
            counts.push((Count::Read(id, offset), counted));
        }
        counts.extend(fixed.map(|fixed| {
            (Count::Fixed(fixed), costing(FIXED_COUNT * (1 + usize::from(!self.scope.is_empty()))))
        }));
        if may_hide {
            let hidden = Self { fields: self.fields + 1, ..costing(HIDDEN_COUNT) };
            counts.push((Count::Hidden(self.fields), hidden));
        }
        counts
    }

    fn with(mut self, cost: usize, node: Node) -> Self {
        self.cost += cost;
        self.nodes.push(node);
        self
    }

    /// Reads the last node from every sample, if they all fit it.
    fn advanced(mut self, is_in_block: bool) -> Option<Self> {
        let first = self.nodes.len() - 1;
        if let Node::Repeat(Count::Hidden(_), _) = self.nodes[first] {
            self.nodes.extend(marker(&self.cursors));
        }
        let mut notes = Notes::default();
        for cursor in &mut self.cursors {
            cursor.read(&self.nodes[first..], &mut notes)?;
        }
        // One test may show too few of the commands.
        if !is_in_block && !notes.commands.is_empty() {
            let kinds = commands::kinds(&notes.commands)?;
            self.cost += kinds.values().map(|uses| 1 + uses[0].len()).sum::<usize>();
        }
        let texts = notes.values.iter().filter(|(_, value)| value.contains(' '));
        self.cost += NUMBER_IN_TEXT * texts.map(|(_, text)| numbers(text)).max().unwrap_or(0);
        let types = notes.values.iter().map(|(id, value)| (id, value.parse::<f64>().is_ok()));
        self.cost += MIXED * types.unique().duplicates_by(|&(id, _)| id).count();
        // A step that no sample takes is not known to be there.
        let is_taken = notes.commands.len() + notes.values.len() > 0;
        (is_taken || matches!(self.nodes[first], Node::Line(_))).then_some(self)
    }

    /// The layout with the samples' values.
    fn filled(mut self, samples: &[Cursor]) -> Option<(usize, Layout)> {
        let mut notes = Notes::default();
        for sample in samples {
            let mut cursor = sample.clone();
            cursor.read(&self.nodes, &mut notes).filter(|()| cursor.lines.is_empty())?;
        }
        let mut fields = vec![Field::default(); self.fields];
        for (id, value) in notes.values {
            fields[id].values.push(value);
        }
        commands::spell(&mut self.nodes, &notes.commands, &mut fields)?;
        Some((self.cost, Layout { nodes: self.nodes, fields, has_tests: false }))
    }
}

fn numbers(line: &str) -> usize {
    line.split_whitespace().flat_map(decimals).count()
}

/// The line that ends every sample, if it is like `0 0`, `-1` or `END`.
fn marker(cursors: &[Cursor]) -> Option<Node> {
    let last = cursors.iter().map(|cursor| cursor.lines.last()).all_equal_value().ok()??;
    let token = last.split_whitespace().all_equal_value().ok()?;
    let is_marker = ["0", "-1", "end"].contains(&&*token.to_lowercase())
        || !token.contains(char::is_alphanumeric);
    is_marker
        .then(|| Node::Line(last.split_whitespace().map(|word| Item::Fixed(word.into())).collect()))
}
