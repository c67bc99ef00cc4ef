//! Pairs the page's clauses with a layout's lines, in order, and so gives the fields their names.

use std::cmp::Reverse;

use itertools::Itertools;

use super::clause::is_formula;
use super::layout::{Count, Field, Id, Item, Layout, Node, Row};
use super::phrases::{COMMANDS, WIDTHS, regex};
use super::statement::Statement;

/// Evidence for a pairing, in the units of a layout's cost. Each name that finds a field gives 1.
const FITS: i64 = 2;
/// The page and the layout count something by the same name.
const COUNTED: i64 = 6;
/// How many partial pairings are kept.
const BEAM: usize = 8;

/// The layout whose agreement with the page most outweighs its cost, with names, and whether
/// another does as well.
pub(super) fn best(layouts: Vec<(usize, Layout)>, statement: &Statement) -> Option<(Layout, bool)> {
    let paired = layouts.into_iter().map(|(cost, layout)| {
        let pairing = Pairing::best(&layout, statement);
        let has_tests = layout.has_tests && layout.tests().is_some();
        (cost as i64 - pairing.score - COUNTED * i64::from(has_tests), layout, pairing)
    });
    let mut paired = paired.sorted_by_key(|(cost, ..)| *cost);
    let (cost, mut layout, pairing) = paired.next()?;
    // A line of which the page says nothing more goes with the one above.
    let mut above = None;
    for (field, (name, clause)) in layout.fields.iter_mut().zip(pairing.fields) {
        above = clause.or(above);
        (field.name, field.clause) = (name.into(), above);
    }
    name_the_rest(&mut layout, statement);
    Some((layout, paired.next().is_some_and(|(rival, ..)| rival == cost)))
}

/// Whether the page gives a number of lines that the layout lacks, or the samples leave it in doubt.
pub(super) fn is_at_odds(layout: &Layout, statement: &Statement, is_json: bool) -> bool {
    let written = layout.to_string();
    let lacks = |count: &str| !regex(&format!(r"(repeat |\[){count}\b")).is_match(&written);
    let told = regex(r"^¶¶ ([A-Za-z]|[3-9]|\d\d)개");
    let mut told = statement.clauses.iter().filter_map(|clause| told.captures(&clause.text));
    let is_doubtful = |row: &Row| {
        let is_odd = |count: Count| match count {
            Count::Fixed(count) => !statement.says(&format!(r"\b{count}\b")),
            Count::Hidden(_) if is_json => row.turns.is_some_and(|turns| turns != count),
            // Some formula of the numbers before it may give it.
            Count::Hidden(id) => id > 0,
            // A function's narrow table may as well be records.
            Count::Read(id, 0) => {
                layout.name(id).ends_with("_width")
                    && layout.fields[id].numbers().all(|width| width <= 4.0)
            }
            _ => !statement.counts().contains(&layout.count(count)),
        };
        // With M = 3 in each sample, `a b c` may be `A[M]`, and with M = 2 it may be `a B[M]`.
        let ids = row.ids();
        let counts_it = |field: &Field| {
            field.is_integer()
                && field.numbers().all(|count| [0.0, 1.0].contains(&(ids.len() as f64 - count)))
        };
        let is_named = |&id: &Id| statement.says(&format!(r"\b{}\b", layout.name(id)));
        let is_record = row.turns.is_some() && ids.len() > 2 && !ids.iter().all(is_named);
        row.lengths().into_iter().chain(row.turns).any(is_odd)
            || is_record && layout.fields[..ids[0]].iter().any(counts_it)
    };
    told.any(|count| lacks(&count[1])) || layout.rows().iter().any(is_doubtful)
}

/// Whether the layout has far more lines than the page speaks of, as when it copies a sample's.
pub(super) fn is_unrolled(layout: &Layout, statement: &Statement) -> bool {
    fn lines(nodes: &[Node]) -> usize {
        nodes
            .iter()
            .map(|node| if let Node::Repeat(_, body) = node { lines(body) } else { 1 })
            .sum()
    }
    let usual = if statement.sentences.is_empty() { 6 } else { 3 };
    lines(&layout.nodes) > statement.clauses.len().max(usual)
}

#[derive(Clone)]
struct Pairing<'a> {
    score: i64,
    /// The first clause that is still free.
    next: usize,
    /// The counts in the last clause that no line has taken.
    counts: Vec<String>,
    /// For each field, its name or nothing, and the clause that speaks of it.
    fields: Vec<(&'a str, Option<usize>)>,
}

impl<'a> Pairing<'a> {
    fn best(layout: &Layout, statement: &'a Statement) -> Self {
        let mut beam = vec![Self {
            score: 0,
            next: 0,
            counts: Vec::new(),
            fields: vec![("", None); layout.fields.len()],
        }];
        for row in layout.rows() {
            // One clause may speak of several lines, and a line may have none.
            let choices = |pairing: &Self| {
                let indexes = pairing.next.saturating_sub(1)..statement.clauses.len();
                indexes.map(|index| pairing.with(layout, &row, index, statement)).collect_vec()
            };
            let paired = beam.iter().flat_map(choices).collect_vec();
            beam = paired
                .into_iter()
                .chain(beam)
                .sorted_by_key(|pairing| Reverse(pairing.score))
                .take(BEAM)
                .collect();
        }
        beam.swap_remove(0)
    }

    fn with(&self, layout: &Layout, row: &Row, index: usize, statement: &'a Statement) -> Self {
        let clause = &statement.clauses[index];
        // A command's own word is no name.
        let is_word = |name: &String| {
            let mut items = layout.rows().into_iter().flat_map(|row| row.items);
            items.any(|item| matches!(item, Item::Fixed(word) if word == name))
        };
        let is_free =
            |name: &&String| self.fields.iter().all(|(taken, _)| taken != name) && !is_word(name);
        let names = clause.names.iter().filter(is_free).collect_vec();
        let ids = row.ids();
        let mut fields = self.fields.clone();
        // The page may name only what follows a command's number.
        let has_kind = row.turns.is_some()
            && ids.len() > 2
            && names.len() != ids.len()
            && layout.fields[ids[0]].may_be_kind()
            && statement.says(COMMANDS);
        let mut given = has_kind.then_some("").into_iter().chain(names.iter().map(|name| &***name));
        ids.iter().for_each(|&id| fields[id] = (given.next().unwrap_or(""), Some(index)));

        let is_new = index >= self.next;
        let mut counts = if is_new { &clause.counts } else { &self.counts }.clone();
        let first = counts.first().map(String::as_str);
        let rows_first =
            row.turns.and_then(Count::id).is_some_and(|id| first == Some(fields[id].0));
        let is_counted = |count: &Count| {
            let is_meant = |told: &String| match count {
                // A formula that no layout has, such as `2^N`.
                Count::Hidden(_) => is_formula(told),
                _ => *told == count.written(|id| fields[id].0),
            };
            let mention = counts.iter().position(is_meant);
            mention.map(|index| counts.remove(index)).is_some()
        };
        let counted = row.lengths().into_iter().chain(row.turns).filter(is_counted).count();
        let marks = clause.text.chars().take_while(|&c| c == '¶').count();
        let repeats_alike = marks == 1 + usize::from(row.turns.is_some());
        let mut gain = names.len().min(ids.len()) as i64 + COUNTED * counted as i64;
        gain += i64::from(rows_first) - i64::from(counted < row.lengths().len() && ids.len() > 1);
        let is_spelt =
            WIDTHS.get(ids.len()).is_some_and(|width| regex(width).is_match(&clause.text));
        gain += FITS
            * i64::from(names.len() == ids.len() && !ids.is_empty() || is_spelt && ids.len() > 1);
        let is_refused = |&&id: &&Id| !statement.admits(fields[id].0, &layout.fields[id]);
        gain -= COUNTED * ids.iter().filter(is_refused).count() as i64;
        gain += if is_new { FITS * i64::from(repeats_alike) } else { -1 };
        Self { score: self.score + gain, next: index + 1, counts, fields }
    }
}

/// Gives the usual letters to the fields that the page has not named.
fn name_the_rest(layout: &mut Layout, statement: &Statement) {
    let counts = layout.counts();
    let rows = layout.rows();
    let is_list = |id| {
        rows.iter()
            .flat_map(|row| row.items)
            .any(|item| matches!(item, Item::List(list, _) if *list == id))
    };
    let letters = |(id, field): (Id, &Field)| match () {
        () if layout.tests() == Some(id) => "T",
        () if counts.contains(&id) => "NMKQ",
        () if field.decimals().is_none() => "STUV",
        () if is_list(id) => "ABCD",
        () => "abcdefgh",
    };
    let letters = layout.fields.iter().enumerate().map(letters).collect_vec();

    // The page may call a count N in its story alone. Its other names would bring in wrong claims.
    let on_page = statement.claims.iter().flat_map(|claim| claim.formula.names()).collect_vec();
    for (id, letters) in letters.into_iter().enumerate() {
        let is_free = |name: &String| {
            layout.fields.iter().all(|field| !field.name.eq_ignore_ascii_case(name))
                && (counts.contains(&id) || !on_page.contains(&&**name))
        };
        let numbered = (1..).map(|number| format!("{}{number}", &letters[..1]));
        let free = letters.chars().map(String::from).chain(numbered).find(is_free);
        if let (true, Some(name)) = (layout.fields[id].name.is_empty(), free) {
            layout.fields[id].name = name;
        }
    }
}
