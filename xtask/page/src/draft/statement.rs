//! What a page says of the input: which names stand on which line, and what it claims of them.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use regex_lite::{Captures, Regex};

use super::phrases::*;

/// Real statements are far shorter.
const MOST_CHARACTERS: usize = 20_000;
const COMPARISON: &str = "<=|>=|!=|<|>|=";

/// A comparison in three parts, which never has `>` or `>=`; or any other rule, in one.
pub(super) type Claim = Vec<String>;

pub(super) struct Statement {
    /// The claims about names, the most exact first.
    pub claims: Vec<Claim>,
    pub clauses: Vec<Clause>,
    pub says_distinct: bool,
    pub says_sorted: bool,
    pub says_always: bool,
    pub says_tests: bool,
}

/// What is said of one line of the input.
pub(super) struct Clause {
    /// Whether it speaks of a line at all, or only comes before those that do.
    pub is_marked: bool,
    pub is_repeated: bool,
    pub names: Vec<String>,
    /// The names that count something here, as often as they do.
    pub counts: Vec<String>,
    /// The claims about `@`, which stands for values that have no name.
    pub claims: Vec<Claim>,
}

impl Statement {
    pub(super) fn new(text: &str) -> Self {
        let text: String = text.chars().take(MOST_CHARACTERS).collect();
        let [input, limits, story] = sections(&rewritten(&text, SYMBOLS));
        let all = [&*input, &limits, &story].join("\n");
        let mut claims = formulas(&all);
        let known = claims.iter().flatten().flat_map(|part| words(part)).collect_vec();

        let phrased = marked_phrases(&all);
        claims.extend(phrases(&phrased).into_iter().filter(|claim| !is_nameless(claim)));
        let input = rewritten(&input, LINES);
        let starts = regex("¶+").find_iter(&input).map(|mark| mark.start()).collect_vec();
        let bounds = [&[0], &starts[..], &[input.len()]].concat();
        let clauses = bounds.windows(2).map(|ends| Clause::new(&input[ends[0]..ends[1]], &known));
        Self {
            clauses: clauses.collect(),
            says_distinct: regex(DISTINCT).is_match(&all),
            says_sorted: regex(SORTED).is_match(&[&*input, &limits].concat()),
            says_tests: regex(TESTS).is_match(&input),
            says_always: regex(ALWAYS).is_match(&input),
            claims,
        }
    }
}

impl Clause {
    /// `known` has the names in the page's formulas.
    fn new(text: &str, known: &[String]) -> Self {
        let is_known = |word: &str| known.iter().any(|name| name == word);
        let name = |word: &str| match word.split_at(1) {
            _ if is_known(word) => Some(word.to_owned()),
            // As `u1` and `uM` are of `u`.
            (list, index)
                if index.len() == 1 && is_known(list) && !index.contains(char::is_lowercase) =>
            {
                Some(list.into())
            }
            (_, digits) => digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.into()),
        };
        // Formulas may hold the names of other lines too, so they come last.
        let prose = chain().replace_all(text, " ");
        let prose =
            regex(&format!(r"(len|sum)\(\w+\)|\b[A-Za-z]\w*{REFERENCE}")).replace_all(&prose, " ");
        let in_formulas = formulas(text).concat();
        let mentions = words(&prose).chain(in_formulas.iter().flat_map(|part| words(part)));
        let mut names = mentions.filter_map(|word| name(&word)).unique().collect_vec();
        // Without its `j`, an `i` only numbers the lines.
        if !names.contains(&"j".into()) {
            names.retain(|name| name != "i");
        }
        let counts = regex(r"\b([A-Za-z]\w*)( ?[-+] ?\d)? ?(개|integers|numbers)");
        Self {
            is_marked: text.starts_with('¶'),
            is_repeated: text.starts_with("¶¶"),
            names,
            counts: counts.captures_iter(text).map(|count| count[1].into()).collect(),
            claims: phrases(&marked_phrases(text)).into_iter().filter(is_nameless).collect(),
        }
    }
}

/// What stands under the heading of the input, under that of the limits, and before either.
fn sections(text: &str) -> [String; 3] {
    let headings = [INPUT_HEADING, LIMITS_HEADING, OTHER_HEADING]
        .map(|words| regex(&format!("^(?:{words}):?$")));
    let mut sections = [const { String::new() }; 4];
    let mut current = 3;
    for line in text.lines().map(str::trim) {
        match headings.iter().position(|heading| heading.is_match(line)) {
            Some(section) => current = section,
            None => sections[current].extend([line, "\n"]),
        }
    }
    let [input, limits, _, story] = sections;
    [input, limits, story]
}

fn chain() -> Regex {
    regex(&format!("TERM(, ?TERM)*( ?({COMPARISON}) ?TERM(, ?TERM)*)+"))
}

/// `1 <= N, M <= 9, 0 < K` gives five comparisons.
fn formulas(text: &str) -> Vec<Claim> {
    let (term, comparison) = (regex("TERM"), regex(COMPARISON));
    let terms = |link| term.find_iter(link).map(|term| term.as_str()).collect_vec();
    let is_number = |term: &str| !term.contains(char::is_alphabetic);
    let mut claims = Vec::new();
    for chain in chain().find_iter(text).map(|chain| chain.as_str()) {
        let mut links = comparison.split(chain).map(terms);
        let mut left = links.next().unwrap_or_default();
        let mut is_first = true;
        let operators = comparison.find_iter(chain).map(|found| found.as_str());
        for (operator, mut right) in operators.zip(links) {
            // A comma may also begin the next chain.
            let may_end = !is_first || operator == "!=" || right.iter().any(|term| is_number(term));
            let next = (may_end && right.len() > 1).then(|| right.split_off(1));
            claims.extend(iproduct!(&left, &right).map(|(a, b)| compared(a, operator, b)));
            is_first = next.is_some();
            left = next.unwrap_or(right);
        }
    }
    claims
}

fn compared(left: &str, operator: &str, right: &str) -> Claim {
    let implied = regex(r"\b(\d+|[A-Za-z])(\()|\b(\d+)([A-Z])");
    let [left, right] =
        [left, right].map(|term| implied.replace_all(term, "$1$3*$2$4").into_owned());
    match operator.strip_prefix('>') {
        Some(or_equal) => vec![right, format!("<{or_equal}"), left],
        None => vec![left, operator.into(), right],
    }
}

/// `text` with each phrase replaced by its rule, between `⟦` and `⟧`.
fn marked_phrases(text: &str) -> String {
    let mark = |text: String, (pattern, rule): &(&str, &str)| {
        regex(pattern).replace_all(&text, format!("⟦{rule}⟧")).into_owned()
    };
    PHRASES.iter().fold(text.into(), mark)
}

/// The rules in `text`, each for the names that its sentence is about, or else for `@`.
fn phrases(text: &str) -> Vec<Claim> {
    let parts = regex(&format!("⟦(.*?)⟧|{SUBJECT}|({ABSOLUTE})|{END_OF_SUBJECT}"));
    let subject = regex(r"\w+(\(\w+\))?");
    let mut subjects = vec!["@".to_owned()];
    let mut claims = Vec::new();
    for part in parts.captures_iter(text) {
        let group = |index| Captures::get(&part, index).map(|found| found.as_str());
        match (group(1), group(2), group(3)) {
            (Some(rule), ..) => {
                claims.extend(subjects.iter().flat_map(|subject| about(rule, subject)));
            }
            (_, Some(names), _) => {
                subjects = subject.find_iter(names).map(|name| name.as_str().into()).collect()
            }
            (.., Some(_)) => {
                subjects.iter_mut().for_each(|subject| *subject = format!("abs({subject})"))
            }
            _ => subjects = vec!["@".into()],
        }
    }
    // "A natural number" says less than "at least 2" beside it.
    claims.sort_by_key(|claim| claim[0] == "1");
    claims
}

/// The claims of a phrase's `rule`, with `subject` for its `@`.
fn about(rule: &str, subject: &str) -> Vec<Claim> {
    let comparison = regex(&format!(" ({COMPARISON}) "));
    if !comparison.is_match(rule) {
        // After "the length of S", an alphabet is still that of S.
        return vec![vec![rule.replace('@', &words(subject).next().unwrap_or("@".into()))]];
    }
    let rule = rule.replace('@', subject);
    let links = comparison.split(&rule).tuple_windows();
    let operators = comparison.find_iter(&rule).map(|found| found.as_str().trim());
    links.zip(operators).map(|((a, b), operator)| compared(a, operator, b)).collect()
}

fn is_nameless(claim: &Claim) -> bool {
    claim.iter().any(|part| part.contains('@'))
}

/// The names in `text`, and any other words in Latin letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let is_function = |word| ["abs", "len", "sum"].contains(&word);
    words
        .filter(move |word| word.starts_with(char::is_alphabetic) && !is_function(*word))
        .map(String::from)
}

fn rewritten(text: &str, table: &[(&str, &str)]) -> String {
    table.iter().fold(text.into(), |text, (pattern, to)| {
        regex(pattern).replace_all(&text, *to).into_owned()
    })
}

/// Compiles each pattern once.
pub(super) fn regex(pattern: &str) -> Regex {
    thread_local!(static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default());
    let compile = || {
        Regex::new(&pattern.replace("TERM", &format!("(?:{TERM})")))
            .expect("the tests use every pattern")
    };
    COMPILED
        .with_borrow_mut(|compiled| compiled.entry(pattern.into()).or_insert_with(compile).clone())
}
