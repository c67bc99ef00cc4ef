//! One sentence: the rules in it, and whether it says anything more.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use regex_lite::Regex;

use super::phrases::*;

const COMPARISON: &str = "<=|>=|!=|<|>|=";

/// A comparison in three parts, which never has `>` or `>=`; or any other rule, in one.
pub(super) type Parts = Vec<String>;

pub(super) struct Sentence {
    /// As the page has it.
    pub text: String,
    pub promises: Vec<Promise>,
    /// Whether it forbids nothing but by its formulas, phrases and promises.
    pub is_plain: bool,
}

impl Sentence {
    pub(super) fn new(text: &str, symbolic: &str) -> Self {
        let mut rest = symbolic.trim_end_matches('.').to_owned();
        let mut promises = Vec::new();
        for promise in PROMISES {
            promises.extend(regex(promise.0).is_match(&rest).then_some(promise));
            rest = regex(promise.0).replace_all(&rest, "⟦⟧").into();
        }
        let rest = regex("⟦.*?⟧").replace_all(&marked(&rest), "⟦⟧").into_owned();
        let rest = regex(HARMLESS).replace_all(&chain().replace_all(&rest, "⟦⟧"), " ").into_owned();
        let is_plain = split_after(&rest, PARTS).into_iter().all(|part| {
            let has = |pattern| regex(pattern).is_match(part);
            has(ALLOWS) || !has(FORBIDS) && (has("⟦") || has(DESCRIBES) && !has(INSISTS))
        });
        Self { text: text.into(), promises, is_plain }
    }
}

pub(super) fn split_after<'a>(text: &'a str, pattern: &str) -> Vec<&'a str> {
    let pattern = regex(pattern);
    let ends = itertools::chain!([0], pattern.find_iter(text).map(|end| end.end()), [text.len()]);
    ends.dedup().tuple_windows().map(|(start, end)| &text[start..end]).collect()
}

pub(super) fn chain() -> Rc<Regex> {
    regex(&format!("TERM(, ?TERM)*( ?({COMPARISON}) ?TERM(, ?TERM)*)+"))
}

/// `1 <= N, M <= 9, 0 < K` gives five comparisons.
pub(super) fn formulas(text: &str) -> Vec<Parts> {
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

fn compared(left: &str, operator: &str, right: &str) -> Parts {
    let implied = regex(r"(\b\d+|\b[A-Za-z]|\))(\()|\b(\d+)([A-Za-z]\b)");
    let [left, right] =
        [left, right].map(|term| implied.replace_all(term, "$1$3*$2$4").into_owned());
    match operator.strip_prefix('>') {
        Some(or_equal) => vec![right, format!("<{or_equal}"), left],
        None => vec![left, operator.into(), right],
    }
}

/// `text` with each phrase replaced by its rule, between `⟦` and `⟧`.
fn marked(text: &str) -> String {
    let mark = |text: String, (pattern, rule): &(&str, &str)| {
        regex(pattern).replace_all(&text, format!("⟦{rule}⟧")).into_owned()
    };
    PHRASES.iter().fold(text.into(), mark)
}

/// The rules of the phrases, each for the names that its sentence is about, or else for `@`.
pub(super) fn phrases(text: &str, known: &[String]) -> Vec<Parts> {
    let text = regex(&format!("{}|{}|{}", DISTINCT.0, ONCE.0, SOME.0)).replace_all(text, "");
    let parts = regex(&format!("⟦(.*?)⟧|{SUBJECT}|({ABSOLUTE})|({SIZE})|{END_OF_SUBJECT}"));
    let subject = regex(r"\w+(\(.*?\)|(\[\w\])*)");
    let is_name = |name: &&str| words(name).all(|word| word.len() == 1 || known.contains(&word));
    let mut subjects = vec!["@".to_owned()];
    let mut claims = Vec::new();
    for part in parts.captures_iter(&marked(text.trim_end_matches('.'))) {
        let call = |function| subjects.iter().map(|name| format!("{function}({name})")).collect();
        subjects = match [1, 2, 3, 4].map(|index| part.get(index).map(|found| found.as_str())) {
            [Some(rule), ..] => {
                claims.extend(subjects.iter().flat_map(|subject| about(rule, subject)));
                continue;
            }
            [_, Some(names), ..] if is_name(&&*names.replace(" and ", " ")) => subject
                .find_iter(&names.replace(" and ", " "))
                .map(|name| name.as_str().into())
                .collect(),
            [.., Some(_), _] => call("abs"),
            [.., Some(_)] => call("len"),
            _ => vec!["@".into()],
        };
    }
    claims
}

/// The claims of a phrase's `rule`, with `subject` for its `@`.
fn about(rule: &str, subject: &str) -> Vec<Parts> {
    let comparison = regex(&format!(" ({COMPARISON}) "));
    if !comparison.is_match(rule) {
        // After "the length of S", an alphabet is still that of S.
        return vec![vec![rule.replace('@', &words(subject).next().unwrap_or("@".into()))]];
    }
    let rule = rule.replace('@', subject);
    let rule = regex(r"len\((?:len\()+([^()]+)\)+").replace_all(&rule, "len($1)");
    let links = comparison.split(&rule).tuple_windows();
    let operators = comparison.find_iter(&rule).map(|found| found.as_str().trim());
    links.zip(operators).map(|((a, b), operator)| compared(a, operator, b)).collect()
}

/// The names in `text`, and any other words in Latin letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> + use<> {
    let word = regex(r"\b(?:(?:abs|len|sum|min|max)\(|([A-Za-z]\w*))");
    let words = word.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str().into()));
    words.collect_vec().into_iter()
}

pub(super) fn rewritten(text: &str, table: &[(&str, &str)]) -> String {
    table.iter().fold(text.into(), |text, (pattern, to)| {
        regex(pattern).replace_all(&text, *to).into_owned()
    })
}

/// Compiles each pattern once.
pub(super) fn regex(pattern: &str) -> Rc<Regex> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default());
    let compile = || {
        let parts = [("TERM", TERM), ("ATOM", ATOM), ("GROUP", GROUP)];
        let spell = |whole: String, (name, part)| whole.replace(name, &format!("(?:{part})"));
        Rc::new(contest_run::text::regex(&parts.into_iter().fold(pattern.into(), spell)))
    };
    COMPILED
        .with_borrow_mut(|compiled| compiled.entry(pattern.into()).or_insert_with(compile).clone())
}
