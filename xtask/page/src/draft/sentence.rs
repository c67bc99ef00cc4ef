//! One sentence: the rules in it, and whether it says anything more.

use itertools::Itertools;

use super::formula::{Formula, NAMELESS, formulas};
use super::phrases::*;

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
        let rest =
            regex(HARMLESS).replace_all(&regex(CHAIN).replace_all(&rest, "⟦⟧"), " ").into_owned();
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

/// `text` with each phrase replaced by its rule, between `⟦` and `⟧`.
fn marked(text: &str) -> String {
    let mark = |text: String, (pattern, rule): &(&str, &str)| {
        regex(pattern).replace_all(&text, format!("⟦{rule}⟧")).into_owned()
    };
    PHRASES.iter().fold(text.into(), mark)
}

/// The rules of the phrases, each for the names that its sentence is about, if it names any.
pub(super) fn phrases(text: &str, known: &[String]) -> Vec<Option<Formula>> {
    let text = regex(&format!("{}|{}|{}", DISTINCT.0, ONCE.0, SOME.0)).replace_all(text, "");
    let parts = regex(&format!("⟦(.*?)⟧|{SUBJECT}|({ABSOLUTE})|({SIZE})|{END_OF_SUBJECT}"));
    let subject = regex(r"\w+(\(.*?\)|(\[\w\])*)");
    let is_name = |name: &&str| words(name).all(|word| word.len() == 1 || known.contains(&word));
    let mut subjects = vec![NAMELESS.to_owned()];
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
            _ => vec![NAMELESS.into()],
        };
    }
    claims
}

/// The formulas of a phrase's `rule`, with `subject` for its `@`.
fn about(rule: &str, subject: &str) -> Vec<Option<Formula>> {
    if let Some(alphabet) = rule.strip_prefix("@ in ") {
        // After "the length of S", an alphabet is still that of S.
        let name = words(subject).next().unwrap_or(NAMELESS.into());
        return vec![Formula::parse(&name, "in", alphabet)];
    }
    let rule = rule.replace('@', subject);
    formulas(&regex(r"len\((?:len\()+([^()]+)\)+").replace_all(&rule, "len($1)"))
}
