//! What a page says of one line of the input, in words or in a picture.

use itertools::Itertools;

use super::formula::term;
use super::phrases::{CHAIN, REFERENCE, names_in_formulas, regex, words};

#[derive(Default)]
pub(super) struct Clause {
    /// It begins with `¶` if it speaks of a line at all, and with `¶¶` if of many.
    pub text: String,
    pub names: Vec<String>,
    /// What counts something here, rows first, as a spec writes it: `N`, `N - 1`, `2^K`.
    pub counts: Vec<String>,
    /// What the page adds to a place counted from 1: 1 for `P_2 … P_N`.
    pub shift: i64,
}

impl Clause {
    /// `known` has the names in the page's formulas.
    pub(super) fn add(&mut self, text: &str, known: &[String]) {
        let is_name = |word: &String| {
            known.contains(word) || word[1..].bytes().all(|byte| byte.is_ascii_digit())
        };
        self.text += text;
        let text = regex(r"\b(\[[^\]]*\])+").replace_all(&self.text, "");
        // Formulas may hold the names of other lines too, so they come last.
        let prose = regex(CHAIN).replace_all(&text, " ");
        let prose = regex(&format!(r"(\b\w, )*(len|sum)\(\w+\)|\b[A-Za-z]\w*{REFERENCE}"))
            .replace_all(&prose, " ");
        let mentions = words(&prose).chain(names_in_formulas(&text));
        self.names = mentions.filter(is_name).unique().collect();
        // Without its `j`, an `i` only numbers the lines.
        if !self.names.contains(&"j".into()) {
            self.names.retain(|name| name != "i");
        }
        let counts = regex(r"(TERM) ?(개[^인]|개$|(\S+ )?(integers|numbers))");
        let counts = counts.captures_iter(&text).flat_map(|count| term(&count[1]));
        let named = counts.filter(|count| !count.is_constant());
        self.counts = named.map(|count| count.to_string()).collect();
    }
}

/// The clauses of lines such as `N M`, `A1 … A[N]`, `u1 v1`, `…`, `u[M] v[M]`.
pub(super) fn picture(lines: impl Iterator<Item = String>) -> Vec<Clause> {
    let item = regex(r"([A-Za-z_]+)(\d*)(?:\[([^\]]+)\])?(?:\[([^\]]+)\])?");
    let letters = |name: &String| name.replace(char::is_numeric, "");
    let mut clauses = Vec::<Clause>::new();
    let mut is_below_dots = false;
    for line in lines {
        let items = item.captures_iter(&line).collect_vec();
        let Some(last) = items.last() else {
            is_below_dots = true;
            continue;
        };
        let is_list = line.contains('…');
        let name = |item: &regex_lite::Captures| match is_list || is_below_dots {
            true => item[1].to_owned(),
            false => [&item[1], &item[2]].concat(),
        };
        let mut clause = Clause { text: format!("¶ {line}"), ..Clause::default() };
        clause.names = items.iter().map(name).unique().collect();
        let first = items.iter().find(|item| item[1] == last[1]).map(|item| item[2].parse::<i64>());
        clause.shift = first.and_then(Result::ok).map_or(0, |first| first - 1);
        if let (true, Some(index)) = (is_list, last.get(4).or(last.get(3))) {
            clause.counts.extend(count(index.as_str(), clause.shift));
        }
        if std::mem::take(&mut is_below_dots) {
            let names = clause.names.clone();
            let is_alike = |above: &mut Clause| above.names.iter().map(letters).eq(names.clone());
            while let Some(above) = clauses.pop_if(is_alike) {
                clause.shift = above.shift;
            }
            let rows = items[0].get(3).and_then(|index| count(index.as_str(), clause.shift));
            clause.text =
                format!("¶¶ {}개 {line}", items[0].get(3).map_or("", |rows| rows.as_str()));
            clause.counts.splice(..0, rows);
        }
        // `case` and `query` stand for what another picture shows.
        clause.names.retain(|name| letters(name).len() <= 3);
        clauses.push(clause);
    }
    clauses
}

/// Whether one of a clause's `counts` is more than a name, as `2^K` and `N - 2` are.
pub(super) fn is_formula(count: &str) -> bool {
    count.contains(['^', ' '])
}

/// How many elements there are, up to the one at the index `last`.
fn count(last: &str, shift: i64) -> Option<String> {
    let last = last.replace(' ', "");
    let (name, offset) = last.split_at(last.find(['-', '+']).unwrap_or(last.len()));
    let count = match offset.parse::<i8>().map_or(0, i64::from) - shift {
        0 => term(name),
        offset => term(&format!("{name}{offset:+}")),
    };
    count.map(|count| count.to_string())
}
